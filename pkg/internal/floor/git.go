package floor

import "github.com/guard/guard/pkg/internal/shell"

var gitRules = []Rule{
	{
		ID: "git.reset-hard", Guard: GuardDestructive, programs: "git",
		Reason: "this discards uncommitted work",
		Next:   "run `git stash` first and then `git reset --keep`, or use `git reset --soft`",
		Hits:   []string{`git reset --hard`, `cd app && "git" -C lib reset --hard HEAD~1`},
		Misses: []string{`git reset --soft HEAD~1`, `echo "git reset --hard"`},
		match: func(_ *Policy, c *shell.Command) (string, bool) {
			sub, args := c.Subcommand()
			return c.String(), sub == "reset" && shell.Parse(args, "").Has("--hard")
		},
	},
}
