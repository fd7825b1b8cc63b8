package engine

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
)

const marker = redact.Marker

// Redact returns text with a marker in place of each secret.
func Redact(text string) string {
	clean, _ := redact.Text(text)
	return clean
}

// Key is a name in a dotenv file, and whether it has a value.
type Key struct {
	Name string `json:"name"`
	Set  bool   `json:"set"`
}

// Keys lists the names in the text of a dotenv file.
func Keys(dotenv string) []Key {
	keys := []Key{}
	for _, key := range redact.Keys(dotenv) {
		keys = append(keys, Key{key.Name, key.Set})
	}
	return keys
}

// redactOutput returns what the model may see of the output, how many secrets
// were removed from it, and the note that says so.
func (x *exchange) redactOutput() (output string, removed int, trailer string) {
	// An agent writes back what these tools show it, marker and all.
	if feedsAnEdit := x.call.Tool == "read" || x.call.Kind == hook.KindEdit; feedsAnEdit && !x.request.Failed {
		return x.request.Output, 0, ""
	}
	clean, count := redact.Text(x.request.Output)
	switch {
	case count == 0:
		return x.request.Output, 0, ""
	case x.options.Switches.RevealLeft(x.request.Time) > 0:
		return x.request.Output, 0, fmt.Sprintf("[guard reveal is open: %d secret value(s) were left in this output]", count)
	}
	return clean, count, redact.Trailer(count)
}

// noteMarker remembers that the session was handed redacted text. A marker
// that was already in the output counts if a child or a recording put it there.
func (x *exchange) noteMarker(output string, removed int) {
	secondHand := x.call.Tool == "task" || x.options.Offline && x.call.Tool != "read"
	x.session.SawMarker = x.session.SawMarker || removed > 0 || secondHand && strings.Contains(output, marker)
}

func (x *exchange) markerWrite() *hook.Reply {
	if !x.session.SawMarker || !x.writesMarker() {
		return nil
	}
	return refusal("marker_write", "this would write "+marker+" into a file, in place of the real value that it stands for",
		"change only the lines that hold no secret, or copy the value with a command that does not print it")
}

// writesMarker reports whether a file would hold more markers than it does now.
func (x *exchange) writesMarker() bool {
	if x.script != nil {
		return holdsMarker(x.call.Command) && slices.ContainsFunc(x.script.Commands, commandWritesMarker)
	}
	if x.call.Kind != hook.KindEdit {
		return false
	}
	added := markersAdded(x.call.Args)
	edits, _ := x.call.Args["edits"].([]any)
	for _, edit := range edits {
		args, _ := edit.(map[string]any)
		added += markersAdded(args)
	}
	if added > 0 && x.call.Tool == "write" && len(x.call.Paths) > 0 {
		if info, err := x.files.Stat(x.call.Paths[0]); err == nil && info.Mode().IsRegular() && info.Size() < shell.MaxSize {
			present, _ := x.files.ReadFile(x.call.Paths[0]) // what can't be read holds none
			added -= strings.Count(string(present), marker)
		}
	}
	return added > 0
}

func markersAdded(args map[string]any) (added int) {
	for name, value := range args {
		text, _ := value.(string)
		switch {
		case !strings.Contains(text, marker):
		case name == "oldString" || name == "old_string":
			added -= strings.Count(text, marker)
		case name == "patchText" || name == "patch":
			for line := range strings.Lines(text) {
				switch line[0] {
				case '+':
					added += strings.Count(line, marker)
				case '-':
					added -= strings.Count(line, marker)
				}
			}
		default:
			added += strings.Count(text, marker)
		}
	}
	return added
}

// holdsMarker also finds a marker whose brackets are escaped, as they are for sed.
func holdsMarker(text string) bool {
	return strings.Contains(strings.ReplaceAll(text, `\`, ""), marker)
}

func commandWritesMarker(c *shell.Command) bool {
	if c.Code != nil && c.Code.Language != "shell" {
		return holdsMarker(c.Code.Text.Text) && strings.Contains(c.Code.Text.Text, "write")
	}
	input, _ := c.Input.Text()
	return len(c.Writes()) > 0 && !shell.In(c.Name, "grep rg") && (holdsMarker(input.Text) || slices.ContainsFunc(shell.Texts(c.Args), holdsMarker))
}
