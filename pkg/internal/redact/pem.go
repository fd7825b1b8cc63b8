package redact

import (
	"slices"
	"strings"
)

const (
	pemBegin = "-----BEGIN "
	pemEnd   = "-----END "
	// fullKeyLine is a length that no word reaches and every full line of a key does.
	fullKeyLine = 24
)

var privateKey = rule{
	id:       "private-key",
	keywords: []string{"private key-----", "private key block-----"},
	match: func(sc *scanner, keyword Span) {
		kind := tail(sc.before(keyword.Start), func(c byte) bool { return isAlnum(c) || c == ' ' })
		switch {
		case keyword.Start < sc.keyEnd:
		case strings.HasPrefix(kind, "BEGIN "):
			sc.keyBody(keyword.End, false)
		case strings.HasPrefix(kind, "END "):
			sc.keyTail(keyword)
		}
	},
	hits: []string{
		pemBegin + "RSA PRIVATE KEY-----\n«…\n…\nYQ==»\n" + pemEnd + "RSA PRIVATE KEY-----\n",
		pemBegin + "RSA PRIVATE KEY-----\r\nProc-Type: 4,ENCRYPTED\r\nDEK-Info: AES-128-CBC,0A\r\n\r\n«…»\r\n" +
			pemEnd + "RSA PRIVATE KEY-----",
		pemBegin + "PGP PRIVATE KEY BLOCK-----\n\n«…\n=ab12»\n" + pemEnd + "PGP PRIVATE KEY BLOCK-----",
		`{"private_key":"` + pemBegin + `PRIVATE KEY-----\n«…\n…»\n` + pemEnd + `PRIVATE KEY-----\n"}`,
		`KEY='` + pemBegin + `PRIVATE KEY-----\n«…\n…»\n` + pemEnd + `PRIVATE KEY-----'`,
		pemBegin + "EC PRIVATE KEY----- «… …» " + pemEnd + "EC PRIVATE KEY-----",
		"+" + pemBegin + "PRIVATE KEY-----\n+«…\n+…»\n+" + pemEnd + "PRIVATE KEY-----",
		"id:1:" + pemBegin + "OPENSSH PRIVATE KEY-----\nid:2:«…\nid:3:…»\nother output",
		"«…\n…\nYQ==»\n" + pemEnd + "PRIVATE KEY-----",
		`key = "` + pemBegin + `PRIVATE KEY-----\n" +` + "\n\t" + `"«…»\n" +` + "\n\t" + `"` + pemEnd + `PRIVATE KEY-----"`,
	},
	misses: []string{
		pemBegin + "CERTIFICATE-----\n…\n" + pemEnd + "CERTIFICATE-----",
		pemBegin + "PUBLIC KEY-----\n…\n" + pemEnd + "PUBLIC KEY-----",
		pemBegin + "PRIVATE KEY-----\n...\n" + pemEnd + "PRIVATE KEY-----",
		`if strings.HasPrefix(s, "` + pemBegin + `PRIVATE KEY-----") {` + "\n\treturn\n}",
		"a.pem:1:" + pemBegin + "PRIVATE KEY-----\nb.pem:1:" + pemBegin + "PRIVATE KEY-----",
	},
}

// quotedKeyBegin reads a key whose lines are each a string of their own.
func (sc *scanner) quotedKeyBegin(content Span) {
	text := sc.slice(content)
	if content.Start >= sc.keyEnd && strings.HasPrefix(text, pemBegin) &&
		strings.HasSuffix(strings.TrimSuffix(text, `\n`), "PRIVATE KEY-----") {
		sc.keyBody(skip(sc.text, content.End, isInLine), true)
	}
}

