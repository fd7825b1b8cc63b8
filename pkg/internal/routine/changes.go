package routine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// changes judges what a command visibly does to files. whole says that this is all that it does.
func (p *proof) changes(c *shell.Command, whole bool) error {
	var filled []string
	for _, op := range effect.Of(c) {
		switch {
		case !c.Local():
			return fmt.Errorf("%.80q runs on another machine or in a container", c.Name)
		case p.replacedBy != "" && (whole || op.Redirect) && p.namesProject(c, op.Paths):
			return fmt.Errorf("%.80q comes after %q, which may change where its paths lead", c.Name, p.replacedBy)
		}
		p.localGit = p.localGit && c.Name == "git" && !op.Redirect
		if err := p.vetEntered(c); err != nil {
			return err
		}
		for _, w := range op.Paths {
			files, err := p.expand(c, w)
			if err != nil {
				return err
			}
			if len(op.Sources) > 0 {
				files, filled = p.landings(c, op.Sources, files, filled)
			}
			for _, file := range files {
				if err := p.change(op.Kind, file, whole || op.Redirect); err != nil {
					return err
				}
			}
		}
	}
	p.filled = append(p.filled, filled...)
	return nil
}

func (p *proof) namesProject(c *shell.Command, words []shell.Word) bool {
	return slices.ContainsFunc(words, func(w shell.Word) bool {
		file, _ := c.Path(w)
		return p.PlaceOf(file) == InProject
	})
}

// landings returns the paths at which the sources of a copy arrive, and adds to filled those that will be folders.
func (p *proof) landings(c *shell.Command, sources []shell.Word, targets, filled []string) (landings, folders []string) {
	isFolder := func(file string) bool {
		info, err := p.Disk.Stat(file)
		return err == nil && info.IsDir() || p.made[file]
	}
	for _, w := range sources {
		files, _ := p.expand(c, w) // they have passed as operands
		for _, source := range files {
			for _, landing := range targets {
				// BSD's cp takes a final slash, as every cp takes a final dot, for the folder's content.
				spills := c.Name == "cp" && (strings.HasSuffix(w.Text, "/") || path.Base(w.Text) == ".")
				if isFolder(landing) && !spills {
					landing = path.Join(landing, path.Base(source))
				}
				if landings = append(landings, landing); isFolder(source) {
					filled = append(filled, landing)
				}
			}
		}
	}
	return landings, filled
}

// change judges one change to one path. named says that the path is surely a file's, and not perhaps a branch's name.
func (p *proof) change(kind effect.Kind, file string, named bool) error {
	place, shown := p.PlaceOf(file), p.files.Shown(file)
	destroys := kind == effect.Edited || kind == effect.Overwritten || kind.Removes()
	switch {
	case place == Elsewhere:
		return fmt.Errorf("%.200q is outside the project and the temporary folders, or in .git", shown)
	case p.IsControl(file):
		return fmt.Errorf("%.200q grants permissions or makes something run later", shown)
	case named && kind != effect.Filled && p.PlaceOf(path.Dir(file)) != InProject && place == InProject && kind != effect.Overwritten:
		return fmt.Errorf("%.200q is the whole project", shown)
	case place == Temporary && kind.Removes() && p.PlaceOf(path.Dir(file)) == Elsewhere && strings.Trim(path.Base(file), "*?.") == "":
		return fmt.Errorf("%.200q is all of a temporary folder", shown)
	case destroys && place == Temporary && p.files.Present(path.Join(file, ".git")):
		return fmt.Errorf("%.200q is another repository", shown)
	case destroys && place == InProject && !p.Past && p.files.Present(file) && !p.Keeps(file):
		return fmt.Errorf("guard can't save all of %.200q", shown)
	case kind == effect.Filled:
		for dir := file; dir != path.Dir(dir); dir = path.Dir(dir) {
			p.made[dir] = true
		}
		return nil
	}
	p.changed = append(p.changed, file)
	return nil
}

func (p *proof) isChanged(file string) bool {
	return slices.ContainsFunc(p.changed, func(changed string) bool { return disk.Within(file, changed) })
}

// isFilled reports whether the path is below a folder that the line has moved or copied, whose links guard has not seen.
func (p *proof) isFilled(file string) bool {
	return slices.ContainsFunc(p.filled, func(dir string) bool { return file != dir && disk.Within(file, dir) })
}
