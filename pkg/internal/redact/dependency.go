package redact

import (
	"slices"
	"strings"
)

// isPackage reports whether value is what a manifest or a lock file holds under a package's name.
func isPackage(value string) bool {
	if hasAnyPrefix(value, "npm:", "workspace:", "catalog:", "link:", "github:", "jsr:", "sha512-", "sha384-", "sha256-", "sha256:") {
		return true
	}
	if at := strings.IndexByte(value[1:], '@') + 1; at > 0 && !has(value[:at], isUpper) {
		version := value[at+1:]
		return isVersion(version) && strings.Count(version, ".") >= 2 || hasAnyPrefix(version, "npm:", "workspace:")
	}
	inRange := func(c byte) bool { return isDigit(c) || isOneOf(c, "^~<>=|.x*, ") }
	return value == "latest" || all(value, inRange) && (isOneOf(value[0], "^~<>=") || strings.HasSuffix(value, ".x"))
}

// isQualifiedName reports whether f, a colon and the text at start are together one name: a Maven coordinate, an image with its tag,
// or a string such as "password:reset".
func (sc *scanner) isQualifiedName(f field, start int) bool {
	rest := head(sc.after(start), func(c byte) bool { return isName(c) || isOneOf(c, ":${}") })
	artifact, versions, versioned := strings.Cut(rest, ":")
	release, _, _ := strings.Cut(artifact, "-")
	domain, _, dotted := strings.Cut(f.name, ".")
	switch {
	case artifact == "":
		return false
	case isVersion(release), versioned && slices.ContainsFunc(strings.Split(versions, ":"), isMavenVersion),
		dotted && wordList("com org io net dev de androidx software jakarta javax").has(domain) && !has(artifact, isUpper):
		return true
	}
	whole := sc.depth > 0 && f.Start == 0 && start+len(rest) == len(sc.text)
	return whole && isLower(sc.text[0]) && !has(rest, isUpper) && !has(rest, isDigit) && (len(rest) <= 3 || isPhrase(rest))
}

func isMavenVersion(text string) bool {
	return isVersion(text) || strings.HasPrefix(text, "$") || strings.HasSuffix(text, "SNAPSHOT")
}
