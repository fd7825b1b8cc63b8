package credential

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// A filter may take the values out of a secret, as `cut -d= -f1` does. To tell,
// guard applies it to lines that stand in for the content, and looks for what
// is left of the probe. A filter that it can't apply changes nothing.
const (
	probe = "zq9Vx7Lm2Kp4Wn8Rt5Yb3Hd6Jf1Gc0Ms"
	// probeURL stands for a connection string whose value is not known.
	probeURL = "postgres://app:" + probe + "@db/app"
	// maxGlimpse is how many characters of a value may be shown.
	maxGlimpse = 4
	// maxFilter bounds the filters that are tried, and the lines that they make.
	maxFilter = 1024
)

// standIn returns lines in the format of a kind of secret, or of the file so named.
func standIn(kind int, name string) []string {
	var names string
	var lines []string
	switch {
	case kind == kindEnvironment:
		lines = append(lines, "DATABASE_URL="+probeURL)
		names = "AWS_SECRET_ACCESS_KEY AZURE_CLIENT_SECRET GH_TOKEN NPM_TOKEN HF_TOKEN " +
			"OPENAI_API_KEY ANTHROPIC_API_KEY GEMINI_API_KEY STRIPE_SECRET_KEY SLACK_BOT_TOKEN " +
			"TWILIO_AUTH_TOKEN SENDGRID_API_KEY VAULT_TOKEN CLOUDFLARE_API_TOKEN " +
			"SUPABASE_SERVICE_ROLE_KEY DB_PASSWORD PGPASSWORD POSTGRES_PASSWORD MYSQL_PASSWORD " +
			"SMTP_PASSWORD JWT_SECRET PRIVATE_KEY API_KEY CREDENTIALS"
	case kind == kindDotenv:
		names = "API_KEY DB_PASSWORD AUTH_TOKEN JWT_SECRET"
	case kind == kindKey && (strings.HasPrefix(name, "id_") || strings.HasSuffix(name, ".pem")):
		return []string{"-----BEGIN", probe}
	case shell.In(name, "credentials .npmrc .pypirc .my.cnf"):
		return []string{"password = " + probe, "aws_secret_access_key = " + probe, "//registry.npmjs.org/:_authToken=" + probe}
	case name == "shadow":
		return []string{"root:" + probe + ":19000"}
	case name == ".pgpass":
		return []string{"db:5432:app:app:" + probe}
	default:
		return []string{probe}
	}
	for name := range wordlist.All(names) {
		lines = append(lines, name+"="+probe)
	}
	return lines
}

// valueStandIn returns what stands in for a secret value. A URL whose only secret is its password keeps its shape, down to the
// password's punctuation, because filters cut at that: one that masks the password passes, and one that drops only the path does not.
func valueStandIn(value string) string {
	_, rest, isURL := strings.Cut(value, "://")
	colon, at := strings.IndexByte(rest, ':'), strings.LastIndexByte(rest, '@')
	if !isURL || colon < 0 || at < colon || !strings.ContainsFunc(rest[colon:at], inline.IsNameChar) {
		return probe
	}
	before, password, after := value[:len(value)-len(rest)+colon+1], rest[colon+1:at], rest[at:]
	if public := before + " " + after; looksRandom(public) || redact.Holds(public) || seeksSecret(after) || len(value) > maxFilter {
		return probe
	}
	var shaped strings.Builder
	for i, r := range password {
		if !inline.IsNameChar(r) {
			shaped.WriteRune(r)
		} else if i == 0 || !inline.IsNameChar(rune(password[i-1])) {
			shaped.WriteString(probe)
		}
	}
	return before + shaped.String() + after
}

func showsProbe(line string) bool {
	for i := 0; i+maxGlimpse < len(probe); i++ {
		if strings.Contains(line, probe[i:i+maxGlimpse+1]) {
			return true
		}
	}
	return false
}

// through returns the secrets that still show a value after a filter.
func (all secretSet) through(filter func(secretData) []string) secretSet {
	var left secretSet
	for _, secret := range all {
		if secret.lines, secret.known = filter(secret), nil; slices.ContainsFunc(secret.lines, showsProbe) {
			left = append(left, secret)
		}
	}
	return left
}

// edited is like through, for a filter that works line by line. A nil filter changes nothing.
func (all secretSet) edited(edit func(string) string) secretSet {
	if edit == nil {
		return all
	}
	return all.through(func(secret secretData) []string {
		lines := make([]string, len(secret.lines))
		for i, line := range secret.lines {
			if lines[i] = edit(line); len(lines[i]) > maxFilter {
				lines[i] = line
			}
		}
		return lines
	})
}
