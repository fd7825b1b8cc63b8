package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mvdan.cc/sh/v3/syntax"
)

// lookup returns a variable's words. It reports false if they are not known.
func (f *frame) lookup(name string) ([]Word, bool) {
	if v := f.get(name); !v.inherited {
		return v.words, true
	}
	if name == "#" {
		if count, ok := f.argumentCount(); ok {
			return count, true
		}
	}
	text := ""
	switch name {
	case "HOME":
		text = f.env.Home
	case "USER", "LOGNAME":
		text = f.user()
	case "PWD":
		text = f.dir()
	case "OLDPWD":
		text = knownText(f.get(keyOldDir))
	case "IFS":
		text = blanks
	case "?", "$", "!", "#", "RANDOM", "SRANDOM", "SECONDS", "LINENO", "UID", "EUID", "PPID", "BASHPID", "EPOCHSECONDS", "PIPESTATUS":
		return []Word{number("$" + name)}, true
	}
	return []Word{Lit(text)}, text != ""
}

func (f *frame) inheritedWord(name, spelling string) Word {
	return unknown(Part{Kind: Variable, Name: name, Text: spelling, NonEmpty: In(name, "HOME PWD") || slices.Contains(f.tested, name)})
}

// elements returns all words of an array, or the positional parameters.
func (f *frame) elements(name, spelling string) []Word {
	words, known := f.lookup(name)
	if !known {
		return []Word{f.inheritedWord(name, spelling).splitting(true)}
	}
	f.spend(len(words) * wordCost)
	words = slices.Clone(words)
	for i := range words {
		words[i] = f.readFrom(name, words[i])
	}
	return words
}

// valueOf returns what $name expands to.
func (f *frame) valueOf(name, spelling string) Word {
	w, _ := f.element(name, 0, spelling)
	return w
}

// element returns one word of an array, which for a string is the 0th.
func (f *frame) element(name string, index int, spelling string) (w Word, set bool) {
	key := name
	if n, err := strconv.Atoi(name); err == nil && n > 0 {
		key, index = keyArgs, n-1
	}
	words, known := f.lookup(key)
	if !known {
		return f.inheritedWord(name, spelling), true
	}
	for i, w := range words {
		f.spend(1)
		switch many := w.several(); {
		case i == index && !w.Splits, many && i == len(words)-1:
			return f.readFrom(name, oneOf(w)), true
		case many:
			return opaque(spelling), true
		}
	}
	return Lit(""), false
}

// readFrom notes in the unknown parts of w which variable held them.
func (f *frame) readFrom(name string, w Word) Word {
	if w.Known {
		return w
	}
	f.spend(len(w.Parts) * wordCost)
	w.Parts = slices.Clone(w.Parts)
	for i := range w.Parts {
		if part := &w.Parts[i]; part.Kind != Literal {
			part.NonEmpty = part.NonEmpty || len(w.Parts) == 1 && slices.Contains(f.tested, name)
			if part.Kind != Variable && syntax.ValidName(name) {
				part.Name = name
			}
		}
	}
	return w
}

func (e *expansion) parameter(p *syntax.ParamExp, quoted bool) {
	if e.zsh {
		e.zshParameter(p, quoted)
		return
	}
	spelling := e.source.spelling(p)
	if p.Param == nil {
		e.doubt("an expansion has no name")
		e.add(opaque(spelling), quoted)
		return
	}
	e.noteZshParameter(p, spelling, quoted)
	words, all, set := e.selected(p, spelling)
	switch {
	case p.Length:
		e.add(number(spelling), true)
		return
	case p.Excl && (all != "" || p.Names != 0): // a list of subscripts or of names
		words = []Word{opaque(spelling).splitting(true)}
	case p.Excl:
		words = []Word{e.indirect(words[0], spelling)}
	}
	words, added := e.operate(p, words, all != "", set, quoted, spelling)
	if added {
		return
	}
	if all == "*" && quoted || !e.split {
		separator := " "
		if all == "*" {
			separator = e.separators()
		}
		e.add(Join(words, separator[:min(1, len(separator))]), true)
		return
	}
	for i, w := range words {
		if i > 0 {
			e.endWord()
		}
		e.add(w, quoted)
	}
}

