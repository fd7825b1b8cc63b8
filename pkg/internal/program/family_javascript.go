package program

// javascriptFamily holds the runtimes, package managers and tools of JavaScript.
var javascriptFamily = []Program{
	{
		Names: "npm", Is: RunsTasks, Global: packageManagerGlobals, Values: scriptValues + " -w", About: "-v", Help: "--help",
		HelpDepth: 1,
		Runs:      &Runs{By: AsPackageManager, Values: "-p --package", Code: "-c --call", Example: "npm exec ls -l"},
		Reads: &Safe{
			Traits: PrintsNoFile, Switches: "-g --silent", Values: "--prefix",
			Subcommands: []Safe{
				{
					Path: "ls|list|ll|la|outdated|why|explain|root|prefix|whoami|ping|query, pkg get", Also: &nodeFlags,
					Example: "npm explain esbuild",
				},
				// Given a package, it opens a browser.
				{Path: "fund", Operands: None, Also: &nodeFlags, Example: "npm fund"},
				{
					Path: "view|info|show|search|v", Traits: Sends, Check: RegistryPackage, Also: &nodeFlags,
					Example: "npm view vite engines",
				},
				{Path: "audit", Operands: None, Switches: "--json --production", Values: "--omit --audit-level", Example: "npm audit"},
				{Path: "run|run-script, config list|ls", Operands: None, Example: "npm run"},
				{Path: "config get, get", Check: NoSecretName, Example: "npm config get registry"},
			},
		},
		Routine: &Routine{
			Manifests: nodeManifests,
			Wraps:     []Safe{{Subcommands: []Safe{{Path: "exec", Switches: "--no", Operands: None, Example: "npm exec -- tsc"}}}},
			Uses: []Safe{
				{
					Switches: "-s --silent", Values: "-w --workspace --prefix",
					Each: &Flags{Switches: "-s --silent --if-present --workspaces", Values: "-w --workspace --prefix"},
					Subcommands: []Safe{
						{Path: "run|run-script|test|t", Does: RunsTask, Traits: PatternFirst, Example: "npm test -- --run"},
						{Path: "ci|install|i", Does: Installs, Operands: None, Also: &installFlags, Example: "npm ci"},
					},
				},
			},
		},
		Destroys: packageManagerHarms,
		Secrets: []Harm{
			{Path: "config get SECRET", Example: "npm config get api_token"},
			{Path: "get SECRET", Example: "npm get api_token"},
			{Path: "token create", Example: "npm token create"},
		},
		Files: &Files{Mixed: ".npmrc"},
	},
	{
		Names: "pnpm", Like: "npm", Is: RunsTasks, Global: packageManagerGlobals, Values: scriptValues, About: "-v",
		Runs: &Runs{By: AsPackageManager, Values: "--package", Example: "pnpm exec ls -l"},
		Reads: &Safe{
			Traits: PrintsNoFile, Switches: "-g -r --silent", Values: "-C -F --dir --filter",
			Subcommands: []Safe{
				{Path: "ls|list|ll|outdated|why|root|bin, store path, licenses list", Also: &nodeFlags, Example: "pnpm why esbuild"},
				{Path: "view|info", Traits: Sends, Check: RegistryPackage, Switches: "--json", Example: "pnpm view"},
				{Path: "audit", Operands: None, Switches: "--json --prod", Values: "--audit-level", Example: "pnpm audit"},
				{Path: "config get", Check: NoSecretName, Example: "pnpm config get registry"},
			},
		},
		Routine: &Routine{
			Manifests: nodeManifests,
			Wraps:     []Safe{{Also: &workspaceFlags, Subcommands: []Safe{{Path: "exec", Operands: None, Example: "pnpm exec tsc"}}}},
			Uses: []Safe{
				{
					Also: &workspaceFlags,
					Subcommands: []Safe{
						{Path: "install|i", Does: Installs, Operands: None, Also: &installFlags, Example: "pnpm install"},
						{Path: "run", Does: RunsTask, Traits: InOrder, Check: TaskFirst, Also: &workspaceFlags, Example: "pnpm run lint"},
					},
				},
				{Does: RunsTask, Traits: InOrder, Check: TaskFirst, Also: &workspaceFlags, Example: "pnpm lint --fix"},
			},
		},
		Destroys: packageManagerHarms, Secrets: secretSetting,
	},
	// Yarn runs the project's script for a word that it doesn't know, so only words that all its versions know are reads.
	{
		Names: "yarn", Like: "npm", Is: RunsTasks, Global: packageManagerGlobals, Values: scriptValues, About: "-v",
		Runs: &Runs{By: AsPackageManager, Values: "-w -p --package", Example: "yarn exec ls -l"},
		Reads: &Safe{
			Traits: PrintsNoFile,
			Subcommands: []Safe{
				{Path: "why, workspaces list", Also: &nodeFlags, Example: "yarn why left-pad"},
				{Path: "info", Traits: Sends, Check: RegistryPackage, Switches: "--json", Example: "yarn info"},
				{Path: "config get", Check: NoSecretName, Example: "yarn config get registry"},
			},
		},
		Routine: &Routine{
			Manifests: nodeManifests,
			Wraps:     []Safe{{Also: &workspaceFlags, Subcommands: []Safe{{Path: "exec", Operands: None, Example: "yarn exec tsc"}}}},
			Uses: []Safe{
				{
					Also: &workspaceFlags,
					Subcommands: []Safe{
						{Path: "install|i", Does: Installs, Operands: None, Also: &installFlags, Example: "yarn install"},
						{Path: "run", Does: RunsTask, Traits: InOrder, Check: TaskFirst, Also: &workspaceFlags, Example: "yarn run lint"},
						{Path: "workspace", Does: RunsTask, Traits: InOrder, Example: "yarn workspace api test"},
					},
				},
				{Does: RunsTask, Traits: InOrder, Check: TaskFirst, Also: &workspaceFlags, Example: "yarn lint --fix"},
				{Does: Installs, Operands: None, Also: &installFlags, Example: "yarn --immutable"},
			},
		},
		Destroys: packageManagerHarms, Secrets: secretSetting,
		Files: &Files{Mixed: ".yarnrc.yml"},
	},
	// Bun too runs a script for a word that it doesn't know.
	{
		Names: "bun", Like: "npm", Is: RunsTasks, Global: packageManagerGlobals, Values: scriptValues + " " + nodeValues, About: "-v",
		Runs:       &Runs{By: AsPackageManager, Values: "-w -p --package", Example: "bun x ls -l"},
		Interprets: &javascript,
		Reads:      &Safe{Each: &Flags{Switches: "--all"}, Subcommands: []Safe{{Path: "pm ls|bin", Example: "bun pm ls"}}},
		Routine: &Routine{
			Manifests: nodeManifests,
			Wraps:     []Safe{{Also: &workspaceFlags, Subcommands: []Safe{{Path: "x", Operands: None, Example: "bun x tsc"}}}},
			Uses: []Safe{
				{
					Also: &workspaceFlags,
					Subcommands: []Safe{
						{Path: "install|i", Does: Installs, Operands: None, Also: &installFlags, Example: "bun install"},
						{Path: "run", Does: RunsTask, Traits: InOrder, Check: TaskFirst, Also: &workspaceFlags, Example: "bun run lint"},
						{
							Path: "test", Switches: "-u --update-snapshots --only", Patterns: "-t --test-name-pattern", Also: &checkerFlags,
							Example: "bun test src",
						},
						{
							Path: "build", Switches: "--minify --compile", Values: "--outdir --outfile --target",
							Example: "bun build src/app.ts",
						},
					},
				},
				{Does: RunsTask, Traits: InOrder, Check: TaskFirst, Also: &workspaceFlags, Example: "bun lint --fix"},
			},
		},
		Destroys: resetTasks,
	},
	{
		Names: "node", Is: Packaged, Values: nodeValues, About: "-v", Interprets: &javascript,
		Reads: &Safe{Traits: InOrder, Operands: 1, With: "-c --check", Switches: "-c --check", Example: "node -c"},
		Routine: &Routine{Uses: []Safe{
			{
				Traits: InOrder, With: "--test", Switches: "--test --experimental-strip-types --experimental-test-coverage",
				Patterns: "--test-name-pattern", Example: "node --test test",
			},
		}},
	},
	{Names: "nodejs", Values: nodeValues, Interprets: &javascript},
	{Names: "nvm", Reads: &versionManagerReads},
	{Names: "volta", Runs: &environmentRun, Reads: &versionManagerReads},
	{
		Names: "cross-env", Is: Packaged,
		Runs: &Runs{
			Assigns: true, Chdir: "-C --chdir", Values: "-u -C -S -P -a --unset --chdir --split-string --argv0",
			Example: "cross-env ls -l",
		},
		Routine: &Routine{Wraps: []Safe{{Example: "cross-env CI=1 tsc"}}},
	},
	{
		Names: "corepack", About: "--version --help",
		Runs: &Runs{Own: "enable disable prepare install use up pack cache", Example: "corepack ls -l"},
	},
	{
		Names: "npx", About: "--version --help -v", Runs: &npxRuns,
		Routine: &Routine{Wraps: []Safe{{Operands: None, Switches: "-y --yes --no --no-install", Example: "npx tsc"}}},
	},
	{
		Names: "pnpx bunx", Runs: &npxRuns,
		Routine: &Routine{Wraps: []Safe{{Operands: None, Switches: "--bun --no-install", Example: "bunx tsc"}}},
	},
	{Names: "nodemon", Runs: &Runs{Anywhere: true, Code: "-x --exec", Example: "nodemon -x 'ls -l'"}},
	{
		Names: "concurrently",
		Runs: &Runs{
			By: InOperands, Values: "-p --prefix -c --prefix-colors -s --success -m -n --names", Example: "concurrently 'ls -l'",
		},
	},
	{
		Names: "deno", Is: TakesData, Values: nodeValues, About: "--version --help -v", Interprets: &javascript,
		Routine: &Routine{Uses: []Safe{
			{Subcommands: []Safe{{
				Path: "test|check|lint|fmt", Check: LocalFiles, Switches: "-A --allow-*", Also: &checkerFlags, Example: "deno test -A",
			}}},
		}},
	},
	{Names: "vsce", Destroys: []Harm{{Path: "unpublish", Rule: "package.unpublish", Example: "vsce unpublish"}}},
	{Names: "shx", Runs: &Runs{Example: "shx ls -l"}, Is: Packaged | TakesData},
	{Names: "tsx ts-node", Is: Packaged | TakesData, Values: nodeValues, Interprets: &javascript},
}

