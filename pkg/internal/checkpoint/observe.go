package checkpoint

import (
	"errors"
	"fmt"
	"io"
	"os"
	"slices"
	"strings"
	"sync"
	"time"
)

const (
	// rescanAfter is how long a project that was too large is taken to be so still.
	rescanAfter = 15 * time.Minute
	// maxSightings bounds the paths that are remembered by name, beside those of running calls.
	maxSightings = 128
)

// observation is one look at the disk, with what it found saved.
type observation struct {
	*project
	// files and refs are what differs from the last look.
	files []File
	refs  []Ref
	// folders is nil unless the project was scanned.
	folders map[Path]*folder
	// current has an entry for each path that was looked at by name.
	current map[Path]*entry
	// loose are those of them that no scan found.
	loose []Path
	tips  []Ref
}

// observe looks at the named paths, and with whole at the entire project. Nothing is remembered until commit.
func (p *project) observe(whole bool, named []Path) *observation {
	return p.complete(p.survey(whole), named)
}

// survey is the first half of observe. It finds which files the project has, but reads and saves none.
func (p *project) survey(whole bool) *observation {
	o := &observation{project: p, current: map[Path]*entry{}}
	if whole && p.root != "" {
		var asking sync.WaitGroup
		if stamp, stale := p.refsAreStale(); stale {
			asking.Go(func() { o.refs, o.tips = p.observeRefs(stamp) })
		}
		o.folders = p.scanWithinBound()
		asking.Wait()
	}
	return o
}

// complete is the second half. It adds the named paths to o, saves what is new and lists what differs.
func (p *project) complete(o *observation, named []Path) *observation {
	previous, tasks := o.lookByName(named)
	if o.folders != nil {
		tasks = o.appendUnsaved(tasks, named)
	}
	p.save(tasks, o.folders != nil && o.worthAskingGit(tasks))

	o.files = slices.DeleteFunc(p.compare(o.folders), func(f File) bool { _, byName := previous[f.Path]; return byName })
	for path, was := range previous {
		o.files = append(o.files, File{Path: path, Before: was, After: o.current[path].Version})
	}
	o.files = merge(o.files)
	for _, f := range o.files {
		if f.Before.Held&(inGit|inStore) == inGit && f.Before.Size <= p.options.MaxFileSize && !f.Before.sameContent(f.After) {
			p.ledger.Owed = append(p.ledger.Owed, Version{Sum: f.Before.Sum, Size: f.Before.Size})
		}
	}
	return o
}

// worthAskingGit reports whether asking git may spare more work than it takes.
func (p *project) worthAskingGit(tasks []task) bool {
	if p.manifest == nil {
		return true
	}
	unasked := 0
	for _, t := range tasks {
		if t.folder == nil || t.Saved() || t.Flags&askedGit != 0 {
			continue
		}
		// A file that can't be copied is worth asking about, but not again each time that it grows.
		if unasked++; t.Size > p.options.MaxFileSize {
			if old, _ := tree(p.manifest.read).find(t.path); old == nil || old.Flags&askedGit == 0 {
				return true
			}
			t.Flags |= askedGit
		}
	}
	return unasked > manyFiles
}

// scanWithinBound scans the project, or returns nil and tells the person why not.
func (p *project) scanWithinBound() map[Path]*folder {
	if p.now.Sub(p.ledger.TooLarge) < rescanAfter && p.ledger.Rules == p.rules() {
		return nil
	}
	folders, err := p.scan("")
	switch {
	case errors.Is(err, errTooMany):
		if p.ledger.TooLarge.IsZero() {
			p.warn(fmt.Sprintf("%s has more than %d files, so only the paths that a call names are saved for `guard undo`. "+
				"Add to checkpoints.exclude, or raise checkpoints.maxFiles", p.root, p.options.MaxFiles))
		}
		// The manifest would go stale, and blame a later call for all that happens meanwhile.
		p.manifest.close()
		_ = os.Remove(p.file("manifest"))
		p.manifest, p.ledger.TooLarge, p.ledger.Rules, p.ledger.Live = nil, p.now.UTC(), p.rules(), 0
	case err != nil:
		p.warn("only the paths that this call names are saved for `guard undo`: " + err.Error())
	default:
		p.ledger.TooLarge = time.Time{}
	}
	return folders
}

func (o *observation) scanned(path Path) *folder { return o.folders[path] }

