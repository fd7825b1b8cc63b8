package shell

import (
	"encoding/base64"
	"encoding/hex"
	"slices"
	"strings"
)

// Text returns what flows through the stream, if the line spells it out: a
// heredoc, a here-string, or the output of echo, printf, or cat, tee or a
// decoder of one of those. The word may still have unknown parts.
func (s *Stream) Text() (Word, bool) {
	budget := 4 * MaxSize
	return s.text(MaxNesting, &budget)
}

type spelled struct {
	text    Word
	ok      bool
	writers int
}

func (s *Stream) text(depth int, budget *int) (Word, bool) {
	if s.Kind == Heredoc || s.Kind == HereString {
		return s.Word, true
	}
	if len(s.Writers) == 0 || depth == 0 {
		return Word{}, false
	}
	if s.spelled != nil && s.spelled.writers == len(s.Writers) {
		return s.spelled.text, s.spelled.ok
	}
	s.spelled = &spelled{writers: len(s.Writers)}
	texts := make([]Word, len(s.Writers))
	for i, writer := range s.Writers {
		var ok bool
		if texts[i], ok = writer.printed(); !ok {
			texts[i], ok = writer.passedOn(depth, budget)
			// Writers that share an input don't each get all of it.
			s.unsure = s.unsure || writer.Input.unsure || len(s.Writers) > 1
		}
		// Some shells' echo decodes backslashes unasked.
		s.unsure = s.unsure || writer.Name == "echo" && strings.Contains(writer.String(), `\`)
		if *budget -= len(texts[i].Text); !ok || *budget < 0 {
			return Word{}, false
		}
	}
	s.spelled.text, s.spelled.ok = Join(texts, ""), true
	return s.spelled.text, true
}

// passedOn returns the output of a command that copies or decodes known input.
func (c *Command) passedOn(depth int, budget *int) (Word, bool) {
	if !In(c.Name, "cat tee base64 xxd rev") {
		return Word{}, false
	}
	o := c.Options()
	text, ok := c.Input.text(depth-1, budget)
	if ok && c.Input.Kind == HereString {
		text = Join([]Word{text, Lit("\n")}, "")
	}
	var decoded []byte
	var err error
	switch {
	case !ok || c.Name == "tee":
		return text, ok
	case len(o.Operands) > 1 || len(o.Operands) == 1 && o.Operand(0) != "-":
		return Word{}, false
	case c.Name == "cat":
		return text, len(o.Flags) == 0
	case !text.Known || text.Glob:
		return Word{}, false
	case c.Name == "base64" && o.Has("-d -D --decode"):
		decoded, err = base64.RawStdEncoding.DecodeString(strings.TrimRight(text.Text, "=\n"))
	case c.Name == "xxd" && len(o.Flags) == 2 && o.Has("-r") && o.Has("-p"):
		decoded, err = hex.DecodeString(strings.Join(strings.Fields(text.Text), ""))
	case c.Name == "rev" && len(o.Flags) == 0:
		for line := range strings.Lines(text.Text) {
			letters := []rune(line)
			slices.Reverse(letters[:len(letters)-strings.Count(line, "\n")])
			decoded = append(decoded, string(letters)...)
		}
	default:
		return Word{}, false
	}
	return Lit(string(decoded)), err == nil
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
		o := c.Leading()
		if len(o.Flags) > 0 || len(o.Operands) == 0 || !o.Operands[0].Known {
			return Word{}, false
		}
		return printf(unescape(o.Operand(0)), o.From(1))
	}
	return Word{}, false
}

// printf knows %s, %b and %%, and reuses the format as the shell's does.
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
			case strings.HasPrefix(verb, "b") && len(args) > 0 && args[0].Known && !strings.Contains(args[0].Text, `\0`) &&
				!strings.Contains(args[0].Text, `\c`):
				b.literal(unescape(args[0].Text))
				args = args[1:]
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

// onlyWriter returns the one command that writes to the stream, if it is among the named programs, or else nil.
func (s *Stream) onlyWriter(names string) *Command {
	if s == nil || len(s.Writers) != 1 || !In(s.Writers[0].Name, names) {
		return nil
	}
	return s.Writers[0]
}

// catFile returns the command and its file if the stream is the output of `cat FILE`, or else nil.
func (s *Stream) catFile() (cat *Command, file Word) {
	if cat = s.onlyWriter("cat"); cat == nil || len(cat.Args) != 1 {
		return nil, Word{}
	}
	return cat, cat.Args[0]
}
