package floor

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
)

// judgeLoss refuses the first change that destroys a credential. c is nil for a native tool.
func (f *credFlow) judgeLoss(c *shell.Command, changes []selfChange) *Finding {
	if c != nil && shell.In(c.Name, "test [ [[") {
		// `[ -f .env ] || cp .env.example .env` leaves a file that exists alone.
		for _, r := range f.refs(c, shell.Parse(c.Args, "-f -e -s").Values("-f -e -s")...) {
			f.minded[r.path] = true
		}
	}
	for _, change := range changes {
		if name := f.lost(change); name != "" {
			if finding := f.refuse(&credentialRules[credOverwrite], c, name); finding != nil {
				return finding
			}
		}
	}
	return nil
}

// lost returns the name of the credential that the change destroys, if any.
func (f *credFlow) lost(change selfChange) string {
	if change.effect != selfDeleted && change.effect != selfReplaced && change.effect != selfEdited {
		return ""
	}
	change.tree = false
	// Where the disk can't tell, the keys and stores of a home are taken to exist.
	if change.remote || !f.present(f.Home) && !disk.Within(change.path, f.Project) {
		secret, ok := f.secretIn(change.credRef)
		if ok && disk.Within(change.path, f.Home) && secret.kind != credDotenv && !f.keeps(change, change.path, secret) &&
			(change.effect == selfDeleted || !change.remote && strings.TrimSpace(change.text) == "" && change.source == "") {
			return secret.name
		}
	}
	for _, file := range f.expand(change.credRef) {
		info, err := f.Disk.Stat(file)
		if err != nil || !info.Mode().IsRegular() || info.Size() == 0 {
			continue
		}
		target := f.Disk.Resolve(file)
		if change.effect == selfDeleted && target != path.Join(f.Disk.Resolve(path.Dir(file)), path.Base(file)) {
			continue // only a link goes
		}
		if secret, ok := f.secretFile(credRef{path: file}); ok && !f.keeps(change, file, secret) && !f.scratch(target) && !f.asTemplate(file) {
			return secret.name
		}
	}
	return ""
}

// keeps reports whether the file's content survives the change.
func (f *credFlow) keeps(change selfChange, file string, secret credSecret) bool {
	switch {
	case change.effect == selfEdited:
		return secret.kind == credDotenv || slices.ContainsFunc(strings.Fields(credMixedStores+" .kube/config"), func(name string) bool {
			return strings.HasSuffix(file, "/"+name)
		})
	case change.source != "" && strings.HasPrefix(file, change.source): // a fresh backup
		return true
	case change.effect == selfDeleted:
		// What the line itself put there has its original elsewhere.
		return len(f.copied[file]) > 0
	}
	return f.minded[file]
}

// scratch reports whether the file is in a temporary folder that holds neither home nor the project.
func (f *credFlow) scratch(file string) bool {
	return !disk.Within(file, f.Project) && !disk.Within(file, f.Home) &&
		slices.ContainsFunc(f.TempDirs, func(dir string) bool { return disk.Within(file, dir) })
}

// asTemplate reports whether the file is still a plain copy of the template beside it.
func (f *credFlow) asTemplate(file string) bool {
	text, ok := f.content(file, credMaxFile)
	return ok && slices.ContainsFunc([]string{file + ".example", file + ".sample", file + ".template", file + ".dist", path.Dir(file) + "/.env.example"}, func(template string) bool {
		original, _ := f.content(template, credMaxFile)
		return original == text
	})
}
