package gitloss

import (
	"github.com/guard/guard/pkg/internal/shell"
)

// followGit notes what a git command does. sure says that it will have succeeded.
func (s *state) followGit(c *shell.Command, sure bool) {
	switch g, there := parse(c), s.checkoutOf(c); {
	case there == nil:
		s.loseTrack(c)
	case s.Policy.Disk.Resolve(there.CommonDir) != s.Policy.Disk.Resolve(s.git.CommonDir):
	case there.Top != s.git.Top: // worktrees share their branches and stashes
		if !shell.In(g.Sub, "worktree add clean restore fetch") {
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
	if !shell.In(g.Sub, "add commit") {
		s.applied = -1
	}
	switch g.Sub {
	case "add":
		s.followAdd(g, sure)
	case "commit":
		s.followCommit(g, sure)
	case "stash":
		s.followStash(g, sure)
	case "reset", "checkout", "switch", "restore":
		s.followOverwrite(g, sure)
	case "clean":
		s.reverted = g.Command
	case "merge", "pull", "rebase", "cherry-pick", "revert":
		s.followMerge(g, sure)
	case "fetch", "push", "branch", "tag":
		s.followRefs(g, sure)
	case "rm", "mv", "apply", "update-index", "submodule":
		s.filesAfter = g.Command
	default:
		if g.Sub != "worktree" || !g.Is("remove prune") {
			s.loseTrack(g.Command)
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
	case !g.only("-A --all -u --update -N --intent-to-add") || !arePaths(g.BeforeDashes()):
		s.filesAfter = g.Command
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
	s.moveHeads(g.Command, "", g.Has("--amend"))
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
	if len(g.BeforeDashes()) > 0 {
		action, paths = g.Operand(0), g.From(1)
	}
	place, placed := stashPlace(g)
	switch action {
	case "push", "save":
		if action == "save" {
			paths = nil
		}
		s.stashesAfter, s.reverted = g.Command, g.Command
		sure = sure && g.only("-m --message -u --include-untracked -a --all -k --keep-index --no-keep-index")
		s.step(paths, sure, func(f *file, sure bool) {
			if sure {
				f.stash(g.Has("-u --include-untracked -a --all"))
			}
		})
	case "apply":
		if s.filesAfter = g.Command; sure && placed {
			s.applied = place
		}
	case "drop":
		if s.dropped = append(s.dropped, place); !sure || !placed {
			s.stashesAfter = g.Command
		}
	case "clear":
		s.stashesAfter = g.Command
	case "pop":
		s.filesAfter, s.stashesAfter = g.Command, g.Command
	default:
		s.loseTrack(g.Command)
	}
}

func (s *state) followOverwrite(g invocation, sure bool) {
	o, err := s.overwriteOf(g)
	if err != nil {
		s.filesAfter, s.heads = g.Command, []string{unknownHead}
		if g.Sub == "reset" || g.Has("-B -C --force-create") {
			s.refsAfter = g.Command
		}
		return
	}
	elsewhere, commit := o.source != "" && !isHead(o.source), ""
	if o.source != "" && !s.isFetched(o.source) {
		commit, _ = s.commit(o.source) // one that can't be told stays empty
	}
	switch {
	case o.disk:
		s.reverted = g.Command
	case o.switches:
	case elsewhere: // what was committed becomes uncommitted
		s.filesAfter = g.Command
	case o.index:
		s.step(o.paths, sure, (*file).unstage)
	}
	if elsewhere {
		s.arrivals = append(s.arrivals, arrival{g.Command, commit})
	}
	switch {
	case o.switches:
		s.switchTo(g.Command, o, commit, sure)
	case o.resets && elsewhere && sure:
		s.moveHeads(g.Command, commit, true)
	case o.resets && elsewhere:
		s.moveHeads(g.Command, "", true)
	}
}

// followMerge is for the commands that bring commits into the current branch. They keep uncommitted changes, though not always staged.
func (s *state) followMerge(g invocation, sure bool) {
	s.arrivals = append(s.arrivals, arrival{command: g.Command})
	s.step(nil, false, (*file).unstage)
	merged := ""
	switch {
	case g.Sub == "pull":
		s.followRefs(g, sure)
	case g.Sub == "rebase" && len(g.Operands) > 1:
		s.switchTo(g.Command, overwrite{source: g.Operand(1)}, "", sure)
	case g.Sub == "rebase" && s.git.Rebasing() != "":
		s.switchTo(g.Command, overwrite{source: s.git.Rebasing()}, "", sure)
	case g.Sub == "merge" && sure && len(g.Operands) == 1 && allPlain(g.Operands) &&
		g.only("--squash --no-commit --ff --no-ff --ff-only --no-edit -m --message --no-verify"):
		merged, _ = s.commit(g.Operand(0)) // one that can't be told stays empty
	}
	if s.merging = ""; g.Sub == "merge" && g.Has("--abort") {
		return
	}
	s.moveHeads(g.Command, "", g.Sub == "rebase" && g.Has("-i --interactive --onto --skip"))
	if g.Has("--squash --no-commit") {
		s.merging = merged
	} else {
		s.keepOnHead(merged)
	}
}
