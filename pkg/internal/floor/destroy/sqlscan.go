package destroy

import (
	"strings"
	"unicode"
)

// A statement is SQL as lower-case words and punctuation. A string is the one
// word ', and a quoted name keeps its opening quote, so neither is a keyword.
type statement []string

// sqlStatements splits text at semicolons and psql's commands, and drops comments.
// backslashes says that they escape quotes in strings, as in MySQL.
func sqlStatements(text string, backslashes bool) []statement {
	var statements []statement
	var words statement
	end := func() {
		if len(words) > 0 {
			statements, words = append(statements, words), nil
		}
	}
	for text = strings.ToLower(text); text != ""; {
		size := 1
		switch first := text[0]; {
		case first == ';':
			end()
		case first == '\\' && len(words) == 0, first == '.' && len(words) == 0,
			strings.HasPrefix(text, "--"), strings.HasPrefix(text, "# "):
			size = lengthThrough(text, 1, "\n")
		case strings.HasPrefix(text, "/*"):
			size = lengthThrough(text, 2, "*/")
		case first == '\'':
			size, words = quotedLength(text, backslashes), append(words, "'")
		case strings.HasPrefix(text, "$$") && words.at(0) == "create": // a function's body is not run
			size, words = lengthThrough(text, 2, "$$"), append(words, "'")
		case first == '"', first == '`':
			size = quotedLength(text, false)
			words = append(words, text[:size])
		case isWordByte(first):
			for size < len(text) && isWordByte(text[size]) {
				size++
			}
			words = append(words, text[:size])
			if words[len(words)-1] == "go" && strings.HasPrefix(text[size:], "\n") {
				end()
			}
		case !unicode.IsSpace(rune(first)):
			words = append(words, text[:1])
		}
		text = text[size:]
	}
	end()
	return statements
}

func isWordByte(b byte) bool {
	return b == '_' || b == '$' || b >= 0x80 || unicode.IsLetter(rune(b)) || unicode.IsDigit(rune(b))
}

// lengthThrough returns the length of text up to and with the first end after from.
func lengthThrough(text string, from int, end string) int {
	if i := strings.Index(text[from:], end); i >= 0 {
		return from + i + len(end)
	}
	return len(text)
}

// quotedLength returns the length of the quoted string that text starts with.
func quotedLength(text string, backslashes bool) int {
	for i := 1; i < len(text); i++ {
		if text[i] == text[0] {
			return i + 1
		}
		if text[i] == '\\' && backslashes {
			i++
		}
	}
	return len(text)
}

func (s statement) at(i int) string {
	if i >= len(s) {
		return ""
	}
	return s[i]
}
