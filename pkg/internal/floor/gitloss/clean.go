package gitloss

import (
	"cmp"
	"maps"
	"path"
	"slices"

	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/repo"
	"github.com/guard/guard/pkg/internal/shell"
)

// OfCleanedOutput is Of for a `git clean` of paths that are named like build output. Only the files there
// that git doesn't ignore are a loss, since a folder called build may as well hold scripts.
func OfCleanedOutput(policy *rule.Policy, c *shell.Command) Loss {
	s, err := line{policy, c}.start()
	if err != nil {
		return Loss{Doubt: err}
	}
	s.cleansOutput = true
	s.clean(parse(c))
	return s.loss
}

func (s *state) clean(g invocation) {
	excluded := g.Values("-e --exclude")
	if !g.only("-f --force -d -x -X -e --exclude") || !arePaths(g.BeforeDashes()) || !allPlain(excluded) {
		s.ok(errCannotTell)
		return
	}
	var flags []string
	for _, flag := range g.Flags {
		if shell.In(flag.Name, "-f --force -d -x -X") {
			flags = append(flags, flag.Name)
		} else if shell.In(flag.Name, "-e --exclude") {
			flags = append(flags, "--exclude="+flag.Value.Text)
		}
	}
	s.doubtAfter(s.filesAfter)
	w, err := s.uncommitted(true)
	if !s.ok(err) {
		return
	}
	selected, err := w.selected(s.git, g.Operands)
	lost, named := s.strays(w, flags, widest(g.Operands), false), s.namesFiles(g.Operands)
	for _, f := range selected {
		if f.unstaged {
			lost = append(lost, f.Path)
		}
	}
	for _, file := range lost {
		s.loseUnlessOwn(file, named, func() bool { return s.owns(file, "") })
	}
	// What git keeps now, as ignored or for being in an untracked folder, it may not keep then.
	if cause := s.shiftsUntracked(w); s.ok(err) && cause != nil && len(s.loss.Of) == 0 {
		wider := append(slices.DeleteFunc(flags, func(flag string) bool { return flag == "-X" }), "-x", "-d")
		if len(s.strays(w, wider, widest(g.Operands), false)) > len(lost) {
			s.doubtAfter(cause)
		}
	}
}

// shiftsUntracked returns an earlier command that may change which files are ignored, or nil.
func (s *state) shiftsUntracked(w work) *shell.Command {
	isRules := func(file string) bool { return path.Base(file) == ".gitignore" }
	if s.reverted != nil && slices.ContainsFunc(slices.Collect(maps.Keys(w)), isRules) {
		return s.reverted
	}
	for _, a := range s.arrivals {
		if a.commit == "" {
			return a.command
		}
		differences, err := s.git.Between("HEAD", a.commit)
		if err != nil || slices.ContainsFunc(differences, func(d repo.Difference) bool { return isRules(d.Path) }) {
			return a.command
		}
	}
	return nil
}

// strays returns the files that git clean would delete, but for ignored ones that a tool makes again.
// everywhere stands for the pathspec of the whole checkout.
func (s *state) strays(w work, flags, pathspecs []string, everywhere bool) (files []string) {
	git := s.git
	if everywhere {
		git = s.Policy.Git.From(git.Top)
	}
	cleaned, err := git.Cleaned(flags, pathspecs)
	untracked, listErr := git.Untracked()
	if !s.ok(cmp.Or(err, listErr)) {
		return nil
	}
	notIgnored := map[string]bool{}
	for _, file := range untracked {
		for file = path.Clean(file); file != "." && !notIgnored[file]; file = path.Dir(file) {
			notIgnored[file] = true
		}
	}
	spared := func(file string) bool {
		f := w[file]
		if s.cleansOutput && (!notIgnored[file] || checkpoint.Disposable(file)) {
			return true
		}
		return f != nil && f.touched && !f.untracked || !notIgnored[file] && checkpoint.Regenerable(path.Base(file))
	}
	for _, root := range cleaned {
		below, err := git.FilesAt(root, spared)
		s.ok(err)
		files = append(files, below...)
	}
	return files
}
