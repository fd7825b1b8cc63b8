package readonly

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// These lists are coarser than the floor's on purpose: a wrong guess there
// refuses a command, and here it only withholds a proof.
const (
	secretWords = `*secret* *token *tokens *password* *passwd* *passphrase* pass *pwd pw *key *keys *credential* cred creds auth
		*authorization* *cookie* session private pat jwt bearer salt seed dsn url uri conn connection* *webhook* *proxy *extraheader`
	secretDirs = `.ssh .gnupg .aws .azure .kube .docker .password-store .terraform.d .oci .pulumi .fly .gem .m2 .mozilla
		secrets .secrets keyrings Keychains`
	secretFiles = `.env .env.* .env-* .env_* *.env .envrc .dev.vars id_rsa* id_dsa* id_ecdsa* id_ed25519* *_rsa *_ed25519 *_ecdsa
		*_key *.key *.pem *.p8 *.p12 *.pfx *.ppk *.jks *.keystore *.kdbx *.keytab *.ovpn *.tfstate *.tfstate.* *.tfvars *.tfvars.json
		.netrc _netrc .npmrc .yarnrc.yml .pypirc .pgpass .my.cnf .mylogin.cnf .s3cfg .boto .htpasswd .terraformrc .dockercfg
		.databrickscfg .claude.json .vault* *_history *kubeconfig* k3s.yaml admin.conf shadow shadow- gshadow environ auth.json
		rclone.conf wp-config.php cookies cookies.sqlite cookies.txt key.json *-key.json *.keychain *.keychain-db *.binarycookies
		login?data* logins.json key?.db *key*.bin *.cookie appsettings.prod* application-prod* *.pubxml *.publishsettings *.user
		*.agekey profiles.yml configuration.php config.php config.inc.php setupvars.conf *netrc *.private.* cookie *.cnf`
	systemSecrets = `/var/db/dslocal* /var/db/SystemKey /etc/kcpassword /etc/master.passwd /etc/ssl/private* /etc/wireguard*
		/etc/kubernetes* /etc/NetworkManager/system-connections* /proc/kcore /dev/mem`
	// A file with one of secretStems in its name is a secret unless it is source code or a document.
	secretStems = "*credential* *secret* *password* *token *token.* *tokens.json *service-account* *serviceaccount* " +
		"*service_account* *adminsdk*"
	dataExtensions = ".json .yaml .yml .toml .ini .cfg .conf .txt .csv .xml .properties .db .enc .bak"
	publicFiles    = "*.pub *.example *.sample *.template *.tmpl *.dist *.example.* *.md known_hosts authorized_keys *cert.pem " +
		"*chain.pem ca.pem public.pem"
	// secretSamples stand for secretFiles when a pattern is tested.
	secretSamples = ".env .env.local .env.production .netrc .npmrc .pgpass .git-credentials id_rsa id_ed25519"
	// harmlessAtHome are the hidden paths in a home directory that hold code or plain settings.
	harmlessAtHome = `.bashrc .bash_profile .bash_aliases .profile .zshrc .zprofile .gitconfig .gitignore* .vimrc .tmux.conf
		.editorconfig .tool-versions .ssh/config .ssh/known_hosts .ssh/authorized_keys .aws/config .cargo/registry* .cargo/git*
		.cargo/config.toml .rustup* .nvm* .pyenv* .rbenv* .asdf* .venv* .virtualenvs* .local/bin* .local/lib* .m2/repository*
		.gradle/caches* .npm/_logs* .cache/go-build* .config/git/config .config/git/ignore .config/nvim* .config/fish*
		.config/systemd* .claude/projects* .claude/plans* .claude/skills* .claude/agents* .claude/commands* *.pub *.md *.log`
	// harmlessInLibrary are the paths in ~/Library that hold logs, tools, caches of packages or the person's documents.
	harmlessInLibrary = `logs* developer* launchagents* fonts* python* android* pnpm* java* mobile?documents* cloudstorage*
		caches/go-build* caches/homebrew* caches/pip* caches/pypoetry* caches/yarn* caches/cocoapods* caches/ms-playwright*
		preferences/com.apple.* */user/keybindings.json *.md *.log`
)

// isSecretName reports whether a variable or setting of that name may hold a secret.
func isSecretName(name string) bool {
	if listed("PWD OLDPWD SSH_AUTH_SOCK GOPROXY", name) {
		return false
	}
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return strings.ContainsRune("_-.:/", r) })
	return slices.ContainsFunc(words, func(word string) bool { return matchesAny(secretWords, word) })
}

