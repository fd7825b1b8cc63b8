package program

// vcsFamily holds version control and its hosts.
var vcsFamily = []Program{
	{
		Names: "git", Is: FullyDeclared | Entrypoint,
		Global: "-C -c --git-dir --work-tree --namespace --config-env --super-prefix --attr-source",
		Syntax: &gitSyntax, About: "-v", Help: "--help -h", HelpDepth: 1,
		Runs: &Runs{By: AsGit, Example: "git bisect run ls -l"},
		Reads: &Safe{
			CheckFlags: GitSettings, Switches: "-P --no-pager --no-optional-locks --no-replace-objects --literal-pathspecs",
			Values: "-C -c --git-dir --work-tree",
			Subcommands: []Safe{
				{
					Path: `
						status|rev-parse|describe|ls-files|ls-tree|merge-base|name-rev|show-ref|show-branch|for-each-ref|cherry,
						check-ignore|check-attr|check-mailmap|check-ref-format|count-objects|verify-pack|patch-id|var|version,
						worktree|notes|sparse-checkout list, notes show, bisect log`,
					Traits: NamesOnly, Switches: "*", Example: "git show-branch --list",
				},
				{Path: "help", Operands: None, Switches: "-a -g --all --guides", Example: "git help -a"},
				{
					Path: "format-patch", With: "--stdout", Switches: "-NUM --stdout --stat --no-stat --root",
					Example: "git format-patch --stdout",
				},
				{
					Path: "diff|diff-tree|diff-index|diff-files|range-diff, stash show", Switches: "--include-untracked --pretty",
					Also: &gitDiffFlags, Example: "git stash show --stat",
				},
				{
					Path: "log|show|whatchanged|rev-list, stash list, reflog show|list|exists", Also: &gitLogFlags,
					Example: "git reflog show main",
				},
				{
					Path: "shortlog", Switches: "-n -e --numbered --email", Values: "--group", Also: &gitLogFlags,
					Example: "git shortlog -sne v4.1.0..HEAD",
				},
				{Path: "reflog", Check: GitReflog, Also: &gitLogFlags, Example: "git reflog -10"},
				{
					Path: "blame|annotate",
					Switches: `-b -c -e -f -k -l -n -p -s -t -w --porcelain --line-porcelain --show-* --abbrev --root
						--reverse --first-parent --color-*`,
					Values: "-L --date --since --ignore-rev --ignore-revs-file", Attached: "-C -M",
					Example: "git blame -L 40,60 -w src/db.py",
				},
				{
					Path: "grep", Traits: PatternFirst,
					Switches: `-NUM -a -c -E -F -G -h -H -i -I -l -L -n -o -P -p -q -r -v -w -W -z --no-color --no-recursive
						--cached --untracked --and --or --not --all-match --line-number --ignore-case --word-regexp --invert-match
						--extended-regexp --fixed-strings --perl-regexp --count --name-only --files-with-matches --files-without-match
						--only-matching --full-name --heading --break --color --column --quiet --show-function --function-context
						--recurse-submodules --exclude-standard`,
					Values: "-A -B -C -f -m --context --after-context --before-context --max-depth --max-count", Patterns: "-e",
					Example: "git grep -n 'deprecated' -- '*.rs'",
				},
				{
					Path: "cat-file", Switches: "-e -p -s -t --batch --batch-check --batch-all-objects --buffer --unordered",
					Example: "git cat-file -p HEAD",
				},
				{
					Path: "ls-remote", Traits: Sends, Check: GitRemote,
					Switches: "-h -q -t --heads --branches --tags --refs --symref --get-url --exit-code --quiet", Values: "--sort",
					Example: "git ls-remote --heads origin",
				},
				{
					Path: "branch", Traits: PrintsNoFile, Check: GitRefPatterns,
					Switches: "-a -l -r -v --all --remotes --verbose --show-current --abbrev --no-abbrev", Also: &gitRefFlags,
					Example: "git branch --list 'feature/*'",
				},
				{
					Path: "tag", Traits: PrintsNoFile, Check: GitRefPatterns, Switches: "-l", Attached: "-n", Also: &gitRefFlags,
					Example: "git tag -l 'v2.*'",
				},
				{
					Path: "remote", Traits: Bare, Switches: "-v --verbose",
					Subcommands: []Safe{
						{
							Path: "show|get-url", Traits: Sends, Check: GitRemote, Switches: "-n --push --all",
							Example: "git remote get-url origin",
						},
					},
				},
				{Path: "config get|list", Check: GitSettingNames, Also: &gitConfigFlags, Example: "git config get"},
				{Path: "config", Check: GitConfigGet, Also: &gitConfigFlags, Example: "git config user.email"},
				{Path: "symbolic-ref", Operands: 1, Switches: "-q --quiet --short", Example: "git symbolic-ref"},
				{Path: "submodule status|summary", Switches: "--recursive --cached", Example: "git submodule status"},
				{Path: "submodule", Operands: None, Example: "git submodule"},
				{Path: "hash-object", Switches: "--stdin --no-filters", Values: "-t", Example: "git hash-object"},
				{
					Path: "fsck", Switches: "--no-* --full --strict --unreachable --dangling --connectivity-only --name-objects",
					Example: "git fsck",
				},
				{Path: "verify-commit|verify-tag, bundle verify|list-heads", Switches: "-v", Example: "git verify-commit"},
				{
					Path: "lfs ls-files|status|version|locks", Switches: "-l -s -n --long --size --name-only --all",
					Example: "git lfs ls-files",
				},
				{
					Path: "clean", Traits: NamesOnly, With: "-n --dry-run", Switches: "-d -f -n -q -x -X --dry-run --force",
					Values: "-e --exclude", Example: "git clean --dry-run -f",
				},
				{
					Path: "add|rm|mv", Traits: NamesOnly, With: "-n --dry-run",
					Switches: "-n -A -f -r -u -v --dry-run --all --update --cached --verbose", Example: "git add -n",
				},
				{Path: "prune, worktree prune", With: "-n --dry-run", Switches: "-n -v --dry-run --verbose", Example: "git prune -n"},
				{
					Path: "apply", With: "--check --stat --numstat --summary",
					Switches: "-v -R --check --stat --numstat --summary --verbose --reverse --cached", Values: "-p",
					Example: "git apply --check fix.patch",
				},
			},
		},
		Routine: &gitRoutine,
		Changes: []Change{{Like: LikeGit, Does: Stowed, Example: "git rm a"}},
		Destroys: []Harm{
			{Path: "reflog expire|delete|drop", Without: "-n", Rule: "git.expire", Example: "git reflog delete HEAD@{1}"},
			{Path: "gc", With: "--prune=now --prune=all", Rule: "git.expire", Example: "git gc --prune=now"},
			{Path: "gc", With: "gc.*?xpire*=now", Rule: "git.expire", Example: "git -c gc.pruneExpire=now gc"},
			{Path: "prune", Without: "-n", Rule: "git.expire", Example: "git prune"},
			{
				Path: "filter-branch|filter-repo", Without: "--analyze --version", Rule: "git.rewrite",
				Example: "git filter-repo --path src/ --force",
			},
			{
				Path: "submodule deinit|update", With: "-f --force", Rule: "git.submodule-force",
				Example: "git submodule deinit -f --all",
			},
		},
		Files: &Files{Secret: ".git-credentials .config/git/credentials"},
	},
	{
		Names: "gh", Is: FullyDeclared, Global: "-R --repo --hostname", Values: forgeValues, Help: "--help -h", HelpDepth: 2,
		Reads: &Safe{
			Traits: PrintsNoFile, Check: GhFilter, Values: "-R --repo",
			Each: &Flags{Values: "-R -q -L --repo --json --jq --template --limit"},
			Subcommands: []Safe{
				{Path: "auth status", Switches: "-a --active", Values: "-h --hostname", Example: "gh auth status"},
				{
					Path: "api", Traits: Sends, Operands: 1, Check: GhRequest,
					Switches: "-i --paginate --slurp --include --silent",
					Values:   "-X -H -f -F -p -t --method --header --field --raw-field --hostname", Example: "gh api repos/acme/app",
				},
				{
					Path: "run list|ls", Switches: "-a --all",
					Values:  "-b -c -e -s -t -u -w --branch --commit --created --event --status --user --workflow",
					Example: "gh run list -w ci.yml",
				},
				{
					Path: "run view|watch", Switches: "-v --log --log-failed --verbose --exit-status --compact",
					Values: "-a -j -i -t --job --attempt --interval", Example: "gh run view",
				},
				{
					Path: `
						pr|issue|workflow|release|repo|label|gist|cache|secret|variable list|ls,
						ruleset|project|org|extension|alias|ssh-key|gpg-key list|ls,
						pr|issue|workflow|release|repo|gist|ruleset|project view, pr|issue status, pr diff|checks,
						project item-list|field-list, search repos|issues|prs|commits|code, status|version`,
					Without: "-w --web", Switches: "*", Patterns: "-S --search", Example: "gh label list --limit 100",
				},
			},
		},
		Destroys: []Harm{
			{Path: "repo sync", With: "--force", Rule: "vcs.discard", Example: "gh repo sync --force"},
			{Path: "repo|project|release|issue|gist|codespace delete", Rule: "cloud.repository", Example: "gh repo delete --yes"},
		},
		Secrets: forgeSecrets,
		Files:   &Files{Secret: ".config/gh/hosts.yml", Folders: ".config/gh"},
	},
	{
		Names: "glab", Like: "gh", Is: FullyDeclared, Global: "-R --repo --hostname", Values: forgeValues,
		Reads: &Safe{
			Each: &Flags{
				Switches: "-A -c --all --comments --closed --merged",
				Values:   "-R --repo -F --output -P --per-page --assignee --author --label",
			},
			Subcommands: []Safe{
				{Path: "mr|issue|ci|release|repo list|view, mr diff, ci status|trace", Example: "glab ci list --per-page 10"},
			},
		},
		Destroys: []Harm{
			{Path: "repo|project|release|issue|gist|codespace delete", Rule: "cloud.repository", Example: "glab repo delete acme/app"},
		},
		Secrets: forgeSecrets,
		Files:   &Files{Secret: ".config/glab-cli/config.yml"},
	},
	{
		Names: "hg",
		Reads: &Safe{
			Each: &Flags{Switches: "-v --stat", Values: "-l -r --limit --rev"},
			Subcommands: []Safe{
				{
					Path:     "status|st|log|diff|summary|sum|branches|heads|tags|annotate|cat|root|id|identify",
					Switches: "-a -A -C -f -G -i -m -n -p -q -u -w -b --graph --patch --git --follow --modified --added --unknown --closed",
					Values:   "-c -d -k -T -U --change --date --keyword --template --user --branch", Example: "hg status",
				},
				{Path: "paths|bookmarks|branch|parents|tip|manifest|phase", Operands: None, Example: "hg paths"},
				{Path: "incoming|outgoing|files|grep|blame|locate", Switches: "-q -n -i", Example: "hg incoming"},
				{Path: "purge|clean", With: "-p --print", Switches: "-p --print --all", Example: "hg purge --print"},
				{Path: "shelve|resolve", With: "--list", Switches: "--list", Example: "hg shelve --list"},
			},
		},
		Destroys: []Harm{
			{Path: "update|up|checkout|co", With: "-C --clean", Rule: "vcs.discard", Example: "hg update -C"},
			{Path: "purge|clean", Without: "-p --print", Rule: "vcs.discard", Example: "hg purge"},
			{Path: "revert|strip", With: "-C --no-backup", Rule: "vcs.discard", Example: "hg revert app.py --no-backup"},
			{Path: "revert", With: "-a --all", Rule: "vcs.discard", Example: "hg revert -a"},
			{Path: "strip|rollback", Rule: "vcs.discard", Example: "hg strip"},
			{Path: "shelve", With: "-d --delete --cleanup", Rule: "vcs.discard", Example: "hg shelve -d"},
		},
		Files: &Files{Mixed: ".hgrc .arcrc"},
	},
	{
		Names: "svn",
		Reads: &Safe{
			Each: &Flags{
				Switches: "-q -v -u -R -g --verbose --quiet --xml --summarize --stop-on-copy --show-updates --no-ignore --diff --recursive",
				Values:   "-c -l -r --limit --revision --change --show-item --depth --search",
			},
			Subcommands: []Safe{
				{Path: "status|st|log|diff|info|list|ls|cat|blame", Example: "svn status"},
				{
					Path: "propget|pg|proplist|pl|mergeinfo|annotate|praise|di|stat", Values: "--show-revs",
					Example: "svn propget",
				},
			},
		},
		Destroys: []Harm{
			{Path: "revert", Rule: "vcs.discard", Example: "svn revert -R ."},
			{Path: "cleanup", With: "--remove-unversioned", Rule: "vcs.discard", Example: "svn cleanup --remove-unversioned"},
			{
				Path: "delete|del|rm|remove *://*|^/*", Rule: "data.delete", Example: "svn delete ^/branches/old -m tidy",
			},
		},
		Secrets:  []Harm{{Path: "auth", With: "--show-passwords", Example: "svn auth --show-passwords"}},
		Ordinary: "delete|del|remove|rm",
		Files:    &Files{Secret: ".subversion/auth/"},
	},
	{Names: "pre-commit git-lfs", About: "--version --help"},
	{Names: "git-filter-repo", Destroys: []Harm{{Without: "--analyze --version", Rule: "git.rewrite", Example: "git-filter-repo"}}},
	{
		Names:    "bfg",
		Destroys: []Harm{{With: "--delete-* --strip-* --replace-text -D -b", Rule: "git.rewrite", Example: "bfg --delete-files"}},
	},
	{Names: "hub", Files: &Files{Secret: ".config/hub"}},
}

