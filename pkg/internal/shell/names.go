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

func isKnownProgram(name string) bool {
	return program.Named(name).Names != ""
}

// programName returns the base name, which $VENV/bin/python has too.
func programName(program Word) string {
	text := program.Text
	if !program.Known {
		last := program.Parts[len(program.Parts)-1]
		if dir, _ := path.Split(last.Text); last.Kind != Literal || dir == "" {
			return ""
		}
		text = last.Text
	}
	_, name := path.Split(text)
	return name
}
