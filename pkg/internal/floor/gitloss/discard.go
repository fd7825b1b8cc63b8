package gitloss

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/repo"
	"github.com/guard/guard/pkg/internal/shell"
)

// discard notes what is lost to a command that writes over tracked files.
func (s *state) discard(g invocation) {
	o, err := s.overwriteOf(g)
	if !s.ok(err) || !o.disk {
		return
	}
	s.doubtAfter(s.filesAfter)
	if s.git.HasSubmodules() && (o.removes || !shell.In(strings.ToLower(s.setting("submodule.recurse"))+".", ". false. no. off. 0.")) {
		s.ok(errCannotTell)
	}
	w, err := s.uncommitted(false)
	if !s.ok(err) {
		return
	}
	selected, err := w.selected(s.git, o.paths)
	if !s.ok(err) {
		return
	}
	source, named := s.sourceOf(o), s.namesFiles(o.paths)
	for _, f := range selected {
		edits := f.Edited && (!o.sparesConflicts || !f.Conflicted) && !s.comesBack(f, source)
		staged := o.index && f.Staged && !source.keepsStaged(f)
		if edits || staged {
			s.loseUnlessOwn(f.Path, named, func() bool {
				return (!edits || s.owns(f.Path, f.base, f.Head)) && (!staged || s.ownsStaged(f))
			})
		}
		if f.Missing && !o.removes {
			s.makeWay(w, f.Path, f.Index, named)
		}
	}
	for _, d := range source.incoming {
		if d.From != "" && !d.Submodule {
			s.makeWay(w, d.Path, d.From, named)
		}
	}
	if o.source != "" && s.isFetched(o.source) && len(s.strays(w, []string{"-d", "-x", "-ff"}, widest(o.paths), len(o.paths) == 0)) > 0 {
		s.doubtAfter(s.fetched) // the fetched commits may have files by the same names
	}
	if o.resets || o.switches {
		s.leaveCommits(o, source.commit)
	}
}

// source is what a command writes, as far as it differs from the index.
type source struct {
	commit   string
	incoming []repo.Difference
	// exact holds the incoming blobs by path. It is nil if the line may yet change them.
	exact map[string]string
}

func (s *state) sourceOf(o overwrite) (from source) {
	if o.source == "" {
		return from
	}
	commit, err := s.commit(o.source)
	exact := err == nil && s.moved == nil && !s.isFetched(o.source)
	if err != nil && isHead(o.source) && s.refsAfter == nil {
		// Whatever moves HEAD puts its files on the disk, so only those that HEAD has now can meet something in their way.
		commit, err = s.existing("HEAD", errCannotTell)
	}
	if !s.ok(err) {
		return from
	}
	incoming, err := s.git.Incoming(commit, widest(o.paths))
	if from = (source{commit: commit, incoming: incoming}); s.ok(err) && exact {
		from.exact = map[string]string{}
		for _, d := range incoming {
			from.exact[d.Path] = d.From
		}
	}
	return from
}

// keepsStaged reports whether the source holds just what is staged.
func (from source) keepsStaged(f *file) bool {
	_, differs := from.exact[f.Path]
	return from.exact != nil && !differs && !f.touched
}

// comesBack reports whether the source holds just what an edit put on the disk.
func (s *state) comesBack(f *file, from source) bool {
	blob := from.exact[f.Path]
	return blob != "" && blob != f.Index && blob == s.git.BlobOnDisk(f.Path)
}

// makeWay notes the untracked and ignored files that are lost to writing blob at a path.
func (s *state) makeWay(w work, at, blob string, named bool) {
	obstacles, err := s.git.InTheWay(at)
	s.ok(err)
	for _, obstacle := range obstacles {
		if !w.isSecured(obstacle) && (obstacle != at || s.git.BlobOnDisk(at) != blob) && (!named || !s.owns(obstacle, "")) {
			s.lose(obstacle)
		}
	}
}

// leaveCommits notes the commits that are on no branch once HEAD has gone to target.
func (s *state) leaveCommits(o overwrite, target string) {
	switch {
	case target == "": // it is in doubt already
		return
	case o.creates != "" && s.isBranch(o.creates):
		if commit, err := s.commit(o.source); s.ok(err) {
			s.abandon([]string{o.creates}, commit)
		}
	case o.resets && !isHead(o.source):
		s.abandon(s.heads, target)
	}
	if o.switches && !isHead(o.source) {
		s.abandon(slices.DeleteFunc(slices.Clone(s.heads), isAttached), target)
	}
}

// namesFiles reports whether the paths pick files, and do not just stand for the whole checkout.
func (s *state) namesFiles(paths []shell.Word) bool {
	return len(paths) > 0 && !slices.ContainsFunc(paths, func(w shell.Word) bool {
		dir, name := s.git.Dir(), w.Text
		if rest, fromTop := strings.CutPrefix(name, everything); fromTop {
			dir, name = s.git.Top, rest
		} else if path.IsAbs(name) {
			dir = ""
		}
		return !w.Known || strings.HasPrefix(name, ":") || s.Policy.Disk.Resolve(strings.TrimRight(path.Join(dir, name), "*/")) == s.git.Top
	})
}

// owns reports whether a file is saved, and came from one of the blobs through this session's own calls alone.
func (s *state) owns(file string, bases ...string) bool {
	return s.Policy.Saved != nil && slices.ContainsFunc(slices.Compact(bases), func(base string) bool {
		// If only the mode has changed, nothing says who changed it.
		return base != s.git.BlobOnDisk(file) && s.Policy.Saved.OwnsFile(s.git.Abs(file), base)
	})
}

func (s *state) ownsStaged(f *file) bool {
	if !f.Edited && !f.Missing {
		return s.owns(f.Path, f.Head)
	}
	return s.ownsBlob(repo.Difference{Path: f.Path, From: f.Head, To: f.Index})
}

// ownsBlob is owns for content that is not on the disk. Who changed only a file's mode is not known.
func (s *state) ownsBlob(d repo.Difference) bool {
	return s.Policy.Saved != nil && d.From != d.To && s.Policy.Saved.OwnsBlob(s.git.Abs(d.Path), d.From, d.To)
}
