// Package hosts describes each coding agent that guard runs in: what it is
// called, where it keeps its files and what switches its hooks off. The
// installers, doctor, replay and the rules all read these descriptors, so a fact
// about a host is written once. They are literals, and cost nothing at start-up.
package hosts

import (
	"path/filepath"
	"slices"
	"strings"
)

// All lists every host, in the order in which they are shown.
var All = []*Host{&Opencode, &Claude, &Codex, &Copilot, &Gemini, &Pi, &Kilo}

// Host describes one host. Paths use forward slashes.
type Host struct {
	// Name is the host's name on guard's command line, and Title its name in a sentence.
	Name, Title string
	// Binaries are the names that start it: its command first, then its packages, for npx.
	Binaries []string

	// Oldest is the oldest supported version.
	Oldest string
	// Defects are the protections that older versions are known to lose.
	Defects []Defect

	// Folders are the variables that move the host's files out of their usual place, the strongest first.
	Folders []Folder
	// User, Project and Managed are the files that decide whether the host runs guard, in the order in which it reads them.
	// Their paths start at home, at the top of a project, and at the root. Managed paths may be patterns.
	User, Project, Managed []File
	// Plugin is set for a host that loads guard as JavaScript. Its User and Project then start with guard's own folder.
	Plugin Plugin
	// Grants name the files and folders, at any depth, through which the host grants permissions or runs something. guard
	// approves no write to them. Each is in lower case, and is one name or a dot folder and one name.
	Grants []string

	// These start the host without guard.
	OffFlags     []string
	OffVariables []Variable
	OffSettings  []Setting
	// ValueFlags lists the flags that take a value by which the host may be started without guard.
	ValueFlags string
	// NoAgent lists the subcommands that only show the host's own state, and so may run without guard. Most hosts take any other
	// word for a prompt. | separates the choices for one word, and a comma starts another subcommand.
	NoAgent string

	// AuthFiles hold the host's own credentials, and DataFolders hold those among much else. Both start at home.
	AuthFiles, DataFolders []string
	// Records is the folder or database, below home, in which the host keeps its sessions.
	Records string
	// Agents says where people define agents of their own.
	Agents Agents
}

// Agents are the folders, below home and in a project, that hold a file for each agent, and the settings' key that lists more.
type Agents struct {
	User, Project []string
	Key           string
	// Main are the host's own names for the agent that the person talks to.
	Main []string
}

// Plugin says under which key a host's settings list plugins, and what guard's is called in its folder.
type Plugin struct{ List, File string }

// Defect is a protection that versions before Fixed lack.
type Defect struct {
	Fixed string
	// Effect completes the sentence "This version ...".
	Effect string
}

// Folder is a variable that stands for a folder below home, or for home itself if Usual is ".".
type Folder struct {
	Variable, Usual string
	// RecordsOnly is set if the folder holds no settings, so that moving it leaves guard in place.
	RecordsOnly bool
}

// File is a settings file, or a file or folder that guard itself puts among them.
type File struct {
	Path   string
	Format Format
	// Installable is set if guard's entry may be written to the file.
	Installable bool
	// OnlyInHome is set for a project's file that counts as the user's only because a session can start in home.
	OnlyInHome bool
}

// Format is how a host reads a file.
type Format int

const (
	// JSON is plain JSON: the host skips a file that has a comment.
	JSON Format = iota
	JSONC
	TOML
	// Own marks a file or folder that holds nothing but what guard wrote, such as its plugin.
	Own
)

// Variable is an environment variable that has no use but to keep hooks from running.
type Variable struct {
	Name string
	// ProjectOnly is set if the user's own hooks still run.
	ProjectOnly bool
}

// Setting is a key, and the value of it that switches hooks off. If Value is empty, any does.
type Setting struct {
	Key, Value string
	// Within, if it is set, is the object that holds the key, which means something else elsewhere.
	Within string
}

// Named returns the host that has this name on guard's command line, or nil.
func Named(name string) *Host { return find(func(h *Host) bool { return h.Name == name }) }

// StartedBy returns the host that a program of this name starts, or nil.
func StartedBy(program string) *Host {
	return find(func(h *Host) bool { return slices.Contains(h.Binaries, program) })
}

func find(match func(*Host) bool) *Host {
	if i := slices.IndexFunc(All, match); i >= 0 {
		return All[i]
	}
	return nil
}

// Locate returns where a path that is usually below home really is, given the host's folder variables.
func (h *Host) Locate(path, home string, getenv func(string) string) string {
	for _, folder := range h.Folders {
		rest, below := strings.CutPrefix(path+"/", folder.Usual+"/")
		if dir := getenv(folder.Variable); (below || folder.Usual == ".") && dir != "" {
			if moved, err := filepath.Abs(filepath.Join(dir, rest)); err == nil {
				return moved
			}
		}
	}
	return filepath.Join(home, path)
}

// ManagedFiles returns the files of Managed that exist on this machine. root is put before each path.
func (h *Host) ManagedFiles(root string) (files []File) {
	for _, file := range h.Managed {
		if !filepath.IsAbs(file.Path) { // it is another system's
			continue
		}
		paths, _ := filepath.Glob(filepath.Join(root, file.Path)) // the patterns are well formed
		for _, file.Path = range paths {
			files = append(files, file)
		}
	}
	return files
}

// UsualFolder returns the folder below home that a host's variable stands for, or "".
func UsualFolder(variable string) string {
	for _, h := range All {
		for _, folder := range h.Folders {
			if folder.Variable == variable {
				return folder.Usual
			}
		}
	}
	return ""
}
