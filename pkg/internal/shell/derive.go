package shell

import (
	"strings"

	"github.com/guard/guard/pkg/internal/inline"
)

// derive lists the interpreter c, and then the commands that stand for the obvious calls in its code.
// With prints, the interpreter prints the code's value.
func (f *frame) derive(c *Command, lang string, code Word, prints bool) {
	f.list(c)
	if lang == "other" {
		if c.Code != nil {
			f.spend(4 * len(code.Text))
			c.Code.Program = inline.Read(inline.Source{Language: lang, Text: code.Text})
		}
		return
	}
	inner := f.inside(c)
	inner.source, inner.fds[0], inner.conditional, inner.derived = f.sourceOf(code), &f.null, true, true
	f.spend(4 * len(inner.source.text))
	getenv := func(name string) string {
		if value := inner.valueOf(name, "$"+name); value.Known {
			return value.Text
		}
		return inline.Unknown
	}
	program := inline.Read(inline.Source{Language: lang, Text: inner.source.text, PrintsResult: prints, Getenv: getenv})
	if c.Code != nil {
		c.Code.Program = program
	}
	if program.Unseen != "" {
		f.skip(program.Unseen)
	}
	for _, step := range program.Steps {
		f.spend(wordCost * (1 + len(step.Files)))
		if standIn, ok := commandFor(step); ok {
			f.doubt("an interpreter's code is only searched for obvious calls")
			inner.runStep(step, standIn)
		}
	}
}

// commandFor returns the words that go before a step's own to make it a command, if it is worth one.
func commandFor(step *inline.Step) (string, bool) {
	named := len(step.Words) > 0
	switch step.Kind {
	case inline.Runs, inline.RunsLine, inline.Enters:
		return "", named
	case inline.Removes:
		return "rm --", named
	case inline.RemovesTree:
		return "rm -rf --", named
	case inline.Writes:
		return "tee", named
	case inline.Appends:
		return "tee -a", named
	case inline.Reads:
		return "cat", named && step.Shown
	case inline.ReadsVariable:
		return "printenv", step.Shown
	}
	return "", false
}

func (f *frame) runStep(step *inline.Step, standIn string) {
	var words []Word
	for _, text := range append(strings.Fields(standIn), step.Words...) {
		words = append(words, f.codeWord(text))
	}
	if !step.Shown {
		f = f.connected(1, &f.null)
	}
	if step.Kind == inline.Enters {
		f.enter(words[0])
		return
	}
	f.subshell(func() {
		if step.Dir != "" {
			f.enter(f.codeWord(step.Dir))
		}
		if step.Kind == inline.RunsLine {
			f.runShell(words[0])
		} else {
			f.run(words)
		}
	})
}

// codeWord turns a string of the program back into a word, with its unknown parts.
func (f *frame) codeWord(text string) Word {
	var b builder
	for i, piece := range strings.Split(text, inline.Unknown) {
		if f.spend(wordCost + len(piece)); i > 0 {
			b.part(Part{Kind: Opaque, Text: "...", NonEmpty: true})
		}
		b.add(f.source.fill(piece))
	}
	return b.take()
}
