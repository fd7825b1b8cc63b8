package shell

import "mvdan.cc/sh/v3/syntax"

// test follows the words of [[ ... ]].
func (f *frame) test(expr syntax.TestExpr) {
	for pending := []syntax.TestExpr{expr}; len(pending) > 0; {
		f.spend(partCost)
		expr, pending = pending[len(pending)-1], pending[:len(pending)-1]
		switch expr := expr.(type) {
		case *syntax.Word:
			f.word(expr)
		case *syntax.ParenTest:
			pending = append(pending, expr.X)
		case *syntax.UnaryTest:
			if name, ok := expr.X.(*syntax.Word); ok && expr.Op == syntax.TsVarSet {
				f.checkName(f.word(name))
			} else {
				pending = append(pending, expr.X)
			}
		case *syntax.BinaryTest:
			x, _ := expr.X.(*syntax.Word)
			y, _ := expr.Y.(*syntax.Word)
			if x != nil && y != nil && In(expr.Op.String(), "-eq -ne -lt -le -gt -ge") {
				f.evaluate(f.word(x))
				f.evaluate(f.word(y))
				continue
			}
			if expr.Op == syntax.TsReMatch {
				f.set("BASH_REMATCH", scalar(anything("BASH_REMATCH")))
			}
			pending = append(pending, expr.Y, expr.X)
		}
	}
}

// learn notes the variables that must have text if cond succeeds, as x must in `[ -n "$x" ]`.
func (f *frame) learn(cond *syntax.Stmt) {
	if cond == nil {
		return
	}
	for range maxValues {
		both, ok := cond.Cmd.(*syntax.BinaryCmd)
		if !ok || both.Op != syntax.AndStmt || cond.Negated {
			break
		}
		f.learn(both.Y)
		cond = both.X
	}
	if name, ifTrue := testedVariable(cond); name != "" && ifTrue && len(f.tested) < maxValues {
		f.tested = extend(f.analysis, f.tested, name)
	}
}

// survive is for a line such as `[ -n "$x" ] || exit`, where the shell goes on only if cond has the given result. It notes that x
// has text from then on.
func (f *frame) survive(cond *syntax.Stmt, result bool) {
	if name, ifTrue := testedVariable(cond); syntax.ValidName(name) && ifTrue == result {
		f.set(name, scalar(withText(f.valueOf(name, "$"+name))))
	}
}

// testedVariable returns the x of [ -n "$x" ], [[ ! -d $x ]] and the like, and
// the result of the test that shows it to have text.
func testedVariable(cond *syntax.Stmt) (name string, ifTrue bool) {
	if cond == nil {
		return "", false
	}
	op, operand, negated := unaryTest(cond.Cmd)
	if operand == nil || !In(op, "-n -z -d -e -f") || len(operand.Parts) != 1 {
		return "", false
	}
	part := operand.Parts[0]
	if inQuotes, ok := part.(*syntax.DblQuoted); ok && len(inQuotes.Parts) == 1 {
		part = inQuotes.Parts[0]
	} else if _, splits := cond.Cmd.(*syntax.CallExpr); splits && op != "-z" { // [ -n ] is true
		return "", false
	}
	p, ok := part.(*syntax.ParamExp)
	if !ok || p.Param == nil || p.Length || p.Index != nil || p.Exp != nil && p.Exp.Word != nil {
		return "", false
	}
	return p.Param.Value, (op != "-z") == (negated == cond.Negated)
}

func unaryTest(cmd syntax.Command) (op string, operand *syntax.Word, negated bool) {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		if len(cmd.Args) < 3 || !In(cmd.Args[0].Lit(), "[ test") {
			break
		}
		args := cmd.Args[1:]
		if negated = args[0].Lit() == "!"; negated {
			args = args[1:]
		}
		if len(args) == 2 || len(args) == 3 {
			return args[0].Lit(), args[1], negated
		}
	case *syntax.TestClause:
		unary, ok := cmd.X.(*syntax.UnaryTest)
		if negated = ok && unary.Op == syntax.TsNot; negated {
			unary, ok = unary.X.(*syntax.UnaryTest)
		}
		if ok {
			operand, _ = unary.X.(*syntax.Word)
			return unary.Op.String(), operand, negated
		}
	}
	return "", nil, false
}
