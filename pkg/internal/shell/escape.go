package shell

import (
	"strconv"
	"strings"
)

// unescape decodes the backslash sequences of $'...', printf and echo -e.
func unescape(text string) string {
	const letters, values = `abeEfnrtv\'"?`, "\a\b\x1b\x1b\f\n\r\t\v\\'\"?"
	var b strings.Builder
	for {
		before, rest, found := strings.Cut(text, `\`)
		if !found || rest == "" {
			return b.String() + text
		}
		b.WriteString(before)
		if i := strings.IndexByte(letters, rest[0]); i >= 0 {
			b.WriteByte(values[i])
			text = rest[1:]
			continue
		}
		digits, base, start, width := "0123456789abcdefABCDEF", 16, 1, 2
		switch rest[0] {
		case 'x':
		case 'u':
			width = 4
		case 'U':
			width = 8
		default:
			digits, base, start, width = "01234567", 8, 0, 3
		}
		field := rest[start:min(len(rest), start+width)]
		field = field[:len(field)-len(strings.TrimLeft(field, digits))]
		n, err := strconv.ParseInt(field, base, 32)
		switch {
		case err != nil:
			b.WriteByte('\\')
			text = rest
			continue
		case width > 3:
			b.WriteRune(rune(n))
		default:
			b.WriteByte(byte(n))
		}
		text = rest[start+len(field):]
	}
}

// unbackslash removes each backslash that comes before one of special.
func unbackslash(text, special string) string {
	if !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for i := 0; i < len(text); i++ {
		if text[i] == '\\' && i+1 < len(text) && strings.IndexByte(special, text[i+1]) >= 0 {
			i++
		}
		b.WriteByte(text[i])
	}
	return b.String()
}
