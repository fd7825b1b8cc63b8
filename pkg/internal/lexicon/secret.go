package lexicon

import (
	"slices"
	"strings"
)

const (
	printVerbs = "get show print reveal view read cat export dump display decrypt fetch retrieve access lookup"
	// mintVerbs make a credential that a service will accept, and print it.
	mintVerbs = "create new generate gen issue mint rotate"
	// secretNouns are secrets by themselves, and a key is one after any of keyKinds.
	secretNouns = "token secret password passwd passphrase credential cred mnemonic totp otp jwt kubeconfig apikey privkey " +
		"privatekey secretkey connectionstring"
	keyKinds = "api private priv secret access master root admin encryption signing recovery unseal auth authorization license " +
		"service account shared preauth"
	// tokenKinds make a token a piece of text, a coin or a colour.
	tokenKinds = "design theme color style erc nft spl count usage max page cancel"
)

// PrintsSecret reports whether the words say that a token, a key or a password is printed.
// isSecretName judges the name of a setting or a variable.
func (c Command) PrintsSecret(isSecretName func(string) bool) bool {
	if c.onlyAsks() || c.divertsOutput() {
		return false
	}
	if slices.ContainsFunc(c.flags, flagReveals) && !in(c.Verb, "test build set add put open") {
		return true
	}
	next := c.nextWords()
	switch {
	case c.Verb == "" && c.namesSecretOfThing():
		return true
	case c.Verb == "": // the noun is the whole subcommand: `acme auth token`
		last := len(c.before) - 1
		return last >= 0 && last < 4 && c.strays == 0 && isSecret(c.before) && Singular(c.before[last]) == c.before[last] &&
			(in(c.before[last], "token kubeconfig mnemonic") ||
				last > 0 && anyIn(c.before[:last], "auth login account config "+keyKinds)) &&
			!c.takesSecret()
	case in(c.Verb, printVerbs) && (c.has("private private-key secret-key with-private-key") || c.has("secret") && anyIn(c.before, "key")),
		in(c.Verb, printVerbs+" list ls") && c.has("decrypt decrypted show-values") && anyIn(c.before, "env secret config var variable"),
		in(c.Verb, "export dump") &&
			(anyIn(c.after, "key") && anyIn(c.before, "account wallet") || slices.Equal(c.before, []string{"auth"})),
		in(c.Verb, "read get decrypt view") && len(c.rest) > 0 && len(c.after) == 0 && slices.Equal(c.before, []string{"vault"}):
		return true
	case c.Verb == "open":
		return isSecret(c.before) && len(c.rest) > 0
	case in(c.Verb, mintVerbs) && slices.ContainsFunc(c.flags, func(f flag) bool { return f.name == "query" && isSecret(Words(f.value)) }):
		return true
	case in(c.Verb, mintVerbs):
		named := slices.Concat(c.before, c.after)
		if !isSecret(named) && len(c.after) == 0 {
			named = next
		}
		return isSecret(named) && anyIn(named[len(named)-1:], "token key apikey cred") &&
			!anyIn(named, "private priv secret encryption signing")
	case !in(c.Verb, printVerbs):
		return false
	case len(c.after) > 0:
		end := slices.IndexFunc(append(slices.Clip(c.after), "as"), func(w string) bool { return in(w, "as for by from") })
		return isSecret(c.after[:end]) || anyIn(c.after, "value") && len(c.after) == 1 && isSecret(c.before)
	case isSecret(c.before): // `secrets get` with no name is a listing
		return len(c.rest) > 0 || len(c.flags) > 0 && c.Verb != "show" || !in(c.Verb, "get fetch") || !isPlural(c.before)
	case isSecret(next) && !isPlural(next), isSecret(next) && !in(c.Verb, "get fetch show view"):
		return true
	case in(c.Verb, "export dump reveal") && (anyIn(c.before, "wallet keychain keyring vault") || anyIn(next, "seed")),
		c.Verb == "reveal" && anyIn(c.before, "key"), anyIn(c.program, "secret vault pass password") && len(c.rest) > 0 && c.before == nil:
		return true
	}
	names := slices.Clone(c.rest[:min(len(c.rest), 2)])
	for _, f := range c.flags {
		if in(f.name, "name variable-name variable field") {
			names = append(names, f.value)
		}
	}
	return !in(c.Verb, "export fetch") && slices.ContainsFunc(names, func(name string) bool {
		name = name[strings.LastIndexByte(name, '/')+1:]
		return IsWord(name) && !isPlural(Words(name)) && isSecretName(name[strings.LastIndexAny(name, ":.")+1:])
	})
}

// namesSecretOfThing reports whether a subcommand with no verb asks for what opens a database or a cluster: `db password shop`.
func (c Command) namesSecretOfThing() bool {
	for i := 1; i < len(c.before); i++ {
		thing, noun := c.before[i-1], c.before[i]
		if thing == "connection" && in(noun, "string uri") ||
			in(Singular(thing), "db database cluster") && in(noun, "password credentials creds kubeconfig") &&
				!anyIn(c.before[i+1:], "change setup configure refresh renew") {
			return !c.takesSecret()
		}
	}
	return false
}

func isPlural(words []string) bool {
	if len(words) == 0 {
		return false
	}
	last := words[len(words)-1]
	return Singular(last) != last && !in(last, "credentials creds")
}

// isSecret reports whether the words end in the name of a secret.
func isSecret(words []string) bool {
	if n := len(words); n > 1 && in(words[n-1], "value values bundle payload") {
		words = words[:n-1]
	}
	if len(words) == 0 || anyIn(words, "public pub") {
		return false
	}
	noun, kind := Singular(words[len(words)-1]), ""
	if len(words) > 1 {
		kind = words[len(words)-2]
	}
	return in(noun, secretNouns) && !in(kind, tokenKinds) || noun == "key" && in(kind, keyKinds) ||
		in(kind+noun, "connectionstring seedphrase recoveryphrase recoverycode")
}

// flagReveals reports whether a flag asks for what is hidden by default: --reveal, --show-secrets, --with-password.
func flagReveals(f flag) bool {
	if len(f.name) < len("reveal") {
		return false
	}
	words := Words(f.name)
	if len(words) < 2 {
		return in(f.name, "reveal unmask unmasked unredacted showsecrets showpassword")
	}
	return in(words[0], "show print reveal display dump expose") && words[1] != "tokens" &&
		(isSecret(words[1:]) || in(words[1], "sensitive")) ||
		in(words[0], "include with") && in(words[1], "secrets sensitive passwords") ||
		words[0] == "no" && in(words[1], "mask masking redact")
}

// divertsOutput reports whether the result goes to a file or the clipboard, or holds names only.
func (c Command) divertsOutput() bool {
	return c.has("clip clipboard copy only-names names-only keys-only metadata public") || slices.ContainsFunc(c.flags, func(f flag) bool {
		return in(f.name, "o out output out-file outfile output-file to-file") && strings.ContainsAny(f.value, "./") &&
			!strings.HasPrefix(f.value, "/dev/") && !strings.Contains(f.value, "=")
	})
}

// takesSecret reports whether a flag hands the secret in, or does something else with it.
func (c Command) takesSecret() bool {
	return c.has("set stdin token revoke delete remove clear list validate verify")
}
