package routine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
)

// program judges a program that is given by a path. It must be where the project's tools are installed, or be the team's
// own launcher, such as ./gradlew. listed is the command as the line lists it.
func (p *proof) program(chore readonly.Chore, listed *shell.Command) error {
	c := chore.Command
	if !strings.Contains(c.Program.Text, "/") || shell.In(path.Dir(c.Program.Text), "/bin /usr/bin /usr/local/bin /opt/homebrew/bin") {
		return nil
	}
	file, _ := c.Path(c.Program)
	isTool := chore.Does&(program.ChangesFiles|program.UsesGit) == 0 && p.PlaceOf(path.Dir(file)) == InProject && !p.isChanged(file)
	isInstalled := shell.Matches(path.Dir(file), "*/node_modules/.bin */.venv/bin */venv/bin */vendor/bin")
	isTeams := func(o *shell.Origin) bool { return o.Caller == listed && o.File == file && p.IsTeams(o) }
	if isTool && (p.Past || isInstalled && p.files.Present(file) || slices.ContainsFunc(p.script.Origins, isTeams)) {
		return nil
	}
	return fmt.Errorf("the program %.80q is neither installed in the project nor the team's", c.Program.Text)
}

// installed makes sure that a wrapper such as npx finds the tool in the project, and so downloads nothing.
func (p *proof) installed(wrapper, tool *shell.Command) error {
	if wrapper.Fetches == tool.Program.Text && !strings.Contains(wrapper.Fetches, "/") {
		for dir := tool.Dir; p.PlaceOf(dir) == InProject; dir = path.Dir(dir) {
			if file := path.Join(dir, "node_modules/.bin", wrapper.Fetches); p.Past || p.files.Present(file) && !p.isChanged(file) {
				return nil
			}
		}
	}
	return fmt.Errorf("%s may download %.80q, which is not in node_modules/.bin", wrapper.Name, wrapper.Fetches)
}

// activates reports whether c switches to a Python environment of the project, as `source .venv/bin/activate` does.
func (p *proof) activates(c *shell.Command) bool {
	if !shell.In(c.Program.Text, "source .") || len(c.Args) != 1 || len(c.Assigns)+len(c.Wrappers)+len(c.Redirects) > 0 {
		return false
	}
	file, known := c.Path(c.Args[0])
	return known && shell.Matches(file, "*/.venv/bin/activate */venv/bin/activate") && p.PlaceOf(file) == InProject &&
		!p.isChanged(file) && !p.isFilled(file) && (p.Past || p.files.Present(file))
}

func (p *proof) doesNotActivate(c *shell.Command) bool { return !p.activates(c) }
