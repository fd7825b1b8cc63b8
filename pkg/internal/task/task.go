// Package task turns a call of a task runner into the commands that it would run, each with its file and line.
// It reads package scripts, Makefiles, justfiles, mise tasks and Taskfiles. It runs nothing, and sees the disk only through Files.
//
// Paths are absolute and slash-separated.
package task

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// The bounds on one call. Past any of them the plan has a Gap.
const (
	// MaxSteps is the number of commands in a plan, and of the tasks that it visits.
	MaxSteps = 1000
	// MaxDepth is how deep prerequisites, includes, variables and data may nest.
	MaxDepth = 32
	// MaxWork is the number of bytes that expanding variables and matching patterns may go through.
	MaxWork = 4 << 20
)

// Files is the disk, or a commit.
type Files interface {
	// Read returns a text file. It reports false for one that is missing, too large or not to be looked at.
	Read(file string) (string, bool)
	// List returns the names in a folder. Those of folders end in a slash.
	List(dir string) []string
}

// Call is one command.
type Call struct {
	Program string
	Args    []string
	Dir     string
	// Env holds the variables that the command is known to be given.
	Env map[string]string
}

// Step is code that a runner would start in a process of its own.
type Step struct {
	// File and Line are where Code starts. File is empty if Code is only the call's own arguments, as for `pnpm vitest`.
	File string
	Line int
	// Tasks leads from the task that the call named to the one that holds Code. It is empty for code that
	// runs whichever task is named, such as a Makefile's $(shell ...).
	Tasks []string
	Dir   string
	// Code is for a shell, unless it starts with a #! line that names another program.
	Code string
	// Args are Code's positional parameters, and Env its NAME=value settings.
	Args, Env []string
}

// Same reports whether two steps do the same for the same task, on whichever line they stand.
func (s Step) Same(other Step) bool {
	return s.File == other.File && s.Dir == other.Dir && s.Code == other.Code &&
		slices.Equal(s.Tasks, other.Tasks) && slices.Equal(s.Args, other.Args) && slices.Equal(s.Env, other.Env)
}

// Plan is what a call would run, in order.
type Plan struct {
	Steps []Step
	// Gap is the first reason why Steps may not be all of it, or is empty.
	Gap string
}

// IsRunner reports whether Expand knows the program.
func IsRunner(name string) bool { return runner(name) != nil }

func runner(name string) func(*planner) {
	switch cmp.Or(program.Named(name).Like, name) {
	case "npm":
		return (*planner).packageManager
	case "run-s":
		return (*planner).runAll
	case "turbo":
		return (*planner).monorepo
	case "make":
		return (*planner).make
	case "just":
		return (*planner).just
	case "mise":
		return (*planner).mise
	case "task":
		return (*planner).taskfile
	}
	if manager, _, ok := strings.Cut(name, ":"); ok && in(manager, "npm pnpm yarn bun") {
		return (*planner).shorthand
	}
	return nil
}

// Expand returns what the call would run. A call that runs no task, such as `npm ls`, has no steps and no gap.
func Expand(call Call, files Files) Plan {
	p := &planner{Call: call, files: files, visited: map[string]bool{}}
	if run := runner(call.Program); run != nil {
		run(p)
	}
	return p.plan
}

// planner is the state of one Expand.
type planner struct {
	Call
	files Files
	plan  Plan
	// chain holds the names of the tasks that are being followed, outermost first.
	chain   []string
	visited map[string]bool
	work    int
}

func (p *planner) gap(reason string) {
	if p.plan.Gap == "" {
		p.plan.Gap = reason
	}
}

// spend reports whether there is room for so much more work.
func (p *planner) spend(bytes int) bool {
	if p.work += bytes + 8; p.work > MaxWork {
		p.gap("the tasks take too much work to expand")
	}
	return p.work <= MaxWork
}

func (p *planner) add(step Step) {
	switch {
	case strings.TrimSpace(step.Code) == "" || !p.spend(len(step.Code)):
	case len(p.plan.Steps) == MaxSteps:
		p.gap("the tasks have too many commands")
	default:
		step.Tasks = slices.Clone(p.chain)
		p.plan.Steps = append(p.plan.Steps, step)
	}
}

// output adds a command that a runner starts for its output, and returns shell code for that output.
func (p *planner) output(file string, line int, dir, code string) string {
	p.add(Step{File: file, Line: line, Dir: dir, Code: "{ " + code + "\n} >/dev/null"})
	return "$( " + code + " )"
}

// visit follows a task, unless one with the same key has been followed.
func (p *planner) visit(name, key string, follow func()) {
	switch {
	case p.visited[key] || !p.spend(len(key)):
	case len(p.chain) == MaxDepth || len(p.visited) == MaxSteps:
		p.gap("the tasks are too many, or nest too deep")
	default:
		p.visited[key] = true
		p.chain = append(p.chain, name)
		follow()
		p.chain = p.chain[:len(p.chain)-1]
	}
}

// first returns the first of the space-separated names that can be read in dir.
func (p *planner) first(dir, names string) (file, text string, ok bool) {
	for name := range wordlist.All(names) {
		if text, ok = p.files.Read(path.Join(dir, name)); ok && !p.isMisspelled(dir, name, names) {
			return path.Join(dir, name), text, true
		}
	}
	return "", "", false
}

// isMisspelled reports whether name opened a file only because the disk ignores case, as "makefile" opens Makefile.
// Git knows the file only by its real name.
func (p *planner) isMisspelled(dir, name, names string) bool {
	if !strings.Contains(names, " ") {
		return false
	}
	listed := p.files.List(dir)
	return !slices.Contains(listed, name) &&
		slices.ContainsFunc(listed, func(entry string) bool { return in(entry, names) && strings.EqualFold(entry, name) })
}

// nearest is first, for dir and then each folder above it.
func (p *planner) nearest(dir, names string) (file, text string, ok bool) {
	for ; ; dir = path.Dir(dir) {
		if file, text, ok = p.first(dir, names); ok || dir == path.Dir(dir) {
			return file, text, ok
		}
	}
}
