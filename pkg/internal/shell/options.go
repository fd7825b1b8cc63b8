package shell

import (
	"cmp"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// In reports whether name is one of the names in list, which white space
// separates. Such lists are constants, so they cost nothing at start-up.
func In(name, list string) bool { return wordlist.In(name, list) }

type (
	// Options are a command's arguments, sorted into flags and operands. See Word.MayBeFlag for an operand that is not known.
	Options = argv.Options[Word]
	Flag    = argv.Flag[Word]
)

// Declared returns the declaration of c's program, or an empty one.
func (c *Command) Declared() *program.Program {
	if c.declared != nil && c.declaredName == c.Name { // a copy may have been given another name
		return c.declared
	}
	return program.Named(c.Name)
}

// Like returns the name by which rules written in Go know c's program: grep for rg and egrep, and else its own.
func (c *Command) Like() string { return cmp.Or(c.Declared().Like, c.Name) }

// Is reports whether c's program is declared to be of one of the kinds.
func (c *Command) Is(kinds program.Kind) bool { return c.Declared().Is&kinds != 0 }

// Syntax returns how c's program is declared to take its flags.
func (c *Command) Syntax() argv.Syntax { return argv.Of(c.Declared()) }

// Options sorts c's arguments, among which flags may be anywhere.
func (c *Command) Options() Options { return argv.Parse(c.Args, c.Syntax()) }

// Leading sorts only the flags before c's first operand. That and all that follows it are the Operands.
func (c *Command) Leading() Options { return argv.Parse(c.Args, c.Syntax().Leading()) }

// WrapperOptions is Leading for a program that runs the command in its operands.
func (c *Command) WrapperOptions() Options {
	return argv.Parse(c.Args, c.wrapperSyntax(cmp.Or(c.Declared().Runs, &program.Runs{})).Leading())
}

func (c *Command) wrapperSyntax(runs *program.Runs) argv.Syntax {
	return c.Syntax().With(runs.Values).With(runs.Code)
}

// Subcommand returns the first operand after the program's global flags, and
// the arguments after it: "status" and [-s] for `git -C dir status -s`.
func (c *Command) Subcommand() (string, []Word) {
	o := c.Leading()
	return o.Operand(0), o.From(1)
}

// SubcommandOptions is Subcommand with those arguments sorted.
func (c *Command) SubcommandOptions() (string, Options) {
	name, args := c.Subcommand()
	return name, argv.Parse(args, argv.After(c.Declared(), name))
}
