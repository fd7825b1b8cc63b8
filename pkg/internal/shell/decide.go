package shell

import (
	"path"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/guard/guard/pkg/internal/inline"
)

// decide returns the result of a condition that only compares known text or numbers. It lists no command.
func (f *frame) decide(cond *syntax.Stmt) (holds, known bool) {
	if cond == nil || cond.Background || len(cond.Redirs) > 0 {
		return false, false
	}
	f.nested(func() { holds, known = f.decideCommand(cond.Cmd) })
	return holds != cond.Negated, known
}

func (f *frame) decideCommand(cmd syntax.Command) (holds, known bool) {
	switch cmd := cmd.(type) {
	case *syntax.CallExpr:
		return f.decideCall(cmd)
	case *syntax.TestClause:
		return f.decideTest(cmd.X)
	case *syntax.ArithmCmd:
		return f.decideArithmetic(cmd.X)
	case *syntax.BinaryCmd:
		if isPipe(cmd) {
			break
		}
		// The right side is not looked at if it would not run. If it would, it too must be known, since it may do anything.
		if holds, known = f.decide(cmd.X); known && holds == (cmd.Op == syntax.AndStmt) {
			return f.decide(cmd.Y)
		}
	}
	return holds, known
}

func (f *frame) decideCall(call *syntax.CallExpr) (holds, known bool) {
	const mostWords = 6 // as in [ ! a = b ]
	if len(call.Assigns) > 0 || len(call.Args) == 0 || len(call.Args) > mostWords {
		return false, false
	}
	var texts []string
	for _, arg := range call.Args {
		text, ok := f.knownValue(arg)
		if texts = append(texts, text); !ok || !In(texts[0], "[ test true false :") {
			return false, false
		}
	}
	name, texts := texts[0], texts[1:]
	if name == "[" && len(texts) > 0 {
		texts = texts[:len(texts)-1]
	}
	negated := len(texts) > 1 && texts[0] == "!"
	if negated {
		texts = texts[1:]
	}
	switch {
	case In(name, "true false :"):
		return name != "false", true
	case len(texts) == 1:
		holds, known = texts[0] != "", true
	case len(texts) == 2:
		holds, known = (texts[1] == "") == (texts[0] == "-z"), In(texts[0], "-z -n")
	case len(texts) == 3:
		holds, known = compare(texts[0], texts[1], texts[2])
	}
	return holds != negated, known
}

func (f *frame) decideTest(expr syntax.TestExpr) (holds, known bool) {
	f.spend(partCost)
	switch expr := expr.(type) {
	case *syntax.Word:
		text, ok := f.knownValue(expr)
		return text != "", ok
	case *syntax.ParenTest:
		return f.decideTest(expr.X)
	case *syntax.UnaryTest:
		if op := expr.Op.String(); In(op, "! -z -n") {
			holds, known = f.decideTest(expr.X)
			return holds == (op == "-n"), known
		}
	case *syntax.BinaryTest:
		op := expr.Op.String()
		if In(op, "&& ||") {
			left, leftKnown := f.decideTest(expr.X)
			right, rightKnown := f.decideTest(expr.Y)
			settles := op == "||"
			if leftKnown && left == settles || rightKnown && right == settles {
				return settles, !hasSubstitution(expr)
			}
			return !settles, leftKnown && rightKnown
		}
		x, _ := expr.X.(*syntax.Word)
		y, _ := expr.Y.(*syntax.Word)
		left, leftKnown := f.knownValue(x)
		if In(op, "= == !=") && y != nil {
			holds, known = f.matches(y, left)
			return holds == (op != "!="), known && leftKnown
		}
		right, rightKnown := f.knownValue(y)
		holds, known = compare(left, op, right)
		return holds, known && leftKnown && rightKnown
	}
	return false, false
}

