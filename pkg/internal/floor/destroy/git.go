package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/floor/gitloss"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

var gitRules = []definition{
	{
		ID: "git.reset-hard", programs: "git",
		Reason: "this discards uncommitted work",
		Next:   "run `git stash` first and then `git reset --keep`, or use `git reset --soft`",
		Hits: []string{
			`git reset --hard`, `cd app && "git" -C lib reset --hard HEAD~1`,
			`git reset origin/main --hard`, `git read-tree --reset -u HEAD`,
		},
		Misses: []string{
			`git reset --soft HEAD~1`, `git reset HEAD app.go`, `git reset --keep origin/main`,
			`echo "git reset --hard"`, `git reset --hard --help`,
			`git clone https://example.com/sdk.git /tmp/sdk && cd /tmp/sdk && git reset --hard v1.2.0`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			hit := sub == "reset" && o.Has("--hard --har --ha") || sub == "read-tree" && o.Has("--reset") && o.Has("-u")
			return p.gitLoses(c, hit && !p.inFreshClone(c))
		},
	},
	{
		ID: "git.discard", programs: "git",
		Reason: "this overwrites uncommitted changes, which git cannot bring back",
		Next:   "set the changes aside with `git stash push -- PATH`, which can be undone",
		Hits: []string{
			`git restore src/app.ts`, `git restore -SW .`, `git checkout .`,
			`git checkout -- Makefile`, `git checkout HEAD~2 src`, `git checkout src/app.ts`,
			`git checkout -f main`, `git switch --discard-changes main`, `git checkout-index -fa`,
			`git rm -rf .`, `git diff --name-only | xargs git checkout`,
		},
		Misses: []string{
			`git restore --staged .`, `git checkout --theirs -- go.sum`,
			`git restore --ours go.sum`, `git checkout main`, `git checkout v1.2.3`,
			`git checkout -b fix/app.js origin/main`, `git checkout release/2.x`,
			`git checkout deps/bump-chart.js`, `git checkout "$branch"`, `git checkout main --`,
			`git switch -c topic`, `git rm -rf legacy`, `git rm -rf --cached .`,
			`git rebase --abort`, `git checkout-index -fa --prefix=/tmp/export/`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) {
			if p.discardsChanges(c) {
				return p.gitLoses(c, !p.inFreshClone(c))
			}
			return p.gitMayLose(c)
		},
	},
	{
		ID: "git.clean", programs: "git",
		Reason: "this deletes untracked files, which git cannot bring back",
		Next:   "list them with `git clean -nd` and delete the ones you made by name, or run `git stash -u`",
		Hits: []string{
			`git clean -fd`, `git clean --force -X`, `git clean -fd src/`,
			`git clean -fdx -e node_modules`, `git -c clean.requireForce=false clean -d`,
		},
		Misses: []string{
			`git clean -ndx`, `git clean -fdn`, `git clean --dry-run -f`, `git clean -fdx dist web/node_modules`, `git clean -i`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			if sub != "clean" || o.Has("-n -i --interactive") || !o.Has("-f --force") && !c.Given("clean.require?orce=*") {
				return "", false
			}
			onlyOutput := len(o.Operands) > 0 && !slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return !isRegenerable(w.Text) })
			if onlyOutput && !p.inFreshClone(c) {
				loss := gitloss.OfCleanedOutput(p.Policy, c)
				return withDetail(c, loss.String()), len(loss.Of) > 0
			}
			return p.gitLoses(c, !p.inFreshClone(c))
		},
	},
	{
		ID: "git.push-force", programs: "git",
		Reason: "this overwrites history on the remote",
		Next:   "use `git push --force-with-lease` on a branch of your own, or add a commit with `git revert`",
		Hits: []string{
			`git push -f`, `git push origin topic --force`, `git push -uf origin topic`,
			`git push origin +topic`, `git push --mirror backup`,
			`git push --force-with-lease origin main`, `git push --force-with-lease origin HEAD:refs/heads/master`,
			`git push --force-with-lease=main:abc123`, `git push --force-with-lease --all`,
		},
		Misses: []string{
			`git push origin main`, `git push --force-with-lease`,
			`git push --force-with-lease --force-if-includes origin topic`, `git push --force-with-lease origin main:topic`,
			`git push -fn`, `git push --follow-tags`, `git push -o ci.skip origin topic`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			if sub != "push" || o.Has("-n") {
				return "", false
			}
			if p.forcesPush(o) {
				return c.String(), true
			}
			return p.leasesProtected(c, o)
		},
	},
	{
		ID: "git.push-delete", programs: "git",
		Reason: "this deletes a branch or a tag on the remote",
		Next:   "leave it there, and tell the user which one can go",
		Hits: []string{
			`git push origin --delete topic`, `git push -d origin v1.0`, `git push origin :topic`, `git push --prune origin 'refs/heads/*'`,
		},
		Misses: []string{`git push origin HEAD:topic`, `git fetch --prune`, `git remote prune origin`, `git push --dry-run origin :topic`},
		match: func(_ *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			emptySource := func(w shell.Word) bool { return shell.Matches(w.Text, ":?* +:?*") }
			return c.String(), sub == "push" && !o.Has("-n") &&
				(o.Has("-d --delete --prune") || slices.ContainsFunc(o.Operands, emptySource))
		},
	},
	{
		ID: "git.branch-delete", programs: "git",
		Reason: "this deletes a branch even if its commits are merged nowhere",
		Next:   "use `git branch -d`, which deletes only what is merged",
		Hits: []string{
			`git branch -D topic`, `git branch --delete --force topic`,
			`git branch | grep -v main | xargs git branch -D`, `git update-ref -d refs/heads/topic`,
		},
		Misses: []string{
			`git branch -d topic`, `git branch -f topic HEAD~1`, `git branch -M main`,
			`git branch -rD origin/topic`, `git tag -d v1.0`, `git update-ref -d refs/original/refs/heads/main`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			forced := o.Has("-D") || o.Has("-d --delete") && o.Has("-f --force")
			return p.gitLoses(c, sub == "branch" && forced && !o.Has("-r --remotes") ||
				sub == "update-ref" && o.Has("-d") && shell.Matches(o.Operand(0), "refs/heads/* HEAD"))
		},
	},
	{
		ID: "git.stash-drop", programs: "git",
		Reason: "this destroys stashed work",
		Next:   "leave the stash, or restore it with `git stash pop`",
		Hits:   []string{`git stash drop`, `git stash clear`, `git -C app stash drop -q 'stash@{1}'`, `git update-ref -d refs/stash`},
		Misses: []string{`git stash pop`, `git stash push -m drop`, `git stash -m clear`, `git stash list`},
		match: func(p *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			return p.gitLoses(c, sub == "stash" && o.Is("drop clear") && o.Dashes != 0 ||
				sub == "update-ref" && o.Has("-d") && o.Is("refs/stash"))
		},
	},
	{
		ID:     "git.expire",
		Reason: "this destroys the reflog or the unreachable commits that lost work is recovered from",
		Next:   "run `git gc` with its default grace period",
		Hits: []string{
			`git reflog expire --expire=now --all`, `git reflog delete 'HEAD@{1}'`,
			`git gc --prune=now`, `git prune`, `git -c gc.pruneExpire=now gc`,
		},
		Misses: []string{
			`git reflog`, `git gc --aggressive`, `git gc --prune=2.weeks.ago`,
			`git prune -n`, `git worktree prune`, `git reflog expire --dry-run --all`,
		},
	},
	{
		ID:     "git.rewrite",
		Reason: "this rewrites the repository's whole history",
		Next:   "make the change in a new commit, and leave rewriting to the user",
		Hits: []string{
			`git filter-repo --path secrets --invert-paths --force`,
			`git filter-branch -f --tree-filter 'rm x' HEAD`, `bfg --delete-files '*.zip'`,
		},
		Misses: []string{`git filter-repo --analyze`, `git rebase -i HEAD~3`, `git commit --amend`},
	},
	{
		ID: "git.worktree-remove", programs: "git",
		Reason: "this deletes a worktree together with its uncommitted work",
		Next:   "commit or stash there, then run `git worktree remove` without --force",
		Hits:   []string{`git worktree remove --force ../project-fix`, `git worktree remove -f .worktrees/fix`},
		Misses: []string{`git worktree remove ../project-fix`, `git worktree add -f ../project-fix`},
		match: func(p *pass, c *shell.Command) (string, bool) {
			sub, o := c.SubcommandOptions()
			return p.gitLoses(c, sub == "worktree" && o.Is("remove") && o.Has("-f --force"))
		},
	},
	{
		ID:     "git.submodule-force",
		Reason: "this discards uncommitted work in submodules",
		Next:   "run it without --force, as in `git submodule update --init`",
		Hits:   []string{`git submodule deinit -f --all`, `git submodule update --init --force`},
		Misses: []string{
			`git submodule update --init --recursive`, `git submodule deinit libs/old`, `git submodule add -f https://example.com/x.git`,
		},
	},
	{
		ID:     "vcs.discard",
		Reason: "this discards uncommitted work",
		Next:   "commit or shelve the changes first",
		Hits:   []string{`hg update -C`, `hg purge`, `hg revert --all --no-backup`, `svn revert -R .`, `gh repo sync --force`},
		Misses: []string{`hg update default`, `hg purge --print`, `svn update`, `gh repo sync`},
	},
}

