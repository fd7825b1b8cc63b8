package checkpoint

import (
	"errors"
	"path/filepath"
	"slices"
	"time"

	"github.com/guard/guard/pkg/internal/digest"
	"github.com/guard/guard/pkg/internal/disk"
)

const (
	// shortCall is how long a call may take and still own all that changed meanwhile.
	shortCall = 10 * time.Second
	// A call whose end was never reported counts as running for stillRunning, and is forgotten after abandoned.
	stillRunning = 10 * time.Minute
	abandoned    = 12 * time.Hour
	maxOpenCalls = 64
	// maxWatched bounds the files of a named folder that are saved in a project that is too large to scan.
	maxWatched = 20_000
)

// Call is a tool call that may change files.
type Call struct {
	// Root is the project or worktree, or empty if there is none.
	Root string
	// Key is the same at the call's start and end, and differs from that of the session's other running calls.
	Key string
	Actor
	Time time.Time
	// Named are the absolute paths that the call visibly writes or deletes. Only Begin reads them.
	Named []string
	// OnlyNamed says that the call changes nothing else, as with a native edit.
	OnlyNamed bool
	// NeverEnds says that no End will follow, so the files are saved and what then changes is nobody's.
	NeverEnds bool
	// Undoes stands for the arguments of each `guard undo` that the call runs.
	Undoes []digest.Sum
	// Also are the other roots in which the call begins. End hands them back.
	Also []string
	// Admitted lets Begin start early, before it is known whether the call will run. Begin scans the project, and then waits for
	// this to give the Actor. If it reports false, nothing is saved. It is nil for a call that is known to run.
	Admitted func() (Actor, bool)
	// Describe returns a redacted description of the call.
	Describe func() string
}

// openCall is a call that is running, or has only just ended.
type openCall struct {
	Key string `json:"key,omitempty"`
	Actor
	Started time.Time `json:"started"`
	Ended   time.Time `json:"ended,omitzero"`
	// From is the project's clock at the start, and Offset the journal's size.
	From      int64        `json:"from,omitempty"`
	Offset    int64        `json:"offset,omitempty"`
	Named     []Path       `json:"named,omitempty"`
	OnlyNamed bool         `json:"onlyNamed,omitempty"`
	Undoes    []digest.Sum `json:"undoes,omitempty"`
	Also      []string     `json:"also,omitempty"`
	// Watched are further paths that are looked at by name, which naming does not make the call's own.
	Watched []Path `json:"watched,omitempty"`
}

func (c openCall) running() bool { return c.Ended.IsZero() }

func (c openCall) paths() []Path { return slices.Concat(c.Named, c.Watched) }

func (p *project) findCall(call Call) int {
	return slices.IndexFunc(p.ledger.Calls, func(c openCall) bool { return c.Key == call.Key && c.Session == call.Session && c.running() })
}

// ErrNotBegun says that an early start has saved nothing: the call was not admitted, or another process had the project.
var ErrNotBegun = errors.New("the checkpoint was not begun")

