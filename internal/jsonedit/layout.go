package jsonedit

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/tailscale/hujson"
)

// item is an array's element, or an object's member with its key.
type item struct {
	key   any // a string, or nil in an array
	start int
	value *hujson.Value
}

func items(container *hujson.Value) []item {
	if container == nil {
		return nil
	}
	var list []item
	switch c := container.Value.(type) {
	case *hujson.Object:
		for i := range c.Members {
			m := &c.Members[i]
			list = append(list, item{m.Name.Value.(hujson.Literal).String(), m.Name.StartOffset, &m.Value})
		}
	case *hujson.Array:
		for i := range c.Elements {
			list = append(list, item{nil, c.Elements[i].StartOffset, &c.Elements[i]})
		}
	}
	return list
}

// comma returns the offset of the comma that follows list[i], if one does.
func comma(list []item, i int) (int, bool) {
	v := list[i].value
	return v.EndOffset + len(v.AfterExtra), i < len(list)-1 || v.AfterExtra != nil
}

// gap returns the text between list[i] and what precedes it in the container.
func (d *Doc) gap(container *hujson.Value, list []item, i int) string {
	if i == 0 {
		return d.text[container.StartOffset+1 : list[0].start]
	}
	at, _ := comma(list, i-1)
	return d.text[at+1 : list[i].start]
}

func (d *Doc) blank(container *hujson.Value) bool {
	return Blank(d.text[container.StartOffset+1 : container.EndOffset-1])
}

// insert adds a last item to a container, laid out like its neighbours.
func (d *Doc) insert(container *hujson.Value, path []any, key string, value any) error {
	open, closing := container.StartOffset+1, container.EndOffset-1
	list := items(container)
	outer := d.indentAt(container.StartOffset)
	indent := outer + d.indentUnit()

	// The item goes after any comment, ahead of the closing bracket's line.
	at := len(strings.TrimRight(d.text[:closing], space))
	if end := strings.LastIndexByte(d.text[at:closing], '\n'); end >= 0 {
		at = len(strings.TrimRight(d.text[:at+end], "\r"))
	}
	head, tail := d.text[:at], d.text[at:]
	ownLine := strings.Contains(d.text[at:closing], "\n")

	switch {
	case d.blank(container):
		d.Blanks[Pointer(path...)] = d.text[open-1 : closing+1]
		ownLine = container == &d.root || strings.Contains(d.Source(), "\n")
		head, tail = d.text[:open], d.text[closing:]
		if ownLine {
			tail = d.newline() + outer + tail
		}
	case len(list) > 0:
		last := len(list) - 1
		if strings.Contains(d.gap(container, list, last), "\n") {
			ownLine, indent = true, d.indentAt(list[last].start)
		}
		if end, trailing := comma(list, last); trailing {
			tail = "," + tail
		} else {
			head = head[:end] + "," + head[end:]
		}
	}

	text, err := d.render(key, value, indent, ownLine)
	if err != nil {
		return err
	}
	if ownLine {
		head += d.newline() + indent
	} else if len(list) > 0 {
		head += " "
	}
	return d.set(head + text + tail)
}

// cut takes an item out of a container, with the white space and the comma
// that insert would have added for it.
func (d *Doc) cut(container, value *hujson.Value) error {
	list := items(container)
	i := slices.IndexFunc(list, func(it item) bool { return it.value == value })
	head, tail := strings.TrimRight(d.text[:list[i].start], " \t"), d.text[value.EndOffset:]

	at, followed := comma(list, i)
	if followed {
		tail = d.text[value.EndOffset:at] + d.text[at+1:]
	}
	// The line break may be all that keeps the rest of this line out of a comment.
	gap := strings.TrimRight(d.gap(container, list, i), space)
	restOfLine, _, _ := strings.Cut(tail, "\n")
	if Blank(restOfLine) || gap == "" || strings.HasSuffix(gap, "*/") {
		head = strings.TrimSuffix(strings.TrimSuffix(head, "\n"), "\r")
	}
	if !followed && i > 0 {
		at, _ = comma(list, i-1)
		head = head[:at] + head[at+1:]
	}
	return d.set(head + tail)
}

// render returns a value, after its key if it has one, for a line that starts
// with indent.
func (d *Doc) render(key string, value any, indent string, spread bool) (string, error) {
	var text strings.Builder
	if key != "" {
		text.WriteString(string(hujson.String(key)) + ": ")
	}
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	if spread {
		encoder.SetIndent(indent, d.indentUnit())
	}
	err := encoder.Encode(value)
	return strings.ReplaceAll(strings.TrimSuffix(text.String(), "\n"), "\n", d.newline()), err
}

func (d *Doc) newline() string {
	if strings.Contains(d.text, "\r\n") {
		return "\r\n"
	}
	return "\n"
}

// indentAt returns the indentation of the line that holds an offset.
func (d *Doc) indentAt(offset int) string {
	line := d.text[strings.LastIndexByte(d.text[:offset], '\n')+1 : offset]
	return line[:len(line)-len(strings.TrimLeft(line, " \t"))]
}

// indentUnit returns one level of the text's indentation.
func (d *Doc) indentUnit() string {
	for _, it := range slices.Backward(items(&d.root)) {
		if indent := d.indentAt(it.start); indent != "" {
			return indent
		}
	}
	return "  "
}
