package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

const (
	findOptions = "-H -L -P -E -X -x -s -O1 -O2 -O3"
	// findWords are the terms that take no value and change nothing.
	findWords = findOptions + ` ( ) , -a -and -o -or -true -false -print -print0 -ls -prune -quit -empty -depth -xdev -mount
		-follow -daystart -noleaf -nowarn -ignore_readdir_race -readable -writable -executable -nouser -nogroup`
)

// vetFind accepts tests and printing. What -exec runs is a command of the line, and has its own proof.
func vetFind(c *call) error {
	find := shell.ParseFind(c.command.Args)
	starts := c.argsOf(find.Starts)
	c.names(starts...)
	err := cmp.Or(
		refuseAny(c.argsOf(find.Options), unsafeFlag, func(a arg) bool { return !listed(findOptions, a.text) }),
		refuseAny(starts, mayBeFlag, mayBeFindWord),
	)
	for _, term := range find.Terms {
		err = cmp.Or(err, vetFindTerm(c, term))
	}
	return err
}

func vetFindTerm(c *call, term shell.FindTerm) error {
	switch name, args := c.proof.arg(term.Name, c.command), c.argsOf(term.Args); {
	case !name.known:
		return fmt.Errorf(mayBeFlag, name.text)
	case listed(findWords, name.text):
		return nil
	case listed(shell.FindTests, name.text) && len(args) > 0:
		if !term.Negated {
			c.names(args[0])
		}
		return refuseAny(args[:1], mayBeFlag, func(a arg) bool { return a.many && mayBeFindWord(a) })
	case !listed("-exec -execdir", name.text):
		return fmt.Errorf(unsafeFlag, name.text)
	case term.End == "":
		return errors.New("has an -exec that does not end")
	default: // a word that is not known could be the semicolon, or an action after one
		return refuseAny(args, mayBeFlag, arg.mayHideFlag)
	}
}

func (c *call) argsOf(words []shell.Word) []arg {
	args := make([]arg, len(words))
	for i, w := range words {
		args[i] = c.proof.arg(w, c.command)
	}
	return args
}

// mayBeFindWord reports whether a could expand into one of find's own words. A pattern with a dot, such as *.go, matches none of them.
func mayBeFindWord(a arg) bool {
	return a.mayHideFlag() && (!a.glob || !strings.Contains(a.text, ".") || strings.Contains(a.text, "["))
}

// vetFd accepts a search. Like find's -exec, what follows -x has its own proof.
func vetFd(c *call) error {
	own, run := c.args, []arg(nil)
	if i := slices.IndexFunc(own, func(a arg) bool { return a.known && listed("-x -X --exec --exec-batch", a.text) }); i >= 0 {
		own, run = own[:i], own[i:]
	}
	if _, commands := shell.ParseFd(c.command); len(run) > 0 && commands == nil { // then nothing has judged what follows
		return fmt.Errorf("has %s where it may be no flag", run[0].text)
	}
	err := cmp.Or(
		refuseAny(run, "has %.80q in the command that it runs", func(a arg) bool { return !a.known || a.text == ";" }),
		use{Safe: declaredAs(c.name).Reads, traits: program.PatternFirst}.parse(c, own),
	)
	if c.has("-H -u --hidden --unrestricted") { // its pattern is a regular expression, which may well match .env
		c.proof.namedSecret = "hidden files"
	}
	return err
}
