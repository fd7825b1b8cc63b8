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
	quoted []Span // the parts of it that were in quotes
}

// value removes the quotes and escapes of a word that was parsed from e, and
// puts a stand-in for each expansion.
func (e excerpt) value(word *syntax.Word, heredoc bool) value {
	b := valueBuilder{from: e}
	b.addParts(word.Parts, func(next byte) bool { return !heredoc || next == '$' })
	return value{excerpt{string(b.text), b.origins}, b.quoted}
}

type valueBuilder struct {
	from    excerpt
	text    []byte
	origins []origin
	quoted  []Span
}

// addParts appends the parts of a word or of a double-quoted string. escapes says which bytes a backslash escapes there.
func (b *valueBuilder) addParts(parts []syntax.WordPart, escapes func(next byte) bool) {
	for _, part := range parts {
		source, start := b.from.source(part), len(b.text)
		switch part := part.(type) {
		case *syntax.Lit:
			b.add(source, escapes)
		case *syntax.SglQuoted:
			body := source.slice(strings.IndexByte(source.text, '\'')+1, len(source.text)-1)
			b.add(body, func(next byte) bool { return part.Dollar && next == '\'' })
			b.quoted = append(b.quoted, Span{start, len(b.text)})
		case *syntax.DblQuoted:
			b.addParts(part.Parts, func(next byte) bool { return isOneOf(next, "$`\"\\") })
			b.quoted = append(b.quoted, Span{start, len(b.text)})
		default:
			b.text, b.origins = append(b.text, standIn...), append(b.origins, make([]origin, len(standIn))...)
		}
	}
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
