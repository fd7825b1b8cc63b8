package credential

import (
	"encoding/json"
	"regexp"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
)

// knownSecrets says where the secrets are in a file of settings that was read whole, so that picking another setting out of it
// can pass. It is nil for content that was not read, or that a filter has changed since.
type knownSecrets struct {
	// lines hold some part of a secret.
	lines []string
	// redacted is the file with a marker for each secret. It is empty for several files, and where markers may be missing.
	redacted string
}

// newKnownSecrets notes the given spans of a file. If the file's name says that it holds secrets, the redactor may have missed some.
func newKnownSecrets(text string, spans []redact.Span, named bool) *knownSecrets {
	known := &knownSecrets{}
	if !named {
		known.redacted, _ = redact.Text(text)
	}
	start := 0
	for line := range strings.Lines(text) {
		for len(spans) > 0 && spans[0].End <= start {
			spans = spans[1:]
		}
		if start += len(line); len(spans) > 0 && spans[0].Start < start || named && holdsBareToken(line) {
			known.lines = append(known.lines, strings.TrimSuffix(line, "\n"))
		}
	}
	return known
}

func (k *knownSecrets) join(other *knownSecrets) *knownSecrets {
	switch {
	case k == other:
		return k
	case k == nil || other == nil:
		return nil
	}
	return &knownSecrets{lines: slices.Concat(k.lines, other.lines)}
}

// unmatched drops the files in which a search would show no line that holds a secret.
func (all secretSet) unmatched(search effect.Search) secretSet {
	if !all.anyKnown() {
		return all
	}
	const plainFlags = "-e --regexp -E --extended-regexp -i --ignore-case -n --line-number -r -R --recursive -H -h -s -I -o " +
		"-v --invert-match --include -g --glob --hidden --color"
	pattern := shell.Join(search.Patterns, "\n")
	if !pattern.Known || slices.ContainsFunc(search.Flags, func(flag shell.Flag) bool { return !shell.In(flag.Name, plainFlags) }) {
		return all
	}
	extended, alternation := search.Extended, `\|`
	if extended {
		alternation = "|"
	}
	inverted := search.Has("-v --invert-match")
	re := compileRegexp(strings.ReplaceAll(pattern.Text, "\n", alternation), extended, !inverted || search.Has("-i --ignore-case"))
	return all.unmatchedBy(re, inverted)
}

// unmatchedByTool is unmatched for a host's own grep tool.
func (all secretSet) unmatchedByTool(call hook.Call) secretSet {
	if widensSearch(call) || !all.anyKnown() {
		return all
	}
	return all.unmatchedBy(compileRegexp(call.Text("pattern"), true, true), false)
}

// widensSearch reports whether a grep tool is asked for more than the lines that its pattern matches as an expression.
func widensSearch(call hook.Call) bool {
	wider := []string{"-A", "-B", "-C", "context", "multiline", "before", "after", "fixed_strings", "literal"}
	return slices.ContainsFunc(wider, func(name string) bool { return call.Args[name] != nil })
}

func (all secretSet) anyKnown() bool {
	return slices.ContainsFunc(all, func(s secretData) bool { return s.known != nil })
}

func (all secretSet) unmatchedBy(re *regexp.Regexp, inverted bool) secretSet {
	if re == nil || shell.Mentions(re.String(), `\< \>`) { // Go reads these two as plain characters
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(s secretData) bool {
		return s.known != nil && !slices.ContainsFunc(s.known.lines, func(line string) bool { return re.MatchString(line) != inverted })
	})
}

// unqueried drops the JSON files in which a query that is a plain path, such as .editor.theme, leads to no secret.
func (all secretSet) unqueried(query string) secretSet {
	if !strings.HasPrefix(query, ".") || strings.Contains(query, "..") ||
		strings.ContainsFunc(query, func(r rune) bool { return r != '.' && !inline.IsNameChar(r) }) {
		return all
	}
	return slices.DeleteFunc(slices.Clone(all), func(s secretData) bool {
		if s.known == nil {
			return false
		}
		value := json.RawMessage(s.known.redacted)
		for name := range strings.FieldsFuncSeq(query, func(r rune) bool { return r == '.' }) {
			var members map[string]json.RawMessage
			if json.Unmarshal(value, &members) != nil {
				return false
			}
			if value = members[name]; value == nil {
				return true
			}
		}
		return json.Valid(value) && !strings.Contains(string(value), redact.Marker)
	})
}
