// Package digest stands in for text that state must recognise but not keep.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
	"io"
)

// Sum is the first 64 bits of a SHA-256.
type Sum uint64

// Of returns the sum of a list of texts. Where one text ends is part of it.
func Of(parts ...string) Sum {
	hash := sha256.New()
	var buffer [sha256.Size]byte
	for _, part := range parts {
		hash.Write(binary.BigEndian.AppendUint64(buffer[:0], uint64(len(part))))
		for len(part) > 0 { // in pieces, since a string is copied to be hashed
			n := min(len(part), 4096)
			_, _ = io.WriteString(hash, part[:n])
			part = part[n:]
		}
	}
	return Sum(binary.BigEndian.Uint64(hash.Sum(buffer[:0])))
}
