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

// runInstead follows the command that another one stands for. Its words are start and then more.
func (f *frame) runInstead(start []Word, more ...Word) {
	f.nested(func() { f.run(extend(f.analysis, start, more...)) })
}

// runAs is runInstead for the program of that name.
func (f *frame) runAs(name string, args ...Word) { f.runInstead([]Word{Lit(name)}, args...) }

// runGuess follows the likely meaning of a command whose program is not known.
func (f *frame) runGuess(c *Command) {
	if len(c.Program.Parts) != 1 {
		return
	}
	part, sources := c.Program.Parts[0], c.Program.Sources()
	switch name := programIn(part.Name); {
	case len(sources) == 1 && In(sources[0].Name, "which command type") && len(sources[0].Args) > 0:
		f.runInstead(sources[0].Args[len(sources[0].Args)-1:], c.Args...)
	case c.Program.Splits && (f.lastWrapper().Name == "env" || strings.Contains(name, "sudo")):
		f.runInstead(c.Args)
	case part.Kind == Variable && len(c.Args) > 0 && follower(name) != nil:
		f.runAs(name, c.Args...)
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
				f.running(text).alongside(c).runCode(text)
			}
		}
	case "command", "builtin", "exec", "noglob", "nocorrect":
		if o := c.Leading(); !o.Has("-v -V") {
			inner, words := f.before(c, o.Operands), o.Operands
			if c.Name == "nocorrect" { // a reserved word, so assignments may follow it
				words = inner.setEnv(words)
			}
			inner.runInstead(words)
		}
	default:
		if follow := follower(c.Name); follow != nil {
			f.fork(func() { follow(f, c) })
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

// newShell calls read in a new process of the shell that starter is, or starts. args are its $0 and its parameters.
func (f *frame) newShell(starter string, args []Word, read func(*frame)) {
	inner := *f
	f.clock++
	inner.shell, inner.locals, inner.zsh, inner.zshDiffers = f.clock, nil, false, nil
	f.subshell(func() {
		if len(args) > 0 {
			inner.set("0", scalar(oneOf(args[0])))
			if !args[0].Splits {
				args = args[1:]
			}
		}
		inner.set(keyArgs, value{words: args})
		if In(starter, loginShellStarters) {
			inner.inEitherShell(read)
		} else {
			read(&inner)
		}
	})
}

// runShell follows code in a shell that the innermost wrapper starts. args are its $0 and its parameters.
func (f *frame) runShell(code Word, args ...Word) {
	f.newShell(f.lastWrapper().Name, args, func(shell *frame) { shell.runCode(f.joined([]Word{code})) })
}

// shellProgram is program for a shell. Text that is piped in and not known makes the line doubtful.
func (f *frame) shellProgram(s *Stream) (text Word, inline, ok bool) {
	if text, inline, ok = f.program(s); !ok && inline && s.Kind != Terminal && s.Kind != Null {
		f.doubt("a shell runs text that is not known")
	}
	return text, inline, ok
}

// runRead follows the text that the innermost wrapper has read from a stream. If that was its input, none is left for the commands.
func (f *frame) runRead(from *Stream, text Word, args ...Word) {
	shell, inner := f.lastWrapper(), f.running(text)
	from.addReader(shell)
	if from == shell.Input {
		inner.fds[0] = &f.null
	}
	inner.runShell(text, args...)
}

// runInput follows the shell that the innermost wrapper starts when it is given no command, as ssh and sudo -s do.
func (f *frame) runInput() {
	input := f.lastWrapper().Input
	if text, _, ok := f.shellProgram(input); ok {
		f.runRead(input, text)
	}
}

// shellSyntax is how shells and their set command take flags.
var shellSyntax = argv.Syntax{Flags: program.Flags{Values: "-o +o -O +O --rcfile --init-file"}, Plus: true, Until: 1}

// shellOptions sorts the arguments of a shell or of set. A lone - ends the flags, as -- does.
func shellOptions(args []Word) Options {
	o := argv.Parse(args, shellSyntax)
	if o.Dashes < 0 {
		o.Operands = trimFirst(o.Operands, "-")
	}
	return o
}

// runsNothing reports whether a shell with these flags only prints its version or help, or only checks the syntax.
func runsNothing(o Options) bool { return o.Has("--version --help") || o.Has("-n") && !o.Has("-i +n") }

// With these flags a shell's first operand is code, or else its code is on standard input.
const (
	shellCodeFlags  = "-c +c --command"
	shellInputFlags = "-s +s"
)

func (f *frame) shellCommand(c *Command) {
	o := shellOptions(c.Args)
	if runsNothing(o) {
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
		f.runScript(c, c.Input, f.prepend(c.Program, args))
	default:
		f.runScript(c, f.file(args[0]), args)
	}
}

// runScript follows the shell c, which reads its program from a stream.
func (f *frame) runScript(c *Command, script *Stream, args []Word) {
	switch text, inline, ok := f.shellProgram(script); {
	case ok && inline:
		c.Code = &Code{Language: "shell", Text: text}
		f.inside(c).runRead(script, text, args...)
	case ok:
		f.alongside(c).runRead(script, text, args...)
	}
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
		f.running(text).inside(c).runShell(text, f.prepend(c.Program, c.Args)...)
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
