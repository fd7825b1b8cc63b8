package program

// mobileFamily holds the tools for building and shipping mobile apps.
var mobileFamily = []Program{
	{
		Names: "flutter",
		Reads: &Safe{
			Each: &Flags{Switches: "--machine", Values: "-d", Also: &listingFlags},
			Subcommands: []Safe{
				{Path: "devices|doctor|emulators|channel", Operands: None, Example: "flutter devices"},
				{
					Path: "pub deps|outdated", Operands: None, Switches: "--no-dev --dev --show-all",
					Values: "--style --mode -s", Example: "flutter pub deps",
				},
				{Path: "config", Operands: None, With: "--list", Switches: "--list", Example: "flutter config --list"},
			},
		},
		Ordinary: "pub, clean",
		Routine: &Routine{
			Uses: []Safe{{Subcommands: []Safe{{Path: "test|analyze|format", Also: &checkerFlags, Example: "flutter test"}}}},
		},
	},
	{
		Names: "dart",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "info, pub deps|outdated, pub global|token list", Operands: None, Switches: "--no-dev",
					Values: "--style", Example: "dart info",
				},
			},
		},
		Ordinary: "pub cache|remove|global",
		Files:    &Files{Secret: ".config/dart/pub-credentials.json .config/dart/pub-tokens.json .pub-cache/credentials.json"},
		Routine:  &Routine{Uses: []Safe{{Subcommands: []Safe{{Path: "test|analyze|format", Also: &checkerFlags, Example: "dart test"}}}}},
	},
	{
		Names: "fvm",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|releases|doctor", Operands: None, Example: "fvm list"}},
		},
	},
	{
		Names: "swift",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "sdk list", Operands: None, Example: "swift sdk list"}},
		},
		Ordinary: "package",
		Routine: &Routine{Uses: []Safe{
			{Subcommands: []Safe{{
				Path: "build|test", Switches: "-q -v --parallel", Values: "-c --configuration --target --product --package-path",
				Patterns: "--filter --skip", Example: "swift test --filter AppTests",
			}}},
		}},
	},
	{
		Names: "swiftlint",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version", Operands: None, Example: "swiftlint version"},
				{Path: "rules", Switches: "-e --enabled -d --disabled", Example: "swiftlint rules"},
			},
		},
		Routine: &Routine{Uses: []Safe{{Also: &checkerFlags, Example: "swiftlint lint --strict"}}},
	},
	{
		Names: "fastlane", About: "--version",
		Destroys: []Harm{
			{Path: "match nuke, match_nuke, run match_nuke", Rule: "vault.delete", Example: "fastlane match nuke"},
		},
		Secrets: []Harm{
			{Path: "spaceauth", Example: "fastlane spaceauth"},
			{Path: "match decrypt", Example: "fastlane match decrypt"},
		},
	},
	{
		Names: "eas", Packages: "eas-cli", Is: Packaged,
		Reads: &Safe{
			Each: &Flags{Switches: "--non-interactive", Values: "-p --platform --branch", Also: &listingFlags},
			Subcommands: []Safe{
				{Path: "whoami|account:view", Operands: None, Example: "eas whoami"},
				{
					Path: "build:list|build:view|update:list|branch:list|channel:list|channel:view|branch:view|device:list|" +
						"submit:list",
					Example: "eas build:list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "branch:delete|channel:delete|update:delete", Rule: "cloud.delete", Example: "eas branch:delete"},
		},
		Secrets: []Harm{
			{Path: "env:list|env:get", With: "--include-sensitive", Example: "eas env:list --include-sensitive"},
		},
	},
	{
		Names: "expo", Is: Packaged,
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "whoami", Operands: None, Example: "expo whoami"}},
		},
		Files: &Files{Secret: ".expo/state.json"},
	},
	{
		Names: "fastboot",
		Reads: &Safe{
			Values: "-s",
			Each:   &listingFlags,
			Subcommands: []Safe{
				{Path: "devices", Operands: None, Example: "fastboot devices"},
				{Path: "getvar", Operands: 1, Example: "fastboot getvar product"},
			},
		},
		Destroys: []Harm{
			{
				Path: "erase|format*|wipe-super|delete-logical-partition, flashing|oem unlock*|lock*", Rule: "device.erase",
				Example: "fastboot erase",
			},
			{With: "-w", Rule: "device.erase", Example: "fastboot -w"},
		},
	},
	{
		Names: "emulator",
		Reads: &Safe{
			Traits: OneDash, Operands: None, With: "-list-avds -version -accel-check",
			Switches: "-list-avds -version -accel-check", Example: "emulator -list-avds",
		},
		Destroys: []Harm{{With: "-wipe-data", Rule: "device.erase", Example: "emulator -wipe-data"}},
	},
	{
		Names: "avdmanager",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Switches: "-c --compact", Example: "avdmanager list"}},
		},
		Destroys: []Harm{{Path: "delete avd", Rule: "device.erase", Example: "avdmanager delete avd"}},
	},
	{
		Names: "sdkmanager",
		Reads: &Safe{
			Operands: None, With: "--list --list_installed",
			Switches: "--list --list_installed --verbose --include_obsolete", Values: "--channel",
			Example: "sdkmanager --list",
		},
	},
	{
		Names: "apkanalyzer",
		Reads: &Safe{
			Switches: "-h --human-readable",
			Each:     &listingFlags,
			Subcommands: []Safe{
				{
					Path:    "apk summary|file-size|download-size|features|compare, files list, dex list|references|packages",
					Example: "apkanalyzer apk summary",
				},
				{
					Path:    "manifest print|application-id|version-name|version-code|min-sdk|target-sdk|permissions|debuggable",
					Example: "apkanalyzer manifest print",
				},
			},
		},
	},
	{
		Names: "apksigner",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "verify", Switches: "--print-certs", Example: "apksigner verify"}},
		},
	},
	{
		Names: "bundletool",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "version|validate, dump manifest|resources|config", Operands: None, Values: "--bundle --xpath",
					Example: "bundletool version",
				},
			},
		},
	},
	{
		Names: "keytool",
		Reads: &Safe{
			Traits: OneDash, Operands: None, With: "-list -printcert", Switches: "-list -printcert -v -rfc -cacerts",
			Values: "-keystore -alias -file -jarfile -storetype -storepass", Example: "keytool -list",
		},
		Destroys: []Harm{{With: "-delete", Rule: "vault.delete", Example: "keytool -delete"}},
	},
	{
		Names: "pm",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|path|dump", Switches: "-3 -s -f -d -e -u", Example: "pm list"}},
		},
		Destroys: []Harm{{Path: "clear", Rule: "device.erase", Example: "pm clear"}},
	},
	{
		Names: "dumpsys",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path:     "activity activities|top|services, window windows|displays, battery|cpuinfo|window|power|wifi|connectivity|display",
					Operands: None,
					Example:  "dumpsys battery",
				},
				{Path: "meminfo|package|gfxinfo", Operands: 1, Example: "dumpsys package com.example.app"},
			},
		},
	},
	{Names: "getprop", Reads: &Safe{Switches: "-T", Example: "getprop"}},
	{
		Names: "idevice_id ideviceinfo",
		Reads: &Safe{Operands: None, Switches: "-l -n -s -x", Values: "-k -u -q", Example: "idevice_id"},
	},
	{
		Names:    "idevicerestore",
		Destroys: []Harm{{With: "-e --erase", Rule: "device.erase", Example: "idevicerestore -e"}},
	},
	{
		Names: "ios-deploy",
		Reads: &Safe{
			Operands: None, With: "-c --detect", Switches: "-c --detect -j --json", Values: "-t --timeout",
			Example: "ios-deploy -c",
		},
	},
	{
		Names: "cfgutil",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Operands: None, Example: "cfgutil list"}},
		},
		Destroys: []Harm{{Path: "erase|restore", Rule: "device.erase", Example: "cfgutil erase"}},
	},
	{
		Names: "tuist",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version", Operands: None, Example: "tuist version"}},
		},
	},
	{
		Names: "xcodes",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|installed|version", Operands: None, Example: "xcodes list"}},
		},
	},
	{
		Names: "carthage",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version", Operands: None, Example: "carthage version"}},
		},
	},
}
