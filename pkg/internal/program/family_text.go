package program

// textFamily holds the programs that read files and streams.
var textFamily = []Program{
	{
		Names: `ls dir vdir eza exa lsd wc stat du df basename dirname readlink realpath namei getfacl lsattr getcap
			mountpoint pathchk mdfind sum cksum md5 crc32`,
		Reads: &Safe{Traits: NamesOnly, Switches: "*", Example: "df -hT -x tmpfs"},
	},
	{
		Names: "cat tac comm rev pr join nl expand unexpand colrm hexdump hd strings zcat bzcat xzcat", Is: Printer,
		Reads: &Safe{Switches: "*", Example: "cat *.json src/*"},
	},
	{Names: "column", Is: Printer, Values: "-s", Reads: &Safe{Switches: "*", Example: "column -t a.tsv"}},
	{Names: "paste", Is: Printer, Values: "-d", Reads: &Safe{Switches: "*", Example: "paste a b"}},
	{Names: "fold fmt", Is: Printer, Values: "-w", Reads: &Safe{Switches: "*", Example: "fold -w 80 a.txt"}},
	{Names: "od", Is: Printer, Values: "-A -t -N -j", Reads: &Safe{Switches: "*", Example: "od -c a.bin"}},
	{
		Names: `cmp col tsort look numfmt factor cal ncal md5sum sha1sum sha224sum sha256sum sha384sum sha512sum b2sum b3sum shasum
			gzcat lzcat zipinfo readelf size c++filt otool pdfinfo pdffonts`,
		Reads: &Safe{Switches: "*", Example: "cmp a b"},
	},
	{Names: "head tail", Like: "head", Values: "-n -c --lines --bytes", Reads: &Safe{Switches: "*", Example: "head -n 3 data/*.csv"}},
	{
		Names: "mdls",
		Reads: &Safe{
			Traits: OneDash | NamesOnly, Switches: "-r -raw", Values: "-n -name -nullMarker",
			Example: "mdls -name kMDItemKind a.pdf",
		},
	},
	{
		Names: "cut", Values: "--delimiter --fields --characters",
		Reads: &Safe{Switches: "*", Values: "-b -c -f", Patterns: "-d", Example: "cut"},
	},
	{Names: "tr", Is: Converter, Reads: &Safe{Traits: Unparsed | PrintsNoFile, Example: "tr"}},
	{Names: "envsubst dos2unix pv", Is: Converter},
	{
		Names: "file",
		Reads: &Safe{
			Traits: NamesOnly,
			Switches: `-0 -b -h -i -I -k -L -N -n -r -s -z -Z --brief --mime --mime-type --mime-encoding --dereference
				--extension --keep-going`,
			Values: "-e -F", Example: "file -b --mime-type uploads/*",
		},
	},
	{
		Names: "bat batcat", Is: Printer,
		Reads: &Safe{
			Switches: "-A -n -p -P -s -S -u -f --plain --number --show-all --no-pager --list-languages",
			Values: `-l -r -H -m --paging --style --color --theme --language --line-range --highlight-line --wrap --tabs
				--decorations`,
			Example: "bat -p --line-range 10:40 src/lib.rs",
		},
	},
	{
		Names: "less more zless zmore", Is: Printer,
		Reads: &Safe{Check: NoPagerCommand, Switches: "-E -F -i -I -m -M -N -n -r -R -s -S -X", Example: "less"},
	},
	{
		Names: "sort gsort", Is: Printer, Values: "-o --output",
		Reads: &Safe{
			Switches: `-b -c -C -d -f -g -h -i -M -m -n -R -r -s -u -V -z --check --numeric-sort --general-numeric-sort
		--human-numeric-sort --version-sort --month-sort --random-sort --reverse --unique --stable --ignore-case
		--ignore-leading-blanks --dictionary-order --zero-terminated --merge --debug`,
			Values: "-k -S --key --buffer-size --parallel --sort", Patterns: "-t --field-separator", Example: "sort",
		},
		Changes: []Change{{Does: Overwritten, Flags: "-o --output", Example: "sort -o b a"}},
	},
	{
		Names: "uniq", Is: Printer,
		Reads: &Safe{
			Traits: InOrder, Operands: 1,
			Switches: "-c -d -D -i -u -z --count --repeated --all-repeated --unique --ignore-case --group",
			Values:   "-f -s -w --skip-fields --skip-chars --check-chars", Example: "uniq",
		},
		Changes: []Change{{Does: Overwritten, Skip: 1, Example: "uniq a b"}},
	},
	{
		Names: "shuf", Is: Printer,
		Reads: &Safe{Switches: "-e -r -z --echo --repeat", Values: "-i -n --head-count --input-range", Example: "shuf"},
	},
	{
		Names: "xxd", Is: Printer,
		Reads: &Safe{
			Traits: OneDash | InOrder, Operands: 1, Switches: "-a -b -C -e -E -i -p -ps -plain -r -u -c* -g* -l* -s*",
			Values: "-c -g -l -o -s", Example: "xxd -l 128 testdata/sample.bin",
		},
	},
	{
		Names: "base64 base32", Is: Printer, Values: "-o --output",
		Reads:   &Safe{Operands: 1, Switches: "-d -D -i --decode --ignore-garbage", Values: "-b -w --wrap", Example: "base64"},
		Changes: []Change{{Does: Overwritten, Flags: "-o --output", Example: "base64 -i a -o b"}},
	},
	{
		Names: "iconv", Is: Printer, Values: "-o --output",
		Reads:   &Safe{Switches: "-c -l -s --list", Values: "-f -t --from-code --to-code", Example: "iconv"},
		Changes: []Change{{Does: Overwritten, Flags: "-o --output", Example: "iconv -t utf8 -o b a"}},
	},
	{Names: "bc", Reads: &Safe{Operands: None, Switches: "-l -q", Example: "bc"}},
	{
		Names: "sed gsed", Values: "-f -l --file",
		Reads: &Safe{
			Traits: PatternFirst, Check: SedScript,
			Switches: `-n -E -r -s -u -z --quiet --silent --regexp-extended --separate --null-data --unbuffered --posix
				--sandbox --debug`,
			Values: "-e --expression", Example: "sed -n '/.env/p' README.md",
		},
		Routine: &Routine{Uses: []Safe{
			{
				Does: ChangesFiles, Check: SedEdit, With: "-i --in-place", Switches: "-E -n -r --in-place", Attached: "-i",
				Patterns: "-e --expression", Example: "sed -i '' 's/old/new/' src/app.ts",
			},
		}},
		Changes: []Change{{With: "-i -I --in-place", Does: Edited, Script: "-e -f --expression --file", Example: "sed -i s/x/y/ a"}},
	},
	{
		Names: "awk gawk mawk nawk", Like: "awk", Values: "-i -f --include",
		Interprets: &Interpreter{Language: "awk"},
		Reads: &Safe{
			Traits: InOrder | PatternFirst, Check: AwkScript, Switches: "--posix --csv --sandbox", Values: "-v --assign",
			Patterns: "-F --field-separator", Example: "awk '{print NF}' access.log",
		},
		Changes: []Change{
			{Only: "awk gawk", With: "-i=inplace --include=inplace", Does: Edited, Script: "-f", Example: "awk -i inplace 1 a"},
		},
	},
	{
		Names: "jq gojq", Like: "jq", About: "-V",
		Reads: &Safe{
			Traits: PatternFirst, Check: JqFilter, Switches: "*", Values: "-f -L --from-file --indent",
			Pairs: "--arg --argjson --slurpfile --rawfile", Example: "jq '.env' settings.json",
		},
	},
	{Names: "jaq", Like: "jq", Values: "-f -L --from-file --indent", Syntax: &Syntax{Pairs: "--arg --argjson --slurpfile --rawfile"}},
	{
		Names: "yq", Like: "jq", Values: "--from-file",
		Syntax: &Syntax{Pairs: "--arg --argjson --slurpfile --rawfile"},
		Reads: &Safe{
			Traits: PrintsNoFile, Check: YqFilter,
			Switches: `-C -e -M -N -n -P -r -c -0 -j -y --prettyPrint --no-colors --colors --no-doc --null-input --exit-status
				--unwrapScalar --raw-output`,
			Values: "-I -o -p --output-format --input-format --indent", Example: "yq '.jobs.test.env' .github/workflows/ci.yml",
		},
		Changes: []Change{{With: "-i --in-place --inplace", Does: Edited, Script: "--from-file", Example: "yq -i .x=1 a.yaml"}},
	},
	{
		Names: "xmllint", Is: Printer,
		Reads: &Safe{
			Switches: "--format --noout --html --valid --nonet --noblanks --recover --c14n --nowarning --quiet --nocdata",
			Values:   "--xpath --schema --relaxng --dtdvalid --encode --pretty",
			Example:  "xmllint --xpath '//version/text()' pom.xml",
		},
	},
	{
		Names: "cloc scc tokei",
		Reads: &Safe{
			Switches: "--by-file --files --quiet --json", Values: "-e --exclude --exclude-dir --exclude-ext --include-lang --sort",
			Example: "tokei",
		},
	},
	{Names: "code", Is: TakesData, About: "--version --help"},
	{Names: "most pg pygmentize basenc uuencode gron json_pp delta", Is: Printer},
}
