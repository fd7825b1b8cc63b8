package destroy

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// What a path's name says about the worth of what is in it.
const (
	// generatedDirs hold only what a tool makes again, wherever they are.
	generatedDirs = "node_modules __pycache__ .pytest_cache .mypy_cache .ruff_cache .tox .nox .venv venv .venvs venvs .next .nuxt " +
		".turbo .svelte-kit .parcel-cache .angular .terraform .terragrunt-cache .dart_tool .ipynb_checkpoints bower_components " +
		"DerivedData site-packages dist-packages htmlcov .cache cache caches Cache Caches _cacache tmp .tmp temp scratch"
	// outputDirs are what builds write to. Such words name other things too, so
	// they count only at the end of a path.
	outputDirs = "build _build dist target out obj coverage _site .gradle"
	// historyDirs hold a repository's whole history.
	historyDirs = ".git .hg .bzr .sl .pijul _darcs"
	// junkFiles are files that nobody wrote by hand.
	junkFiles = "*.pyc *.pyo *.o *.class *.tmp *.temp *.swp *.swo *~ *.orig *.rej *.pid *.sock *.egg-info *.part *.crdownload " +
		".DS_Store ._* Thumbs.db .zcompdump* nohup.out a.out core *.core lock lock? lock-frontend LOCK *.lck"
	downloadedFiles = "*.zip *.tar.gz *.tgz *.deb *.rpm *.dmg *.whl"
	logFiles        = "*.log *.log.* *.log-* *.log?"

	// homeDownloads are the places below home that installers and package managers fill.
	homeDownloads = ".npm .pnpm-store .yarn/berry .bun/install .node-gyp .m2/repository .ivy2 .gradle/daemon .gradle/wrapper " +
		".nuget/packages .cargo/registry .cargo/git .rustup/toolchains .rustup/downloads go/pkg go/bin .gem .cocoapods .pub-cache " +
		".ccache .nvm/versions .pyenv/versions .rbenv/versions .asdf/installs .sdkman/candidates .virtualenvs .conda/pkgs " +
		"miniconda3/pkgs anaconda3/pkgs .local/share/virtualenvs .local/share/pnpm .local/share/uv .local/share/Trash .Trash " +
		".terraform.d/plugin-cache .vscode-server .vscode/extensions .local/share/nvim/lazy .local/share/nvim/mason .vim/plugged " +
		"Library/Logs Library/pnpm Library/Python Library/Developer/Xcode/UserData/Previews Library/Developer/XCPGDevices " +
		"Library/Developer/XCTestDevices Library/org.swift.swiftpm"
	// libraryDownloads are more of them, as patterns for a path below home that ends in a slash.
	libraryDownloads = "Library/Developer/Xcode/*␣DeviceSupport/* Library/Developer/Xcode/*␣Device␣Logs/* " +
		"Library/Saved␣Application␣State/* Library/Application␣Support/virtualenv/* Library/Application␣Support/CrashReporter/* " +
		"Library/Application␣Support/*/Cached*/* Library/Application␣Support/*/GPUCache/* Library/Application␣Support/*/Code␣Cache/* " +
		"Library/Application␣Support/*/logs/* Library/Application␣Support/fnm/node-versions/*"
	systemDownloads = "/var/lib/apt/lists /usr/local/go /var/folders /dev/shm /var/crash /run/user /run/lock /Library/Logs /cores " +
		"/Library/Developer/CommandLineTools /opt/homebrew/var/homebrew/locks /usr/local/var/homebrew/locks " +
		"/opt/homebrew/var/log /usr/local/var/log /opt/homebrew/var/run /usr/local/var/run"

	// osDirs are the trees that the operating system cannot do without.
	osDirs = "/ /bin /boot /dev /etc /home /lib /lib32 /lib64 /proc /root /sbin /sys /usr /var /usr/bin /usr/sbin /usr/lib " +
		"/usr/lib64 /usr/share /usr/include /var/lib /Applications /Library /System /Users /private " +
		"/System/Library /System/Volumes /var/db /var/root"
	// vitalFiles are those without which nobody can boot, log in or reach the network.
	vitalFiles = "/etc/passwd /etc/shadow /etc/group /etc/gshadow /etc/sudoers /etc/fstab /etc/crypttab /etc/hosts /etc/crontab " +
		"/etc/ssh/sshd_config /etc/pam.d/* /boot/* /bin/*sh /usr/bin/*sh /usr/bin/sudo /usr/bin/env */lib*/libc.so* */lib*/ld-linux* " +
		"/etc/master.passwd /var/db/dslocal/* /var/db/SystemKey /var/db/.AppleSetupDone /Library/Keychains/* /System/Library/*"
	// profileFiles are a person's own settings, in home.
	profileFiles = ".bashrc .bash_profile .profile .zshrc .zprofile .zshenv .zlogin .gitconfig .bash_history .zsh_history " +
		".ssh/config .ssh/authorized_keys"
	personalDirs = "Documents Desktop Pictures Photos Music Movies Videos Dropbox"
	// personalLibraries are the cloud drives, mail, messages, notes, backups and keys that macOS keeps below home.
	personalLibraries = "Library/Mobile␣Documents/* Library/CloudStorage/* iCloud␣Drive*/* OneDrive*/* Google␣Drive/* " +
		"Library/Mail/* Library/Messages/* Library/Calendars/* Library/Keychains/* Library/Safari/* Library/Group␣Containers/* " +
		"Library/Containers/*/Data/Documents/* Library/Containers/*/Docker.raw/ Library/Application␣Support/MobileSync/* " +
		"Library/Application␣Support/AddressBook/* Library/Application␣Support/Postgres/* Library/Developer/Xcode/Archives/*"
	dataDirs = "/var/lib /var/backups /var/mail /var/spool /srv /data /mnt /media /Volumes /backup /backups /bitnami " +
		"/opt/homebrew/var /usr/local/var /home/linuxbrew/.linuxbrew/var"
	dataFiles = "*.db *.sqlite *.sqlite3 *.rdb *.dump *.sql.gz *.tfstate *.kdbx *.qcow2 */backup/* */backups/* */uploads */uploads/*"
)

