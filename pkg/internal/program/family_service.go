package program

// serviceFamily holds the command lines of hosted services and of servers that hold data.
var serviceFamily = []Program{
	{
		Names: "sf sfdx",
		Reads: &Safe{
			Each: &Flags{Values: "-o --target-org", Also: &listingFlags},
			Subcommands: []Safe{{
				Path: "org list, alias|config list, version", Without: "--json --verbose", Operands: None, Example: "sf org list",
			}},
		},
		Destroys: []Harm{
			{
				Path: "org delete sandbox, project delete source, data delete bulk", Rule: "cloud.delete",
				Example: "sf org delete sandbox",
			},
		},
		Secrets:  []Harm{{Path: "org display, force:org:display", Example: "sf org display"}},
		Ordinary: "org delete scratch",
		Files:    &Files{Secret: ".sfdx/ .sf/"},
	},
	{
		Names: "shopify",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version, theme list|info", Operands: None, Values: "--store", Example: "shopify version"},
			},
		},
		Destroys: []Harm{{Path: "theme delete", Rule: "cloud.delete", Example: "shopify theme delete"}},
		Secrets:  []Harm{{Path: "app env show", Example: "shopify app env show"}},
	},
	{
		Names: "twilio",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "profiles:list|phone-numbers:list", Operands: None, Example: "twilio profiles:list"}},
		},
		Destroys: []Harm{
			{
				Path: "api:core:incoming-phone-numbers:remove", Rule: "cloud.delete",
				Example: "twilio api:core:incoming-phone-numbers:remove",
			},
		},
		Files:   &Files{Secret: ".twilio-cli/config.json"},
		Secrets: []Harm{{Path: "api:*:keys:create", Example: "twilio api:core:keys:create"}},
	},
	{
		Names: "auth0",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "apps|apis|tenants|roles|actions|logs list|ls", Example: "auth0 apps list"}},
		},
		Secrets: []Harm{{Path: "test token", Example: "auth0 test token"}},
		Files:   &Files{Secret: ".config/auth0/config.json"},
	},
	{
		Names: "contentful",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "space list, space environment list", Operands: None, Example: "contentful space list"},
			},
		},
		Files: &Files{Secret: ".contentfulrc.json"},
	},
	{
		Names: "sanity", Is: Packaged,
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "dataset|projects|users list, versions", Operands: None, Example: "sanity dataset list"},
			},
		},
		Secrets: []Harm{{Path: "debug", With: "--secrets", Example: "sanity debug --secrets"}},
		Files:   &Files{Secret: ".config/sanity/config.json"},
	},
	{
		Names: "convex", About: "--version --help", Is: Packaged,
		Destroys: []Harm{
			{
				Path: "import", With: "--replace --replace-all", Rule: "database.reset", Example: "convex import --replace",
			},
		},
		Secrets: []Harm{{Path: "env list", Example: "convex env list"}},
		Files:   &Files{Secret: ".convex/config.json"},
	},
	{
		Names: "algolia",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "indices|profile list", Operands: None, Example: "algolia indices list"}},
		},
	},
	{
		Names: "pscale", Is: SQLSubcommand | CloudCLI,
		Reads: &Safe{
			Each: &Flags{Values: "-f --org", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path:    "database|branch|backup|deploy-request|org|region list|show, branch schema|diff, deploy-request diff",
					Example: "pscale database list",
				},
			},
		},
		Secrets: []Harm{{Path: "password|service-token create", Example: "pscale password create"}},
		Files:   &Files{Secret: ".config/planetscale/access-token"},
	},
	{
		Names: "neonctl neon", Is: CloudCLI,
		Reads: &Safe{
			Each: &Flags{Values: "--project-id --branch", Also: &formatFlags},
			Subcommands: []Safe{
				{
					Path: "me, projects|branches|databases|roles|operations list, projects|branches get", Example: "neonctl me",
				},
			},
		},
		Destroys: []Harm{{Path: "branches reset|restore", Rule: "cloud.delete", Example: "neonctl branches reset"}},
		Secrets:  []Harm{{Path: "connection-string|cs", Example: "neonctl connection-string"}},
		Files:    &Files{Secret: ".config/neonctl/credentials.json"},
	},
	{
		Names: "render", Is: CloudCLI,
		Reads: &Safe{
			Each: &Flags{Switches: "--confirm", Also: &formatFlags},
			Subcommands: []Safe{
				{Path: "whoami|services, workspace current", Operands: None, Example: "render whoami"},
				{Path: "deploys list", Example: "render deploys list"},
			},
		},
		Files: &Files{Secret: ".render/cli.yaml"},
	},
	{
		Names: "koyeb", Is: CloudCLI,
		Reads: &Safe{
			Each: &formatFlags,
			Subcommands: []Safe{
				{Path: "apps|app|services|service|deployments|instances|domains list", Example: "koyeb apps list"},
			},
		},
		Files: &Files{Secret: ".koyeb.yaml"},
	},
	{
		Names: "cf", Is: CloudCLI,
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "apps|services|routes|spaces|orgs|target|marketplace|buildpacks|version", Operands: None,
					Example: "cf apps",
				},
				{Path: "app|service|events|logs", Switches: "--recent", Example: "cf app"},
			},
		},
		Secrets: []Harm{{Path: "oauth-token|env|service-key", Example: "cf oauth-token"}},
		Files:   &Files{Secret: ".cf/config.json"},
	},
	{
		Names: "dokku", Is: CloudCLI,
		Runs: &Runs{Path: "run", Remote: true, Values: "-e --env", Operands: 1, Example: "dokku run shop ls -l"},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "apps:list|apps:report|ps:report|domains:report|logs|version|plugin:list", Example: "dokku apps:list",
				},
			},
		},
		Secrets: []Harm{{Path: "config:show|config:export|config", Example: "dokku config:show"}},
	},
	{
		Names: "kamal", About: "version",
		Runs:     &Runs{Path: "app|server exec", Remote: true, Anywhere: true, Joins: true, Example: "kamal app exec 'ls -l'"},
		Destroys: []Harm{{Path: "remove, accessory|app remove", Rule: "infra.destroy", Example: "kamal remove"}},
	},
	{
		Names: "platform upsun", Is: CloudCLI,
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "projects|environments|project:list|environment:list|activity:list|auth:info", Operands: None,
					Values: "-e -p --environment --type", Example: "platform projects",
				},
			},
		},
		Secrets: []Harm{{Path: "relationships|environment:relationships", Example: "platform relationships"}},
		Runs:    &Runs{Path: "ssh", Remote: true, Anywhere: true, Dashes: true, Joins: true, Example: "platform ssh -e main -- ls -l"},
	},
	{
		Names: "linode-cli vultr-cli scw civo exo", Is: CloudCLI,
		Reads: &Safe{
			Each: &Flags{Switches: "--text", Also: &formatFlags},
			Subcommands: []Safe{
				{
					Path: `linodes|volumes|domains|regions|images|instance|instances|firewall|firewalls|region list|ls,
						instance server list`,
					Example: "linode-cli linodes list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "linodes rebuild, instance reinstall", Rule: "cloud.delete", Example: "linode-cli linodes rebuild"},
		},
		Files: &Files{
			Secret: ".config/linode-cli .vultr-cli.yaml .config/scw/config.yaml .civo.json .config/exoscale/exoscale.toml",
		},
		Secrets: []Harm{
			{Path: "config dump|info|show, kubernetes config", Without: "--save -s", Example: "scw config dump"},
		},
	},
	{
		Names: "openstack", Is: CloudCLI,
		Reads: &Safe{
			Each: &Flags{Switches: "--all-projects", Values: "-f -c", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path: `server|volume|image|flavor|network|subnet|router|project|stack|keypair list,
						volume|image|flavor|network show`,
					Example: "openstack server list",
				},
			},
		},
		Destroys: []Harm{{Path: "server rebuild", Rule: "cloud.delete", Example: "openstack server rebuild"}},
		Files:    &Files{Secret: ".config/openstack/clouds.yaml"},
	},
	{
		Names: "temporal",
		Reads: &Safe{
			Each: &Flags{Values: "-n --address -w --workflow-id --query", Also: &formatFlags},
			Subcommands: []Safe{
				{
					Path: `workflow list|describe|count, schedule list|describe, operator namespace list|describe, operator
						cluster health`,
					Example: "temporal workflow list",
				},
			},
		},
		Ordinary: "workflow terminate|reset|cancel",
	},
	{
		Names: "argo",
		Reads: &Safe{
			Each:        &Flags{Switches: "-A", Values: "-n", Also: &formatFlags},
			Subcommands: []Safe{{Path: "list|get|logs|version, template|cron list", Example: "argo list"}},
		},
		Ordinary: "delete|terminate",
	},
	{
		Names: "tkn",
		Reads: &Safe{
			Each: &Flags{Switches: "-A --last", Values: "-n", Also: &formatFlags},
			Subcommands: []Safe{
				{Path: "version, pipeline|pipelinerun|task|taskrun list|ls|describe|logs", Example: "tkn version"},
			},
		},
	},
	{
		Names: "tea",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "whoami, issues|pulls|repos|releases|labels list|ls", Operands: None, Example: "tea whoami"},
			},
		},
		Files: &Files{Secret: ".config/tea/config.yml"},
	},
	{
		Names: "kcat kafkacat",
		Reads: &Safe{Operands: None, With: "-L", Switches: "-L -J", Values: "-b -t", Example: "kcat -L"},
	},
	{
		Names: "mosquitto_sub",
		Destroys: []Harm{
			{With: "--remove-retained", Rule: "database.queue", Example: "mosquitto_sub --remove-retained"},
		},
		Reads: &Safe{
			Traits: Sends, Operands: None, Switches: "-v --retained-only", Values: "-h -p -t -C -W -F",
			Example: "mosquitto_sub -h broker -t 'home/#' -C 1",
		},
	},
	{
		Names: "nodetool",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "status|info|ring|describecluster|tablestats|compactionstats|tpstats|netstats|listsnapshots|" +
						"version|gossipinfo",
					Example: "nodetool status",
				},
			},
		},
		Destroys: []Harm{
			{
				Path: "removenode|assassinate|clearsnapshot|truncatehints", Rule: "database.drop",
				Example: "nodetool removenode",
			},
		},
	},
	{
		Names: "neo4j-admin",
		Destroys: []Harm{
			{
				Path: "database load|import|restore", With: "--overwrite-destination", Rule: "database.drop",
				Example: "neo4j-admin database load --overwrite-destination",
			},
		},
	},
	{
		Names: "patronictl",
		Reads: &Safe{
			Values:      "-c",
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|history|topology", Example: "patronictl list"}},
		},
		Destroys: []Harm{{Path: "reinit|remove", Rule: "database.drop", Example: "patronictl reinit"}},
	},
	{
		Names: "rq sidekiqctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "info", Operands: None, Example: "rq info"}},
		},
		Destroys: []Harm{{Path: "empty", Rule: "database.queue", Example: "rq empty"}},
	},
	{
		Names: "solr",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|version", Operands: None, Example: "solr status"}},
		},
		Destroys: []Harm{{Path: "delete", Rule: "database.drop", Example: "solr delete"}},
	},
	{
		Names: "promtool",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "check config|rules|metrics", Example: "promtool check config"}},
		},
	},
	{
		Names: "amtool",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "alert|silence query", Example: "amtool alert query"}},
		},
	},
	{
		Names: "kcadm.sh kcadm",
		Destroys: []Harm{
			{Path: "delete realms/*|users/*", Rule: "data.delete", Example: "kcadm.sh delete realms/shop"},
		},
	},
	{
		Names: "oras regctl",
		Destroys: []Harm{
			{Path: "manifest|tag delete|rm", Rule: "package.unpublish", Example: "oras manifest delete"},
		},
	},
	{
		Names: "gam",
		Destroys: []Harm{
			{
				Path: "... delete|del user|users|drivefile|shareddrive|teamdrive|messages|group", Rule: "data.delete",
				Example: "gam delete user",
			},
		},
	},
	{
		Names: "chezmoi",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "source-path", Operands: None, Example: "chezmoi source-path"}},
		},
		Destroys: []Harm{{Path: "destroy|purge", Rule: "data.delete", Example: "chezmoi destroy"}},
	},
	{
		Names: "atuin",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "stats|status", Operands: None, Example: "atuin stats"}},
		},
		Secrets: []Harm{{Path: "key", Example: "atuin key"}},
		Files:   &Files{Secret: ".local/share/atuin/key .local/share/atuin/session"},
	},
}
