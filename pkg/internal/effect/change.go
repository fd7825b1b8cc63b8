package effect

import (
	"path"
	"slices"

	"github.com/guard/guard/pkg/internal/shell"
)

// Change is what a call does to one path or pattern.
type Change struct {
	Ref
	Kind Kind
	// Recursive says that a folder at the path is taken with all that it holds.
	Recursive bool
	// Guessed says that the call does not spell the path out: it comes from a variable, from another command's
	// output or from inline code. A guess is good enough to refuse a call or to save a file, but never to approve.
	Guessed bool
	// Source is the file or pattern that is copied to the path, if any.
	Source string
	// Text is the content that is written or appended, if HasText.
	Text    string
	HasText bool
	// Edits are the replacements that a native edit makes.
	Edits []Edit
}

// Edit replaces the first occurrence of Before, or each one, with After.
type Edit struct {
	Before, After string
	Everywhere    bool
}

// Changes returns what c does to files, on whichever machine. A word whose files can't be told gives the path Unknown.
func (f *Files) Changes(c *shell.Command) []Change {
	var changes []Change
	for _, op := range Of(c) {
		change := Change{Kind: op.Kind, Recursive: op.Recursive}
		if op.Content != nil {
			text, _ := op.Content.Text()
			change.Text, change.HasText = text.Text, text.Known
		}
		for _, w := range op.Paths {
			refs := f.refsOrUnknown(op.At, w)
			for i := range refs {
				refs[i].Remote = op.Remote
			}
			change.Guessed = !w.Known
			if op.Kind.Writes() && len(op.Sources) > 0 {
				change.Guessed = change.Guessed || slices.ContainsFunc(op.Sources, func(source shell.Word) bool { return !source.Known })
				changes = append(changes, f.copies(change, f.refsOrUnknown(c, op.Sources...), refs)...)
				continue
			}
			for _, change.Ref = range refs {
				changes = append(changes, change)
			}
		}
	}
	for _, ref := range f.writtenByCode(c) {
		changes = append(changes, Change{Ref: ref, Kind: Edited, Guessed: true})
	}
	return changes
}

func (f *Files) refsOrUnknown(c *shell.Command, words ...shell.Word) []Ref {
	if refs := f.Refs(c, words...); len(refs) > 0 {
		return refs
	}
	return []Ref{{Path: Unknown}}
}

// copies returns the change at each place where a source may land. A target
// that the disk does not show is taken both as a file and as a folder.
func (f *Files) copies(change Change, sources, targets []Ref) []Change {
	var changes []Change
	for _, target := range f.AtMost(max(1, MaxRefs/len(sources)), targets) {
		isFile, isFolder := false, false
		if target.OnDisk() {
			if info, err := f.disk.Stat(target.Path); err == nil {
				isFile, isFolder = !info.IsDir(), info.IsDir()
			}
		}
		for _, source := range sources {
			change.Ref, change.Source = target, source.Path
			if changes = append(changes, change); isFolder {
				changes[len(changes)-1].Kind = Filled
			}
			if !isFile && !source.Glob {
				change.Ref = target.Join(path.Base(source.Path))
				changes = append(changes, change)
			}
		}
	}
	return changes
}
