package inline

import (
	"cmp"
	"slices"
	"strings"
)

// maxLevel is the deepest nesting at which expressions are read one by one. Deeper ones are read as if they were one.
const maxLevel = 40

// sequence reads expressions up to and including closer, or to the end. At the
// top level, where closer is empty, it returns only the last.
func (r *reading) sequence(closer string) []datum {
	var all []datum
	for r.kind != tokenEnd {
		switch {
		case closer != "" && r.is(") ] }"):
			r.next()
			return all
		case r.is(", ; : \n ) ] }"):
			r.next()
		case closer == "":
			if all = append(all[:0], r.expression(closer)); r.is(",") {
				r.targets = append(r.targets, all[0].names...)
			} else {
				r.targets = nil
			}
		case len(all) == maxItems:
			last, item := &all[maxItems-1], r.expression(closer)
			item.flow, item.cut = last.flow.with(item.flow), true
			*last = item
		default:
			all = append(all, r.expression(closer))
		}
	}
	return all
}

// expression reads up to a separator. closer ends the brackets that it is in.
func (r *reading) expression(closer string) datum {
	if r.level >= maxLevel {
		r.Unseen = "deeply nested code"
		r.next()
		return datum{}
	}
	r.level++
	var result datum
	operator, started, prints := "", false, r.prints
	for r.kind != tokenEnd && !r.is(", ; ) ] }") {
		if r.is(":") && (r.lang == "python" || r.lang == "javascript") || r.is("\n") && closer != ")" && closer != "]" && operator == "" {
			break
		}
		switch word := r.text; {
		case r.is("\n"):
			r.next()
		case r.isWord("for foreach"):
			result.words = nil
			r.printedIfSince(prints, r.loop(closer))
			started, operator = true, "for"
			if closer != "]" && closer != ")" {
				operator = ""
			}
		case r.isWord("as"):
			if r.next(); r.kind == tokenName {
				r.names[r.text] = result
			}
			result = datum{}
		case r.isWord("const let var my our await new with return import from"):
			r.next()
		case r.isWord("if elif unless else in is not and or eq ne assert typeof defined"), r.kind == tokenOperator && !r.is("( [ {"):
			if (operator != "if" || word == "else") && (operator != "is" || word != "not") {
				operator = word
			}
			if r.next(); word == "%" && r.lang == "perl" || word == "<" && !started {
				operator = ""
			}
		default:
			before := r.prints
			next := r.operand(closer)
			if r.prints > before && in(operator, "|| or ??") {
				result.flow = nil
			}
			result = r.combined(result, operator, next, started)
			if started = true; operator != "if" || r.lang != "python" {
				operator = ""
			}
		}
	}
	r.printedIfSince(prints, result)
	r.level--
	return result
}

// printedIfSince takes value for printed if anything was printed since the count was prints: a callback, a block or a comprehension
// that prints is most likely printing what it was given.
func (r *reading) printedIfSince(prints int, value datum) {
	if r.prints > prints {
		value.flow.reach(printed)
	}
}

// combined returns the value of left, an operator and right. Until an expression has started, there is no left.
func (r *reading) combined(left datum, operator string, right datum, started bool) datum {
	var result datum
	switch {
	case in(operator, "if elif unless assert ! not typeof defined for"):
		return datum{flow: left.flow}
	case !started:
		return right
	case in(operator, "== != < > <= >= =~ !~ in is eq ne"):
		return datum{}
	case operator == "=":
		r.assignParts(left, right)
	case in(operator, "? && and"):
		left.flow = nil
	case in(operator, "|| or ??") && len(left.words) > 0:
		result.words, result.list = left.words, left.list
	case operator == "+" && left.list:
		words := slices.Concat(left.words, right.listed())
		result = datum{list: true, words: words[:min(len(words), maxItems)], cut: len(words) > maxItems}
	case !left.isText() && !right.isText():
	case operator == "/":
		result = r.joinedPath([]datum{left, right})
	case operator == "%":
		result = r.formatted(left, "%s", right.listed())
	case operator == "+" || operator == "." || operator == "" && left.isText() && right.isText():
		result = r.concatenated("", left.word(), right.word())
	case in(operator, "|| or ?? else"):
		result.hint = cmp.Or(left.guess(), right.guess())
	}
	result.lone = left.lone && in(operator, "|| or ??") && right.flow == nil
	result.database = cmp.Or(left.database, right.database)
	result.flow, result.cut = left.flow.with(right.flow), result.cut || left.cut || right.cut
	return result
}

// assignParts carries out an assignment to a member, an element or a pattern such as {A, B}.
func (r *reading) assignParts(target, value datum) {
	r.noteSetting(value)
	for _, name := range target.names {
		held, from := r.names[name], value.flow
		if value.environment != nil && target.list {
			from = r.variable(name).flow
		}
		held.flow = held.flow.with(from.blurred())
		r.names[name] = held
	}
}

