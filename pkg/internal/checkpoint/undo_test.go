//go:build unix

package checkpoint

import (
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"testing"
	"time"

	"github.com/guard/guard/pkg/internal/repo/repotest"
)

func TestThePersonsEditsSurvive(t *testing.T) {
	r := plainRig(t, files{
		"between": "0", "after": "0", "during": "0", "named": "0", "deleted": "0", "both": "0", "src/typed": "0", "own": "0",
	})
	first := r.call(func() { r.write(files{"after": "agent", "both": "agent 1"}) }).ID
	r.write(files{"between": "person", "both": "person"})
	r.remove("own")
	long := r.begin("s", false, "named", "src")
	r.write(files{"during": "person", "src/typed": "person", "src/new": "person", "named": "agent", "both": "agent 2"})
	r.remove("deleted")
	r.now = r.now.Add(time.Minute)
	id := r.end(long).ID
	r.write(files{"after": "person"})

	for _, request := range []Request{{Since: first}, {Session: "s"}, {ID: id}, {ID: first}} {
		plan := r.undo(request)
		r.expect(files{
			"between": "person", "after": "person", "during": "person", "src/typed": "person", "src/new": "person", "own": "-",
			"named": "0", "deleted": "0", "both": "agent 2",
		})
		if request.Session != "" && (!errors.Is(left(plan, "after"), ErrChangedSince) || !errors.Is(left(plan, "during"), ErrNotOwned)) {
			t.Errorf("the plan does not say what it left: %+v", plan.Steps)
		}
	}
	r.undo(Request{ID: id, Paths: []string{r.path("both")}})
	r.expect(files{"both": "person", "during": "person"})
	r.undo(Request{ID: id, All: true})
	r.expect(files{"during": "0", "src/new": "-", "after": "person"})
	r.undo(Request{ID: first, Force: true})
	r.expect(files{"after": "0", "both": "0"})
	r.undoLast()
	r.expect(files{"after": "person", "both": "person"})
}

func TestAnEditMadeWhileUndoAsksSurvives(t *testing.T) {
	r := plainRig(t, files{"edited": "0", "deleted": "0"})
	r.call(func() { r.write(files{"edited": "1", "added": "1"}); r.remove("deleted") })
	plan, err := r.Plan(Request{Root: r.root, ID: Last}, r.now)
	r.must(err)
	typed := files{"edited": "2", "added": "2", "deleted": "2"}
	r.write(typed)
	_, err = r.Apply(plan, "", r.now)
	r.must(err)
	r.expect(typed)
}

func TestOverlappingSessionsOwnOnlyWhatTheyName(t *testing.T) {
	r := plainRig(t, files{"mine": "0", "theirs": "0", "nested/.git/HEAD": "", "nested/file": "0"})
	mine, theirs := r.begin("s", false, "mine"), r.begin("other", true, "theirs")
	r.write(files{"mine": "1", "theirs": "1"})
	r.end(theirs)
	r.undo(Request{ID: r.end(mine).ID})
	r.expect(files{"mine": "0", "theirs": "1"})

	r.now = r.now.Add(time.Hour)
	mine = r.begin("s", false)
	nested := &rig{T: t, Store: r.Store, root: r.path("nested"), now: r.now}
	theirs = nested.begin("other", false)
	nested.write(files{"file": "1"})
	nested.end(theirs)
	r.undo(Request{ID: r.end(mine).ID})
	r.expect(files{"nested/file": "1"})
}

func TestACallThatNeverEndedIsListedAsNobodys(t *testing.T) {
	r := plainRig(t, files{"edited": "0", "deleted": "0"})
	r.begin("s", false)
	r.write(files{"edited": "1"})
	r.remove("deleted")
	changes, _, _ := r.List(r.root, 10, true, r.now)
	if len(changes) != 1 || changes[0].Cause != ByNobody || !changes[0].Files[0].OnlyCopy {
		t.Fatalf("List = %+v", changes)
	}
	if _, err := r.Plan(Request{Root: r.root, ID: changes[0].ID, By: &Actor{Session: "s"}}, r.now); !errors.As(err, new(NotOwnError)) {
		t.Errorf("an agent's undo: %v", err)
	}
	r.undo(Request{ID: changes[0].ID})
	r.expect(files{"edited": "1", "deleted": "0"})
}

