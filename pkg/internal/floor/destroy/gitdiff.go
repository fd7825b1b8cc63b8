package destroy

import (
	"path"
	"slices"

	"github.com/guard/guard/pkg/internal/shell"
)

// undoesOwnDiff reports whether git apply is given the uncommitted changes, and applies them backwards.
func (p *pass) undoesOwnDiff(apply *shell.Command, o shell.Options) bool {
	piped, _ := origin(apply.Input)
	sources := []*shell.Command{piped}
	for _, w := range append(slices.Clip(o.Operands), apply.Input.Word) {
		sources = append(sources, supplier(w))
	}
	return slices.ContainsFunc(sources, func(source *shell.Command) bool {
		if source == nil || source.Name != "git" {
			return false
		}
		sub, diff := source.SubcommandOptions()
		return sub == "diff" && diff.Has("-R") != o.Has("-R --reverse") &&
			(p.diffsWorktree(source, diff) || diff.Has("--cached --staged") && o.Has("--index"))
	})
}

// diffsWorktree reports whether git diff compares something with the files on disk, and not two saved states.
func (p *pass) diffsWorktree(c *shell.Command, o shell.Options) bool {
	revisions := o.Operands
	if o.Dashes >= 0 {
		revisions = revisions[:o.Dashes]
	} else if at := slices.IndexFunc(revisions, func(w shell.Word) bool {
		dir, known := gitDir(c)
		return !shell.Matches(w.Text, "*?..*") && (p.namesFiles(c, w) || known && p.exists(path.Join(dir, w.Text)))
	}); at >= 0 {
		revisions = revisions[:at]
	}
	isRange := len(revisions) == 1 && shell.Matches(revisions[0].Text, "*..* *^!")
	return len(revisions) < 2 && !isRange && !o.Has("--cached --staged --no-index")
}
