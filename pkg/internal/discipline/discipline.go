// Package discipline answers whether a subagent is making progress.
//
// A call counts when it is admitted, so parallel calls cannot overshoot.
package discipline

import (
	"fmt"
	"slices"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/digest"
)

const (
	// budgetsPerSession keeps a parent from resuming one subagent for ever.
	budgetsPerSession = 3
	// rememberedReads keeps a session's record, which every hook decodes, small.
	rememberedReads = 64
)

// State is one subagent's progress.
type State struct {
	// Calls counts the current brief's calls, and Total the session's.
	Calls int `json:"calls,omitempty"`
	Total int `json:"total,omitempty"`
	// Streak counts the reads since the last produce that succeeded.
	Streak      int         `json:"streak,omitempty"`
	Reads       []read      `json:"reads,omitempty"`
	Deliverable Deliverable `json:"deliverable,omitzero"`
}

// read is a native read whose result the agent has.
type read struct {
	Fingerprint digest.Sum `json:"fingerprint"`
	// Scope is the file or folder that was read, and Stamp its size and time.
	Scope digest.Sum `json:"scope"`
	Stamp digest.Sum `json:"stamp,omitempty"`
	Times int        `json:"times"`
}

// Violation is a rule that a call breaks.
type Violation struct {
	Guard                string
	observation, forcing string
}

// Refusal is the result of a call that is not run.
func (v *Violation) Refusal() string { return "DENIED: " + v.observation + "\n" + v.forcing }

// Banner is appended to the result of a call that runs anyway.
func (v *Violation) Banner() string { return "[⚠ GUARD:" + v.Guard + "] " + v.forcing }

// Evaluate returns the first rule that the action breaks, or nil. It changes nothing.
func (s *State) Evaluate(rules config.Rules, a Action) *Violation {
	violation := func(guard, observation, next string) *Violation {
		if s.spent(rules) {
			next = "make no more calls, and give your final answer with what you have"
		}
		return &Violation{guard, observation, fmt.Sprintf("[budget %d/%s | deliverable=%s | reads_since_produce=%d] NEXT: %s",
			s.Calls, rules.Budget, s.Deliverable.status(), s.Streak, next)}
	}
	delivers := s.Deliverable.deliveredBy(a)
	owed := s.Deliverable.Label != "" && !s.Deliverable.Ran
	produce := "write or edit a file, or give your final answer"
	if owed {
		produce = "run the deliverable (" + s.Deliverable.Label + "), or write or edit a file towards it"
	}
	switch selfScript := s.selfScript(rules, a); {
	case a.kind == finish:
		return nil
	case selfScript != "":
		return violation("anti_self_script", "this call is an ad-hoc script ("+selfScript+"), not work on the task.",
			"change the task's own files with the edit tools, or run the project's own build or test command")
	case hook.Limit(s.Calls) >= rules.Budget:
		return violation("iteration_cap", fmt.Sprintf("the budget of %s calls is spent.", rules.Budget), "")
	case s.spent(rules):
		return violation("iteration_cap", fmt.Sprintf("this session has spent all %d of its budgets of %s calls.", budgetsPerSession, rules.Budget), "")
	case a.read.Fingerprint != 0 && hook.Limit(s.timesSeen(a.read)) >= rules.SameOpRetryCap:
		return violation("redundant_read", "you already have the result of this "+a.call.Tool+" of "+a.call.Paths[0]+", and nothing has changed it.",
			"use the result that you have, and "+produce)
	case a.kind == reads && hook.Limit(s.Streak) >= rules.ReadDraftCap && (!owed || !delivers):
		return violation("read_budget", fmt.Sprintf("%d reads in a row have produced nothing, and the limit is %s.", s.Streak, rules.ReadDraftCap), produce)
	case rules.DeliverableFirst && owed && a.kind != produces && !delivers && !s.Deliverable.readBy(a):
		return violation("deliverable_first", "the deliverable ("+s.Deliverable.Label+") has not run yet, and it comes first.", produce)
	}
	return nil
}

func (s *State) spent(rules config.Rules) bool {
	return hook.Limit(s.Calls) >= rules.Budget || hook.Limit(s.Total/budgetsPerSession) >= rules.Budget
}

func (s *State) timesSeen(r read) int {
	if i := s.indexOf(r.Fingerprint); i >= 0 && s.Reads[i].Stamp == r.Stamp {
		return s.Reads[i].Times
	}
	return 0
}

func (s *State) indexOf(fingerprint digest.Sum) int {
	return slices.IndexFunc(s.Reads, func(r read) bool { return r.Fingerprint == fingerprint })
}

// Ticket is what is kept of an admitted call until it ends.
type Ticket struct {
	Counted  bool       `json:"counted,omitempty"`
	Produces bool       `json:"produces,omitempty"`
	Delivers bool       `json:"delivers,omitempty"`
	Read     digest.Sum `json:"read,omitempty"`
}

// Admit counts an action that is about to run.
func (s *State) Admit(a Action) Ticket {
	if a.kind == finish {
		return Ticket{}
	}
	s.Calls++
	s.Total++
	if a.kind == reads {
		s.Streak++
	}
	if a.kind == produces { // now, for a read that is issued in the same turn
		s.forget(a.call)
	}
	if seen := a.read; seen.Fingerprint != 0 {
		seen.Times = s.timesSeen(seen) + 1
		s.Reads = append(slices.DeleteFunc(s.Reads, func(r read) bool { return r.Fingerprint == seen.Fingerprint }), seen)
		s.Reads = s.Reads[max(len(s.Reads)-rememberedReads, 0):]
	}
	return Ticket{Counted: true, Produces: a.kind == produces, Delivers: s.Deliverable.deliveredBy(a), Read: a.read.Fingerprint}
}

// Finish takes note of how an admitted call ended.
func (s *State) Finish(t Ticket, call hook.Call, failed bool) {
	if t.Delivers && (!failed || call.Kind == hook.KindShell) {
		s.Deliverable.Ran = true
	}
	if t.Produces || call.Tool == "task" {
		s.forget(call)
	}
	if failed {
		s.Abandon(t)
	} else if t.Produces {
		s.Streak = 0
	}
}

// Abandon takes note of an admitted call that gave no result.
func (s *State) Abandon(t Ticket) {
	if i := s.indexOf(t.Read); i >= 0 {
		s.Reads[i].Times = max(s.Reads[i].Times-1, 0)
	}
}

// Refund uncounts an admitted command that a later layer refused.
func (s *State) Refund(t Ticket) {
	if t.Counted {
		s.Calls, s.Total = max(s.Calls-1, 0), max(s.Total-1, 0)
	}
}

// forget drops the reads whose result the call could change.
func (s *State) forget(call hook.Call) {
	if call.Kind != hook.KindEdit || len(call.Paths) == 0 {
		s.Reads = nil
	}
	if len(s.Reads) > 0 {
		scopes := scopesOver(call.Paths)
		s.Reads = slices.DeleteFunc(s.Reads, func(r read) bool { return scopes[r.Scope] })
	}
}

// Compact forgets every read, as the agent just has.
func (s *State) Compact() { s.Reads = nil }

// Rebrief starts a new budget and streak.
func (s *State) Rebrief() { *s = State{Total: s.Total} }
