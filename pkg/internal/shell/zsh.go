package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// guard is not told whether bash or zsh will run a line. It reads the line as bash, and watches for anything that means
// something else to zsh. Only then does it read the line again as zsh, and Commands has what either would run.

// loginShellStarters hand their code to zsh, or to the user's own shell, which may be zsh.
const loginShellStarters = "zsh ssh mosh autossh tmux screen su sudo script"

// inEitherShell calls read as bash, and again as zsh if that would differ.
func (f *frame) inEitherShell(read func(*frame)) {
	first, files, cost := *f, maps.Clone(f.files), f.syntaxCost
	first.zsh, first.zshDiffers = false, new(false)
	f.subshell(func() { read(&first) })
	switch {
	case !*first.zshDiffers:
	case f.isStrained() || 2*f.syntaxCost-cost > MaxTokens:
		f.skip("the line as zsh would read it")
	default:
		second := *f
		second.zsh, second.zshDiffers, f.files = true, nil, files
		f.subshell(func() { read(&second) })
	}
}

// asZsh is called on meeting something that zsh reads in its own way. It reports whether this is zsh's reading.
func (f *frame) asZsh() bool {
	if f.zshDiffers != nil {
		*f.zshDiffers = true
	}
	return f.zsh
}

// dialect returns the parser of this reading.
func (f *frame) dialect() *syntax.Parser {
	if f.zsh {
		return syntax.NewParser(syntax.Variant(syntax.LangZsh))
	}
	if f.parser == nil {
		f.parser = syntax.NewParser()
	}
	return f.parser
}

// isLeftToZsh reports whether text that bash rejects will be read whole as zsh, so that no pieces of it need be guessed at.
func (f *frame) isLeftToZsh(text string) bool {
	if f.asZsh() || f.zshDiffers == nil || f.isStrained() || f.syntaxCost > MaxTokens/4 {
		return false
	}
	_, err := f.parse(syntax.NewParser(syntax.Variant(syntax.LangZsh)), text)
	return err == nil
}

// forSeveral follows `for key value in ...`, which takes as many words a turn as it has names.
func (f *frame) forSeveral(names []*syntax.Lit, items []Word, body []*syntax.Stmt) {
	aligned := !slices.ContainsFunc(items, Word.several)
	for turn := range slices.Chunk(items, len(names)) {
		for shift := range len(names) {
			for i, name := range names {
				item := Lit("")
				if !aligned || i < len(turn) {
					item = oneOf(turn[(i+shift)%len(turn)])
				}
				f.set(name.Value, scalar(item))
				f.listAssign(name.Value, item)
			}
			if f.stmts(body); aligned {
				break
			}
		}
	}
}

// isBareCopy reports whether a statement of redirects alone has input, which zsh passes on as cat would.
func (f *frame) isBareCopy(stmt *syntax.Stmt) bool {
	return (f.pipedIn == stmt || slices.ContainsFunc(stmt.Redirs, readsInput)) && f.asZsh()
}

func readsInput(node *syntax.Redirect) bool {
	return (node.N == nil || node.N.Value == "0") && In(node.Op.String(), "< <> << <<- <<<")
}

// multio picks the stream of standard input or output. In bash the last redirect wins. zsh reads from or writes to them
// all, and to the statement's own pipe too, so the statement is read once for each.
func (f *frame) multio(fd int, streams []*Stream) {
	if len(streams) > 1 && slices.ContainsFunc(streams[:len(streams)-1], func(s *Stream) bool { return s.Kind != Null }) && f.asZsh() {
		f.fds[fd] = pick(f, streams, "each of a command's many redirects")
	}
}

