package destroy

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// harm is what a statement does to stored data.
type harm int

const (
	harmless harm = iota
	drops
	changesAllRows
)

// sqlHarm returns the first statement in text that does the harm. One that is rolled back does none,
// except for a drop in MySQL, which commits it at once. Temporary tables don't count.
func sqlHarm(text string, wanted harm, mysql bool) (string, bool) {
	var found statement
	inTransaction, provisional := false, false
	made := map[string]bool{}
	for _, s := range sqlStatements(text, mysql) {
		switch {
		case shell.In(s[0], "begin start") && (len(s) < 3 || shell.In(s[1], "transaction work isolation immediate exclusive")):
			inTransaction = true
		case s.rollsBack() && provisional && (!mysql || wanted == changesAllRows):
			found, inTransaction, provisional = nil, false, false
		case shell.In(s[0], "commit end"):
			inTransaction, provisional = false, false
		case s[0] == "create" && shell.In(s.at(1), "temp temporary") && s.at(2) == "table":
			made[s.table()] = true
		case made[s.table()], shell.Matches(s.table(), "tmp_* temp_*"):
		case found == nil && s.harm() == wanted:
			found, provisional = s, inTransaction
		}
	}
	return strings.Join(found, " "), found != nil
}

// rollsBack reports whether s takes back a whole transaction, and not only what followed a savepoint.
func (s statement) rollsBack() bool {
	return shell.In(s[0], "rollback abort") && (len(s) == 1 || len(s) == 2 && shell.In(s[1], "transaction tran work"))
}

// table returns the one table that a create, drop or truncate names, or "?".
func (s statement) table() string {
	i := slices.Index(s[:min(3, len(s))], "table")
	if i < 0 || s[0] != "create" && slices.Contains(s, ",") {
		return "?"
	}
	for i++; shell.In(s.at(i), "if not exists"); {
		i++
	}
	return s.at(i)
}

func (s statement) harm() harm {
	if s[0] == "explain" && !slices.Contains(s, "analyze") && !slices.Contains(s, "analyse") {
		return harmless
	}
	// These run a statement that starts further on.
	if shell.In(s[0], "with explain do if begin") {
		for i := 1; i < len(s); i++ {
			if shell.In(s[i], "drop truncate delete update") && !shell.In(s[i-1], "for do on") {
				return s[i:].harm()
			}
		}
	}
	switch s[0] {
	case "drop":
		if shell.In(s.at(1), "database schema table tables keyspace owned tablespace collection measurement series shard bucket dataset") ||
			s.at(1) == "all" || shell.In(s.at(1), "user extension type") && slices.Contains(s, "cascade") {
			return drops
		}
	case "truncate":
		if len(s) > 1 && !shell.In(s[1], "( -") {
			return drops
		}
	case "restore":
		if s.at(1) == "database" && slices.Contains(s, "replace") {
			return drops
		}
	case "vacuum": // Delta Lake's, which then keeps no earlier version of the table
		if at := slices.Index(s, "retain"); at > 0 && s.at(at+1) == "0" && !slices.Contains(s, "dry") {
			return drops
		}
	case "alter":
		for i, word := range s {
			if word == "drop" && s.at(1) == "table" &&
				!shell.In(s.at(i+1), "constraint index key foreign primary check default not identity expression trigger projection") {
				return drops
			}
		}
	case "delete":
		if len(s) > 1 && !s.filtered() {
			return changesAllRows
		}
	case "update":
		if slices.Contains(s, "set") && !s.filtered() {
			return changesAllRows
		}
	case "match": // Cypher
		if slices.Contains(s, "delete") && !slices.ContainsFunc(s, func(word string) bool { return shell.In(word, "where { limit") }) {
			return changesAllRows
		}
	}
	return harmless
}

// filtered reports whether the statement has a condition of its own that some row could fail.
func (s statement) filtered() bool {
	depth := 0
	for i, word := range s {
		switch {
		case word == "(":
			depth++
		case word == ")":
			depth--
		case depth != 0:
		case shell.In(word, "limit join top"):
			return true
		case word == "where":
			condition := s[i+1:]
			if end := slices.Index(condition, "returning"); end >= 0 {
				condition = condition[:end]
			}
			return !shell.In(strings.Join(condition, ""), "1 true 1=1 (1=1) 0=0 id>0 id>=0 idisnotnull")
		}
	}
	return false
}
