package redact

import "strings"

// isTag reports whether f is the name of an XML element, perhaps after its namespace.
func (sc *scanner) isTag(f field) bool {
	before := sc.before(f.Start)
	if lastByte(before) == ':' {
		before = withoutTail(before[:len(before)-1], isAlnum)
	}
	return f.quote == 0 && lastByte(before) == '<' && (sc.at(f.End) == '>' || sc.at(f.End) == ' ')
}

// element judges the text of an XML element.
func (sc *scanner) element(f field) {
	tag := sc.after(f.End)
	closed := strings.IndexByte(tag, '>')
	if closed < 0 || closed > 0 && (!isBlank(tag[0]) || tag[closed-1] == '/') {
		return
	}
	start := skip(sc.text, f.End+closed+1, isSpace)
	if strings.HasPrefix(sc.text[start:], "<![CDATA[") {
		start += len("<![CDATA[")
		if size := strings.Index(sc.after(start), "]]>"); size >= 0 {
			sc.literal(f, Span{start, start + size})
		}
	} else if size := strings.IndexByte(sc.text[start:], '<'); size > 0 && sc.at(start+size+1) == '/' &&
		strings.Contains(sc.after(start+size), f.name+">") {
		sc.literal(f, Span{start, start + len(strings.TrimRight(sc.text[start:start+size], whiteSpace))})
	}
}
