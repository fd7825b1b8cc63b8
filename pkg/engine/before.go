package engine

import (
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/store"
)

// before judges a call that is about to run. The first refusal wins, a refused
// call spends nothing, and a model is asked last, with no lock held.
// Files are saved only for a call that will run, though the scan for them starts early.
func (x *exchange) before() (reply hook.Reply) {
	if x.request.Implied {
		return x.beforeImplied()
	}
	prepare := func() {
		x.endSaving() // the call is being inspected anew
		x.inspect()
		if x.finding == nil && x.tampering == nil && x.excess() == "" && x.saves() && x.mayChangeFiles() {
			x.startSaving()
		}
	}
	x.transact(prepare, func() {
		x.recogniseRepeat()
		refusal := firstRefusal(
			x.staleTurn,
			x.dispatchGate,
			x.tooLarge,
			x.selfProtection,
			x.floor,
			x.brokenConfig,
			x.markerWrite,
			x.runLimit,
			x.handedBack,
			x.repeatsLoop,
			x.capacity,
			x.discipline,
			x.permission,
		)
		if refusal != nil {
			reply = x.refuse(refusal)
		} else {
			reply = x.admit()
		}
	})
	if x.awaitsVerdict {
		reply = x.classify(reply)
	}
	if saved := x.endSaving(); reply.Verdict != hook.Deny && x.admitted.Saved && !saved {
		x.save()
	}
	return reply
}

// A layer returns its refusal of the call, or nil. It changes no state; what
// it learns about a call that may run goes in the ruling.
type layer func() *hook.Reply

func firstRefusal(layers ...layer) *hook.Reply {
	for _, layer := range layers {
		if refusal := layer(); refusal != nil {
			return refusal
		}
	}
	return nil
}

// ruling is what the layers have found in one transaction.
type ruling struct {
	admitted openCall
	// repeated says that the host has reported this open call before.
	repeated bool
	// disciplined says that discipline counts the call.
	disciplined bool
	approve     bool
	// ask says that the person should be asked, whatever the host would do.
	ask bool
	// awaitsVerdict says that the call runs only if the classifier agrees.
	awaitsVerdict bool
	standing      []string
	// events are for the log, once the transaction is over.
	events []store.LogEntry
}

func (x *exchange) recogniseRepeat() {
	x.admitted = openCall{ID: x.eventID(), Call: x.identity}
	if i := x.findOpen(x.admitted.ID); i >= 0 && (x.admitted.ID != 0 || x.request.Hook == hook.Permission) {
		x.admitted, x.repeated = x.session.Open[i], true
	}
}

// admit counts a call that no layer refused.
func (x *exchange) admit() hook.Reply {
	if x.admitted.Saved = x.saves() && x.mayChangeFiles(); x.admitted.Saved {
		x.noteLineage(x.tx, x.session)
		if !x.awaitsVerdict {
			x.saving.admit(x.lineage)
		}
	}
	if !x.repeated {
		if x.disciplined {
			x.admitted.Ticket = x.session.Discipline.Admit(x.action)
		}
		if x.admitted.Granted {
			x.tx.Delete(grants, x.grantKey())
		}
		x.admitted.Reads = x.proven
		x.session.open(x.admitted)
		x.bookCall(1)
	}
	if !x.awaitsVerdict {
		x.noteVerdict(false)
	}
	if x.approve {
		return hook.Reply{Verdict: hook.Approve}
	}
	return x.withPrompt(hook.Reply{Verdict: hook.Allow})
}
