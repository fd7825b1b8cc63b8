// Package gitloss works out what a git command would lose, from the state of the
// repository and from the commands before it on the line.
package gitloss

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/repo"
	"github.com/guard/guard/pkg/internal/shell"
)

// Of returns what c would lose. It is one of git's discarding commands, on the policy's line.
func Of(policy *rule.Policy, c *shell.Command) Loss {
	g := parse(c)
	s, err := line{policy, c}.start()
	if err == nil && g.Sub == "worktree" {
		s, err = s.inWorktree(g)
	}
	if err != nil {
		return Loss{Doubt: err}
	}
	switch g.Sub {
	case "clean":
		s.clean(g)
	case "branch":
		s.deleteBranches(g)
	case "update-ref":
		s.deleteRef(g)
	case "stash":
		s.dropStashes(g)
	case "worktree":
		s.removeWorktree()
	default:
		s.discard(g)
	}
	return s.loss
}

// line is the policy's line, seen from the command that is judged.
type line struct {
	Policy *rule.Policy
	judged *shell.Command
}

// state is one checkout as it will be when the judged command starts.
type state struct {
	line
	git      *repo.Checkout
	settings map[string][]string
	past
	loss Loss
	// cleansOutput says that whatever git ignores may go.
	cleansOutput bool
}

// ok reports whether err is nil. If it is not, the loss is in doubt.
func (s *state) ok(err error) bool {
	if s.loss.Doubt == nil {
		s.loss.Doubt = err
	}
	return err == nil
}

// doubtAfter puts the loss in doubt because of an earlier command, if there is one.
func (s *state) doubtAfter(c *shell.Command) {
	if c != nil {
		s.ok(unfollowed{c})
	}
}

func (s *state) lose(what string) {
	if n := len(s.loss.Of); n == 0 || s.loss.Of[n-1] != what {
		s.loss.Of = append(s.loss.Of, what)
	}
}

// loseUnlessOwn notes the loss of a file, unless it is the session's own and the command names it.
func (s *state) loseUnlessOwn(file string, named bool, isOwn func() bool) {
	// Once anything else is lost, there is no use in asking about a file that is not named.
	own := (named || s.loss.own == len(s.loss.Of)) && isOwn()
	if own && named {
		return
	}
	if s.lose(file); own {
		s.loss.own = len(s.loss.Of)
	}
}

// start returns the state of the checkout in which the judged command works.
func (l line) start() (*state, error) {
	if l.Policy.Git == nil || l.Policy.Line.Unseen != "" {
		return nil, errCannotTell
	}
	return l.stateOf(l.checkoutOf(l.judged))
}

// checkoutOf returns the checkout in which a git command works, or nil if that can't be told.
func (l line) checkoutOf(c *shell.Command) *repo.Checkout {
	if dir, known := l.folderOf(c); known {
		return l.Policy.Git.From(dir)
	}
	return nil
}

// worksHere reports whether c is a git command that works in the same folder as the one that is followed.
func (s *state) worksHere(c *shell.Command) bool {
	dir, known := s.folderOf(c)
	return known && dir == s.git.Dir()
}

func (l line) stateOf(git *repo.Checkout) (*state, error) {
	if git == nil {
		return nil, errCannotTell
	}
	settings, err := git.Settings()
	if err != nil {
		return nil, err
	}
	s := &state{line: l, git: git, settings: settings}
	if tree := s.setting("core.worktree"); tree != "" && l.resolve(git.GitDir, tree) != git.Top {
		return nil, errCannotTell
	}
	return s, s.replay()
}

func (s *state) setting(key string) string {
	if values := s.settings[key]; len(values) > 0 {
		return values[len(values)-1]
	}
	return ""
}

// resolve returns where a path leads from dir. It is not cleaned first, since .. goes up from where a symlink leads.
func (l line) resolve(dir, file string) string {
	if !path.IsAbs(file) {
		file = dir + "/" + file
	}
	return l.Policy.Disk.Resolve(file)
}

// folderOf returns the folder in which a git command works, unless something may point it at another repository or change its ways.
func (l line) folderOf(c *shell.Command) (dir string, known bool) {
	const harmless = "user.* color.* advice.* commit.* pager.* core.pager core.editor core.hookspath core.quotepath clean.requireforce"
	if c.Name != "git" || !c.Local() || c.Derived || c.Launcher != nil || c.Dir == "" || redirectsGit(c) ||
		slices.ContainsFunc(c.Wrappers, func(w *shell.Command) bool { return shell.In(w.Name, "chroot git") }) {
		return "", false
	}
	dir = l.Policy.Disk.Resolve(c.Dir)
	for _, flag := range c.Leading().Flags {
		key, _, _ := strings.Cut(strings.ToLower(flag.Value.Text), "=")
		switch {
		case flag.Name == "-C" && isPlain(flag.Value):
			dir = l.resolve(dir, flag.Value.Text)
		case flag.Name == "-c" && shell.Matches(key, harmless):
		case !shell.In(flag.Name, "--no-pager -P --no-optional-locks"):
			return "", false
		}
	}
	return dir, true
}

// redirectsGit reports whether c sets a variable that may change which repository or files git takes.
func redirectsGit(c *shell.Command) bool {
	const harmless = "GIT_AUTHOR_* GIT_COMMITTER_* GIT_*EDITOR GIT_PAGER GIT_TERMINAL_PROMPT GIT_SSH* GIT_TRACE* GIT_LFS_*"
	return slices.ContainsFunc(c.Assigns, func(a shell.Assign) bool {
		return shell.In(a.Name, "HOME XDG_CONFIG_HOME") ||
			strings.HasPrefix(a.Name, "GIT_") && !shell.Matches(a.Name, harmless)
	})
}
