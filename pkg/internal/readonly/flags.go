package readonly

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// maxCluster is more letters than any program has flags.
const maxCluster = 64

// parse sorts args into c's flags and operands, and fails at the first that may be an unsafe flag.
func (u use) parse(c *call, args []arg) (err error) {
	if u.is(program.Unparsed) {
		return nil
	}
	anything := u.listedAs("*") == argv.Switch && strings.TrimSpace(u.without) == ""
	startsHere := func(sub program.Safe) bool { return pathLen(sub.Path, args) > 0 }
	for len(args) > 0 && err == nil {
		a, rest := args[0], args[1:]
		isFlag, isDashes := looksLikeFlag(a), a.known && a.text == "--"
		switch {
		case isDashes && u.is(program.ReadsOn): // more flags follow
		case isDashes:
			c.operands = append(c.operands, rest...)
			// Some programs pass what follows to another, which reads flags again.
			return refuseAny(rest, unsafeFlag, func(a arg) bool { return looksLikeFlag(a) && !anything && !u.is(program.PatternFirst) })
		case isFlag && slices.ContainsFunc(u.Subcommands, startsHere): // a subcommand that is spelled as a flag
			c.operands, rest = args, nil
		case isFlag && isNumber(a.text[1:]) && u.listedAs("-NUM") == argv.Switch:
		case isFlag && (a.text[1] == '-' || u.is(program.OneDash)), strings.HasPrefix(a.lead, "--") && strings.Contains(a.lead, "="):
			rest, err = u.parseLong(c, a, rest)
		case isFlag:
			rest, err = u.parseCluster(c, a.text, rest)
		case a.mayHideFlag() && !anything:
			return fmt.Errorf(mayBeFlag, a.text)
		case u.Subcommands != nil || u.is(program.InOrder):
			c.operands, rest = append(c.operands, args...), nil
		default:
			c.operands = append(c.operands, a)
		}
		args = rest
	}
	return err
}

// parseLong takes --name, --name=value or --name value, and returns the words that are left. An attached value need not be known.
func (u use) parseLong(c *call, word arg, rest []arg) ([]arg, error) {
	name, value, attached := strings.Cut(word.text, "=")
	if u.is(program.OneDash) {
		name = "-" + strings.TrimPrefix(name[1:], "-")
	}
	f := flag{name: name, arity: u.arity(name), value: word}
	f.value.text, f.doubtful = value, attached && f.arity == argv.Switch
	switch {
	case f.arity == argv.Unlisted:
		return nil, fmt.Errorf(unsafeFlag, name)
	case f.arity == argv.Pair:
		if attached || len(rest) < 2 || rest[0].many || rest[1].many {
			return nil, fmt.Errorf("needs a name and a value after %s", name)
		}
		f.value, rest = rest[1], rest[2:]
	case !attached && f.arity != argv.Switch:
		return c.takeValue(f, rest)
	}
	c.flags = append(c.flags, f)
	return rest, nil
}

// parseCluster takes a flag for each letter of the word, up to the first that takes a value, and returns the words that are left.
func (u use) parseCluster(c *call, word string, rest []arg) ([]arg, error) {
	for i := 1; i < len(word); i++ {
		name, attached := "-"+word[i:i+1], word[i+1:]
		switch f := (flag{name: name, arity: u.arity(name), value: knownArg("")}); {
		case f.arity == argv.Unlisted || i > maxCluster:
			return nil, fmt.Errorf(unsafeFlag, name)
		case f.arity == argv.Switch:
			c.flags = append(c.flags, f)
		case f.arity == argv.Attached || attached != "":
			f.value.text = attached
			c.flags = append(c.flags, f)
			return rest, nil
		default:
			return c.takeValue(f, rest)
		}
	}
	return rest, nil
}

// takeValue adds the flag with the next word as its value. Only a flag of Patterns may take a word that looks
// like a flag, since another version of the program may read that word as one.
func (c *call) takeValue(f flag, rest []arg) ([]arg, error) {
	if len(rest) > 0 {
		f.value = rest[0]
		if !f.value.many { // if it may split, its other fields are judged as words of their own
			rest = rest[1:]
		}
	}
	if f.arity == argv.Value && looksLikeFlag(f.value) && !isNumber(f.value.text[1:2]) {
		return nil, fmt.Errorf("has %.80q where %s needs a value", f.value.text, f.name)
	}
	c.flags = append(c.flags, f)
	return rest, nil
}

// arity says how a flag takes its value, if it is safe. Without outranks the lists, and a listed name outranks a wildcard.
func (u use) arity(name string) argv.Arity {
	short := !u.is(program.OneDash) && len(name) == 2
	for refused := range wordlist.All(u.without) {
		if name == refused || !short && strings.HasPrefix(refused, name) {
			return argv.Unlisted
		}
	}
	arity := u.listedAs(name)
	if arity == argv.Unlisted && (matchesWildcard(name, u.ownFlags()) || matchesWildcard(name, u.each)) {
		return argv.Switch
	}
	return arity
}

// listedAs looks the word itself up among the use's own flags, and then among those that it shares.
func (u use) listedAs(word string) argv.Arity {
	return cmp.Or(argv.ArityOf(word, u.ownFlags()), argv.ArityOf(word, u.each))
}

func (u use) ownFlags() *program.Flags {
	return &program.Flags{Switches: u.Switches, Values: u.Values, Patterns: u.Patterns, Attached: u.Attached, Pairs: u.Pairs, Also: u.Also}
}

// matchesWildcard reports whether a switch such as --no-* covers the name, in the set or in those that it adds.
func matchesWildcard(name string, set *program.Flags) bool {
	return set != nil && (strings.Contains(set.Switches, "*") && matchesAny(set.Switches, name) || matchesWildcard(name, set.Also))
}

func looksLikeFlag(a arg) bool { return a.known && len(a.text) > 1 && a.text[0] == '-' }
