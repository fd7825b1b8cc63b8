package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// Loose is the floor's lenient reading of a command whose flags it doesn't all know.
// A word that follows a flag may be that flag's value or an operand, so it is tried as both.
type Loose struct {
	o Options
	// global lists the flags whose value is known to be no subcommand.
	global string
}

// Loose reads c's arguments. It reads on past "--", since a launcher hands what follows to a program that takes flags again.
func (c *Command) Loose() Loose {
	args := c.Args
	if slices.ContainsFunc(args, isDashes) {
		args = slices.DeleteFunc(slices.Clone(args), isDashes)
	}
	return Loose{argv.Parse(args, argv.Syntax{OneDash: true}), c.Declared().Global}
}

// WithGlobal returns the reading in which these flags, too, are known to take a value.
func (l Loose) WithGlobal(flags string) Loose { return Loose{l.o, l.global + " " + flags} }

// Given reports whether any of the patterns matches an argument of c. See Loose.Given.
func (c *Command) Given(patterns string) bool { return c.Loose().Given(patterns) }

// Given reports whether a flag or an operand matches one of the patterns, by its name or as name=value.
// A flag that is set to false does not count, and a letter counts in a short cluster.
func (l Loose) Given(patterns string) bool { return l.given(patterns, argv.Syntax{}) }

// IsOff reports whether a value that is joined to a switch turns it off, as in --dry-run=false.
func IsOff(value string) bool { return In(value, "false False FALSE 0 no off") }

// given is Given, where the syntax says which letters of a cluster are flags and not part of a value.
func (l Loose) given(patterns string, syntax argv.Syntax) bool {
	const longestCluster = len("-abcd")
	isListed := func(f argv.Flag[argv.Text]) bool { return Matches(f.Name, patterns) }
	matches := func(name, value string, joined bool) bool {
		return Matches(name, patterns) && (!joined || !IsOff(value)) ||
			strings.Contains(patterns, "=") && Matches(name+"="+value, patterns)
	}
	return patterns != "" && (slices.ContainsFunc(l.o.Flags, func(f Flag) bool {
		value := f.Value.Text
		if f.Next > 0 {
			value = l.o.Operand(f.Next - 1)
		}
		return matches(f.Name, value, f.HasValue) || len(f.Name) > 2 && len(f.Name) <= longestCluster && f.Name[1] != '-' &&
			slices.ContainsFunc(argv.ParseTexts([]string{f.Name}, syntax).Flags, isListed)
	}) || slices.ContainsFunc(l.o.Operands, func(w Word) bool { return matches(strings.Cut(w.Text, "=")) }))
}

// Begins reports whether the operands begin with words, as same compares them. The word ... stands for any operands.
func (l Loose) Begins(words []string, same func(operand, word string) bool) bool {
	flags, skipping := l.o.Flags, false
	for i, operand := range l.o.Operands {
		if len(words) > 1 && words[0] == "..." {
			words, skipping = words[1:], true
		}
		for len(flags) > 0 && flags[0].Next <= i {
			flags = flags[1:]
		}
		// Some programs take a site or a toolchain first, as in `wp @production` and `cargo +nightly`.
		selects := i == 0 && strings.IndexAny(operand.Text, "@+") == 0
		switch mayBeValue := len(flags) > 0 && flags[0].Next == i+1; {
		case len(words) == 0:
			return true
		case mayBeValue && In(flags[0].Name, l.global):
		case same(operand.Text, words[0]):
			words, skipping = words[1:], false
		case !mayBeValue && !selects && !skipping:
			return false
		}
	}
	return len(words) == 0
}

// Does reports whether the program of that name is used as the row describes.
// isSecret decides the word SECRET, and may be nil if the row's Path has none.
func (l Loose) Does(name string, row *program.Harm, isSecret func(operand string) bool) bool {
	if row.Only != "" && !In(name, row.Only) {
		return false
	}
	same := func(operand, word string) bool {
		if word == "SECRET" {
			return isSecret != nil && isSecret(operand)
		}
		return Matches(strings.ToLower(operand), strings.ReplaceAll(word, "|", " "))
	}
	for path := range strings.SplitSeq(row.Path, ",") {
		if l.Begins(strings.Fields(path), same) {
			return (row.With == "" || l.Given(row.With)) && (row.AndWith == "" || l.Given(row.AndWith)) &&
				!l.given(row.Without, argv.Of(program.Named(name)))
		}
	}
	return false
}

// Does reports whether c is used as the row describes.
func (c *Command) Does(row program.Harm) bool {
	return (row.Only == "" || In(c.Name, row.Only)) && c.Loose().Does(c.Name, &row, nil)
}
