package redact

import "strings"

var sqlPassword = rule{
	id:       "sql",
	keywords: []string{"identified "},
	match: func(sc *scanner, keyword Span) {
		clause := sc.after(keyword.End)
		if quote := strings.IndexAny(clause, "'\"\n"); quote >= 0 && isQuote(clause[quote]) && hasSuffixFold(clause[:quote], "by ") &&
			(quote == len("by ") && (isUpper(clause[0]) || strings.Contains(sc.before(keyword.Start), "user ")) ||
				hasPrefixFold(clause, "with ")) {
			sc.quoted(field{grade: password}, keyword.End+quote)
		}
	},
	hits: []string{
		"CREATE USER 'app'@'%' IDENTIFIED BY '«hunter2»';",
		"alter user app identified with caching_sha2_password by '«hunter2»';",
		"ALTER ROLE app WITH PASSWORD '«it''s2»';",
	},
	misses: []string{"a node is identified by 'id'", "CREATE USER app IDENTIFIED BY '${DB_PASSWORD}';"},
}
