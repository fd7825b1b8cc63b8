package shell

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// Launched returns c as the script file that it hands to a shell or an interpreter: `bash -e deploy.sh prod` is
// `deploy.sh prod`. It returns nil if c runs no such file. The result may widen a refusal, never an approval.
func (c *Command) Launched() *Command {
	var o Options
	switch lang := language(c.Name); {
	case c.Code != nil, lang == "awk":
		return nil
	case c.Declared().Runs != nil && c.Declared().Runs.By == program.AsShell, In(c.Name, "source ."):
		if o = shellOptions(c.Args); runsNothing(o) || o.Has(shellCodeFlags) {
			return nil
		}
		if o.Has(shellInputFlags) {
			o.Operands = nil
		}
	case lang != "":
		if o = c.interpreterOptions(); o.Has("--check --run " + c.Declared().Interprets.Code + " " + c.Declared().Interprets.Prints) {
			return nil
		}
		if In(c.Name, "deno bun") && o.Is("run") {
			o = o.Resume(1, argv.Syntax{Until: 1})
		}
	default:
		return nil
	}
	script := *c
	switch cat, file := c.Input.catFile(); {
	case len(o.Operands) > 0:
		script.Program, script.Args = o.Operands[0], o.From(1)
	case c.Input.Kind == File:
		script.Program, script.Args = c.Input.Word, nil
	case cat != nil:
		script.Program, script.Args = file, nil
	default:
		return nil
	}
	script.Name, script.typed = path.Base(asPackage(script.Program).Text), path.Base(script.Program.Text)
	return &script
}

// RunsFile reports whether c's program is file, however the path is spelled. A relative file is taken from
// project, or from wherever c runs.
func (c *Command) RunsFile(file, project string) bool {
	if !strings.Contains(file, "/") || c.TypedName() != path.Base(file) {
		return false
	}
	if path.Clean(c.Program.Text) == path.Clean(file) {
		return true
	}
	if !path.IsAbs(file) {
		file = path.Join(project, file)
	}
	program, known := c.Path(c.Program)
	return known && program == file
}
