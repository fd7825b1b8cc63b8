package effect

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// Copy is the arguments of cp, mv, ln, install, rsync or scp.
type Copy struct {
	shell.Options
	Sources []shell.Word
	// Target is a file, or a folder to put the sources in. It is empty if the command lacks one.
	Target shell.Word
}

// ParseCopy reads the arguments of cp or one of its kin.
func ParseCopy(c *shell.Command) Copy {
	o := c.Options()
	if dir, ok := o.Value("-t --target-directory"); ok {
		return Copy{o, o.Operands, dir}
	}
	if last := len(o.Operands) - 1; last > 0 {
		return Copy{o, o.Operands[:last], o.Operands[last]}
	}
	return Copy{Options: o}
}

// Mirrors reports whether the copy also deletes from its target what its sources lack.
func (args Copy) Mirrors() bool {
	return slices.ContainsFunc(args.Flags, func(f shell.Flag) bool {
		return shell.In(f.Name, "--del --delete") || strings.HasPrefix(f.Name, "--delete-")
	})
}

// IsRemotePath reports whether an operand of scp or rsync has the form host:path.
func IsRemotePath(operand string) bool {
	host, _, ok := strings.Cut(operand, ":")
	return ok && host != "" && !strings.ContainsAny(host, "/{")
}

// addCopy adds what cp or one of its kin does. recursive says that it needs no flag to copy folders.
func (o *operations) addCopy(c *shell.Command, recursive bool) {
	args := ParseCopy(c)
	switch {
	case c.Name == "install" && args.Has("-d --directory"):
		o.add(Filled, args.Operands...)
		return
	case args.Target.Text == "", c.Name == "rsync" && args.Has("-n --dry-run --list-only"):
		return
	case c.Name == "mv", args.Has("--remove-source-files"):
		moved := o.add(Moved, args.Sources...)
		moved.Destination, moved.Recursive = args.Target, true
	}
	at, target := c, args.Target
	if shell.In(c.Name, "rsync scp") && IsRemotePath(target.Text) {
		at, target = onHost(c, target.Text)
	}
	kind := Overwritten
	if args.Has("-n --no-clobber -b --backup --ignore-existing") || c.Name == "ln" && !args.Has("-f --force") {
		kind = Made
	}
	copied := o.add(kind, target)
	copied.At, copied.Remote, copied.Sources = at, !at.Local(), args.Sources
	copied.Recursive = recursive || c.Name == "mv" || args.Has("-r -R -a --recursive --archive")

	if !args.Mirrors() {
		return
	}
	for i, source := range args.Sources {
		// A source that ends in a slash stands for its content. Any other goes into the target under its own name.
		mirror := target
		if name := path.Base(source.Text); !strings.HasSuffix(source.Text, "/") && name != "." {
			mirror = shell.Join([]shell.Word{target, shell.Lit(name)}, "/")
		}
		deleted := o.add(Deleted, mirror)
		deleted.At, deleted.Remote, deleted.Sources, deleted.Recursive = at, !at.Local(), args.Sources[i:i+1], true
	}
}

// onHost returns the path in host:path, and c as if it ran on that host. A relative path starts at the home there.
func onHost(c *shell.Command, operand string) (*shell.Command, shell.Word) {
	remote := *c
	remote.Remote, remote.Dir = true, ""
	_, file, _ := strings.Cut(operand, ":")
	if rest, inHome := strings.CutPrefix(file, "~"); inHome || file == "" {
		file = "./" + rest
	}
	return &remote, shell.Lit(file)
}
