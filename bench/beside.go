package main

import (
	"fmt"
	"os"
	"strings"
)

const provenRead = `cd src && git diff --stat HEAD~1 | tail -n 20 && grep -rn "parser" lib | head -n `

const roundsPerCopy = 25

// beside times this build and another of guard in turn, each on its own copy of one state.
func (b *bench) beside(other string, rounds int) {
	state := b.state(1000, 10)
	check(os.CopyFS(state+"-other", os.DirFS(state)))
	check(os.CopyFS(state+unsaved, os.DirFS(state)))
	builds := [...]struct{ source, program, state string }{{source: b.guard, state: state}, {source: other, state: state + "-other"}}
	// How a binary's pages happen to lie in memory changes its time by a few percent. So both are copied alike, and often anew.
	copyBinaries := func(round int) {
		for turn := 0; round%roundsPerCopy == 0 && turn < len(builds); turn++ {
			i := (round/roundsPerCopy + turn) % len(builds)
			binary, err := os.ReadFile(builds[i].source)
			check(err)
			builds[i].program = fmt.Sprint(b.home, "/copy-", i)
			check(os.RemoveAll(builds[i].program))
			check(os.WriteFile(builds[i].program, binary, 0o700))
		}
	}
	text, scriptless := sourceText(16<<10), strings.Replace(compound, "npm test --", "vitest", 1)
	for _, c := range []struct {
		// Each call gets a number after its argument, as discipline refuses a repeat.
		work, tool, key, argument string
		// state is this build's. The other may know nothing of checkpoints, so its config stays as it is.
		state string
	}{
		{"a proven read", "bash", "command", provenRead, state},
		{"a native read", "read", "filePath", "src/file", state},
		{"a compound command with no script or checkpoint", "bash", "command", scriptless, state + unsaved},
		{"a compound command", "bash", "command", compound, state},
	} {
		builds[0].state = c.state
		var before, after [len(builds)]series
		for round := range rounds {
			copyBinaries(round)
			for turn := range builds {
				i := (round + turn) % len(builds)
				call := b.call("ses_timed", c.tool, object{c.key: fmt.Sprint(c.argument, b.calls)})
				b.run(state, nil, "", b.empty)
				before[i].add(b.run(builds[i].state, encode(call), allowed, builds[i].program, "before"))
				after[i].add(b.run(builds[i].state, with(call, text), counted, builds[i].program, "after"))
			}
		}
		row("`before`, "+c.work, before[0].String(), before[0].times(before[1])+" the other build", "")
		row("its `after`, 16 KB", after[0].String(), after[0].times(after[1])+" the other build", "")
	}
	var claude [len(builds)]series
	for round := range rounds {
		copyBinaries(round)
		for turn := range builds {
			i := (round + turn) % len(builds)
			b.calls++
			payload := encode(object{
				"hook_event_name": "PreToolUse", "session_id": "ses_claude", "tool_use_id": fmt.Sprint("call_", b.calls), "cwd": b.project,
				"tool_name": "Bash", "tool_input": object{"command": fmt.Sprint(provenRead, b.calls)},
			})
			b.run(state, nil, "", b.empty)
			claude[i].add(b.run(builds[i].state, payload, "", builds[i].program, "hook", "claude"))
		}
	}
	for _, build := range builds { // the hook prints nothing for a call that may go on
		b.run(build.state, nil, "ses_claude", build.program, "status", "--json", "--session", "ses_claude")
	}
	row("`hook claude`, a proven read", claude[0].String(), claude[0].times(claude[1])+" the other build", "")
}
