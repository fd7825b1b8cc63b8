package checkpoint

import (
	"cmp"
	"errors"
	"io"
	"os"
	"slices"
	"strings"
	"time"
)

// View answers the floor's questions about one project and session. It reads
// nothing until it is asked, takes no lock and writes nothing.
type View struct {
	store   *Store
	root    string
	actor   func() Actor
	project *project
	past    *past
}

// View returns a view of a project. The actor is asked for only when it is needed.
func (s *Store) View(root string, actor func() Actor) *View {
	return &View{store: s, root: root, actor: actor}
}

// Close releases what the view has read. It may be called on nil.
func (v *View) Close() {
	if v != nil && v.project != nil {
		v.project.manifest.close()
	}
}

func (v *View) load() *project {
	if v.project == nil {
		v.project = v.store.at(v.root, time.Now())
		v.project.load()
	}
	return v.project
}

func (v *View) history() *past {
	if v.past == nil {
		v.past = newPast(v.load().history())
	}
	return v.past
}

// OwnsFile reports whether a file as it is now, or its absence, came from the blob base only
// through calls that the session's tree owns, and is saved. An empty base stands for no file.
func (v *View) OwnsFile(path, base string) bool {
	p := v.load()
	at := p.locate(path)
	status, err := lstat(p.absolute(at))
	if isGone(err) {
		return v.OwnsBlob(path, base, "")
	}
	var now entry
	if now.update(status); !now.hasContent() || now.Size > p.options.MaxFileSize {
		return false
	}
	content, done, err := openContent(p.absolute(at), now.Kind)
	if err != nil {
		return false
	}
	defer done()
	h := p.newHasher(now.Size)
	if _, err := io.Copy(h, io.LimitReader(content, now.Size+1)); err != nil {
		return false
	}
	now.Sum = h.sum()
	return v.OwnsBlob(path, base, now.Sum.String()) && (strings.HasPrefix(base, now.Sum.String()) || p.has(now.Version))
}

// OwnsBlob is OwnsFile for content that is not on disk, such as a stash's.
func (v *View) OwnsBlob(path, base, blob string) bool {
	var from, to Sum
	if base != "" && from.UnmarshalText([]byte(base)) != nil || blob != "" && to.UnmarshalText([]byte(blob)) != nil {
		return false
	}
	return v.history().leadsBack(v.actor(), v.load().locate(path), to, from)
}

// Unsaved is a file of which guard can keep no copy.
type Unsaved struct {
	// Path is absolute.
	Path string
	Size int64
	// Why completes "guard can't save it, because".
	Why string
}

// What one hook can be counted on to save in its time, on a slow disk.
const (
	bytesPerHook = 256 << 20
	filesPerHook = 5000
)

const whyNoTime = "there has not been time to copy it yet"

// Unsaved returns the only copies at or below path that can't be saved before
// the next call, and that the session's tree did not make.
func (v *View) Unsaved(path string) (unsaved []Unsaved) {
	now, _ := lstat(path)
	if now.kind == Absent { // the usual answer for a redirect, which needs nothing from the store
		return nil
	}
	p := v.load()
	at := p.locate(path)
	if p.neverSaves(at) || p.isScratch(at) || at.outside() && now.kind == Folder {
		return nil
	}
	tasks := []task{{path: at, entry: &entry{}}}
	if tasks[0].update(now); now.kind != Folder && len(p.beyondSaving(tasks)) == 0 {
		return nil
	}
	if !at.outside() {
		tasks = nil
		folders, err := p.scan(at)
		if errors.Is(err, errTooMany) || errors.Is(err, errTooSlow) {
			return []Unsaved{{Path: p.absolute(at), Why: "it holds more files than checkpoints.maxFiles"}}
		}
		trustGit := p.gitStamp() == p.ledger.GitStamp
		for _, f := range folders {
			f.each(func(path Path, e *entry) {
				if !trustGit {
					e.Held &^= inGit | throughGit
				}
				if path.within(at) && e.Held&inGit == 0 && (e.Held&inStore == 0 || !p.has(e.Version)) {
					tasks = append(tasks, task{path: path, entry: e})
				}
			})
		}
	}
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.Size == 0 || isLitter(t.path) })
	if len(p.beyondSaving(tasks)) == 0 {
		return nil
	}
	p.findInGit(tasks)
	tasks = slices.DeleteFunc(tasks, func(t task) bool { return t.Held&(inGit|throughGit) != 0 })
	unsaved = p.beyondSaving(tasks)
	if len(unsaved) == 0 {
		return nil
	}
	actor := v.actor()
	return slices.DeleteFunc(unsaved, func(u Unsaved) bool { return v.history().madeBy(actor, p.relative(u.Path)) })
}

// beyondSaving returns the files that the next hook would not save.
func (p *project) beyondSaving(tasks []task) (unsaved []Unsaved) {
	slices.SortFunc(tasks, func(a, b task) int { return cmp.Or(cmp.Compare(a.Size, b.Size), cmp.Compare(a.path, b.path)) })
	var total int64
	for i, t := range tasks {
		var why string
		switch total += onDisk(t.Size); {
		case t.Size > p.options.MaxFileSize:
			why = "it is larger than checkpoints.maxFileMiB"
		case total > p.room()-p.ledger.Live:
			why = "the store has no room for it within checkpoints.maxStoreMiB"
		case i > 0 && total > bytesPerHook || i >= filesPerHook:
			why = whyNoTime
		case t.Kind == Regular && !readable(p.absolute(t.path)):
			why = "it can't be read"
		default:
			continue
		}
		unsaved = append(unsaved, Unsaved{Path: p.absolute(t.path), Size: t.Size, Why: why})
	}
	return unsaved
}

func readable(path string) bool {
	file, err := os.OpenFile(path, readFlags, 0)
	return err == nil && file.Close() == nil
}
