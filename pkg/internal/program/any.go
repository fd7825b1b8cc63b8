package program

// Any holds what the credential rules assume of every program, and the credential files that no one program owns.
var Any = Program{
	Global: "-a --app --account --vault --env --format --query --output -field -mount",
	Secrets: []Harm{
		{ // these write a secret to the file that they are given
			Path: "env pull, keyvault secret, iam service-accounts keys, alpha|beta iam service-accounts keys",
			With: "/dev/stdout *=/dev/stdout", Example: "vercel env pull /dev/stdout",
		},
	},
	Files: &Files{
		Secret: `.passwd-s3fs .config/github-copilot/hosts.json .config/github-copilot/apps.json .netrc _netrc .authinfo
			.msmtprc .htpasswd .smbcredentials .pypirc
			mcp-auth.json etc/ssl/private/ etc/wpa_supplicant/wpa_supplicant.conf
			.local/share/keyrings/ run/secrets/ etc/shadow etc/shadow- etc/gshadow etc/master.passwd`,
		Project: `secrets.h *_secrets.h credentials.h secrets.xcconfig secrets.plist local_settings.py *_key.bin *-key.bin .erlang.cookie
			key.properties keystore.properties signing.properties local.settings.json conf/passwd sentry.properties *.decrypt.private.php
			.dvc/config.local clearml.conf defaultcrypto.ini config/parameters.yml localsettings.php releases/cookie acme.json
			.storage/auth etc/*/netrc etc/*/password ddclient.conf .android/adbkey .hex/hex.config steam/config.vdf`,
		MixedFolders: ".config .local .local/share",
	},
}

// EnvironmentVariables tell the frameworks whether they run for development, tests or production.
const EnvironmentVariables = "RAILS_ENV RACK_ENV MIX_ENV APP_ENV NODE_ENV"

// ElixirRelease is the console of a built Elixir application, whose script has the application's name.
var ElixirRelease = Console{Path: "rpc|eval", Language: "ruby", Example: "bin/shop rpc 'Shop.Repo.delete_all(Shop.User)'"}

// Subcommands declares words that take the same secret flags in any program, as in `docker login -p`.
// Only the redactor reads them.
var Subcommands = []Program{
	{Names: "login", Values: "-u", SecretFlags: []SecretFlag{{Flags: "-p", Example: "docker login -p «hunter2»"}}},
	{
		Names: "secret", Values: "-R -e -o -a",
		SecretFlags: []SecretFlag{{Flags: "--body -b --value", Example: "gh secret set NAME --body «hunter2»"}},
	},
}
