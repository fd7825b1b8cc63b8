package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// A selection is what a search's tests pick out. The values run from the most costly to delete to the least.
type selection int

const (
	selectsHistory selection = iota
	selectsAll
	selectsSome
	selectsLogs
	selectsJunk
)

// findTargets returns what find lists, deletes or hands to a command.
func findTargets(c *shell.Command) []target {
	find := shell.ParseFind(c.Args)
	plain := !find.Has("-o -or") && !slices.ContainsFunc(find.Terms, func(t shell.FindTerm) bool { return t.Negated })
	only := func(kind string) bool {
		return plain && slices.ContainsFunc(find.Terms, func(t shell.FindTerm) bool { return t.Name.Text == "-type" && t.Value() == kind })
	}
	selected, _ := widestBranch(find.Terms, 0)
	switch {
	case only("d") && find.Has("-delete"): // -delete removes a folder only if it is empty
		selected = selectsJunk
	case only("l") && slices.Contains(shell.Texts(find.Options), "-L"): // with -L, only a broken link is still a link
		selected = selectsJunk
	case only("f") && selected == selectsHistory && !find.Has("-path -ipath -regex -iregex"):
		selected = selectsSome
	}
	return searchTargets(c, find.Starts, selected)
}

func searchTargets(c *shell.Command, starts []shell.Word, selected selection) []target {
	if selected == selectsJunk {
		return nil
	}
	targets := make([]target, len(starts))
	for i, start := range starts {
		targets[i] = target{at: c, word: start, reach: someBelow, follows: true, onlyLogs: selected == selectsLogs}
		switch selected {
		case selectsHistory:
			targets[i].word, targets[i].reach = shell.Join([]shell.Word{start, shell.Lit(".git")}, "/"), wholeTree
		case selectsAll:
			targets[i].reach = wholeTree
		}
	}
	return targets
}

// selectionOf says what a pattern for names or paths selects.
func selectionOf(pattern string) selection {
	name := path.Base(withoutWildTail(pattern))
	switch {
	case name == ".git", name == ".git*", name == ".*":
		return selectsHistory
	case strings.Trim(name, "*?/") == "", name == "*.*":
		return selectsAll
	case isRegenerable(pattern), shell.Matches(name, "*.lock"):
		return selectsJunk
	case shell.Matches(name, logFiles):
		return selectsLogs
	}
	return selectsSome
}

// widestBranch reads terms up to a closing parenthesis. It returns the widest selection
// among the branches of -o, and the terms that are left. A branch that only prunes selects nothing.
func widestBranch(terms []shell.FindTerm, depth int) (selection, []shell.FindTerm) {
	widest, branch := selectsJunk, selectsAll
	prunes, acts := false, false
	for len(terms) > 0 && depth < shell.MaxNesting {
		term, selected := terms[0], selectionBy(terms[0])
		switch terms = terms[1:]; term.Name.Text {
		case ")":
			return min(widest, branch), terms
		case "-o", "-or", ",":
			if !prunes || acts {
				widest = min(widest, branch)
			}
			branch, prunes, acts = selectsAll, false, false
		case "(":
			selected, terms = widestBranch(terms, depth+1)
		case "-prune":
			prunes = true
		case "-delete": // it acts at once, so the tests after it narrow nothing
			if depth == 0 {
				widest = min(widest, branch)
			}
		}
		acts = acts || term.Runs() || shell.In(term.Name.Text, "-delete -print -print0")
		if !term.Negated && selected != selectsAll && (branch == selectsAll || selected > branch) {
			branch = selected
		}
	}
	return min(widest, branch), terms
}

// selectionBy says how far one term narrows a search. Old age and a common type don't: most of a tree may pass them.
func selectionBy(term shell.FindTerm) selection {
	if pattern, ok := effect.NameTest(term); ok {
		return selectionOf(pattern)
	}
	switch name, value := term.Name.Text, term.Value(); {
	case name == "-empty", name == "-xtype" && value == "l", name == "-size" && shell.In(value, "0 0c"):
		return selectsJunk
	case shell.In(name, "-type -xtype") && shell.In(value, "l s p"),
		shell.In(name, "-mtime -mmin -ctime -cmin") && strings.HasPrefix(value, "-"), // what was just made
		shell.In(name, "-size -inum -samefile -lname -newer -newermt -newerct -perm -executable -user -group -uid -gid -nouser -nogroup"),
		term.Runs() && (shell.In(value, "test [ cmp") || program.Named(value).Like == "grep"):
		return selectsSome
	}
	return selectsAll
}
