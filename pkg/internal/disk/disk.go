// Package disk is the layers' only view of the file system. It is handed in,
// so that a test or a replay can put another in its place.
package disk

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"github.com/guard/guard/internal/regularfile"
)

// Disk answers questions about absolute paths. It never changes a file.
type Disk interface {
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)
	ReadFile(path string) ([]byte, error)
	// ReadStart returns the first size bytes of a file, or all of a shorter one.
	ReadStart(path string, size int64) ([]byte, error)
	// Resolve follows every symlink in path, a dangling one too. The part of
	// the path that does not exist is kept as it is.
	Resolve(path string) string
}

// Real is the machine's own file system.
type Real struct{}

func (Real) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (Real) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (Real) ReadFile(path string) ([]byte, error)       { return regularfile.ReadFile(path) }

func (Real) ReadStart(path string, size int64) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer file.Close()
	return io.ReadAll(io.LimitReader(file, size))
}

// maxLinks is Linux's own limit, past which the path opens nothing.
const maxLinks = 40

func (Real) Resolve(path string) string { return resolve(path, os.Readlink) }

func resolve(path string, readlink func(string) (string, error)) string {
	const separator = string(filepath.Separator)
	volume := filepath.VolumeName(path)
	resolved, rest := volume+separator, path[len(volume):]
	// Until a link is met, each step of a clean path is a prefix of it, so no string has to be made.
	direct := filepath.IsAbs(path) && filepath.Clean(path) == path && path != resolved
	for links := 0; rest != "" && links <= maxLinks; direct = direct && links == 0 {
		var name, next string
		if name, rest, _ = strings.Cut(strings.TrimLeft(rest, separator), separator); direct {
			next = strings.TrimSuffix(path[:len(path)-len(rest)], separator)
		} else {
			next = filepath.Join(resolved, name)
		}
		target, err := readlink(next)
		switch {
		case os.IsNotExist(err) && direct:
			return path
		case os.IsNotExist(err):
			return filepath.Join(next, rest)
		case err != nil:
			resolved = next
			continue
		case filepath.IsAbs(target):
			resolved = volume + separator
		}
		rest = target + separator + rest
		links++
	}
	return filepath.Join(resolved, rest)
}

// Empty is a file system with nothing on it.
type Empty struct{}

func (Empty) Stat(string) (fs.FileInfo, error)        { return nil, fs.ErrNotExist }
func (Empty) ReadDir(string) ([]fs.DirEntry, error)   { return nil, fs.ErrNotExist }
func (Empty) ReadFile(string) ([]byte, error)         { return nil, fs.ErrNotExist }
func (Empty) ReadStart(string, int64) ([]byte, error) { return nil, fs.ErrNotExist }
func (Empty) Resolve(path string) string              { return filepath.Clean(path) }

// Within reports whether the clean path is dir or lies below it.
func Within(path, dir string) bool {
	rest, ok := strings.CutPrefix(path, dir)
	return ok && dir != "" && (rest == "" || os.IsPathSeparator(rest[0]) || os.IsPathSeparator(dir[len(dir)-1]))
}
