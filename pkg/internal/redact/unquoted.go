package redact

import "strings"

// A bare is a value without quotes. Such values are the hardest to tell from code.
type bare struct {
	field
	sign   sign
	value  string
	rest   string // of the line, from the value on and within reach
	indent int
	leads  bool // the name starts its line
}

// unquoted judges the value of f that starts at the given offset.
func (sc *scanner) unquoted(f field, start int, s sign) {
	if start >= len(sc.text) || strings.HasPrefix(sc.text[start:], Marker) || f.kind != plainField && sc.unquotedHeader(f, start) {
		return
	}
	start += schemeSize(sc.after(start))
	line := sc.lineAt(f.Start)
	b := bare{field: f, sign: s, rest: sc.text[start:max(start, min(start+reach, line.End))]}
	b.indent, b.leads = sc.leadsLine(f)
	if b.leads && s == colon && isBlockHeader(b.rest) {
		if first := sc.nextContent(line); isSecret(sc.slice(first), f.grade) {
			sc.take(sc.block(line, b.indent+signWidth(sc.slice(line))))
		}
		return
	}
	// A value is judged by what is within reach, and read to its end only if secret.
	size := func(text string) int { return wordSize(text, sc.at(f.Start-1), b.leads && !f.flag) }
	if b.leads && s != equals {
		size = lineValueSize
	}
	b.value = b.rest[:size(b.rest)]
	if s == colon && isProperty(b.value) {
		sc.indented(f)
	}
	if b.leads && s == equals && sc.inListing(b) {
		size = lineValueSize
		// The value of an environment variable is no message. If the words together don't look like a secret, the first alone is
		// judged.
		if words := b.rest[:size(b.rest)]; isSecret(words, f.grade) {
			b.value = words
		}
	}
	if isSecret(b.value, f.grade) && !isLookalike(f.name, b.value) && !sc.isCode(b) {
		sc.take(Span{start, start + size(sc.text[start:line.End])})
	}
}

// isCode reports whether b is more likely part of a program or a sentence than data.
func (sc *scanner) isCode(b bare) bool {
	before, after := sc.at(b.Start-1), byteAt(b.rest, len(b.value))
	switch {
	case before == '?' && strings.HasSuffix(sc.before(b.Start), "badge.svg?"): // a badge's token is meant to be public
		return true
	case b.sign == equals && (b.flag || isOneOf(before, "?&") || isVariable(b.name) && !isOneOf(after, ",)") && !isOneOf(before, ",.")):
		return isOneOf(lastByte(b.value), ")]") && isExpression(b.value) || b.flag && isVariable(b.value) && !has(b.value, isDigit)
	case startsWithKeyword(b.rest), isExpression(b.rest), isHexNumber(b.value),
		b.leads && isSourceFile(sc.slice(sc.lineAt(b.Start))),
		b.sign == colon && isAlias(b.value),
		b.sign == colon && strings.HasSuffix(b.value, "):") && !strings.Contains(b.value, "("), // a function's last parameter
		b.sign == spacedEquals && strings.HasSuffix(sc.before(b.Start), "type "):
		return true
	case b.sign == equals:
		return sc.isArgument(b)
	case !b.leads || b.sign == operator && !isVariable(b.name):
		return !sc.endsLogLine(b) && (couldBeVariable(b.value) || !isMixed(b.value) && isWords(b.value) ||
			len(b.value) < 6 || all(b.value, isDigit) || strings.ContainsAny(b.value, "()[]{}"))
	}
	return sc.isStatement(b)
}

// isArgument reports whether name=value passes a variable, as in a call.
func (sc *scanner) isArgument(b bare) bool {
	before, after := sc.at(b.Start-1), b.rest[len(b.value):]
	member := strings.Contains(b.name, ".") && !b.leads && before != ' ' && before != '='
	if !couldBeVariable(b.value) {
		return !isMixed(b.value) && (member || isOneOf(before, ",[") || strings.ContainsAny(b.value, "()[]{}?"))
	}
	// As in --set a.b=c,d.e=f and in mount options.
	inList := strings.Contains(b.name, ".") && !member ||
		before == ',' && len(b.value) > 3 && strings.Contains(sc.before(b.Start), "username=")
	return member || isLabel(b.value, b.name) ||
		!inList && (isOneOf(byteAt(after, 0), ",)}") || isOneOf(before, "(,") || b.leads && b.indent > 1 && !sc.inSection(b))
}

