// Package redact finds secret values in text by the names they are given, the
// syntax they stand in and their vendors' prefixes, never by how random they look.
package redact

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// Marker stands where a secret value was.
const Marker = "[redacted by guard]"

// Span is a range of bytes, End excluded.
type Span struct{ Start, End int }

// A hit is a span that Marker replaces.
type hit struct {
	Span
	quote     string // goes around the marker, where it replaces a JSON number
	continued bool   // a further line of the value before it
	nested    bool   // found inside a double-quoted string
	fixture   bool   // made up for a test or an example, and so left as it is
}

// Text returns s with Marker in place of each secret value, and how many there
// were. Every other byte is kept, valid JSON stays valid, and a second call
// changes nothing.
func Text(s string) (clean string, count int) {
	clean, hits := settle(s)
	return clean, len(slices.DeleteFunc(hits, func(h hit) bool { return h.continued }))
}

// Find returns the spans that Text replaces, in order and without overlap.
func Find(s string) (spans []Span) {
	_, hits := settle(s)
	for _, h := range hits {
		spans = append(spans, h.Span)
	}
	return spans
}

// Holds reports whether s has a value that Text replaces, or would replace if it did not look made up.
func Holds(s string) bool { return len(scan(s, 0, false)) > 0 }

func secretsIn(s string) []hit {
	return slices.DeleteFunc(scan(s, 0, false), func(h hit) bool { return h.fixture })
}

// Trailer tells the reader of an output that n values in it were redacted.
func Trailer(n int) string {
	return "[guard redacted " + strconv.Itoa(n) + " secret value(s) from this output]"
}

// maxRescans bounds the work on text built so that each removal uncovers another.
const maxRescans = 4

// settle redacts s. Removing a value can change how its neighbours read, as when
// it held a stray quote, so text that was changed is scanned again.
func settle(s string) (clean string, hits []hit) {
	clean = s
	for range 1 + maxRescans {
		uncovered := secretsIn(clean)
		if len(uncovered) == 0 {
			break
		}
		grown, passed := 0, hits // the new hits are moved from their place in clean to that in s
		for i := range uncovered {
			u := &uncovered[i]
			for ; len(passed) > 0 && passed[0].Start+grown < u.Start; passed = passed[1:] {
				grown += len(Marker) + 2*len(passed[0].quote) - (passed[0].End - passed[0].Start)
			}
			u.Start, u.End = u.Start-grown, u.End-grown
		}
		hits = merge(append(hits, uncovered...))
		clean = replace(s, hits)
	}
	return clean, hits
}

func replace(s string, hits []hit) string {
	var clean strings.Builder
	clean.Grow(len(s) + len(Marker))
	kept := 0
	for _, h := range hits {
		for _, part := range [...]string{s[kept:h.Start], h.quote, Marker, h.quote} {
			clean.WriteString(part)
		}
		kept = h.End
	}
	clean.WriteString(s[kept:])
	return clean.String()
}

// merge sorts hits and joins those that overlap, so that a value that several
// rules recognise counts once.
func merge(hits []hit) []hit {
	slices.SortStableFunc(hits, func(a, b hit) int { return cmp.Compare(a.Start, b.Start) })
	merged := hits[:0]
	for _, h := range hits {
		if n := len(merged); n > 0 && h.Start <= merged[n-1].End {
			merged[n-1].End = max(merged[n-1].End, h.End)
			merged[n-1].fixture = merged[n-1].fixture && h.fixture
		} else {
			merged = append(merged, h)
		}
	}
	return merged
}
