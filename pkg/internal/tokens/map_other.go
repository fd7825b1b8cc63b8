//go:build !unix

package tokens

import "os"

// mapTable reads the file at path. It returns nil unless that is a file of a
// table's size.
func mapTable(path string) table {
	data, err := os.ReadFile(path)
	if err != nil || len(data) != tableSize {
		return nil
	}
	return data
}
