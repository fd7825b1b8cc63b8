package program

// frameworkFamily holds the command lines of web frameworks and content systems.
var frameworkFamily = []Program{
	{
		Names: "magento", About: "--version",
		Destroys: []Harm{
			{Path: "setup:uninstall|setup:rollback", Rule: "database.reset", Example: "magento setup:uninstall"},
			{
				Path: "setup:install", With: "--cleanup-database", Rule: "database.reset",
				Example: "magento setup:install --cleanup-database",
			},
		},
		Files: &Files{Project: "app/etc/env.php app/etc/local.xml"},
	},
	{
		Names: "phinx",
		Destroys: []Harm{
			{Path: "rollback", With: "-t=0 --target=0 -d=0", Rule: "database.reset", Example: "phinx rollback -t=0"},
		},
	},
	{
		Names: "spark",
		Destroys: []Harm{
			{Path: "migrate:refresh|migrate:rollback", Rule: "database.reset", Example: "spark migrate:refresh"},
		},
	},
	{
		Names: "yii craft",
		Destroys: []Harm{
			{
				Path: "migrate/fresh|db/drop-all-tables|db/restore, migrate/down all", Rule: "database.reset",
				Example: "yii migrate/fresh",
			},
		},
	},
	{
		Names: "occ",
		Destroys: []Harm{
			{
				Path: "user:delete|trashbin:cleanup|versions:cleanup|files:delete|groupfolders:delete", Rule: "data.delete",
				Example: "occ user:delete",
			},
		},
		Secrets: []Harm{{Path: "config:list", With: "--private", Example: "occ config:list --private"}},
	},
	{
		Names: "terminus",
		Runs:  &Runs{Path: "exec|drush|wp", Remote: true, Anywhere: true, Dashes: true, Example: "terminus exec site.live -- ls -l"},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "auth:whoami|site:list|site:info|env:list|env:info|backup:list|domain:list", Values: "--element",
					Example: "terminus auth:whoami",
				},
			},
		},
		Destroys: []Harm{
			{Path: "env:clone-content|backup:restore", Rule: "cloud.delete", Example: "terminus env:clone-content"},
		},
		Secrets: []Harm{{Path: "connection:info", Example: "terminus connection:info"}},
	},
	{
		Names: "lando",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|version|logs", Operands: None, Values: "-s", Example: "lando list"}},
		},
		Destroys: []Harm{{Path: "destroy", Rule: "container.volumes", Example: "lando destroy"}},
	},
	{
		Names: "valet herd",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "links|parked|paths|status", Operands: None, Example: "valet links"}},
		},
	},
	{
		Names: "pecl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|info|list-all", Example: "pecl list"}},
		},
	},
	{
		Names: "sqitch",
		Destroys: []Harm{
			{
				Path: "revert", Without: "--to --to-change @HEAD^ HEAD^ --log-only", Rule: "database.reset",
				Example: "sqitch revert",
			},
		},
	},
	{
		Names:    "aerich piccolo yoyo",
		Destroys: []Harm{{Path: "rollback", With: "--all", Rule: "database.reset", Example: "aerich rollback --all"}},
	},
	{
		Names: "hasura", About: "version",
		Destroys: []Harm{
			{
				Path: "migrate apply", With: "--down=all", Rule: "database.reset",
				Example: "hasura migrate apply --down=all",
			},
			{Path: "metadata clear|reset", Rule: "database.reset", Example: "hasura metadata clear"},
		},
	},
	{Names: "rebar3", About: "version --version"},
	{Names: "ember buffalo padrino", Ordinary: "destroy|d"},
	{
		Names: "gitlab-rake",
		Destroys: []Harm{
			{
				Path: "gitlab:setup|gitlab:db:drop_tables|gitlab:backup:restore", Rule: "database.reset",
				Example: "gitlab-rake gitlab:setup",
			},
		},
	},
	{
		Names: "gitlab-ctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|service-list", Operands: None, Example: "gitlab-ctl status"}},
		},
		Destroys: []Harm{{Path: "cleanse", Rule: "data.delete", Example: "gitlab-ctl cleanse"}},
		Files:    &Files{Secret: "etc/gitlab/gitlab-secrets.json"},
	},
	{
		Names: "bench",
		Destroys: []Harm{
			{Path: "drop-site|reinstall, ... reinstall", Rule: "database.reset", Example: "bench drop-site"},
		},
	},
	{
		Names: "sqlpackage SqlPackage",
		Destroys: []Harm{
			{
				With: "/p:CreateNewDatabase=?rue /p:BlockOnPossibleDataLoss=?alse", Rule: "database.drop",
				Example: "sqlpackage /Action:Publish /p:CreateNewDatabase=True",
			},
		},
	},
	{
		Names: "sqllocaldb SqlLocalDB",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "info|i|versions", Example: "sqllocaldb info"}},
		},
		Destroys: []Harm{{Path: "delete|d", Rule: "database.drop", Example: "sqllocaldb delete"}},
	},
	{
		Names: "sdk jenv",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|current|version|versions", Example: "sdk list"}},
		},
	},
	{Names: "jps", Reads: &Safe{Operands: None, Switches: "-l -q", Example: "jps"}},
	{
		Names: "javap",
		Reads: &Safe{
			Traits: OneDash, Switches: "-c -p -v -l -s -private -verbose -constants", Values: "-cp -classpath",
			Example: "javap -c Main.class",
		},
	},
	{
		Names: "conan",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "profile|remote list, config home", Operands: None, Example: "conan profile list"},
				{Path: "list|search", Switches: "-c", Values: "-r", Example: "conan list"},
			},
		},
		Destroys: []Harm{
			{Path: "remove", With: "-r --remote", Rule: "package.unpublish", Example: "conan remove -r"},
		},
		Ordinary: "remove, cache",
	},
	{
		Names: "vcpkg",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|search|version", Example: "vcpkg list"}},
		},
	},
	{
		Names: "twine",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "check", Switches: "--strict", Example: "twine check"}},
		},
	},
	{
		Names: "apachectl apache2ctl httpd",
		Reads: &Safe{Operands: None, With: "-S -M -v -V -t", Switches: "-S -M -v -V -t", Example: "apachectl -S"},
	},
	{Names: "varnishstat", Reads: &Safe{Operands: None, With: "-1 -j", Switches: "-1 -j", Values: "-f", Example: "varnishstat -1"}},
	{
		Names: "dotnet-counters dotnet-trace dotnet-dump dotnet-gcdump",
		Reads: &Safe{Subcommands: []Safe{{Path: "ps", Operands: None, Example: "dotnet-counters ps"}}},
	},
	{Names: "ilspycmd", Reads: &Safe{Values: "-t --type -l --list", Example: "ilspycmd -t Shop.Cart Shop.dll"}},
	{Names: "jstack", Reads: &Safe{Switches: "-l", Example: "jstack 4242"}},
	{Names: "acli", Files: &Files{Secret: ".acquia/cloud_api.conf"}},
}
