package program

// changeFamily holds the programs whose job is to make, copy, edit or delete files.
var changeFamily = []Program{
	{
		Names: "rm", Is: TakesData, Syntax: &recursiveSyntax, About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-f -r -R -v --force --recursive", Example: "rm -rf dist"}}},
		Changes: []Change{{Does: Deleted, Recursive: "-r -R --recursive", Example: "rm -r dist"}},
	},
	{Names: "unlink", Is: TakesData, Changes: []Change{{Does: Deleted, Recursive: "-r -R --recursive", Example: "unlink a"}}},
	{
		Names: "rmdir", Is: TakesData,
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Example: "rmdir dist"}}},
		Changes: []Change{{Does: Pruned, Example: "rmdir dist"}},
	},
	{Names: "srm", Changes: []Change{{Does: Deleted, Recursive: Always, Example: "srm a"}}},
	{Names: "rimraf del-cli", Is: Packaged | TakesData, Changes: []Change{{Does: Deleted, Recursive: Always, Example: "npx rimraf dist"}}},
	{Names: "trash trash-put", Is: TakesData, Changes: []Change{{Does: Stowed, Recursive: Always, Example: "trash dist"}}},
	{
		Names: "gio",
		Changes: []Change{
			{Path: "trash", Does: Stowed, Recursive: Always, Example: "gio trash dist"},
			{Path: "remove", Does: Deleted, Recursive: Always, Example: "gio remove dist"},
		},
	},
	{
		Names: "mkdir", Is: TakesData, Values: "-m --mode", About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-p -v --parents", Example: "mkdir -p a/b"}}},
		Changes: []Change{{Does: Filled, Example: "mkdir -m 700 a"}},
	},
	{
		Names: "touch", Is: TakesData, Values: "-d -r -t --date --reference", About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Example: "touch a"}}},
		Changes: []Change{{Does: Made, Example: "touch a"}},
	},
	{
		Names: "chmod", Is: TakesData, Syntax: &recursiveSyntax, About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-v -x", Example: "chmod +x a"}}},
		Changes: []Change{{Like: LikeChmod, Does: Restricted, Example: "chmod 600 a"}},
	},
	{
		Names: "chown", Is: TakesData, Syntax: &recursiveSyntax, About: "--version --help",
		Changes: []Change{{Like: LikeChmod, Does: Restricted, Example: "chown dev a"}},
	},
	{
		Names: "chgrp chattr chflags setfacl", Is: TakesData, Syntax: &recursiveSyntax,
		Changes: []Change{{Like: LikeChmod, Does: Restricted, Example: "chgrp staff a"}},
	},
	{
		Names: "cp mv", Like: "cp", Is: TakesData, Values: copyValues, Syntax: &copySyntax, About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-a -f -n -p -r -R -v --recursive", Example: "cp -r a b"}}},
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "cp a b"}},
	},
	{
		Names: "ln", Like: "cp", Is: TakesData, Values: copyValues, Syntax: &copySyntax, About: "--version --help",
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "ln -f a b"}},
	},
	{
		Names: "install", Like: "cp", Is: TakesData, Values: copyValues, Syntax: &copySyntax,
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "install -m 755 a bin"}},
	},
	{
		Names: "ditto", Like: "cp", Values: "--arch --bom",
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Recursive: Always, Example: "ditto a b"}},
	},
	{
		Names: "rsync", Like: "cp", Is: TakesData,
		Values: `-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from --rsync-path --chmod --chown
			--backup-dir --link-dest --log-file --port --bwlimit --timeout --max-size --min-size --max-delete -T --temp-dir
			--password-file`,
		About:   "--version --help",
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "rsync -a a/ b"}},
	},
	{
		Names: "scp", Like: "cp", Is: TakesData, Values: "-c -F -i -J -l -o -P -S",
		Changes: []Change{{Like: LikeCp, Does: Overwritten, Example: "scp box:a b"}},
	},
	{
		Names: "dd", Is: TakesData, About: "--version --help",
		Changes: []Change{{Like: LikeDd, Does: Overwritten, Example: "dd if=a of=b"}},
	},
	{
		Names: "truncate", Is: TakesData, Values: "-s -r --size --reference",
		Syntax:  &Syntax{Abbreviated: "--size --reference"},
		Changes: []Change{{Does: Overwritten, Example: "truncate -s 0 a"}},
	},
	{
		Names:   "tee",
		Syntax:  &Syntax{Abbreviated: "--append"},
		Reads:   &Safe{Check: WritesNoFile, Switches: "-a", Example: "tee"},
		Routine: &Routine{Uses: []Safe{{Does: ChangesFiles, Switches: "-a", Example: "tee a"}}},
		Changes: teeChanges,
	},
	{
		Names: "sponge", Like: "tee",
		Changes: teeChanges,
	},
	{
		Names: "vim nvim", Like: "vim", Is: Printer, Values: vimValues, About: "--version --help",
		Changes: []Change{{Does: Edited, Example: "vim a"}},
	},
	{Names: "nano", Is: Printer, About: "--version --help", Changes: []Change{{Does: Edited, Example: "nano a"}}},
	{Names: "vi", Like: "vim", Is: Printer, Values: vimValues, Changes: []Change{{Does: Edited, Example: "vi a"}}},
	{Names: "view vimdiff", Like: "vim", Is: Printer, Values: vimValues},
	{Names: "emacs", Is: TakesData, About: "--version --help", Changes: []Change{{Does: Edited, Example: "emacs a"}}},
	{Names: "ed ex", Changes: []Change{{Does: Edited, Example: "ed a"}}},
	{Names: "sd", Values: "-f --flags -n --max-replacements", Changes: []Change{{Does: Edited, Skip: 2, Example: "sd old new a"}}},
	{
		Names: "patch", Is: TakesData, Values: "-F -p -i -d -o --input --directory --output", About: "--version --help",
		Changes: []Change{
			{Does: Edited, Most: 1, Example: "patch a fix.diff"},
			{Does: Edited, Flags: "-o --output", Example: "patch -o a"},
			{Does: Filled, Flags: "-d --directory", Example: "patch -d src"},
		},
	},
}

var (
	recursiveSyntax = Syntax{Abbreviated: "--recursive"}
	copySyntax      = Syntax{
		Abbreviated: "--recursive --archive --force --no-clobber --backup --target-directory --no-target-directory --directory --suffix",
	}
)

const vimValues = "-c --cmd -u -i -S -l"

const copyValues = "-t --target-directory -S --suffix -m --mode -o --owner -g --group"

var teeChanges = []Change{
	{Without: "-a --append", Does: Overwritten, FromInput: true, Example: "tee a"},
	{With: "-a --append", Does: Appended, FromInput: true, Example: "tee -a a"},
}
