package task

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// arguments are a runner's own flags and its other words.
type arguments struct {
	argv.Options[argv.Text]
	// passed are the words after "--". They are not among the Operands.
	passed []string
}

// readArguments reads the runner's flags as they are declared. With until, they end at the word of that number.
func (p *planner) readArguments(until int) arguments {
	syntax := argv.Of(program.Named(p.Program))
	syntax.Until = until
	return cutPassed(argv.ParseTexts(p.Args, syntax))
}

// after drops the first n words, and reads the flags that follow them.
func (p *planner) after(a arguments, n int) arguments {
	rest := cutPassed(a.Resume(n, argv.Of(program.Named(p.Program)).Leading()))
	rest.passed = append(rest.passed, a.passed...)
	return rest
}

func cutPassed(o argv.Options[argv.Text]) arguments {
	if o.Dashes < 0 {
		return arguments{Options: o}
	}
	passed := argv.Strings(o.From(o.Dashes))
	o.Operands = o.Operands[:o.Dashes]
	return arguments{o, passed}
}

func (a arguments) values(names string) []string { return argv.Strings(a.Values(names)) }

func (a arguments) from(i int) []string { return argv.Strings(a.From(i)) }

// dir returns where the named flags lead from start.
func (a arguments) dir(start, names string) string {
	for _, value := range a.values(names) {
		start = join(start, value)
	}
	return start
}

func join(dir, name string) string {
	if path.IsAbs(name) {
		return path.Clean(name)
	}
	return path.Join(dir, name)
}

// withArguments returns code with the arguments quoted at its end, as runners add them.
func withArguments(code string, args []string) string {
	if len(args) == 0 {
		return code
	}
	return strings.TrimRight(code, "\n") + " " + quoted(args)
}

func withoutDashes(args []string) []string {
	return slices.DeleteFunc(slices.Clone(args), func(arg string) bool { return arg == "--" })
}

func quoted(args []string) string {
	words := slices.Clone(args)
	for i, word := range words {
		if word == "" || strings.ContainsFunc(word, func(r rune) bool { return !isNameRune(r) && !strings.ContainsRune("-./:@", r) }) {
			words[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
		}
	}
	return strings.Join(words, " ")
}

func isNameRune(r rune) bool {
	return r == '_' || r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r))
}

// unknown returns shell code for a value that only a run would tell, and that is taken not to be empty.
func (p *planner) unknown(what string) string {
	p.gap("the value of " + what[:min(len(what), 60)] + " is not known")
	return "${unknown:?}"
}

// fillTemplate replaces each {{ ... }} of text by what value makes of its inside.
func (p *planner) fillTemplate(text string, value func(string) string) string {
	var filled strings.Builder
	for {
		before, rest, _ := strings.Cut(text, "{{")
		inside, after, closed := strings.Cut(rest, "}}")
		if !closed {
			return filled.String() + text
		}
		piece := value(strings.TrimSpace(inside))
		if !p.spend(len(before) + len(piece)) {
			return ""
		}
		filled.WriteString(before + piece)
		text = after
	}
}

func in(name, list string) bool { return wordlist.In(name, list) }
