// Package store keeps what guard writes to its state folder: the database of
// sessions and caches, the person's switches, and the log.
package store

import "time"

// Table is a set of records that expire. The database holds only what can be
// lost, so a full table drops old records rather than refuse new ones.
type Table struct {
	Name string
	// TTL is how long a record lasts after it was last put.
	TTL time.Duration
	// Max bounds the number of records.
	Max int
}

// Tx reads and writes records. A storage fault inside it abandons the
// transaction, and is reported by the Store.
type Tx interface {
	// Get reads a record into the pointer into, and reports whether there was one.
	Get(table Table, key string, into any) bool
	// Put writes the record that value points to.
	Put(table Table, key string, value any)
	Delete(table Table, key string)
	// Keys lists the table's live records, the most recently put first.
	Keys(table Table) []string
}

// Store runs transactions, one writer at a time. The function may be run
// again after a fault, so it must set its results, not add to them.
type Store interface {
	Update(now time.Time, change func(Tx)) error
	View(now time.Time, read func(Tx)) error
}
