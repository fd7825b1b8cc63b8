package shell

import (
	"slices"
	"strings"
)

// builtin carries out what c does to the shell's own state.
func (f *frame) builtin(c *Command) {
	switch c.Name {
	case "cd", "pushd", "popd":
		f.changeDir(c)
	case "export", "declare", "local", "readonly", "typeset":
		d := declaration{frame: f, name: c.Name}
		for _, arg := range c.Args {
			d.argument(arg)
		}
		c.Assigns = extend(f.analysis, c.Assigns, d.assigned...)
	case "read", "mapfile", "readarray":
		f.read(c)
	case "printf":
		f.printfInto(c)
	case "getopts":
		for _, name := range append(c.Options().From(1), Lit("OPTARG")) {
			f.setBy(c, name, scalar(opaque("$"+name.Text)))
		}
	case "unset":
		o := c.Options()
		for _, name := range o.Operands {
			if f.visible(keyFunction+name.Text) != nil {
				f.doubt("a function is removed")
				f.set(keyFunction+name.Text, value{})
			}
			if !o.Has("-f") {
				f.setNamed(name, value{})
			}
		}
	case "set":
		f.setOptions(c.Args)
	case "shift":
		f.shift(c.Args)
	case "alias":
		f.defineAliases(c.Args)
	case "break", "continue", "return":
		f.jumps++
	case "exec":
		f.keepRedirects()
	case "test", "[":
		if _, after, _ := cutAt(c.Args, "-v"); len(after) > 0 {
			f.checkName(after[0])
		}
	case "let", "enable", "hash", "shopt", "setopt", "wait":
		if c.Name == "setopt" || c.Name == "shopt" && c.Options().Has("-s") {
			f.setPatternOptions(c.Args)
		}
		if o := c.Options(); c.Name == "let" || o.Has("-p -f -n") || In(c.Name, "shopt setopt") && len(o.Operands) > 0 &&
			!In(o.Operand(0), "nullglob globstar extglob dotglob failglob") {
			f.doubt(c.Name + " changes how later commands are read")
		}
	}
}

// setBy sets a variable that a builtin names in an argument.
func (f *frame) setBy(c *Command, name Word, values ...value) {
	f.setNamed(name, values...)
	c.Assigns = extend(f.analysis, c.Assigns, Assign{name.Text, Join(values[0].words, " ")})
}

func (f *frame) read(c *Command) {
	o, fallback := c.Leading(), "REPLY"
	if c.Name != "read" {
		fallback = "MAPFILE"
	}
	if o.Has("-C") {
		f.doubt("mapfile calls back")
	}
	input := c.Input
	if fd, ok := o.Value("-u"); ok {
		input = f.file(Lit("/dev/fd/" + fd.Text))
	}
	names := slices.Concat(o.Operands, o.Values("-a"))
	if len(names) == 0 {
		names = []Word{Lit(fallback)}
	}
	array := c.Name != "read" || o.Has("-a")
	text, known := f.exactText(input)
	ifs := f.get("IFS").words
	cutsAtEquals := !array && len(names) > 1 && len(ifs) == 1 && ifs[0].Known && strings.Contains(ifs[0].Text, "=")
	for i, name := range names {
		w := unknown(Part{Kind: Operand, Text: "$" + name.Text, Name: name.Text, From: input, BeforeEquals: cutsAtEquals && i == 0})
		w.Splits = array
		values := []value{scalar(w)}
		// The lines are possible values beside the unknown one, which stands for
		// every other way to cut the text.
		for line := range strings.Lines(text.Text) {
			if !known || array {
				break
			}
			if len(values) == maxValues {
				values[0] = scalar(dropped(w))
				break
			}
			f.spend(len(line) * partCost)
			if fields := strings.Fields(line); i < len(fields) {
				if fields = fields[i:]; i < len(names)-1 {
					fields = fields[:1]
				}
				values = append(values, scalar(Word{Text: strings.Join(fields, " "), Known: true, Glob: text.Glob}))
			}
		}
		f.setBy(c, name, values...)
	}
}

func (f *frame) printfInto(c *Command) {
	o := c.Leading()
	name, ok := o.Value("-v")
	if !ok {
		return
	}
	text, ok := (&Command{Name: "printf", Args: o.Operands}).printed()
	if !ok {
		text = changed(Join(o.Operands, " "), "$"+name.Text)
	}
	f.spend(len(text.Text))
	f.setBy(c, name, scalar(text.splitting(false)))
}

func (f *frame) setOptions(args []Word) {
	o := shellOptions(args)
	for _, flag := range o.Flags {
		f.setPatternOptions([]Word{flag.Value})
		if flag.Name == "-a" || flag.Name == "-o" && flag.Value.Text == "allexport" {
			f.set(keyExportAll, value{})
		}
		if In(flag.Name[1:], "k B") || In(flag.Value.Text, "keyword braceexpand posix") {
			f.doubt("set changes how later commands are read")
		}
	}
	if o.Dashes >= 0 || len(o.Operands) > 0 {
		f.set(keyArgs, value{words: o.Operands})
	}
}

func (f *frame) shift(args []Word) {
	current := f.get(keyArgs)
	if current.inherited {
		return
	}
	n, err := 1, error(nil)
	if len(args) > 0 {
		n, err = f.shiftOptions(args[0])
	}
	words := current.words
	switch {
	case err != nil || n < 0:
		words = f.prepend(anything(keyArgs), words)
	case slices.ContainsFunc(words[:min(n, len(words))], Word.several):
		// It is not known which words are gone.
	case n <= len(words):
		words = words[n:]
	}
	f.set(keyArgs, value{words: words})
}
