package program

// versioningFamily holds the version control systems other than git, hg and svn.
var versioningFamily = []Program{
	{
		Names: "p4", Global: "-c -p -u -P -C -d -H -z",
		Reads: &Safe{
			Traits: OneDash, Switches: "-ztag", Values: "-c -p -u",
			Each: &Flags{Switches: "-a -s -l -L -t -i -q -du -ds -dl -db -dw -sa -sd -se -sr -S", Values: "-m -c -u -e"},
			Subcommands: []Safe{
				{
					Path: "info|opened|changes|changelists|describe|filelog|files|fstat|have|where|dirs|depots|clients|" +
						"streams|branches",
					Example: "p4 info",
				},
				{
					Path:    "labels|users|groups|sizes|annotate|diff|diff2|print|resolved|jobs|cstat|interchanges",
					Example: "p4 labels",
				},
				{Path: "client|change|stream|label|user", With: "-o", Without: "-i", Switches: "-o", Example: "p4 client -o"},
				{Path: "sync|reconcile|revert|clean|resolve", With: "-n", Switches: "-n", Example: "p4 sync -n"},
				{Path: "status", Operands: None, Example: "p4 status"},
				{Path: "login", Operands: None, With: "-s", Switches: "-s", Example: "p4 login -s"},
			},
		},
		Destroys: []Harm{
			{Path: "revert", Without: "-n -a -k", Rule: "vcs.discard", Example: "p4 revert //..."},
			{Path: "clean", Without: "-n", Rule: "vcs.discard", Example: "p4 clean"},
			{Path: "reconcile", With: "-w", Without: "-n", Rule: "vcs.discard", Example: "p4 reconcile -w"},
			{Path: "sync", With: "-f", Without: "-n", Rule: "vcs.discard", Example: "p4 sync -f"},
			{Path: "shelve", With: "-d", Rule: "vcs.discard", Example: "p4 shelve -d"},
			{Path: "archive", With: "-p", Without: "-n", Rule: "data.delete", Example: "p4 archive -p -D old //depot/..."},
			{Path: "obliterate", With: "-y", Rule: "data.delete", Example: "p4 obliterate -y"},
			{
				Path: "client|workspace|depot|stream|label|branch|unload", With: "-d", Rule: "data.delete",
				Example: "p4 client -d",
			},
			{Path: "change|user", With: "-d", AndWith: "-f -F", Rule: "data.delete", Example: "p4 change -d -f"},
		},
		Secrets: []Harm{
			{Path: "set p4passwd", Example: "p4 set P4PASSWD"},
			{Path: "tickets", Example: "p4 tickets"},
			{Path: "login", With: "-p", Example: "p4 login -p"},
		},
		Files:    &Files{Secret: ".p4tickets", Project: ".p4config"},
		Ordinary: "delete|del",
	},
	{
		Names: "cm",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path:     "status|log|history|find|ls|whoami|version|showselector, workspace|repository|lock list",
					Switches: "--short --machinereadable --changed", Example: "cm status",
				},
			},
		},
		Destroys: []Harm{
			{Path: "undo|undocheckout|unco|undochange", Rule: "vcs.discard", Example: "cm undo"},
			{
				Path: "repository|repo|branch|br|changeset|cs|shelveset delete|rm, rmrep", Rule: "data.delete",
				Example: "cm repository delete",
			},
		},
		Files: &Files{Secret: ".plastic4/tokens.conf"},
	},
	{
		Names: "jj",
		Reads: &Safe{
			Switches: "--no-pager --ignore-working-copy", Values: "-R",
			Each: &Flags{
				Switches: "-s -p --stat --summary --git --no-graph --no-pager --name-only --all --all-remotes -a",
				Values:   "-r -n -T --limit --from --to --color",
			},
			Subcommands: []Safe{
				{
					Path: `status|st|log|diff|show|evolog|root|version, op|operation log|show, bookmark|tag|workspace|file
						list, git remote list`,
					Example: "jj status",
				},
				{Path: "resolve", With: "-l --list", Switches: "-l --list", Example: "jj resolve --list"},
				{Path: "file show|annotate", Example: "jj file show"},
			},
		},
		Destroys: []Harm{
			{Path: "op|operation abandon", Rule: "vcs.discard", Example: "jj op abandon"},
			{Path: "util gc", With: "--expire=now", Rule: "vcs.discard", Example: "jj util gc --expire=now"},
			{
				Path: "restore", Without: "--from -f -c --changes-in -i --interactive *.* */*", Rule: "vcs.discard",
				Example: "jj restore",
			},
		},
		Ordinary: "bookmark, workspace forget",
	},
	{
		Names: "sl",
		Reads: &Safe{
			Each:        &Flags{Switches: "-v --stat", Values: "-l -r"},
			Subcommands: []Safe{{Path: "status|st|log|diff|smartlog|ssl|root|annotate|show", Example: "sl status"}},
		},
		Destroys: []Harm{
			{Path: "goto|update|checkout", With: "-C --clean", Rule: "vcs.discard", Example: "sl goto -C"},
			{Path: "purge|clean", Without: "-p --print", Rule: "vcs.discard", Example: "sl purge"},
			{Path: "revert", With: "-C --no-backup -a --all", Rule: "vcs.discard", Example: "sl revert -C"},
		},
	},
	{
		Names: "fossil",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path:     "status|changes|timeline|info|extras|ls|finfo|blame|version, branch|tag|stash list|ls",
					Switches: "--differ", Values: "-n -t", Example: "fossil status",
				},
				{Path: "diff", Switches: "--brief", Values: "-r --from --to", Example: "fossil diff"},
			},
		},
		Destroys: []Harm{
			{Path: "clean", Without: "-n", Rule: "vcs.discard", Example: "fossil clean"},
			{Path: "revert|scrub, stash drop|rm, purge obliterate", Rule: "vcs.discard", Example: "fossil revert"},
		},
	},
	{
		Names: "bzr brz",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path:     "status|st|log|diff|info|revno|tags|ls|annotate|missing|cat|version-info",
					Switches: "--line --theirs-only --mine-only", Values: "-r", Example: "bzr status",
				},
			},
		},
		Destroys: []Harm{
			{Path: "clean-tree", Rule: "vcs.discard", Example: "bzr clean-tree"},
			{Path: "revert", With: "--no-backup", Rule: "vcs.discard", Example: "bzr revert --no-backup"},
		},
	},
	{
		Names: "darcs",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "whatsnew|log|changes", Switches: "-s --summary", Values: "--last", Example: "darcs whatsnew"},
			},
		},
		Destroys: []Harm{{Path: "revert|obliterate|unpull|clean", Rule: "vcs.discard", Example: "darcs revert"}},
	},
	{
		Names: "pijul",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "log|diff|channel", Operands: None, Example: "pijul log"}},
		},
		Destroys: []Harm{{Path: "reset, channel delete", Rule: "vcs.discard", Example: "pijul reset"}},
	},
	{
		Names: "cvs",
		Reads: &Safe{
			Switches: "-q -Q -n", Each: &listingFlags,
			Subcommands: []Safe{{Path: "status|log|diff|annotate|history", Switches: "-u", Values: "-r", Example: "cvs status"}},
		},
		Destroys: []Harm{
			{Path: "update|up", With: "-C", Rule: "vcs.discard", Example: "cvs update -C"},
			{Path: "admin", With: "-o*", Rule: "vcs.discard", Example: "cvs admin -o"},
		},
		Files:    &Files{Secret: ".cvspass"},
		Ordinary: "delete|remove",
	},
	{
		Names: "svnadmin",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "help", Operands: None, Example: "svnadmin help"},
				{Path: "info|lslocks|lstxns|verify", Example: "svnadmin info"},
			},
		},
		Destroys: []Harm{{Path: "rmtxns|delrevprop", Rule: "data.delete", Example: "svnadmin rmtxns"}},
	},
	{
		Names: "svnlook",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "youngest|log|info|tree|changed|author|date|history|uuid", Values: "-r", Example: "svnlook youngest",
				},
			},
		},
	},
	{
		Names: "repo",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|branches|info|list|version", Operands: None, Example: "repo status"}},
		},
		Destroys: []Harm{
			{
				Path: "sync", With: "--force-sync --force-remove-dirty --force-checkout", Rule: "vcs.discard",
				Example: "repo sync --force-sync",
			},
			{Path: "abandon", Rule: "vcs.discard", Example: "repo abandon"},
		},
		Runs: &Runs{Path: "forall", Values: "-c --command -j -g", Code: "-c --command", Example: "repo forall -c 'ls -l'"},
	},
	{
		Names:    "tf",
		Destroys: []Harm{{Path: "... undo|scorch|destroy", Rule: "vcs.discard", Example: "tf undo"}},
		Reads:    &Safe{Subcommands: []Safe{{Path: "history|status|dir|workspaces|branches|info|labels", Example: "tf history ."}}},
	},
	{
		Names: "git-annex",
		Destroys: []Harm{
			{Path: "drop|dropunused|forget", With: "--force", Rule: "data.delete", Example: "git-annex drop --force"},
		},
	},
	{
		Names: "lakectl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "repo|branch|tag list, fs ls|stat, log|diff", Example: "lakectl repo list"}},
		},
		Destroys: []Harm{{Path: "branch reset", Rule: "data.delete", Example: "lakectl branch reset"}},
		Files:    &Files{Secret: ".lakectl.yaml"},
	},
	{Names: "rlog", Reads: &Safe{Switches: "-h -t -L -R -N", Attached: "-r -d -w", Example: "rlog -h Makefile"}},
	{
		Names: "cleartool",
		Reads: &Safe{
			Traits: OneDash,
			Subcommands: []Safe{
				{
					Path:     "ls|lscheckout|lsco|lshistory|lsview|lsvob|lsvtree|lstype|lsprivate|describe|catcs|pwv",
					Switches: "-me -recurse -short -long -all -cview -avobs", Example: "cleartool lscheckout -me",
				},
			},
		},
		Destroys: []Harm{
			{Path: "rmvob|rmelem|rmver|rmbranch|rmview", Rule: "vcs.discard", Example: "cleartool rmelem main.c"},
			{Path: "uncheckout|unco", With: "-rm", Rule: "vcs.discard", Example: "cleartool unco -rm main.c"},
		},
	},
}
