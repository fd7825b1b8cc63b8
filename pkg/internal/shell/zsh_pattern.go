package shell

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// programPath expands zsh's =name to what $(which name) would give. It reports false for any other word.
func (e *expansion) programPath(text string) bool {
	name, ok := strings.CutPrefix(text, "=")
	if !ok || name == "" || !syntax.ValidName(name[:1]) || strings.ContainsAny(name, "=/*?[") || !e.asZsh() {
		return false
	}
	e.words = append(e.words, e.outputOf(text, "which", Lit(name)))
	return true
}

// outputOf lists a command that an expansion of zsh's stands for, and returns its output.
func (f *frame) outputOf(spelling, program string, arg Word) Word {
	stream := &Stream{Kind: Capture}
	f.connected(1, stream).runAs(program, arg)
	return unknown(Part{Kind: Substitution, Text: spelling, From: stream, NonEmpty: true})
}

// exclusions rewrites zsh's ^name and *~name in the arguments of a command as bash would spell them. They need the option
// extendedglob, which many people set. Elsewhere ^ is an everyday character, so unless the line sets the option it is
// read so only for a program that is given nothing but files.
func (f *frame) exclusions(nodes []*syntax.Word) []*syntax.Word {
	onlyFiles := slices.ContainsFunc(nodes[:min(2, len(nodes))], func(node *syntax.Word) bool {
		lit, _ := loneLit(node)
		return In(lit, "rm mv cp trash cat head tail")
	})
	carets, cloned := onlyFiles || f.vars[keyExtendedGlob] != nil, false
	for i, node := range nodes {
		for j, part := range node.Parts {
			lit, ok := part.(*syntax.Lit)
			if !ok {
				continue
			}
			kept, _, excludes := strings.Cut(lit.Value, "*~")
			excludes = excludes && (!strings.HasSuffix(lit.Value, "*~") || j+1 < len(node.Parts))
			if at := strings.IndexByte(lit.Value, '^'); carets && (at == 0 && j == 0 || at > 0 && lit.Value[at-1] == '/') {
				kept, excludes = lit.Value[:at], true
			}
			if excludes && f.asZsh() {
				if !cloned { // a loop expands the same nodes again
					nodes, cloned = slices.Clone(nodes), true
				}
				nodes[i] = &syntax.Word{Parts: append(slices.Clip(node.Parts[:j]), &syntax.Lit{Value: kept + "*"})}
				break
			}
		}
	}
	return nodes
}

