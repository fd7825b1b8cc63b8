package jsonl

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
)

// Decode reads one JSON object. Its error is worded to follow the name of what
// was read.
func Decode(data []byte, into any) error {
	data = bytes.TrimSpace(bytes.TrimPrefix(data, []byte(ByteOrderMark)))
	if len(data) == 0 {
		return errors.New("is empty: want one JSON object")
	}
	err := json.Unmarshal(data, into)
	wrongType, ok := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case ok && wrongType.Field == "":
		return fmt.Errorf("is a JSON %s: want one object", wrongType.Value)
	case ok:
		return fmt.Errorf("has a JSON %s for %q: want %s", wrongType.Value, wrongType.Field[strings.LastIndex(wrongType.Field, ".")+1:], wrongType.Type)
	case err != nil:
		return fmt.Errorf("is not valid JSON: %w", err)
	}
	return nil
}
