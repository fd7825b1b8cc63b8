package readonly

const (
	gitDiffFlags = `-abDmpRrstuwWz -BCMUl? -SGI: --no-* --stat --stat-* --numstat --shortstat --dirstat --summary --compact-summary
		--name-only --name-status --raw --patch --patch-with-stat --unified --color --color-* --word-diff --word-diff-regex=
		--cached --staged --merge-base --check --exit-code --quiet --ignore-* --diff-filter= --diff-algorithm= --minimal
		--patience --histogram --find-renames --find-copies --find-copies-harder --function-context --full-index --binary
		--abbrev --relative --submodule --text --src-prefix= --dst-prefix= --inter-hunk-context= --pickaxe-* --root --cc -c
		--ours --theirs --base --diff-merges= --ws-error-highlight= `
	gitLogFlags = gitDiffFlags + `-# -EFgiPq -nL= --oneline --graph --decorate --pretty --format --date= --abbrev-commit --all
		--branches --tags --remotes --exclude= --not --max-count= --skip= --since= --after= --until= --before= --author=
		--committer= --grep: --all-match --invert-grep --regexp-ignore-case --extended-regexp --fixed-strings --perl-regexp
		--merges --merge --first-parent --follow --reverse --topo-order --date-order --author-date-order --ancestry-path
		--left-right --left-only --right-only --cherry --cherry-* --boundary --parents --children --source --full-history
		--full-diff --simplify-* --walk-reflogs --reflog --relative-date --min-parents --max-parents --use-mailmap --mailmap
		--notes --show-notes --show-signature --count --objects --disk-usage --stdin`
	gitRefFlags = `-i --list --no-color --no-column --color --column --ignore-case --contains --no-contains --merged --no-merged
		--points-at= --sort= --format= `
	gitConfigFlags = `-lz -f= --list --get --get-all --get-regexp --get-urlmatch --global --system --local --worktree --file=
		--show-origin --show-scope --name-only --null --includes --bool --int --path --type= --default= --all --regexp`
	ghFlags = `-R= -q= -L= --repo= --json= --jq= --template= --limit= `
)

