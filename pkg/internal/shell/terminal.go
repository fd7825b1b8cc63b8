package shell

import (
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
)

// inTerminal returns the frame of a command that tmux or screen runs in a window.
func (f *frame) inTerminal(c *Command) *frame {
	f.doubt("a command runs in another terminal")
	return f.alongside(c)
}

// tmux follows the commands that it starts, and the keys that it is told to type.
func (f *frame) tmux(c *Command) {
	for rest := c.Leading().Operands; len(rest) > 0; {
		var words []Word
		if words, rest, _ = cutAt(rest, ";"); len(words) < 2 {
			continue
		}
		switch o := argv.Parse(words[1:], argv.After(c.Declared(), words[0].Text).Leading()); words[0].Text {
		case "send-keys", "send":
			f.inTerminal(c).runShell(typed(o.Operands))
		case "new-session", "new", "new-window", "neww", "split-window", "splitw", "respawn-pane", "respawn-window", "run-shell", "run",
			"display-popup", "popup":
			if len(o.Operands) == 0 {
				continue
			}
			inner := f.inTerminal(c)
			f.subshell(func() {
				if dir, ok := o.Value("-c"); ok {
					inner.enter(dir)
				}
				if len(o.Operands) == 1 {
					inner.runShell(o.Operands[0])
				} else {
					inner.run(o.Operands)
				}
			})
		}
	}
}

// typed returns the text that tmux's names for keys would type.
func typed(keys []Word) Word {
	var b builder
	for _, key := range keys {
		switch {
		case In(key.Text, "Enter KPEnter C-m C-j C-c C-u C-d Escape"):
			b.literal("\n")
		case key.Text == "Space":
			b.literal(" ")
		default:
			b.add(key)
		}
	}
	return b.take()
}

func (f *frame) screen(c *Command) {
	o := c.Leading()
	switch {
	case o.Has("-X") && o.Is("stuff") && len(o.Operands) > 1:
		keys := o.Operands[1]
		if keys.Known {
			keys.Text = strings.ReplaceAll(unescape(keys.Text), "^M", "\n")
		}
		f.inTerminal(c).runShell(keys)
	case !o.Has("-X -r -R -x -l -w -Q") && (!o.Has("-d -D") || o.Has("-m")):
		f.before(c, o.Operands).run(o.Operands)
	}
}
