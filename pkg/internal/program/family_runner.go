package program

// runnerFamily holds the programs that run a project's own tasks and goals.
var runnerFamily = []Program{
	{
		Names: "mise", Is: RunsTasks, Values: "-C --cd -E --env -j --jobs -s --shell -t --tool -o --output --timeout", Runs: &miseExec,
		Reads: &Safe{Subcommands: []Safe{{Path: "version|which|current|list|ls", Example: "mise ls"}}},
		Routine: &Routine{
			Wraps: []Safe{{Subcommands: []Safe{{Path: "exec|x", Operands: None, Example: "mise exec -- go test"}}}},
			Uses: []Safe{
				{Subcommands: []Safe{{
					Path: "run|r", Does: RunsTask, Traits: InOrder, Check: TaskFirst, Switches: "-f -q --force --quiet",
					Example: "mise run test",
				}}},
				{Does: RunsTask, Traits: InOrder, Check: TaskFirst, Example: "mise test"},
			},
		},
	},
	{
		Names: "make", Is: RunsTasks, Values: "-C --directory -f --file --makefile -I --include-dir -o -W -E --eval",
		About: "--version --help -v",
		Routine: &Routine{Uses: []Safe{
			{
				Does: RunsTask, Check: TaskNames, Switches: "-B -k -s --no-print-directory", Values: "-C", Attached: "-j",
				Example: "make -j4 test",
			},
		}},
		Destroys: resetTasks,
	},
	{Names: "gmake", About: "--version --help"},
	{
		Names: "just", Is: RunsTasks,
		Values:   "-f --justfile -d --working-directory --shell --shell-arg --color --dotenv-path -E --dotenv-filename",
		Syntax:   &Syntax{Pairs: "--set"},
		About:    "--version --help",
		Routine:  &Routine{Uses: []Safe{{Does: RunsTask, Traits: InOrder, Check: TaskFirst, Example: "just test"}}},
		Destroys: resetTasks,
	},
	{
		Names: "task", Is: RunsTasks, Values: taskValues,
		Routine: &Routine{Uses: []Safe{
			{Does: RunsTask, Traits: PatternFirst, Check: TaskNames, Switches: "-f -s -v --force --silent", Example: "task test"},
		}},
		Destroys: resetTasks,
	},
	{Names: "go-task", Like: "task", Values: taskValues},
	{
		Names: "mvn", Is: RunsTasks, About: "--version -v -version", Routine: &mavenGoals, Destroys: migrationGoals,
		Files: &Files{Secret: ".m2/settings-security.xml", Mixed: ".m2/settings.xml", MixedFolders: ".m2"},
	},
	{
		Names: "gradle", Is: RunsTasks, About: "--version -v", Routine: &gradleGoals, Destroys: migrationGoals,
		Files: &Files{Mixed: ".gradle/gradle.properties", MixedFolders: ".gradle"},
	},
	{Names: "mvnw", Is: RunsTasks, Routine: &mavenGoals, Destroys: migrationGoals},
	{Names: "gradlew", Is: RunsTasks, Routine: &gradleGoals, Destroys: migrationGoals},
	{
		Names: "turbo", Is: RunsTasks, Values: monorepoValues,
		Routine: &Routine{Uses: []Safe{{
			Does: RunsTask, Traits: PatternFirst, Switches: "--force --continue --affected --no-cache --no-daemon",
			Values: "-F --filter --concurrency --output-logs", Example: "turbo run test",
		}}},
	},
	{Names: "lerna", Like: "turbo", Is: RunsTasks, Values: monorepoValues},
	{
		Names: "run-s run-p npm-run-all", Like: "run-s", Values: "--max-parallel --npm-path",
		Routine: &Routine{Uses: []Safe{{Does: RunsTask, Switches: "-c -l -p -s --parallel --serial --silent", Example: "run-s lint test"}}},
	},
	{Names: "npm-run-all2", Like: "run-s", Values: "--max-parallel --npm-path"},
}

const (
	taskValues     = "-d --dir -t --taskfile -o --output -C --concurrency -I --interval"
	monorepoValues = "-F --filter --scope --cwd --concurrency --cache-dir --cache --output-logs --log-order --env-mode --ui"
)

var gradleGoals = Routine{Uses: []Safe{{
	Check: BuildGoals, Switches: "-i -q --no-* --info --quiet --stacktrace --continue --offline --parallel --rerun-tasks",
	Values: "-x --console", Patterns: "--tests", Example: "gradle :app:testDebugUnitTest --tests '*Login*'",
}}}

var mavenGoals = Routine{Uses: []Safe{{
	Traits: OneDash, Check: BuildGoals, Switches: "-B -e -o -q -am -ntp -DskipTests", Values: "-pl -T", Patterns: "-Dtest",
	Example: "mvn -q clean test -Dtest=LoginTest",
}}}

var miseExec = Runs{
	Chdir: "-C --cd", Code: "-c --command", Dashes: true, Values: "-C --cd -c --command -E --env -j --jobs",
	Path: "exec|x", Example: "mise exec -- ls -l",
}

// resetTaskNames are the tasks whose names say that they empty a database. They are refused even where their code can't be read.
const resetTaskNames = "... db?reset|db?drop|db?wipe|db?nuke|reset?db|drop?db|migrate?reset|migrate?fresh|prisma?reset|schema:drop"

var resetTasks = []Harm{{Path: resetTaskNames, Without: "-n test", Rule: "database.reset", Example: "make db:reset"}}

var migrationGoals = []Harm{
	{Path: "... flyway:clean|*flywayclean|liquibase:dropall|*dropall", Rule: "database.reset", Example: "mvn flyway:clean"},
}
