package inline

import (
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

func in(name, list string) bool { return wordlist.In(name, list) }

// scanner cuts the code of the common scripting languages into tokens. The one thing that it must get right is which text is a
// string or a comment, since that is data and not code.
type scanner struct {
	lang string
	rest string
	token
}

type token struct {
	kind tokenKind
	// text is a name, an operator, or what is between the quotes.
	text string
	// raw says that backslashes are text, and fills that expressions are filled in.
	raw, fills bool
}

type tokenKind int

const (
	tokenEnd tokenKind = iota
	tokenName
	tokenOperator
	tokenString
	// tokenCommand is a string that is run: `ls`, qx(ls), %x(ls).
	tokenCommand
	// tokenWords is a list of words: qw(a b), %w[a b].
	tokenWords
	tokenPattern
)

func (s *scanner) is(operators string) bool { return s.kind == tokenOperator && in(s.text, operators) }

func (s *scanner) isWord(words string) bool { return s.kind == tokenName && in(s.text, words) }

// startsWith reports whether the text after the token starts with one of the characters.
func (s *scanner) startsWith(chars string) bool {
	return s.rest != "" && strings.IndexByte(chars, s.rest[0]) >= 0
}

// decoded returns a piece of a string token with its backslash sequences decoded. One that is not understood stays.
func (t token) decoded(text string) string {
	if t.raw || !strings.Contains(text, `\`) {
		return text
	}
	var b strings.Builder
	for text != "" {
		size := 1
		if text[0] != '\\' || len(text) == 1 {
			b.WriteByte(text[0])
		} else if char, _, rest, err := strconv.UnquoteChar(text, text[1]); err == nil {
			b.WriteRune(char)
			size = len(text) - len(rest)
		} else {
			b.WriteByte('\\')
		}
		text = text[size:]
	}
	return b.String()
}

// Identifiers returns the runs of ASCII letters, digits and underscores in text.
func Identifiers(text string) []string {
	return strings.FieldsFunc(text, func(r rune) bool { return !IsNameChar(r) })
}

// IsNameChar reports whether r is an ASCII letter, a digit or an underscore.
func IsNameChar(r rune) bool { return r < 0x80 && r != '$' && isNameByte(byte(r)) }

// hasSigils reports whether the language is of perl's family.
func (s *scanner) hasSigils() bool { return s.lang == "perl" || s.lang == "ruby" || s.lang == "php" }

func isNameByte(c byte) bool {
	return c == '_' || c == '$' || c >= 0x80 || '0' <= c && c <= '9' || 'a' <= c|0x20 && c|0x20 <= 'z'
}

func nameLength(text string) int {
	n := 0
	for n < len(text) && isNameByte(text[n]) {
		n++
	}
	return n
}

// next reads a token. A line break is the operator "\n".
func (s *scanner) next() {
	s.skipComments()
	afterValue := s.kind > tokenOperator || s.is(") ] }") || s.kind == tokenName && !in(s.text, "return if unless and or not split grep")
	member := s.is(". -> ::")
	if s.rest == "" {
		s.token = token{}
		return
	}
	switch c, n := s.rest[0], nameLength(s.rest); {
	case n > 0:
		s.token, s.rest = token{kind: tokenName, text: s.rest[:n]}, s.rest[n:]
		if s.lang == "ruby" && strings.HasPrefix(s.rest, "!(") { // fetch_env!(x) does what fetch_env(x) does
			s.rest = s.rest[1:]
		} else if !member {
			s.prefixedString()
		}
	case c == '"' || c == '\'' || c == '`':
		s.quotedString()
	case c == '/' && !afterValue && s.lang != "python" && s.lang != "php":
		s.token = token{kind: tokenPattern, text: s.delimited(s.lang != "javascript")}
	case c == '%' && !afterValue && s.lang == "ruby",
		c == '%' && s.lang == "ruby" && len(s.rest) > 2 && in(s.rest[1:2], "x w q Q") && strings.Contains(delimiters, s.rest[2:3]):
		n = nameLength(s.rest[1:])
		s.token, s.rest = token{kind: tokenName, text: "q" + strings.ReplaceAll(s.rest[1:1+n], "Q", "q")}, s.rest[1+n:]
		s.perlQuote()
	case s.hasSigils() && strings.HasPrefix(s.rest, "<<") && s.heredoc():
	default:
		n = 1
		if len(s.rest) > 1 && in(s.rest[:2], "== != <= >= => -> :: && || ?? ?. += =~ !~ .=") {
			n = 2
		}
		if strings.HasPrefix(s.rest, "===") || strings.HasPrefix(s.rest, "!==") {
			s.rest, n = s.rest[1:], 2
		}
		s.token, s.rest = token{kind: tokenOperator, text: s.rest[:n]}, s.rest[n:]
	}
}

func (s *scanner) skipComments() {
	slashes := s.lang == "javascript" || s.lang == "php"
	for {
		s.rest = strings.TrimLeft(s.rest, " \t\r")
		switch {
		case strings.HasPrefix(s.rest, "\\\n"):
			s.rest = s.rest[2:]
		case slashes && strings.HasPrefix(s.rest, "/*"):
			_, s.rest, _ = strings.Cut(s.rest, "*/")
		case slashes && strings.HasPrefix(s.rest, "//"), s.lang != "javascript" && strings.HasPrefix(s.rest, "#") && s.text != "$":
			line, _, _ := strings.Cut(s.rest, "\n")
			s.rest = s.rest[len(line):]
		default:
			return
		}
	}
}

// prefixedString goes on after a name that may open a string: f"...", qq{...}, s/a/b/.
func (s *scanner) prefixedString() {
	switch prefix := s.text; {
	case s.lang == "python" && len(prefix) <= 2 && strings.Trim(prefix, "rbfuRBFU") == "" && s.startsWith(`"'`):
		s.quotedString()
		s.raw, s.fills = strings.ContainsAny(prefix, "rR"), strings.ContainsAny(prefix, "fF")
	case s.lang == "javascript" && prefix == "$" && s.startsWith("`"):
		s.quotedString()
		s.kind = tokenCommand
	case s.lang == "perl" && in(prefix, "q qq qw qx qr m s tr y"):
		s.perlQuote()
	}
}

// delimiters are the characters that may open the text of q, %w and their kin.
const delimiters = `([{</|!#'"~:@^`

func (s *scanner) perlQuote() {
	if !s.startsWith(delimiters) {
		return
	}
	prefix, before := s.text, s.rest
	s.token = token{kind: tokenString, text: s.delimited(true), raw: prefix == "q", fills: prefix != "q"}
	switch prefix {
	case "qx":
		s.kind = tokenCommand
	case "qw":
		s.kind = tokenWords
	case "s", "tr", "y":
		if !in(before[:1], "( [ { <") { // the middle delimiter serves twice
			s.rest = before[len(before)-len(s.rest)-1:]
		}
		if s.rest != "" {
			s.delimited(true)
		}
		fallthrough
	case "m", "qr":
		s.kind = tokenPattern
	}
}

func (s *scanner) quotedString() {
	quote := s.rest[:1]
	if triple := strings.Repeat(quote, 3); s.lang == "python" && strings.HasPrefix(s.rest, triple) {
		end := 3
		for end < len(s.rest) && !strings.HasPrefix(s.rest[end:], triple) {
			end += 1 + strings.Count(s.rest[end:end+1], `\`)
		}
		s.token, s.rest = token{kind: tokenString, text: s.rest[3:min(end, len(s.rest))]}, s.rest[min(end+3, len(s.rest)):]
		return
	}
	s.token = token{kind: tokenString, text: s.delimited(s.hasSigils() || quote == "`"), fills: quote == "`"}
	if s.hasSigils() {
		if s.raw, s.fills = quote == "'", quote != "'"; quote == "`" {
			s.kind = tokenCommand
		}
	}
}

// delimited returns the text between the next character and its partner.
func (s *scanner) delimited(multiline bool) string {
	opener, closer := s.rest[0], s.rest[0]
	if i := strings.IndexByte("([{<", opener); i >= 0 {
		closer = ")]}>"[i]
	}
	end := 1
	for depth := 1; end < len(s.rest) && (multiline || s.rest[end] != '\n'); end++ {
		switch s.rest[end] {
		case '\\':
			end++
		case closer:
			depth--
		case opener:
			depth++
		}
		if depth == 0 {
			break
		}
	}
	text := s.rest[1:min(end, len(s.rest))]
	s.rest = s.rest[min(end+1, len(s.rest)):]
	return text
}

// heredoc reads <<TAG and its body. The rest of the opening line is passed over.
func (s *scanner) heredoc() bool {
	tag := strings.TrimLeft(s.rest[2:min(len(s.rest), maxChain)], `<~-'"`)
	if tag = tag[:nameLength(tag)]; tag == "" || tag[0] < 'A' || tag[0] > 'Z' {
		return false
	}
	_, body, _ := strings.Cut(s.rest, "\n")
	length := 0
	for line := range strings.Lines(body) {
		if strings.Trim(line, " \t\r\n;") == tag {
			break
		}
		length += len(line)
	}
	s.token, s.rest = token{kind: tokenString, text: body[:length], raw: true}, body[length:]
	return true
}

// interpolation cuts a string around its first expression.
func (s *scanner) interpolation(text string) (before, expression, after string) {
	for i := 0; i < len(text); i++ {
		inner := scanner{rest: text[i:]}
		switch {
		case text[i] == '\\', s.lang == "python" && strings.HasPrefix(inner.rest, "{{"):
			i++
			continue
		case s.lang == "python" && text[i] == '{', s.lang == "php" && strings.HasPrefix(inner.rest, "{$"):
		case s.lang == "javascript" && strings.HasPrefix(inner.rest, "${"), s.lang == "ruby" && strings.HasPrefix(inner.rest, "#{"):
			inner.rest = inner.rest[1:]
		case text[i] == '$' && (s.lang == "perl" || s.lang == "php") && nameLength(inner.rest) > 1:
			if inner.rest = inner.rest[nameLength(inner.rest):]; inner.startsWith("{[") {
				inner.delimited(true)
			}
			return text[:i], text[i : len(text)-len(inner.rest)], inner.rest
		default:
			continue
		}
		expression = inner.delimited(true)
		return text[:i], expression, inner.rest
	}
	return text, "", ""
}
