package checkpoint

import (
	"io/fs"
	"path/filepath"
	"slices"
	"time"

	"github.com/guard/guard/pkg/internal/repo"
)

// Ref is a difference in a branch or a stash. Before and After are commits, or empty where there was none.
type Ref struct {
	Name    Path   `json:"name"`
	Before  string `json:"before,omitempty"`
	After   string `json:"after,omitempty"`
	Message string `json:"message,omitempty"`
}

// IsStash reports whether r is a stash, and not a branch.
func (r Ref) IsStash() bool { return r.Name == repo.StashRef }

// Lost reports whether a branch was deleted or a stash dropped.
func (r Ref) Lost() bool { return r.After == "" }

// key is the same for two states of one branch. Stashes all have one name, and never move.
func (r Ref) key() string {
	if r.IsStash() {
		return max(r.Before, r.After)
	}
	return string(r.Name)
}

// refsStamp changes whenever a branch or a stash may have. Git replaces a ref's file by a rename, so its folder tells.
func refsStamp(r *repo.Repo) uint64 {
	now, sum, steady := time.Now().UnixNano(), uint64(1), true
	add := func(path string) {
		if s, err := lstat(path); err == nil {
			sum, steady = mix(sum, s.stamp(now)), steady && !s.isRacy(now)
		}
	}
	for _, name := range [...]string{"packed-refs", "refs", "logs/refs/stash", "reftable"} {
		add(filepath.Join(r.CommonDir, name))
	}
	_ = filepath.WalkDir(filepath.Join(r.CommonDir, "refs", "heads"), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() {
			add(path)
		}
		return nil
	})
	if !steady {
		return 0
	}
	return sum
}

// refsAreStale reports whether git must be asked for the branches and stashes, and returns their present stamp.
func (p *project) refsAreStale() (stamp uint64, stale bool) {
	if p.repository() == nil {
		return 0, false
	}
	stamp = refsStamp(p.repo)
	return stamp, stamp == 0 || stamp != p.ledger.RefsStamp
}

// observeRefs returns how the branches and stashes differ from when they were
// last seen, and, unless that is known already, the list to store.
func (p *project) observeRefs(stamp uint64) (differences, current []Ref) {
	tips, err := p.repo.Tips()
	if err != nil { // they stay as they were last seen
		return nil, nil
	}
	current = []Ref{}
	for _, tip := range tips {
		current = append(current, Ref{Name: Path(tip.Ref), After: tip.Commit, Message: tip.Message})
	}
	p.ledger.RefsStamp = stamp
	var old []Ref
	if !readRecord(p.file("refs"), &old) {
		return nil, current
	}
	if slices.Equal(old, current) {
		return nil, nil
	}
	for i := range old {
		old[i].Before, old[i].After = old[i].After, ""
	}
	return mergeRefs(append(old, current...)), current
}

// mergeRefs joins differences, given from the oldest, into one for each branch or stash.
func mergeRefs(refs []Ref) (merged []Ref) {
	places := map[string]int{}
	for _, r := range refs {
		if i, ok := places[r.key()]; ok {
			merged[i].After = r.After
		} else {
			places[r.key()], merged = len(merged), append(merged, r)
		}
	}
	return slices.DeleteFunc(merged, func(r Ref) bool { return r.Before == r.After })
}
