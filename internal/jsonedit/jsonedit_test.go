package jsonedit

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func parse(t *testing.T, text string) *Doc {
	t.Helper()
	d, err := Parse(text)
	if err != nil {
		t.Fatalf("Parse(%q): %v", text, err)
	}
	return d
}

func TestAppendFollowsTheLayoutAndRemoveUndoesIt(t *testing.T) {
	for name, c := range map[string]struct{ before, after string }{
		"empty object":   {"{}", "{\n  \"p\": [\n    \"x\"\n  ]\n}"},
		"one line":       {`{"p":["a"]}`, `{"p":["a", "x"]}`},
		"empty array":    {`{"p":[ ]}`, `{"p":["x"]}`},
		"tabs":           {"{\n\t\"a\": 1\n}\n", "{\n\t\"a\": 1,\n\t\"p\": [\n\t\t\"x\"\n\t]\n}\n"},
		"BOM and CRLF":   {bom + "{\r\n \"a\": 1\r\n}", bom + "{\r\n \"a\": 1,\r\n \"p\": [\r\n  \"x\"\r\n ]\r\n}"},
		"trailing comma": {"{\"p\": [\n  \"a\",\n]}", "{\"p\": [\n  \"a\",\n  \"x\",\n]}"},
		"line comment":   {"{\"p\": [\n  \"a\" // mine\n]} // end", "{\"p\": [\n  \"a\", // mine\n  \"x\"\n]} // end"},
		"only a comment": {"{\"p\": [\n  // \"a\"\n]}", "{\"p\": [\n  // \"a\"\n  \"x\"\n]}"},
		"repeated key":   {`{"p":["a"],"p":["b"]}`, `{"p":["a"],"p":["b", "x"]}`},
	} {
		t.Run(name, func(t *testing.T) {
			d := parse(t, c.before)
			if err := d.Append("x", "p"); err != nil || d.String() != c.after {
				t.Fatalf("Append gave %q, %v; want %q", d, err, c.after)
			}
			if err := d.Remove("p", d.Len("p")-1); err != nil || d.String() != c.before {
				t.Errorf("Remove gave %q, %v; want %q", d, err, c.before)
			}
		})
	}
}

func TestRemoveKeepsWhatWasAddedLater(t *testing.T) {
	for before, after := range map[string]string{
		"{\"p\": [\n  \"x\",\n  \"b\"\n]}":         "{\"p\": [\n  \"b\"\n]}",
		"{\"p\": [ // mine\n  \"x\", \"b\"]}":      "{\"p\": [ // mine\n \"b\"]}",
		"{\"p\": [\n  \"x\" // mine\n], \"a\": 1}": "{\"p\": [ // mine\n], \"a\": 1}",
	} {
		d := parse(t, before)
		if err := d.Remove("p", 0); err != nil || d.String() != after {
			t.Errorf("Remove from %q gave %q, %v; want %q", before, d, err, after)
		}
	}
}

func TestErrorsNameTheLineAndCause(t *testing.T) {
	for text, want := range map[string]string{
		"{\n\"a\": 1\n\"b\": 2}":  "line 3, column 1: invalid character",
		"\n[]":                    "line 2: the file must be an object",
		"{\n\"h\": []}":           `line 2: "h" must be an object`,
		"{\"h\": {\n\n\"e\": 1}}": `line 3: "h.e" must be an array`,
	} {
		d, err := Parse(text)
		if err == nil {
			err = d.Append("x", "h", "e")
		}
		if err == nil || !strings.HasPrefix(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

// container writes a random object or array with white space and comments in
// every place that allows them.
func container(r *rand.Rand, brackets string, items ...string) string {
	fill := func() string {
		return []string{"", "", " ", "\n", "\n\n  ", "\r\n\t", " /* a, // b */", " // c, ]  \n", "//d\r\n "}[r.IntN(9)]
	}
	items = slices.DeleteFunc(items, func(string) bool { return r.IntN(3) == 0 })
	text := brackets[:1]
	for i, item := range items {
		text += fill() + item + fill()
		if i < len(items)-1 || r.IntN(2) == 0 {
			text += ","
		}
	}
	return text + fill() + brackets[1:]
}

func TestAnyLayoutSurvivesAppendThenRemove(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	for range 3000 {
		events := container(r, "{}", `"e":`+container(r, "[]", "1", `"//"`), `"z": null`)
		text := container(r, "{}", `"a": 1`, `"h": `+events, `"b": []`)
		d := parse(t, text)
		for _, event := range []string{"e", "f"} {
			if err := d.Append(map[string]int{"new": 7}, "h", event); err != nil {
				t.Fatalf("Append to %q: %v", text, err)
			}
		}
		filled := d.String()
		for _, event := range []string{"f", "e"} {
			last := d.Len("h", event) - 1
			if got := d.Source("h", event, last, "new"); got != "7" {
				t.Fatalf("%q became %q, which lacks the new value", text, filled)
			}
			if err := d.Remove("h", event, last); err != nil {
				t.Fatalf("Remove from %q: %v", filled, err)
			}
		}
		if got := fmt.Sprint(d); got != text {
			t.Fatalf("%q became %q and then %q", text, filled, got)
		}
	}
}
