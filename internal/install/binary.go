package install

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Binary returns the path that this process was started by. It keeps symlinks,
// because a package manager's link outlives the version that it points to.
func Binary() (string, error) {
	running, err := os.Executable()
	if err != nil {
		return "", err
	}
	if path, err := exec.LookPath(os.Args[0]); err == nil && sameFile(path, running) {
		return filepath.Abs(path)
	}
	return running, nil
}

// CheckBinary returns an error if hooks could not rely on path.
func CheckBinary(path string) error {
	// "go run" builds into go-build<n>/b<n>/exe, and caches in <SHA-256>-d.
	dir := filepath.Base(filepath.Dir(path))
	if dir == "exe" && strings.Contains(path, "go-build") || len(dir) == 66 && strings.HasSuffix(dir, "-d") {
		return fmt.Errorf(`%s is a temporary binary of "go run", which Go will delete; run "go install ." and install with the guard that it builds`, path)
	}
	if !utf8.ValidString(path) || strings.ContainsFunc(path, unicode.IsControl) {
		return fmt.Errorf("the path %q can't be written into settings; move guard to a plainer one", path)
	}
	return nil
}

func sameFile(a, b string) bool {
	infoA, errA := os.Stat(a)
	infoB, errB := os.Stat(b)
	return errA == nil && errB == nil && os.SameFile(infoA, infoB)
}
