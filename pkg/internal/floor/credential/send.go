package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// sent returns the secrets that c passes to another machine or a service,
// other than to log in there.
func (f *flow) sent(c *shell.Command) secretSet {
	takesLogin := func(w shell.Word) bool { return strings.HasPrefix(w.Text, "-") && strings.HasSuffix(w.Text, "-stdin") }
	if c.Remote && !slices.ContainsFunc(c.Args, takesLogin) {
		// A local secret on ssh's standard input is sent to the other machine, whichever command reads it there.
		if secrets := slices.DeleteFunc(slices.Clone(f.input(c)), func(s secretData) bool {
			return s.remote || s.isValue()
		}); len(secrets) > 0 {
			return secrets
		}
	}
	o := c.Options()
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
		return slices.DeleteFunc(f.inWords(c, c.Args...), func(s secretData) bool { return shell.Mentions(s.name, "_URL _URI") })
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

// isValue reports whether the secret is one value rather than a file's content.
func (s secretData) isValue() bool { return s.kind == kindVariable || s.kind == kindCLI }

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
		if file, ok := attachment(value); ok {
			value = file
		}
		secrets = secrets.with(f.inFiles(c, value)...)
	}
	if o.Is("gist snippet release", "create new upload edit") {
		secrets = secrets.with(f.inFilesOrInput(c, o.From(2))...)
	}
	return secrets
}

// attachment returns the file in @file, name=@file, name@file or name=<file.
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

// requested returns the secrets that an HTTP client sends as data.
func (f *flow) requested(c *shell.Command) secretSet {
	const data = "-d --data --data-raw --data-binary --data-ascii --data-urlencode --json -F --form --form-string --url-query " +
		"--user-agent -e --referer -H --header --post-data --body-data --raw"
	r := effect.ParseRequest(c)
	items, secrets := r.Values(data+" -A"), f.inFiles(c, r.Values("-T --upload-file --post-file --body-file")...)
	if c.Like() == "http" { // its -A is the type of a login, and it sends its input unasked
		items, secrets = append(r.Values(data), r.Items...), f.input(c)
	}
	for _, item := range items {
		if file, ok := attachment(item); ok {
			if home, ok := file.CutPrefix("~/"); ok { // meant as home, though no shell expands it there
				file = shell.Join([]shell.Word{shell.Lit(f.Home), home}, "/")
			}
			secrets = secrets.with(f.inFiles(c, file)...)
		}
		inItem := f.inWords(c, item)
		if isAuthHeader(item.Prefix()) {
			inItem = slices.DeleteFunc(inItem, func(s secretData) bool { return s.kind != kindKey && s.kind != kindEnvironment })
		}
		secrets = secrets.with(inItem...)
	}
	target := ""
	for _, url := range r.URLs {
		if target == "" || strings.Contains(url.Text, "://") {
			target = url.Text
		}
		// A secret that is the whole URL, or the password in it, logs in. Anywhere else in the URL it is being sent.
		if _, rest, _ := strings.Cut(url.Prefix(), "://"); strings.ContainsAny(rest, "/?") ||
			url.Prefix() != "" && !strings.Contains(url.Text, "@") {
			secrets = secrets.with(f.inWords(c, url)...)
		}
	}
	return slices.DeleteFunc(slices.Clone(secrets), func(s secretData) bool { return s.isValue() && isOwnService(s.name, target) })
}

func isAuthHeader(text string) bool {
	name, _, ok := strings.Cut(strings.ToLower(text), ":")
	return ok && !strings.ContainsAny(name, `{"=`) && shell.Mentions(name, "auth token key secret cookie signature password session access")
}

// isOwnService reports whether a URL looks like the service that the named
// secret is for. Some take their token in the address or the body.
func isOwnService(name, url string) bool {
	url = strings.ToLower(url)
	if _, rest, ok := strings.Cut(url, "://"); ok {
		url = rest
	}
	end := strings.IndexAny(url+"/", "/?")
	host, _, _ := strings.Cut(url[:end], ":")
	route, _, _ := strings.Cut(url[end:], "?")
	// A host with no dot is a local service or an unknown variable, and neither is refused.
	if !strings.Contains(host, ".") || shell.In(host, "127.0.0.1 0.0.0.0") ||
		shell.In(path.Ext(host), ".localhost .local .internal .test") {
		return true
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '_' || !inline.IsNameChar(r) })
	for _, word := range words {
		if shell.In(word, "gh gcloud gemini") {
			word = strings.NewReplacer("gh", "github", "gcloud", "google", "gemini", "google").Replace(word)
		}
		if len(word) > 2 && !shell.In(word, "api key token secret auth access app com net") && strings.Contains(host, word) {
			return true
		}
	}
	if slices.ContainsFunc(words, func(word string) bool {
		return shell.In(word, "aws github gh gitlab npm openai anthropic stripe slack gcloud database db")
	}) {
		return false
	}
	first, _, _ := strings.Cut(host, ".")
	return shell.In(first, "api auth login") || shell.Mentions(route, "/api/ auth token login signin session")
}
