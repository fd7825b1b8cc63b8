package floor

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/shell"
)

// selfEffect is what a call does to a file.
type selfEffect int

const (
	selfDeleted selfEffect = iota
	selfMoved
	selfReplaced
	selfEdited
	// selfExtended keeps what the file holds: it appends, or only creates.
	selfExtended
	// selfRestricted changes the file's owner or permissions.
	selfRestricted
)

// selfChange is one effect of a call on a file. Self-protection and the rule
// against losing a credential both read these.
type selfChange struct {
	credRef
	effect selfEffect
	// source is the file whose content takes the place of this one's, if any.
	source string
	// text is the content that is written or appended, if hasText.
	text    string
	hasText bool
	// edits are the replacements that a native edit makes.
	edits []selfEdit
}

type selfEdit struct {
	before, after string
	everywhere    bool
}

// changes returns what c does to files, on whichever machine.
func (f *credFiles) changes(c *shell.Command) []selfChange {
	var changes []selfChange
	add := func(effect selfEffect, refs []credRef, content *shell.Stream) {
		var text shell.Word
		if content != nil {
			text, _ = content.Text()
		}
		for _, ref := range refs {
			changes = append(changes, selfChange{credRef: ref, effect: effect, text: text.Text, hasText: text.Known})
		}
	}
	for _, r := range c.Redirects {
		if r.Kind != shell.RedirectWrite && r.Kind != shell.RedirectAppend || shell.IsStreamDevice(r.Target.Text) {
			continue
		}
		effect := selfReplaced
		if r.Kind == shell.RedirectAppend {
			effect = selfExtended
		}
		add(effect, f.redirected(c, r.Target, false), &shell.Stream{Writers: []*shell.Command{c}})
	}

	o := shell.Parse(c.Args, "")
	switch c.Name {
	case "rm", "unlink", "shred", "srm", "rimraf":
		add(selfDeleted, f.refs(c, o.Operands...), nil)
	case "trash", "trash-put":
		add(selfMoved, f.refs(c, o.Operands...), nil)
	case "find":
		if slices.Contains(shell.Texts(c.Args), "-delete") {
			add(selfDeleted, f.found(c), nil)
		}
	case "chmod", "chown", "chgrp", "chattr", "chflags", "setfacl":
		add(selfRestricted, f.refs(c, o.Operands...), nil)
	case "cp", "mv", "ln", "install", "rsync", "scp":
		return append(changes, f.copies(c)...)
	case "tee", "sponge":
		if o.Has("-a --append") {
			add(selfExtended, f.refs(c, o.Operands...), c.Input)
		} else {
			add(selfReplaced, f.refs(c, o.Operands...), c.Input)
		}
	case "touch", "mkdir":
		add(selfExtended, f.refs(c, o.Operands...), &shell.Stream{Kind: shell.Heredoc, Word: shell.Lit("")})
	case "sed", "gsed", "perl", "ruby", "yq", "awk", "gawk":
		add(selfEdited, f.refs(c, c.WrittenOperands()...), nil)
	case "vi", "vim", "nvim", "nano", "emacs", "ed", "ex", "sd", "patch":
		add(selfEdited, f.refs(c, o.Operands...), nil)
	case "gzip", "bzip2", "xz":
		if !o.Has("-c -k -l -t --stdout --keep") {
			add(selfMoved, f.refs(c, o.Operands...), nil)
		}
	case "tar", "unzip":
		add(selfExtended, f.refs(c, c.UnpacksTo()...), nil)
	case "git":
		switch sub, args := c.Subcommand(); {
		case shell.In(sub, "rm mv") && !o.Has("--cached -n --dry-run"):
			add(selfMoved, f.refs(c, shell.Parse(args, "").Operands...), nil)
		case shell.In(sub, "checkout restore") && !o.Has("--staged"):
			add(selfEdited, f.refs(c, shell.Parse(args, "").Operands...), nil)
		}
	case "go", "gcc", "cc", "clang":
		add(selfReplaced, f.refs(c, shell.ParseLong(c.Args, "-o").Values("-o")...), nil)
	case "openssl":
		add(selfReplaced, f.refs(c, shell.ParseLong(c.Args, "-out -keyout").Values("-out -keyout")...), nil)
	case "ssh-keygen": // it asks before it overwrites, so only an answer on its input does harm
		if keygen := shell.Parse(c.Args, "-f -t -b -C -N -P"); c.Input.Kind != shell.Terminal && !keygen.Has("-y -l -p -e -R -F -Y") {
			add(selfReplaced, f.refs(c, keygen.Values("-f")...), nil)
		}
	default:
		add(selfReplaced, f.refs(c, c.WrittenOperands()...), nil)
	}
	add(selfEdited, f.writtenByCode(c), nil)
	return changes
}

