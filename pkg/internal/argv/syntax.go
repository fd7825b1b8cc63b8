package argv

import (
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Syntax says how a program takes its flags. The zero value reads them as GNU getopt does, with no flag that takes a value.
type Syntax struct {
	Flags program.Flags
	// These are as in program.Syntax.
	Abbreviated       string
	OneDash, OldStyle bool
	// Plus says that a flag may begin with +, and that its value is always the next word, as in a shell's +o NAME.
	Plus bool
	// Until ends the flags at the operand of that number, counted from 1. It and all that follows are operands, untouched.
	// If it is 0, flags may be anywhere.
	Until int
	// Last lists the flags after which all is an operand, as after python's -m NAME.
	Last string
}

// Of returns the syntax that a program is declared to have.
func Of(p *program.Program) Syntax {
	var s Syntax
	if r := p.Reads; r != nil {
		s.Flags = program.Flags{Values: r.Values, Patterns: r.Patterns, Attached: r.Attached, Pairs: r.Pairs, Also: r.Also}
	}
	for _, shared := range program.KindValues {
		if p.Is&shared.Kind != 0 {
			s = s.With(shared.Values)
		}
	}
	return s.With(p.Global).own(p)
}

// After returns the syntax of what follows a subcommand, in a program whose global flags may only come before it.
func After(p *program.Program, subcommand string) Syntax {
	s := Syntax{}.own(p)
	for i := 0; p.Syntax != nil && i < len(p.Syntax.Under); i++ {
		if row := p.Syntax.Under[i]; wordlist.In(subcommand, row.Subcommands) {
			s = s.With(row.Values)
		}
	}
	return s
}

func (s Syntax) own(p *program.Program) Syntax {
	if d := p.Syntax; d != nil {
		s.Flags = program.Flags{Attached: d.Attached, Pairs: d.Pairs, Also: new(s.Flags)}
		s.Abbreviated, s.OneDash, s.OldStyle = d.Abbreviated, d.OneDash, d.OldStyle
	}
	return s.With(p.Values)
}

// With returns the syntax with more flags that take a value.
func (s Syntax) With(values string) Syntax {
	switch {
	case values == "":
	case s.Flags == program.Flags{}:
		s.Flags.Values = values
	default:
		s.Flags = program.Flags{Values: values, Also: new(s.Flags)}
	}
	return s
}

// Leading returns the syntax of the flags that come before a subcommand or a wrapped command.
func (s Syntax) Leading() Syntax {
	s.Until = 1
	return s
}
