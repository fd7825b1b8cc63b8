package program

// packagesFamily holds the package managers of operating systems.
var packagesFamily = []Program{
	{
		Names: "apt", Is: TakesData,
		Reads: &Safe{
			Each:        &Flags{Switches: "-a -q --installed --upgradable --all-versions --manual-installed --names-only"},
			Subcommands: []Safe{{Path: "list|show|search|policy|depends|rdepends", Example: "apt show curl"}},
		},
	},
	{
		Names: "apt-cache",
		Reads: &Safe{
			Each: &Flags{Switches: "-n --names-only --installed --recurse --no-*"},
			Subcommands: []Safe{
				{Path: "show|showpkg|search|policy|depends|rdepends|madison|pkgnames|stats", Example: "apt-cache search libyaml"},
			},
		},
	},
	{Names: "apt-mark", Reads: &Safe{Subcommands: []Safe{{Path: "showhold|showmanual|showauto", Example: "apt-mark showhold"}}}},
	{
		Names: "dpkg dpkg-deb",
		Reads: &Safe{
			Switches: `-l -L -s -S -p -c -I --list --listfiles --status --search --contents --info --get-selections
				--print-architecture`,
			Example: "dpkg -S /usr/bin/ssh",
		},
	},
	{
		Names: "rpm",
		Reads: &Safe{
			With: "-q --query",
			Switches: `-q -a -i -l -f -p -R -c -d --query --all --info --list --file --requires --provides --whatprovides
				--last --changelog`,
			Example: "rpm -q",
		},
	},
	{
		Names: "dnf yum", Is: TakesData,
		Reads: &Safe{
			Each:        &Flags{Switches: "-q --installed --available"},
			Subcommands: []Safe{{Path: "list|info|search|provides|repolist", Example: "dnf list"}},
		},
	},
	{
		Names: "apk", Is: TakesData,
		Reads: &Safe{
			Each:        &Flags{Switches: "-a -e -I -L -v --installed"},
			Subcommands: []Safe{{Path: "info|list|search|policy", Example: "apk info"}},
		},
	},
	{Names: "pacman", Reads: &Safe{With: "-Q", Switches: "-Q -d -e -i -l -m -o -q -s -t -u", Example: "pacman -Q"}},
	{
		Names: "snap flatpak", Is: TakesData,
		Reads: &Safe{
			Each:        &Flags{Switches: "--all --app --runtime", Values: "--columns"},
			Subcommands: []Safe{{Path: "list|info|search|find|remotes", Example: "snap list"}},
		},
	},
	{
		Names: "brew", About: "-v", Help: "--help", HelpDepth: 1, Is: TakesData,
		Reads: &Safe{
			Check: PlainNames,
			Each:  &Flags{Switches: "-1 -v --versions --formula --cask --json --installed --tree --verbose --pinned --greedy --desc"},
			Subcommands: []Safe{
				{
					Path: `list|ls|info|search|outdated|config|deps|uses|leaves|desc|--prefix|--cellar|--repository,
						services list|info`,
					Example: "brew list",
				},
				{Path: "tap|doctor|missing", Operands: None, Example: "brew tap"},
			},
		},
		Destroys: []Harm{
			{Path: "uninstall|remove|rm", With: "--zap", Rule: "data.delete", Example: "brew uninstall --zap"},
		},
	},
	{
		Names: "nix", Runs: &Runs{Path: "develop|shell|run", Example: "nix develop -c ls -l"},
		Reads: &Safe{
			Each: &Flags{
				Switches: "-r -s -S -h --recursive --closure-size --human-readable --size --derivation", Also: &listingFlags,
			},
			Subcommands: []Safe{
				{
					Path: "profile list|history|diff-closures, registry list, store info|ping, doctor", Operands: None,
					Example: "nix profile list",
				},
				{
					Path:    "search|path-info|why-depends|log, store ls|diff-closures, derivation show, hash file|path",
					Example: "nix search",
				},
				{
					Path:     "flake show|metadata|info",
					Switches: "--no-write-lock-file --all-systems --json", Example: "nix flake show --no-write-lock-file",
				},
				{
					Path: `config show
						experimental-features|substituters|trusted-users|system|max-jobs|cores|trusted-public-keys|sandbox`,
					Operands: None, Example: "nix config show experimental-features",
				},
			},
		},
		Destroys: []Harm{{Path: "profile wipe-history", Rule: "data.delete", Example: "nix profile wipe-history"}},
		Ordinary: "store gc|delete, profile|registry remove",
		Secrets:  []Harm{{Path: "config show access-tokens", Example: "nix config show access-tokens"}},
		Files:    &Files{Secret: "run/agenix/", Mixed: ".config/nix/nix.conf"},
	},
	{Names: "nix-shell", Runs: &Runs{Anywhere: true, Code: "--run --command", Example: "nix-shell --run 'ls -l'"}},
	{Names: "apt-get", Is: TakesData, About: "--version --help"},
}
