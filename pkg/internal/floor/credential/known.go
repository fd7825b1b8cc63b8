package credential

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/redact"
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

// mayShow reports whether a pick may let through a line that holds a secret.
func (k *knownSecrets) mayShow(p *pick) bool {
	re := p.re
	if p.plain && !p.inverted { // an alias or a config may make the search ignore case
		re = compileRegexp(re.String(), true, true)
	}
	return !p.plain || re == nil || slices.ContainsFunc(k.lines, func(line string) bool { return re.MatchString(line) != p.inverted })
}

// unqueried drops the JSON files in which a query that is a plain path, such as .editor.theme, leads to no secret.
func (all secretSet) unqueried(query string) secretSet {
	if !strings.HasPrefix(query, ".") || strings.Contains(query, "..") ||
		strings.ContainsFunc(query, func(r rune) bool { return r != '.' && !inline.IsNameChar(r) }) {
		return all
	}
	return all.without(func(s secretData) bool {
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
