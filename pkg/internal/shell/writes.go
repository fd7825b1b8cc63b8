package shell

import (
	"path"
	"slices"
	"strings"
)

// Writes returns the local files that the command creates or changes, as far
// as its redirects and the operands of common programs tell. The destination
// of a copy may be a directory. Deletions are not included.
func (c *Command) Writes() []Word {
	var files []Word
	for _, r := range c.Redirects {
		if (r.Kind == RedirectWrite || r.Kind == RedirectAppend) && !r.Remote {
			files = append(files, r.Target)
		}
	}
	if c.Local() {
		files = append(files, c.WrittenOperands()...)
	}
	return slices.DeleteFunc(files, func(w Word) bool {
		return w.Text == "-" || IsStreamDevice(w.Text) || len(w.Parts) == 1 && w.Parts[0].Kind == Process
	})
}

// Touches returns Writes, with the local paths that the command deletes, moves,
// makes or fills with files.
func (c *Command) Touches() []Word {
	if !c.Local() {
		return c.Writes()
	}
	var paths []Word
	switch c.Name {
	case "rm", "rmdir", "unlink", "mkdir", "mv", "chmod", "chown":
		paths = Parse(c.Args, "-m").Operands
	case "patch":
		o := Parse(c.Args, "-p -i -d -o --input --directory --output")
		paths = append(o.Values("-d -o --directory --output"), o.Operands[:min(1, len(o.Operands))]...)
	case "tar", "unzip":
		paths = c.UnpacksTo()
		if o := Parse(c.Args, tarFlags); c.Name == "tar" && o.Has("-c --create") {
			paths = o.Values("-f --file")
		} else if c.Name == "tar" && strings.HasPrefix(o.Operand(0), "c") && len(o.Operands) > 1 {
			paths = o.Operands[1:2]
		}
	case "go", "gcc", "g++", "cc", "clang", "rustc":
		paths = ParseLong(c.Args, "-o").Values("-o")
	case "git":
		if sub, args := c.Subcommand(); sub == "clone" {
			paths = Parse(args, "-b --branch --depth -o --origin -c --config --filter").From(1)
		} else if sub == "init" {
			paths = Parse(args, "-b --initial-branch").Operands
		}
	}
	return append(c.Writes(), paths...)
}

// tarFlags take a value. In tar's old style the first operand holds the flags, with no dash.
const tarFlags = "-f --file -C --directory"

// UnpacksTo returns the folders that tar or unzip is told to extract into.
func (c *Command) UnpacksTo() []Word {
	if c.Name == "unzip" {
		return Parse(c.Args, "-d").Values("-d")
	}
	if o := Parse(c.Args, tarFlags); o.Has("-x --extract") || strings.HasPrefix(o.Operand(0), "x") {
		return o.Values("-C --directory")
	}
	return nil
}

// IsStreamDevice reports whether writing to the path stores nothing:
// /dev/null, the terminal, or a descriptor that is already open.
func IsStreamDevice(file string) bool {
	return In(file, "/dev/null /dev/zero /dev/stdout /dev/stderr /dev/tty") || path.Dir(file) == "/dev/fd"
}

// WrittenOperands returns the arguments that name files which the program
// writes, on whichever machine it runs.
func (c *Command) WrittenOperands() []Word {
	switch c.Name {
	case "tee", "sponge":
		return Parse(c.Args, "").Operands
	case "touch":
		return Parse(c.Args, "-d -r -t --date --reference").Operands
	case "truncate":
		return Parse(c.Args, "-s -r --size --reference").Operands
	case "cp", "mv", "ln", "install":
		o := Parse(c.Args, "-t --target-directory -S --suffix -m --mode -o --owner -g --group")
		if dir, ok := o.Value("-t --target-directory"); ok {
			return []Word{dir}
		}
		return o.From(max(1, len(o.Operands)-1))
	case "rsync", "scp":
		valued := RsyncFlags
		if c.Name == "scp" {
			valued = "-c -F -i -J -l -o -P -S"
		}
		o := Parse(c.Args, valued)
		if last := len(o.Operands) - 1; last > 0 && !IsRemotePath(o.Operand(last)) {
			return o.From(last)
		}
	case "dd":
		for _, arg := range slices.Backward(c.Args) {
			if file, ok := arg.CutPrefix("of="); ok {
				return []Word{file}
			}
		}
	case "sed", "gsed":
		return editedInPlace(Parse(c.Args, "-e -f -l --expression --file"), "-e -f --expression --file")
	case "perl", "ruby":
		return editedInPlace(Parse(c.Args, "-e -E -I -M -m -r"), "-e -E")
	case "yq":
		return editedInPlace(Parse(c.Args, "-o -p -I --from-file"), "--from-file")
	case "awk", "gawk":
		if o := Parse(c.Args, "-i -f -v -F --include"); slices.Contains(Texts(o.Values("-i --include")), "inplace") {
			return editedInPlace(o, "-f")
		}
	case "curl":
		return Parse(c.Args, "-o --output -D --dump-header -c --cookie-jar -H -d -X -u -A -e -F -T -w -b -m -x").Values("-o --output -D --dump-header -c --cookie-jar")
	case "wget":
		return Parse(c.Args, "-O --output-document -o --output-file -P -U").Values("-O --output-document -o --output-file")
	case "sort", "tree":
		return Parse(c.Args, "-o --output -k -t -I -P -L").Values("-o --output")
	case "uniq":
		return Parse(c.Args, "-f -s -w").From(1)
	}
	return nil
}

// editedInPlace returns the files of an editor whose first operand is its
// program, unless one of programFlags gives that.
func editedInPlace(o Options, programFlags string) []Word {
	if !o.Has("-i --in-place --inplace --include") {
		return nil
	}
	if o.Operand(0) == "" { // the empty suffix of BSD sed -i ''
		o.Operands = o.From(1)
	}
	if o.Has(programFlags) {
		return o.Operands
	}
	return o.From(1)
}

// RsyncFlags are the flags of rsync that take a value.
const RsyncFlags = "-e --rsh -f --filter --exclude --include --exclude-from --include-from --files-from --rsync-path --chmod --chown " +
	"--backup-dir --link-dest --log-file --port --bwlimit --timeout --max-size --min-size --max-delete -T --temp-dir --password-file"

// IsRemotePath reports whether an operand of scp or rsync has the form host:path.
func IsRemotePath(operand string) bool {
	host, _, ok := strings.Cut(operand, ":")
	return ok && host != "" && !strings.ContainsAny(host, "/{")
}
