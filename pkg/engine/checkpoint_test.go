package engine

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/repo/repotest"
	"github.com/guard/guard/store"
)

// deleting makes a call during which files of the project vanish, and returns the reply to its end.
func (a *actor) deleting(c call, names []string, adjust ...func(*hook.Request)) hook.Reply {
	a.t.Helper()
	c = a.numbered(c)
	if reply := a.before(c); reply.Verdict == hook.Deny {
		a.t.Fatalf("%v was refused: %s", c, reply.Message)
	}
	for _, name := range names {
		if err := os.RemoveAll(filepath.Join(a.project, name)); err != nil {
			a.t.Fatal(err)
		}
	}
	return a.send(hook.After, c, adjust...)
}

func (r *rig) lastChange() string { return r.engine().Changes(1).Changes[0].ID }

func TestALossIsToldWarnedAndLogged(t *testing.T) {
	for name, c := range map[string]call{
		"a command": bash("./cleanup"), "an MCP tool": tool("build_tidy"), "a patch": patch("notes.md"),
		"a failed command": bash("false x > y"),
	} {
		t.Run(name, func(t *testing.T) {
			r := newRig(t, "")
			r.write("notes.md", "the only copy")
			outcome := func(r *hook.Request) { r.Failed = strings.Contains(name, "failed") }
			reply := r.root("build").deleting(c, []string{"notes.md"}, outcome)
			id := r.lastChange()
			has(t, reply.Notes, `deleted 1 file`, `"notes.md"`, "`guard undo "+id+" --yes`")
			has(t, strings.Join(reply.Warnings, ""), `"notes.md"`, "`guard undo "+id+"`")
			var logged []store.LogEntry
			if err := store.NewLogReader(r.state).Read(func(e store.LogEntry) { logged = append(logged, e) }); err != nil {
				t.Fatal(err)
			}
			if len(logged) != 1 || logged[0].Event != "loss" || logged[0].Undo != id ||
				!slices.Equal(logged[0].Files.List(), []string{"notes.md"}) {
				t.Errorf("the log has %+v", logged)
			}
		})
	}
}

func TestReadsReplayAndTheSwitchSaveNothing(t *testing.T) {
	r := newRig(t, "")
	r.write("notes.md", "text")
	r.root("build").runs(read("notes.md"), bash("ls -la"), tool("task", "subagent_type", "explore"), tool("webfetch"))
	r.root("build").refused(bash("guard level off"), "self_protect")
	offline := r.engine().Fresh()
	request := hook.Request{SessionID: "s", Cwd: r.project, Tool: "bash", Args: []byte(`{"command":"make"}`)}
	if _, err := offline.Handle(hook.Event{Hook: hook.Before, Request: request}); err != nil {
		t.Fatal(err)
	}
	r.write("../config.jsonc", `{"checkpoints": {"enabled": false}}`)
	r.root("build").runs(bash("make"), write("notes.md"))
	if _, err := os.Stat(r.state + "/checkpoints"); err == nil {
		t.Error("there is a store")
	}
}

func TestAFaultInTheStoreOnlyWarns(t *testing.T) {
	r := newRig(t, "")
	r.write("../state/checkpoints", "a file in place of the folder")
	reply := r.root("build").before(bash("make"))
	if reply.Verdict != hook.Allow || len(reply.Warnings) != 1 {
		t.Fatalf("got %+v", reply)
	}
	has(t, reply.Warnings[0], "guard undo", "not a directory")
}

func TestACallIsSavedInTheCheckoutThatItRunsIn(t *testing.T) {
	r := newRig(t, "")
	other := repotest.New(t, nil)
	repotest.Write(t, other, map[string]string{"notes.md": "the only copy"})
	relative, _ := filepath.Rel(r.project, other+"/notes.md")
	has(t, r.root("build").deleting(bash("cd "+other+" && ./cleanup"), []string{relative}).Notes, "notes.md")
}

func TestWithNoProjectOnlyNamedFilesAreSaved(t *testing.T) {
	r := newRig(t, "")
	r.write("../named.txt", "1")
	r.write("../other.txt", "2")
	a := r.root("build")
	a.Cwd = r.home
	notes := a.deleting(bash("rm named.txt"), []string{"../named.txt", "../other.txt"}).Notes
	if has(t, notes, "named.txt"); strings.Contains(notes, "other.txt") {
		t.Errorf("home was scanned: %s", notes)
	}
}

