package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// through returns the frame of the commands that c wraps. The first own arguments are the wrapper's.
func (f *frame) through(c *Command, own int) *frame {
	f.spend(len(c.Args) * partCost)
	wrapper, inner := *c, *f
	wrapper.Args = c.Args[:own:own]
	if slices.ContainsFunc(wrapper.Args, func(w Word) bool { return w.Splits }) && !In(c.Name, "find fd") && language(c.Name) == "" {
		f.doubt("an argument of " + c.Name + " may be several")
	}
	f.connect(&wrapper, wrapper.Args...)
	inner.wrappers, inner.launchedBy = extend(f.analysis, f.wrappers, &wrapper), nil
	return &inner
}

// before is through for a wrapper whose arguments end in rest, the words of the wrapped command.
func (f *frame) before(c *Command, rest []Word) *frame { return f.through(c, len(c.Args)-len(rest)) }

// inside is through for a wrapper that keeps all its arguments.
func (f *frame) inside(c *Command) *frame { return f.through(c, len(c.Args)) }

// alongside is inside for a program that also does work of its own, and so is listed before the commands that it runs.
func (f *frame) alongside(c *Command) *frame {
	f.list(c)
	return f.inside(c)
}

// lastWrapper returns the innermost wrapper, or an empty command if there is none.
func (f *frame) lastWrapper() *Command {
	if len(f.wrappers) == 0 {
		return &Command{}
	}
	return f.wrappers[len(f.wrappers)-1]
}

// forget starts a new environment, as env -i does, in which none of the line's variables is set.
func (f *frame) forget() {
	f.clock++
	f.shell, f.inherits, f.tested = f.clock, f.clock, nil
}

// setEnv gives the wrapped command the leading NAME=value words, and returns the rest.
func (f *frame) setEnv(words []Word) []Word {
	var assigns []Assign
	for ; len(words) > 0; words = words[1:] {
		name, text, ok := cutAssignment(words[0])
		if !ok {
			break
		}
		if assigns = append(assigns, Assign{name, text}); syntax.ValidName(name) {
			f.set(name, scalar(oneOf(text)))
			f.export(name)
		}
	}
	f.assigns = extend(f.analysis, f.assigns, assigns...)
	return words
}
