package program

// cloudFamily holds the command lines of clouds and object stores.
var cloudFamily = []Program{
	{
		Names: "rclone", Is: ObjectStore | Entrypoint,
		Reads: &Safe{
			Traits: PrintsNoFile, Check: RcloneRemotes,
			Subcommands: []Safe{
				{
					Path: "ls|lsd|lsl|lsf|lsjson|size|tree|about|listremotes", Switches: "-R --json --recursive",
					Values: "--max-depth --include --exclude", Example: "rclone lsd backup:",
				},
			},
		},
		Secrets: []Harm{{Path: "config show|dump", Example: "rclone config show archive"}},
		Files:   &Files{Secret: ".config/rclone/rclone.conf"},
	},
	{
		Names: "aws", Packages: "awscli", Is: SQLSubcommand | CloudCLI | ObjectStore | Entrypoint,
		Global: "--profile --region --output --endpoint-url --query --color --ca-bundle --cli-read-timeout --cli-connect-timeout",
		Values: "--body",
		Reads: &Safe{
			Traits:  PrintsNoFile,
			Without: "--endpoint-url --debug --with-decryption --include-value --include-values --cli-input-json --cli-input-yaml",
			Check:   AWSNoSecret, Also: &awsFlags,
			Subcommands: []Safe{
				{
					Path: "s3 cp", Check: S3ToStdout, Switches: "--quiet --no-progress", Also: &awsFlags,
					Example: "aws s3 cp s3://logs/app.log -",
				},
				{
					Path: `s3 ls, configure list|list-profiles, logs tail|filter-log-events|get-log-events|get-query-results,
						dynamodb scan|query|get-item, sts get-caller-identity,
						* describe-*|list-*|head-*|lookup-events|validate-template,
						iam get-role*|get-policy*|get-user*|get-group*|get-instance-profile|get-account-summary|simulate-*,
						s3api get-bucket-*|get-public-access-block|get-object-tagging|get-object-acl, cloudwatch get-metric-*,
						ce get-*, sqs get-queue-*, route53|cloudfront get-hosted-zone|get-change|get-invalidation,
						cloudformation get-template*, resourcegroupstaggingapi get-*, lambda get-policy|get-alias,
						glue get-table*|get-database*|get-partition*|get-crawler*|get-job-runs, athena get-query-*|get-work-group,
						ecr get-lifecycle-policy|get-repository-policy, sns get-topic-attributes, iot get-policy|get-thing-*`,
					Switches: "*", Example: "aws configure list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "kms schedule-key-deletion", Rule: "cloud.delete", Example: "aws kms schedule-key-deletion --key-id k"},
			{Path: "organizations close-account", Rule: "cloud.delete", Example: "aws organizations close-account"},
		},
		Secrets: []Harm{
			{Path: "configure export-credentials", Example: "aws configure export-credentials --format env"},
			{Path: "configure get SECRET", Example: "aws configure get api_token"},
			{
				Path:    "secretsmanager get-secret-value|batch-get-secret-value",
				Example: "aws secretsmanager get-secret-value --secret-id prod/db",
			},
			{
				Path: "ssm get-parameter|get-parameters|get-parameters-by-path|get-parameter-history", With: "--with-decryption",
				Example: "aws ssm get-parameters-by-path --path / --with-decryption",
			},
			{
				Path:    "sts get-session-token|get-federation-token|assume-role|assume-role-with-web-identity|assume-role-with-saml",
				Example: "aws sts get-session-token",
			},
			{
				Path:    "ecr|ecr-public|codeartifact get-login-password|get-login|get-authorization-token",
				Example: "aws ecr get-login-password",
			},
			{
				Path: "iam|kms|eks|rds|sso|ec2 create-access-key|decrypt|get-token|generate-db-auth-token|" +
					"get-role-credentials|get-password-data|create-key-pair, iot create-keys-and-certificate, gamelift get-*-access",
				Example: "aws ec2 get-password-data --instance-id i",
			},
			{
				Path: "apigateway get-api-key|get-api-keys", With: "--include-value --include-values",
				Example: "aws apigateway get-api-key --include-value",
			},
			{
				Path:    "lightsail get-instance-access-details|download-default-key-pair",
				Example: "aws lightsail get-instance-access-details",
			},
		},
		Sends: &Send{Flags: "--body", Example: "aws s3api put-object --bucket b --key k --body .env"},
		Files: &Files{Secret: ".aws/credentials .aws/sso/cache/ .aws/cli/cache/ .aws/login/cache/", Folders: ".aws"},
	},
	{
		Names: "gcloud", Is: SQLSubcommand | CloudCLI | ObjectStore,
		Global: `--project --account --configuration --format --verbosity --billing-project --impersonate-service-account
			--zone --region`,
		Help: "--help", HelpDepth: 2,
		Runs: &Runs{
			Path: "compute ssh", Remote: true, Anywhere: true, Code: "--command", Dashes: true, Joins: true,
			Example: "gcloud compute ssh web --command 'ls -l'",
		},
		Reads: &Safe{
			Traits: PrintsNoFile, Without: "--log-http --flags-file --trace-token", Check: GcloudGroups, Switches: "-q --quiet",
			Values: "--project --account --configuration --format --verbosity",
			Subcommands: []Safe{
				{
					Path: `version|info, config get|get-value, logging read, builds log, storage ls|du,
						* list|describe|get-iam-policy, * * list|describe|get-iam-policy, * logs read, * * logs read,
						* * * list|describe`,
					Switches: "*", Example: "gcloud sql instances list",
				},
			},
		},
		Secrets: []Harm{
			{
				Path: `auth print-access-token|print-identity-token|print-refresh-token,
					alpha|beta auth print-access-token|print-identity-token|print-refresh-token`,
				Example: "gcloud auth print-identity-token",
			},
			{
				Path:    "auth application-default print-access-token, alpha|beta auth application-default print-access-token",
				Example: "gcloud auth application-default print-access-token",
			},
			{
				Path:    "secrets versions access, alpha|beta secrets versions access",
				Without: "--out-file", Example: "gcloud secrets versions access latest --secret x",
			},
			{
				Path:    "config config-helper, alpha|beta config config-helper",
				Example: "gcloud config config-helper",
			},
			{
				Path:    "services api-keys get-key-string, alpha|beta services api-keys get-key-string",
				Example: "gcloud services api-keys get-key-string",
			},
		},
		Ordinary: "... get-credentials",
		Files: &Files{
			Secret: `.config/gcloud/credentials.db .config/gcloud/access_tokens.db
				.config/gcloud/application_default_credentials.json .config/gcloud/legacy_credentials/`,
			Folders: ".config/gcloud",
		},
	},
	{
		Names: "bq", Is: SQLClient,
		Reads: &Safe{
			Values: "--project_id --format",
			Subcommands: []Safe{
				{
					Path: "query", With: "--dry_run", Switches: "--dry_run --use_legacy_sql --nouse_legacy_sql",
					Values: "--project_id --format --location", Example: "bq query --dry_run 'select 1'",
				},
				{
					Path: "ls|show|head", Switches: "-a -j --schema", Values: "-n --max_results --max_rows --project_id --format",
					Example: "bq ls --max_results 50 acme-data:events",
				},
			},
		},
		Destroys: []Harm{{Path: "rm|truncate", Rule: "cloud.delete", Example: "bq rm -r -f sales"}},
	},
	{
		Names: "gsutil", Is: ObjectStore, Global: "-o -h -u -i",
		Reads: &Safe{
			Subcommands: []Safe{{Path: "ls|du|stat", Switches: "-a -b -c -h -l -L -r -s", Example: "gsutil ls -l gs://bucket/path"}},
		},
		Files: &Files{Secret: ".boto"},
	},
	{
		Names: "az", Is: CloudCLI, Global: "--subscription -o --output --query", Values: "-f --file -s --source", Help: "--help",
		HelpDepth: 2,
		Reads: &Safe{
			Traits: PrintsNoFile, Without: "--debug", Check: AzureGroups,
			Subcommands: []Safe{
				// This lists names, where show prints the value.
				{
					Path: "keyvault secret|key|certificate list", Check: NoCheck, Switches: "*",
					Example: "az keyvault key list --vault-name kv",
				},
				{
					Path: `version,
						* list|show|list-locations|list-sizes|list-skus|list-ip-addresses|get-upgrades|get-versions|get-instance-view,
						* * list|show|list-sizes|list-skus|show-tags, * * * list|show, * * * * list|show`,
					Switches: "*", Example: "az group list -o table",
				},
			},
		},
		Destroys: []Harm{
			{Path: "storage remove", With: "--recursive -r", Rule: "cloud.delete", Example: "az storage remove --recursive"},
			{
				Path: "deployment group create", With: "--mode=Complete", Rule: "cloud.delete",
				Example: "az deployment group create --mode=Complete",
			},
		},
		Secrets: []Harm{
			{Path: "account get-access-token", Example: "az account get-access-token"},
			{Path: "keyvault secret show", Example: "az keyvault secret show -n a"},
			{Path: "ad sp create-for-rbac", Example: "az ad sp create-for-rbac"},
			{Path: "ad sp|app credential reset", Example: "az ad sp credential reset"},
			{Path: "acr credential show", Example: "az acr credential show -n a"},
			{Path: "acr login", With: "-t --expose-token", Example: "az acr login -t"},
			{Path: "* list-keys|show-connection-string", Example: "az app list-keys"},
			{Path: "* keys list, * * keys list, * * * keys list", Example: "az storage account keys list -n a"},
			{
				Path:    "* * show-connection-string|list-publishing-credentials|list-publishing-profiles",
				Example: "az app app show-connection-string",
			},
			{Path: "webapp|functionapp config appsettings|connection-string list", Example: "az webapp config appsettings list -n a"},
		},
		Sends: &Send{
			Path:  "storage blob|file|fs upload|upload-batch, storage fs file|directory upload, storage azcopy blob upload",
			Flags: "-f --file -s --source", Example: "az storage blob upload -c files -f .env",
		},
		Ordinary: "aks get-credentials, acr token|scope-map show",
		Files: &Files{
			Secret: `.azure/accessTokens.json .azure/msal_token_cache.json .azure/msal_token_cache.bin
				.azure/service_principal_entries.json`,
			Folders: ".azure",
		},
	},
	{
		Names: "doctl", Is: CloudCLI,
		Reads: &Safe{
			Each: &Flags{Switches: "--no-header", Values: "-o --format --output --tag-name"},
			Subcommands: []Safe{
				{
					Path: `account|balance get, projects list,
						compute droplet|volume|snapshot|image|domain|firewall|load-balancer|region|size list|ls|get,
						kubernetes cluster list|ls|get`,
					Example: "doctl compute droplet list --format ID,Name,Region,Status",
				},
				{
					Path: "apps|databases list, registry get, compute ssh-key list", Operands: None, Example: "doctl apps list",
				},
			},
		},
		Secrets: []Harm{
			{Path: "auth token", Example: "doctl auth token"},
			{Path: "kubernetes|k8s cluster kubeconfig show", Example: "doctl kubernetes cluster kubeconfig show"},
			{Path: "databases connection", Example: "doctl databases connection"},
			{Path: "registry docker-config", Example: "doctl registry docker-config"},
		},
		Files: &Files{Secret: ".config/doctl/config.yaml"},
	},
	{
		Names: "hcloud", Is: CloudCLI,
		Reads: &Safe{
			Each: &Flags{Values: "-l -o --selector --output"},
			Subcommands: []Safe{
				{Path: "server|volume|image|network|firewall|load-balancer list|describe", Example: "hcloud server list"},
			},
		},
		Files: &Files{Secret: ".config/hcloud/cli.toml"},
	},
	{
		Names:    "aws-nuke cloud-nuke",
		Destroys: []Harm{{With: "--no-dry-run --force", Rule: "cloud.delete", Example: "aws-nuke --no-dry-run"}},
	},
	{
		Names:    "cbt",
		Destroys: []Harm{{Path: "deletetable|deleteinstance|deleteallrows", Rule: "cloud.delete", Example: "cbt deletetable"}},
	},
	{
		Names: "oci ibmcloud aliyun", Is: CloudCLI,
		Secrets: []Harm{{Path: "iam oauth-tokens", Example: "ibmcloud iam oauth-tokens"}},
	},
	{
		Names: "s3cmd", Is: ObjectStore,
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "ls|la|du|info", Switches: "-r -H", Example: "s3cmd ls"}},
		},
		Files: &Files{Secret: ".s3cfg"},
	},
	{Names: "s5cmd azcopy b2", Is: ObjectStore},
	{
		Names: "mc mcli", Is: ObjectStore,
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "ls|du|stat|tree|version, admin info", Switches: "-r --versions", Example: "mc ls"}},
		},
		Secrets: []Harm{{Path: "alias list|ls|export", Example: "mc alias list"}},
		Files:   &Files{Secret: ".mc/config.json"},
	},
}

var awsFlags = Flags{Switches: "--no-cli-pager --no-paginate --no-sign-request", Values: "--profile --region --output --query --color"}
