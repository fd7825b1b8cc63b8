package readonly

import (
	"fmt"
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
)

// unprintedFlags have a value that is a pattern, a format, or a file that only its own tool sees.
const unprintedFlags = "-e --regexp --expression --exclude --exclude-dir --ignore --grep -S -G --format --pretty --jq -q --query --arg " +
	"--env-file"

// vetFiles checks the files that a call names, once its words are sorted.
func (u use) vetFiles(c *call) error {
	files := c.operands
	switch {
	case u.is(program.PrintsNoFile):
		return nil
	case u.is(program.NamesOnly):
		c.names(c.args...)
		return nil
	case u.Subcommands != nil:
		files = nil
	case u.is(program.PatternFirst):
		files = c.filesAfterPattern("-e -f --regexp --expression --file --from-file --files")
	}
	if err := c.prints(files...); err != nil {
		return err
	}
	for _, f := range c.flags {
		if f.value.text != "" && !listed(unprintedFlags, f.name) && !strings.HasPrefix(f.value.text, "!") && isSecretFile(c.path(f.value)) {
			return fmt.Errorf(readsSecret, f.value.text)
		}
	}
	return nil
}

// prints notes that the call shows the content of the files, and fails if one may hold a secret.
func (c *call) prints(files ...arg) error {
	for _, file := range files {
		switch _, inRevision, _ := strings.Cut(file.text, ":"); {
		case isSecretFile(c.path(file)) || inRevision != "" && isSecretFile(inRevision):
			return fmt.Errorf(readsSecret, file.text)
		case file.glob:
			if err := c.vetMatches(file); err != nil {
				return err
			}
		case !file.known && !file.pipe && !file.public:
			c.proof.printsUnknown = c.name
		}
	}
	return nil
}

// vetMatches checks the files on the disk that a pattern matches.
func (c *call) vetMatches(pattern arg) error {
	p, file := c.proof, effect.Absolute(pattern.text, c.dir, "")
	if p.matcher == nil {
		p.matcher = effect.NewFiles(p.home, "", "", p.files, func(what string) { p.unseen = what })
	}
	for _, match := range p.matcher.Expand(effect.Ref{Path: p.spelling.Path(file), Glob: true, Deep: strings.Contains(file, "**/")}) {
		if p.work += len(match); isSecretFile(c.path(knownArg(match))) && isFile(p.files, match) {
			return fmt.Errorf("reads %.80q, which matches %.80q, and that may hold a secret", pattern.text, path.Base(match))
		}
	}
	if p.unseen != "" {
		return fmt.Errorf("reads %.80q, and a limit kept guard from looking at %.200q", pattern.text, p.unseen)
	}
	return nil
}

func isFile(files disk.Disk, file string) bool {
	info, err := files.Stat(file)
	return err == nil && !info.IsDir()
}

// names notes that the call may print the names of the files, or the names under them.
func (c *call) names(files ...arg) {
	for _, file := range files {
		if c.leadsToSecrets(file) {
			c.proof.namedSecret = file.text
		}
	}
}

// leadsToSecrets reports whether the path may be a secret file, or is a folder in which a search is bound to meet one.
func (c *call) leadsToSecrets(file arg) bool {
	abs := c.path(file)
	return isSecretFile(abs) || holdsSecrets(abs)
}

// path returns a file's clean path, with the person's home, wherever that is, spelled as /root.
func (c *call) path(file arg) string {
	text := file.text
	if !path.IsAbs(text) && !opensWith(text, "~$") {
		text = path.Join(c.dir, text)
	}
	if text = path.Clean(text); c.command == nil || c.command.Local() {
		text = c.proof.spelling.Path(text)
	}
	for _, home := range []string{c.proof.home, "~", "$HOME", "${HOME}"} {
		if rest, ok := strings.CutPrefix(text+"/", home+"/"); ok && home != "" {
			return path.Join("/root", rest)
		}
	}
	if matchesAny("/private/etc* /private/var*", text) { // where macOS keeps /etc and /var
		return strings.TrimPrefix(text, "/private")
	}
	return text
}

// vetTrees checks the directories that a call searches from top to bottom: the working one if there are none.
func vetTrees(c *call, dirs []arg) error {
	if len(dirs) == 0 {
		dirs = []arg{knownArg(".")}
	}
	return refuseAny(dirs, "searches all of %.80q, where credentials are kept", c.leadsToSecrets)
}
