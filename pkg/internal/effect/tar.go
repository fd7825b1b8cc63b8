package effect

import (
	"github.com/guard/guard/pkg/internal/shell"
)

func (o *operations) addTar(c *shell.Command) {
	args := c.Options()
	switch {
	case args.Has("-x --extract"):
		o.add(Filled, args.Values("-C --directory")...)
	case args.Has("-c --create"):
		o.add(Overwritten, args.Values("-f --file")...)
	}
	if args.Has("--remove-files") {
		stowed := o.add(Stowed, args.Operands...)
		stowed.At, stowed.Recursive = inTarDir(c, args), true
	}
}

// inTarDir returns c as if it ran in the folder of tar's -C, where the names of its members start.
func inTarDir(c *shell.Command, args shell.Options) *shell.Command {
	dir, ok := args.Value("-C --directory")
	if !ok {
		return c
	}
	inside := *c
	if inside.Dir, ok = c.Path(dir); !ok {
		inside.Dir = ""
	}
	return &inside
}
