package credential

import (
	"cmp"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// A filter may take the values out of a secret, as `cut -d= -f1` does. To tell,
// guard applies it to lines that stand in for the content, and looks for what
// is left of the probe. A filter that it can't apply changes nothing.
const (
	probe = "zq9Vx7Lm2Kp4Wn8Rt5Yb3Hd6Jf1Gc0Ms"
	// maxGlimpse is how many characters of a value may be shown.
	maxGlimpse = 4
	// maxFilter bounds the filters that are tried, and the lines that they make.
	maxFilter = 1024
)

// standIn returns lines in the format of a kind of secret, or of the file so named.
func standIn(kind int, name string) []string {
	var names string
	switch {
	case kind == kindEnvironment:
		names = "AWS_SECRET_ACCESS_KEY AZURE_CLIENT_SECRET GH_TOKEN NPM_TOKEN HF_TOKEN " +
			"OPENAI_API_KEY ANTHROPIC_API_KEY GEMINI_API_KEY STRIPE_SECRET_KEY SLACK_BOT_TOKEN " +
			"TWILIO_AUTH_TOKEN SENDGRID_API_KEY VAULT_TOKEN CLOUDFLARE_API_TOKEN " +
			"SUPABASE_SERVICE_ROLE_KEY DB_PASSWORD PGPASSWORD POSTGRES_PASSWORD MYSQL_PASSWORD " +
			"SMTP_PASSWORD JWT_SECRET PRIVATE_KEY API_KEY CREDENTIALS DATABASE_URL"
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
	var lines []string
	for name := range strings.FieldsSeq(names) {
		lines = append(lines, name+"="+probe)
	}
	return lines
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

// filtered returns the secrets that head, cut, sed, awk, jq and the like leave in their output.
func (f *flow) filtered(c *shell.Command, o shell.Options) secretSet {
	switch like := c.Like(); {
	case effect.WritesByArgument(c): // edited in place
		return nil
	case like == "head":
		return headFilter(c, o, f.inFilesOrInput(c, o.Operands).picked(headPick(c, o)))
	case like == "cut":
		return f.inFilesOrInput(c, o.Operands).edited(cutFilter(o))
	case like == "jq":
		return f.queried(c, o)
	}
	return f.scripted(c, o)
}

// scripted is filtered for sed, awk, and the perl and ruby that stand in for them. The script is in a flag, or else the first operand.
func (f *flow) scripted(c *shell.Command, o shell.Options) secretSet {
	words, isAwk := o.Values("-e --expression"), c.Like() == "awk"
	if words == nil && !o.Has("-f --file") && len(o.Operands) > 0 {
		words, o.Operands = o.Operands[:1], o.Operands[1:]
	}
	text := shell.Join(words, "\n").Text
	if secrets := f.inAwkEnvironment(c, text); isAwk && secrets != nil {
		return secrets
	}
	secrets := f.inFilesOrInput(c, o.Operands)
	if len(secrets) == 0 || len(text) > maxFilter {
		return secrets
	}
	switch {
	case c.Name == "perl" && o.Has("-n") && !o.Has("-p -0") && strings.HasPrefix(text, "print if /") && strings.HasSuffix(text, "/"):
		secrets = secrets.picked(awkPick(strings.TrimPrefix(text, "print if "), o))
	case isAwk:
		return secrets.picked(awkPick(text, o)).edited(awkFilter(text, o))
	case c.Name == "sed" && len(o.Operands) < 2, c.Name == "sed" && strings.Contains(text, "/"):
		// sed numbers the lines of all its files together.
		secrets = secrets.picked(sedPick(text, o))
	}
	return secrets.edited(sedFilter(text, o.Has("-E -r --regexp-extended") || c.Name == "perl", o.Has("-n --quiet")))
}

func (f *flow) inAwkEnvironment(c *shell.Command, program string) secretSet {
	if strings.Contains(program, "in ENVIRON") && strings.Contains(program, "ENVIRON[") {
		return madeBy(c, kindEnvironment)
	}
	_, rest, _ := strings.Cut(program, `ENVIRON["`)
	if name, _, _ := strings.Cut(rest, `"`); isSecretVariable(name) && strings.Contains(program, "print") {
		return secretSet{variableSecret(c, name)}
	}
	return nil
}

func headFilter(c *shell.Command, o shell.Options, secrets secretSet) secretSet {
	size, _ := o.Value("-c --bytes")
	if n, err := strconv.Atoi(size.Text); err == nil && n >= 0 && n <= maxGlimpse && size.Text[0] != '+' {
		return nil
	}
	if count, _ := o.Value("-n --lines"); c.Name == "head" && (count.Text == "1" || len(o.Flags) == 1 && o.Has("-1")) {
		return secrets.through(func(secret secretData) []string {
			if secret.kind == kindKey {
				return secret.lines[:1]
			}
			return secret.lines
		})
	}
	return secrets
}

func cutFilter(o shell.Options) func(string) string {
	list, _ := o.Value("-f --fields -c -b --characters")
	if o.Has("--complement") || len(list.Text) > maxFilter {
		return nil
	}
	separator := ""
	if o.Has("-f --fields") {
		delimiter, _ := o.Value("-d --delimiter")
		separator = cmp.Or(delimiter.Text, "\t")
	}
	return func(line string) string {
		fields := strings.Split(line, separator)
		if len(fields) == 1 {
			return line
		}
		var kept []string
		for span := range strings.SplitSeq(list.Text, ",") {
			from, to, isRange := strings.Cut(span, "-")
			if !isRange {
				to = from
			}
			first, err1 := strconv.Atoi(cmp.Or(from, "1"))
			last, err2 := strconv.Atoi(cmp.Or(to, strconv.Itoa(maxFilter)))
			if err1 != nil || err2 != nil || first < 1 || last < first {
				return line
			}
			kept = append(kept, fields[min(first-1, len(fields)):min(last, len(fields))]...)
		}
		return strings.Join(kept, separator)
	}
}

// compileRegexp compiles a POSIX expression, basic or extended, or returns nil.
func compileRegexp(expression string, extended, ignoreCase bool) *regexp.Regexp {
	if len(expression) > maxFilter {
		return nil
	}
	if extended {
		expression = strings.ReplaceAll(expression, "(?=", "(?:")
	} else {
		var swaps []string
		for _, operator := range strings.Split("(){}|+?", "") {
			swaps = append(swaps, `\`+operator, operator, operator, `\`+operator)
		}
		expression = strings.NewReplacer(swaps...).Replace(expression)
	}
	if ignoreCase {
		expression = "(?i)" + expression
	}
	re, _ := regexp.Compile(expression)
	return re
}

// awkFilter keeps the fields that the program's print statements name.
func awkFilter(program string, o shell.Options) func(string) string {
	separator, _ := o.Value("-F")
	if shell.Mentions(strings.ReplaceAll(program, " ", ""), `FS="="`) {
		separator.Text = "="
	}
	_, printed, prints := strings.Cut(program, "print")
	if !prints || len(separator.Text) > 1 {
		return nil
	}
	var fields []int
	for i, rest := range strings.Split(printed, "$")[1:] {
		before := strings.Split(printed, "$")[i]
		n, err := strconv.Atoi(rest[:min(1, len(rest))])
		switch {
		case strings.HasSuffix(before, "length(") || strings.IndexAny(strings.TrimLeft(rest, "0123456789 )"), "=!?") == 0: // only tested
		case err != nil || n == 0:
			return nil
		default:
			fields = append(fields, n)
		}
	}
	if fields == nil {
		return nil
	}
	return func(line string) string {
		values, kept := strings.Split(line, cmp.Or(separator.Text, " ")), ""
		for _, n := range fields {
			if n > len(values) {
				return line
			}
			kept += values[n-1] + " "
		}
		return kept
	}
}

// grepFilter returns the secrets that a search leaves in its output.
func grepFilter(c *shell.Command, search effect.Search, secrets secretSet) secretSet {
	if len(secrets) == 0 {
		return nil
	}
	p := searchPick(c, search)
	secrets = secrets.picked(p)
	if len(secrets) == 0 || search.Has("-v --invert-match "+contextFlags+" "+wideningFlags) {
		return secrets
	}
	pattern := shell.Join(search.Patterns, "\n")
	extended := search.Extended
	alternation := `\|`
	if extended {
		alternation = "|"
	}
	re := compileRegexp(strings.ReplaceAll(pattern.Text, "\n", alternation), extended, search.Has("-i --ignore-case"))
	if re == nil || !pattern.Known {
		return secrets
	}
	words := patternWords(pattern.Text)
	return secrets.through(func(secret secretData) []string {
		if secret.known != nil {
			return secret.lines // the search may match a line that holds a secret
		}
		if secret.kind == kindDotenv && (secret.reshaped && !search.Has("-o --only-matching") ||
			p != nil && (secret.settings != nil || !p.matchOnly)) {
			return secret.lines // the lines were picked already
		}
		var kept []string
		for _, line := range secret.lines {
			if search.Has("-o --only-matching") && re.MatchString(line) {
				kept = append(kept, strings.Join(re.FindAllString(line, -1), ""))
			} else if re.MatchString(line) {
				kept = append(kept, line)
			}
		}
		if kept != nil {
			return kept
		}
		// The real content has lines that the stand-in lacks. In an environment
		// most are harmless; in a file of credentials most are not.
		for _, word := range words {
			// These are not in the stand-in, where GO and GIT would match them.
			isVendor := shell.Mentions(strings.ToLower(word), "google github gitlab")
			if secret.kind == kindEnvironment && !isSecretVariable(word) && !isVendor ||
				secret.kind != kindEnvironment && harmlessField(word) {
				continue
			}
			if search.Has("-o --only-matching") && re.FindString(word+"="+probe) != "" {
				return []string{re.FindString(word + "=" + probe)}
			}
			return secret.lines
		}
		if words == nil && secret.kind != kindEnvironment && !strings.HasPrefix(pattern.Text, `^\[`) && pattern.Text != `\[` {
			return secret.lines
		}
		return nil
	})
}

// patternWords returns the runs of plain text in a regular expression.
func patternWords(expression string) []string {
	var plain strings.Builder
	for i := 0; i < len(expression); i++ {
		switch expression[i] {
		case '\\':
			i++
		case '[':
			i += max(0, strings.IndexByte(expression[i:], ']'))
		default:
			plain.WriteByte(expression[i])
			continue
		}
		plain.WriteByte(' ')
	}
	if words := inline.Identifiers(plain.String()); len(words) > 0 {
		return words
	}
	return nil
}
