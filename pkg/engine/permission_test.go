package engine

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
)

// model is a classifier that goes by words in the command.
type model struct{ asked atomic.Int32 }

func (m *model) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	m.asked.Add(1)
	body, _ := io.ReadAll(r.Body)
	verdict := "SAFE"
	switch {
	case strings.Contains(string(body), "unwise-step"):
		verdict = "RISKY"
	case strings.Contains(string(body), "silent-step"):
		verdict = ""
	case strings.Contains(string(body), "broken-step"):
		w.WriteHeader(http.StatusInternalServerError)
	}
	_ = json.NewEncoder(w).Encode(map[string]any{"choices": []any{map[string]any{"message": map[string]any{"content": verdict}, "finish_reason": "stop"}}})
}

func (m *model) wasAsked(t *testing.T, want int32) {
	t.Helper()
	equal(t, m.asked.Swap(0), want)
}

// classified returns a rig in auto mode with a classifier and further settings.
func classified(t *testing.T, more string) (*rig, *model) {
	t.Helper()
	m := &model{}
	server := httptest.NewServer(m)
	t.Cleanup(server.Close)
	r := newRig(t, fmt.Sprintf(`{"classifier": {"endpoints": [{"url": %q, "tokenEnv": "KEY"}]}, %s}`, server.URL, more))
	r.switches.Mode, r.env["KEY"] = config.Auto, "made-up-endpoint-key"
	return r, m
}

var safe, risky, broken = bash("make"), bash("make unwise-step"), bash("make broken-step")

