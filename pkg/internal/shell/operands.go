package shell

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// operand returns the word that stands for what a stream supplies at run time.
func operand(from *Stream, several bool) Word {
	return unknown(Part{Kind: Operand, Text: "{}", From: from, NonEmpty: true}).splitting(several)
}

// replaced returns the words with each placeholder replaced, and whether there was one.
func (a *analysis) replaced(words []Word, placeholder string, with Word) ([]Word, bool) {
	a.spend(len(words) * wordCost)
	words, found := slices.Clone(words), false
	for i, w := range words {
		if a.spend(len(w.Text)); placeholder == "" || !strings.Contains(w.Text, placeholder) {
			continue
		}
		b := builder{glob: w.Glob, matches: !w.Single && w.Glob, splits: w.Splits}
		for _, part := range w.pieces() {
			for part.Kind == Literal {
				before, after, ok := strings.Cut(part.Text, placeholder)
				if !ok {
					break
				}
				a.spend(wordCost*(1+len(with.Parts)) + len(with.Text))
				b.literal(before)
				b.add(with)
				part.Text, found = after, true
			}
			b.part(part)
		}
		words[i] = b.take()
	}
	return words, found
}

// maxItems is the longest known input that is followed item by item.
const maxItems = 100

// items returns the lines or the words of a stream whose text is known.
func (f *frame) items(input *Stream, lines bool) ([]Word, bool) {
	text, ok := f.exactText(input)
	if !ok || strings.ContainsAny(text.Text, `'"\`) || lines && text.Glob {
		return nil, false
	}
	var items []Word
	for item := range strings.FieldsFuncSeq(text.Text, func(r rune) bool { return r == '\n' || !lines && (r == ' ' || r == '\t') }) {
		if len(items) == maxItems {
			f.skip("each item of a long list")
			return nil, false
		}
		glob := text.Glob && strings.ContainsAny(item, "*?[")
		items = append(items, Word{Text: strings.TrimLeft(item, " \t"), Known: true, Glob: glob, from: input})
	}
	return items, len(items) > 0
}

func (f *frame) xargs(c *Command) {
	o := c.WrapperOptions()
	words := o.Operands
	if len(words) == 0 || o.Has("--help --version") {
		return
	}
	inner, input := f.before(c, words), c.Input
	inner.conditional = true
	if file, ok := o.Value("-a --arg-file"); ok {
		input = f.file(file)
	} else {
		inner.fds[0] = &f.null
	}
	placeholder, replaces := o.Value("-I -J -i --replace")
	if !replaces && o.Has("-i --replace") {
		placeholder, replaces = Lit("{}"), true
	}
	if replaces && !placeholder.Known {
		f.doubt("the placeholder of xargs is not known")
	}
	items, known := f.items(input, replaces)
	if !known || o.Has("-0 --null -d --delimiter -E -e --eof -J -L -l --max-lines -s --max-chars") {
		items = []Word{operand(input, !replaces || o.Has("-J"))}
	}
	size := len(items)
	if text, ok := o.Value("-n --max-args"); ok {
		size, _ = strconv.Atoi(text.Text)
	}
	if replaces {
		size = 1
	}
	for batch := range slices.Chunk(items, max(size, 1)) {
		var filled []Word
		if replaces {
			filled, _ = f.replaced(words, placeholder.Text, batch[0])
		} else {
			filled = extend(f.analysis, words, batch...)
		}
		f.subshell(func() { inner.run(filled) })
	}
}

func (f *frame) parallel(c *Command) {
	o := c.WrapperOptions()
	if o.Has("--help --version --dry-run --dryrun") {
		return
	}
	f.doubt("parallel builds its commands by rules of its own")
	inner, input, words := f.before(c, o.Operands), c.Input, o.Operands
	inner.conditional, inner.fds[0] = true, &f.null
	if file, ok := o.Value("-a --arg-file"); ok {
		input = f.file(file)
	}
	if o.Has("-S --sshlogin") {
		inner.login()
	}
	var items []Word
	isSeparator := func(w Word) bool { return strings.HasPrefix(w.Text, ":::") }
	if i := slices.IndexFunc(words, isSeparator); i >= 0 {
		if words, items = words[:i], slices.DeleteFunc(slices.Clone(words[i:]), isSeparator); o.Operand(i) == "::::" && len(items) > 0 {
			input, items = f.file(items[0]), nil
		}
	}
	if len(items) == 0 {
		if items, _ = f.items(input, true); len(items) == 0 {
			items = []Word{operand(input, false)}
		}
	}
	placeholder, _ := o.Value("-I")
	for _, item := range items {
		if len(words) == 0 {
			inner.runShell(item)
		} else {
			inner.runShell(f.joined(f.placed(words, cmp.Or(placeholder.Text, "{}"), quoted([]Word{item}))))
		}
	}
}

// placed puts item into a command of parallel or fd: at each placeholder, or at the end if there is none.
func (a *analysis) placed(words []Word, placeholder string, item Word) []Word {
	words, found := a.replaced(words, placeholder, item)
	for other := range wordlist.All("{.} {/} {//} {/.} {1} {2}") {
		var hit bool
		words, hit = a.replaced(words, other, changed(item, other))
		found = found || hit
	}
	if !found {
		return append(words, item)
	}
	return words
}
