package shell

import (
	"iter"
	"slices"
)

// The shell's other state is kept as variables that no line can name, so that
// subshells and branches treat it as they treat the rest.
const (
	keyDir          = ".dir"
	keyOldDir       = ".old"
	keyDirStack     = ".stack"
	keyExportAll    = ".export"
	keyDotGlob      = ".dotglob"
	keyExtendedGlob = ".extendedglob"
	keyFD           = ".fd"
	keyReadonly     = ".readonly "
	keyArgs         = "@"
	keyFunction     = "function "
	keyAlias        = "alias "
)

// maxValues is how many of a variable's possible values are told apart.
const maxValues = 8

// variable is a shell variable at one point of the line. Only its readAt changes once it is stored.
type variable struct {
	// values are what it may hold: one for each branch that leads here.
	values   []value
	exported bool
	// unsure says that it is set only if the commands before it succeeded.
	unsure bool
	shell  int
	readAt int
}

type value struct {
	// words has one word for a string, any number for an array, none if unset.
	words []Word
	array bool
	// inherited says that the line did not set it.
	inherited bool
	function  *function
	stream    *Stream
}

func scalar(w Word) value { return value{words: []Word{w}} }

func (v value) equal(other value) bool {
	return v.inherited == other.inherited && v.function == other.function && v.stream == other.stream &&
		slices.EqualFunc(v.words, other.words, func(a, b Word) bool {
			return a.Text == b.Text && a.Glob == b.Glob && a.Single == b.Single && a.Some == b.Some &&
				a.Splits == b.Splits && slices.Equal(a.Parts, b.Parts)
		})
}

// change is a key together with its variable, which is nil if the line has not set it.
type change struct {
	key string
	*variable
}

// store replaces a variable, and journals the old one.
func (a *analysis) store(key string, v *variable) {
	a.spend(wordCost)
	a.journal = append(a.journal, change{key, a.vars[key]})
	a.vars[key] = v
}

func (f *frame) visible(key string) *variable {
	v := f.vars[key]
	if v != nil && (v.shell == f.shell || key[0] == '.' || v.exported && v.shell >= f.inherits) {
		return v
	}
	return nil
}

func (f *frame) set(key string, values ...value) {
	if key == "" || In(key, "_ RANDOM SECONDS LINENO") { // the shell sets these again
		return
	}
	if f.vars[keyReadonly+key] != nil {
		f.doubt("a read-only variable is assigned")
	}
	old := f.visible(key)
	exported := old != nil && old.exported || f.vars[keyExportAll] != nil && key != keyArgs
	f.store(key, &variable{values: values, shell: f.shell, exported: exported})
}

func (f *frame) export(key string) {
	v := variable{values: []value{{inherited: true}}}
	if old := f.visible(key); old != nil {
		v = *old
	}
	v.exported, v.shell = true, f.shell
	f.store(key, &v)
}

// surelyExported returns those of the named variables that are exported and have one value, which the line gave them.
func (f *frame) surelyExported(names iter.Seq[string]) (exported map[string]Word) {
	for name := range names {
		f.spend(1)
		if v := f.visible(name); v != nil && v.exported && len(v.values) == 1 && len(v.values[0].words) == 1 &&
			(!v.unsure || f.needs != nil) {
			if f.spend(wordCost); exported == nil {
				exported = map[string]Word{}
			}
			exported[name] = v.values[0].words[0]
		}
	}
	return exported
}

// get returns the variable's value in this turn.
func (f *frame) get(key string) value {
	v := f.visible(key)
	if v == nil {
		return value{inherited: true}
	}
	f.clock++
	v.readAt = f.clock
	if v.unsure {
		f.doubt(key + " is set only if an earlier command succeeds")
	}
	if len(v.values) == 1 {
		return v.values[0]
	}
	if key[0] != '.' {
		if f.turn.variable != "" && f.turn.variable != key {
			f.doubt("a command has several variables that depend on a branch")
		}
		f.turn.variable = key
	}
	// What is nested in this statement must see the same value.
	pinned, i := *v, f.turn.choose(len(v.values))
	pinned.values = v.values[i : i+1]
	f.store(key, &pinned)
	return v.values[i]
}

// undo puts the variables back as they were when the journal had that length.
func (a *analysis) undo(mark int) {
	for _, old := range slices.Backward(a.journal[mark:]) {
		a.vars[old.key] = old.variable
	}
	a.journal = a.journal[:mark]
}

func knownText(v value) string {
	if len(v.words) == 0 || !v.words[0].Known {
		return ""
	}
	return v.words[0].Text
}
