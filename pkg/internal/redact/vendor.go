package redact

import "strings"

var vendorToken = rule{
	id:    "vendor", // its keywords are the prefixes below
	match: matchVendor,
	hits: []string{
		"remote: «ghp_…» was rejected",
		"using «sk-ant-api03-…-…AA».",
		"«xoxb-1234-5678-…»",
		"id «AKIA" + "A1B2C3D4E5F6G7H8» in a log",
		"«eyJhbGciOi….eyJzdWIiOi….…»",
		"next=%2Fhome%3Ft%3D«glpat-…»",
		`'a\n«hf_…»\n'`,
		"https://hooks.slack.com/services/«T01/B02/…»",
		"https://api.telegram.org/bot«12345:…»/getMe",
	},
	misses: []string{
		"task-… disk-…",
		"pip install sk-learn-contrib-lightning-extras",
		"npm_config_registry_fetch_retry_maximum_timeout hf_hub_download",
		"AWS_ACCESS_KEY_ID=AKIA" + "A1B2C3D4E5F6G7H8",
		"sourceMappingURL=data:application/json;base64,eyJ2ZXJzaW9uIjozLCJ…",
		"pk_live_…",
		"tokens start with ghp_ or github_pat_",
	},
}

// A vendor's tokens are its prefix and then at least size bytes of a class.
type vendor struct {
	prefix string
	size   int
	class  func(byte) bool
	form   form
}

type form int

const (
	distinct form = iota // the prefix alone settles it
	common               // names start so too, so the rest must not be words
	address              // a URL, whose prefix is kept
	awsKeyID             // exactly size bytes, and left where it is called an id
	webToken             // base64 of a JSON object, which needs a token's header or parts
)

var vendors = [...]vendor{
	{"sk-ant-", 16, isSlug, distinct}, // Anthropic
	{"sk-proj-", 16, isSlug, distinct},
	{"sk-", 20, isSlug, common}, // OpenAI and others
	{"ghp_", 20, isAlnum, distinct},
	{"gho_", 20, isAlnum, distinct},
	{"ghs_", 20, isAlnum, distinct},
	{"ghr_", 20, isAlnum, distinct},
	{"ghu_", 20, isAlnum, distinct},
	{"github_pat_", 30, isIdentifier, distinct},
	{"glpat-", 20, isName, distinct}, // GitLab
	{"glrt-", 20, isName, distinct},
	{"gldt-", 20, isName, distinct},
	{"glptt-", 20, isName, distinct},
	{"glcbt-", 20, isName, distinct},
	{"glrtr-", 20, isName, distinct},
	{"gloas-", 20, isName, distinct},
	{"glft-", 20, isName, distinct},
	{"glimt-", 20, isName, distinct},
	{"glagent-", 20, isName, distinct},
	{"glwt-", 20, isName, distinct},
	{"glsoat-", 20, isName, distinct},
	{"glffct-", 20, isName, distinct},
	{"GR1348941", 20, isSlug, distinct},
	{"AKIA", 16, isKeyID, awsKeyID},
	{"ASIA", 16, isKeyID, awsKeyID},
	{"AIza", 20, isSlug, distinct}, // Google
	{"ya29.", 20, isName, distinct},
	{"GOCSPX-", 20, isSlug, distinct},
	{"xoxb-", 10, isSlug, distinct}, // Slack
	{"xoxa-", 10, isSlug, distinct},
	{"xoxp-", 10, isSlug, distinct},
	{"xoxr-", 10, isSlug, distinct},
	{"xoxs-", 10, isSlug, distinct},
	{"xoxc-", 10, isSlug, distinct},
	{"xoxe-", 10, isSlug, distinct},
	{"xapp-", 20, isSlug, common},
	{"sk_live_", 16, isAlnum, distinct}, // Stripe
	{"sk_test_", 16, isAlnum, distinct},
	{"rk_live_", 16, isAlnum, distinct},
	{"rk_test_", 16, isAlnum, distinct},
	{"whsec_", 24, isBase64, distinct},
	{"npm_", 30, isAlnum, distinct},
	{"pypi-", 40, isSlug, common},
	{"rubygems_", 40, isAlnum, distinct},
	{"dckr_pat_", 20, isSlug, distinct},
	{"hf_", 30, isAlnum, distinct},     // Hugging Face
	{"gsk_", 40, isAlnum, distinct},    // Groq
	{"xai-", 40, isAlnum, distinct},    // xAI
	{"pplx-", 40, isAlnum, distinct},   // Perplexity
	{"r8_", 30, isAlnum, distinct},     // Replicate
	{"SG.", 40, isName, common},        // SendGrid
	{"xkeysib-", 40, isSlug, distinct}, // Brevo
	{"shpat_", 32, isAlnum, distinct},  // Shopify
	{"shpss_", 32, isAlnum, distinct},
	{"shpca_", 32, isAlnum, distinct},
	{"shppa_", 32, isAlnum, distinct},
	{"shpua_", 32, isAlnum, distinct},
	{"shprt_", 32, isAlnum, distinct},
	{"shptka_", 32, isAlnum, distinct},
	{"sq0atp-", 20, isSlug, distinct}, // Square
	{"sq0csp-", 20, isSlug, distinct},
	{"dop_v1_", 40, isAlnum, distinct}, // DigitalOcean
	{"doo_v1_", 40, isAlnum, distinct},
	{"dor_v1_", 40, isAlnum, distinct},
	{"HRKU-", 36, isSlug, distinct}, // Heroku
	{"fo1_", 40, isSlug, distinct},  // Fly
	{"fm1r_", 40, isToken, distinct},
	{"fm1a_", 40, isToken, distinct},
	{"fm2_", 40, isToken, distinct},
	{"hvs.", 24, isSlug, common}, // Vault
	{"hvb.", 24, isSlug, common},
	{"dp.pt.", 40, isName, distinct}, // Doppler
	{"dp.st.", 40, isName, distinct},
	{"dapi", 32, isAlnum, common},           // Databricks
	{"glsa_", 32, isIdentifier, common},     // Grafana
	{"glc_", 32, isBase64, common},          // Grafana Cloud
	{"sntrys_", 40, isToken, distinct},      // Sentry
	{"sntryu_", 40, isAlnum, distinct},      // Sentry
	{"lin_api_", 32, isAlnum, distinct},     // Linear
	{"ntn_", 40, isAlnum, distinct},         // Notion
	{"ATATT3", 40, isToken, distinct},       // Atlassian
	{"PMAK-", 40, isSlug, distinct},         // Postman
	{"NRAK-", 24, isAlnum, distinct},        // New Relic
	{"pul-", 40, isAlnum, distinct},         // Pulumi
	{"sbp_", 40, isAlnum, distinct},         // Supabase
	{"sb_secret_", 20, isSlug, common},      // Supabase
	{"pscale_pw_", 32, isSlug, distinct},    // PlanetScale
	{"pscale_tkn_", 32, isSlug, distinct},   // PlanetScale
	{"pscale_oauth_", 32, isSlug, distinct}, // PlanetScale
	{"nfp_", 32, isAlnum, distinct},         // Netlify
	{"tskey-", 20, isSlug, common},          // Tailscale
	{"ops_eyJ", 40, isToken, distinct},      // 1Password
	{"AGE-SECRET-KEY-", 40, isAlnum, distinct},
	{"eyJ", 20, isName, webToken},
	{"hooks.slack.com/services/", 20, isToken, address},
	{"discord.com/api/webhooks/", 40, isToken, address},
	{"api.telegram.org/bot", 30, isBotToken, address},
}

