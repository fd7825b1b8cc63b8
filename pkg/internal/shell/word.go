package shell

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
)

// Word is one argument, after quotes, braces, tildes and whatever variables
// and substitutions are known.
type Word struct {
	// Text is the value. Parts that are not known keep their source text ($x,
	// $(date), {}), so an unknown word is never the empty string.
	Text string
	// Parts spell out a word that is not Known, literal pieces included. A Known
	// word has none.
	Parts []Part
	// Known says that Text is the exact value, or the exact pattern of a Glob.
	Known bool
	// Glob says that the word is an unquoted pattern, or a loop variable that
	// ranges over one.
	Glob bool
	// Single says that a Glob is one match of its pattern: a quoted loop variable.
	Single bool
	// Some says that a Glob stands for only some of its matches, as zsh's *(m+30) does.
	Some bool
	// Splits says that an unknown part may turn into several words or none.
	Splits bool

	// opened is the directory of a word that was not written in its command's.
	opened *string
	// from is a Capture whose known output is in the word.
	from *Stream
}

// Part is a piece of a word that is not wholly known.
type Part struct {
	Kind PartKind
	// Text is the value of a Literal, and the source text of anything else.
	Text string
	// Name is the name of a Variable. For any other Kind it is the variable that
	// the value was last read from, if any.
	Name string
	// From is where a Substitution, Process or Operand comes from: look at its
	// Writers, or its Word if it is a File. It is nil for other kinds.
	From *Stream
	// NonEmpty says that the part is sure to have some text, as ${x:?} is.
	NonEmpty bool
	// Temporary is a made-up path that stands for the new folder of a $(mktemp -d).
	Temporary string
	// BeforeEquals says that read cut the value from its line at the first =, or before it.
	BeforeEquals bool

	// dropped says that the line gives the value, and a bound kept it from being followed.
	dropped bool
}

// PartKind is the sort of a Part.
type PartKind int

// The kinds of part.
const (
	// Literal is known text.
	Literal PartKind = iota
	// Variable is all or some of the value of a variable that the line did not set.
	Variable
	// Substitution is the output of $(...) or `...`.
	Substitution
	// Process is the path that stands for <(...) or >(...).
	Process
	// Operand is supplied at run time by xargs, find -exec, parallel or read.
	Operand
	// Number is digits: $((...)), ${#x}, $?, $$.
	Number
	// Opaque is any other unknown text, such as ${x:+set}. It reveals no variable.
	Opaque
)

// Lit returns the known word with the given text.
func Lit(text string) Word { return Word{Text: text, Known: true} }

func unknown(part Part) Word { return Word{Text: part.Text, Parts: []Part{part}} }

// String returns the Text.
func (w Word) String() string { return w.Text }

// Prefix returns the known text before the first unknown part.
func (w Word) Prefix() string {
	switch {
	case w.Known:
		return w.Text
	case len(w.Parts) > 0 && w.Parts[0].Kind == Literal:
		return w.Parts[0].Text
	}
	return ""
}

// Variables returns the names of the unknown variables whose values are in w.
func (w Word) Variables() []string {
	var names []string
	for _, part := range w.Parts {
		if part.Kind == Variable {
			names = append(names, part.Name)
		}
	}
	return names
}

// Sources returns the commands whose output is in w, by substitution or as
// run-time operands.
func (w Word) Sources() []*Command {
	var commands []*Command
	for _, part := range w.Parts {
		if part.From != nil {
			commands = append(commands, part.From.Writers...)
		}
	}
	return commands
}

// MayBeEmpty reports whether w could have no text at run time.
func (w Word) MayBeEmpty() bool {
	for _, part := range w.Parts {
		if part.Kind == Literal || part.NonEmpty {
			return false
		}
	}
	return !w.Known || w.Text == ""
}

// MayBeFlag reports whether w could turn into an option that its text does
// not show: it splits, or it starts with an unknown part or a wildcard.
func (w Word) MayBeFlag() bool {
	if w.Splits || w.Glob && strings.IndexAny(w.Text, "*?[") == 0 {
		return true
	}
	return len(w.Parts) > 0 && w.Parts[0].Kind != Literal && w.Parts[0].Kind != Process && w.Parts[0].Kind != Number
}

// CutPrefix returns w without the known text prefix, if it starts with that.
func (w Word) CutPrefix(prefix string) (Word, bool) {
	if !strings.HasPrefix(w.Prefix(), prefix) {
		return w, false
	}
	w.Text = w.Text[len(prefix):]
	if !w.Known && prefix != "" {
		if rest := w.Parts[0].Text[len(prefix):]; rest != "" {
			w.Parts = append([]Part{{Text: rest}}, w.Parts[1:]...)
		} else {
			w.Parts = w.Parts[1:]
		}
	}
	return w, true
}

