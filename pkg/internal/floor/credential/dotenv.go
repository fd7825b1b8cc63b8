package credential

import (
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/redact"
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

// standInsOf returns the lines that hold a secret, with the probe in place of each secret.
func standInsOf(settings []setting) (lines []string) {
	for _, s := range settings {
		if s.secret {
			lines = append(lines, s.text[:s.valueAt]+valueStandIn(s.text[s.valueAt:]))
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
			s.secret = looksRandom(line) || redact.Holds(line)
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
	case looksRandom(remark) || redact.Holds(remark):
		return true
	case value == "", shell.In(strings.ToLower(value), "true false 0 1 yes no on off null none"):
		return false
	case isPublicName(upper):
		return false
	case redact.Holds(name + "=" + value), looksRandom(value) && !namesIdentifier(upper):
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
