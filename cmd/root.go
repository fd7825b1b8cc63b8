// Package cmd is guard's command line: flags, stdin, environment, printing and
// exit codes, with one file for each command.
package cmd

import (
	"errors"
	"fmt"
	"os"
	"runtime/debug"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/guard/guard/pkg/engine"
)

// version is set by the release build.
var version string

// exitStatus ends a command that has already said all it has to say.
type exitStatus int

func (s exitStatus) Error() string { return "exit status " + strconv.Itoa(int(s)) }

const (
	failed  exitStatus = 1
	refused exitStatus = 2
)

// Run runs the command that os.Args names, and returns the exit status.
func Run() (status int) {
	// An uncaught panic exits 2, which a host would take for a refusal.
	defer func() {
		if cause := recover(); cause != nil {
			fmt.Fprintf(os.Stderr, "guard: internal error: %s\n%s", printable(fmt.Sprint(cause)), debug.Stack())
			status = int(failed)
		}
	}()
	err := execute(os.Args[1:])
	if status, ok := errors.AsType[exitStatus](err); ok || err == nil {
		return int(status)
	}
	fmt.Fprintln(os.Stderr, "guard:", printableLines(err.Error()))
	return int(failed)
}

// execute runs a command line. A hook that is called plainly is run at once, with no other command built around it.
func execute(args []string) error {
	for _, h := range hookCommands {
		if len(args) == 0 || args[0] != h.name {
			continue
		}
		go engine.WarmUp()
		if c := h.build(); c.ValidateArgs(args[1:]) == nil {
			return c.RunE(c, args[1:])
		}
	}
	return newRoot().Execute()
}

// hookCommands are the commands that hosts run.
var hookCommands = [...]struct {
	name  string
	build func() *cobra.Command
}{{"params", newParams}, {"before", newBefore}, {"after", newAfter}, {"permission", newPermission}, {"hook", newHook}}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "guard",
		Short: "Hold coding agents to their task, and refuse what destroys work or exposes credentials",
		Long: "guard checks every tool call of a coding agent, so that you can leave it to work. It refuses commands that " +
			"destroy work or expose credentials, hides secrets, saves files for undo, caps spending, and approves safe work " +
			"for you.\n\n" +
			"The program that runs the agent, such as Claude Code, is called its host. Start with `guard install`.",
		Example:       "  guard install\n  guard check 'git reset --hard'",
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	root.SetFlagErrorFunc(func(c *cobra.Command, err error) error {
		return fmt.Errorf("%w; see `%s --help`", err, c.CommandPath())
	})
	group := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title})
		for _, command := range commands {
			command.GroupID = title
		}
		root.AddCommand(commands...)
	}
	root.Version = buildVersion()
	group("Setting up:", newInstall(), newUninstall(), newDoctor(), newConfig(), newClassifier())
	group("Taking back:", newUndo())
	group("Changing what guard does:", newEnforce(), newMode(), newLevel(), newLimit(), newReveal(), newAllow())
	group("Seeing what guard does:", newReport(), newStatus(), newLog(), newRules(), newCheck(), newRedact(), newReplay(), newTune())
	var hooks []*cobra.Command
	for _, h := range hookCommands {
		hooks = append(hooks, h.build())
	}
	group("Run by hosts:", hooks...)
	addBuiltIns(root)
	fitHelp(root)
	return root
}

// addBuiltIns adds cobra's own commands, and gives each an example.
func addBuiltIns(root *cobra.Command) {
	root.InitDefaultHelpCmd()
	root.InitDefaultCompletionCmd()
	for _, c := range root.Commands() {
		switch c.Name() {
		case "help":
			c.Example = "  guard help check"
		case "completion":
			c.Short = "Print a script that completes guard's commands in your shell"
			c.Example = "  source <(guard completion bash)"
			for _, shell := range c.Commands() {
				shell.Example = "  " + shell.CommandPath() + " > guard." + shell.Name()
			}
		}
	}
}

func buildVersion() string {
	if version != "" {
		return version
	}
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
