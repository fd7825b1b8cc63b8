//go:build e2e

package e2e

import (
	"cmp"
	"crypto/rand"
	"encoding/json"
	"net/http"
	"strings"
)

// anthropicProtocol is Anthropic's streamed Messages API.
var anthropicProtocol = protocol{pattern: "POST /v1/messages", decode: decodeAnthropic, answer: answerAnthropic}

func decodeAnthropic(body []byte) (request, error) {
	var wire struct {
		Tools    []json.RawMessage
		System   content
		Messages []struct {
			Role    role
			Content json.RawMessage
		}
	}
	if err := json.Unmarshal(body, &wire); err != nil {
		return request{}, err
	}
	req := request{hasTools: len(wire.Tools) > 0, messages: []message{{role: roleSystem, text: string(wire.System)}}}
	for _, m := range wire.Messages {
		var text content
		if err := json.Unmarshal(m.Content, &text); err != nil {
			return request{}, err
		}
		var blocks []struct {
			CallID  string `json:"tool_use_id"`
			Content content
		}
		_ = json.Unmarshal(m.Content, &blocks) // content that is a string has no blocks
		for _, block := range blocks {
			if block.CallID != "" {
				req.messages = append(req.messages, message{role: roleTool, text: string(block.Content), callID: block.CallID})
			}
		}
		req.messages = append(req.messages, message{role: m.Role, text: strings.TrimSpace(string(text))})
	}
	return req, nil
}

func answerAnthropic(w http.ResponseWriter, _ request, t turn) {
	sendTyped(w, "message_start", object{"message": object{
		"id": "msg_" + rand.Text(), "type": "message", "role": "assistant", "model": "scripted", "content": []object{},
		"usage": object{"input_tokens": cmp.Or(t.promptTokens, 100), "output_tokens": 1},
	}})
	index := 0
	sendBlock := func(start, delta object) {
		sendTyped(w, "content_block_start", object{"index": index, "content_block": start})
		sendTyped(w, "content_block_delta", object{"index": index, "delta": delta})
		sendTyped(w, "content_block_stop", object{"index": index})
		index++
	}
	if t.text != "" {
		sendBlock(object{"type": "text", "text": ""}, object{"type": "text_delta", "text": t.text})
	}
	stop := "end_turn"
	for _, c := range t.calls {
		stop = "tool_use"
		sendBlock(object{"type": "tool_use", "id": c.id, "name": c.tool, "input": object{}},
			object{"type": "input_json_delta", "partial_json": compact(c.args)})
	}
	sendTyped(w, "message_delta", object{"delta": object{"stop_reason": stop}, "usage": object{"output_tokens": 10}})
	sendTyped(w, "message_stop", object{})
}

// sendTyped sends an event that repeats its name in a type field.
func sendTyped(w http.ResponseWriter, name string, event object) {
	event["type"] = name
	sendEvent(w, name, event)
}
