package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// function is a function or an alias that the line defines.
type function struct {
	// body is nil for an alias.
	body            *syntax.Stmt
	source          *source
	called, running bool
	// origin is the code on disk that defines it, or nil.
	origin *Origin
}

func (f *frame) define(decl *syntax.FuncDecl) {
	f.uncalled++
	defined := value{function: &function{body: decl.Body, source: f.source, origin: f.origin}}
	switch {
	case decl.Name != nil:
		f.set(keyFunction+decl.Name.Value, defined)
	case len(decl.Names) > 0:
		for _, name := range decl.Names {
			f.set(keyFunction+name.Value, defined)
		}
	default: // zsh calls a function without a name at once
		f.set(keyFunction+"()", defined)
		f.callFunction(append([]Word{Lit("()")}, f.fields(decl.Args)...))
	}
}

// callFunction reports false if the first word names no function.
func (f *frame) callFunction(words []Word) bool {
	fn := f.get(keyFunction + words[0].Text).function
	if fn == nil {
		return false
	}
	if fn.running {
		f.doubt("a function calls itself")
		return false
	}
	if !fn.called {
		f.uncalled--
	}
	fn.called, fn.running = true, true
	locals := []change{{keyArgs, f.vars[keyArgs]}}
	body, mark, jumps := *f, len(f.journal), f.jumps
	body.source, body.origin, body.locals, body.tested = fn.source, fn.origin, &locals, nil
	f.set(keyArgs, value{words: words[1:]})
	if fn.origin != nil && fn.origin != f.origin { // this call is what leads into the file that defines the function
		body.origin = new(*fn.origin)
		body.origin.Caller = f.command(words)
	}
	f.nested(func() { body.stmt(fn.body) })
	f.resume(stopFunction, jumps)
	f.restore(locals)
	if f.jumps > jumps {
		f.blur(mark, true)
	}
	fn.running = false
	return true
}

func (f *frame) restore(saved []change) {
	for _, old := range slices.Backward(saved) {
		f.store(old.key, old.variable)
	}
}

func (f *frame) defineAliases(args []Word) {
	for _, arg := range args {
		if name, text, ok := cutAssignment(arg); ok {
			f.doubt("an alias is defined")
			f.set(keyAlias+name, value{words: []Word{text}, function: &function{}})
		}
	}
}

// expandAlias follows what the words would mean to a shell that expands
// aliases. Not all do, so the caller follows the plain words too.
func (f *frame) expandAlias(words []Word) {
	alias := f.get(keyAlias + words[0].Text)
	if alias.function == nil || alias.function.running {
		return
	}
	alias.function.running = true
	f.runCode(Join([]Word{alias.words[0], quoted(words[1:])}, " "))
	alias.function.running = false
}

// quoted returns shell code that expands to the words.
func quoted(words []Word) Word {
	var b builder
	for i, w := range words {
		if i > 0 {
			b.literal(" ")
		}
		if w.Glob {
			b.add(w)
			continue
		}
		b.literal("'")
		for _, part := range w.pieces() {
			if part.Kind == Literal {
				part.Text = strings.ReplaceAll(part.Text, "'", `'\''`)
			}
			b.part(part)
		}
		b.literal("'")
	}
	return b.take()
}
