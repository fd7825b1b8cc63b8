package tokens

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// A class is the set of the splitting pattern's character classes that a
// character belongs to.
type class uint8

const (
	upper   class = 1 << iota // may be in a word's head: any letter or mark but a lower-case letter
	lower                     // may be in a word's tail: any letter or mark but a capital
	leader                    // may come before a word: no letter, number or line break
	number                    // \p{N}
	symbol                    // no letter, number or white space
	blank                     // white space but a line break
	newline                   // CR or LF
)

// pieceSize returns the length of the piece that text starts with. Tokens never
// cross pieces. In order of preference, a piece is:
//
//	leader? upper* lower+ contraction?
//	leader? upper+ lower* contraction?
//	number{1,3}
//	" "? symbol+ [\r\n/]*
//	blank* newline+
//	blank+, less the last one if there are several and more text follows
//
// That is the pattern as the library runs it, which departs from OpenAI's in two
// ways: white space is cut after its first line breaks, not its last, and DEL
// is in no class, so that it is skipped. The result is 0 for it.
func pieceSize(text string) int {
	first, width := classAt(text, 0)
	if end := wordEnd(text, first, width); end > 0 {
		return end + contractionSize(text[end:])
	}
	if first&number != 0 {
		end := width
		for range 2 {
			if c, w := classAt(text, end); c&number != 0 {
				end += w
			}
		}
		return end
	}
	start := 0
	if text[0] == ' ' {
		start = 1
	}
	if end := skip(text, start, symbol); end > start {
		for end < len(text) && (text[end] == '\n' || text[end] == '\r' || text[end] == '/') {
			end++
		}
		return end
	}
	blanks := skip(text, 0, blank)
	if end := skip(text, blanks, newline); end > blanks || end == len(text) {
		return end
	}
	if blanks > width {
		_, last := utf8.DecodeLastRuneInString(text[:blanks])
		return blanks - last
	}
	return blanks
}

// wordEnd returns where the word that text starts with ends, or 0. The first
// character has the given class and width.
func wordEnd(text string, first class, width int) int {
	if first&(leader|upper|lower) == 0 {
		return 0
	}
	// A mark is both a leader and a letter, and reads the same as either.
	start := 0
	if first&(upper|lower) == 0 {
		start = width
	}
	end, afterLower := start, 0
	for {
		c, w := classAt(text, end)
		switch {
		case c&upper != 0:
			end += w
			if c&lower != 0 {
				afterLower = end
			}
		case c&lower != 0:
			return skip(text, end+w, lower)
		case afterLower > 0 || end == start:
			return afterLower
		default:
			return end
		}
	}
}

func contractionSize(text string) int {
	if text == "" || text[0] != '\'' {
		return 0
	}
	for _, suffix := range [...]string{"'s", "'t", "'re", "'ve", "'m", "'ll", "'d", "'ſ"} {
		if len(text) >= len(suffix) && strings.EqualFold(text[:len(suffix)], suffix) {
			return len(suffix)
		}
	}
	return 0
}

// skip returns the end of the run of characters of class want that starts at at.
func skip(text string, at int, want class) int {
	for {
		for at < len(text) && asciiClass[text[at]]&want != 0 {
			at++
		}
		if at >= len(text) || text[at] < utf8.RuneSelf {
			return at
		}
		c, width := wideClassAt(text, at)
		if c&want == 0 {
			return at
		}
		at += width
	}
}

// classAt returns the class and width of the character at text[at]. The end of
// the text is in no class.
func classAt(text string, at int) (class, int) {
	if at < len(text) && text[at] < utf8.RuneSelf {
		return asciiClass[text[at]], 1
	}
	return wideClassAt(text, at)
}

func wideClassAt(text string, at int) (class, int) {
	if at >= len(text) {
		return 0, 0
	}
	r, width := utf8.DecodeRuneInString(text[at:])
	return wideClass(r), width
}

// asciiClass is written out so that no process has to compute it.
var asciiClass = [256]class{
	sy, sy, sy, sy, sy, sy, sy, sy, sy, bl, nl, bl, bl, nl, sy, sy, // 0x00
	sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, // 0x10
	bl, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, sy, // 0x20
	nu, nu, nu, nu, nu, nu, nu, nu, nu, nu, sy, sy, sy, sy, sy, sy, // 0x30
	sy, up, up, up, up, up, up, up, up, up, up, up, up, up, up, up, // 0x40
	up, up, up, up, up, up, up, up, up, up, up, sy, sy, sy, sy, sy, // 0x50
	sy, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, // 0x60
	lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, lo, sy, sy, sy, sy, 0, // 0x70
}

const lo, up, nu, nl, bl, sy = lower, upper, number, newline, blank | leader, symbol | leader

func wideClass(r rune) class {
	switch {
	case unicode.Is(unicode.Lo, r):
		return upper | lower
	case unicode.IsLower(r):
		return lower
	case unicode.IsUpper(r), unicode.IsTitle(r):
		return upper
	case unicode.Is(unicode.Lm, r):
		return upper | lower
	case unicode.IsMark(r):
		return upper | lower | leader | symbol
	case unicode.IsNumber(r):
		return number
	case unicode.IsSpace(r):
		return blank | leader
	}
	return symbol | leader
}
