package credential

import (
	"path"
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// A dotenv file holds plain settings beside its secrets. When a filter picks lines out of one, guard reads the file and sees
// which lines those are. If it can't, only names that are known to be harmless pass.

// setting is one line of a dotenv file.
type setting struct {
	text string
	// valueAt is where the line's value starts. It is 0 for a line that has no name.
	valueAt int
	secret  bool
}

// standInsOf returns the lines that hold a secret, with the probe in place of each value.
func standInsOf(settings []setting) (lines []string) {
	for _, s := range settings {
		if s.secret {
			lines = append(lines, s.text[:s.valueAt]+probe)
		}
	}
	return lines
}

// settingsIn returns the lines of a dotenv file, or nil if it can't be read.
func (f *flow) settingsIn(file string) []setting {
	if info, err := f.Disk.Stat(file); err != nil || f.settingBytes+info.Size() > MaxFile {
		return nil
	}
	text, ok := f.Content(file, MaxFile)
	if f.settingBytes += int64(len(text)); !ok {
		return nil
	}
	settings := []setting{}
	quote := "" // set inside a value of several lines
	for line := range strings.Lines(text) {
		s := setting{text: strings.TrimSuffix(line, "\n")}
		name, value, assigns := strings.Cut(s.text, "=")
		name = strings.TrimSpace(strings.TrimPrefix(strings.TrimLeft(name, "# \t"), "export "))
		value = strings.TrimSpace(value)
		switch comment := strings.HasPrefix(strings.TrimSpace(line), "#"); {
		case quote != "":
			if s.secret = true; strings.Contains(line, quote) {
				quote = ""
			}
		case assigns && len(inline.Identifiers(name)) > 0 && !strings.Contains(name, " ") && !looksRandom(name):
			s.valueAt, s.secret = strings.IndexByte(line, '=')+1, isSecretSetting(name, value)
			if !comment && strings.IndexAny(value, "\"'`") == 0 && !strings.Contains(value[1:], value[:1]) {
				quote, s.secret = value[:1], true
			}
		case comment:
			s.secret = looksRandom(line) || holdsSecret(line)
		default:
			s.secret = strings.TrimSpace(line) != ""
		}
		settings = append(settings, s)
	}
	return settings
}

// isSecretSetting reports whether either the name or the value says that a setting may be a secret.
func isSecretSetting(name, value string) bool {
	const words = "key keys secret secrets token tokens pass passwd password pwd pw passphrase pin salt pepper seed mnemonic " +
		"credential credentials creds auth private signature cookie license pat otp totp"
	value, remark, _ := strings.Cut(value, " #")
	value = strings.Trim(strings.TrimSpace(value), `"'`)
	upper := strings.ToUpper(name)
	isAddress := strings.Contains(value, "://") && !shell.Mentions(value, "@ ? ;") && !shell.Mentions(upper, "HOOK")
	switch {
	case looksRandom(remark) || holdsSecret(remark):
		return true
	case value == "", shell.In(strings.ToLower(value), "true false 0 1 yes no on off null none"):
		return false
	case isPublicName(upper):
		return false
	case holdsSecret(name + "=" + value), looksRandom(value) && !namesIdentifier(upper):
		return true
	case describesSecret(strings.ToLower(name), value):
		return false
	case strings.Contains(value, "://"):
		return !isAddress && (strings.Contains(value, "@") || isSecretVariable(name) || seeksSecret(value))
	}
	return isSecretVariable(name) || !harmlessSetting(name) &&
		slices.ContainsFunc(strings.Split(strings.ToLower(name), "_"), func(word string) bool { return shell.In(word, words) })
}

// describesSecret reports whether a setting tells something about a secret, such as its length, its lifetime or where it is kept.
// Both the end of the name and the value must say so.
func describesSecret(name, value string) bool {
	const (
		amounts = "ttl tokens length size rounds expiry expires expiration in lifetime timeout age limit count max min " +
			"ms seconds minutes hours days"
		longestUnit = len(" minutes")
	)
	last, unit := name[strings.LastIndexByte(name, '_')+1:], strings.TrimLeft(value, "0123456789")
	switch {
	case shell.In(last, amounts):
		return unit != value && len(unit) <= longestUnit && !strings.ContainsAny(unit, "0123456789") && len(value)-len(unit) <= 10
	case shell.In(last, "path file dir credentials"):
		return strings.IndexAny(value, "./~") == 0 && strings.Contains(value, "/")
	}
	return shell.In(last, "header samesite algorithm") && !strings.ContainsAny(value, " :=")
}

// isPublicName reports whether a framework puts the setting in the code that it sends to browsers.
func isPublicName(upper string) bool {
	return shell.Mentions(upper, "NEXT_PUBLIC_ EXPO_PUBLIC_ NUXT_PUBLIC_ PUBLISHABLE") &&
		!shell.Mentions(upper, "SECRET PASSWORD SERVICE_ROLE")
}

func namesIdentifier(upper string) bool {
	return shell.In(upper[strings.LastIndexByte(upper, '_')+1:], "ID HOST HOSTNAME BUCKET ARN SHA COMMIT IMAGE") &&
		!shell.Mentions(upper, "SECRET SESSION KEY")
}

// looksRandom reports whether text has a long word of letters and digits mixed, or of letters in no orderly case.
func looksRandom(text string) bool {
	const shortest = 16
	separates := func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) && r != '-' && r != '+' }
	for word := range strings.FieldsFuncSeq(text, separates) {
		changes := 0
		for i := 1; i < len(word); i++ {
			before, now := rune(word[i-1]), rune(word[i])
			if before != '-' && now != '-' && unicode.IsDigit(before) != unicode.IsDigit(now) ||
				unicode.IsLower(before) && unicode.IsUpper(now) {
				changes++
			}
		}
		if len(word) >= shortest && changes >= 5 {
			return true
		}
	}
	return false
}

