package engine

import (
	"sync"
	"time"

	"github.com/guard/guard/pkg/internal/checkpoint"
)

// decisionPatience is how long a saving waits for its decision. Other hooks need the project's lock, which it holds meanwhile.
const decisionPatience = 50 * time.Millisecond

// A saving is a checkpoint in the background. It scans the project while the transaction decides whether the call will run, and
// saves files only once the call is admitted. The transaction never waits for it, so their two locks can't deadlock.
type saving struct {
	// admitted and actor are the decision. They are final once decided is closed.
	admitted bool
	actor    checkpoint.Actor
	decided  chan struct{}
	once     sync.Once
	// warnings is sent to when the work is over.
	warnings chan []string
}

// startSaving begins the call's checkpoint, before it is known whether the call will run. endSaving must follow.
func (x *exchange) startSaving() {
	s := &saving{decided: make(chan struct{}), warnings: make(chan []string, 1)}
	store, calls := x.checkpoints(), x.checkpointCalls()
	go func() { s.warnings <- begin(store, calls, s.decision) }()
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

// endSaving waits for the saving, if there is one, and reports whether it was admitted in time. If not, it has saved nothing.
func (x *exchange) endSaving() bool {
	s := x.saving
	if s == nil {
		return false
	}
	x.saving = nil
	s.giveUp()
	if warnings := <-s.warnings; s.admitted {
		x.warnings = append(x.warnings, warnings...)
	}
	return s.admitted
}

// save takes the checkpoint of a call that is known to run.
func (x *exchange) save() {
	x.warnings = append(x.warnings, begin(x.checkpoints(), x.checkpointCalls(), nil)...)
}

// begin saves each checkout in turn, and returns the warnings. admitted is as in checkpoint.Call.
func begin(store *checkpoint.Store, calls []checkpoint.Call, admitted func() (checkpoint.Actor, bool)) (warnings []string) {
	for _, call := range calls {
		call.Admitted = admitted
		warnings = append(warnings, guardedly(func() ([]string, error) { return store.Begin(call) })...)
	}
	return warnings
}
