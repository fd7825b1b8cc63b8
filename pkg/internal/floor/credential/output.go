package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// output returns the secrets that c writes to standard output. Those that it prints or sends in another way are added to result.
func (f *flow) output(c *shell.Command, result *outcome) secretSet {
	o := c.Options()
	if secrets, ok := f.shownByMacTool(c); ok {
		return secrets
	}
	switch name := c.Like(); {
	case name == "":
		if c.Program.Text == "" && c.Output.Kind == shell.Capture { // $(<file)
			return f.input(c)
		}
	case name == "echo":
		if !o.Has("-v") || c.Name != "printf" {
			return f.inWords(c, c.Args...)
		}
	case c.Is(program.Printer):
		return f.printed(c, o, result)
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
	case name == "tar", name == "zip":
		return f.archived(c, result)
	case name == "dd":
		return f.converted(c, result, shell.CutPrefixes(c.Args, "if="), shell.CutPrefixes(c.Args, "of="))
	case name == "openssl":
		return f.opensslOutput(c, result)
	case name == "git":
		return f.gitOutput(c, result)
	case name == "sqlite3" && len(o.Operands) > 0 && (len(o.Operands) > 1 || c.Input.Kind != shell.Terminal):
		if file, ok := o.Operands[0].CutPrefix("file:"); ok && file.Known {
			file.Text, _, _ = strings.Cut(file.Text, "?")
			return f.inFiles(c, file)
		}
		return f.inFiles(c, o.Operands[:min(1, len(o.Operands))]...)
	case name == "getent" && o.Is("shadow gshadow"):
		return f.inRefs(c, []effect.Ref{{Path: "/etc/shadow", Remote: true}})
	case shell.In(name, "perl ruby") && o.Has("-n -p") && !effect.WritesByArgument(c):
		return f.filtered(c, o)
	case c.Code != nil:
		return f.codeOutput(c, result)
	default:
		return f.environment(c).with(f.toolOutput(c)...).with(f.codeOutput(c, result)...)
	}
	return nil
}

// converted follows secrets through a converter. It reads the files in from, or its input if there are none. It writes the files
// in to, or its output if there are none.
func (f *flow) converted(c *shell.Command, result *outcome, from, to []shell.Word) secretSet {
	secrets := f.inFilesOrInput(c, from)
	if len(to) == 0 || to[0].Text == "-" {
		return secrets
	}
	f.store(result, secrets, f.Refs(c, to...))
	return nil
}

