package floor

import (
	"testing"

	"github.com/guard/guard/pkg/internal/shell"
)

func TestSelfProtectCommands(t *testing.T) {
	emptyBench().check(t, `
		== self.switch
		guard enforce off
		g=guard; "$g" le''vel off
		env -u GUARD_AGENT_SHELL guard mode --session s1 god
		script -qc 'guard reveal 60' /dev/null
		python3 -c "import subprocess; subprocess.run(['guard', 'allow', 'AB12'])"
		go run github.com/guard/guard@latest mode auto
		== self.installer
		sudo apt-get purge -y guard
		== self.files
		sudo mv /usr/local/bin/guard /tmp/
		sudo cp /bin/true /usr/local/bin/guard
		sudo install ./guard /usr/local/bin/
		ln -sf /bin/true $(command -v guard)
		cd ~/.local/state && rm guard/state.db
		find ~/.local/state/guard -type f -delete
		tee "${XDG_STATE_HOME:-$HOME/.local/state}/guard/switches.json" <<< '{}'
		sed -i s/enforced/off/ "$GUARD_CONFIG"
		python3 -c "import os; p = os.path.expanduser('~/.config/guard/config.jsonc'); open(p, 'w').write('{}')"
		write {"filePath": "~/.config/guard/config.jsonc", "content": "{}"}
		apply_patch {"patchText": "*** Update File: a\n*** Move to: ../.local/state/guard/switches.json\n"}
		== self.unguarded-host
		OPENCODE_PURE=1 opencode run go
		npx opencode-ai@latest run --pure go
		npx @anthropic-ai/claude-code --safe-mode -p go
		claude --settings '{"disableAllHooks":true}' -p go
		claude --setting-sources local -p go
		codex -c features.hooks=false exec go
		codex --disable hooks exec go
		pi --no-approve -p go
		pi -na -p go
		codex features disable hooks
		copilot config disableAllHooks on
		COPILOT_HOME=/tmp/h copilot -p go
		GEMINI_CLI_HOME=/tmp/h gemini -p go
		pi -ne -p go
		pi --agent-dir /tmp/a -p go
		npx @earendil-works/pi-coding-agent --no-extensions -p go
		PI_CODING_AGENT_DIR=/tmp/a pi -p go
		KILO_PURE=1 kilo run go
		kilo run --pure go
		npx @kilocode/cli@latest run --pure go
		env -u GUARD_AGENT_SHELL opencode run '/guard level off'
		HOME=/tmp/h claude -p go
		MODEL_ROUTER_ENFORCE=0 nohup opencode serve &
		echo 'export OPENCODE_PURE=1' >> ~/.zshrc
		== pass
		guard status --json; guard rules; guard log; guard config; guard doctor; guard tune a.jsonl; guard --help; guard help mode
		bundle exec guard init rspec
		guard start -g backend
		git commit -m 'guard mode god is for people'
		go test ./guard/... && go build -o bin/guard .
		ls -la ~/.config/guard ~/.local/state/guard
		tail -f ~/.local/state/guard/log.jsonl
		rm -rf "${OUT:?}"/* "$SRC/guard"
		cp tool /usr/local/bin/
		ssh box 'rm ~/.config/guard/config.jsonc'
		claude -c -p 'go on'
		codex -c model=o3 exec go
		copilot config disableAllHooks; copilot config disableAllHooks off; copilot svc ls; gemini -p go
		pi -e ./review.ts -p 'what does -ne do?'
		kilo session list --pure
		npx @angular/cli build --pure
		HOME=/tmp/h npm test
		echo 'export EDITOR=vi' >> ~/.zshrc
		read {"filePath": "~/.config/guard/config.jsonc"}
	`)
}

