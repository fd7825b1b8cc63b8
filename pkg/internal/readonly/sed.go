package readonly

import (
	"errors"
	"fmt"
	"strings"

	"github.com/guard/guard/pkg/internal/sed"
)

var errSedSyntax = errors.New("has a script that guard cannot follow")

// vetSed checks the script: the -e values, or else the first operand.
func vetSed(c *call) error {
	scripts := c.values("-e --expression")
	if len(scripts) == 0 {
		scripts = c.operands[:min(1, len(c.operands))]
	}
	var lines []string
	for _, script := range scripts {
		if !script.known {
			return errUnknownProgram
		}
		lines = append(lines, script.text)
	}
	return sedScript(strings.Join(lines, "\n"))
}

// sedScript accepts a script whose commands only edit the stream. Those that
// open a file (r, R, w, W, s///w) or run a command (e, s///e) are not among them.
func sedScript(script string) error {
	for c := range sed.Commands(script) {
		switch flags := strings.TrimLeft(c.Flags, " \tgpiImM"+digits); {
		case c.Name == "":
			return errSedSyntax
		case !listed("{ } = : a b c d D F g G h H i l n N p P q Q s t T x y z", c.Name):
			return fmt.Errorf("has the command %q in its script, which may open a file or run a command", c.Name[0])
		case flags != "":
			return fmt.Errorf("has the flag %q on a substitution, which may write a file or run a command", flags[0])
		}
	}
	return nil
}
