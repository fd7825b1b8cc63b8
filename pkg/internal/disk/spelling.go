package disk

import (
	"os"
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// Spelling gives a file the one path by which the rules know it. macOS has second paths to the same files, and its
// disks usually ignore the case of letters, so that .GIT is .git. A nil Spelling changes nothing.
type Spelling struct {
	Disk Disk
	Home string
	// Roots are the other paths that rules compare with, such as the project's. They are taken to be spelled right.
	Roots []string
}

// The names that rules look for, by the folder that they are in.
const (
	namesInRoot = "Applications Library System Users Volumes bin dev etc home opt private sbin tmp usr var"
	namesInHome = "Applications Desktop Documents Downloads Dropbox Library Movies Music Pictures"
	// namesInSystem are in /private, /etc, /var, /usr, /usr/local, /opt and Homebrew's folder.
	namesInSystem = "bin db etc homebrew hosts lib local master.passwd passwd sbin sudoers tmp var"
	namesInGit    = "HEAD config hooks index logs modules objects packed-refs refs worktrees"
	// settingNames are those of guard's and the hosts' files, which count even before they exist.
	settingNames = "agent config.json config.jsonc config.toml extension.js guard hooks.json kilo kilo.json kilo.jsonc " +
		"opencode opencode.json opencode.jsonc plugin.js settings.json settings.local.json share state"
)

// Path returns the usual spelling of a clean, absolute path. The disk is asked only about a name that may be in the wrong case.
func (s *Spelling) Path(file string) string {
	if s == nil || !path.IsAbs(file) {
		return file
	}
	dir := s.rootOf(file)
	if dir == "" {
		file = withoutDataVolume(file)
		dir = s.rootOf(file)
	}
	if !strings.HasPrefix(file, dir) && !CaseBlind(s.Disk, dir) {
		return file
	}
	hidden := false
	for rest := strings.TrimPrefix(file[len(dir):], "/"); rest != ""; {
		if len(dir) > maxPath { // no system call takes it
			return dir + "/" + rest
		}
		var name string
		name, rest, _ = strings.Cut(rest, "/")
		hidden = hidden || strings.HasPrefix(name, ".")
		dir += "/" + s.name(dir, name, hidden)
	}
	return path.Clean("/" + dir)
}

// rootOf returns the longest root that holds file in any case, or "".
func (s *Spelling) rootOf(file string) (longest string) {
	consider := func(root string) {
		if n := len(root); n > max(len(longest), 1) && n <= len(file) && (n == len(file) || file[n] == '/') &&
			strings.EqualFold(file[:n], root) {
			longest = root
		}
	}
	consider(s.Home)
	for _, root := range s.Roots {
		consider(root)
	}
	return longest
}

// withoutDataVolume removes the folders under which macOS shows its whole disk a second time.
func withoutDataVolume(file string) string {
	for _, mount := range [...]string{"/Volumes/Macintosh HD - Data", "/Volumes/Macintosh HD", "/System/Volumes/Data"} {
		if n := len(mount); len(file) >= n && strings.EqualFold(file[:n], mount) && (len(file) == n || file[n] == '/') {
			file = path.Clean("/" + file[n:])
		}
	}
	return file
}

// name returns the usual spelling of a name in dir. hidden says that it, or a folder above it, starts with a dot.
func (s *Spelling) name(dir, name string, hidden bool) string {
	var names string
	switch lower := strings.ToLower(name); {
	case dir == "":
		names = namesInRoot
	case dir == s.Home && !hidden:
		names = namesInHome
	case strings.HasSuffix(dir, "/.git"):
		names = namesInGit
	case !hidden && len(dir) <= len("/opt/homebrew") &&
		wordlist.In(dir, "/private /private/etc /private/var /etc /var /usr /usr/local /opt /opt/homebrew"):
		names = namesInSystem
	case lower == name:
		return name
	case lower == ".git":
		names = lower
	case hidden || strings.HasPrefix(lower, "opencode.json") || strings.HasPrefix(lower, "kilo.json"):
		names = settingNames
	default:
		return name
	}
	for usual := range wordlist.All(names) {
		if strings.EqualFold(usual, name) {
			if usual != name && CaseBlind(s.Disk, dir+"/"+name) {
				return usual
			}
			return name
		}
	}
	if !hidden || strings.ToLower(name) == name || strings.ContainsAny(name, "*?[") || !CaseBlind(s.Disk, dir+"/"+name) {
		return name
	}
	entries, _ := s.Disk.ReadDir(dir) // a folder that can't be listed leaves the name to the rule below
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), name) {
			return entry.Name()
		}
	}
	if name[0] == '.' {
		return strings.ToLower(name)
	}
	return name
}

// Program returns the usual spelling of a program's name: where case is ignored, RM runs rm.
func (s *Spelling) Program(name string, isKnown func(name string) bool) string {
	if lower := strings.ToLower(name); s != nil && lower != name && !isKnown(name) && isKnown(lower) && CaseBlind(s.Disk, "/bin") {
		return lower
	}
	return name
}

// CaseBlind reports whether the disk ignores the case of letters where file is, or would be. It asks for the nearest
// name that exists in another case, and writes nothing.
func CaseBlind(d Disk, file string) bool {
	for ; len(file) > 1; file = path.Dir(file) {
		dir, name := path.Split(file)
		other := strings.ToUpper(name)
		if other == name {
			other = strings.ToLower(name)
		}
		if info, err := d.Stat(file); err == nil && other != name {
			twin, err := d.Stat(dir + other)
			return err == nil && os.SameFile(info, twin)
		}
	}
	return false
}
