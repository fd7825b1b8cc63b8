package redact

import (
	"slices"
	"strings"
)

const (
	// fakeWords say that a value is made up.
	fakeWords wordList = "test testing fake mock mocked dummy stub example sample fixture bogus invalid wrong bad expired changeme"
	// secretWords say only what a value is.
	secretWords wordList = "token tok key secret password passwd pass pw pwd passphrase jwt pat credential credentials bearer"
	// fillerWords stand beside those.
	fillerWords wordList = "my some any the a an other another new old valid good first second stale fresh api access refresh auth id " +
		"session client user bot app oauth private registry env config file stored cached value string not real sk gh ghp github " +
		"openai anthropic foo bar baz abc xyz x"
)

func isSampleWord(word string) bool {
	word = strings.ToLower(word)
	return fakeWords.has(word) || secretWords.has(word) || len(word) > 1 && fillerWords.has(word)
}

// markFixtures flags the hits that stand in for a secret in a test or an example. The hits must be in order.
func (sc *scanner) markFixtures(hits []hit) {
	for i, h := range hits {
		if h.fixture || h.continued || h.End-h.Start > reach/2 || !isTyped(sc.slice(h.Span)) {
			continue
		}
		// A hit inside a string has been judged already. It is judged again only if the file that it comes from is known.
		if from := sc.sourceAt(h.Start); !h.nested || from != unknownSource {
			hits[i].fixture = sc.isFixture(h.Span, from)
		}
	}
}

// isFixture reports whether a value was made up for a test or an example, going by its spelling and its place. In a test file a
// weak hint is enough, and elsewhere the value has to say so plainly. One in a dotenv file or a connection URL is never a fixture.
func (sc *scanner) isFixture(at Span, from source) bool {
	value := sc.slice(at)
	lead, s := tail(sc.before(at.Start), isInLine), sampleOf(value)
	if sc.at(at.End) == '@' {
		url := tail(lead, func(c byte) bool { return isVisible(c) && !isOneOf(c, "\"'`(<=") })
		return strings.HasPrefix(url, "http") && (from == testSource && !isStrong(value) || from == programSource && s.onlyStock)
	}
	if hasSuffixFold(lead, ";password=") || hasSuffixFold(lead, ";pwd=") { // a connection string
		return false
	}
	if hasSuffixFold(lead, "bearer ") && isQuote(byteAt(lead, len(lead)-len("'bearer "))) {
		lead = lead[:len(lead)-len("bearer ")]
	}
	quoted := isOneOf(lastByte(lead), "\"'`") && sc.at(at.End) == lastByte(lead)
	code := quoted && isCodeLiteral(lead[:len(lead)-1], sc.after(at.End+1))
	joint := strings.TrimRight(lead, "\"'")
	if from == unknownSource && !code && lastByte(joint) == '=' && !strings.HasSuffix(joint, " =") {
		return false // NAME=value
	}
	if from == testSource || quoted && sc.nearTest(at) {
		return s.fake || s.named || !isStrong(value)
	}
	// People choose their passwords and signing secrets, and do choose "secret" or "password123". Tokens and keys are issued.
	name := strings.ToLower(lead[max(len(lead)-reach/4, 0):])
	isPassword := !mentionsSecret(name) || containsAnyOf(name, "pass", "pw")
	saysSecret, stock := strings.Contains(strings.ToLower(value), "secret"), s.onlyStock && s.named
	switch inProgram := code || from == programSource; {
	case isPassword:
		return inProgram && (s.fake || stock && (s.words > 1 || !saysSecret && !has(value, isDigit)))
	case inProgram:
		return s.fake || stock || s.named && !saysSecret || quoted && (len(value) <= 3 || isSampleWord(value))
	}
	return s.fake && (quoted || !strings.Contains(name, "secret")) || stock && !saysSecret
}

// isStrong reports whether value mixes capitals with digits, as a password that has to pass a site's rules does.
func isStrong(value string) bool { return has(value, isUpper) && has(value, isDigit) }

// isCodeLiteral reports whether the text around a string makes it a program's literal rather than a setting or JSON.
func isCodeLiteral(before, after string) bool {
	joint := strings.TrimRight(before, blanks)
	if strings.HasSuffix(joint, `":`) {
		return false
	}
	return isOneOf(byteAt(after, skip(after, 0, isBlank)), ",;)}") || strings.HasSuffix(joint, ":=") ||
		slices.ContainsFunc(strings.Fields(before), func(word string) bool {
			return wordList("const let var val").has(strings.TrimLeft(word, "+-"))
		})
}

// nearTest reports whether a test framework is called within a few lines of a value.
func (sc *scanner) nearTest(at Span) bool {
	near := sc.text[max(at.Start-2*reach, 0):min(at.End+2*reach, len(sc.text))]
	for _, call := range [...]string{
		"expect(", " it('", ` it("`, " test('", ` test("`, "describe(", "vi.", "jest.",
		"def test_", "monkeypatch.", "self.assert", "assertEquals(", "assert_eq!(",
		"func Test", "t.Setenv(", "t.Run(", "t.Fatal", "t.Errorf(", "require.NoError(", "assert.", "@Test",
	} {
		if i := strings.Index(near, call); i >= 0 && (call[0] == ' ' || !isName(byteAt(near, i-1))) {
			return true
		}
	}
	return false
}

// A sample says which stock words a value is made of.
type sample struct {
	words     int
	fake      bool // one of fakeWords
	named     bool // one of secretWords
	onlyStock bool
}

func sampleOf(value string) sample {
	s := sample{onlyStock: has(value, isLetter)}
	for _, word := range appendWords(nil, value) {
		stock := splitStock(word)
		s.onlyStock = s.onlyStock && (stock != nil || isRun(word))
		s.words += max(len(stock), 1)
		s.fake = s.fake || slices.ContainsFunc(stock, fakeWords.has)
		s.named = s.named || slices.ContainsFunc(stock, secretWords.has)
	}
	return s
}

// splitStock returns the stock words that word joins, as "mytoken" does, or nil if it holds anything else.
func splitStock(word string) (stock []string) {
	for word != "" {
		size := min(len(word), len("credentials"))
		for size > 0 && !isSampleWord(word[:size]) && (size < len(word) || stock != nil || !fillerWords.has(word)) {
			size--
		}
		if size == 0 {
			return nil
		}
		stock, word = append(stock, word[:size]), word[size:]
	}
	return stock
}
