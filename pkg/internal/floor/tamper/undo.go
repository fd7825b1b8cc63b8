package tamper

import (
	"slices"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// undo judges c if it is `guard undo`. Listing the changes is always allowed.
func (s *scan) undo(c *shell.Command) *rule.Finding {
	if !slices.ContainsFunc(c.Args, func(w shell.Word) bool { return w.Text == "undo" }) || !c.Local() {
		return nil
	}
	args, isGuard := s.guardArgs(c)
	o := guardOptions(args)
	if !isGuard || !o.Is("undo") || o.Has("-h --help") {
		return nil
	}
	u := rule.Undo{Dir: c.Dir, Words: shell.Texts(args)}
	for _, flag := range o.Flags {
		switch flag.Name {
		case "--all", "--force", "--prune":
			return s.Refuse(&Rules[ruleUndo], c, flag.Name)
		case "--since":
			u.Since = flag.Value.Text
		case "--session":
			u.Session = flag.Value.Text
		}
	}
	if variable := overrideBy(c); variable != "" {
		return s.Refuse(&Rules[ruleUndo], c, variable)
	}
	paths := o.Operands[1:]
	if u.Since+u.Session == "" && len(paths) > 0 {
		u.ID, paths = paths[0].Text, paths[1:]
	}
	if slices.ContainsFunc(args, func(w shell.Word) bool { return !w.Known }) {
		return s.Refuse(&Rules[ruleUndo], c, "its arguments are not spelled out")
	}
	for _, word := range paths {
		path, known := c.Path(word)
		if !known {
			return s.Refuse(&Rules[ruleUndo], c, "its paths are not spelled out")
		}
		u.Paths = append(u.Paths, path)
	}
	if s.CheckUndo == nil || u.ID+u.Since+u.Session == "" {
		return nil
	}
	reach, objection := s.CheckUndo(u)
	if objection != "" {
		return s.Refuse(&Rules[ruleUndo], c, objection)
	}
	return s.guardedAmong(c, reach)
}

// Guarded returns a finding if one of the paths is guard's own, or holds its entry in a host's settings.
func Guarded(p *rule.Policy, paths []string) *rule.Finding {
	s := scan{Policy: p, Files: p.Files()}
	return s.guardedAmong(nil, paths)
}

// guardedAmong makes no exception for a change that keeps guard's entry, since the old content is not looked at.
func (s *scan) guardedAmong(c *shell.Command, paths []string) *rule.Finding {
	for _, path := range paths {
		for _, target := range slices.Concat(s.targets(), s.relocated(path)) {
			if !disk.Within(path, target.path) && (target.settings == "" || path != s.Resolved(target.path)) {
				continue
			}
			if finding := s.Refuse(&Rules[target.rule], c, s.Shown(target.path)); finding != nil {
				return finding
			}
		}
	}
	return nil
}
