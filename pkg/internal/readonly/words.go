package readonly

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// An arg is one word of a command, as far as it is known before the command runs.
type arg struct {
	text   string // the value if known, else the word as it was written
	known  bool
	lead   string // what every field of an unknown word begins with
	plain  bool   // an unknown word none of whose fields begins with a dash
	many   bool   // an unknown word that may become several fields
	glob   bool   // a file name pattern with no other unknown part
	pipe   bool   // the path that stands for <(...) or >(...)
	public bool   // an unknown word whose unknown parts are all identifiers
}

func knownArg(text string) arg { return arg{text: text, known: true} }

func allKnown(args []arg) bool {
	return !slices.ContainsFunc(args, func(a arg) bool { return !a.known })
}

// mayHideFlag reports whether a is not known, and could expand into a flag.
func (a arg) mayHideFlag() bool { return !a.known && !a.plain }

func (p *Prover) arg(w shell.Word, command *shell.Command) arg {
	if w.Known && (!w.Glob || isURL(w.Text) || isQuery(w.Text)) {
		return knownArg(w.Text)
	}
	if text, ok := withSampleNumbers(w); ok {
		return knownArg(text)
	}
	a := arg{text: w.Text, lead: w.Prefix(), many: w.Glob && !w.Single, glob: w.Known, public: !w.Glob}
	a.pipe = len(w.Parts) == 1 && w.Parts[0].Kind == shell.Process
	if i := strings.IndexAny(a.lead, "*?["); w.Glob && i >= 0 {
		a.lead = a.lead[:i]
	}
	a.plain = a.lead != "" && a.lead[0] != '-'
	breaks := false // whether the word may split into fields that begin with anything
	for i, part := range w.Parts {
		if part.Kind == shell.Literal {
			continue
		}
		from := p.origin(part)
		a.public = a.public && from == identifier
		a.many = a.many || w.Splits && from != identifier
		breaks = breaks || w.Splits && (from == anyText || from == foundPaths && !keepsNamesWhole(part, command))
		if i == 0 {
			a.plain = from != anyText && (len(w.Parts) == 1 || !strings.HasPrefix(w.Parts[1].Text, "-"))
		}
	}
	if breaks {
		a.lead, a.plain = "", false
	}
	return a
}

func isURL(text string) bool {
	return strings.HasPrefix(text, "http://") || strings.HasPrefix(text, "https://")
}

// isQuery reports whether a pattern is an unquoted address such as localhost:9200/_cat?v or
// repos/a/b?page=2. Like a URL, it matches no file, and so stands for itself.
func isQuery(pattern string) bool {
	before, query, _ := strings.Cut(pattern, "?")
	return !isPattern(before) && !isPattern(query) && strings.Contains(before, "/") && before[0] != '-' &&
		(strings.Contains(before, ":") || strings.Contains(query, "="))
}

// withSampleNumbers returns the word with 1 for each unknown part, if all of those are numbers. No proof depends on which number it is.
func withSampleNumbers(w shell.Word) (string, bool) {
	var text strings.Builder
	for _, part := range w.Parts {
		switch part.Kind {
		case shell.Literal:
			text.WriteString(part.Text)
		case shell.Number:
			text.WriteByte('1')
		default:
			return "", false
		}
	}
	return text.String(), !w.Glob
}