// isSecretFile reports whether a clean path, or a pattern, may be a file of credentials.
func isSecretFile(file string) bool {
	dir, base := path.Split(file)
	inHome, _ := underHome(file)
	isHidden := strings.HasPrefix(inHome, ".")
	// A checkout may be kept deep in a hidden directory; credentials lie near the top of one.
	nearTop := strings.Count(inHome, "/") < 4 && !strings.Contains(inHome, "worktree") || strings.HasPrefix(inHome, ".config/")
	switch {
	case isHidden && matchesAny(harmlessAtHome, inHome):
		return isSecretBase(path.Base(inHome))
	case isHidden && nearTop:
		return true
	case matchesAny(publicFiles, path.Base(file)):
		return false
	case isSecretInLibrary(inHome), matchesAny(systemSecrets, file),
		isPattern(base) && listed("/etc/ /etc/ssh/", dir) && couldMatch(base, "shadow ssh_host_rsa_key"),
		isPattern(base) && strings.HasPrefix(dir, "/proc/") && couldMatch(base, "environ"):
		return true
	}
	for name := range strings.SplitSeq(file, "/") {
		if listed(secretDirs, name) && (!isSource(base) || inSettings(dir)) ||
			strings.HasPrefix(name, ".") && couldMatch(name, secretDirs) && isPattern(name) {
			return true
		}
	}
	return isSecretBase(base) || inSettings(dir) && matchesAny(secretStems, strings.ToLower(base))
}

// inSettings reports whether a folder holds a project's settings, where even a file of code may be a list of secrets.
func inSettings(dir string) bool {
	return !strings.Contains(dir, "/src/") && matchesAny("*/config/* */conf/* */settings/*", strings.ToLower(dir))
}

// isSecretInLibrary reports whether a path below home is among the settings that macOS keeps in Library, as Linux does in .config.
func isSecretInLibrary(below string) bool {
	top, rest, _ := strings.Cut(strings.ToLower(below), "/")
	return couldMatch(top, "library") && rest != "" && (top == "library" || strings.Trim(top, "*") != "" || strings.Contains(rest, " ")) &&
		!matchesAny(harmlessInLibrary, rest)
}

func isSecretBase(name string) bool {
	name = strings.ToLower(name)
	switch {
	case matchesAny(publicFiles, name):
		return false
	case isPattern(name):
		// A pattern counts only if it spells part of a secret's name. A bare * matches everything, and says nothing.
		if literal := strings.Trim(name, "*?"); literal != "" && couldMatch(name, secretSamples) && (name[0] != '*' || len(literal) > 2) {
			return true
		}
		name = strings.TrimRight(name, "*?")
	}
	return matchesAny(secretFiles, name) || matchesAny(secretStems, name) && !isSource(name)
}

// isSource reports whether a file's name has an extension that data files don't.
func isSource(name string) bool {
	extension := path.Ext(strings.TrimPrefix(name, "."))
	return extension != "" && !isPattern(extension) && !listed(dataExtensions, extension)
}

func isPattern(name string) bool { return strings.ContainsAny(name, "*?[") }

func couldMatch(pattern, names string) bool {
	pattern = strings.ReplaceAll(pattern, "[!", "[^")
	for name := range wordlist.All(names) {
		if ok, _ := path.Match(pattern, name); ok {
			return true
		}
	}
	return false
}

// underHome returns what follows a home directory in a clean path.
func underHome(file string) (rest string, ok bool) {
	parts := strings.SplitN(strings.TrimPrefix(file, "/var")+"/", "/", 4)
	switch {
	case len(parts) > 2 && parts[0] == "" && parts[1] == "root":
		rest = strings.Join(parts[2:], "/")
	case len(parts) > 3 && parts[0] == "" && listed("home Users", parts[1]):
		rest = parts[3]
	default:
		return "", false
	}
	return strings.TrimSuffix(rest, "/"), true
}

// holdsSecrets reports whether a search of the whole tree at a clean path is bound to meet credentials.
func holdsSecrets(dir string) bool {
	for strings.Trim(path.Base(dir), "*") == "" {
		dir = path.Dir(dir)
	}
	rest, ok := underHome(dir)
	return ok && listed("/ /Library", "/"+rest) ||
		listed("/ /home /Users /etc /etc/ssh /etc/ssl /proc /run /var /var/run /var/lib /var/db /private /Library", dir)
}
