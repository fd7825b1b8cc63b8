package permission

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
)

// The bounds on looking at the disk for one call.
const (
	maxEntries   = 100_000
	maxPatchSize = 8 << 20
)

// Reach is the files that a call may read and change, as far as it shows them.
// It errs towards too many: a program that is not proven to only read may
// change any file that it is given. So it withholds approvals, and never refuses.
type Reach struct {
	// Reads and Writes are absolute, unless their start is not known.
	Reads, Writes []string
	// Partial says that guard reached a limit and stopped looking, so there may be more.
	Partial bool

	disk    disk.Disk
	files   *effect.Files
	entries int
}

// ReachOf takes the analysis of a shell call in script, which is nil for other calls.
func ReachOf(call hook.Call, script *shell.Script, files disk.Disk) *Reach {
	r := &Reach{disk: files}
	r.files = effect.NewFiles("", "", "", files, func(string) { r.Partial = true })
	switch {
	case script != nil:
		for _, c := range script.Commands {
			r.addCommand(c, script.Env)
		}
	case call.Kind == hook.KindRead:
		r.Reads = call.Paths
	case call.Kind == hook.KindEdit:
		r.Writes = call.Paths
	default:
		r.Writes = append(pathArguments(call), call.Paths...)
	}
	return r
}

// pathArguments returns the arguments of any tool whose names suggest a file.
func pathArguments(call hook.Call) (paths []string) {
	for name, value := range call.Args {
		if !slices.ContainsFunc([]string{"path", "file", "dest", "target", "source", "dir", "output"},
			func(word string) bool { return strings.Contains(strings.ToLower(name), word) }) {
			continue
		}
		list, _ := value.([]any)
		for _, item := range append([]any{value}, list...) {
			if text, _ := item.(string); filepath.IsAbs(text) {
				paths = append(paths, text)
			} else if text != "" && !strings.Contains(text, "\n") {
				paths = append(paths, filepath.Join(call.Dir, text))
			}
		}
	}
	return paths
}

func (r *Reach) addCommand(c *shell.Command, env shell.Env) {
	r.Writes = append(r.Writes, r.paths(c, effect.Touches(c))...)
	if !c.Local() {
		return
	}
	named := r.paths(c, mayBePaths(c.Args))
	read := named
	if c.Input.Kind == shell.File {
		read = slices.Concat(named, r.paths(c, []shell.Word{c.Input.Word}))
	}
	r.Reads = append(r.Reads, read...)
	bare := *c
	bare.Redirects, bare.Output = nil, &shell.Stream{}
	if proven, _ := readonly.Prove(&shell.Script{Env: env, Commands: []*shell.Command{&bare}, Understood: true}, r.disk); proven {
		return
	}

	subcommand, args := c.Subcommand()
	switch {
	case shell.In(c.Name, "cp mv ln install rsync"):
		r.addCopies(c)
		if c.Name == "ln" { // the line may go on to write through the link
			r.Writes = append(r.Writes, named...)
		}
	case c.Name == "patch", c.Name == "git" && shell.In(subcommand, "apply am"):
		r.addPatch(c, read)
	case c.Name == "git" && shell.In(subcommand, "add commit"), shell.In(c.Name, "echo printf cat cd"):
	case c.Code != nil && c.Code.Language != "shell":
		r.Writes = slices.Concat(r.Writes, named, r.paths(c, mentioned(c.Code.Text.Text)))
	case shell.In(c.Name, "sh bash zsh python python3 node source .") && len(c.Args) > 0: // the script is run, not changed
		r.Writes = append(r.Writes, r.paths(c, mayBePaths(c.Args[1:]))...)
	default:
		r.Writes = append(r.Writes, named...)
		if settings := settingsWrittenBy(c.Name, subcommand, argv.Parse(args, argv.Syntax{}).Operand(0)); settings != "" {
			r.Writes = append(r.Writes, path.Join(c.Dir, settings))
		}
	}
	for _, w := range c.Args { // find and its kin hand files to the commands that they run
		for _, source := range w.Sources() {
			if len(w.Parts) == 1 && w.Parts[0].Kind == shell.Operand {
				r.Writes = append(r.Writes, r.paths(source, mayBePaths(source.Args))...)
			}
		}
	}
}

