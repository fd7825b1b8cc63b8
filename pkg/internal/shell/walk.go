package shell

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

func (f *frame) stmts(stmts []*syntax.Stmt) {
	for _, stmt := range stmts {
		if f.stop == 0 {
			f.stmt(stmt)
		}
	}
}

// stmt follows a statement once for each value that its words may have.
func (f *frame) stmt(stmt *syntax.Stmt) {
	if stmt == nil {
		return
	}
	var outcomes [][]change
	for t, mark := (&turn{}), len(f.journal); ; t.index++ {
		f.spend(wordCost)
		inner, spent := *f, f.spent
		inner.turn = t
		if f.origin != nil && f.source.text == f.origin.code && stmt.Pos().IsValid() {
			inner.line = f.origin.Line + int(stmt.Pos().Line()) - 1
		}
		if stmt.Background || stmt.Disown {
			f.subshell(func() { inner.redirected(stmt) })
		} else {
			inner.redirected(stmt)
		}
		if t.last == 0 {
			return
		}
		f.waver()
		if outcomes = append(outcomes, f.outcome(mark)); t.index == t.last || !f.mayReread(f.spent-spent) {
			f.merge(outcomes...)
			return
		}
	}
}

// redirected applies a statement's redirects and follows it. f is the statement's own copy of the frame, so it may be changed.
func (f *frame) redirected(stmt *syntax.Stmt) {
	if call, ok := stmt.Cmd.(*syntax.CallExpr); ok {
		words := f.fields(f.exclusions(call.Args))
		if len(words) == 0 { // the assignments are not redirected
			f.assignAll(call.Assigns)
			f.redirect(stmt)
			f.list(f.command(nil))
			return
		}
		// In `x=1 cmd >$x` the redirect does not see the assignment, and the assignment does not see the redirect.
		opened := *f
		opened.redirect(stmt)
		f.withAssigns(call.Assigns, func() {
			f.fds, f.redirects = opened.fds, opened.redirects
			f.simple(words)
		})
		return
	}
	f.redirect(stmt)
	listed := len(f.script.Commands)
	if stmt.Cmd == nil && f.isBareCopy(stmt) {
		f.runAs("cat")
	}
	f.compound(stmt.Cmd)
	if len(stmt.Redirs) > 0 && len(f.script.Commands) == listed {
		f.list(f.command(nil))
	}
}

func (f *frame) simple(words []Word) {
	listed := len(f.script.Commands)
	f.expandAlias(words)
	if !f.callFunction(words) {
		if f.run(words); f.origin != nil {
			f.noteStop(words)
		}
	} else if len(f.script.Commands) == listed {
		f.list(f.command(nil))
	}
}

func (f *frame) compound(cmd syntax.Command) {
	switch cmd := cmd.(type) {
	case nil:
	case *syntax.BinaryCmd:
		switch links := chain(cmd); {
		case isPipe(cmd):
			f.pipeline(links)
			f.waver()
		case f.origin != nil:
			f.chooseLinks(links)
		default:
			f.andOr(links)
		}
	case *syntax.DeclClause:
		f.withAssigns(cmd.Assigns, func() { f.declClause(cmd) })
	case *syntax.FuncDecl:
		f.define(cmd)
	default:
		f.nested(func() { f.clause(cmd) })
	}
}

func (f *frame) clause(cmd syntax.Command) {
	if f.origin != nil {
		cmd = f.choose(cmd)
	}
	switch cmd := cmd.(type) {
	case nil:
	case *syntax.Block:
		f.stmts(cmd.Stmts)
	case *syntax.Subshell:
		f.subshell(func() { f.stmts(cmd.Stmts) })
	case *syntax.IfClause:
		f.ifClause(cmd)
	case *syntax.CaseClause:
		f.caseClause(cmd)
	case *syntax.WhileClause:
		f.repeat(func(loop *frame) {
			loop.stmts(cmd.Cond)
			f.waver()
			loop.stmts(cmd.Do)
		})
	case *syntax.ForClause:
		f.forClause(cmd)
	case *syntax.TestClause:
		f.test(cmd.X)
	case *syntax.ArithmCmd:
		f.arithmetic(cmd.X)
	case *syntax.LetClause:
		for _, expr := range cmd.Exprs {
			f.arithmetic(expr)
		}
	case *syntax.TimeClause:
		f.stmt(cmd.Stmt)
	case *syntax.CoprocClause:
		f.doubt("a coprocess is started")
		f.subshell(func() { f.stmt(cmd.Stmt) })
	case *syntax.RepeatClause: // only zsh has this and the next
		f.evaluate(f.word(cmd.Count))
		f.repeat(func(loop *frame) { loop.stmts(cmd.Do) })
	case *syntax.TryClause:
		f.stmts(cmd.Try.Stmts)
		f.stmts(cmd.Always.Stmts)
	default:
		f.doubt("the command has syntax that is not followed")
	}
}

func isPipe(cmd *syntax.BinaryCmd) bool { return cmd.Op == syntax.Pipe || cmd.Op == syntax.PipeAll }

