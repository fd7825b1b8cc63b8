package discipline

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"strconv"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/digest"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
)

type kind int

const (
	other kind = iota
	finish
	reads
	produces
)

// Action is a call as discipline sees it.
type Action struct {
	call     hook.Call
	kind     kind
	commands []*shell.Command
	// read is set for a native read that names what it reads.
	read read
}

// ActionOf examines a call. script is nil unless it is a shell call, and
// proven says that the script only reads.
func ActionOf(call hook.Call, script *shell.Script, proven bool, files disk.Disk) Action {
	a := Action{call: call}
	if script != nil {
		a.commands = script.Commands
	}
	switch {
	case call.Kind == hook.KindFinish:
		a.kind = finish
	case call.Kind == hook.KindRead || proven:
		a.kind = reads
	case call.Kind == hook.KindEdit || call.Kind == hook.KindShell:
		a.kind = produces
	}
	if call.Kind == hook.KindRead && len(call.Paths) > 0 {
		a.read = readOf(call, files)
	}
	return a
}

func readOf(call hook.Call, files disk.Disk) read {
	path, args := call.Paths[0], maps.Clone(call.Args)
	maps.DeleteFunc(args, func(name string, value any) bool {
		return value == nil || shell.In(name, "filePath file_path path file description")
	})
	rest := []byte("{}")
	if len(args) > 0 {
		rest, _ = json.Marshal(args) // it came from JSON
	}
	r := read{Fingerprint: digest.Of(call.Tool, path, string(rest)), Scope: digest.Of(path)}
	if info, err := files.Stat(path); err == nil {
		r.Stamp = digest.Of(strconv.FormatInt(info.Size(), 10), strconv.FormatInt(info.ModTime().UnixNano(), 10))
	}
	return r
}

// scopesOver returns the scopes that hold any of paths: each, and its folders.
func scopesOver(paths []string) map[digest.Sum]bool {
	scopes := map[digest.Sum]bool{}
	for _, path := range paths {
		for scope := digest.Of(path); !scopes[scope]; scope = digest.Of(path) {
			scopes[scope] = true
			path = filepath.Dir(path)
		}
	}
	return scopes
}
