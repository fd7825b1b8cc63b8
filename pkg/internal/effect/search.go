package effect

import (
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// Search is the arguments of grep or one of its kin.
type Search struct {
	shell.Options
	Patterns, Files []shell.Word
	// Names are the patterns that a file's name must match, if there are any.
	Names     []string
	Recursive bool
	// Silent says that no line of a file is printed.
	Silent bool
	// Extended says that the patterns are extended regular expressions, and Fixed that they are plain text.
	Extended, Fixed bool
}

// ParseSearch reads the arguments of a program that is like grep.
func ParseSearch(c *shell.Command) Search {
	silent := "-q --quiet --silent -l --files-with-matches --files-without-match -c --count"
	if c.Name == "rg" {
		silent += " --files --count-matches"
	} else {
		silent += " -L"
	}
	s := Search{Options: c.Options()}
	s.Patterns, s.Files = s.Values("-e --regexp"), s.Operands
	if !s.Has("-e --regexp -f --file --files") && len(s.Files) > 0 {
		s.Patterns, s.Files = s.Files[:1], s.Files[1:]
	}
	s.Silent, s.Fixed = s.Has(silent), s.Has("-F --fixed-strings") || strings.HasSuffix(c.Name, "fgrep")
	s.Extended = s.Has("-E -P --extended-regexp --perl-regexp") || shell.Matches(c.Name, "*egrep ugrep rg ag ack")
	s.Recursive = s.Has("-r -R --recursive --dereference-recursive") ||
		shell.In(c.Name, "rgrep rg ag ack") && (len(s.Files) > 0 || c.Input.Kind == shell.Terminal)
	for _, name := range s.Values("--include -g --glob --iglob") {
		if !strings.HasPrefix(name.Text, "!") {
			s.Names = append(s.Names, name.Text)
		}
	}
	for _, kind := range s.Values("-t --type") {
		s.Names = append(s.Names, "*."+kind.Text)
	}
	return s
}

// Searched returns the files that a search reads.
func (f *Files) Searched(c *shell.Command, s Search) []Ref {
	if !s.Recursive {
		return f.Refs(c, s.Files...)
	}
	if len(s.Files) == 0 {
		return f.Below(f.Refs(c, shell.Lit(".")), s.Names)
	}
	roots := f.Refs(c, s.Files...)
	return append(f.Below(roots, s.Names), roots...)
}

// Fd is the arguments of fd, without the command that it runs.
type Fd struct {
	// Name is the pattern of the names that it looks for.
	Name string
	// Starts are the folders that it searches. There is always one, since the default is ".".
	Starts []shell.Word
}

// ParseFd reads the arguments of fd.
func ParseFd(c *shell.Command) Fd {
	o, _ := shell.ParseFd(c)
	fd := Fd{Name: nameIn(o.Operand(0)), Starts: o.From(1)}
	if extension, _ := o.Value("-e --extension"); extension.Text != "" {
		fd.Name = "*." + extension.Text
	}
	if len(fd.Starts) == 0 {
		fd.Starts = []shell.Word{shell.Lit(".")}
	}
	return fd
}
