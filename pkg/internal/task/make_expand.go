package task

import (
	"path"
	"slices"
	"strconv"
	"strings"
)

// An expanded text marks what only a run would tell. A mark has no spaces, so that functions take it for one word.
const (
	// unset comes before the name of a variable that only the environment could give.
	unset = "\x01"
	// unsettled comes before the index of a command whose output stands here, or before nothing for any other value.
	unsettled = "\x02"
	markEnd   = "\x03"
)

// replaceMarks returns text with each mark of one kind replaced by what fill makes of its inside.
func replaceMarks(text, kind string, fill func(string) string) string {
	pieces := strings.Split(text, kind)
	for i := 1; i < len(pieces); i++ {
		inside, rest, _ := strings.Cut(pieces[i], markEnd)
		pieces[i] = fill(inside) + rest
	}
	return strings.Join(pieces, "")
}

// withoutUnset takes the variables that are not set to be empty, for a choice that make itself makes.
func (m *makefile) withoutUnset(text string) string {
	return replaceMarks(text, unset, func(name string) string {
		m.gap("the environment may set " + name)
		return ""
	})
}

func (m *makefile) settled(text string) string {
	return replaceMarks(m.withoutUnset(text), unsettled, func(string) string { return "" })
}

// forShell turns the marks into shell code that means the same.
func (m *makefile) forShell(text string) string {
	text = replaceMarks(text, unset, func(name string) string { return "${" + name + "}" })
	return replaceMarks(text, unsettled, func(index string) string {
		if i, err := strconv.Atoi(index); err == nil && i >= 0 && i < len(m.commands) && m.spend(len(m.commands[i])) {
			return "$( " + m.commands[i] + " )"
		}
		return m.unknown("a function of make")
	})
}

// shell adds a command that make runs for its output, and returns the mark that stands for that.
func (m *makefile) shell(command string) string {
	command = strings.TrimSpace(m.forShell(command))
	if command == "pwd" {
		return m.dir
	}
	at := slices.Index(m.commands, command)
	if at < 0 && m.spend(len(m.commands)) {
		at, m.commands = len(m.commands), append(m.commands, command)
		m.output(m.file, m.line, m.dir, command)
	}
	return unsettled + strconv.Itoa(at) + markEnd
}

func (m *makefile) variable(name string) (makeVariable, bool) {
	if v := m.vars[name]; v.fixed {
		return v, true
	}
	for _, vars := range slices.Backward(m.scope) {
		if v, ok := vars[name]; ok {
			return v, true
		}
	}
	if v, ok := m.vars[name]; ok {
		return v, true
	}
	text, ok := m.Env[name]
	return makeVariable{text: text, simple: true}, ok
}

func (m *makefile) value(name string) string {
	switch v, defined := m.variable(name); {
	case v.simple && defined:
		return v.text
	case defined:
		return m.expand(v.text)
	case len(name) == 2 && in(name[:1], "@ < ^ *") && name[1] == 'D':
		return path.Dir(m.value(name[:1]))
	case len(name) == 2 && in(name[:1], "@ < ^ *") && name[1] == 'F':
		return path.Base(m.value(name[:1]))
	case name == "" || name[0] <= '9' || strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }):
		return ""
	}
	return unset + name + markEnd
}

func (m *makefile) expand(text string) string {
	if !strings.Contains(text, "$") {
		return text
	}
	if m.depth >= MaxDepth || !m.spend(len(text)) {
		m.gap("a variable of the Makefile nests too deep")
		return unsettled + markEnd
	}
	m.depth++
	var expanded strings.Builder
	for text != "" {
		before, rest, _ := strings.Cut(text, "$")
		piece := ""
		switch {
		case rest == "":
		case rest[0] == '$':
			piece, rest = "$", rest[1:]
		case rest[0] == '(' || rest[0] == '{':
			end := closing(rest)
			piece, rest = m.reference(rest[1:end]), rest[min(end+1, len(rest)):]
		default:
			piece, rest = m.value(rest[:1]), rest[1:]
		}
		if !m.spend(len(piece)) {
			piece = unsettled + markEnd
		}
		expanded.WriteString(before + piece)
		text = rest
	}
	m.depth--
	return expanded.String()
}