func isKeyID(c byte) bool    { return isUpper(c) || isDigit(c) }
func isBotToken(c byte) bool { return isSlug(c) || c == ':' }

func matchVendor(sc *scanner, keyword Span) {
	before := sc.before(keyword.Start)
	for i := range vendors {
		v := &vendors[i]
		if v.prefix != sc.slice(keyword) || !v.canFollow(before) || !v.accepts(before, sc.after(keyword.End)) {
			continue
		}
		token := Span{keyword.Start, keyword.End + len(tokenIn(sc.text[keyword.End:], v.class))}
		if v.form == address {
			token.Start = keyword.End
		}
		sc.take(token)
	}
}

// canFollow reports whether a token can start after the given text, where it
// would not be the middle of a name or of encoded data.
func (v *vendor) canFollow(before string) bool {
	last, second := lastByte(before), byteAt(before, len(before)-2)
	if second == '\\' || byteAt(before, len(before)-3) == '%' {
		return true
	}
	if v.form != address && len(tail(before, isBase64)) >= 64 && last != '=' {
		return false
	}
	return !isAlnum(last) && (v.form == distinct || !isOneOf(last, "_-+") || !isAlnum(second))
}

// accepts reports whether a token's body follows its prefix, given the text on either side of the prefix.
func (v *vendor) accepts(before, after string) bool {
	body := head(after, v.class)
	if len(body) < v.size || v.form != webToken && (isPhrase(body) || strings.Trim(body[len(body)-min(v.size, 16):], "xX") == "") {
		return false // too short, an identifier or a placeholder
	}
	switch v.form {
	case common:
		return !isSlugOfWords(body) && (!isWords(body) || v.prefix == "sk-" && (has(body, isDigit) || all(body, isLetter)))
	case address:
		return !isPlaceholder(body)
	case awsKeyID:
		name := strings.ToLower(strings.TrimRight(before, " \t\"':=>"))
		name, isID := strings.CutSuffix(name, "id")
		isID = isID && strings.HasSuffix(strings.TrimRight(name, "_- "), "key")
		return len(body) == v.size && !isAlnum(byteAt(after, v.size)) && !isID && (v.prefix == "AKIA" || has(body, isDigit))
	case webToken:
		return strings.Contains(strings.TrimRight(body, "."), ".") || wordList("hbGci 0eXAi raWQi").has(body[:5])
	}
	return true
}
