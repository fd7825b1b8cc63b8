package discipline

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// selfScript says in what way an action is an ad-hoc script, or returns "".
func (s *State) selfScript(rules config.Rules, a Action) string {
	d := s.Deliverable
	if !rules.BlockSelfScript || d.IsScript {
		return ""
	}
	if rules.BlockScriptWrites && a.call.Kind == hook.KindEdit &&
		slices.ContainsFunc(a.call.Paths, func(file string) bool { return isScript(file) && !d.is(file) }) {
		return "a write to a script file"
	}
	messageFiles := filesReadAsMessages(a.commands)
	for _, c := range a.commands {
		if cause := scripting(c); cause != "" && !d.isCommand(c) && !d.namedBy(c, effect.Writes(c)) && !carriesMessage(c, messageFiles) {
			return cause
		}
	}
	return ""
}

func scripting(c *shell.Command) string {
	switch {
	case c.InlineCode():
		return "inline code for a shell or an interpreter"
	case slices.ContainsFunc(c.Redirects, func(r shell.Redirect) bool { return r.Kind == shell.RedirectHeredoc }):
		return "a heredoc"
	case c.TypedName() == "cat" && len(c.Args) == 0 && c.Output.Kind == shell.File:
		return "cat into a file"
	case c.Output.Kind == shell.File && isScript(c.Output.Word.Text),
		c.TypedName() == "tee" && slices.ContainsFunc(shell.Texts(c.Args), isScript):
		return "a redirect into a script file"
	}
	return ""
}

func isScript(file string) bool {
	return shell.In(strings.ToLower(path.Ext(file)), ".sh .bash .py .js .mjs .cjs .ts")
}

// carriesMessage reports whether c's text is only a commit's or a pull
// request's message: c takes it, or passes it to a command that does.
func carriesMessage(c *shell.Command, messageFiles map[string]bool) bool {
	if c.InlineCode() || c.TypedName() != "cat" {
		return !c.InlineCode() && takesMessage(c)
	}
	if c.Output.Kind == shell.File {
		return messageFiles[c.Output.Word.Text]
	}
	return slices.ContainsFunc(c.Output.Readers, takesMessage)
}

func takesMessage(c *shell.Command) bool {
	subcommand, _ := c.Subcommand()
	return shell.In(c.TypedName(), "git jj hg") && shell.In(subcommand, "commit tag merge notes describe") ||
		shell.In(c.TypedName(), "gh glab") && shell.In(subcommand, "pr mr issue release")
}

func filesReadAsMessages(commands []*shell.Command) map[string]bool {
	files := map[string]bool{}
	for _, c := range commands {
		if takesMessage(c) {
			_, o := c.SubcommandOptions()
			for _, file := range o.Values("-F --file --body-file --notes-file") {
				files[file.Text] = true
			}
		}
	}
	return files
}
