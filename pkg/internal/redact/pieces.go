package redact

import (
	"iter"
	"strings"
)

// pieces cuts s into words of any case convention, numbers and single other bytes, and yields each with its offset.
func pieces(s string) iter.Seq2[int, string] {
	return func(yield func(int, string) bool) {
		for start := 0; start < len(s); {
			end := pieceEnd(s, start)
			if !yield(start, s[start:end]) {
				return
			}
			start = end
		}
	}
}

// pieceEnd returns the end of the piece that starts at the given offset: "api", "Key", "API" in "APIKey", "256" or "-".
func pieceEnd(s string, start int) int {
	switch capitals := skip(s, start, isUpper); {
	case !isLetter(s[start]):
		return max(skip(s, start, isDigit), start+1)
	case capitals-start <= 1:
		return skip(s, capitals, isLower)
	case isLower(byteAt(s, capitals)):
		return capitals - 1
	default:
		return capitals
	}
}

// appendWords appends the words of a name in lower case. Digits only separate them.
func appendWords(words []string, name string) []string {
	for _, piece := range pieces(name) {
		if isLetter(piece[0]) {
			words = append(words, strings.ToLower(piece))
		}
	}
	return words
}

// isWords reports whether s reads as words, each with perhaps a number after it.
func isWords(s string) bool {
	words, letters, numbers := 0, 0, 0
	for _, piece := range pieces(s) {
		if isLetter(piece[0]) {
			words, letters = words+1, letters+len(piece)
		} else if isDigit(piece[0]) {
			numbers++
		}
	}
	return words > 0 && numbers <= 1+letters/16 && (letters >= 3*words || words <= 3 && numbers == 0 || len(s) <= 4)
}
