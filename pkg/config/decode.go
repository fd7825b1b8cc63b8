package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"math"
	"net/url"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/bmatcuk/doublestar/v4"
	"github.com/tailscale/hujson"

	"github.com/guard/guard/internal/spelling"
)

// document is a JSONC text that is being checked against a shape.
type document struct {
	name     string
	data     []byte
	lines    map[string]int
	warnings []string
	// missing says that there is no such file.
	missing bool

	// Values are visited in order, so each line is counted once.
	offset, line int
}

// decode checks data against a shape and stores what it sets in into. Unknown
// keys and nulls set nothing.
func decode(name string, data []byte, shape *shape, into any) (document, error) {
	data = bytes.TrimPrefix(data, []byte("\ufeff"))
	if len(data) == 0 {
		return document{}, nil
	}
	if bytes.IndexByte(data, 0) >= 0 {
		return document{}, fmt.Errorf("%s:1: not UTF-8 text; save the file as UTF-8", name)
	}
	// The parser ends a comment only at a line feed.
	data = bytes.ReplaceAll(bytes.ReplaceAll(data, []byte("\r\n"), []byte("\n")), []byte("\r"), []byte("\n"))
	if bytes.Contains(data[bytes.LastIndexByte(data, '\n')+1:], []byte("//")) {
		data = append(data, '\n') // ends a comment on the last line
	}
	root, err := hujson.Parse(data)
	if err != nil {
		if _, blank := hujson.Parse(append([]byte("{}"), data...)); blank == nil {
			return document{}, nil // only comments
		}
		return document{}, fmt.Errorf("%s:%s", name, strings.TrimPrefix(err.Error(), "hujson: line "))
	}
	doc := document{name: name, data: data, lines: map[string]int{}, line: 1}
	if isNull(root) {
		return doc, nil
	}
	if err := doc.check(&root, shape, ""); err != nil {
		return document{}, err
	}
	root.Minimize()
	if err := store(root, reflect.ValueOf(into)); err != nil {
		return document{}, fmt.Errorf("%s: %w", name, err)
	}
	return doc, nil
}

// store puts a checked value in into, which is a pointer. An object is stored member by member: encoding/json would
// otherwise study the type of every setting in every hook, although a file sets only a few.
func store(v hujson.Value, into reflect.Value) error {
	members, isObject := v.Value.(*hujson.Object)
	target := into.Elem()
	isMap := target.Kind() == reflect.Map
	if !isObject || !isMap && target.Kind() != reflect.Struct {
		return json.Unmarshal(v.Pack(), into.Interface())
	}
	if isMap && target.IsNil() {
		target.Set(reflect.MakeMap(target.Type()))
	}
	for _, member := range members.Members {
		key := member.Name.Value.(hujson.Literal).String()
		place := placeFor(key, target)
		if !place.IsValid() {
			continue
		}
		if err := store(member.Value, place); err != nil {
			return fmt.Errorf("%s: %w", key, err)
		}
		if isMap {
			target.SetMapIndex(reflect.ValueOf(key).Convert(target.Type().Key()), place.Elem())
		}
	}
	return nil
}

// placeFor returns a pointer to a struct's field for key, if it has one, or to a new element for a map.
func placeFor(key string, target reflect.Value) reflect.Value {
	if target.Kind() == reflect.Map {
		return reflect.New(target.Type().Elem())
	}
	for i := range target.NumField() {
		if name, _, _ := strings.Cut(target.Type().Field(i).Tag.Get("json"), ","); name == key {
			return target.Field(i).Addr()
		}
	}
	return reflect.Value{}
}

func (d *document) lineOf(v *hujson.Value) int {
	d.line += bytes.Count(d.data[d.offset:v.StartOffset], []byte("\n"))
	d.offset = v.StartOffset
	return d.line
}

func (d *document) check(v *hujson.Value, s *shape, key string) error {
	line := d.lineOf(v)
	d.lines[key] = line
	var err error
	switch value := v.Value.(type) {
	case *hujson.Object:
		if s.kind == object || s.kind == dictionary {
			return d.checkMembers(value, s, key)
		}
	case *hujson.Array:
		if s.kind == list {
			for i := 0; i < len(value.Elements) && err == nil; i++ {
				err = d.check(&value.Elements[i], s.item, key+"["+strconv.Itoa(i)+"]")
			}
			return err
		}
	case hujson.Literal:
		if s.kind == name && value.Kind() == '"' && strings.Contains(value.String(), "\u00a0") {
			d.warnings = append(d.warnings, fmt.Sprintf("%s:%d: %s holds a no-break space, which matches no typed one", d.name, line, key))
		}
		var ok bool
		if v.Value, ok = s.normalize(value); ok {
			return nil
		}
	}
	if s.kind == anything {
		return nil
	}
	if key == "" {
		key = "the top level"
	}
	return fmt.Errorf("%s:%d: %s must be %s", d.name, line, key, s.want())
}

