package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/gitloss"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// discardsChanges judges the commands that write over uncommitted changes. One that plainly does is refused unless the repository
// shows that nothing is lost. One that only may is refused if the repository shows a loss.
func discardsChanges(p *pass, g effect.Git) (string, bool) {
	plainly, maybe := p.overwritesEdits(g)
	if plainly || !maybe || p.Git == nil {
		return p.gitLoses(g, plainly && !p.inFreshClone(g))
	}
	loss := gitloss.Of(p.Policy, g.Command)
	return withDetail(g, loss.String()), len(loss.Of) > 0
}

func (p *pass) overwritesEdits(g effect.Git) (plainly, maybe bool) {
	const picksSide = "--ours --theirs -2 -3"
	switch g.Sub {
	case "checkout", "restore":
		if asks := g.Has("-p --patch"); asks || g.Has(picksSide) {
			return false, !asks
		}
		if g.Sub == "checkout" {
			return p.checksOutFiles(g)
		}
		named := len(g.Operands) > 0 || g.Has("--pathspec-from-file")
		return named && !g.Has("--conflict") && (!g.Has("-S --staged") || g.Has("-W --worktree")), false
	case "rm":
		everything := func(w shell.Word) bool { return shell.In(path.Clean(w.Text), ". * :") }
		forced := g.Has("-f --force") && !g.Has("--cached -n")
		return forced && slices.ContainsFunc(g.Operands, everything), forced
	case "switch":
		return g.Has("-f --force --discard-changes"), false
	case "checkout-index":
		return g.Has("-f --force") && !g.Has("--prefix"), false
	case "apply":
		return !g.Has("--check --cached --stat --numstat") && p.undoesOwnDiff(g), false
	case "diff":
		return slices.ContainsFunc(g.Command.Output.Readers, func(reader *shell.Command) bool {
			patch := reader.Options()
			return reader.Name == "patch" && !patch.Has("--dry-run -C") && patch.Has("-R --reverse") != g.Has("-R") && p.diffsWorktree(g)
		}), false
	}
	return false, false
}

// checksOutFiles tells a checkout of files from a change of branch.
func (p *pass) checksOutFiles(g effect.Git) (plainly, maybe bool) {
	overwrites := !g.Has("--conflict")
	switch {
	case overwrites && g.Has("-f --force --pathspec-from-file"):
		return true, false
	case g.Has("-b -B --orphan -t --track --detach"):
		return false, false
	case g.Dashes >= 0:
		return overwrites && len(g.Operands) > g.Dashes, false
	case len(g.Operands) != 1:
		return overwrites && len(g.Operands) > 1, false
	}
	dir, known := g.Dir()
	mayBePath := known && (strings.ContainsAny(g.Operand(0), ":?[") || p.files.Present(path.Join(dir, g.Operand(0))))
	return overwrites && p.namesFiles(g, g.Operands[0]), mayBePath
}

// namesFiles reports whether checkout's only operand is a path, not a branch.
func (p *pass) namesFiles(g effect.Git, w shell.Word) bool {
	if !w.Known {
		source := effect.Supplier(w)
		return source != nil && source.Does(program.Harm{Only: "git", Path: "diff|ls-files|status"})
	}
	if shell.Matches(w.Text, ".* /* */ :/") || strings.Contains(w.Text, "*") { // a branch cannot have such a name
		return true
	}
	if dir, known := g.Dir(); known && p.files.Present(dir) {
		// Branches are often named after a directory, and seldom after a file.
		info, err := p.Disk.Stat(path.Join(dir, w.Text))
		return err == nil && (!info.IsDir() || strings.Contains(w.Text, "/"))
	}
	const branchPrefixes = "feat*/* *fix/* chore/* release/* deps/* dependabot/* renovate/* origin/* upstream/*"
	const fileTypes = ".go .mod .sum .js .jsx .mjs .ts .tsx .vue .py .rb .rs .java .kt .swift .c .h .cc .cpp .cs .php .sh .sql .css " +
		".scss .html .md .txt .json .yml .yaml .toml .xml .lock .tf"
	return shell.In(path.Ext(w.Text), fileTypes) && !shell.Matches(w.Text, branchPrefixes) ||
		shell.Matches(path.Base(w.Text), "Makefile Dockerfile Gemfile README LICENSE")
}

// undoesOwnDiff reports whether git apply is given the uncommitted changes, and applies them backwards.
func (p *pass) undoesOwnDiff(apply effect.Git) bool {
	undoes := func(source *shell.Command) bool {
		diff := effect.ParseGit(source)
		return diff.Sub == "diff" && diff.Has("-R") != apply.Has("-R --reverse") &&
			(p.diffsWorktree(diff) || diff.Has("--cached --staged") && apply.Has("--index"))
	}
	input := apply.Command.Input
	return undoes(effect.Trace(input).Source) || undoes(effect.Supplier(input.Word)) ||
		slices.ContainsFunc(apply.Operands, func(w shell.Word) bool { return undoes(effect.Supplier(w)) })
}

// diffsWorktree reports whether git diff compares something with the files on disk, and not two saved states.
func (p *pass) diffsWorktree(diff effect.Git) bool {
	dir, known := diff.Dir()
	isPath := func(w shell.Word) bool {
		return diff.Dashes < 0 && !shell.Matches(w.Text, "*?..*") &&
			(p.namesFiles(diff, w) || known && p.files.Present(path.Join(dir, w.Text)))
	}
	revisions := diff.BeforeDashes()
	if at := slices.IndexFunc(revisions, isPath); at >= 0 {
		revisions = revisions[:at]
	}
	isRange := len(revisions) == 1 && shell.Matches(revisions[0].Text, "*..* *^!")
	return len(revisions) < 2 && !isRange && !diff.Has("--cached --staged --no-index")
}
