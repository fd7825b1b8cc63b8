package engine

import (
	"bytes"
	"encoding/json"
	"strings"
)

// Tokens returns what a call adds to an agent's context: its arguments as
// compact JSON, and its output.
func (e *Engine) Tokens(args json.RawMessage, output string) int {
	var compact bytes.Buffer
	if json.Compact(&compact, args) != nil || compact.String() == "{}" || compact.String() == "null" {
		compact.Reset()
	}
	return e.counter.Count(withoutNeedlessEscapes(compact.String())) + e.counter.Count(output)
}

// withoutNeedlessEscapes respells the strings of valid JSON, since encoders
// differ on whether é and < are escaped. The order of its keys stays.
func withoutNeedlessEscapes(text string) string {
	if !strings.Contains(text, `\u`) && !strings.Contains(text, `\/`) {
		return text
	}
	var plain bytes.Buffer
	encoder := json.NewEncoder(&plain)
	encoder.SetEscapeHTML(false)
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.UseNumber()
	for {
		start := decoder.InputOffset()
		token, err := decoder.Token()
		if err != nil {
			return plain.String()
		}
		source := text[start:decoder.InputOffset()] // with the comma or colon before it
		if value, ok := token.(string); ok {
			plain.WriteString(source[:strings.IndexByte(source, '"')])
			_ = encoder.Encode(value) // a string, and a newline after it
			plain.Truncate(plain.Len() - 1)
		} else {
			plain.WriteString(source)
		}
	}
}
