package destroy

import (
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// lineState is what earlier commands on a line mean for later ones.
type lineState struct {
	// cloned holds the checkouts that the line itself made, which hold no work.
	cloned map[string]bool
	// blindCd is the variable that the last cd was given, if it may be empty. The shell may then be where it was, or at home.
	blindCd string
	// unsetFails says that set -u is in force.
	unsetFails bool
	// searched counts the folders that were listed in the search for nested checkouts, and visited each look at one.
	searched, visited int
	subdirs           map[string][]string
	mounts            map[*shell.Command]mounts
	// roots is filled on first need, since resolving it reads the disk.
	roots *roots
	// losses caches what the command deleter would destroy, with one path for each kind of loss, so that the disk is read once for
	// all rules.
	losses  [lossIfUnset + 1]string
	deleter *shell.Command
	// unsaved holds what the checkpoints said of each path.
	unsaved map[string][]checkpoint.Unsaved
	files   *effect.Files
}

func (l *lineState) note(c *shell.Command) {
	switch c.Name {
	case "set":
		l.unsetFails = (l.unsetFails || c.Given("-u -o=nounset")) && !c.Given("+*u*")
	case "cd", "pushd":
		l.blindCd = ""
		if o := c.Options(); !l.unsetFails && len(o.Operands) == 1 &&
			o.Operands[0].MayBeEmpty() && len(o.Operands[0].Variables()) > 0 {
			l.blindCd = o.Operand(0)
		}
	case "git":
		if dir := rule.RepositoryMadeBy(c); dir != "" && c.Args[0].Text == "clone" {
			if l.cloned == nil {
				l.cloned = map[string]bool{}
			}
			l.cloned[dir] = true
		}
	}
}

// freshClone reports whether dir is a checkout that this line makes. If dir exists already the clone will fail, so it does not
// count.
func (p *pass) freshClone(dir string) bool {
	return p.line.cloned[dir] && dir != p.Project && !p.exists(dir)
}

func (p *pass) exists(file string) bool {
	_, err := p.Disk.Stat(file)
	return err == nil
}