// gitTools are version control and its hosts.
var gitTools = []tool{
	{names: "git", flags: `-P -Cc= --no-pager --no-optional-locks --no-replace-objects --literal-pathspecs --git-dir= --work-tree=`,
		options: vetGitOptions, subs: []tool{
			{names: `status|rev-parse|describe|ls-files|ls-tree|merge-base|name-rev|show-ref|show-branch|for-each-ref|cherry,
				check-ignore|check-attr|check-mailmap|check-ref-format|count-objects|verify-pack|patch-id|var|version,
				worktree|notes|sparse-checkout list, notes show, bisect log`, traits: namesOnly, flags: "*"},
			{names: "help", operands: none, flags: "-ag --all --guides"},
			{names: "format-patch", needs: "--stdout", flags: "-# --stdout --stat --no-stat --root"},
			{names: "diff|diff-tree|diff-index|diff-files|range-diff, stash show", flags: gitDiffFlags + "--include-untracked --pretty"},
			{names: "log|show|whatchanged|rev-list, stash list, reflog show|list|exists", flags: gitLogFlags},
			{names: "shortlog", flags: "-sne --summary --numbered --email --group= " + gitLogFlags},
			{names: "reflog", flags: gitLogFlags, vet: vetReflog},
			{names: "blame|annotate", flags: `-bcefklnpstw -CM? -L= --porcelain --line-porcelain --show-* --date= --since= --abbrev
				--root --reverse --first-parent --ignore-rev= --ignore-revs-file= --color-*`},
			{names: "grep", traits: patternFirst, flags: `-# -acEFGhHiIlLnoPpqrvwWz -e: -ABCfm= --no-color --no-recursive --cached --untracked --and --or --not --all-match
				--line-number --ignore-case --word-regexp --invert-match --extended-regexp --fixed-strings --perl-regexp --count
				--name-only --files-with-matches --files-without-match --only-matching --full-name --heading --break --color
				--column --quiet --show-function --function-context --recurse-submodules --exclude-standard --context=
				--after-context= --before-context= --max-depth= --max-count=`},
			{names: "cat-file", flags: "-epst --batch --batch-check --batch-all-objects --buffer --unordered"},
			{names: "ls-remote", traits: sends, vet: vetRemote, flags: "-hqt --heads --branches --tags --refs --symref --get-url --exit-code --quiet --sort="},
			{names: "branch", traits: printsNoFile, vet: vetRefListing, flags: gitRefFlags + "-alrv --all --remotes --verbose --show-current --abbrev --no-abbrev"},
			{names: "tag", traits: printsNoFile, vet: vetRefListing, flags: gitRefFlags + "-l -n?"},
			{names: "remote", traits: bare, flags: "-v --verbose", subs: []tool{
				{names: "show|get-url", traits: sends, vet: vetRemote, flags: "-n --push --all"},
			}},
			{names: "config get|list", flags: gitConfigFlags, vet: vetGitSettingNames},
			{names: "config", flags: gitConfigFlags, vet: vetGitConfig},
			{names: "symbolic-ref", operands: 1, flags: "-q --quiet --short"},
			{names: "submodule status|summary", flags: "--recursive --cached"},
			{names: "submodule", operands: none},
			{names: "hash-object", flags: "-t= --stdin --no-filters"},
			{names: "fsck", flags: "--no-* --full --strict --unreachable --dangling --connectivity-only --name-objects"},
			{names: "verify-commit|verify-tag, bundle verify|list-heads", flags: "-v"},
			{names: "lfs ls-files|status|version", flags: "-lsn --long --size --name-only --all"},
			{names: "clean", traits: namesOnly, needs: "-n --dry-run", flags: "-dfnqxX -e= --dry-run --force --exclude="},
			{names: "add|rm|mv", traits: namesOnly, needs: "-n --dry-run", flags: "-nAfruv --dry-run --all --update --cached --verbose"},
			{names: "prune, worktree prune", needs: "-n --dry-run", flags: "-nv --dry-run --verbose"},
			{names: "apply", needs: "--check --stat --numstat --summary", flags: "-vR -p= --check --stat --numstat --summary --verbose --reverse --cached"},
		}},
	{names: "gh", traits: printsNoFile, flags: "-R= --repo=", each: ghFlags, vet: vetGh, subs: []tool{
		{names: "auth status", flags: "-a -h= --active --hostname="},
		{names: "api", traits: sends, operands: 1, vet: vetAPI, flags: "-i -XHfFpt= --method= --header= --field= --raw-field= --hostname= --paginate --slurp --include --silent"},
		{names: "run list|ls", flags: "-a -bcestuw= --all --branch= --commit= --created= --event= --status= --user= --workflow="},
		{names: "run view|watch", flags: "-v -ajit= --log --log-failed --verbose --exit-status --compact --job= --attempt= --interval="},
		{names: `pr|issue|workflow|release|repo|label|gist|cache|secret|variable|ruleset|project|org|extension|alias|ssh-key|gpg-key list|ls,
			pr|issue|workflow|release|repo|gist|ruleset|project view, pr|issue status, pr diff|checks, project item-list|field-list,
			search repos|issues|prs|commits|code, status|version`, flags: "* -S: --search:", except: "-w --web"},
	}},
	{names: "glab", each: "-R= --repo= -F= --output= -P= --per-page= -Ac --all --comments --closed --merged --assignee= --author= --label=", subs: []tool{
		{names: "mr|issue|ci|release|repo list|view, mr diff, ci status|trace"},
	}},
	{names: "hg", each: "-v -lr= --limit= --rev= --stat", subs: []tool{{names: "status|st|log|diff|summary|branches|heads|tags|annotate|cat|root|id"}}},
	{names: "svn", each: "-qvuR -clr= --limit= --revision= --verbose --xml --summarize", subs: []tool{{names: "status|st|log|diff|info|list|ls|cat|blame"}}},
}
