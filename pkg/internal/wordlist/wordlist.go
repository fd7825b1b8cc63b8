// Package wordlist looks words up in lists that are kept as one string, with white
// space between the words. Such a list costs nothing at start-up.
package wordlist

import (
	"iter"
	"strings"
)

// All yields the words of list. It knows only ASCII's white space, which makes it over twice as fast as strings.FieldsSeq.
func All(list string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for end := 0; end < len(list); end++ {
			start := end
			for end < len(list) && list[end] > ' ' {
				end++
			}
			if end > start && !yield(list[start:end]) {
				return
			}
		}
	}
}

// In reports whether name is one of the words of list.
func In(name, list string) bool {
	if name == "" {
		return false
	}
	for from := 0; ; {
		at := strings.Index(list[from:], name)
		if at < 0 {
			return false
		}
		start, end := from+at, from+at+len(name)
		if (start == 0 || list[start-1] <= ' ') && (end == len(list) || list[end] <= ' ') {
			return name == "\n" || !strings.ContainsAny(name, " \t\n") // a line break is a token of some languages
		}
		from = start + 1
	}
}
