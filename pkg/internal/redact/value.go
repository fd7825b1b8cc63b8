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
	c := sc.at(start)
	if isOneOf(c, "bru$@") && isQuote(sc.at(start+1)) {
		start++
		c = sc.at(start)
	}
	if s == equals && f.grade == likely && (f.flag || isVariable(f.name)) {
		f.grade = certain
	}
	switch {
	case isQuote(c) || c == '`' && s != equals:
		// In 'password=' + x, this quote closes a string.
		if f.quote != 0 || sc.at(f.Start-1) != c {
			sc.quoted(f, start)
		}
	case c == '[' && isQuote(sc.at(skip(sc.text, start+1, isSpace))):
		sc.list(f, start+1)
	case c == '{' && s != equals:
		sc.label = label{f.grade, start + 1}
	case isVisible(c):
		sc.unquoted(f, start, s)
	case s == colon && f.quote == 0:
		sc.indented(f)
	}
}

// literal judges a value whose extent is known.
func (sc *scanner) literal(f field, value Span) {
	if f.kind != plainField && sc.header(f, value) {
		return
	}
	text := sc.slice(value)
	if size := schemeSize(text); size > 0 {
		value.Start, text = value.Start+size, text[size:]
	}
	if isSecret(text, f.grade) {
		sc.add(value)
	}
}

