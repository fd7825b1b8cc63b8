package redact

import "strings"

// A Secret's values have any names, and kubectl prints its kind below them. So
// the first sight of the kind starts one pass over the whole text's structure.
var kubernetesSecret = rule{
	id:       "kubernetes",
	keywords: []string{"kind: Secret"},
	match: func(sc *scanner, _ Span) {
		if !sc.yamlRead {
			sc.yamlRead = true
			sc.yamlSecrets()
		}
	},
	hits: []string{
		"apiVersion: v1\ndata:\n  url: «cG9zdGdyZXM=»\n  user: «YXBw»\nkind: Secret\nmetadata:\n  name: db\ntype: Opaque",
		"kind: Secret\nstringData:\n  config: |\n    «a: 1\n    b: 2»\n  dsn: \"«app/x»\"\n---\nkind: ConfigMap\ndata:\n  mode: fast",
		"items:\n- data:\n    mode: fast\n  kind: ConfigMap\n- data:\n    url: «cG9zdGdyZXM=»\n  kind: Secret\nkind: List",
		" kind: Secret\n data:\n-  url: «b2xk»\n+  url: «bmV3»\n type: Opaque",
		`{"items":[{"data":{"mode":"fast"},"kind":"ConfigMap"},` +
			`{"data":{"url":"«cG9zdGdyZXM=»"},"kind":"Secret","metadata":{"name":"db"}}]}`,
	},
	misses: []string{
		"kind: SecretStore\ndata:\n  mode: fast",
		"kind: Secret\ndata:\n  url: {{ .Values.url | b64enc }}",
		"kind: ConfigMap\ndata:\n  mode: fast\nref:\n  kind: Secret",
	},
}

// A mapping is a YAML mapping or JSON object that has not ended yet.
type mapping struct {
	indent   int
	key      string // the last one read
	isSecret bool
	data     []Span
}

type mappings []mapping

// note records the value of the innermost mapping's last key.
func (open mappings) note(sc *scanner, value Span) {
	n := len(open)
	if open[n-1].key == "kind" && sc.slice(value) == "Secret" {
		open[n-1].isSecret = true
	}
	if open.inData() {
		open[n-2].data = append(open[n-2].data, value)
	}
}

func (open mappings) inData() bool {
	return len(open) > 1 && (open[len(open)-2].key == "data" || open[len(open)-2].key == "stringData")
}

// closeFrom ends the mappings from the n-th inwards, and redacts the Secrets among them.
func (open mappings) closeFrom(sc *scanner, n int) mappings {
	for _, m := range open[n:] {
		for _, value := range m.data {
			if text := sc.slice(value); m.isSecret && text != "" && text[0] != '<' && !isReference(clip(text, reach)) {
				sc.add(value)
			}
		}
	}
	return open[:n]
}

func (sc *scanner) yamlSecrets() {
	var open mappings
	for line := sc.lineAt(0); line.Start < len(sc.text); line = sc.lineAfter(line) {
		content, indent := sc.content(line)
		indent += signWidth(sc.slice(line))
		text, isItem := strings.CutPrefix(sc.slice(content), "- ")
		if isItem {
			indent += len("- ")
		}
		key, rest, isPair := strings.Cut(text, ":")
		if strings.HasPrefix(text, "---") {
			open = open.closeFrom(sc, 0)
		}
		if !isPair || !all(strings.Trim(key, `"'`), isName) {
			continue
		}
		n := len(open)
		for n > 0 && (open[n-1].indent > indent || isItem && open[n-1].indent == indent) {
			n--
		}
		if open = open.closeFrom(sc, n); n == 0 || open[n-1].indent < indent {
			open = append(open, mapping{indent: indent})
		}
		open[len(open)-1].key = key
		rest = strings.TrimLeft(rest, blanks)
		rest = rest[propertiesSize(rest):]
		value := Span{content.End - len(rest), content.End - len(rest) + lineValueSize(rest)}
		if isQuote(byteAt(rest, 0)) {
			value = Span{value.Start + 1, closingQuote(sc.text[:content.End], value.Start+1, rest[0])}
		} else if isBlockHeader(rest) && open.inData() {
			value = sc.block(line, indent)
			line = sc.lineAt(value.End)
		}
		open.note(sc, value)
	}
	open.closeFrom(sc, 0)
}

// quotedKind starts the pass over JSON when a string is the kind of a Secret.
func (sc *scanner) quotedKind(content Span) {
	if sc.jsonRead || sc.slice(content) != "Secret" || !strings.HasSuffix(strings.TrimRight(sc.before(content.Start), `": `), "kind") {
		return
	}
	sc.jsonRead = true
	var open mappings
	for i := 0; i < len(sc.text); i++ {
		switch sc.text[i] {
		case '{':
			if len(open) == reach {
				return
			}
			open = append(open, mapping{})
		case '}':
			open = open.closeFrom(sc, max(len(open)-1, 0))
		case '"':
			value := Span{i + 1, closingQuote(sc.text, i+1, '"')}
			if i = value.End; len(open) == 0 {
				continue
			}
			if sc.at(skip(sc.text, i+1, isSpace)) == ':' {
				open[len(open)-1].key = sc.slice(value)
			} else {
				open.note(sc, value)
			}
		}
	}
	open.closeFrom(sc, 0)
}
