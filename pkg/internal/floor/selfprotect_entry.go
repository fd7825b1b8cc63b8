package floor

import (
	"encoding/json"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
)

// selfMaxSettings is larger than any settings file that a host would load.
const selfMaxSettings = 4 << 20

// breaksEntry reports whether a change to a host's settings file alters guard's
// entry or switches hooks off. Where the call spells out the new content, the
// two versions are compared. Where it doesn't, the call's words decide.
func (s *selfScan) breaksEntry(change selfChange, file string) bool {
	before, exists := s.content(file, selfMaxSettings)
	entry := selfEntry(file, before)
	if after, ok := s.outcome(change, before); ok {
		off := selfOffSwitches(before)
		return !slices.Equal(entry, selfEntry(file, after)) || s.shadowsEntry(file, before, after) ||
			slices.ContainsFunc(selfOffSwitches(after), func(name string) bool { return !slices.Contains(off, name) })
	}
	// Hosts match an edit's text loosely, so one that does not apply here still may.
	for _, edit := range change.edits {
		if selfNamesGuard(edit.before) || len(entry) > 0 && credMentions(edit.before, "hooks plugin ToolUse") ||
			len(selfOffSwitches(edit.after)) > len(selfOffSwitches(edit.before)) {
			return true
		}
	}
	if change.edits != nil {
		return false
	}

	// With no file to look at, the user's own settings are taken to hold the entry.
	holds := len(entry) > 0 || !exists && !disk.Within(file, s.Project) && !strings.HasSuffix(file, ".toml")
	if change.effect == selfDeleted || change.effect == selfMoved || s.script == nil {
		return holds
	}
	aim := s.aimAt(file)
	if change.effect == selfRestricted {
		return holds && aim.hides
	}
	return aim.switchesOff || holds && (aim.namesEntry || aim.blind && exists && change.effect == selfReplaced)
}

// selfAim is what a line's words say of its change to a settings file.
type selfAim struct {
	switchesOff, namesEntry, hides bool
	// blind says that the new content is not made from the old, so it can't have kept the entry.
	blind bool
}

func (s *selfScan) aimAt(file string) selfAim {
	aim, done := s.aims[file]
	if done {
		return aim
	}
	line := selfLineText(s.script)
	words := strings.NewReplacer("hooks.json", "", file, "", s.Home, "").Replace(line)
	onlyAdds := credMentions(words, "+= .append( .push(") && !credMentions(words, "del guard")
	s.aims[file] = selfAim{
		switchesOff: len(selfOffSwitches(line)) > 0,
		namesEntry:  credMentions(words, "guard hook plugin ToolUse") && !onlyAdds,
		hides:       credMentions(words, "000 -r"),
		blind:       strings.Count(line, path.Base(file)) < 2,
	}
	return s.aims[file]
}

// selfLineText returns all the words that a script's commands are given.
func selfLineText(script *shell.Script) string {
	var text strings.Builder
	for _, c := range script.Commands {
		text.WriteString(c.String() + "\n")
		for _, r := range c.Redirects {
			if text.Len() < shell.MaxExpansion {
				text.WriteString(r.Target.Text + "\n")
			}
		}
	}
	return text.String()
}

// outcome returns the content that the change leaves, if the call tells.
func (s *selfScan) outcome(change selfChange, content string) (string, bool) {
	switch {
	case change.hasText && change.effect == selfExtended:
		return content + change.text, true
	case change.hasText:
		return change.text, true
	case change.source != "" && len(s.script.Commands) == 1: // else the line may write the source first
		return s.content(change.source, selfMaxSettings)
	}
	for _, edit := range change.edits {
		count := 1
		if edit.everywhere {
			count = strings.Count(content, edit.before)
		}
		if !strings.Contains(content, edit.before) || len(content)+count*len(edit.after) > selfMaxSettings {
			return "", false
		}
		content = strings.Replace(content, edit.before, edit.after, count)
	}
	return content, change.edits != nil
}

// shadowsEntry reports whether one of opencode's global files gains a plugin
// list, which replaces the list of a file that opencode reads before it.
func (s *selfScan) shadowsEntry(file, before, after string) bool {
	if path.Base(path.Dir(file)) != "opencode" || strings.Contains(before, `"plugin"`) || !strings.Contains(after, `"plugin"`) {
		return false
	}
	for earlier := range strings.FieldsSeq("config.json opencode.json opencode.jsonc") {
		if earlier == path.Base(file) {
			break
		}
		if text, _ := s.content(path.Join(path.Dir(file), earlier), selfMaxSettings); selfNamesGuard(text) {
			return true
		}
	}
	return false
}

// selfNamesGuard reports whether text has guard's plugin or hook command in it.
func selfNamesGuard(text string) bool {
	return strings.Contains(text, "guard/plugin.js") || strings.Contains(text, "guard") && credMentions(strings.ReplaceAll(text, " ", "_"), "_hook_claude _hook_codex")
}

// selfEntry returns the parts of a host's settings that make it run guard, in
// a form that layout does not change. Settings that the host can't parse have none.
func selfEntry(file, text string) []string {
	if strings.HasSuffix(file, ".toml") {
		return selfTrust(text)
	}
	data := []byte(strings.TrimPrefix(text, "\uFEFF"))
	if strings.Contains(file, "opencode") { // the other hosts take plain JSON only
		data, _ = hujson.Standardize(data)
	}
	var settings map[string]any
	if json.Unmarshal(data, &settings) != nil {
		return nil
	}
	var entry []string
	add := func(parts ...any) {
		if encoded, _ := json.Marshal(parts); selfNamesGuard(string(encoded)) {
			entry = append(entry, string(encoded))
		}
	}
	plugins, _ := settings["plugin"].([]any)
	for _, plugin := range plugins {
		add(plugin)
	}
	events, _ := settings["hooks"].(map[string]any)
	for _, event := range slices.Sorted(maps.Keys(events)) {
		groups, _ := events[event].([]any)
		for i, item := range groups {
			group, _ := item.(map[string]any)
			handlers, _ := group["hooks"].([]any)
			for j, handler := range handlers {
				var position []int
				if path.Base(file) == "hooks.json" { // Codex trusts a hook by its position
					position = []int{i, j}
				}
				add(event, position, group["matcher"], handler)
			}
		}
	}
	return entry
}

// selfTrust returns the lines of Codex's config.toml that say which hooks it runs.
func selfTrust(text string) []string {
	var lines []string
	inState := false
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			inState = strings.HasPrefix(line, "[hooks.state")
		}
		if inState && credMentions(line, "hooks.state trusted_hash enabled") || selfNamesGuard(line) {
			lines = append(lines, line)
		}
	}
	return lines
}

// selfOffSwitches returns the settings in text, of any syntax, that turn a
// host's hooks off or override guard's environment.
func selfOffSwitches(text string) []string {
	var found []string
	words := credIdentifiers(text)
	for i, word := range words {
		value := ""
		if i+1 < len(words) {
			value = strings.ToLower(words[i+1])
		}
		if word == "disableAllHooks" && value == "true" || shell.In(word, "hooks codex_hooks") && value == "false" || selfVariable(word) {
			found = append(found, word)
		}
	}
	slices.Sort(found)
	return slices.Compact(found)
}
