package replay

import (
	"errors"
	"iter"
	"sync/atomic"
	"testing"
	"testing/synctest"
)

// numbers yields 0 to n-1, every seventh with an error, and counts what it has yielded.
func numbers(n int, yielded *atomic.Int64) iter.Seq2[int, error] {
	return func(yield func(int, error) bool) {
		for i := range n {
			var err error
			if yielded.Add(1); i%7 == 0 {
				err = errors.New("a fault")
			}
			if !yield(i, err) {
				return
			}
		}
	}
}

func TestAheadKeepsEveryItemInOrder(t *testing.T) {
	for _, n := range []int{0, 1, maxBatch, 10*maxBatch + 3} {
		next := 0
		for i, err := range ahead(numbers(n, new(atomic.Int64)), func(int) int { return 1 }) {
			if i != next || (err != nil) != (i%7 == 0) {
				t.Fatalf("item %d of %d is %d, %v", next, n, i, err)
			}
			next++
		}
		if next != n {
			t.Errorf("got %d items, want %d", next, n)
		}
	}
}

// synctest also fails the test if the goroutine outlives it.
func TestAheadHoldsFewLargeItemsAndStops(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var yielded atomic.Int64
		for range ahead(numbers(1000, &yielded), func(int) int { return maxBatchBytes }) {
			if synctest.Wait(); yielded.Load() != 3 {
				t.Errorf("%d items were read, want the one in hand and two more", yielded.Load())
			}
			break
		}
	})
}
