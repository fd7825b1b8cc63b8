package rule

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// IsTemporary reports whether a path, after symlinks, lies below a temporary folder and has no part in the project or in home.
func (p *Policy) IsTemporary(file string) bool {
	file = p.Disk.Resolve(file)
	for _, root := range append([]string{p.Project, p.Home}, p.Worktrees...) {
		if root == "" {
			continue
		}
		if root = p.Disk.Resolve(root); disk.Within(file, root) || disk.Within(root, file) {
			return false
		}
	}
	return slices.ContainsFunc(p.TempDirs, func(temp string) bool { return disk.Within(path.Dir(file), p.Disk.Resolve(temp)) })
}

// ScratchRepository reports whether dir is temporary, and any repository around it is too. A linked worktree is not: it shares
// branches and stashes with a repository elsewhere. found says that there is a repository, on the disk or made by an earlier command.
func (p *Policy) ScratchRepository(dir string, earlier []*shell.Command) (scratch, found bool) {
	if !p.IsTemporary(dir) {
		return false, false
	}
	for _, c := range earlier {
		if c.Name == "ln" || c.Name == "mv" && slices.ContainsFunc(c.Args, func(w shell.Word) bool { return p.leavesTemp(c, w) }) {
			return false, false // it may put something lasting there
		}
		if g := effect.ParseGit(c); g.Sub == "worktree" && g.Is("add move") {
			return false, false
		}
	}
	for top := p.Disk.Resolve(dir); len(top) > 1; top = path.Dir(top) {
		if info, err := p.Disk.Stat(top + "/.git"); err == nil {
			scratch = info.IsDir() && p.IsTemporary(top+"/.git")
			return scratch, scratch
		}
	}
	return true, slices.ContainsFunc(earlier, func(c *shell.Command) bool { return disk.Within(dir, RepositoryMadeBy(c)) })
}

func (p *Policy) leavesTemp(c *shell.Command, w shell.Word) bool {
	file, known := c.Path(w)
	return !strings.HasPrefix(w.Text, "-") && (!known || !p.IsTemporary(file))
}

// RepositoryMadeBy returns the folder of the repository that git init or git clone makes, or "".
func RepositoryMadeBy(c *shell.Command) string {
	g, into := effect.ParseGit(c), shell.Lit(".")
	switch {
	case !shell.In(g.Sub, "init clone"):
		return ""
	case g.Sub == "clone" && len(g.Operands) < 2:
		into = shell.Lit(strings.TrimSuffix(path.Base(g.Operand(0)), ".git"))
	case len(g.Operands) > 0:
		into = g.Operands[len(g.Operands)-1]
	}
	if dir, known := g.Path(into); known {
		return dir
	}
	return ""
}
