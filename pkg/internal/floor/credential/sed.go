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

// sedPick understands a script that prints one span of lines by their numbers, one whose every command prints or deletes the lines
// that an expression matches, and /expression/!d.
func sedPick(script string, o shell.Options) *pick {
	if o.Has("-z --null-data -f --file") {
		return nil
	}
	commands, quiet := slices.Collect(sed.Commands(script)), o.Has("-n --quiet --silent")
	if len(commands) == 1 && quiet && commands[0].Name == "p" && !commands[0].Negated {
		if p := spanPick(commands[0]); p != nil {
			return p
		}
	}
	p := &pick{}
	var expressions []string
	for _, c := range commands {
		expression, addressed := c.From.Pattern()
		if c.From == "" && c.Name == "s" {
			expression, addressed = c.Pattern, true
		}
		prints := c.Name == "p" || c.Name == "s" && shell.In(strings.TrimSpace(c.Flags), "p gp pg")
		switch {
		case !addressed || c.To != "" || expression == "": // an empty expression repeats the last one
			return nil
		case quiet && prints && !c.Negated:
		case !quiet && c.Name == "d" && (!c.Negated || len(commands) == 1):
			p.inverted = !c.Negated
		default:
			return nil
		}
		expressions = append(expressions, expression)
	}
	return p.matching(dialect{extended: o.Has("-E -r --regexp-extended")}.compile(expressions...))
}

// spanPick returns the lines that a command addresses by their numbers, or nil if it addresses them in another way.
func spanPick(c sed.Command) *pick {
	first, err1 := strconv.ParseUint(string(c.From), 10, 31)
	last, err2 := strconv.ParseUint(string(cmp.Or(c.To, c.From)), 10, 31)
	if err1 != nil || err2 != nil || first == 0 {
		return nil
	}
	return &pick{first: int(first), last: int(max(first, last))}
}

// sedFilter applies a script of sed or perl that is made of s and d commands.
func sedFilter(script string, extended, quiet bool) func(string) string {
	type substitution struct {
		re     *regexp.Regexp
		with   string
		prints bool
	}
	var steps []substitution
	for c := range sed.Commands(script) {
		if _, addressed := c.From.Pattern(); c.Name == "d" && addressed && c.To == "" && !c.Negated {
			continue // dropping lines shows no more
		}
		// perl would end the pattern at a delimiter between brackets.
		hasDelimiter := strings.Count(c.Pattern, c.Delimiter) > strings.Count(c.Pattern, `\`+c.Delimiter)
		if c.Name != "s" || c.From != "" || c.To != "" || c.Negated || hasDelimiter {
			return nil
		}
		re := compileRegexp(strings.ReplaceAll(c.Pattern, `\`+c.Delimiter, c.Delimiter), extended, strings.ContainsAny(c.Flags, "iI"))
		if re == nil {
			return nil
		}
		with := strings.NewReplacer("&", "${0}", `\1`, "${1}", `\2`, "${2}", `\3`, "${3}", `\4`, "${4}").Replace(c.Replacement)
		steps = append(steps, substitution{re, with, strings.Contains(c.Flags, "p")})
	}
	return func(original string) string {
		line, printed, matched := original, "", false
		for _, step := range steps {
			if len(line) > maxFilter {
				return original
			}
			hit := step.re.MatchString(line)
			matched = matched || hit
			if line = step.re.ReplaceAllString(line, step.with); hit && step.prints {
				printed += line
			}
		}
		if quiet && matched { // if nothing matched, the script may be aimed at a line that the stand-in lacks
			return printed
		}
		return printed + line
	}
}
