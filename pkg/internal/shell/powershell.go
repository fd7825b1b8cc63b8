package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
)

// powerShell follows the simple statements after -Command by spelling them as a shell's. The result widens refusals only.
// It reports false if c has no such flag.
func (f *frame) powerShell(c *Command) bool {
	flags := argv.Parse(c.Args, argv.Syntax{OneDash: true}).Flags
	at := slices.IndexFunc(flags, func(flag Flag) bool { return In(strings.ToLower(flag.Name), "-c -command") })
	if at < 0 {
		return false
	}
	c.Code = &Code{Language: language(c.Name), Text: Join(c.Args[flags[at].At+1:], " ")}
	f.list(c)
	words := strings.Split(strings.ReplaceAll(c.Code.Text.Text, `\`, "/"), " ")
	for i, word := range words {
		verb, noun, _ := strings.Cut(strings.ToLower(word), "-")
		switch name := verb + "-" + noun; {
		case name == "remove-item":
			words[i] = "rm"
		case name == "get-content":
			words[i] = "cat"
		case name == "invoke-sqlcmd":
			words[i] = "sqlcmd"
		case name == "-recurse":
			words[i] = "-r"
		case In(name, "-force -path -literalpath"):
			words[i] = "-f"
		case name == "-whatif":
			return true
		case noun != "" && In(verb, "get remove clear reset"): // a cmdlet's name reads as a subcommand
			words[i] = "cmdlet " + word
		}
	}
	f.doubt("PowerShell is only searched for simple statements")
	f.inside(c).runShell(Lit(strings.ReplaceAll(strings.Join(words, " "), "$env:", "$")))
	return true
}
