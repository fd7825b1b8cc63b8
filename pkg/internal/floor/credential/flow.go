package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// flow follows secret content through one command line: from files,
// variables and tools, through pipes, substitutions and copies, to wherever it
// ends. A program that it does not know is taken to use a secret, not to pass it on.
type flow struct {
	*rule.Policy
	*effect.Files
	// secrets remembers what each file turned out to hold.
	secrets map[effect.Ref]secretSet
	effects map[*shell.Command]outcome
	streams map[*shell.Stream]secretSet
	// copied has the files into which the line has put a secret.
	copied map[string]secretSet
	// staged are the secrets that the line has added to git.
	staged secretSet
	// minded has the files that the line has tested for or backed up, which it may then overwrite.
	minded map[string]bool
	// made has the temporary files that the line has filled with values of its own making.
	made map[string]bool
	// earlier are the commands before the one that is being judged.
	earlier []*shell.Command
	// settingBytes counts what has been read of dotenv files.
	settingBytes int64
	// loginEntries and loginBytes count what has been listed and read in search of logins.
	loginEntries int
	loginBytes   int64
}

func newFlow(p *rule.Policy) *flow {
	return &flow{
		Policy: p, Files: p.Files(), secrets: map[effect.Ref]secretSet{},
		effects: map[*shell.Command]outcome{}, streams: map[*shell.Stream]secretSet{},
		copied: map[string]secretSet{}, minded: map[string]bool{}, made: map[string]bool{},
	}
}

// outcome is what one command does with secrets.
type outcome struct {
	// output is on its standard output, wherever that leads.
	output        secretSet
	printed, sent secretSet
}

func (f *flow) run(c *shell.Command) outcome {
	result, done := f.effects[c]
	if done {
		return result
	}
	f.effects[c] = result // a loop may feed a command its own output
	o := c.Options()
	result.output = f.output(c, o, &result).passedBy(c, o)
	result.sent = result.sent.with(f.sent(c, o)...)
	switch c.Output.Kind {
	case shell.Terminal:
		result.printed = result.printed.with(result.output...)
	case shell.File:
		f.store(&result, result.output, f.Redirected(c, c.Output.Word, false))
	}
	f.effects[c] = result
	return result
}

// store notes that secrets are written to files. Writing to a device such as /dev/stdout or /dev/tcp prints or sends them instead.
func (f *flow) store(result *outcome, secrets secretSet, files []effect.Ref) {
	for _, file := range files {
		switch {
		case len(secrets) == 0, file.Path == "/dev/null":
		case shell.In(file.Path, "/dev/stdout /dev/fd/1"):
			result.output = result.output.with(secrets...)
			result.printed = result.printed.with(secrets...)
		case shell.IsStreamDevice(file.Path):
			result.printed = result.printed.with(secrets...)
		case strings.HasPrefix(file.Path, "/dev/tcp/"), strings.HasPrefix(file.Path, "/dev/udp/"):
			result.sent = result.sent.with(secrets...)
		default:
			f.copied[file.Path] = f.copied[file.Path].with(secrets...)
			for _, secret := range secrets {
				f.minded[secret.file] = f.minded[secret.file] || secret.file != file.Path
			}
		}
	}
}

// carried returns the secrets in a pipe or a substitution.
func (f *flow) carried(stream *shell.Stream) secretSet {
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
func (f *flow) input(c *shell.Command) secretSet { return f.from(c, c.Input) }

func (f *flow) from(c *shell.Command, stream *shell.Stream) secretSet {
	switch stream.Kind {
	case shell.File:
		return f.inRefs(c, f.Redirected(c, stream.Word, true)).with(f.inProcesses(stream.Word)...)
	case shell.Heredoc, shell.HereString:
		return f.inWords(c, stream.Word)
	}
	return f.carried(stream)
}

// inWords returns the secrets that are part of the words' own text.
func (f *flow) inWords(c *shell.Command, words ...shell.Word) secretSet {
	var secrets secretSet
	for _, w := range words {
		for _, part := range w.Parts {
			switch {
			case part.Kind == shell.Process || isGlimpse(part.Text):
			case part.Kind == shell.Variable && isSecretVariable(part.Name):
				secrets = secrets.with(namedSecret(c, part.Name)...)
			case part.From != nil:
				secrets = secrets.with(withoutBareNames(part, f.from(c, part.From))...)
			}
		}
	}
	return secrets
}

// madeBy returns a secret that a command prints without reading it from a file.
func madeBy(c *shell.Command, kind int) secretSet {
	name := c.Name
	for _, arg := range c.Args { // its subcommands only: any other word might be a secret
		if len(name)+len(arg.Text) > rule.MaxCause ||
			strings.TrimLeft(arg.Text, "abcdefghijklmnopqrstuvwxyz-:") != "" || strings.HasPrefix(arg.Text, "-") {
			break
		}
		name += " " + arg.Text
	}
	return secretSet{{kind: kind, name: name, lines: standIn(kind, ""), remote: c.Remote, reader: c}}
}

// inFiles returns the secrets in the files that the words name. - is standard input.
func (f *flow) inFiles(c *shell.Command, words ...shell.Word) secretSet {
	secrets := f.inRefs(c, f.Refs(c, words...)).with(f.inProcesses(words...)...)
	if slices.ContainsFunc(words, func(w shell.Word) bool { return w.Text == "-" || w.Text == "/dev/stdin" }) {
		return secrets.with(f.input(c)...)
	}
	return secrets
}

// inFilesOrInput is inFiles for a program that reads its input if it is given no file.
func (f *flow) inFilesOrInput(c *shell.Command, words []shell.Word) secretSet {
	if len(words) == 0 {
		return f.input(c)
	}
	return f.inFiles(c, words...)
}

// inTrees is inFiles for a program that takes folders whole.
func (f *flow) inTrees(c *shell.Command, words ...shell.Word) secretSet {
	return f.inFiles(c, words...).with(f.inFolders(c, f.Refs(c, words...), true)...)
}

func (f *flow) inFolders(c *shell.Command, refs []effect.Ref, wide bool) secretSet {
	for _, r := range refs {
		for _, dir := range append(f.Expand(r), r.Path) {
			if f.holdsCredentials(dir, wide) && !f.exempted(dir) {
				return secretSet{
					{kind: kindSearch, name: f.Shown(dir), lines: standIn(kindSearch, ""), file: dir, remote: r.Remote, reader: c},
				}
			}
		}
	}
	return nil
}

func (f *flow) inProcesses(words ...shell.Word) secretSet {
	var secrets secretSet
	for _, w := range words {
		for _, part := range w.Parts {
			if part.Kind == shell.Process {
				secrets = secrets.with(f.carried(part.From)...)
			}
		}
	}
	return secrets
}

func (f *flow) inRefs(c *shell.Command, refs []effect.Ref) secretSet {
	var secrets secretSet
	for _, r := range refs {
		if found := f.secretIn(r); found != nil && !f.made[r.Path] {
			secret := found[0]
			secret.reader = c
			secret.missing = secret.kind == kindDotenv && r.OnDisk() && !r.Glob && f.staysMissing(r.Path)
			secrets = secrets.with(secret)
		}
		secrets = secrets.with(f.copied[r.Path]...)
	}
	return secrets
}

// copy follows the secrets that cp and its kin put into other files.
func (f *flow) copy(c *shell.Command, result *outcome) {
	args := effect.ParseCopy(c)
	for _, source := range args.Sources {
		secrets := f.inTrees(c, source)
		for _, to := range f.Refs(c, args.Target) {
			f.store(result, secrets, []effect.Ref{to, to.Join(path.Base(source.Text))})
		}
	}
}
