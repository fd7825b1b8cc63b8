package host_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/host/claude"
	"github.com/guard/guard/pkg/host/codex"
)

func TestClaudeRequests(t *testing.T) {
	events := translated(t, claude.Answer, map[string]string{"CLAUDE_PROJECT_DIR": "/home/dev/project"}, payloads(t, "claude")...)
	wantFacts(t, events, "claude")
	wantOutline(t, events, `
1 params prompt="SCRIPT:main"
1 before bash {"command":"cat build.log; echo warned >&2"}
1 after bash "built\npassword=MADE-UP-VALUE\nwarned"
1 before read {"filePath":"/home/dev/project/notes.txt"}
1 before read {"filePath":"/home/dev/project/missing.txt"}
1 after read "File does not exist. Note: your current " failed
1 after read "hello\n"
1 before write {"content":"one\n","filePath":"/home/dev/project/new.txt"}
1 after write
1 before edit {"filePath":"/home/dev/project/new.txt","newString":"two","oldString":"one","replaceAll":false}
1 after edit
1 before grep {"include":"*.log","output_mode":"content","pattern":"password"}
1 after grep "build.log:2:password=MADE-UP-VALUE"
1 before glob {"pattern":"*.log"}
1 after glob "build.log"
1 before bash {"command":"cat build.log; ls missing"}
1 after bash "Exit code 2\nbuilt\npassword=MADE-UP-VALUE"
1 before vault_get {"key":"db"}
1 after vault_get "db\npassword=MADE-UP-VALUE"
1 before vault_get {"key":"fail"}
1 after vault_get "db\npassword=MADE-UP-VALUE" failed
1 before bash {"command":"touch made.txt"}
1 permission bash {"command":"touch made.txt"}
1 before task {"description":"Look","prompt":"SCRIPT:kid","run_in_background":false,"subagent_type":"general-purpose"}
2<1 general-purpose params prompt="SCRIPT:kid"
2<1 general-purpose before read {"filePath":"/home/dev/project/notes.txt"} prompt="SCRIPT:kid"
2<1 general-purpose after read "hello\n"
2<1 general-purpose before bash {"command":"true"} prompt="SCRIPT:kid"
2<1 general-purpose after bash
2<1 general-purpose before task {"description":"Look","prompt":"SCRIPT:grand","run_in_background":false,"subagent_type":"Explore"} prompt="SCRIPT:kid"
3<2 Explore params prompt="SCRIPT:grand"
3<2 Explore before bash {"command":"pwd"} prompt="SCRIPT:grand"
3<2 Explore after bash "/home/dev/project"
2<1 general-purpose after task "done" child=3
1 after task "done" child=2
1 before task {"description":"Look","prompt":"SCRIPT:back","subagent_type":"Explore"}
4<1 Explore params prompt="SCRIPT:back"
1 after task
4<1 Explore before bash {"command":"ls sub"} prompt="SCRIPT:back"
1 before bash {"command":"sleep 3"}
4<1 Explore after bash "a.txt"
1 after bash
1 params child=4
`)
}

