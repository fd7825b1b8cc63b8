package disk

import (
	"io/fs"
	"os"
	"syscall"
)

// Snapshot is the machine's file system as it was when each path was first
// asked about. One call asks about the same folders dozens of times. It is for
// one goroutine, and its zero value is ready.
type Snapshot struct {
	Real
	links    memo[string]
	infos    memo[fs.FileInfo]
	listings memo[[]fs.DirEntry]
}

func (s *Snapshot) Stat(path string) (fs.FileInfo, error) { return s.infos.of(path, s.stat) }

// stat does not ask the kernel about what lies below a folder that is known to be missing.
func (s *Snapshot) stat(path string) (fs.FileInfo, error) {
	for i := range min(len(path), maxPath) {
		if os.IsPathSeparator(path[i]) && os.IsNotExist(s.links[path[:i]].err) {
			return nil, &fs.PathError{Op: "stat", Path: path, Err: syscall.ENOENT}
		}
	}
	return os.Stat(path)
}

// ReadDir lists each folder once. Callers share the result, and must not change it.
func (s *Snapshot) ReadDir(path string) ([]fs.DirEntry, error) {
	return s.listings.of(path, os.ReadDir)
}

func (s *Snapshot) Resolve(path string) string { return resolve(path, s.readlink) }

func (s *Snapshot) readlink(path string) (string, error) {
	if s.links == nil {
		s.links = make(memo[string], 32) // self-protection alone asks about nearly as many
	}
	return s.links.of(path, os.Readlink)
}

// A memo starts anew when it holds maxAnswers, and keeps none for a path past maxPath.
const (
	maxAnswers = 2048
	maxPath    = 1024
)

type memo[T any] map[string]answer[T]

type answer[T any] struct {
	value T
	err   error
}

func (m *memo[T]) of(path string, ask func(string) (T, error)) (T, error) {
	a, known := (*m)[path]
	if known {
		return a.value, a.err
	}
	if a.value, a.err = ask(path); len(path) <= maxPath {
		if *m == nil || len(*m) == maxAnswers {
			*m = memo[T]{}
		}
		(*m)[path] = a
	}
	return a.value, a.err
}
