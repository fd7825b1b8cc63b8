package inline

import (
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/internal/wildcard"
)

// Reached blanks the blocks of an interpreter's script that this run has no visible way into, and keeps the lines in place.
// They are the functions that nothing names, a server's routes, and the branches for other arguments. A block is told by its
// indentation, which is all that the languages share.
func Reached(code string, args []string) string {
	mentions := map[string]int{}
	for name := range strings.FieldsFuncSeq(code, isNotNameRune) {
		mentions[name]++
	}
	given := map[string]bool{}
	for _, arg := range args {
		given[optionName(arg)] = true
		name, value, _ := strings.Cut(arg, "=")
		given[optionName(name)], given[optionName(value)] = true, value != ""
	}
	readsArguments := mentions["argv"]+mentions["ARGV"]+mentions["argparse"] > 0

	var kept strings.Builder
	skipBelow := -1
	for line := range strings.Lines(code) {
		text := strings.TrimLeft(line, " \t")
		indent := len(line) - len(text)
		if skipBelow >= 0 && (indent > skipBelow || strings.TrimSpace(text) == "") {
			kept.WriteString("\n")
			continue
		}
		skipBelow = -1
		if isUnusedFunction(text, mentions, given) || isHandler(text, given) || readsArguments && isOtherBranch(text, given) {
			skipBelow = indent
		}
		kept.WriteString(line)
	}
	return kept.String()
}

func isNotNameRune(r rune) bool { return r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r) }

// optionName gives --dry-run and dry_run one spelling.
func optionName(text string) string { return strings.ReplaceAll(strings.TrimLeft(text, "-"), "-", "_") }

// isUnusedFunction reports whether the line starts a function that neither the script nor its arguments name.
// A test runner or the language itself calls some by their names.
func isUnusedFunction(line string, mentions map[string]int, given map[string]bool) bool {
	words := strings.FieldsFunc(line, isNotNameRune)
	for len(words) > 0 && in(words[0], "export async public private protected static") {
		words = words[1:]
	}
	if len(words) < 2 || !in(words[0], "def function sub") {
		return false
	}
	implied := wildcard.Any(strings.Fields("main self handle run up initialize test* setup* teardown* __*"), strings.ToLower(words[1]))
	return mentions[words[1]] == 1 && !given[words[1]] && !implied
}

// isHandler reports whether the line starts the handler of a route, or of a subcommand that was not given.
func isHandler(line string, given map[string]bool) bool {
	call, rest, _ := strings.Cut(line, "(")
	_, method, isMethod := strings.Cut(call, ".")
	names := quotedTexts(rest)
	if !isMethod || len(names) == 0 || !strings.HasSuffix(strings.TrimSpace(rest), "{") {
		return false
	}
	subcommand, _, _ := strings.Cut(names[0], " ")
	return in(method, "get post put patch delete") && strings.HasPrefix(names[0], "/") && strings.Contains(rest, "req") ||
		method == "command" && !given[optionName(subcommand)]
}

// isOtherBranch reports whether the line starts a branch that is taken only for an argument which was not given.
func isOtherBranch(line string, given map[string]bool) bool {
	words := strings.FieldsFunc(line, isNotNameRune)
	if len(words) > 0 && words[0] == "else" {
		words = words[1:]
	}
	has := func(names string) bool {
		return slices.ContainsFunc(words, func(word string) bool { return in(word, names) })
	}
	if len(words) == 0 || !in(words[0], "if elif elsif elseif case when") || has("not or ne __name__") || strings.ContainsAny(line, "!|") {
		return false
	}
	wanted := quotedTexts(line)
	if len(words) == 3 && in(words[1], "args opts options") { // if args.reset:
		wanted = words[2:]
		if slices.ContainsFunc(strings.Split("abcdefghijklmnopqrstuvwxyz", ""), func(letter string) bool { return given[letter] }) {
			return false // a short flag may stand for it
		}
	}
	aboutArguments := in(words[0], "case when") || has("argv ARGV args opts options cmd command action subcommand")
	return aboutArguments && len(wanted) > 0 && !slices.ContainsFunc(wanted, func(name string) bool { return given[optionName(name)] })
}

// quotedTexts returns what stands between each pair of quotes.
func quotedTexts(line string) (texts []string) {
	for i, piece := range strings.Split(strings.ReplaceAll(line, "'", `"`), `"`) {
		if i%2 == 1 {
			texts = append(texts, piece)
		}
	}
	return texts
}
