package destroy

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// inScratchRepository reports whether a git rule need not apply, because git works in a repository in a temporary folder,
// which it could as well delete whole. A push reaches beyond the repository, and so may a worktree's removal.
func (p *pass) inScratchRepository(d *definition, g effect.Git) bool {
	if g.Sub == "" || !strings.HasPrefix(d.ID, "git.") || strings.HasPrefix(d.ID, "git.push") || d.ID == "git.worktree-remove" {
		return false
	}
	dir, known := g.Dir()
	movesRepository := func(c *shell.Command) bool {
		return assigns(c, "GIT_DIR GIT_WORK_TREE GIT_COMMON_DIR GIT_INDEX_FILE", "*") ||
			c.Name == "git" && shell.Mentions(strings.ToLower(c.String()), "core.worktree --separate-git-dir")
	}
	if !known || !p.IsTemporary(dir) || movesRepository(g.Command) || slices.ContainsFunc(p.earlier, movesRepository) {
		return false
	}
	scratch, found := p.ScratchRepository(dir, p.earlier)
	return scratch && (found || p.surelyIn(dir, g.Command))
}

// surelyIn reports whether c runs in dir or not at all. After `cd /tmp/gone;` it would run where the shell was before.
func (p *pass) surelyIn(dir string, c *shell.Command) bool {
	leadsThere := func(other *shell.Command) bool {
		return slices.ContainsFunc(other.Args, func(w shell.Word) bool {
			file, _ := other.Path(w)
			return file == dir
		})
	}
	for s := c.Needs; s != nil; s = s.Earlier {
		if shell.In(s.Command.Name, "cd pushd") && leadsThere(s.Command) {
			return true
		}
	}
	return !disk.Within(c.Dir, dir) && !p.IsTemporary(c.Dir) || p.files.Present(dir) || strings.HasPrefix(dir, shell.NewFolderPrefix) ||
		slices.ContainsFunc(p.earlier, func(other *shell.Command) bool { return other.Name == "mkdir" && leadsThere(other) })
}

// assigns reports whether c is given a variable whose name and value match the patterns.
func assigns(c *shell.Command, names, values string) bool {
	return slices.ContainsFunc(c.Assigns,
		func(a shell.Assign) bool { return shell.Matches(a.Name, names) && shell.Matches(a.Value.Text, values) })
}
