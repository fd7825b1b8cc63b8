package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
)

// language returns what the program interprets, or "".
func language(program string) string {
	switch strings.TrimRight(program, "0123456789.") {
	case "python", "pypy", "ipython", "py":
		return "python"
	case "node", "nodejs", "deno", "bun", "tsx", "ts-node":
		return "javascript"
	case "perl":
		return "perl"
	case "ruby", "jruby":
		return "ruby"
	case "php":
		return "php"
	case "lua", "luajit", "Rscript", "osascript", "julia", "pwsh", "powershell", "elixir":
		return "other"
	case "awk", "gawk", "mawk", "nawk":
		return "awk"
	}
	return ""
}

// interpreterFlags returns the flags that give a program, and the others that take a value.
func interpreterFlags(lang string) (code, valued string) {
	switch lang {
	case "python":
		return "-c", "-m -W -X"
	case "javascript":
		return "-e --eval -p --print", "-r --require --import --loader --input-type --env-file -C --conditions"
	case "perl":
		return "-e -E", "-I -M -m -F"
	case "ruby":
		return "-e", "-I -r -C -E -F"
	case "php":
		return "-r", "-d -c -f"
	case "awk":
		return "", "-F -v -f -i"
	}
	return "-e -c --eval", ""
}

func (f *frame) interpreter(c *Command) {
	lang := language(c.Name)
	codeFlags, valued := interpreterFlags(lang)
	args := c.Args
	if lang == "javascript" && len(args) > 1 { // node's -p takes the program only if no -e does
		if args[0].Text == "-pe" {
			args = extend(f.analysis, []Word{Lit("-p")}, args[1:]...)
		} else if args[0].Text == "-p" && args[1].Text == "-e" {
			args = extend(f.analysis, args[:1], args[2:]...)
		}
	}
	if In(c.Name, "pwsh powershell") { // its flags are whole words after one dash, in any case
		if at := slices.IndexFunc(args, func(w Word) bool { return In(strings.ToLower(w.Text), "-c -command") }); at >= 0 {
			c.Code = &Code{Language: lang, Text: Join(args[at+1:], " ")}
			f.list(c)
			f.powerShell(c)
			return
		}
	}
	syntax := argv.Syntax{Until: 1}.With(codeFlags + " " + valued)
	if lang == "python" {
		syntax.Last = "-c -m"
	}
	o := argv.Parse(args, syntax)
	codes := o.Values(codeFlags)
	switch module, isModule := o.Value("-m"); {
	case isModule && lang == "python":
		f.through(c, o.Flags[len(o.Flags)-1].At).run(extend(f.analysis, []Word{module}, o.Operands...))
		return
	case lang == "awk":
		if len(o.Operands) > 0 && !o.Has("-f") && strings.Contains(o.Operand(0), "system") {
			f.list(c)
			f.derive(c, lang, o.Operands[0], false)
		}
		return
	case c.Name == "deno" && o.Is("eval"):
		codes = ParseLeading(o.From(1), "").Operands
	case len(codes) > 0:
	case o.Has("--version -V --help -h --check") || lang != "python" && o.Has("-c -v") || lang == "php" && o.Has("-l"):
		return
	default:
		script := c.Input
		if len(o.Operands) > 0 && o.Operand(0) != "-" {
			script = f.file(o.Operands[0])
			defer f.launch(c, o.Operands) // the script may be a declared tool, whether or not its text is known
		}
		text, inline, ok := f.program(script)
		if !ok {
			return
		}
		if inline {
			c.Code = &Code{Language: lang, Text: text}
		}
		f.list(c)
		f.running(text).derive(c, lang, text, false)
		return
	}
	c.Code = &Code{Language: lang, Text: Join(codes, "\n")}
	if f.list(c); c.Name == "osascript" {
		f.appleScript(c)
	}
	f.derive(c, lang, c.Code.Text, lang == "javascript" && o.Has("-p --print"))
}

// appleScript follows the literal text of each `do shell script`.
func (f *frame) appleScript(c *Command) {
	for _, rest := range strings.Split(c.Code.Text.Text, `do shell script "`)[1:] {
		line := unbackslash(rest[:min(quotedLength(rest, '"'), len(rest))], `"\`)
		inner := f.through(c, len(c.Args))
		inner.moveTo("/")
		inner.runShell(Lit(line))
	}
}
