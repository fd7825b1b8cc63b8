package engine

import (
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/floor"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/store"
)

var (
	// codes last long enough for a person who was away when the call was refused.
	codes  = store.Table{Name: "codes", TTL: 24 * time.Hour, Max: 1000}
	grants = store.Table{Name: "grants", TTL: 10 * time.Minute, Max: 1000}
)

// maxShown is the most of a refused call that is kept to show the person.
const maxShown = 8 << 10

// Exception is a refused call that the person can let through. Its text is redacted.
type Exception struct {
	Code   string `json:"code"`
	Call   string `json:"call"`
	Dir    string `json:"dir"`
	Reason string `json:"reason"`
	// Standing is the floor.allow entry that would lift the rule for good.
	Standing config.Allow `json:"standing"`
	// Further holds the Reason and Standing of what else the call would be refused for.
	Further []Exception `json:"further,omitempty"`
}

type codeRecord struct {
	Exception
	Grant string `json:"grant"`
}

func (x *exchange) grantKey() string { return strconv.FormatUint(uint64(x.exceptionID()), 16) }

func (x *exchange) offersCode(refused hook.Reply) bool {
	return !x.stateless && (refused.Guard == floor.GuardDestructive || refused.Guard == floor.GuardCredential)
}

// issueCode keeps the refused call under a code that follows from the call, so
// an agent that tries again does not outdate the code that the person has.
func (x *exchange) issueCode() string {
	code := fmt.Sprintf("%08s", strconv.FormatUint(uint64(x.exceptionID())>>24, 32)) // its first 40 bits
	exception := x.exceptionTo(x.finding)
	exception.Code, exception.Call, exception.Dir = code, x.describe(), x.call.Dir
	switch {
	case x.call.Kind == hook.KindShell:
		exception.Call = shown(redact.Command(x.call.Command))
	case x.call.Tool == "task":
		exception.Call += "\n" + shown(x.call.Text("prompt"))
	case x.call.Kind == hook.KindOther && len(x.call.Args) > 0:
		exception.Call += "\n" + shown(string(redact.JSON(x.request.Args)))
	}
	for _, finding := range x.further {
		exception.Further = append(exception.Further, x.exceptionTo(finding))
	}
	if x.tampering != nil { // no entry lifts self-protection
		exception.Further = append(exception.Further, Exception{Reason: Redact(x.tampering.Reason)})
	}
	x.tx.Put(codes, code, &codeRecord{Grant: x.grantKey(), Exception: exception})
	return code
}

func (x *exchange) exceptionTo(finding *floor.Finding) Exception {
	// The entry is a pattern, in which a * of the command must not match more.
	command := finding.Command
	if command != nil {
		command = command.Typed()
	}
	pattern := strings.ReplaceAll(shown(x.subjects(command)[0]), "*", "?")
	pattern = strings.ReplaceAll(pattern, marker, "*")
	return Exception{Reason: Redact(finding.Reason), Standing: config.Allow{Rule: finding.Rule, Command: pattern, Project: x.project.root}}
}

// maxFurther bounds the work of listing findings. The person is shown the whole call anyway.
const maxFurther = 4

// findingsAfter returns what the floor finds once first is lifted, and so on.
func (x *exchange) findingsAfter(first *floor.Finding, policy floor.Policy) []*floor.Finding {
	found := []*floor.Finding{first}
	policy.Exempt = func(rule string, c *shell.Command) bool {
		return x.exempt(rule, c) || slices.ContainsFunc(found, func(f *floor.Finding) bool { return f.Rule == rule && f.Command == c })
	}
	for len(found) <= maxFurther && len(x.call.Command)+len(x.use.Line) <= maxShown {
		next := x.judge(policy)
		if next == nil {
			break
		}
		found = append(found, next)
	}
	return found[1:]
}

func shown(text string) string {
	if text = Redact(text); len(text) > maxShown {
		return fmt.Sprintf("%s... (%d more bytes)", strings.ToValidUTF8(text[:maxShown], ""), len(text)-maxShown)
	}
	return text
}

// Allow lets the call that was refused with code through once, in its
// directory, within ten minutes.
func (e *Engine) Allow(code string) (Exception, error) {
	var record codeRecord
	var found bool
	err := e.store.Update(time.Now(), func(tx store.Tx) {
		if found = tx.Get(codes, strings.ToLower(code), &record); found {
			tx.Put(grants, record.Grant, &struct{}{})
		}
	})
	if err == nil && !found {
		err = fmt.Errorf("no call was refused with the code %q in the last day; `guard allow` lists the codes", code)
	}
	return record.Exception, err
}

// Exceptions returns the latest refusals that have a code, newest first: those
// that the person has let through and that have not run yet, and the others.
func (e *Engine) Exceptions() (granted, refused []Exception, err error) {
	err = e.store.View(time.Now(), func(tx store.Tx) {
		granted, refused = nil, nil
		for _, code := range tx.Keys(codes) {
			var record codeRecord
			if tx.Get(codes, code, &record); tx.Get(grants, record.Grant, &struct{}{}) {
				granted = append(granted, record.Exception)
			} else {
				refused = append(refused, record.Exception)
			}
		}
	})
	return granted, refused, err
}
