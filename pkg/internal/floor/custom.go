package floor

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// Custom is an entry of floor.deny. It refuses Command when the Subcommand
// words are among its operands, in order, and so is any one of Flags, if given.
type Custom struct {
	ID, Command       string
	Subcommand, Flags []string
	Reason, Next      string
}

func (p *Policy) judgeCustom(c *shell.Command) *Finding {
	for _, custom := range p.Deny {
		if !custom.matches(c) && !slices.ContainsFunc(c.Wrappers, custom.matches) {
			continue
		}
		rule := Rule{
			ID: "custom." + custom.ID, Guard: GuardDestructive,
			Reason: cmp.Or(custom.Reason, "floor.deny forbids this use of "+custom.Command),
			Next:   cmp.Or(custom.Next, "leave this step to the user"),
		}
		if finding := p.refuse(&rule, c, ""); finding != nil {
			return finding
		}
	}
	return nil
}

func (custom Custom) matches(c *shell.Command) bool {
	if c.Name == "" || c.Name != custom.Command && c.Program.Text != custom.Command {
		return false
	}
	// Nothing says which of an arbitrary program's flags take a value, so a word
	// after a flag may be passed over. Any other operand must be the next word.
	wanted, afterFlag := custom.Subcommand, false
	for _, arg := range c.Args {
		isFlag := strings.HasPrefix(arg.Text, "-")
		switch {
		case len(wanted) == 0 || isFlag:
		case arg.Text == wanted[0]:
			wanted = wanted[1:]
		case !afterFlag:
			return false
		}
		afterFlag = isFlag && !strings.Contains(arg.Text, "=")
	}
	flags := strings.Join(custom.Flags, " ")
	return len(wanted) == 0 && (flags == "" || shell.Parse(c.Args, "").Has(flags) || shell.ParseLong(c.Args, "").Has(flags))
}
