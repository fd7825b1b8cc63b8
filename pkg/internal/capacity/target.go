package capacity

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/disk"
)

// Target is what finalization needs to know about a call.
type Target struct {
	Tool string
	// Handover says that the call writes the session's handover file and no other.
	Handover bool
	// WithinPaths says that allowedPaths has no objection.
	WithinPaths bool
}

// TargetOf examines a call. Relative entries of allowedPaths start at project.
func (b Budget) TargetOf(tool string, call hook.Call, project, home string, files disk.Disk) Target {
	every := func(holds func(path string) bool) bool {
		return len(call.Paths) > 0 && !slices.ContainsFunc(call.Paths, func(path string) bool { return !holds(path) })
	}
	return Target{
		Tool: tool,
		Handover: call.Kind == hook.KindEdit && every(func(path string) bool {
			return strings.HasSuffix(filepath.ToSlash(path), "/"+b.handoverFile())
		}),
		WithinPaths: len(b.AllowedPaths) == 0 || every(func(path string) bool {
			path = files.Resolve(path)
			return slices.ContainsFunc(b.AllowedPaths, func(pattern string) bool { return covers(pattern, path, project, home, files) })
		}),
	}
}

func (b Budget) handoverFile() string {
	return "Handovers/SCRATCH_" + b.Agent + "_" + b.SessionID + ".md"
}

// covers reports whether a resolved path matches pattern. A pattern with no
// wildcard covers all that is below it. Links inside the project are not
// followed for the pattern, or a link could widen it.
func covers(pattern, path, project, home string, files disk.Disk) bool {
	base, glob := doublestar.SplitPattern(filepath.ToSlash(pattern))
	if base == "~" || strings.HasPrefix(base, "~/") {
		base = filepath.Join(home, base[1:])
	}
	if filepath.IsAbs(base) {
		base = files.Resolve(base)
	} else {
		base = filepath.Join(files.Resolve(project), base)
	}
	if !strings.ContainsAny(glob, "*?[{") {
		return disk.Within(path, filepath.Join(base, glob))
	}
	below, err := filepath.Rel(base, path)
	return err == nil && disk.Within(path, base) && doublestar.MatchUnvalidated(glob, filepath.ToSlash(below))
}
