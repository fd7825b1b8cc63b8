package credential

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// output returns the secrets that c writes to standard output. Those that it prints or sends in another way are added to result.
func (f *flow) output(c *shell.Command, o shell.Options, result *outcome) secretSet {
	switch name := c.Like(); {
	case printsMacFiles(c, o):
		return f.inFiles(c, o.Operands...)
	case name == "defaults" && o.Is("read export"):
		return f.inDefaults(c, o)
	case name == "":
		if c.Program.Text == "" && c.Output.Kind == shell.Capture { // $(<file)
			return f.input(c)
		}
	case name == "echo":
		if !o.Has("-v") || c.Name != "printf" {
			return f.inWords(c, c.Args...)
		}
	case name == "vim":
		return f.shownByEditor(c, o)
	case name == "diff":
		if !o.Has("-q --brief") {
			return f.inFiles(c, o.Operands...)
		}
	case c.Is(program.Printer):
		return f.writtenTo(c, result, f.inFilesOrInput(c, o.Operands), effect.OutputFiles(c))
	case name == "grep":
		return f.searchOutput(c)
	case shell.In(name, "head cut sed awk jq"):
		return f.filtered(c, o)
	case name == "xargs" && c.WrapperOptions().Has("-a --arg-file"):
		return f.inFiles(c, c.WrapperOptions().Values("-a --arg-file")...)
	case c.Is(program.Converter):
		return f.input(c)
	case name == "tee":
		if f.store(result, f.input(c), f.Refs(c, o.Operands...)); c.Name == "tee" {
			return f.input(c)
		}
	case name == "gzip":
		if len(o.Operands) == 0 || o.Has("-c --stdout --to-stdout") {
			return f.inFilesOrInput(c, o.Operands)
		}
	case name == "cp":
		f.copy(c, result)
	case name == "tar":
		return f.tarOutput(c, o, result)
	case name == "zip":
		return f.zipOutput(c, o, result)
	case name == "dd":
		return f.writtenTo(c, result, f.inFilesOrInput(c, shell.CutPrefixes(c.Args, "if=")), shell.CutPrefixes(c.Args, "of="))
	case name == "openssl":
		return f.opensslOutput(c, o, result)
	case name == "git":
		return f.gitOutput(c, result)
	case name == "sqlite3" && len(o.Operands) > 0 && (len(o.Operands) > 1 || o.Has("-c -s -cmd -init") || c.Input.Kind != shell.Terminal):
		if file, ok := o.Operands[0].CutPrefix("file:"); ok && file.Known {
			file.Text, _, _ = strings.Cut(file.Text, "?")
			return f.inFiles(c, file)
		}
		return f.inFiles(c, o.Operands[0])
	case name == "getent" && o.Is("shadow gshadow"):
		return f.inRefs(c, []effect.Ref{{Path: "/etc/shadow", Remote: true}})
	case shell.In(name, "perl ruby") && o.Has("-n -p") && !effect.WritesByArgument(c):
		return f.filtered(c, o)
	case c.Code != nil:
		return f.codeOutput(c, result)
	default:
		return f.environment(c, o).with(f.toolOutput(c)...).with(f.codeOutput(c, result)...)
	}
	return nil
}

// writtenTo notes that c writes secrets to the files. If there are none, or the first is -, it returns the secrets as c's output.
func (f *flow) writtenTo(c *shell.Command, result *outcome, secrets secretSet, files []shell.Word) secretSet {
	if len(files) == 0 || files[0].Text == "-" {
		return secrets
	}
	f.store(result, secrets, f.Refs(c, files...))
	return nil
}

// shownByEditor returns the secrets in the files that vim opens, and in the files and variables that its commands name.
func (f *flow) shownByEditor(c *shell.Command, o shell.Options) secretSet {
	files := slices.DeleteFunc(slices.Clone(o.Operands), func(w shell.Word) bool { return strings.HasPrefix(w.Text, "+") })
	var secrets secretSet
	for _, command := range append(o.Values("-c --cmd"), shell.CutPrefixes(o.Operands, "+")...) {
		verb, file, _ := strings.Cut(strings.TrimPrefix(command.Text, ":"), " ")
		if shell.In(verb, "e e! edit r read view sp split vsplit") {
			files = append(files, shell.Lit(effect.Absolute(file, c.Dir, f.Home)))
		}
		for _, name := range inline.Identifiers(command.Text) {
			if shell.Mentions(command.Text, "env."+name+" $"+name+" env('"+name+` env("`+name) {
				secrets = secrets.with(f.inVariable(c, name)...)
			}
		}
	}
	return secrets.with(f.inFilesOrInput(c, files)...)
}

func (f *flow) tarOutput(c *shell.Command, o shell.Options, result *outcome) secretSet {
	if o.Has("-O --to-stdout") {
		return f.inFiles(c, o.Operands...)
	}
	if !o.Has("-c --create -r --append") {
		return nil
	}
	inside := *c
	if dir, ok := o.Value("-C --directory"); ok {
		inside.Dir = f.PathOf(c, dir).Path
	}
	archives := o.Values("-f --file") // the last one counts
	return f.writtenTo(c, result, f.inTrees(&inside, o.Operands...), archives[max(0, len(archives)-1):])
}

func (f *flow) zipOutput(c *shell.Command, o shell.Options, result *outcome) secretSet {
	if at := slices.Index(shell.Texts(c.Args), "-x"); at >= 0 { // all that follows is left out of the archive
		o = argv.Parse(c.Args[:at], c.Syntax())
	}
	if c.Name != "zip" { // 7z has a subcommand
		o.Operands = o.From(1)
	}
	secrets := f.inTrees(c, o.From(1)...)
	if o.Operand(0) == "-" || len(o.Operands) == 0 {
		return secrets
	}
	archive := f.PathOf(c, o.Operands[0])
	f.store(result, secrets, []effect.Ref{archive, {Path: archive.Path + ".zip"}})
	return nil
}

func (f *flow) opensslOutput(c *shell.Command, o shell.Options, result *outcome) secretSet {
	switch {
	case o.Is("rsa ec dsa pkey pkcs8 pkcs12"):
		describes := o.Has("-text") && (!o.Is("pkey") || !o.Has("-pubout")) // the description has the private numbers
		if o.Has("-pubin -nokeys -export -text_pub") || o.Has("-noout -pubout -RSAPublicKey_out") && !describes {
			return nil
		}
		// Whatever the file is called, these read and write a private key.
		if file, ok := o.Value("-in"); ok && !o.Has("-out") && !f.exempted(f.PathOf(c, file).Path) && !f.made[f.PathOf(c, file).Path] {
			return madeBy(c, kindKey)
		}
	case !o.Is("base64 enc asn1parse"):
		return nil
	}
	return f.writtenTo(c, result, f.inFilesOrInput(c, o.Values("-in")), o.Values("-out"))
}
