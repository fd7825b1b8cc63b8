package redact

import "strings"

// nextWord judges a value that has only blanks between it and its name: after a flag, in a table, in netrc and the like.
func (sc *scanner) nextWord(f field, start int) {
	before := sc.lead(f.Start)
	for _, bar := range [...]string{"|", "│"} {
		if strings.HasPrefix(sc.text[start:], bar) && (strings.HasSuffix(before, bar) || isBreak(lastByte(before))) {
			start = skip(sc.text, start+len(bar), isBlank)
		}
	}
	if hasAnyPrefix(sc.text[start:], "is ", "is: ") {
		sc.unquoted(f, skip(sc.text, start+len("is:"), isBlank), colon)
		return
	}
	rest := sc.after(start)
	word := head(rest, isVisible)
	next := skip(rest, len(word), isBlank)
	last := isBreak(byteAt(rest, next)) || isOneOf(rest[next], "|\xe2")
	switch previous := tail(before, isName); {
	case word == "" || word[0] == '-':
	case f.flag && (!isVisible(sc.at(f.Start-1)) || isQuote(sc.at(f.Start-1))):
		// Help text names a flag's argument, or describes the flag.
		described := start > f.End+1 || isVariable(strings.Trim(word, "[],")) && !isMixed(word) || next > len(word)+1 ||
			proseWords.has(word) || isLabel(word, f.name) || all(word, isLetter) &&
			(!last && isLetter(rest[next]) && f.grade < password || wordList("flag flags option options value argument").has(word))
		if !described && !isInSentence(before, word, rest[next:]) && !isOneOf(word[0], "<>|&;([#") && !strings.HasPrefix(word, "id=") {
			sc.value(f, start, equals)
		}
	case f.name == "password" && sc.inNetrc(f), isDirective(f.name) && sc.isSetting(f, word, last),
		previous == "ENV" || previous == "setenv":
		f.flag = true
		sc.value(f, start, equals)
	case f.name == "PASSWORD" || f.name == "password" && wordList("with WITH encrypted login").has(previous):
		if word[0] == '\'' { // SQL
			sc.quoted(f, start)
		}
	case isQuote(word[0]):
		defined := wordList("define def defparameter set -x -gx").has(previous) || isAttribute(before)
		if _, leads := sc.leadsLine(f); f.grade >= certain && (leads || defined) {
			sc.quoted(f, start)
		}
	case !last:
	case f.grade >= certain && isSecret(word, possible),
		len(word) >= 7 && isMixed(word) && lastByte(word) != '.' &&
			(wordList("set -x -gx").has(previous) || previous == "" && !isOneOf(lastByte(before), "/(,*\"'")):
		sc.unquoted(f, start, colon)
	}
}

// isAttribute reports whether a name that follows the given text is an Elixir module's attribute, as in @api_key "…".
func isAttribute(before string) bool {
	return lastByte(before) == '@' && !isAlnum(byteAt(before, len(before)-2))
}

// isInSentence reports whether the word after a flag goes on with a sentence about the flag, given the text on either side.
func isInSentence(before, word, after string) bool {
	bare := strings.TrimSuffix(strings.TrimRight(word, ".,;:"), "'t")
	if !all(bare, isLowerSlug) || !isPhrase(bare) {
		return false
	}
	previous, next := strings.ToLower(tail(before, isVisible)), head(after, isVisible)
	return bare != word && lastByte(word) != ';' || wordList("the a an new option").has(previous) ||
		wordList("be is are was the has have").has(next) ||
		wordList("options flags command commands switch switches parameter arguments instead which").has(bare)
}

// inNetrc reports whether f follows "machine HOST" or "login USER".
func (sc *scanner) inNetrc(f field) bool {
	near := sc.before(f.Start)
	before := withoutTail(near, isSpace)
	for range 2 {
		before = withoutTail(withoutTail(before, isVisible), isSpace)
		if word := tail(before, isLetter); word == "machine" || word == "login" {
			return containsAnyOf(near, "machine ", "default")
		}
		if !strings.Contains(near[len(before):], "\n") {
			break // only a margin may stand between them
		}
	}
	return false
}

// isDirective reports whether a server's configuration sets a password as "name value".
// Other names must be followed by more than a word, or prose and declarations would match.
func isDirective(name string) bool {
	const directives wordList = "requirepass masterauth bindpw rootpw auth_pass AuthLDAPBindPassword tls-key-file-pass"
	return directives.has(name)
}

// isSetting reports whether the word after a directive is its value, not a field's
// type or part of a sentence. last says that the word ends its line.
func (sc *scanner) isSetting(f field, word string, last bool) bool {
	if isQuote(word[0]) {
		_, leads := sc.leadsLine(f)
		return leads || last
	}
	return last && word != "[]byte" && word != "*string"
}
