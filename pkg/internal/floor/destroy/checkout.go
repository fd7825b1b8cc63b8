package destroy

import (
	"path"
	"slices"
)

const (
	// MaxCheckoutSearch is how many folders one line may have searched for nested checkouts.
	MaxCheckoutSearch = 2000
	// maxCheckoutVisits bounds a line that names the same folders again and again.
	maxCheckoutVisits = 50 * MaxCheckoutSearch
	unseenCheckouts   = "all the folders that might hold a nested checkout"
)

// holdsCheckout reports whether one of dirs, or a folder below them, has a .git.
// The nearest folders are searched first.
func (p *pass) holdsCheckout(dirs ...string) bool {
	dirs = slices.DeleteFunc(dirs, func(dir string) bool { return p.Disk.Resolve(dir) != dir })
	for ; len(dirs) > 0; dirs = dirs[1:] {
		if isRegenerable(path.Base(dirs[0])) {
			continue
		}
		if p.visited++; p.visited > maxCheckoutVisits {
			p.Skip(unseenCheckouts)
			break
		}
		if p.files.Present(dirs[0] + "/.git") {
			return true
		}
		for _, name := range p.subdirs(dirs[0]) {
			dirs = append(dirs, path.Join(dirs[0], name))
		}
	}
	return false
}

func (p *pass) matchesCheckout(pattern string) bool {
	dir, wanted := path.Dir(pattern), path.Base(pattern)
	if matchesEverything(wanted) && !isRegenerable(path.Base(dir)) && p.files.Present(dir+"/.git") {
		return true
	}
	var matches []string
	for _, name := range p.subdirs(dir) {
		if globMatches(wanted, name) {
			matches = append(matches, path.Join(dir, name))
		}
	}
	return p.holdsCheckout(matches...)
}

// subdirs returns the folders in dir, while the search has any left to spend. Each folder is listed once.
func (p *pass) subdirs(dir string) []string {
	names, done := p.folders[dir]
	if done {
		return names
	}
	if p.searched > MaxCheckoutSearch {
		p.Skip(unseenCheckouts)
		return nil
	}
	entries, _ := p.Disk.ReadDir(dir) // what can't be listed can't be deleted either
	for _, entry := range entries {
		if !entry.IsDir() {
			continue
		}
		if p.searched++; p.searched > MaxCheckoutSearch {
			p.Skip(unseenCheckouts)
			break
		}
		names = append(names, entry.Name())
	}
	p.folders[dir] = names
	return names
}
