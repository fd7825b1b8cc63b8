package redact

import "strings"

// A sign is what joins a name to its value.
type sign int

const (
	equals       sign = iota // NAME=value
	spacedEquals             // name = value
	colon                    // name: value
	operator                 // := ?= =>
)

// value judges what starts at the given offset as the value of f.
func (sc *scanner) value(f field, start int, s sign) {
	if f.grade == likely && (s == equals && f.flag || sc.isEnvironment(f, start, s)) {
		f.grade = certain
	}
	start = max(start, sc.literalStart(start))
	switch c := sc.at(start); {
	case isQuote(c) || c == '`' && s != equals:
		// In 'password=' + x, this quote closes a string.
		if f.quote != 0 || sc.at(f.Start-1) != c {
			if end := sc.quoted(f, start); strings.HasPrefix(sc.text[end:], ` -> "`) { // a plan's old and new value
				sc.quoted(f, end+len(" -> "))
			}
		}
	case c == '[' && isQuote(sc.at(skip(sc.text, start+1, isSpace))), (s == spacedEquals || s == operator) && sc.isBracedList(start):
		sc.list(f, start+1)
	case c == '{' && s != equals:
		sc.label = label{f.grade, start + 1}
	case isVisible(c):
		sc.unquoted(f, start, s)
	case s == colon && f.quote == 0:
		sc.indented(f)
	}
}

// isEnvironment reports whether f is a variable of the environment rather than a program's constant.
func (sc *scanner) isEnvironment(f field, start int, s sign) bool {
	before := strings.TrimRight(sc.before(f.Start), " ")
	if !isVariable(f.name) || isOneOf(lastByte(before), ",[") || wordList("const var let").has(tail(before, isLetter)) {
		return false
	}
	return s == equals || s == colon && !strings.HasSuffix(f.name, "KEY") && f.quote == 0 && isAlnum(sc.at(start))
}

// literal judges a value whose extent is known.
func (sc *scanner) literal(f field, value Span) {
	if f.kind != plainField && sc.header(f, value) {
		return
	}
	value.Start += schemeSize(sc.slice(value))
	if text := sc.slice(value); isSecret(text, f.grade) && !isLookalike(f.name, text) && !sc.isAnnotation(f, value) {
		sc.add(value)
	}
}

// quoted judges the string whose quote is at the given offset, and returns its end.
func (sc *scanner) quoted(f field, open int) int {
	quote := sc.text[open : open+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(sc.text[open:], triple) {
		return sc.multiline(f, open+3, triple)
	}
	value := sc.stringAt(open)
	for quote == "'" && strings.HasPrefix(sc.text[value.End:], "''") { // YAML's and SQL's escape
		value.End = closingQuote(sc.text, value.End+2, '\'')
	}
	text := sc.slice(value)
	if !sc.isClosed(value) {
		// It goes on below, or the output was cut off.
		text = strings.TrimSuffix(text, "\r")
		value.End = value.Start + len(text)
		goesOn := isVariable(f.name) && sc.multiline(f, value.Start, quote) > value.End
		if goesOn || has(text, isSpace) || isOneOf(byteAt(text, 0), ",;)]}") {
			return value.End
		}
	}
	// In "a" + x + "b", what seems to be a string is the code between two strings.
	joined := len(text) > 1 && isOneOf(text[0], "+.,") && isOneOf(lastByte(text), "+.,")
	shortcut := len(text) == 1 && strings.EqualFold(f.name, "accesskey") // HTML's keyboard shortcut
	// A key made of words names a setting, as in THEME_KEY = "ui-theme".
	setting := f.grade == likely && hasSuffixFold(f.name, "key") && isWords(clip(text, reach)) && !has(text, isDigit)
	if !joined && !shortcut && !setting && !isLabel(text, f.name) {
		sc.literal(f, value)
	}
	return min(value.End+1, len(sc.text))
}

// multiline judges a string that may span lines and closes at the end of one. It
// returns the string's end, or start if there is none.
func (sc *scanner) multiline(f field, start int, quote string) int {
	size := strings.Index(sc.text[start:], quote)
	if size < 0 || !isBreak(sc.at(start+size+len(quote))) {
		return start
	}
	text := sc.text[start : start+size]
	value := Span{start + skip(text, 0, isSpace), start + len(strings.TrimRight(text, whiteSpace))}
	if isSecret(head(strings.TrimLeft(text, whiteSpace), isInLine), f.grade) {
		sc.take(value)
	}
	return start + size + len(quote)
}

// isBracedList reports whether an array of strings in the notation of C or Java starts at the given offset: {"a", "b"}.
func (sc *scanner) isBracedList(start int) bool {
	if sc.at(start) != '{' {
		return false
	}
	first := skip(sc.text, start+1, isSpace)
	return isQuote(sc.at(first)) && !isOneOf(sc.pastBlanks(sc.stringAt(first).End+1), ":=") // or it is a map's first key
}

// list judges each string in a list, from just inside its bracket.
func (sc *scanner) list(f field, at int) {
	if f.kind == plainField && (f.grade == likely || f.grade == certain) {
		f.grade-- // such lists often hold names or scopes
	}
	for at = skip(sc.text, at, isSpace); isQuote(sc.at(at)); at = skip(sc.text, at+1, isSpace) {
		if at = skip(sc.text, sc.quoted(f, at), isSpace); sc.at(at) != ',' {
			return
		}
	}
}

// indented judges what YAML puts below a key: a list's items, or a long value.
func (sc *scanner) indented(f field) {
	line := sc.lineAt(f.Start)
	indent, leads := sc.leadsLine(f)
	if !leads {
		return
	}
	sc.label = label{f.grade, line.End}
	f.grade = min(f.grade, likely)
	for line := range sc.linesBelow(line) {
		content, depth := sc.content(line)
		item, listed := strings.CutPrefix(sc.slice(content), "- ")
		if item = strings.Trim(item, `"'`); depth < indent || depth == indent && !listed || item == "" || !all(item, isToken) ||
			isWords(item) {
			return
		}
		start := content.Start + strings.Index(sc.slice(content), item)
		sc.literal(f, Span{start, start + len(item)})
	}
}
