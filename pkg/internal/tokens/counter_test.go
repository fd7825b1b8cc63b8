package tokens

import (
	"bytes"
	"crypto/sha256"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
)

var soundTable = sync.OnceValue(buildTable)

// stateWith returns a state folder and the path of its table, which holds content.
func stateWith(t testing.TB, content []byte) (dir, path string) {
	t.Helper()
	dir = t.TempDir()
	path = filepath.Join(dir, tableName)
	if err := os.WriteFile(path, content, 0o600); err != nil {
		t.Fatal(err)
	}
	return dir, path
}

func wantSoundTable(t *testing.T, path string) {
	t.Helper()
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, soundTable()) {
		t.Fatalf("the saved table is not sound (%d bytes, %v)", len(got), err)
	}
}

func TestTableChangesOnlyWithItsEdition(t *testing.T) {
	const want = "6f3230306b000002 b8cb44f1652c57dc"
	if got := fmt.Sprintf("%x %.8x", uint64(edition), sha256.Sum256(soundTable())); got != want {
		t.Errorf("edition and digest are %q, want %q; if the table changed, raise edition so that saved ones are rebuilt", got, want)
	}
}

func TestFirstCountSavesTheTableForLaterCounters(t *testing.T) {
	dir := filepath.Join(t.TempDir(), "state", "guard")
	path := filepath.Join(dir, tableName)
	c := New(dir)
	if _, err := os.Stat(dir); !os.IsNotExist(err) {
		t.Fatalf("New touched the disk: %v", err)
	}
	wantLibraryCount(t, c, "hello world")
	wantSoundTable(t, path)
	if info, _ := os.Stat(dir); runtime.GOOS != "windows" && info.Mode().Perm() != 0o700 {
		t.Errorf("the folder has mode %v", info.Mode())
	}

	saved, _ := os.Stat(path)
	wantLibraryCount(t, New(dir), sourceText(t))
	if now, _ := os.Stat(path); !os.SameFile(saved, now) {
		t.Error("a sound table was rebuilt")
	}
}

func TestDamagedTableIsRebuilt(t *testing.T) {
	home, _ := locate("hello")
	at := int(home) * bucketSize
	for name, damage := range map[string]func(table) table{
		"empty":        func(table) table { return nil },
		"truncated":    func(b table) table { return b[:len(b)/2] },
		"flipped rank": func(b table) table { b[at] ^= 1; return b },
		"zeroed page":  func(b table) table { clear(b[at&^4095:][:4096]); return b },
		"shifted":      func(b table) table { return slices.Concat(b[4096:], b[:4096]) },
		"another edition": func(b table) table {
			for i := range uint64(bucketCount) {
				b.seal(i, edition+1)
			}
			return b
		},
	} {
		t.Run(name, func(t *testing.T) {
			dir, path := stateWith(t, damage(slices.Clone(soundTable())))
			wantLibraryCount(t, New(dir), "hello, unpronounceable world")
			wantSoundTable(t, path)
		})
	}
}

func TestAnyChangedByteFailsItsBucketsCheck(t *testing.T) {
	for i := uint64(0); i < bucketCount; i += 401 {
		b := *soundTable().bucket(i)
		for at := range b {
			for change := 1; change < 256; change++ {
				b[at] ^= byte(change)
				if checksum(&b, i, edition) == word(&b, checksumAt) {
					t.Fatalf("bucket %d passes with byte %d changed by %#x", i, at, change)
				}
				b[at] ^= byte(change)
			}
		}
	}
}

func TestTableCutShortWhileInUse(t *testing.T) {
	dir, path := stateWith(t, soundTable())
	c := New(dir)
	wantLibraryCount(t, c, "hello world")
	if err := os.Truncate(path, 0); err != nil {
		t.Fatal(err)
	}
	wantLibraryCount(t, c, sourceText(t))
}

func TestUnwritableFolderStillCounts(t *testing.T) {
	_, file := stateWith(t, nil)
	wantLibraryCount(t, New(filepath.Join(file, "below a file")), sourceText(t))
}

func TestRacingBuildersLeaveOneSoundTable(t *testing.T) {
	dir, text := t.TempDir(), sourceText(t)
	want := libraryCount(t, text)
	var group sync.WaitGroup
	for range 4 {
		c := New(dir)
		for range 2 {
			group.Go(func() {
				if got := c.Count(text); got != want {
					t.Errorf("Count = %d, want %d", got, want)
				}
			})
		}
	}
	group.Wait()
	wantSoundTable(t, filepath.Join(dir, tableName))
	if files, _ := os.ReadDir(dir); len(files) != 1 {
		t.Errorf("the folder holds %v", files)
	}
}

func TestLongTextIsEstimatedFromAllOfIt(t *testing.T) {
	random := seeded()
	part := func(alphabet string, size int) string { return compose(random, alphabets[alphabet], size) }
	for name, text := range map[string]string{
		"just over the limit": part("code", exactLimit+1),
		"dense at the end":    strings.Repeat("information ", exactLimit/10) + part("emoji", 300_000),
		"wide characters":     part("CJK", 500_000),
		"in step with parts":  strings.Repeat(strings.Repeat(" request", 512)+strings.Repeat("1,", 2048), sampleCount),
		"one run":             strings.Repeat("ab", exactLimit),
	} {
		got, exact := inMemory.Count(text), inMemory.countAll(text)
		if math.Abs(float64(got-exact)) > 0.03*float64(exact) {
			t.Errorf("%s: estimated %d, exactly %d", name, got, exact)
		}
	}
}

func BenchmarkCount(b *testing.B) {
	source := strings.Repeat(sourceText(b), 64)
	for _, bench := range []struct{ name, text string }{
		{"arguments", `{"filePath":"/home/dev/app/internal/server/handler.go","offset":120}`},
		{"16KB code", source[:16<<10]},
		{"16KB CJK", compose(seeded(), alphabets["CJK"], 16<<10)},
		{"1MB code", source[:1<<20]},
		{"128KiB ab", strings.Repeat("ab", exactLimit/2)},
		{"128KiB spaces", strings.Repeat(" ", exactLimit)},
	} {
		b.Run(bench.name, func(b *testing.B) {
			inMemory.Count(bench.text)
			for b.Loop() {
				inMemory.Count(bench.text)
			}
		})
	}
}

func BenchmarkBuildTable(b *testing.B) {
	for b.Loop() {
		buildTable()
	}
}
