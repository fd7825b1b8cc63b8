package gitloss

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// invocation is a parsed git command.
type invocation struct{ effect.Git }

func parse(c *shell.Command) invocation { return invocation{effect.ParseGit(c)} }

// only reports whether the command has no flags but these, and those that make it quieter or louder.
func (g invocation) only(flags string) bool {
	return g.HasOnly(flags + " -q --quiet -v --verbose --progress --no-progress")
}

func isPlain(w shell.Word) bool { return w.Known && !w.Glob }

func allPlain(words []shell.Word) bool {
	return !slices.ContainsFunc(words, func(w shell.Word) bool { return !isPlain(w) })
}

// everything is the pathspec of the whole checkout.
const everything = ":/"

// widest returns pathspecs that select at least what git will be given for the words.
func widest(words []shell.Word) []string {
	var pathspecs []string
	for _, w := range words {
		switch {
		case !w.Known, w.Glob && strings.ContainsAny(w.Text, "({"):
			return []string{everything}
		case w.Glob: // the shell's pattern may match a folder, and its **/ may match none
			pattern := strings.ReplaceAll(strings.TrimSuffix(w.Text, "/"), "**/", "*")
			pathspecs = append(pathspecs, pattern, pattern+"/*")
		default:
			pathspecs = append(pathspecs, w.Text)
		}
	}
	return pathspecs
}

// supplier returns the git command whose lines, unchanged, are the whole of w. If there is none, the result is empty.
func supplier(w shell.Word) invocation {
	if lines := effect.Trace(effect.Supply(w)); len(w.Parts) == 1 && !lines.Rewritten {
		return parse(lines.Source)
	}
	return invocation{}
}

// arePaths reports whether each word that is not known is a list of files, so that it hides no flag and no revision.
func arePaths(words []shell.Word) bool {
	return !slices.ContainsFunc(words, func(w shell.Word) bool {
		return !w.Known && !shell.In(supplier(w).Sub, "diff ls-files")
	})
}
