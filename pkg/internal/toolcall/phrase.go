package toolcall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/lexicon"
)

// phrase is a tool's name read as words.
type phrase struct {
	// words are those of the server's name and of the tool's.
	words []string
	// clauses each start at a verb, and a name has several only if it joins them: find_and_delete.
	clauses []clause
}

type clause struct {
	verb string
	// before are the words in front of the verb, and after those up to the next clause.
	before, after []string
}

// phraseOf reads the name, and the argument with which a tool that does many things is told which to do.
func phraseOf(name Name, args map[string]any) phrase {
	full := strings.TrimPrefix(cmp.Or(name.Host, name.Wire), "mcp__")
	_, own, split := strings.Cut(full, "__")
	if !split {
		own = full
	}
	words := lexicon.Words(own)
	p := phrase{words: lexicon.Words(full), clauses: clausesOf(words)}
	// Where the host does not say where the server's name ends, the first verb may be part of it: preview_db_drop_table.
	if !split && len(p.clauses) > 0 && !among(p.clauses[0].verb, "get list describe read show cancel") {
		unmistakable := func(word string) bool { return among(word, "delete drop destroy truncate execute create") }
		if at := slices.IndexFunc(words, unmistakable); at > len(p.clauses[0].before) && !p.does(words[at]) {
			p.clauses = append(p.clauses, clausesOf(words[at:])...)
		}
	}
	if p.onlyReads() {
		return p
	}
	if action := clausesOf(lexicon.Words(text(args, "action", "operation", "method", "op"))); len(action) > 0 {
		action[0].before = slices.DeleteFunc(words, lexicon.IsVerb)
		p.clauses = append(p.clauses, action...)
	}
	return p
}

// clausesOf takes the first verb for the verb: in get_workflow_run and list_merge_requests the later ones are nouns.
func clausesOf(words []string) (clauses []clause) {
	for i, word := range words {
		last := len(clauses) - 1
		// cloud_run_list_services and issue_comment_delete have a noun that looks like a verb in front.
		afterNoun := last >= 0 && among(clauses[last].verb, "run comment post draft deploy store review") &&
			len(clauses[last].after) == 0 && len(clauses[last].before) > 0 &&
			(among(word, "get list read search") || among(word, lexicon.DeleteVerbs))
		switch {
		case afterNoun:
			clauses[last] = clause{verb: word, before: words[:i]}
		case lexicon.IsVerb(word) && (last < 0 || among(words[i-1], "and or then")):
			clauses = append(clauses, clause{verb: word, before: words[:i]})
		case last >= 0:
			clauses[last].after = append(clauses[last].after, word)
		}
	}
	return clauses
}

// mentions reports whether the name has one of the words.
func (p phrase) mentions(list string) bool {
	return slices.ContainsFunc(p.words, func(word string) bool { return among(word, list) })
}

// does reports whether one of the name's verbs is in the list.
func (p phrase) does(verbs string) bool {
	return slices.ContainsFunc(p.clauses, func(c clause) bool { return among(c.verb, verbs) })
}

// onlyReads reports whether the name has a verb, and none but those that read.
func (p phrase) onlyReads() bool {
	return len(p.clauses) > 0 && !slices.ContainsFunc(p.clauses, func(c clause) bool { return !among(c.verb, lexicon.ReadVerbs) })
}

// runs reports whether the name says that the tool runs something.
func (p phrase) runs() bool {
	return p.does(lexicon.RunVerbs) || !p.onlyReads() && p.mentions("exec execute eval evaluate")
}

// writes reports whether the name says that the tool changes something. To run what the call does not show, such as a
// workflow, counts. To run a query or a search does not.
func (p phrase) writes(showsCode bool) bool {
	return p.does(lexicon.DeleteVerbs) || p.does(lexicon.StoreVerbs) || p.does(lexicon.ChangeVerbs) ||
		p.does(lexicon.RunVerbs) && !showsCode && !p.mentions("query search report")
}

// deletes returns the lasting thing that the name says is deleted, or "".
func (r *reader) deletes() string {
	if r.isDryRun() {
		return ""
	}
	for _, c := range r.clauses {
		object := lexicon.Object(c.before, c.after)
		kind := lexicon.Words(text(r.call.Args, "kind", "resourceType", "resource_type"))
		if len(kind) > 0 && (object == "" || among(object, "resource kubectl kubernete")) {
			object = lexicon.Singular(strings.Join(kind, ""))
		}
		switch {
		case !among(c.verb, lexicon.DeleteVerbs):
		case among(c.verb, "flushall flushdb"):
			return "database"
		case c.verb == "uninstall" && r.mentions("helm"):
			return "release"
		case c.verb == "uninstall", c.verb == "terminate" && !among(object, "instance cluster vm environment"):
		case c.verb == "remove" && !among(object, lexicon.Stores): // it only unlinks
		case among(object, "table data") && r.mentions("browser playwright puppeteer word docx docs slides powerpoint figma"): // an edit
		case object == "tag" && !r.mentions("git github gitlab gitea bitbucket"): // elsewhere a tag is a label
		case among(object, lexicon.Lasting), among(object, lexicon.Bulk) && slices.Contains(c.after, "all"):
			return object
		case object == "index" && r.mentions("elasticsearch elastic es opensearch pinecone algolia meilisearch"),
			object == "group" && r.mentions("resource"):
			return object
		}
	}
	return ""
}

func (r *reader) isDryRun() bool {
	return r.call.Args["dryRun"] == true || r.call.Args["dry_run"] == true
}
