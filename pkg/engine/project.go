package engine

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/internal/disk"
)

// project is the tree that an agent may change freely.
type project struct {
	// root is empty for a session in home, an ancestor of it, or /.
	root      string
	worktrees []string
	// floor, warnings and err are those of the project's config file.
	floor    config.Floor
	warnings []string
	err      error
}

// maxRemembered bounds an engine's memory of projects and of directories.
const maxRemembered = 1024

// rootOf returns a session's project: the one that it names, else the one
// that it has had, else the checkout that holds cwd, else cwd.
func (e *Engine) rootOf(named, remembered, cwd string) string {
	if e.canBeProject(named) {
		return named
	}
	if remembered != "" {
		return remembered
	}
	cwd = cmp.Or(cwd, e.options.Dir)
	root, ok := e.roots[cwd]
	if ok {
		return root
	}
	for dir := cwd; e.canBeProject(dir); dir = filepath.Dir(dir) {
		if _, err := e.files.Stat(filepath.Join(dir, ".git")); err == nil {
			root = dir
			break
		}
		root = cwd
	}
	if len(e.roots) >= maxRemembered {
		clear(e.roots)
	}
	e.roots[cwd] = root
	return root
}

func (e *Engine) canBeProject(dir string) bool {
	return dir != "" && dir != filepath.Dir(dir) && !disk.Within(e.options.Home, dir)
}

func (e *Engine) projectAt(root string) *project {
	p := e.projects[root]
	if p != nil {
		return p
	}
	if p = (&project{root: root}); root != "" {
		p.worktrees = e.worktreesOf(root)
		if p.floor, p.warnings, p.err = config.LoadProject(root); p.err != nil {
			p.floor = config.Floor{}
		}
	}
	if len(e.projects) >= maxRemembered {
		clear(e.projects)
	}
	e.projects[root] = p
	return p
}

// worktreesOf returns the other checkouts of root's repository.
func (e *Engine) worktreesOf(root string) []string {
	// pointer reads a file in which git keeps a path.
	pointer := func(file string) string {
		data, err := e.files.ReadFile(file)
		path := strings.TrimSpace(strings.TrimPrefix(string(data), "gitdir:"))
		if err != nil || filepath.IsAbs(path) {
			return path
		}
		return filepath.Join(filepath.Dir(file), path)
	}
	var checkouts []string
	gitDir := filepath.Join(root, ".git")
	if linked := pointer(gitDir); filepath.Base(filepath.Dir(linked)) == "worktrees" {
		if gitDir = filepath.Dir(filepath.Dir(linked)); filepath.Base(gitDir) == ".git" {
			checkouts = append(checkouts, filepath.Dir(gitDir))
		}
	}
	entries, _ := e.files.ReadDir(filepath.Join(gitDir, "worktrees")) // most repositories have none
	for _, entry := range entries {
		if link := pointer(filepath.Join(gitDir, "worktrees", entry.Name(), "gitdir")); link != "" {
			checkouts = append(checkouts, filepath.Dir(link))
		}
	}
	return slices.DeleteFunc(checkouts, func(dir string) bool { return dir == root || !e.canBeProject(dir) })
}

func (e *Engine) tempDirs() []string {
	dirs := []string{"/tmp", "/var/tmp", "/dev/shm", "/private/tmp", "/private/var/tmp", "/var/folders", "/private/var/folders"}
	if dir := filepath.Clean(e.options.Getenv("TMPDIR")); filepath.IsAbs(dir) && e.canBeProject(dir) {
		dirs = append(dirs, dir)
	}
	return dirs
}

// workspace is where the relative paths of settings start.
func (x *exchange) workspace() string { return cmp.Or(x.project.root, x.cwd) }

// isProject reports whether a path from the settings names this project.
func (x *exchange) isProject(path string) bool {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		path = filepath.Join(x.options.Home, rest)
	}
	path = x.files.Resolve(path)
	return slices.ContainsFunc(x.checkouts(), func(dir string) bool { return x.files.Resolve(dir) == path })
}

func (x *exchange) checkouts() []string {
	if x.project.root == "" {
		return nil
	}
	return append([]string{x.project.root}, x.project.worktrees...)
}
