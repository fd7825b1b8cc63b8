package credential

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// toolFlags take a value in most of these tools, and may come before a subcommand.
const toolFlags = " -a --app --account --vault --env --format --query --output -field -mount"

// toolOutput returns the secret that a tool fetches or decodes for printing.
func (f *flow) toolOutput(c *shell.Command) secretSet {
	o := argv.Parse(c.Args, c.Syntax().With(toolFlags))
	if o.Has("--help --generate-cli-skeleton") || o.Has("-h") && len(o.Flags) == 1 && c.Args[len(c.Args)-1].Text == "-h" ||
		o.Operand(len(o.Operands)-1) == "help" {
		return nil
	}
	if c.Name == "gcloud" && o.Is("alpha beta") {
		o.Operands = o.From(1)
	}
	var prints bool
	switch c.Like() {
	case "kubectl":
		if o.Is("create", "secret") && o.Has("-o --output") {
			return f.inWords(c, c.Args...).with(f.inFiles(c, o.Values("--from-file --from-env-file")...)...)
		}
		prints = kubernetesSecret(o)
	case "pass":
		prints = len(o.Operands) > 0 && !o.Has("-c --clip") &&
			!o.Is("ls list find search init insert add edit generate rm remove delete mv rename cp copy git sync version")
	case "gpg":
		if decrypts := o.Has("-d --decrypt") && !o.Has("-o --output"); decrypts {
			file := strings.ToLower(o.Operand(len(o.Operands) - 1))
			prints = seeksSecret(file) || shell.Mentions(file, ".env .netrc .authinfo")
		}
	case "doppler":
		if o.Is("secrets", "set delete upload") {
			return nil
		}
	case "vault":
		if o.Is("read") && (strings.HasPrefix(o.Operand(1), "sys/") ||
			shell.Mentions(o.Operand(1), "/role/ /roles/ /config") && !seeksSecret(o.Operand(1))) {
			return nil
		}
	case "curl", "wget":
		return f.fetched(c)
	default:
		prints = shell.Mentions(c.Name, "docker-credential- git-credential-") && o.Is("get")
	}
	if query, ok := o.Value("--query"); ok && shell.In(c.Name, "aws az") {
		if harmlessQuery(query.Text) {
			return nil
		}
		words := inline.Identifiers(query.Text)
		prints = strings.HasSuffix(query.Text, "Environment.Variables") ||
			len(words) > 0 && isSecretVariable(words[len(words)-1]) && !strings.HasSuffix(query.Text, "Key")
	}
	// Some write a secret to a file that they are given.
	if slices.Contains(shell.Texts(c.Args), "/dev/stdout") &&
		(o.Is("env", "pull") || o.Is("keyvault", "secret") || o.Is("iam", "service-accounts", "keys")) {
		prints = true
	}
	if prints || printsSecret(c) {
		return madeBy(c, kindCLI)
	}
	return nil
}

// printsSecret reports whether c is a use that is declared to print a secret, or that says so in its own words.
func printsSecret(c *shell.Command) bool {
	declared := c.Declared()
	given := shell.ParseLoose(c.Args, declared.Global+toolFlags)
	namesSecret := func(operand string) bool { return isSecretVariable(operand[strings.LastIndexAny(operand, ":./")+1:]) }
	for i := range declared.Secrets {
		if given.Does(c.Name, &declared.Secrets[i], namesSecret) {
			return true
		}
	}
	words, ok := rule.Wording(c, func(p *program.Program) []program.Harm { return p.Secrets })
	return ok && words.PrintsSecret(isSecretVariable)
}

// fetched returns the secret that curl or wget get from a file: URL or from a
// cloud's metadata service.
func (f *flow) fetched(c *shell.Command) secretSet {
	for _, arg := range c.Args {
		if file, ok := arg.CutPrefix("file://"); ok {
			return f.inFiles(c, file)
		}
		_, role, _ := strings.Cut(arg.Text, "/meta-data/iam/security-credentials/")
		if role != "" || strings.Contains(arg.Text, "/metadata/identity/oauth2/token") ||
			strings.Contains(arg.Text, "/computeMetadata/") && strings.HasSuffix(arg.Text, "/token") {
			return madeBy(c, kindCLI)
		}
	}
	return nil
}
