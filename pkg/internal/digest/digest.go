// Package digest stands in for text that state must recognise but not keep.
package digest

import (
	"crypto/sha256"
	"encoding/binary"
)

// Sum is the first 64 bits of a SHA-256.
type Sum uint64

// Of returns the sum of a list of texts. Where one text ends is part of it.
func Of(parts ...string) Sum {
	hash := sha256.New()
	var buffer [512]byte // texts pass through it, so that a long one is never copied whole
	for _, part := range parts {
		hash.Write(binary.BigEndian.AppendUint64(buffer[:0], uint64(len(part))))
		for part != "" {
			n := copy(buffer[:], part)
			hash.Write(buffer[:n])
			part = part[n:]
		}
	}
	return Sum(binary.BigEndian.Uint64(hash.Sum(buffer[:0])))
}
