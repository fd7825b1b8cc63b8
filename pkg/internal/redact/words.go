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
	for isVisible(sc.at(end)) && !isOneOf(sc.text[end], ";&|<>()`") {
		if c := sc.text[end]; isQuote(c) {
			closing := closingQuote(sc.text, end+1, c)
			if sc.at(closing) != c {
				break
			}
			end = closing
		}
		end++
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
		line, found := sc.lineAfter(Span{at, at})
		if !found {
			return none
		}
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
	quote := sc.at(at)
	if !isQuote(quote) {
		return none
	}
	end := closingQuote(sc.text, at+1, quote)
	if sc.at(end) != quote || sc.at(skip(sc.text, end+1, isBlank)) == ':' {
		return none
	}
	return Span{at + 1, end}
}
