// Package stack spares a short-lived process the growing of its goroutines' stacks.
package stack

// size makes the stack 64 KiB, since the runtime rounds it up to a power of two.
const size = 48 << 10

// Reserve grows the caller's stack to what a hook needs. Left alone, a stack doubles several times, and each time the runtime
// looks up every frame on it in tables that a new process has yet to page in. Call it first, while there are few frames.
func Reserve() { withLargeFrame(false) }

// withLargeFrame makes the runtime find room for its frame. Unless touch is set, no page of that room is used.
//
//go:noinline
func withLargeFrame(touch bool) {
	if touch {
		var room [size]byte
		keep(room[:])
	}
}

//go:noinline
func keep([]byte) {}
