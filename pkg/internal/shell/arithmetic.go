package shell

import (
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// arithmetic follows an expression for its substitutions and assignments.
func (f *frame) arithmetic(expr syntax.ArithmExpr) {
	for pending := []syntax.ArithmExpr{expr}; len(pending) > 0; {
		f.spend(partCost)
		expr, pending = pending[len(pending)-1], pending[:len(pending)-1]
		switch expr := expr.(type) {
		case *syntax.Word:
			f.evaluate(f.word(expr))
		case *syntax.ParenArithm:
			pending = append(pending, expr.X)
		case *syntax.UnaryArithm:
			if expr.Op == syntax.Inc || expr.Op == syntax.Dec {
				f.assignNumber(expr.X)
			} else {
				pending = append(pending, expr.X)
			}
		case *syntax.BinaryArithm:
			if op := expr.Op.String(); strings.HasSuffix(op, "=") && !In(op, "== != <= >=") {
				f.nested(func() { f.arithmetic(expr.Y) })
				f.assignNumber(expr.X)
			} else {
				pending = append(pending, expr.Y, expr.X)
			}
		}
	}
}

func (f *frame) assignNumber(target syntax.ArithmExpr) {
	f.nested(func() { f.arithmetic(target) })
	w, ok := target.(*syntax.Word)
	if !ok || !syntax.ValidName(w.Lit()) {
		f.doubt("arithmetic assigns to an array")
		return
	}
	f.set(w.Lit(), scalar(number("$"+w.Lit())))
	f.listAssign(w.Lit(), number("$"+w.Lit()))
}

// evaluate checks text that the shell evaluates as arithmetic, where a value
// such as a[$(cmd)] runs a command. The environment is trusted to have none.
// It returns w, or the value of the variable that w names.
func (f *frame) evaluate(w Word) Word {
	if w.Known && syntax.ValidName(w.Text) {
		w = f.valueOf(w.Text, w.Text)
	}
	for _, part := range w.pieces() {
		switch {
		case part.Kind == Number, part.Kind == Variable:
		case part.Kind == Literal && !w.Glob && isPlainArithmetic(part.Text):
		case part.Kind == Substitution && printsNumber(part.From):
		default:
			f.doubt("arithmetic evaluates text that may not be a number")
			f.runSubscript(w)
			return w
		}
	}
	return w
}

// isPlainArithmetic reports whether text has no name and no subscript.
func isPlainArithmetic(text string) bool {
	text = strings.TrimSpace(text)
	if digits, ok := strings.CutPrefix(text, "0x"); ok {
		return strings.Trim(digits, "0123456789abcdefABCDEF") == ""
	}
	return strings.Trim(text, "0123456789+-*/%#(). ") == ""
}

// runSubscript follows the substitutions in a subscript that the shell expands late.
func (f *frame) runSubscript(w Word) {
	if _, subscript, ok := strings.Cut(w.Text, "["); ok && w.Known && strings.ContainsAny(subscript, "$`") {
		f.doubt("a subscript is expanded twice")
		f.subshell(func() { f.runCode(Lit(`: "` + subscript + `"`)) })
	}
}

func printsNumber(s *Stream) bool {
	return len(s.Writers) > 0 && !slices.ContainsFunc(s.Writers, func(c *Command) bool {
		switch c.Name {
		case "wc", "nproc", "id", "getconf":
			return false
		case "date", "stat":
			return strings.ContainsAny(c.String(), "[")
		case "grep", "rg", "pgrep", "git":
			return !c.Options().Has("--count") && (c.Name == "git" || !c.Options().Has("-c"))
		}
		return true
	})
}

// integer follows an expression, and returns its value if it is a known number.
func (f *frame) integer(expr syntax.ArithmExpr) (int, bool) {
	node, ok := expr.(*syntax.Word)
	if !ok {
		f.arithmetic(expr)
		return 0, expr == nil
	}
	n, err := strconv.ParseInt(f.evaluate(f.word(node)).Text, 0, 32)
	return int(n), err == nil
}
