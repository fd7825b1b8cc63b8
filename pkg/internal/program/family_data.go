package program

// dataFamily holds the tools for pipelines, warehouses, experiments and models.
var dataFamily = []Program{
	{
		Names: "airflow",
		Reads: &Safe{
			Each: &Flags{Values: "-d --dag-id --state -s -e", Also: &formatFlags},
			Subcommands: []Safe{
				{
					Path: "version, providers|pools|users|roles list, db check, jobs check", Operands: None,
					Example: "airflow version",
				},
				{
					Path:    "dags list-runs|list-jobs|details, tasks states-for-dag-run",
					Example: "airflow dags list-runs",
				},
				{Path: "variables list", Operands: None, Example: "airflow variables list"},
			},
		},
		Destroys: []Harm{
			{Path: "db reset|clean|downgrade|drop-archived", Rule: "database.reset", Example: "airflow db reset"},
			{Path: "dags delete", Rule: "data.delete", Example: "airflow dags delete"},
		},
		Secrets: []Harm{
			{Path: "connections get|export", Example: "airflow connections get"},
			{
				Path: "connections list", With: "-o=json -o=yaml --output=json --output=yaml",
				Example: "airflow connections list -o=json",
			},
			{Path: "variables export", With: "- /dev/stdout", Example: "airflow variables export -"},
			{
				Path:    "config get-value * SECRET, config get-value * fernet_key|sql_alchemy_conn",
				Example: "airflow config get-value core fernet_key",
			},
		},
		Ordinary: "tasks clear",
	},
	{
		Names: "dbt", About: "--version --help",
		Destroys: []Harm{
			{
				Path: "run-operation drop*|*_drop*|truncate*", Without: "*dry_run*true*", Rule: "database.drop",
				Example: "dbt run-operation drop",
			},
		},
		Ordinary: "clean",
		Files:    &Files{Secret: ".dbt/profiles.yml .dbt/dbt_cloud.yml"},
	},
	{Names: "sqlmesh", About: "--version --help"},
	{
		Names: "dagster",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "run list", Operands: None, Example: "dagster run list"}},
		},
		Destroys: []Harm{
			{Path: "run wipe|delete, asset wipe, schedule wipe", Rule: "data.delete", Example: "dagster run wipe"},
		},
	},
	{
		Names: "prefect",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: `version, deployment|flow|flow-run|work-pool|work-queue|block|variable|profile ls, flow-run
						inspect|logs, config view`,
					Example: "prefect version",
				},
			},
		},
		Destroys: []Harm{
			{Path: "server database reset", Rule: "database.reset", Example: "prefect server database reset"},
			{
				Path: "deployment|work-pool|block|flow delete", Rule: "data.delete", Example: "prefect deployment delete",
			},
		},
		Files: &Files{Secret: ".prefect/profiles.toml"},
	},
	{
		Names: "dvc",
		Reads: &Safe{
			Each: &Flags{
				Switches: "-R -c --cloud --dvc-only --md --all-commits --granular -A --no-pager", Values: "-r --rev -n",
				Also: &listingFlags,
			},
			Subcommands: []Safe{
				{
					Path: "version|doctor|root, remote list, data status, exp list|ls|show", Operands: None,
					Example: "dvc version",
				},
				{Path: "status|diff|dag|ls|list|du, metrics|params show|diff, stage list", Example: "dvc status"},
			},
		},
		Destroys: []Harm{
			{Path: "gc|destroy", Without: "--dry", Rule: "data.delete", Example: "dvc gc"},
			{
				Path: "exp remove|rm|gc", With: "-A --all-commits --all -g --git-remote -w", Rule: "data.delete",
				Example: "dvc exp remove -A",
			},
			{Path: "checkout", With: "-f --force", Rule: "vcs.discard", Example: "dvc checkout -f"},
		},
		Ordinary: "remote remove",
		Files:    &Files{Mixed: ".dvc/config.local"},
	},
	{
		Names: "mlflow",
		Reads: &Safe{
			Each: &Flags{Values: "--experiment-id --run-id -x --view -r", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path: "experiments search|list|get, runs list|describe, artifacts list", Operands: None,
					Example: "mlflow experiments search",
				},
			},
		},
		Destroys: []Harm{{Path: "gc", Rule: "data.delete", Example: "mlflow gc"}},
	},
	{
		Names: "wandb", About: "--version --help",
		Destroys: []Harm{
			{Path: "sync", With: "--clean-force", Rule: "data.delete", Example: "wandb sync --clean-force"},
		},
		Ordinary: "artifact cache",
	},
	{
		Names: "kaggle",
		Reads: &Safe{
			Each: &Flags{Switches: "-m --mine --csv", Values: "-s --search --sort-by -c --page", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path: `competitions|datasets|kernels|models list, competitions|datasets|kernels files, competitions
						submissions, kernels|datasets status`,
					Example: "kaggle competitions list",
				},
			},
		},
		Files: &Files{Secret: ".kaggle/kaggle.json .config/kaggle/kaggle.json"},
	},
	{
		Names: "ollama", About: "-v",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "list|ls|ps|show", Switches: "--modelfile --parameters --template --system --license",
					Example: "ollama list",
				},
			},
		},
		Ordinary: "rm",
	},
	{
		Names: "databricks", Is: CloudCLI, Global: "-p --profile -t --target",
		Reads: &Safe{
			Values: "-p --profile",
			Each:   &Flags{Switches: "--active-only", Values: "-p --job-id", Also: &formatFlags},
			Subcommands: []Safe{
				{
					Path: `version, current-user me, auth profiles, fs ls, workspace list|get-status, secrets
						list-scopes|list-secrets|list-acls`,
					Example: "databricks version",
				},
				{
					Path: `clusters|jobs|warehouses|pipelines|catalogs|schemas|tables|volumes|repos|serving-endpoints list|get,
						jobs list-runs|get-run`,
					Example: "databricks clusters list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "clusters permanent-delete", Rule: "cloud.delete", Example: "databricks clusters permanent-delete"},
		},
		Secrets: []Harm{{Path: "auth env", Example: "databricks auth env"}},
		Files:   &Files{Secret: ".databrickscfg .databricks/token-cache.json"},
	},
	{
		Names: "snow", Is: SQLClient,
		Reads: &Safe{
			Each: &Flags{Values: "-c --connection --like", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path: "sql", Operands: None, With: "-q --query", Values: "-q --query", Check: FlagQuery,
					Example: "snow sql -q 'show tables'",
				},
				{Path: "connection list, object list|describe, stage list-files", Example: "snow connection list"},
			},
		},
		Files: &Files{Secret: ".snowflake/connections.toml", Mixed: ".snowflake/config.toml"},
		Destroys: []Harm{
			{Path: "object|stage|app|streamlit drop|teardown", Rule: "database.drop", Example: "snow object drop"},
		},
	},
	{
		Names: "duckdb", Values: "-c -s -cmd -init -separator -nullvalue", Syntax: &oneDash, Is: SQLClient, About: "--version -version",
		Like: "sqlite3",
	},
	{
		Names: "jupyter",
		Reads: &Safe{
			Traits: Bare, Switches: "--paths --data-dir --config-dir --runtime-dir",
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "kernelspec|labextension list", Operands: None, Example: "jupyter kernelspec list"}},
		},

		Ordinary: "kernelspec, nbconvert, lab clean",
	},
	{
		Names: "ray",
		Reads: &Safe{
			Each:        &Flags{Values: "--address", Also: &listingFlags},
			Subcommands: []Safe{{Path: "status, job list|status|logs", Example: "ray status"}},
		},
		Destroys: []Harm{{Path: "down", Rule: "infra.destroy", Example: "ray down"}},
	},
	{
		Names: "sky",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|queue|cost-report|show-gpus, storage ls, jobs queue", Example: "sky status"}},
		},
		Destroys: []Harm{{Path: "down", Rule: "infra.destroy", Example: "sky down"}},
	},
	{
		Names: "modal",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "app|volume|secret|container|profile|environment list, profile current", Operands: None,
					Example: "modal app list",
				},
				{Path: "volume ls, app history", Example: "modal volume ls"},
			},
		},
		Destroys: []Harm{
			{Path: "volume rm", With: "-r --recursive", Rule: "data.delete", Example: "modal volume rm -r"},
		},
		Files: &Files{Secret: ".modal.toml"},
	},
	{
		Names: "feast", About: "version",
		Destroys: []Harm{{Path: "teardown", Rule: "infra.destroy", Example: "feast teardown"}},
	},
	{
		Names: "astro",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version, dev ps, deployment|workspace list", Operands: None, Example: "astro version"},
			},
		},
		Destroys: []Harm{{Path: "dev kill", Rule: "container.volumes", Example: "astro dev kill"}},
		Files:    &Files{Secret: ".astro/config.yaml"},
	},
	{
		Names: "meltano", About: "--version --help",
		Destroys: []Harm{{Path: "state clear", Rule: "data.delete", Example: "meltano state clear"}},
	},
	{
		Names: "flink",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Operands: None, Switches: "-r -s", Example: "flink list"}},
		},
	},
	{
		Names: "pachctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|inspect repo|commit|job|pipeline|branch|file", Example: "pachctl list repo"}},
		},
	},
	{Names: "squeue sinfo sacct sstat sprio sshare", Reads: &Safe{Switches: "*", Example: "squeue -u dev"}},
	{
		Names: "scontrol",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "show", Example: "scontrol show"}},
		},
		Secrets: []Harm{{Path: "token", Example: "scontrol token lifespan=3600"}},
	},
	{
		Names: "parquet-tools pqrs",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "schema|meta|inspect|head|rowcount|show", Values: "-n", Example: "parquet-tools schema"},
			},
		},
	},
	{
		Names: "csvstat csvcut csvlook csvgrep",
		Reads: &Safe{Switches: "-n -H -t -l -i --names --count", Values: "-c -C -d -m -r", Example: "csvstat data.csv"},
	},
	{Names: "h5ls ncdump", Reads: &Safe{Switches: "-r -h -c -l -v", Example: "h5ls -h data.nc"}},
	{Names: "gpustat rocm-smi", Reads: &Safe{Operands: None, Switches: "--json", Example: "gpustat"}},
	{Names: "ibstat ibv_devinfo ibv_devices", Reads: &Safe{Example: "ibstat"}},
	{Names: "module", Reads: &Safe{Subcommands: []Safe{{Path: "avail|list|spider|whatis", Example: "module avail cuda"}}}},
	{Names: "lfs", Reads: &Safe{Subcommands: []Safe{{Path: "quota|df|getstripe", Switches: "-h", Values: "-u -g", Example: "lfs df -h"}}}},
}
