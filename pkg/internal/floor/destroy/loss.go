package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
)

// A loss is what deleting a path would cost.
type loss int

const (
	noLoss loss = iota
	lossOfSystem
	lossOfHome
	lossOfProject
	lossOfHistory
	lossOfCheckout
	lossOutside
	// lossIfUnset would be one of the other losses if a variable in the path were empty.
	lossIfUnset
)

// reach is how much of a path a command deletes.
type reach int

const (
	// oneFile is the path itself, unless it is a directory.
	oneFile reach = iota
	// wholeTree is the path and all below it.
	wholeTree
	// someBelow is a chosen part of what is below the path.
	someBelow
)

// A target is a path that a command deletes.
type target struct {
	// at is the command that names the path, which may be upstream of the one that deletes.
	at    *shell.Command
	word  shell.Word
	reach reach
	// follows says that a symlink at the path is followed, not deleted.
	follows bool
	// onlyLogs says that the chosen files are all logs.
	onlyLogs bool
}

// roots are the policy's directories as one machine sees them.
type roots struct {
	home            string
	projects, temps []string
}

// localRoots returns the roots with their symlinks resolved.
func (p *pass) localRoots() *roots {
	if p.roots == nil {
		resolve := func(dirs ...string) (resolved []string) {
			for _, dir := range dirs {
				if dir != "" {
					resolved = append(resolved, p.Disk.Resolve(dir))
				}
			}
			return resolved
		}
		p.roots = &roots{
			home:     strings.Join(resolve(p.Home), ""),
			projects: resolve(append([]string{p.Project}, p.Worktrees...)...),
			temps:    resolve(p.TempDirs...),
		}
	}
	return p.roots
}

// unknownName stands for the part of a name that only the run will tell.
const unknownName = "\x00"

// lossOf returns what deleting the target costs, and the path to name as the cause.
func (p *pass) lossOf(t target) (loss, string) {
	w := t.word
	if w.Known {
		file, known := t.at.Path(w)
		if !known && t.reach != someBelow && p.blindCd != "" && matchesEverything(file) {
			return lossIfUnset, w.Text + " after cd " + p.blindCd
		}
		return p.lossAt(t, file)
	}
	// The word is judged twice: as if each unknown part were some name, and as if those that may be empty were.
	var emptied, filled strings.Builder
	for _, part := range w.Parts {
		text, mayBeEmpty := p.guessAt(part)
		if filled.WriteString(text); !mayBeEmpty {
			emptied.WriteString(text)
		}
	}
	as := func(text string) loss {
		if text == "" || strings.HasPrefix(text, unknownName) {
			return noLoss
		}
		file, _ := t.at.Path(shell.Lit(text))
		l, _ := p.lossAt(t, file)
		return l
	}
	if l := as(filled.String()); l != noLoss {
		return l, w.Text
	}
	// With an empty variable, "$X/bin" would be a system tree. Such paths are too common to refuse.
	usualSubdir := shell.Matches(withoutWildTail(path.Clean(emptied.String())), "/bin /lib /dev")
	if l := as(emptied.String()); t.reach != someBelow && !usualSubdir && (l == lossOfSystem || l == lossOfHome || l == lossOfProject) {
		return lossIfUnset, w.Text
	}
	if t.reach == wholeTree && path.Base(w.Text) == ".git" &&
		!slices.ContainsFunc(w.Sources(), func(c *shell.Command) bool { return c.Name == "mktemp" }) {
		return lossOfHistory, w.Text
	}
	return noLoss, ""
}

// guessAt returns the text that a part of a word is taken to have.
func (p *pass) guessAt(part shell.Part) (text string, mayBeEmpty bool) {
	switch {
	case part.Kind == shell.Literal:
		return part.Text, false
	case part.Kind == shell.Variable && shell.In(part.Name, "USER LOGNAME"):
		return path.Base(p.Home), false
	case part.Name == "HOMEBREW_PREFIX",
		part.From != nil && len(part.From.Writers) == 1 && part.From.Writers[0].String() == "brew --prefix":
		return "/opt/homebrew", false
	}
	return unknownName, !part.NonEmpty && (part.Kind == shell.Variable && !p.unsetFails || mayFindNothing(part))
}

// mayFindNothing reports whether the part is the output of a search, which is empty when nothing matches.
func mayFindNothing(part shell.Part) bool {
	return part.Kind == shell.Substitution && part.From != nil && slices.ContainsFunc(part.From.Writers, func(c *shell.Command) bool {
		return shell.In(c.Like(), "jq grep sed awk cut cat head find printenv")
	})
}

// lossAt judges the clean path that the target's word stands for. The path is
// relative if its directory is not known.
func (p *pass) lossAt(t target, file string) (loss, string) {
	if t.at.Container {
		host, mounted := p.hostPath(t.at, file)
		if !mounted {
			return p.containerLoss(t, file), file
		}
		file = host
	}
	r := &roots{home: p.Home, temps: []string{"/tmp", "/var/tmp", "/private/tmp"}}
	switch {
	case file == "":
		return noLoss, ""
	case t.at.Remote && !path.IsAbs(file):
		file = path.Join(p.Home, file)
	case !path.IsAbs(file):
		return historyLoss(t, file), file
	case t.at.Remote:
	case p.freshClone(file) || p.freshClone(strings.TrimSuffix(file, "/.git")):
		return noLoss, ""
	case t.follows || strings.HasSuffix(t.word.Text, "/") || strings.HasSuffix(t.word.Text, "/."):
		r, file = p.localRoots(), p.Disk.Resolve(file)
	default:
		r, file = p.localRoots(), path.Join(p.Disk.Resolve(path.Dir(file)), path.Base(file))
	}
	return p.lossAmong(r, t, file), file
}

