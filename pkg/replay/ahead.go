package replay

import "iter"

// A batch ends at maxBatch items or maxBatchBytes, so that handing it over is
// cheap and holding it is too.
const (
	maxBatch      = 128
	maxBatchBytes = 256 << 10
)

// ahead yields what items does, which meanwhile runs on in another goroutine by
// up to two batches. size gives the bytes that an item holds.
func ahead[T any](items iter.Seq2[T, error], size func(T) int) iter.Seq2[T, error] {
	type result struct {
		item T
		err  error
	}
	return func(yield func(T, error) bool) {
		batches, stopped := make(chan []result, 1), make(chan struct{})
		defer close(stopped)
		go func() {
			defer close(batches)
			batch, bytes := make([]result, 0, maxBatch), 0
			send := func() bool {
				select {
				case batches <- batch:
					batch, bytes = make([]result, 0, maxBatch), 0
					return true
				case <-stopped:
					return false
				}
			}
			for item, err := range items {
				batch, bytes = append(batch, result{item, err}), bytes+size(item)
				if (len(batch) == maxBatch || bytes >= maxBatchBytes) && !send() {
					return
				}
			}
			send()
		}()
		for batch := range batches {
			for _, r := range batch {
				if !yield(r.item, r.err) {
					return
				}
			}
		}
	}
}
