package gitloss

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/shell"
)

func (s *state) deleteBranches(g invocation) {
	if len(g.Operands) == 0 || !g.only("-d -D --delete -f --force") {
		s.ok(errCannotTell)
		return
	}
	var names []string
	for _, w := range g.Operands {
		if isPlain(w) && !strings.Contains(w.Text, "@{") && w.Text != "-" {
			names = append(names, w.Text)
		} else if !s.listsMergedBranches(w) {
			s.ok(errCannotTell)
		}
	}
	s.abandon(names, "")
}

// listsMergedBranches reports whether w is some of what `git branch --merged` prints here.
func (s *state) listsMergedBranches(w shell.Word) bool {
	from := supplier(w)
	return from.Sub == "branch" && from.Has("--merged") && from.only("--merged") && len(from.Operands)+len(from.Values("--merged")) == 0 &&
		s.worksHere(from.Command) && s.refsAfter == nil && !slices.Contains(s.heads, detachedHead) && !slices.Contains(s.heads, unknownHead)
}

func (s *state) deleteRef(g invocation) {
	branch, isBranch := strings.CutPrefix(g.Operand(0), branchPrefix)
	switch {
	case !allPlain(g.Operands) || !g.only("-d -m"):
		s.ok(errCannotTell)
	case g.Operand(0) == "refs/stash":
		s.loseStashes(-1)
	case isBranch && !slices.Contains(s.heads, branch) && s.ref(g.Operand(0)).Target == "":
		s.abandon([]string{branch}, "")
	default:
		s.ok(errCannotTell)
	}
}

// abandon notes the commits that are lost when the branches are deleted or, if there is a target, moved to that commit.
func (s *state) abandon(names []string, target string) {
	for _, name := range names {
		s.retire(branchPrefix + name)
	}
	for _, name := range names {
		if s.refsAfter == nil && isAttached(name) && !s.isBranch(name) {
			// There is nothing to lose, unless the line makes the branch or the file system ignores the case of its name.
			if commit, err := s.git.Commit(branchPrefix + name); s.ok(err) && commit != "" {
				s.ok(errCannotTell)
			}
			s.doubtAfter(cmp.Or(s.filesAfter, s.moved))
			continue
		}
		if tip, err := s.tipOf(name); s.ok(err) {
			s.loseCommits(name, tip, target)
		}
	}
}

// loseCommits notes the commits of tip that no ref will lead to, unless their changes are on a main branch under other ids.
func (s *state) loseCommits(name, tip, target string) {
	holders := slices.Concat(slices.Collect(maps.Values(s.kept))...)
	slices.Sort(holders)
	var bases []string
	if target != "" {
		holders, bases = append(holders, target), append(bases, target)
	}
	for _, ref := range s.refs {
		if ref.Target != "" || s.retired[ref.Name] {
			continue
		}
		if holders = append(holders, ref.Object); s.isMain(ref.Name) && !slices.Contains(bases, ref.Object) {
			bases = append(bases, ref.Object)
		}
	}
	stranded, err := s.git.Stranded(tip, holders)
	if !s.ok(err) || len(stranded) == 0 {
		return
	}
	const maxBases = 8
	for _, base := range bases[:min(len(bases), maxBases)] {
		if absorbed, err := s.git.Absorbed(tip, stranded, base); absorbed && err == nil {
			return
		}
	}
	if len(stranded) == 1 {
		s.lose(fmt.Sprintf("commit %.7s, which only %s has", tip, name))
	} else {
		s.lose(fmt.Sprintf("%d commits up to %.7s, which only %s has", len(stranded), tip, name))
	}
}

// isMain reports whether work is likely to be merged into the ref: a current, protected or default branch, here or on a remote.
func (s *state) isMain(ref string) bool {
	name, ok := strings.CutPrefix(ref, branchPrefix)
	if rest, isRemote := strings.CutPrefix(ref, "refs/remotes/"); isRemote {
		var remote string
		if remote, name, ok = strings.Cut(rest, "/"); s.ref("refs/remotes/"+remote+"/HEAD").Target == ref {
			return true
		}
	}
	return ok && (slices.Contains(s.heads, name) || shell.In(name, "main master develop trunk") ||
		wildcard.Any(s.Policy.ProtectedBranches, name))
}
