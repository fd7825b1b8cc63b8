package gitloss

import (
	"bytes"
	"maps"
	"path/filepath"
	"slices"
)

// inWorktree returns the state of the worktree that `git worktree remove` names.
func (s *state) inWorktree(g invocation) (*state, error) {
	if len(g.Operands) != 2 || !allPlain(g.Operands) || !g.only("-f --force") {
		return nil, errCannotTell
	}
	dir := s.resolve(s.git.Dir(), g.Operand(1))
	if s.Policy.LeavesWorktree {
		dir = s.git.Top
	}
	worktree := s.Policy.Git.From(dir)
	if worktree == nil || worktree.Top != dir || worktree.GitDir == worktree.CommonDir || worktree.HasSubmodules() {
		return nil, errCannotTell
	}
	return s.stateOf(worktree)
}

func (s *state) removeWorktree() {
	s.doubtAfter(s.filesAfter)
	w, err := s.uncommitted(true)
	if !s.ok(err) {
		return
	}
	for _, file := range slices.Sorted(maps.Keys(w)) {
		if f := w[file]; f.Edited || f.Staged {
			s.lose(file)
		}
	}
	for _, file := range s.strays(w, []string{"-d", "-x", "-ff"}, nil, true) {
		if w[file] != nil || !s.isCopyOfMain(file) {
			s.lose(file)
		}
	}
	heads := slices.Clone(s.heads)
	if !s.Policy.LeavesWorktree {
		heads = slices.DeleteFunc(heads, isAttached)
	}
	s.abandon(heads, "")
}

// isCopyOfMain reports whether the main checkout has the same small file, as it has when a dotenv file was copied into a worktree.
func (s *state) isCopyOfMain(file string) bool {
	here, main := s.git.Abs(file), filepath.Join(filepath.Dir(s.git.CommonDir), file)
	copied, haveCopy := s.readSmall(here)
	if !haveCopy {
		return false
	}
	original, haveOriginal := s.readSmall(main)
	return haveOriginal && bytes.Equal(copied, original) && s.Policy.Disk.Resolve(main) != here
}

func (s *state) readSmall(file string) ([]byte, bool) {
	const small = 1 << 20
	if info, err := s.Policy.Disk.Stat(file); err != nil || !info.Mode().IsRegular() || info.Size() > small {
		return nil, false
	}
	content, err := s.Policy.Disk.ReadFile(file)
	return content, err == nil
}
