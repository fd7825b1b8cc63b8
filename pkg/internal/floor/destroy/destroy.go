// Package destroy refuses the commands that destroy work, data or infrastructure, and those that floor.deny forbids.
package destroy

import (
	"cmp"
	"slices"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/effect"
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
	// matchGit takes the place of match in a rule on git's commands.
	matchGit func(p *pass, g effect.Git) (cause string, hit bool)
	// loses takes its place in a rule that refuses every deletion with this loss.
	loses loss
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

// Judge returns the first finding that is not exempt, from floor.deny or a built-in rule, or nil.
func Judge(policy *rule.Policy, script *shell.Script) *rule.Finding {
	p := newPass(policy)
	for i, c := range script.Commands {
		p.earlier = script.Commands[:i]
		if finding := cmp.Or(p.judgeCustom(c), p.judgeDestructive(c)); finding != nil {
			return finding
		}
		p.note(c)
		if isTooFarToTrace(c) {
			p.Skip("where all the operands of " + c.Name + " come from")
		}
	}
	return nil
}

func families() [][]definition {
	return [][]definition{gitRules, systemRules, deleteRules, databaseRules, ormRules, infraRules, cloudRules, toolRules, wordingRules}
}

// facts are what several rules ask about one command, so they are worked out once.
type facts struct {
	c *shell.Command
	// broken holds the ids of the rules that refuse it by its program's declaration.
	broken []string
	git    effect.Git
	losses losses
}

// judgeDestructive returns the finding of the first rule that refuses c.
func (p *pass) judgeDestructive(c *shell.Command) *rule.Finding {
	facts := facts{c: c, broken: brokenRules(c), git: effect.ParseGit(c), losses: p.lossesOf(c)}
	for _, rules := range families() {
		for i := range rules {
			if cause, hit := p.test(&rules[i], &facts); hit && !p.inScratchRepository(&rules[i], facts.git) {
				if finding := p.Refuse(new(rules[i].asRule()), c, cause); finding != nil {
					return finding
				}
			}
		}
	}
	return nil
}

func brokenRules(c *shell.Command) (ids []string) {
	declared := c.Declared()
	if declared.Destroys == nil {
		return nil
	}
	given := c.Loose()
	for i := range declared.Destroys {
		if row := &declared.Destroys[i]; given.Does(c.Name, row, nil) && (!row.OnDevice || namesDevice(c)) {
			ids = append(ids, row.Rule)
		}
	}
	return ids
}

// test reports whether the rule refuses the command.
func (p *pass) test(d *definition, f *facts) (cause string, hit bool) {
	switch c := f.c; {
	case slices.Contains(f.broken, d.ID):
		return c.String(), !onlyAsks(c) && (d.spares == nil || !d.spares(c))
	case d.loses != noLoss:
		return f.losses[d.loses], f.losses[d.loses] != ""
	case d.matchGit != nil && f.git.Sub != "" && !onlyAsks(c):
		return d.matchGit(p, f.git)
	case d.match != nil && d.isAbout(c):
		return d.match(p, c)
	}
	return "", false
}

func (d *definition) isAbout(c *shell.Command) bool {
	return d.programs == "" && d.kind == 0 ||
		(c.Is(d.kind) || shell.In(c.Name, d.programs) || shell.In(c.Like(), d.programs)) && !onlyAsks(c)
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
		return shell.In(f.Name, flags) && !shell.IsOff(f.Value.Text) && f.Value.Text != "none"
	}
	last := len(c.Args) - 1
	return o.Has("--help -help") || slices.ContainsFunc(o.Flags, isRehearsal) || last >= 0 && (c.Args[0].Text == "help" ||
		o.Dashes < 0 && (c.Args[last].Text == "-h" || c.Args[last].Text == "help" && c.Name == "aws"))
}
