//go:build !unix

package store

import "os"

// Without flock there is no queue: bbolt's own polled lock orders the writers.

func tryLock(*os.File) bool      { return true }
func blockOnLock(*os.File) error { return nil }
func unlock(*os.File)            {}

func (*lock) openForBolt(name string, flags int, perm os.FileMode) (*os.File, error) {
	return os.OpenFile(name, flags, perm)
}
