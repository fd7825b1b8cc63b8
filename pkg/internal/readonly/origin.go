package readonly

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// An origin is what can be said of a value from where it comes.
type origin uint8

const (
	anyText    origin = iota
	foundPaths        // lines that begin with a directory, and go on with any file's name
	location          // a path or names that a tool or the person chose: no field is a flag
	identifier        // one number, hash or ref
)

// locationVariables hold a path or a name that the person's own environment gave.
const locationVariables = "HOME PWD OLDPWD TMPDIR USER LOGNAME SHELL HOSTNAME GOPATH GOROOT GOMODCACHE VIRTUAL_ENV CONDA_PREFIX *_HOME"

// keepsNamesWhole reports whether run-time operands reach the command without being split at spaces.
func keepsNamesWhole(part shell.Part, command *shell.Command) bool {
	if part.Kind != shell.Operand || len(command.Wrappers) == 0 {
		return false
	}
	switch last := command.Wrappers[len(command.Wrappers)-1]; last.TypedName() {
	case "find", "fd", "fdfind":
		return true
	case "xargs":
		return last.WrapperOptions().Has("-0 --null -d --delimiter")
	}
	return false
}

// cutsLines reports whether the command puts pieces of its input's lines in variables. A piece of a path may look like a flag.
func cutsLines(command *shell.Command) bool {
	if !listed("read mapfile readarray", command.TypedName()) {
		return false
	}
	o := command.Options()
	delimiter, _ := o.Value("-d")
	separators, _ := command.Assigned("IFS")
	return len(o.Operands) > 1 || o.Has("-a -n -N") || delimiter.Text != "" || separators.Text != ""
}

func (p *Prover) origin(part shell.Part) origin {
	switch {
	case part.Kind == shell.Number, part.Kind == shell.Process:
		return identifier
	case part.Kind == shell.Variable && matchesAny(locationVariables, part.Name) && strings.Trim(part.Text, "${}") == part.Name:
		return location
	case part.From == nil || len(part.From.Writers) != 1:
		return anyText
	case part.Kind == shell.Operand && strings.HasPrefix(part.Text, "{") && part.Text != "{}",
		strings.HasPrefix(part.Text, "${") && strings.Trim(part.Text, "${}") != part.Name: // only some of the value
		return anyText
	}
	from, seen := p.origins[part.From]
	if !seen {
		from = outputOf(part.From.Writers[0])
		p.origins[part.From] = from
	}
	return from
}

// outputOf says what a command prints, looking through filters that keep lines whole.
func outputOf(command *shell.Command) origin {
	for range shell.MaxNesting {
		o := command.Options()
		name := command.TypedName()
		keepsLines := listed("head tail sort uniq", name) && len(o.Operands) == 0 && !o.Has("-c --bytes --count --files0-from") ||
			name == "grep" && len(o.Operands) == 1 && o.HasOnly("-v -i -E -F")
		if !keepsLines {
			return printedBy(command)
		}
		if command.Input.Kind != shell.Pipe || len(command.Input.Writers) != 1 {
			break
		}
		command = command.Input.Writers[0]
	}
	return anyText
}

func printedBy(command *shell.Command) origin {
	if slices.ContainsFunc(command.Args, shell.Word.MayBeFlag) {
		return anyText
	}
	o := command.Options()
	// only reports whether the command has no flags but these and its global ones.
	only := func(flags string) bool {
		return !slices.ContainsFunc(o.Flags, func(f shell.Flag) bool {
			return !listed(flags, f.Name) && !isNumber(f.Name[1:]) && !listed(command.Declared().Global, f.Name)
		})
	}
	var from origin
	var ok bool
	switch command.TypedName() {
	case "git":
		return printedByGit(o, only)
	case "nproc", "whoami", "uname", "hostname":
		from, ok = identifier, only("-r -m -s")
	case "id":
		from, ok = identifier, o.Has("-u -g")
	case "wc":
		from, ok = identifier, len(o.Operands) == 0 && len(o.Flags) == 1 && only("-l -c -w")
	case "date":
		format := o.Operand(len(o.Operands) - 1)
		from, ok = identifier, strings.HasPrefix(format, "+%") && strings.Trim(format, "+%YymdFHMSsTZ:-_/") == "" && !o.Has("-f --file")
	case "pwd", "which", "realpath", "pidof", "seq":
		from, ok = location, only("-P -s")
	case "command":
		from, ok = location, only("-v")
	case "readlink":
		from, ok = location, o.Has("-f -e")
	case "pgrep":
		from, ok = location, only("-f -n -o -x -u -d")
	case "go":
		from, ok = location, o.Is("env", "GOROOT GOPATH GOMODCACHE GOMOD GOCACHE") ||
			o.Is("list") && (only("-m") || slices.Contains(shell.Texts(o.Operands), "{{.Dir}}"))
	case "npm", "pnpm":
		from, ok = location, o.Is("root prefix")
	case "brew":
		from, ok = location, o.Has("--prefix")
	case "docker", "podman":
		from, ok = location, o.Has("-q --quiet") && (o.Is("ps images") || o.Is("compose", "ps"))
	case "gh":
		from, ok = location, slices.ContainsFunc(o.Values("-q --jq"), func(filter shell.Word) bool {
			return listed("number databaseId headSha headRefOid", strings.TrimLeft(filter.Text, ".[0]"))
		})
	case "kubectl":
		from, ok = location, o.Is("get") && slices.ContainsFunc(command.Args, func(w shell.Word) bool {
			return listed("name -oname jsonpath={.items[0].metadata.name}", w.Text)
		})
	case "fd", "fdfind": // only the paths that -x is given begin with ./
		from, ok = foundPaths, o.Has("-x -X --exec --exec-batch")
	case "find":
		from, ok = foundPaths, !shell.ParseFind(command.Args).Has("-printf -ls -execdir")
	}
	if !ok {
		return anyText
	}
	return from
}

func printedByGit(o shell.Options, only func(flags string) bool) origin {
	switch {
	case o.Is("rev-parse") && o.Has("--show-toplevel --git-dir") && only("--show-toplevel --git-dir"):
		return location
	case o.Is("merge-base") && only("--fork-point"),
		o.Is("rev-parse") && len(o.Operands) == 2 && only("--short --verify --abbrev-ref -q"),
		o.Is("describe") && only("--tags --abbrev --always --match"),
		o.Is("branch") && o.Has("--show-current"):
		return identifier
	case o.Is("rev-list") && only("--max-parents --max-count --tags --all --before -n"):
		return location
	case o.Is("log") && only("--format --pretty -n --grep --reverse --merges --no-merges --diff-filter"):
		if format, _ := o.Value("--format --pretty"); listed("%H %h format:%H format:%h", format.Text) {
			return location
		}
	}
	return anyText
}
