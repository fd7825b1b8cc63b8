// Package gitloss works out what a git command would lose, from the state of the
// repository and from the commands before it on the line.
package gitloss

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/internal/wildcard"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/repo"
	"github.com/guard/guard/pkg/internal/shell"
)

// Loss is what a command would destroy. Only the zero Loss says that it is safe.
type Loss struct {
	// Of names files and commits.
	Of []string
	// Doubt is why there may be more.
	Doubt error
	// own counts the files in Of that the session could discard by naming them.
	own int
}

var errCannotTell = errors.New("guard can't tell what the command would do")

// unfollowed is the doubt that an earlier command on the line leaves.
type unfollowed struct{ command *shell.Command }

func (u unfollowed) Error() string {
	return fmt.Sprintf("guard can't see past `%.40s`, so run that in a call of its own first", u.command)
}

// String names what is lost, or else the earlier command that hides it. It is empty if there is neither.
func (l Loss) String() string {
	const room = 100
	if earlier, ok := errors.AsType[unfollowed](l.Doubt); ok && len(l.Of) == 0 {
		return earlier.Error()
	}
	if l.own > 0 && l.own == len(l.Of) && l.Doubt == nil {
		return l.names(room/2) + "; all that is this session's own work, so naming the files is allowed"
	}
	return l.names(room)
}

func (l Loss) names(room int) string {
	text := ""
	for i, name := range l.Of {
		if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
			name = strconv.Quote(name)
		}
		switch {
		case i == 0:
			text = "it would lose " + name
		case len(text)+len(name) > room:
			return fmt.Sprintf("%s and %d more", text, len(l.Of)-i)
		default:
			text += ", " + name
		}
	}
	return text
}

// line is the policy's line, seen from the command that is judged.
type line struct {
	Policy *rule.Policy
	judged *shell.Command
}

// Of returns what c would lose. It is one of git's discarding commands, on the policy's line.
func Of(policy *rule.Policy, c *shell.Command) Loss {
	l := line{policy, c}
	s, g, err := l.start()
	if err == nil && g.sub == "worktree" {
		s, err = l.inWorktree(s, g)
	}
	if err != nil {
		return Loss{Doubt: err}
	}
	switch g.sub {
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

func (l line) start() (*state, invocation, error) {
	g := parse(l.judged)
	dir, known := l.folderOf(l.judged)
	if l.Policy.Git == nil || l.Policy.Line.Unseen != "" || !known {
		return nil, g, errCannotTell
	}
	s, err := l.stateOf(l.Policy.Git.From(dir))
	return s, g, err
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
		case flag.Name == "-c" && wildcard.Any(strings.Fields(harmless), key):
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
			strings.HasPrefix(a.Name, "GIT_") && !wildcard.Any(strings.Fields(harmless), a.Name)
	})
}
