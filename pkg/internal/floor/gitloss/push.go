package gitloss

import (
	"cmp"
	"strings"

	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/shell"
)

// Pushes returns the remote's branches that a git push writes to where it does not spell them out, as far as guard can tell.
func Pushes(policy *rule.Policy, c *shell.Command) (names []string) {
	g := parse(c)
	s, err := line{policy, c}.start()
	if err != nil || !allPlain(g.Operands) {
		return nil
	}
	refspecs := shell.Texts(g.From(1))
	if len(refspecs) == 0 && !g.Has("--tags") {
		refspecs = s.settings["remote."+cmp.Or(g.Operand(0), s.pushRemote())+".push"]
		if len(refspecs) == 0 && s.setting("push.default") == "matching" {
			refspecs = []string{":"}
		} else if len(refspecs) == 0 {
			refspecs = []string{"HEAD"}
		}
	}
	for _, refspec := range refspecs {
		from, to, _ := strings.Cut(strings.TrimPrefix(refspec, "+"), ":")
		switch {
		case refspec == ":" || strings.Contains(from, "*"):
			names = append(names, s.names()...)
		case to != "":
			names = append(names, to)
		case isHead(from) && len(g.Operands) > 1:
			names = append(names, s.heads...)
		case isHead(from):
			for _, head := range s.heads {
				names = append(names, s.pushedTo(head))
			}
		default:
			names = append(names, s.pushedTo(from))
		}
	}
	return names
}

func (s *state) pushRemote() string {
	branch := "branch." + s.heads[0]
	return cmp.Or(s.setting(branch+".pushremote"), s.setting("remote.pushdefault"), s.setting(branch+".remote"), "origin")
}

func (s *state) pushedTo(branch string) string {
	if shell.In(s.setting("push.default"), "upstream tracking") {
		return cmp.Or(s.setting("branch."+branch+".merge"), branch)
	}
	return branch
}
