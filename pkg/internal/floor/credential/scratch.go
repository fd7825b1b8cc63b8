package credential

import (
	"path"
	"slices"

	"github.com/guard/guard/pkg/internal/shell"
)

// A file with the name of a credential holds none if it is missing, belongs to a scratch repository or was made up by the line.

// isScratch reports whether a dotenv file belongs to a scratch repository, and is no copy of the project's own.
func (f *flow) isScratch(file string) bool {
	if scratch, found := f.ScratchRepository(path.Dir(file), f.earlier); !scratch || !found {
		return false
	}
	if !f.Present(file) { // whatever makes it is on this line, and might fetch secrets
		return !slices.ContainsFunc(f.earlier, func(c *shell.Command) bool { return c.Name != "git" && !isQuiet(c) })
	}
	own := slices.Concat(f.settingsIn(path.Join(f.Project, path.Base(file))), f.settingsIn(path.Join(f.Project, ".env")))
	return !slices.ContainsFunc(f.settingsIn(file), func(s setting) bool { return s.secret && slices.Contains(own, s) })
}

// staysMissing reports whether a file is not there, and no earlier command could have made it.
func (f *flow) staysMissing(file string) bool {
	const mostEarlier = 32 // so that a long line is not gone through for each of its commands
	return !f.Present(file) && len(f.earlier) <= mostEarlier &&
		!slices.ContainsFunc(f.earlier, func(c *shell.Command) bool { return !isQuiet(c) })
}

// isQuiet reports whether guard can see everything that c writes to files.
func isQuiet(c *shell.Command) bool {
	const quiet = "grep echo cat tee cd pushd popd mkdir mktemp touch chmod ls pwd test [ true export set head wc date uuidgen"
	return c.Program.Text == "" || shell.In(c.Like(), quiet) || c.Name == "openssl" && len(c.Args) > 0 && c.Args[0].Text == "rand"
}

// noteMade records the files that the line itself has filled with made-up values. Such a file is no secret, even if it is called
// .env.
func (f *flow) noteMade(c *shell.Command) {
	if !isQuiet(c) {
		clear(f.made)
	}
	o := c.Options()
	generates := c.Name == "ssh-keygen" && o.Has("-t") || c.Name == "openssl" && o.Is("genrsa genpkey ecparam req rand")
	if !generates && !shell.In(c.Name, "echo printf cat") || !c.Local() {
		return
	}
	var files []shell.Word
	for _, r := range c.Redirects {
		if r.Kind == shell.RedirectWrite && r.Target.Text == c.Output.Word.Text && (c.Name != "cat" || c.Input.Kind == shell.Heredoc) {
			files = append(files, r.Target)
		}
	}
	if generates {
		files = append(files, o.Values("-f -out -keyout")...)
	}
	fromElsewhere := slices.ContainsFunc(slices.Concat(c.Args, []shell.Word{c.Input.Word}), func(w shell.Word) bool {
		return len(w.Variables()) > 0 || slices.ContainsFunc(w.Sources(), func(source *shell.Command) bool { return !isQuiet(source) })
	})
	for _, r := range f.Refs(c, files...) {
		if r.OnDisk() && !fromElsewhere && !f.Present(r.Path) && f.IsTemporary(r.Path) {
			f.made[r.Path] = true
		}
	}
}
