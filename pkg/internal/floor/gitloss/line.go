package gitloss

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/readonly"
	"github.com/guard/guard/pkg/internal/shell"
)

// maxEarlier bounds the commands that are followed up to the judged one.
const maxEarlier = 300

// past is what the earlier commands on the line do to a checkout. A command that
// may have failed, or not run, counts for the harm that it could do and not for the good.
type past struct {
	branches
	// steps are the changes to what is uncommitted, in order.
	steps []func(work) error
	// filesAfter, refsAfter and stashesAfter are commands after which guard can't tell what those hold.
	filesAfter, refsAfter, stashesAfter *shell.Command
	// reverted is a command that takes uncommitted changes off the disk, and arrivals those that put other content there.
	reverted *shell.Command
	arrivals []arrival
	// dropped are the places in the stash list that are dropped, in order, and applied the place of one that has just been applied, or -1.
	dropped []int
	applied int
}

// arrival is a command that checks out files of a commit, which is empty if it is not known.
type arrival struct {
	command *shell.Command
	commit  string
}

func (s *state) replay() error {
	judged, earlier := s.judged, s.Policy.Line.Commands
	if at := slices.Index(earlier[:min(len(earlier), maxEarlier)], judged); at >= 0 && !judged.Repeats {
		earlier = earlier[:at]
	}
	exports := func(c *shell.Command) bool { return c.Name != "git" && redirectsGit(c) }
	if len(earlier) > maxEarlier || slices.ContainsFunc(earlier, exports) {
		return errCannotTell
	}
	s.applied = -1
	if err := s.readBranches(); err != nil {
		return err
	}
	files := s.Policy.Files()
	for _, c := range earlier {
		if !c.Local() && !c.Container && len(c.Redirects) == 0 {
			continue
		}
		s.followWrites(c, files)
		switch {
		case c.Program.Text == "" || s.onlyReads(c):
		case judged.ComesFrom(c): // it runs the script whose commands come next
		case c.Name == "git":
			s.followGit(c, judged.Needs.Has(c) && !judged.Repeats)
		case c.Name == "gh" && c.Options().Is("pr co", "checkout co"):
			s.heads, s.filesAfter = []string{unknownHead}, c
		case !shell.In(c.Name, "export local declare set unset exit sleep mkdir rm rmdir unlink cp mv tee touch"):
			s.filesAfter, s.applied = c, -1
		}
	}
	return nil
}

func (s *state) onlyReads(c *shell.Command) bool {
	bare := *c
	bare.Redirects = nil
	proven, _ := readonly.Prove(&shell.Script{Env: s.Policy.Line.Env, Understood: true, Commands: []*shell.Command{&bare}}, s.Policy.Disk)
	return proven
}

// followWrites notes the files that a command visibly changes in the checkout. Deleting one puts no new work there.
func (s *state) followWrites(c *shell.Command, files *effect.Files) {
	if c.Name == "git" {
		c = &shell.Command{Dir: c.Dir, Redirects: c.Redirects, Input: c.Input, Output: c.Output, Remote: c.Remote, Container: c.Container}
	}
	for _, change := range files.Changes(c) {
		file := files.Resolved(change.Path)
		switch {
		case change.Remote, c.Name == "mkdir" && change.Kind == effect.Filled:
		case disk.Within(file, s.git.CommonDir) && !strings.HasSuffix(file, ".lock"):
			s.loseTrack(c)
		case change.OnDisk() && !disk.Within(file, s.git.Top) && !disk.Within(s.git.Top, file):
		case change.Kind == effect.Deleted || change.Kind == effect.Pruned:
			s.arrivals, s.applied = append(s.arrivals, arrival{command: c}), -1
		default:
			s.filesAfter, s.applied = c, -1
		}
	}
}

func (s *state) loseTrack(c *shell.Command) { s.filesAfter, s.refsAfter, s.stashesAfter = c, c, c }
