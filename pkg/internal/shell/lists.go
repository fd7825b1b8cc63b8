package shell

import (
	"strings"
	"unicode/utf8"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Mentions reports whether text contains one of the space-separated fragments.
func Mentions(text, fragments string) bool {
	for fragment := range wordlist.All(fragments) {
		if strings.Contains(text, fragment) {
			return true
		}
	}
	return false
}

// Matches reports whether word matches one of the patterns in a list. In a pattern * is any text, ? any one character,
// and ␣ a space.
func Matches(word, patterns string) bool {
	for pattern := range wordlist.All(patterns) {
		if first := pattern[0]; word != "" && first != word[0] && first != '*' && first != '?' && first < utf8.RuneSelf {
			continue // most patterns are ruled out by their first letter
		}
		if wildcard.Match(strings.ReplaceAll(pattern, "␣", " "), word) {
			return true
		}
	}
	return false
}