// lookByName finds the present state of the named paths, and of those that
// were seen by name and are now scanned. It returns their last known versions.
func (o *observation) lookByName(named []Path) (previous map[Path]Version, tasks []task) {
	previous = map[Path]Version{}
	seen := make(map[Path]entry, len(o.ledger.Seen))
	for _, s := range o.ledger.Seen {
		seen[s.Path] = s.entry
		if now, covered := tree(o.scanned).find(s.Path); covered {
			previous[s.Path], o.current[s.Path] = s.Version, orAbsent(now)
		}
	}
	stored := o.manifest.cached()
	for _, path := range named {
		if now, covered := tree(o.scanned).find(path); covered {
			o.current[path] = orAbsent(now)
		}
		if o.current[path] != nil {
			continue
		}
		e, known := seen[path]
		if old, covered := stored.find(path); covered && !known {
			e, known = *orAbsent(old), true
		}
		now, err := lstat(o.absolute(path))
		if err != nil && !isGone(err) {
			continue
		}
		if known {
			previous[path] = e.Version
		}
		// The call is about to change this file, and reading it now is cheaper than asking git later.
		if e.update(now); e.hasContent() && e.Size <= o.options.MaxFileSize && (e.Held&inStore == 0 || !o.has(e.Version)) {
			e.Held &^= inStore | inGit
		}
		if o.current[path], o.loose = &e, append(o.loose, path); e.needsSaving() {
			tasks = append(tasks, task{path: path, entry: &e, named: true})
		}
	}
	return previous, tasks
}

func orAbsent(e *entry) *entry {
	if e == nil {
		return &entry{}
	}
	return e
}

// appendUnsaved adds the scan's files that have to be read, and counts the room that the others take.
func (o *observation) appendUnsaved(tasks []task, named []Path) []task {
	if o.manifest == nil { // all of them
		count := 0
		for _, f := range o.folders {
			count += len(f.entries)
		}
		tasks = slices.Grow(tasks, count)
	}
	isNamed := newPathSet(named)
	recheck := o.ledger.Evictions != o.usage.Evictions
	stamp := o.gitStamp()
	distrustGit := stamp != o.ledger.GitStamp
	o.ledger.Live, o.ledger.Evictions, o.ledger.GitStamp = 0, o.usage.Evictions, stamp
	for _, f := range o.folders {
		for i := range f.entries {
			e := &f.entries[i]
			if e.Held&inStore != 0 && recheck && !o.has(e.Version) {
				e.Held, f.dirty = e.Held&^inStore, true
			}
			if e.Held&inGit != 0 && distrustGit {
				e.Held, e.Flags, f.dirty = e.Held&^inGit, e.Flags&^askedGit, true
			}
			if e.Held&inStore != 0 {
				o.ledger.Live += onDisk(e.Size)
			}
			if e.needsSaving() {
				path := f.path.child(e.name)
				tasks = append(tasks, task{path: path, entry: e, folder: f, named: isNamed.holds(path)})
			}
		}
	}
	return tasks
}

// commit makes the observation the last known state. Its differences must be in the journal by now.
func (o *observation) commit() error {
	if o.tips != nil {
		if err := writeRecord(o.file("refs"), o.tips); err != nil {
			return err
		}
	}
	if o.folders != nil {
		dirty := len(o.folders) != o.manifest.count()
		for _, f := range o.folders {
			dirty = dirty || f.dirty
		}
		if dirty {
			if err := replaceFile(o.file("manifest"), func(to io.Writer) error { return writeManifest(to, o.folders) }); err != nil {
				return err
			}
		}
		o.ledger.Rules = o.rules()
		if slices.ContainsFunc(o.files, func(f File) bool { return strings.HasSuffix(string(f.Path), ".gitignore") }) {
			o.ledger.Rules = 0
		}
	}
	o.ledger.Seen = slices.DeleteFunc(o.ledger.Seen, func(s sighting) bool { return o.current[s.Path] != nil })
	for _, path := range o.loose {
		o.ledger.Seen = append(o.ledger.Seen, sighting{path, *o.current[path]})
	}
	if len(o.ledger.Owed) > 0 && o.folders != nil {
		o.copyFromGit(o.deadline.Add(o.options.Budget / 4))
	}
	return nil
}

// settle lists the observation's differences as nobody's, and commits it.
func (o *observation) settle() error {
	if err := o.listAsNobodys(); err != nil {
		return err
	}
	return o.commit()
}

func (o *observation) listAsNobodys() error {
	if len(o.files)+len(o.refs) == 0 {
		return nil
	}
	return o.appendChange(&Change{Cause: ByNobody, Time: o.now, Files: o.files, Refs: o.refs})
}

// pathSet holds paths, and all that lies below them.
type pathSet map[Path]bool

func newPathSet(paths []Path) pathSet {
	set := make(pathSet, len(paths))
	for _, path := range paths {
		set[path] = true
	}
	return set
}

func (s pathSet) holds(path Path) bool {
	for above := path; above != "" && len(s) > 0; above = above.parent() {
		if s[above] {
			return true
		}
	}
	return s[""] && !path.outside()
}
