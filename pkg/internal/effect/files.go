package effect

import (
	"cmp"
	"io/fs"
	"path"
	"strings"

	"github.com/guard/guard/internal/hosts"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Files turns the words of one call into the files that they name.
type Files struct {
	home, project string
	// binary is the path that `which guard` is taken to print.
	binary string
	disk   disk.Disk
	// skip is told what a bound kept from being looked at.
	skip     func(what string)
	listings map[*shell.Stream][]Ref
	globs    globs
}

// NewFiles returns a resolver for one call. binary is the path of guard itself.
func NewFiles(home, project, binary string, d disk.Disk, skip func(what string)) *Files {
	return &Files{
		home: home, project: project, binary: binary, disk: d, skip: skip, listings: map[*shell.Stream][]Ref{},
		globs: globs{matches: map[Ref][]string{}, folders: map[string][]fs.DirEntry{}},
	}
}

// Refs returns the files that the words name as arguments of c. For a word that another command supplies, they are a guess at what
// it lists.
func (f *Files) Refs(c *shell.Command, words ...shell.Word) []Ref {
	var refs []Ref
	for _, w := range words {
		if len(w.Parts) == 1 && w.Parts[0].From != nil && w.Parts[0].Temporary == "" {
			if w.Parts[0].Kind != shell.Process {
				refs = append(refs, f.listed(w.Parts[0].From)...)
			}
		} else if w.Text != "" && w.Text != "-" {
			refs = append(refs, f.PathOf(c, w))
		}
	}
	return refs
}

// PathOf returns the one path that w spells, with Unknown for the parts that the line does not give.
func (f *Files) PathOf(c *shell.Command, w shell.Word) Ref {
	if !w.Known {
		var text strings.Builder
		for _, part := range w.Parts {
			text.WriteString(f.partText(part))
		}
		w.Text, w.Parts, w.Known = text.String(), nil, true
	}
	file, _ := c.Path(w)
	if strings.HasPrefix(w.Text, Unknown) {
		file = path.Clean(w.Text)
	}
	return Ref{Path: file, Glob: w.Glob, Deep: w.Glob && strings.Contains(w.Text, "**/"), Remote: !c.Local()}
}

// Redirected returns the files that a redirection of c opens, to read or to write.
func (f *Files) Redirected(c *shell.Command, target shell.Word, reading bool) []Ref {
	refs := f.Refs(c, target)
	for _, r := range c.Redirects {
		for i := 0; r.Target.Text == target.Text && reading == (r.Kind == shell.RedirectRead) && i < len(refs); i++ {
			refs[i].Remote = r.Remote
		}
	}
	return refs
}

// partText gives the variables that locate a tool's files their usual values.
func (f *Files) partText(part shell.Part) string {
	if part.Kind == shell.Literal {
		return part.Text
	}
	if part.Kind != shell.Variable {
		return cmp.Or(part.Temporary, Unknown)
	}
	if folder := hosts.UsualFolder(part.Name); folder != "" {
		return path.Join(f.home, folder)
	}
	const usual = "XDG_CONFIG_HOME=.config XDG_STATE_HOME=.local/state XDG_DATA_HOME=.local/share " +
		"GUARD_CONFIG=.config/guard/config.jsonc GUARD_STATE_DIR=.local/state/guard " +
		"KUBECONFIG=.kube/config DOCKER_CONFIG=.docker GNUPGHOME=.gnupg CARGO_HOME=.cargo PGPASSFILE=.pgpass NETRC=.netrc " +
		"AWS_SHARED_CREDENTIALS_FILE=.aws/credentials AWS_WEB_IDENTITY_TOKEN_FILE=.aws/sso/cache/token " +
		"GOOGLE_APPLICATION_CREDENTIALS=.config/gcloud/application_default_credentials.json"
	for entry := range wordlist.All(usual) {
		if name, file, _ := strings.Cut(entry, "="); name == part.Name {
			return path.Join(f.home, file)
		}
	}
	return Unknown
}

// Content returns the text of a regular file of at most limit bytes. Anything
// else, such as a pipe, might never finish being read.
func (f *Files) Content(file string, limit int64) (string, bool) {
	if info, err := f.disk.Stat(file); err == nil && info.Size() > limit && !info.IsDir() {
		f.skip("the content of the large file " + f.Shown(file))
		return "", false
	}
	return f.Start(file, limit)
}

// Start returns the first size bytes of a regular file.
func (f *Files) Start(file string, size int64) (string, bool) {
	if info, err := f.disk.Stat(file); err != nil || !info.Mode().IsRegular() {
		return "", false
	}
	data, err := f.disk.ReadStart(file, size)
	return strings.TrimPrefix(string(data), "\uFEFF"), err == nil
}

func (f *Files) Present(file string) bool {
	_, err := f.disk.Stat(file)
	return err == nil
}

// Shown returns a path as a person would write it.
func (f *Files) Shown(file string) string {
	if rest, ok := strings.CutPrefix(file, f.project+"/"); ok && f.project != "" {
		return rest
	}
	if rest, ok := strings.CutPrefix(file+"/", f.home+"/"); ok && f.home != "" {
		return strings.TrimSuffix("~/"+rest, "/")
	}
	return file
}

// Resolved follows the symlinks in file, if it is an absolute path.
func (f *Files) Resolved(file string) string {
	if !path.IsAbs(file) {
		return file
	}
	return f.disk.Resolve(file)
}
