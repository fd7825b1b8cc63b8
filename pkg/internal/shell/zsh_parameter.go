package shell

import (
	"cmp"
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// pathModifiers are the letters of zsh's modifiers that work on a path, as :h does in $PWD:h.
const pathModifiers = "htreaAP"

// shortForm reads what follows a parameter without braces, where bash sees plain text. It returns the parameter with
// any modifiers, and the text that is left. For bash's reading it only notes that zsh would differ.
func (e *expansion) shortForm(part syntax.WordPart, next *syntax.Lit) (syntax.WordPart, *syntax.Lit) {
	if lit, ok := part.(*syntax.Lit); ok && lit.Value == "$" && strings.IndexAny(next.Value, "=~^") == 0 {
		e.asZsh()
	}
	p, ok := part.(*syntax.ParamExp)
	if !ok || !p.Short {
		return part, next
	}
	if strings.HasPrefix(next.Value, "[") {
		e.asZsh()
	}
	modified, text := *p, next.Value
	for len(text) > 1 && text[0] == ':' && strings.IndexByte(pathModifiers, text[1]) >= 0 &&
		(len(text) == 2 || !syntax.ValidName(text[1:3])) && e.asZsh() {
		modified.Modifiers, text = append(modified.Modifiers, &syntax.Lit{Value: text[1:2]}), text[2:]
	}
	if text == next.Value {
		return part, next
	}
	return &modified, &syntax.Lit{Value: text}
}

// noteZshParameter notes a parameter that bash's reading has met, if zsh would expand it to something else.
func (e *expansion) noteZshParameter(p *syntax.ParamExp, spelling string, quoted bool) {
	name := p.Param.Value
	differs := In(name, "argv mapfile commands")
	if p.Slice != nil {
		_, after, _ := strings.Cut(spelling, ":")
		differs = differs || strings.IndexAny(after, pathModifiers+"clqQsugfF") == 0 && !syntax.ValidName(after[:min(2, len(after))]) ||
			strings.HasPrefix(after, "gs") || strings.IndexAny(after, "ht") == 0 && strings.IndexAny(after[1:], "123456789") == 0
	}
	if v := e.visible(name); v != nil && !p.Length && !Mentions(spelling, "[@] [*]") {
		differs = differs || slices.ContainsFunc(v.values, func(v value) bool {
			// zsh counts from 1, takes $array for all of it, and does not split a path at its spaces.
			return v.array || !quoted && e.split && len(v.words) == 1 && name != keyArgs &&
				strings.HasPrefix(v.words[0].Text, "/") && strings.Contains(v.words[0].Text, " ")
		})
	}
	if differs {
		e.asZsh()
	}
}

// zshParameter is parameter for zsh's reading.
func (e *expansion) zshParameter(p *syntax.ParamExp, quoted bool) {
	words, added := e.zshWords(p, quoted)
	if added {
		return
	}
	if p.RcExpand == syntax.OptOn && len(words) > 1 { // each word gets the text around the expansion
		words = []Word{pick(e.frame, words, "each word of a long array")}
	}
	for i, w := range words {
		if i > 0 {
			e.endWord()
		}
		// A known value is neither split nor globbed, unless the expansion asks for that.
		if w.Text != "" || quoted {
			e.add(w, quoted || w.Known && p.GlobSubst != syntax.OptOn)
		}
	}
}

// zshWords returns the words of an expansion, or reports that it has added its operand instead, as ${x:-y} may.
func (e *expansion) zshWords(p *syntax.ParamExp, quoted bool) (words []Word, added bool) {
	spelling := e.source.spelling(p)
	flags, separators := parameterFlags(p)
	words, array := e.zshValue(p, spelling)
	if strings.Contains(flags, "P") && len(words) > 0 {
		words = []Word{e.indirect(words[0], spelling)}
	}
	for _, subscript := range append([]syntax.ArithmExpr{p.Index}, p.Subscripts...) {
		if subscript != nil {
			words, array = e.subscripted(words, array, subscript, spelling)
		}
	}
	named := *p
	named.Param = cmp.Or(p.Param, &syntax.Lit{Value: "_"})
	switch {
	case p.Length || p.IsSet:
		return []Word{number(spelling)}, false
	case strings.Contains(flags, "t"):
		return []Word{opaque(spelling)}, false
	case p.Exp != nil && p.Exp.Op >= syntax.MatchEmpty && p.Exp.Op <= syntax.ArrayIntersect: // any of the words may be left
		e.word(p.Exp.Word)
		e.doubt("an expansion filters its words")
	default:
		if words, added = e.operate(&named, words, array, len(words) > 0, quoted, spelling); added {
			return nil, true
		}
	}
	var modifiers []string
	for _, modifier := range p.Modifiers {
		modifiers = append(modifiers, modifier.Value)
	}
	for i := range words {
		words[i] = e.modified(words[i], modifiers, spelling)
	}
	separate := strings.Contains(flags, "@") || strings.Contains(spelling, "[@]") || named.Param.Value == "@"
	if joiner, joins := separators['j']; joins || !e.split || quoted && !separate {
		if !joins {
			joiner = " "
		}
		words = []Word{Join(words, joiner)}
	}
	if p.Split == syntax.OptOn {
		flags += "z"
	}
	return e.flagged(words, flags, separators['s'], spelling), false
}

// zshValue returns the words of the parameter itself, and whether they are an array's.
func (e *expansion) zshValue(p *syntax.ParamExp, spelling string) (words []Word, array bool) {
	if p.NestedParam != nil {
		inner := expansion{frame: e.frame, split: true}
		inner.part(p.NestedParam, false)
		inner.endWord()
		return inner.words, len(inner.words) != 1 || inner.words[0].several()
	}
	if p.Param == nil {
		return []Word{Lit("")}, false
	}
	name := p.Param.Value
	key, _ := p.Index.(*syntax.Word)
	switch {
	case In(name, "@ * argv"):
		return e.elements(keyArgs, spelling), true
	case name == "mapfile" && key != nil:
		return []Word{e.outputOf(spelling, "cat", e.word(key))}, true
	case name == "commands" && key != nil:
		return []Word{e.outputOf(spelling, "which", e.word(key))}, true
	case e.get(name).array:
		return e.elements(name, spelling), true
	}
	if w, set := e.element(name, 0, spelling); set {
		return []Word{w}, false
	}
	return nil, false
}

// subscripted picks words of an array, or characters of a string. Both count from 1, or back from -1.
func (e *expansion) subscripted(words []Word, array bool, subscript syntax.ArithmExpr, spelling string) ([]Word, bool) {
	text := ""
	if node, ok := subscript.(*syntax.Word); ok {
		text = e.word(node).Text
	} else {
		e.doubt("a subscript has flags")
	}
	if In(text, "@ *") || len(words) == 0 {
		return words, array
	}
	first, last, isRange := strings.Cut(text, ",")
	from, err1 := strconv.Atoi(first)
	to, err2 := strconv.Atoi(cmp.Or(last, first))
	span := func(n int) (int, int) {
		if from < 0 {
			from += n + 1
		}
		if to < 0 {
			to += n + 1
		}
		end := min(max(to, 0), n)
		return min(max(from-1, 0), end), end
	}
	switch known := err1 == nil && err2 == nil; {
	case !array && known && words[0].Known && !words[0].Glob:
		letters := []rune(words[0].Text)
		start, end := span(len(letters))
		return []Word{Lit(string(letters[start:end]))}, false
	case !array:
		return []Word{changed(words[0], spelling)}, false
	case known && !slices.ContainsFunc(words, Word.several):
		start, end := span(len(words))
		return words[start:end], isRange
	case isRange:
		return words, true
	}
	return []Word{oneOf(pick(e.frame, words, "each word that a subscript may pick"))}, false
}

// parameterFlags returns the letters of ${(flags)x}, and the text given to those that take one, as in s:,:.
func parameterFlags(p *syntax.ParamExp) (letters string, texts map[byte]string) {
	if p.Flags == nil {
		return "", nil
	}
	texts = map[byte]string{}
	for rest := p.Flags.Value; rest != "" && len(letters) < wordCost; {
		letter := rest[0]
		letters, rest = letters+rest[:1], rest[1:]
		if strings.IndexByte("sjlrZIg_", letter) >= 0 && rest != "" {
			texts[letter], rest, _ = strings.Cut(rest[1:], closerOf(rest[0]))
		}
	}
	return letters, texts
}

// flagged applies the flags that split or rewrite words.
func (e *expansion) flagged(words []Word, flags, separator, spelling string) (result []Word) {
	for _, w := range words {
		e.spend(wordCost + len(w.Text))
		if strings.ContainsAny(flags, "e%") {
			e.runQuoted(w)
		}
		pieces := []string{w.Text}
		switch {
		case strings.Trim(flags, "@PjsfzLUoOuniakvAMQ") != "" || !w.Known && strings.ContainsAny(flags, "LU"):
			result = append(result, changed(w, spelling))
			continue
		case !w.Known:
			result = append(result, w.splitting(w.Splits || strings.ContainsAny(flags, "sfz")))
			continue
		case !e.split:
		case strings.Contains(flags, "s"):
			pieces = strings.Split(w.Text, separator)
		case strings.Contains(flags, "f"):
			pieces = strings.Split(w.Text, "\n")
		case strings.Contains(flags, "z"):
			pieces = strings.Fields(w.Text)
		}
		for _, w.Text = range pieces {
			e.spend(wordCost)
			if strings.Contains(flags, "L") {
				w.Text = strings.ToLower(w.Text)
			} else if strings.Contains(flags, "U") {
				w.Text = strings.ToUpper(w.Text)
			}
			result = append(result, w)
		}
	}
	return result
}

// modified applies modifiers such as h, t2 and s/old/new/ to a word.
func (f *frame) modified(w Word, modifiers []string, spelling string) Word {
	for _, modifier := range modifiers {
		f.spend(wordCost + len(w.Text))
		if Mentions(modifier, "$( `") {
			f.runQuoted(f.source.fill(modifier))
		}
		if !w.Known && In(modifier, "a A P") {
			continue
		}
		text, ok := f.modify(w, modifier)
		if !ok || !w.Known {
			return changed(w, spelling)
		}
		w.Text, w.Glob = text, w.Glob && strings.ContainsAny(text, "*?[")
	}
	return w
}

func (f *frame) modify(w Word, modifier string) (string, bool) {
	text := w.Text
	kind := strings.TrimRight(modifier, "0123456789")
	count, _ := strconv.Atoi(modifier[len(kind):])
	names := strings.Split(strings.TrimRight(text, "/"), "/")
	switch {
	case kind == "h" && count == 0:
		return dirname(text), true
	case kind == "h":
		return cmp.Or(strings.Join(names[:min(count, len(names))], "/"), "/"), true
	case kind == "t":
		return strings.Join(names[max(len(names)-max(count, 1), 0):], "/"), true
	case kind == "r":
		return strings.TrimSuffix(text, path.Ext(text)), true
	case kind == "e":
		return strings.TrimPrefix(path.Ext(text), "."), true
	case In(kind, "a A P"):
		return resolve(f.dir(), w)
	case kind == "l":
		return strings.ToLower(text), true
	case kind == "u":
		return strings.ToUpper(text), true
	case In(kind, "q Q"):
		return text, !strings.ContainsAny(text, ` '"\`)
	}
	op := "/"
	if rest, everywhere := strings.CutPrefix(modifier, "g"); everywhere {
		op, modifier = "//", rest
	}
	if len(modifier) < 2 || modifier[0] != 's' || strings.Contains(modifier, "$") {
		return "", false
	}
	old, with, _ := strings.Cut(modifier[2:], modifier[1:2])
	return f.edited(text, op, old, strings.TrimSuffix(with, modifier[1:2]))
}
