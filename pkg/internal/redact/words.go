package redact

import "strings"

// A commandWord is an argument of a command line that was found in a text. It is an argv.Word.
type commandWord struct {
	Span
	text string
}

func (w commandWord) String() string { return w.text }
func (w commandWord) Prefix() string { return w.text }

func (w commandWord) CutPrefix(prefix string) (commandWord, bool) {
	rest, found := strings.CutPrefix(w.text, prefix)
	return commandWord{Span{w.End - len(rest), w.End}, rest}, found
}

// shellWord returns the next word of a command, which is empty at the command's end.
func (sc *scanner) shellWord(at int) Span {
	at = skip(sc.text, at, isBlank)
	for sc.at(at) == '\\' && isSpace(sc.at(at+1)) {
		at = skip(sc.text, at+1, isSpace)
	}
	end := at
	for ; isVisible(sc.at(end)) && !isOneOf(sc.text[end], ";&|<>()`"); end++ {
		if isQuote(sc.text[end]) {
			content := sc.stringAt(end)
			if !sc.isClosed(content) {
				break
			}
			end = content.End
		}
	}
	return Span{at, end}
}

// listWord returns the text of the element that follows the one whose text ends at
// the given offset, in a list of strings or a YAML sequence. It is empty at the list's end.
func (sc *scanner) listWord(at int) Span {
	none := Span{at, at}
	if isQuote(sc.at(at)) {
		at++
	}
	comma := sc.at(at) == ','
	if comma {
		at++
	}
	if at = skip(sc.text, at, isBlank); isBreak(sc.at(at)) {
		line := sc.lineAfter(Span{at, at})
		item, isItem := strings.CutPrefix(sc.text[sc.firstOn(line):line.End], "- ")
		if isItem == comma && !sc.isRemoved(sc.lineAt(at-1)) {
			return none
		}
		if at = line.End - len(item); isItem && !isQuote(sc.at(at)) {
			return Span{at, at + lineValueSize(item)}
		}
	} else if !comma {
		return none
	}
	if !isQuote(sc.at(at)) {
		return none
	}
	if content := sc.stringAt(at); sc.isClosed(content) && !sc.isKey(content) {
		return content
	}
	return none
}
