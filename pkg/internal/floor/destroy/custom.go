package destroy

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

func (p *pass) judgeCustom(c *shell.Command) *rule.Finding {
	for _, custom := range p.Deny {
		covers := func(c *shell.Command) bool {
			return denies(custom, c, p.Project) || denies(custom, c.Launched(), p.Project)
		}
		if !covers(c) && !slices.ContainsFunc(c.Wrappers, covers) {
			continue
		}
		r := rule.Rule{
			ID: "custom." + custom.ID, Guard: rule.GuardDestructive,
			Reason: cmp.Or(custom.Reason, "floor.deny forbids this use of "+custom.Command),
			Next:   cmp.Or(custom.Next, "leave this step to the user"),
		}
		if finding := p.Refuse(&r, c, ""); finding != nil {
			return finding
		}
	}
	return nil
}

func denies(custom rule.Custom, c *shell.Command, project string) bool {
	if c == nil || c.Name == "" {
		return false
	}
	named := strings.EqualFold(c.Name, custom.Command) || strings.EqualFold(c.TypedName(), custom.Command)
	if !named && !c.RunsFile(custom.Command, project) {
		return false
	}
	given := c.Loose()
	var words []string
	for _, word := range custom.Subcommand {
		if len(word) < 2 || word[0] != '-' {
			words = append(words, word)
		} else if !slices.ContainsFunc(c.Args, func(arg shell.Word) bool { return strings.EqualFold(arg.Text, word) }) {
			return false
		}
	}
	if !given.Begins(words, strings.EqualFold) {
		return false
	}
	flags := strings.Join(custom.Flags, " ")
	return flags == "" || argv.Parse(c.Args, argv.Syntax{}).Has(flags) || argv.Parse(c.Args, argv.Syntax{OneDash: true}).Has(flags)
}
