package main

import (
	"bytes"
	"fmt"
	"os"
	"strings"
	"sync"
	"time"

	"github.com/guard/guard/pkg/hook"
)

const allowed, counted = `"verdict":"allow"`, "[capacity-guard]"

func (b *bench) hooks(rounds int) {
	rival := rivalHook()
	usual, crowded, long := b.state(1000, 10), b.state(10_000, 10), b.state(1000, 10_000)
	text := sourceText(10 << 20)
	payload := encode(object{
		"hook_event_name": "PreToolUse", "session_id": "s", "cwd": b.project, "tool_name": "Bash", "tool_input": object{"command": compound},
	})
	b.run(usual, bytes.Replace(payload, []byte("git diff --stat"), []byte("git reset --hard"), 1), "deny", rival...)

	var empty, linked, other, before, beforeCrowded, beforeLong, small, large, huge series
	// exchange times a call's before and its after.
	exchange := func(state string, size int) (time.Duration, time.Duration) {
		call := b.call("ses_timed", "bash", object{"command": compound})
		request, result := encode(call), with(call, text[:size])
		b.run(state, nil, "", b.empty) // so that every timed process follows a like one
		return b.run(state, request, allowed, b.guard, "before"), b.run(state, result, counted, b.guard, "after")
	}
	for round := range rounds {
		b.run(usual, nil, "", b.empty)
		empty.add(b.run(usual, payload, "", b.empty))
		linked.add(b.run(usual, payload, "", b.linked))
		first, second := exchange(usual, 16<<10)
		before.add(first)
		small.add(second)
		first, _ = exchange(crowded, 16<<10)
		beforeCrowded.add(first)
		first, _ = exchange(long, 16<<10)
		beforeLong.add(first)
		if round%5 == 0 {
			other.add(b.run(usual, payload, "", rival...))
			_, second = exchange(usual, 1<<20)
			large.add(second)
			_, second = exchange(usual, 10<<20)
			huge.add(second)
		}
	}
	call := b.call("ses_timed", "bash", object{"command": compound})
	peak := max(b.memory(usual, encode(call), b.guard, "before"), b.memory(usual, with(call, text[:16<<10]), b.guard, "after"))

	row("an empty Go program", empty.String(), "", "")
	row("guard's binary, loaded and doing nothing", linked.String(), linked.times(empty)+" empty", "")
	row("`before`, a compound command", before.String(), before.times(empty)+" empty", "2.5×")
	row("cc-safety-net, the same command", other.String(), other.times(before)+" `before`", "at least 15×")
	row("`after`, 16 KB", small.String(), small.times(empty)+" empty", "4×")
	row("`after`, 1 MB", large.String(), large.times(empty)+" empty", "25×")
	row("`after`, 10 MB", huge.String(), huge.times(large)+" 1 MB", "11×")
	row("`before`, 10,000 sessions", beforeCrowded.String(), beforeCrowded.times(before)+" `before`", "1.2×")
	row("`before`, 10,000 calls in the session", beforeLong.String(), beforeLong.times(before)+" `before`", "1.2×")
	row("peak memory of `before` and a 16 KB `after`", megabytes(peak), "", "20 MB")
}

func (b *bench) parallel(rounds int) {
	state := b.state(1000, 1)
	var together, inTurn series
	for range rounds {
		for _, timing := range []*series{&together, &inTurn} {
			b.run(state, encode(b.call("ses_timed", "", nil)), counted, b.guard, "params")
			var processes sync.WaitGroup
			start := time.Now()
			for range 32 {
				request := encode(b.call("ses_timed", "bash", object{"command": compound}))
				if processes.Go(func() { b.run(state, request, allowed+"}", b.guard, "before") }); timing == &inTurn {
					processes.Wait()
				}
			}
			processes.Wait()
			timing.add(time.Since(start))
		}
	}
	row("32 `before` at once on one session", together.String(), together.times(inTurn)+" one after another", "1.5×")
}

