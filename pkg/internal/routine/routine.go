// Package routine proves that a shell command line is everyday work: that each of its commands is a read, a test, a build,
// local git, or a change to files that can be taken back. Which uses of a program count is declared in package program.
// Like the read proof it accepts only what it understands. It takes for granted that the floor has passed the line.
package routine

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/task"
)

// maxCommands bounds the simple commands of a line, with those of its tasks.
const maxCommands = 5000

// Place is where a path lies, after symlinks.
type Place int

const (
	// Elsewhere is all that guard approves no write to: outside the project, inside .git, or a temporary folder itself.
	Elsewhere Place = iota
	Temporary
	InProject
)

// Surroundings answer what the line's text can't.
type Surroundings struct {
	Disk    disk.Disk
	PlaceOf func(path string) Place
	// IsControl reports whether a file grants permissions or makes something run later.
	IsControl func(path string) bool
	// Keeps reports whether a checkpoint would hold all that is at or below a path of the project.
	Keeps func(path string) bool
	// IsTeams reports whether code is the team's text.
	IsTeams func(*shell.Origin) bool
	// ChangedSetup names a file that says how the tasks in dir run and is not the team's, or returns "".
	ChangedSetup func(dir string) string
	// VetManifests reports why the files of these names, in dir's checkout, are not the team's.
	VetManifests func(dir, names string) error
	// Past says that the disk no longer shows what the call ran. A task then goes by its name, and a tool is taken
	// to be installed. That is good for an estimate only.
	Past bool
}

// Verdict is what Prove found.
type Verdict struct {
	Routine bool
	// LocalGit says that the line does nothing but read, and use git on this machine.
	LocalGit bool
	// Why says what stopped the proof.
	Why string
}

// Prove judges a line. typed is its analysis, and followed the one with the code on disk that it runs, or nil if it names none.
func Prove(typed, followed *shell.Script, in Surroundings) Verdict {
	p := proof{
		Surroundings: in, script: cmp.Or(followed, typed), words: readonly.NewProver(typed.Env, in.Disk), localGit: true,
		callers: map[*shell.Command]caller{}, accepted: map[string]bool{}, trust: map[*shell.Origin]bool{}, made: map[string]bool{},
	}
	p.files = effect.NewFiles(typed.Env.Home, typed.Env.Project, "", in.Disk, func(what string) { p.unseen = what })
	if err := p.line(typed); err != nil {
		return Verdict{Why: err.Error()}
	}
	return Verdict{Routine: true, LocalGit: p.localGit}
}

// A proof is what the commands of one line have shown so far.
type proof struct {
	Surroundings
	script *shell.Script
	words  *readonly.Prover
	files  *effect.Files
	// unseen is what a bound kept from being looked at, and looks and tasks count what was.
	unseen       string
	looks, tasks int
	localGit     bool

	// callers holds the accepted commands that run code on disk.
	callers map[*shell.Command]caller
	// accepted holds the keyOf each accepted command, since a command shows up again as a copy in the Wrappers of those that it runs.
	accepted map[string]bool
	// trust caches the answers of trusts.
	trust map[*shell.Origin]bool

	// made holds the folders that the line makes, changed the paths that it changes, and filled those where it puts a folder.
	made            map[string]bool
	changed, filled []string
	// replacedBy is an earlier command that changes files without naming them.
	replacedBy string
}

func (p *proof) line(typed *shell.Script) error {
	switch {
	case p.script.TooLarge != "":
		return fmt.Errorf("the line is too large to follow: %s", p.script.TooLarge)
	case len(p.script.Commands) > maxCommands || len(p.script.Origins) == shell.MaxOrigins:
		return errors.New("the line runs too many commands to prove")
	// Each `source .venv/bin/activate` raises one doubt, and no other doubt is allowed.
	case !typed.Understood && typed.Doubts != len(slices.DeleteFunc(slices.Clone(typed.Commands), p.doesNotActivate)):
		return fmt.Errorf("the line is not fully understood: %s", typed.Doubt)
	case !slices.ContainsFunc(typed.Commands, func(c *shell.Command) bool { return c.Program.Text != "" }):
		return errors.New("the line runs no program")
	}
	for _, c := range p.script.Commands {
		if err := p.command(c); err != nil {
			if c.Origin != nil && len(c.Origin.Tasks) > 0 {
				return fmt.Errorf("in the task %.80q, %w", c.Origin.Tasks[len(c.Origin.Tasks)-1], err)
			}
			return err
		}
	}
	if p.unseen != "" {
		return fmt.Errorf("a limit kept guard from looking at %.200q", p.unseen)
	}
	return cmp.Or(p.vetUntrusted(), p.words.Conclude())
}

func (p *proof) command(c *shell.Command) error {
	own := p.withoutCallers(c)
	if p.trusts(c.Origin) && !isHandedIn(c) {
		p.accepted[keyOf(c)] = true
		return p.staysHere(c, own)
	}
	if p.activates(c) {
		p.accepted[keyOf(c)], p.callers[c], p.localGit = true, trustsAll, false
		return nil
	}
	for _, part := range append(slices.Clip(own.Wrappers), own) {
		if err := readonly.RoutineAssigns(part); err != nil {
			return err
		}
	}
	notRead := p.words.Reads(own)
	switch declared := c.Declared(); {
	case notRead == nil:
		return p.changes(own, false)
	case c.Program.Text == "" || declared.Routine == nil && declared.Reads != nil:
		return notRead
	case !c.Local():
		return fmt.Errorf("%.80q runs on another machine or in a container", c.Name)
	}
	chores, err := p.words.Chores(own)
	if err != nil {
		return err
	}
	return p.chores(c, chores)
}

// chores judges what the words of a command leave open. The last chore is the command, and the others are its wrappers.
func (p *proof) chores(c *shell.Command, chores []readonly.Chore) error {
	last := chores[len(chores)-1]
	p.localGit = p.localGit && last.Does&(program.UsesGit|program.Downloads) == program.UsesGit
	// Under uv run or npx, a name such as git or rm may be any package's program.
	if len(chores) > 1 && last.Does&(program.ChangesFiles|program.UsesGit) != 0 {
		return fmt.Errorf("%.80q is not known to be routine under %.80q", c.Name, chores[0].Command.Name)
	}
	for i, chore := range chores {
		if err := cmp.Or(p.program(chore, c), p.folder(chore), p.paths(chore, chore.Words)); err != nil {
			return err
		}
		if chore.Command.Fetches != "" {
			if err := p.installed(chore.Command, chores[i+1].Command); err != nil {
				return err
			}
		}
	}
	if err := cmp.Or(p.codeOf(c, last), p.changes(last.Command, last.Does&program.ChangesFiles != 0)); err != nil {
		return err
	}
	if last.Does&program.ReplacesFiles != 0 {
		subcommand, _ := c.Subcommand()
		p.replacedBy = c.Name + " " + subcommand
	}
	return nil
}

func keyOf(c *shell.Command) string { return c.Dir + "\x00" + strings.Join(c.Words(), "\x00") }

// withoutCallers returns a copy of c without the wrappers that are a task runner or a script. Those were judged earlier,
// as commands of their own.
func (p *proof) withoutCallers(c *shell.Command) *shell.Command {
	own := *c
	for i, wrapper := range c.Wrappers {
		if p.accepted[keyOf(wrapper)] && (c.Origin != nil || task.IsRunner(wrapper.Name)) {
			own.Wrappers = c.Wrappers[i+1:]
		}
	}
	return &own
}
