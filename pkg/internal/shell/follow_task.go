package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/task"
)

// runnerOf returns c as the call of a task runner on this machine, or nil. node --run is npm run without the pre and post scripts.
func runnerOf(c *Command) *Command {
	switch {
	case !c.Local():
	case task.IsRunner(c.Name):
		return c
	case c.Name == "node":
		o := c.Leading()
		if script, ok := o.Value("--run"); ok {
			return &Command{Name: "npm", Args: append([]Word{Lit("run"), Lit("--ignore-scripts"), script, Lit("--")}, o.Operands...)}
		}
	}
	return nil
}

// followTasks follows what c would start, as that call of a runner.
func (f *frame) followTasks(c, runner *Command) {
	if c.Dir == "" {
		f.doubt("the folder of a task is not known")
		return
	}
	// An argument that is not known goes through the runner as a hole in the text.
	holes := f.sourceOf(Join(runner.Args, "\x00"))
	call := task.Call{Program: runner.Name, Dir: c.Dir, Env: f.exported()}
	if len(runner.Args) > 0 {
		call.Args = strings.Split(holes.text, "\x00")
	}
	plan := task.Expand(call, lineFiles{f})
	if plan.Gap != "" {
		f.doubt(holes.fill(plan.Gap).Text)
	}
	var lastFiles task.Files
	var lastPlan task.Plan
	for _, step := range plan.Steps {
		inner := f.inside(c)
		if step.File != "" {
			origin := &Origin{File: step.File, Tasks: step.Tasks, Text: step.Code, Line: step.Line, Caller: c}
			origin.heldBy = func(files task.Files) bool {
				if files != lastFiles {
					lastFiles, lastPlan = files, task.Expand(call, files)
				}
				return slices.ContainsFunc(lastPlan.Steps, step.Same)
			}
			if inner = f.within(origin); inner == nil {
				return
			}
		}
		f.subshell(func() { inner.runTaskStep(step, holes) })
	}
}

func (f *frame) runTaskStep(step task.Step, holes *source) {
	fill := func(texts []string) (words []Word) {
		for _, text := range texts {
			f.spend(wordCost + len(text))
			words = append(words, holes.fill(text))
		}
		return words
	}
	f.enter(holes.fill(step.Dir))
	f.setEnv(fill(step.Env))
	if step.File == "" {
		f.runShell(holes.fill(step.Code))
		return
	}
	name := "sh"
	if step.Line == 1 && strings.HasPrefix(step.Code, "#!") { // the task is a whole file
		name = step.File
	}
	f.runOrigin(interpreterOf(step.Code, ""), holes.fill(step.Code), Lit(name), fill(step.Args))
}

// exported returns the variables of one known value that a command would be given.
func (f *frame) exported() map[string]string {
	env := map[string]string{}
	f.spend(len(f.vars) * partCost)
	for name := range f.vars {
		if v := f.visible(name); v != nil && v.exported && len(v.values) == 1 && len(v.values[0].words) == 1 && v.values[0].words[0].Known {
			env[name] = v.values[0].words[0].Text
		}
	}
	return env
}
