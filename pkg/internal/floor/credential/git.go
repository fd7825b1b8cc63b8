package credential

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// gitOutput returns the secrets that git prints, and follows those that it stages and pushes.
func (f *flow) gitOutput(c *shell.Command, result *outcome) secretSet {
	sub, o := c.SubcommandOptions()
	_, args := c.Subcommand()
	switch {
	case gitShowsFiles(sub, o):
		return f.inPathspecs(c, o.Operands)
	case sub == "config" && readsSecretConfig(o), strings.HasPrefix(sub, "credential") && o.Is("fill get"):
		return madeBy(c, kindCLI)
	case sub == "grep":
		grep := *c
		grep.Name, grep.Args = "grep", args
		if search := effect.ParseSearch(&grep); !search.Silent && !search.Has("--name-only") {
			return grepFilter(c, search, f.inPathspecs(c, search.Files))
		}
	case sub == "add":
		f.staged = f.staged.with(f.inFiles(c, o.Operands...)...)
	case sub == "commit": // it prints the subject back
		return f.inWords(c, args...)
	case sub == "push":
		result.sent = f.staged
	}
	return nil
}

// gitShowsFiles reports whether a subcommand prints the content of the files in its operands.
func gitShowsFiles(sub string, o shell.Options) bool {
	const summaries = "--stat --numstat --shortstat --name-only --name-status --quiet --no-patch -s --summary --check"
	switch sub {
	case "show", "diff", "blame", "annotate":
		return !o.Has(summaries) || o.Has("-p --patch")
	case "stash":
		return o.Is("show") && o.Has("-p --patch")
	case "log", "whatchanged":
		return o.Has("-p -u --patch")
	}
	return sub == "cat-file" && !o.Has("-t -s -e")
}

// readsSecretConfig reports whether `git config` is asked for a setting that holds a secret.
func readsSecretConfig(o shell.Options) bool {
	key := o.Operand(len(o.Operands) - 1)
	return (len(o.Operands) == 1 || o.Is("get")) && !o.Has("--unset --unset-all") && !strings.HasSuffix(strings.ToLower(key), "key") &&
		(isSecretVariable(strings.TrimPrefix(path.Ext(key), ".")) || strings.HasSuffix(key, ".extraheader"))
}

// inPathspecs is inFiles for git, which matches patterns by its own rules. A file in another revision is judged by its name.
func (f *flow) inPathspecs(c *shell.Command, words []shell.Word) secretSet {
	var refs []effect.Ref
	for _, w := range effect.AsPatterns(words) {
		if shell.Matches(w.Text, ":!* :^* :(exclude*") {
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
