package engine

import (
	"cmp"
	"fmt"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/digest"
	"github.com/guard/guard/pkg/internal/discipline"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/floor"
	"github.com/guard/guard/pkg/internal/permission"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/routine"
	"github.com/guard/guard/pkg/internal/shell"
)

// inspection is all that can be known of a call without its session.
type inspection struct {
	// script is nil unless the call is a shell call.
	script *shell.Script
	use    toolUse
	code   followed
	// proven says that the script only reads, and unproven why not.
	proven   bool
	unproven string
	// routine is proven only when an answer needs it.
	routine routine.Verdict
	// noExceptions has the floor judge as if floor.allow were empty.
	noExceptions bool
	// unseen is the first thing that a bound kept guard from looking at. Such a call is never approved.
	unseen string
	// reached and controlled cache reach and writesControls. They are nil until an approval needs them.
	reached    *permission.Reach
	controlled *bool
	// tampering is self-protection's finding, and finding the floor's.
	tampering, finding *floor.Finding
	// further are the floor's next findings, which letting the call through would lift as well.
	further []*floor.Finding
	action  discipline.Action
	// undoes holds a hash of the arguments of each `guard undo` that the call runs.
	undoes []digest.Sum
}

func (x *exchange) inspect() {
	x.inspection = inspection{}
	defer x.closeView()
	if x.call.Kind == hook.KindShell {
		x.script = shell.Analyze(x.call.Command, x.shellEnv(x.call.Dir))
		x.unseen = x.script.Unseen
	}
	if x.use = x.readTool(); x.excess() != "" {
		return
	}
	x.follow()
	policy := x.floorPolicy()
	policy.Unseen = func(what string) { x.unseen = cmp.Or(x.unseen, what) }
	x.consultRepository(&policy)
	x.tampering = x.judged(floor.SelfProtect, policy)
	if x.finding = x.judge(policy); x.finding != nil && !x.options.Offline {
		x.further = x.findingsAfter(x.finding, policy)
	}
	if x.script != nil {
		x.proven, x.unproven = readonly.Prove(x.script, x.files)
	}
	if x.proven && x.use.unprovenCode {
		x.proven, x.unproven = false, "its other arguments hold code that is not a proven read"
	}
	if x.proven && x.unseen != "" {
		x.proven, x.unproven = false, fmt.Sprintf("guard could not look at %.200q", x.unseen)
	}
	if x.script != nil && !x.proven && x.finding == nil && x.tampering == nil && x.needsRoutine() {
		x.routine = x.proveRoutine(policy)
	}
	x.action = discipline.ActionOf(x.call, x.script, x.proven, x.files)
}

// excess names the limit that the call's commands pass, or is empty.
func (x *exchange) excess() string {
	for _, script := range []*shell.Script{x.script, x.use.carried} {
		if script != nil && script.TooLarge != "" {
			return script.TooLarge
		}
	}
	return ""
}

func (x *exchange) shellEnv(dir string) shell.Env {
	return shell.Env{Dir: dir, Home: x.options.Home, Project: x.project.root, Spelling: x.spelling()}
}

func (x *exchange) spelling() *disk.Spelling {
	roots := append(x.checkouts(), x.options.Binary, x.config.Path, x.options.StateDir)
	return &disk.Spelling{Disk: x.files, Home: x.options.Home, Roots: roots}
}

// commands returns all that the call would run: its own line, and what its arguments carry.
func (x *exchange) commands() (commands []*shell.Command) {
	for _, script := range []*shell.Script{x.script, x.use.carried} {
		if script != nil {
			commands = append(commands, script.Commands...)
		}
	}
	return commands
}
