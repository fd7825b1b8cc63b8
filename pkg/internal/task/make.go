package task

import (
	"cmp"
	"path"
	"slices"
	"strings"
)

// makefile is what make knows once it has read its files.
type makefile struct {
	*planner
	dir   string
	vars  map[string]makeVariable
	rules map[string]*makeRule
	// patterns are the rules with a % in their target.
	patterns []*makeRule
	// exported names the variables that recipes are given.
	exported    []string
	defaultGoal string
	// scope holds the variables of the targets and calls that are being expanded, innermost last.
	scope []map[string]makeVariable
	// commands are those of each $(shell ...).
	commands []string
	depth    int
	dryRun   bool
	// file and line are the place that is being read or expanded.
	file string
	line int
}

type makeVariable struct {
	text string
	// simple says that text has been expanded, and fixed that the command line gave it.
	simple, fixed bool
}

type makeRule struct {
	target string
	needs  []string
	recipe []recipeLine
	vars   map[string]makeVariable
	// stem is what the % of a static pattern rule stands for.
	stem string
}

type recipeLine struct {
	file, text string
	line       int
}

func (p *planner) make() {
	a := p.readArguments(0)
	if a.Has("-h --help -v --version") {
		return
	}
	m := &makefile{planner: p, dir: a.dir(p.Dir, "-C --directory"), rules: map[string]*makeRule{}, vars: map[string]makeVariable{}}
	m.dryRun = a.Has("-n --dry-run --just-print --recon -q --question -t --touch")
	goals := m.start(slices.Concat(a.from(0), a.passed), a.Has("-j --jobs -l"))
	for _, text := range a.values("-E --eval") {
		m.read("", 1, text)
	}
	files := a.values("-f --file --makefile")
	if len(files) == 0 {
		file, _, _ := p.first(m.dir, "GNUmakefile makefile Makefile")
		files = []string{path.Base(cmp.Or(file, "Makefile"))}
	}
	for _, file := range files {
		m.include(file, false)
	}
	if len(goals) == 0 {
		goals = strings.Fields(cmp.Or(m.settled(m.expand(m.vars[".DEFAULT_GOAL"].text)), m.defaultGoal))
	}
	for _, goal := range goals {
		if m.ruleFor(goal) == nil {
			p.gap("there is no rule for " + goal)
		}
		m.build(goal)
	}
}

// start sets the built-in variables and those of the command line, and returns the goals.
func (m *makefile) start(words []string, countsJobs bool) (goals []string) {
	again := []string{"make"}
	if m.dryRun {
		again = append(again, "-n")
	}
	for _, word := range words {
		if name, value, ok := strings.Cut(word, "="); ok {
			m.vars[strings.TrimRight(name, ":+?")] = makeVariable{text: value, fixed: true}
			m.exported, again = append(m.exported, name), append(again, word)
		} else if !countsJobs || strings.Trim(word, "0123456789") != "" {
			goals = append(goals, word)
		}
	}
	for name, value := range map[string]string{
		"MAKE": quoted(again), "CURDIR": m.dir, "PWD": m.Dir, "MAKECMDGOALS": strings.Join(goals, " "), "MAKEFILE_LIST": "",
		"RM": "rm -f", "CC": "cc", "CXX": "c++", "AR": "ar", "SHELL": "/bin/sh", "MAKEFLAGS": "",
	} {
		if _, given := m.vars[name]; !given {
			m.vars[name] = makeVariable{text: value, simple: true}
		}
	}
	return goals
}

