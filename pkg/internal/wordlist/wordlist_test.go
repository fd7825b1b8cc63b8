package wordlist

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func TestAListHoldsItsFieldsAndNothingElse(t *testing.T) {
	random, pieces := rand.New(rand.NewPCG(1, 2)), []string{"a", "b", "␣", " ", "\t", " \n"}
	text := func(most int) (text string) {
		for range random.IntN(most + 1) {
			text += pieces[random.IntN(len(pieces))]
		}
		return text
	}
	for range 5000 {
		list, name := text(12), text(3)
		want := strings.Fields(list)
		if got := slices.Collect(All(list)); !slices.Equal(got, want) {
			t.Fatalf("All(%q) gave %q", list, got)
		}
		if got := In(name, list); got != slices.Contains(want, name) {
			t.Fatalf("In(%q, %q) gave %v", name, list, got)
		}
	}
}
