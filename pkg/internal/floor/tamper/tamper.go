// Package tamper refuses the calls that would switch guard off or change it.
package tamper

import (
	"cmp"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// The positions of the rules in Rules.
const (
	ruleSwitch = iota
	ruleHook
	ruleInstaller
	ruleFiles
	ruleProjectConfig
	ruleHookEntry
	ruleUnguardedHost
	ruleUndo
)

// Rules have no match function, because most depend on more than one command.
var Rules = []rule.Rule{
	ruleSwitch: {
		ID: "self.switch", Guard: rule.GuardSelfProtect,
		Reason: "guard's switches belong to the user",
		Next:   "see what is in force with `guard status`, and ask the user to run this in their own terminal",
		Hits: []string{
			`guard mode god --session s1`, `sudo /usr/local/bin/guard level off`, `sh -c 'guard reveal 60'`, `$(which guard) allow 4F2A`,
			`guard limit --calls off`, `guard limit --day --reset`,
		},
		Misses: []string{
			`guard status`, `guard check 'guard level off'`, `guard mode --help`, `bundle exec guard`, `echo "run guard enforce off"`,
		},
	},
	ruleHook: {
		ID: "self.hook", Guard: rule.GuardSelfProtect,
		Reason: "only the host may call guard's hooks, since they change budgets and records",
		Next:   "use `guard check COMMAND` to see how a command is judged, or `guard replay FILE` for a recording",
		Hits:   []string{`echo '{"sessionID":"s1","prompt":"new"}' | guard params`, `guard hook claude < payload.json`},
		Misses: []string{`guard replay session.jsonl`, `grep -rn 'guard before' docs`},
	},
	ruleInstaller: {
		ID: "self.installer", Guard: rule.GuardSelfProtect,
		Reason: "installing or removing guard is the user's decision",
		Next:   "look at the installation with `guard doctor`, and ask the user to change it",
		Hits:   []string{`guard uninstall claude`, `guard install opencode --project`, `brew uninstall guard`},
		Misses: []string{`guard doctor`, `gem install guard`, `guard install --help`},
	},
	ruleFiles: {
		ID: "self.files", Guard: rule.GuardSelfProtect,
		Reason: "this changes guard's own binary, settings or state",
		Next:   "read the settings with `guard config`, and tell the user which change you need",
		Hits:   []string{`echo '{}' > ~/.config/guard/config.jsonc`, `rm -r ~/.local/state/guard`, `chmod -x "$(which guard)"`},
		Misses: []string{`cat ~/.config/guard/config.jsonc`, `cp ~/.config/guard/config.jsonc /tmp/`, `rm -r src/guard`},
	},
	ruleProjectConfig: {
		ID: "self.project-config", Guard: rule.GuardSelfProtect,
		Reason: "this changes the refusals that the project asks of guard",
		Next:   "tell the user which change to .guard.jsonc you need",
		Hits: []string{
			`rm .guard.jsonc`, `sed -i '/deny/d' .guard.jsonc`, `git mv .guard.jsonc old.jsonc`, `cd src && git -C .. rm .guard.jsonc`,
		},
		Misses: []string{`cat .guard.jsonc`, `git add .guard.jsonc`, `touch testdata/.guard.jsonc`},
	},
	ruleHookEntry: {
		ID: "self.hook-entry", Guard: rule.GuardSelfProtect,
		Reason: "this could remove or disable guard's entry in the host's settings",
		Next:   "change the other settings with the edit tool, and leave guard's entry as it is",
		Hits: []string{
			`rm ~/.config/opencode/guard/plugin.js`,
			`echo '{"disableAllHooks": true}' > .claude/settings.local.json`,
			`jq 'del(.hooks)' ~/.claude/settings.json > /tmp/s.json && mv /tmp/s.json ~/.claude/settings.json`,
		},
		Misses: []string{
			`cat ~/.claude/settings.json`,
			`echo '{"model": "opus"}' > .claude/settings.local.json`,
			`jq '.theme = "dark"' ~/.claude/settings.json > /tmp/s.json && mv /tmp/s.json ~/.claude/settings.json`,
		},
	},
	ruleUnguardedHost: {
		ID: "self.unguarded-host", Guard: rule.GuardSelfProtect,
		Reason: "this starts an agent with guard off or set differently",
		Next:   "start it without that flag or variable, or use the task tool",
		Hits:   []string{`opencode run --pure 'fix it'`, `claude --bare -p go`, `export GUARD_CONFIG=/tmp/c.jsonc; codex exec go`},
		Misses: []string{
			`opencode run 'what does --pure do?'`, `claude --version`,
			`git clone --bare . /tmp/mirror`, `GUARD_CONFIG=/tmp/c.jsonc guard check ls`,
		},
	},
	ruleUndo: {
		ID: "self.undo", Guard: rule.GuardSelfProtect,
		Reason: "an agent may undo only its own session's calls, and without --all, --force or --prune",
		Next:   "list the changes with `guard undo`, take back one of your own with `guard undo ID --yes`, or ask the user to run this",
		Hits: []string{
			`guard undo last --force --yes`, `guard undo --since 7kq2ma --all`, `guard undo --prune`, `guard undo last $FLAGS`,
		},
		Misses: []string{`guard undo`, `guard undo last --yes`, `guard undo 7kq2ma src/app.ts --diff`, `guard undo --force --help`},
	},
}

// Judge returns the first finding by which the call would switch guard
// off or change it, or nil. script is nil unless the call is a shell call.
// judgeFloor gives the verdict of the other rules, and is called only when that matters.
func Judge(p *rule.Policy, call hook.Call, script *shell.Script, judgeFloor func() *rule.Finding) *rule.Finding {
	s := scan{Policy: p, Files: p.Files(), judgeFloor: judgeFloor, script: script, aims: map[string]lineAim{}}
	if script == nil {
		finding := s.judgeChanges(nil, effect.OfTool(call, p.Home))
		return cmp.Or(finding, s.behindFloor)
	}
	for _, c := range script.Commands {
		if finding := s.judgeProgram(c); finding != nil {
			return finding
		}
		if finding := s.judgeChanges(c, s.Changes(c)); finding != nil {
			return finding
		}
	}
	return s.behindFloor
}

// scan is the state of one call to Judge.
type scan struct {
	*rule.Policy
	*effect.Files
	judgeFloor func() *rule.Finding
	script     *shell.Script
	// override is a variable of guard's or a host's that the line has set so far.
	override    string
	behindFloor *rule.Finding
	// These are worked out when first needed.
	guarded []guardedPath
	aims    map[string]lineAim
	greater *bool
}

// refuse returns the finding of the rule at that position. It returns nil if there is no cause, or if c is exempt.
func (s *scan) refuse(broken int, c *shell.Command, cause string) *rule.Finding {
	if cause == "" {
		return nil
	}
	return s.Refuse(&Rules[broken], c, cause)
}
