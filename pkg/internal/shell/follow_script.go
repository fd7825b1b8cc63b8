package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/task"
)

// scriptOf returns c as the file of this machine that it runs, with that file's arguments, or nil. The Program is the file's
// path, as far as it is known.
func scriptOf(c *Command) *Command {
	if script := substitutedScript(c); script != nil || c.Code != nil {
		return script
	}
	lang, text := language(c.Name), c.Program.Text
	script := c.Launched()
	switch {
	case script != nil:
		isTask := c.Name == "bun" && !In(path.Ext(script.Program.Text), ".js .mjs .cjs .jsx .ts .mts .cts .tsx .sh")
		if isTask || lang == "other" || lang == "python" && c.interpreterOptions().Has("-m") {
			return nil
		}
	case lang != "" || task.IsRunner(c.Name) || In(path.Dir(text), "/bin /sbin /usr/bin /usr/sbin /usr/local/bin /opt/homebrew/bin"):
		return nil
	case strings.Contains(text, "/"), strings.HasSuffix(text, ".py") && len(c.Wrappers) > 0: // as in uv run tool.py
		script = new(*c)
	default:
		return nil
	}
	if source, file := c.inputFile(); source != nil && file.Text == script.Program.Text {
		script.Dir, script.Input = source.Dir, nil
	} else if !c.Local() {
		return nil
	}
	return script
}

// substitutedScript is scriptOf for a file whose text is put on the line: eval "$(cat x)", python -c "$(cat x)" or bash <(cat x).
func substitutedScript(c *Command) *Command {
	code, args := c.Program, c.Args
	if c.Code != nil {
		code = c.Code.Text
	} else if launched := c.Launched(); launched != nil && len(launched.Program.Parts) == 1 && launched.Program.Parts[0].Kind == Process {
		code, args = launched.Program, launched.Args
	} else if len(args) > 0 { // the file names a program
		return nil
	}
	source, file := code.contentOf()
	if source == nil {
		return nil
	}
	script := *c
	script.Program, script.Args, script.Dir, script.Remote, script.Container = file, args, source.Dir, false, false
	return &script
}

// contentOf returns the file of this machine that w is the whole text of, as $(cat x) and $(<x) are, and the command that reads it.
func (w Word) contentOf() (*Command, Word) {
	sources := w.Sources()
	if len(w.Parts) != 1 || len(sources) != 1 || sources[0].Name != "cat" || !sources[0].Local() || len(sources[0].Args) > 1 {
		return nil, Word{}
	}
	if cat := sources[0]; len(cat.Args) == 1 {
		return cat, cat.Args[0]
	}
	return sources[0].inputFile()
}

// inputFile returns the file of this machine that is c's standard input, by a redirect or from cat, and the command that names it.
func (c *Command) inputFile() (*Command, Word) {
	if cat, file := c.Input.catFile(); cat != nil && cat.Local() {
		return cat, file
	}
	opened := func(r Redirect) bool {
		return r.Kind == RedirectRead && !r.Remote && r.Target.Text == c.Input.Word.Text
	}
	if c.Input.Kind == File && slices.ContainsFunc(c.Redirects, opened) {
		return c, c.Input.Word
	}
	return nil, Word{}
}

func (f *frame) followScript(c, script *Command) {
	file, known := script.Path(script.Program)
	if !known || script.Program.Glob {
		f.doubt("a script's path is not known")
		return
	}
	origin := f.readOrigin(c, file)
	if origin == nil {
		return
	}
	interpreter := c.Name
	if c.Name == "" || c.Program.Text == script.Program.Text || c.Name == "bun" && path.Ext(file) == ".sh" {
		interpreter = interpreterOf(origin.Text, file)
	}
	if f.overwrote(file) && language(interpreter) == "" { // run has followed it, as a part of the line
		return
	}
	inner := f.within(origin)
	if inner == nil {
		return
	}
	if script.Input == nil {
		inner.fds[0] = &f.null
	}
	if In(interpreter, "source .") {
		inner.runSourced(script)
	} else {
		inner.runOrigin(interpreter, Lit(origin.Text), script.Program, script.Args)
	}
}

// interpreterOf returns the program that runs a script: the one on its #! line, or else the one that its name suggests.
func interpreterOf(text, file string) string {
	if line, _, _ := strings.Cut(text, "\n"); strings.HasPrefix(line, "#!") {
		for field := range strings.FieldsSeq(line[2:]) {
			if name := path.Base(field); name == "uv" {
				return "python"
			} else if !In(name, "env npx usage") && field[0] != '-' && !strings.Contains(field, "=") {
				return name
			}
		}
	}
	if path.Ext(file) == ".py" {
		return "python"
	}
	return "sh"
}

// runOrigin follows the code of the frame's origin in a process of its own, whose $0 is name.
func (f *frame) runOrigin(interpreter string, code, name Word, args []Word) {
	switch lang := language(interpreter); {
	case In(interpreter, "sh bash zsh dash ash ksh mksh"):
		f.newShell(interpreter, f.prepend(name, args), func(shell *frame) {
			shell.set("BASH_SOURCE", scalar(oneOf(name)))
			shell.runPlaced(code)
		})
	case lang == "" || In(lang, "other awk"):
		f.doubt("code for " + interpreter + " is not followed")
	default:
		f.doubt("an interpreter's code is only searched for obvious calls")
		if code.Known {
			code.Text = inline.Reached(code.Text, Texts(args))
		}
		f.line = 0
		f.subshell(func() {
			c := f.command([]Word{Lit(interpreter)})
			c.Code = &Code{Language: lang, Text: code}
			f.derive(c, lang, code, false)
		})
	}
}

// runSourced follows the frame's origin in the running shell.
func (f *frame) runSourced(script *Command) {
	saved, jumps := []change{{"BASH_SOURCE", f.vars["BASH_SOURCE"]}}, f.jumps
	f.set("BASH_SOURCE", scalar(script.Program))
	if len(script.Args) > 0 {
		saved = append(saved, change{keyArgs, f.vars[keyArgs]})
		f.set(keyArgs, value{words: script.Args})
	}
	if f.visible("0") == nil {
		f.set("0", scalar(Lit("bash")))
	}
	f.runPlaced(Lit(f.origin.Text))
	f.resume(stopFunction, jumps)
	f.restore(saved)
}

// runPlaced is runCode for the text of the frame's origin, whose lines are counted.
func (f *frame) runPlaced(code Word) {
	s := f.sourceOf(code)
	f.origin.code = s.text
	f.runSource(s)
}
