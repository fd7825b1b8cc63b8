package shell

import (
	"strings"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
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
	// A wrapper is left out of the list if following it found a command.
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
	for suffix := range wordlist.All("_bin _binary _cmd _exe _executable _path") {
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
			0:                        (*frame).wrapper,
			program.AsShell:          (*frame).shellCommand,
			program.InOperands:       (*frame).commandOperands,
			program.AsXargs:          (*frame).xargs,
			program.AsParallel:       (*frame).parallel,
			program.AsFind:           (*frame).find,
			program.AsFd:             (*frame).fd,
			program.AsSSH:            (*frame).ssh,
			program.AsDocker:         (*frame).docker,
			program.AsKubectl:        (*frame).kubectl,
			program.AsGit:            (*frame).git,
			program.AsTmux:           (*frame).tmux,
			program.AsScreen:         (*frame).screen,
			program.AsPackageManager: (*frame).packageManager,
			program.AsBuiltin:        nil,
		}[declared.Runs.By]
	}
}

// trap keeps the code for the end of the shell, when the variables that it uses are set.
func (f *frame) trap(c *Command) {
	o := c.Leading()
	if len(o.Flags) > 0 || len(o.Operands) < 2 || o.Operand(0) == "" || o.Operand(0) == "-" {
		return
	}
	f.doubt("a trap may run at any time")
	inner := f.through(c, 0)
	inner.conditional = true
	f.traps = append(f.traps, func() {
		traps := len(f.traps)
		inner.runCode(o.Operands[0])
		f.traps = f.traps[:traps]
	})
}
