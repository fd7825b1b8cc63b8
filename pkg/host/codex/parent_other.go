//go:build !darwin

package codex

import (
	"os"
	"strconv"
	"strings"
)

// parentArgs returns the parent process's command line, or nothing if it is hidden.
func parentArgs() []string {
	data, _ := os.ReadFile("/proc/" + strconv.Itoa(os.Getppid()) + "/cmdline") // unreadable is hidden
	return strings.FieldsFunc(string(data), func(r rune) bool { return r == 0 })
}
