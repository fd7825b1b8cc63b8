package shell

import (
	"strings"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
)

// ProgramTexts returns all that a client may take as its program: each argument without its flag, and its input.
func (c *Command) ProgramTexts() []string {
	var texts []string
	for _, arg := range c.Args {
		text := arg.Text
		if strings.HasPrefix(text, "--") && !strings.HasPrefix(text, "-- ") {
			_, text, _ = strings.Cut(text, "=")
		} else if len(text) >= len("-c") && In(text[:len("-c")], "-c -e -q -Q") {
			text = text[len("-c"):]
		}
		texts = append(texts, text)
	}
	if text, ok := c.Input.Text(); ok {
		return append(texts, text.Text)
	}
	for _, writer := range c.Input.Writers {
		if In(writer.Name, "echo printf") {
			texts = append(texts, Texts(writer.Args)...)
		}
	}
	return texts
}

// ConsolePrograms returns the code that c gives to the console of a framework or a database, as `rails runner` takes it.
func (c *Command) ConsolePrograms() (programs []*inline.Program) {
	console := c.Declared().Console
	if console == nil && (strings.Contains(c.Program.Text, "bin/") || len(c.Args) == 2 && c.Args[0].Text == "rpc") {
		console = &program.ElixirRelease
	}
	if console == nil || !c.Does(program.Harm{Path: console.Path}) {
		return nil
	}
	for _, text := range c.ProgramTexts() {
		programs = append(programs, inline.Read(inline.Source{Language: console.Language, Text: text}))
	}
	return programs
}
