package engine

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"slices"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/digest"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/store"
)

// exchange is one request on its way to a reply.
type exchange struct {
	*Engine
	request hook.Event
	// explains says that the call is only asked about, so the answer is wanted for every mode and level.
	explains bool

	// These follow from the request and from what its session remembers.
	agent   agent
	project *project
	cwd     string
	call    hook.Call
	// identity is the same for two calls that would do the same thing.
	identity digest.Sum

	// These are worked out before the lock is taken.
	inspection
	tokens  int
	counted bool
	// revealed counts the secrets that `guard reveal` leaves in the output.
	revealed int
	// lineage, view and saving are empty until checkpoints need them.
	lineage checkpoint.Actor
	view    *checkpoint.View
	saving  *saving

	metering

	// These belong to the current transaction.
	tx      store.Tx
	session *session
	account *account
	ruling

	// stateless says that the state could not be used, so nothing is remembered.
	stateless bool
	// failure names what kept the classifier from a verdict.
	failure     string
	warnings    []string
	description string
}

func (e *Engine) newExchange(request hook.Event) *exchange {
	if override := e.options.Getenv("GUARD_ATTENDED"); !e.options.Offline && (override == "0" || override == "1") {
		request.Attended, request.Evidence = override == "1", "GUARD_ATTENDED="+override
	}
	if request.Hook == hook.Permission {
		request.Tool = cmp.Or(request.Tool, request.Permission)
	}
	request.Cwd, request.Project = e.absolute(request.Cwd), e.absolute(request.Project)
	request.Transcript = e.absolute(request.Transcript)
	request.Facts = redactedFacts(request.Facts)
	x := &exchange{Engine: e, request: request, agent: agent{facts: request.Facts}}
	x.locate(e.rootOf(request.Project, "", request.Cwd))
	return x
}

func (e *Engine) absolute(path string) string {
	switch {
	case path == "":
		return ""
	case filepath.IsAbs(path):
		return filepath.Clean(path)
	}
	return filepath.Join(e.options.Dir, path)
}

// locate places the call in a project, which has no root if there is none.
func (x *exchange) locate(root string) {
	x.project = x.enter(root)
	x.agent = x.agentOf(x.agent.facts)
	x.cwd = cmp.Or(x.request.Cwd, root, x.options.Dir)
	if x.request.Hook == hook.Params {
		return
	}
	x.call = hook.NewCall(x.request.Tool, x.request.Args, x.cwd, x.options.Home)
	for _, detour := range x.call.Detours {
		if reached := x.files.Resolve(detour); reached != x.files.Resolve(filepath.Clean(detour)) {
			x.call.Paths = append(x.call.Paths, reached)
		}
	}
	for i, path := range x.call.Paths {
		x.call.Paths[i] = x.spelling().Path(path)
	}
	what := x.call.Command
	if x.call.Kind != hook.KindShell { // a command's other arguments only describe it
		args, _ := json.Marshal(x.call.Args) // they came from JSON, and are now in one order
		what = string(args)
	}
	x.identity = digest.Of(x.call.Tool, x.call.Dir, what)
}

// transact runs prepare with no lock held, then decide on the session under
// the lock. Adapters repeat every fact in every request, so once is usually
// enough; if the session knows something that prepare needed, both run again.
func (x *exchange) transact(prepare, decide func()) {
	for prepared := false; !prepared; {
		if !x.readUsage() {
			prepare()
		}
		root := x.project.root
		x.update(func() {
			x.ruling = ruling{}
			x.remember()
			if x.stampSettled() { // the prompt has started its run already
				x.request.Prompt = nil
			}
			root = x.session.Root
			if root != x.project.root || x.owesCount() {
				return
			}
			x.openAccount()
			if prepared = !x.owesUsage(); prepared {
				x.bookUsage()
				x.noteBrief()
				decide()
				x.noteStandingWarnings()
			}
		})
		if root != x.project.root {
			x.locate(root)
		}
	}
}

