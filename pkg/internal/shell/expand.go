package shell

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// expansion turns the parts of a word into the words that a command gets.
type expansion struct {
	*frame
	b     builder
	words []Word
	// split says that unquoted text is split and globbed, as in an argument.
	split bool
	// bracket says that the word so far has an unquoted [.
	bracket bool
	// spaced says that white space has just ended a word, so that another
	// separator after it makes no empty one.
	spaced bool
	// operand says that the parts are those of ${x:-...}, whose text splits too.
	operand bool
}

// fields expands the arguments of a command.
func (f *frame) fields(nodes []*syntax.Word) []Word {
	f.spend(len(nodes) * wordCost)
	e := expansion{frame: f, split: true, words: make([]Word, 0, len(nodes))}
	for _, node := range nodes {
		if node == nil {
			continue
		}
		switch lit, ok := loneLit(node); {
		case !ok || len(f.source.holes) > 0 || strings.ContainsAny(lit, `\~*?[{(<`):
			e.argument(node)
		case !e.programPath(lit):
			f.spend(len(lit))
			e.words = append(e.words, Lit(lit))
		}
	}
	return e.words
}

func loneLit(node *syntax.Word) (string, bool) {
	if len(node.Parts) == 1 {
		if lit, ok := node.Parts[0].(*syntax.Lit); ok {
			return lit.Value, true
		}
	}
	return "", false
}

// word expands a word that is neither split nor globbed, such as an assignment's.
func (f *frame) word(node *syntax.Word) Word {
	if node == nil {
		return Lit("")
	}
	e := expansion{frame: f}
	e.parts(e.tilde(node.Parts), false)
	return e.b.take().splitting(false)
}

func (e *expansion) endWord() {
	if e.b.started {
		if len(e.words) == cap(e.words) {
			e.spend(len(e.words) * wordCost / 2)
		}
		e.spend(partCost)
		e.words = append(e.words, e.b.take())
	}
	e.b, e.bracket = builder{}, false
}

// tilde expands a leading ~, also after NAME=, and returns the other parts.
func (e *expansion) tilde(parts []syntax.WordPart) []syntax.WordPart {
	if len(parts) == 0 {
		return nil
	}
	lit, ok := parts[0].(*syntax.Lit)
	if !ok {
		return parts
	}
	before, rest, found := strings.Cut(lit.Value, "~")
	name, assigns := strings.CutSuffix(before, "=")
	user, _, slash := strings.Cut(rest, "/")
	if !found || before != "" && (!assigns || !syntax.ValidName(name)) || !slash && len(parts) > 1 {
		return parts
	}
	var home Word
	switch {
	case user == "" || user == e.user():
		home = e.valueOf("HOME", "~")
	case In(user, "+ 0 +0"):
		home = e.valueOf("PWD", "~"+user)
	case user == "-":
		home = e.valueOf("OLDPWD", "~-")
	case syntax.ValidName(user) && e.visible(user) != nil && e.asZsh(): // a variable that holds a path names it
		home = e.valueOf(user, "~"+user)
	case user == "root":
		home = Lit("/root")
	case syntax.ValidName(strings.ReplaceAll(user, "-", "_")):
		home = Lit(path.Join("/home", user))
		if strings.HasPrefix(e.env.Home, "/Users/") {
			home = Lit(path.Join("/Users", user))
		}
	default:
		return parts
	}
	e.b.literal(before)
	e.add(home, true)
	e.part(&syntax.Lit{Value: rest[len(user):]}, false)
	return parts[1:]
}

func (e *expansion) parts(parts []syntax.WordPart, quoted bool) {
	for i := 0; i < len(parts); i++ {
		if i+1 < len(parts) {
			if next, ok := parts[i+1].(*syntax.Lit); ok {
				if part, rest := e.shortForm(parts[i], next); rest != next {
					e.part(part, quoted)
					e.part(rest, quoted)
					i++
					continue
				}
			}
		}
		e.part(parts[i], quoted)
	}
}

