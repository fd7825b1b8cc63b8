package engine

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/floor"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/toolcall"
)

func (x *exchange) selfProtection() *hook.Reply {
	if x.tampering != nil && x.tampering.BehindFloor && x.standingOf().FloorHolds() {
		return nil
	}
	return refusalFor(x.tampering)
}

func (x *exchange) floor() *hook.Reply {
	if x.finding == nil || x.admitted.Granted || !x.standingOf().FloorHolds() {
		return nil
	}
	if x.admitted.Granted = x.tx.Get(grants, x.grantKey(), &struct{}{}); x.admitted.Granted {
		return nil
	}
	return refusalFor(x.finding)
}

func refusalFor(finding *floor.Finding) *hook.Reply {
	if finding == nil {
		return nil
	}
	reply := refusal(finding.Rule, finding.Reason, finding.Next)
	reply.Guard, reply.Rule = finding.Guard, finding.Rule
	return reply
}

func (x *exchange) floorPolicy() floor.Policy {
	settings, own := x.config.Floor, []string{x.options.Binary, x.config.Path, x.options.StateDir}
	policy := floor.Policy{
		Home: x.options.Home, Project: x.project.root, Worktrees: x.project.worktrees, TempDirs: x.tempDirs(),
		ProtectedBranches: settings.ProtectedBranches, NotSecret: settings.NotSecret,
		CredentialPaths: settings.CredentialPaths,
		OwnPaths:        slices.DeleteFunc(own, func(path string) bool { return path == "" }),
		Notify:          x.config.Notify.Command,
		Exempt:          x.exempt,
		CheckUndo:       x.checkUndo,
		Disk:            x.files,
	}
	if x.options.StateDir != "" {
		policy.Checkpoints = checkpoint.Dir(x.options.StateDir)
	}
	for _, deny := range settings.Deny {
		if deny.Command != "" {
			policy.Deny = append(policy.Deny, customRule(deny))
		}
	}
	return policy
}

func customRule(deny config.Deny) floor.Custom {
	words := strings.Join(strings.Fields(deny.Command+" "+deny.Subcommand), " ")
	program, subcommand, _ := strings.Cut(words, " ")
	return floor.Custom{
		ID:      cmp.Or(deny.ID, strings.ReplaceAll(words, " ", "-"), deny.Tool),
		Command: program, Subcommand: strings.Fields(subcommand),
		Flags: deny.Flags, Reason: deny.Reason, Next: deny.Next,
	}
}

// exempt reports whether floor.allow lifts a rule for one command of the call.
// Nothing lifts self-protection, but a broken project file has to be mended.
func (x *exchange) exempt(rule string, command *shell.Command) bool {
	if strings.HasPrefix(rule, "self.") {
		return rule == "self.project-config" && x.mendsProjectFile()
	}
	return !x.noExceptions && slices.ContainsFunc(x.config.Floor.Allow, func(allow config.Allow) bool {
		return wildcard.Match(allow.Rule, rule) && (allow.Project == "" || x.actsIn(allow.Project, command)) &&
			(allow.Command == "" || x.script == nil && !toolcall.IsBuiltIn(x.call) && x.toolName().In(allow.Command) ||
				slices.ContainsFunc(x.subjects(command), func(text string) bool { return wildcard.Match(allow.Command, text) }))
	})
}

// subjects are the texts that a pattern of floor.allow may match, the fullest
// first. A pattern never sees more than one command, so its * cannot excuse the next.
func (x *exchange) subjects(command *shell.Command) []string {
	if command == nil {
		return []string{cmp.Or(strings.Join(x.call.Paths, " "), x.call.Tool)}
	}
	typed := 1 // how many of the line's commands this one accounts for
	for ; command.Launcher != nil; typed++ {
		command = command.Launcher
	}
	words := spelled(command)
	whole := words
	operators := map[shell.RedirectKind]string{shell.RedirectRead: " < ", shell.RedirectWrite: " > ", shell.RedirectAppend: " >> "}
	for _, r := range command.Redirects {
		if operator := operators[r.Kind]; operator != "" {
			whole += operator + r.Target.Text
		}
	}
	if text, ok := command.Input.Text(); ok {
		input := " <<< " + strings.TrimSpace(text.Text)
		words, whole = words+input, whole+input
	}
	subjects := []string{strings.TrimSpace(whole), words, command.String()}
	if x.script != nil && len(x.script.Commands) == typed {
		subjects = append(subjects, strings.TrimSpace(x.call.Command))
	}
	return subjects
}

// judged returns a judge's first finding. It looks at the call itself, then at any command in a tool's arguments, and
// then at the scripts that either of them runs.
func (x *exchange) judged(judge floorJudge, policy floor.Policy) *floor.Finding {
	finding := judge(policy, x.call, x.script)
	if finding == nil && x.use.carried != nil {
		if policy.LeavesWorktree = x.call.Tool == "exitworktree"; !policy.LeavesWorktree {
			policy.Git = nil // the line only resembles what the tool does, and its server may run it anywhere
		}
		finding = judge(policy, hook.Call{Tool: "bash", Kind: hook.KindShell, Dir: x.call.Dir, Command: x.use.Line}, x.use.carried)
	}
	if len(x.code.lines) > 0 {
		finding = x.withCodeOnDisk(finding, judge, policy)
	}
	return finding
}

// judge returns the floor's first finding that policy does not exempt.
func (x *exchange) judge(policy floor.Policy) *floor.Finding {
	var named []Rule
	for _, deny := range x.config.Floor.Deny {
		if x.deniesTool(deny) {
			reason := cmp.Or(deny.Reason, "floor.deny forbids the tool "+cmp.Or(deny.Tool, deny.Command))
			next := cmp.Or(deny.Next, "leave this step to the user")
			named = append(named, Rule{ID: "custom." + customRule(deny).ID, Reason: reason, Next: next})
		}
	}
	if x.use.Deletes != "" {
		named = append(named, Rule{ID: toolDeletion.ID, Reason: toolDeletion.Reason + " (" + x.use.Deletes + ")", Next: toolDeletion.Next})
	}
	for _, rule := range named {
		if !policy.Exempt(rule.ID, nil) {
			return &floor.Finding{Guard: floor.GuardDestructive, Rule: rule.ID, Reason: rule.Reason, Next: rule.Next}
		}
	}
	return x.judged(floor.Judge, policy)
}

// deniesTool reports whether an entry of floor.deny names the tool. A bare command may name one too, but none of the
// built-in ones, since grep, patch and task are also programs.
func (x *exchange) deniesTool(deny config.Deny) bool {
	if deny.Tool != "" && x.toolName().In(deny.Tool) {
		return true
	}
	bare := deny.Command != "" && deny.Subcommand == "" && len(deny.Flags) == 0
	return bare && !toolcall.IsBuiltIn(x.call) && x.toolName().In(deny.Command)
}

type floorJudge = func(floor.Policy, hook.Call, *shell.Script) *floor.Finding
