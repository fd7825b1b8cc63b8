// Package argv is the lenient flag parser. It sorts a command's arguments into flags and operands, and takes a flag that
// it doesn't know for a switch. Everything that reads flags uses it, except the proofs, whose strict parser is in package readonly.
package argv

import (
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// Word is an argument. The shell's words may have parts that are not known, and the redactor's have a place in a text.
type Word[W any] interface {
	// String returns the whole text, and Prefix the known text that it begins with.
	String() string
	Prefix() string
	// CutPrefix returns the word without that known text, if it begins so.
	CutPrefix(prefix string) (W, bool)
}

// maxCluster is more letters than any program has flags.
const maxCluster = 64

// Parse sorts args. A word that starts with an unknown part is an operand.
func Parse[W Word[W]](args []W, syntax Syntax) Options[W] {
	p := parser[W]{syntax: syntax, Options: Options[W]{Dashes: -1}, args: args}
	afterSwitch := false
	for ; p.at < len(args) && !p.ended; p.at++ {
		text, known := args[p.at].String(), args[p.at].Prefix()
		dashed := len(text) > 1 && known != "" && (known[0] == '-' || known[0] == '+' && syntax.Plus)
		switch {
		case text == "--":
			p.Dashes, p.ended = len(p.Operands), true
			continue
		case dashed && (syntax.OneDash || strings.HasPrefix(known, "--")):
			p.long()
		case dashed:
			p.cluster(known[:1], 1, syntax.Plus)
		case syntax.OldStyle && p.at == 0 && known == text && text != "" && text != "-" && len(text) <= maxCluster:
			p.cluster("-", 0, true)
		case len(p.Operands)+1 == syntax.Until:
			return p.withRest()
		default:
			if p.Operands = append(p.Operands, args[p.at]); afterSwitch {
				p.last().Next, afterSwitch = len(p.Operands), false
			}
			continue
		}
		afterSwitch = !p.last().HasValue
	}
	return p.withRest()
}

type parser[W Word[W]] struct {
	syntax Syntax
	Options[W]
	args []W
	// at is the index of the last argument that was taken, and ended says that no flag can follow it.
	at    int
	ended bool
	// seen marks the letters that have been given.
	seen [256]bool
}

func (p *parser[W]) last() *Flag[W] { return &p.Flags[len(p.Flags)-1] }

// withRest makes operands of the arguments that are left.
func (p *parser[W]) withRest() Options[W] {
	if rest := p.args[p.at:len(p.args):len(p.args)]; len(p.Operands) == 0 && len(rest) > 0 {
		p.Operands = rest // a wrapped command may be long, so it is not copied
	} else {
		p.Operands = append(p.Operands, rest...)
	}
	return p.Options
}

// long takes --name, --name=value or --name value.
func (p *parser[W]) long() {
	arg := p.args[p.at]
	flag := Flag[W]{Name: arg.String()}
	if name, _, ok := strings.Cut(arg.Prefix(), "="); ok {
		flag.Name = name
		flag.Value, flag.HasValue = arg.CutPrefix(name + "=")
	}
	for full := range wordlist.All(p.syntax.Abbreviated) {
		if len(flag.Name) > len("--") && strings.HasPrefix(full, flag.Name) {
			flag.Name = full
			break
		}
	}
	p.add(flag)
}

// cluster takes a flag for each letter of the word, from that offset on. The rest of the word is the value of a letter that
// takes one, unless queued says that such letters take the following words in turn.
func (p *parser[W]) cluster(sign string, from int, queued bool) {
	arg := p.args[p.at]
	text, known := arg.String(), arg.Prefix()
	for i := from; i < min(len(known), maxCluster); i++ {
		flag := Flag[W]{Name: sign + known[i:i+1]}
		valued := ArityOf(flag.Name, &p.syntax.Flags) > Switch
		if valued && !queued && i+1 < len(text) {
			flag.Value, flag.HasValue = arg.CutPrefix(known[:i+1])
		}
		if len(p.Flags) > maxCluster && p.seen[known[i]] && !valued {
			continue // a megabyte of letters must not become a million flags
		}
		p.seen[known[i]] = true
		if p.add(flag); flag.HasValue {
			return
		}
	}
	if known != text || len(known) > maxCluster { // the rest matches no list of flags
		p.add(Flag[W]{Name: text})
	}
}

// add lists a flag, with the following words as its value if it lacks one.
func (p *parser[W]) add(flag Flag[W]) {
	switch arity, left := ArityOf(flag.Name, &p.syntax.Flags), p.args[p.at+1:]; {
	case arity == Pair && flag.HasValue && len(left) > 0:
		flag.Key, flag.Value, p.at = flag.Value.String(), left[0], p.at+1
	case flag.HasValue:
	case arity == Pair && len(left) > 1:
		flag.Key, flag.Value, flag.HasValue, p.at = left[0].String(), left[1], true, p.at+2
	case (arity == Value || arity == Pattern) && len(left) > 0:
		flag.Value, flag.HasValue, p.at = left[0], true, p.at+1
	}
	flag.At = p.at
	p.Flags, p.ended = append(p.Flags, flag), p.ended || wordlist.In(flag.Name, p.syntax.Last)
}
