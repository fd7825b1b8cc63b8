package credential

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// shownByTool returns the secrets that a native tool would put before a model.
func (f *flow) shownByTool(call hook.Call) secretSet {
	refs := make([]effect.Ref, len(call.Paths))
	for i, file := range call.Paths {
		refs[i].Path = file
	}
	switch call.Tool {
	case "grep":
		return f.grepped(call, refs)
	case "glob":
		return f.globbed(call, refs)
	case "task":
		return f.inRefs(nil, attachedFiles(call, f.Home))
	case "webfetch":
		if file, ok := strings.CutPrefix(call.Text("url"), "file://"); ok {
			return f.inRefs(nil, []effect.Ref{{Path: path.Clean(file)}})
		}
	}
	if call.Tool == "read" || call.Kind == hook.KindOther && shell.Mentions(call.Tool, "read view upload attach") {
		return f.inRefs(nil, refs)
	}
	return nil
}

// grepped is searchOutput for a host's own grep tool.
func (f *flow) grepped(call hook.Call, roots []effect.Ref) secretSet {
	if mode := call.Text("output_mode"); mode == "files_with_matches" || mode == "count" {
		return nil
	}
	refs, include := f.Below(roots, nil), call.Text("include", "glob")
	byName := include != "" && include[0] != '!'
	if byName {
		refs = append(f.Below(roots, []string{include}), roots...)
	}
	secrets := f.inRefs(nil, refs)
	if secrets != nil { // most searches meet no secret, and need no pattern compiled
		p := toolPick(call)
		filter := func(found secretSet) secretSet { return found.picked(p) }
		if byName {
			if shown, ok := f.searchedByName(nil, refs, p, filter); ok {
				return shown
			}
		}
		secrets = filter(secrets)
	}
	if !byName && seeksSecret(call.Text("pattern")) {
		return secrets.with(f.inFolders(nil, roots, true)...)
	}
	return secrets
}

// globbed returns the credentials that a glob picks out of a tool's own folder.
// Finding a project's dotenv files is ordinary.
func (f *flow) globbed(call hook.Call, roots []effect.Ref) secretSet {
	for _, root := range roots {
		pattern := effect.Absolute(call.Text("pattern"), f.Disk.Resolve(root.Path), f.Home)
		for dir := path.Dir(pattern); len(dir) > 1 && dir != f.Home && dir != path.Dir(f.Home); dir = path.Dir(dir) {
			if f.secretIn(effect.Ref{Path: pattern, Glob: true}) != nil && f.holdsCredentials(dir, false) {
				return secretSet{{kind: kindSearch, name: f.Shown(dir)}}
			}
		}
	}
	return nil
}

// attachedFiles returns the files that a prompt mentions as @path, which the
// host reads into the subagent's first message.
func attachedFiles(call hook.Call, home string) []effect.Ref {
	var refs []effect.Ref
	prompt := call.Text("prompt")
	for i := 0; i < len(prompt); i++ {
		if prompt[i] != '@' || i > 0 && (inline.IsNameChar(rune(prompt[i-1])) || prompt[i-1] == '`') {
			continue
		}
		rest, ends := prompt[i+1:], " \t\r\n`,"
		if strings.HasPrefix(rest, `"`) {
			rest, ends = rest[1:], "\"\n"
		}
		if end := strings.IndexAny(rest, ends); end >= 0 {
			rest = rest[:end]
		}
		i += len(rest)
		file, _, _ := strings.Cut(rest, "#") // a range of lines
		if file = strings.TrimRight(file, `.;:!?)]"'`); file != "" {
			refs = append(refs, effect.Ref{Path: effect.Absolute(file, call.Dir, home)})
		}
	}
	return refs
}
