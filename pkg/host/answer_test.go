package host_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/host"
	"github.com/guard/guard/pkg/host/claude"
	"github.com/guard/guard/pkg/host/codex"
)

const (
	secret  = "MADE-UP-VALUE"
	trailer = "[guard redacted 1 secret value(s) from this output]"
)

func adapters() map[string]adapter {
	return map[string]adapter{"claude": claude.Answer, "codex": codex.Answer}
}

func noEnv(string) string { return "" }

func ask(t *testing.T, hostName, payload string, judge host.Judge) []byte {
	t.Helper()
	out, err := adapters()[hostName](strings.NewReader(payload), noEnv, judge)
	must(t, err)
	return out
}

func replying(reply hook.Reply) host.Judge {
	return func(hook.Name, hook.Request) hook.Reply { return reply }
}

func appending(notes string) host.Judge {
	return func(_ hook.Name, r hook.Request) hook.Reply {
		return hook.Reply{Output: new(strings.ReplaceAll(r.Output, secret, "X") + notes), Notes: notes}
	}
}

func crashing(hook.Name, hook.Request) hook.Reply { panic("boom") }

func specific(event, fields string) string {
	return `"hookSpecificOutput":{"hookEventName":"` + event + `",` + fields + `}`
}

func TestAnswersThatBothHostsShare(t *testing.T) {
	const crash = "guard failed: internal error: boom. The call was not checked, so it did not run. The user can run `guard doctor` to find out why."
	for _, c := range []struct {
		name, event, text string
		judge             host.Judge
		want              string
	}{
		{"a refusal", "PreToolUse", "", replying(hook.Reply{Verdict: hook.Deny, Guard: "loop", Message: "no"}),
			specific("PreToolUse", `"permissionDecision":"deny","permissionDecisionReason":"no"`)},
		{"an approval waits for the prompt", "PreToolUse", "", replying(hook.Reply{Verdict: hook.Approve}), ""},
		{"warnings", "PreToolUse", "", replying(hook.Reply{Warnings: []string{"a", "b"}}), `"systemMessage":"guard: a\nguard: b"`},
		{"a granted prompt", "PermissionRequest", "Bash", replying(hook.Reply{Answer: hook.Once}),
			specific("PermissionRequest", `"decision":{"behavior":"allow"}`)},
		{"a rejected prompt", "PermissionRequest", "Bash", replying(hook.Reply{Answer: hook.Reject, Message: "no"}),
			specific("PermissionRequest", `"decision":{"behavior":"deny","message":"no"}`)},
		{"notes leave the output alone", "PostToolUse", "hello", appending("\n\nbanner"), specific("PostToolUse", `"additionalContext":"banner"`)},
		{"system text", "SubagentStart", "", replying(hook.Reply{System: "budget"}), specific("SubagentStart", `"additionalContext":"budget"`)},
		{"the person's prompt is never blocked", "UserPromptSubmit", "", replying(hook.Reply{Verdict: hook.Deny, Message: "no"}), `"systemMessage":"no"`},
		{"a crash refuses the call", "PreToolUse", "", crashing,
			specific("PreToolUse", `"permissionDecision":"deny","permissionDecisionReason":"`+crash+`"`)},
		{"a crash rejects the prompt", "PermissionRequest", "", crashing,
			specific("PermissionRequest", `"decision":{"behavior":"deny","message":"`+crash+`"}`)},
	} {
		for hostName := range adapters() {
			t.Run(hostName+"/"+c.name, func(t *testing.T) {
				want := c.want
				if want != "" {
					want = "{" + want + "}"
				}
				wantJSON(t, ask(t, hostName, payload(t, hostName, c.event, c.text), c.judge), want)
			})
		}
	}
}

