package redact

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

const (
	blanks     = " \t"
	whiteSpace = " \t\r\n"
	bom        = "\ufeff"

	// reach is how far a rule reads to either side before it decides.
	reach = 160
)

func isDigit(c byte) bool  { return '0' <= c && c <= '9' }
func isUpper(c byte) bool  { return 'A' <= c && c <= 'Z' }
func isLower(c byte) bool  { return 'a' <= c && c <= 'z' }
func isLetter(c byte) bool { return isLower(c | 0x20) }
func isAlnum(c byte) bool  { return isLetter(c) || isDigit(c) }
func isBlank(c byte) bool  { return c == ' ' || c == '\t' }
func isSpace(c byte) bool  { return isBlank(c) || c == '\r' || c == '\n' }
func isQuote(c byte) bool  { return c == '\'' || c == '"' }

// isBreak reports whether c ends a line. NUL does in `env -0` and under /proc.
func isBreak(c byte) bool { return c == '\n' || c == '\r' || c == 0 }

func isVisible(c byte) bool    { return c > ' ' }
func isIdentifier(c byte) bool { return isAlnum(c) || c == '_' }
func isSlug(c byte) bool       { return isIdentifier(c) || c == '-' }
func isName(c byte) bool       { return isSlug(c) || c == '.' }
func isBase64(c byte) bool     { return isAlnum(c) || c == '+' || c == '/' || c == '=' }
func isToken(c byte) bool      { return isName(c) || isBase64(c) || c == '~' }

func isOneOf(c byte, set string) bool { return strings.IndexByte(set, c) >= 0 }

// skip returns the offset of the first byte from the given one that is not of a class.
func skip(s string, from int, class func(byte) bool) int {
	for from < len(s) && class(s[from]) {
		from++
	}
	return from
}

// clip returns no more than the first size bytes of s.
func clip(s string, size int) string { return s[:min(len(s), size)] }

// head returns the longest start of s that is all of a class.
func head(s string, class func(byte) bool) string { return s[:skip(s, 0, class)] }

// tail returns the longest end of s that is all of a class.
func tail(s string, class func(byte) bool) string {
	i := len(s)
	for i > 0 && class(s[i-1]) {
		i--
	}
	return s[i:]
}

func withoutTail(s string, class func(byte) bool) string { return s[:len(s)-len(tail(s, class))] }

func all(s string, class func(byte) bool) bool { return skip(s, 0, class) == len(s) }

func has(s string, class func(byte) bool) bool {
	for i := range len(s) {
		if class(s[i]) {
			return true
		}
	}
	return false
}

// byteAt returns s[i], or NUL beyond either end.
func byteAt(s string, i int) byte {
	if i < 0 || i >= len(s) {
		return 0
	}
	return s[i]
}

func lastByte(s string) byte { return byteAt(s, len(s)-1) }

// hasAnyPrefix takes no empty prefix. It compares the first byte itself, which spares most prefixes a call.
func hasAnyPrefix(s string, prefixes ...string) bool {
	return s != "" && slices.ContainsFunc(prefixes, func(prefix string) bool { return s[0] == prefix[0] && strings.HasPrefix(s, prefix) })
}

func hasAnySuffix(s string, suffixes ...string) bool {
	return slices.ContainsFunc(suffixes, func(suffix string) bool { return strings.HasSuffix(s, suffix) })
}

func containsAnyOf(s string, parts ...string) bool {
	return slices.ContainsFunc(parts, func(part string) bool { return strings.Contains(s, part) })
}

func hasPrefixFold(s, prefix string) bool {
	return len(s) >= len(prefix) && strings.EqualFold(s[:len(prefix)], prefix)
}

func hasSuffixFold(s, suffix string) bool {
	return len(s) >= len(suffix) && strings.EqualFold(s[len(s)-len(suffix):], suffix)
}

// A wordList is words with spaces between them. Unlike a map, it costs nothing when the process starts.
type wordList string

func (l wordList) has(word string) bool { return len(word) <= 24 && wordlist.In(word, string(l)) }

// closingQuote returns the offset of the first unescaped quote from the given
// offset, or of the line's end if that comes first.
func closingQuote(s string, from int, quote byte) int {
	for i := from; i < len(s); i++ {
		switch s[i] {
		case quote, '\n':
			return i
		case '\\':
			if byteAt(s, i+1) != '\n' {
				i++
			}
		}
	}
	return len(s)
}

func (sc *scanner) at(i int) byte       { return byteAt(sc.text, i) }
func (sc *scanner) slice(s Span) string { return sc.text[s.Start:s.End] }

// before and after return the text within reach of an offset.
func (sc *scanner) before(i int) string { return sc.text[max(i-reach, 0):i] }
func (sc *scanner) after(i int) string  { return sc.text[i:min(i+reach, len(sc.text))] }

// lead returns the text before an offset, less the blanks at its end.
func (sc *scanner) lead(i int) string { return strings.TrimRight(sc.before(i), blanks) }

// pastBlanks returns the first byte from an offset that is no blank.
func (sc *scanner) pastBlanks(i int) byte { return sc.at(skip(sc.text, i, isBlank)) }

// stringAt returns the content of the string whose quote is at the given offset. If it is not closed, it ends with its line.
func (sc *scanner) stringAt(open int) Span {
	return Span{open + 1, closingQuote(sc.text, open+1, sc.text[open])}
}

// isClosed reports whether a string's content is followed by the quote that opened it.
func (sc *scanner) isClosed(content Span) bool { return sc.at(content.End) == sc.at(content.Start-1) }

// isKey reports whether a colon follows a string, given its content.
func (sc *scanner) isKey(content Span) bool { return sc.pastBlanks(content.End+1) == ':' }
