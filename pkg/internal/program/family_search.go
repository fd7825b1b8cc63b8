package program

// searchFamily holds the programs that look through files and trees.
var searchFamily = []Program{
	{
		Names: "grep egrep fgrep ggrep", Like: "grep", Syntax: &grepSyntax,
		Reads: &Safe{Traits: PatternFirst, Check: GrepTrees, Also: &grepFlags, Example: "grep -r x keys/"},
	},
	{
		Names: "zgrep zegrep zfgrep bzgrep xzgrep zstdgrep", Like: "grep", Syntax: &grepSyntax,
		Reads: &Safe{Traits: PatternFirst, Also: &grepFlags, Example: "zgrep -i 'timed out' logs/app.log.1.gz"},
	},
	{Names: "ugrep rgrep pcregrep", Like: "grep", Is: TakesData, Values: grepValues + " -e --regexp", Syntax: &grepSyntax},
	{
		Names: "diff", Is: Printer, Values: "--label",
		Reads: &Safe{Check: DiffTrees, Switches: "*", Values: "-x -X -I -U -C -W --exclude", Example: "diff -rq build/a build/b"},
	},
	{Names: "colordiff", Like: "diff", Is: Printer, Values: "-x -X -I -U -C -W --exclude --label"},
	{Names: "diffstat", Reads: &Safe{Switches: "-C -b -l -s -t", Values: "-p -w", Example: "diffstat"}},
	{Names: "sdiff", Is: Printer, Reads: &Safe{Switches: "-b -B -i -l -s -W", Values: "-w", Example: "sdiff a b"}},
	{Names: "zdiff zcmp", Reads: &Safe{Switches: "-q -s -u -c -i -w -b -m", Example: "zdiff"}},
	{Names: "diff3", Is: Printer, Reads: &Safe{Switches: "-q -s -u -c -i -w -b -m", Example: "diff3"}},
	{
		Names: "rg", Like: "grep", About: "-V",
		Reads: &Safe{
			Traits: PatternFirst, Check: SearchTrees,
			Switches: `-a -b -c -F -H -h -I -i -L -l -N -n -o -P -p -q -S -s -U -u -v -w -x -z -0 -. --no-* --binary
				--byte-offset --case-sensitive --column --count --count-matches --crlf --files --files-with-matches
				--files-without-match --fixed-strings --follow --glob-case-insensitive --heading --hidden --ignore-case --include-zero
				--invert-match --json --line-buffered --line-number --line-regexp --max-columns-preview --multiline --multiline-dotall
				--null --null-data --one-file-system --only-matching --passthru --pcre2 --pretty --quiet --search-zip --smart-case
				--stats --text --trim --type-list --unrestricted --vimgrep --with-filename --word-regexp`,
			Values: `-A -B -C -d -E -f -g -j -M -m -t -T --after-context --before-context --context --color --colors
				--encoding --engine --file --glob --iglob --ignore-file --max-columns --max-count --max-depth --maxdepth --max-filesize
				--sort --sortr --threads --type --type-not --type-add --path-separator`,
			Patterns: "-e -r --regexp --replace --context-separator --field-match-separator", Example: `rg "fn main" -A 12 src/`,
		},
	},
	{
		Names: "ag ack", Like: "grep", Values: "-A -B -C --after-context --before-context --context",
		Reads: &Safe{
			Traits: PatternFirst, Check: SearchTrees,
			Switches: `-a -c -f -F -H -h -i -L -l -n -o -Q -r -R -s -S -u -U -v -w -z --hidden --literal --ignore-case
				--smart-case --count --column --color --nocolor --nogroup --noheading --files-with-matches --python --js --ts --go
				--java --ruby --rust --cc --cpp --php --html --css --json --yaml --markdown --shell`,
			Values: "-g -G -m --ignore --ignore-dir --depth --type", Attached: "-A -B -C", Example: "ag",
		},
	},
	{
		Names: "find gfind",
		Runs: &Runs{
			By:      AsFind,
			Safe:    &Safe{Traits: Unparsed | PrintsNoFile, Example: `find . -exec ls -l \;`},
			Example: `find . -exec ls -l \;`,
		},
		Reads:   &Safe{Traits: Unparsed | PrintsNoFile, Check: FindTests, Example: "find . -name -exec -print"},
		Changes: []Change{{Like: LikeFind, Does: Deleted, Example: "find dist -delete"}},
	},
	{
		Names: "fd fdfind", Like: "fd",
		Syntax: &Syntax{Attached: "-x -X"},
		Runs:   &Runs{By: AsFd, Safe: &Safe{Traits: Unparsed | PrintsNoFile, Example: "fd -x ls -l"}, Example: "fd -x ls -l"},
		Reads: &Safe{
			Traits: Unparsed | NamesOnly, Check: FdSearch,
			Switches: `-0 -a -F -g -H -I -i -L -l -p -q -s -u -1 --no-* --hidden --unrestricted --glob --regex --fixed-strings
				--follow --absolute-path --full-path --ignore-case --case-sensitive --list-details --print0 --prune --quiet
				--strip-cwd-prefix`,
			Values: `-c -d -e -E -j -o -S -t --type --extension --exclude --max-depth --min-depth --exact-depth --max-results
				--size --owner --color --changed-within --changed-before --search-path --base-directory --and --format`,
			Example: "fd -t f -e md -x wc -l",
		},
	},
	{
		Names: "locate plocate mlocate",
		Reads: &Safe{
			Traits: NamesOnly, Switches: "-0 -A -b -c -e -i -q -S -w --regex --count --basename --existing --ignore-case",
			Values: "-l -n -r --regexp --limit", Example: "locate",
		},
	},
	{
		Names: "tree", Values: "-o --output",
		Reads: &Safe{
			Traits: NamesOnly,
			Switches: `-a -A -C -d -D -f -F -g -h -i -J -l -n -N -p -q -Q -r -s -S -t -u -U -v -x -X -c -NUM --dirsfirst
				--filesfirst --du --si --prune --noreport --gitignore --matchdirs --ignore-case --inodes`,
			Values: "-I -L -P --charset --filelimit --sort --timefmt", Example: "tree -L 3 -I node_modules",
		},
		Changes: []Change{{Does: Overwritten, Flags: "-o --output", Example: "tree -o a"}},
	},
	{Names: "fzf", Is: TakesData, About: "--version --help"},
	{Names: "guard", Is: TakesData, Values: "--session --since --config --cwd"},
}

const grepValues = `-f -m -A -B -C -d -D --file --include --exclude --exclude-dir --max-count --context --after-context
	--before-context --directories`

var (
	grepFlags  = Flags{Switches: "*", Values: grepValues, Patterns: "-e --regexp"}
	grepSyntax = Syntax{Abbreviated: "--after-context --before-context --context --invert-match"}
)
