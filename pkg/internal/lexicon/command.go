package lexicon

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
)

const (
	// commandVerbs are verbs of command lines that the names of tools and APIs seldom have.
	commandVerbs = "ls cat echo print reveal display dump export decrypt access issue mint new init make gen build compile test " +
		"bench serve dev open watch help man doc docs info status log logs tail why which where query say note use switch " +
		"select plan verify scan clean cleanup forget unregister deregister zap cp mv encrypt sign pull clone download require " +
		"runner shell tinker ssh g"
	// nounVerbs are nouns when a verb or a secret follows them: `run delete`, `store get`, `access token`.
	nounVerbs = "run post comment deploy store share archive sync lock link schedule trigger import migrate manage search " +
		"access issue dev query transfer review draft note"
	// switches take no value in nearly every program, so the word after one is an operand.
	switches = "y yes f force v vv verbose q quiet silent debug json all global g insecure noinput stacktrace offline " +
		"non-interactive batch prod production remote local admin"
	// actionFlags have the verb as their value.
	actionFlags = "action operation op command cmd task"

	// maxTerms is more operands than any subcommand has.
	maxTerms = 6
)

// Command is a command line read as words, with no knowledge of its program.
type Command struct {
	// Verb is the first verb of the subcommand, or empty.
	Verb string
	// Installed says that the program is a tool on the PATH. The words of a project's own program, which an agent
	// tries out on sample data all day, must say more to count.
	Installed bool

	// program is the words of the program's name.
	program []string
	// before are the subcommand's words in front of Verb, or all of them if there is none. after are those that are
	// joined to it, as in delete-cluster.
	before, after []string
	// joined says that Verb shares its operand with other words.
	joined bool
	// rest are the operands that follow, as they were typed. strays counts the earlier ones that are no words.
	rest   []string
	strays int
	flags  []flag
}

type flag struct {
	// name has no dashes in front. value is what follows = or, failing that, the next operand.
	name, value string
}

type term struct {
	text  string
	words []string
	// afterFlag says that the term may be a flag's value.
	afterFlag bool
}

// ReadCommand reads a program's name and arguments.
func ReadCommand(program string, args []string) Command {
	c := Command{program: Words(program)}
	terms := c.sort(args)
	for i, t := range terms {
		if t.afterFlag { // a value is no verb, but it may be the noun of the one that follows: `acme --dry db drop`
			if len(t.words) == 1 && i+1 < len(terms) && in(t.words[0], Stores) {
				c.before = append(c.before, t.words...)
			}
			continue
		}
		if t.words == nil {
			c.strays++
		}
		for j, word := range t.words {
			next := t.words[j+1:]
			if len(next) == 0 && i+1 < len(terms) && !terms[i+1].afterFlag && !strings.Contains(terms[i+1].text, "_") {
				next = terms[i+1].words
			}
			if !isCommandVerb(word) || isNoun(word, next) {
				c.before = append(c.before, word)
				continue
			}
			c.Verb, c.after, c.joined = word, t.words[j+1:], len(t.words) > 1
			for _, later := range terms[i+1:] {
				if !later.afterFlag {
					c.rest = append(c.rest, later.text)
				}
			}
			return c
		}
	}
	return c
}

// withActionsApart turns --action=drop into --action drop, so that the verb is an operand.
func withActionsApart(args []string) (split []string) {
	for _, arg := range args {
		if name, value, ok := strings.Cut(arg, "="); ok && strings.HasPrefix(name, "-") && in(strings.TrimLeft(name, "-"), actionFlags) {
			split, arg = append(split, name), value
		}
		split = append(split, arg)
	}
	return split
}

// sort keeps the flags, and returns the first operands.
func (c *Command) sort(args []string) (terms []term) {
	o := argv.ParseTexts(withActionsApart(args), argv.Syntax{OneDash: true})
	if o.Dashes >= 0 {
		o.Operands = o.Operands[:o.Dashes]
	}
	o.Operands = o.Operands[:min(len(o.Operands), 2*maxTerms)]
	for _, operand := range o.Operands {
		terms = append(terms, newTerm(string(operand)))
	}
	for _, given := range o.Flags {
		f := flag{strings.TrimLeft(given.Name, "-"), string(given.Value)}
		if given.Next > 0 && given.Next <= len(terms) {
			f.value = o.Operand(given.Next - 1)
			terms[given.Next-1].afterFlag = !in(f.name, switches) && !in(f.name, actionFlags) && !strings.HasPrefix(f.name, "no-")
		}
		if given.Value != "false" {
			c.flags = append(c.flags, f)
		}
	}
	return terms
}

func newTerm(text string) term {
	if name, _, _ := strings.Cut(text, "["); IsWord(name) { // a Rake task's arguments follow in brackets
		return term{text: text, words: Words(name)}
	}
	return term{text: text}
}

func isCommandVerb(word string) bool { return IsVerb(word) || in(word, commandVerbs) }

func isNoun(word string, next []string) bool {
	if len(next) == 0 || !in(word, nounVerbs) {
		return false
	}
	if in(word, "search query note comment post") { // what follows is usually the text
		return in(next[0], "delete") && word != "search"
	}
	return in(next[0], DeleteVerbs) || in(next[0], "reset get show create list token tokens key keys") && word != "run"
}

// IsWord reports whether an operand could be a subcommand: it is no sentence, path, address, variable or file's name.
func IsWord(operand string) bool {
	const extensions = ".sh .py .js .ts .tsx .jsx .mjs .rb .go .rs .php .ex .exs .cs .java .kt .swift .c .h .cpp .lua .sql .md .txt " +
		".json .yml .yaml .toml .xml .csv .html .css .log .conf .ini .nix .tf .png .svg .jpg .pdf .zip .gz .bin .hex .feature .db"
	isWordChar := func(r rune) bool {
		return 'a' <= r && r <= 'z' || 'A' <= r && r <= 'Z' || '0' <= r && r <= '9' || strings.ContainsRune("-_:.", r)
	}
	return operand != "" && len(operand) <= maxName && !strings.ContainsFunc(operand, func(r rune) bool { return !isWordChar(r) }) &&
		!strings.Contains(operand, "::") && !in(path.Ext(operand), extensions)
}

// has reports whether one of the flags is given, in any case.
func (c Command) has(names string) bool {
	return slices.ContainsFunc(c.flags, func(f flag) bool { return in(strings.ToLower(f.name), names) })
}

// onlyAsks reports whether the command wants help or a rehearsal.
func (c Command) onlyAsks() bool {
	return c.has("help dry-run dryrun dry noop no-op no-act simulate preview pretend whatif what-if plan check") ||
		slices.Contains(c.rest, "help") ||
		slices.ContainsFunc(c.flags, func(f flag) bool { return in(f.name, "n h") && f.value == "" })
}

// nextWords returns the words of the operand after the verb, which may be its noun or just a name.
func (c Command) nextWords() []string {
	if len(c.rest) == 0 || !IsWord(c.rest[0]) {
		return nil
	}
	return Words(c.rest[0])
}

// IsTaskName reports whether the verb and its noun are one word, as in db:drop or dropDatabase.
func (c Command) IsTaskName() bool { return c.joined }
