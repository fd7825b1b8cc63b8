package task

import (
	"cmp"
	"path"
	"strings"
)

// justTokens splits a line of a justfile, up to its comment. open says that a string or a bracket is not closed.
func justTokens(text string) (tokens []string, open bool) {
	depth := 0
	for {
		if text = strings.TrimLeft(text, " \t\n\\"); text == "" {
			return tokens, depth > 0
		}
		size := 1
		switch c := text[0]; {
		case c == '#':
			_, text, _ = strings.Cut(text, "\n")
			continue
		case c == '"' || c == '\'' || c == '`':
			if size = quotedSize(text); size < 0 {
				return tokens, true
			}
		case len(text) > 1 && in(text[:2], ":= == != =~ && ||"):
			size = 2
		case isNameRune(rune(c)) || c == '@' || c == '$':
			for size < len(text) && (isNameRune(rune(text[size])) || strings.ContainsAny(text[size:size+1], "-?") ||
				strings.HasPrefix(text[size:], "::") || strings.HasPrefix(text[size-1:], "::")) {
				size++
			}
		case c == '(' || c == '{' || c == '[':
			depth++
		case c == ')' || c == '}' || c == ']':
			depth--
		}
		tokens, text = append(tokens, text[:size]), text[size:]
	}
}

// quotedSize returns the length of the string that text starts with, or -1 if it does not end.
func quotedSize(text string) int {
	quote := text[:1]
	if triple := strings.Repeat(quote, 3); strings.HasPrefix(text, triple) {
		quote = triple
	}
	for i := len(quote); i < len(text); i++ {
		if strings.HasPrefix(text[i:], quote) {
			return i + len(quote)
		}
		if text[i] == '\\' && quote[0] == '"' {
			i++
		}
	}
	return -1
}

// justExpression evaluates tokens to shell code. What only a run would tell has a $ in it.
type justExpression struct {
	*justfile
	tokens []string
	scope  map[string]string
	place  recipeLine
}

func (j *justfile) evaluate(at recipeLine, scope map[string]string) string {
	tokens, _ := justTokens(at.text)
	return (&justExpression{j, tokens, scope, at}).value()
}

func (j *justfile) variable(name string) string {
	v, defined := j.vars[name]
	if !defined {
		return j.unknown(name)
	}
	if !v.evaluated {
		delete(j.vars, name) // it may refer to itself
		v.text, v.evaluated = j.evaluate(v.recipeLine, nil), true
		j.vars[name] = v
	}
	return v.text
}

func (e *justExpression) next() (token string) {
	if len(e.tokens) > 0 {
		token, e.tokens = e.tokens[0], e.tokens[1:]
	}
	return token
}

func (e *justExpression) take(token string) bool {
	return len(e.tokens) > 0 && e.tokens[0] == token && e.next() != ""
}

func (e *justExpression) value() string {
	text := ""
	if len(e.tokens) == 0 || e.tokens[0] != "/" {
		text = e.operand()
	}
	for e.spend(len(text)) {
		switch {
		case e.take("+"):
			text += e.operand()
		case e.take("/"):
			text += "/" + e.operand()
		case e.take("||"):
			text = cmp.Or(text, e.operand())
		default:
			return text
		}
	}
	e.tokens = nil
	return ""
}

func (e *justExpression) operand() string {
	token := e.next()
	e.depth++
	defer func() { e.depth-- }()
	if token == "" || e.depth > MaxDepth {
		e.tokens = nil
		return e.unknown("an expression")
	}
	switch value, isLocal := e.scope[token]; {
	case token[0] == '`':
		return e.output(cmp.Or(e.place.file, e.file), e.place.line, e.dir, strings.TrimSpace(strings.Trim(token, "`")))
	case token[0] == '\'':
		return strings.Trim(token, "'")
	case token[0] == '"':
		inside := strings.TrimSuffix(strings.TrimLeft(token[:len(token)-1], `"`), `""`)
		return strings.NewReplacer(`\"`, `"`, `\n`, "\n", `\\`, `\`).Replace(inside)
	case token == "(" || token == "{":
		value = e.value()
		e.next()
		return value
	case token == "if":
		return e.choice()
	case e.take("("):
		var args []string
		for len(e.tokens) > 0 && !e.take(")") {
			args = append(args, e.value())
			e.take(",")
		}
		return e.function(token, append(args, "", ""))
	case isLocal:
		return value
	}
	return e.variable(token)
}

func (e *justExpression) choice() string {
	left, operator, right, yes := e.value(), e.next(), e.value(), e.operand()
	e.take("else")
	switch no := e.operand(); {
	case yes == no:
	case strings.Contains(left+right, "$") || operator == "=~":
		return e.unknown("a condition")
	case (left == right) != (operator == "=="):
		return no
	}
	return yes
}

func (e *justExpression) function(name string, args []string) string {
	switch strings.TrimSuffix(name, "ectory") {
	case "justfile_dir", "source_dir":
		return path.Dir(e.file)
	case "invocation_dir":
		return e.Dir
	case "home_dir":
		return "${HOME}"
	case "just_executable":
		return "just"
	case "justfile":
		return e.file
	case "quote":
		return `"` + args[0] + `"`
	case "env", "env_var", "env_var_or_default":
		if value, ok := e.Env[args[0]]; ok {
			return value
		}
		if args[1] == "" {
			return "${" + args[0] + ":?}"
		}
		e.gap("the environment may set " + args[0])
		return args[1]
	}
	return e.unknown(name + "()")
}