// noteSetting remembers an in-memory database whose address is put in a member, a dictionary or a keyword argument.
func (r *reading) noteSetting(value datum) {
	if len(value.words) > 0 {
		r.setting = cmp.Or(value.database, r.setting)
	}
}

// loop reads the head of a for loop, and binds the loop's names to the value that it ranges over. It returns that value, except
// for a comprehension that has printed none of it.
func (r *reading) loop(closer string) datum {
	var names []string
	r.next()
	bracketed := r.lang == "javascript" && r.is("(")
	if !bracketed && r.lang != "python" {
		return datum{}
	}
	for ; r.kind != tokenEnd && !r.is("= ; \n") && !in(r.text, "in of"); r.next() {
		if r.kind == tokenName {
			names = append(names, r.text)
		}
	}
	keys := r.text == "in" && bracketed
	r.next()
	keys = keys || strings.HasPrefix(r.rest, ".environ") && !strings.HasPrefix(r.rest, ".environ.")
	var over datum
	if bracketed {
		over = gathered(r.sequence(")"))
	} else {
		over = r.operand(closer)
	}
	if len(names) == 0 {
		return over
	}
	if keys {
		over = datum{}
	} else if over.environment != nil && r.isWord("if") {
		over.environment.Filter, _, _ = strings.Cut(r.rest[:min(len(r.rest), maxComputed)], "\n")
	}
	for _, name := range names {
		r.names[name] = datum{}
	}
	last := names[len(names)-1] // in `for key, value`, the last name gets the secret
	r.names[last] = over
	if used := r.unbound[last]; used != nil && closer != "" {
		delete(r.unbound, last)
		if used.left = over.flow; used.reached == 0 {
			return datum{}
		}
	}
	return over
}

// operand reads a value with the members, calls and subscripts that follow it.
func (r *reading) operand(closer string) datum {
	var value datum
	first := r.token
	switch r.next(); first.kind {
	case tokenName:
		return r.nameOperand(first.text, closer)
	case tokenString:
		if value = r.literal(first); strings.Contains(first.text, ":memory:") && !strings.ContainsAny(first.text, " \n") {
			value.database = first.text
		}
	case tokenCommand:
		value = r.process("`", []datum{r.literal(first)})
	case tokenWords:
		value = datum{list: true, words: strings.Fields(first.text)}
	case tokenOperator:
		bracket := strings.Index("([{", first.text)
		if bracket < 0 {
			return datum{}
		}
		if items := r.sequence(")]}"[bracket : bracket+1]); first.text == "(" {
			value = gathered(items)
		} else {
			if value = listOf(items); first.text == "{" {
				r.noteSetting(value)
			}
			value.cut = value.cut && bracket == 1 // only a list can become a command
			value.hint = strings.Repeat(Unknown, min(1, len(items)))
		}
	}
	return r.postfix(value, "", "", closer)
}

// nameOperand reads the rest of an operand that starts with a name.
func (r *reading) nameOperand(name, closer string) datum {
	keyword := r.is(":") && closer != "" && (r.lang == "javascript" && closer == "}" || r.lang == "ruby") ||
		r.is("=") && r.lang == "python" && closer == ")"
	if keyword || r.is("= += .=") {
		return r.assignment(name, closer, keyword)
	}
	value, bound := r.names[name]
	dotted := ""
	if !bound || r.is("(") {
		value, dotted = datum{}, name
	}
	if isNumber := name[0] <= '9'; !bound && !isNumber && r.lang == "python" && closer != "" {
		r.unbound[name] = cmp.Or(r.unbound[name], &flow{blurs: true})
		value.flow = r.unbound[name]
	}
	value = r.postfix(value, dotted, name, closer)
	value.names = []string{name}
	return value
}

// assignment reads the rest of name = value, or of a keyword argument.
func (r *reading) assignment(name, closer string, keyword bool) datum {
	adds := r.is("+= .=")
	r.next()
	value := r.expression(closer)
	switch {
	case keyword:
		r.noteSetting(value)
		value.key = name
		return value
	case adds:
		value.words, value.flow = nil, value.flow.with(r.names[name].flow)
	}
	if closer == "" && value.hint != "=" { // when NAME=value is split in two, the first part is only a name
		r.assignParts(datum{names: r.targets}, datum{flow: value.flow})
		r.targets = nil
	}
	r.names[name] = value
	return datum{}
}

// maxChain is as much of a dotted name, or of a chain of calls, as is kept.
const maxChain = 64

