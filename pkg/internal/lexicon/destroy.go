package lexicon

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

const (
	// plainVerbs destroy whatever lasting thing they are said of.
	plainVerbs = "delete del drop purge truncate terminate teardown"
	// mildVerbs often only unlink or tidy, so they count for fewer nouns.
	mildVerbs = "remove rm reset clear flush flushall flushdb empty prune clean forget zap unregister"
	// forceFlags skip a question, which a program asks only before a loss.
	forceFlags = "f force y yes confirm confirmed noconfirm no-confirm skip-confirm skip-confirmation no-prompt noprompt no-input " +
		"noinput auto-approve assume-yes assumeyes non-interactive no-interaction permanent permanently hard purge cascade " +
		"yes-i-really-mean-it irreversible skip-trash"
)

// Destroys reports whether the words say that something lasting is destroyed.
func (c Command) Destroys() bool {
	if c.onlyAsks() || anyIn(c.program, scratch) {
		return false
	}
	if c.verbDestroys() || c.nameDestroys() {
		return true
	}
	looks := in(c.Verb, ReadVerbs) || in(c.Verb, "test build compile dump export help info status log logs ls plan create new add set")
	return !looks && !anyIn(c.before, scratch) && slices.ContainsFunc(c.flags, c.flagDestroys)
}

func (c Command) verbDestroys() bool {
	if c.Verb == "migrate" { // to migrate afresh is to drop every table first
		return anyIn(c.after, "fresh refresh") || slices.Equal(c.nextWords(), []string{"fresh"})
	}
	if !in(c.Verb, direVerbs) && !in(c.Verb, plainVerbs) && !in(c.Verb, mildVerbs) {
		return false
	}
	next := c.nextWords()
	// A task's name may end in the database or the environment that it is for, as in db:drop:primary.
	object := Object(c.before, c.after)
	if !isKnownNoun(object) && isLasting(Object(c.before, nil)) {
		object = Object(c.before, nil)
	}
	// In `delete cluster prod` the noun follows. In `cluster delete web-1` that word is a name.
	if noun := Object(nil, next); !isKnownNoun(object) && isKnownNoun(noun) && (len(next) == 1 || len(c.rest) > 1) ||
		in(noun, Stores) && len(next) == 1 && len(c.rest) > 1 && object == "object" {
		object = noun
	}
	if anyIn(c.before, scratch) || anyIn(c.after, scratch) || anyIn(next, "cache tmp temp scratch test") || in(object, scratch) ||
		c.has("cache caches expired") {
		return false
	}
	if object == "" && anyIn(c.program, "db database vault data backup") {
		object = "database"
	}
	all := c.has("all everything") || anyIn(c.after, "all everything") || len(next) == 1 && anyIn(next, "all everything")
	forced := c.has(forceFlags)
	switch {
	case in(object, "env environment stage workspace deployment") && len(c.rest) == 1 &&
		in(strings.ToLower(c.rest[0]), "prod production live") && in(c.Verb, "remove rm delete destroy clear"):
		return true
	case c.Verb == "reset" && (anyIn(c.before, "factory") || anyIn(c.after, "factory") || anyIn(next, "factory") || c.has("factory")):
		return true
	case in(c.Verb, mildVerbs):
		return c.mildlyDestroys(object, all, forced)
	case isLasting(object):
		return c.Installed || c.joined || forced || all || in(object, Stores+" data") || !in(c.Verb, "delete del")
	case all && in(object, Bulk):
		return true
	case in(object, disposable):
		return in(c.Verb, "wipe obliterate nuke") || c.Verb == "erase" && in(object, "image key config configuration")
	case in(c.Verb, direVerbs):
		return true
	}
	// The noun is unknown, or there is none. A bare purge is a cache's as a rule, and what has only a number is one small item.
	if c.Verb == "purge" {
		return (forced || all) && object != "" || forced && len(c.rest) == 0
	}
	isItem := len(c.rest) > 0 && (len(next) == 0 || strings.ContainsAny(c.rest[0], "0123456789") && object == "")
	return all || forced && (object != "" || !isItem) ||
		c.Installed && in(c.Verb, "delete drop truncate") && !isItem && (object != "" || len(c.rest) > 0 && c.administers())
}

