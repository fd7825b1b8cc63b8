package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// maxCountedTurns is the longest loop over numbers that is unrolled.
const maxCountedTurns = 100

func (f *frame) forClause(clause *syntax.ForClause) {
	switch loop := clause.Loop.(type) {
	case *syntax.CStyleLoop:
		f.arithmetic(loop.Init)
		f.repeat(func(pass *frame) {
			pass.arithmetic(loop.Cond)
			pass.stmts(clause.Do)
			pass.arithmetic(loop.Post)
		})
	case *syntax.WordIter:
		items := f.fields(loop.Items)
		if !loop.InPos.IsValid() && !loop.Lparen.IsValid() {
			items = f.elements(keyArgs, "$@")
		}
		if loop.Name == nil {
			f.forSeveral(loop.Names, items, clause.Do)
			return
		}
		counts := !slices.ContainsFunc(items, func(w Word) bool { return !isNumber(w) })
		if clause.Select {
			f.doubt("select reads a choice")
		}
		mark, jumps := len(f.journal), f.jumps
		for _, item := range items {
			if counts && (len(items) > maxCountedTurns || f.isStrained()) {
				f.forItem(loop.Name.Value, dropped(number("$"+loop.Name.Value)).splitting(true), clause.Do)
				break
			}
			f.forItem(loop.Name.Value, item, clause.Do)
		}
		if f.jumps > jumps {
			f.blur(mark, true)
		}
	}
}

func (f *frame) forItem(name string, item Word, body []*syntax.Stmt) {
	pass := func(loop *frame) {
		one := oneOf(item)
		loop.set(name, scalar(one))
		loop.listAssign(name, one)
		mark, jumps := len(f.journal), f.jumps
		loop.stmts(body)
		f.waver()
		if f.jumps > jumps {
			f.blur(mark, true)
		}
	}
	if item.several() {
		f.repeat(pass)
	} else {
		pass(f)
	}
}

// forSeveral follows `for key value in ...`, which takes as many words a turn as it has names.
func (f *frame) forSeveral(names []*syntax.Lit, items []Word, body []*syntax.Stmt) {
	aligned := !slices.ContainsFunc(items, Word.several)
	for turn := range slices.Chunk(items, len(names)) {
		for shift := range len(names) {
			for i, name := range names {
				item := Lit("")
				if !aligned || i < len(turn) {
					item = oneOf(turn[(i+shift)%len(turn)])
				}
				f.set(name.Value, scalar(item))
				f.listAssign(name.Value, item)
			}
			if f.stmts(body); aligned {
				break
			}
		}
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
