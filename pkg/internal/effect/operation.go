// Package effect says what a command or a tool call does to files. It judges nothing.
//
// It answers at two levels. Of gives a command's operations in the command's own words, without the disk.
// Files.Changes and OfTool give one change for each path.
//
// Only what the call shows is known. A program whose declaration lists no Changes may change any file.
package effect

import (
	"slices"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// Kind is what is done to a file.
type Kind = program.Effect

// The kinds of operation. Package program describes each.
const (
	Made        = program.Made
	Filled      = program.Filled
	Appended    = program.Appended
	Edited      = program.Edited
	Overwritten = program.Overwritten
	Restricted  = program.Restricted
	Moved       = program.Moved
	Stowed      = program.Stowed
	Deleted     = program.Deleted
	Pruned      = program.Pruned
)

// Operation is one thing that a command does to the files that some of its words name.
type Operation struct {
	Kind  Kind
	Paths []shell.Word
	// At resolves the Paths. It is the command, or a copy of it that is placed where they are, as for host:path.
	At *shell.Command
	// Remote says that the Paths are on another machine or in a container.
	Remote bool
	// Redirect says that the shell opens the file, and not the program.
	Redirect bool
	// Recursive says that a folder is taken with all that it holds.
	Recursive bool
	// Sources are the files that are copied to the path, or into it if it is a folder.
	// For a deletion, they are the folder that rsync makes the path equal to.
	Sources []shell.Word
	// Destination is where Moved files go, if the command says.
	Destination shell.Word
	// Content is what is written, if it comes from a stream.
	Content *shell.Stream
}

// Of returns what c does to files, on whichever machine: first by its redirects, then by its arguments.
func Of(c *shell.Command) []Operation {
	o := operations{command: c}
	for _, r := range c.Redirects {
		kind := Overwritten
		if r.Kind == shell.RedirectAppend {
			kind = Appended
		} else if r.Kind != shell.RedirectWrite {
			continue
		}
		op := o.add(kind, r.Target)
		op.Redirect, op.Remote, op.Content = true, r.Remote, &shell.Stream{Writers: []*shell.Command{c}}
	}
	o.addProgram(c)
	return slices.DeleteFunc(o.all, func(op Operation) bool { return len(op.Paths) == 0 })
}

// operations collects the result of Of.
type operations struct {
	command *shell.Command
	all     []Operation
}

// add returns the new operation, which the caller may complete before it adds the next.
func (o *operations) add(kind Kind, paths ...shell.Word) *Operation {
	storesNothing := func(w shell.Word) bool {
		return w.Text == "-" || shell.IsStreamDevice(w.Text) || len(w.Parts) == 1 && w.Parts[0].Kind == shell.Process
	}
	if kind.Writes() && slices.ContainsFunc(paths, storesNothing) {
		paths = slices.DeleteFunc(slices.Clone(paths), storesNothing)
	}
	o.all = append(o.all, Operation{Kind: kind, Paths: paths, At: o.command, Remote: !o.command.Local()})
	return &o.all[len(o.all)-1]
}

// Writes returns the local files that c creates or changes the content of. The destination of a copy may be a folder.
func Writes(c *shell.Command) []shell.Word { return localPaths(c, Kind.Writes) }

// Touches returns the local paths that c changes in any way.
func Touches(c *shell.Command) []shell.Word { return localPaths(c, func(Kind) bool { return true }) }

func localPaths(c *shell.Command, wanted func(Kind) bool) (paths []shell.Word) {
	for _, op := range Of(c) {
		if !op.Remote && wanted(op.Kind) {
			paths = append(paths, op.Paths...)
		}
	}
	return paths
}

// OutputFiles returns the files that c's arguments tell it to overwrite, as sort's -o does.
func OutputFiles(c *shell.Command) (paths []shell.Word) {
	for _, op := range Of(c) {
		if !op.Redirect && op.Kind == Overwritten {
			paths = append(paths, op.Paths...)
		}
	}
	return paths
}

// WritesByArgument reports whether c's arguments name a file for it to write, as those of sed -i do.
func WritesByArgument(c *shell.Command) bool {
	return slices.ContainsFunc(Of(c), func(op Operation) bool { return !op.Redirect && op.Kind.Writes() })
}
