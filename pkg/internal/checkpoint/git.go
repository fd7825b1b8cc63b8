package checkpoint

import (
	"errors"
	"io"
	"path/filepath"
	"slices"
	"sync"
	"time"

	"github.com/guard/guard/pkg/internal/repo"
)

// repository returns the checkout that the project lies in, or nil. A checkout
// nested in the project can be deleted with its .git, so it is never relied on.
func (p *project) repository() *repo.Repo {
	if !p.soughtRepo && p.root != "" {
		p.repo, p.soughtRepo = repo.Find(p.root), true
	}
	return p.repo
}

func inCheckout(r *repo.Repo, path string) string {
	relative, _ := filepath.Rel(r.Top, path) // both are absolute
	return relative
}

// gitStamp changes when git may have lost objects: by a collection, which repacks, or with its whole folder.
func (p *project) gitStamp() uint64 {
	if p.repository() == nil {
		return 0
	}
	packs, _ := lstat(p.repo.CommonDir + "/objects/pack") // its absence is a state too
	return mix(packs.inode, uint64(packs.changed))
}

// findInGit marks the files that git holds, without reading them. The index
// says which look untouched. Their blobs are the same bytes unless git
// converts them, which shows in their attributes or their size. If git fails,
// nothing is marked, and the files are copied.
func (p *project) findInGit(tasks []task) {
	r := p.repository()
	if r == nil || len(tasks) == 0 {
		return
	}
	var converted map[string]bool
	var convertedErr error
	var asking sync.WaitGroup
	asking.Go(func() { converted, convertedErr = r.Converted() })
	defer asking.Wait()

	prefix := ""
	if r.Top != p.root {
		prefix = inCheckout(r, p.root) + "/"
	}
	byPath := make(map[string]int32, len(tasks))
	for i, t := range tasks {
		byPath[prefix+string(t.path)] = int32(i)
	}
	type match struct {
		*task
		blob      Sum
		untouched bool
	}
	matches, blobs := make([]match, 0, len(tasks)), make([]string, 0, len(tasks))
	indexTime := r.IndexTime()
	err := r.Index(func(indexed repo.Indexed) {
		i, ok := byPath[string(indexed.Path)]
		var blob Sum
		if !ok || (len(indexed.Blob) > 2*len(blob)) != p.ledger.SHA256 || blob.UnmarshalText(indexed.Blob) != nil {
			return
		}
		t := &tasks[i]
		// A file that changed as late as the index did may have changed after git read it.
		untouched := t.Changed == indexed.Changed && t.Mark == markOf(indexed.Inode, indexed.Size, indexed.Modified) &&
			t.Changed < indexTime
		matches, blobs = append(matches, match{t, blob, untouched}), append(blobs, string(indexed.Blob))
	})
	if err != nil {
		return
	}
	sizes, err := r.Sizes(blobs)
	if asking.Wait(); err != nil || convertedErr != nil {
		return
	}
	for i, m := range matches {
		switch {
		case sizes[i] < 0:
		case m.untouched && sizes[i] == m.Size && !converted[prefix+string(m.path)]:
			m.Sum, m.Held, m.Flags = m.blob, inGit, m.Flags&^racy
		case m.untouched:
			m.Held |= throughGit
		case sizes[i] == m.Size:
			m.task.blob = m.blob
		}
	}
}

// copyFromGit copies old content that only git holds into the store, since git may collect it. What time
// does not allow is left for the next hook.
func (p *project) copyFromGit(deadline time.Time) {
	owed := slices.DeleteFunc(p.ledger.Owed, p.has)
	p.ledger.Owed = nil
	if len(owed) == 0 || p.repository() == nil {
		return
	}
	blobs := make([]string, len(owed))
	for i, v := range owed {
		blobs[i] = v.Sum.String()
	}
	_ = p.repo.Blobs(blobs, func(i int, _ int64, content io.Reader) error { // what git has lost, nobody can copy
		err := p.put(owed[i], content)
		switch {
		case err != nil && !errors.Is(err, errDamaged):
			p.ledger.Owed = owed[i:]
			p.warn(errStore.Error() + ": " + err.Error())
			return err
		case time.Now().After(deadline):
			p.ledger.Owed = owed[i+1:]
			return errTooSlow
		}
		return nil
	})
}

// markOnlyCopies sets OnlyCopy on each file whose old content git does not have.
func (p *project) markOnlyCopies(files []*File) {
	var blobs []string
	var asked []*File
	for _, f := range files {
		f.OnlyCopy = f.Before.hasContent() && f.Before.Size > 0 && !f.Before.sameContent(f.After)
		if f.OnlyCopy && p.repository() != nil {
			if f.Before.Held&throughGit != 0 {
				f.OnlyCopy = false
			} else if f.Before.Sum != (Sum{}) {
				blobs, asked = append(blobs, f.Before.Sum.String()), append(asked, f)
			}
		}
	}
	if len(asked) == 0 {
		return
	}
	if sizes, err := p.repo.Sizes(blobs); err == nil {
		for i, f := range asked {
			f.OnlyCopy = sizes[i] != f.Before.Size
		}
	}
}
