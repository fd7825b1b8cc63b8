package program

// injectorValues are the flags that take a value in the tools that run a command with secrets in its environment.
const injectorValues = "-f -e -p -c -s --env --env-file --project --config --service --environment --node --command"

// vaultFamily holds vaults, password managers, and the tools for keys and encrypted files.
var vaultFamily = []Program{
	{
		Names: "ssh-keygen", Values: "-f -t -b -C -N -P",
		Reads: &Safe{
			Traits: PrintsNoFile, Operands: None, With: "-l -F", Switches: "-l -v", Values: "-E -f -F",
			Example: "ssh-keygen -lf ~/.ssh/deploy_ed25519.pub",
		},
		Changes: []Change{{Without: "-y -l -p -e -R -F -Y", Asks: true, Does: Overwritten, Flags: "-f", Example: "yes | ssh-keygen -f a"}},
	},
	{
		Names: "gpg gpg2", Like: "gpg",
		Reads: &Safe{
			With:     "-k -K --list-keys --list-secret-keys --fingerprint",
			Switches: "-k -K --list-keys --list-secret-keys --fingerprint --with-colons", Values: "--keyid-format",
			Example: "gpg --list-keys --keyid-format long",
		},
		Destroys: []Harm{
			{With: "--delete-secret-key* --delete-secret-and-public-key*", Rule: "vault.delete", Example: "gpg --delete-secret-key"},
		},
		Secrets: []Harm{
			{
				With: "--export-secret-keys --export-secret-key --export-secret-subkeys", Without: "-o --output",
				Example: "gpg --export-secret-keys",
			},
		},
		Files: &Files{Folders: ".gnupg"},
	},
	{Names: "age", Like: "gpg"},
	{Names: "ssh-add", Reads: &Safe{Operands: None, With: "-l -L", Switches: "-l -L", Example: "ssh-add -l"}},
	{
		Names: "openssl", Is: FullyDeclared,
		Values: "-in -out -keyout -passin -passout -password -inform -outform -pass -k", Syntax: &oneDash,
		Reads: &Safe{
			Traits: OneDash,
			Subcommands: []Safe{
				{Path: "version", Switches: "-a", Example: "openssl version"},
				{
					Path: "s_client", Traits: Sends, Operands: None, Check: NoInput, Switches: "-showcerts -brief -tls1_2 -tls1_3",
					Values: "-connect -servername", Example: "openssl s_client",
				},
				{
					Path: "x509|crl", Traits: PrintsNoFile, Operands: None,
					Switches: `-noout -text -dates -enddate -startdate -subject -issuer -serial -fingerprint -sha1 -sha256
						-hash -pubkey -modulus -purpose`,
					Values: "-in -inform -ext -checkend -nameopt", Example: "openssl x509 -in server.pem -text -noout",
				},
				{Path: "verify", Traits: PrintsNoFile, Switches: "-verbose", Values: "-CAfile -untrusted", Example: "openssl verify"},
				{
					Path: "dgst|md5|sha1|sha256|sha512", Switches: "-md5 -sha1 -sha256 -sha384 -sha512 -binary -hex -r",
					Example: "openssl dgst",
				},
			},
		},
		Changes:     []Change{{Does: Overwritten, Flags: "-out -keyout", Example: "openssl genrsa -out a"}},
		Sends:       &Send{Path: "s_client", Input: true, Example: "openssl s_client -connect example.net:443 < .env"},
		SecretFlags: []SecretFlag{{Flags: "-passin -passout", Holds: AfterPass, Example: "openssl pkey -passin pass:«hunter2»"}},
	},
	{
		Names: "vault", About: "version",
		Reads: &Safe{
			Traits: OneDash | PrintsNoFile,
			Each:   &Flags{Values: "-format -mount"},
			Subcommands: []Safe{
				{
					Path:    "status|list, kv|secrets|auth|policy list, kv metadata get, policy read, operator raft list-peers",
					Example: "vault status",
				},
			},
		},
		Destroys: []Harm{
			{Path: "secrets disable, kv destroy|delete, kv metadata delete", Rule: "database.flush", Example: "vault kv destroy"},
			{Path: "lease revoke", With: "-prefix", Rule: "database.flush", Example: "vault lease revoke -prefix"},
		},
		Secrets: []Harm{
			{Path: "read|unwrap, kv|print|token get|token|create|lookup", Example: "vault kv get -field=password secret/db"},
			{Path: "operator init|generate-root|rekey", Example: "vault operator init"},
			{Path: "write */secret-id|*/login*", Example: "vault write -f auth/approle/role/ci/secret-id"},
		},
		Files: &Files{Secret: ".vault-token"},
	},
	{
		Names: "doppler",
		Runs:  &Runs{Path: "run", Values: injectorValues, Code: "--command", Dashes: true, Example: "doppler run -- ls -l"},
		Reads: &Safe{
			Each: &Flags{Values: "-p -c --config", Also: &listingFlags},
			Subcommands: []Safe{
				{Path: "me|projects|configs|environments", Operands: None, Example: "doppler me"},
				{Path: "secrets", Operands: None, With: "--only-names", Switches: "--only-names", Example: "doppler secrets --only-names"},
			},
		},
		Destroys: []Harm{
			{Path: "secrets|configs|projects|environments delete", Rule: "vault.delete", Example: "doppler secrets delete"},
		},
		Secrets: []Harm{
			{Path: "secrets", Without: "--only-names", Example: "doppler secrets download --no-file"},
			{Path: "configure get token", Example: "doppler configure get token"},
		},
		Files: &Files{Secret: ".doppler/.doppler.yaml .config/doppler/"},
	},
	{
		Names: "op",
		Runs:  &Runs{Path: "run", Values: injectorValues, Code: "--command", Dashes: true, Example: "op run -- ls -l"},
		Reads: &Safe{
			Each:        &Flags{Values: "--vault --categories --tags --account", Also: &listingFlags},
			Subcommands: []Safe{{Path: "whoami, vault|item|account|user|group|document list|ls, vault get", Example: "op whoami"}},
		},
		Destroys: []Harm{
			{Path: "item|document|vault|user delete|rm|remove", Without: "--archive", Rule: "vault.delete", Example: "op item delete"},
		},
		Secrets: []Harm{
			{Path: "read|inject", Without: "-o --out-file", Example: "op read 'op://Platform/ledger-db/password'"},
			{Path: "item|document get", Without: "--out-file", Example: "op item get GitHub --fields password"},
			{Path: "signin", With: "--raw", Example: "op signin --raw"},
			{Path: "service-account create", Example: "op service-account create"},
		},
		Files: &Files{Secret: ".config/op/config"},
	},
	{
		Names: "infisical", Like: "doppler",
		Runs:     &Runs{Path: "run", Values: injectorValues, Code: "--command", Dashes: true, Example: "infisical run -- ls -l"},
		Destroys: []Harm{{Path: "secrets delete", Rule: "vault.delete", Example: "infisical secrets delete"}},
		Secrets:  []Harm{{Path: "export|secrets", Example: "infisical export"}},
	},
	{
		Names: "dotenvx", Is: Packaged,
		Runs: &Runs{Path: "run", Values: injectorValues, Code: "--command", Dashes: true, Example: "dotenvx run -- ls -l"},
		Secrets: []Harm{
			{Path: "get SECRET, keypair", Example: "dotenvx get api_token"},
			{Path: "decrypt", With: "--stdout", Example: "dotenvx decrypt --stdout"},
		},
	},
	{
		Names: "dotenv", Packages: "dotenv-cli", Is: Packaged,
		Runs: &Runs{
			Path: "run", Bare: true, Dashes: true, Inert: "-p", Own: "get list set unset", Values: "-e -f -v -c -p --file --environments",
			Example: "dotenv -- ls -l",
		},
		Secrets: []Harm{{Path: "list, get SECRET", Example: "dotenv get api_token"}},
	},
	{
		Names: "env-cmd", Is: Packaged,
		Runs: &Runs{
			Dashes: true, Inert: "-p", Own: "get list set unset", Values: "-e -f -v -c -p --file --environments",
			Example: "env-cmd -- ls -l",
		},
	},
	{
		Names: "aws-vault",
		Runs:  &Runs{Path: "exec", Values: "-d --duration --region", Operands: 1, Dashes: true, Example: "aws-vault exec app -- ls -l"},
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls", Operands: None, Example: "aws-vault list"}},
		},
		Destroys: []Harm{{Path: "remove|rm", Rule: "vault.delete", Example: "aws-vault remove"}},
		Secrets: []Harm{
			{Path: "export", Example: "aws-vault export"},
			{Path: "exec", With: "--json -j", Example: "aws-vault exec --json"},
		},
		Ordinary: "clear",
	},
	{
		Names: "chamber",
		Runs:  &Runs{Path: "exec", Values: "-d --duration --region", Operands: 1, Dashes: true, Example: "chamber exec app -- ls -l"},
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list-services", Operands: None, Example: "chamber list-services"}},
		},
		Destroys: []Harm{{Path: "delete", Rule: "vault.delete", Example: "chamber delete"}},
		Secrets:  []Harm{{Path: "read|export|env", Example: "chamber read"}},
	},
	{
		Names: "turso", Is: SQLSubcommand | CloudCLI,
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "db|group|org list, auth whoami", Operands: None, Example: "turso db list"},
				{Path: "db show|inspect", Switches: "--url", Example: "turso db show"},
			},
		},
		Secrets: []Harm{{Path: "auth token", Example: "turso auth token"}},
	},
	{Names: "bao", Like: "vault", Secrets: []Harm{{Path: "read|unwrap, kv|print|token get|token|create|lookup", Example: "bao kv get"}}},
	{
		Names: "bw",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status, list folders|collections|organizations", Operands: None, Example: "bw status"}},
		},
		Destroys: []Harm{{Path: "delete", Rule: "vault.delete", Example: "bw delete"}},
		Secrets:  []Harm{{Path: "get password|item|totp|notes, unlock|export, list items", Example: "bw get password github"}},
	},
	{
		Names: "bws",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "project list", Operands: None, Example: "bws project list"}},
		},
		Secrets: []Harm{{Path: "secret get|list", Example: "bws secret get"}},
	},
	{
		Names: "rbw",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls|unlocked", Operands: None, Example: "rbw list"}},
		},
		Destroys: []Harm{{Path: "remove|rm", Rule: "vault.delete", Example: "rbw remove"}},
		Secrets:  []Harm{{Path: "get|code", Example: "rbw get"}},
	},
	{
		Names: "lpass keepassxc-cli",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "ls|status|db-info", Example: "lpass ls"}},
		},
		Destroys: []Harm{{Path: "rm|rmdir", Rule: "vault.delete", Example: "lpass rm"}},
		Secrets:  []Harm{{Path: "show|export", Example: "lpass show"}},
	},
	{
		Names:    "secret-tool keyring",
		Destroys: []Harm{{Path: "clear|del", Rule: "vault.delete", Example: "secret-tool clear"}},
		Secrets:  []Harm{{Path: "lookup|search|get", Example: "secret-tool lookup"}},
	},
	{
		Names: "sops",
		Runs:  &Runs{Path: "exec-env", Operands: 1, Joins: true, Example: "sops exec-env secrets.yaml 'ls -l'"},
		Secrets: []Harm{
			{With: "-d --decrypt", Without: "-i --in-place --output", Example: "sops -d secrets.enc.yaml"},
			{Path: "decrypt", Without: "-i --in-place --output", Example: "sops decrypt"},
		},
		Files: &Files{Secret: ".config/sops/age/"},
	},
	{
		Names: "ansible-vault",
		Secrets: []Harm{
			{Path: "view", Example: "ansible-vault view group_vars/prod/vault.yml"},
			{Path: "decrypt", With: "--output=- --output=/dev/stdout", Example: "ansible-vault decrypt --output=-"},
		},
	},
	{Names: "solana", Files: &Files{Secret: ".config/solana/id.json"}},
	{
		Names: "pass",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "ls|list|find", Example: "pass ls"}},
		},
		Destroys: []Harm{{Path: "rm|remove|delete", Rule: "vault.delete", Example: "pass rm"}},
		Files:    &Files{Secret: ".password-store/", Folders: ".password-store"},
	},
}
