package shell

import (
	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// shellSyntax is how shells and their set command take flags.
var shellSyntax = argv.Syntax{Flags: program.Flags{Values: "-o +o -O +O --rcfile --init-file"}, Plus: true, Until: 1}

// With these flags a shell's first operand is code, or else its code is on standard input.
const (
	shellCodeFlags  = "-c +c --command"
	shellInputFlags = "-s +s"
)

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

// shellCommand follows sh, bash and their kin, whose code is in an operand, in a file or on standard input.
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

// runInput follows the shell that the innermost wrapper starts when it is given no command, as ssh and sudo -s do.
func (f *frame) runInput() {
	input := f.lastWrapper().Input
	if text, _, ok := f.shellProgram(input); ok {
		f.runRead(input, text)
	}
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

// joined returns the words as the one string that a shell is given to run.
func (f *frame) joined(words []Word) Word {
	code := Join(words, " ")
	f.spend(len(code.Text))
	if code.Glob && !f.remote {
		f.doubt("file names are run as code")
	}
	return code
}

// runShell follows code in a shell that the innermost wrapper starts. args are its $0 and its parameters.
func (f *frame) runShell(code Word, args ...Word) {
	f.newShell(f.lastWrapper().Name, args, func(shell *frame) { shell.runCode(f.joined([]Word{code})) })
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
