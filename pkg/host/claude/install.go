package claude

import (
	"path/filepath"

	"github.com/guard/guard/internal/install"
)

type installer struct{ install.CommandHooks }

// Installer returns what guard's install, uninstall and doctor commands need
// to know of Claude Code.
func Installer(env install.Env) install.Host {
	return installer{install.CommandHooks{Env: env, Host: "claude", Events: []install.Event{
		{Name: "PreToolUse", Blocks: true},
		{Name: "PostToolUse"},
		{Name: "PostToolUseFailure"},
		{Name: "PermissionRequest"},
		{Name: "UserPromptSubmit"},
		{Name: "SubagentStart"},
		{Name: "PreCompact"},
	}, Subagents: []string{"general-purpose", "Explore", "Plan"}}}
}

func (i installer) Paths(project bool) []string {
	if project {
		dir := filepath.Join(i.Env.Project, ".claude")
		return []string{filepath.Join(dir, "settings.json"), filepath.Join(dir, "settings.local.json")}
	}
	return []string{filepath.Join(i.Env.Dir("CLAUDE_CONFIG_DIR", ".claude"), "settings.json")}
}

func (i installer) Obstacles(f *install.File, all []*install.File) []install.Finding {
	var findings []install.Finding
	if !f.Standard() {
		findings = append(findings, install.Finding{
			Status: install.Problem,
			Text:   "Claude Code skips " + f.Path + ", which has a comment or a trailing comma",
			Fix:    "make the file plain JSON",
		})
	}
	// The last file that sets the switch decides.
	var off bool
	var source string
	for _, path := range append(i.Paths(false), i.Paths(true)...) {
		for _, settings := range all {
			if settings.Path == path && settings.Decode(&off, "disableAllHooks") {
				source = path
			}
		}
	}
	if off {
		findings = append(findings, install.Finding{
			Status: install.Problem,
			Text:   "Claude Code's hooks are switched off",
			Fix:    `remove "disableAllHooks" from ` + source,
		})
	}
	return findings
}