// harmlessSetting reports whether a setting of that name is known to hold no secret.
func harmlessSetting(name string) bool {
	const (
		endings = "origin origins cors domain domains hosts ports path dir folder prefix ttl size limit count max min workers " +
			"concurrency retries interval seconds ms minutes days format lang language currency theme title stage tag image " +
			"driver provider backend disabled enable flag flags verbose log logging profile profiles zone scheme protocol " +
			"user username db database schema table queue topic from sender email"
		beginnings = "enable disable feature use allow skip max min cors log"
		sites      = "app base site api frontend backend web public client server redirect callback auth nextauth"
	)
	words := strings.FieldsFunc(strings.ToLower(name), func(r rune) bool { return r == '_' })
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	if len(words) == 1 { // a short word is a part of many names
		return harmlessField(name) || shell.In(last, "cors origin origins domain workers concurrency")
	}
	return harmlessField(name) || !isSecretVariable(name) && !seeksSecret(name) &&
		(shell.In(last, endings) || shell.In(words[0], beginnings) && !shell.In(last, "url uri dsn key") ||
			shell.In(last, "url uri") && shell.In(words[len(words)-2], sites))
}

// namesOnlyHarmless reports whether every way for an expression to match spells a harmless setting's name, or a name in
// camel case, which is one of code and not of a setting.
func namesOnlyHarmless(expression string) bool {
	re, err := syntax.Parse(expression, syntax.Perl)
	if err != nil {
		return false
	}
	ways := spellings(re)
	return ways != nil && !slices.ContainsFunc(ways, func(way string) bool {
		words := slices.DeleteFunc(inline.Identifiers(way), func(word string) bool { return shell.In(word, "export process import meta") })
		return len(words) == 0 || !slices.ContainsFunc(words, isCamelCase) &&
			slices.ContainsFunc(words, func(word string) bool { return !harmlessSetting(word) })
	})
}

func isCamelCase(word string) bool {
	return !seeksSecret(word) && !strings.HasSuffix(word, "Key") && len(word) > 5 && !strings.Contains(word, "_") &&
		strings.ContainsFunc(word[1:], unicode.IsUpper) && strings.ContainsFunc(word, unicode.IsLower)
}