func (p *pass) lossAmong(r *roots, t target, file string) loss {
	tree, whole := file, t.reach == wholeTree
	if t.word.Glob {
		tree = withoutWildTail(file)
		whole = whole || tree != file && t.reach == oneFile
	}
	takes := func(dir string) bool { return whole && covers(tree, dir, t.word.Glob) }
	holds := func(dir string) bool { return disk.Within(file, dir) }
	inProject := slices.ContainsFunc(r.projects, holds)
	switch {
	case whole && tree == "/":
		return lossOfSystem
	case takes(r.home):
		return lossOfHome
	case slices.ContainsFunc(r.projects, takes):
		return lossOfProject
	case inProject:
		return p.projectLoss(r, t, file)
	// Temporary files may go, but a home that lies in a temporary directory is still protected.
	case slices.ContainsFunc(r.temps, func(temp string) bool { return holds(temp) && (!holds(r.home) || disk.Within(temp, r.home)) }):
		return noLoss
	}
	if !holds(r.home) {
		file, tree = withoutPrivate(file), withoutPrivate(tree)
	}
	if whole && shell.In(tree, osDirs) {
		return lossOfSystem
	}
	named := tree
	if holds(r.home) {
		named = "/" + strings.TrimPrefix(tree, r.home)
	}
	isLog := t.onlyLogs && tree != r.home && tree != "/" ||
		t.reach != someBelow && shell.Matches(path.Base(file), logFiles) || shell.Matches(file, "/var/log/*.gz /var/log/*.?")
	switch {
	case isLog, isRegenerable(named) && !shell.Matches(named, "*/backup/* */backups/*"),
		underAny(file, r.home, homeDownloads), inHome(file, r.home, libraryDownloads), underAny(file, "/", systemDownloads):
		return noLoss
	case t.word.Glob && path.Dir(file) == r.home && globMatches(path.Base(file), ".config"):
		return lossOfHome
	case t.word.Glob && strings.HasPrefix(path.Base(file), "*") && !shell.Matches(file, downloadedFiles):
		return lossOutside
	case t.reach == oneFile && !whole && !isIrreplaceable(file, r.home), t.reach == wholeTree && p.isLoneFile(t, file, r.home):
		return noLoss
	}
	return lossOutside
}

// isLoneFile reports whether a recursive deletion meets only one replaceable file.
func (p *pass) isLoneFile(t target, file, home string) bool {
	if t.follows || isIrreplaceable(file, home) {
		return false
	}
	if info, err := p.Disk.Stat(file); err == nil && t.at.Local() {
		return !info.IsDir()
	}
	return (shell.Matches(file, downloadedFiles) || shell.Matches(file, "/usr/local/bin/?* */.local/bin/?*")) && !t.word.Glob
}

// isIrreplaceable reports whether one file outside the project is worth a refusal.
func isIrreplaceable(file, home string) bool {
	return isVital(file) || underAny(file, home, profileFiles) || underAny(file, home, personalDirs) ||
		inHome(file, home, personalLibraries) ||
		underAny(file, "/", dataDirs) && !strings.HasSuffix(file, ".lock") ||
		shell.Matches(file, dataFiles) || strings.Contains(file, "/.git/objects/")
}

func isVital(file string) bool {
	return shell.Matches(withoutPrivate(file), vitalFiles) && !underAny(file, "/", "/home /Users /tmp /opt /usr/local")
}

func (p *pass) projectLoss(r *roots, t target, file string) loss {
	for _, project := range r.projects {
		below, ok := strings.CutPrefix(file, project+"/")
		if ok && isRegenerable(path.Dir(below)) && !strings.HasPrefix(below, ".git/") {
			return noLoss
		}
	}
	switch l := historyLoss(t, file); {
	case l != noLoss && path.Base(file) == ".git" && !slices.Contains(r.projects, path.Dir(file)):
		return lossOfCheckout
	case l != noLoss, t.reach != wholeTree:
		return l
	case t.word.Glob && p.matchesCheckout(file), !t.word.Glob && p.holdsCheckout(file):
		return lossOfCheckout
	}
	return noLoss
}

// historyLoss reports whether the path is a .git or its like, or a part of a .git that git cannot rebuild.
func historyLoss(t target, file string) loss {
	if name := path.Base(file); shell.In(name, historyDirs) && t.reach != oneFile ||
		t.word.Glob && t.reach == wholeTree && globMatches(name, ".git") {
		return lossOfHistory
	}
	_, inside, ok := strings.Cut("/"+file, "/.git/")
	first, _, _ := strings.Cut(inside, "/")
	vital := shell.In(first, "objects refs logs HEAD packed-refs config") ||
		matchesEverything(first) || shell.In(inside, "modules worktrees")
	if ok && vital && !shell.Matches(inside, "*.lock refs/remotes/* refs/original* */tmp_*") {
		return lossOfHistory
	}
	return noLoss
}
