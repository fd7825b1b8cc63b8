package floor

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
)

// credFlow follows secret content through one command line: from files,
// variables and tools, through pipes, substitutions and copies, to wherever it
// ends. A program that it does not know is taken to use a secret, not to pass it on.
type credFlow struct {
	*credFiles
	effects map[*shell.Command]credEffect
	streams map[*shell.Stream]credSecrets
	// copied has the files into which the line has put a secret.
	copied map[string]credSecrets
	// staged are the secrets that the line has added to git.
	staged credSecrets
	// minded has the files that the line has tested for or saved a copy of.
	minded map[string]bool
}

func newCredFlow(p *Policy) *credFlow {
	return &credFlow{
		credFiles: newCredFiles(p), effects: map[*shell.Command]credEffect{}, streams: map[*shell.Stream]credSecrets{},
		copied: map[string]credSecrets{}, minded: map[string]bool{},
	}
}

// credEffect is what one command does with secrets.
type credEffect struct {
	// output is on its standard output, wherever that leads.
	output        credSecrets
	printed, sent credSecrets
}

func (f *credFlow) run(c *shell.Command) credEffect {
	effect, done := f.effects[c]
	if done {
		return effect
	}
	f.effects[c] = effect // a loop may feed a command its own output
	effect.output = f.output(c, &effect)
	effect.sent = effect.sent.with(f.sent(c)...)
	switch c.Output.Kind {
	case shell.Terminal:
		effect.printed = effect.printed.with(effect.output...)
	case shell.File:
		f.store(&effect, effect.output, f.redirected(c, c.Output.Word, false))
	}
	f.effects[c] = effect
	return effect
}

// store notes that secrets are written to files, some of which are no files.
func (f *credFlow) store(effect *credEffect, secrets credSecrets, files []credRef) {
	for _, file := range files {
		switch {
		case len(secrets) == 0, file.path == "/dev/null":
		case shell.In(file.path, "/dev/stdout /dev/fd/1"):
			effect.output = effect.output.with(secrets...)
			effect.printed = effect.printed.with(secrets...)
		case shell.IsStreamDevice(file.path):
			effect.printed = effect.printed.with(secrets...)
		case strings.HasPrefix(file.path, "/dev/tcp/"), strings.HasPrefix(file.path, "/dev/udp/"):
			effect.sent = effect.sent.with(secrets...)
		default:
			f.copied[file.path] = f.copied[file.path].with(secrets...)
			for _, secret := range secrets {
				f.minded[secret.file] = f.minded[secret.file] || secret.file != file.path
			}
		}
	}
}

// carried returns the secrets in a pipe or a substitution.
func (f *credFlow) carried(stream *shell.Stream) credSecrets {
	secrets, done := f.streams[stream]
	if done {
		return secrets
	}
	f.streams[stream] = nil
	for _, writer := range stream.Writers {
		secrets = secrets.with(f.run(writer).output...)
	}
	f.streams[stream] = secrets
	return secrets
}

// input returns the secrets on c's standard input.
func (f *credFlow) input(c *shell.Command) credSecrets { return f.from(c, c.Input) }

func (f *credFlow) from(c *shell.Command, stream *shell.Stream) credSecrets {
	switch stream.Kind {
	case shell.File:
		return f.inRefs(c, f.redirected(c, stream.Word, true)).with(f.inProcesses(stream.Word)...)
	case shell.Heredoc, shell.HereString:
		return f.inWords(c, stream.Word)
	}
	return f.carried(stream)
}

// inWords returns the secrets that are part of the words' own text.
func (f *credFlow) inWords(c *shell.Command, words ...shell.Word) credSecrets {
	var secrets credSecrets
	for _, w := range words {
		for _, part := range w.Parts {
			switch {
			case part.Kind == shell.Process || credIsGlimpse(part.Text):
			case part.Kind == shell.Variable && credSecretVariable(part.Name):
				secrets = secrets.with(credNamed(c, part.Name))
			case part.From != nil:
				secrets = secrets.with(credFields(part, f.from(c, part.From))...)
			}
		}
	}
	return secrets
}

// credFields drops the assignments of which a variable holds only the name, as
// after `IFS== read name value` or in ${line%%=*}.
func credFields(part shell.Part, secrets credSecrets) credSecrets {
	if strings.HasSuffix(part.Text, "%=*}") || part.Kind == shell.Operand && shell.In(strings.ToLower(part.Name), "k key name var") {
		return slices.DeleteFunc(slices.Clone(secrets), func(s credSecret) bool { return s.kind == credDotenv || s.kind == credEnvironment })
	}
	return secrets
}