// credCopyOperands parses cp and its kin. There is no target if there are no sources.
func credCopyOperands(c *shell.Command) (o shell.Options, sources []shell.Word, target shell.Word) {
	valued := "-t --target-directory -S --suffix -m --mode -o --owner -g --group"
	switch c.Name {
	case "rsync":
		valued = shell.RsyncFlags
	case "scp":
		valued = "-c -F -i -J -l -o -P -S"
	}
	o = shell.Parse(c.Args, valued)
	if dir, ok := o.Value("-t --target-directory"); ok {
		return o, o.Operands, dir
	}
	if last := len(o.Operands) - 1; last > 0 {
		return o, o.Operands[:last], o.Operands[last]
	}
	return o, nil, target
}

// copies returns the effects of cp and its kin. The target may be a folder, so
// it is taken both ways.
func (f *credFiles) copies(c *shell.Command) []selfChange {
	o, sources, target := credCopyOperands(c)
	effect := selfReplaced
	if o.Has("-n --no-clobber -b --backup --ignore-existing --dry-run") || c.Name == "ln" && !o.Has("-f --force") {
		effect = selfExtended
	}
	targets := f.refs(c, target)
	if shell.In(c.Name, "rsync scp") && shell.IsRemotePath(target.Text) {
		targets = nil
	}
	from := f.refs(c, sources...)
	if len(from) == 0 && len(sources) > 0 {
		from = []credRef{{path: credUnknown}}
	}
	var changes []selfChange
	for _, source := range from {
		if c.Name == "mv" {
			changes = append(changes, selfChange{credRef: source, effect: selfMoved})
		}
		for _, to := range targets[:min(1, len(targets))] {
			changes = append(changes, selfChange{credRef: to, effect: effect, source: source.path})
			if !source.glob {
				changes = append(changes, selfChange{credRef: to.join(path.Base(source.path)), effect: effect, source: source.path})
			}
		}
	}
	return changes
}

// selfNativeChanges returns what a call to a tool other than a shell does to files.
func selfNativeChanges(call hook.Call, home string) []selfChange {
	change := selfChange{effect: selfEdited}
	switch {
	case call.Kind == hook.KindEdit && call.Text("patchText", "patch") != "":
		return selfPatchChanges(call, home)
	case call.Kind == hook.KindOther && credMentions(call.Tool, "delete remove"):
		change.effect = selfDeleted
	case call.Kind != hook.KindEdit && (call.Kind != hook.KindOther || !credMentions(call.Tool, "write edit")):
		return nil
	case strings.Contains(call.Tool, "write"):
		change = selfChange{effect: selfReplaced, text: call.Text("content"), hasText: true}
	default:
		edits, _ := call.Args["edits"].([]any)
		for _, edit := range append([]any{call.Args}, edits...) {
			args, _ := edit.(map[string]any)
			one := hook.Call{Args: args}
			before, after := one.Text("oldString", "old_string", "oldText"), one.Text("newString", "new_string", "newText")
			if before != "" {
				change.edits = append(change.edits, selfEdit{before, after, args["replaceAll"] == true || args["replace_all"] == true})
			} else if after != "" { // an edit of no text writes the whole file
				change = selfChange{effect: selfReplaced, text: after, hasText: true}
			}
		}
	}
	changes := make([]selfChange, len(call.Paths))
	for i, file := range call.Paths {
		changes[i] = change
		changes[i].path = file
	}
	return changes
}

// selfPatchChanges reads the patch format of apply_patch, hunk by hunk.
func selfPatchChanges(call hook.Call, home string) []selfChange {
	var changes []selfChange
	var before, after strings.Builder
	endHunk := func() {
		if last := len(changes) - 1; last >= 0 && before.Len()+after.Len() > 0 {
			if changes[last].hasText {
				changes[last].text = after.String()
			} else {
				changes[last].edits = append(changes[last].edits, selfEdit{before: before.String(), after: after.String()})
			}
		}
		before.Reset()
		after.Reset()
	}
	named := map[string]bool{}
	for line := range strings.Lines(call.Text("patchText", "patch")) {
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		if !isHeader && !strings.HasPrefix(line, "@@") {
			if line[0] != '+' {
				before.WriteString(line[1:])
			}
			if line[0] != '-' {
				after.WriteString(line[1:])
			}
			continue
		}
		endHunk()
		verb, file, _ := strings.Cut(header, ":")
		change := selfChange{credRef: credRef{path: credAbsolute(strings.TrimSpace(file), call.Dir, home)}, effect: selfReplaced}
		switch verb {
		case "Add File":
			change.hasText = true
		case "Update File":
			change.effect = selfEdited
		case "Delete File":
			change.effect = selfDeleted
		case "Move to":
			if len(changes) > 0 {
				changes[len(changes)-1].effect = selfMoved
			}
		default:
			continue
		}
		changes, named[change.path] = append(changes, change), true
	}
	endHunk()
	for _, file := range call.Paths {
		if !named[file] { // where a path with .. after a symlink really leads
			changes = append(changes, selfChange{credRef: credRef{path: file}, effect: selfReplaced})
		}
	}
	return changes
}

// credAbsolute resolves a path that no shell has expanded.
func credAbsolute(file, dir, home string) string {
	switch {
	case file == "~" || strings.HasPrefix(file, "~/"):
		return path.Join(home, file[1:])
	case path.IsAbs(file):
		return path.Clean(file)
	}
	return path.Join(dir, file)
}
