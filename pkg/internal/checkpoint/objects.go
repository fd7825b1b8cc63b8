package checkpoint

import (
	"bytes"
	"crypto/sha1"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash"
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

var (
	errDamaged  = errors.New("its saved copy is damaged")
	errNoCopy   = errors.New("guard has no copy of it")
	errUnsteady = errors.New("it changed while it was being read")
)

// hasher computes a Sum.
type hasher struct{ hash.Hash }

func (p *project) newHasher(size int64) hasher {
	h := sha1.New()
	if p.ledger.SHA256 {
		h = sha256.New()
	}
	fmt.Fprintf(h, "blob %d\x00", size)
	return hasher{h}
}

func (h hasher) sum() Sum { return Sum(h.Sum(nil)) }

func (s *Store) objectPath(sum Sum) string {
	name := sum.String()
	return s.dir + "/objects/" + name[:2] + "/" + name[2:]
}

// has reports whether the store has an object. A power cut leaves one short, which this notices.
func (s *Store) has(v Version) bool {
	object, err := lstat(s.objectPath(v.Sum))
	return err == nil && object.kind == Regular && object.size == v.Size
}

// copyChecked copies content, and fails unless it is that of v.
func (p *project) copyChecked(to io.Writer, content io.Reader, v Version) error {
	h := p.newHasher(v.Size)
	if _, err := io.Copy(io.MultiWriter(to, h), io.LimitReader(content, v.Size+1)); err != nil {
		return err
	}
	if h.sum() != v.Sum {
		return errDamaged
	}
	return nil
}

// put stores the content of v.
func (p *project) put(v Version, content io.Reader) error {
	err := replaceFile(p.objectPath(v.Sum), func(to io.Writer) error { return p.copyChecked(to, content, v) })
	if err == nil {
		p.written.Add(onDisk(v.Size))
	}
	return err
}

// onDisk is about the room that a file takes.
func onDisk(size int64) int64 { return (size + 4095) &^ 4095 }

// replaceFile writes a private file so that a kill leaves the old content or
// the new. It does not wait for the disk: whatever is read back is checked.
func replaceFile(path string, write func(io.Writer) error) error {
	dir := filepath.Dir(path)
	file, err := os.CreateTemp(dir, unfinishedPrefix)
	if errors.Is(err, fs.ErrNotExist) {
		if err = os.MkdirAll(dir, 0o700); err == nil {
			file, err = os.CreateTemp(dir, unfinishedPrefix)
		}
	}
	if err != nil {
		return err
	}
	if err = errors.Join(write(file), file.Close()); err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name())
	}
	return err
}

// unfinishedPrefix starts the name of a file that nothing reads, and that eviction may remove.
const unfinishedPrefix = "unfinished-"

// fetch writes the content of v, from the store or else from git. The content
// is checked as it goes, so after an error what was written must be thrown away.
func (p *project) fetch(to io.Writer, v Version) error {
	if v.Sum == (Sum{}) {
		return errNoCopy
	}
	if file, err := os.OpenFile(p.objectPath(v.Sum), readFlags, 0); err == nil {
		defer file.Close()
		return p.copyChecked(to, file, v)
	}
	result := errNoCopy
	if r := p.repository(); r != nil {
		_ = r.Blobs([]string{v.Sum.String()}, func(_ int, _ int64, content io.Reader) error { // if git fails, there is no copy
			result = p.copyChecked(to, content, v)
			return nil
		})
	}
	return result
}

// check reports whether v can be restored. It drops a damaged object, so that git's or a new one can take its place.
func (p *project) check(v Version) error {
	err := p.fetch(io.Discard, v)
	if errors.Is(err, errDamaged) && os.Remove(p.objectPath(v.Sum)) == nil {
		if p.recheck.Store(true); p.fetch(io.Discard, v) == nil {
			return nil
		}
	}
	return err
}

// openContent opens a file, or a symlink's target text.
func openContent(path string, kind Kind) (io.ReadSeeker, func(), error) {
	if kind == Symlink {
		target, err := os.Readlink(path)
		return bytes.NewReader([]byte(target)), func() {}, err
	}
	file, err := os.OpenFile(path, readFlags, 0)
	return file, func() { _ = file.Close() }, err
}
