//go:build e2e

package e2e

import (
	"cmp"
	"encoding/json"
	"fmt"
	"net/http"
)

// chatProtocol is OpenAI's streamed chat completions API.
var chatProtocol = protocol{pattern: "POST /v1/chat/completions", decode: decodeChat, answer: answerChat}

func decodeChat(body []byte) (request, error) {
	var wire struct {
		Tools    []json.RawMessage
		Messages []struct {
			Role    role
			Content content
			CallID  string `json:"tool_call_id"`
		}
	}
	err := json.Unmarshal(body, &wire)
	req := request{hasTools: len(wire.Tools) > 0}
	for _, m := range wire.Messages {
		req.messages = append(req.messages, message{role: m.Role, text: string(m.Content), callID: m.CallID})
	}
	return req, err
}

func answerChat(w http.ResponseWriter, _ request, t turn) {
	finish := "stop"
	var calls []object
	for i, c := range t.calls {
		finish = "tool_calls"
		function := object{"name": c.tool, "arguments": compact(c.args)}
		calls = append(calls, object{"index": i, "id": c.id, "type": "function", "function": function})
	}
	delta := object{"role": "assistant", "content": t.text, "tool_calls": calls}
	sendEvent(w, "", object{"id": "scripted", "choices": []object{{"index": 0, "delta": delta}}})
	sendEvent(w, "", object{
		"id":      "scripted",
		"choices": []object{{"index": 0, "delta": object{}, "finish_reason": finish}},
		"usage":   object{"prompt_tokens": cmp.Or(t.promptTokens, 100), "completion_tokens": 10},
	})
	fmt.Fprint(w, "data: [DONE]\n\n")
}
