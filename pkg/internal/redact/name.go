package redact

import (
	"slices"
	"strings"
)

// A grade is how surely a name says that its value is a secret. The lower it is,
// the more the value must look like one.
type grade int

const (
	ordinary grade = iota
	faint          // key, primaryKey: only padded base64
	possible       // stripeKey, API_KEY_EU: only a long value that is not words
	likely         // token, MAPS_KEY: not a short word
	certain        // api_key, client_secret: any one word
	password       // any text
)

const (
	// variants may end a name without changing what it holds, as in API_KEY_PROD.
	variants wordList = "prod production dev development staging stage test qa live local ci old new current previous primary " +
		"secondary backup replica admin root ro rw readonly value val data string str text raw plain plaintext base b v hex pem json " +
		"encoded confirmation"
	// attributes end a name that describes a secret and does not hold it, as in TOKEN_URL.
	attributes wordList = "id ids name names file files filename path dir url uri endpoint host type kind ref arn env var header " +
		"prefix suffix field param label hint prompt message error policy pattern regex regexp re format length len size count limit " +
		"ttl timeout expiry expires expiration at time hash sha digest checksum fingerprint thumbprint version algorithm alg method " +
		"mode provider source store helper command cmd chars alphabet address addr contract mint account user username email sock go " +
		"py js ts rs rb java c h md txt yaml yml pub html"
	// predicates start the name of a switch, a number or a message, as in has_password.
	predicates wordList = "is has use show hide allow enable disable no skip ask prompt need needs require requires with max min " +
		"num total update forgot invalid missing wrong incorrect err error msg label existing public publishable"

	secretKeys wordList = "api secret private priv access signing sign encryption encrypt decryption crypto master license licence " +
		"auth client app application account shared preshared subscription service role admin hmac jwt aes deploy consumer webhook " +
		"write unseal recovery"
	ordinaryKeys wordList = "public pub publishable site primary foreign unique sort partition hash range row composite index " +
		"lookup search group cache map object s blob bucket storage file path routing idempotency dedup lock project issue " +
		"translation i message label meta metadata config context ctx state query property prop field attribute item entry parent " +
		"registry hot short shift ctrl alt gpg host kms topology manager sig"
	secretTokens wordList = "access refresh auth api bearer oauth session security secret private personal bot deploy admin client " +
		"vault github gh gitlab npm slack registry jwt devops"
	ordinaryTokens wordList = "next page pagination continuation cursor sync resume idempotency cancel cancellation change start " +
		"end first last prev bos eos pad unk sep cls mask stop special per unexpected design"
	passOwners wordList = "db database mysql pg postgres redis mongo rabbitmq smtp mail email ftp ssh sudo proxy ldap admin root " +
		"user auth default key store keystore require become bind"
)

// SecretName reports whether a variable, key or flag of this name holds a secret.
func SecretName(name string) bool { return gradeOf(name) >= likely }

func gradeOf(name string) grade {
	if len(name) > reach || name == "PWD" || name == "PASS" || name == "user.signingkey" { // git's signing key is only an id
		return ordinary
	}
	if name == "PAT" || name == "pat" {
		return possible
	}
	var room [8]string
	words := appendWords(room[:0], name)
	if len(words) == 0 || len(words) > 1 && predicates.has(words[0]) || strings.HasSuffix(name, ".withCredentials") {
		return ordinary
	}
	for len(words) > 1 && variants.has(words[len(words)-1]) {
		words = words[:len(words)-1]
	}
	switch g, last := gradeOfEnding(words), words[len(words)-1]; {
	case g == likely && last == "key" && !strings.ContainsAny(name, "_-"):
		return possible // in code, someKey and node.key are mostly the keys of maps
	case g == likely && last == "pat" && !isVariable(name) && !secretTokens.has(words[len(words)-2]):
		return possible // in code, it is mostly short for pattern
	case g != ordinary:
		return g
	}
	for n := len(words) - 1; n > 0 && !attributes.has(words[n]); n-- {
		if gradeOfEnding(words[:n]) >= likely && !slices.Contains([]string{"auth", "pass", "authorization"}, words[n-1]) {
			return possible
		}
	}
	return ordinary
}

// gradeOfEnding grades a name by its last word and the one before it, which may
// be joined, as in PGPASSWORD.
func gradeOfEnding(words []string) grade {
	last, owner := words[len(words)-1], ""
	if len(words) > 1 {
		owner = words[len(words)-2]
	}
	noun, joined := last, false
	for _, ending := range [...]string{"password", "passwd", "passphrase", "pwd", "pw", "pass", "secret", "token", "key"} {
		if rest, found := strings.CutSuffix(last, ending); found && rest != "" {
			noun, owner, joined = ending, rest, true
		}
	}
	switch noun {
	case "password", "passwd", "passphrase", "passcode", "psk", "authtok":
		return pick(owner != "no", password)
	case "pwd":
		return pick(owner != "old", password)
	case "pass", "pw":
		if passOwners.has(owner) {
			return password
		}
		return pick(!joined && !wordList("first second last single multi render compiler must should test tests").has(owner), likely)
	case "secret":
		return pick(!wordList("existing pull tls").has(owner), certain)
	case "token":
		return max(pick(secretTokens.has(owner), certain), pick(!ordinaryTokens.has(owner), likely))
	case "key":
		return max(pick(secretKeys.has(owner) || strings.HasSuffix(owner, "api"), certain),
			pick(owner != "" && !joined && !ordinaryKeys.has(owner), likely))
	case "auth", "authorization", "bearer", "credential", "credentials", "creds", "masterauth":
		return likely
	case "pat":
		const patterns wordList = "file name path date time glob regex re search match include exclude ignore skip url line version key"
		return pick(owner != "" && !patterns.has(owner), likely)
	case "salt":
		return pick(owner != "", possible)
	case "passwords", "secrets":
		return possible
	case "tokens":
		return pick(secretTokens.has(owner), possible)
	case "keys":
		return pick(secretKeys.has(owner), possible)
	}
	return ordinary
}

func pick(condition bool, g grade) grade {
	if condition {
		return g
	}
	return ordinary
}
