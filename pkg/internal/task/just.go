package task

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"
)

const justfileNames = "justfile Justfile .justfile JUSTFILE"

// justfile is one module: a file and those that it imports.
type justfile struct {
	*planner
	file, dir string
	// recipes holds several for a name when each is for another system.
	recipes  map[string][]*justRecipe
	first    string
	vars     map[string]justVariable
	exported []string
	aliases  map[string]string
	settings map[string]string
	// modules holds the places where each module's file may be.
	modules map[string][]string
	depth   int
}

type justRecipe struct {
	file string
	// parameters and needs are tokens of the recipe's first line.
	parameters, needs []string
	attributes        string
	body              []recipeLine
}

type justVariable struct {
	recipeLine
	evaluated bool
}

func (p *planner) just() {
	a, overrides := p.readArguments(1), map[string]string{}
	for _, flag := range a.Flags {
		if flag.Key != "" {
			overrides[flag.Key] = string(flag.Value)
		}
	}
	if a.Has("-h --help -V --version -l --list -n --dry-run -s --show --summary --dump --fmt --init --variables --evaluate -e --edit") {
		return
	}
	words := a.from(0)
	for len(words) > 0 && strings.Contains(words[0], "=") {
		name, value, _ := strings.Cut(words[0], "=")
		overrides[name], words = value, words[1:]
	}
	file, _, _ := p.nearest(p.Dir, justfileNames)
	if a.Has("-f --justfile") {
		file = a.dir(p.Dir, "-f --justfile")
	}
	j := p.openJustfile(file)
	if a.Has("-d --working-directory") {
		j.dir = a.dir(p.Dir, "-d --working-directory")
	}
	for name, value := range overrides {
		j.vars[name] = justVariable{recipeLine{text: value}, true}
	}
	for words = j.call(words); len(words) > 0; {
		words = j.call(words)
	}
}

func (p *planner) openJustfile(file string) *justfile {
	j := &justfile{
		planner: p, file: file, recipes: map[string][]*justRecipe{}, vars: map[string]justVariable{},
		aliases: map[string]string{}, settings: map[string]string{}, modules: map[string][]string{},
	}
	j.read(file, false)
	j.dir = join(path.Dir(file), j.settings["working-directory"])
	return j
}

func (j *justfile) read(file string, optional bool) {
	text, ok := j.files.Read(file)
	if !ok || j.depth == MaxDepth || !j.spend(len(text)) {
		if ok || !optional {
			j.gap("a justfile could not be read")
		}
		return
	}
	var recipe *justRecipe
	attributes := ""
	for lines := logicalLines(text); len(lines) > 0; lines = lines[1:] {
		line := recipeLine{file, lines[0].text, lines[0].line + 1}
		if indentOf(line.text) > 0 || line.text == "" {
			if recipe != nil {
				recipe.body = append(recipe.body, line)
			}
			continue
		}
		tokens, open := justTokens(line.text)
		for ; open && len(lines) > 1 && j.spend(len(line.text)); lines = lines[1:] { // a string or a bracket goes on
			line.text += "\n" + lines[1].text
			tokens, open = justTokens(line.text)
		}
		switch {
		case len(tokens) == 0:
		case tokens[0] == "[":
			recipe, attributes = nil, attributes+line.text
		default:
			if recipe = j.item(tokens, line); recipe != nil {
				recipe.attributes = attributes
			}
			attributes = ""
		}
	}
}

// item takes in one unindented line, and returns the recipe that it starts, if any.
func (j *justfile) item(tokens []string, line recipeLine) *justRecipe {
	assigns, colon, last := slices.Index(tokens, ":="), slices.Index(tokens, ":"), tokens[len(tokens)-1]
	switch dir := path.Dir(line.file); {
	case colon > 0:
		name := strings.TrimPrefix(tokens[0], "@")
		recipe := &justRecipe{file: line.file, parameters: tokens[1:colon], needs: tokens[colon+1:]}
		if j.recipes[name] = append(j.recipes[name], recipe); line.file == j.file {
			j.first = cmp.Or(j.first, name)
		}
		return recipe
	case tokens[0] == "set" && len(tokens) > 1 && assigns != 1:
		j.settings[tokens[1]] = strings.Trim(last, `'"`)
	case tokens[0] == "alias" && assigns == 2:
		j.aliases[tokens[1]] = last
	case assigns > 0:
		_, line.text, _ = strings.Cut(line.text, ":=")
		if j.vars[tokens[assigns-1]] = (justVariable{recipeLine: line}); assigns == 2 {
			j.exported = append(j.exported, tokens[1])
		}
	case in(tokens[0], "import import?"):
		j.depth++
		j.read(join(dir, strings.Trim(last, `'"`)), tokens[0] == "import?")
		j.depth--
	case in(tokens[0], "mod mod?") && len(tokens) > 1:
		at := join(dir, strings.Trim(last, `'"`))
		j.modules[tokens[1]] = []string{at + ".just", at + "/mod.just", at + "/justfile", at + "/.justfile", at}
	}
	return nil
}