// Begin saves what the call may change. It returns warnings for the person.
func (s *Store) Begin(call Call) (warnings []string, err error) {
	if len(call.Named)+len(call.Undoes)+len(call.Also) == 0 && (call.OnlyNamed || call.Root == "") {
		return nil, nil
	}
	wait := patience
	if call.Admitted != nil {
		wait = 0
	}
	warnings, err = s.within(wait, call.Root, call.Time, func(p *project) error {
		open := openCall{Key: call.Key, Actor: call.Actor, Started: call.Time.UTC(), OnlyNamed: call.OnlyNamed}
		open.Undoes, open.Also = call.Undoes, call.Also
		open.Named, open.Watched = p.watch(call.Named)
		o := p.survey(!call.OnlyNamed)
		if call.Admitted != nil {
			var admitted bool
			if open.Actor, admitted = call.Admitted(); !admitted {
				return ErrNotBegun
			}
		}
		if err := p.complete(o, open.paths()).settle(); err != nil {
			return err
		}
		if o.folders == nil {
			// A scan at the call's end would charge it with all that has changed since the last one.
			open.OnlyNamed = true
			if below := p.filesBelow(open.Named); len(below) > 0 {
				open.Watched = append(open.Watched, below...)
				if err := p.observe(false, below).settle(); err != nil {
					return err
				}
			}
		}
		if call.NeverEnds {
			return nil
		}
		if i := p.findCall(call); i >= 0 {
			p.ledger.Calls = slices.Delete(p.ledger.Calls, i, i+1)
		}
		open.From, open.Offset = p.tick(), p.journalSize()
		p.ledger.Calls = append(p.ledger.Calls, open)
		return nil
	})
	if call.Admitted != nil && (errors.Is(err, errBusy) || errors.Is(err, ErrNotBegun)) {
		return nil, ErrNotBegun
	}
	return warnings, err
}

// watch returns the paths that a call names, and the other files of their databases. A
// symlink stands for its target too, and a new file for the folders that are made for it.
func (p *project) watch(paths []string) (named, watched []Path) {
	for _, given := range paths {
		for _, path := range slices.Compact([]Path{p.locate(given), p.relative(disk.Real{}.Resolve(given))}) {
			now, err := lstat(p.absolute(path))
			isDevice := err == nil && now.kind == Absent
			if path == "" || isDevice || path.outside() && now.kind == Folder || p.neverSaves(path) {
				continue
			}
			named = append(named, path)
			for above := path.parent(); isGone(err) && above != "" && !above.outside(); above = above.parent() {
				if _, err = lstat(p.absolute(above)); isGone(err) {
					named = append(named, above)
				}
			}
			switch filepath.Ext(string(databaseOf(path))) {
			case ".db", ".db3", ".sqlite", ".sqlite3":
				watched = append(watched, databaseFiles(databaseOf(path))...)
			}
		}
	}
	slices.Sort(named)
	return slices.Compact(named), watched
}

// filesBelow returns what lies in the named folders of a project that was not scanned.
func (p *project) filesBelow(named []Path) (paths []Path) {
	for _, path := range named {
		if now, _ := lstat(p.absolute(path)); now.kind != Folder || time.Now().After(p.deadline) {
			continue
		}
		folders, _ := p.scan(path) // a folder that is itself too large is not saved
		for _, f := range folders {
			for _, e := range f.entries {
				if f.path.within(path) && e.Flags&skipped == 0 && len(paths) < maxWatched {
					paths = append(paths, f.path.child(e.name))
				}
			}
		}
	}
	return paths
}

// Outcome is what End found.
type Outcome struct {
	// ID is the change's, or empty if nothing changed.
	ID string
	// Lost are the files that were deleted or emptied, which git can't bring back and the session did not make.
	Lost     []File
	Also     []string
	Warnings []string
}

// End lists what changed during a call. It does nothing for a call that Begin did not see.
func (s *Store) End(call Call) (outcome Outcome, err error) {
	peek := s.at(call.Root, call.Time)
	if !readRecord(peek.file("ledger"), &peek.ledger) || peek.findCall(call) < 0 {
		return outcome, nil
	}
	outcome.Warnings, err = s.with(call.Root, call.Time, func(p *project) error {
		i := p.findCall(call)
		if i < 0 {
			return nil
		}
		open := p.ledger.Calls[i]
		outcome.Also = open.Also
		p.ledger.Calls[i] = openCall{Actor: Actor{Session: open.Session}, Started: open.Started, Ended: call.Time.UTC()}
		o := p.observe(!open.OnlyNamed, open.paths())
		change := p.changeDuring(open, o)
		if slices.ContainsFunc(p.ledger.Calls, openCall.running) { // they will need it
			if err := o.listAsNobodys(); err != nil {
				return err
			}
		}
		if change.worthListing() {
			change.Call = call.Describe()
			if err := p.appendChange(change); err != nil {
				return err
			}
			outcome.ID, outcome.Lost = change.ID, p.lostIn(change)
		}
		return o.commit()
	})
	return outcome, err
}

