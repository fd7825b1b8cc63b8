package destroy

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// maxUnsavedLooks bounds the files and folders of one line that the checkpoints are asked about.
const maxUnsavedLooks = 2000

func losesUnsaved(p *pass, c *shell.Command) (string, bool) {
	if p.Saved == nil {
		return "", false
	}
	var lost []checkpoint.Unsaved
	copies := false
	for _, change := range p.files.Changes(c) {
		if copies = copies || change.Source != ""; destroysContent(change) {
			lost = append(lost, p.unsavedIn(c, change)...)
		}
	}
	if copies && len(lost) == 0 {
		lost = p.unsavedUnderCopy(c)
	}
	lost = slices.DeleteFunc(lost, func(u checkpoint.Unsaved) bool { return p.isElsewhere(c, u.Path) })
	return p.describeUnsaved(lost), len(lost) > 0
}

// JudgeTool returns the finding of delete.unsaved for a call to a tool other than a shell, or nil.
func JudgeTool(policy *rule.Policy, call hook.Call) *rule.Finding {
	// Named files are saved first, and no setting makes one of this size too large. So most edits need not open the store.
	const alwaysSaved = 1 << 20
	if policy.Saved == nil {
		return nil
	}
	p := newPass(policy)
	var lost []checkpoint.Unsaved
	for _, change := range effect.OfTool(call, p.Home) {
		if !destroysContent(change) {
			continue
		}
		info, err := p.Disk.Stat(change.Path)
		if err == nil && (info.IsDir() && change.Kind == effect.Deleted || info.Size() > alwaysSaved) {
			lost = append(lost, p.Saved.Unsaved(p.destroyedBy(call.Tool, change.Kind, change.Path))...)
		}
	}
	if len(lost) == 0 {
		return nil
	}
	i := slices.IndexFunc(deleteRules, func(d definition) bool { return d.ID == "delete.unsaved" })
	return p.Refuse(new(deleteRules[i].asRule()), nil, p.describeUnsaved(lost))
}

func destroysContent(change effect.Change) bool {
	return change.OnDisk() && (change.Kind == effect.Deleted || change.Kind == effect.Overwritten)
}

func (p *pass) describeUnsaved(lost []checkpoint.Unsaved) string {
	if len(lost) == 0 {
		return ""
	}
	cause := fmt.Sprintf("%.100q: %s", p.files.Shown(lost[0].Path), lost[0].Why)
	if len(lost) > 1 {
		cause += fmt.Sprintf("; and %d more", len(lost)-1)
	}
	return cause
}

// destroyedBy returns the file that a change at a path destroys.
// Deleting a symlink removes the link, and writing to one writes to where it leads.
func (p *pass) destroyedBy(program string, kind effect.Kind, file string) string {
	if kind == effect.Overwritten && !shell.In(program, "mv ln") {
		return p.Disk.Resolve(file)
	}
	return path.Join(p.Disk.Resolve(path.Dir(file)), path.Base(file))
}

// unsavedIn returns the files that a change destroys and no checkpoint can hold.
func (p *pass) unsavedIn(c *shell.Command, change effect.Change) (lost []checkpoint.Unsaved) {
	isEstimate := change.Guessed || change.Tree || c.Name == "find" || c.Name == "rsync" && change.Kind == effect.Deleted
	if isEstimate && !selectsByNameAlone(c) {
		return nil
	}
	if root, _, searches := strings.Cut(change.Path, "/**/"); searches && change.Glob {
		return slices.DeleteFunc(slices.Clone(p.unsavedAt(root)), func(u checkpoint.Unsaved) bool {
			file := u.Path
			for change.Recursive && disk.Within(path.Dir(file), root) && file != root && !change.Names(file) {
				file = path.Dir(file)
			}
			return !change.Names(file)
		})
	}
	for _, file := range p.files.Expand(change.Ref) {
		file = p.destroyedBy(c.Name, change.Kind, file)
		takesFolder := change.Kind == effect.Deleted && (change.Recursive || change.Tree)
		if info, err := p.Disk.Stat(file); err == nil && info.IsDir() && !takesFolder {
			continue
		}
		for _, unsaved := range p.unsavedAt(file) {
			if takesFolder || unsaved.Path == file {
				lost = append(lost, unsaved)
			}
		}
	}
	return lost
}

// selectsByNameAlone reports whether the paths that guard works out for c are just those that it takes.
// They are more if a search also tests age or size, or a filter drops some.
func selectsByNameAlone(c *shell.Command) bool {
	if c.Name == "rsync" {
		return false
	}
	searches := []*shell.Command{c}
	for _, w := range c.Args {
		searches = append(searches, w.Sources()...)
	}
	return !slices.ContainsFunc(searches, func(search *shell.Command) bool {
		if search.Name != "find" {
			return search != c && !shell.In(search.Name, "ls echo printf")
		}
		return slices.ContainsFunc(shell.ParseFind(search.Args).Terms, func(term shell.FindTerm) bool {
			return term.Negated || term.Name.Text == "-type" && term.Value() != "f" && !c.Options().Has("-r -R") ||
				!shell.In(term.Name.Text, "-name -iname -type -o -a ( ) -delete -exec -execdir -print -print0 -depth -mindepth")
		})
	})
}

func (p *pass) unsavedAt(file string) []checkpoint.Unsaved {
	unsaved, done := p.unsaved[file]
	if !done && len(p.unsaved) >= maxUnsavedLooks {
		p.Skip("whether all the files that the line destroys can be saved")
	} else if !done {
		unsaved = p.Saved.Unsaved(file)
		p.unsaved[file] = unsaved
	}
	return unsaved
}

// isElsewhere reports whether c runs only after the file has been copied or moved.
func (p *pass) isElsewhere(c *shell.Command, file string) bool {
	holds := func(source string) bool { return disk.Within(file, p.files.Resolved(source)) }
	for done := c.Needs; done != nil; done = done.Earlier {
		for _, change := range p.files.Changes(done.Command) {
			if change.Source != "" && change.Kind != effect.Made && done.Command.Name != "ln" && holds(change.Source) {
				return true
			}
		}
	}
	return false
}
