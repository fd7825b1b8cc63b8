//go:build !unix

package store

import "time"

// processorTime is not measured here, so watch never gives up.
func processorTime() time.Duration { return 0 }
