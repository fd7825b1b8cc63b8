package redact

import "strings"

var bearerToken = rule{
	id:       "header",
	keywords: []string{"bearer "},
	match: func(sc *scanner, keyword Span) {
		token := tokenIn(sc.after(keyword.End), isToken)
		if !isAlnum(sc.at(keyword.Start-1)) && isSecret(token, likely) && (isMixed(token) || len(token) >= 20) {
			sc.take(Span{keyword.End, keyword.End + len(tokenIn(sc.text[keyword.End:], isToken))})
		}
	},
	hits: []string{
		"sending Bearer «abc123def456».",
		"Authorization: Bearer «X»",
		"> Authorization: Basic «ZGV2Omh1bnRlcjI=»\r\n> Accept: */*\r\n",
		"* [HTTP/2] [1] [authorization: token «abc123»]",
		"Proxy-Authorization: «abc123def456»",
		`Authorization: Digest «username="dev", response="6629fae4"»`,
		`curl -H 'Authorization: Bearer «abcdef»' -H "X-Api-Key: «abc123»" https://example.com`,
		`{"Authorization":["Bearer «abc123»"],"Accept":["*/*"]}`,
		`req.Header.Set("Authorization", "Bearer «abc123def»")`,
		"> Cookie: theme=dark; session=«abc123»; _csrf=«Zm9v1YmFy2»",
		"< set-cookie: sid=«s%3Aabc.def»; Path=/; Expires=Wed, 21 Oct 2026 07:28:00 GMT; HttpOnly",
		`curl --cookie "sid=«abc123»" https://example.com`,
	},
	misses: []string{
		"Bearer authentication uses a bearer token.",
		`WWW-Authenticate: Bearer realm="example"`,
		`curl -H "Authorization: Bearer $TOKEN" -H 'Authorization: Bearer <token>'`,
		"headers: { Authorization: `Bearer ${token}` }",
		`"Authorization": "Bearer " + token,`,
		"Authorization: required for every request",
		"Set-Cookie: sid=; Max-Age=0",
		"cookie = jar.get(name)",
	},
}

// tokenIn returns the token that text starts with. Dots at its end are a sentence's.
func tokenIn(text string, class func(byte) bool) string {
	return strings.TrimRight(head(text, class), ".")
}

// maxHeader is the longest header that servers commonly take.
const maxHeader = 8192

// schemeSize returns the length of the authentication scheme and spaces that text starts with.
func schemeSize(text string) int {
	const schemes wordList = "bearer basic token digest negotiate ntlm oauth apikey api-key key bot splunk ssws dpop " +
		"aws4-hmac-sha256 sharedkey flyv1"
	text = clip(text, reach)
	end := skip(text, 0, isSlug)
	if byteAt(text, end) != ' ' || !schemes.has(strings.ToLower(text[:end])) {
		return 0
	}
	return skip(text, end, isBlank)
}

// unquotedHeader finds where a header's value ends: with its line, or at the
// quote or bracket that the header is in. It reports whether the value was judged.
func (sc *scanner) unquotedHeader(f field, start int) bool {
	near := sc.after(start)
	if f.kind == authorization && schemeSize(near) == 0 || f.kind != authorization && byteAt(near, skip(near, 0, isName)) != '=' {
		return false
	}
	value := Span{start, sc.lineAt(start).End}
	if i := strings.IndexByte("'`[", sc.at(f.Start-1)); i >= 0 {
		if size := strings.IndexByte(sc.text[start:min(value.End, start+maxHeader)], "'`]"[i]); size >= 0 {
			value.End = start + size
		}
	}
	return sc.header(f, value)
}

// header judges the value of an Authorization or cookie header, and reports
// whether it had that header's form.
func (sc *scanner) header(f field, value Span) bool {
	if f.kind != authorization {
		return sc.cookies(value, f.kind == setCookie)
	}
	scheme := schemeSize(sc.slice(value))
	if scheme == 0 {
		return false
	}
	value.Start += scheme
	text := sc.slice(value)
	near := clip(text, reach)
	if name := skip(near, 0, isIdentifier); byteAt(near, name) == '=' && strings.Contains(near, ", ") { // a list of parameters
		if !isReference(near) && !strings.Contains(near, "%s") {
			sc.take(value)
		}
		return true
	}
	isCredential := func(c byte) bool { return isVisible(c) && !isOneOf(c, "\"'`,;\\])}") }
	if word := head(near, isCredential); !isOneOf(byteAt(word, 0), "<[{(") && isSecret(word, certain) && !proseWords.has(word) &&
		(has(word, isDigit) || !wordList("token auth authentication credentials header scheme").has(strings.ToLower(word))) {
		sc.take(Span{value.Start, value.Start + skip(text, 0, isCredential)})
	}
	return true
}

// cookies redacts the values that may identify a session.
func (sc *scanner) cookies(header Span, onlyFirst bool) (found bool) {
	text := sc.text[:header.End]
	for at := header.Start; ; {
		name := Span{at, skip(text, at, isName)}
		if name.End == at || byteAt(text, name.End) != '=' {
			return found
		}
		value := Span{name.End + 1, skip(text, name.End+1, func(c byte) bool { return isVisible(c) && c != ';' && c != '\\' })}
		sc.resume, at = max(sc.resume, value.End), skip(text, min(value.End+1, len(text)), isBlank)
		if value.End = value.Start + len(strings.TrimRight(sc.slice(value), ",')]")); sc.at(value.Start) == '"' &&
			sc.at(value.End-1) == '"' {
			value = Span{value.Start + 1, max(value.End-1, value.Start+1)}
		}
		lower := strings.ToLower(sc.slice(name))
		session := mentionsSecret(lower) || strings.Contains(lower, "sess") || strings.HasSuffix(lower, "sid")
		if secret := sc.slice(value); isSecret(secret, max(likely, pick(session, certain))) && (session || !isWords(secret)) {
			sc.add(value)
		}
		if found = true; onlyFirst {
			return true
		}
	}
}
