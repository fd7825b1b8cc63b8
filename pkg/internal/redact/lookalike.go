package redact

import "strings"

// isLookalike reports whether a name and its value together are known to be no secret.
func isLookalike(name, value string) bool {
	return len(value) <= reach && (name == "passwd" && isNameServices(value) || isUUID(value) && isRequestID(name))
}

// isNameServices reports whether value lists where nsswitch.conf looks accounts up.
func isNameServices(value string) bool {
	const services wordList = " files systemd compat db cache sss ldap nis nisplus winbind hesiod altfiles extrausers mymachines usrfiles cache_oslogin oslogin "
	for word := range strings.FieldsSeq(value) {
		if !services.has(word) && (word[0] != '[' || lastByte(word) != ']') {
			return false
		}
	}
	return true
}

// isRequestID reports whether AWS calls an idempotency id by this name. Vault's
// client_token, which is a secret, is spelled otherwise.
func isRequestID(name string) bool {
	const names wordList = " clienttoken clientrequesttoken creationtoken "
	return names.has(strings.ToLower(strings.ReplaceAll(name, "-", "")))
}

func isUUID(value string) bool {
	const shape = "00000000-0000-0000-0000-000000000000"
	if len(value) != len(shape) {
		return false
	}
	for i := range len(shape) {
		if (shape[i] == '-') != (value[i] == '-') || !isOneOf(value[i], "-0123456789abcdefABCDEF") {
			return false
		}
	}
	return true
}

// isSize reports whether value says only how long a secret is, as "16 bytes" does.
func isSize(value string) bool {
	number, unit, _ := strings.Cut(value, " ")
	return all(number, isDigit) && wordList(" byte bytes bits chars characters ").has(unit)
}