// closing returns the index of the bracket that closes the one at the start of text, or its length.
func closing(text string) int {
	end, depth := byte(')'), 0
	if text[0] == '{' {
		end = '}'
	}
	for i := range len(text) {
		switch text[i] {
		case text[0]:
			depth++
		case end:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return len(text)
}

// reference returns the value of what stands between $( and ).
func (m *makefile) reference(inside string) string {
	if at := strings.IndexAny(inside, " \t"); at > 0 && !strings.ContainsAny(inside[:at], "$:") {
		return m.function(inside[:at], strings.TrimLeft(inside[at:], " \t"))
	}
	name, change, _ := strings.Cut(m.expand(inside), ":")
	from, to, substitutes := strings.Cut(change, "=")
	if !substitutes {
		return m.value(m.withoutUnset(name))
	}
	if !strings.Contains(from, "%") {
		from, to = "%"+from, "%"+to
	}
	return m.textFunction("patsubst", []string{from, to, m.value(name)})
}

// function evaluates the functions that choose which of their arguments to expand, and hands on the rest.
func (m *makefile) function(name, rest string) string {
	var args []string
	for text := rest; ; {
		comma := indexOutside(text, ",")
		if comma < 0 || len(args) == 2 && name != "call" && name != "or" && name != "and" {
			args = append(args, text, "", "")
			break
		}
		args, text = append(args, text[:comma]), text[comma+1:]
	}
	switch name {
	case "shell":
		return m.shell(m.expand(rest))
	case "eval":
		m.read(m.file, m.line, m.expand(rest))
		return ""
	case "info", "warning", "error":
		m.expand(rest)
		return ""
	case "if":
		switch test := strings.TrimSpace(m.withoutUnset(m.expand(args[0]))); {
		case test == "":
			return m.expand(args[2])
		case strings.Contains(test, unsettled):
			m.gap("a condition depends on a command's output")
		}
		return m.expand(args[1])
	case "or", "and":
		last := ""
		for _, arg := range args[:len(args)-2] {
			if last = strings.TrimSpace(m.withoutUnset(m.expand(arg))); (last != "") == (name == "or") {
				break
			}
		}
		return last
	case "foreach":
		return m.eachWord(m.expand(args[1]), func(word string) string {
			return m.expandWith(map[string]makeVariable{strings.TrimSpace(args[0]): {text: word, simple: true}}, args[2])
		})
	}
	vars := map[string]makeVariable{}
	for i := range args {
		args[i] = m.expand(args[i])
		vars[strconv.Itoa(i)] = makeVariable{text: args[i], simple: true}
	}
	if name == "call" {
		return m.expandWith(vars, "$("+strings.TrimSpace(args[0])+")")
	}
	return m.textFunction(name, args)
}

func (m *makefile) expandWith(vars map[string]makeVariable, text string) string {
	m.scope = append(m.scope, vars)
	text = m.expand(text)
	m.scope = m.scope[:len(m.scope)-1]
	return text
}

func (m *makefile) eachWord(text string, change func(string) string) string {
	var words []string
	for word := range strings.FieldsSeq(text) {
		if m.work > MaxWork {
			return unsettled + markEnd
		}
		if word = change(word); m.spend(len(word)) && word != "" {
			words = append(words, word)
		}
	}
	return strings.Join(words, " ")
}

func (m *makefile) textFunction(name string, args []string) string {
	first, words := strings.TrimSpace(args[0]), strings.Fields(args[0])
	switch name {
	case "strip", "sort":
		return strings.Join(words, " ")
	case "firstword":
		return strings.Join(words[:min(1, len(words))], "")
	case "lastword":
		return strings.Join(words[max(len(words)-1, 0):], "")
	case "addprefix":
		return m.eachWord(m.withoutUnset(args[1]), func(word string) string { return first + word })
	case "addsuffix":
		return m.eachWord(m.withoutUnset(args[1]), func(word string) string { return word + first })
	}
	// The rest look inside their arguments, which they cannot do for a command's output.
	if strings.Contains(strings.Join(args, ""), unsettled) {
		return unsettled + markEnd
	}
	switch name {
	case "subst":
		if args[0] != "" && m.spend(strings.Count(args[2], args[0])*len(args[1])) {
			return strings.ReplaceAll(args[2], args[0], args[1])
		}
	case "patsubst":
		return m.eachWord(args[2], func(word string) string {
			if stem, ok := matchStem(first, word); ok {
				return strings.Replace(strings.TrimSpace(args[1]), "%", stem, 1)
			}
			return word
		})
	case "findstring":
		if !strings.Contains(m.withoutUnset(args[1]), first) {
			first = ""
		}
		return first
	case "filter", "filter-out":
		return m.eachWord(m.withoutUnset(args[1]), func(word string) string {
			matches := func(pattern string) bool { _, ok := matchStem(pattern, word); return ok }
			if !m.spend(len(words)) || slices.ContainsFunc(words, matches) != (name == "filter") {
				return ""
			}
			return word
		})
	case "dir", "notdir", "basename", "abspath", "realpath", "wildcard":
		return m.eachWord(first, func(word string) string { return m.pathFunction(name, word) })
	}
	return unsettled + markEnd
}

func (m *makefile) pathFunction(name, file string) string {
	switch dir, base := path.Split(file); {
	case name == "notdir":
		return base
	case name == "basename":
		return strings.TrimSuffix(file, path.Ext(file))
	case name == "dir" && dir == "":
		return "./"
	case name == "dir":
		return dir
	case strings.Contains(file, unset):
		return unsettled + markEnd
	case name == "wildcard":
		found := m.glob(m.dir, file)
		for i := range found {
			found[i] = strings.TrimPrefix(found[i], m.dir+"/")
		}
		return strings.Join(found, " ")
	}
	return join(m.dir, file)
}
