package program

// macosFamily holds the programs that only macOS has.
var macosFamily = []Program{
	{Names: "sips", Reads: &Safe{With: "-g --getProperty", Switches: "-1", Values: "-g --getProperty", Example: "sips -g name"}},
	{
		Names: "plutil", Values: "-o -convert -extract", Syntax: &oneDash,
		Reads: &Safe{Traits: OneDash, With: "-p -lint", Switches: "-p -lint -s", Example: "plutil -p packaging/macos/Info.plist"},
	},
	{Names: "textutil", Values: "-cat -convert", Syntax: &oneDash},
	{Names: "xattr", Reads: &Safe{Traits: NamesOnly, Switches: "-l -p -r -s -v -x", Example: "xattr"}},
	{
		Names: "defaults",
		Reads: &Safe{
			Traits: OneDash, Switches: "-currentHost",
			Subcommands: []Safe{
				{Path: "read|read-type|domains", Switches: "-g -globalDomain -app", Example: "defaults read com.apple.dock autohide"},
			},
		},
		Ordinary: "delete * *",
	},
	{
		Names: "diskutil",
		Reads: &Safe{
			Subcommands: []Safe{
				{Path: "list|info, apfs list", Traits: OneDash, Switches: "-plist -all", Example: "diskutil list external"},
				{
					Path: "apfs listSnapshots|listUsers|listCryptoUsers|listVolumeGroups, cs|appleRAID list", Traits: OneDash,
					Switches: "-plist",
					Example:  "diskutil apfs listSnapshots",
				},
			},
		},
		Destroys: []Harm{
			{
				Path: "erase*|zerodisk|randomdisk|secureerase|partitiondisk|reformat, apfs|cs|corestorage delete*|erase*",
				Rule: "disk.format", Example: "diskutil eraseDisk APFS Blank disk2",
			},
		},
	},
	{
		Names: "tmutil",
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path:    "status|listbackups|latestbackup|listlocalsnapshots|listlocalsnapshotdates|destinationinfo",
					Example: "tmutil status",
				},
				{Path: "isexcluded|machinedirectory|version|uniquesize|calculatedrift", Example: "tmutil isexcluded"},
			},
		},
		Destroys: []Harm{
			{
				Path: "delete|deletelocalsnapshots|thinlocalsnapshots|removedestination|deleteinprogress",
				Rule: "disk.volume", Example: "tmutil delete",
			},
		},
	},
	{
		Names: "log",
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path: "show", Switches: "--info --debug --source", Values: "--last --start --end --predicate --style --process",
					Example: "log show",
				},
			},
		},
	},
	{
		Names: "security",
		Reads: &Safe{
			Subcommands: []Safe{
				{Path: "find-identity", Switches: "-v", Values: "-p", Example: "security find-identity -v -p codesigning"},
				{Path: "list-keychains|default-keychain", Operands: None, Example: "security list-keychains"},
				{Path: "find-certificate", Switches: "-a -p -Z", Values: "-c", Example: "security find-certificate"},
				{Path: "show-keychain-info", Example: "security show-keychain-info"},
				{Path: "cms", Operands: None, With: "-D", Switches: "-D", Values: "-i", Example: "security cms -D"},
			},
		},
		Destroys: []Harm{
			{
				Path:    "delete-keychain|delete-identity|delete-certificate|delete-generic-password|delete-internet-password",
				Without: "*build.keychain* *tmp* *temp* *TEMP* *TMP* ci.keychain* *signing.keychain*", // made for one build
				Rule:    "vault.delete", Example: "security delete-keychain login.keychain",
			},
		},
		Secrets: []Harm{
			{
				Path: "find-generic-password|find-internet-password", With: "-w -g",
				Example: "security find-generic-password -s acme-deploy -w",
			},
			{Path: "dump-keychain|export", Without: "-o", Example: "security dump-keychain"},
		},
		Files: &Files{Secret: "Library/Keychains/"},
	},
	{
		Names: "csrutil fdesetup",
		Reads: &Safe{
			Subcommands: []Safe{{Path: "status|isactive|list", Operands: None, Example: "csrutil status"}},
		},
		Destroys: []Harm{{Only: "fdesetup", Path: "disable", Rule: "vault.delete", Example: "fdesetup disable"}},
	},
	{
		Names: "networksetup",
		Reads: &Safe{
			Traits: OneDash, Operands: None,
			Switches: "-listallhardwareports -listallnetworkservices -listnetworkserviceorder -listlocations -getcurrentlocation",
			Values: `-getinfo -getdnsservers -getsearchdomains -getairportnetwork -getairportpower -getwebproxy -getsecurewebproxy
				-getsocksfirewallproxy -getautoproxyurl -getproxybypassdomains -getmacaddress -listpreferredwirelessnetworks`,
			Example: "networksetup",
		},
	},
	{
		Names: "launchctl",
		Runs:  &Runs{Path: "asuser|bsexec", Operands: 1, Example: "launchctl asuser 501 ls -l"},
		Reads: &Safe{
			Subcommands: []Safe{
				{Path: "list|print-disabled|blame|error", Example: "launchctl list"},
				{Path: "version|managername", Operands: None, Example: "launchctl version"},
			},
		},
	},
	{
		Names: "scutil",
		Reads: &Safe{
			Operands: None, With: "--dns --proxy --get --nwi", Switches: "--dns --proxy --nwi", Values: "--get", Example: "scutil --dns",
		},
	},
	{Names: "pmset", Reads: &Safe{Operands: 1, With: "-g", Switches: "-g", Example: "pmset -g"}},
	{Names: "xcode-select", Reads: &Safe{Operands: None, Switches: "-p -v --print-path", Example: "xcode-select"}},
	{
		Names: "xcodebuild",
		Reads: &Safe{
			Traits: OneDash, Operands: None, With: "-version -showsdks", Switches: "-version -showsdks",
			Example: "xcodebuild -version",
		},
		Routine: &Routine{Uses: []Safe{
			{
				Traits: OneDash, Check: BuildGoals, Switches: "-quiet -only-testing:* -skip-testing:*",
				Values: "-scheme -project -workspace -target -configuration -sdk -derivedDataPath", Patterns: "-destination",
				Example: "xcodebuild -scheme App test",
			},
		}},
	},
	{
		Names: "xcrun",
		Reads: &Safe{
			Traits: Bare, Switches: "--show-sdk-path --show-sdk-version --show-sdk-build-version --show-sdk-platform-path",
			Values: "-f --find --sdk",
			Subcommands: []Safe{
				{Path: "simctl list", Switches: "-j --json", Example: "xcrun simctl list"},
				{
					Path: "simctl listapps booted, xctrace list devices|templates, devicectl list devices", Operands: None,
					Example: "xcrun simctl listapps booted",
				},
				{Path: "notarytool history|info, stapler validate", Values: "--keychain-profile", Example: "xcrun notarytool history"},
				{Path: "simctl get_app_container|appinfo", Example: "xcrun simctl get_app_container"},
				{
					Path: "swift|swiftc|clang --version, simctl runtime list, xcodebuild -version", Operands: None,
					Example: "xcrun swift --version",
				},
			},
		},
		Destroys: []Harm{
			{Path: "simctl erase, simctl keychain * reset", Rule: "device.erase", Example: "xcrun simctl erase"},
			{Path: "simctl delete", Without: "unavailable", Rule: "device.erase", Example: "xcrun simctl delete"},
		},
	},
	{
		Names: "codesign",
		Reads: &Safe{
			With: "-d -v --display --verify", Switches: "-d -v --display --verify --verbose --deep --strict",
			Example: "codesign -d",
		},
	},
	{Names: "lipo", Reads: &Safe{Traits: OneDash, With: "-info -archs", Switches: "-info -archs", Example: "lipo -info"}},
	{Names: "sandbox-exec", Runs: &Runs{Values: "-f -n -p -D", Example: "sandbox-exec -n no-network ls -l"}},
	{Names: "taskpolicy", Runs: &Runs{Values: "-c -d -g -t -l", Inert: "-p", Example: "taskpolicy -b ls -l"}},
	{Names: "caffeinate", Runs: &Runs{Values: "-t -w", Example: "caffeinate ls -l"}},
	{
		Names: "PlistBuddy",
		Reads: &Safe{
			With: "-c", Values: "-c", Check: PlistPrint, Example: "/usr/libexec/PlistBuddy -c 'Print :CFBundleVersion' Info.plist",
		},
	},
	{Names: "java_home", Reads: &Safe{Operands: None, Switches: "-V", Values: "-v", Example: "/usr/libexec/java_home -V"}},
}
