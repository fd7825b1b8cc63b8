package store

import (
	"fmt"
	"sync/atomic"
	"time"
)

const (
	watchInterval = 50 * time.Millisecond
	// A hook's transaction takes bbolt under a millisecond, and a listing of a
	// full file under a second.
	maxWriteWork = 400 * time.Millisecond
	maxReadWork  = 3 * time.Second
)

// watch gives up on a transaction that never ends: bbolt trusts its pages, and
// a damaged one can send it round a cycle. It goes by processor time spent
// outside the caller's code, so that neither a slow disk nor a busy machine
// is taken for damage.
func watch(writable bool, transaction func(inCaller *atomic.Bool) error) error {
	var inCaller atomic.Bool
	done, panicked := make(chan error, 1), make(chan any, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				panicked <- cause
			}
		}()
		done <- transaction(&inCaller)
	}()

	allowed := maxReadWork
	if writable {
		allowed = maxWriteWork
	}
	for last := time.Duration(0); allowed > 0; {
		select {
		case err := <-done:
			return err
		case cause := <-panicked:
			panic(cause)
		case <-time.After(watchInterval):
		}
		now := processorTime()
		if last > 0 && !inCaller.Load() {
			allowed -= now - last
		}
		last = now
	}
	return fmt.Errorf("%w (its pages never end)", errDamaged)
}
