package credential

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// sent returns the secrets that c passes to another machine or a service,
// other than to log in there.
func (f *flow) sent(c *shell.Command, o shell.Options) secretSet {
	takesLogin := func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") && strings.HasSuffix(w.Text, "-stdin") }
	if c.Remote && !slices.ContainsFunc(c.Args, takesLogin) {
		// A local secret on ssh's standard input is sent to the other machine, whichever command reads it there.
		if secrets := f.input(c).without(func(s secretData) bool { return s.remote || s.isValue() }); len(secrets) > 0 {
			return secrets
		}
	}
	return f.declaredSent(c, o).with(f.sentByGrammar(c, o)...)
}

// declaredSent returns the secrets that c sends as its declaration describes.
func (f *flow) declaredSent(c *shell.Command, o shell.Options) (secrets secretSet) {
	row := c.Declared().Sends
	if row == nil {
		return nil
	}
	if _, found := o.Under(row.Path); !found && row.Path != "" {
		return nil
	}
	if row.Input {
		secrets = f.input(c)
	}
	if row.Words {
		secrets = secrets.with(f.inWords(c, c.Args...)...)
	}
	if row.Operands {
		secrets = secrets.with(f.inTrees(c, o.Operands...)...)
	}
	return secrets.with(f.inTrees(c, o.Values(row.Flags)...)...)
}

// sentByGrammar returns the secrets that c sends in a way that no declaration can describe.
func (f *flow) sentByGrammar(c *shell.Command, o shell.Options) secretSet {
	switch like := c.Like(); {
	case shell.In(like, effect.HTTPClients):
		return f.requested(c)
	case like == "gh":
		return f.posted(c, o)
	case like == "socat":
		return f.inFiles(c, slices.Concat(shell.CutPrefixes(c.Args, "FILE:"), shell.CutPrefixes(c.Args, "OPEN:"))...)
	case like == "dig": // to look up the host of an address gives nothing away
		return f.inWords(c, c.Args...).without(func(s secretData) bool { return shell.Mentions(s.name, "_URL _URI") })
	case shell.In(c.Name, "scp rsync"):
		if args := effect.ParseCopy(c); effect.IsRemotePath(args.Target.Text) && !args.Has("--dry-run -n") {
			return f.uploaded(c, args.Sources)
		}
	case like == "ftp":
		script, _ := c.Input.Text()
		words := strings.Fields(strings.ReplaceAll(script.Text+" "+c.String(), ";", " "))
		if at := slices.Index(words, "put"); at >= 0 && at+1 < len(words) {
			return f.inRefs(c, []effect.Ref{{Path: effect.Absolute(words[at+1], c.Dir, f.Home)}})
		}
	case like == "kubectl", c.Is(program.ObjectStore):
		const uploads = "cp mv sync rsync copy copyto move put scp rcat"
		at := slices.IndexFunc(o.Operands, func(w shell.Word) bool { return shell.In(w.Text, uploads) })
		paths := o.From(at + 1)
		if target := slices.IndexFunc(paths, func(w shell.Word) bool { return effect.IsRemotePath(w.Text) }); at >= 0 && target >= 0 {
			return f.uploaded(c, paths[:target]).with(f.input(c)...)
		}
	}
	return nil
}

func (f *flow) uploaded(c *shell.Command, sources []shell.Word) secretSet {
	return f.inTrees(c,
		slices.DeleteFunc(slices.Clone(sources), func(w shell.Word) bool { return w.Known && effect.IsRemotePath(w.Text) })...)
}

// posted returns the secrets that gh or glab publish. Setting a repository's
// secret, or logging in, publishes none.
func (f *flow) posted(c *shell.Command, o shell.Options) secretSet {
	const texts, files = "-b --body -t --title -n --notes -m --message -d --desc " +
		"--description -f --raw-field", "-F --field --body-file --notes-file --input"
	if !o.Is("issue pr mr gist snippet release api") || o.Is("api") && strings.Contains(o.Operand(1), "/secrets") {
		return nil
	}
	secrets := f.inWords(c, o.Values(texts+" "+files)...)
	for _, value := range o.Values(files) {
		file, _ := attachment(value)
		secrets = secrets.with(f.inFiles(c, file)...)
	}
	if o.Is("gist snippet release", "create new upload edit") {
		secrets = secrets.with(f.inFilesOrInput(c, o.From(2))...)
	}
	return secrets
}

// attachment returns the file in @file, name=@file, name@file or name=<file. It returns any other word as it is.
func attachment(w shell.Word) (shell.Word, bool) {
	prefix := w.Prefix()
	at := strings.IndexAny(prefix, "@<")
	if at < 0 || strings.ContainsAny(strings.TrimSuffix(prefix[:at], "="), "= {/") {
		return w, false
	}
	file, _ := w.CutPrefix(prefix[:at+1])
	if file.Known {
		file.Text, _, _ = strings.Cut(file.Text, ";") // ;type=text/plain
	}
	return file, true
}
