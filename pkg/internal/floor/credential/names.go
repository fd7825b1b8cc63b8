package credential

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
)

// What the name of a variable, a setting or a field says about its value.

// isSecretVariable reports whether an environment variable holds a secret.
// A database's URL has its password in it, and a webhook's is one.
func isSecretVariable(name string) bool {
	upper := strings.ToUpper(name)
	if shell.Mentions(upper, "NEXT_PUBLIC_ PUBLISHABLE") || shell.In(upper, "PWD OLDPWD GOOGLE_APPLICATION_CREDENTIALS") {
		return false
	}
	isLocator := shell.Mentions(upper+"_", "_URL_ _URI_ _DSN_") && !shell.Matches(upper, "*_FILE *_PATH *_HOST *_PORT *_NAME *_SET")
	return redact.SecretName(name) || strings.HasSuffix(upper, "CONNECTION_STRING") ||
		isLocator && shell.Mentions(upper, "DATABASE DB_ POSTGRES MYSQL MONGO WEBHOOK")
}

// seeksSecret reports whether a search pattern is about credentials.
func seeksSecret(pattern string) bool {
	return shell.Mentions(strings.ToLower(pattern),
		"token secret passw credential oauth bearer api_key apikey api.key api-key access_key private akia ghp_ sk-")
}

// seeksVariable is seeksSecret for a pattern that picks variables by their names.
func seeksVariable(pattern string) bool {
	return seeksSecret(pattern) || strings.Contains(pattern, "KEY")
}

// harmlessField reports whether a setting's name says that its value is no secret.
func harmlessField(name string) bool {
	name = strings.ToLower(name)
	last := name[strings.LastIndexByte(name, '_')+1:]
	return shell.Mentions(name, "next_public") || shell.In(name, "project_id client_email client_id") ||
		!isSecretVariable(name) && shell.In(last,
			"port host hostname env environment debug level region name names "+
				"namespace current context contexts server cluster type version "+
				"tz timezone locale mode enabled model bucket timeout begin end credsstore "+
				"credhelpers expiresat expiration labels creationtimestamp arn status")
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
