// Package destroy refuses the commands that destroy work, data or infrastructure, and those that floor.deny forbids.
package destroy

import (
	"cmp"
	"slices"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// definition is a rule together with the way to recognise what it refuses.
// It also refuses every use that a declaration in package program gives its ID.
type definition struct {
	ID, Reason, Next string
	Hits, Misses     []string

	// match is asked about the programs that are named here, are like one of those, or are declared to be of this kind,
	// unless they run for help or as a dry run. If both are empty, it is asked about every command.
	programs string
	kind     program.Kind
	// match reports whether the rule refuses c. The cause, if not empty, names
	// the actual target, and is put after Reason.
	match func(p *pass, c *shell.Command) (cause string, hit bool)
	// spares excuses a use that a declaration gives to this rule. It may be nil.
	spares func(c *shell.Command) bool
}

func (d *definition) asRule() rule.Rule {
	return rule.Rule{ID: d.ID, Guard: rule.GuardDestructive, Reason: d.Reason, Next: d.Next, Hits: d.Hits, Misses: d.Misses}
}

// Rules returns the rules in the order in which they are tried.
func Rules() (rules []rule.Rule) {
	for _, family := range families() {
		for i := range family {
			rules = append(rules, family[i].asRule())
		}
	}
	return rules
}

// pass is one pass over the commands of a line.
type pass struct {
	*rule.Policy
	// line is what the commands before the present one mean for it.
	line lineState
	// earlier are those commands.
	earlier []*shell.Command
}

// Judge returns the first finding that is not exempt, from floor.deny or a built-in rule, or nil.
func Judge(policy *rule.Policy, script *shell.Script) *rule.Finding {
	p := &pass{Policy: policy}
	for i, c := range script.Commands {
		p.earlier = script.Commands[:i]
		if finding := cmp.Or(p.judgeCustom(c), p.judgeDestructive(c)); finding != nil {
			return finding
		}
		p.line.note(c)
		if isTooFarToTrace(c) {
			p.Skip("where all the operands of " + c.Name + " come from")
		}
	}
	return nil
}

func families() [][]definition {
	return [][]definition{gitRules, systemRules, deleteRules, databaseRules, ormRules, infraRules, cloudRules, toolRules, wordingRules}
}

// judgeDestructive returns the finding of the first rule that refuses c.
func (p *pass) judgeDestructive(c *shell.Command) *rule.Finding {
	declared := c.Declared()
	broken := brokenRules(declared, c)
	for _, rules := range families() {
		for i := range rules {
			if cause, hit := p.test(&rules[i], c, declared.Is, broken); hit && !p.inScratchRepository(&rules[i], c) {
				if finding := p.Refuse(new(rules[i].asRule()), c, cause); finding != nil {
					return finding
				}
			}
		}
	}
	return nil
}

// brokenRules returns the ids of the rules that refuse c by its program's declaration.
func brokenRules(declared *program.Program, c *shell.Command) (ids []string) {
	if declared.Destroys == nil {
		return nil
	}
	given := shell.ParseLoose(c.Args, "")
	for i := range declared.Destroys {
		if row := &declared.Destroys[i]; given.Does(c.Name, row, nil) && (!row.OnDevice || namesDevice(c)) {
			ids = append(ids, row.Rule)
		}
	}
	return ids
}

// test reports whether the rule refuses c, which is of the kinds in is and breaks the rules in broken.
func (p *pass) test(d *definition, c *shell.Command, is program.Kind, broken []string) (cause string, hit bool) {
	switch {
	case slices.Contains(broken, d.ID):
		return c.String(), !onlyAsks(c) && (d.spares == nil || !d.spares(c))
	case d.match == nil:
	case d.programs == "" && d.kind == 0:
		return d.match(p, c)
	case (is&d.kind != 0 || shell.In(c.Name, d.programs) || shell.In(c.Like(), d.programs)) && !onlyAsks(c):
		return d.match(p, c)
	}
	return "", false
}

// onlyAsks reports whether c asks for help or for a dry run.
func onlyAsks(c *shell.Command) bool {
	// For these, only a leading --help counts. They have no dry run, and BSD's rm takes a later --help for a file.
	if shell.In(c.Name, "rm unlink mv find") {
		return len(c.Args) > 0 && c.Args[0].Text == "--help"
	}
	o := argv.Parse(c.Args, argv.Syntax{OneDash: true})
	isRehearsal := func(f shell.Flag) bool {
		const flags = "--dry-run --dryrun --dry_run -dry-run -dryrun --pretend --what-if --preview-only --generate-cli-skeleton"
		return shell.In(f.Name, flags) && !shell.In(f.Value.Text, "none false 0")
	}
	last := len(c.Args) - 1
	return o.Has("--help -help") || slices.ContainsFunc(o.Flags, isRehearsal) || last >= 0 && (c.Args[0].Text == "help" ||
		o.Dashes < 0 && (c.Args[last].Text == "-h" || c.Args[last].Text == "help" && c.Name == "aws"))
}