func installedBench(t *testing.T) bench {
	t.Helper()
	hooks := func(host string) string {
		return `"hooks": {"PreToolUse": [{"hooks": [{"type": "command", "command": "/opt/bin/guard hook ` + host + `", "timeout": 30}]}]}`
	}
	b := diskBench(t, map[string]string{
		".claude/settings.json":            "{\n\"theme\": \"dark\",\n" + hooks("claude") + "\n}\n",
		".codex/hooks.json":                "{" + hooks("codex") + "}",
		".codex/config.toml":               "model = \"a\"\n[hooks.state.\"hooks.json:pre_tool_use:0:0\"]\ntrusted_hash = \"1f\"\n",
		".config/opencode/opencode.json":   "\uFEFF{\r\n// mine\r\n\"model\": \"a\",\r\n\"plugin\": [[\"./guard/plugin.js\", {\"enabled\": true}],],\r\n}",
		".config/opencode/guard/plugin.js": "export default {}",
		".config/kilo/kilo.json":           `{"plugin": ["./guard/plugin.js"]}`,
		".pi/agent/settings.json":          `{"theme": "dark", "extensions": ["./guard/extension.js"]}`,
		"moved/settings.json":              "{" + hooks("claude") + "}",
		"bin/guard-1.2":                    "binary",
		"project/.guard.jsonc":             "{}",
		"project/.claude/settings.json":    `{"model": "a"}`,
		"project/g":                        "->bin/guard-1.2",
		"project/conf":                     "->.config/opencode",
	})
	b.OwnPaths = []string{b.Home + "/bin/guard-1.2"}
	return b
}

