package readonly

import (
	"strings"

	"github.com/guard/guard/pkg/internal/program"
)

// builtinWords are subcommands that tools have of their own. Any other word may be an alias or a plugin, which would run.
const builtinWords = `add api apply auth bisect blame branch build check checkout cherry-pick ci clean clippy clone commit compose
	compute config create delete describe destroy diff doc down exec fetch fmt format get import init inspect install issue list lock
	log logs ls merge mod plan pr ps publish pull push rebase release remote remove repo reset restore rollout run search show stash
	state status storage switch sync tag template test tree uninstall up update upgrade vet workflow worktree`

// asksAbout reports whether args do no more than ask a program for its version or its help.
func asksAbout(declared *program.Program, args []arg, hasReads bool) bool {
	if len(args) == 0 || !allKnown(args) {
		return false
	}
	words, last := args[:len(args)-1], args[len(args)-1].text
	if len(words) == 0 {
		return listed(declared.About, last) || hasReads && listed("--version --help", last)
	}
	depth := declared.HelpDepth
	if words[0].text == "compose" && listed(declared.Names, "docker") {
		depth++
	}
	return listed(declared.Help, last) && len(words) <= depth && listed(builtinWords, words[0].text) && isName(words[len(words)-1].text)
}

// isName reports whether text is a plain name: no flag, path, URL or code.
func isName(text string) bool {
	return leadingName(text) != "" && strings.Trim(text, nameBytes+"-.+@") == ""
}