// withoutPrivate turns /private/etc and /private/var, where macOS keeps those folders, into /etc and /var.
func withoutPrivate(file string) string {
	if underAny(file, "/private", "etc var tmp") {
		return strings.TrimPrefix(file, "/private")
	}
	return file
}

// inHome reports whether the path below home, with a slash after it, matches one of the patterns. They are of macOS, which ignores case.
func inHome(file, home, patterns string) bool {
	below, ok := strings.CutPrefix(file, home+"/")
	return ok && shell.Matches(strings.ToLower(below)+"/", strings.ToLower(patterns))
}

// isRegenerable reports whether the path is build output, a cache or junk.
func isRegenerable(file string) bool {
	file = withoutWildTail(path.Clean(file))
	for name := range strings.SplitSeq(file, "/") {
		if shell.In(name, generatedDirs) {
			return true
		}
	}
	name := path.Base(file)
	return shell.In(name, outputDirs) || shell.Matches(name, junkFiles) ||
		shell.Matches(name, "*-cache *_cache") || shell.Matches(file, "*target/debug *target/release")
}

// withoutWildTail turns dir/* and dir/**/* into dir.
func withoutWildTail(file string) string {
	for {
		dir, name := path.Split(file)
		if dir == "" || !matchesEverything(name) {
			return file
		}
		if file = dir[:len(dir)-1]; file == "" {
			return "/"
		}
	}
}

// matchesEverything reports whether a pattern matches all names, or an arbitrary share of them, as * and [a-m]* do.
func matchesEverything(name string) bool {
	return strings.Contains(name, "*") && strings.Trim(name, "*?") == "" ||
		strings.HasPrefix(name, "!(") || shell.Matches(name, "[a-z]? [a-zA-Z]? [A-Za-z]? [!?]? [^?]?")
}

// underAny reports whether file is in one of the space-separated dirs, which
// are taken from base.
func underAny(file, base, dirs string) bool {
	for dir := range wordlist.All(dirs) {
		if disk.Within(file, path.Join(base, dir)) {
			return true
		}
	}
	return false
}

// covers reports whether deleting pattern takes dir with it: the pattern
// matches dir or one of its ancestors.
func covers(pattern, dir string, glob bool) bool {
	if !glob || pattern == "/" || dir == "" {
		return dir != "" && disk.Within(dir, pattern)
	}
	for want := range strings.SplitSeq(strings.TrimPrefix(pattern, "/"), "/") {
		var name string
		if name, dir, _ = strings.Cut(strings.TrimPrefix(dir, "/"), "/"); name == "" || !globMatches(want, name) {
			return false
		}
	}
	return true
}

// globMatches matches one name as the shell does, where a wildcard skips dot files.
func globMatches(pattern, name string) bool {
	matched, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), name) // a malformed pattern matches only itself
	return pattern == name || matched && (name[0] != '.' || pattern[0] == '.')
}
