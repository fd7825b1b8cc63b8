package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// wrapper follows a program whose declaration says where its command is.
func (f *frame) wrapper(c *Command) { f.unwrap(c, *c.Declared().Runs) }

func (f *frame) unwrap(c *Command, w program.Runs) {
	o, ok := parseWrapper(c, w)
	code, hasCode := o.Value(w.Code)
	given := func(flags string) bool { return flags == program.Always || o.Has(flags) }
	if !ok || w.Remote && !hasCode && len(o.Operands) == 0 {
		return
	}
	words, own := o.Operands, len(c.Args)-len(o.Operands)
	if w.Remote { // such a tool also does work of its own
		f.list(c)
		own = len(c.Args)
	}
	inner := f.through(c, own)
	if dir, ok := o.Value(w.Chdir); ok {
		inner.enter(dir)
	}
	if w.Remote {
		inner.login()
	} else if given(w.Forgets) && !o.Has(w.Keeps) {
		inner.forget()
	}
	switch text, splits := o.Value("-S --split-string"); {
	case c.Name == "env" && splits:
		f.doubt("env splits a string by rules of its own")
		inner.runShell(Join([]Word{Lit("env"), text, quoted(words)}, " "))
		return
	case In(c.Name, "su runuser") && (o.Has("-l --login") || slices.Contains(Texts(c.Args), "-")):
		inner.moveTo("")
	case c.Name == "uv" && o.Has("-m --module"):
		words = extend(f.analysis, []Word{Lit("python"), Lit("-m")}, words...)
	case c.Name == "rtk" && o.Is("read"):
		words = f.prepend(Lit("cat"), words[1:])
	case c.Name == "terminus" && !c.Leading().Is("exec"): // its subcommand is the tool
		words = extend(f.analysis, c.Leading().Operands[:1], words...)
	}
	if w.Assigns {
		rest := inner.setEnv(words)
		inner.lastWrapper().Args = slices.Clip(c.Args[:len(c.Args)-len(rest)])
		if slices.ContainsFunc(words[:len(words)-len(rest)], func(w Word) bool { return w.Splits }) {
			f.doubt("an argument of " + c.Name + " may be several")
		}
		words = rest
	}
	switch {
	case hasCode:
		inner.runShell(code)
	case len(words) == 0:
		if given(w.Shell) {
			inner.runInput()
		}
	case w.Joins && (w.Remote || !o.Has("-x --exec")):
		inner.runShell(inner.joined(words))
	case w.Fetches:
		inner.lastWrapper().Fetches = words[0].Text
		inner.run(f.prepend(packageProgram(words[0]), words[1:]))
	default:
		inner.run(words)
	}
}

// parseWrapper returns the wrapper's flags, with the wrapped command as the operands. It reports false if no command is run.
func parseWrapper(c *Command, w program.Runs) (Options, bool) {
	syntax := c.wrapperSyntax(&w)
	if c.Name == "runuser" && argv.Parse(c.Args, syntax.Leading()).Has("-u --user") { // it then takes its command as sudo does
		w.Anywhere = false
	}
	if !w.Anywhere {
		syntax = syntax.Leading()
	}
	o := argv.Parse(c.Args, syntax)
	words, found := o.Under(w.Path)
	if !found && (o.Is(w.Own) || w.Path != "" && !w.Bare) {
		return o, false
	}
	switch {
	case w.Anywhere && (w.Dashes || !w.Joins):
		o.Operands = nil
	case w.Anywhere:
		o.Operands = o.From(words)
	case found:
		o = o.Resume(words, syntax)
	}
	switch _, afterDashes, hasDashes := cutAt(c.Args, "--"); {
	case c.Name == "ansible": // only some modules run their argument
		module, given := c.Options().Value("-m --module-name")
		return o, !given || In(strings.TrimPrefix(module.Text, "ansible.builtin."), "shell command raw")
	case c.Name == "nix":
		return nixCommand(c, o)
	case w.Dashes && hasDashes && w.Remote: // flags for ssh may come first
		o.Operands = (&Command{Name: "ssh", Args: afterDashes}).Leading().Operands
	case w.Dashes && hasDashes:
		o.Operands = afterDashes
	case w.Operands > 0:
		o = o.Resume(w.Operands, syntax)
	}
	return o, !o.Has(w.Inert) && !o.Has("--help --version")
}

// nixCommand finds what follows -c, or else takes `nix run nixpkgs#hello -- ARGS` to run hello.
func nixCommand(c *Command, o Options) (Options, bool) {
	const flags = "-c --command"
	if all := argv.Parse(c.Args, argv.Syntax{Last: flags}); all.Has(flags) {
		o.Operands = c.Args[all.Flags[len(all.Flags)-1].At+1:]
		return o, true
	}
	flake := o.Operand(0)
	args := slices.DeleteFunc(slices.Clone(o.From(1)), isDashes)
	o.Operands = append([]Word{Lit(flake[strings.LastIndexAny(flake, "#/")+1:])}, args...)
	return o, c.Args[0].Text == "run" && flake != "" && flake[0] != '.'
}

// commandOperands follows the programs whose operands, and the values of whose Code flags, are each a line for a shell.
func (f *frame) commandOperands(c *Command) {
	runs := c.Declared().Runs
	o := argv.Parse(c.Args, c.wrapperSyntax(runs))
	inner := f.alongside(c)
	for _, code := range append(o.Values(runs.Code), o.Operands...) {
		inner.runShell(code)
	}
}
