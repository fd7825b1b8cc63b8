package tamper

import (
	"slices"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// judgeUndo judges `guard undo`, given guard's arguments as words and as options. Listing the changes is always allowed.
func (s *scan) judgeUndo(c *shell.Command, args []shell.Word, o shell.Options) *rule.Finding {
	if at := slices.IndexFunc(o.Flags, func(f shell.Flag) bool { return shell.In(f.Name, "--all --force --prune") }); at >= 0 {
		return s.refuse(ruleUndo, c, o.Flags[at].Name)
	}
	if variable := overrideBy(c); variable != "" {
		return s.refuse(ruleUndo, c, variable)
	}
	since, _ := o.Value("--since")
	session, _ := o.Value("--session")
	u, paths := rule.Undo{Dir: c.Dir, Since: since.Text, Session: session.Text, Words: shell.Texts(args)}, o.From(1)
	if u.Since+u.Session == "" && len(paths) > 0 {
		u.ID, paths = paths[0].Text, paths[1:]
	}
	if slices.ContainsFunc(args, func(w shell.Word) bool { return !w.Known }) {
		return s.refuse(ruleUndo, c, "its arguments are not spelled out")
	}
	for _, word := range paths {
		path, known := c.Path(word)
		if !known {
			return s.refuse(ruleUndo, c, "its paths are not spelled out")
		}
		u.Paths = append(u.Paths, path)
	}
	if s.CheckUndo == nil || u.ID+u.Since+u.Session == "" {
		return nil
	}
	reach, objection := s.CheckUndo(u)
	if objection != "" {
		return s.refuse(ruleUndo, c, objection)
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
			if finding := s.refuse(target.rule, c, s.Shown(target.path)); finding != nil {
				return finding
			}
		}
	}
	return nil
}
