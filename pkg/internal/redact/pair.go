package redact

import "strings"

var pairedValue = rule{
	id:         "pair",
	keywords:   []string{"value"},
	worthwhile: func(sc *scanner, _ Span) bool { return sc.label.grade != ordinary },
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
	},
	misses: []string{
		"- name: DB_PASSWORD\n  valueFrom:\n    secretKeyRef:\n      name: db\n      key: password\n- name: MODE\n  value: fast",
		`[{"name":"DB_PASSWORD"},{"value":"fast"}]`,
		`<input name="password" value={password} /><input value="Log in">`,
	},
}

// A label is a secret's name that waits for a field called "value".
type label struct {
	grade grade
	end   int
}

// followsLabel reports whether f is the value of a field called "name" or "key".
func (sc *scanner) followsLabel(f field) bool {
	before := sc.before(f.Start)
	joint := tail(before, func(c byte) bool { return isOneOf(c, " \"'=:>") })
	before = before[:len(before)-len(joint)]
	return strings.ContainsAny(joint, "=:>") && (hasSuffixFold(before, "name") || hasSuffixFold(before, "key"))
}

func (sc *scanner) noteLabel(f field) {
	if !sc.followsLabel(f) {
		return
	}
	sc.label = label{f.grade, f.End}
	if isVariable(f.name) && f.grade == likely {
		sc.label.grade = certain
	}
	if text := sc.after(f.End); f.quote != 0 && byteAt(text, 0) == '>' { // <property name="password">…</property>
		if end := strings.Index(text, "</"); end > 0 && !strings.ContainsAny(text[:end], "<\n") && !isLabel(text[1:end], f.name) {
			sc.literal(f, Span{f.End + 1, f.End + end})
		}
	}
	if rest, isPlist := strings.CutPrefix(sc.text[f.End:], "</key>"); isPlist {
		start := len(sc.text) - len(rest) + skip(rest, 0, isSpace) + len("<")
		if strings.HasPrefix(sc.text[start-1:], "<string>") {
			sc.element(field{Span: Span{start, start + len("string")}, name: "string", grade: f.grade})
		}
	}
}

// labelledGrade returns the grade of the label in the same record as f, a field called "value".
func (sc *scanner) labelledGrade(f field) grade {
	l := sc.label
	sc.label = label{}
	if l.end > f.Start || f.Start-l.end > reach {
		return ordinary
	}
	between := strings.ToLower(strings.Replace(sc.text[l.end:f.Start], "</name>", "", 1))
	for _, boundary := range [...]string{"}", "{", "/>", "name", "key", "- ", "\n\n"} {
		if strings.Contains(between, boundary) {
			return ordinary
		}
	}
	return l.grade
}
