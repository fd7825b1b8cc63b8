// Package toolcall reads the name and arguments of a tool that guard has no built-in knowledge of, such as an MCP server's.
// It judges no code itself: what the call would run is spelled as a command line, for the shell analysis.
package toolcall

import (
	"cmp"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Use is what a call does, as far as its name and arguments tell.
type Use struct {
	// Line is a command line that does what the arguments ask for. It is only ever analysed, and may be empty.
	Line string
	// Opaque says that the call carries code which Line does not show.
	Opaque bool
	// Writes says that the call changes something.
	Writes bool
	// Deletes is the kind of lasting thing that the call deletes, such as "repository", or empty.
	Deletes string
}

// Read returns what a call does beyond what hook.Call already says of it.
func Read(name Name, call hook.Call) Use {
	if call.Tool == "exitworktree" {
		return exitWorktree(call)
	}
	if IsBuiltIn(call) {
		return Use{}
	}
	r := reader{call: call, phrase: phraseOf(name, call.Args)}
	r.arguments(call.Args, setting{}, 0)
	use := Use{Opaque: r.opaque}
	if call.Kind != hook.KindShell {
		if !r.equivalent() {
			use.Deletes = cmp.Or(r.deletes(), r.mutationDeletes)
		}
		use.Writes = r.writes(len(r.lines) > 0)
	}
	use.Line = strings.Join(r.lines, "\n")
	return use
}

// IsBuiltIn reports whether the call is to a tool that hosts bring themselves, and that guard either knows by its kind
// or knows to keep only the session's own books.
func IsBuiltIn(call hook.Call) bool {
	const names = "bash shell bg_run pty_spawn pty_write task question skill lsp sendmessage send_message send_input followup_task " +
		"close_agent resume_agent taskstop killshell killbash enterworktree teamcreate teamdelete create_goal update_goal workflow " +
		"todowrite todoread todocreate todoget todolist todoupdate"
	return call.Kind != hook.KindOther && call.Kind != hook.KindShell || among(call.Tool, names)
}

// reader collects what one call would run.
type reader struct {
	phrase
	call   hook.Call
	lines  []string
	size   int
	opaque bool
	// mutationDeletes is the lasting thing that a GraphQL mutation deletes.
	mutationDeletes string
}

func (r *reader) add(line string) { r.lines, r.size = append(r.lines, line), r.size+len(line) }

// full reports whether the lines are already more than the analysis takes, so that the call will be refused.
func (r *reader) full() bool { return r.size > shell.MaxSize }

func among(word, list string) bool { return wordlist.In(word, list) }

// quote spells words so that a shell reads each as it is.
func quote(words ...string) string {
	quoted := make([]string, len(words))
	for i, word := range words {
		quoted[i] = "'" + strings.ReplaceAll(word, "'", `'\''`) + "'"
	}
	return strings.Join(quoted, " ")
}

// text returns the first of the named arguments that is a string with something in it.
func text(args map[string]any, names ...string) string { return hook.Call{Args: args}.Text(names...) }

// texts returns a string, or the strings of a list.
func texts(value any) (all []string) {
	list, ok := value.([]any)
	if !ok {
		list = []any{value}
	}
	for _, item := range list {
		if s, _ := item.(string); s != "" {
			all = append(all, s)
		}
	}
	return all
}
