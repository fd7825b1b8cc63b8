package readonly

const kafkaFlags = "--list --describe --bootstrap-server= "

// dataTools are the clients of databases, queues and backups.
var dataTools = []tool{
	{names: "sqlite3", traits: oneDash, vet: vetSQLite, flags: "-readonly -header -noheader -column -csv -json -line -list -table -box -markdown -batch -bail -separator="},
	{names: "psql", traits: printsNoFile, operands: 2, vet: vetPsql, flags: `-AltqwxX -cdFhpU= --list --csv --no-align --tuples-only --quiet --expanded --no-psqlrc
		--no-password --command= --dbname= --host= --port= --username=`},
	{names: "mysql mariadb", traits: printsNoFile, operands: 1, vet: vetMySQL, flags: "-BENst -p? -DehPu= --batch --table --skip-column-names --execute= --host= --port= --user= --database="},
	{names: "pg_isready", flags: "-q -dhptU="},
	{names: "redis-cli valkey-cli", traits: inOrder, vet: vetRedis, flags: "-hnpu= --raw --tls --scan --bigkeys --pattern= --count="},
	{names: "mongosh mongo", traits: printsNoFile, operands: 1, needs: "--eval", vet: vetMongo, flags: "--quiet --norc --json --eval= --host= --port="},
	{names: "mysqladmin", flags: "-hPu= --host= --port= --user=", subs: []tool{{names: "ping|status|version|processlist|extended-status", operands: none}}},
	{names: "pg_restore", needs: "-l --list", flags: "-l --list"},
	{names: "pg_lsclusters", operands: none},
	{names: "kafka-topics kafka-topics.sh", operands: none, needs: "--list --describe", flags: kafkaFlags + "--under-replicated-partitions --topic="},
	{names: "kafka-consumer-groups kafka-consumer-groups.sh", operands: none, needs: "--list --describe",
		flags: kafkaFlags + "--all-groups --members --state --group="},
	{names: "rabbitmqctl", each: "-q -p=", subs: []tool{
		{names: "status|cluster_status|list_queues|list_exchanges|list_bindings|list_connections|list_consumers|list_vhosts"},
	}},
	{names: "rclone", traits: printsNoFile, vet: vetRemotes, subs: []tool{
		{names: "ls|lsd|lsl|lsf|lsjson|size|tree|about|listremotes", flags: "-R --json --recursive --max-depth= --include= --exclude="},
	}},
	{names: "restic", flags: "-r= --repo=", each: "-r= --repo=", options: vetRepository, vet: vetRepository, subs: []tool{
		{names: "snapshots|stats|ls", needs: "--no-lock", flags: "-c --no-lock --compact --json --latest= --tag= --host= --path= --mode="},
	}},
}
