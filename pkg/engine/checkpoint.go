package engine

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"time"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/toolcall"
	"github.com/guard/guard/store"
)

const (
	// maxCheckouts bounds how many other checkouts one call has saved, and maxNamedPaths how many paths by name.
	maxCheckouts  = 2
	maxNamedPaths = 5000
)

// checkpoints returns the store, whether or not calls are being saved to it.
func (e *Engine) checkpoints() *checkpoint.Store {
	c := e.config.Checkpoints
	return checkpoint.New(checkpoint.Options{
		StateDir: e.options.StateDir, Home: e.options.Home, TempDirs: e.tempDirs(), Exclude: c.Exclude, MaxFiles: c.MaxFiles,
		MaxFileSize: c.MaxFileMiB << 20, MaxSize: c.MaxStoreMiB << 20, MaxAge: time.Duration(min(c.KeepDays, 36_500)) * 24 * time.Hour,
	})
}

// saves reports whether calls are checkpointed. Past calls never are: the disk is no longer theirs.
func (e *Engine) saves() bool {
	return e.config.Checkpoints.Enabled && !e.options.Offline && e.options.StateDir != ""
}

// saved returns what the floor may ask of the checkpoints, or nil if there are none. Ask it with no lock held.
func (x *exchange) saved() *checkpoint.View {
	if x.view == nil && x.saves() {
		x.view = x.checkpoints().View(x.rootFor(x.call.Dir), x.actor)
	}
	return x.view
}

func (x *exchange) closeView() {
	x.view.Close()
	x.view = nil
}

// actor returns the session with its ancestors. It reads the state, unless a transaction already has.
func (x *exchange) actor() checkpoint.Actor {
	if x.lineage.Session == "" && x.request.SessionID != "" {
		x.lineage.Session = x.request.SessionID
		_ = x.viewSession(x.noteLineage) // without the state, the session has no known ancestors
	}
	return x.lineage
}

func (x *exchange) noteLineage(tx store.Tx, s *session) {
	x.lineage = checkpoint.Actor{Session: x.request.SessionID, Agent: cmp.Or(s.Agent, s.Host)}
	for id := range ancestors(tx, s) {
		x.lineage.Parents = append(x.lineage.Parents, id)
	}
}

// mayChangeFiles reports whether a call needs a checkpoint. A tool that guard does not know may do anything.
func (x *exchange) mayChangeFiles() bool {
	const harmless = "webfetch websearch codesearch toolsearch wait wait_agent list_agents taskoutput bashoutput " +
		"enterplanmode exitplanmode plan_enter plan_exit"
	switch x.call.Kind {
	case hook.KindEdit:
		return true
	case hook.KindShell:
		return !x.proven
	}
	// A skill may have shell lines.
	return x.call.Tool == "skill" && x.request.Host == "claude" || !toolcall.IsBuiltIn(x.call) && !shell.In(x.call.Tool, harmless)
}

// rootFor returns the checkout that a path is saved with: one of the project's, or another repository, or else the project.
func (x *exchange) rootFor(path string) string {
	if len(x.project.worktrees) == 0 && disk.Within(path, x.project.root) {
		return x.project.root
	}
	if own := x.checkoutOf(path); own != "" && own != x.files.Resolve(x.project.root) {
		return own
	} else if own == "" {
		if other := x.rootOf("", "", path); other != "" {
			if _, err := x.files.Stat(filepath.Join(other, ".git")); err == nil {
				return other
			}
		}
	}
	return x.project.root
}

// namedPaths returns the paths that the call visibly writes or deletes.
func (x *exchange) namedPaths() (paths []string) {
	if x.call.Kind == hook.KindEdit || x.use.Writes {
		paths = slices.Clone(x.call.Paths)
	}
	files := effect.NewFiles(x.options.Home, x.project.root, x.options.Binary, x.files, func(string) {})
	for _, c := range x.commands() {
		for _, change := range files.Changes(c) {
			// These say only in which folder something changes.
			if change.Kind != effect.Filled && !change.Tree && len(paths) < maxNamedPaths {
				paths = append(paths, files.Expand(change.Ref)...)
			}
		}
		for _, landing := range files.Landings(c) {
			if !landing.IsFolder && len(paths) < maxNamedPaths {
				paths = append(paths, landing.To)
			}
		}
	}
	return paths[:min(len(paths), maxNamedPaths)]
}

func (x *exchange) checkpointCall(root string) checkpoint.Call {
	return checkpoint.Call{
		Root: root, Key: strconv.FormatUint(uint64(cmp.Or(x.callID(), x.identity)), 10),
		Actor: x.lineage, Time: x.request.Time, Describe: x.describe, NeverEnds: x.request.Implied,
	}
}

// checkpointCalls returns a call for each checkout that the call runs in or names a path in. The project's comes first.
func (x *exchange) checkpointCalls() []checkpoint.Call {
	first := x.checkpointCall(x.project.root)
	first.OnlyNamed, first.Undoes = true, x.undoes
	calls := []checkpoint.Call{first}
	in := func(path string) *checkpoint.Call {
		root := x.rootFor(path)
		i := slices.IndexFunc(calls, func(c checkpoint.Call) bool { return c.Root == root })
		if i < 0 && len(calls) <= maxCheckouts {
			other := x.checkpointCall(root)
			other.OnlyNamed, calls[0].Also, i = true, append(calls[0].Also, root), len(calls)
			calls = append(calls, other)
		}
		return &calls[max(i, 0)]
	}
	if x.call.Kind != hook.KindEdit {
		in(x.call.Dir).OnlyNamed = false
	}
	for _, c := range x.commands() {
		if c.Local() && c.Dir != "" && c.Dir != x.call.Dir {
			in(c.Dir).OnlyNamed = false
		}
	}
	for _, path := range x.namedPaths() {
		call := in(path)
		call.Named = append(call.Named, path)
	}
	return calls
}

// guardedly turns a fault of the store into a warning, so that it never stops a call or its redaction.
func guardedly(work func() (warnings []string, err error)) (warnings []string) {
	const consequence = "`guard undo` may not be able to take this call back: "
	defer func() {
		if cause := recover(); cause != nil {
			warnings = append(warnings, fmt.Sprint(consequence, "internal error: ", cause))
		}
	}()
	warnings, err := work()
	if err != nil {
		warnings = append(warnings, consequence+err.Error())
	}
	return warnings
}

// compare lists what the call changed, and returns a note for the agent if that was a loss.
func (x *exchange) compare() string {
	var notes []string
	for roots := []string{x.project.root}; len(roots) > 0; roots = roots[1:] {
		warnings := guardedly(func() ([]string, error) {
			outcome, err := x.checkpoints().End(x.checkpointCall(roots[0]))
			if len(outcome.Lost) > 0 {
				notes = append(notes, x.reportLoss(roots[0], outcome))
			}
			roots = append(roots, outcome.Also...)
			return outcome.Warnings, err
		})
		x.warnings = append(x.warnings, warnings...)
	}
	return paragraphs(notes...)
}
