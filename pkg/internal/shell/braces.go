package shell

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// braces calls yield with the parts of each word that node's braces expand to.
// The library's own expander would link in the user database and start-up work.
func (a *analysis) braces(node *syntax.Word, yield func([]syntax.WordPart)) {
	for _, part := range node.Parts {
		if lit, ok := part.(*syntax.Lit); ok && strings.ContainsAny(lit.Value, "{},") {
			a.spend(len(lit.Value) + wordCost*(strings.Count(lit.Value, "{")+strings.Count(lit.Value, "}")+
				strings.Count(lit.Value, ",")+strings.Count(lit.Value, ".")))
		}
	}
	split := *node // a loop expands the same node again
	if !syntax.SplitBraces(&split) {
		yield(node.Parts)
		return
	}
	for _, parts := range a.product(split.Parts) {
		yield(parts)
	}
}

func (a *analysis) product(parts []syntax.WordPart) [][]syntax.WordPart {
	words := [][]syntax.WordPart{nil}
	for _, part := range parts {
		endings := [][]syntax.WordPart{{part}}
		if brace, ok := part.(*syntax.BraceExp); ok {
			a.nested(func() { endings = a.alternatives(brace) })
		}
		checkBraceWords(len(words) * len(endings))
		longer := make([][]syntax.WordPart, 0, len(words)*len(endings))
		for _, word := range words {
			for _, ending := range endings {
				a.spend(wordCost + partCost*(len(word)+len(ending)))
				longer = append(longer, joinParts(word, ending))
			}
		}
		words = longer
	}
	return words
}

// joinParts keeps a leading ~ in one piece with the path that follows it.
func joinParts(start, ending []syntax.WordPart) []syntax.WordPart {
	if len(start) == 1 && len(ending) > 0 {
		first, _ := start[0].(*syntax.Lit)
		second, _ := ending[0].(*syntax.Lit)
		if first != nil && second != nil && (first.Value == "" || first.Value[0] == '~' && !strings.Contains(first.Value, "/")) {
			return slices.Concat([]syntax.WordPart{&syntax.Lit{Value: first.Value + second.Value}}, ending[1:])
		}
	}
	return slices.Concat(start, ending)
}

func checkBraceWords(n int) {
	if n > MaxBraceWords {
		exceed("braces expand to more than %d words", MaxBraceWords)
	}
}

func (a *analysis) alternatives(brace *syntax.BraceExp) [][]syntax.WordPart {
	var words [][]syntax.WordPart
	if brace.Sequence {
		for _, text := range a.sequence(brace.Elems) {
			words = append(words, []syntax.WordPart{&syntax.Lit{Value: text}})
		}
		return words
	}
	for _, elem := range brace.Elems {
		words = append(words, a.product(elem.Parts)...)
		checkBraceWords(len(words))
	}
	return words
}

// sequence expands {1..9}, {01..10..2} and {a..z}.
func (a *analysis) sequence(elems []*syntax.Word) []string {
	first, last := elems[0].Lit(), elems[1].Lit()
	from, err := strconv.Atoi(first)
	to, _ := strconv.Atoi(last)
	format := "%d"
	switch padded := func(n string) bool { n = strings.TrimPrefix(n, "-"); return len(n) > 1 && n[0] == '0' }; {
	case err != nil:
		from, to, format = int(first[0]), int(last[0]), "%c"
	case padded(first) || padded(last):
		format = "%0" + strconv.Itoa(max(len(first), len(last))) + "d"
	}
	step := 1
	if len(elems) > 2 {
		step, _ = strconv.Atoi(elems[2].Lit())
		step = max(step, -step, 1)
	}
	steps := (uint(max(from, to)) - uint(min(from, to))) / uint(step)
	checkBraceWords(int(min(steps, MaxBraceWords)) + 1)
	if to < from {
		step = -step
	}
	texts := make([]string, steps+1)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, from+i*step)
		a.spend(wordCost + len(texts[i]))
	}
	return texts
}
