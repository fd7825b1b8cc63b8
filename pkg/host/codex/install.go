package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/guard/guard/internal/install"
)

type installer struct{ install.CommandHooks }

// Installer returns what guard's install, uninstall and doctor commands need
// to know of Codex.
func Installer(env install.Env) install.Host {
	return installer{install.CommandHooks{Env: env, Host: "codex", Events: []install.Event{
		{Name: "PreToolUse", Blocks: true},
		{Name: "PostToolUse", Blocks: true},
		{Name: "PermissionRequest"},
		{Name: "UserPromptSubmit"},
		{Name: "SubagentStart"},
		{Name: "PreCompact"},
	}}}
}

func (i installer) home() string { return i.Env.Dir("CODEX_HOME", ".codex") }

func (i installer) Paths(project bool) []string {
	if project {
		return []string{filepath.Join(i.Env.Project, ".codex", "hooks.json")}
	}
	return []string{filepath.Join(i.home(), "hooks.json")}
}

func (i installer) Obstacles(f *install.File, _ []*install.File) []install.Finding {
	var findings []install.Finding
	problem := func(text, fix string) {
		findings = append(findings, install.Finding{Status: install.Problem, Text: text, Fix: fix})
	}
	if !f.Standard() || f.HasBOM() {
		problem("Codex skips "+f.Path+", which has a comment, a trailing comma or a byte-order mark", "make the file plain JSON")
	}

	path := filepath.Join(i.home(), "config.toml")
	text, _ := os.ReadFile(path) // what can't be read trusts nothing
	config := flattenTOML(string(text))
	for _, feature := range []string{"hooks", "codex_hooks"} {
		if config["features."+feature] == "false" {
			problem("Codex's hooks are switched off", fmt.Sprintf("remove %q from [features] in %s", feature+" = false", path))
		}
	}
	if f.Project && config["projects."+i.Env.Project+".trust_level"] != "trusted" {
		problem("Codex skips the hooks of a project that it doesn't trust", "start codex in "+i.Env.Project+" and trust the folder")
	}

	var untrusted, disabled []string
	for _, entry := range i.Entries(f) {
		state := fmt.Sprintf("hooks.state.%s:%s:%d:%d.", f.Path, snakeCase(entry.Event), entry.Group, entry.Handler)
		if config[state+"enabled"] == "false" {
			disabled = append(disabled, entry.Event)
		} else if config[state+"trusted_hash"] == "" {
			untrusted = append(untrusted, entry.Event)
		}
	}
	if disabled != nil {
		problem("guard's hooks are switched off in Codex ("+strings.Join(disabled, ", ")+")", "start codex and switch them on under /hooks")
	}
	if untrusted != nil {
		problem("Codex skips guard's hooks, without a warning, until you trust them ("+strings.Join(untrusted, ", ")+")",
			"start codex in a terminal and trust them in the review that it offers")
	}
	return findings
}

// flattenTOML returns the one-line settings of a TOML text under their dotted
// keys, with the quotes dropped. That covers the way Codex writes them.
func flattenTOML(text string) map[string]string {
	unquote := strings.NewReplacer(`\"`, `"`, `\\`, `\`, `"`, "")
	settings, table := map[string]string{}, ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line = strings.TrimSpace(line)
		if end := strings.LastIndexByte(line, ']'); end > 0 && line[0] == '[' {
			table = unquote.Replace(strings.TrimSpace(line[1:end])) + "."
		} else if key, value, ok := strings.Cut(line, "="); ok {
			value, _, _ = strings.Cut(value, "#")
			settings[table+unquote.Replace(strings.TrimSpace(key))] = strings.Trim(value, " \t\"'")
		}
	}
	return settings
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