// gitRoutine leaves out the flags that exist to discard work, such as --hard, --force and branch -D, and those that name a
// program, such as --exec, --upload-pack and --strategy. The floor still asks the repository what checkout and restore would lose.
var gitRoutine = Routine{Uses: []Safe{{
	Does: UsesGit, CheckFlags: GitSettings, Switches: "-P --no-pager", Values: "-C -c", Each: &Flags{Switches: "-q -v --quiet --verbose"},
	Subcommands: []Safe{
		{Path: "add", Switches: "-A -N -u --all --update --intent-to-add --renormalize", Example: "git add -A"},
		{
			Path: "commit", Switches: "-a -n -s --all --amend --allow-empty --no-edit --no-verify --no-gpg-sign --signoff",
			Values: "-F --file --fixup", Patterns: "-m --message --author --trailer", Example: "git commit -am 'Fix the token cache'",
		},
		{Path: "rm|mv", Does: ChangesFiles, Switches: "-r --cached", Example: "git mv src/app.ts src/main.ts"},
		{Path: "reset", Switches: "--soft --mixed", Example: "git reset --soft HEAD~1"},
		{Path: "branch", Switches: "-d -m -t --delete --move --track --no-track", Example: "git branch topic"},
		{Path: "tag", Switches: "-a", Patterns: "-m", Example: "git tag v1.2.0"},
		{Path: "worktree add", Does: ReplacesFiles, Switches: "--detach", Values: "-b", Example: "git worktree add /tmp/fix -b fix"},
		{
			Path: "checkout|switch|restore", Does: ReplacesFiles, Switches: "-t --track --no-track --detach --staged --ours --theirs",
			Values: "-b -c --create --source", Example: "git switch -c topic",
		},
		{
			Path: "stash", Does: ReplacesFiles, Traits: Bare, Switches: "-q -u --include-untracked", Patterns: "-m",
			Subcommands: []Safe{{
				Path: "push|save|pop|apply", Switches: "-k -q -u --keep-index --include-untracked --index --staged",
				Patterns: "-m --message",
				Example:  "git stash push -u -m wip",
			}},
		},
		{
			Path: "merge|rebase|cherry-pick|revert", Does: ReplacesFiles, Values: "--onto", Patterns: "-m",
			Switches: "-n --continue --abort --ff --ff-only --no-ff --no-edit --no-commit --squash --autosquash --autostash",
			Example:  "git rebase origin/main",
		},
		{
			Path: "fetch", Does: Downloads, Check: NamedRemote, Switches: "-p -t --all --prune --tags --no-tags --unshallow",
			Example: "git fetch origin main",
		},
		{
			Path: "pull", Does: Downloads | ReplacesFiles, Check: NamedRemote,
			Switches: "-r --rebase --no-rebase --ff --ff-only --no-edit --autostash --prune", Example: "git pull --ff-only",
		},
	},
}}}

