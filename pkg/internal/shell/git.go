package shell

import "github.com/guard/guard/pkg/internal/argv"

// git follows the shell code that git is given. git is listed too, since all
// of these do work of their own.
func (f *frame) git(c *Command) {
	global := c.Leading()
	var codes, words []Word
	for _, setting := range global.Values("-c") {
		if alias, ok := setting.CutPrefix("alias." + global.Operand(0) + "="); ok {
			code, isShell := alias.CutPrefix("!")
			if !isShell {
				code = Join([]Word{Lit("git"), alias}, " ")
			}
			codes = append(codes, Join([]Word{code, quoted(global.From(1))}, " "))
		}
	}
	switch global.Operand(0) {
	case "submodule":
		if o := global.Resume(1, argv.Syntax{Until: 1}); o.Is("foreach") {
			if words = o.Resume(1, argv.Syntax{Until: 1}).Operands; len(words) > 0 {
				codes, words = append(codes, Join([]Word{words[0], quoted(words[1:])}, " ")), nil
			}
		}
	case "rebase":
		_, o := c.SubcommandOptions()
		codes = append(codes, o.Values("-x --exec")...)
	case "bisect":
		if global.Operand(1) == "run" {
			words = global.From(2)
		}
	}
	if len(codes) == 0 && len(words) == 0 {
		return
	}
	inner := f.alongside(c)
	for _, dir := range global.Values("-C") {
		inner.enter(dir)
	}
	if global.Is("submodule") {
		inner.moveTo("")
	}
	for _, code := range codes {
		inner.runShell(code)
	}
	inner.run(words)
}