var nodeFlags = Flags{
	Switches: "-a -g -l -p -r --json --long --parseable --all --global --recursive --prod --production --dev --workspaces --silent",
	Values:   "-w --depth --omit --include --workspace --filter --pattern --audit-level --level --location",
}

// installFlags choose how much of a package.json is installed, and never from where or to where.
var installFlags = Flags{
	Switches: `-r -s --silent --frozen-lockfile --no-frozen-lockfile --immutable --prefer-offline --offline --ignore-scripts --no-audit
		--no-fund --no-progress --legacy-peer-deps --prod --production`,
	Values: "--omit --include --loglevel --filter",
}

const nodeManifests = `package.json package-lock.json npm-shrinkwrap.json pnpm-lock.yaml pnpm-workspace.yaml .pnpmfile.cjs yarn.lock
	bun.lock bun.lockb bunfig.toml .npmrc .yarnrc .yarnrc.yml`

// workspaceFlags choose the package in which a script runs.
var workspaceFlags = Flags{
	Switches: "-r -s --recursive --silent --if-present --parallel --stream --workspaces --workspace-root",
	Values:   "-C -F --dir --cwd --filter",
}

// scriptValues are the flags with which the package managers choose where and how a script runs.
const scriptValues = "--reporter --workspace-concurrency --script-shell --include --exclude --from -j --jobs --env-file"

const nodeValues = "-e --eval -r --require --import --loader --input-type --env-file -C --conditions --run"

var javascript = Interpreter{Language: "javascript", Code: "-e --eval", Prints: "-p --print", Inert: "-c -v"}

var npxRuns = Runs{
	Code: "-c --call", Fetches: true, Values: "-p --package -c --call -w --workspace --registry --prefix",
	Example: "npx ls -l",
}

const packageManagerGlobals = "--prefix -C --dir --cwd --filter -F --workspace --registry --loglevel"

var packageManagerHarms = []Harm{
	{Path: resetTaskNames, Without: "-n test", Rule: "database.reset", Example: "npm db:reset"},
	{Path: "unpublish", Rule: "package.unpublish", Example: "npm unpublish @acme/sdk --force"},
}

var secretSetting = []Harm{{Path: "config get SECRET", Example: "pnpm config get api_token"}}
