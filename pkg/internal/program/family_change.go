package program

// changeFamily holds the programs whose job is to make, copy, edit or delete files.
var changeFamily = []Program{
	{
		Names: "rm", About: "--version --help", Is: TakesData,
		Changes: []Change{{Does: Deleted, Recursive: "-r -R --recursive", Example: "rm -r dist"}},
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-f -r -R -v --force --recursive", Example: "rm -rf dist"}}},
	},
	{Names: "unlink", Is: TakesData, Changes: []Change{{Does: Deleted, Recursive: "-r -R --recursive", Example: "unlink a"}}},
	{
		Names: "rmdir", Changes: []Change{{Does: Pruned, Example: "rmdir dist"}}, Is: TakesData,
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Example: "rmdir dist"}}},
	},
	{Names: "srm", Changes: []Change{{Does: Deleted, Recursive: Always, Example: "srm a"}}},
	{Names: "rimraf del-cli", Is: Packaged | TakesData, Changes: []Change{{Does: Deleted, Recursive: Always, Example: "npx rimraf dist"}}},
	{Names: "trash trash-put", Is: TakesData, Changes: []Change{{Does: Stowed, Recursive: Always, Example: "trash dist"}}},
	{
		Names: "gio",
		Changes: []Change{
			{Subcommand: "trash", Does: Stowed, Recursive: Always, Example: "gio trash dist"},
			{Subcommand: "remove", Does: Deleted, Recursive: Always, Example: "gio remove dist"},
		},
	},
	{
		Names: "mkdir", About: "--version --help", Values: "-m --mode", Changes: []Change{{Does: Filled, Example: "mkdir -m 700 a"}},
		Is:      TakesData,
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-p -v --parents", Example: "mkdir -p a/b"}}},
	},
	{
		Names: "touch", About: "--version --help", Values: "-d -r -t --date --reference", Is: TakesData,
		Changes: []Change{{Does: Made, Example: "touch a"}},
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Example: "touch a"}}},
	},
	{
		Names: "chmod", About: "--version --help", Changes: []Change{{Like: LikeChmod, Does: Restricted, Example: "chmod 600 a"}},
		Is:      TakesData,
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-v -x", Example: "chmod +x a"}}},
	},
	{
		Names: "chown", About: "--version --help", Changes: []Change{{Like: LikeChmod, Does: Restricted, Example: "chown dev a"}},
		Is: TakesData,
	},
	{
		Names: "chgrp chattr chflags setfacl", Changes: []Change{{Like: LikeChmod, Does: Restricted, Example: "chgrp staff a"}},
		Is: TakesData,
	},
	{
		Names: "cp mv", About: "--version --help", Values: copyValues, Like: "cp", Is: TakesData,
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "cp a b"}},
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-a -f -n -p -r -R -v --recursive", Example: "cp -r a b"}}},
	},
	{
		Names: "ln", About: "--version --help", Values: copyValues, Like: "cp", Is: TakesData,
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "ln -f a b"}},
	},
	{
		Names: "install", Values: copyValues, Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "install -m 755 a bin"}},
		Is:   TakesData,
		Like: "cp",
	},
	{
		Names: "ditto", Values: "--arch --bom",
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Recursive: Always, Example: "ditto a b"}},
		Like:    "cp",
	},
	{
		Names: "rsync", About: "--version --help", Like: "cp", Is: TakesData,
		Values: `-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from --rsync-path --chmod --chown
			--backup-dir --link-dest --log-file --port --bwlimit --timeout --max-size --min-size --max-delete -T --temp-dir
			--password-file`,
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "rsync -a a/ b"}},
	},
	{
		Names: "scp", Values: "-c -F -i -J -l -o -P -S", Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "scp box:a b"}},
		Is:   TakesData,
		Like: "cp",
	},
	{
		Names: "dd", About: "--version --help", Changes: []Change{{Like: LikeDd, Does: Overwritten, Example: "dd if=a of=b"}},
		Is: TakesData,
	},
	{
		Names: "truncate", Values: "-s -r --size --reference", Changes: []Change{{Does: Overwritten, Example: "truncate -s 0 a"}},
		Is: TakesData,
	},
	{
		Names: "tee", Reads: &Safe{Check: WritesNoFile, Switches: "-a", Example: "tee"},
		Changes: []Change{
			{Without: "-a --append", Does: Overwritten, FromInput: true, Example: "tee a"},
			{With: "-a --append", Does: Appended, FromInput: true, Example: "tee -a a"},
		},
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-a", Example: "tee a"}}},
	},
	{
		Names: "sponge", Like: "tee",
		Changes: []Change{
			{Without: "-a --append", Does: Overwritten, FromInput: true, Example: "sponge a"},
			{With: "-a --append", Does: Appended, FromInput: true, Example: "sponge -a a"},
		},
	},
	{
		Names: "vim nvim", Is: Printer, About: "--version --help", Changes: []Change{{Does: Edited, Example: "vim a"}},
		Like: "vim", Values: vimValues,
	},
	{Names: "nano", Is: Printer, About: "--version --help", Changes: []Change{{Does: Edited, Example: "nano a"}}},
	{Names: "vi", Like: "vim", Values: vimValues, Is: Printer, Changes: []Change{{Does: Edited, Example: "vi a"}}},
	{Names: "view vimdiff", Is: Printer, Like: "vim", Values: vimValues},
	{Names: "emacs", Is: TakesData, About: "--version --help", Changes: []Change{{Does: Edited, Example: "emacs a"}}},
	{Names: "ed ex", Changes: []Change{{Does: Edited, Example: "ed a"}}},
	{Names: "sd", Values: "-f --flags -n --max-replacements", Changes: []Change{{Does: Edited, Skip: 2, Example: "sd old new a"}}},
	{
		Names: "patch", About: "--version --help", Values: "-F -p -i -d -o --input --directory --output", Is: TakesData,
		Changes: []Change{
			{Does: Edited, Most: 1, Example: "patch a fix.diff"},
			{Does: Edited, Flags: "-o --output", Example: "patch -o a"},
			{Does: Filled, Flags: "-d --directory", Example: "patch -d src"},
		},
	},
}

const vimValues = "-c --cmd -u -i -S -l"

const copyValues = "-t --target-directory -S --suffix -m --mode -o --owner -g --group"