// administers reports whether the program is named like one that manages machines or data, such as vcluster or talosctl.
func (c Command) administers() bool {
	return slices.ContainsFunc(c.program, func(word string) bool {
		for ending := range wordlist.All("ctl adm admin cluster cloud kube vm db") {
			if strings.HasSuffix(word, ending) {
				return true
			}
		}
		return false
	})
}

func (c Command) mildlyDestroys(object string, all, forced bool) bool {
	switch c.Verb {
	case "flushall", "flushdb":
		return true
	case "clean":
		return in(object, "db database schema backup") || all && in(object, "cluster data")
	case "prune", "forget":
		return in(object, "snapshot backup volume archive")
	case "flush": // to flush a table or an index writes it to disk
		return in(object, "db database queue bucket")
	case "reset":
		return in(object, Stores) || in(object, "data schema storage everything offset migrate index leaderboard") ||
			(forced || all) && (isLasting(object) || object == "" && len(c.rest) == 0)
	case "clear", "empty", "zap":
		return in(object, Stores) || in(object, "data storage index queue topic stream trash everything") || all && in(object, Bulk)
	}
	// A package manager's repository is only an address.
	return in(object, Stores) && !in(object, "repo repository") ||
		in(object, "vm machine instance pool index topic queue stream namespace stack tenant organization org site "+
			"storage datasource") ||
		(forced || all) && isLasting(object) && !in(object, "repo repository channel service")
}

// nameDestroys reports whether the program's own name says so, as drop-database.sh does.
func (c Command) nameDestroys() bool {
	at := slices.IndexFunc(c.program, isCommandVerb)
	if at < 0 || c.Verb != "" || c.has("version") {
		return false
	}
	verb, after := c.program[at], slices.DeleteFunc(slices.Clone(c.program[at+1:]), func(w string) bool { return in(w, "sh py js ts rb") })
	return (in(verb, direVerbs) || in(verb, plainVerbs) || verb == "reset") && in(Object(c.program[:at], after), Stores+" data")
}

// flagDestroys reports whether a flag is itself the destructive verb: --wipe, --delete-all, --drop-database.
func (c Command) flagDestroys(f flag) bool {
	if len(f.name) < len("wipe") || !IsWord(f.name) {
		return false
	}
	words := Words(f.name)
	at := slices.IndexFunc(words, isCommandVerb)
	if at < 0 || anyIn(words, "no not skip keep without allow on after before if prevent protect protection") || anyIn(words, scratch) {
		return false
	}
	verb, object := words[at], Object(words[:at], words[at+1:])
	holdsData := in(object, Stores) || in(object, "data userdata storage everything")
	switch {
	case in(verb, direVerbs):
		return !in(object, disposable) && !anyIn(Words(f.value), scratch)
	case in(verb, plainVerbs):
		return holdsData || isLasting(object) && !in(object, "branch tag run artifact state") ||
			anyIn(words, "all") && (object == "" || in(object, Bulk)) ||
			object == "" && verb != "purge" && c.Verb == "" && (c.namesLasting() || isLasting(Object(c.before, nil)))
	}
	return in(verb, "reset remove clear") && holdsData && !in(object, "repo repository snapshot") || verb == "reset" && object == "factory"
}

// namesLasting reports whether a flag says what a bare --delete is for, as --topic does.
func (c Command) namesLasting() bool {
	return slices.ContainsFunc(c.flags, func(f flag) bool {
		return in(strings.ToLower(f.name), "topic queue database db table bucket volume collection index vm cluster")
	})
}

func isLasting(noun string) bool {
	return !in(noun, disposable) && (in(noun, Lasting) || in(noun, operated))
}

func isKnownNoun(noun string) bool {
	return isLasting(noun) || in(noun, disposable) || in(noun, scratch)
}
