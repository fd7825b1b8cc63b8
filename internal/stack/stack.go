// Package stack spares a short-lived process the cost of growing a stack.
package stack

// Reserve grows the calling goroutine's stack to what a hook needs. Go would
// double it three times, and each time read its tables for every frame, from
// pages of the binary that nothing else touches.
func Reserve() { frame(-1) }

// frame has a large frame, which it writes to only if it is given an index.
//
//go:noinline
func frame(index int) byte {
	if index < 0 {
		return 0
	}
	var room [24 << 10]byte
	room[index]++
	return room[index/2]
}
