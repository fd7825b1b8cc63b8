package readonly

import (
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

const (
	digits    = "0123456789"
	letters   = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_"
	nameBytes = letters + digits
)

// listed reports whether word is in a list of words separated by white space.
func listed(list, word string) bool { return shell.In(word, list) }

// matchesAny reports whether word matches one of the patterns in a list.
func matchesAny(patterns, word string) bool { return shell.Matches(word, patterns) }

// leadingName returns the letters, digits and underscores that s begins with.
func leadingName(s string) string {
	return s[:len(s)-len(strings.TrimLeft(s, nameBytes))]
}

// nextToken returns the name, the string in one of the quotes, or the one of the marks that s begins with.
// It returns "" for anything else, and for a string that does not end. It knows no escapes.
func nextToken(s, quotes, marks string) string {
	if opensWith(s, marks) {
		return s[:1]
	}
	if opensWith(s, quotes) {
		if text, _, closed := strings.Cut(s[1:], s[:1]); closed {
			return s[:len(text)+2]
		}
	}
	return leadingName(s)
}

// opensWith reports whether the first byte of s is one of set.
func opensWith(s, set string) bool { return s != "" && strings.IndexByte(set, s[0]) >= 0 }

func isNumber(s string) bool { return s != "" && strings.TrimLeft(s, digits) == "" }
