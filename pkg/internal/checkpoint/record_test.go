package checkpoint

import (
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func TestSwappedRecordsAreReadBackWhateverTheirSizes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger")
	for _, size := range []int{100, 50_000, 50_000, 3000, 10, 10, 5000, 0} {
		want := strings.Repeat("a", size)
		if err := swapRecord(path, want); err != nil {
			t.Fatal(err)
		}
		if got := ""; !readRecord(path, &got) || got != want {
			t.Errorf("wrote %d bytes, and read %d", size, len(got))
		}
		if file, _ := lstat(path); file.perm != 0o600 || file.size > onDisk(int64(len(encodeRecord(want)))) {
			t.Errorf("a record of %d bytes is in a file of %d, with the permissions %o", size, file.size, file.perm)
		}
	}
}

func TestAReaderWithNoLockAlwaysGetsAWholeRecord(t *testing.T) {
	path := filepath.Join(t.TempDir(), "ledger")
	write := func(i int) {
		if err := swapRecord(path, strings.Repeat(string(rune('a'+i%26)), i%7*5000)); err != nil {
			t.Error(err)
		}
	}
	write(0)
	var done atomic.Bool
	var readers sync.WaitGroup
	for range 4 {
		readers.Go(func() {
			for !done.Load() {
				if !readRecord(path, new(string)) {
					t.Error("a record was taken for damaged")
					return
				}
			}
		})
	}
	for i := range 3000 {
		write(i)
	}
	done.Store(true)
	readers.Wait()
}

func TestASpareThatIsASymlinkIsNotWrittenThrough(t *testing.T) {
	dir := t.TempDir()
	path, target := filepath.Join(dir, "ledger"), filepath.Join(dir, "target")
	if err := os.Symlink(target, filepath.Join(dir, unfinishedPrefix+"ledger")); err != nil {
		t.Fatal(err)
	}
	if got := ""; swapRecord(path, "new") != nil || !readRecord(path, &got) || got != "new" {
		t.Errorf("read %q", got)
	}
	if _, err := os.Lstat(target); err == nil {
		t.Error("the symlink's target was written")
	}
}