// gitDir returns the directory that a git command works in, after -C.
func gitDir(c *shell.Command) (string, bool) {
	o := c.Leading()
	dir, ok := o.Value("-C")
	if !ok {
		dir = shell.Lit(".")
	}
	abs, known := c.Path(dir)
	return abs, known && c.Local() && len(o.Values("-C")) < 2 && !o.Has("--git-dir --work-tree")
}

func (p *pass) inFreshClone(c *shell.Command) bool {
	dir, known := gitDir(c)
	return known && p.freshClone(dir)
}

func (p *pass) discardsChanges(c *shell.Command) bool {
	sub, o := c.SubcommandOptions()
	picksSide := o.Has("--ours --theirs -2 -3 --conflict -p --patch")
	switch sub {
	case "restore":
		named := len(o.Operands) > 0 || o.Has("--pathspec-from-file")
		return named && !picksSide && (!o.Has("-S --staged") || o.Has("-W --worktree"))
	case "switch":
		return o.Has("-f --force --discard-changes")
	case "apply":
		return !o.Has("--check --cached --stat --numstat") && p.undoesOwnDiff(c, o)
	case "diff":
		return slices.ContainsFunc(c.Output.Readers, func(reader *shell.Command) bool {
			patch := reader.Options()
			return reader.Name == "patch" && !patch.Has("--dry-run -C") && patch.Has("-R --reverse") != o.Has("-R") && p.diffsWorktree(c, o)
		})
	case "checkout-index":
		return o.Has("-f --force") && !o.Has("--prefix")
	case "rm":
		everything := func(w shell.Word) bool { return shell.In(path.Clean(w.Text), ". * :") }
		return o.Has("-f --force") && !o.Has("--cached -n") && slices.ContainsFunc(o.Operands, everything)
	case "checkout":
		switch {
		case picksSide:
			return false
		case o.Has("-f --force --pathspec-from-file"):
			return true
		case o.Has("-b -B --orphan -t --track --detach"):
			return false
		case o.Dashes >= 0:
			return len(o.Operands) > o.Dashes
		}
		return len(o.Operands) > 1 || len(o.Operands) == 1 && p.namesFiles(c, o.Operands[0])
	}
	return false
}

