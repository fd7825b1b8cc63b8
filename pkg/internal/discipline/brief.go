package discipline

import (
	"path"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// OpensWithReadIntent reports whether a brief opens with "INTENT: read".
func OpensWithReadIntent(brief string) bool {
	value, ok := label(strings.TrimSpace(brief), "INTENT")
	for field := range strings.FieldsSeq(strings.TrimLeft(value, "* ")) {
		words := wordsOf(field[:min(len(field), 32)])
		return ok && len(words) > 0 && words[0] == "read" && !slices.Contains(words, "write")
	}
	return false
}

// DeclaredDeliverable returns the command or path on a brief's DELIVERABLE line.
func DeclaredDeliverable(brief string) string {
	for line := range strings.Lines(brief) {
		value, ok := label(strings.TrimLeft(line, " \t-*#>"), "DELIVERABLE")
		// In lower case it is prose ("Deliverable: a short summary"), which nothing could run.
		if !ok || !strings.Contains(line, "DELIVERABLE") {
			continue
		}
		value = strings.TrimSpace(strings.TrimPrefix(value, "**"))
		if quoted, ok := strings.CutPrefix(value, "`"); ok {
			value, _, _ = strings.Cut(quoted, "`")
		}
		return value
	}
	return ""
}

// label returns what follows "name:" at the start of text, in any case.
func label(text, name string) (value string, ok bool) {
	before, after, found := strings.Cut(text, ":")
	if !found || !strings.EqualFold(strings.TrimRight(before, " *"), name) {
		return "", false
	}
	return strings.TrimSpace(after), true
}

// maxTrivialLength is the most characters that a trivial brief has.
const maxTrivialLength = 240

// Trivial reports whether a brief asks for one small lookup: it has a fast
// word, no medium or heavy word, and the shape of a single step. Any doubt
// makes it real work.
func Trivial(brief string, patterns map[string][]string) bool {
	if utf8.RuneCountInString(brief) > maxTrivialLength {
		return false
	}
	if OpensWithReadIntent(brief) { // its "read" says nothing about the size of the task
		_, brief, _ = strings.Cut(strings.ToLower(brief), "read")
	}
	// A file's name is not a word of the task: "open search.go" asks for no search.
	files := map[string]bool{}
	prose := slices.DeleteFunc(strings.Fields(brief), func(field string) bool {
		name := strings.Trim(field, "`'\"()[],.:;?!")
		if isFileName(name) {
			files[name] = true
		}
		return files[name]
	})
	words := wordsOf(strings.Join(prose, " "))
	mentions := func(phrases ...string) bool {
		return slices.ContainsFunc(phrases, func(phrase string) bool { return hasPhrase(words, phrase) })
	}
	severalSteps := len(files) > 1 || mentions("then", "each", "every", "all files", "sequentially", "in order", "one at a time", "after that", "step") ||
		strings.Contains(brief, ";") || strings.Contains(brief, "&&") || strings.Count(brief, ",") >= 2 ||
		strings.Contains(strings.TrimSpace(brief), "\n")
	return mentions(patterns["fast"]...) && !mentions(patterns["medium"]...) && !mentions(patterns["heavy"]...) && !severalSteps
}

func isFileName(name string) bool {
	switch name {
	case "Makefile", "Dockerfile", "LICENSE", "README", "CHANGELOG", "Gemfile":
		return true
	}
	extension := path.Ext(name)
	return len(extension) > 1 && len(extension) <= 6 && unicode.IsLetter(rune(extension[1]))
}

// hasPhrase matches whole words. A pattern's note, as in "bugfix(≤2)" or
// "lookup-docs/types", is not part of it.
func hasPhrase(words []string, pattern string) bool {
	if i := strings.IndexAny(pattern, "(/"); i >= 0 {
		pattern = pattern[:i]
	}
	phrase := wordsOf(pattern)
	for i := 0; len(phrase) > 0 && i+len(phrase) <= len(words); i++ {
		if slices.Equal(words[i:i+len(phrase)], phrase) {
			return true
		}
	}
	return false
}

func wordsOf(text string) []string {
	return strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '_' })
}
