package argv

import (
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Options are a command's arguments, sorted into flags and operands. Where a method takes names, white space separates them.
type Options[W Word[W]] struct {
	Flags    []Flag[W]
	Operands []W
	// Dashes is how many Operands came before "--", or -1 if there was none.
	Dashes int
}

// Flag is one option. A cluster such as -rf gives one Flag for each letter.
type Flag[W any] struct {
	// Name has its dashes and no value: -r, --force.
	Name string
	// Key is the first of the two words that a flag of Pairs takes, and Value is then the second.
	Key      string
	Value    W
	HasValue bool
	// At is the index of the argument that has the value, or else the flag.
	At int
	// Next counts from 1 the operand that directly follows a flag with no value. It is 0 if there is none.
	Next int
}

// Has reports whether any of the flags was given.
func (o Options[W]) Has(names string) bool {
	return slices.ContainsFunc(o.Flags, func(f Flag[W]) bool { return wordlist.In(f.Name, names) })
}

// HasOnly reports whether no flag but these was given.
func (o Options[W]) HasOnly(names string) bool {
	return !slices.ContainsFunc(o.Flags, func(f Flag[W]) bool { return !wordlist.In(f.Name, names) })
}

// Values returns every value given to any of the flags.
func (o Options[W]) Values(names string) (values []W) {
	for _, flag := range o.Flags {
		if flag.HasValue && wordlist.In(flag.Name, names) {
			values = append(values, flag.Value)
		}
	}
	return values
}

// Value returns the last value given to any of the flags.
func (o Options[W]) Value(names string) (value W, given bool) {
	if values := o.Values(names); values != nil {
		return values[len(values)-1], true
	}
	return value, false
}

// Operand returns the text of the i'th operand, or "" if there is none.
func (o Options[W]) Operand(i int) string {
	if i < 0 || i >= len(o.Operands) {
		return ""
	}
	return o.Operands[i].String()
}

// MayBeValue reports whether the i'th operand directly follows a flag that is not known to take a value.
func (o Options[W]) MayBeValue(i int) bool {
	const mostFlags = 64 // past these, any operand may
	return len(o.Flags) > mostFlags || slices.ContainsFunc(o.Flags, func(f Flag[W]) bool { return f.Next == i+1 })
}

// Seek returns o without the operands before the first of the words, if each of those may be the value of an undeclared flag.
// Letter case doesn't count.
func (o Options[W]) Seek(words string) Options[W] {
	for i := range o.Operands {
		if wordlist.In(strings.ToLower(o.Operand(i)), words) {
			o.Operands = o.From(i)
			break
		}
		if !o.MayBeValue(i) {
			break
		}
	}
	return o
}

// From returns the operands from the i'th on, if there are any.
func (o Options[W]) From(i int) []W { return o.Operands[min(i, len(o.Operands)):] }

// Is reports whether the operands start with the given words, each of which is a list of choices: o.Is("volume", "rm remove").
func (o Options[W]) Is(words ...string) bool {
	for i, choices := range words {
		if !wordlist.In(o.Operand(i), choices) {
			return false
		}
	}
	return true
}

// Under reports whether the operands begin with one of the paths, and with how many words.
func (o Options[W]) Under(paths string) (words int, found bool) {
	words = PathLength(paths, o.Operands, func(choice string, w W) bool { return wildcard.Match(choice, w.String()) })
	return words, words > 0
}

// PathLength returns how many of the words spell the first of the paths that they begin with, or 0. The paths are in the notation of
// package program, and fits compares a word with one choice.
func PathLength[W any](paths string, words []W, fits func(choice string, word W) bool) int {
next:
	for path := range strings.SplitSeq(paths, ",") {
		n := 0
		for choices := range wordlist.All(path) {
			found := false
			for choice := range strings.SplitSeq(choices, "|") {
				found = found || n < len(words) && fits(choice, words[n])
			}
			if n++; !found {
				continue next
			}
		}
		return n
	}
	return 0
}

// Resume drops the first n operands and parses the rest, as for the flags that follow a subcommand. The flags so far are kept.
func (o Options[W]) Resume(n int, syntax Syntax) Options[W] {
	more := Parse(o.From(n), syntax)
	more.Flags = append(slices.Clip(o.Flags), more.Flags...)
	return more
}
