package effect

import (
	"strings"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// addProgram adds what the arguments of c tell its program to do.
func (o *operations) addProgram(c *shell.Command) {
	for row, paths := range c.Changes {
		recursive := row.Recursive == program.Always || row.Recursive != "" && c.Options().Has(row.Recursive)
		switch row.Like {
		case program.LikeCp:
			o.addCopy(c, recursive)
		case program.LikeChmod:
			o.addRestriction(c.Options())
		case program.LikeDd:
			files := shell.CutPrefixes(c.Args, "of=")
			o.add(row.Does, files[max(0, len(files)-1):]...) // the last one counts
		case program.LikeFind:
			o.addFind(c)
		case program.LikeGit:
			o.addGit(c)
		case program.LikeTar:
			o.addTar(c)
		default:
			op := o.add(row.Does, paths...)
			op.Recursive = recursive
			if row.FromInput {
				op.Content = c.Input
			} else if row.Does == Made {
				op.Content = &shell.Stream{Kind: shell.Heredoc, Word: shell.Lit("")}
			}
		}
	}
}

// addFind adds what find does itself. What -exec runs is a command of its own.
func (o *operations) addFind(c *shell.Command) {
	find := shell.ParseFind(c.Args)
	if find.Has("-delete") { // The word stands for the paths that find selects, as {} does after -exec.
		found := &shell.Stream{Kind: shell.Pipe, Writers: []*shell.Command{c}}
		o.add(Deleted, shell.Word{Text: "{}", Parts: []shell.Part{{Kind: shell.Operand, Text: "{}", From: found, NonEmpty: true}}})
	}
	for _, term := range find.Terms {
		if shell.In(term.Name.Text, "-fprint -fprint0 -fprintf -fls") && len(term.Args) > 0 {
			o.add(Overwritten, term.Args[0])
		}
	}
}

// addRestriction leaves out the first operand if it is surely the mode or the owner. Other flags may stand in for that.
func (o *operations) addRestriction(args shell.Options) {
	if args.HasOnly("-R -f -v --recursive") && len(args.Operands) > 1 && !strings.Contains(args.Operand(0), "/") {
		args.Operands = args.From(1)
	}
	o.add(Restricted, args.Operands...).Recursive = args.Has("-R --recursive")
}

// movedBy returns c as if it ran in the folder that one of the flags gives.
func movedBy(c *shell.Command, args shell.Options, flags string) *shell.Command {
	dir, ok := args.Value(flags)
	if !ok {
		return c
	}
	inside := *c
	if inside.Dir, ok = c.Path(dir); !ok {
		inside.Dir = ""
	}
	return &inside
}
