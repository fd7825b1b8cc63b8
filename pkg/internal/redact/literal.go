package redact

import "strings"

const (
	proseWords wordList = "a an the is are was be not no must should can cannot of to for in or and if with this that your you it " +
		"enter please invalid required missing error failed"
	codeWords wordList = "new await yield function func lambda typeof async if else as is const var let return"
)

// isSecret reports whether a literal value under a name of the given grade is a secret.
func isSecret(value string, g grade) bool {
	value = clip(value, reach)
	return g != ordinary && value != "" && fitsGrade(value, g) && !isPlaceholder(value)
}

// fitsGrade reports whether value looks as much like a secret as a name of grade g demands.
func fitsGrade(value string, g grade) bool {
	switch {
	case all(value, isDigit):
		return g == password && len(value) >= 3 || g == certain && len(value) >= 4 || g == likely && len(value) >= 12
	case has(value, isSpace):
		return g >= certain && !isProse(value) && (g == password || isMixed(value) || len(value) >= 12)
	case g >= certain:
		return true
	case g == faint:
		return len(value) >= 32 && lastByte(value) == '=' && all(value, isBase64)
	case g == likely:
		return len(value) >= 6 && isMixed(value) ||
			len(value) >= 12 && all(value, isToken) && (!isWords(value) || all(value, isLowerSlug) || strings.Contains(value, "secret"))
	}
	return len(value) >= 16 && all(value, func(c byte) bool { return isToken(c) || isOneOf(c, ",:%") }) && !isWords(value)
}

func isLowerSlug(c byte) bool { return isLower(c) || c == '-' }

func isMixed(value string) bool { return has(value, isDigit) && has(value, isLetter) }

// isVariable reports whether name is spelled like an environment variable.
func isVariable(name string) bool {
	return has(name, isUpper) && all(name, func(c byte) bool { return isIdentifier(c) && !isLower(c) })
}

// isProse reports whether a value of several words is a message or code rather
// than a passphrase.
func isProse(value string) bool {
	if isSpace(value[0]) || isOneOf(lastByte(value), ":?. ") {
		return true
	}
	for word := range strings.FieldsSeq(strings.ToLower(value)) {
		word = strings.Trim(word, ",.()")
		if proseWords.has(word) || codeWords.has(word) || !has(word, isAlnum) || wordList("password passphrase token key").has(word) {
			return true
		}
	}
	return isUpper(value[0]) && all(value[1:], func(c byte) bool { return isLower(c) || c == ' ' }) && strings.Count(value, " ") < 3
}
