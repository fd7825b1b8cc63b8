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
		stowed.At, stowed.Recursive = movedBy(c, args, "-C --directory"), true
	}
}
