package checkpoint

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/guard/guard/pkg/internal/digest"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/repo"
)

// ledger is the small part of a project's state, which every hook rewrites.
type ledger struct {
	Root Path `json:"root"`
	// Used is when the project was last looked at.
	Used  time.Time `json:"used"`
	Clock int64     `json:"clock"`
	// SHA256 says how sums are made. It is fixed at first, to match the repository.
	SHA256 bool       `json:"sha256,omitempty"`
	Calls  []openCall `json:"calls,omitempty"`
	// Seen holds paths that were looked at by name, from the least recent. It outranks the manifest.
	Seen []sighting `json:"seen,omitempty"`
	// Owed is old content that has yet to be copied from git.
	Owed []Version `json:"owed,omitempty"`
	// Live is how much of the store the project's present content takes.
	Live int64 `json:"live,omitempty"`
	// Rules stands for the settings under which the manifest left paths out.
	Rules     digest.Sum `json:"rules,omitempty"`
	RefsStamp uint64     `json:"refsStamp,omitempty"`
	// GitStamp is as of the last scan. If it has changed, git is asked again what it holds.
	GitStamp uint64 `json:"gitStamp,omitempty"`
	// Evictions is the store's count as of the last scan. If they differ, content may be gone.
	Evictions int `json:"evictions,omitempty"`
	// TooLarge is when a scan last passed its bound, if the latest did.
	TooLarge time.Time `json:"tooLarge,omitzero"`
}

// WarmUp has encoding/json study the ledger's types, which takes longer than a checkpoint of a small project.
func WarmUp() { encodeRecord(&ledger{}) }

type sighting struct {
	Path Path `json:"path"`
	entry
}

// project is one root's part of the store. With no root, only named files are saved.
type project struct {
	*Store
	root, id string
	// stateDir is guard's own folder, as a path of this project.
	stateDir Path
	ledger   ledger
	manifest *manifest
	usage    usage
	// repo is nil until it has been sought, and if there is none.
	repo       *repo.Repo
	soughtRepo bool
	// passed holds, by Path, each folder that a scan of one path has gone through.
	passed sync.Map

	now, deadline time.Time
	written       atomic.Int64
	// recheck says that a damaged object was dropped, so the next scan must look for missing ones.
	recheck  atomic.Bool
	warnings []string
}

func idOf(root string) string { return fmt.Sprintf("%016x", uint64(digest.Of(root))) }

// at returns a project that has not been loaded.
func (s *Store) at(root string, now time.Time) *project {
	if root != "" {
		root = disk.Real{}.Resolve(root)
	}
	p := &project{Store: s, root: root, id: idOf(root), now: now, deadline: time.Now().Add(s.options.Budget)}
	p.stateDir = p.relative(disk.Real{}.Resolve(s.options.StateDir))
	return p
}

func (p *project) file(name string) string { return p.dir + "/projects/" + p.id + "/" + name }

// load reads the project's state. Each file is replaced whole, so reading needs no lock.
func (p *project) load() {
	if !readRecord(p.file("ledger"), &p.ledger) {
		p.ledger = ledger{Root: Path(p.root), SHA256: p.repository() != nil && p.repo.UsesSHA256()}
	}
	p.manifest = openManifest(p.file("manifest"))
	readRecord(p.dir+"/usage", &p.usage)
}

// with runs work on a project that this process has to itself, and returns warnings for the person.
func (s *Store) with(root string, now time.Time, work func(*project) error) (warnings []string, err error) {
	return s.within(patience, root, now, work)
}

// within is with, for a caller that waits only so long for the locks.
func (s *Store) within(wait time.Duration, root string, now time.Time, work func(*project) error) (warnings []string, err error) {
	p := s.at(root, now)
	if err = p.locked(wait, work); err == nil && p.evictionIsDue() {
		if err := s.evict(now); err != nil && !errors.Is(err, errBusy) {
			p.warn("old checkpoints were not removed: " + err.Error())
		}
	}
	return p.warnings, err
}

func (p *project) locked(wait time.Duration, work func(*project) error) error {
	started := time.Now()
	store, err := p.enter(false, wait)
	if err != nil {
		return err
	}
	defer store.Close()
	own, err := lock(p.file("lock"), true, wait-time.Since(started))
	if err != nil {
		return err
	}
	defer own.Close()
	p.load()
	defer func() { p.manifest.close() }()
	defer p.addUsage()
	if err := work(p); err != nil {
		return err
	}
	if p.ledger.Used = p.now.UTC(); p.recheck.Load() {
		p.ledger.Evictions = -1
	}
	p.forgetOldCalls()
	return swapRecord(p.file("ledger"), &p.ledger)
}

func (p *project) warn(warning string) {
	if !slices.Contains(p.warnings, warning) {
		p.warnings = append(p.warnings, warning)
	}
}

func (p *project) rules() digest.Sum {
	return digest.Of(append([]string{string(p.stateDir), fmt.Sprint(p.options.MaxFiles)}, p.options.Exclude...)...)
}

func (p *project) absolute(path Path) string {
	switch {
	case path.outside():
		return string(path)
	case path == "":
		return p.root
	}
	return p.root + "/" + string(path)
}

// relative is the inverse of absolute, for a path with no symlink above it.
func (p *project) relative(path string) Path {
	if !disk.Within(path, p.root) {
		return Path(path)
	}
	return Path(path[min(len(p.root)+1, len(path)):])
}

// locate returns the path of the thing itself: symlinks above it are followed, but not one that it is.
func (p *project) locate(path string) Path {
	return p.relative(filepath.Join(disk.Real{}.Resolve(filepath.Dir(path)), filepath.Base(path)))
}

// projects returns every project of the store, not loaded.
func (s *Store) projects(now time.Time) (projects []*project) {
	entries, _ := os.ReadDir(filepath.Join(s.dir, "projects")) // an empty store has none
	for _, entry := range entries {
		p := &project{Store: s, id: entry.Name(), now: now}
		readRecord(p.file("ledger"), &p.ledger)
		p.root = string(p.ledger.Root)
		projects = append(projects, p)
	}
	return projects
}
