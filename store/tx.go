package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"sync/atomic"
	"time"

	bolt "go.etcd.io/bbolt"
)

// boltTx keeps each table in a bucket. A value is its expiry, in Unix
// nanoseconds as 8 big-endian bytes, followed by JSON. A bucket's sequence
// number counts its records.
type boltTx struct {
	tx  *bolt.Tx
	now time.Time
	// inCaller stays false if a method panics, which marks the panic as damage.
	inCaller *atomic.Bool
}

const expirySize = 8

// sweepSize is how many records each new one pays to have checked for expiry.
// Only new records make a table grow, so this bounds it with no long pause.
const sweepSize = 16

func (t *boltTx) guarded(operation func()) {
	t.inCaller.Store(false)
	operation()
	t.inCaller.Store(true)
}

// must panics on an error that only a damaged file can cause.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func expiry(value []byte) time.Time { return time.Unix(0, int64(binary.BigEndian.Uint64(value))) }

func (t *boltTx) Get(table Table, key string, into any) (found bool) {
	t.guarded(func() {
		if bucket := t.tx.Bucket([]byte(table.Name)); bucket != nil {
			value := bucket.Get([]byte(key))
			if found = value != nil && t.now.Before(expiry(value)); found {
				must(json.Unmarshal(value[expirySize:], into))
			}
		}
	})
	return found
}

func (t *boltTx) Put(table Table, key string, value any) {
	data, err := json.Marshal(value)
	must(err)
	record := binary.BigEndian.AppendUint64(make([]byte, 0, expirySize+len(data)), uint64(t.now.Add(table.TTL).UnixNano()))
	t.guarded(func() {
		bucket, err := t.tx.CreateBucketIfNotExists([]byte(table.Name))
		must(err)
		if bucket.Get([]byte(key)) == nil {
			t.sweep(table, bucket)
			must(bucket.SetSequence(bucket.Sequence() + 1))
		}
		must(bucket.Put([]byte(key), append(record, data...)))
	})
}

func (t *boltTx) Delete(table Table, key string) {
	t.guarded(func() {
		if bucket := t.tx.Bucket([]byte(table.Name)); bucket != nil && bucket.Get([]byte(key)) != nil {
			remove(bucket, []byte(key))
		}
	})
}

func (t *boltTx) Keys(table Table) []string {
	live := map[string]time.Time{}
	t.guarded(func() {
		if bucket := t.tx.Bucket([]byte(table.Name)); bucket != nil {
			must(bucket.ForEach(func(key, value []byte) error {
				if t.now.Before(expiry(value)) {
					live[string(key)] = expiry(value)
				}
				return nil
			}))
		}
	})
	return newestFirst(live)
}

// sweep goes on from where the last one stopped. It removes the expired
// records that it meets, and the oldest of them if the table is full.
func (t *boltTx) sweep(table Table, bucket *bolt.Bucket) {
	meta, place := t.tx.Bucket([]byte(metaBucket)), []byte("sweep:"+table.Name)
	var expired [][]byte
	var oldest []byte
	var oldestExpiry time.Time

	cursor := bucket.Cursor()
	key, value := cursor.Seek(meta.Get(place))
	for range min(sweepSize, bucket.Sequence()) {
		if key == nil {
			if key, value = cursor.First(); key == nil {
				break
			}
		}
		if expires := expiry(value); !t.now.Before(expires) {
			expired = append(expired, bytes.Clone(key))
		} else if oldest == nil || expires.Before(oldestExpiry) {
			oldest, oldestExpiry = bytes.Clone(key), expires
		}
		key, value = cursor.Next()
	}
	must(meta.Put(place, bytes.Clone(key)))

	for _, key := range expired {
		remove(bucket, key)
	}
	if oldest != nil && bucket.Sequence() >= uint64(table.Max) {
		remove(bucket, oldest)
	}
}

func remove(bucket *bolt.Bucket, key []byte) {
	must(bucket.Delete(key))
	must(bucket.SetSequence(max(bucket.Sequence(), 1) - 1))
}
