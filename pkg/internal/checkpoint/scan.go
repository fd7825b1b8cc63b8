package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"
	"syscall"
	"time"

	"github.com/guard/guard/pkg/internal/repo"
)

var (
	errTooMany = errors.New("too many files")
	errTooSlow = errors.New("listing the project's files took too long")
)

// scanner lists a project in parallel. It reads no content, and lists anew
// only the folders whose names have changed.
type scanner struct {
	*project
	// only, if it is not empty, keeps the scan to what lies at or below it.
	only Path
	// reconsider says that what is left out must be decided again.
	reconsider bool
	started    time.Time
	top        directory
	files      atomic.Int64
	failure    atomic.Pointer[error]
	idle       chan struct{}
	running    sync.WaitGroup

	mutex   sync.Mutex
	folders map[Path]*folder
	// doubts are folders that are listed only if git does not ignore them.
	doubts []doubt
}

type visit struct {
	path  Path
	stamp uint64
	isNew bool
	// checkout is the nearest folder above that has a .git.
	checkout Path
}

type doubt struct {
	visit
	parent *folder
	entry  *entry
}

// scan returns the project's folders as they are now.
func (p *project) scan(only Path) (map[Path]*folder, error) {
	s := &scanner{
		project: p, only: only, reconsider: p.ledger.Rules != p.rules(), started: time.Now(),
		idle: make(chan struct{}, min(runtime.GOMAXPROCS(0), 8)), folders: map[Path]*folder{},
	}
	if only == "" {
		p.manifest.preload()
		s.folders = make(map[Path]*folder, p.manifest.count())
	}
	var err error
	if s.top, err = anywhere.open(p.root); errors.Is(err, fs.ErrNotExist) { // the whole project was deleted
		return map[Path]*folder{"": {dirty: true}}, nil
	} else if err != nil {
		return nil, fmt.Errorf("%s: %w", p.root, err)
	}
	defer s.top.close()
	top, _ := s.top.stat(".") // if this fails, so does the listing
	s.visit(visit{stamp: top.stamp(s.started.UnixNano())})
	for s.running.Wait(); len(s.doubts) > 0 && s.failure.Load() == nil; s.running.Wait() {
		for _, v := range s.settleDoubts() {
			s.start(v)
		}
	}
	if err := s.failure.Load(); err != nil {
		return nil, *err
	}
	return s.folders, nil
}

// start visits a folder on another goroutine if a core is free, and else on this one.
func (s *scanner) start(v visit) {
	select {
	case s.idle <- struct{}{}:
		s.running.Go(func() {
			s.visit(v)
			<-s.idle
		})
	default:
		s.visit(v)
	}
}

