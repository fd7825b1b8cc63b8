package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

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
			inItem = inItem.without(func(s secretData) bool { return s.kind != kindKey && s.kind != kindEnvironment })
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
	return secrets.without(func(s secretData) bool { return s.isValue() && isOwnService(s.name, target) })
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
	words := inline.Identifiers(strings.ToLower(strings.ReplaceAll(name, "_", " ")))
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
