package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// A use is one declared way in which a program only reads, with what it inherits from the uses above it.
type use struct {
	*program.Safe
	each    *program.Flags
	without string
	traits  program.Trait
	check   program.Check
	does    program.Work
}

func newUse(safe *program.Safe) use {
	return use{Safe: safe, without: safe.Without, traits: safe.Traits, check: safe.Check, does: safe.Does}
}

func (u use) is(trait program.Trait) bool { return u.traits&trait != 0 }

// subcommand returns the use of one of u's subcommands.
func (u use) subcommand(safe *program.Safe) use {
	sub := newUse(safe)
	if safe.Subcommands == nil {
		sub.each = u.Each
	}
	sub.without += " " + u.without
	sub.traits |= u.traits & (program.OneDash | program.PrintsNoFile)
	sub.check = cmp.Or(sub.check, u.check)
	sub.does |= u.does
	return sub
}

type flag struct {
	name  string
	arity argv.Arity
	value arg
	// doubtful marks a switch that was given a value, as in -check=false.
	doubtful bool
}

// A call is a command whose words are being sorted into flags and operands.
type call struct {
	proof    *Prover
	command  *shell.Command
	name     string // the program and its subcommand so far
	dir      string
	stdin    *shell.Stream
	args     []arg // all of the program's words
	flags    []flag
	operands []arg
	earlier  []flag       // the flags before the subcommand
	does     program.Work // the Does of the row that matched
}

func (c *call) has(names string) bool {
	return slices.ContainsFunc(c.flags, func(f flag) bool { return !f.doubtful && listed(names, f.name) })
}

func (c *call) values(names string) []arg {
	var values []arg
	for _, f := range c.flags {
		if listed(names, f.name) {
			values = append(values, f.value)
		}
	}
	return values
}

// firstOf returns the first of the words, or none.
func firstOf(words []arg) []arg { return words[:min(1, len(words))] }

// filesAfterPattern returns the operands without the first, which is a pattern or a script unless one of the flags gives that.
func (c *call) filesAfterPattern(flags string) []arg {
	if c.has(flags) {
		return c.operands
	}
	return c.operands[min(1, len(c.operands)):]
}

// prove returns nil if args are a form in which u only reads. The error completes a sentence that begins with c.name.
func (u use) prove(c *call, args []arg) error {
	if i := slices.IndexFunc(args, func(a arg) bool { return !a.known && !a.public }); i >= 0 && u.is(program.Sends) {
		return fmt.Errorf("would send %.80q, whose value is not known", args[i].text)
	}
	if err := u.parse(c, args); err != nil {
		return err
	}
	if err := u.vetFiles(c); err != nil {
		return err
	}
	if u.Subcommands != nil && (len(c.operands) > 0 || !u.is(program.Bare)) {
		return u.proveSubcommand(c)
	}
	for i, operand := range c.operands {
		if u.Operands != 0 && (i >= u.Operands || operand.many) {
			return fmt.Errorf("may write or change something when given %.80q", operand.text)
		}
	}
	if u.With != "" && !c.has(u.With) {
		return fmt.Errorf("is a read only with %s", strings.Join(strings.Fields(u.With), " or "))
	}
	c.does = u.does
	return c.check(u.check)
}

func (u use) proveSubcommand(c *call) error {
	if err := c.check(u.CheckFlags); err != nil {
		return err
	}
	args := c.operands
	if len(args) == 0 {
		return errors.New("is not known to only read without a subcommand")
	}
	for i := range u.Subcommands {
		n := pathLen(u.Subcommands[i].Path, args)
		if n == 0 {
			continue
		}
		for _, word := range args[:n] {
			c.name += " " + word.text
		}
		c.earlier, c.flags, c.operands = append(c.earlier, c.flags...), nil, nil
		return u.subcommand(&u.Subcommands[i]).prove(c, args[n:])
	}
	return fmt.Errorf(notKnownWith, args[0].text)
}

// pathLen returns how many of args spell one of the subcommand's paths. A wildcard stands for names only, never a flag or a path.
func pathLen(paths string, args []arg) int {
	return argv.PathLength(paths, args, func(choice string, a arg) bool {
		return a.known && (choice == a.text || wildcard.Match(choice, a.text) && isName(a.text))
	})
}
