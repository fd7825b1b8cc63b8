// Package loop notices an agent that is stuck: the same calls giving the same
// output with nothing changed in between, or turn after turn of refusals.
package loop

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/digest"
)

const (
	// rotation is the most distinct calls that are seen as one loop.
	rotation = 8
	// refusedTurnLimit is how many turns in a row may have every call refused.
	refusedTurnLimit = 5
)

// State is what one session has been doing lately.
type State struct {
	// Recent holds the last distinct calls, the newest last.
	Recent []result `json:"recent,omitempty"`
	// Repeats counts the calls in a row that gave what they gave before.
	Repeats int `json:"repeats,omitempty"`

	TurnRan      bool `json:"turnRan,omitempty"`
	TurnRefused  bool `json:"turnRefused,omitempty"`
	RefusedTurns int  `json:"refusedTurns,omitempty"`

	// HandBack is the message for the parent of a subagent that must end.
	HandBack string `json:"handBack,omitempty"`
}

type result struct {
	Call   digest.Sum `json:"call"`
	Output digest.Sum `json:"output"`
}

// Guard watches one session.
type Guard struct {
	config.Loop
	// CanHandBack says that the session has a parent, and a host that can end it.
	CanHandBack bool
}

// Finished is a call that has run.
type Finished struct {
	Call       hook.Call
	ID, Output digest.Sum
	Failed     bool
	// Describe names the call in a message, with its secrets removed.
	Describe func() string
}

// Observe takes note of a call, and returns the text to append to its result.
func (g Guard) Observe(s *State, f Finished) string {
	switch {
	case f.Call.Kind == hook.KindEdit && !f.Failed && !slices.Equal(s.Recent, []result{{f.ID, f.Output}}):
		s.Recent, s.Repeats = nil, 0 // it changed something, unless it only repeats the last call
	case f.Call.Kind == hook.KindFinish || strings.HasPrefix(f.Call.Tool, "todo"):
		return "" // bookkeeping is neither progress nor part of a loop
	}
	if slices.Contains(s.Recent, result{f.ID, f.Output}) {
		s.Repeats++
	} else {
		s.Repeats = 0
	}
	s.Recent = append(slices.DeleteFunc(s.Recent, func(r result) bool { return r.Call == f.ID }), result{f.ID, f.Output})
	s.Recent = s.Recent[max(len(s.Recent)-rotation, 0):]

	count := hook.Limit(s.Repeats + 1)
	if count < min(g.WarnAt, g.HandBackAt) {
		return ""
	}
	what := fmt.Sprintf("%d times in a row, a call has given the same output as before with nothing changed in between; the last was %s", count, f.Describe())
	switch {
	case count >= g.HandBackAt:
		return g.stop(s, what)
	case seemsToWait(f.Call):
		return "[loop guard] " + what + ". If you are waiting for something, do it in one long wait: a single command that blocks until it is ready."
	}
	return "[loop guard] " + what + ". Repeating it will not help: use what you have, try another way, or report what blocks you."
}

// Judged takes note of a verdict on a call of the current turn.
func (s *State) Judged(refused bool) {
	s.TurnRefused, s.TurnRan = s.TurnRefused || refused, s.TurnRan || !refused
}

// EndTurn closes a model turn, and returns what to tell an agent that keeps
// being refused. lastRefusal describes its latest.
func (g Guard) EndTurn(s *State, lastRefusal string) string {
	switch {
	case s.TurnRan:
		s.RefusedTurns = 0
	case s.TurnRefused:
		s.RefusedTurns++
	}
	s.TurnRan, s.TurnRefused = false, false
	if s.RefusedTurns < refusedTurnLimit || s.HandBack != "" {
		return ""
	}
	return g.stop(s, fmt.Sprintf("every call was refused in %d turns in a row; the last was %s", s.RefusedTurns, lastRefusal))
}

func (g Guard) stop(s *State, what string) string {
	if g.CanHandBack {
		s.HandBack = "[loop guard] This subagent was stuck and is handed back: " + what +
			". Its work so far is still in place. Do the rest another way, or dispatch it again with a different brief."
	}
	return "[loop guard] STOP: " + what + ". Make no more calls; report what you have and what blocks you."
}

// seemsToWait reports whether a call looks like polling.
func seemsToWait(call hook.Call) bool {
	words := strings.FieldsFunc(strings.ToLower(call.Tool+" "+call.Command), func(r rune) bool { return r < 'a' || r > 'z' })
	return slices.ContainsFunc(words, func(word string) bool {
		switch word {
		case "sleep", "wait", "poll", "status", "checks", "tail", "logs", "ps", "pgrep", "jobs", "curl", "ping", "nc", "webfetch", "kubectl", "gh", "output":
			return true
		}
		return false
	})
}
