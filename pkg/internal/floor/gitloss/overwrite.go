package gitloss

import (
	"cmp"

	"github.com/guard/guard/pkg/internal/shell"
)

// overwrite is what reset, checkout, switch, restore and their kin do, in one form.
type overwrite struct {
	// source is the revision that the files come from, or "" for the index.
	source string
	// paths limit it. With none it takes the whole checkout.
	paths []shell.Word
	// disk says that it writes over edits, and index that it writes over what is staged.
	disk, index bool
	// removes says that the files are deleted, with none put in their place.
	removes bool
	// sparesConflicts is set for the choice of one side of a conflict, which is ordinary work.
	sparesConflicts bool
	// resets says that the current branch moves to source, and switches that HEAD does, by way of the branch creates if there is one.
	resets, switches bool
	creates          string
	detaches         bool
}

// overwriteOf reads the command, and fails on any flag or word whose meaning it is not sure of.
func (s *state) overwriteOf(g invocation) (o overwrite, err error) {
	understood := arePaths(g.BeforeDashes())
	switch g.Sub {
	case "reset":
		o, err = s.revisionAndPaths(g)
		o.source, o.disk, o.index, o.resets = cmp.Or(o.source, "HEAD"), g.Has("--hard"), !g.Has("--soft"), len(o.paths) == 0
		understood = understood && g.only("--hard --mixed --soft --no-recurse-submodules")
	case "read-tree":
		o = overwrite{source: g.Operand(0), disk: true, index: true}
		understood = len(g.Operands) == 1 && allPlain(g.Operands) && g.only("--reset -u") && g.Has("-u")
	case "checkout", "switch":
		o, err = s.checkout(g)
		understood = understood && g.only("-f --force --discard-changes -b -B -c -C --create --force-create -d --detach --no-track "+
			"--ours --theirs -2 -3 --overlay --no-overlay --no-recurse-submodules")
	case "restore":
		source, given := g.Value("-s --source")
		o = overwrite{source: source.Text, paths: g.Operands, index: g.Has("-S --staged"), sparesConflicts: g.Has("--ours --theirs -2 -3")}
		if o.disk = !o.index || g.Has("-W --worktree"); o.index {
			o.source = cmp.Or(o.source, "HEAD")
		}
		understood = understood && len(o.paths) > 0 && (!given || isPlain(source)) &&
			g.only("-s --source -S --staged -W --worktree --ours --theirs -2 -3 --overlay --no-overlay")
	case "checkout-index":
		o = overwrite{paths: g.Operands, disk: true}
		understood = understood && g.only("-f --force -a --all -u --index")
	case "rm":
		o = overwrite{paths: g.Operands, disk: true, index: true, removes: true}
		understood = understood && len(o.paths) > 0 && g.only("-f --force -r --ignore-unmatch")
	case "apply":
		return s.reversal(g)
	default:
		understood = false
	}
	if err == nil && !understood {
		err = errCannotTell
	}
	return o, err
}

func (s *state) checkout(g invocation) (o overwrite, err error) {
	created, creates := g.Value("-b -B -c -C --create --force-create")
	if creates || g.Sub == "switch" || g.Has("-d --detach") || g.Operand(0) == "-" && len(g.Operands) == 1 {
		if o.source = g.Operand(0); len(g.Operands) > 1 || !allPlain(g.Operands) || creates && !isPlain(created) {
			return o, errCannotTell
		}
	} else if o, err = s.revisionAndPaths(g); len(o.paths) > 0 {
		o.disk, o.index, o.sparesConflicts = true, o.source != "", g.Has("--ours --theirs -2 -3")
		return o, err
	}
	forced := g.Has("-f --force --discard-changes")
	o.source, o.creates, o.detaches = cmp.Or(o.source, "HEAD"), created.Text, g.Has("-d --detach")
	o.disk, o.index, o.switches = forced, forced, true
	return o, err
}

// revisionAndPaths sorts the operands of checkout and reset as git does: with no --, the first is a revision if it can be.
func (s *state) revisionAndPaths(g invocation) (overwrite, error) {
	switch {
	case len(g.Operands) == 0, g.Dashes == 0, g.Dashes < 0 && !isPlain(g.Operands[0]):
		return overwrite{paths: g.Operands}, nil
	case g.Dashes > 1 || !isPlain(g.Operands[0]):
		return overwrite{}, errCannotTell
	}
	withRevision := overwrite{source: g.Operand(0), paths: g.From(1)}
	if _, made := s.tips[g.Operand(0)]; made || g.Dashes == 1 {
		return withRevision, nil
	}
	if commit, err := s.git.Commit(g.Operand(0)); commit != "" || err != nil {
		return withRevision, err
	}
	if matching, err := s.git.Matching([]string{g.Operand(0)}); len(matching) == 0 && err == nil {
		return withRevision, nil // a remote's branch, or one that is yet to be fetched
	}
	return overwrite{paths: g.Operands}, nil
}

// reversal reads `git diff [HEAD] [PATH...] | git apply -R`.
func (s *state) reversal(g invocation) (overwrite, error) {
	writers := g.Command.Input.Writers
	if len(writers) != 1 || len(g.Operands) > 0 || !g.only("-R --reverse") {
		return overwrite{}, errCannotTell
	}
	diff := parse(writers[0])
	if !s.worksHere(writers[0]) || diff.Sub != "diff" || !diff.only("--binary") || !arePaths(diff.BeforeDashes()) {
		return overwrite{}, errCannotTell
	}
	o, err := s.revisionAndPaths(diff)
	if o.disk = true; o.source != "" && o.source != "HEAD" {
		return o, errCannotTell
	}
	return o, err
}
