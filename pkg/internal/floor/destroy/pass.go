package destroy

import (
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// pass is one pass over the commands of a line.
type pass struct {
	*rule.Policy
	files *effect.Files

	// earlier are the commands before the present one. The next three fields sum them up.
	earlier []*shell.Command
	// cloned holds the checkouts that the line itself made, which hold no work.
	cloned map[string]bool
	// blindCd is the variable that the last cd was given, if it may be empty. The shell may then be where it was, or at home.
	blindCd string
	// unsetFails says that set -u is in force.
	unsetFails bool

	// These keep what is costly to work out again.
	roots   *roots
	folders map[string][]string
	mounts  map[*shell.Command]mounts
	unsaved map[string][]checkpoint.Unsaved
	// searched counts the folders that were listed in the search for nested checkouts, and visited each look at one.
	searched, visited int
}

func newPass(policy *rule.Policy) *pass {
	return &pass{
		Policy: policy, files: policy.Files(), cloned: map[string]bool{}, folders: map[string][]string{},
		mounts: map[*shell.Command]mounts{}, unsaved: map[string][]checkpoint.Unsaved{},
	}
}

// note keeps what c means for the commands after it.
func (p *pass) note(c *shell.Command) {
	switch c.Name {
	case "set":
		p.unsetFails = (p.unsetFails || c.Given("-u -o=nounset")) && !c.Given("+*u*")
	case "cd", "pushd":
		p.blindCd = ""
		if o := c.Options(); !p.unsetFails && len(o.Operands) == 1 && o.Operands[0].MayBeEmpty() && len(o.Operands[0].Variables()) > 0 {
			p.blindCd = o.Operand(0)
		}
	case "git":
		if dir := rule.RepositoryMadeBy(c); dir != "" && c.Args[0].Text == "clone" {
			p.cloned[dir] = true
		}
	}
}

// freshClone reports whether dir is a checkout that this line makes. If dir exists already the clone will fail, so it does not count.
func (p *pass) freshClone(dir string) bool {
	return p.cloned[dir] && dir != p.Project && !p.files.Present(dir)
}