// splitting returns w with that Splits.
func (w Word) splitting(splits bool) Word {
	w.Splits = splits
	return w
}

// several reports whether w may be any number of words.
func (w Word) several() bool { return w.Splits || w.Glob && !w.Single }

// pieces returns the parts of any word, known or not.
func (w Word) pieces() []Part {
	if w.Known {
		return []Part{{Text: w.Text}}
	}
	return w.Parts
}

// builder puts a word together in time proportional to its length.
type builder struct {
	text         strings.Builder
	parts        []Part
	from         *Stream
	covered      int // how much of text is in parts
	glob, splits bool
	matches      bool // a wildcard may give several words
	some         bool
	started      bool // true even for ""
}

func (b *builder) literal(text string) {
	b.text.WriteString(text)
	b.started = true
}

func (b *builder) part(part Part) {
	if part.Kind == Literal {
		b.literal(part.Text)
		return
	}
	b.closeLiteral()
	b.parts = append(b.parts, part)
	b.literal(part.Text)
	b.covered = b.text.Len()
}

func (b *builder) add(w Word) {
	for _, part := range w.pieces() {
		b.part(part)
	}
	b.from = cmp.Or(w.from, b.from)
	b.glob = b.glob || w.Glob
	b.matches = b.matches || w.Glob && !w.Single
	b.splits, b.some = b.splits || w.Splits, b.some || w.Some
}

func (b *builder) closeLiteral() {
	if b.covered < b.text.Len() {
		b.parts = append(b.parts, Part{Text: b.text.String()[b.covered:]})
	}
}

// take returns the word and empties the builder.
func (b *builder) take() Word {
	if b.parts != nil {
		b.closeLiteral()
	}
	w := Word{
		Text: b.text.String(), Parts: b.parts, Known: b.parts == nil, Splits: b.splits, from: b.from,
		Glob: b.glob, Single: b.glob && !b.matches, Some: b.some,
	}
	*b = builder{}
	return w
}

// Join returns the words as one, with separator between them.
func Join(words []Word, separator string) Word {
	if len(words) == 1 {
		return words[0]
	}
	var b builder
	for i, w := range words {
		if i > 0 {
			b.literal(separator)
		}
		b.add(w)
	}
	return b.take()
}

// Texts returns the Text of each word.
func Texts(words []Word) []string { return argv.Strings(words) }

// CutPrefixes returns the rest of each word that starts with prefix.
func CutPrefixes(words []Word, prefix string) (rests []Word) {
	for _, w := range words {
		if rest, ok := w.CutPrefix(prefix); ok {
			rests = append(rests, rest)
		}
	}
	return rests
}

func isDashes(w Word) bool { return w.Text == "--" }

// cutAt is strings.Cut for words: it returns those before the first that has the text, and those after it.
func cutAt(words []Word, text string) (before, after []Word, found bool) {
	if at := slices.IndexFunc(words, func(w Word) bool { return w.Text == text }); at >= 0 {
		return words[:at], words[at+1:], true
	}
	return words, nil, false
}

// trimFirst returns the words without the first, if that has the text.
func trimFirst(words []Word, text string) []Word {
	if len(words) > 0 && words[0].Text == text {
		return words[1:]
	}
	return words
}

// oneOf returns one of the words that w turns into.
func oneOf(w Word) Word {
	if w.Single = w.Glob; !w.Splits {
		return w
	}
	if w.Splits = false; len(w.Parts) > 1 && w.Parts[0].Kind == Literal { // only the first word has the prefix
		w.Parts = slices.Clone(w.Parts)
		w.Parts[0].Kind = Opaque
	}
	return withText(w)
}

// withText marks an unknown word as not empty.
func withText(w Word) Word {
	if len(w.Parts) == 1 {
		part := w.Parts[0]
		part.NonEmpty = true
		w.Parts = []Part{part}
	}
	return w
}

func opaque(text string) Word { return unknown(Part{Kind: Opaque, Text: text}) }

func number(text string) Word { return unknown(Part{Kind: Number, Text: text, NonEmpty: true}) }

// anything stands for a string or an array of which nothing is known.
func anything(name string) Word { return opaque("$" + name).splitting(true) }

func isNumber(w Word) bool {
	return w.Text != "" && !slices.ContainsFunc(w.pieces(), func(part Part) bool {
		return part.Kind != Number && (part.Kind != Literal || strings.Trim(part.Text, "0123456789") != "")
	})
}