// changeDuring joins all that was found to differ since a call began.
func (p *project) changeDuring(call openCall, last *observation) *Change {
	change := &Change{Cause: ByCall, Time: call.Started, From: call.From, Actor: call.Actor}
	for _, step := range p.readJournal(call.Offset) {
		if step.Cause == ByNobody && step.To > call.From {
			change.Files, change.Refs = append(change.Files, step.Files...), append(change.Refs, step.Refs...)
		}
	}
	change.Files, change.Refs = merge(append(change.Files, last.files...)), mergeRefs(append(change.Refs, last.refs...))
	watched := newPathSet(call.paths())
	change.Files = slices.DeleteFunc(change.Files, func(f File) bool { return (call.OnlyNamed || f.Path.outside()) && !watched[f.Path] })
	if call.OnlyNamed {
		change.Refs = nil
	}

	named := newPathSet(call.Named)
	namesAll := call.OnlyNamed && len(call.Watched) == 0
	ownsAll := p.now.Sub(call.Started) < shortCall && (namesAll || !p.overlapped(call, change.Files))
	moved := movesIn(change.Files)
	for i := range change.Files {
		// Naming a folder explains what left it or was moved into it, but not an edit in it.
		f := &change.Files[i]
		f.Owned = ownsAll || named[f.Path] || named.holds(f.Path) && (f.Deleted() || f.After.Kind == Folder || moved.from(*f) != "")
	}
	return change
}

// overlapped reports whether another session ran a call meanwhile: here, or in a project that holds one of the files too.
func (p *project) overlapped(call openCall, files []File) bool {
	overlaps := func(other openCall) bool {
		return other.Session != call.Session &&
			(other.Ended.After(call.Started) || other.Ended.IsZero() && p.now.Sub(other.Started) < stillRunning)
	}
	if slices.ContainsFunc(p.ledger.Calls, overlaps) {
		return true
	}
	tried := map[string]bool{p.root: true}
	for _, f := range files {
		for dir := filepath.Dir(p.absolute(f.Path)); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
			var other ledger
			if !tried[dir] && readRecord(p.dir+"/projects/"+idOf(dir)+"/ledger", &other) && slices.ContainsFunc(other.Calls, overlaps) {
				return true
			}
			tried[dir] = true
		}
	}
	return false
}

// forgetOldCalls keeps the ledger small.
func (p *project) forgetOldCalls() {
	// Of the calls that have ended, overlapped needs only the last one of another session. For any session, that is one of these two.
	var last, lastOfOthers openCall
	for _, c := range p.ledger.Calls {
		if c.Ended.After(last.Ended) {
			last, c = c, last
		}
		if c.Session != last.Session && c.Ended.After(lastOfOthers.Ended) {
			lastOfOthers = c
		}
	}
	calls := slices.DeleteFunc(p.ledger.Calls, func(c openCall) bool {
		if c.running() {
			return p.now.Sub(c.Started) > abandoned
		}
		return p.now.Sub(c.Ended) > 2*shortCall || !c.Ended.Equal(last.Ended) && !c.Ended.Equal(lastOfOthers.Ended)
	})
	p.ledger.Calls = calls[max(len(calls)-maxOpenCalls, 0):]

	if excess := len(p.ledger.Seen) - maxSightings; excess > 0 {
		needed := pathSet{}
		for _, c := range p.ledger.Calls {
			for _, path := range c.paths() {
				needed[path] = true
			}
		}
		p.ledger.Seen = slices.DeleteFunc(p.ledger.Seen, func(s sighting) bool {
			excess--
			return excess >= 0 && !needed[s.Path]
		})
	}
}
