package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// unsavedUnderCopy returns the files that no checkpoint can hold, and that a copy replaces or `rsync --delete` removes.
func (p *pass) unsavedUnderCopy(c *shell.Command) (lost []checkpoint.Unsaved) {
	landings := p.files.Landings(c)
	if len(landings) == 0 {
		return nil
	}
	args := effect.ParseCopy(c)
	const filters = `-f -F -C --filter --include --include-from --exclude-from --files-from --cvs-exclude
		--max-size --min-size --max-delete`
	if c.Name == "rsync" && args.Has(filters) {
		return nil
	}
	// Several sources may fill one folder, and a remote or missing one may bring any file.
	sources := map[string][]string{}
	for _, landing := range landings {
		sources[landing.To] = append(sources[landing.To], landing.From)
	}
	mirrors := args.Mirrors() && len(landings) >= len(args.Sources)
	for _, landing := range landings {
		if sources[landing.To][0] != landing.From || !p.files.Present(landing.To) || landing.IsFolder && c.Name == "mv" {
			continue
		}
		to := p.destroyedBy(c.Name, effect.Overwritten, landing.To)
		for _, unsaved := range p.unsavedAt(to) {
			below := strings.TrimPrefix(unsaved.Path, to)
			if landing.IsFolder == (below == "") || isExcludedFromCopy(args, path.Base(landing.To)+below) {
				continue
			}
			if arrives, differs := p.compareCopy(args, sources[landing.To], below, unsaved.Path); differs || mirrors && !arrives {
				lost = append(lost, unsaved)
			}
		}
	}
	return lost
}

// compareCopy reports whether one of the sources has a file at the path below it, and whether that would change the file old.
// Like rsync, it takes two files of one size and time to be equal.
func (p *pass) compareCopy(args effect.Copy, sources []string, below, old string) (arrives, differs bool) {
	was, err := p.Disk.Stat(old)
	if err != nil {
		return false, false
	}
	for _, source := range sources {
		if next, err := p.Disk.Stat(source + below); err == nil {
			age := next.ModTime().Unix() - was.ModTime().Unix()
			return true, (age != 0 || next.Size() != was.Size()) && (age >= 0 || !args.Has("-u --update"))
		}
	}
	return false, false
}

// isExcludedFromCopy reports whether one of rsync's --exclude patterns may cover the file. It errs towards yes.
func isExcludedFromCopy(args effect.Copy, file string) bool {
	return !args.Has("--delete-excluded") && slices.ContainsFunc(args.Values("--exclude"), func(pattern shell.Word) bool {
		last := []string{path.Base(pattern.Text)}
		return !pattern.Known || strings.ContainsAny(pattern.Text, "[?") ||
			slices.ContainsFunc(strings.Split(file, "/"), func(name string) bool { return wildcard.Any(last, name) })
	})
}
