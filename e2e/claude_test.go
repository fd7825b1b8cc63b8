//go:build e2e

package e2e

import (
	"regexp"
	"testing"
)

// newClaude sets up Claude Code, without guard. It may run any command, and has
// to ask before it writes a file.
func newClaude(t *testing.T) *hookedHost {
	t.Helper()
	h := &hookedHost{sandbox: newSandbox(t), model: newModel(t, anthropicProtocol, scripts{}), name: "claude", subagent: "general-purpose"}
	h.env["ANTHROPIC_BASE_URL"] = h.model.url
	h.env["ANTHROPIC_API_KEY"] = "made-up"
	h.env["CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC"] = "1"
	h.args = func(prompt string) []string {
		return []string{"--print", prompt, "--permission-mode", "default", "--allowedTools", "Bash"}
	}
	h.shell = func(command string) call { return call{tool: "Bash", args: object{"command": command}} }
	h.create = func(name string) call {
		return call{tool: "Write", args: object{"file_path": h.path(name), "content": "new\n"}}
	}
	h.delegate = func(brief string) []turn {
		return oneByOne(call{tool: "Agent", args: object{"description": "work", "subagent_type": h.subagent, "prompt": brief, "run_in_background": false}})
	}
	return h
}

func TestClaudeFloorAndRedaction(t *testing.T) { testFloorAndRedaction(t, newClaude(t)) }

func TestClaudeRedactsTheFileOfALongOutput(t *testing.T) {
	h := newClaude(t)
	h.write("deploy.sh", "seq 20000; echo deployed with "+madeUpToken()+"\n")
	h.guard("install", h.name)
	h.play("LONG", calling(h.shell("sh deploy.sh")), turn{from: func(r request) turn {
		path := regexp.MustCompile(`/\S+\.txt`).FindString(r.text(roleTool))
		return calling(call{tool: "Read", args: object{"file_path": path, "offset": 20000}})
	}})
	wantText(t, h.model.result("LONG", 1), "deployed with "+redactionMarker)
	wantNoText(t, h.model.everything(), madeUpToken())
}

func TestClaudeOrdinaryCallsAreUntouched(t *testing.T) { testOrdinaryCalls(t, newClaude(t)) }

func TestClaudeSubagentBudget(t *testing.T) { testSubagentBudget(t, newClaude(t)) }

func TestClaudePermissionRequest(t *testing.T) { testPermissionRequest(t, newClaude(t)) }

func TestClaudeFailsClosed(t *testing.T) { testFailsClosed(t, newClaude(t)) }
