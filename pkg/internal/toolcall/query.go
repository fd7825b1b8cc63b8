package toolcall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/lexicon"
)

const databases = "sql db database postgres postgresql pg psql mysql mariadb sqlite duckdb mssql oracle supabase neon planetscale turso " +
	"snowflake bigquery clickhouse redshift athena databricks cockroachdb cassandra cypher neo dbhub motherduck"

// query adds a statement for a database. Search tools call their text a query too, so unless the argument's own name
// says SQL, the tool's name or the shape of the text has to.
func (r *reader) query(statement string, namedSQL bool) {
	keeps := r.mentions("saved snippet card dashboard validate lint format")
	searches := r.mentions("search websearch codesearch toolsearch research docs documentation") &&
		!namedSQL && (!r.mentions(databases) || !r.mentions("query"))
	// Beside a batch of commands, queries search their output.
	searchesOutput := r.call.Args["commands"] != nil && !namedSQL && !r.mentions(databases)
	onlyPlans := r.does("explain") && r.call.Args["analyze"] != true
	switch {
	case (keeps || searches) && !r.runs(), searchesOutput, onlyPlans:
	case strings.HasPrefix(strings.TrimSpace(statement), "mutation") && strings.Contains(statement, "{"): // GraphQL
		r.mutation(statement)
	case r.mentions("mongo mongodb mongosh") && strings.Contains(statement, "db."):
		r.start(setting{}, "mongosh", "--eval", statement)
	case r.holdsData() && !r.mentions(databases) && !r.mentions("query") && (!namedSQL || !r.onlyReads()):
	case namedSQL, looksLikeSQL(statement), r.mentions(databases) && r.mentions("query sql cypher execute migration"):
		client := "psql"
		if r.mentions("mysql mariadb planetscale") {
			client = "mysql"
		}
		r.add(client + " <<< " + quote(statement))
	}
}

// mutation reads the fields of a GraphQL mutation as it would tools' names.
func (r *reader) mutation(document string) {
	r.opaque = true
	for _, field := range lexicon.MutationFields(document) {
		named := reader{phrase: phraseOf(Name{Wire: field}, nil)}
		r.mutationDeletes = cmp.Or(r.mutationDeletes, named.deletes())
	}
}

// looksLikeSQL reports whether any part of text opens as a statement does, and as a few words to search for seldom do.
func looksLikeSQL(text string) bool {
	return slices.ContainsFunc(strings.SplitAfter(text, ";"), opensAsStatement)
}

func opensAsStatement(text string) bool {
	text = strings.TrimSpace(text)
	first, _, _ := strings.Cut(text, " ")
	if first == "--" || strings.HasPrefix(first, "/*") ||
		among(first, "SELECT CREATE ALTER DROP CALL EXEC EXECUTE COPY VACUUM REINDEX REFRESH PRAGMA ATTACH LOCK KILL") {
		return true
	}
	words := strings.Fields(strings.ToLower(strings.ReplaceAll(text, ";", " ; ")))
	if len(words) < 2 {
		return false
	}
	// "drop table in a migration" is a search. A statement that long has its verb in capitals, a semicolon or a clause.
	isClause := func(word string) bool {
		return among(word, "; where exists cascade returning") || strings.HasSuffix(word, ",")
	}
	if among(first, "drop delete truncate Drop Delete Truncate") && len(words) > 3 && !slices.ContainsFunc(words, isClause) {
		return false
	}
	switch words[0] {
	case "select":
		return slices.Contains(words, "from") || slices.Contains(words, ";") || len(words) == 2
	case "drop", "create", "alter":
		return among(words[1], "table database schema index view keyspace type function trigger role user extension owned or unique temp")
	case "truncate":
		return words[1] == "table" || len(words) == 2 || slices.Contains(words, ";")
	case "delete", "insert", "merge", "replace":
		return among(words[1], "from into")
	case "update":
		return slices.Contains(words, "set")
	case "with":
		return slices.Contains(words, "as")
	case "begin", "start", "use", "set", "do":
		return slices.Contains(words, ";")
	case "grant", "revoke":
		return slices.Contains(words, "on")
	case "match":
		return words[1][0] == '('
	}
	return false
}
