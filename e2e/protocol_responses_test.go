//go:build e2e

package e2e

import (
	"bytes"
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
)

// responsesProtocol is OpenAI's streamed Responses API. A call's tool may be
// "namespace.name". A call whose only argument is freeformInput is sent as a
// custom tool call, which takes text and not JSON.
var responsesProtocol = protocol{pattern: "POST /v1/responses", decode: decodeResponses, answer: answerResponses}

const freeformInput = "freeform input"

func decodeResponses(body []byte) (request, error) {
	var wire struct {
		Tools []json.RawMessage
		Input []struct {
			Type            string
			Role            role
			Content, Output content
			CallID          string `json:"call_id"`
		}
	}
	// A scripted model does not encrypt the briefs that it writes.
	err := json.Unmarshal(bytes.ReplaceAll(body, []byte(`"encrypted_content":`), []byte(`"text":`)), &wire)
	req := request{hasTools: len(wire.Tools) > 0}
	for _, item := range wire.Input {
		m := message{role: item.Role, text: string(item.Content)}
		switch {
		case strings.HasSuffix(item.Type, "_output"):
			m = message{role: roleTool, text: string(item.Output), callID: item.CallID}
		case strings.HasSuffix(item.Type, "_call"):
			m.role = roleAssistant
		case item.Type == "agent_message":
			m.role = roleUser
		case item.Type == "additional_tools":
			req.hasTools = true
		case item.Role == "developer":
			m.role = roleSystem
		}
		req.messages = append(req.messages, m)
	}
	return req, err
}

func answerResponses(w http.ResponseWriter, _ request, t turn) {
	id := rand.Text()
	sendTyped(w, "response.created", object{"response": object{"id": "resp_" + id}})
	if t.text != "" {
		sendTyped(w, "response.output_item.done", object{"item": object{
			"type": "message", "role": "assistant", "id": "msg_" + id, "content": []object{{"type": "output_text", "text": t.text}},
		}})
	}
	for _, c := range t.calls {
		item := object{"type": "function_call", "call_id": c.id, "name": c.tool, "arguments": compact(c.args)}
		if input, ok := c.args[freeformInput]; ok {
			item = object{"type": "custom_tool_call", "call_id": c.id, "name": c.tool, "input": input}
		}
		if namespace, name, ok := strings.Cut(c.tool, "."); ok {
			item["namespace"], item["name"] = namespace, name
		}
		sendTyped(w, "response.output_item.done", object{"item": item})
	}
	tokens := cmp.Or(t.promptTokens, 100)
	usage := object{"input_tokens": tokens, "output_tokens": 10, "total_tokens": tokens + 10}
	sendTyped(w, "response.completed", object{"response": object{"id": "resp_" + id, "usage": usage}})
}
