package inline

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// The bounds on one value, and on all that a program puts together. Commands and paths are far smaller.
const (
	maxItems       = 100
	maxComputed    = 1024
	maxAllComputed = 16 << 20
)

// datum is the value of an expression.
type datum struct {
	// words has one word for a string or a path, any number for a list, and none for anything unknown.
	words []string
	list  bool
	// cut says that a bound dropped some of the value.
	cut bool
	// hint is a string that went into a value which is not known, as in find(".env").
	hint string
	// database is what Call.Database would be for a method of this value.
	database string
	// key is the name of a keyword argument, and cwd the directory that an object of options gives.
	key, cwd string
	// names are the variables that an assignment to this expression would change.
	names []string
	// forClient says that it is an object of options with one of clientKeys, and inherits one that lets a process print.
	forClient, inherits bool
	flow                *flow
	// lone says that the value is one variable's, and so a string and not a list of them.
	lone bool
	// environment is the step that read it, if the value is the whole environment.
	environment *Step
}

func textDatum(text string) datum { return datum{words: []string{text}} }

func (d *datum) isText() bool { return len(d.words) == 1 && !d.list }

func (d *datum) word() string {
	if d.isText() {
		return d.words[0]
	}
	return Unknown
}

// guess returns the string that the value is, or was made from, or "".
func (d *datum) guess() string {
	if d.isText() {
		return d.words[0]
	}
	return d.hint
}

func (d *datum) listed() []string {
	if d.list {
		return d.words
	}
	return []string{d.word()}
}

// files returns Step.Files for a path or a list of paths.
func (d *datum) files() (files []string) {
	for _, file := range append(slices.Clip(d.listed()), d.hint) {
		if at := strings.LastIndex(file, unknownLead); at >= 0 {
			file = strings.TrimPrefix(file[min(len(file), at+len(Unknown)):], "/")
		}
		if file != "" && len(file) <= maxComputed {
			files = append(files, file)
		}
	}
	return files
}

// gathered returns the value of a bracket with these items.
func gathered(items []datum) datum {
	if len(items) == 1 && items[0].key == "" {
		return items[0]
	}
	return listOf(items)
}

func listOf(items []datum) datum {
	result := datum{list: true}
	for i := range items {
		item := &items[i]
		result.flow, result.cut = result.flow.with(item.flow), result.cut || item.cut
		result.database = cmp.Or(result.database, item.database)
		result.forClient = result.forClient || item.forClient || item.key != "" && in(strings.ToLower(item.key), clientKeys)
		result.inherits = result.inherits || item.inherits || item.key == "stdio" && slices.Contains(item.words, "inherit")
		if len(item.names) == 1 {
			result.names = append(result.names, item.names[0])
		}
		switch item.key {
		case "cwd":
			result.cwd = item.word()
		case "":
			result.words = append(result.words, item.word())
		}
	}
	return result
}

func (r *reading) concatenated(separator string, words ...string) datum {
	size := 0
	for _, w := range words {
		size += len(w) + len(separator)
	}
	if size > maxComputed || r.computed > maxAllComputed {
		return datum{cut: true, hint: words[0]}
	}
	r.computed += size
	return textDatum(strings.Join(words, separator))
}

func (r *reading) joinedPath(parts []datum) datum {
	var words []string
	for _, part := range parts {
		if path.IsAbs(part.word()) && r.lang == "python" {
			words = nil
		}
		words = append(words, part.word())
	}
	return r.concatenated("/", words...)
}

// formatted fills the values into a template's placeholders, in order.
func (r *reading) formatted(template datum, placeholder string, values []string) datum {
	text := template.word()
	if len(text) > maxComputed || !isKnown(text) {
		return datum{cut: len(text) > maxComputed, hint: template.guess()}
	}
	var words []string
	for i, piece := range strings.SplitN(text, placeholder, len(values)+1) {
		if i > 0 {
			words = append(words, values[i-1])
		}
		words = append(words, piece)
	}
	return r.concatenated("", words...)
}

// A flow is the steps whose output is in a value. Flows share their parts, so
// joining two costs the same however many steps they hold. nil is the empty flow.
type flow struct {
	step        *Step
	left, right *flow
	// blurs says that the parts went through a function which is not known.
	blurs   bool
	reached destination
}

// A destination is where a value ends up. Each is one bit.
type destination uint8

const (
	printed destination = 1 << iota
	sent
	perhapsPrinted
	perhapsSent
)

func (f *flow) with(other *flow) *flow {
	if f == nil || other == nil {
		return cmp.Or(f, other)
	}
	return &flow{left: f, right: other}
}

func (f *flow) blurred() *flow {
	if f == nil {
		return nil
	}
	return &flow{left: f, blurs: true}
}

// reach marks the flow's steps as ending up at to.
func (f *flow) reach(to destination) {
	for ; f != nil && f.reached&to == 0; f = f.left {
		if f.reached |= to; f.blurs && to < perhapsPrinted {
			to <<= 2
		}
		if s := f.step; s != nil {
			// A request may carry a variable, since that is how a token is used.
			s.Shown = s.Shown || to == printed || to == sent && s.Kind != ReadsVariable
			s.Printed = s.Printed || to&(printed|perhapsPrinted) != 0
			s.Sent = s.Sent || to&(sent|perhapsSent) != 0
		}
		f.right.reach(to)
	}
}
