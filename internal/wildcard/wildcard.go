// Package wildcard matches the patterns that people write for tool names and
// commands, where * is any text (slashes too) and ? is any one character.
package wildcard

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// Match reports whether pattern matches all of text. A pattern that ends in
// " *" also matches the command alone, so "git push *" covers "git push".
func Match(pattern, text string) bool {
	bare, open := strings.CutSuffix(pattern, " *")
	return match(pattern, text) || open && match(bare, text)
}

// Any reports whether one of the patterns matches text.
func Any(patterns []string, text string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool { return Match(pattern, text) })
}

func match(pattern, text string) bool {
	p, t := 0, 0
	star, resume := -1, 0
	for t < len(text) {
		switch {
		case p < len(pattern) && pattern[p] == '*':
			star, resume = p, t
			p++
		case p < len(pattern) && pattern[p] == '?':
			_, size := utf8.DecodeRuneInString(text[t:])
			p, t = p+1, t+size
		case p < len(pattern) && pattern[p] == text[t]:
			p, t = p+1, t+1
		case star >= 0:
			resume++
			p, t = star+1, resume
		default:
			return false
		}
	}
	return strings.Trim(pattern[p:], "*") == ""
}
