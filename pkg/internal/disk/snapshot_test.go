//go:build unix

package disk

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
)

func TestSnapshotResolvesAndThenStatsAsTheKernelDoes(t *testing.T) {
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
	if got := snapshot.Resolve("/"); got != "/" {
		t.Errorf("the root resolves to %q", got)
	}
	for _, path := range []string{
		"missing/a/b", "missing/../missing-not", "missing-not/file", "missing-not/file/a", "dangling/a", "link/file", "link/a/b",
	} {
		path = dir + "/" + path
		resolved := snapshot.Resolve(path)
		if want, err := filepath.EvalSymlinks(path); err == nil && resolved != want {
			t.Errorf("%s resolves to %s, want %s", path, resolved, want)
		}
		if unclean := snapshot.Resolve("/." + path); unclean != resolved {
			t.Errorf("%s resolves to %s, but to %s after /.", path, resolved, unclean)
		}
		_, got := snapshot.Stat(path)
		if _, want := os.Stat(path); fmt.Sprint(got) != fmt.Sprint(want) {
			t.Errorf("got %v, want %v", got, want)
		}
	}
}
