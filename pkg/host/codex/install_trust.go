package codex

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/guard/guard/internal/install"
	"github.com/guard/guard/pkg/host/internal/commandhook"
)

// hookState returns one field of what Codex has recorded of a hook. It names
// the file by its real folder if $CODEX_HOME is a link.
func hookState(config map[string]string, f *install.File, e install.Entry, field string) string {
	under := func(path string) string {
		return config[fmt.Sprintf("hooks.state.%s:%s:%d:%d.%s", path, snakeCase(e.Event), e.Group, e.Handler, field)]
	}
	dir, _ := filepath.EvalSymlinks(filepath.Dir(f.Path))
	return cmp.Or(under(f.Path), under(filepath.Join(dir, filepath.Base(f.Path))))
}

// trusts reports whether hash is that of the hook as it stands now: a hook that
// has changed since its review is skipped like a new one. Only the fields that
// guard writes are known here, so a hook with others passes on any hash.
func trusts(hash string, f *install.File, e install.Entry) bool {
	handler := map[string]any{"timeout": 600, "async": false}
	f.Decode(&handler, e.Path()...)
	for field := range handler {
		switch field {
		case "type", "command", "timeout", "async", "onFailure":
		default:
			return hash != ""
		}
	}
	if f.Has("hooks", e.Event, e.Group, "matcher") {
		return hash != ""
	}
	identity := commandhook.Encode(map[string]any{"event_name": snakeCase(e.Event), "hooks": []any{handler}})
	return hash == fmt.Sprintf("sha256:%x", sha256.Sum256(identity))
}

// flattenTOML returns the one-line settings of a TOML text under their dotted
// keys, with the quotes dropped. That covers the way Codex writes them.
func flattenTOML(text string) map[string]string {
	unquote := strings.NewReplacer(`\"`, `"`, `\\`, `\`, `"`, "")
	settings, table := map[string]string{}, ""
	for line := range strings.Lines(strings.TrimPrefix(text, "\uFEFF")) {
		line = strings.TrimSpace(line)
		if end := strings.LastIndexByte(line, ']'); end > 0 && line[0] == '[' {
			table = unquote.Replace(strings.TrimSpace(line[1:end])) + "."
		} else if key, value, ok := strings.Cut(line, "="); ok {
			value, _, _ = strings.Cut(value, "#")
			settings[table+unquote.Replace(strings.TrimSpace(key))] = strings.Trim(value, " \t\"'")
		}
	}
	return settings
}

func snakeCase(name string) string {
	var snake strings.Builder
	for i, r := range name {
		if i > 0 && unicode.IsUpper(r) {
			snake.WriteByte('_')
		}
		snake.WriteRune(unicode.ToLower(r))
	}
	return snake.String()
}
