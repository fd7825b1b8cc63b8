package redact

import (
	"encoding/json"
	"regexp"
	"strings"
	"testing"
)

const madeUp = "q7Zk2Vx9Lm4Tb8Rw1Nc6Hy3Jd5Fs0GpQa7Ue2Xo9"

var markedSecret = regexp.MustCompile(`«[^»]*»`)

func expand(example string) string { return strings.ReplaceAll(example, "…", madeUp) }

// check asserts that exactly what «» surround in example is redacted.
func check(t *testing.T, example string) {
	t.Helper()
	example = expand(example)
	text, marked := unmarked(example), example
	spans := Find(text)
	got := text
	for i := len(spans) - 1; i >= 0; i-- {
		s := spans[i]
		got = got[:s.Start] + "«" + got[s.Start:s.End] + "»" + got[s.End:]
	}
	if got != marked {
		t.Errorf("\n got %q\nwant %q", got, marked)
	}
	checkPromises(t, text)
}

func checkPromises(t *testing.T, text string) {
	t.Helper()
	clean, count := Text(text)
	if again, n := Text(clean); again != clean || n != 0 {
		t.Errorf("not idempotent:\n%q\n%q\n%q", text, clean, again)
	}
	if (count == 0) != (clean == text) {
		t.Errorf("count %d for %q, which became %q", count, text, clean)
	}
	if json.Valid([]byte(text)) && !json.Valid([]byte(clean)) {
		t.Errorf("broke JSON:\n%q\n%q", text, clean)
	}
}

func TestRules(t *testing.T) {
	for _, r := range rules {
		t.Run(r.id, func(t *testing.T) {
			for _, hit := range r.hits {
				if !markedSecret.MatchString(hit) {
					t.Errorf("the hit %q marks no secret", hit)
				}
				check(t, hit)
			}
			for _, miss := range r.misses {
				check(t, miss)
			}
		})
	}
}
