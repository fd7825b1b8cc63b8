package codex

import (
	"encoding/json"
	"strings"
	"testing"
)

func TestOutput(t *testing.T) {
	for response, want := range map[string]string{
		`null`:                 "",
		`{"token":"a", "n":1}`: `{"n":1,"token":"a"}`,
		`{"content":[{"type":"resource","resource":{"text":"a"}},{"type":"image","data":"AAAA"},{"type":"resource_link","uri":"b"}]}`: "a\nb",
		`{"content":[{"text":"{\"n\": 1}"}],"structuredContent":{"n":1}}`:                                                             `{"n": 1}`,
		`{"content":[{"text":"{\"n\": 1}"}],"structuredContent":{"n":2}}`:                                                             "{\"n\": 1}\n{\"n\":2}",
	} {
		decoder := json.NewDecoder(strings.NewReader(response))
		decoder.UseNumber()
		var value any
		if err := decoder.Decode(&value); err != nil {
			t.Fatal(err)
		}
		if got := output(value); got != want {
			t.Errorf("output(%s) = %q, want %q", response, got, want)
		}
	}
}