func TestRedactionTakesEachHostsForm(t *testing.T) {
	updated := func(response string) string {
		return "{" + specific("PostToolUse", `"additionalContext":"`+trailer+`","updatedToolOutput":`+response) + "}"
	}
	blocked := func(text string) string {
		return `{"decision":"block","reason":"` + text + `",` + specific("PostToolUse", `"additionalContext":"`+trailer+`"`) + "}"
	}
	for _, c := range []struct{ hostName, text, want string }{
		{"claude", `"Bash"`, updated(`{"stdout":"built\npassword=X\nwarned","stderr":"","interrupted":false,"isImage":false,"noOutputExpected":false}`)},
		{"claude", "mcp__vault", updated(`[{"type":"text","text":"db"},{"type":"text","text":"password=X"}]`)},
		{"codex", `"Bash"`, blocked(`built\npassword=X\n`)},
		{"codex", "mcp__vault", blocked(`db\npassword=X`)},
		{"codex", "structuredContent", blocked(`db\npassword=X\n{\"n\":1,\"password\":\"X\"}`)},
	} {
		wantJSON(t, ask(t, c.hostName, payload(t, c.hostName, "PostToolUse", c.text), appending("\n"+trailer)), c.want)
	}
}

func TestClaudeOwnsUpToOutputThatItCannotRedact(t *testing.T) {
	out := string(ask(t, "claude", payload(t, "claude", "PostToolUseFailure", secret), appending("\n"+trailer+"\nbanner")))
	for text, want := range map[string]bool{"consider rotating": true, "Do not repeat": true, "banner": true, trailer: false, "updatedToolOutput": false, secret: false} {
		if strings.Contains(out, text) != want {
			t.Errorf("holding %q should be %v: %s", text, want, out)
		}
	}
}

func TestClaudeRedactsASpillFile(t *testing.T) {
	path := filepath.Join(t.TempDir(), "output.txt")
	spilled := strings.Replace(payload(t, "claude", "PostToolUse", `"true"`), `"stdout"`, `"persistedOutputPath":`+strconv.Quote(path)+`,"stdout"`, 1)
	if out := ask(t, "claude", spilled, appending("")); !strings.Contains(string(out), "was not checked for secrets") {
		t.Errorf("want a warning about the missing file, got %s", out)
	}
	for _, c := range []struct {
		payload string
		judge   host.Judge
		want    string
	}{
		{spilled, appending("\n" + trailer), "key=X\n"},
		{spilled, replying(hook.Reply{Message: "too large", Output: new("withheld")}), "key=" + secret + "\n"},
		{strings.Replace(spilled, `"Bash"`, `"mcp__a__b"`, 1), appending(""), "key=" + secret + "\n"},
	} {
		must(t, os.WriteFile(path, []byte("key="+secret+"\n"), 0o600))
		ask(t, "claude", c.payload, c.judge)
		if got := readFile(t, path); got != c.want {
			t.Errorf("the file holds %q, want %q", got, c.want)
		}
	}
}

func TestACrashWithholdsTheOutput(t *testing.T) {
	for hostName, key := range map[string]string{"claude": `"stdout":"guard failed`, "codex": `"reason":"guard failed`} {
		out := string(ask(t, hostName, payload(t, hostName, "PostToolUse", secret), crashing))
		if !strings.Contains(out, key) || !strings.Contains(out, `"systemMessage":"guard failed`) || strings.Contains(out, secret) {
			t.Errorf("%s: %s", hostName, out)
		}
	}
}

func TestPromptsThatOnlyThePersonAnswers(t *testing.T) {
	for _, c := range []struct{ hostName, old, new string }{
		{"claude", `"default"`, `"plan"`},
		{"claude", `"Bash"`, `"ExitPlanMode"`},
		{"claude", `"Bash"`, `"AskUserQuestion"`},
		{"codex", `"default"`, `"plan"`},
		{"codex", `"Bash"`, `"request_permissions"`},
	} {
		p := strings.Replace(payload(t, c.hostName, "PermissionRequest", "Bash"), c.old, c.new, 1)
		wantJSON(t, ask(t, c.hostName, p, replying(hook.Reply{Answer: hook.Once})), "")
	}
}