// ruleFor returns the target's own rule, completed by a pattern rule if it has no recipe, or nil.
func (m *makefile) ruleFor(target string) *makeRule {
	own := m.rules[target]
	if own != nil && len(own.recipe) > 0 || m.rules[".PHONY"] != nil && slices.Contains(m.rules[".PHONY"].needs, target) {
		return own
	}
	var best *makeRule
	for _, pattern := range m.patterns {
		stem, ok := matchStem(pattern.target, target)
		if !m.spend(len(target)) || !ok || len(pattern.recipe) == 0 || best != nil && len(stem) >= len(best.stem) {
			continue
		}
		rule := makeRule{target: target, recipe: pattern.recipe, stem: stem}
		for _, need := range pattern.needs {
			rule.needs = append(rule.needs, strings.Replace(need, "%", stem, 1))
		}
		if !slices.ContainsFunc(rule.needs, func(need string) bool { return m.rules[need] == nil && !m.exists(need) }) {
			best = &rule
		}
	}
	if best != nil && own != nil {
		best.needs, best.vars = append(best.needs, own.needs...), own.vars
	}
	return cmp.Or(best, own)
}

func (m *makefile) exists(name string) bool {
	file := join(m.dir, name)
	return len(m.children([]string{path.Dir(file)}, path.Base(file))) > 0
}

// build adds a target's recipe after those of its prerequisites. Every target is taken to be out of date.
func (m *makefile) build(target string) {
	rule := m.ruleFor(target)
	if rule == nil {
		if strings.Contains(target, unsettled) {
			m.gap("a prerequisite is named by a command's output")
		}
		return
	}
	m.visit(target, target, func() {
		m.scope = append(m.scope, rule.vars)
		for _, need := range rule.needs {
			m.build(need)
		}
		all := makeVariable{text: strings.Join(rule.needs, " "), simple: true}
		first, _, _ := strings.Cut(all.text, " ")
		m.scope = append(m.scope, map[string]makeVariable{
			"@": {text: target, simple: true}, "<": {text: first, simple: true}, "*": {text: rule.stem, simple: true},
			"^": all, "+": all, "?": all,
		})
		m.addRecipe(rule.recipe)
		m.scope = m.scope[:len(m.scope)-2]
	})
}

func (m *makefile) addRecipe(recipe []recipeLine) {
	if len(recipe) == 0 {
		return
	}
	program := path.Base(strings.Fields(m.settled(m.expand("$(SHELL)")) + " sh")[0])
	if !strings.HasSuffix(program, "sh") && program != "env" {
		m.gap("recipes are run by " + program)
	}
	var env []string
	for _, name := range m.exported {
		if value := m.value(name); !strings.ContainsAny(value, unset+unsettled) && m.spend(len(value)) {
			env = append(env, name+"="+value)
		}
	}
	var steps []Step
	for _, line := range recipe {
		m.file, m.line = line.file, line.line
		// A variable may hold several lines, each of which is a command.
		for _, command := range logicalLines(m.expand(line.text)) {
			code := m.withoutPrefix(command.text)
			forced := strings.Contains(command.text[:len(command.text)-len(code)], "+") || strings.Contains(line.text, "$(MAKE)")
			switch {
			case m.dryRun && !forced:
			case m.rules[".ONESHELL"] != nil && len(steps) > 0:
				steps[0].Code += "\n" + m.forShell(code)
			default:
				steps = append(steps, Step{File: line.file, Line: line.line, Dir: m.dir, Code: m.forShell(code), Env: env})
			}
		}
	}
	for _, step := range steps {
		m.add(step)
	}
}

// withoutPrefix drops the @, - and + that start a command, and variables such as $(Q) or $(SUDO) that are not set.
func (m *makefile) withoutPrefix(code string) string {
	for {
		code = strings.TrimLeft(code, "@-+ \t")
		_, rest, closed := strings.Cut(code, markEnd)
		if !strings.HasPrefix(code, unset) || !closed || strings.HasPrefix(rest, "/") {
			return code
		}
		m.gap("a command starts with a variable that the environment may set")
		code = rest
	}
}

// matchStem returns what the % of pattern stands for in word.
func matchStem(pattern, word string) (string, bool) {
	before, after, wild := strings.Cut(pattern, "%")
	if !wild {
		return "", pattern == word
	}
	rest, ok := strings.CutPrefix(word, before)
	stem, ends := strings.CutSuffix(rest, after)
	return stem, ok && ends
}
