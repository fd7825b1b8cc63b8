// Package jsonedit changes one value in a JSON or JSONC text and leaves every
// other byte alone. Removing what was appended gives back the original text.
//
// A path is a list of object keys (string) and array indexes (int).
package jsonedit

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

const (
	bom   = "\uFEFF"
	space = " \t\r\n"
)

// Doc is a text whose top-level value is an object.
type Doc struct {
	// Blanks holds the original text of each empty container that Append has
	// filled. Remove deletes a container that it empties unless it is listed
	// here, so keep the map for as long as the additions may be undone.
	Blanks map[string]string

	text string
	root hujson.Value
}

// Parse reads text. An error names the line and the cause.
func Parse(text string) (*Doc, error) {
	d := &Doc{Blanks: map[string]string{}}
	if err := d.set(text); err != nil {
		return nil, err
	}
	if d.root.Value.Kind() != '{' {
		return nil, d.mismatch(&d.root, "the file", "an object")
	}
	return d, nil
}

// Blank reports whether text holds nothing but white space.
func Blank(text string) bool { return strings.Trim(text, bom+space) == "" }

func (d *Doc) set(text string) error {
	source := text + "\n" // a last line may be a comment
	if rest, ok := strings.CutPrefix(source, bom); ok {
		source = "   " + rest // as long as the mark, so that offsets hold
	}
	root, err := hujson.Parse([]byte(source))
	if err != nil {
		return errors.New(strings.TrimPrefix(err.Error(), "hujson: "))
	}
	d.text, d.root = text, root
	return nil
}

func (d *Doc) String() string { return d.text }

// Standard reports whether the text has no comment and no trailing comma.
func (d *Doc) Standard() bool { return d.root.IsStandard() }

// HasBOM reports whether the text starts with a byte-order mark.
func (d *Doc) HasBOM() bool { return strings.HasPrefix(d.text, bom) }

// Hollow reports whether the text is an empty object and nothing else.
func (d *Doc) Hollow() bool {
	return d.blank(&d.root) && Blank(d.text[:d.root.StartOffset]+d.text[d.root.EndOffset:])
}

// Has reports whether there is a value at path.
func (d *Doc) Has(path ...any) bool { return d.find(path) != nil }

// Len returns the number of items of the container at path, if there is one.
func (d *Doc) Len(path ...any) int { return len(items(d.find(path))) }

// Decode stores the value at path in into, and reports whether it is there
// and of that type.
func (d *Doc) Decode(into any, path ...any) bool {
	found := d.find(path)
	if found == nil {
		return false
	}
	value := found.Clone()
	value.Minimize()
	return json.Unmarshal(value.Pack(), into) == nil
}

// Source returns the value at path as it is written, comments included.
func (d *Doc) Source(path ...any) string {
	if v := d.find(path); v != nil {
		return d.text[v.StartOffset:v.EndOffset]
	}
	return ""
}

// Append adds value to the array under the keys, and makes the array and the
// objects above it if they are missing.
func (d *Doc) Append(value any, keys ...string) error {
	var path []any
	parent := &d.root
	for i, key := range keys {
		child := d.find(append(path, key))
		if child == nil {
			value = []any{value}
			for _, outer := range slices.Backward(keys[i+1:]) {
				value = map[string]any{outer: value}
			}
			return d.insert(parent, path, key, value)
		}
		name := fmt.Sprintf("%q", strings.Join(keys[:i+1], "."))
		if last := i == len(keys)-1; last && child.Value.Kind() != '[' {
			return d.mismatch(child, name, "an array")
		} else if !last && child.Value.Kind() != '{' {
			return d.mismatch(child, name, "an object")
		}
		parent, path = child, append(path, key)
	}
	return d.insert(parent, path, "", value)
}

// Replace puts value in the place of the one at path, which must exist.
func (d *Doc) Replace(value any, path ...any) error {
	old := d.find(path)
	text, err := d.render("", value, d.indentAt(old.StartOffset), strings.Contains(d.Source(path...), "\n"))
	if err != nil {
		return err
	}
	return d.set(d.text[:old.StartOffset] + text + d.text[old.EndOffset:])
}

// Remove deletes the value at path, which must exist, and then each container
// above it that is left with nothing, not even a comment.
func (d *Doc) Remove(path ...any) error {
	above := path[:len(path)-1]
	if err := d.cut(d.find(above), d.find(path)); err != nil {
		return err
	}
	parent := d.find(above)
	if !d.blank(parent) {
		return nil
	}
	if original, ok := d.Blanks[Pointer(above...)]; ok {
		return d.set(d.text[:parent.StartOffset] + original + d.text[parent.EndOffset:])
	}
	if len(above) == 0 {
		return nil
	}
	return d.Remove(above...)
}

// Pointer returns the key of a path in Blanks.
func Pointer(path ...any) string { return fmt.Sprintf("%v", path) }

func (d *Doc) find(path []any) *hujson.Value {
	v := &d.root
	for _, step := range path {
		var next *hujson.Value
		for i, it := range items(v) {
			// Of a repeated key the last counts, as it does for the hosts.
			if step == it.key || step == i && it.key == nil {
				next = it.value
			}
		}
		if v = next; v == nil {
			return nil
		}
	}
	return v
}

func (d *Doc) mismatch(v *hujson.Value, name, want string) error {
	return fmt.Errorf("line %d: %s must be %s", 1+strings.Count(d.text[:v.StartOffset], "\n"), name, want)
}
