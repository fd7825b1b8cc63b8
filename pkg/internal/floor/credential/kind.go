package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// kindOf says what kind of credential a file is. Its name decides where that is
// enough, and else its content, if that is on the disk.
func (f *flow) kindOf(file string, onDisk bool) (kind int, ok bool) {
	if f.listedIn(f.CredentialPaths, file) || f.inCheckpoints(file) {
		return kindStore, true
	}
	name := withoutBackupSuffix(strings.ToLower(path.Base(file)))
	// example.com is a site's name, not a template's.
	words := strings.FieldsFunc(strings.Replace(name, "example.com", "site", 1), func(r rune) bool {
		return strings.ContainsRune("._-~ ", r)
	})
	has := func(list string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return shell.In(word, list) })
	}
	extension := strings.TrimPrefix(path.Ext(name), ".")
	if has("example examples sample template tmpl tpl dist defaults schema pub public pubkey j2 enc encrypted sops") ||
		shell.In(extension, sourceExtensions) {
		return 0, false
	}
	// byContent decides by a file's content when its name leaves doubt. It returns presumed if the file can't be read.
	byContent := func(presumed bool, holds func(string) bool) bool {
		if !onDisk {
			return presumed
		}
		if text, ok := f.Content(file, MaxFile); ok {
			return holds(text)
		}
		return presumed && !f.isFolder(file) // only root may be able to read it
	}
	dir := path.Dir(file)

	switch {
	case name == "environ" && strings.HasPrefix(file, "/proc/"):
		return kindEnvironment, true
	case isStore(file), f.isAppStore(file):
		return kindStore, true
	case shell.Matches(name, ".envrc .envrc.*"):
		return kindDotenv, byContent(true, redact.Holds)
	case shell.Matches(name, "env.prod env.production env.local env.dev env.development env.staging"), path.Base(path.Dir(dir)) == ".envs":
		return kindDotenv, byContent(false, redact.Holds)
	case isDotenv(name):
		return kindDotenv, !onDisk || !f.isFolder(file) // a Python environment has such names too
	case path.Base(dir) == ".ssh":
		return kindKey, !has("config known authorized allowed rc environment sock") && byContent(true, holdsKey) || isKeyName(name)
	case strings.Contains(file, "/.gnupg/") && shell.Mentions(file, "private-keys secring"),
		isKeyName(name), shell.In(extension, "ppk keytab kdbx"):
		return kindKey, true
	case shell.In(extension, keyStoreExtensions):
		return kindKey, byContent(!shell.Mentions(name, "truststore cacerts"), storesKey)
	case extension == "key":
		return kindKey, byContent(true, func(text string) bool { return holdsKey(text) || !shell.Mentions(text, "-----BEGIN \x00") })
	case extension == "pem":
		return kindKey, byContent(shell.Mentions(name, "key priv") ||
			!shell.Mentions(name, "cert chain crt csr crl bundle dhparam root pub") &&
				!has("ca") && !strings.Contains(dir, "/ssl/certs"), holdsKey)
	case !disk.Within(file, f.Project) && endsInOneOf(file, DeclaredFiles().Mixed), hasLinuxTwin(file, DeclaredFiles().Mixed),
		shell.In(name, "kubeconfig kubeconfig.yaml kubeconfig.yml"), name == "credentials" && !disk.Within(file, f.Project),
		extension == "kubeconfig", path.Base(dir) == ".kube" && shell.Mentions(name, "conf .yaml .yml"):
		return kindStore, byContent(true, redact.Holds)
	case isSecretsName(words, extension) && !shell.Mentions(dir, "/templates /workflows /locales /i18n"), f.isToolLogin(file):
		return kindStore, byContent(!shell.Mentions(dir, "fixtures /testdata mocks"), func(text string) bool {
			return redact.Holds(text) || isOneWord(text)
		})
	case shell.In(name, ".npmrc .yarnrc.yml auth.json") || extension == "tfvars":
		return kindStore, byContent(false, redact.Holds)
	case extension == "json" && has("key sa") || shell.In(extension, "asc priv") || !strings.Contains(name, "."):
		if !onDisk || !f.Present(file) {
			return kindKey, has("private privatekey secret priv") && extension != "" ||
				has("key") && len(words) > 1 && !shell.Mentions(dir, "/bin /scripts")
		}
		if text, _ := f.Start(file, maxStart); extension != "json" && !strings.HasPrefix(text, "-----BEGIN") {
			return 0, false
		}
		return kindKey, byContent(false, holdsKey)
	}
	return 0, false
}

