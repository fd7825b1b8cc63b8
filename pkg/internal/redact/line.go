package redact

import (
	"iter"
	"strings"
)

// lineAt returns the line that holds the byte at the given offset, without its break.
func (sc *scanner) lineAt(at int) Span {
	if at < sc.line.Start || at >= sc.line.End {
		sc.line = Span{len(withoutTail(sc.text[:at], isInLine)), skip(sc.text, at, isInLine)}
	}
	return sc.line
}

func isInLine(c byte) bool { return c > '\r' || !isBreak(c) }

// lineAfter returns the line that follows the given one. After the last, it is empty and at the end of the text.
func (sc *scanner) lineAfter(line Span) Span {
	start := min(line.End+1, len(sc.text))
	if sc.at(line.End) == '\r' && sc.at(start) == '\n' {
		start++
	}
	return Span{start, skip(sc.text, start, isInLine)}
}

// lineBefore returns the line that the given one follows. Before the first, it is empty.
func (sc *scanner) lineBefore(line Span) Span {
	end := max(line.Start-1, 0)
	if sc.at(end) == '\n' && sc.at(end-1) == '\r' {
		end--
	}
	return Span{len(withoutTail(sc.text[:end], isInLine)), end}
}

// linesBelow yields the lines that follow the given one.
func (sc *scanner) linesBelow(line Span) iter.Seq[Span] {
	return func(yield func(Span) bool) {
		for next := sc.lineAfter(line); next.Start < len(sc.text) && yield(next); {
			next = sc.lineAfter(next)
		}
	}
}

// content returns a line without its margin and the blanks at its ends, and how
// far it is indented.
func (sc *scanner) content(line Span) (content Span, indent int) {
	text := sc.slice(line)
	left := margin(text)
	start := skip(text, left, isBlank)
	return Span{line.Start + start, line.Start + max(start, len(strings.TrimRight(text, blanks)))}, start - left
}

// nextContent returns the content of the first line after the given one that has any.
func (sc *scanner) nextContent(line Span) Span {
	for line := range sc.linesBelow(line) {
		if content, _ := sc.content(line); content.Start < content.End {
			return content
		}
	}
	return Span{}
}

// margin returns the length of what a tool printed before a line of a file: a
// path and line number, a service's name, a diff's sign.
func margin(line string) int {
	line = clip(line, reach)
	if strings.HasPrefix(line, bom) {
		return len(bom) + margin(line[len(bom):])
	}
	start := skip(line, 0, isBlank)
	if end := skip(line, start, isDigit); end > start {
		end = skip(line, end, func(c byte) bool { return c == ' ' })
		for _, rule := range [...]string{":", "-", "\t", "|", "→", "│"} {
			if strings.HasPrefix(line[end:], rule) {
				return end + len(rule)
			}
		}
	}
	word := head(line, func(c byte) bool { return isName(c) || c == '/' || c == '@' })
	if end := skip(line, len(word)+1, isDigit); byteAt(line, len(word)) == ':' && end > len(word)+1 && byteAt(line, end) == ':' {
		return end + 1
	}
	if path := strings.TrimRight(word, "-"); path != "" && path != word && isBlank(byteAt(line, len(word))) {
		return len(path) + 1 // a line of grep's context, without its number
	}
	for i := len(word) - 1; i > 0; i-- {
		number := tail(word[:i], isDigit)
		if dash := i - len(number) - 1; word[i] == '-' && number != "" && dash > 0 && word[dash] == '-' &&
			strings.ContainsAny(word[:dash], "./") {
			return i + 1
		}
	}
	if bar := skip(line, len(word), isBlank); word != "" && bar > len(word) && strings.HasPrefix(line[bar:], "| ") {
		return bar + 2
	}
	// "- " starts an item of a list, where a diff's "-" stands before an indent or a key.
	if c := byteAt(line, 0); c == '+' || c == '-' && byteAt(line, 1) != '-' && (byteAt(line, 1) != ' ' || byteAt(line, 2) == ' ') {
		return 1
	}
	return 0
}

// block returns the lines after the given one that are indented further than
// indent, from their first visible byte to their last.
func (sc *scanner) block(line Span, indent int) Span {
	block := Span{line.End, line.End}
	for line := range sc.linesBelow(line) {
		content, depth := sc.content(line)
		if content.Start == content.End {
			continue
		}
		if depth+signWidth(sc.slice(line)) <= indent {
			break
		}
		if block.Start == block.End {
			block.Start = content.Start
		}
		block.End = content.End
	}
	return block
}

// signWidth is 1 for a line that a diff adds or removes. Its sign takes the column
// that is a space in the unchanged lines around it.
func signWidth(line string) int {
	if margin(strings.TrimPrefix(line, bom)) == 1 {
		return 1
	}
	return 0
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
	lead = lead[pathSize(lead):]
	words := strings.Trim(lead, " \t-+<>#;")
	return len(lead), words == "" || words == "export"
}

// pathSize returns the length of the "path:" that grep prints without line numbers. margin does not count it, because a dotted key
// such as db.url: looks just the same.
func pathSize(lead string) int {
	if end := skip(lead, 0, func(c byte) bool { return isName(c) || c == '/' }); byteAt(lead, end) == ':' &&
		strings.ContainsAny(lead[:end], "./") {
		return end + 1
	}
	return 0
}

// firstOn returns the offset of a line's content, past a path that grep put before it.
func (sc *scanner) firstOn(line Span) int {
	content, _ := sc.content(line)
	if content.Start > line.Start {
		return content.Start
	}
	return skip(sc.text, line.Start+pathSize(sc.after(line.Start)), isBlank)
}

// withoutMargins returns the text of s, less the margin of each line that starts in it.
func (sc *scanner) withoutMargins(s Span) string {
	var text strings.Builder
	for at := s.Start; at < s.End; {
		if isBreak(sc.at(at - 1)) {
			at += margin(sc.text[at:s.End])
		}
		end := min(skip(sc.text[:s.End], at, isInLine)+1, s.End)
		text.WriteString(strings.TrimSuffix(sc.text[at:end], "\r"))
		at = end
	}
	return text.String()
}

// isRemoved reports whether a diff removes the given line.
func (sc *scanner) isRemoved(line Span) bool {
	text := sc.slice(line)
	return signWidth(text) == 1 && strings.TrimPrefix(text, bom)[0] == '-'
}
