package gitloss

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/repo"
	"github.com/guard/guard/pkg/internal/shell"
)

// Two heads that are no branch, by names that git allows no branch.
const (
	detachedHead = "HEAD"
	unknownHead  = "?"
)

const branchPrefix = "refs/heads/"

// branches are the refs of a repository as the line leaves them.
type branches struct {
	// refs are as they are now, before the line.
	refs []repo.Ref
	// heads are the branches, one of which is checked out.
	heads []string
	// tips holds the commit of each branch that the line moves or makes, or "" if that is not known.
	tips map[string]string
	// retired are the refs that may no longer lead to their present commit, and kept the commits that the line puts on a ref.
	retired map[string]bool
	kept    map[string][]string
	// merging is a commit that has been merged into the files, and is yet to be committed.
	merging string
	// moved is the last command that changed HEAD or a branch, and fetched the last that changed the remotes' branches.
	moved, fetched *shell.Command
}

func (s *state) readBranches() (err error) {
	s.tips, s.retired, s.kept = map[string]string{}, map[string]bool{}, map[string][]string{}
	branch, err := s.git.Branch()
	if s.heads = []string{cmp.Or(branch, detachedHead)}; err == nil {
		s.refs, err = s.git.Refs()
	}
	return err
}

func (b *branches) ref(name string) repo.Ref {
	if i := slices.IndexFunc(b.refs, func(r repo.Ref) bool { return r.Name == name }); i >= 0 {
		return b.refs[i]
	}
	return repo.Ref{}
}

// names returns the branches that there are before the line runs.
func (b *branches) names() (names []string) {
	for _, ref := range b.refs {
		if name, ok := strings.CutPrefix(ref.Name, branchPrefix); ok {
			names = append(names, name)
		}
	}
	return names
}

func isAttached(head string) bool { return head != detachedHead && head != unknownHead }

func (b *branches) isBranch(name string) bool {
	_, made := b.tips[name]
	return made || b.ref(branchPrefix+name).Name != ""
}

func (b *branches) retire(ref string) {
	b.retired[ref] = true
	delete(b.kept, ref)
}

// moveHeads moves the current branch to a commit, which may be unknown. rewrites says that it may leave commits behind.
func (b *branches) moveHeads(c *shell.Command, commit string, rewrites bool) {
	if b.moved = c; len(b.heads) > 1 {
		commit = ""
	}
	moving := b.heads
	if slices.Contains(moving, unknownHead) {
		moving, commit = slices.AppendSeq(b.names(), maps.Keys(b.tips)), ""
	}
	for _, head := range moving {
		if b.tips[head] = commit; rewrites {
			b.retire(branchPrefix + head)
		}
	}
	b.keepOnHead(commit)
}

func (b *branches) keepOnHead(commit string) {
	if head := b.heads[0]; commit != "" && len(b.heads) == 1 && isAttached(head) {
		b.kept[branchPrefix+head] = append(b.kept[branchPrefix+head], commit)
	}
}

// point makes a branch, or moves one that is not checked out.
func (b *branches) point(c *shell.Command, name, commit string, sure bool) {
	b.retire(branchPrefix + name)
	if b.moved, b.tips[name] = c, ""; sure && commit != "" {
		b.tips[name], b.kept[branchPrefix+name] = commit, []string{commit}
	}
}

func (b *branches) switchTo(c *shell.Command, o overwrite, commit string, sure bool) {
	head := unknownHead
	switch {
	case o.creates != "":
		head = o.creates
		b.point(c, head, commit, sure)
	case o.detaches:
	case isHead(o.source):
		return
	case b.isBranch(o.source):
		head = o.source
	}
	if b.moved = c; sure {
		b.heads = nil
	}
	if !slices.Contains(b.heads, head) {
		b.heads = append(b.heads, head)
	}
}

