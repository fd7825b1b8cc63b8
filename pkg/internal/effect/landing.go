package effect

import (
	"path"
	"runtime"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// Landing is one file or folder on disk that a copy or a move takes, and the path that it gets.
type Landing struct {
	From, To string
	IsFolder bool
}

// Landings returns where the sources of cp or one of its kin end up, if they replace what is there.
// Unlike Changes it expands wildcards, and leaves out all that the disk doesn't show.
func (f *Files) Landings(c *shell.Command) (landings []Landing) {
	for _, op := range Of(c) {
		if op.Kind != Overwritten || len(op.Sources) == 0 || op.Remote {
			continue
		}
		target := f.PathOf(op.At, op.Paths[0])
		if !target.OnDisk() || target.Glob {
			continue
		}
		info, err := f.disk.Stat(target.Path)
		intoFolder := err == nil && info.IsDir() && (c.Name == "rsync" || !c.Options().Has("-T --no-target-directory"))
		for _, source := range op.Sources {
			for _, from := range f.Expand(f.PathOf(c, source)) {
				info, err := f.disk.Stat(from)
				if err != nil || info.IsDir() && !op.Recursive {
					continue
				}
				landing := Landing{From: from, To: target.Path, IsFolder: info.IsDir()}
				if intoFolder && !standsForContent(c, source.Text) {
					landing.To = path.Join(target.Path, path.Base(from))
				}
				landings = append(landings, landing)
			}
		}
	}
	return landings
}

// standsForContent reports whether a source means what is in a folder, and not the folder under its own name.
func standsForContent(c *shell.Command, source string) bool {
	return path.Base(source) == "." || strings.HasSuffix(source, "/") && (c.Name == "rsync" || c.Name == "cp" && cpTakesSlashForContent)
}

// The cp of macOS and the BSDs reads src/ as rsync does.
const cpTakesSlashForContent = runtime.GOOS != "linux" && runtime.GOOS != "windows"