// selected returns the words that the name and subscript pick. all is @ or *
// if they pick the whole array.
func (e *expansion) selected(p *syntax.ParamExp, spelling string) (words []Word, all string, set bool) {
	name, index := p.Param.Value, 0
	if name == "@" || name == "*" {
		name, all = keyArgs, name
	} else if p.Index != nil {
		if w, ok := p.Index.(*syntax.Word); ok && In(w.Lit(), "@ *") {
			all = w.Lit()
		} else if index, ok = e.integer(p.Index); !ok || index < 0 {
			words = append([]Word{opaque(spelling)}, e.elements(name, spelling)...)
			if len(words) > maxValues {
				words[0] = dropped(words[0])
			}
			return []Word{oneOf(words[e.turn.choose(min(len(words), maxValues))])}, "", true
		}
	}
	if all != "" {
		words = e.elements(name, spelling)
		return words, all, len(words) > 0
	}
	w, set := e.element(name, index, spelling)
	return []Word{w}, "", set
}

// indirect returns the value of the variable that a word names, as in ${!name}.
func (e *expansion) indirect(name Word, spelling string) Word {
	if name.Known && syntax.ValidName(name.Text) {
		return e.valueOf(name.Text, spelling)
	}
	e.doubt("a variable's name is not known")
	return opaque(spelling)
}

// operate applies the operators that bash and zsh share to a parameter's words. It reports true if it has added an operand
// in their place, as ${x:-y} may.
func (e *expansion) operate(p *syntax.ParamExp, words []Word, array, set, quoted bool, spelling string) (result []Word, added bool) {
	switch {
	case p.Slice != nil:
		return e.slice(p, words, array, spelling), false
	case p.Repl != nil || p.Exp != nil && p.Exp.Op > syntax.AssignUnsetOrNull:
		return e.edit(p, words, spelling), false
	case p.Exp != nil:
		return e.fallback(p, words, set, quoted, spelling)
	}
	return words, false
}

// fallback handles ${x:-y}, ${x:=y}, ${x:+y} and ${x:?}. It reports true if it
// has added the operand, and else returns the words to add.
func (e *expansion) fallback(p *syntax.ParamExp, words []Word, set, quoted bool, spelling string) ([]Word, bool) {
	op := p.Exp.Op.String()
	colon, kind, name := op[0] == ':', op[len(op)-1], p.Param.Value
	w := Join(words, " ")
	present := set && (!colon || w.Text != "")
	sure := w.Known || !w.MayBeEmpty()
	if !sure && colon && len(words) == 1 && kind != '+' {
		w = withText(w)
		words = []Word{w}
	}
	use := present == (kind == '+')
	switch {
	case kind == '?':
		use = false
	case sure:
	case kind == '+':
		words = []Word{opaque(spelling)}
		use = p.Exp.Word != nil && p.Exp.Word.Lit() == "" && e.turn.choose(2) == 1
	default:
		use = e.turn.choose(2) == 1
	}
	if !sure {
		e.turn.skipped++
		defer func() { e.turn.skipped-- }()
	}
	plain := p.Index == nil && !p.Excl && syntax.ValidName(name)
	switch {
	case use && kind == '=':
		words = []Word{e.word(p.Exp.Word)}
		e.listAssign(name, words[0])
		if plain {
			e.set(name, scalar(words[0]))
		} else {
			e.doubt("an expansion assigns to an array")
		}
		return words, false
	case use:
		e.addOperand(p.Exp.Word, quoted)
		return nil, true
	default:
		e.word(p.Exp.Word) // for the commands in it
		if plain && !sure && (kind == '?' || kind == '=') {
			e.set(name, scalar(w))
		}
	}
	return words, false
}

func (e *expansion) addOperand(node *syntax.Word, quoted bool) {
	e.b.started = e.b.started || quoted
	if node == nil {
		return
	}
	parts, was := node.Parts, e.operand
	if e.operand = true; !quoted {
		parts = e.tilde(parts)
	}
	e.parts(parts, quoted)
	e.operand = was
}

