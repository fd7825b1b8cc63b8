package redact

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// An excerpt is text drawn from the command line, perhaps through several
// layers of quoting, that remembers where each of its bytes came from.
type excerpt struct {
	text    string
	origins []origin
}

// An origin is a range of the command line. It is empty for a byte that stands
// in for an expansion, which therefore can't be masked.
type origin struct{ from, to int }

const standIn = "${_}"

func wholeLine(line string) excerpt {
	origins := make([]origin, len(line))
	for i := range origins {
		origins[i] = origin{i, i + 1}
	}
	return excerpt{line, origins}
}

func (e excerpt) slice(from, to int) excerpt {
	to = min(to, len(e.text))
	from = min(from, to)
	return excerpt{e.text[from:to], e.origins[from:to]}
}

// source returns the text that node was parsed from.
func (e excerpt) source(node syntax.Node) excerpt {
	return e.slice(int(node.Pos().Offset()), int(node.End().Offset()))
}

// A value is what a command receives for a word.
type value struct {
	excerpt
	quoted []excerpt // the parts of it that were in quotes
}

// value removes the quotes and escapes of a word that was parsed from e, and
// puts a stand-in for each expansion.
func (e excerpt) value(word *syntax.Word, heredoc bool) value {
	var b valueBuilder
	var quotes [][2]int
	for _, part := range word.Parts {
		start := len(b.text)
		switch part := part.(type) {
		case *syntax.Lit:
			b.add(e.source(part), func(next byte) bool { return !heredoc || next == '$' })
			continue
		case *syntax.SglQuoted:
			quoted := e.source(part)
			body := quoted.slice(strings.IndexByte(quoted.text, '\'')+1, len(quoted.text)-1)
			b.add(body, func(next byte) bool { return part.Dollar && next == '\'' })
		case *syntax.DblQuoted:
			for _, inner := range part.Parts {
				if _, ok := inner.(*syntax.Lit); ok {
					b.add(e.source(inner), func(next byte) bool { return strings.IndexByte("$`\"\\", next) >= 0 })
				} else {
					b.addStandIn()
				}
			}
		default:
			b.addStandIn()
			continue
		}
		quotes = append(quotes, [2]int{start, len(b.text)})
	}
	v := value{excerpt: excerpt{string(b.text), b.origins}}
	for _, q := range quotes {
		v.quoted = append(v.quoted, v.slice(q[0], q[1]))
	}
	return v
}

type valueBuilder struct {
	text    []byte
	origins []origin
}

// add appends literal text, joining a backslash to the next byte if it escapes it.
func (b *valueBuilder) add(literal excerpt, escapes func(next byte) bool) {
	for i := 0; i < len(literal.text); i++ {
		at := literal.origins[i]
		if literal.text[i] == '\\' && i+1 < len(literal.text) && literal.origins[i+1].to > 0 && escapes(literal.text[i+1]) {
			i++
			at.to = literal.origins[i].to
		}
		b.text = append(b.text, literal.text[i])
		b.origins = append(b.origins, at)
	}
}

func (b *valueBuilder) addStandIn() {
	b.text = append(b.text, standIn...)
	b.origins = append(b.origins, make([]origin, len(standIn))...)
}
