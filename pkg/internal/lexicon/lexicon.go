// Package lexicon is the vocabulary by which guard reads names that it has no declaration for: an MCP tool's, a
// subcommand's, a GraphQL mutation's and an HTTP route's. Lists are words separated by white space, and nouns are singular.
package lexicon

import (
	"slices"
	"strings"
	"unicode"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// Verbs, by what they do.
const (
	ReadVerbs = "get list read search find fetch describe show view lookup retrieve count check inspect browse resolve explain " +
		"validate analyze lint format preview ask grep diff compare convert translate review suggest generate"
	RunVerbs    = "run exec execute eval evaluate repl interpreter call invoke interact"
	DeleteVerbs = "delete del drop remove rm purge truncate terminate flush flushall flushdb uninstall teardown empty " + direVerbs
	// StoreVerbs keep or send their arguments, so code in those is data.
	StoreVerbs = "create add update edit write save set put post send reply comment insert upsert append replace patch modify upload " +
		"push publish submit store draft share"
	ChangeVerbs = "apply approve archive assign attach ban buy cancel charge checkout clear close commit copy deploy disable dismiss " +
		"dispatch duplicate enable fork forward grant import install invite kill link lock manage mark merge migrate move " +
		"mutate pause pay promote provision prune purchase react reboot rebase refund reject rename reopen rerun reset " +
		"restart restore resume retry revert revoke rollback rollout rotate scale schedule start stop subscribe sync " +
		"transfer transition trigger unassign unlink unlock unpublish upgrade click fill press type drag"

	// direVerbs are seldom said of anything that comes back.
	direVerbs = "destroy wipe erase obliterate nuke expunge decommission deprovision"
)

// Nouns, by what their loss costs.
const (
	// Stores hold data, so even a mild verb such as remove or clear loses it.
	Stores = "repository repo database db table collection bucket volume cluster keyspace dataset datastore warehouse disk " +
		"snapshot backup subvolume filesystem keychain keystore keyring wallet vault mailbox depot"
	// Lasting things hold data or history that can't be made again from a project's files.
	Lasting = Stores + " project organization org workspace team account tenant site schema base instance server vm droplet " +
		"machine namespace ns pv pvc persistentvolume persistentvolumeclaim statefulset crd customresourcedefinition stack app " +
		"application environment zone domain queue topic stream channel branch release tag issue secret drive space calendar " +
		"board user customer everything data trash experiment realm vhost metastore lakehouse"
	// Bulk things are lasting when all of them go.
	Bulk = "row record document doc item object file key message email entity memory page"

	// operated things are lasting for a tool or an API that administers something, but not for one that edits a document.
	operated = "index storage pool partition flash eeprom chip device array lun share catalog registry model artifact run " +
		"deployment service node history archive library deck pipeline dag workflow connector ledger journal " +
		"subscription store graph world savegame generation guest virtualmachine sandbox shelf userdata state offset series tsdb " +
		"postgres pg mysql mongo mongodb redis kv datasource qemu lxc leaderboard function player fleet"
	// disposable things are made again by a command, or are one small item among many.
	disposable = "pod job task message msg event item entry line label tag annotation alias link symlink lock session cookie route " +
		"rule policy role permission member binding hook webhook trigger schedule alert notification comment reaction draft " +
		"config configuration setting option preference pref flag variable var env password context profile remote source " +
		"package pkg plugin extension addon module gem theme toolchain runtime sdk target component tool template image layer " +
		"container process worker connection port tunnel proxy forward filter view window pane tab screen buffer line cursor " +
		"token cert certificate record dns ip transient counter stat statistic metric warning error marker bookmark watch " +
		"column field controller scaffold generator migration duplicate orphan unused expired stale object file key doc document " +
		"todo note ticket card reminder contact address invite invitation review pr mr request consumer breakpoint shortcut " +
		"snippet revision pipelinerun taskrun execution invocation check probe monitor silence lease peer interface mount attribute " +
		"property meta term menu widget translation locale redirect rewrite mapping header footer row cell sheet slide"
	// scratch words make whatever they qualify disposable: test database, build cache, preview environment.
	scratch = "cache cached cdn tmp temp temporary scratch test testing spec ephemeral preview build output dist log coverage " +
		"dependency dep derived asset venv virtualenv css mock lint"
)

// maxName is far longer than the name of any tool or action.
const maxName = 256

// Words splits snake_case, kebab-case and camelCase, in lower case. It also splits a deletion that has lost its capitals:
// droptable, chiperase.
func Words(name string) (words []string) {
	var spaced strings.Builder
	letters := []rune(name[:min(len(name), maxName)])
	for i, r := range letters {
		if i > 0 && unicode.IsUpper(r) && (unicode.IsLower(letters[i-1]) || i+1 < len(letters) && unicode.IsLower(letters[i+1])) {
			spaced.WriteByte(' ')
		}
		spaced.WriteRune(unicode.ToLower(r))
	}
	for word := range strings.FieldsFuncSeq(spaced.String(), func(r rune) bool { return !unicode.IsLetter(r) }) {
		words = append(words, unglued(word)...)
	}
	return words
}

func unglued(word string) []string {
	isObject := func(noun string) bool {
		return noun != "" && (in(Singular(noun), Lasting) || in(noun, "all chip flash mass factory"))
	}
	for verb := range wordlist.All(DeleteVerbs + " reset") {
		if rest, ok := strings.CutPrefix(word, verb); ok && isObject(rest) && !IsVerb(word) {
			return []string{verb, rest}
		}
		if rest, ok := strings.CutSuffix(word, verb); ok && len(verb) > len("del") && isObject(rest) {
			return []string{rest, verb}
		}
	}
	return []string{word}
}

// IsVerb reports whether the word is in one of the lists of verbs.
func IsVerb(word string) bool {
	return in(word, ReadVerbs) || in(word, RunVerbs) || in(word, DeleteVerbs) || in(word, StoreVerbs) || in(word, ChangeVerbs)
}

// Singular returns a noun as the lists have it.
func Singular(word string) string {
	switch {
	case in(word, "ns dns series alias css status"), strings.HasSuffix(word, "ss"):
		return word
	case word == "indices":
		return "index"
	case in(word, "caches cookies"):
	case strings.HasSuffix(word, "ies"):
		return strings.TrimSuffix(word, "ies") + "y"
	case strings.HasSuffix(word, "ches"), strings.HasSuffix(word, "xes"), strings.HasSuffix(word, "sses"), word == "aliases":
		return strings.TrimSuffix(word, "es")
	}
	return strings.TrimSuffix(word, "s")
}

// Object returns the noun that a verb acts on, given the words around it: label in remove_label_from_issue, and
// namespace in namespaces_delete.
func Object(before, after []string) string {
	endsObject := func(word string) bool { return in(word, "from in on of for by with at to and or if") }
	if end := slices.IndexFunc(after, endsObject); end >= 0 {
		after = after[:end]
	}
	for _, side := range [][]string{after, before} {
		for _, word := range slices.Backward(side) {
			if !in(word, "a an the all many one tool api v permanently permanent force forever batch bulk cascade hard now admin") {
				return Singular(word)
			}
		}
	}
	return ""
}

func in(word, list string) bool { return wordlist.In(word, list) }

// anyIn reports whether one of the words, or its singular, is in the list.
func anyIn(words []string, list string) bool {
	return slices.ContainsFunc(words, func(word string) bool { return in(word, list) || in(Singular(word), list) })
}