func TestUndoNeverWritesThroughASymlink(t *testing.T) {
	for _, maxFiles := range []int{100, 1} {
		r := plainRig(t, files{"docs/a": "0", "file": "0", "more": "0"})
		r.options.MaxFiles = maxFiles
		outside := repotest.Folder(t)
		repotest.Write(t, outside, files{"file": "outside"})
		untouched := repotest.Tree(t, outside)
		id := r.call(func() { r.remove("docs/a", "file") }, "docs/a", "file").ID
		plan, err := r.Plan(Request{Root: r.root, ID: id, Force: true}, r.now)
		r.must(err)
		r.remove("docs")
		r.must(errors.Join(os.Symlink(outside, r.path("docs")), os.Symlink(filepath.Join(outside, "file"), r.path("file"))))
		_, err = r.Apply(plan, "", r.now)
		r.must(err)
		r.undo(Request{ID: id, Force: true})
		repotest.Same(t, untouched, repotest.Tree(t, outside))
		r.expect(files{"file": "0"})
	}
}

func TestADatabaseComesBackWholeOrNotAtAll(t *testing.T) {
	r := plainRig(t, files{"app.db": "db 0", "app.db-wal": "wal 0"})
	id := r.call(func() { r.write(files{"app.db-wal": "wal 1"}) }).ID
	r.write(files{"app.db": "db 1"})
	r.undo(Request{ID: id})
	r.expect(files{"app.db": "db 1", "app.db-wal": "wal 1"})
	r.undo(Request{ID: id, Force: true})
	r.expect(files{"app.db": "db 0", "app.db-wal": "wal 0"})

	id = r.call(func() { r.remove("app.db", "app.db-wal") }).ID
	r.undo(Request{ID: id, Paths: []string{r.path("app.db")}})
	r.expect(files{"app.db": "db 0", "app.db-wal": "wal 0"})

	// The person's program closes the database during a long call.
	long := r.begin("s", false)
	r.write(files{"app.db": "db 2"})
	r.remove("app.db-wal")
	r.now = r.now.Add(time.Minute)
	r.undo(Request{ID: r.end(long).ID})
	r.expect(files{"app.db": "db 2", "app.db-wal": "-"})

	r.options.MaxFileSize = 8
	r.write(files{"app.db-wal": "too large to save"})
	r.call(func() { r.remove("app.db", "app.db-wal") })
	r.undoLast()
	r.expect(files{"app.db": "-"})
}

func TestBranchesAndStashesComeBack(t *testing.T) {
	r := gitRig(t, files{"a": "0"})
	r.git("branch", "topic/one")
	for _, content := range []string{"1", "2"} {
		r.write(files{"a": content})
		r.git("stash", "push", "-qm", "work "+content)
	}
	state := func() string { return r.git("for-each-ref") + r.git("stash", "list", "--format=%H %gs") }
	before := state()
	r.call(func() { r.git("branch", "-D", "topic/one"); r.git("stash", "clear") })
	after := state()
	if id := r.call(func() { r.git("commit", "-q", "--allow-empty", "-m", "x"); r.git("reset", "-q", "HEAD~") }).ID; id != "" {
		t.Error("a commit alone is listed")
	}
	sprung := repotest.Trap(t, r.root)
	if r.undoLast(); sprung() != "" {
		t.Errorf("git ran %s", sprung())
	}
	if state() != before {
		t.Errorf("got\n%s\nwant\n%s", state(), before)
	}
	if r.undoLast(); state() != after {
		t.Errorf("after undoing the undo: %s", state())
	}
}

