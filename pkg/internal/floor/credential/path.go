package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

const (
	// MaxFile is the size up to which a file's content settles what it is.
	MaxFile = 256 << 10
	// maxStart is enough of a file to see whether it opens as a PEM file does.
	maxStart = 16
)

// secretIn returns the credential that reading r would disclose, in a set of one or none. A folder is one only if r is a tree.
func (f *flow) secretIn(r effect.Ref) secretSet {
	found, done := f.secrets[r]
	if !done {
		if found = f.lookUp(r); found == nil {
			found = f.loginIn(r)
		}
		f.secrets[r] = found
	}
	return found
}

// lookUp is secretIn for the files that kindOf knows.
func (f *flow) lookUp(r effect.Ref) (found secretSet) {
	for _, file := range f.Expand(r) {
		secrets := f.secretFile(effect.Ref{Path: file, Tree: r.Tree})
		if secrets != nil && secrets[0].kind != kindDotenv {
			return secrets
		}
		found = found.with(secrets...) // a filter may leave nothing of a dotenv file, so the other matches count too
	}
	if found != nil && strings.Contains(r.Path, "**") && !r.Deep { // there may be more in the folders below
		found[0].settings = nil
	}
	if found != nil || f.exempted(r.Path) || !r.Glob && r.OnDisk() {
		return found
	}
	if !r.Glob {
		return f.secretFile(r)
	}
	// A pattern that plainly means a credential, such as id_*, counts even if nothing on the disk matches it.
	for _, file := range append(f.aimedAt(r.Path), f.aimedInLibrary(r.Path)...) {
		if found = f.secretFile(effect.Ref{Path: file, Tree: r.Tree, Remote: true}); found != nil {
			found[0].name, found[0].remote = f.Shown(r.Path), r.Remote
			break
		}
	}
	return found
}

// aimedAt returns sample files for a pattern. A well-known credential is among them only if the pattern spells part of its name or
// folder.
func (f *flow) aimedAt(pattern string) []string {
	flat := strings.ReplaceAll(pattern, "**/", "")
	dir, name := path.Split(flat)
	files := []string{strings.NewReplacer("*", "x", "?", "x").Replace(flat), strings.ReplaceAll(flat, "*", "")}
	if before, rest, ok := strings.Cut(flat, "{"); ok {
		choices, after, _ := strings.Cut(rest, "}")
		for choice := range strings.SplitSeq(choices, ",") {
			if len(files) < effect.MaxRefs {
				files = append(files, strings.ReplaceAll(before+choice+after, "*", "x"))
			}
		}
	}
	stem := strings.Trim(strings.TrimSuffix(name, path.Ext(strings.TrimPrefix(name, "."))), "*?.")
	for typical := range wordlist.All(".env .env.local id_rsa id_ed25519") {
		if (len(stem) > 1 || strings.HasPrefix(name, ".e")) && name[0] != '*' && effect.Match(name, typical) {
			files = append(files, dir+typical)
		}
	}
	if stem != "" || !strings.Contains(pattern, "**") ||
		f.holdsCredentials(path.Clean(dir), false) && !disk.Within(f.Home, path.Clean(dir)) {
		for store := range wordlist.All(DeclaredFiles().Secret + " .ssh/id_rsa .ssh/id_ed25519") {
			// The shell's wildcards don't lead into a hidden folder.
			if file := path.Join(f.Home, store); store[0] == '.' && effect.Match(pattern, file) && shell.Mentions(pattern, "/. **") {
				files = append(files, file)
			}
		}
	}
	return files
}

// secretFile is lookUp for a single file, under its own name or that of the file that it links to.
func (f *flow) secretFile(r effect.Ref) secretSet {
	spellings := []string{r.Path}
	if r.OnDisk() {
		spellings = slices.Compact(append(spellings, f.resolvedBelowRoots(r.Path)))
	}
	for _, file := range spellings {
		secret := secretData{name: f.Shown(r.Path), file: r.Path, remote: r.Remote}
		var ok bool
		if secret.kind, ok = f.kindOf(file, r.OnDisk()); !ok && r.Tree && f.holdsCredentials(file, false) {
			secret.kind, ok = kindSearch, true
		}
		onDisk := secret.kind == kindDotenv && r.OnDisk()
		if ok && !f.exempted(file) && (!onDisk || !f.isScratch(file)) {
			if secret.lines = standIn(secret.kind, path.Base(file)); onDisk {
				secret.settings, secret.numbered = f.settingsIn(file), true
				secret.lines = append(secret.lines, standInsOf(secret.settings)...)
			}
			return secretSet{secret}
		}
	}
	return nil
}

// resolvedBelowRoots follows the symlinks in file, but not those that lead to the project or home, so that globs in the settings
// still match.
func (f *flow) resolvedBelowRoots(file string) string {
	file = f.Disk.Resolve(file)
	for _, root := range slices.Concat([]string{f.Project}, f.Worktrees, []string{f.Home}) {
		if resolved := f.Resolved(root); disk.Within(file, resolved) {
			return root + file[len(resolved):]
		}
	}
	return file
}

// holdsCredentials reports whether dir is a home, above one, or a tool's folder
// of credentials. wide adds the folders that hold much else too.
func (f *flow) holdsCredentials(dir string, wide bool) bool {
	if disk.Within(f.Home, dir) || dir == "/root" || f.Checkpoints != "" && dir == path.Dir(f.Checkpoints) || f.isAppFolder(dir, wide) {
		return true
	}
	// A project's .docker or .aws is for its own build files.
	if (path.Base(dir) == ".ssh" || !disk.Within(dir, f.Project)) && endsInOneOf(dir, DeclaredFiles().Folders) {
		return true
	}
	name, inHome := strings.CutPrefix(dir, f.Home+"/")
	return wide && inHome && shell.In(name, DeclaredFiles().MixedFolders)
}

// inCheckpoints reports whether a file is among guard's saved ones, wherever the state folder is.
func (f *flow) inCheckpoints(file string) bool {
	return disk.Within(file, f.Checkpoints) || disk.Within(file, f.Home+"/.local/state/guard/checkpoints")
}

func (f *flow) exempted(file string) bool { return f.listedIn(f.NotSecret, file) }

// listedIn reports whether a glob from the settings covers the file or a folder
// above it. A relative glob starts at the project, or anywhere if it has no slash.
func (f *flow) listedIn(globs []string, file string) bool {
	return slices.ContainsFunc(globs, func(glob string) bool {
		root, pattern := "/", strings.TrimSuffix(glob, "/")
		switch {
		case strings.HasPrefix(glob, "~/"):
			root, pattern = f.Home, pattern[1:]
		case path.IsAbs(glob), strings.HasPrefix(glob, "**/"):
		case !strings.Contains(pattern, "/"):
			pattern = "**/" + pattern
		default:
			root = f.Project
		}
		pattern = path.Join("/", pattern)
		return slices.ContainsFunc(append([]string{root}, f.Worktrees...), func(dir string) bool {
			if dir != root && root != f.Project || dir != "/" && !disk.Within(file, dir) {
				return false
			}
			rest := path.Join("/", strings.TrimPrefix(file, dir))
			return doublestar.MatchUnvalidated(pattern, rest) || doublestar.MatchUnvalidated(pattern+"/**", rest)
		})
	})
}

func (f *flow) isFolder(file string) bool {
	info, err := f.Disk.Stat(file)
	return err == nil && info.IsDir()
}
