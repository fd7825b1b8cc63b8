package readonly

import (
	"errors"
	"fmt"
	"strings"

	"github.com/guard/guard/pkg/internal/sed"
)

var errAwkSyntax = errors.New("has a program that guard cannot follow")

func vetAwk(c *call) error {
	if len(c.operands) == 0 || !c.operands[0].known || strings.HasPrefix(c.operands[0].text, "-") {
		return errUnknownProgram
	}
	for _, file := range c.operands[1:] {
		if strings.HasPrefix(file.text, "/inet") {
			return errors.New("opens a network connection")
		}
	}
	return awkProgram(c.operands[0].text)
}

// awkToken is what the last token says about the next: whether a slash divides or opens a regular expression.
type awkToken int

const (
	awkOperator  awkToken = iota // a regular expression may follow
	awkValue                     // a division may follow
	awkAmbiguous                 // awks disagree
)

// awkScanner follows just enough of awk's grammar to tell a redirection from a comparison.
type awkScanner struct {
	rest       string
	last       awkToken
	lastWord   string
	parens     []awkToken // for each open parenthesis, what its closing one counts as
	printing   bool       // in a print statement, which began at printDepth
	printDepth int
	getline    bool // in a statement that has called getline
}

// awkProgram accepts a program that prints to standard output only, and opens and runs nothing.
func awkProgram(program string) error {
	if strings.Contains(program, "\\\n") || strings.Contains(program, "\r") {
		return errAwkSyntax
	}
	s := awkScanner{rest: program}
	for {
		if s.rest = strings.TrimLeft(s.rest, " \t"); s.rest == "" {
			return nil
		}
		word := leadingName(s.rest)
		var err error
		if word != "" {
			err = s.word(word)
		} else {
			err = s.symbol()
		}
		if err != nil {
			return err
		}
		s.lastWord = word
	}
}

func (s *awkScanner) word(word string) error {
	s.rest, s.last = s.rest[len(word):], awkValue
	// A number ends where a name begins: 1system("x") is a concatenation.
	if opensWith(word, digits) && strings.Trim(word, digits+"eExXabcdfABCDF") != "" {
		return errAwkSyntax
	}
	switch word {
	case "system", "extension", "ENVIRON", "ARGV", "SYMTAB":
		return fmt.Errorf("uses %s in its program", word)
	case "print", "printf":
		s.printing, s.printDepth, s.last = true, len(s.parens), awkOperator
	case "getline":
		s.getline, s.last = true, awkAmbiguous
	case "length", "case", "in", "next", "nextfile", "break", "continue", "delete", "return", "exit", "else", "do":
		s.last = awkAmbiguous
	}
	return nil
}

func (s *awkScanner) symbol() error {
	text, c, before, ok := s.rest, s.rest[0], s.last, true
	s.rest, s.last = s.rest[1:], awkOperator
	switch c {
	case '"':
		_, s.rest, ok = sed.CutDelimited(text, '"', false)
		s.last = awkValue
	case '/':
		if ok = before != awkAmbiguous; before == awkOperator {
			_, s.rest, ok = sed.CutDelimited(text, '/', true)
			s.last = awkValue
		}
	case '#':
		comment, _, _ := strings.Cut(s.rest, "\n")
		s.rest, s.last = s.rest[len(comment):], before
	case '(':
		closing := awkValue
		if listed("if while for switch", s.lastWord) {
			closing = awkAmbiguous
		}
		s.parens = append(s.parens, closing)
	case ')':
		if ok = len(s.parens) > 0; ok {
			s.last, s.parens = s.parens[len(s.parens)-1], s.parens[:len(s.parens)-1]
			s.printing = s.printing && len(s.parens) >= s.printDepth
		}
	case ']', '.':
		s.last = awkValue
	case '+', '-':
		if s.skip(string(c)) {
			s.last = awkAmbiguous
		}
	case ';', '}', '\n':
		if c != '\n' || before != awkOperator {
			s.printing, s.getline = false, false
		}
	case '|':
		if !s.skip("|") {
			return errors.New("pipes to or from a command in its program")
		}
	case '>':
		if s.printing && len(s.parens) == s.printDepth {
			s.rest = strings.TrimLeft(s.rest, " ")
			if !s.skip(`"/dev/stderr"`) || strings.IndexAny(strings.TrimLeft(s.rest, " "), ";}\n") != 0 {
				return errors.New("prints to a file in its program")
			}
			s.last = awkValue
		}
	case '<':
		if s.getline {
			return errors.New("opens a file in its program")
		}
	default:
		ok = strings.IndexByte("{[,$!~=*%^?:&", c) >= 0
	}
	if !ok {
		return errAwkSyntax
	}
	return nil
}

func (s *awkScanner) skip(prefix string) (found bool) {
	s.rest, found = strings.CutPrefix(s.rest, prefix)
	return found
}
