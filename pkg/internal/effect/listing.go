package effect

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// listed returns the files whose names flow through the stream.
func (f *Files) listed(stream *shell.Stream) []Ref {
	refs, seen := f.listings[stream]
	if seen {
		return refs
	}
	f.listings[stream] = nil
	for _, writer := range stream.Writers {
		refs = append(refs, f.listedBy(writer)...)
	}
	refs = f.AtMost(MaxRefs, refs)
	f.listings[stream] = refs
	return refs
}

// AtMost returns the first n of refs, and reports that the rest were skipped.
func (f *Files) AtMost(n int, refs []Ref) []Ref {
	if len(refs) > n {
		f.skip("all the files in a long list")
	}
	return refs[:min(len(refs), n)]
}

func (f *Files) listedBy(c *shell.Command) []Ref {
	here := f.PathOf(c, shell.Lit("."))
	switch c.Like() {
	case "find":
		return f.found(c)
	case "fd":
		fd := ParseFd(c)
		return f.Below(f.Refs(c, fd.Starts...), []string{fd.Name})
	case "git":
		if g := ParseGit(c); g.Sub == "ls-files" {
			return f.Refs(c, AsPatterns(g.Operands)...)
		}
	case "which", "command", "type":
		if o := c.Options(); len(o.Operands) == 1 && o.Is("guard") {
			return []Ref{{Path: f.binary, Remote: !c.Local()}}
		}
	case "grep":
		search := ParseSearch(c)
		switch {
		case search.Has("-l --files-with-matches"):
			return f.Searched(c, search)
		case len(search.Files) == 0 && len(search.Patterns) == 1 && !search.Has("-v --invert-match"):
			return append([]Ref{here.Join("**/" + nameIn(search.Patterns[0].Text))}, f.listed(c.Input)...)
		}
		return f.listed(c.Input)
	case "sort", "uniq", "head", "tr", "cat", "tee":
		return f.listed(c.Input)
	}
	return f.Refs(c, Named(c)...)
}

// Named returns the paths that c prints just because its arguments name them, as echo and realpath do.
func Named(c *shell.Command) []shell.Word {
	switch o := c.Options(); {
	case c.Name == "printf" && len(o.Operands) > 1:
		return o.From(1)
	case shell.In(c.Name, "ls echo printf realpath readlink"):
		return o.Operands
	case c.Name == "dirname" && len(o.Operands) == 1 && o.Operands[0].Known:
		return []shell.Word{shell.Lit(path.Dir(o.Operand(0)))}
	}
	return nil
}

// nameIn returns the pattern of the file names that a simple regular expression looks for.
func nameIn(expression string) string {
	if strings.Trim(expression, "^.*$") == "" {
		return "*"
	}
	name := strings.NewReplacer(`\`, "", "^", "", "$", "", ".*", "*").Replace(expression)
	switch name {
	case "", ".":
		return "*"
	case "env":
		return ".env"
	}
	return name
}

// NameTest returns the pattern by which a term of find selects names or paths, if it does.
func NameTest(term shell.FindTerm) (pattern string, ok bool) {
	if shell.In(term.Name.Text, "-regex -iregex") {
		return nameIn(term.Value()), true
	}
	return term.Value(), shell.In(term.Name.Text, "-name -iname -path -ipath -wholename -iwholename")
}

// AsPatterns marks words that the program itself takes as patterns.
func AsPatterns(words []shell.Word) []shell.Word {
	patterns := make([]shell.Word, len(words))
	for i, w := range words {
		w.Glob = strings.ContainsAny(w.Text, "*?[")
		patterns[i] = w
	}
	return patterns
}

// found returns what a find command selects, going by its name tests.
func (f *Files) found(c *shell.Command) []Ref {
	find := shell.ParseFind(c.Args)
	var names []string
	for i, term := range find.Terms {
		switch pattern, tests := NameTest(term); {
		case shell.In(term.Name.Text, "-o -or") && i > 0 && find.Terms[i-1].Name.Text == "-prune": // the names so far are the ones to skip
			names = nil
		case !tests, term.Negated, len(term.Args) == 0:
		case strings.HasSuffix(term.Name.Text, "regex"):
			names = append(names, path.Base(pattern))
		default:
			names = append(names, strings.TrimPrefix(pattern, "*/"))
		}
	}
	roots := f.Refs(c, find.Starts...)
	if roots == nil { // the paths come from a command that guard can't follow
		roots = f.Refs(c, shell.Lit("."))
	}
	return f.Below(roots, names)
}

// Below returns the files below the roots that have one of the names, or
// all of them if there are no names.
func (f *Files) Below(roots []Ref, names []string) []Ref {
	var refs []Ref
	for _, root := range roots {
		if len(names) == 0 {
			root.Tree = true
			refs = append(refs, root)
		}
		for _, name := range names {
			if len(refs) >= MaxRefs {
				f.skip("all the folders and names of a search")
				break
			}
			refs = append(refs, root.Join("**/"+name))
		}
	}
	return refs
}