// followRefs is for the commands that change refs and no files.
func (s *state) followRefs(g invocation, sure bool) {
	mapsRefs := slices.ContainsFunc(g.From(1), func(w shell.Word) bool { return !isPlain(w) || strings.ContainsAny(w.Text, ":+") })
	switch {
	case g.Sub == "fetch" || g.Sub == "pull":
		if s.fetched = g.Command; mapsRefs {
			s.refsAfter = g.Command
		}
	case !allPlain(g.Operands):
		s.refsAfter = g.Command
	case g.Sub == "push" && !mapsRefs && g.only("-u --set-upstream --no-verify --tags --follow-tags"):
		for _, w := range g.From(1) {
			if commit, err := s.commit(w.Text); sure && err == nil && s.setting("remote."+g.Operand(0)+".url") != "" {
				s.kept["refs/remotes/"] = append(s.kept["refs/remotes/"], commit)
			}
		}
	case g.Sub == "branch" && g.Has("-d -D --delete") && g.only("-d -D --delete -f --force"):
		for _, w := range g.Operands {
			s.point(g.Command, w.Text, "", false)
		}
	case g.Sub == "branch" && len(g.Operands) > 0 && g.only("-f --force --no-track"):
		commit, _ := s.commit(cmp.Or(g.Operand(1), "HEAD")) // one that can't be told stays empty
		s.point(g.Command, g.Operand(0), commit, sure && !s.isFetched(cmp.Or(g.Operand(1), "HEAD")))
	case g.Sub == "tag" && len(g.Operands) > 0 && g.only("-a -m --message"):
		if commit, err := s.commit(cmp.Or(g.Operand(1), "HEAD")); sure && err == nil {
			s.kept["refs/tags/"] = append(s.kept["refs/tags/"], commit)
		}
	default:
		s.refsAfter = g.Command
	}
}

func isHead(revision string) bool { return revision == "HEAD" || revision == "@" }

// splitRevision cuts main~2 into main and ~2.
func splitRevision(revision string) (name, steps string) {
	if at := strings.IndexAny(revision, "~^"); at >= 0 {
		return revision[:at], revision[at:]
	}
	return revision, ""
}

// isFetched reports whether a fetch on the line may give the revision commits that are not here yet.
func (b *branches) isFetched(revision string) bool {
	name, _ := splitRevision(revision)
	return b.fetched != nil && !isHead(name) && !b.isBranch(name) && strings.Trim(name, "0123456789abcdef") != ""
}

// commit returns the commit that a revision will name, or an error if that can't be told.
func (s *state) commit(revision string) (string, error) {
	cause := cmp.Or(s.refsAfter, s.moved, s.fetched, s.stashesAfter)
	if cause == nil {
		return s.existing(revision, errCannotTell)
	}
	name, steps := splitRevision(revision)
	if name == "@{u}" || name == "@{upstream}" {
		name, steps = "HEAD", name+steps
	}
	if isHead(name) && len(s.heads) == 1 {
		name = s.heads[0]
	} else if name == "stash" || name == "refs/stash" || !strings.Contains(name, "/") && strings.HasSuffix(name, "HEAD") {
		name = unknownHead
	}
	tip, moves := s.tips[strings.TrimPrefix(strings.TrimPrefix(name, "refs/"), "heads/")]
	switch {
	case s.refsAfter != nil || name == unknownHead || strings.Contains(name, "@") || moves && tip == "" && !strings.HasPrefix(steps, "@"):
		return "", unfollowed{cause}
	case moves && !strings.HasPrefix(steps, "@"):
		name = tip
	}
	return s.existing(name+steps, unfollowed{cause})
}

func (s *state) existing(revision string, otherwise error) (string, error) {
	commit, err := s.git.Commit(revision)
	if err == nil && commit == "" {
		err = otherwise
	}
	return commit, err
}

// tipOf returns the commit of a branch or of a detached HEAD.
func (s *state) tipOf(head string) (string, error) {
	tip, moves := s.tips[head]
	switch {
	case s.refsAfter != nil || head == unknownHead || moves && tip == "":
		return "", unfollowed{cmp.Or(s.refsAfter, s.moved, s.filesAfter)}
	case moves:
		return tip, nil
	case head == detachedHead:
		return s.existing("HEAD", errCannotTell)
	}
	return s.existing(branchPrefix+head, errCannotTell)
}
