package program

// fileFamily holds the programs that copy, pack and unpack files, or describe binary ones.
var fileFamily = []Program{
	{
		Names: "tar gtar bsdtar", Like: "tar", Values: "-f --file -C --directory --exclude -X -T",
		Syntax: &Syntax{OldStyle: true, Abbreviated: "--create --extract --file --directory --exclude --remove-files"},
		Reads: &Safe{
			Check:    ListsArchive,
			Switches: "-t -v -z -j -J -a -Z --list --verbose --gzip --bzip2 --xz --zstd --wildcards --full-time --numeric-owner",
			Values:   "-f --file --exclude", Example: "tar tvf backup.tar",
		},
		Changes: []Change{{Like: LikeTar, Does: Overwritten, Example: "tar cf a.tar src"}},
	},
	{
		Names: "unzip", Values: "-d",
		Reads: &Safe{
			Traits: InOrder, With: "-l -p -t -v -Z -c", Switches: "-l -p -t -v -Z -c -q -1",
			Example: "unzip -p app.whl '*/METADATA'",
		},
		Changes:     []Change{{Does: Filled, Flags: "-d", Example: "unzip a.zip -d out"}},
		SecretFlags: []SecretFlag{{Flags: "-P", Example: "unzip -P «hunter2»"}},
	},
	{
		Names: "gzip gunzip pigz bzip2 bunzip2 xz unxz zstd unzstd", Like: "gzip",
		Reads: &Safe{
			With: "-c -l -t --stdout --to-stdout --list --test",
			Switches: `-c -d -f -k -l -n -q -t -v -1 -2 -3 -4 -5 -6 -7 -8 -9 --stdout --to-stdout --decompress --uncompress
				--list --test --quiet --verbose --keep --force`,
			Example: "gzip -c",
		},
		Changes: []Change{
			{
				Only: "gzip gunzip pigz bzip2 bunzip2 xz unxz", Without: "-c -k -l -t --stdout --to-stdout --keep --list --test",
				Does: Moved, Example: "gzip a",
			},
		},
	},
	{Names: "zstdcat lz4cat", Reads: &Safe{Switches: "-q", Example: "zstdcat"}},
	{Names: "7z 7za 7zz", Like: "zip", Reads: &Safe{Subcommands: []Safe{{Path: "l|t", Example: "7z l"}}}},
	{Names: "unrar", Reads: &Safe{Subcommands: []Safe{{Path: "l|lb|v|t", Example: "unrar l"}}}},
	{Names: "ar", Reads: &Safe{Subcommands: []Safe{{Path: "t|tv", Example: "ar t"}}}},
	{
		Names: "jar",
		Reads: &Safe{Check: ListsArchive, Switches: "-t -v -f --list --verbose", Values: "--file", Example: "jar tf app.jar"},
	},
	{
		Names: "nm",
		Reads: &Safe{
			Check: LocalFiles,
			Switches: `-a -A -C -D -g -j -l -n -o -P -p -r -S -u -U --demangle --dynamic --defined-only --undefined-only
				--extern-only --size-sort --print-size --reverse-sort`,
			Values:  "--radix",
			Example: "nm",
		},
	},
	{
		Names: "objdump",
		Reads: &Safe{
			Switches: `-a -C -d -D -f -h -l -p -r -R -s -S -t -T -w -x --disassemble --demangle --syms --headers
				--section-headers --no-show-raw-insn`,
			Values: "-j -M --section --start-address --stop-address", Example: "objdump",
		},
	},
	{
		Names: "pdftotext",
		Reads: &Safe{
			Traits: OneDash, Operands: 2, Check: TextToStdout, Switches: "-layout -raw -nopgbrk -q", Values: "-f -l -enc",
			Example: "pdftotext paper.pdf -",
		},
	},
	{
		Names: "identify",
		Reads: &Safe{Traits: OneDash, Check: LocalFiles, Switches: "-verbose -ping -quiet", Values: "-format", Example: "identify"},
	},
	{
		Names: "ffprobe", About: "-version",
		Reads: &Safe{
			Traits: OneDash, Check: LocalFiles,
			Switches: `-hide_banner -pretty -show_format -show_streams -show_frames -show_packets -show_chapters -count_frames
				-count_packets`,
			Values: "-v -loglevel -of -print_format -show_entries -select_streams -i", Example: "ffprobe",
		},
	},
	{Names: "mediainfo", Reads: &Safe{Switches: "-f --Full --Output --Inform", Example: "mediainfo"}},
	{
		Names: "exiftool",
		Reads: &Safe{
			Traits: OneDash, Check: SetsNoTag,
			Switches: `-a -G -G1 -g -g1 -s -s3 -S -n -r -u -j -json -csv -T -q -ver -common -all -ImageSize -ImageWidth
				-ImageHeight -DateTimeOriginal -CreateDate -Make -Model -Orientation -Duration -FileType -GPS*`,
			Example: "exiftool cd systemd-analyze",
		},
	},
	{Names: "ffmpeg convert", Is: TakesData, About: "--version --help -version"},
	{Names: "pandoc ldd", Is: TakesData, About: "--version --help"},
	{
		Names: "zip", Is: TakesData, Values: "-b -n -P -t -x -i",
		Syntax: &Syntax{Abbreviated: "--move --recurse-paths"},
		About:  "--version --help",
		Changes: []Change{
			{Does: Edited, Most: 1, Example: "zip a.zip a"},
			{With: "-m --move", Does: Stowed, Skip: 1, Recursive: "-r --recurse-paths", Example: "zip -m a.zip a"},
		},
		SecretFlags: []SecretFlag{{Flags: "-P", Example: "zip -P «hunter2»"}},
	},
	{Names: "addr2line", Reads: &Safe{Switches: "-a -C -f -i -p -s", Values: "-e -j", Example: "arm-none-eabi-addr2line -fe app.elf 0x80"}},
	{
		Names: "magick", Is: TakesData, About: "--version --help -version",
		Reads: &Safe{
			Traits: OneDash,
			Subcommands: []Safe{
				{
					Path: "identify", Check: LocalFiles, Switches: "-verbose -ping -quiet", Values: "-format",
					Example: "magick identify a.png",
				},
			},
		},
	},
}
