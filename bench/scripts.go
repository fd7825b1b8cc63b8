package main

import (
	"fmt"
	"os"
	"strings"
)

// testScript is what the second of the two scripts runs.
const testScript = `#!/usr/bin/env bash
set -euo pipefail
cd "$(dirname "$0")/.."
export NODE_ENV=test
case "${1:-all}" in
  unit) vitest run --project unit ;;
  all) mkdir -p coverage && vitest run --coverage 2>&1 | tee coverage/log ;;
  *) echo "usage: $0 [unit|all]" >&2; exit 2 ;;
esac
`

// scripts times the following of `npm test`, beside a command that names no script. Checkpoints are off.
func (b *bench) scripts(rounds int) {
	defer func(project string) { b.project = project }(b.project)
	b.project = b.repository(10)
	var dependencies []string
	for i := range 40 {
		dependencies = append(dependencies, fmt.Sprintf(`"package-%d": "^1.%[1]d.0"`, i))
	}
	check(os.Mkdir(b.project+"/scripts", 0o700))
	check(os.WriteFile(b.project+"/scripts/test.sh", []byte(testScript), 0o600))
	check(os.WriteFile(b.project+"/package.json", []byte(`{"scripts": {
		"test": "npm run lint && vitest run", "lint": "eslint . && tsc --noEmit", "test:sh": "bash scripts/test.sh",
		"test:db": "vitest run; docker compose down -v"
	}, "devDependencies": {`+strings.Join(dependencies, ",\n")+"}}"), 0o600))
	for _, line := range []string{"add -A", "-c user.name=bench -c user.email=bench@example.com commit -qm scripts"} {
		b.run("", nil, "", append([]string{"git", "-C", b.project}, strings.Fields(line)...)...)
	}
	state := b.project + unsaved
	b.run(state, nil, "(lint): tsc", b.guard, "check", "npm test") // or nothing is being followed
	routine := b.project + "-routine" + unsaved
	b.run(routine, nil, "auto", b.guard, "mode", "auto")
	b.run(routine, nil, "routine", b.guard, "level", "routine")

	cases := []struct {
		command, about, target string
		routine                bool
		times                  series
	}{
		{command: "vitest run", about: "which names no script"},
		{command: "npm test", about: "through two package scripts", target: "1.25×"},
		{command: "npm run test:sh", about: "through a package script and a shell script", target: "1.25×"},
		{command: "npm run test:db", about: "where git is asked whose teardown it is"},
		{command: "git status", about: "a proven read"},
		{command: "git status", about: "at the level routine", routine: true},
		{command: "vitest run", about: "approved as routine", routine: true},
		{command: "npm test", about: "approved as routine, where git is asked whose task it is", routine: true},
	}
	for range rounds {
		for i := range cases {
			call := b.call("ses_timed", "bash", object{"command": cases[i].command})
			state, want := state, allowed
			if cases[i].routine {
				state, want = routine, `"verdict":"approve"`
			}
			b.run(state, nil, "", b.empty)
			cases[i].times.add(b.run(state, encode(call), want, b.guard, "before"))
			b.run(state, with(call, "done"), counted, b.guard, "after")
		}
	}
	for _, c := range cases {
		row("`before`, `"+c.command+"`, "+c.about, c.times.String(), c.times.times(cases[0].times)+" `vitest run`", c.target)
	}
}