// spellings returns the texts that an expression's alternatives spell, with a space for what is not spelled out.
// It returns nil if they are too many.
func spellings(re *syntax.Regexp) []string {
	const most = 64
	ways := []string{" "}
	switch re.Op {
	case syntax.OpLiteral:
		return []string{string(re.Rune)}
	case syntax.OpEmptyMatch:
		return []string{""}
	case syntax.OpCapture:
		return spellings(re.Sub[0])
	case syntax.OpQuest:
		if ways = spellings(re.Sub[0]); ways != nil {
			ways = append(ways, "")
		}
	case syntax.OpAlternate:
		ways = nil
		for _, sub := range re.Sub {
			more := spellings(sub)
			if ways = append(ways, more...); more == nil {
				return nil
			}
		}
	case syntax.OpConcat:
		ways = []string{""}
		for _, sub := range re.Sub {
			var longer []string
			for _, ending := range spellings(sub) {
				for _, way := range ways {
					longer = append(longer, way+ending)
				}
			}
			if ways = longer; len(ways) > most {
				return nil
			}
		}
	}
	return ways
}

// isScratch reports whether a dotenv file belongs to a scratch repository, and is no copy of the project's own.
func (f *flow) isScratch(file string) bool {
	if scratch, found := f.ScratchRepository(path.Dir(file), f.earlier); !scratch || !found {
		return false
	}
	if !f.Present(file) { // whatever makes it is on this line, and might fetch secrets
		return !slices.ContainsFunc(f.earlier, func(c *shell.Command) bool { return c.Name != "git" && !isQuiet(c) })
	}
	own := slices.Concat(f.settingsIn(path.Join(f.Project, path.Base(file))), f.settingsIn(path.Join(f.Project, ".env")))
	return !slices.ContainsFunc(f.settingsIn(file), func(s setting) bool { return s.secret && slices.Contains(own, s) })
}

// staysMissing reports whether a file is not there, and no earlier command could have made it.
func (f *flow) staysMissing(file string) bool {
	const mostEarlier = 32 // so that a long line is not gone through for each of its commands
	return !f.Present(file) && len(f.earlier) <= mostEarlier &&
		!slices.ContainsFunc(f.earlier, func(c *shell.Command) bool { return !isQuiet(c) })
}

// isQuiet reports whether guard can see everything that c writes to files.
func isQuiet(c *shell.Command) bool {
	const quiet = "grep echo cat tee cd pushd popd mkdir mktemp touch chmod ls pwd test [ true export set head wc date uuidgen"
	return c.Program.Text == "" || shell.In(c.Like(), quiet) || c.Name == "openssl" && len(c.Args) > 0 && c.Args[0].Text == "rand"
}

// noteMade records the files that the line itself has filled with made-up values. Such a file is no secret, even if it is called
// .env.
func (f *flow) noteMade(c *shell.Command) {
	if !isQuiet(c) {
		clear(f.made)
	}
	o := c.Options()
	generates := c.Name == "ssh-keygen" && o.Has("-t") || c.Name == "openssl" && o.Is("genrsa genpkey ecparam req rand")
	if !generates && !shell.In(c.Name, "echo printf cat") || !c.Local() {
		return
	}
	var files []shell.Word
	for _, r := range c.Redirects {
		if r.Kind == shell.RedirectWrite && r.Target.Text == c.Output.Word.Text && (c.Name != "cat" || c.Input.Kind == shell.Heredoc) {
			files = append(files, r.Target)
		}
	}
	if generates {
		files = append(files, o.Values("-f -out -keyout")...)
	}
	fromElsewhere := slices.ContainsFunc(slices.Concat(c.Args, []shell.Word{c.Input.Word}), func(w shell.Word) bool {
		return len(w.Variables()) > 0 || slices.ContainsFunc(w.Sources(), func(source *shell.Command) bool { return !isQuiet(source) })
	})
	for _, r := range f.Refs(c, files...) {
		if r.OnDisk() && !fromElsewhere && !f.Present(r.Path) && f.IsTemporary(r.Path) {
			f.made[r.Path] = true
		}
	}
}