// zshCommand follows zsh's own commands as the common ones that they stand for. It reports false if words are none of them.
func (f *frame) zshCommand(words []Word) bool {
	name, args := words[0].Text, words[1:]
	if strings.HasPrefix(name, "{") && words[0].Known || In(name, "repeat foreach") { // zsh's parser takes these itself
		f.asZsh()
		return false
	}
	own := In(name, "- print pushln chdir zmv zcp zln zargs emulate") || strings.HasPrefix(name, "zf_") ||
		name == "set" && len(args) > 1 && args[0].Text == "-A"
	if !own || !f.asZsh() {
		return false
	}
	switch name {
	case "set":
		f.setNamed(args[1], value{words: args[2:], array: true})
	case "emulate":
		f.doubt("emulate changes how later commands are read")
		if code, ok := (&Command{Name: name, Args: args}).Options().Value("-c"); ok {
			f.runCode(code)
		}
	case "-":
		f.runInstead(args)
	case "print", "pushln":
		f.print(args)
	case "chdir":
		f.runAs("cd", args...)
	case "zmv", "zcp", "zln":
		f.zmv(name[1:], args)
	case "zargs":
		f.zargs(args)
	default:
		f.runAs(strings.TrimPrefix(name, "zf_"), args...)
	}
	return true
}

func (f *frame) print(args []Word) {
	o := (&Command{Name: "print", Args: args}).Leading()
	o.Operands = trimFirst(o.Operands, "-")
	if o.Has("-P") && strings.ContainsAny(Join(o.Operands, " ").Text, "$`") {
		f.runQuoted(Join(o.Operands, " "))
	}
	format, formatted := o.Value("-f")
	if !formatted {
		if format = Lit(`%s\n`); !o.Has("-l -N -c -C") {
			o.Operands = []Word{Join(o.Operands, " ")}
		}
	}
	args = f.prepend(format, o.Operands)
	if name, ok := o.Value("-v"); ok {
		args = extend(f.analysis, []Word{Lit("-v"), name}, args...)
	}
	if fd, ok := o.Value("-u"); ok {
		f = f.connected(1, f.file(Lit("/dev/fd/"+fd.Text)))
	}
	f.runAs("printf", args...)
}

// runQuoted follows the substitutions in text that the shell expands a second time.
func (f *frame) runQuoted(text Word) {
	f.doubt("a word is expanded twice")
	f.subshell(func() { f.runCode(Join([]Word{Lit(": <<END.OF.TEXT\n"), text, Lit("\nEND.OF.TEXT")}, "")) })
}

// zmv follows `zmv PATTERN TARGET`, which expands both itself. In the target, $1 is what the pattern's first group matched.
func (f *frame) zmv(program string, args []Word) {
	o := (&Command{Name: "zmv", Args: args}).Leading()
	if o.Has("-n") || len(o.Operands) != 2 {
		f.list(f.command(f.prepend(Lit("zmv"), args)))
		return
	}
	switch chosen, ok := o.Value("-p -P"); {
	case ok:
		program = chosen.Text
	case o.Has("-C"):
		program = "cp"
	case o.Has("-L"):
		program = "ln"
	}
	if !o.Has("-f") && In(program, "mv cp") { // it stops if a target exists
		program += " -n"
	}
	end := "(#q)" // so that a last group is not taken for qualifiers
	if o.Has("-Q") {
		end = ""
	}
	target, home := o.Operands[1].CutPrefix("~/")
	opening := ` "`
	if home {
		opening = ` ~/"`
	}
	f.subshell(func() {
		f.set(keyArgs, scalar(withText(anything("1"))))
		f.set("f", scalar(withText(opaque("$f"))))
		f.runCode(Join([]Word{Lit(program + " -- "), o.Operands[0], Lit(end + opening), target, Lit(`"`)}, ""))
	})
}

// zargs follows `zargs [FLAGS --] INPUTS -- COMMAND`.
func (f *frame) zargs(args []Word) {
	if _, rest, found := cutAt(args, "--"); found && strings.HasPrefix(args[0].Text, "-") {
		args = rest
	}
	if inputs, command, _ := cutAt(args, "--"); len(command) > 0 {
		f.runInstead(command, inputs...)
	} else {
		f.runAs("echo", args...)
	}
}

// setPatternOptions notes the options of setopt and shopt that widen what a pattern matches.
func (f *frame) setPatternOptions(names []Word) {
	for _, name := range names {
		switch strings.ToLower(strings.ReplaceAll(name.Text, "_", "")) {
		case "dotglob", "globdots":
			f.set(keyDotGlob, value{})
		case "extendedglob":
			f.set(keyExtendedGlob, value{})
		}
	}
}
