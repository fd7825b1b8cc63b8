package engine

import (
	"slices"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/digest"
	"github.com/guard/guard/pkg/internal/loop"
)

// after redacts a call's output, then counts and hashes it, then appends to it.
func (x *exchange) after() hook.Reply {
	if x.request.Implied {
		return x.afterImplied()
	}
	output, removed, trailer := x.redactOutput()
	sum, leak := digest.Of(output), x.leak(removed)
	var notes []string
	var saved bool
	x.transact(func() { x.count(output) }, func() {
		x.noteMarker(output, removed)
		notes = []string{trailer}
		call, first := x.settle()
		if saved = call.Saved; first {
			x.note(leak...)
			finished := loop.Finished{
				Call: x.call, ID: x.identity, Output: sum, Text: output, Failed: x.request.Failed, Reads: call.Reads, Describe: x.describe,
			}
			loopNote := x.loopGuard().Observe(&x.session.Loop, finished)
			notes = append(notes, call.Banner, loopNote, x.childReport(output), x.status(), x.wrapUp())
		}
	})
	if saved && x.saves() {
		x.lineage.Session = x.request.SessionID
		notes = slices.Insert(notes, 1, x.compare())
	}

	reply := hook.Reply{Redacted: removed}
	if text := paragraphs(notes...); text != "" {
		reply.Notes = "\n\n" + text
		reply.Output = new(output + reply.Notes)
	}
	return reply
}

// owesCount reports whether the call's tokens are needed, and not yet counted.
func (x *exchange) owesCount() bool {
	return x.request.Hook == hook.After && !x.request.Failed && x.agent.profile != nil && !x.counted
}

func (x *exchange) count(output string) {
	if x.owesCount() {
		x.tokens, x.counted = x.Tokens(x.request.Args, output), true
	}
}

// settle ends the call, and reports whether this is the first that guard hears of its end.
func (x *exchange) settle() (call openCall, first bool) {
	if x.stampSettled() {
		return call, false
	}
	s, key := x.session, x.callID()^x.identity
	call, open := x.takeOpen()
	switch {
	case open:
		s.release(call)
	case x.request.CallID != "" && slices.Contains(s.Settled, key):
		return call, false
	default: // it ran with no before, or params has released it
		call.Ticket.Produces, call.Saved = x.call.Kind == hook.KindEdit, x.mayChangeFiles()
		if claim, refused := x.claim(); refused == nil {
			call.Claim = claim
		} else {
			call.Claim = x.agent.budget(x.request.SessionID).ClaimOf(x.request.Tool)
		}
	}
	x.noteSettled()
	s.Discipline.Finish(call.Ticket, x.call, x.request.Failed)
	if !x.request.Failed {
		s.Capacity.Spend(call.Claim)
		x.agent.budget(x.request.SessionID).Settle(&s.Capacity, x.tokens)
	}
	return call, true
}

func (x *exchange) status() string {
	if x.agent.profile == nil || x.request.Failed {
		return ""
	}
	return x.agent.budget(x.request.SessionID).Status(x.session.Capacity)
}
