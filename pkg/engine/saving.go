package engine

import (
	"errors"
	"sync"
	"time"

	"github.com/guard/guard/pkg/internal/checkpoint"
)

// decisionPatience is how long a saving waits for its decision. Other hooks need the project's lock, which it holds meanwhile.
const decisionPatience = 2 * time.Millisecond

// A saving is a checkpoint in the background. It scans the project while the transaction decides whether the call will run, and
// saves files only once the call is admitted. The transaction never waits for it, so their two locks can't deadlock.
type saving struct {
	// admitted and actor are the decision. They are final once decided is closed.
	admitted bool
	actor    checkpoint.Actor
	decided  chan struct{}
	once     sync.Once
	// warnings and begun are the outcome. They are final once work is over.
	warnings []string
	begun    bool
	work     sync.WaitGroup
}

// startSaving begins the call's checkpoint, before it is known whether the call will run. endSaving must follow.
func (x *exchange) startSaving() {
	s := &saving{decided: make(chan struct{})}
	store, calls := x.checkpoints(), x.checkpointCalls()
	s.work.Go(func() { s.warnings, s.begun = begin(store, calls, s.decision) })
	x.saving = s
}

// decision waits until the call is admitted or the saving is given up.
func (s *saving) decision() (checkpoint.Actor, bool) {
	select {
	case <-s.decided:
	case <-time.After(decisionPatience):
		s.giveUp()
	}
	return s.actor, s.admitted
}

// admit lets the saving go on, unless it has been given up. s may be nil.
func (s *saving) admit(actor checkpoint.Actor) {
	if s != nil {
		s.once.Do(func() {
			s.admitted, s.actor = true, actor
			close(s.decided)
		})
	}
}

func (s *saving) giveUp() { s.once.Do(func() { close(s.decided) }) }

// endSaving waits for the saving, if there is one, and reports whether the call now has its checkpoint.
func (x *exchange) endSaving() bool {
	s := x.saving
	if s == nil {
		return false
	}
	x.saving = nil
	s.giveUp()
	if s.work.Wait(); s.admitted {
		x.warnings = append(x.warnings, s.warnings...)
	}
	return s.admitted && s.begun
}

// save takes the checkpoint of a call that is known to run.
func (x *exchange) save() {
	warnings, _ := begin(x.checkpoints(), x.checkpointCalls(), nil)
	x.warnings = append(x.warnings, warnings...)
}

// begin saves each checkout in turn. admitted is as in checkpoint.Call. If an early start comes to nothing, begun is false.
func begin(store *checkpoint.Store, calls []checkpoint.Call, admitted func() (checkpoint.Actor, bool)) (warnings []string, begun bool) {
	begun = true
	for _, call := range calls {
		call.Admitted = admitted
		warnings = append(warnings, guardedly(func() ([]string, error) {
			said, err := store.Begin(call)
			if errors.Is(err, checkpoint.ErrNotBegun) {
				begun, err = false, nil
			}
			return said, err
		})...)
	}
	return warnings, begun
}