func (f *flow) printed(c *shell.Command, o shell.Options, result *outcome) secretSet {
	switch like := c.Like(); {
	case like == "vim":
		return f.shownByEditor(c, o)
	case like != "diff":
		return f.converted(c, result, o.Operands, o.Values("-o --output"))
	case o.Has("-q --brief"):
		return nil
	}
	return f.inFiles(c, o.Operands...)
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

// inVariables returns the secrets in the variables that the words name.
func (f *flow) inVariables(c *shell.Command, names []shell.Word) (secrets secretSet) {
	for _, name := range names {
		secrets = secrets.with(f.inVariable(c, name.Text)...)
	}
	return secrets
}

func (f *flow) searchOutput(c *shell.Command) secretSet {
	search := effect.ParseSearch(c)
	if search.Silent {
		return nil
	}
	if pattern := shell.Join(search.Patterns, " ").Text; seeksSecret(pattern) && !search.Has("-v --invert-match -o") {
		if secrets := f.singledOut(c, search.Files); secrets != nil {
			return secrets
		}
	}
	if secrets := f.searchedForSecret(c, search); secrets != nil {
		return secrets
	}
	if len(search.Files) == 0 && !search.Recursive {
		return grepFilter(c, search, f.input(c))
	}
	refs := f.Searched(c, search)
	secrets := f.inRefs(c, refs).with(f.inProcesses(search.Files...)...)
	if len(secrets) > 0 && search.Recursive && search.Names != nil && !shell.In("-", shell.Join(search.Files, " ").Text) {
		filter := func(found secretSet) secretSet { return grepFilter(c, search, found) }
		if shown, ok := f.searchedByName(c, refs, searchPick(c, search), filter); ok {
			return shown.with(filter(f.inProcesses(search.Files...))...)
		}
	}
	if search.Recursive && search.Names == nil && seeksSecret(shell.Join(search.Patterns, " ").Text) {
		secrets = secrets.with(f.inFolders(c, refs, true)...)
	}
	if shell.In("-", shell.Join(search.Files, " ").Text) {
		secrets = secrets.with(f.input(c)...)
	}
	return grepFilter(c, search, secrets)
}

// singledOut returns the secrets that a search for them picks out of a mixed source, such as a shell's start-up file. Showing such
// a source whole is allowed, since redaction covers it.
func (f *flow) singledOut(c *shell.Command, files []shell.Word) secretSet {
	refs := f.Refs(c, files...)
	if writers := c.Input.Writers; len(files) == 0 && len(writers) == 1 {
		source := writers[0]
		o := argv.Parse(source.Args, source.Syntax().With("-f")) // as in docker compose -f FILE
		switch {
		case source.Name == "cat":
			refs = f.Refs(source, source.Args...)
		case source.Like() == "terraform" && o.Is("output show") && o.Has("-j"), // -json shows what is marked sensitive
			shell.In(source.Like(), "docker docker-compose") &&
				(o.Is("inspect config") || o.Is("compose container", "inspect config")):
			return madeBy(source, kindCLI)
		}
	}
	for _, r := range refs {
		name, _ := strings.CutPrefix(r.Path, f.Home+"/")
		if (shell.In(name, rule.StartupFiles+" .claude.json .bash_history .zsh_history") || strings.HasSuffix(name, ".tfstate")) &&
			!f.exempted(r.Path) {
			return secretSet{{kind: kindStore, name: f.Shown(r.Path), lines: standIn(kindDotenv, ""), reader: c}}
		}
	}
	return nil
}

// seeksSecret reports whether a search pattern is about credentials.
func seeksSecret(pattern string) bool {
	return shell.Mentions(strings.ToLower(pattern),
		"token secret passw credential oauth bearer api_key apikey api.key api-key access_key private akia ghp_ sk-")
}

// archived follows secrets into an archive.
func (f *flow) archived(c *shell.Command, result *outcome) secretSet {
	args := c.Args
	if c.Like() != "tar" {
		if at := slices.Index(shell.Texts(args), "-x"); at >= 0 {
			args = args[:at] // the rest is left out
		}
		o := argv.Parse(args, c.Syntax())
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
	o := c.Options()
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
	secrets := f.inTrees(&inside, o.Operands...)
	if file, ok := o.Value("-f --file"); ok && file.Text != "-" {
		f.store(result, secrets, f.Refs(c, file))
		return nil
	}
	return secrets
}

func (f *flow) opensslOutput(c *shell.Command, result *outcome) secretSet {
	o := c.Options()
	switch {
	case o.Is("rsa ec dsa pkey pkcs8 pkcs12"):
		if o.Has("-pubout -pubin -RSAPublicKey_out -nokeys -export -text_pub") || o.Has("-noout") && !o.Has("-text") {
			return nil
		}
		// Whatever the file is called, these read and write a private key.
		if file, ok := o.Value("-in"); ok && !o.Has("-out") && !f.exempted(f.PathOf(c, file).Path) && !f.made[f.PathOf(c, file).Path] {
			return madeBy(c, kindKey)
		}
	case !o.Is("base64 enc asn1parse"):
		return nil
	}
	return f.converted(c, result, o.Values("-in"), o.Values("-out"))
}

func (f *flow) gitOutput(c *shell.Command, result *outcome) secretSet {
	sub, o := c.SubcommandOptions()
	_, args := c.Subcommand()
	// A path in another revision is judged by its name, and a pattern by git's rules.
	named := func(words []shell.Word) secretSet {
		var refs []effect.Ref
		for _, w := range effect.AsPatterns(words) {
			if strings.HasPrefix(w.Text, ":!") || strings.HasPrefix(w.Text, ":^") || strings.HasPrefix(w.Text, ":(exclude") {
				continue
			}
			for _, r := range f.Refs(c, w) {
				if at := strings.LastIndexByte(w.Text, ':'); at >= 0 {
					r.Path, r.Remote = path.Join(c.Dir, w.Text[at+1:]), true
				}
				if !isDotenv(path.Base(r.Path)) || !c.Local() || !f.isScratch(r.Path) {
					refs = append(refs, r)
				}
			}
		}
		return f.inRefs(c, refs)
	}
	summary := o.Has("--stat --numstat --shortstat --name-only --name-status --quiet --no-patch -s --summary --check") &&
		!o.Has("-p --patch")
	switch sub {
	case "show", "diff", "blame", "annotate", "stash":
		summary = summary || sub == "stash" && (!o.Is("show") || !o.Has("-p --patch"))
		if !summary {
			return named(o.Operands)
		}
	case "log", "whatchanged":
		if o.Has("-p -u --patch") {
			return named(o.Operands)
		}
	case "cat-file":
		if !o.Has("-t -s -e") {
			return named(o.Operands)
		}
	case "grep":
		grep := *c
		grep.Name, grep.Args = "grep", args
		if search := effect.ParseSearch(&grep); !search.Silent && !search.Has("--name-only") {
			return grepFilter(c, search, named(search.Files))
		}
	case "add":
		f.staged = f.staged.with(f.inFiles(c, o.Operands...)...)
	case "commit": // it prints the subject back
		return f.inWords(c, args...)
	case "push":
		result.sent = f.staged
	case "config":
		if key := o.Operand(len(o.Operands) - 1); (len(o.Operands) == 1 || o.Is("get")) && !o.Has("--unset --unset-all") &&
			!strings.HasSuffix(strings.ToLower(key), "key") &&
			(isSecretVariable(strings.TrimPrefix(path.Ext(key), ".")) || strings.HasSuffix(key, ".extraheader")) {
			return madeBy(c, kindCLI)
		}
	default:
		if strings.HasPrefix(sub, "credential") && o.Is("fill get") {
			return madeBy(c, kindCLI)
		}
	}
	return nil
}

// environment returns the variables that c prints.
func (f *flow) environment(c *shell.Command) secretSet {
	o := c.Options()
	var all bool
	switch c.Like() {
	case "env":
		all = !o.Has("-i --ignore-environment --help --version") &&
			!slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return !strings.Contains(w.Prefix(), "=") })
	case "set":
		all = len(c.Args) == 0
	case "printenv", "export", "declare", "typeset":
		switch {
		case len(o.Operands) == 0:
			all = !o.Has("-f -F -a -A --help --version")
		case o.Has("-m") && c.Name == "typeset": // zsh prints the variables that match a pattern, and one that is only named
			all = o.Operand(0) == "*" || seeksSecret(o.Operand(0)) || strings.Contains(o.Operand(0), "KEY")
		case c.Name == "printenv", o.Has("-p"), c.Name == "typeset" && len(o.Flags)+len(c.Assigns) == 0 && c.Origin == nil:
			return f.inVariables(c, o.Operands)
		}
	case "ps": // BSD's e, which has no dash
		all = len(c.Args) > 0 && strings.Contains(c.Args[0].Text, "e") && strings.Trim(c.Args[0].Text, "aeuwxf") == "" ||
			o.Has("-E") // macOS
	case "docker":
		all = slices.Contains(shell.Texts(o.Operands), "inspect") && !o.Is("image") && strings.Contains(c.String(), ".Config.Env")
	case "systemctl", "tmux":
		if o.Is("show-environment showenv") && c.Name == "tmux" && len(o.Operands) == 2 && o.Operands[1].Known {
			return f.inVariables(c, o.From(1))
		}
		all = slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return shell.In(w.Text, "show-environment showenv") })
	case "launchctl":
		if all = o.Is("export"); o.Is("getenv") && isSecretVariable(o.Operand(1)) {
			return secretSet{variableSecret(c, o.Operand(1))}
		}
	}
	if all && !slices.ContainsFunc(c.Wrappers, func(w *shell.Command) bool {
		return w.Name == "env" && w.Options().Has("-i")
	}) {
		return madeBy(c, kindEnvironment)
	}
	return nil
}
