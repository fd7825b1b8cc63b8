//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// These tests play one session twice: without guard, for the host to record it,
// and with guard. A subagent reads more files than its budget allows.

func TestClaudeTranscriptReplaysAsItRuns(t *testing.T) {
	h := newClaude(t)
	reads := h.readEach(func(path string) call { return call{tool: "Read", args: object{"file_path": path}} })
	h.configure(budgetOf(h.subagent, 2))
	h.model.script("PLAIN", reads...)
	h.play("recorded", h.delegate("PLAIN")...)
	replayed := h.firstReplayedRefusal(h.path("~/.claude/projects"))
	h.wantReplayedCalls(1 + len(reads))

	h.guard("install", h.name)
	h.model.script("GUARDED", reads...)
	h.play("live", h.delegate("GUARDED")...)
	wantFirstRefusal(t, h.model, replayed)
}

// A workflow's child has no dispatch, and its transcript is in a folder of its own. A fork repeats all that came before it.
func TestClaudeWorkflowsAndForksReplay(t *testing.T) {
	h := newClaude(t)
	h.args = func(prompt string) []string {
		return []string{"--print", prompt, "--permission-mode", "default", "--allowedTools", "Bash,Workflow"}
	}
	// The host writes a transcript a moment late, so the child's call lasts until its own is there for a hook to find.
	const written = `find "$HOME/.claude/projects" -path '*/subagents/workflows/*' -name 'agent-*.jsonl' | grep -q .`
	h.model.script("MEMBER", calling(h.shell("until "+written+"; do sleep 0.1; done; touch done.txt")))
	workflow := call{tool: "Workflow", args: object{"script": "export const meta = {name: 'w', description: 'd'}\nawait agent('MEMBER')\n"}}
	h.guard("install", h.name)
	h.env["GUARD_RECORD"] = h.path("~/recording.jsonl")
	h.play("CONDUCTOR", turn{from: func(r request) turn {
		if strings.Contains(r.text(roleUser), "<task-id>") { // the notice of its end quotes the call's id, which holds this script's key
			return turn{text: "done"}
		}
		return calling(workflow)
	}}, calling(h.shell("until [ -e done.txt ]; do sleep 0.1; done")))
	if recording := h.read("~/recording.jsonl"); !regexp.MustCompile(`"transcript":"[^"]*/subagents/workflows/`).MatchString(recording) {
		t.Errorf("no hook found the child's transcript:\n%.3000s", recording)
	}
	h.model.script("BRANCHED", calling(h.shell("ls")))
	h.run(hostBinary(t, h.name), append(h.args("BRANCHED"), "--continue", "--fork-session")...)
	h.wantReplayedCalls(4)
}

func TestCodexRolloutReplaysAsItRuns(t *testing.T) {
	direct, scripted := newCodex(t), newCodex(t)
	// The default model calls tools from a script. Its child here opens with a copy of its parent's rows.
	scripted.args = codexArgs("--sandbox=danger-full-access")
	scripted.shell = func(command string) call {
		script := "text((await tools.exec_command(" + compact(direct.shell(command).args) + ")).output)"
		return call{tool: "exec", args: object{freeformInput: script}}
	}
	scripted.subagent = "default"
	scripted.delegate = func(brief string) []turn {
		return oneByOne(
			call{tool: "collaboration.spawn_agent", args: object{"task_name": "kid", "message": brief, "fork_turns": "all"}},
			call{tool: "collaboration.wait_agent", args: object{"timeout_ms": patience.Milliseconds()}},
		)
	}
	for _, h := range []*hookedHost{direct, scripted} {
		reads := h.readEach(func(path string) call { return h.shell("cat " + filepath.Base(path)) })
		h.configure(budgetOf(h.subagent, 2))
		h.model.script("PLAIN", reads...)
		h.play("recorded", h.delegate("PLAIN")...)
		replayed := h.firstReplayedRefusal(h.name)
		h.wantReplayedCalls(2 + len(reads))

		h.guard("install", h.name)
		h.model.script("GUARDED", reads...)
		h.play("live", h.delegate("GUARDED")...)
		wantFirstRefusal(t, h.model, replayed)
	}
}

func TestOpencodeExportReplaysAsItRuns(t *testing.T) {
	o := newOpencode(t, nil)
	reads := o.readEach(opencodeRead)
	o.configure(budgetOf("general", 2))
	o.model.script("PLAIN", reads...)
	o.headless("recorded", calling(opencodeTask("general", "PLAIN")))
	export := func(session string) []byte {
		out, err := o.command(hostBinary(t, "opencode"), "export", session).Output()
		must(t, err)
		o.write("~/exports/"+session+".json", string(out))
		return out
	}
	var child struct{ Info struct{ ParentID string } }
	must(t, json.Unmarshal(export(regexp.MustCompile(`ses_\w+`).FindString(o.model.result("recorded", 0))), &child))
	export(child.Info.ParentID)
	replayed := o.firstReplayedRefusal(o.path("~/exports"))
	o.wantReplayedCalls(1+len(reads), o.path("~/exports"))

	o.install(nil)
	o.model.script("GUARDED", reads...)
	o.headless("live", calling(opencodeTask("general", "GUARDED")))
	wantFirstRefusal(t, o.model, replayed)
}

// readEach makes four files, and turns that read them.
func (s *sandbox) readEach(read func(path string) call) (turns []turn) {
	for i := range 4 {
		name := fmt.Sprintf("page%d.txt", i)
		s.write(name, "This is "+name+".\n")
		turns = append(turns, calling(read(s.path(name))))
	}
	return turns
}

type replayedEvent struct{ Verdict, Call, Message string }

func (s *sandbox) firstReplayedRefusal(path string) replayedEvent {
	s.t.Helper()
	var report struct{ Events []replayedEvent }
	out := s.guard("replay", "--json", path) // a warning on stderr makes this no JSON
	err := json.Unmarshal([]byte(out), &report)
	at := slices.IndexFunc(report.Events, func(e replayedEvent) bool { return e.Verdict == "deny" })
	if err != nil || at < 0 {
		s.t.Fatalf("the replay shows no refusal (%v):\n%s", err, out)
	}
	return report.Events[at]
}

// wantReplayedCalls replays the paths, or with none whatever guard finds.
func (s *sandbox) wantReplayedCalls(want int, paths ...string) {
	s.t.Helper()
	wantText(s.t, s.guard(append([]string{"replay", "--summary"}, paths...)...), fmt.Sprintf(" of %d calls would", want))
}

// wantFirstRefusal checks that the live run refused the same call first, in the
// same words. Those hold the count of tokens.
func wantFirstRefusal(t *testing.T, m *model, replayed replayedEvent) {
	t.Helper()
	wantText(t, m.result("PLAIN", 2), "This is page2.txt")
	wantText(t, m.result("GUARDED", 0)+m.result("GUARDED", 1), "This is page0.txt", "This is page1.txt")
	wantText(t, replayed.Call+replayed.Message, "page2.txt", capacityRefusal)
	words, _, _ := strings.Cut(replayed.Message, "SCRATCH_") // the handover's name has the session's id
	wantText(t, m.result("GUARDED", 2), words)
}
