package program

// nixFamily holds the tools of Nix and Guix.
var nixFamily = []Program{
	{
		Names: "nix-env",
		Reads: &Safe{
			With:     "-q --query --list-generations",
			Switches: "-q --query --list-generations -a -P -s --installed --available --description --out-path --json",
			Values:   "-p --profile", Example: "nix-env -q",
		},
		Destroys: []Harm{
			{With: "--delete-generations", Rule: "data.delete", Example: "nix-env --delete-generations"},
		},
	},
	{
		Names: "nix-store",
		Reads: &Safe{
			With: "-q --query",
			Switches: `-q --query -R --requisites --references --referrers --referrers-closure --tree --roots --deriver
						--size --hash --graph --outputs`,
			Example: "nix-store -q",
		},
		Destroys: []Harm{
			{
				With: "--delete", AndWith: "--ignore-liveness", Rule: "data.delete",
				Example: "nix-store --delete --ignore-liveness",
			},
		},
	},
	{
		Names: "nix-collect-garbage",
		Destroys: []Harm{
			{With: "-d --delete-old --delete-older-than", Rule: "data.delete", Example: "nix-collect-garbage -d"},
		},
	},
	{
		Names: "nix-channel",
		Reads: &Safe{
			Operands: None, With: "--list --list-generations", Switches: "--list --list-generations",
			Example: "nix-channel --list",
		},
	},
	{
		Names: "nixos-version nix-info",
		Reads: &Safe{Operands: None, Switches: "-m --json --revision", Example: "nixos-version"},
	},
	{
		Names: "nixos-rebuild darwin-rebuild",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "list-generations|--list-generations", Operands: None, Example: "nixos-rebuild list-generations"},
			},
		},
	},
	{
		Names: "home-manager",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "generations|packages", Operands: None, Example: "home-manager generations"}},
		},
		Destroys: []Harm{
			{
				Path: "expire-generations|remove-generations|uninstall", Rule: "data.delete",
				Example: "home-manager expire-generations",
			},
		},
	},
	{
		Names: "nh", About: "--version --help",
		Destroys: []Harm{{Path: "clean", Without: "-n --dry", Rule: "data.delete", Example: "nh clean"}},
	},
	{
		Names: "nixos-anywhere", About: "--version --help",
		Destroys: []Harm{
			{Without: "--vm-test", Rule: "disk.format", Example: "nixos-anywhere --flake .#web root@web1"},
		},
	},
	{
		Names: "disko disko-install", About: "--version --help",
		Destroys: []Harm{
			{
				With: "--mode=*destroy* --mode=disko --mode=*format* --mode=zap_create_mount -m=disko -m=*destroy* --disk",
				Rule: "disk.format", Example: "disko --mode=destroy",
			},
		},
	},
	{
		Names: "nixops",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Operands: None, Example: "nixops list"}},
		},
	},
	{Names: "agenix ragenix", Secrets: []Harm{{With: "-d --decrypt", Example: "agenix -d"}}},
	{
		Names: "cachix", About: "--version",
		Ordinary: "authtoken",
		Files:    &Files{Secret: ".config/cachix/cachix.dhall"},
	},
	{
		Names: "guix",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "describe|search|show", Example: "guix describe"}},
		},
		Destroys: []Harm{
			{Path: "gc|package", With: "-d --delete-generations", Rule: "data.delete", Example: "guix gc -d"},
			{Path: "system|home delete-generations", Rule: "data.delete", Example: "guix system delete-generations"},
		},
	},
	{Names: "statix", Reads: &Safe{Subcommands: []Safe{{Path: "check|list", Example: "statix check ."}}}},
	{Names: "colmena", About: "--version --help", Runs: &Runs{Path: "exec", Remote: true, Anywhere: true, Dashes: true, Joins: true,
		Example: "colmena exec --on web -- ls -l"}},
	{Names: "nvd", Reads: &Safe{Subcommands: []Safe{{Path: "diff|list|history", Example: "nvd diff a b"}}}},
	{Names: "nix-installer", Destroys: []Harm{{Path: "uninstall", Rule: "system.remove", Example: "nix-installer uninstall"}}},
}
