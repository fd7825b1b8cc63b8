package codex

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"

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
	}, Subagents: []string{"default", "explorer", "worker"}}}
}

func (i installer) home() string { return i.Env.Dir("CODEX_HOME", ".codex") }

func (i installer) Paths(project bool) []string {
	if project {
		return []string{filepath.Join(i.Env.Project, ".codex", "hooks.json")}
	}
	return []string{filepath.Join(i.home(), "hooks.json")}
}

// Unregister warns of the hooks that move up, since Codex trusts a hook by its position.
func (i installer) Unregister(f *install.File) (notes []string, err error) {
	for _, e := range i.Entries(f) {
		handlers := f.Len("hooks", e.Event, e.Group, "hooks")
		if e.Handler < handlers-1 || handlers == 1 && e.Group < f.Len("hooks", e.Event)-1 {
			notes = append(notes, "Your later "+e.Event+" hooks have moved up, so Codex skips them until you start it and trust them again.")
		}
	}
	_, err = i.CommandHooks.Unregister(f)
	return notes, err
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
		if hookState(config, f, entry, "enabled") == "false" {
			disabled = append(disabled, entry.Event)
		} else if !trusts(hookState(config, f, entry, "trusted_hash"), f, entry) {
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