// link is a statement of a chain, with the operator before it.
type link struct {
	op   syntax.BinCmdOperator
	stmt *syntax.Stmt
}

// chain flattens a pipeline or a list of && and ||, so that a long one does not count as deep nesting.
func chain(cmd *syntax.BinaryCmd) []link {
	var links []link
	for {
		links = append(links, link{cmd.Op, cmd.Y})
		left, ok := cmd.X.Cmd.(*syntax.BinaryCmd)
		if !ok || isPipe(left) != isPipe(cmd) || len(cmd.X.Redirs) > 0 || cmd.X.Negated {
			links = append(links, link{syntax.AndStmt, cmd.X})
			slices.Reverse(links)
			return links
		}
		cmd = left
	}
}

func (f *frame) pipeline(links []link) {
	input := f.fds[0]
	for i, link := range links {
		stage := *f
		if stage.fds[0] = input; i > 0 {
			stage.pipedIn = link.stmt
		}
		if i == len(links)-1 { // zsh runs the last stage in the shell itself, and bash does not
			mark := len(f.journal)
			stage.stmt(link.stmt)
			f.merge(nil, f.outcome(mark))
			return
		}
		input = &Stream{Kind: Pipe}
		stage.fds[1], stage.pipedOut, stage.conditional = input, link.stmt, false
		if links[i+1].op == syntax.PipeAll {
			stage.fds[2] = input
		}
		f.subshell(func() { stage.stmt(link.stmt) })
	}
}

// andOr follows a list of && and ||. It assumes that each command before an && succeeds, as the line's author does.
func (f *frame) andOr(links []link) {
	rest, mark := *f, len(f.journal)
	sure := true
	for _, link := range links {
		if link.op == syntax.OrStmt {
			f.blur(mark, true)
			rest.tested, rest.needs = f.tested, f.needs
			if outcome := rest.try(func(branch *frame) { branch.stmt(link.stmt) }); !exits(link.stmt) {
				f.merge(nil, outcome)
			}
			mark, sure, rest.conditional = len(f.journal), false, true
			continue
		}
		listed := len(f.script.Commands)
		rest.stmt(link.stmt)
		f.waver()
		rest.learn(link.stmt)
		rest.require(link.stmt, f.script.Commands[listed:])
		if sure {
			mark = len(f.journal)
		}
		sure = sure && calls(link.stmt, "cd")
		rest.conditional = rest.conditional || !sure
	}
	f.blur(mark, true)
	if len(links) == 2 && exits(links[1].stmt) {
		f.survive(links[0].stmt, links[1].op == syntax.OrStmt)
	}
}

func calls(stmt *syntax.Stmt, names string) bool {
	if stmt == nil || stmt.Negated || stmt.Background {
		return false
	}
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	return ok && len(call.Args) > 0 && In(call.Args[0].Lit(), names)
}

// exits reports whether the statements end the shell, so that nothing after
// them sees what they changed.
func exits(stmts ...*syntax.Stmt) bool {
	if len(stmts) == 0 || stmts[len(stmts)-1] == nil {
		return false
	}
	last := stmts[len(stmts)-1]
	if block, ok := last.Cmd.(*syntax.Block); ok && !last.Background {
		return exits(block.Stmts...)
	}
	return calls(last, "exit")
}

func (f *frame) ifClause(clause *syntax.IfClause) {
	f.stmts(clause.Cond)
	f.waver()
	var outcomes [][]change
	for arm := clause; arm != nil; arm = arm.Else {
		if arm != clause {
			f.merge(nil, f.try(func(branch *frame) { branch.stmts(arm.Cond) }))
		}
		outcome := f.try(func(branch *frame) {
			if len(arm.Cond) > 0 {
				branch.learn(arm.Cond[len(arm.Cond)-1])
			}
			branch.stmts(arm.Then)
		})
		if !exits(arm.Then...) {
			outcomes = append(outcomes, outcome)
		}
		if arm.Else == nil && len(arm.Cond) > 0 {
			outcomes = append(outcomes, nil)
		}
	}
	f.merge(outcomes...)
	if len(clause.Cond) == 1 && clause.Else == nil && exits(clause.Then...) {
		f.survive(clause.Cond[0], false)
	}
}

func (f *frame) caseClause(clause *syntax.CaseClause) {
	f.word(clause.Word)
	exhaustive := false
	for _, item := range clause.Items {
		for _, pattern := range item.Patterns {
			f.word(pattern)
			exhaustive = exhaustive || pattern.Lit() == "*" && item.Op == syntax.Break
		}
	}
	var outcomes [][]change
	for _, item := range clause.Items {
		outcome := f.try(func(branch *frame) { branch.stmts(item.Stmts) })
		switch {
		case item.Op != syntax.Break: // later arms run after this one
			f.merge(nil, outcome)
		case !exits(item.Stmts...):
			outcomes = append(outcomes, outcome)
		}
	}
	if !exhaustive {
		outcomes = append(outcomes, nil)
	}
	f.merge(outcomes...)
}