func (e *expansion) part(part syntax.WordPart, quoted bool) {
	e.spend(partCost)
	switch part := part.(type) {
	case *syntax.Lit:
		if quoted {
			e.text(unbackslash(part.Value, "$`\"\\"), true)
		} else {
			e.unquoted(part.Value)
		}
	case droppedSequence:
		e.add(part.word, true)
	case *syntax.SglQuoted:
		switch {
		case part.Dollar:
			text, _, _ := strings.Cut(unescape(part.Value), "\x00")
			if strings.Contains(part.Value, `\c`) {
				e.doubt("a word has a control character")
			}
			e.text(text, true)
		case quoted: // in "${x:-'a'}" the quotes are text, and what they hold is expanded
			if strings.ContainsAny(part.Value, "$`") {
				e.doubt("quotes are nested in an expansion")
			}
			e.text("'"+part.Value+"'", true)
		default:
			e.text(part.Value, true)
		}
	case *syntax.DblQuoted:
		e.b.started = e.b.started || len(part.Parts) == 0
		e.parts(part.Parts, true)
	case *syntax.ParamExp:
		e.nested(func() { e.parameter(part, quoted) })
	case *syntax.CmdSubst:
		e.add(e.substitution(part), quoted)
	case *syntax.ProcSubst:
		e.add(e.process(part), true)
	case *syntax.ArithmExp:
		e.arithmetic(part.X)
		e.add(number(e.source.spelling(part)), true)
	case *syntax.ExtGlob:
		e.asZsh() // to zsh the parentheses hold qualifiers
		if strings.ContainsAny(part.Pattern.Value, "$`<>") {
			e.doubt("a pattern has an expansion")
		}
		e.text(part.Op.String()+part.Pattern.Value+")", true)
		e.b.glob, e.b.matches = e.split, e.split
	default:
		e.doubt("a word has syntax that is not followed")
		e.add(opaque(e.source.spelling(part)), quoted)
	}
}

// unquoted adds literal text in which a backslash quotes the next character.
func (e *expansion) unquoted(text string) {
	for text != "" {
		plain, rest, escapes := strings.Cut(text, `\`)
		e.text(plain, false)
		if text = rest; escapes && rest == "" {
			e.b.literal(`\`)
		} else if escapes && !strings.HasPrefix(rest, holeOpen) {
			e.b.literal(rest[:1])
			text = rest[1:]
		}
	}
}

// text adds a piece of the source.
func (e *expansion) text(text string, quoted bool) {
	w := e.source.fill(text)
	if w.Known && !quoted && !e.operand {
		e.spend(len(text))
		e.pattern(text)
		return
	}
	e.add(w, quoted)
}

// pattern adds unquoted text, in which wildcards count.
func (e *expansion) pattern(text string) {
	if text == "" {
		return
	}
	e.b.literal(text)
	e.spaced = false
	e.bracket = e.bracket || strings.Contains(text, "[")
	if e.split && (strings.ContainsAny(text, "*?") || e.bracket && strings.LastIndex(text, "]") > strings.Index(text, "[")) {
		e.b.glob, e.b.matches = true, true
	}
}

// add adds the result of an expansion.
func (e *expansion) add(w Word, quoted bool) {
	e.spend(len(w.Text) + len(w.Parts)*4*wordCost)
	e.b.from = cmp.Or(w.from, e.b.from)
	if quoted || !e.split {
		e.b.add(w)
		e.spaced = false
		return
	}
	for _, part := range w.pieces() {
		if part.Kind == Literal {
			e.splitText(part.Text)
			continue
		}
		e.b.part(part)
		e.b.splits = e.b.splits || w.Splits || part.Kind != Number && part.Kind != Process
	}
}

const blanks = " \t\n"

// separators returns the value of IFS.
func (f *frame) separators() string {
	ifs := f.get("IFS")
	if len(ifs.words) == 0 {
		return blanks
	}
	if !ifs.words[0].Known || len(ifs.words[0].Text) > wordCost {
		f.doubt("IFS is not known")
		return blanks
	}
	return ifs.words[0].Text
}

func (e *expansion) splitText(text string) {
	separators := e.separators()
	for {
		i := strings.IndexAny(text, separators)
		if i < 0 {
			e.pattern(text)
			return
		}
		e.pattern(text[:i])
		if strings.IndexByte(blanks, text[i]) >= 0 {
			e.spaced = e.spaced || e.b.started
		} else {
			e.b.started = e.b.started || !e.spaced
			e.spaced = false
		}
		e.endWord()
		text = text[i+1:]
	}
}

// argument adds the words that one argument expands to.
func (e *expansion) argument(node *syntax.Word) {
	var q qualifiers
	if e.zsh {
		node, q = e.zshPattern(node)
	}
	from := len(e.words)
	e.braces(node, func(parts []syntax.WordPart) {
		e.parts(e.tilde(parts), false)
		e.endWord()
		e.spaced = false
	})
	if e.zsh || e.vars[keyDotGlob] != nil {
		q.dots = q.dots || e.vars[keyDotGlob] != nil
		e.words = append(e.words[:from], e.qualified(slices.Clone(e.words[from:]), q)...)
	}
}