func TestPermissionTable(t *testing.T) {
	// The columns are manual, edits, auto and god, attended and then unattended.
	for _, row := range []struct {
		call  call
		level config.Level
		want  string
	}{
		{write("a"), "on", "allow approve approve approve  allow approve approve approve"},
		{read("a"), "on", "allow approve approve approve  allow approve approve approve"},
		{bash("git status"), "on", "allow approve approve approve  allow approve approve approve"},
		{bash("git status"), "static", "allow approve approve approve  allow approve approve approve"},
		{tool("webfetch"), "on", "allow allow approve approve  allow allow approve approve"},
		{safe, "on", "allow allow approve approve  allow allow approve approve"},
		{risky, "on", "allow allow deny approve  deny deny deny deny"},
		{broken, "on", "allow allow deny approve  deny deny deny deny"},
		{risky, "static", "allow allow allow approve  allow allow allow allow"},
		{bash("git reset --hard"), "on", "deny deny deny approve  deny deny deny deny"},
		{bash("gopass show db"), "on", "deny deny deny approve  deny deny deny deny"},
		{bash("git reset --hard"), "off", "allow allow allow allow  allow allow allow allow"},
		{tool("webfetch"), "off", "allow allow allow allow  allow allow allow allow"},
		{bash("guard level off"), "off", "deny deny deny deny  deny deny deny deny"},
		{bash("guard reveal 60"), "on", "deny deny deny deny  deny deny deny deny"},
		{tool("question"), "on", "allow allow allow allow  allow allow allow allow"},
		{write("../outside"), "on", "allow allow allow approve  allow allow allow allow"},
		{write(".git/config"), "on", "allow allow allow approve  allow allow allow allow"},
		{patch("a", "escape/b"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("make > ../outside"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("tar xf a.tar -C .git"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("unzip a.zip -d /opt/x"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("tar czf /opt/a.tgz src"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("git clone -b main url /opt/x"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("go build -o ../outside ."), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("tar czf a.tgz -C /opt x && unzip /opt/a.zip -d out"), "on", "allow allow approve approve  allow allow approve approve"},
		{tool("bash", "script", "make unwise-step"), "on", "allow allow allow approve  allow allow allow allow"},
		{write("/var/tmp/scratch"), "on", "allow approve approve approve  allow approve approve approve"},
		{tool("deploy_site"), "on", "allow allow allow approve  allow allow allow allow"},
		{bash("make && git -C . push origin"), "on", "allow allow allow approve  allow allow allow allow"},
	} {
		r, _ := classified(t, `"permissions": {"alwaysAsk": ["deploy_*", "git push *"]}`)
		r.link("escape", "..")
		r.switches.Level = row.level
		a := r.root("build")
		for i, want := range strings.Fields(row.want) {
			mode := []config.Mode{config.Manual, config.Edits, config.Auto, config.God}[i%4]
			r.setMode("root", mode)
			a.Attended = i < 4
			reply := a.before(row.call)
			if string(reply.Verdict) != want {
				t.Errorf("%v at level %s, in %s, attended %t: got %s, want %s", row.call, row.level, mode, a.Attended, reply.Verdict, want)
			}
			answer := map[string]hook.Answer{"allow": hook.Ask, "approve": hook.Once, "deny": hook.Reject}[want]
			if reply.Guard == "classifier" && strings.Contains(reply.Message, "http_500") {
				answer = hook.Ask // a failure is not cached, and a prompt never waits for a model
			}
			a.answers(row.call, answer)
		}
	}
}

func TestModelIsAskedOnlyWhenNothingElseSettles(t *testing.T) {
	r, m := classified(t, `"capacity": {"agents": {"worker": {"maxTools": 1}}}`)
	a := r.root("build")
	a.runs(bash("git log | head"), write("a"))
	a.refused(bash("make; git reset --hard"), "destructive")
	a.answers(safe, hook.Ask)
	worker := r.child("worker")
	worker.reads(1)
	worker.refused(safe, "capacity")
	a.Attended, r.switches.Mode = true, config.Edits
	a.gets(safe, hook.Allow)
	m.wasAsked(t, 0)
}

func TestHostAllowedPatterns(t *testing.T) {
	r, m := classified(t, "")
	a := r.root("build")
	a.HostAllowed = []string{"*", "make *", "cat *"}
	a.gets(bash("cd sub && make unwise-step | cat"), hook.Allow)
	m.wasAsked(t, 0)
	for _, command := range []string{"make; ninja unwise-step", "sudo make unwise-step", "./bin/make unwise-step", "make $(ninja unwise-step)", "cat a > unwise-step", "CC=x make unwise-step"} {
		a.refused(bash(command), "classifier", "RISKY")
	}
	a.refused(bash("cat ~/.ssh/id_rsa"), "credential")
}

func TestVerdictCache(t *testing.T) {
	r, m := classified(t, "")
	for _, a := range []*actor{r.root("build"), r.child("general")} {
		a.gets(safe, hook.Approve)
		a.refused(risky, "classifier", "RISKY")
	}
	m.wasAsked(t, 2)
	a := r.root("build")
	a.gets(tool("bash", "command", "make", "workdir", "sub"), hook.Approve)
	m.wasAsked(t, 1)
	r.now = r.now.Add(7 * time.Hour)
	a.gets(safe, hook.Approve)
	m.wasAsked(t, 1)
	for range 2 {
		a.refused(broken, "classifier", "http_500", "127.0.0.1")
		lacks(t, a.refused(bash("make silent-step"), "classifier", "empty").Message, "RISKY")
	}
	m.wasAsked(t, 4)
	has(t, r.stored(), `"event":"classifier_failure"`, `"rule":"http_500"`, `"event":"approval"`)
	lacks(t, r.stored(), r.env["KEY"])
}

func TestClassifierRefusalSpendsNothing(t *testing.T) {
	r, _ := classified(t, `"capacity": {"agents": {"worker": {"maxTools": 1}}}, "enforcement": {"mode": "enforced", "guard": {"budget": 1}}`)
	a := r.child("worker")
	a.refused(risky, "classifier")
	a.refused(broken, "classifier")
	a.runs(safe)
}

func TestPrivateProfilesSendNothing(t *testing.T) {
	r, m := classified(t, "")
	root := r.root("build")
	root.gets(safe, hook.Approve)
	m.wasAsked(t, 1)
	root.Profile = "never heard of"
	root.refused(safe, "classifier", "never heard of")
	child := root.spawn("child", "general")
	child.params()
	grandchild := child.spawn("grandchild", "general")
	grandchild.Profile = "auto"
	grandchild.refused(bash("ninja"), "classifier", "never heard of")
	grandchild.runs(bash("ls"))
	m.wasAsked(t, 0)
}

func TestLevelOnWithNoEndpointRefuses(t *testing.T) {
	newRig(t, `{"permissions": {"level": "on"}}`).root("build").refused(safe, "classifier", "classifier.endpoints is empty")
}

func TestLevelOffWarnsOnceInEachSession(t *testing.T) {
	r := newRig(t, `{"permissions": {"level": "off"}}`)
	for _, a := range []*actor{r.root("build"), r.child("general")} {
		has(t, fmt.Sprint(a.before(safe).Warnings), "level is off")
		equal(t, len(a.before(safe).Warnings), 0)
		lacks(t, a.run(safe, madeUpToken), madeUpToken)
	}
}

func TestAttendanceOverride(t *testing.T) {
	r := newRig(t, "")
	r.setMode("root", config.God)
	a := r.root("build")
	r.env["GUARD_ATTENDED"] = "1"
	a.gets(bash("git reset --hard"), hook.Approve)
	a.Attended, r.env["GUARD_ATTENDED"] = true, "0"
	a.refused(bash("git reset --hard"), "destructive")
	equal(t, a.status().Evidence, "GUARD_ATTENDED=0")
}

func TestChildrenInheritUpToAuto(t *testing.T) {
	r, _ := classified(t, "")
	r.switches.Mode = config.Manual
	a := r.root("build")
	a.Attended = true
	for depth := range 40 {
		a.params()
		a = a.spawn(fmt.Sprint("child-", depth), "general")
	}
	a.gets(write("a"), hook.Allow)
	a.answers(tool("webfetch"), hook.Ask)

	r.setMode("root", config.God)
	a.gets(safe, hook.Approve)
	a.refused(risky, "classifier")
	a.refused(bash("git reset --hard"), "destructive")
	has(t, a.answers(write("../outside"), hook.Reject).Message, "tell your parent")
	a.answers(tool("question"), hook.Ask)

	r.setMode("child-20", config.Edits)
	a.answers(write("a"), hook.Once)
	a.answers(tool("webfetch"), hook.Reject)
	r.switches.Level = config.LevelStatic
	a.answers(bash("ninja"), hook.Ask)

	circle := a.spawn("x", "general")
	circle.ParentID = "x"
	circle.gets(write("a"), hook.Allow)
}

func TestEachChildsRefusalsReachItsOwnResult(t *testing.T) {
	r, _ := classified(t, "")
	root := r.root("build")
	left, right := root.spawn("left", "general"), root.spawn("right", "general")
	left.refused(bash("git reset --hard"), "destructive")
	right.refused(risky, "classifier")
	right.answers(write("../outside"), hook.Reject)
	result := func(child string) string {
		return root.run(tool("task"), "done", func(r *hook.Request) { r.ChildID = child })
	}
	got := result("right")
	has(t, got, "2 call(s)", "unwise-step (classifier)", "outside")
	lacks(t, got, "git reset")
	has(t, result("left"), "git reset --hard (git.reset-hard)")
	equal(t, result("left"), "done")
	for range 23 {
		left.refused(risky, "classifier")
	}
	has(t, result("left"), "23 call(s)", "and 3 more")
}

func TestPromptWithNoCallIsNotTakenForAHarmlessOne(t *testing.T) {
	r, _ := classified(t, "")
	for name, want := range map[string]hook.Answer{"bash": hook.Ask, "edit": hook.Ask, "external_directory": hook.Ask, "question": hook.Ask, "": hook.Ask, "webfetch": hook.Once} {
		a := r.root("build")
		a.Permission = name
		a.answers(call{}, want)
	}
}

func TestPromptForWhatTheCallDoesNotShow(t *testing.T) {
	r, m := classified(t, "")
	a := r.root("build")
	for _, a.Permission = range []string{"bash", "edit", "external_directory"} {
		a.answers(tool("mcp_build", "target", "all"), hook.Ask)
	}
	a.answers(read("/opt/a"), hook.Once)
	m.wasAsked(t, 0)
}

func TestAChildIsNeverGod(t *testing.T) {
	a := newRig(t, "").child("general")
	a.setMode("child", config.God)
	a.Attended = true
	a.refused(bash("git reset --hard"), "destructive")
	equal(t, a.status().Mode, config.Auto)
}
