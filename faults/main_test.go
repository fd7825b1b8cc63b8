//go:build unix

// Package faults puts the real binary under races, kills, damaged state and
// oversize input.
package faults

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/guard/guard/pkg/engine"
	"github.com/guard/guard/pkg/hook"
)

var binary string

func TestMain(m *testing.M) {
	dir, err := os.MkdirTemp("", "guard-faults")
	if err != nil {
		log.Fatal(err)
	}
	binary = filepath.Join(dir, "guard")
	if output, err := exec.Command("go", "build", "-o", binary, "..").CombinedOutput(); err != nil {
		log.Fatalf("%v\n%s", err, output)
	}
	status := m.Run()
	_ = os.RemoveAll(dir)
	os.Exit(status)
}

// user is a scratch home with a config and a state folder.
type user struct {
	t           *testing.T
	home, state string
	// launcher, if set, is the command that starts guard.
	launcher []string
}

func newUser(t *testing.T, settings string) *user {
	u := &user{t: t, home: t.TempDir()}
	u.state = u.home + "/state"
	must(t, os.WriteFile(u.home+"/config.jsonc", []byte(settings), 0o600))
	return u
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// command is killed after a minute, so that a hang fails its own test.
func (u *user) command(stdin []byte, args ...string) *exec.Cmd {
	ctx, cancel := context.WithTimeout(u.t.Context(), time.Minute)
	u.t.Cleanup(cancel)
	words := append(append(append([]string{}, u.launcher...), binary), args...)
	c := exec.CommandContext(ctx, words[0], words[1:]...)
	c.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + u.home, "GUARD_CONFIG=" + u.home + "/config.jsonc", "GUARD_STATE_DIR=" + u.state}
	c.Dir, c.Stdin = u.home, bytes.NewReader(stdin)
	return c
}

func (u *user) guard(args ...string) string {
	u.t.Helper()
	output, err := u.command(nil, args...).CombinedOutput()
	if err != nil {
		u.t.Fatalf("guard %v: %v\n%s", args, err, output)
	}
	return string(output)
}

type object = map[string]any

// request is a call by the subagent "worker".
func (u *user) request(id any, tool string, args object, output string) []byte {
	data, _ := json.Marshal(object{
		"sessionID": "s", "parentID": "p", "agent": "worker", "cwd": u.home + "/project",
		"callID": fmt.Sprint(id), "tool": tool, "args": args, "output": output,
	})
	return data
}

// hook checks that the exit status goes with the reply.
func (u *user) hook(name string, request []byte) (reply hook.Reply) {
	u.t.Helper()
	c := u.command(request, name)
	var stderr strings.Builder
	c.Stderr = &stderr
	stdout, _ := c.Output()
	err := json.Unmarshal(stdout, &reply)
	if want := map[bool]int{true: 2}[reply.Verdict == hook.Deny]; err != nil || c.ProcessState.ExitCode() != want {
		u.t.Errorf("guard %s: %v, with %.300q and %.300q", name, c.ProcessState, stdout, stderr.String())
	}
	return reply
}

func (u *user) status() (session engine.Session) {
	u.t.Helper()
	must(u.t, json.Unmarshal([]byte(u.guard("status", "--session", "s", "--json")), &session))
	return session
}

var madeUpToken = "ghp" + "_" + strings.Repeat("a1B2c3", 6)
