package routine

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
)

// maxLooks bounds the paths that one line is checked for.
const maxLooks = 5000

// folderOf returns the folder that a chore works in.
func folderOf(chore readonly.Chore) string {
	dir := chore.Command.Dir
	for _, next := range chore.Dirs {
		if path.IsAbs(next) {
			dir = ""
		}
		dir = path.Join(dir, next)
	}
	return dir
}

// folder makes sure that a chore works in the project. One that only changes the files that it names may run anywhere.
func (p *proof) folder(chore readonly.Chore) error {
	c := chore.Command
	if chore.Does != program.ChangesFiles && (p.PlaceOf(c.Dir) != InProject || p.PlaceOf(folderOf(chore)) != InProject) {
		return fmt.Errorf("%.80q does not run in the project", c.Name)
	}
	return p.vetEntered(c)
}

// vetEntered refuses a folder that is not there: the cd fails, and what follows may run somewhere else.
func (p *proof) vetEntered(c *shell.Command) error {
	if c.Dir == p.script.Env.Dir || p.Past || p.made[c.Dir] || c.Dir != "" && p.files.Present(c.Dir) && !p.isFilled(c.Dir) {
		return nil
	}
	return fmt.Errorf("%.80q runs in a folder that guard can't find", c.Name)
}

// paths takes each word for a path, and its pieces too, as in --cov-report=html:DIR.
func (p *proof) paths(chore readonly.Chore, words []shell.Word) error {
	for _, w := range words {
		texts := strings.FieldsFunc(w.Text, func(r rune) bool { return strings.ContainsRune(":=,", r) })
		if len(texts) > 1 {
			texts = append(texts, w.Text)
		}
		for _, w.Text = range texts {
			for _, dir := range slices.Compact([]string{chore.Command.Dir, folderOf(chore)}) {
				at := *chore.Command
				at.Dir = dir
				if _, err := p.expand(&at, w); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

// expand returns the files that a word names. It fails unless all are in the project or a temporary folder, and none is a secret.
func (p *proof) expand(c *shell.Command, w shell.Word) ([]string, error) {
	named, known := c.Path(w)
	if !known || !w.Known {
		return nil, fmt.Errorf("the path %.80q is not known until it runs", w.Text)
	}
	files := []string{named}
	if w.Glob {
		if slices.ContainsFunc(strings.Split(w.Text, "/"), func(part string) bool { return part != ".." && effect.Match(part, "..") }) {
			return nil, fmt.Errorf("the pattern %.80q matches .. in some shells", w.Text)
		}
		files = append(files, p.files.Expand(effect.Ref{Path: named, Glob: true, Deep: strings.Contains(named, "**/")})...)
	}
	if slices.Contains(strings.Split(w.Text, "/"), "..") { // after a link, .. leads elsewhere than it seems to
		if w.Glob && strings.ContainsAny(w.Text[:strings.LastIndex(w.Text, "..")], "*?[") {
			return nil, fmt.Errorf("the pattern %.80q may lead anywhere", w.Text)
		}
		spelled := w.Text
		if !path.IsAbs(spelled) {
			spelled = c.Dir + "/" + spelled
		}
		if p.Disk.Resolve(spelled) != p.Disk.Resolve(named) || len(p.filled) > 0 {
			return nil, fmt.Errorf("%.80q may lead elsewhere than it seems to", w.Text)
		}
	}
	for _, file := range files {
		info, err := p.Disk.Stat(file)
		switch p.looks++; {
		case p.looks > maxLooks:
			return nil, fmt.Errorf("the line names more than %d files", maxLooks)
		case p.PlaceOf(file) == Elsewhere:
			return nil, fmt.Errorf("%.200q is outside the project and the temporary folders, or in .git", p.files.Shown(file))
		case !path.IsAbs(w.Text) && p.PlaceOf(c.Dir) == InProject && p.PlaceOf(file) != InProject: // a project may lie in /tmp
			return nil, fmt.Errorf("%.80q leads out of the project", w.Text)
		case p.isFilled(file):
			return nil, fmt.Errorf("%.200q is in a folder that the line has just put there", p.files.Shown(file))
		case w.Glob && strings.HasPrefix(path.Base(file), "-"):
			return nil, fmt.Errorf("%.80q matches a file that would be taken for a flag", w.Text)
		case err == nil && !info.IsDir() && (p.words.IsSecret(file) || p.words.IsSecret(p.Disk.Resolve(file))):
			return nil, fmt.Errorf("%.200q may hold a secret", p.files.Shown(file))
		}
	}
	return files, nil
}
