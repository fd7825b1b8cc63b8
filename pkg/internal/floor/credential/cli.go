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

// toolOutput returns the secret that a tool fetches or decodes for printing.
func (f *flow) toolOutput(c *shell.Command) secretSet {
	o := argv.Parse(c.Args, c.Syntax().With(program.Any.Global))
	switch like := c.Like(); {
	case asksForHelp(c, o):
	case like == "curl", like == "wget":
		return f.fetched(c)
	case like == "kubectl" && o.Is("create", "secret") && o.Has("-o --output"):
		return f.inWords(c, c.Args...).with(f.inFiles(c, o.Values("--from-file --from-env-file")...)...)
	case printsByGrammar(c, o), printsSecret(c) && !picksNoSecret(c, o):
		return madeBy(c, kindCLI)
	}
	return nil
}

func asksForHelp(c *shell.Command, o shell.Options) bool {
	return o.Has("--help --generate-cli-skeleton") || o.Operand(len(o.Operands)-1) == "help" ||
		o.Has("-h") && len(o.Flags) == 1 && c.Args[len(c.Args)-1].Text == "-h"
}

// printsByGrammar reports whether c prints a secret in a way that no declaration can describe.
func printsByGrammar(c *shell.Command, o shell.Options) bool {
	switch c.Like() {
	case "kubectl":
		return kubernetesSecret(o)
	case "pass": // any other word is the name of an entry
		return len(o.Operands) > 0 && !o.Has("-c --clip") &&
			!o.Is("ls list find search init insert add edit generate rm remove delete mv rename cp copy git sync version")
	case "gpg":
		file := strings.ToLower(o.Operand(len(o.Operands) - 1))
		return o.Has("-d --decrypt") && !o.Has("-o --output") && (seeksSecret(file) || shell.Mentions(file, ".env .netrc .authinfo"))
	case "aws", "az":
		query, _ := o.Value("--query")
		words := inline.Identifiers(query.Text)
		return len(words) > 0 && !harmlessQuery(query.Text) && (strings.HasSuffix(query.Text, "Environment.Variables") ||
			isSecretVariable(words[len(words)-1]) && !strings.HasSuffix(query.Text, "Key"))
	}
	return shell.Mentions(c.Name, "docker-credential- git-credential-") && o.Is("get")
}

// picksNoSecret reports whether a subcommand that can print a secret is asked for something else. A row's Without can't say
// these, since it would match the same word in any place, even as the name of a secret.
func picksNoSecret(c *shell.Command, o shell.Options) bool {
	switch path := o.Operand(1); c.Like() {
	case "doppler":
		return o.Is("secrets", "set delete upload")
	case "vault":
		return o.Is("read") && (strings.HasPrefix(path, "sys/") || shell.Mentions(path, "/role/ /roles/ /config") && !seeksSecret(path))
	}
	query, _ := o.Value("--query")
	return shell.In(c.Like(), "aws az") && harmlessQuery(query.Text)
}

// printsSecret reports whether c is a use that is declared to print a secret, or that says so in its own words.
func printsSecret(c *shell.Command) bool {
	declared := c.Declared()
	given := c.Loose().WithGlobal(program.Any.Global)
	namesSecret := func(operand string) bool { return isSecretVariable(operand[strings.LastIndexAny(operand, ":./")+1:]) }
	does := func(row program.Harm) bool { return given.Does(c.Name, &row, namesSecret) }
	if slices.ContainsFunc(declared.Secrets, does) || slices.ContainsFunc(program.Any.Secrets, does) {
		return true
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
