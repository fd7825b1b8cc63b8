package redact

import "strings"

// isExpression reports whether text starts like code that computes a value: a
// call, an index, a member, or an operator.
func isExpression(text string) bool {
	start := skip(text, 0, func(c byte) bool { return isOneOf(c, "&*!-+~@:<$.") })
	if isOneOf(byteAt(text, start), "([{") {
		return !isMixed(text) || has(text, isSpace) || strings.ContainsAny(text[start:], ")]}\"'")
	}
	end := skip(text, start, func(c byte) bool { return isIdentifier(c) || c == '.' || c == '$' })
	name, rest := text[start:end], text[end:]
	if name == "" || isDigit(name[0]) {
		return false
	}
	for part := range strings.SplitSeq(name, ".") {
		if len(part) > 4 && !isWords(part) && !isCodeName(part, byteAt(rest, 0) == '(', part != name) {
			return false
		}
	}
	ended := rest == "" || isOneOf(rest[0], ",;)]} \t")
	switch {
	case isOneOf(byteAt(rest, 0), "({") && isAlnum(byteAt(rest, strings.IndexAny(rest, ")}")+1)) && isJumble(text):
		return false // no word follows a call without a gap
	case isOneOf(byteAt(rest, 0), "([{<"):
		return len(rest) == 1 || strings.ContainsAny(rest, ")]}>\"' ") || lastByte(rest) == ','
	case hasAnyPrefix(rest, "::", "->", "?.", "!."):
		return true
	case strings.Contains(name, "."):
		return !isDigit(byteAt(name, strings.LastIndexByte(name, '.')+1)) && (ended || !isMixed(head(text, isVisible)))
	case isQuote(byteAt(rest, 0)):
		return len(name) <= 2 // a string's prefix
	}
	return start > 0 && ended && couldBeVariable(name) && (!has(name, isDigit) || text[0] == '*' || text[0] == '&')
}

// isCodeName reports whether a name that is not plain words, such as utf8_to_utf16 or NL80211_KEY_MAX, is still a program's,
// given that it is called or is a member.
func isCodeName(name string, called, member bool) bool {
	snake := strings.Contains(name, "_") && (called && !has(name, isUpper) || member && isVariable(name) && mentionsSecret(name))
	return snake || called && isPhrase(name) || member && strings.Contains(name, "25519")
}

// startsWithKeyword reports whether text starts as only a JavaScript expression does, also a minified one.
func startsWithKeyword(text string) bool {
	return hasAnyPrefix(text, "await ", "typeof ", "void 0", "this.", "exports.", "null:", "!0:", "!1:")
}

// couldBeVariable reports whether value is spelled as programmers spell the names
// of variables and types, which seldom hold a number that is not a size.
func couldBeVariable(value string) bool {
	if !all(value, isIdentifier) || isDigit(byteAt(value, 0)) || !isWords(value) {
		return false
	}
	number := strings.TrimFunc(value, func(r rune) bool { return !isDigit(byte(r)) })
	return number == "" || len(value) < 6 || hasAnySuffix(value, "Key", "_key") || wordList("8 16 32 64 128 256 384 512 509").has(number) ||
		len(number) == 1 && (mentionsSecret(value) || !isDigit(lastByte(value)))
}

// isLabel reports whether value names a field, as in password: "password" and
// API_KEY = "x-api-key", instead of filling it.
func isLabel(value, name string) bool {
	if len(value) <= reach {
		value = value[strings.LastIndexAny(value, "./")+1:] // form.password
	}
	if len(value) > reach/2 || has(value, isDigit) || !all(value, isName) {
		return false
	}
	var room [2][8]string
	words := strings.Join(appendWords(room[0][:0], strings.TrimPrefix(value, "x-")), "")
	key := strings.Join(appendWords(room[1][:0], name), "")
	return words == key || len(words) > 3 && (words != value || !isVariable(name)) && strings.HasSuffix(key, words)
}

func mentionsSecret(value string) bool {
	return containsAnyOf(strings.ToLower(value), "pass", "pwd", "secret", "token", "key", "auth", "cred")
}

func isHexNumber(value string) bool {
	return strings.HasPrefix(strings.TrimPrefix(value, "-"), "0x") && len(value) <= 19
}

// isTypeName reports whether name ends as the names of types do.
func isTypeName(name string) bool {
	const kinds wordList = "str string bytes buffer array type field object like provider source manager credential credentials " +
		"config options"
	words := appendWords(nil, name)
	return len(words) > 0 && has(name, isUpper) && kinds.has(words[len(words)-1])
}
