package effect

import "github.com/guard/guard/pkg/internal/shell"

// Git is a git command. Its Options are those after the subcommand.
type Git struct {
	Command *shell.Command
	Sub     string
	shell.Options
}

// ParseGit reads the arguments of git. If c is nil or another program, the result is empty.
func ParseGit(c *shell.Command) Git {
	if c == nil || c.Name != "git" {
		return Git{}
	}
	sub, o := c.SubcommandOptions()
	return Git{c, sub, o}
}

// BeforeDashes returns the operands that git could take for something other than a path.
func (g Git) BeforeDashes() []shell.Word {
	if g.Dashes < 0 {
		return g.Operands
	}
	return g.Operands[:g.Dashes]
}

// Dir returns the folder that git works in.
func (g Git) Dir() (dir string, known bool) { return g.Path(shell.Lit(".")) }

// Path returns the local path that git takes w for, after -C. It is not known if other flags may point git elsewhere.
func (g Git) Path(w shell.Word) (file string, known bool) {
	global := g.Command.Leading()
	file, known = movedBy(g.Command, global, "-C").Path(w)
	return file, known && g.Command.Local() && len(global.Values("-C")) < 2 && !global.Has("--git-dir --work-tree")
}

// addGit adds the paths that git is given. An operand of checkout is taken for a path, although it may be a branch.
func (o *operations) addGit(c *shell.Command) {
	sub, args := c.SubcommandOptions()
	c = movedBy(c, c.Leading(), "-C")
	o.command = c // the redirects, which -C does not move, have been added
	switch {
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
