package replay

import (
	"encoding/json"
	"fmt"
	"maps"
	"reflect"
	"slices"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/redact"
)

// unmet words each field of expect that the reply does not equal.
func unmet(expect map[string]json.RawMessage, reply hook.Reply) (faults []string) {
	if len(expect) == 0 {
		return nil
	}
	var fields map[string]any
	data, _ := json.Marshal(reply) // a Reply is made for JSON
	_ = json.Unmarshal(data, &fields)
	for _, name := range slices.Sorted(maps.Keys(expect)) {
		var want any
		if _ = json.Unmarshal(expect[name], &want); !meets(fields[name], want) {
			got, _ := json.Marshal(fields[name])
			faults = append(faults, fmt.Sprintf("expected %q to be %s, but it is %s", name, redact.Excerpt(string(expect[name])), redact.Excerpt(string(got))))
		}
	}
	return faults
}

// meets compares an object only in the fields that are expected of it. A reply
// leaves out what is empty, so "" and null both expect a field's absence.
func meets(got, want any) bool {
	wanted, isObject := want.(map[string]any)
	fields, gotObject := got.(map[string]any)
	if !isObject || !gotObject {
		return reflect.DeepEqual(got, want) || got == nil && want == ""
	}
	for name, value := range wanted {
		if !meets(fields[name], value) {
			return false
		}
	}
	return true
}
