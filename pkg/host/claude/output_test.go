package claude

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestDivideCutsWhereTheOriginalsMet(t *testing.T) {
	for _, c := range []struct {
		text            string
		originals, want []string
	}{
		{"a\nX\nc\nX", []string{"a\nkey", "c\nkey"}, []string{"a\nX", "c\nX"}},
		{"X\nwarning", []string{"BEGIN\nkey\nEND", "warning"}, []string{"X", "warning"}},
		{"a\nb\nX", []string{"a\nb", "BEGIN\nkey\nEND"}, []string{"a\nb", "X"}},
		{"withheld", []string{"a", "b"}, []string{"withheld", ""}},
		{"withheld", nil, nil},
	} {
		if got := divide(c.text, c.originals); !slices.Equal(got, c.want) {
			t.Errorf("divide(%q, %q) = %q, want %q", c.text, c.originals, got, c.want)
		}
	}
}

func TestDivideKeepsAllOfTheTextAndNothingElse(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	lines := func() string {
		picked := make([]string, 1+random.IntN(4))
		for i := range picked {
			picked[i] = string(rune('a' + random.IntN(2)))
		}
		return strings.Join(picked, "\n")
	}
	for range 2000 {
		text, originals := lines(), []string{lines(), lines(), lines()}[:1+random.IntN(3)]
		if got := divide(text, originals); !slices.Equal(strings.Fields(strings.Join(got, "\n")), strings.Fields(text)) {
			t.Fatalf("divide(%q, %q) = %q", text, originals, got)
		}
	}
}

func TestImagesAreNotOutput(t *testing.T) {
	response := []any{map[string]any{"type": "image", "data": "AAAA"}, map[string]any{"type": "text", "text": "a chart"}}
	if got := output("mcp__charts__draw", response); got != "a chart" {
		t.Errorf("got %q", got)
	}
}
