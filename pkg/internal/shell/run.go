package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// run follows a program and its arguments. Functions and aliases don't apply.
func (f *frame) run(words []Word) {
	if len(words) == 0 || f.zshCommand(words) {
		return
	}
	c := f.command(words)
	if !c.Program.Known || c.Program.Glob {
		f.doubt("a program's name is not known")
	}
	if c.Name == "" {
		f.list(c)
		if f.runGuess(c); f.following != nil && substitutedScript(c) != nil {
			f.followDisk(c)
		}
		return
	}
	// Whatever wraps no command is listed itself.
	listed := len(f.script.Commands)
	f.follow(c)
	if len(f.script.Commands) == listed {
		if c.Name == c.Program.Text {
			f.builtin(c)
		}
		f.list(c)
	}
	if strings.Contains(c.Program.Text, "/") && f.files != nil {
		f.runWritten(c)
	}
	if f.following != nil {
		f.followDisk(c)
	}
}

// runGuess follows the likely meaning of a command whose program is not known.
func (f *frame) runGuess(c *Command) {
	if len(c.Program.Parts) != 1 {
		return
	}
	part, sources := c.Program.Parts[0], c.Program.Sources()
	inEnv := len(c.Wrappers) > 0 && c.Wrappers[len(c.Wrappers)-1].Name == "env"
	switch {
	case len(sources) == 1 && In(sources[0].Name, "which command type") && len(sources[0].Args) > 0:
		found := sources[0].Args[len(sources[0].Args)-1]
		f.nested(func() { f.run(extend(f.analysis, []Word{found}, c.Args...)) })
	case c.Program.Splits && (inEnv || strings.Contains(strings.ToLower(part.Name), "sudo")):
		f.nested(func() { f.run(c.Args) })
	case part.Kind == Variable && len(c.Args) > 0:
		if name := programIn(part.Name); follower(name) != nil {
			f.nested(func() { f.run(extend(f.analysis, []Word{Lit(name)}, c.Args...)) })
		}
	}
}

// programIn returns the program that a variable holds by convention, as $SHELL, $PYTHON and $GIT_BIN do.
func programIn(variable string) string {
	name := strings.ToLower(variable)
	for suffix := range strings.FieldsSeq("_bin _binary _cmd _exe _executable _path") {
		name = strings.TrimSuffix(name, suffix)
	}
	if name == "shell" {
		return "zsh" // which is read as bash too
	}
	return name
}

// follow lists the commands that c runs, if it is known to run any.
func (f *frame) follow(c *Command) {
	switch c.Name {
	case "eval":
		f.through(c, 0).runCode(f.joined(c.Leading().Operands))
	case "trap":
		f.trap(c)
	case "source", ".":
		f.doubt("a file is run in the shell itself")
		if len(c.Args) > 0 {
			if text, _, ok := f.program(f.file(c.Args[0])); ok {
				f.list(c)
				f.running(text).through(c, len(c.Args)).runCode(text)
			}
		}
	case "command", "builtin", "exec", "noglob", "nocorrect":
		if o := c.Leading(); !o.Has("-v -V") {
			f.nested(func() {
				inner, words := f.before(c, o.Operands), o.Operands
				if c.Name == "nocorrect" { // a reserved word, so assignments may follow it
					words = inner.setEnv(words)
				}
				inner.run(words)
			})
		}
	default:
		if follow := follower(c.Name); follow != nil {
			f.nested(func() { f.subshell(func() { follow(f, c) }) })
		}
	}
}

// follower returns the function that knows what the program runs, or nil.
func follower(name string) func(*frame, *Command) {
	switch declared := program.Named(name); {
	case declared.Launches != "":
		return (*frame).launcher
	case declared.Interprets != nil && (declared.Runs == nil || declared.Runs.By == 0):
		return (*frame).interpreter
	case declared.Runs == nil:
		return nil
	default:
		return [...]func(*frame, *Command){
			0: (*frame).wrapper, program.AsShell: (*frame).shellCommand, program.InOperands: (*frame).commandOperands,
			program.AsXargs: (*frame).xargs, program.AsParallel: (*frame).parallel, program.AsFind: (*frame).find, program.AsFd: (*frame).fd,
			program.AsSSH: (*frame).ssh, program.AsDocker: (*frame).docker, program.AsKubectl: (*frame).kubectl, program.AsGit: (*frame).git,
			program.AsTmux: (*frame).tmux, program.AsScreen: (*frame).screen, program.AsPackageManager: (*frame).packageManager,
			program.AsBuiltin: nil,
		}[declared.Runs.By]
	}
}

// through returns the frame of the commands that c wraps. The first own
// arguments are the wrapper's.
func (f *frame) through(c *Command, own int) *frame { return f.wrappedBy(c, c.Args[:own:own]) }

// before returns the frame of the command that c wraps. rest is that command's words, at the end of c's arguments.
func (f *frame) before(c *Command, rest []Word) *frame { return f.through(c, len(c.Args)-len(rest)) }

func (f *frame) wrappedBy(c *Command, own []Word) *frame {
	f.spend(len(c.Args) * partCost)
	wrapper, inner := *c, *f
	wrapper.Args = own
	if slices.ContainsFunc(own, func(w Word) bool { return w.Splits }) && !In(c.Name, "find fd") && language(c.Name) == "" {
		f.doubt("an argument of " + c.Name + " may be several")
	}
	wrapper.derives = c.derives || c.Derived
	f.connect(&wrapper, own...)
	inner.wrappers = extend(f.analysis, f.wrappers, &wrapper)
	return &inner
}