func TestADeletedProjectComesBack(t *testing.T) {
	r := plainRig(t, files{"a/b": "0"})
	id := r.call(func() { r.remove(r.root) }).ID
	if root, _ := r.RootOf(id); root != r.root {
		t.Errorf("RootOf = %q", root)
	}
	r.undoLast()
	r.expect(files{"a/b": "0"})
}

func TestOnlyALossIsNews(t *testing.T) {
	r := gitRig(t, files{"tracked": "in git", "edited": "in git too"})
	r.write(files{"notes": "1", "emptied": "2", "moved": "3", "edited": "4", "x.pyc": "5", "empty": "", "overwritten": "6"})
	child := r.begin("child<s", false)
	r.write(files{"made": "7"})
	r.end(child)
	ordinary := r.call(func() { r.must(os.Rename(r.path("moved"), r.path("here"))); r.write(files{"overwritten": "8"}) })
	if lost := lostPaths(ordinary); lost != "" {
		t.Errorf("lost %q", lost)
	}
	outcome := r.call(func() {
		r.remove("tracked", "edited", "notes", "here", "made", "x.pyc", "empty")
		r.write(files{"emptied": ""})
	})
	if lost := lostPaths(outcome); lost != "edited emptied here notes" {
		t.Errorf("lost %q", lost)
	}
}

func TestACallWhoseScanFailedIsNotChargedWithEarlierEdits(t *testing.T) {
	r := plainRig(t, files{"typed": "0", "named": "0"})
	r.call(func() {})
	r.write(files{"typed": "person"})
	r.options.scanPatience = time.Nanosecond
	call := r.begin("s", false, "named")
	r.options.scanPatience = time.Minute
	r.write(files{"named": "1"})
	r.undo(Request{ID: r.end(call).ID, All: true})
	r.expect(files{"typed": "person", "named": "0"})
}

func TestWhatCannotBeSavedIsNeverRemoved(t *testing.T) {
	r := plainRig(t, files{"video": "far too large"})
	r.options.MaxFileSize = 8
	if lost := lostPaths(r.call(func() { r.must(os.Rename(r.path("video"), r.path("moved"))) })); lost != "" {
		t.Errorf("lost %q", lost)
	}
	r.undo(Request{ID: Last, Force: true})
	r.expect(files{"moved": "far too large"})
	if outcome := r.call(func() { r.remove("moved") }); len(outcome.Lost) != 1 || outcome.Lost[0].Before.Saved() {
		t.Errorf("lost %+v", outcome.Lost)
	}
}

func TestTheSameUndoAgainFindsNothingLeft(t *testing.T) {
	r := plainRig(t, files{"a": "0"})
	r.call(func() { r.write(files{"a": "1"}) })
	r.call(func() { r.write(files{"a": "2"}) })
	r.undo(Request{Session: "s"})
	if again := r.undo(Request{Session: "s"}); len(again.Steps) > 0 {
		t.Errorf("steps %+v", again.Steps)
	}
	r.expect(files{"a": "0"})
}

func TestAFolderMovedOutOfTheProjectIsNoLoss(t *testing.T) {
	r := plainRig(t, files{"notes/deep/a": "1", "b": "2"})
	elsewhere := repotest.Folder(t) + "/kept"
	outcome := r.call(func() { r.must(os.Rename(r.path("notes"), elsewhere)); r.remove("b") }, "notes", elsewhere)
	if lost := lostPaths(outcome); lost != "b" {
		t.Errorf("lost %q", lost)
	}
}

func TestACallOutlastsManyOfOtherSessions(t *testing.T) {
	r := plainRig(t, files{"mine": "0", "theirs": "0"})
	started := r.now
	mine := r.begin("s", false, "mine")
	for i := range 2 * maxOpenCalls {
		r.now = started.Add(time.Duration(i) * time.Millisecond)
		r.end(r.begin(strconv.Itoa(i), true, "theirs"))
	}
	r.end(r.begin("s", true, "mine"))
	r.write(files{"mine": "1", "theirs": "1"})
	r.undo(Request{ID: r.end(mine).ID})
	r.expect(files{"mine": "0", "theirs": "1"})
}
