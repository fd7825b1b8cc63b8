//go:build unix

package disk

import (
	"fmt"
	"os"
	"testing"
)

func TestSnapshotStatsAsTheKernelDoesOncePathsAreResolved(t *testing.T) {
	dir := t.TempDir()
	for _, err := range []error{
		os.Mkdir(dir+"/missing-not", 0o700), os.WriteFile(dir+"/missing-not/file", nil, 0o600),
		os.Symlink("missing", dir+"/dangling"), os.Symlink("missing-not", dir+"/link"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	var snapshot Snapshot
	for _, path := range []string{
		"missing/a/b", "missing/../missing-not", "missing-not/file", "missing-not/file/a", "dangling/a", "link/file", "link/a/b",
	} {
		path = dir + "/" + path
		snapshot.Resolve(path)
		_, got := snapshot.Stat(path)
		if _, want := os.Stat(path); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
