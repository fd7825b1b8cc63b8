package readonly

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// Reads reports why a command is not a proven read, leaving aside the files that its output is sent to and the variables
// that it sets. IFS still counts, since it decides what read puts in a variable.
func (p *Prover) Reads(command *shell.Command) error {
	bare := withoutOutput(command)
	bare.Assigns = slices.DeleteFunc(slices.Clone(bare.Assigns), func(assign shell.Assign) bool { return assign.Name != "IFS" })
	return p.command(bare)
}

func withoutOutput(command *shell.Command) *shell.Command {
	bare := *command
	bare.Redirects = slices.DeleteFunc(slices.Clone(bare.Redirects), func(r shell.Redirect) bool {
		return r.Kind == shell.RedirectWrite || r.Kind == shell.RedirectAppend
	})
	return &bare
}

// Chore is a command, or one of its wrappers, that matches a row of its program's Routine.
type Chore struct {
	Command *shell.Command
	Does    program.Work
	// Operands follow the subcommand. Words are those and the values of flags: all that may be a path.
	Operands, Words []shell.Word
	// Dirs are the values of the flags that move it to another folder.
	Dirs []string
}

// Chores returns the wrappers of a command that do more than pass it on, and last the command itself.
// It fails unless all of them are routine by their words. A program may be given by a path, which the caller must judge.
func (p *Prover) Chores(command *shell.Command) ([]Chore, error) {
	var chores []Chore
	line := append(slices.Clip(command.Wrappers), command)
	for i, c := range line {
		routine := cmp.Or(declaredAs(unversioned(c.TypedName())).Routine, &program.Routine{})
		rows := routine.Uses
		if c != command {
			if passesOn(c, line[i+1]) && p.run(c, true) == nil {
				continue
			}
			if rows = routine.Wraps; runsModule(c) && !listed(checkerModules, line[i+1].Program.Text) {
				rows = nil
			}
		}
		chore, err := p.chore(c, rows)
		if err != nil {
			return nil, err
		}
		chores = append(chores, chore)
	}
	return chores, p.redirects(withoutOutput(command))
}

// checkerModules are the tools that python -m finds under the name of their program. Any other name may be a file of the project.
const checkerModules = "pytest unittest py_compile compileall mypy pyright ruff black isort flake8 pylint pip"

// TaskArguments returns the words that may be paths, if a task may be handed the operands whichever programs it runs.
func (p *Prover) TaskArguments(task Chore) ([]shell.Word, error) {
	handed := *task.Command
	handed.Args = task.Operands
	// Some runners paste the words into their shell code.
	if i := slices.IndexFunc(handed.Args, func(w shell.Word) bool { return strings.ContainsAny(w.Text, ";&|<>()$`'\"\\\n") }); i >= 0 {
		return nil, fmt.Errorf("%s is given %.80q, which a shell could take for code", handed.Name, handed.Args[i].Text)
	}
	chore, err := p.chore(&handed, []program.Safe{program.TaskArguments})
	return chore.Words, err
}

// IsSecret reports whether a file's absolute path suggests that it holds a secret.
func (p *Prover) IsSecret(file string) bool {
	return isSecretFile((&call{proof: p}).path(knownArg(file)))
}

// chore matches a command to the first row that takes all its words. The error is that of the first row.
func (p *Prover) chore(command *shell.Command, rows []program.Safe) (Chore, error) {
	if !command.Program.Known || command.Program.Glob || command.Derived || len(rows) == 0 {
		return Chore{}, fmt.Errorf("%.80q is not a tool that guard knows as routine", command.Program.Text)
	}
	var first error
	for i := range rows {
		c, err := p.newCall(command)
		if err != nil {
			return Chore{}, err
		}
		for i := range c.args { // the caller looks at what a pattern matches
			c.args[i].plain = c.args[i].plain || c.args[i].glob && !strings.HasPrefix(c.args[i].text, "-")
		}
		u := newUse(&rows[i])
		u.traits |= program.PrintsNoFile
		if err = u.prove(c, c.args); err == nil {
			return c.asChore()
		}
		if first == nil {
			asRoutine := strings.NewReplacer("to only read", "to be routine", "is a read only", "is routine only",
				"may write or change something", "is not routine")
			first = fmt.Errorf("%s %s", c.name, asRoutine.Replace(err.Error()))
		}
	}
	return Chore{}, first
}

func (c *call) asChore() (Chore, error) {
	chore, words := Chore{Command: c.command, Does: c.does}, slices.Clone(c.operands)
	for _, f := range slices.Concat(c.earlier, c.flags) {
		switch {
		case f.arity == argv.Pattern || f.value.text == "":
			continue
		case listed("--format --reporter --reporters", f.name) && strings.ContainsAny(f.value.text, "./"):
			return Chore{}, fmt.Errorf("%s is given %.80q, which names code to load", c.name, f.value.text)
		case listed("-C --cwd --dir --prefix --root", f.name):
			chore.Dirs = append(chore.Dirs, f.value.text)
		}
		words = append(words, f.value)
	}
	for _, a := range words {
		if !a.known && !a.glob {
			return Chore{}, fmt.Errorf("%s is given %.80q, whose value is not known", c.name, a.text)
		}
		chore.Words = append(chore.Words, shell.Word{Text: a.text, Known: true, Glob: a.glob})
	}
	chore.Operands = chore.Words[:len(c.operands):len(c.operands)]
	return chore, nil
}