func (s *scanner) visit(v visit) {
	switch {
	case s.failure.Load() != nil:
		return
	case time.Since(s.started) > s.options.scanPatience:
		s.fail(errTooSlow)
		return
	}
	f := s.passedBefore(v.path)
	if f == nil {
		f = s.manifest.read(v.path)
	}
	known := f != nil && !f.tagged
	if f == nil {
		f = &folder{path: v.path, isNew: v.isNew, dirty: true}
	}
	subfolders, err := s.refresh(f, v.stamp)
	if err != nil && v.path == "" {
		s.fail(err)
	}
	if err != nil { // a folder that can't be read stays as it was last seen, with all below it
		if f = s.manifest.read(v.path); f == nil {
			return
		}
		subfolders = nil
		for i, e := range f.entries {
			if e.Kind == Folder {
				subfolders = append(subfolders, subfolder{entry: &f.entries[i]})
			}
		}
	}
	if f.find(".git") != nil {
		v.checkout = v.path
	}
	var doubts []doubt
	for _, sub := range subfolders {
		below := visit{path: f.path.child(sub.name), stamp: sub.stamp, isNew: (known || f.isNew) && sub.appeared, checkout: v.checkout}
		switch {
		case sub.Flags&skipped != 0:
		case sub.Flags&askedGit == 0 && regenerableIfIgnored(sub.name):
			doubts = append(doubts, doubt{below, f, sub.entry})
		default:
			s.start(below)
		}
	}
	var files int64
	for i := range f.entries {
		if e := &f.entries[i]; e.hasContent() && e.Flags&skipped == 0 {
			files++
		}
	}
	if s.files.Add(files) > int64(s.options.MaxFiles) {
		s.fail(errTooMany)
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	s.folders[f.path], s.doubts = f, append(s.doubts, doubts...)
}

func (s *scanner) fail(err error) { s.failure.CompareAndSwap(nil, &err) }

type subfolder struct {
	*entry
	stamp uint64
	// appeared says that there was no folder of this name before.
	appeared bool
}

// refresh brings a folder's entries up to date.
func (s *scanner) refresh(f *folder, stamp uint64) (subfolders []subfolder, err error) {
	dir, err := s.top.open(cmp.Or(string(f.path), "."))
	if err != nil {
		return nil, err
	}
	defer dir.close()
	if err := s.relist(f, dir, stamp); err != nil {
		return nil, err
	}
	kept := 0
	for _, was := range f.entries {
		now, err := dir.stat(was.name)
		if err != nil && !isGone(err) {
			return nil, err
		}
		if now.kind == Absent {
			f.dirty = true
			continue
		}
		e := &f.entries[kept]
		*e, kept = was, kept+1
		if e.update(now); *e != was || s.reconsider {
			f.dirty = true
			s.decideCoverage(f.path, e, was.Kind)
		}
		if e.Kind == Folder {
			subfolders = append(subfolders, subfolder{e, now.stamp(s.started.UnixNano()), was.Kind != Folder})
		}
	}
	f.entries = f.entries[:kept]
	return subfolders, nil
}

// decideCoverage marks an entry that its name leaves out. What git has said of a folder stands until the rules change.
func (s *scanner) decideCoverage(parent Path, e *entry, was Kind) {
	if e.Kind == Folder && was == Folder && !s.reconsider {
		return
	}
	if e.Flags &^= skipped; e.Kind == Folder {
		e.Flags = 0
	}
	if e.Kind == Folder && alwaysRegenerable(e.name) || s.excludes(parent.child(e.name)) {
		e.Flags |= skipped
	}
}

func isGone(err error) bool { return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR) }

// relist gives a folder an entry for each name that it now has.
func (s *scanner) relist(f *folder, dir directory, stamp uint64) error {
	if f.narrowed {
		return nil
	}
	if stamp == 0 || stamp != f.stamp {
		names, err := dir.names()
		if err != nil {
			return err
		}
		if f.tagged = f.path != "" && slices.ContainsFunc(names, isCacheTag); f.tagged {
			names = nil
		}
		slices.Sort(names)
		names = slices.Compact(names) // a name that is being replaced may be listed twice
		entries := make([]entry, len(names))
		for i, name := range names {
			if entries[i].name = name; len(f.entries) > 0 {
				if old := f.find(name); old != nil {
					entries[i] = *old
				}
			}
		}
		f.entries, f.stamp, f.dirty = entries, stamp, true
	}
	if s.passesThrough(f.path) {
		s.passed.Store(f.path, *f)
		*f = *s.narrow(*f)
	}
	return nil
}

// settleDoubts asks each checkout once about its doubtful folders, and returns those that must be listed.
func (s *scanner) settleDoubts() (listed []visit) {
	byCheckout := map[Path][]doubt{}
	for _, d := range s.doubts {
		byCheckout[d.checkout] = append(byCheckout[d.checkout], d)
	}
	s.doubts = nil
	for checkout, doubts := range byCheckout {
		paths := make([]string, len(doubts))
		var ignored map[string]bool
		if r := repo.Find(s.absolute(checkout)); r != nil {
			for i, d := range doubts {
				paths[i] = inCheckout(r, s.absolute(d.path))
			}
			ignored, _ = r.Ignored(paths) // when in doubt, save it
		}
		for i, d := range doubts {
			d.entry.Flags, d.parent.dirty = askedGit, true
			if ignored[paths[i]] {
				d.entry.Flags |= skipped
			} else {
				listed = append(listed, d.visit)
			}
		}
	}
	return listed
}
