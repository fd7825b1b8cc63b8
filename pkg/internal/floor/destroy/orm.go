package destroy

import (
	"cmp"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

var ormRules = []definition{
	{
		ID:     "database.reset",
		Reason: "this wipes the application's database",
		Next:   "apply the pending migrations instead, or ask the user whether this database's data can go",
		Hits: []string{
			`npx prisma migrate reset`, `pnpm prisma db push --force-reset`, `bin/rails db:drop db:create`,
			`bundle exec rake db:migrate VERSION=0`, `python manage.py flush --noinput`,
			`./manage.py migrate shop zero`, `php artisan migrate:fresh --seed`, `python -m alembic downgrade base`,
			`npx sequelize-cli db:migrate:undo:all`, `npx knex migrate:rollback --all`,
			`yarn typeorm schema:drop`, `npx drizzle-kit push --force`, `mix ecto.reset`, `flyway -url=jdbc:x clean`,
			`./mvnw flyway:clean`, `liquibase dropAll`, `dotnet ef database drop -f`,
			`php bin/console doctrine:database:drop --force`, `supabase db reset --linked`,
			`goose -dir db postgres "$DSN" reset`, `migrate -path db -database "$DSN" down -all`, `npm run db:reset`,
		},
		Misses: []string{
			`npx prisma migrate dev --name reset`, `npx prisma db push`, `rails db:migrate`,
			`rails db:rollback`, `RAILS_ENV=test bin/rails db:reset`, `python manage.py sqlflush`,
			`php artisan migrate:fresh --env=testing`, `alembic downgrade -1`, `npx knex migrate:rollback`,
			`flyway migrate`, `./mvnw clean install`, `dotnet ef database update`,
			`php bin/console doctrine:schema:drop --dump-sql`, `migrate -path db -database "$DSN" down 1`, `npm run db:migrate`,
		},
		spares: inTestEnvironment,
	},
}

// inTestEnvironment reports whether c works on a framework's test database, which every run of the tests rebuilds.
// An argument that chooses the environment outranks the variables, and all of those must agree.
func inTestEnvironment(c *shell.Command) bool {
	if c.Given("RAILS_ENV=* --env=* -e=*") {
		return c.Given("RAILS_ENV=test --env=test --env=testing -e=test -e=testing")
	}
	isTest := false
	for name := range wordlist.All(cmp.Or(c.Declared().Environment, program.EnvironmentVariables)) {
		if value, given := c.Exported[name]; given {
			if isTest = shell.In(value.Text, "test testing"); !isTest {
				return false
			}
		}
	}
	return isTest
}
