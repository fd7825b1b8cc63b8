package task

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/internal/wildcard"
)

const taskfileNames = "Taskfile.yml taskfile.yml Taskfile.yaml taskfile.yaml " +
	"Taskfile.dist.yml taskfile.dist.yml Taskfile.dist.yaml taskfile.dist.yaml"

// taskfile is one Taskfile, with the folder that its tasks run in and the variables that they start with.
type taskfile struct {
	*planner
	*node
	file, dir string
	vars      map[string]string
	// given are the variables of the command line, which outrank a file's own.
	given map[string]string
	root  *taskfile
}

func (p *planner) taskfile() {
	a := p.readArguments(0)
	if a.Has("-h --help --version -l --list -a --list-all -n --dry --summary --status -i --init") {
		return
	}
	dir := a.dir(p.Dir, "-d --dir")
	file, _, _ := p.nearest(dir, taskfileNames)
	if a.Has("-t --taskfile") {
		file = a.dir(dir, "-t --taskfile")
	}
	given := map[string]string{"CLI_ARGS": quoted(a.passed), "USER_WORKING_DIR": p.Dir}
	var names []string
	for _, word := range a.from(0) {
		if name, value, ok := strings.Cut(word, "="); ok {
			given[name] = value
		} else {
			names = append(names, word)
		}
	}
	if len(names) == 0 {
		names = []string{"default"}
	}
	if t := (&taskfile{planner: p, given: given, vars: maps.Clone(given)}).open(file, ""); t != nil {
		for _, name := range names {
			t.call(name, nil)
		}
	}
}

// open reads a Taskfile, or the one in a folder, whose tasks run in dir or else beside it. It returns nil if it cannot.
func (t *taskfile) open(file, dir string) *taskfile {
	text, ok := t.files.Read(file)
	if !ok && file != "" {
		file, text, _ = t.first(file, taskfileNames)
	}
	opened := &taskfile{t.planner, parseYAML(text), file, cmp.Or(dir, path.Dir(file)), maps.Clone(t.vars), t.given, t.root}
	if !t.spend(len(text)) || !opened.isTable() {
		t.gap("no Taskfile could be read")
		return nil
	}
	opened.root = cmp.Or(t.root, opened)
	opened.vars["ROOT_DIR"], opened.vars["TASKFILE_DIR"] = opened.root.dir, path.Dir(file)
	opened.define(opened.vars, opened.get("vars"))
	maps.Copy(opened.vars, t.given)
	return opened
}

// define adds a table of variables to vars. One that is a command's output is a step too.
func (t *taskfile) define(vars map[string]string, table *node) {
	for _, v := range table.all() {
		if vars[v.key] = t.fill(v.text, vars); v.get("sh") != nil {
			vars[v.key] = t.output(t.file, v.get("sh").line, t.dir, strings.TrimSpace(t.fill(v.get("sh").text, vars)))
		}
	}
}

// fill expands {{.NAME}}, also with a default. The keywords of a condition vanish, so that every branch is read.
func (t *taskfile) fill(text string, vars map[string]string) string {
	return t.fillTemplate(text, func(inside string) string {
		words := slices.DeleteFunc(strings.Fields(inside), func(word string) bool { return in(word, "- |") })
		fallback := ""
		if at := slices.Index(words, "default"); at >= 0 && len(words) == 3 && at < 2 && words[at+1][0] == '"' {
			fallback = strings.Trim(words[at+1], `"`)
			words = slices.Delete(words, at, at+2)
		}
		switch {
		case len(words) == 0 || words[0] == "exeExt":
			return ""
		case in(words[0], "if else end range with"):
			t.gap("a template has a condition")
			return " "
		case len(words) > 1 || words[0][0] != '.':
			return t.unknown(inside)
		}
		name := words[0][1:]
		value, defined := vars[name]
		if value = cmp.Or(value, t.Env[name], fallback); value != "" || defined {
			return value
		}
		if strings.ContainsFunc(name, func(r rune) bool { return !isNameRune(r) }) {
			return t.unknown(inside)
		}
		return "${" + name + "}"
	})
}

// call follows the task of that name, here or in an included file.
func (t *taskfile) call(name string, vars map[string]string) {
	if rest, fromRoot := strings.CutPrefix(name, ":"); fromRoot {
		t, name = t.root, rest
	}
	if !t.find(name, vars, 0) {
		t.gap("there is no task " + name)
	}
}

func (t *taskfile) find(name string, vars map[string]string, depth int) bool {
	tasks := t.get("tasks")
	task := tasks.get(name)
	for _, other := range tasks.all() {
		if task == nil && t.spend(len(other.key)) &&
			(slices.Contains(other.get("aliases").strings(), name) || wildcard.Match(other.key, name)) {
			task = other
		}
	}
	if task != nil {
		key := t.file + "\x00" + t.dir + "\x00" + name
		for _, given := range slices.Sorted(maps.Keys(vars)) {
			key += "\x00" + given + "=" + vars[given]
		}
		t.visit(name, key, func() { t.run(task, vars) })
		return true
	}
	space, rest, _ := strings.Cut(name, ":")
	for _, include := range t.get("includes").all() {
		inner := cmp.Or(rest, "default")
		if include.get("flatten").string() == "true" {
			inner = name
		} else if include.key != space && !slices.Contains(include.get("aliases").strings(), space) {
			continue
		}
		dir := t.dir
		if include.get("dir") != nil {
			dir = join(path.Dir(t.file), t.fill(include.get("dir").text, t.vars))
		}
		included := t.open(join(path.Dir(t.file), t.fill(cmp.Or(include.get("taskfile"), include).text, t.vars)), dir)
		if included != nil && depth < MaxDepth {
			if t.define(included.vars, include.get("vars")); included.find(inner, vars, depth+1) {
				return true
			}
		}
	}
	return false
}

func (t *taskfile) run(task *node, passed map[string]string) {
	if !t.spend(16 * len(t.vars)) {
		return
	}
	vars := maps.Clone(t.vars)
	maps.Copy(vars, passed)
	vars["TASK"] = task.key
	t.define(vars, task.get("vars"))
	dir := join(t.dir, t.fill(task.get("dir").string(), vars))
	vars["TASK_DIR"] = dir
	var env []string
	for _, table := range []*node{t.get("env"), task.get("env")} {
		t.define(vars, table)
		for _, v := range table.all() {
			if !strings.Contains(vars[v.key], "$") {
				env = append(env, v.key+"="+vars[v.key])
			}
		}
	}
	callOther := func(item *node) {
		given := maps.Clone(vars)
		t.define(given, item.get("vars"))
		maps.DeleteFunc(given, func(name, _ string) bool { return item.get("vars").get(name) == nil })
		t.call(t.fill(cmp.Or(item.get("task"), item).text, vars), given)
	}
	for _, item := range task.get("deps").list() {
		if t.spend(16 * len(vars)) {
			callOther(item)
		}
	}
	commands := slices.Concat(task.get("preconditions").list(), task.get("status").list(), task.get("cmd").list(), task.get("cmds").list())
	if !task.isTable() {
		commands = task.list()
	}
	for _, item := range commands {
		if item = cmp.Or(item.get("defer"), item); item.get("for") != nil {
			vars[cmp.Or(item.get("for").get("as").string(), "ITEM")] = t.unknown("a loop's item")
		}
		if code := cmp.Or(item.get("cmd"), item.get("sh"), item); item.get("task") == nil {
			t.add(Step{File: t.file, Line: code.line, Dir: dir, Code: t.fill(code.text, vars), Env: env})
		} else if t.spend(16 * len(vars)) {
			callOther(item)
		}
	}
}
