package credential

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// A login is a file in which a tool that guard has never heard of keeps a token: a file in the tool's own folder, a token.json,
// or a file that a framework is declared to keep its secrets in.
// The rules against printing and sending cover it. The rule against loss does not, since logging in again brings it back.

const (
	// maxLoginDepth is how many folders deep a tool's settings are looked for in its own folder.
	maxLoginDepth = 3
	// maxLoginEntries and maxLoginBytes bound what one call lists and reads in search of logins.
	maxLoginEntries = 512
	maxLoginBytes   = 4 * MaxFile

	// toolRoots are the folders of a home in which each tool has a folder or a file. So is the home itself, for hidden names.
	toolRoots = ".config/ .local/share/ .local/state/ .cache/ .var/app/ snap/ Library/Application Support/ Library/Preferences/ " +
		"Library/Containers/ Library/Group Containers/ Library/Caches/ AppData/Roaming/ AppData/Local/"
	// installedFolders hold what a tool has downloaded or recorded, and none of its own settings.
	installedFolders = "node_modules site-packages registry repository packages pkg versions toolchains installs extensions plugins " +
		"bin lib src include doc docs examples templates test tests testdata fixtures worktrees logs log .git"
	// otherExtensions mark files that are neither settings nor a store.
	otherExtensions = sourceExtensions + " sh bash zsh fish vim el pl log jsonl out lock pub crt css map png jpg svg gz zip jar so dylib"
)

// loginIn returns the logins among the files that r stands for, joined into one secret.
func (f *flow) loginIn(r effect.Ref) secretSet {
	files := f.Expand(r)
	if !r.OnDisk() && !r.Glob {
		files = []string{r.Path}
	} else if len(files) == 0 && r.Glob {
		files = []string{strings.ReplaceAll(strings.ReplaceAll(r.Path, "**/", ""), "*", "")} // what the pattern spells out
	}
	var found secretSet
	for _, file := range files {
		for _, login := range f.loginCandidates(file, r) {
			if known, ok := f.readLogin(login, r.OnDisk()); ok {
				found = found.with(secretData{
					kind: kindStore, name: f.Shown(login), lines: standIn(kindStore, ""), file: login, remote: r.Remote, known: known,
				})
			}
		}
	}
	return found
}

// loginCandidates returns a file with the one that it links to, or the files that a search of a tool's folder would read.
func (f *flow) loginCandidates(file string, r effect.Ref) []string {
	if !r.OnDisk() {
		return []string{file}
	}
	files := slices.Compact([]string{file, f.resolvedBelowRoots(file)})
	if !r.Tree || disk.Within(file, f.Project) && !disk.Within(f.Home, f.Project) { // a search of the project is left to redaction
		return files
	}
	for i := len(files) - 1; i < len(files); i++ {
		if below, own := f.belowToolFolder(files[i] + "/file"); !own || shell.In(below, "file .local/file") {
			continue // no tool's folder, or the folder of them all
		}
		entries, _ := f.Disk.ReadDir(files[i]) // a file has none
		if f.loginEntries += len(entries); f.loginEntries > maxLoginEntries {
			f.Skip("all the files in " + f.Shown(file))
			break
		}
		for _, entry := range entries {
			files = append(files, path.Join(files[i], entry.Name()))
		}
	}
	return files
}

// readLogin reports whether a file is a login, by its content or, if that can't be read, by its name.
func (f *flow) readLogin(file string, onDisk bool) (*knownSecrets, bool) {
	below, own := f.belowToolFolder(file)
	name := path.Base(file)
	declared := isProjectSecrets(file)
	if !declared && (!own && !isTokenFile(name) || shell.In(strings.ToLower(strings.TrimPrefix(path.Ext(name), ".")), otherExtensions)) ||
		hasWord(name, "example sample template dist defaults schema history") || f.exempted(file) {
		return nil, false
	}
	named := own && namesLogin(below)
	byName := named || (declared || !own && name == strings.ToLower(name) && !hasWord(name, "tokens") && strings.Contains(name, ".")) &&
		!hasWord(path.Dir(strings.TrimPrefix(file, f.Project)), "fixtures testdata mocks abi abis artifacts locales")
	if !onDisk {
		return nil, byName
	}
	text, whole, ok := f.loginText(file)
	if !ok {
		return nil, byName && !f.isFolder(file)
	}
	var spans []redact.Span
	binary := strings.Contains(text, "\x00") // a database or a pickle, in which the redactor finds no settings
	if !binary {
		spans = redact.Find(text)
	}
	switch {
	case spans != nil && whole:
		return newKnownSecrets(text, spans, named), true
	case spans != nil, byName && (binary || !whole || isOneWord(text)), (named || !own) && redact.Holds(text),
		named && holdsBareToken(text), own && hasWord(name, "key session login cookie") && isOneWord(text) && holdsBareToken(text):
		if !whole {
			return nil, true
		}
		return &knownSecrets{lines: strings.Split(text, "\n")}, true
	case !whole:
		f.Skip("the content of the large file " + f.Shown(file))
	}
	return nil, false
}

