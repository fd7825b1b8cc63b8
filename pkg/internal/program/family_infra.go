package program

// infraFamily holds the tools that manage infrastructure as code.
var infraFamily = []Program{
	{
		Names: "nomad", About: "version",
		Reads: &Safe{
			Traits: OneDash,
			Each:   &Flags{Switches: "-verbose -short", Values: "-namespace"},
			Subcommands: []Safe{
				{
					Path:    "status, job|node|alloc|deployment|volume status, server members, alloc logs, job history, var list",
					Example: "nomad status",
				},
			},
		},
		Destroys: []Harm{
			{Path: "job stop", With: "-purge", Rule: "infra.destroy", Example: "nomad job stop -purge"},
			{Path: "volume delete", Rule: "infra.destroy", Example: "nomad volume delete"},
			{Path: "var purge", Rule: "infra.destroy", Example: "nomad var purge"},
		},
		Secrets: []Harm{
			{Path: "var get", Example: "nomad var get"},
			{Path: "acl bootstrap", Example: "nomad acl bootstrap"},
		},
	},
	{
		Names: "consul", About: "version",
		Reads: &Safe{
			Traits: OneDash,
			Subcommands: []Safe{
				{Path: "members, catalog services|nodes|datacenters", Example: "consul members"},
				{Path: "info, operator raft list-peers", Operands: None, Example: "consul info"},
			},
		},
		Destroys: []Harm{
			{Path: "kv delete", With: "-recurse --recurse", Rule: "database.flush", Example: "consul kv delete -recurse app/"},
		},
		Secrets: []Harm{{Path: "acl bootstrap", Example: "consul acl bootstrap"}},
	},
	{
		Names: "terraform tofu", Like: "terraform", Is: FullyDeclared | Entrypoint, About: "-v -version", Help: "--help -help", HelpDepth: 1,
		Reads: &Safe{
			Traits: OneDash, Values: "-chdir",
			Each: &Flags{Switches: "-no-color"},
			Subcommands: []Safe{
				{Path: "version", Switches: "-json", Example: "terraform version"},
				// Sensitive values are masked, but not with -json or -raw, nor when an output is named.
				{Path: "show, state list|show, workspace list|show", Example: "terraform workspace show"},
				{Path: "output|providers|graph", Operands: None, Example: "terraform providers"},
				{
					Path: "fmt", Traits: InOrder, With: "-check", Switches: "-check -diff -recursive",
					Example: "terraform fmt -check -recursive",
				},
			},
		},
		Destroys: []Harm{
			{Path: "destroy|down", Rule: "infra.destroy", Example: "tofu destroy -target=module.database"},
			{Path: "... apply", With: "-destroy --destroy", Rule: "infra.destroy", Example: "tofu apply -destroy -auto-approve"},
			{Path: "state rm", Rule: "infra.destroy", Example: "terraform state rm module.db"},
			{Path: "state push", With: "-force", Rule: "infra.destroy", Example: "terraform state push -force"},
			{Path: "workspace delete", Rule: "infra.destroy", Example: "terraform workspace delete -force prod"},
		},
		Secrets: []Harm{
			{Path: "output SECRET", Example: "terraform output api_token"},
			{Path: "state pull", Example: "terraform state pull"},
		},
		Files: &Files{Secret: ".terraformrc .terraform.d/credentials.tfrc.json", MixedFolders: ".terraform.d"},
	},
	{
		Names: "pulumi", Is: Packaged, Global: "-C --cwd -s --stack --color", About: "version",
		Reads: &Safe{
			Each: &Flags{Switches: "-a -j --all --json", Values: "-s --stack"},
			Subcommands: []Safe{
				{Path: "whoami|about, stack ls|history, plugin ls", Operands: None, Example: "pulumi stack ls --all"},
			},
		},
		Destroys: []Harm{
			{Path: "destroy|down|dn", Rule: "infra.destroy", Example: "pulumi down -y"},
			{Path: "stack rm", Rule: "infra.destroy", Example: "pulumi stack rm prod --force"},
			{Path: "state delete", Rule: "infra.destroy", Example: "pulumi state delete"},
			{Path: "env rm", Rule: "vault.delete", Example: "pulumi env rm"},
		},
		Secrets: []Harm{
			{Path: "output SECRET", Example: "pulumi output api_token"},
			{Path: "config get SECRET", Example: "pulumi config get api_token"},
			{Path: "env open", Example: "pulumi env open"},
		},
		Files: &Files{Secret: ".pulumi/credentials.json", MixedFolders: ".pulumi"},
	},
	{
		Names: "ansible", Values: "-m --module-name", About: "--version --help",
		Runs: &Runs{Remote: true, Anywhere: true, Code: "-a --args", Example: "ansible all -a 'ls -l'"},
	},
	{Names: "ansible-playbook", About: "--version --help"},
	{
		Names: "cdk", Aliases: "aws-cdk cdklocal", Packages: "aws-cdk", Is: Packaged, About: "--version --help",
		Destroys: []Harm{{Path: "destroy", Rule: "infra.destroy", Example: "cdk destroy"}},
	},
	{
		Names: "sam", About: "--version --help",
		Destroys: []Harm{{Path: "delete", Rule: "infra.destroy", Example: "sam delete --no-prompts"}},
	},
	{Names: "terraspace terramate", Destroys: []Harm{{Path: "destroy|down", Rule: "infra.destroy", Example: "terraspace destroy"}}},
	{
		Names: "terragrunt", Is: FullyDeclared,
		Destroys: []Harm{
			{Path: "... apply", With: "-destroy --destroy", Rule: "infra.destroy", Example: "terragrunt apply -destroy"},
			{Path: "... destroy|destroy-all", Without: "plan", Rule: "infra.destroy", Example: "terragrunt destroy"},
			{Path: "state rm", Rule: "infra.destroy", Example: "terragrunt state rm"},
			{Path: "state push", With: "-force", Rule: "infra.destroy", Example: "terragrunt state push -force"},
		},
		Secrets: []Harm{
			{Path: "output SECRET", Example: "terragrunt output api_token"},
			{Path: "state pull", Example: "terragrunt state pull"},
		},
	},
	{Names: "cdktf", Is: Packaged, Destroys: []Harm{{Path: "destroy", Rule: "infra.destroy", Example: "cdktf destroy"}}},
	{Names: "amplify chalice sceptre", Destroys: []Harm{{Path: "delete", Rule: "infra.destroy", Example: "amplify delete"}}},
	{
		Names: "serverless sls sst", Is: Packaged,
		Destroys: []Harm{{Path: "remove", Rule: "infra.destroy", Example: "sls remove -s prod"}},
	},
	{
		Names: "azd",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version, env list", Operands: None, Example: "azd version"}},
		},
		Destroys: []Harm{{Path: "down", Rule: "infra.destroy", Example: "azd down --force --purge"}},
		Secrets: []Harm{
			{Path: "env get-values", Example: "azd env get-values"},
			{Path: "env get-value SECRET", Example: "azd env get-value API_KEY"},
		},
	},
	{Names: "eb", Destroys: []Harm{{Path: "terminate", Rule: "infra.destroy", Example: "eb terminate"}}},
	{Names: "copilot", Destroys: []Harm{{Path: "app|env|svc|job delete", Rule: "infra.destroy", Example: "copilot app delete"}}},
	{Names: "zappa", Destroys: []Harm{{Path: "undeploy", Rule: "infra.destroy", Example: "zappa undeploy"}}},
	{Names: "juju", Destroys: []Harm{{Path: "destroy-*|kill-controller", Rule: "infra.destroy", Example: "juju destroy-model"}}},
}
