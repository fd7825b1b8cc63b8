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

// launcher follows a program that bundles others, as microk8s does kubectl.
func (f *frame) launcher(c *Command) {
	if o := c.Leading(); o.Is(c.Declared().Launches) {
		f.launch(c, o.Operands)
	}
}

// launch follows a tool that c only starts, if words name one that has rules. c is listed too, as it was typed.
func (f *frame) launch(c *Command, words []Word) {
	if len(words) == 0 {
		return
	}
	tool := asPackage(words[0])
	declared := program.Named(plainName(programName(tool)))
	if declared.Destroys == nil && declared.Secrets == nil && declared.Is&program.Tool == 0 {
		return
	}
	f.list(c)
	inner := f.before(c, words)
	inner.launchedBy = c
	f.fork(func() { inner.run(f.prepend(tool, trimFirst(words[1:], "--"))) })
}

// asPackage lets a package's own script stand for the package, as node_modules/prisma/build/index.js does for prisma.
func asPackage(script Word) Word {
	if _, module, ok := strings.Cut(script.Text, "node_modules/"); ok && !strings.HasPrefix(module, ".bin/") {
		module, _, _ = strings.Cut(module, "/")
		return Lit(module)
	}
	return script
}
