package redact

import (
	"strconv"
	"strings"
)

const escape = '\x1b'

// A decoder reads the escape sequence that s starts with. It returns what the
// sequence stands for, and its length, which is at least 1.
type decoder func(s string) (meaning string, size int)

// decode replaces each sequence that starts with the lead byte by its meaning.
func decode(s string, lead byte, read decoder) string {
	i := strings.IndexByte(s, lead)
	if i < 0 {
		return s
	}
	var plain strings.Builder
	plain.Grow(len(s))
	for ; i >= 0; i = strings.IndexByte(s, lead) {
		meaning, size := read(s[i:])
		plain.WriteString(s[:i])
		plain.WriteString(meaning)
		s = s[i+size:]
	}
	plain.WriteString(s)
	return plain.String()
}

// locate moves ordered hits from decode's result to their place in s. It splits
// no sequence, and leaves out those with no meaning at either end of a hit.
func locate(hits []hit, s string, lead byte, read decoder) []hit {
	at, decoded := 0, 0
	advance := func(to int, pastEmpty bool) int {
		for at < len(s) && (decoded < to || pastEmpty && s[at] == lead) {
			meaning, size := s[at:at+1], 1
			if s[at] == lead {
				meaning, size = read(s[at:])
			}
			if decoded >= to && meaning != "" {
				break
			}
			at, decoded = at+size, decoded+len(meaning)
		}
		return at
	}
	for i, h := range hits {
		hits[i].Start = advance(h.Start, true)
		hits[i].End = advance(h.End, false)
	}
	return hits
}

// skipColour drops a terminal's control sequence.
func skipColour(s string) (string, int) {
	if !isOneOf(byteAt(s, 1), "[(") || strings.HasPrefix(s[1:], Marker) {
		return "", 1
	}
	end := skip(s, 2, func(c byte) bool { return isDigit(c) || isOneOf(c, ";:?") })
	if isLetter(byteAt(s, end)) {
		end++
	}
	return "", end
}

// unescape reads one of JSON's escapes. Any other backslash stands for itself.
func unescape(s string) (string, int) {
	const written, meant = `"\/bfnrt`, "\"\\/\b\f\n\r\t"
	if i := strings.IndexByte(written, byteAt(s, 1)); i >= 0 {
		return meant[i : i+1], 2
	}
	if len(s) >= 6 && s[1] == 'u' {
		if code, err := strconv.ParseUint(s[2:6], 16, 16); err == nil {
			return string(rune(code)), 6
		}
	}
	return s[:1], 1
}