func TestWhatAnAgentMayUndo(t *testing.T) {
	r := newRig(t, "")
	parent, child, stranger := r.root("build"), r.child("general"), r.root("build")
	stranger.SessionID = "stranger"
	for _, name := range []string{"a", "b", "c", ".claude/settings.local.json"} {
		r.write(name, "text "+name)
	}
	ids := map[*actor]string{}
	for i, a := range []*actor{parent, stranger, child} {
		a.deleting(bash("./cleanup"), []string{"abc"[i : i+1]})
		ids[a] = r.lastChange()
	}
	for _, words := range []string{"", "--json", ids[parent] + " --yes", ids[child] + " c --diff", "last --yes", "--session root --yes"} {
		parent.gets(bash("guard undo "+words), hook.Allow)
	}
	for _, words := range []string{
		ids[stranger], "--since " + ids[parent], "--session stranger", "last --force", "--all last", "--prune", "$ID",
	} {
		parent.refused(bash("guard undo "+words), "self_protect", "self.undo")
	}
	child.refused(bash("guard undo "+ids[parent]+" --yes"), "self_protect", "is not this session's")

	// The command that was admitted meant the child's change. By the time it runs, "last" is someone else's.
	r.write("d", "text")
	stranger.deleting(bash("./cleanup"), []string{"d"})
	if _, err := r.engine().PlanUndo(UndoRequest{ID: "last", Words: []string{"undo", "last", "--yes"}}); err == nil {
		t.Error("the agent may undo another session's call")
	}
	parent.deleting(bash("./cleanup"), []string{".claude/settings.local.json"})
	parent.refused(bash("guard undo last -y"), "self_protect", "self.hook-entry")
	if _, err := r.engine().PlanUndo(UndoRequest{ID: "last", Words: []string{"undo", "last", "--yes"}}); err == nil {
		t.Error("the agent may restore a host's settings")
	}
	if _, err := r.engine().PlanUndo(UndoRequest{ID: "last", Words: []string{"undo", "last"}}); err != nil {
		t.Errorf("the person may not: %v", err)
	}
}

func TestTheStoreIsACredentialAndGuardsOwn(t *testing.T) {
	r := newRig(t, "")
	r.write(".env", "KEY=value")
	a := r.root("build")
	a.runs(bash("make"))
	objects := r.state + "/checkpoints/objects"
	for _, c := range []call{
		bash("cat " + objects + "/*/*"), bash("grep -r KEY " + r.state), read(objects + "/ab/cd"),
		bash("strings ~/state/checkpoints/projects/*/journal"),
	} {
		a.refused(c, "credential")
	}
	a.refused(bash("rm -r "+objects), "self_protect")
	a.gets(bash("du -sh "+objects), hook.Allow)
}

func TestACallThatIsRefusedAfterTheFloorSavesNothing(t *testing.T) {
	r := newRig(t, `{"limits": {"run": {"calls": 1}}}`)
	r.write("notes.md", "the only copy")
	r.root("build").runs(read("notes.md"))
	if reply := r.root("build").refused(bash("echo > notes.md"), "run_limit"); strings.Contains(strings.Join(reply.Warnings, ""), "undo") {
		t.Errorf("the refusal warns of the store: %q", reply.Warnings)
	}
	for _, pattern := range []string{"objects/*", "projects/*/ledger", "projects/*/manifest"} {
		if found, _ := filepath.Glob(r.state + "/checkpoints/" + pattern); len(found) > 0 {
			t.Errorf("the store has %q", found)
		}
	}
}

func TestACallIsSavedAlthoughItsTransactionIsLate(t *testing.T) {
	r := newRig(t, "")
	r.write("notes.md", "the only copy")
	r.root("build").runs(read("notes.md"))
	held := make(chan struct{})
	var other sync.WaitGroup
	defer other.Wait()
	other.Go(func() {
		_ = store.Open(r.state, nil).Update(time.Now(), func(store.Tx) {
			close(held)
			time.Sleep(100 * decisionPatience)
		})
	})
	<-held
	reply := r.root("build").deleting(bash("./cleanup"), []string{"notes.md"})
	has(t, reply.Notes, `"notes.md"`, "`guard undo "+r.lastChange()+" --yes`")
}

func TestACallIsSavedAlthoughAnotherHasTheProject(t *testing.T) {
	r := newRig(t, "")
	r.write("notes.md", "the only copy")
	held := make(chan struct{})
	var other sync.WaitGroup
	defer other.Wait()
	other.Go(func() {
		_, _ = r.engine().checkpoints().Begin(checkpoint.Call{Root: r.project, Admitted: func() (checkpoint.Actor, bool) {
			close(held)
			time.Sleep(100 * decisionPatience)
			return checkpoint.Actor{}, false
		}})
	})
	<-held
	reply := r.root("build").deleting(bash("./cleanup"), []string{"notes.md"})
	has(t, reply.Notes, `"notes.md"`, "`guard undo "+r.lastChange()+" --yes`")
}
