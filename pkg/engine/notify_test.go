//go:build unix

package engine

import (
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/notify"
	"github.com/guard/guard/store"
)

const collector = `"notify": {"command": ["sh", "-c", "cat >> events"]}`

// notifications waits for all that the state says were sent, and returns them as "event rule held", sorted.
func (r *rig) notifications() string {
	r.t.Helper()
	sent := 0
	_ = r.engine().store.View(r.now, func(tx store.Tx) {
		for _, kind := range tx.Keys(notified) {
			var history notify.History
			tx.Get(notified, kind, &history)
			sent += len(history.Sent)
		}
	})
	var data []byte
	for deadline := time.Now().Add(time.Minute); strings.Count(string(data), "\n") < sent && time.Now().Before(deadline); {
		time.Sleep(5 * time.Millisecond)
		data, _ = os.ReadFile(r.home + "/events")
	}
	lacks(r.t, string(data), madeUpToken)
	var events []string
	for line := range strings.Lines(string(data)) {
		var n notification
		if err := json.Unmarshal([]byte(line), &n); err != nil {
			r.t.Fatal(err)
		}
		events = append(events, fmt.Sprint(n.Event, " ", n.Rule, " ", n.Held))
	}
	slices.Sort(events)
	return strings.Join(events, ", ")
}

func TestEachKindOfEventNotifies(t *testing.T) {
	r := newRig(t, `{`+collector+`, "loop": {"warnAt": 2, "handBackAt": 3}, "limits": {"run": {"calls": 5}}}`)
	r.write("ideas.md", "the only copy")
	a := r.root("build")
	a.refused(bash("git reset --hard "+madeUpToken), "destructive")
	a.run(safe, madeUpToken, func(r *hook.Request) { r.Final = true })
	tidy := a.numbered(bash("./tidy"))
	a.before(tidy)
	if err := os.Remove(r.project + "/ideas.md"); err != nil {
		t.Fatal(err)
	}
	a.after(tidy, "")
	child := a.spawn("child", "general")
	for range 3 {
		child.run(safe, "same")
	}
	child.refused(read("a"), "run_limit")
	a.refused(read("a"), "run_limit")
	equal(t, r.notifications(), "leak host 0, limit run.calls 0, loop ended 0, loop warned 0, loss  0, refusal git.reset-hard 0")
}

func TestWhatNotifiesNobody(t *testing.T) {
	r := newRig(t, `{`+collector+`, "permissions": {"mode": "auto"}}`)
	a := r.root("build")
	a.run(safe, madeUpToken)
	request := hook.Request{SessionID: "past", Tool: "bash", Args: json.RawMessage(`{"command": "git reset --hard"}`), Cwd: r.project}
	reply, _ := r.engine().Fresh().Handle(hook.Event{Hook: hook.Before, Request: request})
	equal(t, reply.Verdict, hook.Deny)
	a.Attended = true
	a.refused(bash("git reset --hard"), "destructive")
	a.Attended = false
	a.refused(bash("cat .env"), "credential")
	sent := r.notifications()
	has(t, sent, "refusal credential")
	lacks(t, sent, ",")
}

func TestNotificationsAreRateLimited(t *testing.T) {
	r := newRig(t, `{`+collector+`}`)
	a := r.root("build")
	a.refused(bash("git reset --hard"), "destructive")
	a.spawn("child", "general").refused(bash("git clean -fdx"), "destructive")
	r.now = r.now.Add(10 * time.Minute)
	for i := range 15 {
		a.refused(bash("git reset --hard"), "destructive")
		a.SessionID = fmt.Sprint("session-", i)
	}
	a.run(safe, madeUpToken, func(r *hook.Request) { r.Final = true })
	equal(t, r.notifications(), "leak host 0, "+strings.Repeat("refusal git.reset-hard 0, ", 9)+"refusal git.reset-hard 1")

	var history notify.History
	for hour := range 30 { // the hourly bound lapses
		_, ok := history.Admit(1, r.now.Add(time.Duration(hour)*time.Hour))
		equal(t, ok, true)
	}
}

func TestAProjectCannotSetTheNotifier(t *testing.T) {
	r := newRig(t, "")
	r.write(config.ProjectFile, `{`+collector+`}`)
	has(t, strings.Join(r.root("build").refused(bash("git reset --hard"), "destructive").Warnings, ""), `"notify" is ignored`)
	lacks(t, r.stored(), notified.Name)
}

func TestAMissingNotifierIsOnlyAWarning(t *testing.T) {
	r := newRig(t, `{"notify": {"command": ["./absent"]}}`)
	r.write("absent", "#!/bin/sh\n")
	reply := r.root("build").refused(bash("git reset --hard"), "destructive")
	has(t, strings.Join(reply.Warnings, ""), "notify.command was not started", r.home+"/absent")
}

func TestANotificationsTextIsPlain(t *testing.T) {
	equal(t, plainName("café <b>$(x)`y`@all\x1b\"\n"), "café__b___x__y__all___")
}

func TestAnAgentCannotChangeWhatTheNotificationRuns(t *testing.T) {
	r := newRig(t, `{"notify": {"command": ["true", "~/project/tell.sh", "project/tell.py", ".", "/dev/null"]}}`)
	r.write("tell.sh", "")
	r.write("tell.py", "")
	a := r.root("build")
	a.refused(bash("echo id >> tell.sh"), "self_protect", "self.files")
	a.refused(write("tell.py"), "self_protect", "self.files")
	a.runs(bash("cat tell.sh > other.sh 2> /dev/null"))
}
