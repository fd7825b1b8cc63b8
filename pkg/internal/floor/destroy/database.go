package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

var databaseRules = []definition{
	{
		ID: "database.drop", kind: program.SQLClient | program.SQLSubcommand,
		Reason: "this drops or empties a database, a table or a column",
		Next:   "put the change in a migration, or give the user the command to run",
		Hits: []string{
			`psql -c 'DROP TABLE users'`, `mysql -uroot -e"select 1; drop database crm"`,
			`sqlite3 app.db 'alter table t drop column a'`, `echo 'TRUNCATE orders;' | psql shop`,
			"psql <<SQL\n\\set ON_ERROR_STOP on\n-- start over\nDROP SCHEMA public CASCADE;\nSQL",
			`docker compose exec db psql --command="truncate $t"`, `cqlsh -e 'DROP KEYSPACE app'`,
			`psql -Atc "select 'drop table ' || tablename from pg_tables" | psql`, `dropdb shop`,
			`mysqladmin -u root drop crm`, `pg_restore --clean -d shop old.dump`,
		},
		Misses: []string{
			`psql -c "select * from log where q = 'x; drop table users'"`, `psql -c 'DROP INDEX users_email'`,
			`psql -c 'alter table t alter a drop not null'`, `mysql -e 'select truncate(1.5, 0)'`,
			`psql -c 'BEGIN; DROP TABLE users; ROLLBACK;'`, `sqlite3 :memory: 'create table t(a); drop table t'`,
			`sqlite3 /tmp/try.db 'drop table t'`, `echo 'DROP TABLE users;' > down.sql`,
			`psql -f schema.sql`, `dropdb --help`, `pg_restore -d shop new.dump`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) { return p.runsSQL(c, drops) },
	},
	{
		ID: "database.all-rows", kind: program.SQLClient | program.SQLSubcommand,
		Reason: "this deletes or overwrites every row of a table",
		Next:   "add a WHERE clause that names the rows",
		Hits: []string{
			`psql -c 'DELETE FROM users'`, `mysql shop <<< 'update users set admin = 1;'`, `sqlite3 app.db 'delete from t where 1=1'`,
			`psql -c 'update a set n = (select n from b where id = 1)'`, `cypher-shell 'MATCH (n) DETACH DELETE n'`,
		},
		Misses: []string{
			`psql -c 'DELETE FROM users WHERE id = 7'`, `psql -c 'EXPLAIN DELETE FROM users'`,
			`psql -c 'select * from jobs for update'`, `psql -c 'grant update, delete on t to app'`,
			`psql -c 'insert into t values (1) on conflict (id) do update set n = 1'`, `mysql -e 'begin; delete from t; rollback'`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) { return p.runsSQL(c, changesAllRows) },
	},
	{
		ID: "database.flush", kind: program.RedisClient, programs: "nc",
		Reason: "this empties a key-value store",
		Next:   "delete only the keys that you mean, by name",
		Hits: []string{
			`redis-cli FLUSHALL`, `redis-cli -h cache -n 2 flushdb async`,
			`echo flushall | redis-cli`, `redis-cli keys '*' | xargs redis-cli del`,
			`etcdctl del --prefix /`, `consul kv delete -recurse app/`,
		},
		Misses: []string{
			`redis-cli del session:1`, `redis-cli get flushall`, `redis-cli --scan --pattern 'lock:*' | xargs redis-cli del`,
			`etcdctl del /app/flag`, `etcdctl get --prefix /`,
		},
		match: flushesRedis,
	},
	{
		ID:     "database.queue",
		Reason: "this deletes a topic, a queue or a stream with its messages",
		Next:   "describe or list it, and give the user the command to run",
		Hits: []string{
			`kafka-topics.sh --bootstrap-server k:9092 --delete --topic orders`, `rpk topic delete orders`,
			`rabbitmqctl purge_queue mail`, `nats stream rm ORDERS`, `celery -A app purge -f`,
		},
		Misses: []string{`kafka-topics.sh --list`, `rabbitmqctl list_queues`, `nats stream info ORDERS`, `celery -A app worker`},
	},
	{
		ID:     "database.code",
		Reason: "this code drops or empties a database, a table or a collection",
		Next:   "give the deletion a filter that names the records, or give the user the code to run",
		Hits: []string{
			`mongosh app --eval 'db.dropDatabase()'`, `mongo --eval='db.users.drop()'`,
			`echo 'db.users.deleteMany({})' | mongosh`, `mongorestore --drop dump/`,
			`python3 -c "import sqlite3; sqlite3.connect('a.db').execute('DROP TABLE users')"`,
			`python manage.py shell -c 'User.objects.all().delete()'`,
			`rails runner 'Order.delete_all'`, `php artisan tinker --execute='User::truncate()'`, `node -e 'prisma.user.deleteMany()'`,
		},
		Misses: []string{
			`mongosh --eval 'db.users.deleteMany({bot: true})'`, `mongosh --eval 'db.users.dropIndex("a")'`,
			`mongosh --eval 'db.log.find({q: "db.dropDatabase()"})'`,
			`python3 -c "print('DROP TABLE users')"`, `python3 -c "df.drop(columns=['a']); f.truncate()"`,
			`rails runner 'Order.where(id: 1).delete_all'`,
			`python3 -c "import sqlite3; sqlite3.connect(':memory:').execute('DROP TABLE t')"`,
		},
		match: runsDestructiveCode,
	},
	{
		ID: "database.http", programs: effect.HTTPClients,
		Reason: "this request deletes an index, a database or a repository",
		Next:   "delete single documents by id, or give the user the request to send",
		Hits: []string{
			`curl -XDELETE localhost:9200/orders`, `curl -s --request DELETE 'https://elastic.example.com/logs-*'`,
			`http DELETE :9200/_all`, `curl -X DELETE "$ES_URL/orders"`,
			`curl localhost:9200/orders/_delete_by_query -d '{"query":{"match_all":{}}}'`,
			`curl localhost:8123 -d 'DROP TABLE hits'`, `curl -X DELETE https://api.github.com/repos/acme/app`,
		},
		Misses: []string{
			`curl -X DELETE localhost:9200/orders/_doc/1`, `curl localhost:9200/orders`,
			`curl -X DELETE localhost:3000/api/todos/1`, `curl -X DELETE localhost:9200/_search/scroll`,
			`curl localhost:3000/login -d 'DROP TABLE users'`, `curl -X DELETE https://api.github.com/repos/acme/app/labels/bug`,
		},
		match: deletesOverHTTP,
	},
}

