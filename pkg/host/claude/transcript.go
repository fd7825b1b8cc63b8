package claude

import (
	"cmp"
	"encoding/json"
	"io"
	"io/fs"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/guard/guard/internal/jsonl"
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/host"
	"github.com/guard/guard/pkg/host/internal/commandhook"
	"github.com/guard/guard/pkg/host/internal/transcript"
)

// Identify reports whether path is a Claude Code transcript, and of which
// session. It reads only the start of the file.
func Identify(path string) (host.Source, bool) {
	first, ok := firstRow(path)
	source := host.Source{Path: path, ID: first.SessionID}
	name := strings.TrimSuffix(filepath.Base(path), ".jsonl")
	if first.AgentID != "" {
		source.ID, source.ParentID = first.AgentID, cmp.Or(readMeta(path).ParentAgentID, first.SessionID)
	} else if len(name) == len(source.ID) && strings.Count(name, "-") == 4 {
		source.ID = name // a fork opens with the rows of the session that it came from
	}
	return source, ok
}

// Read yields the hooks that Claude Code would have run for a transcript. Those
// of its subagents are looked for among known, and where Claude Code keeps them.
// Every error is a [*host.ReadError].
func Read(source host.Source, known []host.Source) iter.Seq2[host.Record, error] {
	dir := subagentDir(source.Path)
	if source.ParentID != "" {
		dir = filepath.Dir(source.Path)
	}
	relatives := slices.Clone(known)
	// A child that is not found is reported at its dispatch.
	_ = filepath.WalkDir(dir, func(path string, _ fs.DirEntry, _ error) error {
		if name := filepath.Base(path); strings.HasPrefix(name, "agent-") && strings.HasSuffix(name, ".jsonl") {
			if child, ok := Identify(path); ok {
				relatives = append(relatives, child)
			}
		}
		return nil
	})
	return transcript.Read(source, relatives, readTranscript)
}

// transcriptReader turns rows back into the events that they came from.
type transcriptReader struct {
	out  *transcript.Stream
	row  row
	line int
	// session is what every event carries.
	session             commandhook.Payload
	project, entrypoint string
	// running holds the calls that have no result yet, and dispatched the child
	// that a call started, both by the call's id.
	running    map[string]commandhook.Payload
	dispatched map[string]string
}

func readTranscript(out *transcript.Stream, file io.Reader) {
	r := transcriptReader{out: out, running: map[string]commandhook.Payload{}, dispatched: map[string]string{}}
	r.session.RootID = out.ID
	if out.ParentID != "" {
		r.session = commandhook.Payload{RootID: out.ParentID, AgentID: out.ID, AgentType: readMeta(out.Path).AgentType}
	}
	for _, child := range out.Children() {
		r.dispatched[readMeta(child.Path).ToolUseID] = child.ID
	}
	for line, err := range jsonl.Lines(file) {
		r.row, r.line, out.Offset = row{}, line.Number, line.End
		if err == nil {
			err = json.Unmarshal(line.Text, &r.row)
		}
		switch {
		case err == nil:
			r.readRow()
		case r.row.Type != "user" && r.row.Type != "assistant" && json.Valid(line.Text):
			// A kind of row that guard does not use may have any shape.
		case line.Unterminated && !json.Valid(line.Text):
			out.CutOff(line.Number)
		default:
			out.Fail(line.Number, err)
		}
		if out.Done() {
			return
		}
	}
}

func (r *transcriptReader) readRow() {
	r.session.Cwd = cmp.Or(r.row.Cwd, r.session.Cwd)
	r.session.PermissionMode = cmp.Or(r.row.PermissionMode, r.session.PermissionMode)
	r.session.AgentType = cmp.Or(r.session.AgentType, r.row.AgentSetting)
	r.entrypoint = cmp.Or(r.row.Entrypoint, r.entrypoint)
	if r.project == "" {
		r.project = commandhook.Project(r.session.Cwd)
	}

	p := r.session
	if prompt, ok := r.row.prompt(); ok {
		p.Prompt = prompt
		r.emit(commandhook.UserPromptSubmit, p)
	}
	if r.row.Subtype == "compact_boundary" {
		r.emit(commandhook.PreCompact, p)
	}
	if r.row.Type != "user" && r.row.Type != "assistant" {
		return
	}
	for _, block := range r.row.Message.Content {
		switch block.Type {
		case "tool_use":
			p.CallID, p.Tool, p.Input = block.ID, block.Name, block.Input
			r.running[block.ID] = p
			r.emit(commandhook.PreToolUse, p)
		case "tool_result":
			r.readResult(block)
		}
	}
}

func (r *transcriptReader) readResult(result block) {
	p, ok := r.running[result.CallID]
	delete(r.running, result.CallID)
	if !ok || r.row.ToolDenialKind != "" {
		return
	}
	var child string
	switch p.Tool {
	case "Agent", "Task":
		child = cmp.Or(r.dispatched[p.CallID], commandhook.Text(r.row.ToolUseResult, "agentId"))
	case "SendMessage":
		child = r.recipient(p.Input)
	}
	if child != "" {
		r.out.Dispatch(r.line, child)
	}

	if result.IsError {
		p.Error = result.Content.text()
		r.emit(commandhook.PostToolUseFailure, p)
		return
	}
	if p.Response = r.row.ToolUseResult; p.Response == nil {
		p.Response = responseOf(p.Tool, result.Content.text(), child)
	}
	r.emit(commandhook.PostToolUse, p)
}

// recipient returns the child that a message went to, if it went to one.
func (r *transcriptReader) recipient(input json.RawMessage) string {
	var message struct{ To string }
	_ = json.Unmarshal(input, &message) // other input names nobody
	if slices.ContainsFunc(r.out.Children(), func(child host.Source) bool { return child.ID == message.To }) {
		return message.To
	}
	return ""
}

// responseOf rebuilds a response from the text that the model was shown of it.
func responseOf(tool, text, child string) any {
	switch tool {
	case "Agent", "Task":
		return map[string]any{"status": "completed", "agentId": child, "text": text}
	case "Read":
		var content strings.Builder
		for line := range strings.Lines(text) {
			if number, rest, ok := strings.Cut(line, "\t"); ok && strings.Trim(number, " 0123456789") == "" {
				line = rest
			}
			content.WriteString(line)
		}
		return content.String()
	case "Bash":
		if text == "(Bash completed with no output)" {
			return ""
		}
	}
	return text
}

func (r *transcriptReader) emit(event string, p commandhook.Payload) {
	p.Event = event
	request := translate(p)
	request.Project = r.project
	request.Attended, request.Evidence = commandhook.Attended(r.entrypoint == "cli", "entry point "+r.entrypoint, p.PermissionMode)
	name, _ := commandhook.Hook(event)
	at, _ := time.Parse(time.RFC3339, r.row.Timestamp) // a call is worth judging without its time
	r.out.Emit(r.line, hook.Event{Hook: name, Time: at, Request: request})
}
