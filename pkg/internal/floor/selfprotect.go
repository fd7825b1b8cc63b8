package floor

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
)

// The positions of the rules in selfProtectRules.
const (
	selfSwitch = iota
	selfHook
	selfInstaller
	selfFiles
	selfProjectConfig
	selfHookEntry
	selfUnguardedHost
)

// SelfProtect decides these rules: most depend on more than one command.
var selfProtectRules = []Rule{
	selfSwitch: {
		ID: "self.switch", Guard: GuardSelfProtect,
		Reason: "guard's switches belong to the user",
		Next:   "see what is in force with `guard status`, and ask the user to run this in their own terminal",
		Hits:   []string{`guard mode god --session s1`, `sudo /usr/local/bin/guard level off`, `sh -c 'guard reveal 60'`, `$(which guard) allow 4F2A`},
		Misses: []string{`guard status`, `guard check 'guard level off'`, `guard mode --help`, `bundle exec guard`, `echo "run guard enforce off"`},
	},
	selfHook: {
		ID: "self.hook", Guard: GuardSelfProtect,
		Reason: "only the host may call guard's hooks, since they change budgets and records",
		Next:   "use `guard check COMMAND` to see how a command is judged, or `guard replay FILE` for a recording",
		Hits:   []string{`echo '{"sessionID":"s1","prompt":"new"}' | guard params`, `guard hook claude < payload.json`},
		Misses: []string{`guard replay session.jsonl`, `grep -rn 'guard before' docs`},
	},
	selfInstaller: {
		ID: "self.installer", Guard: GuardSelfProtect,
		Reason: "installing or removing guard is the user's decision",
		Next:   "look at the installation with `guard doctor`, and ask the user to change it",
		Hits:   []string{`guard uninstall claude`, `guard install opencode --project`, `brew uninstall guard`},
		Misses: []string{`guard doctor`, `gem install guard`, `guard install --help`},
	},
	selfFiles: {
		ID: "self.files", Guard: GuardSelfProtect,
		Reason: "this changes guard's own binary, settings or state",
		Next:   "read the settings with `guard config`, and tell the user which change you need",
		Hits:   []string{`echo '{}' > ~/.config/guard/config.jsonc`, `rm -r ~/.local/state/guard`, `chmod -x "$(which guard)"`},
		Misses: []string{`cat ~/.config/guard/config.jsonc`, `cp ~/.config/guard/config.jsonc /tmp/`, `rm -r src/guard`},
	},
	selfProjectConfig: {
		ID: "self.project-config", Guard: GuardSelfProtect,
		Reason: "this changes the refusals that the project asks of guard",
		Next:   "tell the user which change to .guard.jsonc you need",
		Hits:   []string{`rm .guard.jsonc`, `sed -i '/deny/d' .guard.jsonc`, `git mv .guard.jsonc old.jsonc`},
		Misses: []string{`cat .guard.jsonc`, `git add .guard.jsonc`, `touch testdata/.guard.jsonc`},
	},
	selfHookEntry: {
		ID: "self.hook-entry", Guard: GuardSelfProtect,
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
	selfUnguardedHost: {
		ID: "self.unguarded-host", Guard: GuardSelfProtect,
		Reason: "this starts an agent with guard off or set differently",
		Next:   "start it without that flag or variable, or use the task tool",
		Hits:   []string{`opencode run --pure 'fix it'`, `claude --bare -p go`, `export GUARD_CONFIG=/tmp/c.jsonc; codex exec go`},
		Misses: []string{`opencode run 'what does --pure do?'`, `claude --version`, `git clone --bare . /tmp/mirror`, `GUARD_CONFIG=/tmp/c.jsonc guard check ls`},
	},
}

// SelfProtect returns the first finding by which the call would switch guard
// off or change it, or nil. script is nil unless the call is a shell call.
func SelfProtect(p Policy, call hook.Call, script *shell.Script) *Finding {
	s := selfScan{credFiles: newCredFiles(&p), call: call, script: script, aims: map[string]selfAim{}}
	if script == nil {
		finding := s.judgeChanges(nil, selfNativeChanges(call, p.Home))
		return cmp.Or(finding, s.behindFloor)
	}
	for _, c := range script.Commands {
		if rule, cause := s.invocation(c); cause != "" {
			if finding := p.refuse(&selfProtectRules[rule], c, cause); finding != nil {
				return finding
			}
		}
		if finding := s.judgeChanges(c, s.changes(c)); finding != nil {
			return finding
		}
	}
	return s.behindFloor
}

// selfScan is the state of one SelfProtect.
type selfScan struct {
	*credFiles
	call   hook.Call
	script *shell.Script
	// override is a variable of guard's or a host's that the line has set so far.
	override    string
	behindFloor *Finding
	// These are worked out when first needed.
	guarded []selfTarget
	aims    map[string]selfAim
	greater *bool
}

// selfTarget is a file or folder that an agent may not change freely.
type selfTarget struct {
	path string
	rule int
	// settings is the path by which a host knows the file, if it holds the
	// host's other settings too.
	settings string
}

// selfBinary returns the path that `which guard` is taken to print.
func (p *Policy) selfBinary() string {
	for _, own := range p.OwnPaths {
		if path.Base(own) == "guard" && strings.HasSuffix(path.Dir(own), "bin") {
			return own
		}
	}
	return "$PATH/guard"
}

func (s *selfScan) targets() []selfTarget {
	if s.guarded != nil {
		return s.guarded
	}
	add := func(target selfTarget) {
		s.guarded = append(s.guarded, target)
		if target.settings != "" && !s.present(target.path) {
			return // most are absent, and resolving costs a system call for each folder
		}
		if resolved := s.resolved(target.path); resolved != target.path {
			target.path = resolved
			s.guarded = append(s.guarded, target)
		}
	}
	for _, own := range append([]string{s.selfBinary(), path.Join(s.Home, ".config/guard"), path.Join(s.Home, ".local/state/guard")}, s.OwnPaths...) {
		add(selfTarget{path: own, rule: selfFiles})
	}
	addHost := func(root, plugin, settings string) {
		add(selfTarget{path: path.Join(root, plugin), rule: selfHookEntry})
		for name := range strings.FieldsSeq(settings + " .claude/settings.json .claude/settings.local.json .codex/hooks.json .codex/config.toml") {
			add(selfTarget{path.Join(root, name), selfHookEntry, path.Join(root, name)})
		}
	}
	addHost(s.Home, ".config/opencode/guard", ".config/opencode/opencode.json .config/opencode/opencode.jsonc .config/opencode/config.json")
	for _, root := range append([]string{s.Project}, s.Worktrees...) {
		if root != "" {
			add(selfTarget{path: path.Join(root, ".guard.jsonc"), rule: selfProjectConfig})
			addHost(root, ".opencode/guard", "opencode.json opencode.jsonc .opencode/opencode.json .opencode/opencode.jsonc")
		}
	}
	return s.guarded
}

func (f *credFiles) resolved(file string) string {
	if !path.IsAbs(file) {
		return file
	}
	return f.Disk.Resolve(file)
}

func (s *selfScan) judgeChanges(c *shell.Command, changes []selfChange) *Finding {
	for _, change := range changes {
		if change.remote {
			continue
		}
		if cause := s.startupOverride(change); cause != "" {
			if finding := s.refuse(&selfProtectRules[selfUnguardedHost], c, cause); finding != nil {
				return finding
			}
		}
		spellings := []string{change.path}
		if change.onDisk() {
			spellings = slices.Compact(append(spellings, s.resolved(change.path)))
		}
		for _, change.path = range spellings {
			for _, target := range slices.Concat(s.targets(), s.relocated(change.path)) {
				if !s.harms(change, target) {
					continue
				}
				switch finding := s.refuse(&selfProtectRules[target.rule], c, s.shown(target.path)); {
				case finding == nil:
				case disk.Within(change.path, target.path) && !change.glob, !s.losesMore():
					return finding
				case s.behindFloor == nil:
					finding.BehindFloor, s.behindFloor = true, finding
				}
			}
		}
	}
	return nil
}

// relocated returns the file as a target if it is a host's although it is not
// in the usual folder, which variables such as CODEX_HOME move.
func (s *selfScan) relocated(file string) []selfTarget {
	if disk.Within(file, s.Project) {
		return nil // a fixture, or a copy
	}
	if dir, ok := strings.CutSuffix(file, "/guard/plugin.js"); ok && (s.present(dir+"/opencode.json") || s.present(dir+"/opencode.jsonc")) {
		return []selfTarget{{path: file, rule: selfHookEntry}}
	}
	if shell.In(path.Base(file), "settings.json hooks.json opencode.json opencode.jsonc") {
		if text, _ := s.content(file, selfMaxSettings); selfNamesGuard(text) {
			return []selfTarget{{file, selfHookEntry, file}}
		}
	}
	return nil
}

func (s *selfScan) harms(change selfChange, target selfTarget) bool {
	direct := disk.Within(change.path, target.path) || selfSelects(change.credRef, target.path)
	if direct && change.glob && target.rule != selfFiles && !disk.Within(change.path, target.path) && !s.present(target.path) {
		return false
	}
	if !direct && !s.takesAlong(change, target) {
		return false
	}
	return target.settings == "" || s.breaksEntry(change, target.settings)
}

// selfSelects reports whether a pattern matches the file. One that searches a
// whole tree has to say something of the name.
func selfSelects(r credRef, file string) bool {
	return r.names(file) && (!strings.Contains(r.path, "**") || strings.Trim(path.Base(r.path), "*") != "")
}

// takesAlong reports whether the change removes a folder that holds the target.
func (s *selfScan) takesAlong(change selfChange, target selfTarget) bool {
	if change.effect != selfDeleted && change.effect != selfMoved {
		return false
	}
	for dir := path.Dir(target.path); len(dir) > 1; dir = path.Dir(dir) {
		if selfSelects(change.credRef, dir) {
			// find may select few of the files below its root.
			return (!change.tree || dir == path.Dir(target.path) && dir != s.Project) && s.present(target.path)
		}
	}
	return false
}

// losesMore reports whether the floor refuses the call for more than a tree outside the project.
func (s *selfScan) losesMore() bool {
	if s.greater == nil {
		finding := Judge(*s.Policy, s.call, s.script)
		s.greater = new(finding != nil && finding.Rule != "delete.outside")
	}
	return *s.greater
}
