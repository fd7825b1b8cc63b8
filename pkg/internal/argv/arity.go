package argv

import (
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Arity is how a flag takes its value. Each is named after a field of program.Flags.
type Arity uint8

const (
	Unlisted Arity = iota
	Switch
	Value
	Pattern
	Attached
	Pair
)

// ArityOf looks a flag up in a set, and then in those that the set adds. Both parsers go by it.
func ArityOf(name string, set *program.Flags) Arity {
	for ; set != nil; set = set.Also {
		for i, list := range [...]string{set.Switches, set.Values, set.Patterns, set.Attached, set.Pairs} {
			if list != "" && wordlist.In(name, list) {
				return Switch + Arity(i)
			}
		}
	}
	return Unlisted
}
