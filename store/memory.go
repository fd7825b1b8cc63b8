package store

import (
	"maps"
	"reflect"
	"slices"
	"time"
)

// Memory returns a Store that is thrown away with the process, for one
// goroutine. Records are copied shallowly, and only the recently used are kept.
func Memory() Store { return &memory{recent: map[memoryKey]memoryRecord{}} }

// generation is how many records a Memory store holds at least.
const generation = 2048

type memory struct {
	now           time.Time
	recent, older map[memoryKey]memoryRecord
}

type memoryKey struct{ table, key string }

type memoryRecord struct {
	value   reflect.Value
	expires time.Time
}

func (m *memory) Update(now time.Time, change func(Tx)) error {
	m.now = now
	change(m)
	return nil
}

func (m *memory) View(now time.Time, read func(Tx)) error { return m.Update(now, read) }

func (m *memory) Get(table Table, key string, into any) bool {
	record, ok := m.recent[memoryKey{table.Name, key}]
	if !ok {
		record, ok = m.older[memoryKey{table.Name, key}]
	}
	if !ok || !m.now.Before(record.expires) {
		return false
	}
	reflect.ValueOf(into).Elem().Set(record.value)
	return true
}

func (m *memory) Put(table Table, key string, value any) {
	if len(m.recent) >= generation {
		m.older, m.recent = m.recent, map[memoryKey]memoryRecord{}
	}
	m.recent[memoryKey{table.Name, key}] = memoryRecord{reflect.ValueOf(value).Elem(), m.now.Add(table.TTL)}
}

func (m *memory) Delete(table Table, key string) {
	delete(m.recent, memoryKey{table.Name, key})
	delete(m.older, memoryKey{table.Name, key})
}

func (m *memory) Keys(table Table) []string {
	live := map[string]time.Time{}
	for _, records := range []map[memoryKey]memoryRecord{m.older, m.recent} {
		for key, record := range records {
			if key.table == table.Name && m.now.Before(record.expires) {
				live[key.key] = record.expires
			}
		}
	}
	return newestFirst(live)
}

func newestFirst(expiries map[string]time.Time) []string {
	keys := slices.Sorted(maps.Keys(expiries))
	slices.SortStableFunc(keys, func(a, b string) int { return expiries[b].Compare(expiries[a]) })
	return keys
}
