package redact

import "strings"

// maxMembers is how many of a record's members are read in search of its label.
const maxMembers = 6

// A member is one key and its value in a JSON object, a YAML mapping or an XML tag.
type member struct {
	key, value Span // without quotes
	end        int
}

// labelAfter returns the grade of a label that follows f, a field called "value", in its record.
func (sc *scanner) labelAfter(f field) grade {
	if f.Start < sc.blockEnd || f.quote == 0 && isVisible(sc.at(f.Start-1)) && !isOneOf(sc.at(f.Start-1), "{,") {
		return ordinary
	}
	m, found := sc.memberAt(f.Start)
	for n := 0; found && n < maxMembers; n++ {
		if m, found = sc.memberAfter(m, f); found && isLabelKey(sc.slice(m.key)) {
			text := sc.slice(m.value)
			name := tail(text, isName)
			g := labelGrade(name, gradeOf(name))
			return pick(g != ordinary && len(text) <= reach && all(text, isToken) && !sc.isNamedAlready(f), g)
		}
	}
	return ordinary
}

// isNamedAlready reports whether a label stands before f in its record, as in a
// run of pairs with nothing between them.
func (sc *scanner) isNamedAlready(f field) bool {
	record := strings.ToLower(sc.withoutMargins(Span{max(f.Start-recordReach, 0), f.Start}))
	for _, opening := range [...]string{"{", "<", "- ", ":\n", "\n\n", "\n--\n"} {
		if i := strings.LastIndex(record, opening); i >= 0 {
			record = record[i+len(opening):]
		}
	}
	return containsAnyOf(record, "name", "key")
}

// memberAt reads the member whose key, or its quote, is at the given offset.
func (sc *scanner) memberAt(at int) (m member, found bool) {
	m.key.Start = skip(sc.text, at, isQuote)
	m.key.End = skip(sc.text, m.key.Start, isName)
	sign := skip(sc.text, skip(sc.text, m.key.End, isQuote), isBlank)
	if m.key.Start == m.key.End || !isOneOf(sc.at(sign), ":=") {
		return m, false
	}
	start := skip(sc.text, sign+1, isBlank)
	start += propertiesSize(sc.after(start))
	if isQuote(sc.at(start)) {
		value := sc.stringAt(start)
		return member{m.key, value, value.End + 1}, sc.isClosed(value)
	}
	m.end = skip(sc.text, start, func(c byte) bool { return isVisible(c) && !isOneOf(c, ",{}") })
	m.value = Span{start, m.end}
	if column, leads := sc.column(at); leads && sc.at(sign) == ':' && at == m.key.Start { // YAML's value fills its line
		line := sc.lineAt(at)
		m.end = line.End
		if isBlockHeader(sc.text[start:line.End]) {
			m.end = sc.block(line, column).End
			sc.blockEnd = m.end
		}
	}
	return m, true
}

// memberAfter reads the member that follows m in f's record. On a new line, that
// is one in f's column.
func (sc *scanner) memberAfter(m member, f field) (next member, found bool) {
	at := skip(sc.text, m.end, func(c byte) bool { return isBlank(c) || c == ',' })
	if !isBreak(sc.at(at)) {
		return sc.memberAt(at)
	}
	column, _ := sc.column(f.Start)
	removed := sc.isRemoved(sc.lineAt(f.Start))
	line := sc.lineAfter(Span{at, at})
	at = sc.firstOn(line)
	if removed && sc.at(line.Start) == '+' && strings.HasPrefix(sc.text[at:], "- "+f.name) { // the same item, as it is now
		at += len("- ")
	}
	if nextColumn, _ := sc.column(at); nextColumn != column {
		return next, false
	}
	return sc.memberAt(at)
}

// column returns the column of the file's own line that a key starts in, and
// whether it is the first thing on that line.
func (sc *scanner) column(key int) (column int, leads bool) {
	column, leads = sc.leadsLine(field{Span: Span{key, min(key+1, len(sc.text))}})
	return column + signWidth(sc.slice(sc.lineAt(key))), leads
}
