package shell

import (
	"path"
	"slices"
	"strings"
)

// Words returns the name and then the arguments, as text.
func (c *Command) Words() []string {
	if c.Program.Text == "" {
		return nil
	}
	name := c.Name
	if name == "" {
		name = c.Program.Text
	}
	return append([]string{name}, Texts(c.Args)...)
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
	return resolve(dir, w)
}

func resolve(dir string, w Word) (string, bool) {
	switch {
	case w.Text == "":
		return "", false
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

// Text returns what flows through the stream, if the line spells it out: a
// heredoc, a here-string, or the output of echo, printf or cat of one of those.
// The word may still have unknown parts.
func (s *Stream) Text() (Word, bool) { return s.text(MaxNesting) }

func (s *Stream) text(depth int) (Word, bool) {
	if s.Kind == Heredoc || s.Kind == HereString {
		return s.Word, true
	}
	if len(s.Writers) == 0 || depth == 0 {
		return Word{}, false
	}
	var b builder
	for _, writer := range s.Writers {
		// Only a lone writer passes its input on, which keeps this linear.
		if len(s.Writers) == 1 && (writer.Name == "tee" || writer.Name == "cat" && (len(writer.Args) == 0 || writer.String() == "cat -")) {
			return writer.Input.text(depth - 1)
		}
		text, ok := writer.printed()
		if !ok || b.text.Len() > MaxSize {
			return Word{}, false
		}
		b.add(text)
	}
	return b.take(), true
}

// printed returns the output of echo and printf.
func (c *Command) printed() (Word, bool) {
	switch c.Name {
	case "echo":
		args, end, escapes := c.Args, "\n", false
		for len(args) > 0 && len(args[0].Text) > 1 && args[0].Text[0] == '-' && strings.Trim(args[0].Text[1:], "neE") == "" {
			if strings.Contains(args[0].Text, "n") {
				end = ""
			}
			escapes = escapes || strings.Contains(args[0].Text, "e")
			args = args[1:]
		}
		text := Join(args, " ")
		if escapes && text.Known {
			text.Text = unescape(text.Text)
		}
		return Join([]Word{text, Lit(end)}, ""), true
	case "printf":
		o := ParseLeading(c.Args, "-v")
		if len(o.Flags) > 0 || len(o.Operands) == 0 || !o.Operands[0].Known {
			return Word{}, false
		}
		return printf(unescape(o.Operand(0)), o.From(1))
	}
	return Word{}, false
}

// printf knows %s and %%, and reuses the format as the shell's does.
func printf(format string, args []Word) (Word, bool) {
	var b builder
	for b.text.Len() <= MaxSize {
		left := len(args)
		for rest := format; rest != ""; {
			text, verb, found := strings.Cut(rest, "%")
			b.literal(text)
			switch {
			case !found:
			case strings.HasPrefix(verb, "%"):
				b.literal("%")
			case !strings.HasPrefix(verb, "s"):
				return Word{}, false
			case len(args) > 0:
				b.add(args[0])
				args = args[1:]
			}
			rest = verb[min(1, len(verb)):]
		}
		if len(args) == 0 || len(args) == left {
			return b.take(), true
		}
	}
	return Word{}, false
}