func TestCodexRequests(t *testing.T) {
	events := translated(t, codex.Answer, nil, payloads(t, "codex")...)
	wantFacts(t, events, "codex")
	wantOutline(t, events, `
1 params prompt="SCRIPT:main"
1 before bash {"command":"cat build.log"}
1 after bash "built\npassword=MADE-UP-VALUE\n"
1 before bash {"command":"pwd"}
1 after bash "/home/dev/project/sub\n"
1 before apply_patch {"patchText":"*** Begin Patch\n*** Add File: new.txt\n+one $HOME\n*** End Patch"}
1 after apply_patch "Exit code: 0\nWall time: 0.1 seconds\nOutp"
1 before apply_patch {"patchText":"*** Begin Patch\n*** Add File: b.txt\n+one $HOME\n*** End Patch"}
1 before apply_patch {"patchText":"*** Begin Patch\n*** Add File: b.txt\n+one $HOME\n*** End Patch"}
1 after apply_patch "Exit code: 0\nWall time: 0.1 seconds\nOutp"
1 before apply_patch {"patchText":"*** Begin Patch\n*** Add File: c.txt\n+one $HOME\n*** End Patch"}
1 before apply_patch {"patchText":"*** Begin Patch\n*** Add File: c.txt\n+one $HOME\n*** End Patch"}
1 after apply_patch "Exit code: 0\nWall time: 0.1 seconds\nOutp"
1 before read {"filePath":"dot.png"}
1 after read
1 before vault_get {"key":"db"}
1 after vault_get "db\npassword=MADE-UP-VALUE"
1 before vault_get {"key":"structured"}
1 after vault_get "db\npassword=MADE-UP-VALUE\n{\"n\":1,\"passwo"
1 before vault_put {"key":"db"}
1 permission vault_put {"key":"db"}
1 before bash {"command":"touch out.txt"}
1 permission bash {"command":"touch out.txt"}
1 before apply_patch {"patchText":"*** Begin Patch\n*** Add File: .git/note\n+one $HOME\n*** End Patch"}
1 permission apply_patch {"patchText":"*** Begin Patch\n*** Add File: .git/note\n+one $HOME\n*** End Patch"}
1 before task {"prompt":"SCRIPT:kid","subagent_type":"explorer"}
1 after task "{\"agent_id\":\"01a2ae31-9776-7f92-95fb-bdd"
2<1 explorer params
2<1 explorer params prompt="SCRIPT:kid"
1 before wait_agent {"targets":["01a2ae31-9776-7f92-95fb-bdd11b1268bc"]}
2<1 explorer before bash {"command":"cat notes.txt"}
2<1 explorer after bash "hello\n"
1 after wait_agent "{\"status\":{\"01a2ae31-9776-7f92-95fb-bdd1" child=2
`)
}

func TestCodexCollaborationRequests(t *testing.T) {
	events := translated(t, codex.Answer, nil, payloads(t, "codex-collaboration")...)
	wantFacts(t, events, "codex")
	wantOutline(t, events, `
1 params prompt="SCRIPT:main"
1 before task {"description":"kid","prompt":"SCRIPT:kid","subagent_type":"worker"}
1 after task "{\"task_name\":\"/root/kid\"}"
2<1 worker params
1 before wait_agent {"timeout_ms":20000}
2<1 worker before bash {"command":"cat notes.txt"} prompt="turn 01a2ae31-a3df-7cd1-b19a-118658588a93"
2<1 worker after bash "hello\n"
2<1 worker before task {"description":"grand","fork_turns":"none","prompt":"SCRIPT:grand"} prompt="turn 01a2ae31-a3df-7cd1-b19a-118658588a93"
2<1 worker after task "{\"task_name\":\"/root/kid/grand\"}"
3<2 default params
2<1 worker before wait_agent {"timeout_ms":20000} prompt="turn 01a2ae31-a3df-7cd1-b19a-118658588a93"
3<2 default before bash {"command":"pwd"} prompt="turn 01a2ae31-a513-7a60-8dd3-6b2aacccb5c6"
3<2 default after bash "/home/dev/project\n"
2<1 worker after wait_agent "{\"message\":\"Wait completed.\",\"timed_out\""
1 after wait_agent "{\"message\":\"Wait completed.\",\"timed_out\""
1 before followup_task {"message":"SCRIPT:again","target":"kid"}
1 after followup_task
1 before wait_agent {"timeout_ms":20000}
2<1 worker before bash {"command":"ls"} prompt="turn 01a2ae31-a697-7822-8885-c173c67876ca"
2<1 worker after bash "build.log\nnotes.txt\nsub\n"
1 after wait_agent "{\"message\":\"Wait completed.\",\"timed_out\""
`)
}

func wantFacts(t *testing.T, events []hook.Event, hostName string) {
	t.Helper()
	for _, e := range events {
		isCall := e.Hook == hook.Before || e.Hook == hook.After
		if e.Host != hostName || !e.NoParams || e.Project != "/home/dev/project" || e.Attended || e.Evidence == "" || isCall != (e.CallID != "") {
			t.Errorf("wrong facts in %+v", e)
		}
	}
}

