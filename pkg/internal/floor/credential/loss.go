package credential

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// judgeLoss refuses the first change that destroys a credential. c is nil for a native tool.
func (f *flow) judgeLoss(c *shell.Command, changes []effect.Change) *rule.Finding {
	if c != nil && shell.In(c.Name, "test [ [[") {
		// `[ -f .env ] || cp .env.example .env` leaves a file that exists alone.
		for _, r := range f.Refs(c, c.Options().Values("-f -e -s")...) {
			f.minded[r.Path] = true
		}
	}
	for _, change := range changes {
		if name := f.lost(change); name != "" {
			if finding := f.Refuse(&Rules[ruleOverwrite], c, name); finding != nil {
				return finding
			}
		}
	}
	return nil
}

// lost returns the name of the credential that the change destroys, if any.
func (f *flow) lost(change effect.Change) string {
	if change.Kind != effect.Deleted && change.Kind != effect.Overwritten && change.Kind != effect.Edited {
		return ""
	}
	change.Tree = false
	// On another machine, or when home is not on this disk, the keys and credential files of a home are assumed to exist.
	if change.Remote || !f.Present(f.Home) && !disk.Within(change.Path, f.Project) {
		for _, secret := range f.secretIn(change.Ref) {
			if disk.Within(change.Path, f.Home) && secret.kind != kindDotenv && !f.keeps(change, change.Path, secret) &&
				(change.Kind == effect.Deleted || !change.Remote && strings.TrimSpace(change.Text) == "" && change.Source == "") {
				return secret.name
			}
		}
	}
	for _, file := range f.Expand(change.Ref) {
		info, err := f.Disk.Stat(file)
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			continue
		}
		target := f.Disk.Resolve(file)
		if change.Kind == effect.Deleted && target != path.Join(f.Disk.Resolve(path.Dir(file)), path.Base(file)) {
			continue // this deletes a link, and not the credential behind it
		}
		found := f.secretFile(effect.Ref{Path: file})
		if found != nil && !f.keeps(change, file, found[0]) && !f.scratch(target) && !f.asTemplate(file) {
			return found[0].name
		}
	}
	return ""
}

// keeps reports whether the file's content survives the change.
func (f *flow) keeps(change effect.Change, file string, secret secretData) bool {
	switch {
	case change.Kind == effect.Edited:
		return secret.kind == kindDotenv || endsInOneOf(file, DeclaredFiles().Mixed+" .kube/config")
	case change.Source != "" && strings.HasPrefix(file, change.Source): // the file is a backup of the source, such as .env.bak
		return true
	case change.Kind == effect.Deleted:
		// A secret that this line copied to the file still exists where it came from.
		return len(f.copied[file]) > 0
	}
	return f.minded[file]
}

// scratch reports whether the file is in a temporary folder that holds neither home nor the project.
func (f *flow) scratch(file string) bool {
	return !disk.Within(file, f.Project) && !disk.Within(file, f.Home) &&
		slices.ContainsFunc(f.TempDirs, func(dir string) bool { return disk.Within(file, dir) })
}

// asTemplate reports whether the file is still a plain copy of the template beside it.
func (f *flow) asTemplate(file string) bool {
	text, ok := f.Content(file, MaxFile)
	templates := []string{file + ".example", file + ".sample", file + ".template", file + ".dist", path.Dir(file) + "/.env.example"}
	return ok && slices.ContainsFunc(templates, func(template string) bool {
		original, _ := f.Content(template, MaxFile)
		return original == text
	})
}