var gitConfigFlags = Flags{
	Switches: `-l -z --list --get --get-all --get-regexp --get-urlmatch --global --system --local --worktree --show-origin
		--show-scope --name-only --null --includes --bool --int --path --all --regexp`,
	Values: "-f --file --type --default",
}

var gitDiffFlags = Flags{
	Switches: `-a -b -D -m -p -R -r -s -t -u -w -W -z --no-* --stat --stat-* --numstat --shortstat --dirstat --summary
		--compact-summary --name-only --name-status --raw --patch --patch-with-stat --unified --color --color-* --word-diff --cached
		--staged --merge-base --check --exit-code --quiet --ignore-* --minimal --patience --histogram --find-renames --find-copies
		--find-copies-harder --function-context --full-index --binary --abbrev --relative --submodule --text --pickaxe-* --root --cc -c
		--ours --theirs --base`,
	Values: `--word-diff-regex --diff-filter --diff-algorithm --src-prefix --dst-prefix --inter-hunk-context --diff-merges
		--ws-error-highlight`,
	Patterns: "-S -G -I", Attached: "-B -C -M -U -l",
}

var gitLogFlags = Flags{
	Switches: `-NUM -E -F -g -i -P -q --oneline --graph --decorate --pretty --format --abbrev-commit --all --branches --tags
		--remotes --not --all-match --invert-grep --regexp-ignore-case --extended-regexp --fixed-strings --perl-regexp --merges --merge
		--first-parent --follow --reverse --topo-order --date-order --author-date-order --ancestry-path --left-right --left-only
		--right-only --cherry --cherry-* --boundary --parents --children --source --full-history --full-diff --simplify-*
		--walk-reflogs --reflog --relative-date --min-parents --max-parents --use-mailmap --mailmap --notes --show-notes
		--show-signature --count --objects --disk-usage --stdin`,
	Values: "-n -L --date --exclude --max-count --skip --since --after --until --before --author --committer", Patterns: "--grep",
	Also: &gitDiffFlags,
}

