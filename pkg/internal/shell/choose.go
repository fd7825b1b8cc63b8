package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/guard/guard/pkg/internal/argv"
)

// A typed line is followed down every branch. A script on disk serves many purposes, so there the branches that its
// arguments rule out are left out, and so is what follows a certain exit.

// stop is the kind of jump, such as a break or an exit, that the shell is certain to be making.
type stop int

const (
	stopPass stop = iota + 1
	stopLoop
	stopFunction
	stopShell
)

// noteStop records the jump that a simple command of a script makes.
func (f *frame) noteStop(words []Word) {
	if words[0].Text == "exit" || words[0].Text == "exec" && len(words) > 1 {
		f.stop = stopShell
	} else if kind := slices.Index([]string{"continue", "break", "return"}, words[0].Text); kind >= 0 {
		f.stop = stopPass + stop(kind)
		f.jumps-- // only a jump that may not happen blurs variables
	}
}

// waver is called after code that may not have run. A break, continue or return in that code is then possible, and no longer
// certain.
func (a *analysis) waver() {
	if a.stop != 0 && a.stop != stopShell {
		a.jumps++
	}
	a.stop = 0
}

// resume is called at the end of a loop, a function or a script, which absorbs the jumps up to upTo. A jump that leads farther
// stays certain, unless another jump may have come before it.
func (a *analysis) resume(upTo stop, jumpsBefore int) {
	if a.stop <= upTo {
		a.stop = 0
	} else if a.jumps > jumpsBefore {
		a.waver()
	}
}

// choose follows the part of a compound command that is certain to run. It returns what is left to be followed down every branch.
func (f *frame) choose(cmd syntax.Command) syntax.Command {
	switch cmd := cmd.(type) {
	case *syntax.IfClause:
		return f.chooseArm(cmd)
	case *syntax.CaseClause:
		return f.chooseItem(cmd)
	case *syntax.WhileClause:
		if f.unrollOptions(cmd) || f.unroll(cmd) {
			return nil
		}
	}
	return cmd
}

func (f *frame) chooseArm(arm *syntax.IfClause) syntax.Command {
	for ; arm != nil; arm = arm.Else {
		holds, known := len(arm.Cond) == 0, len(arm.Cond) == 0
		if len(arm.Cond) == 1 {
			holds, known = f.decide(arm.Cond[0])
		}
		switch {
		case known && holds:
			f.stmts(arm.Then)
			return nil
		case known:
		case arm.Else != nil && len(arm.Else.Cond) > 0: // an elif becomes an if of its own, which may be decided
			return &syntax.IfClause{Cond: arm.Cond, Then: arm.Then, Else: &syntax.IfClause{Then: []*syntax.Stmt{{Cmd: arm.Else}}}}
		default:
			return arm
		}
	}
	return nil
}

func (f *frame) chooseItem(clause *syntax.CaseClause) syntax.Command {
	text, known := f.knownValue(clause.Word)
	for i, item := range clause.Items {
		matched := false
		for _, pattern := range item.Patterns {
			matches, plain := f.matches(pattern, text)
			matched, known = matched || matches, known && plain
		}
		switch {
		case !known || matched && item.Op != syntax.Break:
			return &syntax.CaseClause{Word: clause.Word, Items: clause.Items[i:]}
		case matched:
			f.stmts(item.Stmts)
			return nil
		}
	}
	return nil
}

// chooseLinks follows an && or || list. It leaves out what the known results at its start rule out.
func (f *frame) chooseLinks(links []link) {
	for len(links) > 1 {
		holds, known := f.decide(links[0].stmt)
		if !known {
			links[0].op = syntax.AndStmt
			f.andOr(links)
			return
		}
		for links = links[1:]; len(links) > 0 && (links[0].op == syntax.AndStmt) != holds; {
			links = links[1:]
		}
	}
	if len(links) == 1 {
		f.stmt(links[0].stmt)
	}
}

// maxTurns is how many turns of a script's while loop are followed one by one.
const maxTurns = 64

// unroll follows a loop for as long as its condition is known and its arguments get fewer, as when it parses them.
// It reports whether the loop ended.
func (f *frame) unroll(loop *syntax.WhileClause) bool {
	for i, left := 0, -1; i < maxTurns && len(loop.Cond) == 1; i++ {
		args := f.visible(keyArgs)
		if args == nil || len(args.values) != 1 || len(args.values[0].words) == left {
			return false
		}
		left = len(args.values[0].words)
		// A choice among a variable's values must not be made here: the enclosing statement would be read again from its start.
		probe, mark := *f, len(f.journal)
		probe.turn = &turn{}
		holds, known := probe.decide(loop.Cond[0])
		if f.undo(mark); !known || probe.turn.last > 0 {
			return false
		}
		if holds == loop.Until || !f.pass(loop.Do) {
			return true
		}
	}
	return false
}

// pass follows one turn of a loop, and reports whether there may be another.
func (f *frame) pass(body []*syntax.Stmt) bool {
	mark, jumps := len(f.journal), f.jumps
	f.stmts(body)
	ends := f.stop > stopPass && f.jumps == jumps
	if f.resume(stopLoop, jumps); f.jumps > jumps {
		f.blur(mark, true)
	}
	return !ends
}

// unrollOptions follows `while getopts` once for each option, if the arguments are known.
func (f *frame) unrollOptions(loop *syntax.WhileClause) bool {
	if len(loop.Cond) != 1 || !calls(loop.Cond[0], "getopts") {
		return false
	}
	call, _ := loop.Cond[0].Cmd.(*syntax.CallExpr)
	args, known := f.lookup(keyArgs)
	if !known || len(call.Args) != 3 || slices.ContainsFunc(args, Word.MayBeFlag) {
		return false
	}
	letters, known := f.knownValue(call.Args[1])
	if !known {
		return false
	}
	valued := ""
	for i := 1; i < len(letters); i++ {
		if letters[i] == ':' {
			valued += " -" + letters[i-1:i]
		}
	}
	o := argv.Parse(args, argv.Syntax{Until: 1}.With(valued))
	if slices.ContainsFunc(o.Flags, func(flag Flag) bool { return len(flag.Name) != 2 || !strings.Contains(letters, flag.Name[1:]) }) {
		return false
	}
	for _, flag := range o.Flags {
		f.set(call.Args[2].Lit(), scalar(Lit(flag.Name[1:])))
		if flag.HasValue {
			f.set("OPTARG", scalar(flag.Value))
		}
		if !f.pass(loop.Do) {
			break
		}
	}
	f.set("OPTIND", scalar(Lit(strconv.Itoa(len(args)-len(o.Operands)+1))))
	return true
}

// shiftOptions works out the count of `shift $((OPTIND - 1))`.
func (f *frame) shiftOptions(count Word) (int, error) {
	n, err := strconv.Atoi(count.Text)
	if err != nil && f.origin != nil && strings.Contains(strings.ReplaceAll(count.Text, " ", ""), "OPTIND-1))") {
		n, err = strconv.Atoi(knownText(f.get("OPTIND")))
		n--
	}
	return n, err
}

// argumentCount returns $# in a script whose arguments can be counted.
func (f *frame) argumentCount() ([]Word, bool) {
	if f.origin == nil {
		return nil, false
	}
	args := f.get(keyArgs)
	return []Word{Lit(strconv.Itoa(len(args.words)))}, !args.inherited && !slices.ContainsFunc(args.words, Word.several)
}
