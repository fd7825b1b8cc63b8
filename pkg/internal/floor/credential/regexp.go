package credential

import (
	"regexp"
	"regexp/syntax"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// dialect says how a filter reads its expressions.
type dialect struct{ extended, fixed, ignoreCase, wholeWords bool }

// compile returns an expression that matches where any of these does, or nil if Go would not match just the same lines.
func (d dialect) compile(expressions ...string) *regexp.Regexp {
	var choices []string
	for _, expression := range expressions {
		if d.fixed {
			choices = append(choices, regexp.QuoteMeta(expression))
			continue
		}
		if rest, ok := strings.CutPrefix(expression, "(?<="); ok && d.extended {
			expression = "(?:" + rest
		}
		re := compileRegexp(strings.NewReplacer(`\\`, `\\`, `\K`, "").Replace(withWordEdges(expression)), d.extended, false)
		if re == nil || shell.Mentions(expression, `(?= \K* [\ \y \z \Z \A \Q \p \d {,`) {
			return nil
		}
		choices = append(choices, "(?:"+re.String()+")")
	}
	expression := strings.Join(choices, "|")
	if d.wholeWords && !shell.Mentions(expression, "= .") {
		expression = `\b(?:` + expression + `)\b`
	}
	return compileRegexp(expression, true, d.ignoreCase)
}

// withWordEdges respells \< and \>, which Go would take for plain characters.
func withWordEdges(expression string) string {
	return strings.NewReplacer(`\\`, `\\`, `\<`, `\b`, `\>`, `\b`).Replace(expression)
}

// compileRegexp compiles a POSIX expression, basic or extended, or returns nil.
func compileRegexp(expression string, extended, ignoreCase bool) *regexp.Regexp {
	if len(expression) > maxFilter {
		return nil
	}
	if extended {
		expression = strings.ReplaceAll(expression, "(?=", "(?:")
	} else {
		var swaps []string // these are operators only after a backslash
		for operator := range strings.SplitSeq("(){}|+?", "") {
			swaps = append(swaps, `\`+operator, operator, operator, `\`+operator)
		}
		expression = strings.NewReplacer(swaps...).Replace(expression)
	}
	if ignoreCase {
		expression = "(?i)" + expression
	}
	re, _ := regexp.Compile(expression)
	return re
}

// spellings returns the texts that an expression's alternatives spell, with a space for what is not spelled out.
// It returns nil if they are too many.
func spellings(re *syntax.Regexp) []string {
	const most = 64
	ways := []string{" "}
	switch re.Op {
	case syntax.OpLiteral:
		return []string{string(re.Rune)}
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpCapture:
		return spellings(re.Sub[0])
	case syntax.OpQuest:
		if ways = spellings(re.Sub[0]); ways != nil {
			ways = append(ways, "")
		}
	case syntax.OpAlternate:
		ways = nil
		for _, sub := range re.Sub {
			more := spellings(sub)
			if ways = append(ways, more...); more == nil {
				return nil
			}
		}
	case syntax.OpConcat:
		ways = []string{""}
		for _, sub := range re.Sub {
			var longer []string
			for _, ending := range spellings(sub) {
				for _, way := range ways {
					longer = append(longer, way+ending)
				}
			}
			if ways = longer; len(ways) > most {
				return nil
			}
		}
	}
	return ways
}
