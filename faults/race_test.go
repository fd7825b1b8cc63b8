//go:build unix

package faults

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/guard/guard/pkg/engine"
	"github.com/guard/guard/pkg/hook"
)

const racers = 64

// race makes the same call from many processes at once, and returns how many
// were admitted. Each that is admitted also settles.
func (u *user) race(tool string, args object) int {
	var admitted atomic.Int32
	var processes sync.WaitGroup
	for i := range racers {
		processes.Go(func() {
			request := u.request(fmt.Sprint(args, i), tool, args, fmt.Sprint(i))
			reply := u.hook("before", request)
			if reply.Verdict != hook.Deny {
				admitted.Add(1)
				reply.Warnings = append(reply.Warnings, u.hook("after", request).Warnings...)
			}
			if len(reply.Warnings) > 0 {
				u.t.Errorf("warned: %v", reply.Warnings)
			}
		})
	}
	processes.Wait()
	return int(admitted.Load())
}

func TestRaceForCapacity(t *testing.T) {
	u := newUser(t, `{"capacity": {"agents": {"worker": {"maxTools": 13, "finalizationRemaining": 3, "finalization": {"allowedTools": ["write"]}}}}}`)
	got := [4]int{
		u.race("read", object{"filePath": "a"}),
		u.race("write", object{"filePath": "a"}),
		u.race("write", object{"filePath": "Handovers/SCRATCH_worker_s.md"}),
		u.status().ToolCount,
	}
	if got != [4]int{10, 3, 1, 14} {
		t.Errorf("calls, slots, handovers and their sum are %v", got)
	}
}

func TestRaceForDiscipline(t *testing.T) {
	u := newUser(t, `{"enforcement": {"mode": "enforced", "guard": {"budget": 10}}}`)
	if got := u.race("write", object{"filePath": "a"}); got != 10 {
		t.Errorf("%d were admitted", got)
	}
}

func TestRaceForAnException(t *testing.T) {
	u, reset := newUser(t, ""), object{"command": "git reset --hard"}
	_, code, _ := strings.Cut(u.hook("before", u.request("first", "bash", reset, "")).Message, "guard allow ")
	_, err := engine.New(engine.Options{StateDir: u.state}).Allow(code) // the command itself needs a terminal
	must(t, err)
	if got := u.race("bash", reset); got != 1 {
		t.Errorf("%d were admitted", got)
	}
}

func TestKillsLoseNoAcknowledgedCall(t *testing.T) {
	const kills = 500
	u := newUser(t, `{"capacity": {"agents": {"worker": {"maxTools": "Infinity", "maxTokens": "Infinity"}}}}`)
	random := rand.New(rand.NewPCG(1, 2))
	u.hook("after", u.request("first", "list", nil, "first"))

	// The window follows how long a hook lives, so that kills land all through it.
	window, acknowledged, killed := 5*time.Millisecond, 1, 0
	for i := 0; killed < kills; i++ {
		c := u.command(u.request(i, "list", nil, fmt.Sprint(i)), "after")
		var stdout strings.Builder
		c.Stdout = &stdout
		must(t, c.Start())
		time.Sleep(time.Duration(random.Int64N(int64(window))))
		_ = c.Process.Kill()
		if c.Wait() != nil {
			killed, window = killed+1, window+window/50
		} else {
			window -= window / 20
		}
		if stdout.Len() > 0 {
			acknowledged++
		}
		if strings.Contains(stdout.String(), "warnings") {
			t.Fatalf("after %d kills: %s", killed, &stdout)
		}
		if i%25 != 0 && killed < kills {
			continue
		}
		// A call that was killed after its commit is counted, though nobody heard so.
		counted := u.status().ToolCount
		if counted < acknowledged || counted > i+2 {
			t.Fatalf("of %d calls, %d are known to have counted, but the state has %d", i+2, acknowledged, counted)
		}
		acknowledged = counted
	}
	if aside, _ := filepath.Glob(u.state + "/*damaged*"); len(aside) > 0 || acknowledged < 20 {
		t.Errorf("set aside: %v; counted: %d", aside, acknowledged)
	}
}
