package redact

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"github.com/guard/guard/pkg/internal/shell"
)

const (
	// maxQuoteDepth is how many layers of quoting are parsed as shell.
	maxQuoteDepth = 6
	// maxParsedSize bounds the memory that masking takes. guard refuses a longer command unread.
	maxParsedSize = shell.MaxSize
	// wordBreaks are the bytes that give unquoted text a structure in a shell.
	wordBreaks = " \t\r\n;&|<>()`$'\"\\"
)

// A masker hides the secrets of one command line. The scanner, which knows no
// shell, says where secrets may be; the syntax tree decides how much of each is
// literal text in one word. Any quoted text may be code to the program that gets
// it, so it is parsed in turn. Where a byte could be either secret or code, it
// is left to be seen.
type masker struct {
	secretEnd []int // by offset in the line: the end of a suspected secret that starts there
	hidden    []bool
	parser    *syntax.Parser
}

// Word stands for a secret where the spaces in Marker would split a shell word.
const Word = "redacted-by-guard"

// Command replaces the literal secrets in a command line with Marker, and leaves
// every expansion, operator and command for its reader to see.
func Command(line string) string { return maskCommand(line, Marker) }

func maskCommand(line, marker string) string {
	if len(line) > maxParsedSize {
		clean, _ := Text(line)
		return strings.ReplaceAll(clean, Marker, marker)
	}
	m := masker{make([]int, len(line)), make([]bool, len(line)), syntax.NewParser(syntax.KeepComments(true))}
	m.maskCode(wholeLine(line), 0)
	var masked strings.Builder
	for i, hidden := range m.hidden {
		if !hidden {
			masked.WriteByte(line[i])
		} else if i == 0 || !m.hidden[i-1] {
			masked.WriteString(marker)
		}
	}
	return masked.String()
}

func (m *masker) maskCode(code excerpt, depth int) {
	m.suspect(code)
	file, err := m.parser.Parse(strings.NewReader(code.text), "")
	if err != nil || depth > maxQuoteDepth {
		m.maskUnparsed(code)
		return
	}
	roleOf := roles(file)
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Comment:
			m.maskUnparsed(code.source(node))
		case *syntax.Word:
			m.maskWord(code.value(node, roleOf[node] == heredoc), roleOf[node], assignedAt(node), depth)
		}
	}
}

// maskWord masks one word. secretAt is where in it a secret's unquoted name and
// equals sign end, or 0.
func (m *masker) maskWord(word value, r role, secretAt, depth int) {
	if word.text == "" {
		return
	}
	if name, _, found := strings.Cut(word.text, "="); found && r == setting && SecretName(name) {
		secretAt = len(name) + 1
	}
	if r == target {
		m.secretEnd[word.origins[0].from] = 0
	}
	m.suspect(word.excerpt)
	switch {
	case r == secret || secretAt > 0 && r != script && r != heredoc && r != data:
		m.hide(word.slice(secretAt, len(word.text)))
	case r == data || isURL(word.text) || !strings.ContainsAny(strings.ReplaceAll(word.text, standIn, ""), wordBreaks):
		m.hideSuspects(word.excerpt)
		if secretAt > 0 && r != data {
			m.hide(word.slice(secretAt, len(word.text)))
		}
	default:
		for _, span := range word.quoted {
			if quoted := word.slice(span.Start, span.End); r != script && m.suspectedSize(quoted, 0) == len(quoted.text) {
				m.hide(quoted)
			}
		}
		m.maskCode(word.excerpt, depth+1)
	}
}

// assignedAt returns the length of the NAME= or --name= that word starts with,
// if that is a secret's name and is not quoted.
func assignedAt(word *syntax.Word) int {
	if len(word.Parts) == 0 {
		return 0
	}
	if first, ok := word.Parts[0].(*syntax.Lit); ok {
		name, _, found := strings.Cut(first.Value, "=")
		if found && all(name, isName) && SecretName(strings.TrimLeft(name, "-")) {
			return len(name) + 1
		}
	}
	return 0
}

// maskUnparsed masks text that has no syntax tree: another language, a comment
// or a broken line, of which a shell may still run a part.
func (m *masker) maskUnparsed(e excerpt) {
	for i := 0; i < len(e.text); i++ {
		size := m.suspectedSize(e, i)
		if i > 0 && e.text[i-1] == '=' && SecretName(strings.TrimLeft(tail(e.text[:i-1], isName), "-")) {
			size = len(e.text) - i
			if isQuote(e.text[i]) {
				i, size = i+1, size-1
			}
		}
		if size > 0 {
			size = literalSize(e.text[:i], e.text[i:], size)
			m.hide(e.slice(i, i+size))
			i += max(size-1, 0)
		}
	}
}

// literalSize returns how many of the first limit bytes of text can only be one
// literal, given what comes before it.
func literalSize(before, text string, limit int) int {
	quoted := isQuote(lastByte(before))
	for i := range limit {
		switch c := text[i]; {
		case quoted:
			if c == lastByte(before) || c == '\n' || c == '`' || strings.HasPrefix(text[i:], "$(") {
				return i
			}
		case c == '(':
			return 0 // a function's name
		case isOneOf(c, wordBreaks):
			return i
		}
	}
	return limit
}

// suspect notes where the scanner sees secrets in e.
func (m *masker) suspect(e excerpt) {
	for _, span := range Find(e.text) {
		if endsWithAnchor(e.text[:span.Start]) {
			continue // to a shell, "&name value" runs a program
		}
		found := e.slice(span.Start, span.End)
		m.hideKeyLines(found)
		if isQuote(byteAt(found.text, 0)) {
			found = found.slice(1, len(found.text))
		}
		if found.text == "" || found.origins[0].to == 0 {
			continue
		}
		end := &m.secretEnd[found.origins[0].from]
		for _, o := range found.origins {
			*end = max(*end, o.to)
		}
	}
}

// suspectedSize returns how many bytes of e belong to a suspected secret that
// starts at its i-th.
func (m *masker) suspectedSize(e excerpt, i int) int {
	if i >= len(e.text) || e.origins[i].to == 0 {
		return 0
	}
	end, size := m.secretEnd[e.origins[i].from], 0
	for i+size < len(e.text) && e.origins[i+size].from < end {
		size++
	}
	return size
}

// hideKeyLines hides the base64 lines of a secret that has several, such as a
// PEM key. To a shell each would be a command, but none reads like one.
func (m *masker) hideKeyLines(found excerpt) {
	text := strings.ReplaceAll(found.text, `\n`, " \n")
	if !strings.Contains(text, "\n") && (len(text) < fullKeyLine || isWords(text)) {
		return
	}
	at := 0
	for line := range strings.Lines(text) {
		body := strings.TrimSpace(line)
		if all(body, isBase64) && (has(body, isUpper) || lastByte(body) == '=') {
			start := at + strings.Index(line, body)
			m.hide(found.slice(start, start+len(body)))
		}
		at += len(line)
	}
}

func (m *masker) hideSuspects(e excerpt) {
	for i := range len(e.text) {
		m.hide(e.slice(i, i+m.suspectedSize(e, i)))
	}
}

func (m *masker) hide(e excerpt) {
	for _, o := range e.origins[:len(strings.TrimSuffix(e.text, "\r"))] {
		for i := o.from; i < o.to; i++ {
			m.hidden[i] = true
		}
	}
}

func isURL(text string) bool {
	scheme, _, found := strings.Cut(text, "://")
	return found && !strings.ContainsAny(scheme, wordBreaks+"=") && !strings.ContainsAny(text, " \t\n`") && !strings.Contains(text, "$(")
}
