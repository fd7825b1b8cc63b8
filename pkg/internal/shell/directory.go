package shell

import (
	"path"
	"strings"
)

// dir returns the working directory, or "" if it is not known.
func (f *frame) dir() string { return knownText(f.get(keyDir)) }

func (f *frame) moveTo(dir string) {
	f.spend(len(dir))
	f.set(keyDir, scalar(Lit(dir)))
	if f.vars["PWD"] != nil {
		f.store("PWD", nil)
	}
}

// enter is cd, which is taken to succeed.
func (f *frame) enter(target Word) {
	if target.Text == "" {
		return
	}
	dir, known := resolve(f.dir(), target)
	if !known || !path.IsAbs(dir) {
		dir = ""
	}
	if !f.remote && !f.container {
		dir = f.env.Spelling.Path(dir)
	}
	f.moveTo(dir)
}

func (f *frame) changeDir(c *Command) {
	o := c.Leading()
	stack := f.get(keyDirStack).words
	target := opaque("-")
	switch {
	case c.Name == "popd":
		if len(stack) > 0 {
			if len(c.Args) == 0 {
				target = stack[len(stack)-1]
			}
			f.set(keyDirStack, value{words: stack[:len(stack)-1]})
		}
	case c.Name == "pushd" && (len(c.Args) != 1 || strings.IndexAny(c.Args[0].Text, "+-") == 0):
	case len(o.Operands) == 0:
		target = f.valueOf("HOME", "~")
	case o.Operand(0) == "-":
		target = f.valueOf("OLDPWD", "~-")
	case len(o.Operands) == 2 && o.Operands[0].Known && o.Operands[1].Known && strings.Contains(c.Dir, o.Operand(0)) && f.asZsh():
		target = Lit(strings.Replace(c.Dir, o.Operand(0), o.Operand(1), 1))
	default:
		target = o.Operands[0]
	}
	here := Lit(c.Dir)
	if c.Dir == "" {
		here = opaque("$PWD")
	}
	if c.Name == "pushd" {
		f.set(keyDirStack, value{words: extend(f.analysis, stack, here)})
	}
	f.set(keyOldDir, scalar(here))
	f.enter(target)
}