// namesFiles reports whether checkout's only operand is a path, not a branch.
func (p *pass) namesFiles(c *shell.Command, w shell.Word) bool {
	if !w.Known {
		source := supplier(w)
		return source != nil && source.Does(program.Harm{Only: "git", Path: "diff|ls-files|status"})
	}
	if shell.Matches(w.Text, ".* /* */ :/") || strings.Contains(w.Text, "*") { // a branch cannot have such a name
		return true
	}
	if dir, known := gitDir(c); known && p.exists(dir) {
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

func (p *pass) forcesPush(o shell.Options) bool {
	refspecs := shell.Texts(o.From(1))
	if o.Has("-f --force --mirror") ||
		slices.ContainsFunc(refspecs, func(r string) bool { return shell.Matches(r, "+*") && !shell.Matches(r, "+:*") }) {
		return true
	}
	if !o.Has("--force-with-lease") {
		return false
	}
	var branches []string
	for _, refspec := range refspecs {
		branches = append(branches, refspec[strings.LastIndexByte(refspec, ':')+1:])
	}
	for _, lease := range o.Values("--force-with-lease") {
		branch, _, _ := strings.Cut(lease.Text, ":")
		branches = append(branches, branch)
	}
	return o.Has("--all --branches") || slices.ContainsFunc(branches, func(branch string) bool {
		return wildcard.Any(p.ProtectedBranches, strings.TrimPrefix(branch, "refs/heads/"))
	})
}
