package store

import (
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	bolt "go.etcd.io/bbolt"

	"github.com/guard/guard/pkg/config"
)

var start = time.Date(2026, 1, 1, 0, 0, 0, 0, time.UTC)

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func open(t *testing.T, dir string) *DB {
	return Open(dir, func(warning string) { t.Errorf("warned: %s", warning) })
}

func put(t *testing.T, s Store, table Table, at time.Time, key string) {
	t.Helper()
	check(t, s.Update(at, func(tx Tx) { tx.Put(table, key, new(strings.Repeat("v", 500))) }))
}

func keys(t *testing.T, s Store, table Table, at time.Time) (keys []string) {
	t.Helper()
	check(t, s.View(at, func(tx Tx) { keys = tx.Keys(table) }))
	return keys
}

func TestRecordsLastFromTheirLatestPut(t *testing.T) {
	table := Table{"t", time.Hour, 100}
	for _, s := range []Store{open(t, t.TempDir()), Memory()} {
		for minute, key := range []string{"a", "b", "c", "a"} {
			put(t, s, table, start.Add(time.Duration(minute)*time.Minute), key)
		}
		if got := keys(t, s, table, start.Add(61*time.Minute)); !slices.Equal(got, []string{"a", "c"}) {
			t.Errorf("%T has %v", s, got)
		}
	}
}

func TestFileStopsGrowing(t *testing.T) {
	for name, table := range map[string]Table{"by expiry": {"t", 100 * time.Second, 1 << 30}, "by count": {"t", 1000 * time.Hour, 100}} {
		db := open(t, t.TempDir())
		var sizes []int64
		for i := range 3000 {
			put(t, db, table, start.Add(time.Duration(i)*time.Second), fmt.Sprint(i*7919%10007))
			if i == 999 || i == 2999 {
				info, err := os.Stat(db.path)
				check(t, err)
				sizes = append(sizes, info.Size())
			}
		}
		// At the start time nothing has expired, so this counts what is really in the file.
		if kept := len(keys(t, db, table, start)); sizes[1] > sizes[0] || kept < 90 || kept > 150 {
			t.Errorf("%s: sizes %v, with %d records", name, sizes, kept)
		}
	}
}

func TestOnePutSweepsOnlyAFewRecords(t *testing.T) {
	db, table := open(t, t.TempDir()), Table{"t", time.Hour, 1 << 30}
	check(t, db.Update(start, func(tx Tx) {
		for i := range 1000 {
			tx.Put(table, fmt.Sprint(i), &i)
		}
	}))
	put(t, db, table, start.Add(2*time.Hour), "late")
	if got := len(keys(t, db, table, start)); got != 1001-sweepSize {
		t.Errorf("%d records are left", got)
	}
}

func TestNewerFormatIsLeftUntouched(t *testing.T) {
	dir := t.TempDir()
	path := filepath.Join(dir, "state.db")
	file, err := bolt.Open(path, 0o600, nil)
	check(t, err)
	check(t, file.Update(func(tx *bolt.Tx) error {
		meta, _ := tx.CreateBucket([]byte(metaBucket))
		return meta.Put([]byte(formatKey), []byte("2"))
	}))
	check(t, file.Close())
	check(t, os.WriteFile(filepath.Join(dir, switchesName), []byte(`{"format": 2, "mode": "later"}`), 0o600))
	before, _ := os.ReadFile(path)

	stateErr := open(t, dir).Update(start, func(Tx) { t.Error("the transaction ran") })
	_, switchesErr := UpdateSwitches(dir, start, func(*config.Switches) { t.Error("the change ran") })
	if after, _ := os.ReadFile(path); !errors.Is(stateErr, errNewer) || !errors.Is(switchesErr, errNewer) || !bytes.Equal(before, after) {
		t.Errorf("got %v and %v", stateErr, switchesErr)
	}
}

func TestCallersPanicIsNotDamage(t *testing.T) {
	db, table := open(t, t.TempDir()), Table{"t", time.Hour, 10}
	put(t, db, table, start, "kept")
	defer func() {
		if cause, got := recover(), keys(t, db, table, start); cause != "bug" || !slices.Equal(got, []string{"kept"}) {
			t.Errorf("recovered %v, with %v stored", cause, got)
		}
	}()
	_ = db.Update(start, func(tx Tx) {
		tx.Delete(table, "kept")
		panic("bug")
	})
}

func TestParallelSwitchesAllLand(t *testing.T) {
	dir := t.TempDir()
	check(t, os.WriteFile(filepath.Join(dir, switchesName), []byte("{"), 0o600))
	var writers sync.WaitGroup
	for i := range 16 {
		writers.Go(func() {
			if _, err := UpdateSwitches(dir, start, func(s *config.Switches) {
				s.Sessions[fmt.Sprint(i)] = config.SessionSwitch{Mode: config.God, Set: start}
			}); err != nil {
				t.Error(err)
			}
		})
	}
	writers.Wait()
	switches, err := ReadSwitches(dir)
	if aside, _ := filepath.Glob(filepath.Join(dir, "*.damaged-*")); err != nil || len(switches.Sessions) != 16 || len(aside) != 1 {
		t.Errorf("got %v, %v, and set aside %v", switches, err, aside)
	}
}

func TestLogRotatesUnderParallelWriters(t *testing.T) {
	const writers, each = 8, 150
	dir, seen := t.TempDir(), map[string]int{}
	check(t, os.WriteFile(logPath(dir, 0), []byte(`{"event": "cut o`), 0o600))
	follower := NewLogReader(dir)
	defer follower.Close()
	check(t, follower.Read(func(LogEntry) { t.Error("half a line was read") }))

	var group sync.WaitGroup
	for w := range writers {
		group.Go(func() {
			for i := range each {
				if err := AppendLog(dir, LogEntry{Session: fmt.Sprint(w, "-", i), Call: strings.Repeat("x", 8<<10)}); err != nil {
					t.Error(err)
				}
			}
		})
	}
	group.Wait()
	check(t, follower.Read(func(entry LogEntry) { seen[entry.Session]++ }))
	info, err := os.Stat(logPath(dir, 2))
	check(t, err)
	if len(seen) != writers*each || info.Size() > maxLogSize+9<<10 || info.Mode().Perm() != 0o600 {
		t.Errorf("read %d entries, and the oldest file has %d bytes and mode %v", len(seen), info.Size(), info.Mode())
	}
	check(t, follower.Read(func(LogEntry) { t.Error("an entry was read twice") }))
}
