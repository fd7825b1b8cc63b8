package shell

import (
	"strings"

	"github.com/guard/guard/pkg/internal/program"
)

// packageProgram returns the program of a package that is named as npx takes it.
func packageProgram(w Word) Word {
	if !w.Known {
		return w
	}
	name := w.Text
	if i := strings.IndexAny(name[min(1, len(name)):], "@="); i >= 0 {
		name = name[:i+1]
	}
	for p := range program.All() {
		if In(name, p.Packages) {
			name, _, _ = strings.Cut(p.Names, " ")
		}
	}
	w.Text = name
	return w
}

func (f *frame) packageManager(c *Command) {
	w, o := *c.Declared().Runs, c.WrapperOptions()
	w.Chdir, w.Fetches, w.Path = "-C --dir --cwd", true, "exec|dlx|x"
	packaged := func(i int) bool { return program.Named(o.Operand(i)).Is&program.Packaged != 0 }
	switch {
	case o.Is("exec dlx x"):
		w.Joins = c.Name == "pnpm" && (o.Has("-c --shell-mode") || In(o.Operand(1), "-c --shell-mode"))
	case c.Name == "npm":
		if o.Is("run") && packaged(1) { // by custom, a script of that name runs the tool
			f.launch(c, o.From(1))
		}
		return
	case o.Is("run") && packaged(1):
		w.Path = "run"
	case packaged(0):
		w.Path = ""
	case c.Name == "yarn" && o.Is("workspace") && packaged(2):
		w.Path, w.Operands = "workspace", 1
	case c.Name == "yarn" && o.Is("workspace") && In(o.Operand(2), "exec run") && packaged(3):
		w.Path, w.Operands = "workspace", 2
	case c.Name == "bun" && !o.Is("pm"):
		f.interpreter(c)
		return
	default:
		return
	}
	f.unwrap(c, w)
}
