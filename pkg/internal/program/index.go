package program

import (
	"iter"
	"sync"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// All yields every declaration.
func All() iter.Seq[*Program] {
	return func(yield func(*Program) bool) {
		for _, family := range Families {
			for i := range *family {
				if !yield(&(*family)[i]) {
					return
				}
			}
		}
	}
}

// byName is a hash table of the declarations, filled on first use. Every hook fills it anew,
// and the time goes to touching fresh memory, so it holds two-byte places and not pointers.
var (
	byName     [4096]place
	fillByName sync.Once
	undeclared Program
)

// A place locates a declaration: the family's number, counted from 1, and the index in that family.
type place struct{ family, index uint8 }

// Named returns the declaration that has the name or alias, or an empty one. It is never nil.
func Named(name string) *Program {
	fillByName.Do(func() {
		clear(byName[:]) // a fresh page that is written before it is read faults once, not twice
		for n, family := range Families {
			for i := range *family {
				addNames((*family)[i].Names, place{uint8(n + 1), uint8(i)})
				addNames((*family)[i].Aliases, place{uint8(n + 1), uint8(i)})
			}
		}
	})
	for i, _ := slotOf(name); byName[i].family != 0; i = (i + 1) % len(byName) {
		if p := &(*Families[byName[i].family-1])[byName[i].index]; wordlist.In(name, p.Names) || wordlist.In(name, p.Aliases) {
			return p
		}
	}
	return &undeclared
}

func addNames(names string, at place) {
	for names != "" {
		i, size := slotOf(names)
		if names = names[max(size, 1):]; size == 0 {
			continue
		}
		for byName[i].family != 0 {
			i = (i + 1) % len(byName)
		}
		byName[i] = at
	}
}

// slotOf hashes the first word of text, and returns its length too.
func slotOf(text string) (slot, size int) {
	const longestName = 64
	var hash uint32
	for ; size < min(len(text), longestName) && text[size] > ' '; size++ {
		hash = (hash ^ uint32(text[size])) * 0x9e3779b1
	}
	return int(hash>>16) % len(byName), size
}
