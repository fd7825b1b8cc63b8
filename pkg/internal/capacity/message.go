package capacity

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/guard/guard/pkg/hook"
)

// Refusal is capacity's answer to a call that does not fit.
type Refusal struct {
	Message string
	Detail  hook.Capacity
}

// Stage is "execution" or "finalization".
func (b Budget) Stage(s State) string {
	if b.exceeded(s) == "" {
		return "execution"
	}
	return "finalization"
}

// Status is the line that an agent sees in its system prompt and on results.
func (b Budget) Status(s State) string {
	status := fmt.Sprintf("[capacity-guard] tools: %d/%s (%s remaining); tokens: %d/%s (~%s remaining); stage: %s",
		s.Spent.Tools, b.MaxTools, left(b.MaxTools, s.Spent.Tools), s.Tokens, b.MaxTokens, left(b.MaxTokens, s.Tokens), b.Stage(s))
	if b.exceeded(s) == "" {
		return status
	}
	if b.FinalizationRemaining > 0 {
		status += fmt.Sprintf("; finalization: %d/%d used", s.Spent.Slots, b.FinalizationRemaining)
	}
	switch slots := b.slotsLeft(s.Spent); {
	case slots == 1:
		status += " 🚨 LAST CALL:"
	case slots != hook.Unlimited && s.Spent.Slots == 0:
		status += " ⚠️ FORCEFUL WRAP-UP:"
	default:
		status += " -"
	}
	return status + " " + b.advice(s.Spent)
}

func (b Budget) refusal(s State, cause string) *Refusal {
	taken := s.Spent
	taken.add(s.Reserved)
	reason, advice := b.exceeded(s), b.advice(taken)
	if reason == "" {
		advice = "Wait for their results, then conclude."
	}
	reason = cmp.Or(reason, toolLimit)
	return &Refusal{
		Detail: hook.Capacity{
			Agent: b.Agent, Reason: reason, ToolCount: taken.Tools, MaxTools: b.MaxTools, Tokens: s.Tokens, MaxTokens: b.MaxTokens,
		},
		Message: fmt.Sprintf("[Capacity Guard] Session limit reached for agent \"@%s\".\nCurrent stage: %s\n"+
			"Limit exceeded: %s (Used: %d/%s tools, %d/%s tokens).\nRefused because %s.\nAction required: %s",
			b.Agent, strings.ToUpper(b.Stage(s)), reason, taken.Tools, b.MaxTools, s.Tokens, b.MaxTokens, cause, advice),
	}
}

// advice says what an agent in finalization can still do.
func (b Budget) advice(taken Claim) string {
	advice := "Give your final answer as text now."
	if slots := b.slotsLeft(taken); slots > 0 && len(b.AllowedTools) > 0 {
		advice = "Only " + strings.Join(b.AllowedTools, ", ") + " may still run"
		if len(b.AllowedPaths) > 0 {
			advice += ", within " + strings.Join(b.AllowedPaths, ", ")
		}
		if slots != hook.Unlimited {
			advice += fmt.Sprintf(" (%d call(s) remaining)", slots)
		}
		advice += ". Save your work, then give your final answer."
	}
	if taken.Handover == 0 {
		advice += " You may write one handover note, free of these limits, to " + b.handoverFile() + "."
	}
	return advice
}
