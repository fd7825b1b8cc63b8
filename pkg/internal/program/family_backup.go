package program

// backupFamily holds the backup tools.
var backupFamily = []Program{
	{
		Names: "restic", Is: Entrypoint,
		Reads: &Safe{
			Check: ResticRepository, CheckFlags: ResticRepository, Values: "-r --repo",
			Each: &Flags{Values: "-r --repo"},
			Subcommands: []Safe{
				{
					Path: "snapshots|stats|ls", With: "--no-lock", Switches: "-c --no-lock --compact --json",
					Values: "--latest --tag --host --path --mode", Example: "restic snapshots --no-lock",
				},
			},
		},
		Destroys: []Harm{
			{Path: "forget|prune", Without: "-n", Rule: "cloud.backups", Example: "restic forget"},
			{Path: "key remove", Rule: "cloud.backups", Example: "restic key remove"},
		},
	},
	{
		Names: "borg",
		Destroys: []Harm{
			{Path: "delete|prune|repo-delete", Without: "-n", Rule: "cloud.backups", Example: "borg delete /mnt/repo"},
			{
				Path: "recreate", With: "--exclude -e", Without: "-n", Rule: "cloud.backups",
				Example: "borg recreate --exclude",
			},
		},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "list|info", Switches: "--short", Values: "--last --first", Example: "borg list"},
				{Path: "repo-list|repo-info", Operands: None, Example: "borg repo-list"},
			},
		},
		Secrets: []Harm{{Path: "key export", With: "--paper", Example: "borg key export --paper"}},
	},
	{
		Names: "kopia", Destroys: []Harm{
			{Path: "snapshot delete", Rule: "cloud.backups", Example: "kopia snapshot delete k1 --delete"},
			{
				Path: "snapshot expire", With: "--delete", Rule: "cloud.backups", Example: "kopia snapshot expire --delete",
			},
		},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "snapshot|policy list|ls, repository status, policy show", Example: "kopia snapshot list"},
			},
		},
		Secrets: []Harm{{Path: "repository status", With: "-s", Example: "kopia repository status -s"}},
	},
	{
		Names:    "duplicity",
		Destroys: []Harm{{Path: "remove-*", With: "--force", Rule: "cloud.backups", Example: "duplicity remove-older-than --force"}},
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "collection-status|list-current-files", Example: "duplicity collection-status"}},
		},
	},
	{
		Names:    "wal-g",
		Destroys: []Harm{{Path: "delete", With: "--confirm", Rule: "cloud.backups", Example: "wal-g delete everything --confirm"}},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "backup-list|wal-show", Operands: None, Switches: "--pretty --detail", Example: "wal-g backup-list",
				},
			},
		},
	},
	{
		Names: "pgbackrest", Destroys: []Harm{
			{Path: "stanza-delete", Rule: "cloud.backups", Example: "pgbackrest stanza-delete"},
			{Path: "expire", Rule: "cloud.backups", Example: "pgbackrest expire"},
		},
		Reads: &Safe{
			Values:      "--stanza",
			Each:        &Flags{Values: "--stanza --output", Also: &listingFlags},
			Subcommands: []Safe{{Path: "info|version", Operands: None, Example: "pgbackrest info"}},
		},
	},
	{
		Names: "tarsnap", Destroys: []Harm{
			{With: "--nuke", Rule: "cloud.backups", Example: "tarsnap --nuke"},
			{With: "-d", Rule: "cloud.backups", Example: "tarsnap -d"},
		},
	},
}