// loginText returns as much of a file's start as the bounds allow, and whether that is all of it.
func (f *flow) loginText(file string) (text string, whole, ok bool) {
	info, err := f.Disk.Stat(file)
	if err != nil {
		return "", false, false
	}
	limit := min(MaxFile, maxLoginBytes-f.loginBytes)
	text, ok = f.Start(file, limit)
	f.loginBytes += int64(len(text))
	return text, info.Size() <= limit, ok
}

// belowToolFolder reports whether a tool would keep its own settings at this path, and returns the path from the tool's folder on.
// A shell's start-up files are left to redaction, since showing them is ordinary work.
func (f *flow) belowToolFolder(file string) (string, bool) {
	rest, inHome := strings.CutPrefix(file, f.Home+"/")
	if !inHome {
		rest = belowOtherHome(file)
	}
	below := ""
	if strings.HasPrefix(rest, ".") {
		below = rest
	}
	for root := range strings.SplitSeq(toolRoots, "/ ") {
		if after, ok := strings.CutPrefix(rest, strings.TrimSuffix(root, "/")+"/"); ok {
			below = after
		}
	}
	if below == "" || shell.In(rest, rule.StartupFiles) {
		return "", false
	}
	folders := strings.Split(below, "/")
	folders = folders[:len(folders)-1]
	if len(folders) == 0 {
		return below, true
	}
	// A project may be checked out inside a tool's folder.
	toolFolder := strings.TrimSuffix(file, below) + folders[0]
	inProject := disk.Within(file, f.Project) && disk.Within(path.Dir(f.Project), toolFolder)
	installed := slices.ContainsFunc(folders[1:], func(folder string) bool { return shell.In(folder, installedFolders) })
	return below, len(folders) <= 1+maxLoginDepth && !installed && !inProject
}

// belowOtherHome returns the part of a path that is inside some user's home, if any.
func belowOtherHome(file string) string {
	for _, homes := range []string{"/home/", "/Users/"} {
		if rest, ok := strings.CutPrefix(file, homes); ok {
			_, rest, _ = strings.Cut(rest, "/")
			return rest
		}
	}
	if rest, ok := strings.CutPrefix(file, "/root/"); ok {
		return rest
	}
	return ""
}

// namesLogin reports whether the name of a file in a tool's folder, or of the subfolder that it is in, says that it holds a secret.
func namesLogin(below string) bool {
	const words = "token tokens credential credentials creds secret secrets auth oauth authtoken accesstoken apikey " +
		"password passwords passwd"
	name, folder := path.Base(below), path.Dir(below)
	if hasWord(name, "usage count counts stats helper policy public") {
		return false
	}
	return hasWord(name, words) || hasWord(name, "api access") && hasWord(name, "key keys") ||
		strings.Contains(folder, "/") && shell.In(path.Base(folder), words)
}

// isProjectSecrets reports whether some framework keeps a project's secrets in a file of this name, as WordPress does in wp-config.php.
func isProjectSecrets(file string) bool {
	file = strings.ToLower(file)
	for pattern := range wordlist.All(DeclaredFiles().Project) {
		if wildcard.Match("*/"+pattern, file) {
			return true
		}
	}
	return false
}

// isTokenFile reports whether a name is like token.json, under which programs save an OAuth login wherever they are run.
func isTokenFile(name string) bool {
	if !shell.Mentions(strings.ToLower(name), "token auth cred") {
		return false
	}
	extension := path.Ext(strings.TrimPrefix(name, "."))
	return (extension == "" || shell.In(extension, ".json .pickle .pkl .yaml .yml .toml .txt .dat .cache")) &&
		hasWord(name, "token tokens oauth creds") && !hasWord(name, "design theme test mock fake usage count list special added")
}

// hasWord reports whether one of the words of a name, in any case convention, is in list.
func hasWord(name, list string) bool {
	start := 0
	for i, r := range name + "." {
		if !unicode.IsLetter(r) || i > start && unicode.IsUpper(r) && unicode.IsLower(rune(name[i-1])) {
			if i > start && shell.In(strings.ToLower(name[start:i]), list) {
				return true
			}
			if start = i; !unicode.IsLetter(r) {
				start++
			}
		}
	}
	return false
}

func isOneWord(text string) bool {
	return len(strings.Fields(text)) == 1 && !strings.ContainsAny(text, "{[")
}

// holdsBareToken reports whether text has a long run of letters and digits, which needs no name to be a token in such a file.
func holdsBareToken(text string) bool {
	const minToken = 20
	for word := range strings.FieldsFuncSeq(text, func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }) {
		if len(word) >= minToken && strings.ContainsFunc(word, unicode.IsDigit) && strings.ContainsFunc(word, unicode.IsLetter) {
			return true
		}
	}
	return false
}
