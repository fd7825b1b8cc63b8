package opencode

import (
	"bufio"
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"iter"

	"github.com/guard/guard/internal/jsonl"
)

// walker reads one large JSON document a value at a time, and knows the line
// that it is on. After the first error it does nothing.
type walker struct {
	err     error
	decoder *json.Decoder
	// ahead is the input from offset passed on, and lines counts the newlines
	// before that.
	ahead  bytes.Buffer
	passed int64
	lines  int
}

func newWalker(r io.Reader) *walker {
	input := bufio.NewReaderSize(r, 64<<10)
	if start, _ := input.Peek(len(jsonl.ByteOrderMark)); string(start) == jsonl.ByteOrderMark {
		_, _ = input.Discard(len(start)) // these bytes are in the buffer
	}
	w := new(walker)
	w.decoder = json.NewDecoder(io.TeeReader(input, &w.ahead))
	return w
}

// keys yields the keys of the object that comes next. The caller consumes each value.
func (w *walker) keys() iter.Seq[string] {
	return func(yield func(string) bool) {
		for range w.members('{') {
			if key, ok := w.token().(string); !ok || !yield(key) {
				return
			}
		}
	}
}

// items yields once for each item of the array that comes next. The caller consumes it.
func (w *walker) items() func(func() bool) { return w.members('[') }

func (w *walker) members(open json.Delim) func(func() bool) {
	return func(yield func() bool) {
		if token := w.token(); w.err == nil && token != open {
			w.err = fmt.Errorf("want %q here", open)
		}
		for w.err == nil && w.decoder.More() {
			if !yield() {
				return
			}
		}
		w.token()
	}
}

func (w *walker) token() (token json.Token) {
	if w.err == nil {
		token, w.err = w.decoder.Token()
	}
	return token
}

// decode reads the next value, and returns the line on which it starts.
func (w *walker) decode(into any) int {
	value := w.skip()
	if w.err == nil {
		w.err = json.Unmarshal(value, into)
	}
	return w.lineAt(w.offset() - int64(len(value)))
}

// skip passes over the next value, and returns it.
func (w *walker) skip() (value json.RawMessage) {
	if w.err == nil {
		w.err = w.decoder.Decode(&value)
	}
	return value
}

func (w *walker) offset() int64 { return w.decoder.InputOffset() }

func (w *walker) line() int { return w.lineAt(w.offset()) }

// lineAt takes offsets in rising order.
func (w *walker) lineAt(offset int64) int {
	w.lines += bytes.Count(w.ahead.Next(int(offset-w.passed)), []byte("\n"))
	w.passed = offset
	return w.lines + 1
}

// compact takes the indentation out of valid JSON, which the plugin sends without any.
func compact(value json.RawMessage) json.RawMessage {
	var out bytes.Buffer
	_ = json.Compact(&out, value) // an absent value stays absent
	return out.Bytes()
}