func (d *document) checkMembers(o *hujson.Object, s *shape, prefix string) error {
	start := d.line
	if prefix != "" {
		prefix += "."
	}
	kept := o.Members[:0]
	for _, member := range o.Members {
		name := member.Name.Value.(hujson.Literal).String()
		key, line := prefix+name, d.lineOf(&member.Name)
		field := s.field(name)
		switch first, repeated := d.lines[key]; {
		case field == nil:
			d.warnings = append(d.warnings, fmt.Sprintf("%s:%d: %s", d.name, line, s.unknown(prefix, name)))
			continue
		case repeated:
			return fmt.Errorf("%s:%d: %s is already set on line %d; keep one", d.name, line, key, first)
		case isNull(member.Value) && field.kind != anything:
			continue
		}
		if err := d.check(&member.Value, field, key); err != nil {
			return err
		}
		kept = append(kept, member)
	}
	o.Members = kept
	for _, field := range s.fields {
		if field.required && d.lines[prefix+field.key] == 0 && (field.unless == "" || d.lines[prefix+field.unless] == 0) {
			return fmt.Errorf("%s:%d: %s%s is missing", d.name, start, prefix, field.key)
		}
	}
	return nil
}

func isNull(v hujson.Value) bool { return v.Value.Kind() == 'n' }

func (s *shape) field(key string) *shape {
	if s.kind == dictionary {
		return s.item
	}
	for i := range s.fields {
		if s.fields[i].key == key {
			return &s.fields[i]
		}
	}
	return nil
}

// unknown words the warning about a key that s does not have.
func (s *shape) unknown(prefix, name string) string {
	// Only a project's file lacks keys that the user's has.
	if shapeOf(prefix+name) != nil {
		return fmt.Sprintf("%q is ignored: it can only be set in the user's config file", prefix+name)
	}
	keys := make([]string, len(s.fields))
	for i, field := range s.fields {
		keys[i] = field.key
	}
	return fmt.Sprintf("unknown key %q is ignored; did you mean %q?", prefix+name, prefix+spelling.Nearest(name, keys))
}

// normalize reports whether a literal fits s, and spells whole numbers such
// as 4e4 the way that Go's decoder wants them.
func (s *shape) normalize(literal hujson.Literal) (hujson.Literal, bool) {
	switch literal.Kind() {
	case 't', 'f':
		return literal, s.kind == boolean
	case '0':
		n := literal.Float()
		if s.admitsNumber(n) && n == math.Trunc(n) {
			return hujson.Int(int64(n)), true
		}
		return literal, s.admitsNumber(n)
	case '"':
		return literal, s.admits(literal.String())
	}
	return literal, false
}

func (s *shape) admitsNumber(n float64) bool {
	whole := (s.kind == integer || s.kind == limit) && n == math.Trunc(n)
	return (whole || s.kind == dollars || s.kind == dollarLimit) && n >= float64(s.min) && n <= 1e12
}

func (s *shape) admits(value string) bool {
	switch s.kind {
	case text:
		return true
	case name:
		return strings.TrimSpace(value) != ""
	case limit, dollarLimit:
		return value == "Infinity"
	case timeLimit:
		length, err := time.ParseDuration(value)
		return value == "Infinity" || err == nil && length > 0
	case enum:
		return slices.Contains(s.values, value)
	case pathGlob:
		return value != "" && doublestar.ValidatePattern(value)
	case address:
		u, err := url.Parse(value)
		return err == nil && (u.Scheme == "http" || u.Scheme == "https") && u.Host != ""
	case variable:
		return strings.Trim(value, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_") == ""
	}
	return false
}

func (s *shape) want() string {
	switch s.kind {
	case object, dictionary:
		return "an object"
	case list:
		return "a list"
	case boolean:
		return "true or false"
	case integer:
		return fmt.Sprintf("a whole number of at least %d", s.min)
	case limit:
		return fmt.Sprintf(`a whole number of at least %d, or "Infinity"`, s.min)
	case dollars:
		return "a number of dollars"
	case dollarLimit:
		return `a number of dollars, or "Infinity"`
	case timeLimit:
		return `a duration such as "8h" or "90m", or "Infinity"`
	case enum:
		return "one of " + strings.Join(s.values, ", ")
	case name:
		return "a string that is not empty"
	case pathGlob:
		return "a path or a glob whose brackets and braces pair"
	case address:
		return "an http or https URL"
	case variable:
		return "the name of an environment variable"
	}
	return "a string"
}
