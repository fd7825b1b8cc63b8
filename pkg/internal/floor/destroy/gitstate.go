package destroy

import (
	"fmt"
	"path"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/floor/gitloss"
	"github.com/guard/guard/pkg/internal/shell"
)

// gitLoses is for a command that looks as if it discards work. It refuses it, unless the repository shows that nothing would be
// lost.
func (p *pass) gitLoses(c *shell.Command, discards bool) (cause string, hit bool) {
	if !discards {
		return "", false
	}
	loss := gitloss.Of(p.Policy, c)
	return withDetail(c, loss.String()), loss.Doubt != nil || len(loss.Of) > 0
}

// gitMayLose is for a command that looks harmless. It refuses it only if the repository shows that something would be lost.
func (p *pass) gitMayLose(c *shell.Command) (cause string, hit bool) {
	if p.Git == nil || !p.mayDiscard(c) {
		return "", false
	}
	loss := gitloss.Of(p.Policy, c)
	return withDetail(c, loss.String()), len(loss.Of) > 0
}

func (p *pass) mayDiscard(c *shell.Command) bool {
	sub, o := c.SubcommandOptions()
	switch {
	case sub == "rm":
		return o.Has("-f --force") && !o.Has("--cached -n")
	case !shell.In(sub, "checkout restore") || o.Has("-p --patch"):
		return false
	case o.Has("--ours --theirs -2 -3"):
		return true
	case sub == "restore" || len(o.Operands) != 1 || o.Dashes >= 0 || o.Has("-b -B --orphan -t --track --detach"):
		return false
	}
	dir, known := gitDir(c)
	return known && (strings.ContainsAny(o.Operand(0), ":?[") || p.exists(path.Join(dir, o.Operand(0))))
}

// leasesProtected refuses a push with a lease that goes to a protected branch without naming it.
func (p *pass) leasesProtected(c *shell.Command, o shell.Options) (cause string, hit bool) {
	if o.Has("--force-with-lease") {
		for _, branch := range gitloss.Pushes(p.Policy, c) {
			if branch = strings.TrimPrefix(branch, "refs/heads/"); wildcard.Any(p.ProtectedBranches, branch) {
				return withDetail(c, "it pushes to the protected branch "+branch), true
			}
		}
	}
	return "", false
}

// withDetail cuts the command short to leave the detail room in a refusal.
func withDetail(c *shell.Command, detail string) string {
	if detail == "" {
		return c.String()
	}
	return fmt.Sprintf("%.60s: %s", c, detail)
}
