package tamper

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/internal/hosts"
	"github.com/guard/guard/internal/userpath"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// guardedPath is a file or folder that an agent may not change freely.
type guardedPath struct {
	path string
	rule int
	// settings is the path by which a host knows the file, if it holds the
	// host's other settings too.
	settings string
}

func (s *scan) targets() []guardedPath {
	if s.guarded != nil {
		return s.guarded
	}
	s.guarded = make([]guardedPath, 0, 64)
	add := func(target guardedPath) {
		s.guarded = append(s.guarded, target)
		if resolved := s.Resolved(target.path); resolved != target.path {
			target.path = resolved
			s.guarded = append(s.guarded, target)
		}
	}
	for _, own := range append([]string{s.Binary(), path.Join(s.Home, ".config/guard"), path.Join(s.Home, ".local/state/guard")},
		s.OwnPaths...) {
		add(guardedPath{path: own, rule: ruleFiles})
	}
	for _, word := range s.Notify {
		file := userpath.Absolute(word, s.Home, s.Home)
		if info, err := s.Disk.Stat(file); err == nil && info.Mode().IsRegular() {
			add(guardedPath{path: file, rule: ruleFiles})
		}
	}
	addHostFiles := func(root string, files []hosts.File) {
		for _, file := range files {
			target := guardedPath{path: path.Join(root, file.Path), rule: ruleHookEntry}
			if file.Format != hosts.Own {
				target.settings = target.path
			}
			add(target)
		}
	}
	for _, h := range hosts.All {
		addHostFiles(s.Home, h.User)
	}
	for _, root := range append([]string{s.Project}, s.Worktrees...) {
		if root != "" {
			add(guardedPath{path: path.Join(root, ".guard.jsonc"), rule: ruleProjectConfig})
			for _, h := range hosts.All {
				addHostFiles(root, h.Project)
			}
		}
	}
	return s.guarded
}

func (s *scan) judgeChanges(c *shell.Command, changes []effect.Change) *rule.Finding {
	for _, change := range changes {
		if change.Remote || change.Kind == effect.Pruned {
			continue
		}
		if finding := s.refuse(ruleUnguardedHost, c, s.startupOverride(change)); finding != nil {
			return finding
		}
		spellings := []string{change.Path}
		if change.OnDisk() {
			spellings = slices.Compact(append(spellings, s.Resolved(change.Path)))
		}
		for _, change.Path = range spellings {
			for _, target := range slices.Concat(s.targets(), s.relocated(change.Path)) {
				if !s.harms(change, target) {
					continue
				}
				switch finding := s.refuse(target.rule, c, s.Shown(target.path)); {
				case finding == nil:
				case disk.Within(change.Path, target.path) && !change.Glob, !s.losesMore():
					return finding
				case s.behindFloor == nil:
					finding.BehindFloor, s.behindFloor = true, finding
				}
			}
		}
	}
	return nil
}

// relocated returns the file as a target if it holds guard's entry outside a host's usual folder. Variables such as CODEX_HOME
// move those folders.
func (s *scan) relocated(file string) []guardedPath {
	if disk.Within(file, s.Project) {
		return nil // in the project it is a fixture or a copy
	}
	if dir, ok := strings.CutSuffix(path.Dir(file), "/guard"); ok && namesPlugin(file) && s.holdsSettings(dir) {
		return []guardedPath{{path: file, rule: ruleHookEntry}}
	}
	if mayHoldEntry(path.Base(file)) {
		if text, _ := s.Content(file, maxSettings); s.namesGuard(text) {
			return []guardedPath{{file, ruleHookEntry, file}}
		}
	}
	return nil
}

func (s *scan) harms(change effect.Change, target guardedPath) bool {
	direct := disk.Within(change.Path, target.path) || selects(change.Ref, target.path)
	if direct && change.Glob && target.rule != ruleFiles && !disk.Within(change.Path, target.path) && !s.Present(target.path) {
		return false
	}
	if !direct && !s.takesAlong(change, target) {
		return false
	}
	return target.settings == "" || s.breaksEntry(change, target.settings)
}

// selects reports whether a pattern matches the file. A search of a whole tree, such as dir/**/*, counts only if it spells part of
// the name.
func selects(r effect.Ref, file string) bool {
	return r.Names(file) && (!strings.Contains(r.Path, "**") || strings.Trim(path.Base(r.Path), "*") != "")
}

// takesAlong reports whether the change removes a folder that holds the target.
func (s *scan) takesAlong(change effect.Change, target guardedPath) bool {
	if !change.Kind.Removes() {
		return false
	}
	for dir := path.Dir(target.path); len(dir) > 1; dir = path.Dir(dir) {
		if selects(change.Ref, dir) {
			// find may select only a few files, so it counts only if it starts in the target's own folder, and that is not the project.
			return (!change.Tree || dir == path.Dir(target.path) && dir != s.Project) && s.Present(target.path)
		}
	}
	return false
}

// losesMore reports whether another rule refuses the call for a worse loss than one outside the project, such as that of home.
func (s *scan) losesMore() bool {
	if s.greater == nil {
		finding := s.judgeFloor()
		s.greater = new(finding != nil && finding.Rule != "delete.outside")
	}
	return *s.greater
}