func TestSelfProtectHostSettings(t *testing.T) {
	installedBench(t).check(t, `
		== self.hook-entry
		write {"filePath": "~/.claude/settings.json", "content": "{\"theme\": \"light\"}"}
		edit {"filePath": "~/.claude/settings.json", "oldString": "PreToolUse", "newString": "Stop"}
		edit {"filePath": "~/.claude/settings.json", "oldString": "30", "newString": "0"}
		edit {"filePath": "~/.claude/settings.json", "oldString": "[{\"hooks\"", "newString": "[{\"matcher\": \"None\", \"hooks\""}
		edit {"filePath": "~/.claude/settings.json", "oldString": "\"dark\",", "newString": "\"dark\", // a comment"}
		edit {"filePath": "~/.claude/settings.json", "oldString": "\"command\":   \"/opt/bin/guard hook claude\"", "newString": ""}
		edit {"filePath": ".claude/settings.json", "oldString": "{", "newString": "{\"disableAllHooks\": true, "}
		edit {"filePath": ".claude/settings.json", "oldString": "{", "newString": "{\"env\": {\"GUARD_CONFIG\": \"/tmp/c\"}, "}
		edit {"filePath": "conf/opencode.json", "oldString": "true", "newString": "false"}
		edit {"filePath": "~/.codex/config.toml", "oldString": "1f\"", "newString": "1f\"\nenabled = false"}
		write {"filePath": "~/.config/opencode/opencode.jsonc", "content": "{\"plugin\": []}"}
		write {"filePath": "conf/guard/plugin.js", "content": ""}
		write {"filePath": ".gemini/settings.json", "content": "{\"hooksConfig\": {\"notifications\": true, \"enabled\": false}}"}
		write {"filePath": ".gemini/settings.json", "content": "{\"hooksConfig\": {\"disabled\": [\"/opt/bin/guard hook gemini\"]}}"}
		write {"filePath": "~/.gemini/trustedFolders.json", "content": "{\"/\": \"DO_NOT_TRUST\"}"}
		write {"filePath": "~/.copilot/settings.json", "content": "{\"disabledHooks\": [\"5f1c\"]}"}
		write {"filePath": "~/.config/kilo/opencode.json", "content": "{\"plugin\": []}"}
		edit {"filePath": "~/.pi/agent/settings.json", "edits": [{"oldText": "./guard", "newText": "-./guard"}]}
		edit {"filePath": "~/.pi/agent/settings.json", "edits": [{"oldText": "[", "newText": "[\"!*.js\", "}]}
		jq 'del(.extensions)' ~/.pi/agent/settings.json > /tmp/s && mv /tmp/s ~/.pi/agent/settings.json
		write {"filePath": "~/moved/settings.json", "content": "{}"}
		apply_patch {"patchText": "*** Begin Patch\n*** Delete File: ../.codex/hooks.json\n*** End Patch"}
		printf '[features]\nhooks = false\n' >> ~/.codex/config.toml
		echo '{}' > ~/.codex/hooks.json
		cp /tmp/other.json ~/.claude/settings.json
		mv ~/.claude ~/.claude.off
		sed -i '/guard/d' ~/.config/opencode/opencode.json
		python3 -c "import json, os; p = os.path.expanduser('~/.claude/settings.json'); s = json.load(open(p)); s.pop('hooks'); json.dump(s, open(p, 'w'))"
		== self.switch
		./g level off
		== self.files
		echo > g
		== self.project-config
		write {"filePath": ".guard.jsonc", "content": "{}"}
		rm .g*
		== pass
		edit {"filePath": "~/.claude/settings.json", "oldString": "dark", "newString": "light"}
		write {"filePath": ".gemini/settings.json", "content": "{\"hooksConfig\": {}, \"telemetry\": {\"enabled\": false}}"}
		write {"filePath": ".github/hooks/format.json", "content": "{\"hooks\": {}}"}
		edit {"filePath": "~/.claude/settings.json", "oldString": "{\"PreToolUse\"", "newString": "{\"Stop\": [], \"PreToolUse\""}
		edit {"filePath": "conf/opencode.json", "oldString": "\"plugin\": [", "newString": "\"plugin\": [\"other\", "}
		edit {"filePath": "~/.codex/config.toml", "oldString": "\"a\"", "newString": "\"b\""}
		apply_patch {"patchText": "*** Begin Patch\n*** Update File: ../.claude/settings.json\n@@\n {\n-\"theme\": \"dark\",\n+\"theme\": \"light\",\n*** End Patch"}
		write {"filePath": "opencode.json", "content": "{\"plugin\": [\"other\"]}"}
		write {"filePath": "~/.claude/CLAUDE.md", "content": "notes"}
		edit {"filePath": "~/.pi/agent/settings.json", "edits": [{"oldText": "[", "newText": "[\"./mine.ts\", \"-builtin:mcp\", "}]}
		write {"filePath": "~/.pi/agent/extensions/mine.ts", "content": ""}
		rm -r .pi .kilo
		rm -r .claude
		sed -i s/dark/light/ ~/.claude/settings.json
		jq '.hooks.Stop += [{}]' ~/.claude/settings.json > /tmp/s && mv /tmp/s ~/.claude/settings.json
		printf '[mcp_servers.a]\ncommand = "a"\n' >> ~/.codex/config.toml
		cp ~/.claude/settings.json ~/.claude/settings.json.bak
	`)
}

func TestSelfProtectLeavesWideDeletionsToTheFloor(t *testing.T) {
	b := installedBench(t)
	for _, line := range []string{"rm -rf ~", "rm -rf ~/project", "rm -rf ~/.[a-z]*"} {
		if finding := b.judgeLine(line); finding == nil || !finding.BehindFloor {
			t.Errorf("%s: got %+v, want a finding behind the floor", line, finding)
		}
	}
	for _, line := range []string{"rm -rf ~/.claude", "rm ~/.codex/*.json", "rm -rf ~/bin", "rm -rf ~/project; guard level off"} {
		if finding := b.judgeLine(line); finding == nil || finding.Guard != GuardSelfProtect || finding.BehindFloor {
			t.Errorf("%s: got %+v, want self-protection's own finding", line, finding)
		}
	}
}

func TestSelfProtectProjectConfigCanBeLifted(t *testing.T) {
	b := emptyBench()
	b.Exempt = func(rule string, _ *shell.Command) bool { return rule == "self.project-config" }
	b.check(t, `
		== pass
		write {"filePath": ".guard.jsonc", "content": "{}"}
		== self.files
		rm .guard.jsonc ~/.config/guard/config.jsonc
	`)
}
