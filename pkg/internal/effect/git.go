package effect

import "github.com/guard/guard/pkg/internal/shell"

// addGit adds the paths that git is given. An operand of checkout is taken for a path, although it may be a branch.
func (o *operations) addGit(c *shell.Command) {
	switch sub, args := c.SubcommandOptions(); {
	case sub == "rm" && !args.Has("--cached -n --dry-run"):
		o.add(Stowed, args.Operands...).Recursive = args.Has("-r")
	case sub == "mv" && !args.Has("-n --dry-run"):
		_, rest := c.Subcommand()
		if !args.Has("-f --force") { // Unlike mv, it replaces nothing unless it is forced.
			rest = append([]shell.Word{shell.Lit("-n")}, rest...)
		}
		mv := *c
		mv.Name, mv.Args = "mv", rest
		o.addCopy(&mv, false)
	case shell.In(sub, "checkout restore") && !args.Has("--staged"):
		o.add(Edited, args.Operands...).Recursive = true
	case sub == "clone":
		o.add(Filled, args.From(1)...)
	case sub == "init":
		o.add(Filled, args.Operands...)
	}
}
