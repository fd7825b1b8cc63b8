package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// Words returns the name as it was typed and then the arguments, as text.
func (c *Command) Words() []string {
	if c.Program.Text == "" {
		return nil
	}
	return append([]string{cmp.Or(c.TypedName(), c.Program.Text)}, Texts(c.Args)...)
}

// String returns the words joined by spaces. It is for people, not for a shell.
func (c *Command) String() string { return strings.Join(c.Words(), " ") }

// Local reports whether the command sees this machine's files.
func (c *Command) Local() bool { return !c.Remote && !c.Container }

// Path returns w as a clean absolute path, wildcards kept. If w or the
// directory is not known, it returns the best text that it has, and false.
func (c *Command) Path(w Word) (abs string, known bool) {
	dir := c.Dir
	if w.opened != nil {
		dir = *w.opened
	}
	abs, known = resolve(dir, w)
	return c.spelling.Path(abs), known
}

func resolve(dir string, w Word) (string, bool) {
	switch {
	case w.Text == "":
		return "", false
	case len(w.Parts) > 0 && w.Parts[0].Temporary != "" && (len(w.Parts) == 1 || len(w.Parts) == 2 && w.Parts[1].Kind == Literal):
		return path.Clean(w.Parts[0].Temporary + w.Text[len(w.Parts[0].Text):]), true
	case w.Prefix() == "" || path.IsAbs(w.Text):
		return path.Clean(w.Text), w.Known
	}
	return path.Join(dir, w.Text), w.Known && dir != ""
}

// InlineCode reports whether the command is, or was run by, a shell or an
// interpreter that got its program from a flag or as text on standard input.
func (c *Command) InlineCode() bool {
	return c.Code != nil || slices.ContainsFunc(c.Wrappers, func(w *Command) bool { return w.Code != nil })
}

// Assigned returns the value that the command's own Assigns give to name.
func (c *Command) Assigned(name string) (Word, bool) {
	for _, assign := range slices.Backward(c.Assigns) {
		if assign.Name == name {
			return assign.Value, true
		}
	}
	return Word{}, false
}