// postfix follows a chain such as os.path.join(a).strip()[0]. name is the dotted name so far, which
// starts with a dot if it is a member of value. chain is the whole expression, as Call.Receiver spells it.
func (r *reading) postfix(value datum, name, chain, closer string) datum {
	call := Call{Name: chain}
	for {
		chain = chain[max(0, len(chain)-maxChain):]
		switch {
		case r.is("?. -> ::"), r.is(".") && r.lang != "perl" && r.lang != "php":
			operator := r.text
			if r.next(); r.kind != tokenName {
				continue
			}
			if r.lang == "ruby" && name != "" { // each link of a chain is a call
				r.Calls = append(r.Calls, Call{Receiver: call.Receiver, Name: call.Name, Bare: true, Database: value.database})
			}
			call, chain = Call{Receiver: cmp.Or(chain, "()"), Name: r.text}, chain+operator+r.text
			if isEnvironment(name) && !in(r.text, environmentMethods) {
				value, name = r.variable(r.text), ""
			} else {
				name = name[:min(len(name), maxChain)] + "." + r.text
			}
			r.next()
		case value.lone && r.isGlimpse(name):
			r.next()
			r.sequence(")")
			value, name = datum{}, ""
		case r.is("(") && name != "":
			prints := r.prints
			r.next()
			args := r.sequence(")")
			value = r.invoke(call, value, name, args)
			r.printedIfSince(prints, value)
			if name = ""; len(args) == 0 {
				chain += "()"
			} else {
				chain += "(…)"
			}
		case r.is("["), r.is("{") && name == "$ENV":
			r.next()
			isFirst := r.isWord("0")
			switch key := gathered(r.sequence("]")); {
			case isEnvironment(name):
				value = r.variable(key.word())
			case isFirst && value.hint == "=" && strings.HasSuffix(chain, ".split(…)"): // the name in NAME=value
				value = datum{}
			default:
				value = r.named(value, name)
				value = datum{flow: value.flow, database: value.database}
			}
			name, chain = "", chain+"[]"
		case name != "" && r.hasBareArguments(name):
			args := []datum{r.expression(closer)}
			for r.hasSigils() && r.is(",") && len(args) < maxItems {
				r.next()
				args = append(args, r.expression(closer))
			}
			return r.invoke(call, value, name, args)
		case name != "" && r.hasSigils() && !isEnvironment(name) &&
			(r.lang != "perl" || strings.ContainsAny(name, "$.") || in(name, printers)):
			return r.invoke(call, value, name, nil) // these languages need no brackets for a call
		default:
			return r.named(value, name)
		}
	}
}

// isGlimpse reports whether the bracket that opens here cuts a string down to its first or last few characters, as in key[:4]
// and key.slice(-4).
func (r *reading) isGlimpse(name string) bool {
	var forms string
	switch method := lastName(name); {
	case r.is("[") && r.lang == "python" && !strings.Contains(name, "."):
		forms = ":N] 0:N] -N:]"
	case r.is("(") && r.lang == "javascript" && strings.Count(name, ".") == 1 && in(method, "slice substr substring"):
		if forms = "0,N)"; method != "substring" {
			forms += " -N)"
		}
	default:
		return false
	}
	ahead := strings.ReplaceAll(r.rest[:min(len(r.rest), len(" 0 , 4 )"))], " ", "")
	ahead = strings.NewReplacer("1", "N", "2", "N", "3", "N", "4", "N", "N", "?").Replace(ahead)
	return in(ahead[:strings.IndexAny(ahead, "])")+1], forms)
}

// hasBareArguments reports whether arguments follow the name without brackets: puts x, or a tagged template.
func (r *reading) hasBareArguments(name string) bool {
	if !r.hasSigils() {
		return r.lang == "javascript" && r.kind == tokenString && r.fills && strings.Contains(name, ".")
	}
	return in(lastName(name), printers+" "+bareCallers) &&
		(r.kind > tokenOperator || r.kind == tokenName && !r.isWord("if unless while for or and") || r.is("% <"))
}

// literal evaluates a string, and the expressions that are filled into it.
func (r *reading) literal(t token) datum {
	if !t.fills {
		return textDatum(t.decoded(t.text))
	}
	var result datum
	var filled strings.Builder
	outer := r.scanner
	for text := t.text; text != ""; {
		before, expression, after := r.interpolation(text)
		if filled.WriteString(t.decoded(before)); expression != "" {
			r.scanner = scanner{lang: r.lang, rest: expression}
			r.next()
			value := r.expression(")")
			piece := r.concatenated("", value.word())
			result.flow, result.cut = result.flow.with(value.flow), result.cut || value.cut || piece.cut
			filled.WriteString(piece.word())
		}
		text = after
	}
	r.scanner, result.words = outer, []string{filled.String()}
	return result
}
