package shell

import (
	"slices"
	"strings"
)

// derive lists the commands that stand for the obvious calls in an
// interpreter's code. With prints, the interpreter prints the code's value.
func (f *frame) derive(c *Command, lang string, code Word, prints bool) {
	if lang == "other" {
		return
	}
	inner := f.through(c, len(c.Args))
	inner.wrappers[len(inner.wrappers)-1].derives = true
	inner.source, inner.fds[0], inner.conditional = f.sourceOf(code), &f.null, true
	f.spend(4 * len(inner.source.text))
	r := reading{frame: inner, scanner: scanner{lang: lang, rest: inner.source.text}, names: map[string]datum{}}
	r.spawns = strings.Contains(r.rest, "subprocess") || strings.Contains(r.rest, "child_process")
	r.next()
	if all := r.sequence(""); prints && len(all) > 0 {
		r.show(all[len(all)-1])
	}
	for _, e := range r.effects {
		if e.onlyShown && !e.shown {
			continue
		}
		f.doubt("an interpreter's code is only searched for obvious calls")
		step := *inner
		if !e.shown {
			step.fds[1] = &f.null
		}
		e.run(&step)
	}
}

// reading is one pass over an interpreter's code. It evaluates strings, lists
// and paths, and follows what is read to where it is printed.
type reading struct {
	*frame
	scanner
	names   map[string]datum
	effects []*effect
	// spawns says that the code imports the module that starts processes.
	spawns bool
	// prints counts the calls that print.
	prints int
	level  int
}

// effect is something that the code does, as a command would do it.
type effect struct {
	run func(*frame)
	// shown says that its output is printed, and onlyShown that otherwise it is of no interest.
	shown, onlyShown bool
	// variable says that it reads the environment, which a request may carry.
	variable bool
}

// datum is the value of an expression.
type datum struct {
	// words has one word for a string or a path, and none for anything unknown.
	words []Word
	list  bool
	// key is the name of a keyword argument, and name that of a plain variable.
	key, name string
	// cwd is the directory that an object of options gives.
	cwd *Word
	// reads are the effects whose output is in the value.
	reads []*effect
}

func textDatum(w Word) datum { return datum{words: []Word{w}} }

func (d datum) isText() bool { return len(d.words) == 1 && !d.list }

func (d datum) word() Word {
	if d.isText() {
		return d.words[0]
	}
	return unknown(Part{Kind: Opaque, Text: "...", NonEmpty: true})
}

func (d *datum) include(reads []*effect) {
	for _, e := range reads {
		if len(d.reads) < maxValues && !slices.Contains(d.reads, e) {
			d.reads = append(slices.Clip(d.reads), e)
		}
	}
}

func (r *reading) show(d datum) {
	for _, e := range d.reads {
		e.shown = true
	}
}
