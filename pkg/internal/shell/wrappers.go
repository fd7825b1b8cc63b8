package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
)

// wrapper follows a program whose declaration says where its command is.
func (f *frame) wrapper(c *Command) { f.unwrap(c, *c.Declared().Runs) }

func (f *frame) unwrap(c *Command, w program.Runs) {
	o, ok := parseWrapper(c, w)
	if !ok {
		return
	}
	words := o.Operands
	inner := f.before(c, words)
	if dir, ok := o.Value(w.Chdir); ok {
		inner.enter(dir)
	}
	switch c.Name {
	case "sudo", "doas":
		if !o.Has("-E --preserve-env") {
			inner.forget()
		}
		if len(words) == 0 && o.Has("-s -i --shell --login") {
			inner.runInputOf(c)
		}
	case "env":
		if o.Has("-i -u --ignore-environment --unset") {
			inner.forget()
		}
		if text, ok := o.Value("-S --split-string"); ok {
			f.doubt("env splits a string by rules of its own")
			inner.runShell(Join([]Word{Lit("env"), text, quoted(words)}, " "))
			return
		}
	case "uv":
		if o.Has("-m --module") {
			words = extend(f.analysis, []Word{Lit("python"), Lit("-m")}, words...)
		}
	case "rtk":
		if len(words) > 0 && words[0].Text == "read" {
			words = extend(f.analysis, []Word{Lit("cat")}, words[1:]...)
		}
	}
	if w.Assigns {
		rest := inner.setEnv(words)
		inner.wrappers[len(inner.wrappers)-1].Args = slices.Clip(c.Args[:len(c.Args)-len(rest)])
		if slices.ContainsFunc(words[:len(words)-len(rest)], func(w Word) bool { return w.Splits }) {
			f.doubt("an argument of " + c.Name + " may be several")
		}
		words = rest
	}
	code, hasCode := o.Value(w.Code)
	switch {
	case hasCode:
		inner.runShell(code)
	case len(words) == 0:
	case w.Joins && !o.Has("-x --exec"):
		inner.runShell(f.joined(words))
	case w.Fetches:
		inner.wrappers[len(inner.wrappers)-1].Fetches = words[0].Text
		inner.run(extend(f.analysis, []Word{packageProgram(words[0])}, words[1:]...))
	default:
		inner.run(words)
	}
}

// parseWrapper returns the wrapper's flags, with the wrapped command as the operands.
func parseWrapper(c *Command, w program.Runs) (Options, bool) {
	o := ParseLeading(c.Args, w.Values)
	// skip drops the wrapper's own operands, after which its flags may go on.
	skip := func(n int) {
		more := ParseLeading(o.From(n), w.Values)
		o.Flags, o.Operands = append(o.Flags, more.Flags...), more.Operands
	}
	switch {
	case c.Name == "uv" && o.Is("tool", "run"):
		skip(2)
	case c.Name == "rtk" && o.Is("proxy err test summary"), c.Name == "snip" && o.Is("proxy run"),
		c.Name == "dotenv" && o.Is("run"), c.Name == "env" && o.Operand(0) == "-":
		skip(1)
	case o.Is(w.Own):
		return o, false
	case w.Verbs == "":
	case o.Is(w.Verbs):
		skip(1)
	default:
		return o, false
	}
	dashes := -1
	if w.Dashes {
		dashes = slices.IndexFunc(c.Args, func(arg Word) bool { return arg.Text == "--" })
	}
	switch {
	case c.Name == "nix":
		if i := slices.IndexFunc(c.Args, func(arg Word) bool { return In(arg.Text, "-c --command") }); i >= 0 {
			o.Operands = c.Args[i+1:]
			return o, true
		}
		// `nix run nixpkgs#hello -- ARGS` runs hello.
		flake := o.Operand(0)
		args := slices.DeleteFunc(slices.Clone(o.From(1)), func(arg Word) bool { return arg.Text == "--" })
		o.Operands = append([]Word{Lit(flake[strings.LastIndexAny(flake, "#/")+1:])}, args...)
		return o, c.Args[0].Text == "run" && flake != "" && flake[0] != '.'
	case dashes >= 0:
		o.Operands = c.Args[dashes+1:]
	case w.Operands > 0:
		skip(w.Operands)
	}
	return o, !o.Has(w.Inert) && !o.Has("--help --version")
}
