package program

// hostingFamily holds the command lines of hosting services.
var hostingFamily = []Program{
	{
		Names: "fly flyctl", Is: SQLSubcommand | CloudCLI, About: "version",
		Runs: &Runs{Path: "ssh console", Remote: true, Anywhere: true, Code: "-C --command", Example: "fly ssh console -C 'ls -l'"},
		Reads: &Safe{
			Each: &Flags{Switches: "-j --json", Values: "-a --app"},
			Subcommands: []Safe{
				{
					Path: `status|releases, apps|machine|machines|volumes|secrets|ips|certs|checks|regions|orgs|postgres list,
						scale show, auth whoami`,
					Operands: None, Example: "fly status --app acme-api",
				},
				{Path: "logs", Operands: None, Switches: "-n --no-tail", Example: "fly logs"},
				{
					Path: `machine|machines status, volumes|volume show, volumes|volume snapshots list, certs show|check,
						platform regions|vm-sizes|status`,
					Example: "fly machine status",
				},
			},
		},
		Secrets: []Harm{
			{Path: "auth token", Example: "fly auth token"},
			{Path: "tokens create", Example: "fly tokens create"},
		},
		Files: &Files{Secret: ".fly/config.yml"},
	},
	{
		Names: "heroku", Is: SQLSubcommand | CloudCLI, Values: "-a --app -r --remote -s --size -e --env",
		Runs: &Runs{Path: "run", Remote: true, Anywhere: true, Joins: true, Example: "heroku run 'ls -l'"},
		Reads: &Safe{
			Each: &Flags{Switches: "--json", Values: "-a -r --app --remote"},
			Subcommands: []Safe{
				{
					Path:     "ps|apps|apps:info|addons|domains|whoami|pg:info|pg:ps|pg:backups|buildpacks|maintenance|pipelines|status",
					Operands: None, Example: "heroku ps",
				},
				{
					Path: "releases|logs", Operands: None, Switches: "-t --tail", Values: "-d -n -s --num --dyno --source",
					Example: "heroku releases -a acme-staging -n 5",
				},
				{
					Path: "addons:info|releases:info|apps:errors|redis:info|pg:backups:info|access|features|stack|certs|" +
						"regions|teams|ps:type",
					Example: "heroku addons:info",
				},
			},
		},
		Destroys: []Harm{{Path: "pg:reset|pg:backups:restore", Rule: "cloud.delete", Example: "heroku pg:reset -a shop"}},
		Secrets: []Harm{
			{Path: "auth:token|config|authorizations:create|pg:credentials:url|redis:credentials", Example: "heroku config -a shop"},
			{Path: "config:get|env:get SECRET", Example: "heroku config:get api_token"},
		},
	},
	{
		Names: "vercel", Is: CloudCLI | Packaged,
		Reads: &Safe{
			Each: &Flags{Switches: "--prod", Values: "--scope"},
			Subcommands: []Safe{
				{Path: "ls|list|whoami|inspect|logs, env|project|domains|alias|dns|teams ls|list", Example: "vercel ls storefront"},
			},
		},
		Files: &Files{Secret: ".vercel/auth.json com.vercel.cli/auth.json"},
	},
	{
		Names: "netlify", Packages: "netlify-cli", Is: CloudCLI | Packaged,
		Reads: &Safe{
			Each:        &Flags{Switches: "--json"},
			Subcommands: []Safe{{Path: "status|sites:list|functions:list|addons:list", Operands: None, Example: "netlify status"}},
		},
		Secrets: []Harm{
			{Path: "config:get|env:get SECRET", Example: "netlify config:get api_token"},
			{Path: "env:list", With: "--plain --json", Example: "netlify env:list --plain"},
		},
		Files: &Files{Secret: ".netlify/config.json .config/netlify/config.json"},
	},
	{
		Names: "wrangler", Is: SQLSubcommand | CloudCLI | Packaged,
		Reads: &Safe{
			Each: &Flags{Switches: "--json", Values: "-e --env --name"},
			Subcommands: []Safe{
				{
					Path: `whoami, d1|deployments|versions|secret|queues list, kv namespace list, r2 bucket list,
						pages project list`,
					Operands: None, Example: "wrangler whoami",
				},
			},
		},
		Secrets: []Harm{{Path: "auth token", Example: "wrangler auth token"}},
		Files:   &Files{Secret: ".wrangler/config/default.toml"},
	},
	{
		Names: "railway", Packages: "@railway/cli", Is: SQLSubcommand | CloudCLI,
		Runs: &Runs{
			Code: "--command", Dashes: true,
			Values: "-f -e -p -c -s --env --env-file --project --config --service --environment --node --command", Path: "run",
			Example: "railway run -- ls -l",
		},
		Reads: &Safe{
			Each:        &Flags{Switches: "--json"},
			Subcommands: []Safe{{Path: "status|whoami|list|logs", Operands: None, Example: "railway status"}},
		},
		Destroys: []Harm{{Path: "down", Rule: "cloud.delete", Example: "railway down"}},
		Secrets:  []Harm{{Path: "variables", Without: "--set", Example: "railway variables"}},
		Files:    &Files{Secret: ".railway/config.json"},
	},
	{
		Names: "supabase", Is: SQLSubcommand | CloudCLI | Packaged,
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path: "projects|functions|migration|branches|secrets|orgs|backups|snippets list", Operands: None,
					Example: "supabase orgs list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "db reset", Rule: "database.reset", Example: "supabase db reset --linked"},
			{Path: "stop", With: "--no-backup", Rule: "database.reset", Example: "supabase stop --no-backup"},
		},
		Secrets: []Harm{
			{Path: "projects api-keys", Example: "supabase projects api-keys"},
			{Path: "status", With: "-o=env -o=json --output=env --output=json", Example: "supabase status -o=env"},
		},
		Files: &Files{Secret: ".supabase/access-token"},
	},
	{
		Names: "firebase", Packages: "firebase-tools", Is: CloudCLI | Packaged,
		Reads: &Safe{
			Each: &Flags{Switches: "--json", Values: "-P --project"},
			Subcommands: []Safe{
				{
					Path: `projects:list|apps:list|functions:list|functions:log|hosting:sites:list|hosting:channel:list|ext:list,
						firestore:indexes|firestore:databases:list|database:instances:list|login:list|appdistribution:testers:list`,
					Operands: None, Example: "firebase projects:list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "hosting:disable", Rule: "cloud.delete", Example: "firebase hosting:disable"},
			{Path: "database:set /", Rule: "cloud.delete", Example: "firebase database:set /"},
		},
		Secrets: []Harm{{Path: "login:ci|functions:secrets:access|functions:config:get", Example: "firebase login:ci"}},
		Files:   &Files{Secret: ".config/configstore/firebase-tools.json"},
	},
	{
		Names: "hf huggingface-cli",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "whoami|env|version|scan-cache, auth whoami, cache scan|ls", Operands: None, Example: "hf whoami"},
				{
					Path: "models|datasets|spaces ls|list", Operands: None, Values: "--search --author", Example: "hf models ls",
				},
			},
		},
		Destroys: []Harm{{Path: "repo-files delete", Rule: "data.delete", Example: "hf repo-files delete"}},
		Secrets:  []Harm{{Path: "auth token", Example: "hf auth token"}},
		Files:    &Files{Secret: ".cache/huggingface/token .cache/huggingface/stored_tokens .huggingface/token"},
	},
	{
		Names: "stripe",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version", Operands: None, Example: "stripe version"},
				{
					Path: "customers|products|prices|charges|invoices|subscriptions|events list", Values: "--limit",
					Example: "stripe customers list",
				},
			},
		},
		Secrets: []Harm{
			{Path: "config", With: "--list", Example: "stripe config --list"},
			{Path: "listen", With: "--print-secret", Example: "stripe listen --print-secret"},
		},
		Files: &Files{Secret: ".config/stripe/config.toml"},
	},
	{Names: "ntl upstash", Is: CloudCLI},
	{
		Names: "sentry-cli",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "info, releases|projects|issues|organizations list", Operands: None, Values: "-o -p --org",
					Example: "sentry-cli info",
				},
			},
		},
		Files: &Files{Secret: ".sentryclirc"},
	},
	{
		Names: "circleci",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version, config validate", Operands: None, Example: "circleci version"}},
		},
		Files: &Files{Secret: ".circleci/cli.yml"},
	},
}
