package host_test

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/host"
)

const fixtures = "../../fixtures/"

type adapter func(io.Reader, func(string) string, host.Judge) ([]byte, error)

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	must(t, err)
	return string(data)
}

// payloads returns recorded payloads, whose transcript paths lead to the fixtures.
func payloads(t testing.TB, name string) []string {
	t.Helper()
	root, err := filepath.Abs(fixtures)
	must(t, err)
	text := strings.NewReplacer(
		"/home/dev/.claude/projects/-home-dev-project/", root+"/transcripts/claude/",
		"/home/dev/.codex/sessions/2026/12/25/", root+"/payloads/rollouts/",
	).Replace(readFile(t, fixtures+"payloads/"+name+".jsonl"))
	return strings.Split(strings.TrimSpace(text), "\n")
}

// payload returns the first recorded payload of an event that holds text.
func payload(t testing.TB, name, event, text string) string {
	t.Helper()
	for _, line := range payloads(t, name) {
		if strings.Contains(line, `"hook_event_name":"`+event+`"`) && strings.Contains(line, text) {
			return line
		}
	}
	t.Fatalf("%s has no %s with %q", name, event, text)
	return ""
}

// translated returns the hooks that an adapter runs for payloads, and checks that
// it prints nothing when guard has no objection.
func translated(t *testing.T, answer adapter, env map[string]string, payloads ...string) []hook.Event {
	t.Helper()
	var events []hook.Event
	for _, p := range payloads {
		out, err := answer(strings.NewReader(p), func(name string) string { return env[name] }, func(name hook.Name, r hook.Request) hook.Reply {
			events = append(events, hook.Event{Hook: name, Request: r})
			return hook.Reply{Verdict: hook.Allow, Answer: hook.Ask}
		})
		if err != nil || len(out) > 0 {
			t.Errorf("with no objection, got %q and %v for %s", out, err, p)
		}
	}
	return events
}

// outline gives a line to each event. Sessions are numbered as they appear, and
// "2<1" is a child of session 1.
func outline(events []hook.Event) string {
	numbers := map[string]int{}
	number := func(id string) int {
		if numbers[id] == 0 {
			numbers[id] = len(numbers) + 1
		}
		return numbers[id]
	}
	var out strings.Builder
	for _, e := range events {
		words := []string{fmt.Sprint(number(e.SessionID))}
		if e.ParentID != "" {
			words[0] += fmt.Sprint("<", number(e.ParentID))
		}
		add := func(present bool, format string, args ...any) {
			if present {
				words = append(words, fmt.Sprintf(format, args...))
			}
		}
		add(e.Agent != "", "%s", e.Agent)
		add(true, "%s", e.Hook)
		add(e.Tool != "", "%s", e.Tool)
		add(e.Tool != "" && e.Hook != hook.After, "%s", e.Args)
		add(e.Output != "", "%.40q", e.Output)
		add(e.Failed, "failed")
		add(e.Compacted, "compacted")
		if e.Prompt != nil {
			add(true, "prompt=%q", *e.Prompt)
		}
		if e.ChildID != "" {
			add(true, "child=%d", number(e.ChildID))
		}
		fmt.Fprintln(&out, strings.Join(words, " "))
	}
	return out.String()
}

func wantOutline(t *testing.T, events []hook.Event, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.Split(strings.TrimSpace(want), "\n"), strings.Split(strings.TrimSpace(outline(events)), "\n")); diff != "" {
		t.Errorf("events differ (-want +got):\n%s\nall of them:\n%s", diff, outline(events))
	}
}

func wantJSON(t *testing.T, got []byte, want string) {
	t.Helper()
	var gotValue, wantValue any
	if len(got) > 0 {
		must(t, json.Unmarshal(got, &gotValue))
	}
	if want != "" {
		must(t, json.Unmarshal([]byte(want), &wantValue))
	}
	if diff := cmp.Diff(wantValue, gotValue); diff != "" {
		t.Errorf("the answer differs (-want +got):\n%s", diff)
	}
}
