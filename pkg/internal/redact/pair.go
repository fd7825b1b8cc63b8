package redact

import "strings"

var pairedValue = rule{
	id:         "pair",
	keywords:   []string{"value"},
	worthwhile: mayBePaired,
	match:      matchName,
	hits: []string{
		`[{"name":"DB_PASSWORD","value":"«hunter2»"},{"name":"PORT","value":"5432"}]`,
		`{"Name": "/prod/db/password", "Type": "SecureString", "Value": "«hunter2»"}`,
		`{"db_password": {"sensitive": true, "type": "string", "value": "«hunter2»"}}`,
		`{"name": "Authorization", "value": "Basic «ZGV2Omh1bnRlcjI=»"}`,
		"- name: API_KEY\n  value: «abc123»\n- name: REGION\n  value: eu-west-1",
		"name  = \"DB_PASSWORD\"\nvalue = \"«hunter2»\"",
		`<add key="ApiKey" value="«abc123»" /><add key="Mode" value="fast" />`,
		"<name>db.password</name>\n<value>«hunter2»</value>",
		`<property name="db.password">«hunter2»</property>`,
		"<key>Password</key>\n\t<string>«hunter2»</string>",
		`ParameterKey=DBPassword,ParameterValue=«hunter2» ParameterKey=Size,ParameterValue=small`,

		// Behind a margin.
		"2:  - name: DB_PASSWORD\n3-    value: «hunter2»\n4-  - name: MODE\n5-    value: fast",
		"keys/names.yaml:  - name: DB_PASSWORD\nkeys/names.yaml-    value: «hunter2»",
		"k.yaml:8:  - name: DB_PASSWORD\nk.yaml-9-    value: «hunter2»",
		"k.yaml:  - name: DB_PASSWORD\nk.yaml-    value: |\nk.yaml-      «hunter2»",
		"   - name: DB_PASSWORD\n-    value: «old-key1»\n+    value: «new-key2»\n   - name: MODE\n-    value: slow\n+    value: fast",
		"   \"name\": \"API_KEY\",\n-  \"value\": \"«abc123»\"\n+  \"value\": \"«def456»\"",

		// The value first.
		`[{"value":"«hunter2»","name":"DB_PASSWORD"},{"value":"5432","name":"PORT"}]`,
		"{\n  \"Type\": \"SecureString\",\n  \"Value\": \"«……………»\",\n  \"Version\": 2,\n  \"Name\": \"/prod/db/password\"\n}",
		"- value: fast\n  name: MODE\n- value: «two words» # old\n  name: DB_PASSWORD\n- value: slow\n  name: PACE",
		"- value: |\n    «hunter2»\n  name: DB_PASSWORD",
		"- {value: «hunter22», name: DB_PASSWORD}",
		"9-  - value: «hunter2»\n10:    name: DB_PASSWORD",
		"k.yaml-- value: «hunter2»\nk.yaml:  name: DB_PASSWORD",
		"-  - value: «old1»\n+  - value: «new2»\n     name: DB_PASSWORD",
		`<add value="«abc123»" key="ApiKey" />`,
	},
	misses: []string{
		"- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password\n- name: MODE\n  value: fast",
		`[{"name":"DB_PASSWORD"},{"value":"fast"}]`,
		`<input name="password" value={password} /><input value="Log in">`,
		"2:  - name: DB_PASSWORD\n3-  - value: fast",
		"2:  - name: DB_PASSWORD\n--\n9-    value: fast",
		`[{"value":"fast"},{"name":"DB_PASSWORD"}]`,
		"- value: fast\n- name: DB_PASSWORD",
		"mode:\n  value: fast\nref:\n  name: db-password",
		"Name: MODE\nValue: fast\nName: DB_PASSWORD",
		`{value: "abc123", name: "short password"}`,
	},
}

// A label is a secret's name in a record such as {"name": "DB_PASSWORD", "value": "…"}. The scanner keeps it until it meets the
// field called "value".
type label struct {
	grade grade
	end   int
}

// followsLabel reports whether f is the value of a field called "name" or "key".
func (sc *scanner) followsLabel(f field) bool {
	before := sc.before(f.Start)
	joint := tail(before, func(c byte) bool { return isOneOf(c, " \"'=:>") })
	return strings.ContainsAny(joint, "=:>") && isLabelKey(strings.TrimSuffix(before, joint))
}

func (sc *scanner) noteLabel(f field) {
	if !sc.followsLabel(f) {
		return
	}
	sc.label = label{labelGrade(f.name, f.grade), f.End}
	if text := sc.after(f.End); f.quote != 0 && byteAt(text, 0) == '>' { // <property name="password">…</property>
		if end := strings.Index(text, "</"); end > 0 && !strings.ContainsAny(text[:end], "<\n") && !isLabel(text[1:end], f.name) {
			sc.literal(f, Span{f.End + 1, f.End + end})
		}
	}
	if strings.HasPrefix(sc.text[f.End:], "</key>") { // a property list
		if tag := skip(sc.text, f.End+len("</key>"), isSpace); strings.HasPrefix(sc.text[tag:], "<string>") {
			sc.element(field{Span: Span{tag + 1, tag + len("<string")}, name: "string", grade: f.grade})
		}
	}
}

// recordReach is how far apart a label and its value may be, margins included.
const recordReach = 4 * reach

// labelledGrade returns the grade of the label in the same record as f, a field called "value".
func (sc *scanner) labelledGrade(f field) grade {
	g := sc.labelBefore(f)
	if g == ordinary {
		return sc.labelAfter(f)
	}
	if line := sc.lineAt(f.Start); sc.isRemoved(line) {
		sc.label = label{g, line.End} // the new value is still to come
	}
	return g
}

// labelBefore uses up the waiting label, and returns its grade if it is in f's record.
func (sc *scanner) labelBefore(f field) grade {
	l := sc.label
	sc.label = label{}
	if l.grade == ordinary || l.end > f.Start || f.Start-l.end > recordReach {
		return ordinary
	}
	between := strings.ToLower(strings.Replace(sc.withoutMargins(Span{l.end, f.Start}), "</name>", "", 1))
	return pick(len(between) <= reach && !containsAnyOf(between, "}", "{", "/>", "name", "key", "- ", "\n\n", "\n--\n"), l.grade)
}

// labelGrade returns the grade that a label of the given name and grade gives to its value.
func labelGrade(name string, g grade) grade {
	if g == likely && isVariable(name) {
		return certain
	}
	return g
}

func isLabelKey(key string) bool { return hasSuffixFold(key, "name") || hasSuffixFold(key, "key") }

// mayBePaired reports whether a label waits for the word "value", or may follow it.
func mayBePaired(sc *scanner, keyword Span) bool {
	sign := keyword.End
	if isQuote(sc.at(sign)) {
		sign++
	}
	return sc.label.grade != ordinary || isOneOf(sc.pastBlanks(sign), ":=")
}
