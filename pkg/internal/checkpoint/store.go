// Package checkpoint saves a project's files around each call, so that what
// the call did can be taken back. docs/undo.md states the promises.
//
// A store is a folder of:
//
//	format               the format's version; also the lock that eviction takes alone
//	usage                about how large the store is
//	objects/ab/cdef…     content, whole and named by its Sum, shared by all projects
//	projects/ID/manifest every path as the last scan saw it
//	projects/ID/ledger   the calls that are running, and paths seen since that scan
//	projects/ID/refs     the branches and stashes as last seen
//	projects/ID/journal  the changes, one record a line
//	projects/ID/lock     held while the project is looked at or restored
//
// Content is written before the journal names it, and the journal before the
// manifest forgets the old state. So a kill can list a change twice, but not lose it.
package checkpoint

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"time"
)

// Format is the version of the store's layout.
const Format = 1

// patience bounds the wait for a lock, and a scan, to keep a hook within the time that hosts allow it.
const patience = 5 * time.Second

// Options are a store's bounds and surroundings. Paths are absolute.
type Options struct {
	StateDir, Home string
	TempDirs       []string
	// MaxFileSize and MaxSize are in bytes, and MaxFiles bounds a scan.
	MaxFileSize, MaxSize int64
	MaxFiles             int
	MaxAge               time.Duration
	Exclude              []string
	// Budget is how long one hook may spend saving. Zero means two seconds.
	Budget time.Duration
	// scanPatience is patience, but in tests.
	scanPatience time.Duration
}

// Store holds the checkpoints of all projects. Processes may share one.
type Store struct {
	options Options
	dir     string
}

// Dir returns the store's folder in a state folder.
func Dir(stateDir string) string { return filepath.Join(stateDir, "checkpoints") }

// New returns a store. It opens nothing until it is used.
func New(options Options) *Store {
	options.Budget, options.scanPatience = cmp.Or(options.Budget, 2*time.Second), cmp.Or(options.scanPatience, patience)
	return &Store{options: options, dir: Dir(options.StateDir)}
}

var errBusy = errors.New("another guard process is holding it")

// lock opens and locks a file. Closing it, or the end of the process, unlocks it.
func lock(path string, exclusive bool, wait time.Duration) (*os.File, error) {
	file, err := os.OpenFile(path, readFlags|os.O_RDWR|os.O_CREATE, 0o600)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(filepath.Dir(path), 0o700); err == nil {
			file, err = os.OpenFile(path, readFlags|os.O_RDWR|os.O_CREATE, 0o600)
		}
	}
	if err != nil {
		return nil, err
	}
	for start := time.Now(); !tryLock(file, exclusive); time.Sleep(time.Millisecond + time.Since(start)/100) {
		if time.Since(start) > wait {
			return nil, errors.Join(fmt.Errorf("%s: %w", path, errBusy), file.Close())
		}
	}
	return file, nil
}

// enter locks the store, shared unless objects are to be removed. A store of a newer format is left untouched.
func (s *Store) enter(exclusive bool, wait time.Duration) (*os.File, error) {
	file, err := lock(filepath.Join(s.dir, "format"), exclusive, wait)
	if err != nil {
		return nil, err
	}
	text, err := io.ReadAll(io.NewSectionReader(file, 0, 16))
	switch format, _ := strconv.Atoi(strings.TrimSpace(string(text))); {
	case format > Format:
		err = fmt.Errorf("%s has format %d, and this guard knows only %d: update guard", s.dir, format, Format)
	case format != Format && err == nil:
		if err = file.Truncate(0); err == nil {
			_, err = file.WriteAt([]byte(strconv.Itoa(Format)+"\n"), 0)
		}
	}
	if err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}

// Prune empties the store, and returns how many bytes that freed.
func (s *Store) Prune() (freed int64, err error) {
	held, err := s.enter(true, patience)
	if err != nil {
		return 0, err
	}
	defer held.Close()
	freed = sizeOf(s.dir)
	// Projects go first, so that none is left to name content that is gone.
	for _, name := range [...]string{"projects", "objects", "usage"} {
		err = errors.Join(err, os.RemoveAll(filepath.Join(s.dir, name)))
	}
	return freed - sizeOf(s.dir), err
}

func sizeOf(dir string) (size int64) {
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error { // what can't be read is not counted
		if s, err := lstat(path); err == nil && s.kind == Regular {
			size += onDisk(s.size)
		}
		return nil
	})
	return size
}
