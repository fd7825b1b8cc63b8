package shell

import (
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// language returns what the program of that name interprets, or "".
func language(name string) string {
	if interprets := program.Named(plainName(name)).Interprets; interprets != nil {
		return interprets.Language
	}
	return ""
}

// interpreterOptions sorts the flags of an interpreter. Those after a script, or after python's code or module, are not its own.
func (c *Command) interpreterOptions() Options {
	syntax := c.Syntax().Leading()
	if language(c.Name) == "python" {
		syntax.Last = "-c -m"
	}
	return argv.Parse(c.Args, syntax)
}

func (f *frame) interpreter(c *Command) {
	declared, o := c.Declared().Interprets, c.interpreterOptions()
	lang, codes := declared.Language, o.Values(declared.Code+" "+declared.Prints)
	if In(c.Name, "pwsh powershell") && f.powerShell(c) {
		return
	}
	switch module, isModule := o.Value("-m"); {
	case isModule && lang == "python":
		f.through(c, o.Flags[len(o.Flags)-1].At).run(f.prepend(module, o.Operands))
		return
	case lang == "awk":
		if !o.Has("-f") && strings.Contains(o.Operand(0), "system") {
			f.derive(c, lang, o.Operands[0], false)
		}
		return
	case c.Name == "deno" && o.Is("eval"):
		codes = o.Resume(1, argv.Syntax{Until: 1}).Operands
	case len(codes) > 0:
	case o.Has(declared.Prints) && len(o.Operands) > 0:
		codes = o.Operands[:1]
	case o.Has("--version -V --help -h --check " + declared.Inert):
		return
	default:
		f.interpreterScript(c, lang, o)
		return
	}
	c.Code = &Code{Language: lang, Text: Join(codes, "\n")}
	if c.Name == "osascript" {
		f.appleScript(c)
	}
	f.derive(c, lang, c.Code.Text, o.Has(declared.Prints))
}

// interpreterScript follows the code in an interpreter's first operand, or on its input, if the line spells that code out.
func (f *frame) interpreterScript(c *Command, lang string, o Options) {
	script := c.Input
	if len(o.Operands) > 0 && o.Operand(0) != "-" {
		script = f.file(o.Operands[0])
		defer f.launch(c, o.Operands) // the script may be a declared tool, whether or not its text is known
	}
	if text, inline, ok := f.program(script); ok {
		if inline {
			c.Code = &Code{Language: lang, Text: text}
		}
		f.running(text).derive(c, lang, text, false)
	}
}

// appleScript follows the literal text of each `do shell script`.
func (f *frame) appleScript(c *Command) {
	for _, rest := range strings.Split(c.Code.Text.Text, `do shell script "`)[1:] {
		line := unbackslash(rest[:min(quotedLength(rest, '"'), len(rest))], `"\`)
		inner := f.alongside(c)
		inner.moveTo("/")
		inner.runShell(Lit(line))
	}
}