// zshPattern takes the qualifiers off the end of a word, and rewrites its groups, such as (a|b), as braces.
func (e *expansion) zshPattern(node *syntax.Word) (*syntax.Word, qualifiers) {
	var q qualifiers
	var parts []syntax.WordPart
	for i, part := range node.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			parts = append(parts, part)
			continue
		}
		text := lit.Value
		if inside, isGroup := strings.CutPrefix(text, "("); isGroup {
			inside = strings.TrimSuffix(inside, ")")
			if Mentions(inside, "$( `") {
				e.runQuoted(e.source.fill(inside))
			}
			bare := i > 0 && i == len(node.Parts)-1 && !strings.HasPrefix(inside, "#") && !hasUnquotedBar(inside)
			if list, marked := strings.CutPrefix(inside, "#q"); marked || bare {
				q = parseQualifiers(list)
				continue
			}
			if text = asBraces(text); strings.ContainsAny(text, `$'"`) {
				e.doubt("a pattern has an expansion")
			}
		}
		if before, rest, found := strings.Cut(text, "<"); found && !strings.HasSuffix(before, `\`) { // a range of numbers
			_, after, _ := strings.Cut(rest, ">")
			text = before + "[0-9]*" + after
		}
		parts = append(parts, &syntax.Lit{Value: strings.ReplaceAll(text, "***/", "**/")})
	}
	return &syntax.Word{Parts: parts}, q
}

func hasUnquotedBar(text string) bool {
	for i := 0; i < len(text); i++ {
		switch text[i] {
		case '\'', '"':
			i += quotedLength(text[i+1:], text[i]) + 1
		case '|':
			return true
		}
	}
	return false
}

// asBraces turns (a|b) into {a,b}, and (a) into a. Flags such as (#i) are dropped.
func asBraces(group string) string {
	if strings.HasPrefix(group, "(#") {
		return ""
	}
	text := []byte(group)
	var open []int
	for i, c := range text {
		switch {
		case c == '(':
			open, text[i] = append(open, i), 0
		case len(open) == 0:
		case c == '|':
			text[open[len(open)-1]], text[i] = '{', ','
		case c == ')':
			if text[i] = 0; text[open[len(open)-1]] == '{' {
				text[i] = '}'
			}
			open = open[:len(open)-1]
		}
	}
	return strings.ReplaceAll(string(text), "\x00", "")
}

// qualifiers are what follows a pattern in parentheses, as in *(.m+7).
type qualifiers struct {
	// dots says that a wildcard matches hidden names too.
	dots bool
	// some says that only some matches are kept: by age, size, position or a rare type.
	some bool
	// code is run for each match, and each of prefixes is put before each as a word of its own.
	code, prefixes []string
	modifiers      []string
}

func parseQualifiers(list string) (q qualifiers) {
	all, some, negated := false, false, false
	// delimited takes an argument such as :text: or {text}.
	delimited := func() (text string) {
		list = strings.Trim(list, `'"`)
		if list == "" {
			return ""
		}
		text, list, _ = strings.Cut(list[1:], closerOf(list[0]))
		if len(text) > 1 && strings.IndexByte(`'"`, text[0]) >= 0 && text[0] == text[len(text)-1] {
			return text[1 : len(text)-1]
		}
		return text
	}
	for list != "" {
		letter := list[0]
		switch list = list[1:]; letter {
		case 'D':
			q.dots = true
		case '^':
			negated = !negated
		case ',': // either list may match
			all, some, negated = all || !some, false, false
		case 'e':
			q.code = append(q.code, delimited())
		case '+':
			rest := strings.TrimLeftFunc(list, func(r rune) bool { return syntax.ValidName("_" + string(r)) })
			q.code, list = append(q.code, list[:len(list)-len(rest)]), rest
		case 'P':
			q.prefixes = append(q.prefixes, delimited())
		case 'o', 'O':
			if list != "" && list[0] != 'e' && list[0] != '+' {
				list = list[1:]
			}
		case 'u', 'g', 'f':
			if rest := strings.TrimLeft(list, "0123456789=+-?"); rest != list {
				list = rest
			} else {
				delimited()
			}
		case 'a', 'm', 'c', 'L', 'l', 'Y':
			some, list = true, strings.TrimLeft(strings.TrimLeft(list, "MwhmsdkKpPgGtT"), "+-0123456789")
		case '[':
			var span string
			span, list, _ = strings.Cut(list, "]")
			some = some || span != "1,-1"
		case '@', '=', 'p', '%', '*':
			some = some || !negated
		case 'F':
			some = some || negated
		case ':':
			q.modifiers, list = strings.Split(list, ":"), ""
		}
	}
	q.some = some && !all
	return q
}

func closerOf(opener byte) string {
	if at := strings.IndexByte("([{<", opener); at >= 0 {
		return ")]}>"[at : at+1]
	}
	return string(opener)
}

// qualified applies qualifiers to the patterns that they follow.
func (e *expansion) qualified(patterns []Word, q qualifiers) (words []Word) {
	for _, prefix := range q.prefixes {
		words = append(words, Lit(prefix))
	}
	for _, w := range patterns {
		e.spend(wordCost + len(w.Text))
		w.Some = w.Some || q.some && w.Glob
		matches := []Word{w}
		if dir, name := path.Split(w.Text); q.dots && w.Known && w.Glob && strings.HasPrefix(name, "*") {
			w.Text = dir + "." + name
			matches = append(matches, w)
		}
		for _, match := range matches {
			for _, code := range q.code {
				e.doubt("a pattern's qualifier runs code")
				e.subshell(func() {
					e.set("REPLY", scalar(oneOf(match)))
					e.runCode(e.source.fill(code))
				})
			}
			words = append(words, e.modified(match, q.modifiers, match.Text))
		}
	}
	return words
}
