package redact

import (
	"strings"
	"sync"
)

// A rule looks around each of its keywords for a secret.
//
// In its examples «» surround exactly what is redacted, and … stands for forty
// made-up letters and digits, so that no source file holds a vendor's shape.
type rule struct {
	id           string
	keywords     []string                             // three bytes or more, matched in any case
	worthwhile   func(sc *scanner, keyword Span) bool // optional: a quick test for a frequent keyword
	match        func(sc *scanner, keyword Span)
	hits, misses []string
}

var rules = [...]*rule{
	&namedValue, &pairedValue, &bearerToken, &urlPassword, &vendorToken, &privateKey, &programFlag, &sqlPassword, &kubernetesSecret,
}

// maxDepth is how many strings within strings are unescaped.
const maxDepth = 6

// A scanner makes one pass over a text. A rule's work at one keyword is either
// bounded by a constant or moves one of the marks below, which keeps it linear.
type scanner struct {
	text   string
	depth  int  // how many double-quoted strings enclose text
	listed bool // text is a string that is an element of a list
	hits   []hit

	resume     int  // keywords before this offset are inside a value that is already redacted
	quotesRead int  // an offset outside any string, up to which all quotes are paired
	line       Span // the line last asked for
	nameEnd    int  // the end of the last name that was judged
	commandEnd int  // the end of the last command line that was read
	keyEnd     int  // the end of the last private key that was read
	blockEnd   int  // the end of the last YAML block that was searched for a label
	atSign     int  // the first @ after the start of the last URL
	label      label
	heading    heading
	yamlRead   bool
	jsonRead   bool
}

// scan returns the secrets in text, in order.
func scan(text string, depth int, listed bool) []hit {
	if strings.IndexByte(text, escape) >= 0 {
		plain := decode(text, escape, skipColour)
		return locate(scan(plain, depth, listed), text, escape, skipColour)
	}
	if len(text) < minToken && all(text, isSlug) {
		return nil // this spares most hooks the index, as all that they redact is an agent's name
	}
	sc := scanner{text: text, depth: depth, listed: listed}
	index := keywordIndex()
	for at := index.next(text, 0); at < len(text); at = index.next(text, max(at+1, sc.resume)) {
		for n := index.first[slot(trigram(text, at))]; n != 0 && at >= sc.resume; n = index.entries[n].next {
			if entry := &index.entries[n]; hasPrefixFold(text[at:], entry.keyword) {
				sc.visit(entry.rule, Span{at, at + len(entry.keyword)})
			}
		}
	}
	hits := merge(sc.hits)
	sc.markFixtures(hits)
	return hits
}

// visit applies r at a keyword. A double-quoted string is unescaped and scanned
// as a text of its own, so no rule meets an escape or can break the JSON around it.
func (sc *scanner) visit(r *rule, keyword Span) {
	if r.worthwhile != nil && !r.worthwhile(sc, keyword) {
		return
	}
	content, quoted := sc.stringAround(keyword.Start)
	if !quoted {
		r.match(sc, keyword)
		return
	}
	raw := sc.slice(content)
	before := strings.TrimRight(sc.before(content.Start-1), whiteSpace)
	inner := scan(decode(raw, '\\', unescape), sc.depth+1, isOneOf(lastByte(before), "[,-") || strings.HasSuffix(before, " -e"))
	for _, h := range locate(inner, raw, '\\', unescape) {
		h.Start, h.End, h.nested = h.Start+content.Start, h.End+content.Start, true
		h.quote = strings.ReplaceAll(strings.ReplaceAll(h.quote, `\`, `\\`), `"`, `\"`)
		sc.hits = append(sc.hits, h)
	}
	sc.resume = content.End
	// The string may also be a name, a key's first line, a kind or a program, whose secrets stand outside it.
	sc.quotedName(content)
	sc.quotedKeyBegin(content)
	sc.quotedKind(content)
	sc.quotedProgram(content)
}

// stringAround returns the content of the double-quoted string that holds the
// byte at the given offset. A string ends with its line at the latest.
func (sc *scanner) stringAround(at int) (content Span, found bool) {
	if sc.depth == maxDepth || at < sc.quotesRead {
		return Span{}, false
	}
	from := sc.quotesRead + strings.LastIndexByte(sc.text[sc.quotesRead:at], '\n') + 1
	for from < at {
		open := strings.IndexByte(sc.text[from:at], '"')
		if open < 0 {
			break
		}
		content.Start = from + open + 1
		content.End = closingQuote(sc.text, content.Start, '"')
		from = content.End + 1
		if sc.at(content.End) == '"' && !isOneOf(sc.at(from), "\x00,:]})>;/.+|&'`"+whiteSpace) {
			// A string can't end like this. So the first quote was a stray one, and this quote opens a string.
			if from = content.End; from > at {
				break
			}
		} else if content.End > at {
			sc.quotesRead = min(from, len(sc.text))
			return content, true
		}
	}
	sc.quotesRead = max(from, at)
	return Span{}, false
}

// add records a secret, unless it is empty or was redacted before.
func (sc *scanner) add(s Span) bool {
	around := sc.text[max(s.Start-len(Marker)+1, 0):min(s.End+len(Marker)-1, len(sc.text))]
	if s.Start >= s.End || strings.Contains(around, Marker) {
		return false
	}
	sc.hits = append(sc.hits, hit{Span: s})
	return true
}

// take records a secret and goes on after it.
func (sc *scanner) take(s Span) {
	sc.add(s)
	sc.resume = max(sc.resume, s.End)
}

// An index finds keywords by a hash of their first three bytes.
type index struct {
	first   [1 << slotBits]uint16 // into entries; 0 is none
	entries []entry
}

type entry struct {
	keyword string
	rule    *rule
	next    uint16
}

const slotBits = 14

// minToken is shorter than any secret that is known by its shape alone.
const minToken = 15

var (
	keywords      index
	indexKeywords sync.Once
)

func keywordIndex() *index {
	indexKeywords.Do(func() {
		keywords.entries = make([]entry, 1, 256)
		for _, r := range rules {
			for _, keyword := range r.keywords {
				keywords.add(keyword, r)
			}
		}
		for _, keyword := range programKeywords() {
			keywords.add(keyword, &programFlag)
		}
		for _, v := range vendors {
			keywords.add(v.prefix, &vendorToken)
		}
	})
	return &keywords
}

func (x *index) add(keyword string, r *rule) {
	first := &x.first[slot(trigram(keyword, 0))]
	x.entries = append(x.entries, entry{keyword, r, *first})
	*first = uint16(len(x.entries) - 1)
}

// next returns the first offset from the given one where a keyword may start,
// or len(text). Every keyword needs a value after it, so none ends the text.
func (x *index) next(text string, from int) int {
	for i := from; i+4 <= len(text); i++ {
		four := text[i : i+4] // one load
		if x.first[slot(uint32(four[0])|uint32(four[1])<<8|uint32(four[2])<<16|uint32(four[3])<<24)] != 0 {
			return i
		}
	}
	return len(text)
}

func trigram(text string, at int) uint32 {
	return uint32(text[at]) | uint32(text[at+1])<<8 | uint32(text[at+2])<<16
}

// slot hashes the three low bytes of a word, whatever their case.
func slot(word uint32) uint32 {
	return (word & 0xdfdfdf) * 0x9e3779b1 >> (32 - slotBits)
}