// quoted judges the string whose quote is at the given offset, and returns its end.
func (sc *scanner) quoted(f field, open int) int {
	quote := sc.text[open : open+1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(sc.text[open:], triple) {
		return sc.multiline(f, open+3, triple)
	}
	value := Span{open + 1, closingQuote(sc.text, open+1, quote[0])}
	for quote == "'" && strings.HasPrefix(sc.text[value.End:], "''") { // YAML's and SQL's escape
		value.End = closingQuote(sc.text, value.End+2, '\'')
	}
	text := sc.slice(value)
	if sc.at(value.End) != quote[0] {
		// It goes on below, or the output was cut off.
		text = strings.TrimSuffix(text, "\r")
		if value.End = value.Start + len(text); isVariable(f.name) && sc.multiline(f, value.Start, quote) > value.End {
			return value.End
		}
		if has(text, isSpace) || isOneOf(byteAt(text, 0), ",;)]}") {
			return value.End
		}
	}
	joined := len(text) > 1 && isOneOf(text[0], "+.,") && isOneOf(lastByte(text), "+.,") // the code between two strings
	if !joined && !isLabel(text, f.name) {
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
	sc.lines(f, Span{start + skip(text, 0, isSpace), start + len(strings.TrimRight(text, whiteSpace))})
	return start + size + len(quote)
}

// lines judges a value of several lines by its first.
func (sc *scanner) lines(f field, value Span) {
	if value.Start >= value.End {
		return
	}
	first := sc.text[value.Start:min(value.End, value.Start+reach)]
	if isSecret(first[:skip(first, 0, isInLine)], f.grade) {
		sc.take(value)
	}
}

// list judges each string in a list, from just inside its bracket.
func (sc *scanner) list(f field, at int) {
	if f.kind == plainField && f.grade < password {
		f.grade = max(f.grade-1, possible) // such lists often hold names or scopes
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
	for line, found := sc.lineAfter(line); found; line, found = sc.lineAfter(line) {
		content, depth := sc.content(line)
		item, listed := strings.CutPrefix(sc.slice(content), "- ")
		if item = strings.Trim(item, `"'`); depth < indent || depth == indent && !listed || item == "" || !all(item, isToken) || isWords(item) {
			return
		}
		start := content.Start + strings.Index(sc.slice(content), item)
		sc.literal(f, Span{start, start + len(item)})
	}
}

// leadsLine reports whether only a margin, an indent or the like stands before f,
// and in which column of the file's own line f is.
func (sc *scanner) leadsLine(f field) (indent int, leads bool) {
	line := sc.lineAt(f.Start)
	if f.Start-line.Start > reach {
		return 0, false
	}
	lead := sc.text[line.Start:f.Start]
	lead = lead[min(margin(sc.text[line.Start:f.End]), len(lead)):]
	if file := skip(lead, 0, func(c byte) bool { return isName(c) || c == '/' }); byteAt(lead, file) == ':' && strings.ContainsAny(lead[:file], "./") {
		lead = lead[file+1:] // grep without line numbers
	}
	words := strings.Trim(lead, " \t-+<>#;")
	return len(lead), words == "" || words == "export"
}

// unquoted judges a value that has no quotes, where it is hardest to tell from code.
func (sc *scanner) unquoted(f field, start int, s sign) {
	if start >= len(sc.text) || strings.HasPrefix(sc.text[start:], Marker) {
		return
	}
	if f.kind != plainField && sc.unquotedHeader(f, start) {
		return
	}
	start += schemeSize(sc.after(start))
	indent, leads := sc.leadsLine(f)
	rest := sc.after(start)
	rest = rest[:skip(rest, 0, isInLine)]
	if leads && s == colon && isBlockHeader(rest) {
		line := sc.lineAt(start)
		sc.lines(f, sc.block(line, indent+signWidth(sc.slice(line))))
		return
	}
	// A value is judged by what is within reach, and read to its end only if secret.
	size := func(text string) int { return wordSize(text, sc.at(f.Start-1), leads && !f.flag) }
	if leads && s != equals || leads && f.grade == password && sc.inListing(f, rest) {
		size = lineValueSize
	}
	value := rest[:size(rest)]
	if isSecret(value, f.grade) && !sc.isCode(f, s, value, rest, indent, leads) {
		sc.take(Span{start, start + size(sc.text[start:sc.lineAt(start).End])})
	}
}

// isCode reports whether an unquoted value, with which the rest of its line
// starts, is more likely part of a program or a sentence than data.
func (sc *scanner) isCode(f field, s sign, value, rest string, indent int, leads bool) bool {
	before, after := sc.at(f.Start-1), byteAt(rest, len(value))
	if s == equals && (f.flag || isOneOf(before, "?&") || isVariable(f.name) && !isOneOf(after, ",)")) {
		return isOneOf(lastByte(value), ")]") && isExpression(value) || f.flag && isVariable(value) && !has(value, isDigit)
	}
	if isExpression(rest) {
		return true
	}
	if leads && s != equals {
		first := value[:skip(value, 0, isVisible)]
		if isOneOf(lastByte(value), ",;{([\\") && (len(first) < len(value) || !isMixed(first) || isWords(first)) {
			return true
		}
		if len(first) < len(value) {
			return f.grade < password || indent > 0 && s != colon || strings.ContainsAny(value, "()[]{}=,;:\"'`")
		}
	}
	if all(value, isDigit) || strings.HasPrefix(value, "0x") && len(value) <= 18 {
		return !leads && s != equals || s == operator || indent > 0 && s == spacedEquals || value[0] == '0' && !all(value, isDigit)
	}
	variable := couldBeVariable(value)
	switch {
	case s == equals:
		member := strings.Contains(f.name, ".") && !leads
		if variable {
			return member || isOneOf(after, ",)}") || before == '(' || before == ',' || leads && indent > 1 || isLabel(value, f.name)
		}
		return !isMixed(value) && (member || strings.ContainsAny(value, "()[]{}?"))
	case !leads || s == operator && !isVariable(f.name):
		return variable || !isMixed(value) && isWords(value) || len(value) < 6 || strings.ContainsAny(value, "()[]{}")
	case s == colon:
		capitalised := has(value, isUpper) && has(value, isLower)
		return variable && (isLabel(value, f.name) || mentionsSecret(value) && (capitalised || isVariable(value)) && !isVariable(f.name))
	}
	return variable && (indent > 1 || sc.at(f.Start-1) == '\t' || isLabel(value, f.name) || strings.Contains(value, "_") && mentionsSecret(value))
}

// inListing reports whether NAME=a few words is one variable among others, as env
// prints them, rather than an assignment before a command.
func (sc *scanner) inListing(f field, rest string) bool {
	words := rest[skip(rest, 0, isVisible):]
	if f.flag || strings.Contains(words, " -") || strings.ContainsAny(words, "=/$|;&<>\\\"'") {
		return false
	}
	assigns := func(line Span, found bool) bool {
		content, _ := sc.content(line)
		text := sc.slice(content)
		return found && byteAt(text, skip(text, 0, isName)) == '='
	}
	line := sc.lineAt(f.Start)
	return words != "" && (sc.listed || hasSuffixFold(f.name, "passphrase") || assigns(sc.lineBefore(line)) || assigns(sc.lineAfter(line)))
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
	near := line[:min(len(line), reach)]
	alone := leads && all(near[:lineValueSize(near)], isVisible)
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
			if assigns || !isVisible(next) && (!alone || c == ';' || c == ',') || !alone && (next == c || c == before || c == ';' || c == '&' && before == '?' || c == '|') {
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
