package claude

import (
	"maps"
	"slices"
	"strings"
)

// output returns the text that the model is shown of a tool's response.
func output(tool string, response any) string { return strings.Join(shownTexts(tool, response), "\n") }

// withOutput returns a response whose output is text. Claude Code ignores a
// replacement that lacks the shape of the original.
func withOutput(tool string, response any, text string) any {
	texts := divide(text, shownTexts(tool, response))
	return mapShown(tool, "", response, func(string) string {
		next := texts[0]
		texts = texts[1:]
		return next
	})
}

func shownTexts(tool string, response any) []string {
	var texts []string
	mapShown(tool, "", response, func(text string) string {
		texts = append(texts, text)
		return text
	})
	return texts
}

// mapShown copies the value under a key, with f applied in a fixed order to each
// string that the model is shown.
func mapShown(tool, key string, value any, f func(string) string) any {
	switch value := value.(type) {
	case string:
		if value != "" && shown(tool, key) {
			return f(value)
		}
	case []any:
		items := make([]any, len(value))
		for i, item := range value {
			items[i] = mapShown(tool, key, item, f)
		}
		return items
	case map[string]any:
		if value["isImage"] == true || value["type"] == "image" {
			return value
		}
		fields := make(map[string]any, len(value))
		for _, key := range slices.Sorted(maps.Keys(value)) {
			fields[key] = mapShown(tool, key, value[key], f)
		}
		return fields
	}
	return value
}

// shown reports whether the model is shown the text under a key of a response,
// at any depth. The key of a response that is only text is empty.
func shown(tool, key string) bool {
	switch tool {
	case "Edit", "MultiEdit", "NotebookEdit", "Write": // the model gets a line of confirmation
		return false
	case "Bash", "PowerShell":
		return key == "" || key == "stdout" || key == "stderr"
	case "Read":
		return key == "" || key == "content" || key == "source" || key == "text"
	case "Grep", "Glob":
		return key == "" || key == "content" || key == "filenames"
	case "Agent", "Task":
		return key == "" || key == "text"
	}
	return key != "type" && key != "mimeType" && key != "media_type" && key != "blob" && key != "base64"
}

// divide cuts text, a changed form of the joined originals, into as many pieces.
// The cuts fall where they were unless several pieces changed their number of
// lines. Either way the pieces hold all of text and nothing else.
func divide(text string, originals []string) []string {
	pieces := make([]string, len(originals))
	last := len(pieces) - 1
	for ; last > 0 && strings.HasSuffix(text, "\n"+originals[last]); last-- {
		pieces[last] = originals[last]
		text = text[:len(text)-len(originals[last])-1]
	}
	lines := strings.Split(text, "\n")
	for i := 0; i <= last && len(lines) > 0; i++ {
		count := len(lines)
		if i < last {
			count = max(1, min(strings.Count(originals[i], "\n")+1, len(lines)-(last-i)))
		}
		pieces[i], lines = strings.Join(lines[:count], "\n"), lines[count:]
	}
	return pieces
}