func TestBadPayloadsBlockAndNameTheCause(t *testing.T) {
	for _, c := range []struct {
		payload, cause string
		// answered says that the event is known, so that it has an answer.
		answered bool
	}{
		{" \n", "is empty", false},
		{`{"hook_event_name":"PreToolUse"`, "malformed", false},
		{`[]`, "malformed", false},
		{`{"session_id":"s"}`, "no hook_event_name", false},
		{`{"hook_event_name":"PostToolUse","session_id":"s"}`, "no tool_name", false},
		{strings.Repeat(" ", 32<<20) + "{}", "too_large", false},
		{`{"hook_event_name":"PreToolUse","tool_name":"Bash"}`, "no session_id", true},
		{`{"hook_event_name":"PreToolUse","session_id":"s"}`, "no tool_name", true},
		{`{"hook_event_name":"PreToolUse","session_id":"s","tool_name":7}`, "malformed", true},
	} {
		out, err := codex.Answer(strings.NewReader(c.payload), noEnv, func(hook.Name, hook.Request) hook.Reply {
			t.Errorf("%.60s was judged", c.payload)
			return hook.Reply{}
		})
		refused := err == nil && strings.Contains(string(out), `"deny"`) && strings.Contains(string(out), c.cause)
		failed := err != nil && out == nil && strings.Contains(err.Error(), c.cause)
		if c.answered && !refused || !c.answered && !failed {
			t.Errorf("%.60s: got %s and %v, want %q", c.payload, out, err, c.cause)
		}
	}
}

func TestAnOversizeOutputIsWithheld(t *testing.T) {
	text := strings.Repeat("unchecked ", 4<<20)
	for tool, c := range map[string]struct{ response, want string }{
		"Bash":         {`{"stdout": "` + text + `"}`, `"stdout":"guard failed: too_large`},
		"mcp__db__all": {`[{"type": "text", "text": "` + text + `"}]`, `"updatedToolOutput":[{"text":"guard failed: too_large`},
		"mcp__db__raw": {`"` + text + `"`, `"updatedToolOutput":"guard failed: too_large`},
	} {
		event := `{"session_id": "s", "hook_event_name": "PostToolUse", "tool_name": "` + tool + `", "tool_input": {}, "tool_response": ` + c.response + "}"
		out, err := claude.Answer(strings.NewReader(event), noEnv, nil)
		if err != nil || !strings.Contains(string(out), c.want) || strings.Contains(string(out), "unchecked") {
			t.Errorf("%s: got %.300s and %v", tool, out, err)
		}
	}
}

func TestAPayloadMayHaveAByteOrderMark(t *testing.T) {
	p := payload(t, "claude", "PreToolUse", "")
	wantOutline(t, translated(t, claude.Answer, nil, "\ufeff"+p+"\r\n"), outline(translated(t, claude.Answer, nil, p)))
}

func FuzzAnswer(f *testing.F) {
	for hostName := range adapters() {
		for _, p := range payloads(f, hostName) {
			f.Add(p)
		}
	}
	f.Fuzz(func(t *testing.T, p string) {
		for _, answer := range adapters() {
			out, _ := answer(strings.NewReader(p), noEnv, func(_ hook.Name, r hook.Request) hook.Reply {
				return hook.Reply{Output: new(strings.ReplaceAll(r.Output, "\n", "") + "!")}
			})
			crashed := strings.Contains(string(out), "internal error") && !strings.Contains(p, "internal")
			if len(out) > 0 && !json.Valid(out) || crashed {
				t.Errorf("got %s", out)
			}
		}
	})
}

func BenchmarkAnswer(b *testing.B) {
	for hostName, answer := range adapters() {
		p := payload(b, hostName, "PreToolUse", "agent_id")
		b.Run(hostName, func(b *testing.B) {
			for b.Loop() {
				_, err := answer(strings.NewReader(p), noEnv, replying(hook.Reply{}))
				must(b, err)
			}
		})
	}
}
