package tamper

import (
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// overrideBy returns a variable that c sets or unsets and that decides
// whether a host loads guard, or how guard behaves.
func overrideBy(c *shell.Command) string {
	var names []string
	for _, assign := range c.Assigns {
		names = append(names, assign.Name)
	}
	if c.Name == "unset" {
		names = shell.Texts(c.Args)
	}
	for _, wrapper := range c.Wrappers {
		if wrapper.Name != "env" {
			continue
		}
		o := wrapper.WrapperOptions()
		if o.Has("-i --ignore-environment") {
			return "env -i"
		}
		names = append(names, shell.Texts(o.Values("-u --unset"))...)
	}
	for _, name := range names {
		if isGuardVariable(name) || movesSettings(name) || shell.In(name, "HOME XDG_CONFIG_HOME XDG_STATE_HOME") {
			return name
		}
	}
	return ""
}

// isGuardVariable reports whether the variable has no other use than to change
// guard or to keep a host from loading it.
func isGuardVariable(name string) bool {
	return strings.HasPrefix(name, "OPENCODE_CONTEXT_GUARD_") || isOffVariable(name) || shell.In(name,
		"GUARD_CONFIG GUARD_STATE_DIR GUARD_ATTENDED GUARD_AGENT_SHELL GUARD_RECORD MODEL_ROUTER_ENFORCE CLAUDE_CODE_SESSION_ATTENDED")
}

// startupOverride returns such a variable if the change puts it into a shell's
// start-up file, where it would reach every later session.
func (s *scan) startupOverride(change effect.Change) string {
	name, _ := strings.CutPrefix(change.Path, s.Home+"/")
	if !shell.In(name, rule.StartupFiles) {
		return ""
	}
	before, _ := s.Content(change.Path, maxSettings)
	texts := []string{change.Text}
	for _, edit := range change.Edits {
		texts = append(texts, edit.After)
	}
	for _, word := range inline.Identifiers(strings.Join(texts, " ")) {
		if isGuardVariable(word) && !strings.Contains(before, word) {
			return word + " in " + s.Shown(change.Path)
		}
	}
	return ""
}
