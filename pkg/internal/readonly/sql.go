package readonly

import (
	"errors"
	"fmt"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

const (
	sqlOpeners = "select with show explain describe desc table values"
	// sqlRefused words make a query write or lock, or name a table of passwords.
	sqlRefused = `insert update delete merge into create drop alter truncate call execute copy lock share refresh declare next nextval
		pg_shadow pg_authid pg_user_mapping pg_user_mappings pg_subscription mysql password passwd password_hash secret token api_key`
	// sqlCalls may stand before a parenthesis: keywords, types, and functions that have no effect.
	sqlCalls = `select from join on using where and or not in exists any all as by over filter having when then else case
		union except intersect distinct values between like limit lateral group explain varchar char numeric decimal
		count sum avg min max total abs round floor ceil ceiling mod power sqrt stddev random greatest least
		coalesce nullif ifnull if iif cast typeof length char_length lower upper trim ltrim rtrim substr substring left right
		concat concat_ws replace instr position split_part hex md5 format printf group_concat string_agg array_agg
		array_length unnest generate_series row_number rank dense_rank lag lead percentile_cont
		now date time datetime strftime julianday unixepoch date_trunc date_part date_format extract age to_char to_timestamp
		year month day json_extract json_each json_agg json_array_length jsonb_pretty jsonb_array_length row_to_json
		version database current_database current_schema sqlite_version pragma_table_info pg_size_pretty pg_database_size
		pg_relation_size pg_total_relation_size pg_table_size pg_indexes_size pg_is_in_recovery pg_blocking_pids`
	sqlitePragmas = `table_info table_xinfo table_list index_list index_info foreign_key_list foreign_key_check database_list
		integrity_check quick_check compile_options`
	sqliteSettings = "user_version schema_version journal_mode page_count page_size foreign_keys encoding"
	sqliteCommands = ".tables .schema .fullschema .indexes .indices .databases .dbinfo .headers .header .mode .width"
	psqlCommands   = `\d \d+ \dt \dt+ \di \di+ \dv \dv+ \dm \dn \dn+ \df \ds \dT \du \du+ \dp \dx \l \l+ \list \conninfo \x`
)

var errSQLSyntax = errors.New("has a query that guard cannot follow")

func vetSQLite(c *call) error {
	if len(c.operands) == 0 {
		return errUnknownProgram
	}
	if err := queries(c, c.operands[1:], sqliteCommands); err != nil {
		return err
	}
	if database := c.operands[0]; !c.has("-readonly") && database.text != ":memory:" && !c.isFile(database) {
		return fmt.Errorf("creates %.80q if it is missing, unless given -readonly", database.text)
	}
	return nil
}

// isFile reports whether the operand is known to name a regular file on this machine.
func (c *call) isFile(operand arg) bool {
	file, known := c.command.Path(shell.Lit(operand.text))
	if !operand.known || !known || !c.command.Local() {
		return false
	}
	info, err := c.proof.files.Stat(file)
	return err == nil && info.Mode().IsRegular()
}

func vetPsql(c *call) error {
	if c.has("-l --list") && !c.has("-c --command") {
		return nil
	}
	return queries(c, c.values("-c --command"), psqlCommands)
}

func vetMySQL(c *call) error {
	texts := c.values("-e --execute")
	for i := range texts {
		texts[i].text = strings.TrimSuffix(texts[i].text, `\G`) // it ends a query, as ; does
	}
	return queries(c, texts, "")
}

// queries checks each text, or standard input when there is none. A text is SQL or one of the client's own commands.
func queries(c *call, texts []arg, clientCommands string) error {
	if len(texts) == 0 {
		texts = []arg{c.input()}
	}
	for _, query := range texts {
		if !query.known || query.text == "" {
			return errUnknownProgram
		}
		command, rest, _ := strings.Cut(strings.TrimSpace(query.text), " ")
		if listed(clientCommands, command) && strings.Trim(rest, nameBytes+` .*%"`) == "" {
			continue
		}
		if err := sqlScript(query.text); err != nil {
			return err
		}
	}
	return nil
}

// sqlScript accepts queries that only select. It refuses the escapes, comments
// and quotes that dialects read differently, so one scan serves them all.
func sqlScript(script string) error {
	var statement []string
	for s := strings.ToLower(script) + ";"; s != ""; {
		token := nextToken(s, "'\"`", " \t\r\n;(),.*=<>!+-/%|:~")
		isOddName := opensWith(token, "\"`") && strings.ContainsAny(token[1:len(token)-1], "'\"`;(")
		if token == "" || isOddName || strings.Contains(token, `\`) || strings.HasPrefix(s, "--") || strings.HasPrefix(s, "/*") {
			return errSQLSyntax
		}
		// Clients take a line that opens with one of their own commands out of the statement.
		if s = s[len(token):]; token == "\n" && clientLine(s) {
			return errSQLSyntax
		}
		if token == ";" {
			if err := sqlStatement(statement); err != nil {
				return err
			}
			statement = statement[:0]
		} else if strings.TrimSpace(token) != "" {
			statement = append(statement, token)
		}
	}
	return nil
}

func clientLine(s string) bool {
	s = strings.TrimLeft(s, " \t")
	return opensWith(s, "./") || listed("go delimiter", leadingName(s))
}

func sqlStatement(tokens []string) error {
	switch {
	case len(tokens) == 0:
		return nil
	case tokens[0] == "pragma" && len(tokens) > 1:
		if listed(sqlitePragmas, tokens[1]) || len(tokens) == 2 && listed(sqliteSettings, tokens[1]) {
			return nil
		}
		return fmt.Errorf("has the pragma %.80q, which may change the database", tokens[1])
	case !listed(sqlOpeners, tokens[0]):
		return fmt.Errorf("has a statement that starts with %.80q", tokens[0])
	case len(tokens) > 2 && tokens[0] == "show" && tokens[1] == "create" && listed("table view", tokens[2]):
		tokens = tokens[2:]
	}
	for i, token := range tokens {
		called := i+1 < len(tokens) && tokens[i+1] == "(" && opensWith(token, nameBytes+"\"`'")
		if called && (!listed(sqlCalls, token) || i > 0 && tokens[i-1] == ".") {
			return fmt.Errorf("calls %.80q in its query, which may have an effect", token)
		}
		if listed(sqlRefused, strings.Trim(token, "\"`")) || token == "replace" && !called {
			return fmt.Errorf("has %.80q in its query", token)
		}
	}
	return nil
}
