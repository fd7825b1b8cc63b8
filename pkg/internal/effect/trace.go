package effect

import (
	"github.com/guard/guard/pkg/internal/shell"
)

// MaxPipeline is how many commands a stream is traced back through.
const MaxPipeline = 16

// Lines says where the lines of a stream come from.
type Lines struct {
	// Source is the command that made them. It is nil if that can't be told.
	Source *shell.Command
	// Narrowed says that a filter keeps only those that it picks, and Rewritten that one may change their text.
	Narrowed, Rewritten bool
}

// Trace follows a stream, which may be nil, back through text filters such as grep and sort.
func Trace(stream *shell.Stream) (lines Lines) {
	for i := 0; i < MaxPipeline && stream != nil && len(stream.Writers) == 1; i++ {
		c := stream.Writers[0]
		filter := c.Like()
		if !shell.In(filter, "grep head awk sed cut sort uniq tr tee cat") || len(c.Input.Writers) == 0 {
			lines.Source = c
			break
		}
		o := c.Options()
		lines.Narrowed = lines.Narrowed || shell.In(filter, "head awk sed") || filter == "grep" && !o.Has("-v --invert-match")
		lines.Rewritten = lines.Rewritten || !shell.In(filter, "grep head sort uniq") || o.Has("-o --only-matching")
		stream = c.Input
	}
	return lines
}

// Supply returns the stream whose text w starts with, or nil.
func Supply(w shell.Word) *shell.Stream {
	if w.Known || len(w.Parts) == 0 {
		return nil
	}
	return w.Parts[0].From
}

// Supplier returns the command whose output, through any filters, w starts with, or nil.
func Supplier(w shell.Word) *shell.Command { return Trace(Supply(w)).Source }