// isStatement reports whether a line that is only name: value or name = value is code.
func (sc *scanner) isStatement(b bare) bool {
	first := head(b.value, isVisible)
	several := len(first) < len(b.value)
	indented := b.indent > 1 || sc.at(b.Start-1) == '\t'
	switch {
	case isOneOf(lastByte(b.value), ",;{([\\") && (several || !isMixed(first) || isWords(first)):
		return true
	case several:
		return b.grade < password && (!isVariable(b.name) || b.sign != colon) || indented && b.sign != colon ||
			strings.ContainsAny(b.value, "()[]{}=,;:\"'`")
	case all(b.value, isDigit):
		return b.sign == operator || indented && b.sign == spacedEquals && !sc.inSection(b)
	case !couldBeVariable(b.value) || b.sign == spacedEquals && sc.inSection(b):
		return false
	case b.sign == colon:
		next := sc.nextContent(sc.lineAt(b.Start))
		closes := next.Start < next.End && isOneOf(sc.text[next.Start], "})")
		return closes || !isVariable(b.name) && (isLabel(b.value, b.name) || isTypeName(b.value))
	}
	return indented || isLabel(b.value, b.name) || b.grade < password && mentionsSecret(b.value) && !all(b.value, isLower)
}

// endsLogLine reports whether a plain word closes a line such as "[info] admin password: swordfish".
func (sc *scanner) endsLogLine(b bare) bool {
	lead := strings.ToLower(tail(sc.before(b.Start), isInLine))
	inCode := containsAnyOf(lead, "(", "{", ",", "//", "pub ", "val ", "var ", "let ", "private ", "readonly ", "param ")
	return b.sign == colon && sc.at(b.End) == ':' && b.grade >= certain && b.value == b.rest && len(b.value) >= 6 &&
		(all(b.value, isLower) || all(b.value, isDigit)) && !isLabel(b.value, b.name) &&
		!inCode && !containsAnyOf(lead, "fail", "err", "invalid", "not", "unable")
}

// inSection reports whether b is one of the first settings under an INI file's [section].
func (sc *scanner) inSection(b bare) bool {
	line := sc.lineAt(b.Start)
	for range 12 {
		line = sc.lineBefore(line)
		content, _ := sc.content(line)
		if text := sc.slice(content); !strings.Contains(text, "=") {
			return byteAt(text, 0) == '[' && lastByte(text) == ']' && !strings.ContainsAny(text, "(,")
		}
	}
	return false
}

// isBlockHeader reports whether text announces a YAML block, as "|" and ">-" do.
func isBlockHeader(text string) bool {
	text = text[:lineValueSize(text)]
	return isOneOf(byteAt(text, 0), "|>") && len(text) <= 3 && strings.Trim(text[1:], "+-123456789") == ""
}

// lineValueSize returns the length of a value that runs to the end of its line or to a comment.
func lineValueSize(line string) int {
	for _, comment := range [...]string{" #", "\t#", " //", " ;"} {
		line, _, _ = strings.Cut(line, comment)
	}
	return len(strings.TrimRight(line, blanks))
}

// wordSize returns the length of the value that line starts with, given the byte
// before its name. A value that is alone on its line may hold any punctuation.
func wordSize(line string, before byte, leads bool) int {
	near := clip(line, reach)
	alone := leads && all(near[:lineValueSize(near)], isVisible)
	if end := strings.IndexByte(near, ';'); before == ';' && end > 0 && !strings.ContainsAny(near[:end], "\"'<>=()") {
		return end // in a connection string
	}
	open := 0
	for i := range len(line) {
		c, next := line[i], byteAt(line, i+1)
		switch {
		case isAlnum(c):
		case !isVisible(c):
			return i
		case c == ';' || c == '&' || c == ',' || c == '|':
			following := line[i+1 : min(len(line), i+reach)]
			name := skip(following, 0, isName)
			assigns := name > 1 && byteAt(following, name) == '=' && byteAt(following, name+1) != '='
			assigns = assigns || !alone && c == ',' && name > 0 && byteAt(following, name) == ':'
			if assigns || !isVisible(next) && (!alone || c == ';' || c == ',') ||
				!alone && (next == c || c == before || c == ';' || c == '&' && before == '?' || c == '|') {
				return i
			}
		case alone:
		case c == '(' || c == '[' || c == '{':
			open++
		case c == ')' || c == ']' || c == '}':
			if open--; open < 0 {
				return i
			}
		case isOneOf(c, "\"'`<>") || c == '\\' && (isOneOf(next, "nr\"'") || !isVisible(next)) || c == '#' && isOneOf(before, "?&"):
			return i
		}
	}
	return len(line)
}
