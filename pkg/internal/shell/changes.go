package shell

import (
	"slices"

	"github.com/guard/guard/pkg/internal/program"
)

// Changes yields each row of the program's Changes that applies to c, with the paths that it gives.
// For a row that has a grammar of its own, those are all the operands. Package effect has the exact answer.
func (c *Command) Changes(yield func(*program.Change, []Word) bool) {
	rows := c.Declared().Changes
	if rows == nil {
		return
	}
	o := c.Options()
	for i := range rows {
		if row := &rows[i]; c.fits(row, o) && !yield(row, changedPaths(row, o)) {
			return
		}
	}
}

func (c *Command) fits(row *program.Change, o Options) bool {
	_, isUnder := o.Under(row.Path)
	with := func(f Flag) bool { return In(f.Name, row.With) || In(f.Name+"="+f.Value.Text, row.With) }
	return (row.Only == "" || In(c.Name, row.Only)) && (row.Path == "" || isUnder) &&
		(row.With == "" || slices.ContainsFunc(o.Flags, with)) && !o.Has(row.Without) && (!row.Asks || c.Input.Kind != Terminal)
}

func changedPaths(row *program.Change, o Options) []Word {
	if row.Flags != "" {
		return o.Values(row.Flags)
	}
	skip, _ := o.Under(row.Path)
	skip += row.Skip
	if row.Script != "" && o.Operand(skip) == "" { // the empty suffix of BSD's sed -i ''
		skip++
	}
	if row.Script != "" && !o.Has(row.Script) {
		skip++
	}
	paths := o.From(skip)
	if row.Most > 0 {
		return paths[:min(row.Most, len(paths))]
	}
	return paths
}
