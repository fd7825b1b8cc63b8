package shell

import (
	"slices"
	"strings"
)

// turn is one reading of a statement. If a variable may hold several values, the statement is read again until each value has come
// up once. Combinations of values are not tried.
type turn struct {
	index, last int
	// skipped is how many turns an enclosing choice has used up, as ${a:-${b:-c}} uses the first for $a.
	skipped int
	// variable is the last one read that had several values. A second such variable makes the line doubtful.
	variable string
}

// choose returns which of n things to take in this turn.
func (t *turn) choose(n int) int {
	t.last = max(t.last, t.skipped+n-1)
	return min(max(t.index-t.skipped, 0), n-1)
}

// pick returns this turn's choice. Choices past maxValues are left out, and are reported as what.
func pick[T any](f *frame, choices []T, what string) T {
	if len(choices) > maxValues {
		f.skip(what)
	}
	return choices[f.turn.choose(min(len(choices), maxValues))]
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
