package credential

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// filtered returns the secrets that head, cut, sed, awk, jq and the like leave in their output.
func (f *flow) filtered(c *shell.Command, o shell.Options) secretSet {
	switch like := c.Like(); {
	case effect.WritesByArgument(c): // edited in place
		return nil
	case like == "head":
		return headFilter(c, o, f.inFilesOrInput(c, o.Operands))
	case like == "cut":
		return f.inFilesOrInput(c, o.Operands).edited(cutFilter(o))
	case like == "jq":
		return f.queried(c, o)
	}
	return f.scripted(c, o)
}

// scripted is filtered for sed, awk, and the perl and ruby that stand in for them. The script is in a flag, or else the first operand.
func (f *flow) scripted(c *shell.Command, o shell.Options) secretSet {
	words, isAwk := o.Values("-e --expression"), c.Like() == "awk"
	if words == nil && !o.Has("-f --file") && len(o.Operands) > 0 {
		words, o.Operands = o.Operands[:1], o.Operands[1:]
	}
	text := shell.Join(words, "\n").Text
	if secrets := inAwkEnvironment(c, text); isAwk && secrets != nil {
		return secrets
	}
	secrets := f.inFilesOrInput(c, o.Operands)
	if len(secrets) == 0 || len(text) > maxFilter {
		return secrets
	}
	switch {
	case c.Name == "perl" && o.Has("-n") && !o.Has("-p -0") && strings.HasPrefix(text, "print if /") && strings.HasSuffix(text, "/"):
		secrets = secrets.picked(awkPick(strings.TrimPrefix(text, "print if "), o))
	case isAwk:
		return secrets.picked(awkPick(text, o)).edited(awkFilter(text, o))
	case c.Name == "sed" && len(o.Operands) < 2, c.Name == "sed" && strings.Contains(text, "/"):
		// sed numbers the lines of all its files together.
		secrets = secrets.picked(sedPick(text, o))
	}
	return secrets.edited(sedFilter(text, o.Has("-E -r --regexp-extended") || c.Name == "perl", o.Has("-n --quiet")))
}

// headFilter returns the secrets that head or tail leave in their output.
func headFilter(c *shell.Command, o shell.Options, secrets secretSet) secretSet {
	size, _ := o.Value("-c --bytes")
	if n, err := strconv.Atoi(size.Text); err == nil && n >= 0 && n <= maxGlimpse && size.Text[0] != '+' {
		return nil
	}
	if count, _ := o.Value("-n --lines"); c.Name == "head" && (count.Text == "1" || len(o.Flags) == 1 && o.Has("-1")) {
		secrets = secrets.without(func(s secretData) bool { return s.kind == kindKey && !showsProbe(s.lines[0]) })
	}
	return secrets.picked(headPick(c, o))
}

// headPick returns the lines that head or tail show.
func headPick(c *shell.Command, o shell.Options) *pick {
	count, ok := o.Value("-n --lines")
	if !ok && len(c.Args) > 0 && len(o.Flags) > 0 {
		count.Text = strings.TrimPrefix(c.Args[0].Text, "-")
	}
	lines, err := strconv.Atoi(count.Text)
	switch {
	case err != nil || lines <= 0 || len(o.Operands) > 1 || count.Text[0] == '+' || o.Has("-c --bytes -f -F -r -z"):
		return nil
	case c.Name == "head":
		return &pick{last: lines}
	}
	return &pick{first: -lines}
}

// cutFilter returns what cut does to a line, or nil.
func cutFilter(o shell.Options) func(string) string {
	list, _ := o.Value("-f --fields -c -b --characters")
	if o.Has("--complement") || len(list.Text) > maxFilter {
		return nil
	}
	separator := ""
	if o.Has("-f --fields") {
		delimiter, _ := o.Value("-d --delimiter")
		separator = cmp.Or(delimiter.Text, "\t")
	}
	return func(line string) string {
		fields := strings.Split(line, separator)
		if len(fields) == 1 {
			return line
		}
		var kept []string
		for span := range strings.SplitSeq(list.Text, ",") {
			from, to, isRange := strings.Cut(span, "-")
			if !isRange {
				to = from
			}
			first, err1 := strconv.Atoi(cmp.Or(from, "1"))
			last, err2 := strconv.Atoi(cmp.Or(to, strconv.Itoa(maxFilter)))
			if err1 != nil || err2 != nil || first < 1 || last < first {
				return line
			}
			kept = append(kept, fields[min(first-1, len(fields)):min(last, len(fields))]...)
		}
		return strings.Join(kept, separator)
	}
}
