package program

// migrationFamily holds the frameworks and migration tools that manage an application's database.
var migrationFamily = []Program{
	{
		Names: "rake", About: "--version", Environment: "RAILS_ENV RACK_ENV APP_ENV",
		Destroys: railsResets,
	},
	{
		Names: "mix", About: "--version", Environment: "MIX_ENV",
		Console: &Console{Path: "run|eval", Language: "ruby", Example: `mix run -e 'IO.puts(System.get_env("API_TOKEN"))'`},
		Routine: &Routine{Uses: []Safe{
			{Subcommands: []Safe{
				{Path: "test|compile|format|credo", Switches: "--failed --stale", Also: &checkerFlags, Example: "mix test"},
			}},
		}},
		Destroys: []Harm{
			{Path: "... ecto.drop*|ecto.reset*|ash.reset", Rule: "database.reset", Example: "mix ecto.reset"},
			{Path: "ecto.rollback", With: "--all", Rule: "database.reset", Example: "mix ecto.rollback --all"},
			{Path: "hex.publish", With: "--revert", Rule: "package.unpublish", Example: "mix hex.publish --revert"},
			{Path: "ecto.rollback", With: "--to=0", Rule: "database.reset", Example: "mix ecto.rollback --to=0"},
			{Path: "hex.retire", Without: "--unretire", Rule: "package.unpublish", Example: "mix hex.retire"},
		},
		Secrets: []Harm{
			{
				Path:    "hex.user|hex.organization key * generate, hex.user key generate",
				Example: "mix hex.organization key acme generate",
			},
		},
		Ordinary: "deps.*|phx.*|archive.*|escript.*",
		Files:    &Files{Project: "*.secret.exs"},
	},
	{
		Names: "prisma", Is: SQLSubcommand | Packaged, Environment: "none",
		Destroys: []Harm{
			{Path: "migrate reset", Rule: "database.reset", Example: "prisma migrate reset"},
			{
				Path: "db push", With: "--force-reset --accept-data-loss", Rule: "database.reset",
				Example: "prisma db push --force-reset",
			},
		},
	},
	{
		Names: "rails", Is: SQLSubcommand, Environment: "RAILS_ENV RACK_ENV",
		Console:  &Console{Path: "runner|r|console|c", Language: "ruby", Example: "rails runner 'User.delete_all'"},
		Routine:  &Routine{Uses: []Safe{{Subcommands: []Safe{{Path: "test", Switches: "-v", Patterns: "-n", Example: "rails test"}}}}},
		Destroys: railsResets,
		Secrets:  []Harm{{Path: "credentials:show|credentials:fetch|secrets:show", Example: "rails credentials:show"}},
		Ordinary: "destroy|d|secret|tmp:*|log:*|assets:*",
	},
	{Names: "hanami", Destroys: []Harm{{Path: "db drop", Rule: "database.reset", Example: "hanami db drop"}}},
	{
		Names: "manage.py django-admin", Is: SQLSubcommand,
		Console:  &Console{Path: "shell|shell_plus", Language: "python", Example: "manage.py shell -c 'print(settings.SECRET_KEY)'"},
		Destroys: djangoResets,
	},
	{Names: "django", Destroys: djangoResets},
	{
		Names:   "artisan ace",
		Console: &Console{Path: "tinker", Language: "php", Example: `artisan tinker --execute="echo config('app.key');"`},
		Destroys: []Harm{
			{Path: artisanResets, Rule: "database.reset", Example: "artisan migrate:fresh"},
			{Path: "queue:clear|queue:flush|horizon:clear", Rule: "database.queue", Example: "artisan queue:clear"},
			{Path: "model:prune", Rule: "database.reset", Example: "artisan model:prune"},
			{
				Path: "*:migrate-fresh|*:migrate:fresh", Rule: "database.reset", Example: "artisan tenants:migrate-fresh",
			},
		},
		Secrets: []Harm{
			{Path: "config:show database*|app|services*|mail*|app.key", Example: "artisan config:show database"},
			{Path: "key:generate", With: "--show", Example: "artisan key:generate --show"},
			{Path: "passport:client", Example: "artisan passport:client"},
		},
		Ordinary: "telescope:*|schedule:*|view:*|route:*|optimize:*|event:*",
	},
	{
		Names:    "alembic",
		Destroys: []Harm{{Path: "downgrade base", Without: "--sql", Rule: "database.reset", Example: "alembic downgrade base"}},
	},
	{
		Names:    "flask",
		Console:  &Console{Path: "shell", Language: "python", Example: "echo 'db.drop_all()' | flask shell"},
		Destroys: []Harm{{Path: "db downgrade base", Without: "--sql", Rule: "database.reset", Example: "flask db downgrade base"}},
	},
	{
		Names: "sequelize sequelize-cli", Is: Packaged,
		Destroys: []Harm{
			{Path: "db:drop|db:migrate:undo:all|db:seed:undo:all", Rule: "database.reset", Example: "sequelize db:drop"},
		},
	},
	{
		Names: "knex", Is: Packaged,
		Destroys: []Harm{{Path: "migrate:rollback", With: "--all", Rule: "database.reset", Example: "knex migrate:rollback --all"}},
	},
	{Names: "typeorm", Is: Packaged, Destroys: []Harm{{Path: "schema:drop", Rule: "database.reset", Example: "typeorm schema:drop"}}},
	{
		Names:    "typeorm-ts-node-commonjs typeorm-ts-node-esm",
		Destroys: []Harm{{Path: "schema:drop", Rule: "database.reset", Example: "typeorm-ts-node-commonjs schema:drop"}},
	},
	{
		Names: "mikro-orm", Is: Packaged,
		Destroys: []Harm{
			{
				Path: "schema:drop|schema:fresh|migration:fresh", Without: "--dump -d", Rule: "database.reset",
				Example: "mikro-orm schema:drop",
			},
		},
	},
	{
		Names: "drizzle-kit", Is: Packaged,
		Destroys: []Harm{
			{Path: "push*", With: "--force", Rule: "database.reset", Example: "drizzle-kit push --force"},
			{Path: "drop", Rule: "database.reset", Example: "drizzle-kit drop"},
		},
	},
	{Names: "flyway", Is: Entrypoint, Destroys: []Harm{{Path: "... clean", Rule: "database.reset", Example: "flyway clean"}}},
	{
		Names: "liquibase", Destroys: []Harm{{Path: "... dropall|drop-all", Rule: "database.reset", Example: "liquibase dropall"}},
		Is: Entrypoint,
	},
	{
		Names: "dotnet-ef", Destroys: []Harm{
			{Path: "database drop", Rule: "database.reset", Example: "dotnet-ef database drop"},
			{Path: "database update 0", Rule: "database.reset", Example: "dotnet-ef database update 0"},
		},
	},
	{
		Names: "console", Is: SQLSubcommand,
		Destroys: []Harm{
			{
				Path: doctrineDrops, With: "--force -f", Rule: "database.reset",
				Example: "console doctrine:database:drop --force",
			},
			{
				Path: "... doctrine:fixtures:load|d:f:l", Without: "--append", Rule: "database.reset",
				Example: "console doctrine:fixtures:load",
			},
			{
				Path: "... doctrine:migrations:migrate|d:m:m first|0", Rule: "database.reset",
				Example: "console doctrine:migrations:migrate first",
			},
		},
		Secrets: []Harm{
			{Path: "secrets:list", With: "-r --reveal", Example: "console secrets:list -r"},
			{Path: "debug:dotenv", Example: "console debug:dotenv"},
			{Path: "debug:container", With: "--env-vars --env-var", Example: "console debug:container --env-vars"},
		},
	},
	{
		Names: "symfony", Launches: "console",
		Reads: &Safe{
			Subcommands: []Safe{
				{Path: "version|server:status|server:list|local:php:list", Operands: None, Example: "symfony server:status"},
			},
		},
		Destroys: []Harm{
			{
				Path: doctrineDrops, With: "--force -f", Rule: "database.reset",
				Example: "symfony doctrine:database:drop --force",
			},
			{
				Path: "... doctrine:fixtures:load|d:f:l", Without: "--append", Rule: "database.reset",
				Example: "symfony doctrine:fixtures:load",
			},
		},
	},
	{
		Names: "doctrine",
		Destroys: []Harm{
			{
				Path: doctrineDrops, With: "--force -f", Rule: "database.reset",
				Example: "doctrine doctrine:database:drop --force",
			},
		},
	},
	{
		Names:    "diesel sqlx",
		Destroys: []Harm{{Path: "database|db drop|reset", Rule: "database.reset", Example: "diesel database reset"}},
	},
	{
		Names:    "sea-orm-cli",
		Destroys: []Harm{{Path: "migrate fresh|refresh|reset", Rule: "database.reset", Example: "sea-orm-cli migrate fresh"}},
	},
	{
		Names: "goose",
		Destroys: []Harm{
			{Path: "... reset", Rule: "database.reset", Example: "goose reset"},
			{Path: "... down-to 0", Rule: "database.reset", Example: "goose down-to 0"},
		},
	},
	{
		Names: "migrate", Is: Entrypoint,
		Destroys: []Harm{
			{Path: "drop", Rule: "database.reset", Example: "migrate drop"},
			{Path: "down", With: "-all --all", Rule: "database.reset", Example: "migrate down -all"},
		},
	},
	{Names: "dbmate", Destroys: []Harm{{Path: "drop", Rule: "database.reset", Example: "dbmate drop"}}},
	{Names: "db-migrate", Is: Packaged, Destroys: []Harm{{Path: "reset|db:drop", Rule: "database.reset", Example: "db-migrate reset"}}},
	{
		Names: "atlas", Is: CloudCLI,
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "clusters|projects list", Operands: None, Example: "atlas clusters list"}},
		},
		Destroys: []Harm{{Path: "schema clean", Rule: "database.reset", Example: "atlas schema clean"}},
	},
	{
		Names: "wp", Aliases: "wp-cli wp-cli.phar", Is: SQLSubcommand,
		Console: &Console{Path: "eval|shell", Language: "php", Example: `wp eval 'echo getenv("DB_PASSWORD");'`},
		Reads: &Safe{
			Each: &listingFlags,
			// Most other subcommands load the site, and so run its plugins.
			Subcommands: []Safe{
				{
					Path: "core version|verify-checksums, cli version|info, config path", Switches: "--extra", Values: "--path",
					Example: "wp core version",
				},
			},
		},
		Destroys: []Harm{
			{Path: "db drop|reset|clean", Rule: "database.reset", Example: "wp db reset --yes"},
			{Path: "site empty", Rule: "database.reset", Example: "wp site empty"},
			{Path: "db import", Rule: "database.reset", Example: "wp db import"},
			{
				Path: "post|user|site delete", With: "--force --yes", Rule: "database.reset",
				Example: "wp post delete --force",
			},
		},
		Secrets: []Harm{{Path: "config list", Example: "wp config list"}},
		Files:   &Files{Project: "wp-config.php"},
	},
	{
		Names:   "drush",
		Console: &Console{Path: "ev|eval|php:eval|php-eval", Language: "php", Example: `drush ev 'echo getenv("DB_PASSWORD");'`},
		Destroys: []Harm{
			{Path: "sql-drop|sql:drop", Rule: "database.reset", Example: "drush sql-drop"},
			{
				Path: "site:install|si|site-install|sql:sync|sql-sync|sql:create|sql-create|sql:sanitize",
				Rule: "database.reset", Example: "drush site:install",
			},
		},
		Secrets:  []Harm{{Path: "sql:connect|sql-connect|uli|user:login", Example: "drush sql:connect"}},
		Ordinary: "watchdog*|wd*|cache*",
		Files:    &Files{Project: "sites/*/settings.php sites/*/settings.local.php"},
	},
}

var railsResets = []Harm{
	{
		Path: "... db:drop*|db:reset*|db:purge*|db:migrate:reset|db:schema:load*|" +
			"db:structure:load|db:truncate_all|db:seed:replant",
		Without: "-n -T --tasks -D --describe", Rule: "database.reset", Example: "rails db:drop",
	},
	{Path: "... db:migrate ... version=0", Rule: "database.reset", Example: "rails db:migrate version=0"},
}

var djangoResets = []Harm{
	{Path: "flush|reset_db|reset_schema", Rule: "database.reset", Example: "manage.py flush"},
	{Path: "migrate * zero", Without: "--fake --plan", Rule: "database.reset", Example: "manage.py migrate app zero"},
}

const doctrineDrops = "... doctrine:database:drop|d:d:d|doctrine:schema:drop|d:s:d|orm:schema-tool:drop"

const artisanResets = "... migrate:fresh|migrate:refresh|migrate:reset|db:wipe|db:truncate|" +
	"migration:fresh|migration:refresh|migration:reset"
