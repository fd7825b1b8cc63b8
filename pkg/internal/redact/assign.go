package redact

import "strings"

// A field is a name that a value may follow.
type field struct {
	Span         // with its quotes, if it has any
	name  string // without dashes or a margin before it
	grade grade
	kind  fieldKind
	flag  bool // it starts with a dash
	quote byte // around it
}

type fieldKind int

const (
	plainField    fieldKind = iota
	authorization           // a scheme, then credentials
	cookies                 // each pair holds a value
	setCookie               // only the first pair does
)

// matchName judges the name that a keyword is part of.
func matchName(sc *scanner, keyword Span) {
	if keyword.Start < sc.nameEnd {
		return
	}
	name := Span{keyword.Start - len(tail(sc.text[sc.nameEnd:keyword.Start], isName)), skip(sc.text, keyword.Start, isName)}
	sc.nameEnd = name.End
	if next := sc.at(name.End); next == '(' && !sc.constructs(name) || next == ')' || name.End-name.Start > reach {
		return
	}
	if sc.at(name.Start-1) == '\\' && isOneOf(sc.at(name.Start), "nrt") {
		name.Start++
	}
	f := sc.field(name, name)
	if rest := sc.after(f.End); len(rest) > 2 && rest[0] == ' ' && isDigit(rest[1]) && rest[2] == ':' { // Unseal Key 1: …
		f.End += 2
	}
	sc.assignment(f)
}

// quotedName judges the name that a double-quoted string ends with.
func (sc *scanner) quotedName(content Span) {
	text := sc.slice(content)
	if len(text) > reach || sc.at(content.End) != '"' || strings.Count(text, " ") > 2 {
		return
	}
	name := tail(text, func(c byte) bool { return isName(c) || c == ' ' })
	sc.assignment(sc.field(Span{content.End - len(name), content.End}, content))
}

// field describes a name that ends the text in whole.
func (sc *scanner) field(name, whole Span) field {
	f := field{Span: whole, name: strings.TrimLeft(sc.slice(name), "-"), flag: sc.at(name.Start) == '-'}
	if c := sc.at(whole.End); isQuote(c) && sc.at(whole.Start-1) == c {
		f.Span, f.quote = Span{whole.Start - 1, whole.End + 1}, c
	}
	switch {
	case hasSuffixFold(f.name, "authorization"):
		f.kind = authorization
	case hasSuffixFold(f.name, "set-cookie"):
		f.kind = setCookie
	case hasSuffixFold(f.name, "cookie"):
		f.kind = cookies
	}
	return f
}

// assignment finds the value that is given to f, if f is a secret's name.
func (sc *scanner) assignment(f field) {
	if !sc.mayHaveValue(f) {
		return
	}
	if f.grade = gradeOf(f.name); f.grade == ordinary {
		f.grade = sc.gradeInContext(f)
	}
	if f.name == "pass" && strings.Contains(sc.before(f.Start), "user") {
		f.grade = certain
	}
	if f.grade != ordinary {
		sc.noteLabel(f)
		sc.separator(f)
	}
}

// mayHaveValue is a quick test of whether a value could follow a name. Most names in prose and code fail it, and are never graded.
func (sc *scanner) mayHaveValue(f field) bool {
	if f.quote != 0 || f.flag {
		return true
	}
	next := skip(sc.text, f.End, isBlank)
	switch c := sc.at(next); {
	case c == '[' && next == f.End:
		return sc.declaredValue(f) > 0
	case c == '=' || c == ':':
		return sc.at(next+1) != c
	case isOneOf(c, "?>|'\"]") || c >= 0x80 || c == '<' && sc.at(next+1) == '-' || sc.constructs(f.Span):
		return true
	case next > f.End && isVisible(c):
		return has(head(sc.after(next), isVisible), isDigit) || f.name == "password" || isDirective(f.name) || sc.isTag(f) ||
			!has(f.name, isLower) || sc.declaredValue(f) > 0 || sc.followsLabel(f)
	}
	return sc.followsLabel(f)
}

// gradeInContext grades the names that are a secret's only in some places.
func (sc *scanner) gradeInContext(f field) grade {
	switch before := sc.before(f.Start); {
	case f.kind != plainField:
		return likely
	case strings.EqualFold(f.name, "value") || strings.HasSuffix(f.name, "Value"):
		return sc.labelledGrade(f)
	case isOneOf(lastByte(before), "?&"):
		return pick(f.name == "key" || f.name == "sig" || hasSuffixFold(f.name, "signature"), possible)
	case f.name == "KEY" && sc.at(f.End) == '=':
		return possible
	case strings.EqualFold(f.name, "key") && lastByte(before) == ' ' && isLetter(sc.at(f.Start-2)): // API Key: …
		return pick(secretKeys.has(strings.ToLower(tail(before[:len(before)-1], isLetter))), likely)
	}
	return pick(wordList("key key1 key2 primarykey secondarykey primary_key").has(strings.ToLower(f.name)), faint)
}

