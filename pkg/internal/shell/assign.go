package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// assignAll carries out assignments, and adds them to the frame's.
func (f *frame) assignAll(nodes []*syntax.Assign) {
	f.spend(len(nodes) * 2 * wordCost)
	assigns := make([]Assign, len(nodes))
	for i, node := range nodes {
		assigns[i] = f.assign(node)
	}
	f.assigns = extend(f.analysis, f.assigns, assigns...)
}

// withAssigns calls run with the VAR= prefixes of a command in force.
func (f *frame) withAssigns(nodes []*syntax.Assign, run func()) {
	saved := make([]change, len(nodes))
	for i, node := range nodes {
		saved[i] = change{node.Name.Value, f.vars[node.Name.Value]}
	}
	f.assignAll(nodes)
	for _, old := range saved {
		f.export(old.key)
	}
	run()
	f.restore(saved)
}

func (f *frame) assign(node *syntax.Assign) Assign {
	name := node.Name.Value
	var words []Word
	switch {
	case node.Array != nil:
		words = f.array(name, node.Array)
		if node.Append || node.Index != nil {
			words = extend(f.analysis, f.elements(name, "$"+name), words...)
		}
	case node.Index != nil:
		f.arithmetic(node.Index)
		w := f.word(node.Value)
		// Positions are not kept: the array may have anything anywhere.
		words = f.elements(name, "$"+name)
		if f.isTooBig(words, 0) {
			words = []Word{dropped(anything(name))}
		}
		f.set(name, value{words: slices.Concat([]Word{anything(name)}, words, []Word{w}), array: true})
		return Assign{name, w}
	default:
		words = []Word{f.word(node.Value)}
		if node.Append {
			words[0] = Join([]Word{f.valueOf(name, "$"+name), words[0]}, "")
			f.spend(len(words[0].Text))
		}
		if old := f.visible(name); old != nil && len(old.values[0].words) > 1 { // only the 0th is replaced
			words = append(words, anything(name))
		}
	}
	for _, w := range words {
		for _, part := range w.Parts {
			if part.Kind == Substitution && part.From.Variable == "" {
				part.From.Variable = name
			}
		}
		if w.from != nil && w.from.Variable == "" {
			w.from.Variable = name
		}
	}
	if f.isTooBig(words, int(node.End().Offset()-node.Pos().Offset())) {
		words = []Word{dropped(anything(name))}
	}
	f.set(name, value{words: words, array: node.Array != nil})
	if node.Array == nil {
		words = words[:1]
	}
	return Assign{name, Join(words, " ")}
}

func (f *frame) array(name string, array *syntax.ArrayExpr) []Word {
	f.spend(len(array.Elems) * wordCost)
	var words []Word
	keyed := false
	for _, elem := range array.Elems {
		if elem.Index != nil {
			keyed = true
			f.arithmetic(elem.Index)
		}
		words = append(words, f.fields([]*syntax.Word{elem.Value})...)
	}
	if keyed {
		return slices.Insert(words, 0, anything(name))
	}
	return words
}

// cutAssignment splits NAME=value.
func cutAssignment(w Word) (name string, value Word, ok bool) {
	if name, _, ok = strings.Cut(w.Prefix(), "="); !ok || name == "" {
		return "", w, false
	}
	value, _ = w.CutPrefix(name + "=")
	return name, value, true
}

// checkName reports whether w is the plain name of a variable. Anything else
// may name any variable, or run a command in its subscript.
func (f *frame) checkName(w Word) bool {
	if w.Known && syntax.ValidName(w.Text) {
		return true
	}
	f.doubt("a variable's name is not known")
	f.runSubscript(w)
	return false
}

func (f *frame) setNamed(name Word, values ...value) {
	if f.checkName(name) {
		f.set(name.Text, values...)
	}
}

// declaration is one export, declare, local, readonly or typeset command.
type declaration struct {
	*frame
	name, flags string
	assigned    []Assign
}

func (f *frame) declClause(clause *syntax.DeclClause) {
	d := declaration{frame: f, name: clause.Variant.Value}
	f.spend(len(clause.Args) * 2 * wordCost)
	words := []Word{Lit(d.name)}
	for _, node := range clause.Args {
		switch {
		case node.Name == nil:
			for _, w := range f.fields([]*syntax.Word{node.Value}) {
				words = append(words, d.argument(w))
			}
		case node.Naked:
			f.arithmetic(node.Index)
			words = append(words, d.argument(Lit(node.Name.Value)))
		default:
			d.scope(node.Name.Value)
			assign := f.assign(node)
			d.finish(assign.Name)
			d.assigned = append(d.assigned, assign)
			words = append(words, Join([]Word{Lit(assign.Name), assign.Value}, "="))
		}
	}
	c := f.command(words)
	c.Assigns = extend(f.analysis, c.Assigns, d.assigned...)
	f.list(c)
}

// argument carries out a flag, a name or a NAME=value, and returns it.
func (d *declaration) argument(w Word) Word {
	name, text, assigns := cutAssignment(w)
	switch {
	case w.Known && strings.IndexAny(w.Text, "-+") == 0:
		if strings.Trim(w.Text, "-aAfFgprx") != "" || len(d.flags) > wordCost {
			d.doubt("a variable has an attribute that changes its value")
		} else {
			d.flags += w.Text
		}
	case strings.ContainsAny(d.flags, "fF"):
		if d.name == "export" || strings.Contains(d.flags, "x") {
			d.export(keyFunction + w.Text)
		}
	case assigns && d.checkName(Lit(name)):
		if w.Splits || strings.HasPrefix(text.Text, "(") {
			d.doubt("a declaration is expanded twice")
		}
		d.scope(name)
		d.set(name, scalar(text))
		d.finish(name)
		d.assigned = append(d.assigned, Assign{name, text})
	case !assigns && d.checkName(w) && !strings.Contains(d.flags, "p"):
		if d.scope(w.Text) {
			d.set(w.Text, value{})
		}
		d.finish(w.Text)
	}
	return w
}

// scope makes the variable local, if the declaration does, and reports that.
func (d *declaration) scope(name string) bool {
	if d.name == "local" && d.locals == nil {
		d.doubt("local is used outside a function")
	}
	if d.locals == nil || In(d.name, "export readonly") || strings.Contains(d.flags, "g") {
		return false
	}
	*d.locals = append(*d.locals, change{name, d.vars[name]})
	return true
}

func (d *declaration) finish(name string) {
	if d.name == "export" || strings.Contains(d.flags, "x") {
		d.export(name)
	}
	if d.name == "readonly" || strings.Contains(d.flags, "r") {
		d.set(keyReadonly+name, value{})
	}
}

// listAssign lists an assignment that is not written as one.
func (f *frame) listAssign(name string, w Word) {
	c := f.command(nil)
	c.Assigns = extend(f.analysis, c.Assigns, Assign{name, w})
	f.list(c)
}