// isToolLogin recognises a login file by its name, in the hidden folder of a tool that guard does not know.
func (f *flow) isToolLogin(file string) bool {
	stem := strings.TrimPrefix(path.Base(file), ".")
	stem = strings.TrimSuffix(stem, path.Ext(stem))
	return strings.HasPrefix(file, f.Home+"/.") && !disk.Within(file, f.Project) &&
		!shell.Mentions(file, "/node_modules/ /site-packages/ /registry/") &&
		(shell.In(stem, "auth creds credentials secrets tokens") || redact.SecretName(stem)) && !strings.HasSuffix(file, "sh")
}

// sourceExtensions mark code and prose. Such a file may mention credentials, but is not one.
const sourceExtensions = "go rs py rb js mjs cjs jsx ts tsx java kt c h cc cpp cs php swift ex exs lua vue md mdx rst html"

// isStore reports whether a file is declared to hold credentials, or is a backup of such a file.
func isStore(file string) bool { return endsInOneOf(withoutBackupSuffix(file), DeclaredFiles().Secret) }

func withoutBackupSuffix(file string) string {
	for suffix := range wordlist.All(".bak .old .orig .backup ~") {
		file = strings.TrimSuffix(file, suffix)
	}
	return file
}

// endsInOneOf reports whether a file is one of the paths in list, below any folder. A trailing slash means all that is in a folder.
func endsInOneOf(file, list string) bool {
	file = "/" + file
	for entry := range wordlist.All(list) {
		if rest, ok := strings.CutSuffix(file, entry); ok && strings.HasSuffix(rest, "/") ||
			entry[len(entry)-1] == '/' && strings.Contains(file+"/", "/"+entry) {
			return true
		}
	}
	return false
}

func isDotenv(name string) bool {
	if rest, ok := strings.CutPrefix(name, ".env"); ok {
		return rest == "" || strings.ContainsAny(rest[:1], "._-~0123456789") || strings.HasPrefix(rest, effect.Unknown)
	}
	return strings.HasSuffix(name, ".env") && name != "go.env" ||
		strings.Contains(name, ".env.") && !strings.HasSuffix(name, "sh") && !strings.ContainsAny(name, "()") ||
		shell.Matches(name, ".dev.vars .dev.vars.* .secrets")
}

func isKeyName(name string) bool {
	return shell.Matches(name, "id_rsa* id_dsa* id_ecdsa* id_ed25519* ssh_host_key ssh_host_*_key master.key")
}

// isSecretsName recognises the names that people give to a data file of secrets.
func isSecretsName(words []string, extension string) bool {
	name := strings.Join(words, "_") + "_"
	switch {
	case shell.In(extension, "json yml yaml toml ini properties tfvars csv txt"):
		if shell.Mentions(name, "external_ sealed_ test_ mock_ fake_ package_") {
			return false
		}
		return strings.HasPrefix(name, "secrets_") || shell.Mentions(name, "credentials_ client_secret_ adminsdk_ accesskeys_") ||
			extension == "json" && shell.Mentions(name, "service_account serviceaccount _sa_key_ gcp_key_") ||
			extension == "tfvars" && strings.Contains(name, "secret") ||
			extension == "txt" && redact.SecretName(strings.TrimSuffix(name, "_txt_"))
	case shell.In(extension, "token secret credentials password vault_pass vault-pass"):
		return true
	}
	return strings.ReplaceAll(extension, "-", "_") == strings.Join(words, "_") && redact.SecretName(extension) // .github_token
}

func holdsKey(text string) bool {
	return strings.Contains(text, "PRIVATE KEY") || shell.Mentions(text, "PuTTY-User-Key AGE-SECRET-KEY")
}
