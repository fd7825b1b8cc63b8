package redact

import "strings"

// declaredValue returns where the value starts in a declaration that puts a type after the name f, or 0 if this is none:
//
//	password string = …    password: Optional[str] = …    password[32] = …    Password { get; set; } = …
func (sc *scanner) declaredValue(f field) int {
	const maxType = 64
	rest := clip(sc.text[f.End:], maxType)
	sign := strings.IndexByte(rest, '=')
	if closed := strings.Index(rest, ")] = "); sign >= 0 && closed > sign { // Annotated[str, Field(min_length=1)]
		sign = closed + len(")] ")
	}
	if f.quote != 0 || f.flag || sign < 2 || isOneOf(byteAt(rest, sign+1), "=>~") {
		return 0
	}
	start := skip(sc.text, f.End+sign+1, isBlank)
	kind := strings.TrimRight(rest[:sign], ": \t")
	if lastByte(kind) == ']' && sc.at(start) == '{' { // char password[] = {"…"}
		start = skip(sc.text, start+1, isBlank)
	}
	if kind == "" || !all(kind, isInLine) || sc.literalStart(start) == 0 || !sc.declares(f, kind, f.End+sign, start) {
		return 0
	}
	return start
}

// declares reports whether kind, the text between f and an equals sign, is a type. sign and value are offsets.
func (sc *scanner) declares(f field, kind string, sign, value int) bool {
	switch typed := strings.TrimLeft(kind, "?! \t"); {
	case kind[0] == '[':
		return kind == "[]" || lastByte(kind) == ']' && isTextType(tail(sc.before(f.Start), isInLine)) ||
			strings.HasSuffix(kind, "] PROGMEM")
	case strings.HasPrefix(typed, "{ get;"):
		return lastByte(typed) == '}'
	case strings.HasPrefix(typed, ":"):
		return isType(typed[1:]) && (isBlank(sc.at(sign-1)) || isTextType(typed))
	case isBlank(kind[0]) && isType(typed) && strings.Count(typed, " ") <= 1:
		return isTextType(typed) && isBlank(sc.at(value-1)) || typed == "<const>" ||
			wordList("var const").has(tail(sc.lead(f.Start), isLetter)) && all(typed, isName)
	}
	return false
}

// constructs reports whether a name is that of a C++ string that is given its value in brackets: std::string password("…").
func (sc *scanner) constructs(name Span) bool {
	return sc.at(name.End+1) == '"' && isOneOf(sc.at(name.End), "({") && strings.HasSuffix(sc.before(name.Start), "string ")
}

// isType reports whether text is spelled like one type, and not like several parameters or statements.
func isType(text string) bool {
	depth := 0
	for i := range len(text) {
		switch c := text[i]; {
		case isOneOf(c, "[(<"):
			depth++
		case isOneOf(c, "])>"):
			if depth--; depth < 0 {
				return false
			}
		case !isIdentifier(c) && !isOneOf(c, " \t.:&*?|'") && (depth == 0 || !isOneOf(c, ",;=")):
			return false
		}
	}
	return depth == 0 && has(text, isLetter) && strings.Count(text, "'") <= strings.Count(text, "&'")
}

func isTextType(kind string) bool {
	return containsAnyOf(strings.ToLower(kind), "str", "char", "byte", "int8", "u8", "text")
}

// literalStart returns the offset of the quote of the string literal that the expression at start amounts to, or 0.
// The literal may have a prefix, be converted to another type, or be the default for a variable of the environment.
func (sc *scanner) literalStart(start int) int {
	rest := sc.after(start)
	name := head(rest, func(c byte) bool { return isIdentifier(c) || isOneOf(c, ".:[]$@#") })
	at := len(name)
	switch {
	case name == "" || wordList("b r u $ @ L N u8 r#").has(name):
	case strings.HasPrefix(name, "process.env.") && hasAnyPrefix(rest[at:], " || ", " ?? "):
		at += len(" || ")
	case strings.HasPrefix(rest, "Field(default="):
		at = len("Field(default=")
	default:
		const conversions wordList = "[]byte String String::from std::string Some Secret Secret::new SecretStr SecretString::from " +
			"SecretString::new Buffer.from bytes str"
		name, _, _ = strings.Cut(strings.TrimPrefix(rest, "new "), "(")
		if !conversions.has(name) {
			return 0
		}
		at = strings.IndexByte(rest, '(') + 1
	}
	if !isQuote(byteAt(rest, at)) && (at > 0 || byteAt(rest, 0) != '`') {
		return 0
	}
	return start + at
}
