package sed

import (
	"slices"
	"testing"
)

func TestCommands(t *testing.T) {
	for script, want := range map[string][]Command{
		"2,$ !d # the rest;p": {{Name: "d", From: "2", To: "$", Negated: true}},
		`/[/]/I{s|a\|b|c|gp}`: {
			{Name: "{", From: "/[/]/I"}, {Name: "s", Delimiter: "|", Pattern: `a\|b`, Replacement: "c", Flags: "gp"}, {Name: "}"},
		},
		"a one;p\nq 1": {{Name: "a"}, {Name: "q"}},
		"p;s/a/b":      {{Name: "p"}, {}},
		`/[\]/p;p`:     {{}},
	} {
		if got := slices.Collect(Commands(script)); !slices.Equal(got, want) {
			t.Errorf("%q has the commands %+v, want %+v", script, got, want)
		}
	}
}

func TestOnlyAPlainExpressionIsAnAddressesPattern(t *testing.T) {
	for address, want := range map[Address]bool{"/a/": true, "/a/I": false, `\,a,`: false, "12": false, "": false} {
		if pattern, ok := address.Pattern(); ok != want || ok && pattern != "a" {
			t.Errorf("%q has the pattern %q, %v", address, pattern, ok)
		}
	}
}
