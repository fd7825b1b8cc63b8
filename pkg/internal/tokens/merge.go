package tokens

import "slices"

// A merger byte-pair encodes pieces, reusing its memory from one to the next.
// A piece starts as one part per byte, each named by its offset.
type merger struct {
	parts []part
	// pairs is a tournament tree. Leaf len(parts)+i is the rank of part i joined
	// to its successor, above the offset i; each inner node is the lesser of its
	// children. The root, pairs[1], is thus the leftmost pair of lowest rank,
	// and a merge costs the logarithm of the piece's length.
	pairs []uint64
}

type part struct{ previous, end int32 }

// count returns how many parts are left when no two neighbours form a token.
func (m *merger) count(t table, piece string) int {
	size := int32(len(piece))
	m.parts = slices.Grow(m.parts[:0], len(piece))[:size]
	m.pairs = slices.Grow(m.pairs[:0], 2*len(piece))[:2*size]
	for i := range size {
		m.parts[i] = part{previous: i - 1, end: i + 1}
		rank := uint32(noRank)
		if i+1 < size {
			rank = t.rank(piece[i : i+2])
		}
		m.pairs[size+i] = pair(rank, i)
	}
	for node := size - 1; node > 0; node-- {
		m.pairs[node] = min(m.pairs[2*node], m.pairs[2*node+1])
	}

	left := len(piece)
	for ; m.pairs[1]>>32 != noRank; left-- {
		first := int32(m.pairs[1])
		second := m.parts[first].end
		end := m.parts[second].end
		m.parts[first].end = end
		withNext := uint32(noRank)
		if end < size {
			m.parts[end].previous = first
			withNext = t.rank(piece[first:m.parts[end].end])
		}
		if previous := m.parts[first].previous; previous >= 0 {
			m.setRank(previous, t.rank(piece[previous:end]))
		}
		m.setRank(second, noRank)
		m.setRank(first, withNext)
	}
	return left
}

func (m *merger) setRank(at int32, rank uint32) {
	node, least := len(m.parts)+int(at), pair(rank, at)
	for ; node > 0 && m.pairs[node] != least; node /= 2 {
		m.pairs[node] = least
		least = min(least, m.pairs[node^1])
	}
}

func pair(rank uint32, at int32) uint64 {
	return uint64(rank)<<32 | uint64(at)
}