// separator reads what stands between a name and its value.
func (sc *scanner) separator(f field) {
	at := f.End
	if sc.at(at) == ']' && sc.pastBlanks(at+1) == '=' { // env["TOKEN"] = …
		at++
	}
	sign := skip(sc.text, at, isBlank)
	rest := sc.after(sign)
	switch declared := sc.declaredValue(f); {
	case sc.isTag(f):
		sc.element(f)
	case declared > 0:
		sc.value(f, declared, operator)
	case f.quote == 0 && hasAnyPrefix(rest, `<- "`, "<- '"): // R
		sc.quoted(f, sign+len("<- "))
	case sc.constructs(f.Span):
		sc.quoted(f, sign+1)
	case hasAnyPrefix(rest, "==", "::", "=~"):
	case f.quote == 0 && strings.HasSuffix(sc.before(f.Start), "${"):
		sc.shellDefault(f)
	case hasAnyPrefix(rest, ":=", "?=") || strings.HasPrefix(rest, "=>") && (sign > at || f.quote != 0):
		sc.value(f, skip(sc.text, sign+2, isBlank), operator)
	case strings.HasPrefix(rest, "=") && sign > at:
		sc.value(f, skip(sc.text, sign+1, isBlank), spacedEquals)
	case strings.HasPrefix(rest, "=") && !isBlank(sc.at(sign+1)):
		sc.value(f, sign+1, equals)
	case strings.HasPrefix(rest, ":"):
		sc.afterColon(f, sign)
	case f.quote != 0 && strings.HasPrefix(rest, ","):
		sc.nextArgument(f, skip(sc.text, sign+1, isSpace))
	case f.quote == 0 && sign > at:
		sc.nextWord(f, sign)
	}
}

func (sc *scanner) afterColon(f field, sign int) {
	start := skip(sc.text, sign+1, isBlank)
	if start > sign+1 {
		start += propertiesSize(sc.after(start))
	}
	typed := skip(sc.text, start, func(c byte) bool { return isLetter(c) || c == '&' })
	switch before := sc.lead(f.Start); {
	case lastByte(before) == '?' || strings.HasSuffix(before, "case"):
	case f.quote != 0:
		if next := skip(sc.text, start, isSpace); sc.at(next) == f.quote && !sc.isKey(sc.stringAt(next)) {
			start = next
		}
		if f.quote != '"' || !sc.jsonScalar(f, start) {
			sc.value(f, start, colon)
		}
	case sc.at(f.Start-1) == '/' || start == sign+1 && sc.at(f.Start-1) == ':' && !isQuote(sc.at(start)): // a path or an ARN
	case start == sign+1 && sc.isQualifiedName(f, start):
	case typed > start && strings.HasPrefix(sc.text[typed:], " = "): // a declaration whose value is no literal: password: str = hunter2
		sc.value(f, typed+len(" = "), operator)
	default:
		sc.value(f, start, colon)
	}
}

// jsonScalar reports whether an unquoted JSON value starts at the given offset,
// and redacts it if it is a secret number.
func (sc *scanner) jsonScalar(f field, start int) bool {
	rest := sc.after(start)
	word := head(rest, func(c byte) bool { return isVisible(c) && !isOneOf(c, ",]}") })
	if all(word, isDigit) && len(word) < len(rest) && isSecret(word, f.grade) && !isSerial(word, rest) &&
		sc.add(Span{start, start + len(word)}) {
		sc.hits[len(sc.hits)-1].quote = `"`
	}
	return strings.Trim(word, "0123456789+-.eE") == "" || word == "true" || word == "false" || word == "null"
}

// nextArgument judges the string after a quoted name and a comma, as in
// ["--password", "…"] and setenv("TOKEN", "…"). Most such pairs are lists of names.
func (sc *scanner) nextArgument(f field, start int) {
	if sc.at(start) != f.quote {
		return
	}
	value := sc.stringAt(start)
	text := sc.slice(value)
	if sc.isKey(value) || strings.HasPrefix(text, "-") {
		return
	}
	called := lastByte(strings.TrimRight(sc.before(f.Start), whiteSpace)) == '('
	if f.flag && f.grade >= certain && !called ||
		(f.flag || called) && (f.kind != plainField || isMixed(text) && !couldBeVariable(text) && !has(text, isSpace)) {
		sc.quoted(f, start)
	}
}

// shellDefault judges the default in ${NAME:-default}.
func (sc *scanner) shellDefault(f field) {
	rest := sc.after(f.End)
	if end := strings.IndexByte(rest, '}'); end > 2 && hasAnyPrefix(rest, ":-", ":=") {
		if isQuote(rest[2]) {
			sc.quoted(f, f.End+2)
		} else if all(rest[:end], isInLine) {
			sc.literal(f, Span{f.End + 2, f.End + end})
		}
	}
}