// replay plays sessions of 20 calls, each with a params, a before, and an after of 1 KB.
func (b *bench) replay() {
	text := sourceText(1 << 20)
	for _, events := range []int{60_000, 600_000} {
		var recording bytes.Buffer
		for i := range events / 3 {
			call := b.usualCall(fmt.Sprint("ses_", i/20), i)
			params := hook.Request{SessionID: call.SessionID, Facts: call.Facts, Cwd: call.Cwd}
			recording.Write(encode(hook.Event{Hook: hook.Params, Request: params}))
			recording.Write(encode(hook.Event{Hook: hook.Before, Request: call}))
			call.Output = text[i%1000<<10:][:1<<10]
			recording.Write(encode(hook.Event{Hook: hook.After, Request: call}))
		}
		path := b.home + "/recording.jsonl"
		check(os.WriteFile(path, recording.Bytes(), 0o600))
		var times series
		for range 3 {
			times.add(b.run(b.home, nil, fmt.Sprintf("0 of %d calls", events/3), b.guard, "replay", path))
		}
		row(fmt.Sprintf("`replay`, %d,000 events", events/1000), fmt.Sprintf("%.0f events a second", float64(events)/times.median().Seconds()),
			megabytes(b.memory(b.home, nil, b.guard, "replay", path))+" peak", "20,000 a second")
	}
}

func (b *bench) limits() {
	state := b.state(1, 1)
	command := func(line string) []byte { return encode(b.call("ses_timed", "bash", object{"command": line})) }
	output := func(text string) []byte { return with(b.call("ses_timed", "bash", object{"command": "make"}), text) }
	heredoc := func(size int) []byte { return command("git commit -F - <<'EOF'\n" + sourceText(size) + "\nEOF") }
	const redacted = "guard redacted"
	for _, c := range []struct {
		input, hook, want string
		request           []byte
	}{
		{"a 200 KB heredoc", "before", "allow", heredoc(200 << 10)},
		{"a 2,000 KB heredoc", "before", "allow", heredoc(2000 << 10)},
		{"1,000 commands on a line", "before", "allow", command(strings.Repeat("touch a; ", 1000))},
		{"10,000 commands on a line", "before", "allow", command(strings.Repeat("touch a; ", 10_000))},
		{"a 1 MB command of short words", "before", "allow", command("touch " + strings.Repeat("abc ", 1<<18))},
		{"`{a,b}` 30 times", "before", "allow", command("echo " + strings.Repeat("{a,b}", 30))},
		{"190 KB of Python dicts", "before", "allow", b.mainCommand(b.project, pythonDicts(190_000))},
		{"1.9 MB of Python dicts", "before", "allow", b.mainCommand(b.project, pythonDicts(1_900_000))},
		{"`rm -rf` of 30 globs over 10,000 files", "before", "allow", b.globRemoval(30, 10_000)},
		{"`rm -rf` of 300 globs over 100,000 files", "before", "allow", b.globRemoval(300, 100_000)},
		{"1 MB of output, one repeated pair", "after", redacted, output(strings.Repeat("ab", 1<<19) + " ")},
		{"10 MB of output, one repeated pair", "after", redacted, output(strings.Repeat("ab", 10<<19) + " ")},
		{"1 MB of binary output", "after", redacted, output(strings.Repeat("\x00\xff\x1b\x9c", 1<<18) + " ")},
		{"30 MB of output", "after", redacted, output(sourceText(28 << 20))},
		{"a 7 MB command", "before", "too_large", command(strings.Repeat("ab ", 7<<20/3))},
		{"a 30 MB command", "before", "too_large", command(strings.Repeat("ab ", 10<<20))},
		{"500,000 nested `$(`", "before", "too_large", command(strings.Repeat("$(", 500_000))},
		{"200,000 commands on a line", "before", "too_large", command(strings.Repeat("touch a; ", 200_000))},
		{"100 MB of output", "after", "too_large", output(strings.Repeat("a line of output\n", 6<<20))},
	} {
		b.run(state, encode(hook.Request{SessionID: "ses_timed", Prompt: new("again")}), counted, b.guard, "params")
		var times series
		for range 3 {
			times.add(b.run(state, c.request, c.want, b.guard, c.hook))
		}
		row(c.input, strings.TrimPrefix(c.want, "guard "), times.String(), megabytes(b.memory(state, c.request, b.guard, c.hook)))
	}
}
