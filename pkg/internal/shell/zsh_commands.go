package shell

import (
	"strings"
)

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
