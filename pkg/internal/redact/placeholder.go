package redact

import "strings"

const nonValues wordList = "null nil none undefined true false yes no y n on off empty unset required optional hidden masked sensitive " +
	"secure string str bytes int bool boolean number any unknown object text todo tbd n/a na files compat basic bearer " +
	"string_value"

// isPlaceholder reports whether value stands for a secret, or says where one is.
func isPlaceholder(value string) bool {
	lower := strings.ToLower(value)
	return isStatus(lower) || isPublicKey(value) || nonValues.has(strings.TrimRight(lower, "!?")) || strings.HasPrefix(lower, `\u`) ||
		isReference(value) || isLocation(value) || isVersion(value) || isSize(value) ||
		isMask(value, lower) || isBlankToFill(value, lower) || isSecretsVariable(value)
}

// isMask reports whether value shows that a secret was hidden or cut short.
func isMask(value, lower string) bool {
	isASCII := func(c byte) bool { return c < 0x80 }
	symbols := !has(value, isAlnum) && (len(value) < 6 || all(value, isASCII) || strings.ContainsAny(value, "•●█"))
	return symbols || lower == "xxx" || hasAnySuffix(lower, "-xxx", "_xxx") ||
		containsAnyOf(lower, "redacted", "placeholder", "xxxx", "****", "...", "…", "-----begin")
}

// isBlankToFill reports whether value asks its reader for a secret, as <api key> and your-token-here do.
func isBlankToFill(value, lower string) bool {
	bracket := strings.IndexByte("<[({%@_", value[0])
	return isWords(value) && (bracket >= 0 && lastByte(value) == ">])}%@_"[bracket] || strings.HasPrefix(lower, "your") ||
		containsAnyOf(lower, "-your-", "_your_") || hasAnySuffix(lower, "_here", "-here") ||
		strings.HasPrefix(lower, "replace") && isPhrase(value))
}

// isSecretsVariable reports whether value names the variable that holds a secret, as OPENAI_API_KEY does.
func isSecretsVariable(value string) bool {
	return isVariable(value) && strings.Contains(value, "_") && !has(value, isDigit) && SecretName(value)
}

// isReference reports whether a shell, a template or a format fills in value.
func isReference(value string) bool {
	for _, opening := range [...]string{"${", "$(", "{{", "#{", "<%", "%(", "%{", "{%"} {
		if i := strings.Index(value, opening); i == 0 ||
			i > 0 && strings.ContainsAny(value[i:], "})>") && (opening[0] == '$' || !isJumble(value)) {
			return true
		}
	}
	if open := strings.IndexByte(value, '{'); open >= 0 {
		if end := skip(value, open+1, isName); byteAt(value, end) == '}' && !isMixed(value[open:end]) && !isJumble(value) &&
			!splitsWord(value, open, end) {
			return true
		}
	}
	switch rest := value[1:]; value[0] {
	case '$':
		end := skip(rest, 0, func(c byte) bool { return isName(c) || isOneOf(c, ":$") })
		return (end == len(rest) || isOneOf(rest[end], "[/\\ ")) &&
			(isVariable(rest[:end]) || !has(rest, isDigit) && isWords(rest) || len(rest) == 1)
	case '%':
		verb := skip(rest, 0, func(c byte) bool { return isDigit(c) || isOneOf(c, "+-#.*[]") })
		return isOneOf(byteAt(rest, verb), "svqdxXrw") && !isAlnum(byteAt(rest, verb+1))
	case '`':
		return lastByte(rest) == '`' || has(rest, isSpace)
	}
	return false
}

// splitsWord reports whether the braces at the given offsets hold no name and stand
// in the middle of value, right before more of it. A format's fields seldom do.
func splitsWord(value string, open, end int) bool {
	return open > 0 && !isOneOf(value[open-1], " -_./:=") && all(value[open+1:end], isDigit) && isAlnum(byteAt(value, end+1))
}

// isJumble reports whether the brackets in value are just more characters of a
// password. Those of a template hold a name, or stand among words.
func isJumble(value string) bool {
	if !isMixed(value) || has(value, isSpace) {
		return false
	}
	var outside strings.Builder
	for {
		open := strings.IndexAny(value, "{(<")
		size := strings.IndexAny(value[open+1:], "})>")
		if open < 0 || size < 0 {
			break
		}
		if inside := value[open+1 : open+1+size]; len(inside) > 2 && has(inside, isLetter) && isWords(inside) {
			return false
		}
		outside.WriteString(value[:open])
		value = value[open+size+2:]
	}
	text := outside.String() + value
	return has(text, isLetter) && !isWords(text)
}

// isLocation reports whether value is a path or an address.
func isLocation(value string) bool {
	const endings wordList = "pem key crt cer p8 p12 pfx jks gpg asc json jsonl txt yaml yml toml xml env js ts py go html md csv tsv " +
		"parquet bin gz tgz tar zip zst jar whl png jpg jpeg svg webp pdf mp4 tfstate"
	scheme := skip(value, 0, isScheme)
	if hasAnyPrefix(value, "./", "../", "~/", "/Users/", "arn:", "vault:", "env:", "file:", "projects/") || endings.has(endingOf(value)) ||
		strings.HasPrefix(value[scheme:], "://") || scheme == 1 && strings.HasPrefix(value[1:], `:\`) {
		return true
	}
	// Base64 may start with a slash too, but not with a folder's name.
	folder := skip(value, 1, isLower)
	return value[0] == '/' && folder > 3 && (folder == len(value) || value[folder] == '/')
}

// endingOf returns what follows the last dot of a path, unless that is its first byte.
func endingOf(path string) string {
	if dot := strings.LastIndexByte(path, '.'); dot > 0 {
		return path[dot+1:]
	}
	return ""
}

func isScheme(c byte) bool { return isAlnum(c) || c == '+' }

// isVersion reports whether value is a version, a range of them, or a date.
func isVersion(value string) bool {
	value = strings.TrimLeft(value, "^~<>=v ")
	major := skip(value, 0, isDigit)
	minor := skip(value, major+1, isDigit)
	if major == 0 || major > 4 || minor == major+1 || minor > major+4 {
		return false
	}
	next := byteAt(value, minor)
	return value[major] == '.' && (next == '.' || next == 0) || major == 4 && value[major] == '-' && next == '-'
}