// credIsGlimpse reports whether an expansion shows only a few characters, as ${x:0:4} does.
func credIsGlimpse(source string) bool {
	if !strings.HasPrefix(source, "${") || strings.Contains(source, ":-") {
		return false
	}
	at := strings.LastIndexByte(source, ':')
	length, err := strconv.Atoi(strings.Trim(source[at+1:], " }"))
	return err == nil && (length < 0) == (strings.Count(source, ":") == 1) && max(length, -length) <= credGlimpse
}

// credSecretVariable reports whether an environment variable holds a secret.
// A database's URL has its password in it, and a webhook's is one.
func credSecretVariable(name string) bool {
	upper := strings.ToUpper(name)
	if credMentions(upper, "NEXT_PUBLIC_ PUBLISHABLE") || shell.In(upper, "PWD OLDPWD GOOGLE_APPLICATION_CREDENTIALS") {
		return false
	}
	isLocator := strings.HasSuffix(upper, "_URL") || strings.HasSuffix(upper, "_URI") || strings.HasSuffix(upper, "_DSN")
	return redact.SecretName(name) || strings.HasSuffix(upper, "CONNECTION_STRING") || isLocator && credMentions(upper, "DATABASE DB_ POSTGRES MYSQL MONGO WEBHOOK")
}

// credNamed returns the value of a secret variable.
func credNamed(c *shell.Command, name string) credSecret {
	line := credProbe
	if !redact.SecretName(name) {
		line = "postgres://app:" + credProbe + "@db/app"
	}
	return credSecret{kind: credVariable, name: "$" + name, lines: []string{line}, remote: c.Remote, reader: c}
}

// credMade returns a secret that is no file's.
func credMade(c *shell.Command, kind int) credSecrets {
	name := c.Name
	for _, arg := range c.Args { // its subcommands only: any other word might be a secret
		if len(name)+len(arg.Text) > maxCause || strings.TrimLeft(arg.Text, "abcdefghijklmnopqrstuvwxyz-:") != "" || strings.HasPrefix(arg.Text, "-") {
			break
		}
		name += " " + arg.Text
	}
	return credSecrets{{kind: kind, name: name, lines: credStandIn(kind, ""), remote: c.Remote, reader: c}}
}

// inFiles returns the secrets in the files that the words name. - is standard input.
func (f *credFlow) inFiles(c *shell.Command, words ...shell.Word) credSecrets {
	secrets := f.inRefs(c, f.refs(c, words...)).with(f.inProcesses(words...)...)
	if slices.ContainsFunc(words, func(w shell.Word) bool { return w.Text == "-" || w.Text == "/dev/stdin" }) {
		return secrets.with(f.input(c)...)
	}
	return secrets
}

// inFilesOrInput is inFiles for a program that reads its input if it is given no file.
func (f *credFlow) inFilesOrInput(c *shell.Command, words []shell.Word) credSecrets {
	if len(words) == 0 {
		return f.input(c)
	}
	return f.inFiles(c, words...)
}

// inTrees is inFiles for a program that takes folders whole.
func (f *credFlow) inTrees(c *shell.Command, words ...shell.Word) credSecrets {
	return f.inFiles(c, words...).with(f.inFolders(c, f.refs(c, words...), true)...)
}

func (f *credFlow) inFolders(c *shell.Command, refs []credRef, wide bool) credSecrets {
	for _, r := range refs {
		for _, dir := range append(f.expand(r), r.path) {
			if f.holdsCredentials(dir, wide) && !f.exempted(dir) {
				return credSecrets{{kind: credSearchRule, name: f.shown(dir), lines: credStandIn(credSearchRule, ""), file: dir, remote: r.remote, reader: c}}
			}
		}
	}
	return nil
}

func (f *credFlow) inProcesses(words ...shell.Word) credSecrets {
	var secrets credSecrets
	for _, w := range words {
		for _, part := range w.Parts {
			if part.Kind == shell.Process {
				secrets = secrets.with(f.carried(part.From)...)
			}
		}
	}
	return secrets
}

func (f *credFlow) inRefs(c *shell.Command, refs []credRef) credSecrets {
	var secrets credSecrets
	for _, r := range refs {
		if secret, ok := f.secretIn(r); ok {
			secret.reader = c
			secrets = secrets.with(secret)
		}
		secrets = secrets.with(f.copied[r.path]...)
	}
	return secrets
}

// copy follows the secrets that cp and its kin put into other files.
func (f *credFlow) copy(c *shell.Command, effect *credEffect) {
	_, sources, target := credCopyOperands(c)
	for _, source := range sources {
		secrets := f.inTrees(c, source)
		for _, to := range f.refs(c, target) {
			f.store(effect, secrets, []credRef{to, to.join(path.Base(source.Text))})
		}
	}
}
