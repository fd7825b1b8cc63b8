package redact

import (
	"slices"
	"strconv"
	"strings"
)

// isLookalike reports whether a name and its value together are known to be no secret.
func isLookalike(name, value string) bool {
	switch {
	case len(value) > reach:
		return false
	case name == "passwd" && isNameServices(value),
		isUUID(value) && isRequestID(name),
		hasSuffixFold(name, "token") && (isColour(value) || strings.HasPrefix(value, "1*")), // a design token, or a grammar's
		!has(name, isUpper) && isPackage(value),
		strings.HasSuffix(name, ".json") && len(value) == 64 && all(value, isHex): // a file's checksum
		return true
	case gradeOf(name) > likely:
		return false
	case hasSuffixFold(name, "key"): // a variable's name, or an object's
		return isVariable(value) && strings.Contains(value, "_") && isPhrase(value) || isObjectKey(value, isVariable(name))
	case hasSuffixFold(name, "pat"): // a pattern
		return strings.ContainsAny(value, `*[(\|^`) || isObjectKey(value, true)
	}
	return strings.HasSuffix(name, "Auth") && isUpper(name[0]) && len(value) == 40 && all(value, isHex) // a checksum in Podfile.lock
}

// isObjectKey reports whether value is a key that something is stored or looked up under, such as "jobs/42/out" or "user:42".
// In an environment, where most keys are secrets, only a path is.
func isObjectKey(value string, environment bool) bool {
	if strings.Contains(value, "/") && (!all(value, isBase64) || !has(value, isUpper)) {
		first, _, _ := strings.Cut(value, "/")
		return isSlugOfWords(value) || !has(first, isUpper) && isPhrase(first)
	}
	return !environment && !strings.Contains(value, "secret") &&
		(isPhrase(value) && isTyped(value) || strings.ContainsAny(value, "-_:.") && (isSlugOfWords(value) || isTicket(value)))
}

// isTicket reports whether value is spelled like PROJ-1234.
func isTicket(value string) bool {
	project, number, _ := strings.Cut(value, "-")
	return all(project, isUpper) && all(number, isDigit) && len(number) <= 6
}

func isColour(value string) bool {
	return byteAt(value, 0) == '#' && (len(value) == 7 || len(value) == 9) && all(value[1:], isHex)
}

func isHex(c byte) bool { return isDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'f' }

// isStatus reports whether a lower-case value only says whether there is a secret, as "set" and "present (51 chars)" do.
func isStatus(value string) bool {
	const (
		states wordList = "set unset notset present absent missing found configured unconfigured defined exists loaded provided " +
			"available unavailable enabled disabled valid invalid expired ok added removed updated changed unchanged rotated revoked " +
			"generated stored saved skipped omitted filtered encrypted inherit exported detected len length empty"
		details wordList = "not is was already non chars characters bytes from in via env environment hidden value"
	)
	if len(value) > reach/4 {
		return false
	}
	value, _, _ = strings.Cut(value, ", ") // API_KEY: SET, DB_PASSWORD: UNSET
	found := false
	for word := range strings.FieldsFuncSeq(value, func(r rune) bool { return r >= 0x80 || strings.ContainsRune(" _-*()[]<>,:=", r) }) {
		if !states.has(word) && !details.has(word) && (!all(word, isDigit) || !strings.ContainsAny(value, " (=")) {
			return false
		}
		found = found || states.has(word)
	}
	return found
}

// isPublicKey reports whether value starts as the base64 of a P-256, Ed25519 or RSA public key does.
func isPublicKey(value string) bool {
	return hasAnyPrefix(value, "MFkwEwYHKoZI", "MCowBQYDK2Vw", "MIIBIjANBgkq", "MIICIjANBgkq", "MIGfMA0GCSqG")
}

// isSerial reports whether a JSON number is followed by the next one, as in a tokenizer's vocabulary.
func isSerial(number, rest string) bool {
	n, err := strconv.Atoi(number)
	return err == nil && strings.Contains(rest, " "+strconv.Itoa(n+1)+",")
}

// isAnnotation reports whether the string after "name:" is a type that Python would look up later, such as "_RSAPrivateKey".
func (sc *scanner) isAnnotation(f field, value Span) bool {
	name := strings.TrimLeft(sc.slice(value), "_")
	return f.quote == 0 && sc.at(f.End) == ':' && strings.Contains(f.name, "_") && !has(f.name, isUpper) &&
		isUpper(byteAt(name, 0)) && all(name, isLetter) && hasSuffixFold(name, strings.ReplaceAll(f.name, "_", ""))
}

// isNameServices reports whether value lists where nsswitch.conf looks accounts up.
func isNameServices(value string) bool {
	const services wordList = "files systemd compat db cache sss ldap nis nisplus winbind hesiod altfiles extrausers mymachines " +
		"usrfiles cache_oslogin oslogin"
	return !slices.ContainsFunc(strings.Fields(value), func(word string) bool {
		return !services.has(word) && (word[0] != '[' || lastByte(word) != ']')
	})
}

// isRequestID reports whether AWS calls an idempotency id by this name. Vault's
// client_token, which is a secret, is spelled otherwise.
func isRequestID(name string) bool {
	const names wordList = "clienttoken clientrequesttoken creationtoken"
	return names.has(strings.ToLower(strings.ReplaceAll(name, "-", "")))
}

func isUUID(value string) bool {
	fits := func(group string, size int) bool { return len(group) == size && all(group, isHex) }
	return strings.Count(value, "-") == 4 && slices.EqualFunc(strings.Split(value, "-"), []int{8, 4, 4, 4, 12}, fits)
}

// isSize reports whether value says only how long a secret is, as "16 bytes" does.
func isSize(value string) bool {
	number, unit, _ := strings.Cut(value, " ")
	return all(number, isDigit) && wordList("byte bytes bits chars characters").has(unit)
}
