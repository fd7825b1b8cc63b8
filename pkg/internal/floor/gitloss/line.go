package gitloss

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
)

// maxEarlier bounds the commands that are followed up to the judged one.
const maxEarlier = 300

// past is what the earlier commands on the line do to a checkout. A command that
// may have failed, or not run, counts for the harm that it could do and not for the good.
type past struct {
	branches
	// steps are the changes to what is uncommitted, in order.
	steps []func(work) error
	// filesAfter, refsAfter and stashesAfter are commands after which guard can't tell what those hold.
	filesAfter, refsAfter, stashesAfter *shell.Command
	// reverted is a command that takes uncommitted changes off the disk, and arrivals those that put other content there.
	reverted *shell.Command
	arrivals []arrival
	// dropped are the places in the stash list that are dropped, in order, and applied the place of one that has just been applied, or -1.
	dropped []int
	applied int
}

// arrival is a command that checks out files of a commit, which is empty if it is not known.
type arrival struct {
	command *shell.Command
	commit  string
}

func (s *state) replay() error {
	judged, earlier := s.judged, s.Policy.Line.Commands
	if at := slices.Index(earlier[:min(len(earlier), maxEarlier)], judged); at >= 0 && !judged.Repeats {
		earlier = earlier[:at]
	}
	exports := func(c *shell.Command) bool { return c.Name != "git" && redirectsGit(c) }
	if len(earlier) > maxEarlier || slices.ContainsFunc(earlier, exports) {
		return errCannotTell
	}
	s.applied = -1
	if err := s.readBranches(); err != nil {
		return err
	}
	files := s.Policy.Files()
	for _, c := range earlier {
		if !c.Local() && !c.Container && len(c.Redirects) == 0 {
			continue
		}
		s.followWrites(c, files)
		switch {
		case c.Program.Text == "" || s.onlyReads(c):
		case judged.ComesFrom(c): // it runs the script whose commands come next
		case c.Name == "git":
			s.followGit(c, judged.Needs.Has(c) && !judged.Repeats)
		case c.Name == "gh" && c.Options().Is("pr co", "checkout co"):
			s.heads, s.filesAfter = []string{unknownHead}, c
		case !shell.In(c.Name, "export local declare set unset exit sleep mkdir rm rmdir unlink cp mv tee touch"):
			s.filesAfter, s.applied = c, -1
		}
	}
	return nil
}

func (s *state) onlyReads(c *shell.Command) bool {
	bare := *c
	bare.Redirects = nil
	proven, _ := readonly.Prove(&shell.Script{Env: s.Policy.Line.Env, Understood: true, Commands: []*shell.Command{&bare}}, s.Policy.Disk)
	return proven
}

// followWrites notes the files that a command visibly changes in the checkout. Deleting one puts no new work there.
func (s *state) followWrites(c *shell.Command, files *effect.Files) {
	if c.Name == "git" {
		c = &shell.Command{Dir: c.Dir, Redirects: c.Redirects, Input: c.Input, Output: c.Output, Remote: c.Remote, Container: c.Container}
	}
	for _, change := range files.Changes(c) {
		file := files.Resolved(change.Path)
		switch {
		case change.Remote, c.Name == "mkdir" && change.Kind == effect.Filled:
		case disk.Within(file, s.git.CommonDir) && !strings.HasSuffix(file, ".lock"):
			s.loseTrack(c)
		case change.OnDisk() && !disk.Within(file, s.git.Top) && !disk.Within(s.git.Top, file):
		case change.Kind == effect.Deleted || change.Kind == effect.Pruned:
			s.arrivals, s.applied = append(s.arrivals, arrival{command: c}), -1
		default:
			s.filesAfter, s.applied = c, -1
		}
	}
}

func (s *state) loseTrack(c *shell.Command) { s.filesAfter, s.refsAfter, s.stashesAfter = c, c, c }

// followGit notes what a git command does. sure says that it will have succeeded.
func (s *state) followGit(c *shell.Command, sure bool) {
	dir, known := s.folderOf(c)
	if !known {
		s.loseTrack(c)
		return
	}
	g, there := parse(c), s.Policy.Git.From(dir)
	switch {
	case there == nil:
		s.loseTrack(c)
	case s.Policy.Disk.Resolve(there.CommonDir) != s.Policy.Disk.Resolve(s.git.CommonDir):
	case there.Top != s.git.Top: // worktrees share their branches and stashes
		if !shell.In(g.sub, "worktree add clean restore fetch") {
			s.refsAfter, s.stashesAfter = c, c
		}
	default:
		judged := s.git
		s.git = there // its pathspecs are relative to its own folder
		s.followHere(g, sure)
		s.git = judged
	}
}

func (s *state) followHere(g invocation, sure bool) {
	if !shell.In(g.sub, "add commit") {
		s.applied = -1
	}
	switch g.sub {
	case "add":
		s.followAdd(g, sure)
	case "commit":
		s.followCommit(g, sure)
	case "stash":
		s.followStash(g, sure)
	case "reset", "checkout", "switch", "restore":
		s.followOverwrite(g, sure)
	case "clean":
		s.reverted = g.command
	case "merge", "pull", "rebase", "cherry-pick", "revert":
		s.followMerge(g, sure)
	case "fetch", "push", "branch", "tag":
		s.followRefs(g, sure)
	case "rm", "mv", "apply", "update-index", "submodule":
		s.filesAfter = g.command
	default:
		if g.sub != "worktree" || !g.Is("remove prune") {
			s.loseTrack(g.command)
		}
	}
}