func TestCodexReportsOfOnePatchAreOneCall(t *testing.T) {
	for file, dir := range map[string]string{"b.txt": "/home/dev/project", "c.txt": "/home/dev/project/sub"} {
		var reports []hook.Event
		for _, e := range translated(t, codex.Answer, nil, payloads(t, "codex")...) {
			if strings.Contains(string(e.Args), file) {
				reports = append(reports, e)
			}
		}
		if len(reports) != 3 {
			t.Fatalf("want two reports before the patch of %s and one after it, got:\n%s", file, outline(reports))
		}
		for _, e := range reports {
			call := hook.NewCall(e.Tool, e.Args, e.Cwd, "/home/dev")
			if e.CallID != reports[0].CallID || string(e.Args) != string(reports[0].Args) || call.Paths[0] != filepath.Join(dir, file) {
				t.Errorf("%+v is not the call %+v", e, reports[0])
			}
		}
	}
}

func TestToolsThatNoRecordingHas(t *testing.T) {
	for _, c := range []struct {
		answer            adapter
		tool, input, want string
	}{
		{claude.Answer, "Monitor", `{"command":"tail -f log","description":"d"}`, `bash {"command":"tail -f log"}`},
		{claude.Answer, "Monitor", `{"ws":"x"}`, `monitor {"ws":"x"}`},
		{claude.Answer, "NotebookEdit", `{"notebook_path":"a.ipynb","new_source":"x<1"}`, `edit {"filePath":"a.ipynb","newString":"x<1"}`},
		{claude.Answer, "AskUserQuestion", `{}`, `question {}`},
		{claude.Answer, "TaskUpdate", `{"taskId":12345678901234567890}`, `todoupdate {"taskId":12345678901234567890}`},
		{claude.Answer, "StructuredOutput", `{}`, `finish {}`},
		{claude.Answer, "Bash", `"not an object"`, `bash "not an object"`},
		{codex.Answer, "request_user_input_async", `{}`, `question {}`},
		{codex.Answer, "mcp__My_Server__run__fast", `{}`, `my_server_run__fast {}`},
	} {
		p := `{"hook_event_name":"PreToolUse","session_id":"s","tool_name":"` + c.tool + `","tool_input":` + c.input + `}`
		wantOutline(t, translated(t, c.answer, nil, p), "1 before "+c.want)
	}
}

func TestCompactionIsReported(t *testing.T) {
	for _, answer := range []adapter{claude.Answer, codex.Answer} {
		wantOutline(t, translated(t, answer, nil, `{"hook_event_name":"PreCompact","session_id":"s"}`), "1 params compacted")
	}
}

func TestClaudeAttendance(t *testing.T) {
	for _, c := range []struct {
		variable, mode string
		want           bool
	}{
		{"1", "default", true}, {"1", "acceptEdits", true}, {"1", "plan", true},
		{"1", "bypassPermissions", false}, {"1", "dontAsk", false}, {"1", "auto", false}, {"1", "new", false},
		{"0", "default", false}, {"", "default", false},
	} {
		p := strings.Replace(payload(t, "claude", "PreToolUse", ""), `"default"`, `"`+c.mode+`"`, 1)
		if e := translated(t, claude.Answer, map[string]string{"CLAUDE_CODE_SESSION_ATTENDED": c.variable}, p)[0]; e.Attended != c.want {
			t.Errorf("attended is %v, on the evidence %q", e.Attended, e.Evidence)
		}
	}
}

func TestTheProjectIsTheTopOfTheCheckoutButNeverHome(t *testing.T) {
	home := t.TempDir()
	t.Setenv("HOME", home)
	for _, dir := range []string{".git", "app/.git", "app/src", "plain"} {
		must(t, os.MkdirAll(filepath.Join(home, dir), 0o700))
	}
	for dir, want := range map[string]string{"app/src": "app", "plain": "plain"} {
		env := map[string]string{"CLAUDE_PROJECT_DIR": filepath.Join(home, dir)}
		if got := translated(t, claude.Answer, env, payload(t, "claude", "PreToolUse", ""))[0].Project; got != filepath.Join(home, want) {
			t.Errorf("the project of %s is %s, want %s", dir, got, want)
		}
	}
}

func TestACodexCallCannotChooseItsProject(t *testing.T) {
	p := strings.Replace(payload(t, "codex", "PreToolUse", ""), `"cwd":"/home/dev/project"`, `"cwd":"/srv/data"`, 1)
	if e := translated(t, codex.Answer, nil, p)[0]; e.Cwd != "/srv/data" || e.Project != "" {
		t.Errorf("got cwd %q and project %q", e.Cwd, e.Project)
	}
}
