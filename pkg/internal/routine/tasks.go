package routine

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/task"
)

// maxTasks bounds the tasks and installs that one line is proven for. Each may start git.
const maxTasks = 32

// caller says how far the code that an accepted command runs is trusted, if that code is the team's.
type caller int

const (
	// trustsNone has each command of the code proven as if it were typed.
	trustsNone caller = iota
	// trustsChecks trusts the tasks that test, build or lint.
	trustsChecks
	// trustsAll is for a tool's own launcher, and the scripts of an install.
	trustsAll
)

// codeOf judges the code on disk that c runs, as a whole. Its commands come next in the line.
func (p *proof) codeOf(c *shell.Command, chore readonly.Chore) error {
	p.accepted[keyOf(c)], p.callers[c] = true, trustsAll
	if chore.Does&(program.RunsTask|program.Installs) == 0 {
		return nil
	}
	if p.tasks++; p.tasks > maxTasks {
		return fmt.Errorf("the line runs more than %d tasks", maxTasks)
	}
	switch err := p.vetUnchanged(c); {
	case err != nil:
		return err
	case chore.Does&program.RunsTask != 0:
		return p.task(c, chore)
	case p.Past:
		return nil
	}
	return p.VetManifests(folderOf(chore), c.Declared().Routine.Manifests)
}

// task judges a command that runs one of the project's tasks. The task is trusted only if the words that it is handed are harmless.
func (p *proof) task(c *shell.Command, chore readonly.Chore) error {
	words, err := p.words.TaskArguments(chore)
	if p.callers[c] = trustsNone; err == nil && p.paths(chore, words) == nil {
		p.callers[c] = trustsChecks
	}
	if p.Past {
		if names := shell.Texts(c.Args); p.callers[c] == trustsNone || !slices.ContainsFunc(names, task.IsCheck) ||
			slices.ContainsFunc(names, task.Ships) {
			return fmt.Errorf("%.80q is not a task that tests, builds or lints, by its name", c.String())
		}
		return nil
	}
	if file := p.ChangedSetup(folderOf(chore)); file != "" {
		return fmt.Errorf("%.200q sets the shell, the tools or the environment of tasks, and that part is not as the team committed it",
			file)
	}
	origins := slices.DeleteFunc(slices.Clone(p.script.Origins), func(o *shell.Origin) bool { return o.Caller != c })
	for _, origin := range origins {
		if len(origin.Tasks) == 0 && c.Name == "bun" {
			return fmt.Errorf("%.200q is a script, not a task", p.files.Shown(origin.File))
		} else if p.PlaceOf(origin.File) != InProject {
			return fmt.Errorf("%.200q is not in the project", p.files.Shown(origin.File))
		}
	}
	// A package manager that finds no script runs the program of that name, which is listed as its next command.
	runsProgram := c.Gap == "" && slices.ContainsFunc(p.script.Commands, func(inner *shell.Command) bool {
		return slices.ContainsFunc(inner.Wrappers, func(w *shell.Command) bool { return w.Name == c.Name && keyOf(w) == keyOf(c) })
	})
	if !runsProgram && !slices.ContainsFunc(origins, func(o *shell.Origin) bool { return len(o.Tasks) > 0 }) {
		return fmt.Errorf("%.80q runs no task that guard could read: %.200s", c.String(), cmp.Or(c.Gap, "it is the runner's own command"))
	}
	return nil
}

// vetUnchanged refuses a task or an install after a command that may have changed what guard read of it.
func (p *proof) vetUnchanged(c *shell.Command) error {
	const settings = `package.json *lock* .npmrc .yarnrc* *.toml *.yaml *.yml *akefile *.mk *ustfile *.just go.* *.txt
		Gemfile composer.json`
	by := p.replacedBy
	for _, file := range p.changed {
		holds := func(o *shell.Origin) bool { return disk.Within(o.File, file) }
		if p.PlaceOf(file) == InProject && (shell.Matches(path.Base(file), settings) || strings.Contains(file, "mise") ||
			slices.ContainsFunc(p.script.Origins, holds)) {
			by = "a change to " + p.files.Shown(file)
		}
	}
	if by != "" {
		return fmt.Errorf("%.80q comes after %.200q, which may change what it runs", c.String(), by)
	}
	return nil
}