// update runs change on the session. If the state can't be used it runs on an
// empty session, which costs the counters and nothing else.
func (x *exchange) update(change func()) {
	run := func(tx store.Tx) {
		x.tx, x.session, x.account = tx, &session{}, nil
		tx.Get(sessions, x.request.SessionID, x.session)
		change()
		x.closeAccount()
		tx.Put(sessions, x.request.SessionID, x.session)
	}
	err := x.store.Update(x.request.Time, run)
	if err == nil {
		return
	}
	if !x.stateless {
		x.stateless = true
		x.warnings = append(x.warnings, err.Error()+". Budgets are not being counted; the floor and redaction still work")
	}
	_ = store.Memory().Update(x.request.Time, run) // it cannot fail
}

// remember lays the request's facts over the session's.
func (x *exchange) remember() {
	s, given := x.session, x.request.Facts
	s.Seen = x.request.Time.UTC() // storing a local time would load the time zone
	if x.request.Hook == hook.Before || x.request.Evidence != "" || x.request.Attended {
		if s.Attended = x.request.Attended; s.Evidence != x.request.Evidence { // what is stored needs no second redaction
			s.Evidence = redact.Excerpt(x.request.Evidence)
		}
	}
	s.Agent, s.ParentID, s.Project = cmp.Or(given.Agent, s.Agent), cmp.Or(given.ParentID, s.ParentID), cmp.Or(given.Project, s.Project)
	s.Capability, s.Profile, s.Host = cmp.Or(given.Capability, s.Capability), cmp.Or(given.Profile, s.Profile), cmp.Or(given.Host, s.Host)
	s.Delegate, s.NoParams = given.Delegate || s.Delegate, given.NoParams || s.NoParams
	s.CanStop = given.CanStop || s.CanStop
	if given.HostAllowed != nil {
		s.HostAllowed = given.HostAllowed
	}
	if given.Options != nil {
		s.Options = given.Options
	}
	if x.request.Cwd != "" || s.Project != "" {
		s.Root = x.rootOf(s.Project, s.Root, x.request.Cwd)
	} else {
		s.Root = cmp.Or(s.Root, x.project.root)
	}
	s.Began = x.beginningOf(x.tx, s)
	if !x.agent.describes(s.Facts) {
		x.agent = x.agentOf(s.Facts)
	}
}

func redactedFacts(facts hook.Facts) hook.Facts {
	facts.Agent, facts.Capability, facts.Profile = Redact(facts.Agent), Redact(facts.Capability), Redact(facts.Profile)
	facts.HostAllowed = slices.Clone(facts.HostAllowed)
	for i, pattern := range facts.HostAllowed {
		facts.HostAllowed[i] = Redact(pattern)
	}
	if len(facts.Options) == 0 || bytes.Equal(facts.Options, []byte("null")) {
		facts.Options = nil
	} else {
		facts.Options = redact.JSON(facts.Options)
	}
	return facts
}

// noteStandingWarnings adds the warnings that hold for every call, such as an unknown config key. A plugin shows
// each only once. A host with no params has no plugin, so it gets them only when they change.
func (x *exchange) noteStandingWarnings() {
	s := x.session
	standing := slices.Concat(x.config.Warnings, x.project.warnings, x.agent.warnings)
	if err := x.configError(); err != nil {
		standing = append(standing, err.Error())
	}
	if len(standing) > 0 {
		if sum := digest.Of(standing...); !s.NoParams || sum != s.Warned {
			x.standing, s.Warned = append(x.standing, standing...), sum
		}
	}
	level, _ := x.config.Level(x.options.Switches)
	if level == config.LevelOff && !s.WarnedOff {
		x.standing = append(x.standing, "the level is off: destructive and credential commands are not refused. `guard level --reset` restores the floor")
	}
	s.WarnedOff = level == config.LevelOff
}

func (x *exchange) allWarnings() []string {
	warnings := slices.Concat(x.storeWarnings, x.warnings, x.standing)
	x.storeWarnings = nil
	for i, warning := range warnings {
		warnings[i] = Redact(warning)
	}
	return warnings
}
