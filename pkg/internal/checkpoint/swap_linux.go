package checkpoint

import "golang.org/x/sys/unix"

// swap gives each of two files the other's name, in one step.
func swap(a, b string) error {
	return unix.Renameat2(unix.AT_FDCWD, a, unix.AT_FDCWD, b, unix.RENAME_EXCHANGE)
}