var gitRefFlags = Flags{
	Switches: "-i --list --no-color --no-column --color --column --ignore-case --contains --no-contains --merged --no-merged",
	Values:   "--points-at --sort --format",
}

var gitSyntax = Syntax{
	Abbreviated: "--hard --force --force-with-lease --mirror --delete --prune --discard-changes --staged --worktree --reset --reverse",
	Under: []Under{
		{"checkout switch", "-b -B -c -C --create --force-create --orphan --conflict --pathspec-from-file"},
		{"restore", "-s --source --pathspec-from-file"},
		{"ls-files", "-x --exclude"},
		{"clean", "-e --exclude"},
		{"push", "-o --push-option --repo --receive-pack --exec"},
		{"stash update-ref tag notes", "-m --message -F --file"},
		{"commit", "-m --message -F --file -C -c --author --date --fixup --squash --trailer"},
		{"merge rebase pull", "-m --message -F --file -s --strategy -X --strategy-option --onto -x --exec"},
		{"clone init", "-b --branch --initial-branch --depth -o --origin -c --config --filter --reference -j --jobs"},
		{"show diff log whatchanged blame annotate", "-S -G -n -L --grep --author --format --pretty --since --until"},
	},
}

const forgeValues = `-b --body -t --title -n --notes -m --message -d --desc --description -f --raw-field -F --field --file --body-file
	--notes-file --input --filename -H --header -X --method -q --jq`

var forgeSecrets = []Harm{
	{Path: "auth token", Example: "gh auth token"},
	{Path: "auth status", With: "-t --show-token", Example: "gh auth status -t"},
	{Path: "auth git-credential get", Example: "gh auth git-credential get"},
	{Path: "config get SECRET", Example: "gh config get api_token"},
}
