package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// settings put the subagent under discipline and capacity, with limits that the
// benchmark never reaches.
const settings = `{
  "enforcement": { "mode": "enforced", "guard": { "budget": 1000000, "readDraftCap": 1000000 } },
  "capacity": { "agents": { "coder": { "maxTools": 1000000, "maxTokens": 1000000000 } } },
}`

// bench is a scratch home with the programs to be timed.
type bench struct {
	home, project              string
	guard, empty, linked, peak string
	calls                      int
}

func newBench(dir string) *bench {
	b := &bench{home: dir, project: dir + "/project", guard: dir + "/guard", empty: dir + "/empty", linked: dir + "/linked", peak: dir + "/peak"}
	sources := map[string]string{b.guard: ".", b.empty: "./bench/empty", b.linked: "./bench/linked", b.peak: "./bench/peak"}
	for program, source := range sources {
		build := exec.Command("go", "build", "-trimpath", "-ldflags=-s -w", "-o", program, source)
		build.Env, build.Stderr = append(os.Environ(), "CGO_ENABLED=0"), os.Stderr
		check(build.Run())
	}
	check(os.MkdirAll(b.project+"/.git", 0o700))
	check(os.WriteFile(b.home+"/config.jsonc", []byte(settings), 0o600))
	check(os.WriteFile(b.home+"/config.jsonc"+unsaved, []byte(`{"checkpoints": {"enabled": false},`+settings[1:]), 0o600))
	return b
}

// rivalHook returns the command line of cc-safety-net's hook.
func rivalHook() []string {
	program, err := filepath.Abs("fixtures/hosts/node_modules/.bin/cc-safety-net")
	check(err)
	if program, err = exec.LookPath(program); err != nil {
		log.Panic("run `npm ci --prefix fixtures/hosts` first: ", err)
	}
	return []string{program, "hook", "--coding-cli"}
}

// run times one process, from its start to its exit. Its output must hold want,
// so that a quick failure is never taken for speed.
func (b *bench) run(state string, stdin []byte, want string, words ...string) time.Duration {
	start := time.Now()
	stdout, stderr := b.output(state, stdin, words)
	elapsed := time.Since(start)
	if !bytes.Contains(stdout, []byte(want)) {
		log.Panicf("%v: no %q in %.300q, %.300q", words, want, stdout, stderr)
	}
	return elapsed
}

// memory returns the peak resident size of one process.
func (b *bench) memory(state string, stdin []byte, words ...string) int {
	stdout, _ := b.output(state, stdin, append([]string{b.peak}, words...))
	size, err := strconv.Atoi(strings.TrimSpace(string(stdout)))
	check(err)
	return size
}

func (b *bench) output(state string, stdin []byte, words []string) (stdout, stderr []byte) {
	c := exec.Command(words[0], words[1:]...)
	config := b.home + "/config.jsonc"
	if strings.HasSuffix(state, unsaved) {
		config += unsaved
	}
	c.Env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + b.home, "GUARD_CONFIG=" + config, "GUARD_STATE_DIR=" + state}
	var out, errOut bytes.Buffer
	out.Grow(len(stdin) + 1024)
	c.Dir, c.Stdin, c.Stdout, c.Stderr = b.project, bytes.NewReader(stdin), &out, &errOut
	if err := c.Run(); err != nil && !errors.As(err, new(*exec.ExitError)) {
		check(fmt.Errorf("%v: %w", words, err))
	}
	return out.Bytes(), errOut.Bytes()
}
