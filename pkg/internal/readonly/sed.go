package readonly

import (
	"errors"
	"fmt"
	"strings"
)

var errSedSyntax = errors.New("has a script that guard cannot follow")

// vetSed checks the script: the -e values, or else the first operand.
func vetSed(c *call) error {
	scripts := c.values("-e --expression")
	if len(scripts) == 0 {
		scripts = c.operands[:min(1, len(c.operands))]
	}
	var lines []string
	for _, script := range scripts {
		if !script.known {
			return errUnknownProgram
		}
		lines = append(lines, script.text)
	}
	return sedScript(strings.Join(lines, "\n"))
}

// sedScript accepts a script whose commands only edit the stream. Those that
// open a file (r, R, w, W, s///w) or run a command (e, s///e) are not among them.
func sedScript(s string) error {
	for {
		if s = strings.TrimLeft(s, " \t\n;"); s == "" {
			return nil
		}
		var ok bool
		if s, ok = skipSedAddress(s); ok && strings.HasPrefix(s, ",") {
			s, ok = skipSedAddress(s[1:])
		}
		if s = strings.TrimLeft(s, " \t!"); !ok || s == "" {
			return errSedSyntax
		}
		command := s[0]
		switch s = s[1:]; command {
		case '{', '}', '=', 'd', 'D', 'F', 'g', 'G', 'h', 'H', 'n', 'N', 'p', 'P', 'x', 'z':
		case 'l', 'q', 'Q':
			s = strings.TrimLeft(s, " "+digits)
		case ':', 'b', 't', 'T':
			s = strings.TrimLeft(strings.TrimLeft(s, " \t"), nameBytes)
			if s = strings.TrimLeft(s, " "); s != "" && !opensWith(s, ";\n}") {
				return errSedSyntax
			}
		case '#', 'a', 'i', 'c':
			// Seds disagree on where continued text ends, so the next line is judged as code.
			var text string
			if text, s, _ = strings.Cut(s, "\n"); strings.HasSuffix(text, `\`) && strings.Contains(s, "\n") {
				return errSedSyntax
			}
		case 's', 'y':
			if s, ok = skipSedReplacement(s, command == 's'); !ok {
				return errSedSyntax
			}
			s = strings.TrimLeft(s, " \tgpiImM"+digits)
			if s != "" && !opensWith(s, ";\n}#") {
				return fmt.Errorf("has the flag %q on a substitution, which may write a file or run a command", s[0])
			}
		default:
			return fmt.Errorf("has the command %q in its script, which may open a file or run a command", command)
		}
	}
}

func skipSedAddress(s string) (rest string, ok bool) {
	s = strings.TrimLeft(s, " \t")
	switch {
	case strings.HasPrefix(s, "/"):
		s, ok = skipDelimited(s[1:], '/', true)
	case len(s) > 1 && s[0] == '\\':
		s, ok = skipDelimited(s[2:], s[1], true)
	default:
		return strings.TrimLeft(s, " \t$~+"+digits), true
	}
	return strings.TrimLeft(s, " \tIM"), ok
}

func skipSedReplacement(s string, regexp bool) (rest string, ok bool) {
	if s == "" || opensWith(s, "\\\n[]") || s[0] >= 0x80 {
		return "", false
	}
	if rest, ok = skipDelimited(s[1:], s[0], regexp); !ok {
		return "", false
	}
	return skipDelimited(rest, s[0], false)
}

// skipDelimited returns what follows the closing delimiter. In a regular
// expression, a delimiter between brackets closes nothing.
func skipDelimited(s string, delimiter byte, regexp bool) (rest string, ok bool) {
	for i := 0; i < len(s) && s[i] != '\n'; i++ {
		switch {
		case s[i] == delimiter:
			return s[i+1:], true
		case s[i] == '\\':
			i++
		case s[i] == '[' && regexp:
			n := bracketLen(s[i:], delimiter)
			if n == 0 {
				return "", false
			}
			i += n - 1
		}
	}
	return "", false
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
