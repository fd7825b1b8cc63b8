package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Paths of macOS are matched in lower case and on every system, since a command may reach a Mac over ssh.
const (
	// libraryFolders take the place of ~/.config, ~/.local/share and ~/.cache.
	libraryFolders = "application␣support preferences caches"
	// appStores are the files in which the system, browsers and password managers keep passwords, cookies and keys.
	appStores = "*.keychain *.keychain-db *.binarycookies */library/cookies/* */library/accounts/* */etc/kcpassword */var/db/systemkey " +
		"*/var/db/dslocal/nodes/*/users/*"
	// profileStores are such files too, if they are below one of profileFolders.
	profileStores = "*/login␣data* */cookies */cookies-journal */web␣data */local␣state */logins.json */logins-backup.json */key3.db " +
		"*/key4.db */cookies.sqlite* */signons.sqlite */local␣storage/leveldb/* */local␣extension␣settings/* " +
		"*/user/globalstorage/state.vscdb* " +
		"*1password*.sqlite* */bitwarden*/data.json */keepassxc/*.key */electrum/wallets/* */ethereum/keystore/* */wallet.dat " +
		"*/turso/settings.json */turborepo/config.json"
	profileFolders = "/library/ /.config/ /.mozilla/ /.thunderbird/ /snap/ /.var/app/"
	// profileRoots are the folders that hold those stores, below Library/Application Support or .config.
	profileRoots = "google google/chrome* google-chrome* chromium bravesoftware bravesoftware/brave-browser " +
		"microsoft␣edge microsoft-edge arc arc/user␣data vivaldi firefox firefox/profiles 1password bitwarden bitwarden␣cli slack discord"
)

// belowLibrary returns the part of a path that is below one of libraryFolders, in lower case.
func belowLibrary(file string) (string, bool) {
	_, rest, _ := strings.Cut(strings.ToLower(file), "/library/")
	folder, below, _ := strings.Cut(rest, "/")
	return below, folder != "" && shell.Matches(folder, libraryFolders)
}

// hasLinuxTwin reports whether a path below Library is the macOS form of one of the Linux paths in list.
func hasLinuxTwin(file, list string) bool {
	below, ok := belowLibrary(file)
	if !ok || below == "" {
		return false
	}
	for entry := range wordlist.All(strings.ToLower(list)) {
		entry = belowToolRoot(entry)
		if below := strings.TrimPrefix(below, "."); below == entry || strings.HasSuffix(entry, "/") && strings.HasPrefix(below+"/", entry) {
			return true
		}
	}
	return false
}

// belowToolRoot cuts the leading .config or its like from a Linux path. On macOS a folder of Library takes that one's place.
func belowToolRoot(file string) string {
	for _, folder := range []string{".config/", ".local/share/", ".cache/", "."} {
		if rest, ok := strings.CutPrefix(file, folder); ok {
			return rest
		}
	}
	return file
}

// aimedInLibrary returns the stores below Library that a pattern matches, if it spells the name of their tool.
func (f *flow) aimedInLibrary(pattern string) (files []string) {
	if !strings.HasPrefix(pattern, f.Home+"/Library/") {
		return nil
	}
	for store := range wordlist.All(DeclaredFiles().Secret) {
		store = belowToolRoot(store)
		tool, _, _ := strings.Cut(store, "/")
		for _, folder := range []string{"Application Support", "Preferences"} {
			if file := path.Join(f.Home, "Library", folder, store); strings.Contains(pattern, "/"+tool) && effect.Match(pattern, file) {
				files = append(files, file)
			}
		}
	}
	return files
}

// isAppStore reports whether a file is a credential store of macOS, a browser or a password manager.
func (f *flow) isAppStore(file string) bool {
	lower := strings.ToLower(file)
	if strings.Contains(lower, ".keychain") || strings.HasSuffix(lower, ".binarycookies") {
		return shell.Matches(lower, appStores)
	}
	if disk.Within(file, f.Project) {
		return false
	}
	return shell.Matches(lower, appStores) || strings.Contains(lower+"/", "/library/keychains/") ||
		shell.Mentions(lower, profileFolders) && shell.Matches(lower, profileStores) || hasLinuxTwin(file, DeclaredFiles().Secret)
}

// isAppFolder is holdsCredentials for the folders of macOS and of browsers.
func (f *flow) isAppFolder(dir string, wide bool) bool {
	if disk.Within(dir, f.Project) {
		return false
	}
	lower := strings.ToLower(dir)
	below, inLibrary := belowLibrary(dir)
	if rest, ok := strings.CutPrefix(dir, f.Home+"/.config/"); ok {
		below = strings.ToLower(rest)
	}
	isProfile := shell.Matches(path.Base(below), "default profile␣* *.default*") && shell.Matches(path.Dir(below), profileRoots)
	return shell.Matches(lower, "*/library/keychains */library/cookies */.mozilla */.mozilla/firefox") ||
		shell.Matches(below, profileRoots) || isProfile || hasLinuxTwin(dir, DeclaredFiles().Folders) ||
		wide && (lower == strings.ToLower(f.Home)+"/library" || inLibrary && below == "" && !strings.HasSuffix(lower, "/caches") ||
			hasLinuxTwin(dir, DeclaredFiles().MixedFolders))
}

// printsMacFiles reports whether c is a program of macOS that prints the files in its operands.
func printsMacFiles(c *shell.Command, o shell.Options) bool {
	out, _ := o.Value("-o")
	return c.Name == "plutil" && (o.Has("-p") || out.Text == "-" || o.Has("-extract") && out.Text == "") ||
		c.Name == "textutil" && o.Has("-stdout") || c.Name == "PlistBuddy" && strings.Contains(strings.ToLower(c.String()), "print")
}

// inDefaults returns the secrets that `defaults read DOMAIN KEY` prints. A domain with a slash is a file.
func (f *flow) inDefaults(c *shell.Command, o shell.Options) secretSet {
	if slices.ContainsFunc(o.From(2), func(key shell.Word) bool { return isSecretVariable(key.Text) }) {
		return madeBy(c, kindCLI)
	}
	files := slices.DeleteFunc(slices.Clone(o.From(1)), func(w shell.Word) bool { return !strings.Contains(w.Text, "/") })
	return f.inFiles(c, files...)
}
