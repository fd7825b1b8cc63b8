// Package sed splits a sed script into its commands. It reads only what GNU's sed and the BSDs' read alike, and judges nothing.
package sed

import (
	"iter"
	"strings"
)

const (
	digits    = "0123456789"
	nameBytes = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_" + digits
)

// Command is one command of a script. Each brace is a command of its own.
type Command struct {
	// Name is the command's letter or sign. It is empty where the script can't be followed.
	Name string
	// From and To are its addresses, and Negated says that a ! follows them.
	From, To Address
	Negated  bool
	// These are the parts of s and y, as they are written.
	Delimiter, Pattern, Replacement, Flags string
}

// Address is the text of an address, such as 12, $ or /^a/I. It is empty if there is none.
type Address string

// Pattern returns the regular expression of an address that is written /so/, with no flag.
func (a Address) Pattern() (string, bool) {
	pattern, flags, ok := CutDelimited(string(a), '/', true)
	return pattern, ok && flags == ""
}

// Commands yields the commands of a script, without its comments. If it can't follow the script, the last one has no Name.
// It does not read the argument of r, w or e, so a caller must stop at a command that it doesn't know.
func Commands(script string) iter.Seq[Command] {
	return func(yield func(Command) bool) {
		const between = " \t\n;"
		for rest := strings.TrimLeft(script, between); rest != ""; rest = strings.TrimLeft(rest, between) {
			var c Command
			var ok bool
			if rest, ok = c.read(rest); !ok {
				yield(Command{})
				return
			}
			if c.Name != "#" && !yield(c) {
				return
			}
		}
	}
}

// read fills c from the start of s, and returns the rest.
func (c *Command) read(s string) (rest string, ok bool) {
	if c.From, s, ok = cutAddress(s); ok && strings.HasPrefix(s, ",") {
		c.To, s, ok = cutAddress(s[1:])
	}
	if rest = strings.TrimLeft(s, " \t!"); !ok || rest == "" {
		return "", false
	}
	c.Negated, c.Name, rest = s[0] == '!', rest[:1], rest[1:]
	switch c.Name {
	case "l", "q", "Q":
		return strings.TrimLeft(rest, " "+digits), true
	case ":", "b", "t", "T":
		rest = strings.TrimLeft(strings.TrimLeft(rest, " \t"), nameBytes)
		rest = strings.TrimLeft(rest, " ")
		return rest, rest == "" || strings.ContainsAny(rest[:1], ";\n}")
	case "#", "a", "i", "c":
		// Seds disagree on where continued text ends, so the next line is read as code.
		text, rest, _ := strings.Cut(rest, "\n")
		return rest, !strings.HasSuffix(text, `\`) || !strings.Contains(rest, "\n")
	case "s", "y":
		return c.readReplacement(rest)
	}
	return rest, true
}

func cutAddress(s string) (address Address, rest string, ok bool) {
	switch s = strings.TrimLeft(s, " \t"); {
	case strings.HasPrefix(s, "/"):
		_, rest, ok = CutDelimited(s, '/', true)
		rest = strings.TrimLeft(rest, " \tIM")
	case len(s) > 1 && s[0] == '\\':
		_, rest, ok = CutDelimited(s[1:], s[1], true)
		rest = strings.TrimLeft(rest, " \tIM")
	default:
		rest, ok = strings.TrimLeft(s, " \t$~+"+digits), true
	}
	return Address(strings.TrimSpace(strings.TrimSuffix(s, rest))), rest, ok
}

// readReplacement is read for what follows the letter s or y.
func (c *Command) readReplacement(s string) (rest string, ok bool) {
	if s == "" || strings.ContainsAny(s[:1], "\\\n[]") || s[0] >= 0x80 {
		return "", false
	}
	if c.Pattern, rest, ok = CutDelimited(s, s[0], c.Name == "s"); !ok {
		return "", false
	}
	// The delimiter that closes the pattern opens the replacement.
	c.Replacement, rest, ok = CutDelimited(s[len(s)-len(rest)-1:], s[0], false)
	c.Delimiter, c.Flags = s[:1], rest
	if end := strings.IndexAny(rest, ";\n}#"); end >= 0 {
		c.Flags = rest[:end]
	}
	return rest[len(c.Flags):], ok
}

// CutDelimited splits s, which must open with the delimiter, into the text up to the closing one and what follows that.
// In a regular expression, a delimiter between brackets closes nothing. awk's strings and expressions are written in the same way.
func CutDelimited(s string, delimiter byte, regexp bool) (text, rest string, ok bool) {
	for i := 1; i < len(s) && s[0] == delimiter && s[i] != '\n'; i++ {
		switch {
		case s[i] == delimiter:
			return s[1:i], s[i+1:], true
		case s[i] == '\\':
			i++
		case s[i] == '[' && regexp:
			n := bracketLen(s[i:], delimiter)
			if n == 0 {
				return "", "", false
			}
			i += n - 1
		}
	}
	return "", "", false
}

// bracketLen measures the bracket expression that opens s. It returns 0 for one
// that is not closed, or whose end implementations would put in different places.
func bracketLen(s string, delimiter byte) int {
	i := 1
	for _, literal := range []byte("^]") {
		if i < len(s) && s[i] == literal {
			i++
		}
	}
	for ; i < len(s); i++ {
		switch rest := s[i:]; {
		case rest[0] == ']':
			return i + 1
		case strings.HasPrefix(rest, `\\`):
			i++
		case strings.HasPrefix(rest, "[:"):
			after := strings.TrimLeft(rest[2:], nameBytes)
			if !strings.HasPrefix(after, ":]") || delimiter == ':' {
				return 0
			}
			i = len(s) - len(after) + 1
		case rest[0] == '\n', strings.HasPrefix(rest, `\]`), strings.HasPrefix(rest, "[."), strings.HasPrefix(rest, "[="):
			return 0
		}
	}
	return 0
}
