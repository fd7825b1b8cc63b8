package rule

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/lexicon"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// Wording reads c by its words alone. It reports false where they are data, or where the program's declaration knows better:
// the subcommand is among its Ordinary ones, or one of rows is about it.
func Wording(c *shell.Command, rows func(*program.Program) []program.Harm) (lexicon.Command, bool) {
	if script := c.Launched(); script != nil {
		if d := script.Declared(); d.Destroys != nil || d.Secrets != nil {
			return lexicon.Command{}, false // it is listed next, as a command of its own
		}
		c = script
	}
	declared := c.Declared()
	isKnown := c.Is(program.Printer|program.TakesData|program.FullyDeclared) || declared.Reads != nil && declared.Reads.Subcommands == nil
	if !lexicon.IsWord(strings.TrimSuffix(c.Name, path.Ext(c.Name))) || c.Derived || isKnown {
		return lexicon.Command{}, false
	}
	given := c.Loose()
	isAbout := func(path string) bool {
		return path != "" && given.Does(c.Name, &program.Harm{Path: strings.ReplaceAll(path, "SECRET", "*")}, nil)
	}
	for _, row := range rows(declared) {
		if isAbout(row.Path) || row.Path == "" && row.With != "" && given.Given(row.With) {
			return lexicon.Command{}, false
		}
	}
	if isAbout(declared.Ordinary) || isAbout(strings.ReplaceAll(declared.Launches, " ", "|")) {
		return lexicon.Command{}, false
	}
	args := shell.Texts(c.Args)
	if !c.Is(program.RunsTasks) {
		words := lexicon.ReadCommand(c.Name, args)
		words.Installed = !strings.Contains(c.Program.Text, "/") && path.Ext(c.Name) == ""
		return words, true
	}
	if len(args) > 0 && shell.In(args[0], "run run-script") {
		args = args[1:]
	}
	words := lexicon.ReadCommand(c.Name, args)
	return words, words.IsTaskName()
}
