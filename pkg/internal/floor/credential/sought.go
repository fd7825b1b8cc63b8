package credential

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
)

// Showing a file of settings whole is ordinary work, which redaction covers. To pick a secret out of one by its name is not.

const (
	// soughtNames leave no doubt that a secret is wanted, and doubtfulNames are often something else's.
	soughtNames = "passw secret api_key apikey api-key private_key privatekey access_key " +
		"access_token auth_token api_token authtoken connectionstring"
	doubtfulNames = "pass token key psk credential"
	// settingsExtensions mark files of settings. So does a name with no extension, such as .hgrc or sdkconfig.
	settingsExtensions = ".ini .conf .cfg .cnf .config .properties .toml .yaml .yml .json .xml .plist .xcconfig .asset"
	// describers are words in the path of a file that mentions secrets by name, and as a rule holds none.
	describers = "example sample template dist defaults schema openapi swagger package lock workflows ci locales i18n lang " +
		"fixtures testdata test tests templates k8s deployment compose makefile dockerfile jenkinsfile readme changelog bin scripts"
)

// soughtInSettings returns the secrets in files of settings, if the text that picks from them names a secret, as in
// `grep -i password app.ini`. Where that is in doubt and a file can't be read, the call passes but is not proven.
func (f *flow) soughtInSettings(c *shell.Command, pick string, files []shell.Word) (secrets secretSet) {
	pick = strings.ToLower(pick)
	sought := shell.Mentions(pick, soughtNames)
	if !sought && !shell.Mentions(pick, doubtfulNames) {
		return nil
	}
	for _, r := range f.Refs(c, files...) {
		extension := path.Ext(strings.TrimPrefix(path.Base(r.Path), "."))
		if r.Glob || extension != "" && !shell.In(extension, settingsExtensions) || f.exempted(r.Path) || f.isFolder(r.Path) ||
			f.secretIn(r) != nil { // a credential is judged as such
			continue
		}
		certain := sought && !hasWord(strings.TrimPrefix(r.Path, f.Project), describers)
		secret := secretData{kind: kindStore, name: f.Shown(r.Path), lines: standIn(kindDotenv, ""), remote: r.Remote, reader: c}
		text, whole, read := f.loginText(r.Path)
		read = read && r.OnDisk()
		switch spans := redact.Find(text); {
		case read && spans == nil && whole:
		case certain && read && spans != nil:
			secret.known = newKnownSecrets(text, spans, false)
			fallthrough
		case certain && !read:
			secrets = secrets.with(secret)
		default:
			f.Skip("the secrets that may be in " + secret.name)
		}
	}
	return secrets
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
