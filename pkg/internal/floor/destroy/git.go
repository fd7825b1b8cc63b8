package destroy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/gitloss"
	"github.com/guard/guard/pkg/internal/shell"
)

var gitRules = []definition{
	{
		ID:     "git.reset-hard",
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
		matchGit: func(p *pass, g effect.Git) (string, bool) {
			hit := g.Sub == "reset" && g.Has("--hard") || g.Sub == "read-tree" && g.Has("--reset") && g.Has("-u")
			return p.gitLoses(g, hit && !p.inFreshClone(g))
		},
	},
	{
		ID:     "git.discard",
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
		matchGit: discardsChanges,
	},
	{
		ID:     "git.clean",
		Reason: "this deletes untracked files, which git cannot bring back",
		Next:   "list them with `git clean -nd` and delete the ones you made by name, or run `git stash -u`",
		Hits: []string{
			`git clean -fd`, `git clean --force -X`, `git clean -fd src/`,
			`git clean -fdx -e node_modules`, `git -c clean.requireForce=false clean -d`,
		},
		Misses: []string{
			`git clean -ndx`, `git clean -fdn`, `git clean --dry-run -f`, `git clean -fdx dist web/node_modules`, `git clean -i`,
		},
		matchGit: cleansUntracked,
	},
	{
		ID:     "git.push-force",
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
		matchGit: forcesPush,
	},
	{
		ID:     "git.push-delete",
		Reason: "this deletes a branch or a tag on the remote",
		Next:   "leave it there, and tell the user which one can go",
		Hits: []string{
			`git push origin --delete topic`, `git push -d origin v1.0`, `git push origin :topic`, `git push --prune origin 'refs/heads/*'`,
		},
		Misses: []string{`git push origin HEAD:topic`, `git fetch --prune`, `git remote prune origin`, `git push --dry-run origin :topic`},
		matchGit: func(_ *pass, g effect.Git) (string, bool) {
			emptySource := func(w shell.Word) bool { return shell.Matches(w.Text, ":?* +:?*") }
			return g.Command.String(), g.Sub == "push" && !g.Has("-n") &&
				(g.Has("-d --delete --prune") || slices.ContainsFunc(g.Operands, emptySource))
		},
	},
	{
		ID:     "git.branch-delete",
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
		matchGit: func(p *pass, g effect.Git) (string, bool) {
			forced := g.Has("-D") || g.Has("-d --delete") && g.Has("-f --force")
			return p.gitLoses(g, g.Sub == "branch" && forced && !g.Has("-r --remotes") ||
				g.Sub == "update-ref" && g.Has("-d") && shell.Matches(g.Operand(0), "refs/heads/* HEAD"))
		},
	},
	{
		ID:     "git.stash-drop",
		Reason: "this destroys stashed work",
		Next:   "leave the stash, or restore it with `git stash pop`",
		Hits:   []string{`git stash drop`, `git stash clear`, `git -C app stash drop -q 'stash@{1}'`, `git update-ref -d refs/stash`},
		Misses: []string{`git stash pop`, `git stash push -m drop`, `git stash -m clear`, `git stash list`},
		matchGit: func(p *pass, g effect.Git) (string, bool) {
			return p.gitLoses(g, g.Sub == "stash" && g.Is("drop clear") && g.Dashes != 0 ||
				g.Sub == "update-ref" && g.Has("-d") && g.Is("refs/stash"))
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
		ID:     "git.worktree-remove",
		Reason: "this deletes a worktree together with its uncommitted work",
		Next:   "commit or stash there, then run `git worktree remove` without --force",
		Hits:   []string{`git worktree remove --force ../project-fix`, `git worktree remove -f .worktrees/fix`},
		Misses: []string{`git worktree remove ../project-fix`, `git worktree add -f ../project-fix`},
		matchGit: func(p *pass, g effect.Git) (string, bool) {
			return p.gitLoses(g, g.Sub == "worktree" && g.Is("remove") && g.Has("-f --force"))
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

// gitLoses refuses a command that looks as if it discards work, unless the repository shows that nothing would be lost.
func (p *pass) gitLoses(g effect.Git, discards bool) (cause string, hit bool) {
	if !discards {
		return "", false
	}
	loss := gitloss.Of(p.Policy, g.Command)
	return withDetail(g, loss.String()), loss.Doubt != nil || len(loss.Of) > 0
}

// withDetail cuts the command short to leave the detail room in a refusal.
func withDetail(g effect.Git, detail string) string {
	if detail == "" {
		return g.Command.String()
	}
	return fmt.Sprintf("%.60s: %s", g.Command, detail)
}

func (p *pass) inFreshClone(g effect.Git) bool {
	dir, known := g.Dir()
	return known && p.freshClone(dir)
}

func cleansUntracked(p *pass, g effect.Git) (string, bool) {
	forced := g.Sub == "clean" && (g.Has("-f --force") || g.Command.Given("clean.require?orce=*"))
	if !forced || g.Has("-n -i --interactive") || p.inFreshClone(g) {
		return "", false
	}
	paths := g.Operands
	dir, known := g.Dir()
	if len(paths) == 0 && known && p.Project != "" && strings.HasPrefix(dir, p.Project+"/") && !p.files.Present(dir+"/.git") {
		paths = []shell.Word{shell.Lit(p.files.Shown(dir))} // git cleans the folder that it runs in
	}
	if len(paths) == 0 || slices.ContainsFunc(paths, func(w shell.Word) bool { return !isRegenerable(w.Text) }) {
		return p.gitLoses(g, true)
	}
	loss := gitloss.OfCleanedOutput(p.Policy, g.Command)
	return withDetail(g, loss.String()), len(loss.Of) > 0
}

// forcesPush refuses a push that is forced outright, and one with a lease that goes to a protected branch.
func forcesPush(p *pass, g effect.Git) (string, bool) {
	if g.Sub != "push" || g.Has("-n") {
		return "", false
	}
	isForced := func(refspec shell.Word) bool {
		return shell.Matches(refspec.Text, "+*") && !shell.Matches(refspec.Text, "+:*")
	}
	if forced := g.Has("-f --force --mirror") || slices.ContainsFunc(g.From(1), isForced); forced || !g.Has("--force-with-lease") {
		return g.Command.String(), forced
	}
	var named []string
	for _, refspec := range shell.Texts(g.From(1)) {
		named = append(named, refspec[strings.LastIndexByte(refspec, ':')+1:])
	}
	for _, lease := range g.Values("--force-with-lease") {
		branch, _, _ := strings.Cut(lease.Text, ":")
		named = append(named, branch)
	}
	if _, found := p.protectedAmong(named); found || g.Has("--all --branches") {
		return g.Command.String(), true
	}
	branch, found := p.protectedAmong(gitloss.Pushes(p.Policy, g.Command))
	return withDetail(g, "it pushes to the protected branch "+branch), found
}

func (p *pass) protectedAmong(refs []string) (branch string, found bool) {
	for _, ref := range refs {
		if branch = strings.TrimPrefix(ref, "refs/heads/"); wildcard.Any(p.ProtectedBranches, branch) {
			return branch, true
		}
	}
	return "", false
}
