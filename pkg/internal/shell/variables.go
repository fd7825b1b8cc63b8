package shell

import (
	"slices"
	"strings"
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

func opaque(text string) Word { return unknown(Part{Kind: Opaque, Text: text}) }

func number(text string) Word { return unknown(Part{Kind: Number, Text: text, NonEmpty: true}) }

// anything stands for a string or an array of which nothing is known.
func anything(name string) Word { return opaque("$" + name).splitting(true) }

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

// surelyExported returns the exported variables that have one value, which the line gave them.
func (f *frame) surelyExported() (exported map[string]Word) {
	f.spend(len(f.vars))
	for name := range f.vars {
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

// turn is one reading of a statement. If a variable may hold several values, the statement is read again until each value has come
// up once. Combinations of values are not tried.
type turn struct {
	index, last int
	// skipped is how many turns an enclosing choice has taken for itself.
	skipped int
	// variable is one that had several values.
	variable string
}

// choose returns which of n things to take in this turn.
func (t *turn) choose(n int) int {
	t.last = max(t.last, t.skipped+n-1)
	return min(max(t.index-t.skipped, 0), n-1)
}

// mayReread reports whether code that cost so much is worth reading with other
// values. In a long script, functions and branches multiply each other; that is
// a reason for doubt, not for refusing it as too large.
func (a *analysis) mayReread(cost int) bool {
	const cheap, budget = 32 * wordCost, MaxExpansion / 32
	if a.reread += cost; cost > cheap && a.reread > budget {
		a.skip("each of the line's many branches")
		return false
	}
	return true
}

// undo puts the variables back as they were when the journal had that length.
func (a *analysis) undo(mark int) {
	for _, old := range slices.Backward(a.journal[mark:]) {
		a.vars[old.key] = old.variable
	}
	a.journal = a.journal[:mark]
}

// outcome undoes the changes since mark, and returns where they had led.
func (a *analysis) outcome(mark int) []change {
	var changes []change
	for _, h := range a.history(mark) {
		changes = append(changes, change{h.key, a.vars[h.key]})
	}
	a.undo(mark)
	return changes
}

// try returns the outcome of a branch.
func (f *frame) try(run func(*frame)) []change {
	branch, mark := *f, len(f.journal)
	branch.conditional = true
	run(&branch)
	f.waver()
	return f.outcome(mark)
}

// versions are the variables that one key has had.
type versions struct {
	key string
	all []*variable
}

func groupByKey(changes []change) []versions {
	var groups []versions
	index := map[string]int{}
	for _, c := range changes {
		i, seen := index[c.key]
		if !seen {
			i, index[c.key] = len(groups), len(groups)
			groups = append(groups, versions{key: c.key})
		}
		groups[i].all = append(groups[i].all, c.variable)
	}
	return groups
}

// history returns the earlier versions, oldest first, of what differs from mark.
func (a *analysis) history(mark int) []versions {
	a.spend((len(a.journal) - mark) * wordCost)
	return slices.DeleteFunc(groupByKey(a.journal[mark:]), func(h versions) bool { return h.all[0] == a.vars[h.key] })
}

// merge is called after branches of which one runs. Each variable may then hold the value that any of them left.
func (a *analysis) merge(outcomes ...[]change) {
	for _, h := range groupByKey(slices.Concat(outcomes...)) {
		old := a.vars[h.key]
		if len(h.all) < len(outcomes) {
			h.all = slices.Insert(h.all, 0, old)
		}
		if merged := a.union(h); old == nil || !old.same(merged) {
			a.store(h.key, merged)
		}
	}
}

func (v *variable) same(other *variable) bool {
	return v.exported == other.exported && v.unsure == other.unsure && v.shell == other.shell &&
		slices.EqualFunc(v.values, other.values, value.equal)
}

func (a *analysis) union(h versions) *variable {
	merged := &variable{exported: true}
	for _, v := range h.all {
		if v != nil {
			merged.shell = max(merged.shell, v.shell)
			merged.readAt = max(merged.readAt, v.readAt)
		}
	}
	for _, v := range h.all {
		if v == nil || v.shell != merged.shell && !v.exported && h.key[0] != '.' {
			v = &variable{values: []value{{inherited: true}}, exported: true}
		}
		merged.exported, merged.unsure = merged.exported && v.exported, merged.unsure || v.unsure
		for _, next := range v.values {
			a.spend(partCost * (1 + len(next.words)))
			switch {
			case slices.ContainsFunc(merged.values, next.equal):
			case len(merged.values) < maxValues:
				merged.values = append(merged.values, next)
			case strings.HasPrefix(h.key, keyFunction):
				a.skip("each of a function's many definitions")
			default:
				merged.values[maxValues-1] = scalar(dropped(anything(h.key)))
			}
		}
	}
	return merged
}

// blur is for code that may have stopped anywhere since mark: a variable may
// hold any value that it has had. The directory is taken to be the last one.
// If the code is likely to have run, a variable that it introduced is taken to
// be set, and is marked unsure.
func (a *analysis) blur(mark int, likely bool) {
	for _, h := range a.history(mark) {
		if h.key[0] == '.' {
			continue
		}
		h.all = append(h.all, a.vars[h.key])
		introduced := likely && h.all[0] == nil && !strings.HasPrefix(h.key, keyFunction)
		if introduced {
			h.all = slices.DeleteFunc(h.all, func(v *variable) bool { return v == nil })
		}
		merged := a.union(h)
		merged.unsure = merged.unsure || introduced
		a.store(h.key, merged)
	}
}

// repeat follows a loop that runs an unknown number of times. A variable that
// one pass hands to the next becomes unknown, and the body is read again.
func (f *frame) repeat(body func(*frame)) {
	loop := *f
	loop.conditional, loop.repeats = true, true
	carried := map[string]bool{}
	for again := true; again; {
		again = false
		mark, start, spent := len(f.journal), f.clock, f.spent
		body(&loop)
		f.waver()
		for _, h := range f.history(mark) {
			old, now := h.all[0], f.vars[h.key]
			if old == nil || now == nil || old.readAt <= start || old.same(now) || h.key == keyOldDir {
				continue
			}
			later := anything(h.key)
			if old.isNumber() && now.isNumber() {
				later = number("$" + h.key)
			}
			again = again || !carried[h.key]
			carried[h.key] = true
			if h.key == keyDir { // where one pass ends says little about where the last does
				f.moveTo("")
				continue
			}
			f.store(h.key, f.union(versions{h.key, []*variable{now, {values: []value{scalar(later)}, shell: now.shell, exported: true}}}))
		}
		f.blur(mark, false)
		again = again && f.mayReread(f.spent-spent)
	}
}

func (v *variable) isNumber() bool {
	return !slices.ContainsFunc(v.values, func(v value) bool { return len(v.words) != 1 || !isNumber(v.words[0]) })
}

func isNumber(w Word) bool {
	return w.Text != "" && !slices.ContainsFunc(w.pieces(), func(part Part) bool {
		return part.Kind != Number && (part.Kind != Literal || strings.Trim(part.Text, "0123456789") != "")
	})
}

// pick returns this turn's choice. If there are too many, the last are left out, and what names them to the user.
func pick[T any](f *frame, choices []T, what string) T {
	if len(choices) > maxValues {
		f.skip(what)
	}
	return choices[f.turn.choose(min(len(choices), maxValues))]
}
