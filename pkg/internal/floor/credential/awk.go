package credential

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/sed"
	"github.com/guard/guard/pkg/internal/shell"
)

// inAwkEnvironment returns the variables that an awk program prints.
func inAwkEnvironment(c *shell.Command, program string) secretSet {
	if strings.Contains(program, "in ENVIRON") && strings.Contains(program, "ENVIRON[") {
		return madeBy(c, kindEnvironment)
	}
	_, rest, _ := strings.Cut(program, `ENVIRON["`)
	if name, _, _ := strings.Cut(rest, `"`); name != "" && strings.Contains(program, "print") {
		return namedSecret(c, name)
	}
	return nil
}

// awkPick understands a program of one rule, whose pattern is /expression/, $1 == "NAME" or $1 ~ /expression/, or several of one
// sort joined by ||, and whose action looks at that line alone.
func awkPick(program string, o shell.Options) *pick {
	separator, _ := o.Value("-F")
	rest := strings.TrimSpace(program)
	if after, ok := strings.CutPrefix(strings.ReplaceAll(rest, " ", ""), `BEGIN{FS="="}`); ok && after != "" {
		_, rest, _ = strings.Cut(rest, "}")
		separator.Text = "="
	}
	p := &pick{}
	var choices []string
	for more := true; more; rest, more = strings.CutPrefix(strings.TrimSpace(rest), "||") {
		after, byName := strings.CutPrefix(strings.TrimSpace(rest), "$1")
		after, equals := strings.CutPrefix(strings.TrimSpace(after), "==")
		after, inverted := strings.CutPrefix(strings.TrimSpace(after), "!")
		after = strings.TrimLeft(after, "~ ")
		var expression string
		var ok bool
		if expression, rest, ok = sed.CutDelimited(after, '/', true); equals {
			expression, rest, ok = sed.CutDelimited(after, '"', false)
			expression = "^" + regexp.QuoteMeta(expression) + "$"
		}
		if !ok || byName && separator.Text != "=" || choices != nil && (byName != p.byName || inverted || p.inverted) {
			return nil
		}
		p.byName, p.inverted, choices = byName, inverted, append(choices, expression)
	}
	action := strings.TrimSpace(rest)
	oneRule := action == "" || strings.LastIndexByte(action, '{') == 0 && strings.IndexByte(action, '}') == len(action)-1
	if !oneRule || o.Has("-v") || shell.Mentions(action, "getline system | RS") ||
		slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return strings.Contains(w.Text, "=") }) {
		return nil
	}
	return p.matching(dialect{extended: true}.compile(choices...))
}

// awkFilter keeps the fields that the program's print statements name.
func awkFilter(program string, o shell.Options) func(string) string {
	separator, _ := o.Value("-F")
	if shell.Mentions(strings.ReplaceAll(program, " ", ""), `FS="="`) {
		separator.Text = "="
	}
	_, printed, prints := strings.Cut(program, "print")
	// A print with nothing after it prints the whole line, and so does a rule with no action.
	compact := strings.TrimRight(strings.Join(strings.Fields(program), ""), ";")
	if !prints || len(separator.Text) > 1 || shell.Mentions(compact, "print} print;") || !strings.HasSuffix(compact, "}") {
		return nil
	}
	var fields []int
	parts := strings.Split(printed, "$")
	for i, rest := range parts[1:] {
		n, err := strconv.Atoi(rest[:min(1, len(rest))])
		switch {
		case strings.HasSuffix(parts[i], "length(") || strings.IndexAny(strings.TrimLeft(rest, "0123456789 )"), "=!?") == 0: // only tested
		case err != nil || n == 0:
			return nil
		default:
			fields = append(fields, n)
		}
	}
	if len(parts) == 1 {
		return nil
	}
	return func(line string) string {
		values, kept := strings.Split(line, cmp.Or(separator.Text, " ")), ""
		for _, n := range fields {
			if n > len(values) {
				return line
			}
			kept += values[n-1] + " "
		}
		return kept
	}
}
