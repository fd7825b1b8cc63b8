package readonly

import (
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
	for _, option := range find.Options {
		if !listed(findOptions, option.Text) {
			return errUnsafeFlag(option.Text)
		}
	}
	for _, start := range find.Starts {
		a := c.proof.arg(start, c.command)
		if !a.known && !a.plain && !isDottedPattern(a) {
			return errMayBeFlag(a)
		}
		c.names(a)
	}
	for _, term := range find.Terms {
		if err := vetFindTerm(c, term); err != nil {
			return err
		}
	}
	return nil
}

func vetFindTerm(c *call, term shell.FindTerm) error {
	switch name := c.proof.arg(term.Name, c.command); {
	case !name.known:
		return errMayBeFlag(name)
	case listed(findWords, name.text):
	case shell.In(name.text, shell.FindTests) && len(term.Args) > 0:
		value := c.proof.arg(term.Args[0], c.command)
		if value.many && !value.plain && !isDottedPattern(value) {
			return errMayBeFlag(value)
		}
		if !term.Negated {
			c.names(value)
		}
	case name.text == "-exec", name.text == "-execdir":
		for _, word := range term.Args {
			if a := c.proof.arg(word, c.command); !a.known && !a.plain { // it could be the semicolon, or an action after one
				return errMayBeFlag(a)
			}
		}
		if term.End == "" {
			return errors.New("has an -exec that does not end")
		}
	default:
		return errUnsafeFlag(name.text)
	}
	return nil
}

// isDottedPattern reports whether a is a pattern such as *.go, which no word of find's own can match.
func isDottedPattern(a arg) bool {
	return a.glob && strings.Contains(a.text, ".") && !strings.Contains(a.text, "[")
}

// vetFd accepts a search. Like find's -exec, what follows -x has its own proof.
func vetFd(c *call) error {
	args := c.args
	if i := slices.IndexFunc(args, func(a arg) bool { return a.known && listed("-x -X --exec --exec-batch", a.text) }); i >= 0 {
		for _, a := range args[i:] {
			if !a.known || a.text == ";" {
				return fmt.Errorf("has %.80q in the command that it runs", a.text)
			}
		}
		args = args[:i]
	}
	c.operands = nil
	if err := (use{Safe: program.Named("fd").Reads, traits: program.PatternFirst}).parse(c, args); err != nil {
		return err
	}
	if c.has("-H -u --hidden --unrestricted") { // its pattern is a regular expression, which may well match .env
		c.proof.namedSecret = "hidden files"
	}
	return nil
}