// settingsWrittenBy returns the control file that a program changes without naming it.
func settingsWrittenBy(program, subcommand, action string) string {
	switch {
	case program == "git" && subcommand == "config":
		return ".git/config"
	case program == "husky", shell.In(program, "pre-commit prek lefthook") && shell.In(subcommand, "install uninstall add autoupdate"):
		return ".git/hooks"
	case program == "direnv" && shell.In(subcommand, "allow permit grant edit"):
		return ".envrc"
	case shell.In(program, "claude codex opencode gemini copilot kilo qwen") && !shell.In(action, "list get") &&
		shell.In(subcommand, "mcp config plugin plugins extensions skills hooks agent"):
		return "." + program
	}
	return ""
}

// addCopies adds the places at which the sources land, if the target is a folder.
func (r *Reach) addCopies(c *shell.Command) {
	copied := effect.ParseCopy(c)
	targets := r.paths(c, []shell.Word{copied.Target})
	if len(targets) == 0 {
		return
	}
	for _, w := range copied.Sources {
		for _, source := range r.paths(c, []shell.Word{w}) {
			r.Writes = append(r.Writes, path.Join(targets[0], path.Base(source)))
			if strings.HasSuffix(w.Text, "/.") || c.Name == "rsync" && strings.HasSuffix(w.Text, "/") {
				for _, name := range r.bounded(r.files.List(source)) {
					r.Writes = append(r.Writes, path.Join(targets[0], name))
				}
			}
		}
	}
}

// addPatch adds the files in the headers of a diff, which is inline or in one of the files that c reads.
func (r *Reach) addPatch(c *shell.Command, read []string) {
	inline, _ := c.Input.Text()
	diffs := []string{inline.Text}
	for _, file := range read {
		diff, _ := r.files.Content(file, maxPatchSize) // what can't be read can't be applied, and one that is too large sets Partial
		diffs = append(diffs, diff)
	}
	for line := range strings.Lines(strings.Join(diffs, "\n")) {
		if mark, rest, _ := strings.Cut(line, " "); shell.In(mark, "--- +++ diff rename copy") {
			for _, w := range mentioned(rest) {
				_, stripped, _ := strings.Cut(w.Text, "/")
				r.Writes = append(r.Writes, r.paths(c, []shell.Word{w, shell.Lit(stripped)})...)
			}
		}
	}
}

// mayBePaths returns the arguments that could be paths. Unlike a flag parser it takes the value of --flag=value after "--" too,
// since such words are often handed on to another program.
func mayBePaths(args []shell.Word) (words []shell.Word) {
	for _, w := range args {
		if flag, _, valued := strings.Cut(w.Prefix(), "="); valued && strings.HasPrefix(flag, "-") {
			w, _ = w.CutPrefix(flag + "=")
		}
		if !strings.HasPrefix(w.Text, "-") && !strings.Contains(w.Text, "\n") {
			words = append(words, w)
		}
	}
	return words
}

// mentioned returns the pieces of a text that could be paths.
func mentioned(text string) (words []shell.Word) {
	for piece := range strings.FieldsFuncSeq(text, func(r rune) bool { return strings.ContainsRune(" \t\r\n\"'`(),;=<>{}[]\\", r) }) {
		if strings.ContainsAny(piece, "./") {
			words = append(words, shell.Lit(piece))
		}
	}
	return words
}

// paths resolves words of c, and expands their wildcards.
func (r *Reach) paths(c *shell.Command, words []shell.Word) (paths []string) {
	for _, w := range words {
		file, known := c.Path(w)
		if file == "" {
			continue
		}
		paths = append(paths, file)
		if known && w.Glob {
			// As in bash, ** is only *. The shell has expanded the braces, so any that are left are plain characters.
			pattern := strings.NewReplacer("**", "*", "{", "?").Replace(file)
			paths = append(paths, r.bounded(r.files.Expand(effect.Ref{Path: pattern, Glob: true}))...)
		}
		if known && strings.Contains(w.Text, "/../") && !path.IsAbs(w.Text) { // after a link, .. leads elsewhere than it seems to
			paths = append(paths, r.disk.Resolve(c.Dir+"/"+w.Text))
		}
	}
	return paths
}

// bounded returns the names, or none once the call has reached too many.
func (r *Reach) bounded(names []string) []string {
	if r.entries += len(names); r.entries > maxEntries {
		r.Partial = true
		return nil
	}
	return names
}
