package redact

import "strings"

var urlPassword = rule{
	id:       "url",
	keywords: []string{"://", `\/\`, "@tcp(", "@unix(", ":thin:"},
	worthwhile: func(sc *scanner, keyword Span) bool {
		if sc.atSign <= keyword.Start {
			rest, _, _ := strings.Cut(sc.text[keyword.Start:], "@")
			sc.atSign = keyword.Start + len(rest)
		}
		return sc.atSign < min(keyword.End+maxUserInfo, len(sc.text))
	},
	match: matchURL,
	hits: []string{
		"DATABASE_URL=postgres://app:«hunter2»@db:5432/app",
		"redis://:«hunter2»@cache:6379/0",
		"mongodb+srv://app:«p@ss/w#rd»@cluster.example.net/app?retryWrites=true",
		"origin\thttps://«…»@example.com/team/app.git (fetch)",
		"https://oauth2:«abc123»@example.com/app.git,https://dev:«x1»@example.org",
		`{"url":"amqp:\/\/app:«hunter2»@mq\/"}`,
		"app:«hunter2»@tcp(db:3306)/app",
	},
	misses: []string{
		"ssh://git@example.com:22/app.git",
		"http://localhost:4873/@scope/name",
		"https://example.com:8443?mail=dev@example.com",
		"https://example.com/a:b@c",
		"http://[::1]:8080/@me",
		"postgres://app:${DB_PASSWORD}@db/app postgres://%s:%s@%s/app",
		"postgres://user:password@localhost/app",
	},
}

func matchURL(sc *scanner, keyword Span) {
	switch sc.slice(keyword) {
	case "://":
		sc.userInfo(keyword.End)
	case "@tcp(", "@unix(": // Go's MySQL driver
		account := tail(sc.before(keyword.Start), func(c byte) bool { return isVisible(c) && !isOneOf(c, "\"'`") })
		if !strings.Contains(account, "://") {
			sc.accountPassword(Span{keyword.Start - len(account), keyword.Start})
		}
	case ":thin:": // Oracle's USER/PASSWORD@HOST
		account, _, found := strings.Cut(sc.after(keyword.End), "@")
		if user, secret, _ := strings.Cut(account, "/"); found && all(account, isVisible) && isSecret(secret, password) {
			sc.add(Span{keyword.End + len(user) + 1, keyword.End + len(account)})
		}
	}
}

// maxUserInfo leaves room for the long tokens that cloud registries use as passwords.
const maxUserInfo = 4096

// userInfo judges what stands between a URL's "://" and its host. People don't
// escape their passwords, so one may hold "@", "/" or "#".
func (sc *scanner) userInfo(start int) {
	url := sc.text[start:min(start+maxUserInfo, len(sc.text))]
	user := skip(url, 0, func(c byte) bool { return isVisible(c) && !isOneOf(c, ":/?#[\"'`<>\\,") })
	if byteAt(url, user) != ':' {
		if token, _, found := strings.Cut(url[:user], "@"); found && len(token) >= 20 && isSecret(token, possible) {
			sc.add(Span{start, start + len(token)})
		}
		return
	}
	if port := skip(url, user+1, isDigit); port > user+1 && port <= user+6 && isOneOf(byteAt(url, port), "/?#,") {
		return
	}
	end := -1
	for i := user; i < len(url) && isVisible(url[i]) && !isOneOf(url[i], "\"'`") && !strings.HasPrefix(url[i:], "://"); i++ {
		if url[i] == '@' && url[i-1] != '/' {
			end = i
		} else if end >= 0 && isOneOf(url[i], "/?,") && isHost(url[end+1:i], url[i+1:]) {
			break
		}
	}
	if end >= 0 {
		sc.accountPassword(Span{start, start + end})
	}
}

// isHost reports whether the text after an "@" is the host, given what follows it.
func isHost(host, rest string) bool {
	rest = clip(rest, reach)
	return strings.ContainsAny(host, ".:") || host == "localhost" ||
		!strings.Contains(head(rest, func(c byte) bool { return isVisible(c) && c != '=' }), "@")
}

// accountPassword judges the second half of USER:PASSWORD.
func (sc *scanner) accountPassword(account Span) {
	user, secret, _ := strings.Cut(sc.slice(account), ":")
	example := wordList("user username").has(strings.ToLower(user)) && wordList("pass password passwd pwd").has(strings.ToLower(secret))
	if !example && (isSecret(secret, password) || all(secret, isDigit) || isStatus(secret)) &&
		(!isVariable(secret) || !SecretName(secret)) {
		sc.add(Span{account.End - len(secret), account.End})
	}
}