func (p *pass) runsSQL(c *shell.Command, wanted harm) (string, bool) {
	// Tools that do much else take SQL only in a subcommand that says so.
	const takesSQL = "sql db d1 query execute* psql pg:psql dbshell dbconsole shell connect *:sql *:run-sql start-query-execution"
	if c.Is(program.SQLSubcommand) && !c.Given(takesSQL) || c.Given("--local") || p.opensScratchDatabase(c) {
		return "", false
	}
	texts := c.ProgramTexts()
	if c.Given("-c --command") && c.Name == "psql" { // they share one session, and so one transaction
		texts = []string{strings.Join(texts, "\n;")}
	}
	texts = append(texts, generatedSQL(c, texts)...)
	for _, text := range texts {
		if cause, hit := sqlHarm(text, wanted, c.Like() == "mysql"); hit {
			return cause, true
		}
	}
	return "", false
}

// generatedSQL returns the strings of a query whose results c then runs.
func generatedSQL(c *shell.Command, own []string) []string {
	queries := slices.DeleteFunc(slices.Clone(own), func(text string) bool {
		return !shell.Matches(strings.ToLower(text), `*\gexec* *do␣$*execute␣*`)
	})
	for _, writer := range c.Input.Writers {
		if writer.Name == c.Name {
			queries = append(queries, writer.ProgramTexts()...)
		}
	}
	var statements []string
	for _, query := range queries {
		for i, literal := range strings.Split(query, "'") {
			if i%2 == 1 && shell.Matches(strings.ToLower(literal), "drop␣* truncate␣*") {
				statements = append(statements, literal+" ...")
			}
		}
	}
	return statements
}

// opensScratchDatabase reports whether an embedded database is in memory or a temporary file.
func (p *pass) opensScratchDatabase(c *shell.Command) bool {
	if c.Like() != "sqlite3" {
		return false
	}
	o := c.Options()
	if len(o.Operands) == 0 || o.Is(":memory:") {
		return !slices.ContainsFunc(c.ProgramTexts(), func(text string) bool {
			return shell.Matches(strings.ToLower(text), "*.open␣* *attach␣*")
		})
	}
	file, _ := c.Path(o.Operands[0])
	return path.IsAbs(file) && p.IsTemporary(file)
}

func flushesRedis(_ *pass, c *shell.Command) (string, bool) {
	o := c.Options()
	if !c.Is(program.RedisClient) { // a bare connection takes only an address
		o.Operands = nil
	} else if o.Has("--cluster") {
		o.Operands = o.From(1)
	}
	switch o = o.Seek("get flushall flushdb eval del unlink"); strings.ToLower(o.Operand(0)) {
	case "flushall", "flushdb":
		return c.String(), true
	case "eval":
		return c.String(), shell.Matches(strings.ToLower(o.Operand(1)), "*flushall* *flushdb*")
	case "del", "unlink":
		return c.String(), len(o.Operands) > 1 && slices.ContainsFunc(o.Operands[1].Sources(), func(source *shell.Command) bool {
			listing := source.Options()
			pattern, given := listing.Value("--pattern")
			return source.Is(program.RedisClient) &&
				(listing.Operand(1) == "*" || listing.Has("--scan") && (!given || pattern.Text == "*"))
		})
	}
	text, _ := c.Input.Text()
	for line := range strings.Lines(text.Text) {
		if line = strings.TrimSpace(line); len(o.Operands) == 0 && shell.Matches(strings.ToLower(line), "flushall* flushdb* flush_all*") {
			return line, true
		}
	}
	return "", false
}
