package readonly

import (
	"fmt"
	"slices"
	"strings"
)

// arity is how a flag takes its value; the values are the marks that the tables use.
type arity byte

const (
	unlisted      arity = 0
	noValue       arity = ' '
	takesValue    arity = '='
	takesAnyValue arity = ':'
	attachedValue arity = '?'
	takesPair     arity = '+'
)

// maxCluster is more letters than any program has flags.
const maxCluster = 64

// parse sorts args into c's flags and operands, and fails at the first that may be an unsafe flag.
func (t tool) parse(c *call, args []arg) error {
	if t.traits&unparsed != 0 {
		return nil
	}
	anything := listed(t.flags, "*") && strings.TrimSpace(t.except) == ""
	for len(args) > 0 {
		a := args[0]
		var err error
		switch {
		case a.known && a.text == "--":
			// Some programs pass what follows to another, which reads flags again.
			if i := slices.IndexFunc(args[1:], looksLikeFlag); i >= 0 && !anything && t.traits&patternFirst == 0 {
				return errUnsafeFlag(args[1+i].text)
			}
			c.operands = append(c.operands, args[1:]...)
			return nil
		case looksLikeFlag(a) && slices.ContainsFunc(t.subs, func(sub tool) bool { return sub.pathLen(args) > 0 }):
			c.operands = args // a subcommand that is spelled as a flag
			return nil
		case looksLikeFlag(a):
			args, err = t.parseFlag(c, a.text, args[1:])
		case !a.known && strings.HasPrefix(a.lead, "--") && strings.Contains(a.lead, "="):
			name, _, _ := strings.Cut(a.lead, "=")
			if t.arity(name) == unlisted {
				return errUnsafeFlag(name)
			}
			a.text = a.text[len(name)+1:]
			c.flags, args = append(c.flags, flag{name: name, value: a, doubtful: t.arity(name) == noValue}), args[1:]
		case a.known || a.plain || anything:
			if t.subs != nil || t.traits&inOrder != 0 {
				c.operands = append(c.operands, args...)
				return nil
			}
			c.operands, args = append(c.operands, a), args[1:]
		default:
			return errMayBeFlag(a)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// parseFlag takes one long flag or one cluster of short ones, with its value, and returns the words that are left.
func (t tool) parseFlag(c *call, word string, rest []arg) ([]arg, error) {
	if isNumber(word[1:]) && listed(t.flags, "-#") {
		return rest, nil
	}
	if word[1] == '-' || t.traits&oneDash != 0 {
		name, value, attached := strings.Cut(word, "=")
		if t.traits&oneDash != 0 {
			name = "-" + strings.TrimPrefix(name[1:], "-")
		}
		switch kind := t.arity(name); {
		case kind == unlisted:
			return nil, errUnsafeFlag(name)
		case kind == takesPair:
			if len(rest) < 2 || rest[0].many || rest[1].many {
				return nil, fmt.Errorf("needs a name and a value after %s", name)
			}
			c.flags = append(c.flags, flag{name: name, value: rest[1]})
			return rest[2:], nil
		case attached || kind == noValue:
			c.flags = append(c.flags, flag{name: name, value: knownArg(value), doubtful: attached && kind == noValue})
			return rest, nil
		default:
			return t.parseValue(c, name, kind, rest)
		}
	}
	for i := 1; i < len(word); i++ {
		name, value := "-"+word[i:i+1], word[i+1:]
		switch kind := t.arity(name); {
		case kind == unlisted || i > maxCluster:
			return nil, errUnsafeFlag(name)
		case kind == noValue:
			c.flags = append(c.flags, flag{name: name, value: knownArg("")})
		case kind == attachedValue || value != "":
			c.flags = append(c.flags, flag{name: name, value: knownArg(value)})
			return rest, nil
		default:
			return t.parseValue(c, name, kind, rest)
		}
	}
	return rest, nil
}

// parseValue takes the next word as a flag's value. A word that looks like a flag is left to be
// judged as one, unless the table says otherwise: another version of the program may see it so.
func (t tool) parseValue(c *call, name string, kind arity, rest []arg) ([]arg, error) {
	if len(rest) == 0 {
		c.flags = append(c.flags, flag{name: name, value: knownArg("")})
		return nil, nil
	}
	value := rest[0]
	if kind == takesValue && looksLikeFlag(value) && !isNumber(value.text[1:2]) {
		return nil, fmt.Errorf("has %.80q where %s needs a value", value.text, name)
	}
	c.flags = append(c.flags, flag{name: name, value: value})
	if value.many {
		return rest, nil // its other fields are judged as words of their own
	}
	return rest[1:], nil
}

func (t tool) arity(name string) arity {
	short := t.traits&oneDash == 0 && len(name) == 2
	for refused := range strings.FieldsSeq(t.except) {
		if name == refused || !short && strings.HasPrefix(refused, name) {
			return unlisted
		}
	}
	found := unlisted
	for entry := range strings.FieldsSeq(t.flags) {
		kind := arity(entry[len(entry)-1])
		if kind == takesValue || kind == takesAnyValue || kind == attachedValue || kind == takesPair {
			entry = entry[:len(entry)-1]
		} else {
			kind = noValue
		}
		switch {
		case entry == name, short && len(entry) > 2 && entry[1] != '-' && strings.Contains(entry[1:], name[1:]):
			return kind
		case found == unlisted && matches(entry, name):
			found = kind
		}
	}
	return found
}

func looksLikeFlag(a arg) bool { return a.known && len(a.text) > 1 && a.text[0] == '-' }

func errUnsafeFlag(name string) error {
	return fmt.Errorf("has the flag %.80q, which is not known to be safe", name)
}

func errMayBeFlag(a arg) error {
	return fmt.Errorf("is given %.80q, which could expand into a flag", a.text)
}
