package task

import (
	"strings"

	"github.com/pelletier/go-toml/v2/unstable"
	"github.com/tailscale/hujson"
)

// node is a value of a JSON, TOML or YAML file, with its line. A nil node is a value that is absent, and has all the methods.
type node struct {
	// key is the node's name in the table that holds it.
	key  string
	line int
	// text is the value of a scalar, and children are the items of a list or a table.
	text     string
	children []*node
	// index is nil unless the node is a table.
	index map[string]*node
}

func newTable(line int) *node { return &node{line: line, index: map[string]*node{}} }

func (n *node) put(key string, child *node) {
	child.key, n.index[key], n.children = key, child, append(n.children, child)
}

func (n *node) isTable() bool { return n != nil && n.index != nil }

func (n *node) get(key string) *node {
	if n == nil {
		return nil
	}
	return n.index[key]
}

func (n *node) all() []*node {
	if n == nil {
		return nil
	}
	return n.children
}

func (n *node) string() string {
	if n == nil {
		return ""
	}
	return n.text
}

// list returns a list's items, or any other value as the only item.
func (n *node) list() []*node {
	if n.isTable() || n.string() != "" {
		return []*node{n}
	}
	return n.all()
}

func (n *node) strings() (texts []string) {
	for _, item := range n.list() {
		if item.text != "" {
			texts = append(texts, item.text)
		}
	}
	return texts
}

// lineCounter turns offsets that never fall into line numbers.
type lineCounter struct {
	text          string
	offset, lines int
}

func (c *lineCounter) at(offset int) int {
	if offset > c.offset && offset <= len(c.text) {
		c.lines, c.offset = c.lines+strings.Count(c.text[c.offset:offset], "\n"), offset
	}
	return c.lines + 1
}

// parseJSON returns nil for text that does not parse.
func parseJSON(text string) *node {
	if text == "" { // a missing file is common, and the parser's error is slow to make
		return nil
	}
	value, err := hujson.Parse([]byte(text))
	if err != nil {
		return nil
	}
	return fromJSON(value, &lineCounter{text: text})
}

func fromJSON(value hujson.Value, lines *lineCounter) *node {
	n := &node{line: lines.at(value.StartOffset)}
	switch v := value.Value.(type) {
	case hujson.Literal:
		n.text = jsonText(v)
	case *hujson.Array:
		for _, element := range v.Elements {
			n.children = append(n.children, fromJSON(element, lines))
		}
	case *hujson.Object:
		n.index = make(map[string]*node, len(v.Members))
		for _, member := range v.Members {
			name, _ := member.Name.Value.(hujson.Literal)
			n.put(jsonText(name), fromJSON(member.Value, lines))
		}
	}
	return n
}

func jsonText(literal hujson.Literal) string {
	if text := string(literal); !strings.Contains(text, `\`) { // decoding costs more than all the rest
		return strings.Trim(text, `"`)
	}
	return literal.String()
}

// parseTOML returns nil for text that does not parse.
func parseTOML(text string) *node {
	var parser unstable.Parser
	parser.Reset([]byte(text))
	root, lines := newTable(1), &lineCounter{text: text}
	for table := root; parser.NextExpression(); {
		if expression := parser.Expression(); expression.Kind == unstable.KeyValue {
			putTOML(table, expression, lines)
		} else {
			table = root
			for keys := expression.Key(); keys.Next(); {
				table = table.table(string(keys.Node().Data))
			}
		}
	}
	if parser.Error() != nil {
		return nil
	}
	return root
}

// table returns the table under key, making it if need be.
func (n *node) table(key string) *node {
	if !n.get(key).isTable() {
		n.put(key, newTable(n.line))
	}
	return n.get(key)
}

func putTOML(table *node, pair *unstable.Node, lines *lineCounter) {
	for keys := pair.Key(); keys.Next(); {
		lines.at(int(keys.Node().Raw.Offset))
		if key := string(keys.Node().Data); keys.IsLast() {
			table.put(key, fromTOML(pair.Value(), lines))
		} else {
			table = table.table(key)
		}
	}
}

func fromTOML(value *unstable.Node, lines *lineCounter) *node {
	n := &node{line: lines.at(int(value.Raw.Offset))}
	switch items := value.Children(); value.Kind {
	case unstable.Array:
		for items.Next() {
			n.children = append(n.children, fromTOML(items.Node(), lines))
		}
	case unstable.InlineTable:
		for n.index = map[string]*node{}; items.Next(); {
			putTOML(n, items.Node(), lines)
		}
	default:
		n.text = string(value.Data)
		if raw := lines.text[value.Raw.Offset:]; strings.HasPrefix(raw, "\"\"\"\n") || strings.HasPrefix(raw, "'''\n") {
			n.line++ // TOML drops that first line break
		}
	}
	return n
}