// step notes a change to the uncommitted files that the paths select, or to all of them if there are no paths.
// If guard can't tell just which are selected, it is not sure of any.
func (s *state) step(paths []shell.Word, sure bool, change func(f *file, sure bool)) {
	git := s.git
	s.steps = append(s.steps, func(w work) error {
		selected, err := w.selected(git, paths)
		for _, f := range selected {
			change(f, sure && allPlain(paths))
		}
		return err
	})
}

func (s *state) followAdd(g invocation, sure bool) {
	git := s.git
	switch {
	case g.Has("-n --dry-run"):
	case !g.only("-A --all -u --update -N --intent-to-add") || !arePaths(g.beforeDashes()):
		s.filesAfter = g.command
	default:
		sure = sure && !g.Has("-N --intent-to-add") && (len(g.Operands) > 0 || g.Has("-A --all -u --update"))
		s.step(g.Operands, sure, func(f *file, sure bool) {
			if !f.untracked || !g.Has("-u --update") {
				f.stage(git, sure)
			}
		})
	}
}

func (s *state) followCommit(g invocation, sure bool) {
	sure = sure && g.only("-a --all -m --message -F --file -C -c --author --date --fixup --squash --trailer --amend --no-edit "+
		"-n --no-verify -s --signoff -S --gpg-sign --no-gpg-sign --allow-empty --allow-empty-message --reset-author -o --only")
	if g.Has("-o --only") && len(g.Operands) == 0 {
		sure = false
	}
	s.moveHeads(g.command, "", g.Has("--amend"))
	if sure && len(g.Operands) == 0 {
		s.keepOnHead(s.merging)
	}
	s.step(g.Operands, sure, func(f *file, sure bool) {
		if sure {
			f.commit(g.Has("-a --all") || len(g.Operands) > 0)
		}
	})
}

func (s *state) followStash(g invocation, sure bool) {
	action, paths := "push", g.Operands
	if len(g.beforeDashes()) > 0 {
		action, paths = g.Operand(0), g.From(1)
	}
	place, placed := stashPlace(g)
	switch action {
	case "push", "save":
		if action == "save" {
			paths = nil
		}
		s.stashesAfter, s.reverted = g.command, g.command
		sure = sure && g.only("-m --message -u --include-untracked -a --all -k --keep-index --no-keep-index")
		s.step(paths, sure, func(f *file, sure bool) {
			if sure {
				f.stash(g.Has("-u --include-untracked -a --all"))
			}
		})
	case "apply":
		if s.filesAfter = g.command; sure && placed {
			s.applied = place
		}
	case "drop":
		if s.dropped = append(s.dropped, place); !sure || !placed {
			s.stashesAfter = g.command
		}
	case "clear":
		s.stashesAfter = g.command
	case "pop":
		s.filesAfter, s.stashesAfter = g.command, g.command
	default:
		s.loseTrack(g.command)
	}
}

func (s *state) followOverwrite(g invocation, sure bool) {
	o, err := s.overwriteOf(g)
	if err != nil {
		s.filesAfter, s.heads = g.command, []string{unknownHead}
		if g.sub == "reset" || g.Has("-B -C --force-create") {
			s.refsAfter = g.command
		}
		return
	}
	elsewhere, commit := o.source != "" && !isHead(o.source), ""
	if o.source != "" && !s.isFetched(o.source) {
		commit, _ = s.commit(o.source) // one that can't be told stays empty
	}
	switch {
	case o.disk:
		s.reverted = g.command
	case o.switches:
	case elsewhere: // what was committed becomes uncommitted
		s.filesAfter = g.command
	case o.index:
		s.step(o.paths, sure, (*file).unstage)
	}
	if elsewhere {
		s.arrivals = append(s.arrivals, arrival{g.command, commit})
	}
	switch {
	case o.switches:
		s.switchTo(g.command, o, commit, sure)
	case o.resets && elsewhere && sure:
		s.moveHeads(g.command, commit, true)
	case o.resets && elsewhere:
		s.moveHeads(g.command, "", true)
	}
}

// followMerge is for the commands that bring commits into the current branch. They keep uncommitted changes, though not always staged.
func (s *state) followMerge(g invocation, sure bool) {
	s.arrivals = append(s.arrivals, arrival{command: g.command})
	s.step(nil, false, (*file).unstage)
	merged := ""
	switch {
	case g.sub == "pull":
		s.followRefs(g, sure)
	case g.sub == "rebase" && len(g.Operands) > 1:
		s.switchTo(g.command, overwrite{source: g.Operand(1)}, "", sure)
	case g.sub == "rebase" && s.git.Rebasing() != "":
		s.switchTo(g.command, overwrite{source: s.git.Rebasing()}, "", sure)
	case g.sub == "merge" && sure && len(g.Operands) == 1 && allPlain(g.Operands) &&
		g.only("--squash --no-commit --ff --no-ff --ff-only --no-edit -m --message --no-verify"):
		merged, _ = s.commit(g.Operand(0)) // one that can't be told stays empty
	}
	if s.merging = ""; g.sub == "merge" && g.Has("--abort") {
		return
	}
	s.moveHeads(g.command, "", g.sub == "rebase" && g.Has("-i --interactive --onto --skip"))
	if g.Has("--squash --no-commit") {
		s.merging = merged
	} else {
		s.keepOnHead(merged)
	}
}