// vetUntrusted judges each piece of code that is not trusted as a whole, once its commands have passed.
func (p *proof) vetUntrusted() error {
	commands := map[*shell.Origin][]*shell.Command{}
	for _, c := range p.script.Commands {
		commands[c.Origin] = append(commands[c.Origin], c)
	}
	for _, origin := range p.script.Origins {
		if p.trusts(origin) {
			continue
		}
		if i := slices.IndexFunc(origin.Tasks, task.Ships); i >= 0 {
			return fmt.Errorf("the task %.80q deploys, publishes or releases, by its name", origin.Tasks[i])
		}
		if gap := origin.Caller.Gap; gap != "" {
			return fmt.Errorf("%.80q runs more than the team's tests, builds and linters, and %.200s", origin.Caller.String(), gap)
		}
		if err := p.vetFollowed(origin, commands[origin]); err != nil {
			return err
		}
	}
	return nil
}

// vetFollowed makes sure that every command of the code is among those that were followed. Following leaves out
// the branches that it takes to be off, which is good enough for a refusal only.
func (p *proof) vetFollowed(origin *shell.Origin, followed []*shell.Command) error {
	env, seen := p.script.Env, map[string]bool{}
	for _, c := range slices.Backward(followed) {
		env.Dir, seen[keyOf(c)] = c.Dir, true
	}
	for _, c := range shell.Analyze(origin.Text, env).Commands {
		if !seen[keyOf(c)] {
			return fmt.Errorf("%.80q in %.200q was not followed", c.String(), p.files.Shown(origin.File))
		}
	}
	return nil
}

// trusts reports whether code is routine because of whose it is: a task of the team's that tests, builds or lints,
// or code of the team's that such a task runs.
func (p *proof) trusts(origin *shell.Origin) bool {
	if origin == nil {
		return false
	}
	trusted, known := p.trust[origin]
	if known {
		return trusted
	}
	kind, judged := p.callers[origin.Caller]
	switch {
	case origin.Caller.Name == "node" && origin.Caller.Leading().Has("--test"): // a test may be anyone's
		return judged || p.trusts(origin.Caller.Origin)
	case slices.ContainsFunc(origin.Tasks, task.Ships):
	case !judged:
		trusted = p.trusts(origin.Caller.Origin)
	case kind == trustsChecks: // code of no task, such as a Makefile's $(shell), runs with every one
		trusted = len(origin.Tasks) == 0 || slices.ContainsFunc(origin.Tasks, task.IsCheck)
	default:
		trusted = kind == trustsAll
	}
	p.trust[origin] = trusted && p.IsTeams(origin)
	return p.trust[origin]
}

// isHandedIn reports whether the program of c is one that the line named to a task, as in `mise run test curl`.
func isHandedIn(c *shell.Command) bool {
	return c.Program.Text != "" && !task.IsCheck(c.Program.Text) && !slices.Contains(c.Origin.Tasks, c.Program.Text) &&
		slices.Contains(shell.Texts(c.Typed().Args), c.Program.Text)
}

// staysHere refuses a command of trusted code that publishes, needs root or changes another machine.
func (p *proof) staysHere(c, own *shell.Command) error {
	const reachOut = "ssh scp sftp curl wget gh glab kubectl oc helm pulumi aws gcloud gsutil az vercel netlify fly flyctl twine " +
		"goreleaser semantic-release release-it gh-pages ansible ansible-playbook"
	isRoot := func(w *shell.Command) bool { return shell.In(w.Name, "sudo doas su pkexec run0") }
	isShipping := func(w shell.Word) bool {
		return shell.In(w.Text, "deploy publish push upload --push --publish --deploy") ||
			w.Text == "apply" && c.Name != "git" || c.Name == "rsync" && strings.Contains(w.Text, ":")
	}
	script := c.Launched()
	ships := c.Remote || slices.ContainsFunc(own.Wrappers, isRoot) || shell.In(c.Name, reachOut) || c.Is(program.CloudCLI) ||
		task.Ships(path.Base(c.Program.Text)) || script != nil && task.Ships(script.Name) || slices.ContainsFunc(c.Args, isShipping)
	if !ships || p.words.Reads(own) == nil || shell.In(c.Name, "echo printf") {
		return nil
	}
	return fmt.Errorf("%.80q may publish, deploy or act as root", c.String())
}
