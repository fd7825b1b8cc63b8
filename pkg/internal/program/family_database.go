package program

// databaseFamily holds the clients of databases and key-value stores.
var databaseFamily = []Program{
	{
		Names: "sqlite3", Is: SQLClient, Values: "-cmd -init -nullvalue", Syntax: &oneDash, About: "-version",
		Reads: &Safe{
			Traits: OneDash, Check: SQLiteQuery,
			Switches: "-readonly -header -noheader -column -csv -json -line -list -table -box -markdown -batch -bail",
			Values:   "-separator", Example: "sqlite3 -readonly db.sqlite3 .tables",
		},
	},
	{
		Names: "psql", Is: SQLClient, Values: "-f --file -v --set -o --output -P -L", About: "-V",
		Reads: &Safe{
			Traits: PrintsNoFile, Operands: 2, Check: PostgresQuery,
			Switches: "-A -l -t -q -w -x -X --list --csv --no-align --tuples-only --quiet --expanded --no-psqlrc --no-password",
			Values:   "-c -d -F -h -p -U --command --dbname --host --port --username",
			Example:  `psql app -Atc "select count(*) from orders where status = 'paid'"`,
		},
		Files: &Files{Secret: ".pgpass .pg_service.conf"},
	},
	{
		Names: "mysql mariadb", Like: "mysql", Is: SQLClient, About: "-V",
		Reads: &Safe{
			Traits: PrintsNoFile, Operands: 1, Check: MySQLQuery, Switches: "-B -E -N -s -t --batch --table --skip-column-names",
			Values: "-D -e -h -P -u --execute --host --port --user --database", Attached: "-p",
			Example: "mysql -h 127.0.0.1 -u app shop -e 'SHOW INDEX FROM carts'",
		},
		SecretFlags: mysqlPassword,
		Files:       &Files{Secret: ".my.cnf .mylogin.cnf etc/mysql/debian.cnf"},
	},
	{Names: "pg_isready", Reads: &Safe{Switches: "-q", Values: "-d -h -p -t -U", Example: "pg_isready -h localhost -p 5432"}},
	{
		Names: "redis-cli valkey-cli", Is: RedisClient,
		Reads: &Safe{
			Traits: InOrder, Check: RedisRead, Switches: "--raw --tls --scan --bigkeys", Values: "-h -n -p -u --pattern --count",
			Example: "redis-cli get flushall",
		},
		SecretFlags: []SecretFlag{{Flags: "-a", Example: "redis-cli -a «hunter2» ping"}},
	},
	{
		Names: "mongosh mongo", Values: "-u",
		Console: &Console{Language: "javascript", Example: "mongosh --eval 'db.dropDatabase()'"},
		Reads: &Safe{
			Traits: PrintsNoFile, Operands: 1, With: "--eval", Check: MongoQuery, Switches: "--quiet --norc --json",
			Values: "--eval --host --port", Example: "mongosh --eval 'show dbs'",
		},
		SecretFlags: mongoPassword,
	},
	{
		Names: "mysqladmin",
		Reads: &Safe{
			Values: "-h -P -u --host --port --user",
			Subcommands: []Safe{
				{Path: "ping|status|version|processlist|extended-status", Operands: None, Example: "mysqladmin ping"},
			},
		},
		Destroys: mysqlDrop, SecretFlags: mysqlPassword,
	},
	{
		Names: "pg_restore",
		Reads: &Safe{With: "-l --list", Switches: "-l --list", Example: "pg_restore -l"},
		Destroys: []Harm{
			{With: "-c --clean", AndWith: "-d --dbname", Rule: "database.drop", Example: "pg_restore --clean -d shop old.dump"},
		},
	},
	{Names: "pg_lsclusters", Reads: &Safe{Operands: None, Example: "pg_lsclusters"}},
	{Names: "postgres pg_dump mongod redis-server", About: "--version --help"},
	{Names: "mysqldump", About: "--version --help", SecretFlags: mysqlPassword},
	{Names: "dropdb pg_dropcluster", Destroys: []Harm{{Without: "--version -V", Rule: "database.drop", Example: "dropdb"}}},
	{Names: "mariadb-admin", Destroys: mysqlDrop, SecretFlags: mysqlPassword},
	{Names: "pg_resetwal", Destroys: []Harm{{Without: "-n", Rule: "database.drop", Example: "pg_resetwal"}}},
	{
		Names: "sqlite-utils", Is: SQLClient,
		Destroys: []Harm{{Path: "drop-table", Rule: "database.drop", Example: "sqlite-utils drop-table"}},
	},
	{
		Names: "etcdctl",
		Reads: &Safe{
			Values: "--endpoints",
			Each:   &Flags{Switches: "--cluster", Values: "-w --write-out --endpoints", Also: &listingFlags},
			Subcommands: []Safe{
				{Path: "version, member|alarm list, endpoint health|status", Operands: None, Example: "etcdctl version"},
			},
		},
		Destroys: []Harm{
			{Path: "del|rm", With: "--prefix --from-key --recursive -r", Rule: "database.flush", Example: "etcdctl del '' --from-key"},
		},
	},
	{Names: "zkCli.sh zkCli", Destroys: []Harm{{Path: "... deleteall|rmr", Rule: "database.flush", Example: "zkCli.sh deleteall"}}},
	{
		Names: "mongorestore mongoimport", Values: "-h -u -d -c -o -q -f",
		Destroys:    []Harm{{With: "--drop", Without: "--dryRun", Rule: "database.code", Example: "mongorestore --drop dump/"}},
		SecretFlags: mongoPassword,
	},
	{
		Names: `pgcli litecli tsql isql sqlplus usql cockroach clickhouse cqlsh ysqlsh ycqlsh trino presto hive beeline spark-sql
			cypher-shell db2 vsql dolt`,
		Is: SQLClient,
	},
	{Names: "mycli", Like: "mysql", Is: SQLClient},
	{Names: "sqlite", Like: "sqlite3", Is: SQLClient, Values: "-cmd -init -separator -nullvalue", Syntax: &oneDash},
	{Names: "mysqlsh", Like: "mysql", Is: SQLClient, SecretFlags: mysqlPassword},
	{Names: "sqlcmd", Values: "-S -U -d -H", Is: SQLClient, SecretFlags: []SecretFlag{{Flags: "-P", Example: "sqlcmd -P «hunter2»"}}},
	{Names: "snowsql", Is: SQLClient, Files: &Files{Secret: ".snowsql/config"}},
	{
		Names: "influx", Is: SQLClient | CloudCLI,
		Reads: &Safe{
			Each:        &Flags{Values: "-o", Also: &listingFlags},
			Subcommands: []Safe{{Path: "version|ping, bucket|org|task list|ls", Operands: None, Example: "influx version"}},
		},
		Secrets: []Harm{{Path: "auth list|ls|create", Example: "influx auth list"}},
		Files:   &Files{Secret: ".influxdbv2/configs"},
	},
	{Names: "keydb-cli iredis", Is: RedisClient},
	{Names: "mysqlimport mysqlcheck mariadb-dump", SecretFlags: mysqlPassword},
	{Names: "mongodump mongoexport", Values: "-h -u -d -c -o -q -f", SecretFlags: mongoPassword},
	{
		Names: "clickhouse-client", Is: SQLClient,
		Reads: &Safe{
			Traits: PrintsNoFile, Operands: None, With: "-q --query", Check: FlagQuery,
			Values: "-q --query -h --host --port -u --user -d --database --format", Example: "clickhouse-client -q 'show tables'",
		},
	},
}

var mysqlPassword = []SecretFlag{{Flags: "-p", Holds: Joined, Example: "mysql -u root -p«hunter2»"}}

var mongoPassword = []SecretFlag{{Flags: "-p", Example: "mongosh -p «hunter2»"}}

var mysqlDrop = []Harm{{Path: "drop", Rule: "database.drop", Example: "mysqladmin drop"}}
