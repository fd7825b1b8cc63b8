package shell

import (
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// guard is not told whether bash or zsh will run a line. It reads the line as bash, and watches for anything that means
// something else to zsh. Only then does it read the line again as zsh, and Commands has what either would run.

// loginShellStarters hand their code to zsh, or to the user's own shell, which may be zsh.
const loginShellStarters = "zsh ssh mosh autossh tmux screen su sudo script"

// inEitherShell calls read as bash, and again as zsh if that would differ.
func (f *frame) inEitherShell(read func(*frame)) {
	first, files, cost := *f, maps.Clone(f.files), f.syntaxCost
	first.zsh, first.zshDiffers = false, new(false)
	f.subshell(func() { read(&first) })
	switch {
	case !*first.zshDiffers:
	case f.isStrained() || 2*f.syntaxCost-cost > MaxTokens:
		f.skip("the line as zsh would read it")
	default:
		second := *f
		second.zsh, second.zshDiffers, f.files = true, nil, files
		f.subshell(func() { read(&second) })
	}
}

// asZsh is called on meeting something that zsh reads in its own way. It reports whether this is zsh's reading.
func (f *frame) asZsh() bool {
	if f.zshDiffers != nil {
		*f.zshDiffers = true
	}
	return f.zsh
}

// dialect returns the parser of this reading.
func (f *frame) dialect() *syntax.Parser {
	if f.zsh {
		return syntax.NewParser(syntax.Variant(syntax.LangZsh))
	}
	if f.parser == nil {
		f.parser = syntax.NewParser()
	}
	return f.parser
}

// isLeftToZsh reports whether text that bash rejects will be read whole as zsh, so that no pieces of it need be guessed at.
func (f *frame) isLeftToZsh(text string) bool {
	if f.asZsh() || f.zshDiffers == nil || f.isStrained() || f.syntaxCost > MaxTokens/4 {
		return false
	}
	_, err := f.parse(syntax.NewParser(syntax.Variant(syntax.LangZsh)), text)
	return err == nil
}

// isBareCopy reports whether a statement of redirects alone has input, which zsh passes on as cat would.
func (f *frame) isBareCopy(stmt *syntax.Stmt) bool {
	return (f.pipedIn == stmt || slices.ContainsFunc(stmt.Redirs, readsInput)) && f.asZsh()
}

func readsInput(node *syntax.Redirect) bool {
	return (node.N == nil || node.N.Value == "0") && In(node.Op.String(), "< <> << <<- <<<")
}

// multio picks the stream of standard input or output. In bash the last redirect wins. zsh reads from or writes to them
// all, and to the statement's own pipe too, so the statement is read once for each.
func (f *frame) multio(fd int, streams []*Stream) {
	if len(streams) > 1 && slices.ContainsFunc(streams[:len(streams)-1], func(s *Stream) bool { return s.Kind != Null }) && f.asZsh() {
		f.fds[fd] = pick(f, streams, "each of a command's many redirects")
	}
}

// runQuoted follows the substitutions in text that the shell expands a second time.
func (f *frame) runQuoted(text Word) {
	f.doubt("a word is expanded twice")
	f.subshell(func() { f.runCode(Join([]Word{Lit(": <<END.OF.TEXT\n"), text, Lit("\nEND.OF.TEXT")}, "")) })
}

// setPatternOptions notes the options of setopt and shopt that widen what a pattern matches.
func (f *frame) setPatternOptions(names []Word) {
	for _, name := range names {
		switch strings.ToLower(strings.ReplaceAll(name.Text, "_", "")) {
		case "dotglob", "globdots":
			f.set(keyDotGlob, value{})
		case "extendedglob":
			f.set(keyExtendedGlob, value{})
		}
	}
}