// keyBody redacts the lines between a key's first line, which ends at the given
// offset, and its last, or as many as there are.
func (sc *scanner) keyBody(at int, quoted bool) {
	const maxSkipped = 8 // headers and empty lines in a row
	var lines []Span
	closed := false
	for skipped := 0; at < len(sc.text) && !closed && skipped < maxSkipped; {
		line := sc.keyLine(at, quoted)
		at = line.End + 1
		switch rest := sc.text[line.End:]; {
		case strings.HasPrefix(rest, pemEnd):
			closed, at = true, at+len("END RSA ENCRYPTED PRIVATE")
		case strings.HasPrefix(rest, pemBegin):
			skipped = maxSkipped
		case strings.HasPrefix(rest, `\n`):
			at++
		}
		data := sc.keyData(line)
		text := sc.slice(data)
		switch {
		case !has(text, isAlnum) || len(lines) == 0 && isKeyHeader(sc.slice(line)):
			skipped++
		case isKeyData(text) && (!quoted || sc.at(data.Start-1) == '"'):
			lines, skipped = append(lines, data), 0
		case !closed:
			at, skipped = line.End, maxSkipped
		}
	}
	if sc.keyEnd = at; !closed {
		lines = sc.fullLines(lines)
	}
	sc.addKeyLines(lines)
}

// keyLine returns the line of a key that starts at the given offset. A PEM marker ends it too, and so does a written \n, unless each
// line is a string of its own.
func (sc *scanner) keyLine(start int, quoted bool) Span {
	for end := start; ; end++ {
		if rest := sc.text[end:]; isBreak(sc.at(end)) || hasAnyPrefix(rest, pemBegin, pemEnd) ||
			!quoted && strings.HasPrefix(rest, `\n`) {
			return Span{start, end}
		}
	}
}

// fullLines returns those of the lines that surely belong to a key with no end: the full ones, and a padded one after them.
func (sc *scanner) fullLines(lines []Span) []Span {
	switch short := slices.IndexFunc(lines, func(line Span) bool { return line.End-line.Start < fullKeyLine }); {
	case short < 0:
		return lines
	case short > 0 && sc.at(lines[short].End-1) == '=':
		return lines[:short+1]
	default:
		return lines[:short]
	}
}

// keyTail redacts the lines before a key's last, in output that was cut above them. Only the last two of them may be short.
func (sc *scanner) keyTail(keyword Span) {
	key, short := Span{-1, -1}, 0
	for line := sc.lineAt(keyword.Start); line.Start > sc.keyEnd; {
		line = sc.lineBefore(line)
		data := sc.keyData(line)
		text := sc.slice(data)
		if text == "" || !all(text, isBase64) || strings.ContainsAny(sc.slice(line), `"'`) {
			break
		}
		if len(text) >= fullKeyLine || line.Start == 0 {
			key.Start = data.Start
		} else if short++; short > 2 || key.Start >= 0 {
			break
		}
		key.End = max(key.End, data.End)
	}
	if sc.keyEnd = keyword.End; key.Start >= 0 && key.End-key.Start > fullKeyLine {
		sc.add(key)
	}
}

// keyData returns a line of a key without the margin, quotes and comment marks around it.
func (sc *scanner) keyData(line Span) Span {
	data, _ := sc.content(line)
	text := sc.slice(data)
	start := skip(text, strings.LastIndexByte(text, ':')+1, func(c byte) bool { return isOneOf(c, " \t\"'`#>*") })
	text = text[start:]
	if end := strings.IndexAny(text, "\"'`\\"); end >= 0 && strings.Trim(text[end:], "\"'`\\rn +,;.)") == "" {
		text = text[:end]
	}
	return Span{data.Start + start, data.Start + start + len(text)}
}

func isKeyHeader(line string) bool {
	return containsAnyOf(line, "Proc-Type: ", "DEK-Info: ", "Version: ", "Comment: ")
}

// isKeyData reports whether text is one line of a key, or several that spaces join.
func isKeyData(text string) bool {
	first := skip(text, 0, isToken)
	return (first == len(text) || first >= fullKeyLine) && all(text, func(c byte) bool { return isToken(c) || c == ' ' })
}

// addKeyLines records one value. It joins the lines unless that would remove a quote.
func (sc *scanner) addKeyLines(lines []Span) {
	first := len(sc.hits)
	for _, line := range lines {
		if n := len(sc.hits); n > first && !strings.ContainsAny(sc.text[sc.hits[n-1].End:line.Start], "\"'`[") {
			sc.hits[n-1].End = line.End
		} else if sc.add(line) {
			sc.hits[n].continued = n > first
		}
	}
}
