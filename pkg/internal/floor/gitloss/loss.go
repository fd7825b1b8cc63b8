package gitloss

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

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
