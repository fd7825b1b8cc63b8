package program

// macadminFamily holds the programs that administer a Mac.
var macadminFamily = []Program{
	{
		Names: "dscl",
		Reads: &Safe{
			Traits: OneDash, Check: NoSecretName,
			Subcommands: []Safe{{Path: ". -list|list|-search|search|-read|read, /Search -list|list", Example: "dscl . -list /Users"}},
		},
		Destroys: []Harm{
			{
				With: "-delete delete", AndWith: "/Users/* /Groups/*", Without: "GroupMembership", Rule: "system.remove",
				Example: "dscl . -delete /Users/sam",
			},
		},
	},
	{Names: "sysadminctl", Destroys: []Harm{{With: "-deleteUser", Rule: "system.remove", Example: "sysadminctl -deleteUser"}}},
	{Names: "dscacheutil", Reads: &Safe{Traits: OneDash, With: "-q -statistics", Switches: "-q -statistics -a", Example: "dscacheutil -q"}},
	{Names: "dseditgroup", Destroys: []Harm{{With: "-o=delete", Rule: "system.remove", Example: "dseditgroup -o=delete"}}},
	{
		Names: "profiles",
		Reads: &Safe{
			Traits:      OneDash,
			Each:        &Flags{Switches: "-verbose -all", Values: "-type"},
			Subcommands: []Safe{{Path: "status|list|version", Operands: None, Example: "profiles status"}},
		},
		Destroys: []Harm{
			{Path: "remove", With: "-all -forced", Rule: "data.delete", Example: "profiles remove -all"},
			{With: "-D", Rule: "data.delete", Example: "profiles -D"},
		},
	},
	{
		Names: "softwareupdate",
		Reads: &Safe{
			Operands: None, With: "-l --list --history --list-full-installers",
			Switches: "-l --list --history --list-full-installers --all -a --no-scan", Example: "softwareupdate -l",
		},
	},
	{
		Names: "spctl",
		Reads: &Safe{
			With: "--status -a --assess", Switches: "--status -a --assess -v --verbose", Values: "-t --type --context",
			Example: "spctl --status",
		},
	},
	{
		Names: "pkgutil",
		Reads: &Safe{
			With: "--pkgs --packages --pkg-info --files --file-info --check-signature --payload-files",
			Switches: `--pkgs --packages --pkg-info --files --file-info --check-signature --payload-files --only-files
						--only-dirs`,
			Example: "pkgutil --pkgs",
		},
	},
	{Names: "mdutil", Reads: &Safe{With: "-s", Switches: "-s -a -v", Example: "mdutil -s"}},
	{
		Names: "systemsetup",
		Reads: &Safe{Traits: OneDash, Operands: None, Switches: "-get* -listtimezones", Example: "systemsetup -gettimezone"},
	},
	{
		Names: "systemextensionsctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Operands: None, Example: "systemextensionsctl list"}},
		},
	},
	{Names: "kextstat", Reads: &Safe{Operands: None, Switches: "-l -k", Values: "-b", Example: "kextstat"}},
	{
		Names: "kmutil",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "showloaded", Operands: None, Switches: "--list-only", Example: "kmutil showloaded"}},
		},
	},
	{Names: "nvram", Destroys: []Harm{{With: "-c", Rule: "device.erase", Example: "nvram -c"}}},
	{Names: "tccutil", Destroys: []Harm{{Path: "reset all", Without: "*.*", Rule: "data.delete", Example: "tccutil reset All"}}},
	{
		Names: "sfltool",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "dumpbtm", Operands: None, Example: "sfltool dumpbtm"}},
		},
		Destroys: []Harm{{Path: "resetbtm", Rule: "data.delete", Example: "sfltool resetbtm"}},
	},
	{
		Names: "hdiutil",
		Reads: &Safe{
			Traits:      OneDash,
			Each:        &Flags{Switches: "-plist"},
			Subcommands: []Safe{{Path: "info|imageinfo", Example: "hdiutil info"}},
		},
	},
	{Names: "asr", Destroys: []Harm{{Path: "restore", With: "--erase -erase", Rule: "disk.format", Example: "asr restore --erase"}}},
	{Names: "startosinstall", Destroys: []Harm{{With: "--eraseinstall", Rule: "disk.format", Example: "startosinstall --eraseinstall"}}},
	{Names: "createinstallmedia", Destroys: []Harm{{With: "--volume", Rule: "disk.format", Example: "createinstallmedia --volume"}}},
	{
		Names: "mas",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|outdated|search|info|version", Example: "mas list"}},
		},
	},
	{
		Names: "jamf",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version|checkJSSConnection", Operands: None, Example: "jamf version"}},
		},
		Destroys: []Harm{
			{Path: "deleteaccount|removeframework|removemdmprofile", Rule: "system.remove", Example: "jamf deleteaccount"},
		},
	},
	{Names: "dwarfdump", Reads: &Safe{With: "-u --uuid", Switches: "-u --uuid", Example: "dwarfdump -u"}},
	{
		Names: "port", Is: TakesData,
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "installed|outdated|info|search|list|deps|dependents|contents|variants|version", Example: "port installed"},
			},
		},
	},
}
