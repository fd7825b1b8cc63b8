//go:build unix

package tokens

import (
	"os"
	"syscall"
)

// mapTable maps the file at path for the life of the process. It returns nil
// unless that is a file of a table's size.
func mapTable(path string) table {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // a named pipe must not stall the hook
	if err != nil {
		return nil
	}
	defer func() { _ = file.Close() }()
	if info, err := file.Stat(); err != nil || info.Size() != tableSize {
		return nil
	}
	data, err := syscall.Mmap(int(file.Fd()), 0, tableSize, syscall.PROT_READ, syscall.MAP_SHARED)
	if err != nil {
		return nil
	}
	return data
}
