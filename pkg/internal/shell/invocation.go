package shell

import (
	"cmp"
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
)

// plainName returns the name by which the rules know a program: rm for grm, gh
// for gh.exe, prisma for prisma@5, psql for psql-16, and kubectl for its alias k.
func plainName(typed string) string {
	name := typed
	if extension := strings.ToLower(path.Ext(name)); In(extension, ".exe .cmd .bat") && len(name) > len(extension) {
		if name = name[:len(name)-len(extension)]; program.Named(name).Names == "" {
			name = strings.ToLower(name) // Windows ignores case
		}
	}
	if at := strings.LastIndexByte(name, '@'); at > 0 {
		name = name[:at]
	}
	// A bare digit is no version, except an interpreter's: env2 and test1 are someone's scripts.
	if stem := strings.TrimRight(name, "0123456789.-"); stem != name {
		declared, isVersion := program.Named(stem), strings.ContainsAny(name[len(stem):], ".-")
		if isVersion && declared.Names != "" || declared.Interprets != nil && program.Named(name).Names == "" {
			name = stem
		}
	}
	if stem, ok := strings.CutPrefix(name, "g"); ok && In(stem, program.GNU) {
		return stem
	}
	if declared := program.Named(name); In(name, declared.Aliases) {
		name, _, _ = strings.Cut(declared.Names, " ")
	}
	return name
}

// TypedName returns the program's base name as it was spelled. Whatever approves a command must go by this, not by Name.
func (c *Command) TypedName() string { return cmp.Or(c.typed, c.Name) }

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

// launcher follows a program that bundles others, as microk8s does kubectl.
func (f *frame) launcher(c *Command) {
	if o := c.Leading(); o.Is(c.Declared().Launches) {
		f.launch(c, o.Operands)
	}
}