// changed returns a word for the result of an edit of w that can't be worked out. The word still says where w came from.
func changed(w Word, spelling string) Word {
	var b builder
	for _, part := range w.Parts {
		if part.Kind == Variable || part.Kind == Substitution || part.Kind == Operand {
			if part.NonEmpty, part.Temporary = false, ""; !b.started {
				part.Text = spelling
			}
			b.part(part)
		}
	}
	if !b.started {
		b.part(Part{Kind: Opaque, Text: spelling, dropped: isDropped(w)})
	}
	b.splits = w.Splits
	return b.take()
}

func (e *expansion) slice(p *syntax.ParamExp, words []Word, array bool, spelling string) []Word {
	offset, known := e.integer(p.Slice.Offset)
	length, bounded := MaxExpansion, true
	if p.Slice.Length != nil {
		length, bounded = e.integer(p.Slice.Length)
	}
	if array && p.Index == nil { // $0 comes first
		offset--
	}
	w := Join(words, " ")
	e.spend(len(w.Text))
	switch {
	case !known || !bounded || offset < 0 || length < 0 || w.Glob || w.Splits:
	case array:
		words = words[min(offset, len(words)):]
		return words[:min(length, len(words))]
	case w.Known && utf8.RuneCountInString(w.Text) == len(w.Text):
		text := w.Text[min(offset, len(w.Text)):]
		return []Word{Lit(text[:min(length, len(text))])}
	}
	return []Word{changed(w, spelling).splitting(array)}
}

// edit handles ${x%y}, ${x/y/z}, ${x^^} and their kin.
func (e *expansion) edit(p *syntax.ParamExp, words []Word, spelling string) []Word {
	var node *syntax.Word
	op, with := "/", Lit("")
	if p.Repl != nil {
		if node, with = p.Repl.Orig, e.word(p.Repl.With); p.Repl.All {
			op = "//"
		}
	} else {
		node, op = p.Exp.Word, p.Exp.Op.String()
	}
	pattern := e.word(node)
	if op == "@" && pattern.Text == "P" {
		e.doubt("a variable is expanded as a prompt")
	}
	// Quotes are gone from the pattern, so wildcards are trusted only if it had none.
	exact := pattern.Known && with.Known && !pattern.Glob && !with.Glob &&
		(!strings.ContainsAny(pattern.Text, `*?[\(`) || node.Lit() == pattern.Text && !strings.ContainsAny(pattern.Text, `[\(`))
	for i, w := range words {
		text, ok := "", false
		if exact && w.Known && !w.Glob {
			text, ok = e.edited(w.Text, op, pattern.Text, with.Text)
		}
		if words[i] = Lit(text); !ok {
			words[i] = changed(Join([]Word{w, with}, ""), spelling)
		}
	}
	return words
}

func (a *analysis) edited(text, op, pattern, with string) (string, bool) {
	switch op {
	case "^^":
		return strings.ToUpper(text), pattern == ""
	case ",,":
		return strings.ToLower(text), pattern == ""
	case "/", "//":
		if pattern == "" || strings.ContainsAny(pattern, "*?#%") || strings.ContainsAny(with, `&\`) {
			return "", false
		}
		count := 1
		if op == "//" {
			count = strings.Count(text, pattern)
		}
		a.spend(len(text) + count*len(with))
		return strings.Replace(text, pattern, with, count), true
	case "#", "##", "%", "%%":
		return a.trimmed(text, op, pattern)
	}
	return "", false
}

func (a *analysis) trimmed(text, op, pattern string) (string, bool) {
	const longest = 512 // every cut is tried
	if len(text) > longest || len(pattern) > longest {
		return "", false
	}
	a.spend(len(text) * len(text) * (1 + len(pattern)) / partCost)
	// In these patterns, unlike path.Match's, a wildcard matches a slash.
	flat, pattern := strings.ReplaceAll(text, "/", "\x00"), strings.ReplaceAll(pattern, "/", "\x00")
	for n := range len(text) + 1 {
		if len(op) == 2 {
			n = len(text) - n
		}
		removed, kept := flat[:n], text[n:]
		if op[0] == '%' {
			removed, kept = flat[len(text)-n:], text[:len(text)-n]
		}
		if matched, _ := path.Match(pattern, removed); matched && utf8.ValidString(kept) {
			return kept, true
		}
	}
	return text, true
}