// call follows the recipe that the words start with, and returns the words that it does not take.
func (j *justfile) call(words []string) []string {
	if len(words) == 0 {
		words = []string{j.first}
	}
	name, inner, nested := strings.Cut(cmp.Or(j.aliases[words[0]], words[0]), "::")
	words = words[1:]
	for _, file := range j.modules[name] {
		if _, ok := j.files.Read(file); ok && j.depth < MaxDepth {
			if nested {
				words = append([]string{inner}, words...)
			}
			module := j.openJustfile(file)
			module.depth = j.depth + 1
			return module.call(words)
		}
	}
	if len(j.recipes[name]) == 0 {
		j.gap("there is no recipe " + name)
		return nil
	}
	taken := 0
	for _, recipe := range j.recipes[name] {
		if strings.Contains(recipe.attributes, "windows") && !strings.Contains(recipe.attributes, "linux") {
			continue
		}
		var scope map[string]string
		scope, taken = j.bind(recipe.parameters, words)
		key := recipe.file + "\x00" + recipe.attributes + name + "\x00" + quoted(words[:taken])
		j.visit(name, key, func() { j.run(recipe, scope, words[:taken]) })
	}
	return words[taken:]
}

// bind gives the parameters their values, and returns how many of the words they take.
// A parameter that is exported is also there under its name with a $.
func (j *justfile) bind(parameters, words []string) (scope map[string]string, taken int) {
	scope = map[string]string{}
	for e := (justExpression{justfile: j, tokens: parameters, scope: scope}); len(e.tokens) > 0; {
		many := e.take("*") || e.take("+")
		spelled, value := e.next(), ""
		if e.take("=") {
			value = e.operand()
		}
		if taken < len(words) && many {
			value, taken = strings.Join(words[taken:], " "), len(words)
		} else if taken < len(words) {
			value, taken = words[taken], taken+1
		}
		scope[spelled], scope[strings.TrimPrefix(spelled, "$")] = value, value
	}
	return scope, taken
}

func (j *justfile) run(recipe *justRecipe, scope map[string]string, args []string) {
	needs := justExpression{justfile: j, tokens: recipe.needs, scope: scope}
	callNeeds := func() {
		for len(needs.tokens) > 0 && !needs.take("&&") {
			hasArguments := needs.take("(")
			words := []string{needs.next()}
			for hasArguments && len(needs.tokens) > 0 && !needs.take(")") {
				words = append(words, needs.value())
			}
			j.call(words)
		}
	}
	callNeeds()
	step := Step{File: recipe.file, Dir: j.dir, Env: j.environment(scope)}
	if _, rest, ok := strings.Cut(recipe.attributes, "working-directory"); ok {
		dir, _, _ := strings.Cut(strings.TrimLeft(rest, `:( '"`), "]")
		step.Dir = join(j.dir, strings.TrimRight(dir, `)'"`))
	} else if strings.Contains(recipe.attributes, "no-cd") {
		step.Dir = j.Dir
	}
	if j.isSet("positional-arguments") || strings.Contains(recipe.attributes, "positional-arguments") {
		step.Args = args
	}
	j.addBody(recipe, step, scope)
	callNeeds()
}

func (j *justfile) isSet(setting string) bool {
	return cmp.Or(j.settings[setting], "false") != "false"
}

// environment also evaluates every variable, as just does before it runs anything.
func (j *justfile) environment(scope map[string]string) (env []string) {
	if !j.spend(64 * len(j.vars)) {
		return nil
	}
	for _, name := range slices.Sorted(maps.Keys(j.vars)) {
		if value := j.variable(name); (j.isSet("export") || slices.Contains(j.exported, name)) && !strings.Contains(value, "$") {
			env = append(env, name+"="+value)
		}
	}
	for _, spelled := range slices.Sorted(maps.Keys(scope)) {
		if name, marked := strings.CutPrefix(spelled, "$"); (marked || j.isSet("export")) && !strings.Contains(scope[name], "$") {
			env = append(env, name+"="+scope[name])
		}
	}
	return env
}

// addBody adds a step for each line, or one for a recipe that is a script.
func (j *justfile) addBody(recipe *justRecipe, step Step, scope map[string]string) {
	if len(recipe.body) == 0 {
		return
	}
	margin := recipe.body[0].text[:indentOf(recipe.body[0].text)]
	isScript := strings.HasPrefix(recipe.body[0].text, margin+"#!") || strings.Contains(recipe.attributes, "script")
	var script strings.Builder
	for _, line := range recipe.body {
		text := strings.ReplaceAll(strings.TrimPrefix(line.text, margin), "{{{{", "{{'{{'}}")
		text = j.fillTemplate(text, func(inside string) string { return j.evaluate(recipeLine{line.file, inside, line.line}, scope) })
		if script.WriteString(text + "\n"); !isScript {
			step.Line, step.Code = line.line, strings.TrimLeft(text, "@- \t")
			j.add(step)
		}
	}
	if isScript {
		step.Line, step.Code = recipe.body[0].line, script.String()
		j.add(step)
	}
}
