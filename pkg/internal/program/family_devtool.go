package program

// devtoolFamily holds the smaller tools of development: test rigs, local clusters, version managers and checkers.
var devtoolFamily = []Program{
	{
		Names: "skaffold tilt devspace garden okteto", About: "version",
		Ordinary: "delete|down|purge|destroy|cleanup|reset",
	},
	{Names: "molecule kitchen", About: "--version", Ordinary: "destroy|reset"},
	{
		Names: "zellij",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list-sessions|ls", Operands: None, Example: "zellij list-sessions"}},
		},
		Ordinary: "delete-session|delete-all-sessions|d|da",
	},
	{
		Names: "ipset",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Example: "ipset list"}},
		},
		Ordinary: "destroy|flush|del",
	},
	{
		Names: "watchman",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version|watch-list", Operands: None, Example: "watchman version"}},
		},
	},
	{
		Names: "ccache sccache",
		Reads: &Safe{
			Operands: None, With: "-s --show-stats", Switches: "-s --show-stats -v -p --show-config",
			Example: "ccache -s",
		},
	},
	{
		Names: "fastly",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "whoami|version, service list", Operands: None, Example: "fastly whoami"}},
		},
		Ordinary: "purge",
		Files:    &Files{Secret: ".config/fastly/config.toml"},
	},
	{
		Names: "nextflow", About: "-v -version",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "log|list", Operands: None, Example: "nextflow log"}},
		},
		Ordinary: "clean|drop",
	},
	{
		Names: "vcluster",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|version", Operands: None, Example: "vcluster list"}},
		},
		Destroys: []Harm{{Path: "delete", Rule: "kubernetes.teardown", Example: "vcluster delete"}},
	},
	{
		Names: "linkerd cilium longhornctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version|status", Operands: None, Example: "linkerd version"}},
		},
		Destroys: []Harm{
			{
				Path: "uninstall", Without: "--ignore-cluster", Rule: "kubernetes.teardown", Example: "linkerd uninstall",
			},
		},
	},
	{
		Names: "esc",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version, env ls", Operands: None, Example: "esc version"}},
		},
		Destroys: []Harm{{Path: "env rm", Rule: "vault.delete", Example: "esc env rm"}},
		Secrets:  []Harm{{Path: "open, env open", Example: "esc open"}},
	},
	{
		Names: "hcp vlt",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version", Operands: None, Example: "hcp version"}},
		},
		Files: &Files{Secret: ".config/hcp/creds-cache.json"},
	},
	{
		Names:    "jf jfrog",
		Destroys: []Harm{{Path: "rt del|delete|repo-delete|rdel", Rule: "package.unpublish", Example: "jf rt del"}},
		Secrets:  []Harm{{Path: "atc|access-token-create, config|c export|ex", Example: "jf atc"}},
		Files:    &Files{Secret: ".jfrog/jfrog-cli.conf.v6"},
	},
	{
		Names: "func", About: "--version",
		Secrets: []Harm{
			{
				Path: "azure functionapp list-functions", With: "--show-keys",
				Example: "func azure functionapp list-functions --show-keys",
			},
			{Path: "settings list", With: "-a --showValue", Example: "func settings list -a"},
		},
	},
	{
		Names: "zenml",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version|status, stack|pipeline|model|artifact list", Operands: None, Example: "zenml version"},
			},
		},
		Destroys: []Harm{{Path: "clean", Rule: "data.delete", Example: "zenml clean"}},
	},
	{
		Names: "spacetime",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|version, server list", Operands: None, Example: "spacetime list"}},
		},
		Destroys: []Harm{
			{
				Path: "publish", With: "-c --clear-database --delete-data", Rule: "data.delete",
				Example: "spacetime publish -c",
			},
		},
		Secrets: []Harm{{Path: "login show", With: "--token", Example: "spacetime login show --token"}},
	},
	{
		Names: "pveceph",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status, pool ls", Operands: None, Example: "pveceph status"}},
		},
		Destroys: []Harm{{Path: "purge", Rule: "disk.volume", Example: "pveceph purge"}},
	},
	{
		Names: "ipfs",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version|id, repo stat, swarm peers", Operands: None, Example: "ipfs version"}},
		},
		Destroys: []Harm{{Path: "repo gc", Rule: "data.delete", Example: "ipfs repo gc"}},
	},
	{
		Names: "duplicati-cli",
		Destroys: []Harm{
			{Path: "delete|purge|purge-broken-files", Rule: "cloud.backups", Example: "duplicati-cli delete"},
		},
	},
	{
		Names: "mcumgr",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "image list", Operands: None, Example: "mcumgr image list"}},
		},
	},
	{
		Names: "particle",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|whoami, serial list", Operands: None, Example: "particle list"}},
		},
		Files: &Files{Secret: ".particle/particle.config.json"},
	},
	{Names: "pass-cli", Secrets: []Harm{{Path: "item view", Example: "pass-cli item view"}}},
	{
		Names: "ansible-galaxy",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "collection|role list", Example: "ansible-galaxy collection list"}},
		},
	},
	{
		Names: "ansible-doc",
		Reads: &Safe{Switches: "-l -s -j --list --snippet --json", Values: "-t", Example: "ansible-doc -l"},
	},
	{
		Names: "tfenv tgenv goenv plenv swiftenv xcenv",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|version-name|versions|version", Operands: None, Example: "tfenv list"}},
		},
	},
	{
		Names: "ghcup elan juliaup",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|show|status", Operands: None, Example: "ghcup list"}},
		},
	},
	{
		Names: "trivy grype syft cosign tflint tfsec checkov kubeconform kubeval stern k9s actionlint act packer kustomize",
		About: "--version --help version",
	},
	{
		Names: `ant lein clojure groovy mill xcodegen detekt psalm snakemake kedro papermill tensorboard torchrun spark-submit
			pyspark great_expectations sqlfluff blender aseprite gdformat gdlint nixfmt alejandra deadnix devenv deploy-rs
			nix-build nix-instantiate gleam mono msbuild wasm-pack trunk erl iex`,
		About: "--version",
	},
	{
		Names: "sbt", Is: RunsTasks,
		About: "--version",
	},
	{
		Names: "bazel bazelisk", Is: TakesData,
		About: "--version",
	},
	{Names: "pwsh powershell", Values: "-e -c --eval", About: "--version", Interprets: &otherLanguage},
	{
		Names: "lshw",
		Reads: &Safe{
			Traits: OneDash, Operands: None, Switches: "-short -json -businfo -sanitize", Values: "-class -C",
			Example: "lshw",
		},
	},
	{
		Names: "dmidecode",
		Reads: &Safe{Operands: None, Switches: "-q", Values: "-t -s --type --string", Example: "dmidecode"},
	},
	{Names: "ethtool", Reads: &Safe{Operands: 1, Switches: "-i -S -k -g", Example: "ethtool eth0"}},
	{
		Names: "udevadm",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "info", Switches: "--attribute-walk", Values: "-q -n -p --query --path", Example: "udevadm info"},
			},
		},
	},
	{
		Names: "chronyc",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "tracking|sources|sourcestats|activity", Operands: None, Example: "chronyc tracking"},
			},
		},
	},
	{Names: "arcstat arc_summary", Reads: &Safe{Operands: None, Switches: "-h", Example: "arcstat"}},
	{
		Names: "firewall-cmd",
		Reads: &Safe{
			Operands: None,
			With:     "--state --list-all --list-ports --list-services --get-active-zones --get-zones --list-all-zones",
			Switches: `--state --list-all --list-ports --list-services --get-active-zones --get-zones --list-all-zones
						--permanent`,
			Values: "--zone", Example: "firewall-cmd --state",
		},
	},
	{
		Names: "vcgencmd",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path:    "measure_temp|get_throttled|measure_volts|measure_clock|get_mem|version",
					Example: "vcgencmd measure_temp",
				},
			},
		},
	},
	{Names: "soxi afinfo ogginfo", Reads: &Safe{Switches: "-D -r -c -b", Example: "soxi theme.wav"}},
	{
		Names: "assetutil",
		Reads: &Safe{With: "-I --info", Switches: "-I --info", Example: "assetutil --info Assets.car"},
	},
	{
		Names: "vtool",
		Reads: &Safe{Traits: OneDash, With: "-show -show-build", Switches: "-show -show-build", Example: "vtool -show"},
	},
	{
		Names: "kafka-configs kafka-configs.sh kafka-acls kafka-acls.sh",
		Reads: &Safe{
			Operands: None, With: "--describe --list", Switches: "--describe --list --all",
			Values: "--bootstrap-server --entity-type --entity-name --topic", Example: "kafka-configs --describe",
		},
	},
	{
		Names: "kafka-get-offsets kafka-get-offsets.sh",
		Reads: &Safe{Operands: None, Values: "--bootstrap-server --topic --time", Example: "kafka-get-offsets"},
	},
	{
		Names: "rabbitmq-diagnostics",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "status|ping|check_running|cluster_status|memory_breakdown|listeners|alarms", Operands: None,
					Example: "rabbitmq-diagnostics status",
				},
			},
		},
	},
	{
		Names: "hdfs hadoop", Is: ObjectStore,
		Reads: &Safe{
			Traits: OneDash,
			Each:   &Flags{Switches: "-h -R -s -d"},
			Subcommands: []Safe{
				{Path: "dfs|fs -ls|-du|-df|-count|-stat", Example: "hdfs dfs -ls"},
				{Path: "version, dfsadmin -report", Operands: None, Example: "hdfs version"},
			},
		},
	},
}
