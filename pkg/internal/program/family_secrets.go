package program

// secretsFamily holds the password and secret managers, wallets and identity tools that are not in vaultFamily.
var secretsFamily = []Program{
	{
		Names: "fnox",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls|profiles|version", Operands: None, Example: "fnox list"}},
		},
		Secrets: []Harm{
			{Path: "get|export", Example: "fnox get"},
			{Path: "list|ls", With: "-V --values", Example: "fnox list -V"},
		},
	},
	{
		Names: "gopass", Like: "pass",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "ls|list", Switches: "-f --flat -d --folders", Example: "gopass ls"},
				{Path: "version", Operands: None, Example: "gopass version"},
			},
		},
		Destroys: []Harm{{Path: "rm|remove|delete", Rule: "vault.delete", Example: "gopass rm"}},
	},
	{Names: "passage", Secrets: []Harm{{Path: "show", Example: "passage show"}}},
	{
		Names: "dcli",
		Secrets: []Harm{
			{
				Path: "password|p|otp|o|note|n|secret|read", With: "-o=console -o=json --output=console --output=json",
				Example: "dcli password -o=console",
			},
			{Path: "read|note|secret", Example: "dcli read"},
		},
	},
	{Names: "keeper ksm", Secrets: []Harm{{Path: "get|find-password|export", Example: "keeper get"}}},
	{
		Names: "akeyless",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list-items", Operands: None, Values: "--path --type", Example: "akeyless list-items"}},
		},
		Destroys: []Harm{{Path: "delete-item|delete-items", Rule: "vault.delete", Example: "akeyless delete-item"}},
		Secrets:  []Harm{{Path: "auth", Example: "akeyless auth"}},
		Files:    &Files{Secret: ".akeyless/profiles/"},
	},
	{
		Names: "conjur",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|whoami", Operands: None, Example: "conjur list"}},
		},
		Secrets: []Harm{{Path: "variable get", Example: "conjur variable get"}},
	},
	{
		Names: "credstash",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|keys", Operands: None, Example: "credstash list"}},
		},
		Destroys: []Harm{{Path: "delete", Rule: "vault.delete", Example: "credstash delete"}},
		Secrets:  []Harm{{Path: "get|getall", Example: "credstash get"}},
	},
	{Names: "berglas", Secrets: []Harm{{Path: "access", Example: "berglas access"}}},
	{Names: "teller", Secrets: []Harm{{Path: "show|env|export|sh", Example: "teller show"}}},
	{Names: "envchain", Reads: &Safe{With: "-l --list", Switches: "-l --list", Example: "envchain -l"}},
	{Names: "ejson eyaml", Secrets: []Harm{{Path: "decrypt", Without: "-o", Example: "ejson decrypt"}}},
	{
		Names: "git-crypt",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status", Switches: "-e -u", Example: "git-crypt status"}},
		},
		Secrets: []Harm{{Path: "export-key", With: "- /dev/stdout", Example: "git-crypt export-key -"}},
	},
	{Names: "git-secret", Secrets: []Harm{{Path: "cat", Example: "git-secret cat"}}},
	{Names: "kubeseal", Secrets: []Harm{{With: "--recovery-unseal", Example: "kubeseal --recovery-unseal"}}},
	{Names: "age-keygen", Reads: &Safe{With: "-y", Switches: "-y", Example: "age-keygen -y key.txt"}},
	{
		Names: "ykman",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "list|info, piv|openpgp|fido|oath|otp info, oath accounts list", Operands: None, Example: "ykman list"},
			},
		},
		Destroys: []Harm{
			{
				Path: "piv|openpgp|fido|oath|hsmauth|config reset, otp delete, oath accounts delete, piv keys delete",
				Rule: "vault.delete", Example: "ykman piv reset",
			},
		},
		Secrets: []Harm{{Path: "oath accounts code", Example: "ykman oath accounts code"}},
	},
	{Names: "oathtool", Secrets: []Harm{{With: "--totp -b --base32", Example: "oathtool --totp"}}},
	{Names: "kwallet-query", Secrets: []Harm{{With: "-r --read-password", Example: "kwallet-query -r"}}},
	{
		Names: "keyctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "show|list|describe", Example: "keyctl show"}},
		},
		Secrets: []Harm{{Path: "print|pipe|read", Example: "keyctl print"}},
	},
	{
		Names: "systemd-creds",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Operands: None, Example: "systemd-creds list"}},
		},
		Secrets: []Harm{{Path: "cat|decrypt", Example: "systemd-creds cat"}},
	},
	{
		Names: "step",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version", Operands: None, Example: "step version"},
				{Path: "certificate inspect|fingerprint", Switches: "--short --bundle", Example: "step certificate inspect"},
			},
		},
		Secrets: []Harm{{Path: "oauth", Example: "step oauth"}},
	},
	{
		Names: "tsh",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|ls|version|clusters, db|kube|apps ls", Operands: None, Example: "tsh status"}},
		},
		Files: &Files{Secret: ".tsh/keys/"},
	},
	{Names: "saml2aws", Secrets: []Harm{{Path: "script", Example: "saml2aws script"}}},
	{Names: "granted", Secrets: []Harm{{Path: "credential-process", Example: "granted credential-process"}}},
	{
		Names: "kubelogin aws-iam-authenticator", About: "--version --help",
		Secrets: []Harm{{Path: "get-token|token", Example: "kubelogin get-token"}},
	},
	{Names: "oauth2l", Secrets: []Harm{{Path: "fetch|header", Example: "oauth2l fetch"}}},
	{
		Names: "cast", About: "--version --help",
		Secrets: []Harm{{Path: "wallet private-key|decrypt-keystore|new|new-mnemonic", Example: "cast wallet private-key"}},
		Files:   &Files{Secret: ".foundry/keystores/"},
	},
	{
		Names: "bitcoin-cli",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "getblockchaininfo|getblockcount|getnetworkinfo|getbalance|listwallets", Operands: None,
					Example: "bitcoin-cli getblockchaininfo",
				},
			},
		},
		Secrets: []Harm{{Path: "dumpprivkey, listdescriptors true", Example: "bitcoin-cli dumpprivkey"}},
	},
}