// joined returns the words as the one string that a shell is given to run.
func (f *frame) joined(words []Word) Word {
	code := Join(words, " ")
	f.spend(len(code.Text))
	if code.Glob && !f.remote {
		f.doubt("file names are run as code")
	}
	return code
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

// runShell follows code in a new shell, whose $0 and parameters are args.
func (f *frame) runShell(code Word, args ...Word) {
	inner := *f
	f.clock++
	inner.shell, inner.locals = f.clock, nil
	f.subshell(func() {
		if len(args) > 0 {
			inner.set("0", scalar(oneOf(args[0])))
			if !args[0].Splits {
				args = args[1:]
			}
		}
		inner.set(keyArgs, value{words: args})
		starter := ""
		if len(f.wrappers) > 0 {
			starter = f.wrappers[len(f.wrappers)-1].Name
		}
		inner.inShell(starter, func(shell *frame) { shell.runCode(f.joined([]Word{code})) })
	})
}

// runInputOf follows the shell that c starts when it is given no command. The
// frame is already inside c.
func (f *frame) runInputOf(c *Command) {
	text, inline, ok := f.program(c.Input)
	if !ok {
		if inline && c.Input.Kind != Terminal && c.Input.Kind != Null {
			f.doubt("a shell runs text that is not known")
		}
		return
	}
	inner := *f
	inner.fds[0] = &f.null
	c.Input.addReader(f.wrappers[len(f.wrappers)-1])
	inner.running(text).runShell(text)
}

// shellSyntax is how shells and their set command take flags.
var shellSyntax = argv.Syntax{Flags: program.Flags{Values: "-o +o -O +O --rcfile --init-file"}, Plus: true, Until: 1}

// parseShellCall reads the arguments of a shell. It reports false if the shell would run nothing, as when it only checks the syntax.
func parseShellCall(args []Word) (o Options, runs bool) {
	if o = argv.Parse(args, shellSyntax); o.Dashes < 0 && o.Operand(0) == "-" {
		o.Operands = o.From(1)
	}
	return o, !o.Has("--version --help") && (!o.Has("-n") || o.Has("-i +n"))
}

// With these flags a shell's first operand is code, or else its code is on standard input.
const (
	shellCodeFlags  = "-c +c --command"
	shellInputFlags = "-s +s"
)

func (f *frame) shellCommand(c *Command) {
	o, runs := parseShellCall(c.Args)
	if !runs {
		return
	}
	args := o.Operands
	if In(c.Name, "fish csh tcsh") {
		f.doubt(c.Name + " has another syntax")
	}
	switch {
	case o.Has(shellCodeFlags) && len(args) > 0:
		c.Code = &Code{Language: "shell", Text: args[0]}
		f.before(c, args).runShell(args[0], args[1:]...)
	case o.Has(shellCodeFlags):
	case o.Has(shellInputFlags) || len(args) == 0:
		f.runScript(c, c.Input, extend(f.analysis, []Word{c.Program}, args...))
	default:
		f.runScript(c, f.file(args[0]), args)
	}
}

// runScript follows a shell that reads its program from a stream.
func (f *frame) runScript(c *Command, script *Stream, args []Word) {
	text, inline, ok := f.program(script)
	if !ok {
		if inline && script.Kind != Terminal && script.Kind != Null {
			f.doubt("a shell runs text that is not known")
		}
		return
	}
	if inline {
		c.Code = &Code{Language: "shell", Text: text}
	} else {
		f.list(c)
	}
	inner := f.through(c, len(c.Args))
	script.addReader(inner.wrappers[len(inner.wrappers)-1])
	if script == c.Input {
		inner.fds[0] = &f.null
	}
	inner.running(text).runShell(text, args...)
}

// runWritten follows a script that the line has written, and now runs by its path.
func (f *frame) runWritten(c *Command) {
	text, _, ok := f.program(&Stream{Kind: File, Word: c.Program})
	if !ok {
		return
	}
	name := "sh"
	if line, _, _ := strings.Cut(text.Text, "\n"); strings.HasPrefix(line, "#!") {
		for field := range strings.FieldsSeq(line[2:]) {
			if name = programName(Lit(field)); name != "env" && field[0] != '-' {
				break
			}
		}
	}
	if lang := language(name); lang != "" {
		f.running(text).derive(c, lang, text, false)
	} else if strings.HasSuffix(name, "sh") {
		f.running(text).through(c, len(c.Args)).runShell(text, extend(f.analysis, []Word{c.Program}, c.Args...)...)
	}
}

func (f *frame) trap(c *Command) {
	o := c.Leading()
	if len(o.Flags) > 0 || len(o.Operands) < 2 || o.Operand(0) == "" || o.Operand(0) == "-" {
		return
	}
	f.doubt("a trap may run at any time")
	// It is followed where the shell ends, when the variables that it uses are set.
	inner := f.through(c, 0)
	inner.conditional = true
	f.traps = append(f.traps, func() {
		traps := len(f.traps)
		inner.runCode(o.Operands[0])
		f.traps = f.traps[:traps]
	})
}