// decideArithmetic knows (( x )) and a comparison of two values.
func (f *frame) decideArithmetic(expr syntax.ArithmExpr) (holds, known bool) {
	operand := func(expr syntax.ArithmExpr) string {
		w, _ := expr.(*syntax.Word)
		text, _ := f.knownValue(w)
		if syntax.ValidName(text) {
			return knownText(f.get(text))
		}
		return text
	}
	if both, ok := expr.(*syntax.BinaryArithm); ok {
		asTest := strings.NewReplacer("==", "-eq", "!=", "-ne", "<=", "-le", ">=", "-ge", "<", "-lt", ">", "-gt", "=", "")
		op := asTest.Replace(both.Op.String())
		return compare(operand(both.X), op, operand(both.Y))
	}
	return compare(operand(expr), "-ne", "0")
}

func compare(left, op, right string) (holds, known bool) {
	if In(op, "= == !=") {
		return (left == right) == (op != "!="), true
	}
	x, xErr := strconv.Atoi(left)
	y, yErr := strconv.Atoi(right)
	holds = x == y && In(op, "-eq -le -ge") || x < y && In(op, "-ne -lt -le") || x > y && In(op, "-ne -gt -ge")
	return holds, xErr == nil && yErr == nil && In(op, "-eq -ne -lt -le -gt -ge")
}

// knownValue returns the text of a word that runs no command. A switch that nothing has turned on is taken to be empty.
func (f *frame) knownValue(node *syntax.Word) (string, bool) {
	if node == nil || hasSubstitution(node) {
		return "", false
	}
	w := f.word(node)
	if len(w.Parts) == 1 && w.Parts[0].Kind == Variable {
		key := switchKey{f.source, w.Parts[0].Name}
		if _, asked := f.following.switches[key]; !asked {
			f.spend(len(f.source.text) / 8)
			f.following.switches[key] = isSwitch(key.name, f.source.text)
		}
		if f.following.switches[key] {
			f.doubt("the environment may set " + key.name)
			return "", true
		}
	}
	return w.Text, w.Known && (!w.Glob || w.Text == "[")
}

type switchKey struct {
	source *source
	name   string
}

// isSwitch reports whether the script has the variable off by default, as in ${ALL:-0}, or turns it on somewhere, as in ALL=1.
func isSwitch(name, script string) bool {
	valueAt := func(text string) string {
		text = strings.TrimLeft(text, `"'`)
		text = text[:min(len(text), len("false "))]
		return text[:len(text)-len(strings.TrimLeftFunc(text, inline.IsNameChar))]
	}
	for rest := script; ; {
		before, after, found := strings.Cut(rest, name)
		if rest = after; !found {
			return false
		}
		if value, ok := strings.CutPrefix(after, ":-"); ok && strings.HasSuffix(before, "${") && In(valueAt(value), "0 false no") {
			return true
		}
		before = strings.TrimRight(before, " \t")
		startsCommand := before == "" || strings.ContainsAny(before[len(before)-1:], "\n;)&") || strings.HasSuffix(before, "then")
		if value, ok := strings.CutPrefix(after, "="); ok && startsCommand && In(valueAt(value), "1 true yes y on") {
			return true
		}
	}
}

func hasSubstitution(node syntax.Node) bool {
	for inner := range syntax.Preorder(node) {
		switch inner.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ExtGlob:
			return true
		}
	}
	return false
}

// matches reports whether text matches a pattern of case or [[, in which only what is unquoted is a wildcard.
func (f *frame) matches(node *syntax.Word, text string) (holds, known bool) {
	pattern := ""
	for _, part := range node.Parts {
		if lit, ok := part.(*syntax.Lit); ok {
			pattern += strings.ReplaceAll(lit.Value, "[!", "[^")
			continue
		}
		value, ok := f.knownValue(&syntax.Word{Parts: []syntax.WordPart{part}})
		if !ok || strings.ContainsAny(value, `*?[\`) {
			return false, false
		}
		pattern += value
	}
	f.spend(len(pattern) * (1 + len(text)/64))
	holds, err := path.Match(strings.ReplaceAll(pattern, "/", "\x00"), strings.ReplaceAll(text, "/", "\x00"))
	return holds, err == nil && !strings.Contains(pattern, "[:") && !strings.Contains(pattern, holeOpen)
}
