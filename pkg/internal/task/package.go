package task

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"github.com/guard/guard/pkg/internal/argv"
)

// manifest is a package.json.
type manifest struct {
	file, dir string
	*node
}

func (m manifest) script(name string) *node { return m.get("scripts").get(name) }

// step returns a script as it is run, with those of the package's variables that it uses.
func (m manifest) step(script *node, args []string) Step {
	step := Step{File: m.file, Line: script.line, Dir: m.dir, Code: withArguments(script.text, args)}
	for name := range strings.FieldsFuncSeq(script.text, func(r rune) bool { return !isNameRune(r) }) {
		if field, ok := strings.CutPrefix(name, "npm_package_"); ok {
			value := cmp.Or(m.get(field), m.get("config").get(strings.TrimPrefix(field, "config_")))
			if value != nil && len(step.Env) < MaxDepth {
				step.Env = append(step.Env, name+"="+value.text)
			}
		}
	}
	return step
}

// nearestManifest returns the package that holds dir.
func (p *planner) nearestManifest(dir string) (manifest, bool) {
	file, text, _ := p.nearest(dir, "package.json")
	m := manifest{file, path.Dir(file), parseJSON(text)}
	if m.node == nil {
		p.gap("no package.json could be read")
	}
	return m, m.node != nil
}

// request is what a package manager was asked to do.
type request struct {
	arguments
	// scripts are run with their pre and post scripts, and given args.
	scripts, args []string
	// named says that the script was named, and so must exist. Otherwise it belongs to a command such as install.
	named bool
	// filters choose workspaces. With none, the nearest package is meant.
	filters []string
}

func (p *planner) packageManager() {
	r := p.readRequest()
	if len(r.scripts) == 0 || r.Has("-h --help -v --version") || !r.named && r.Has("--ignore-scripts -g --global") {
		return
	}
	nearest, ok := p.nearestManifest(r.dir(p.Dir, "--prefix -C --dir --cwd"))
	if !ok {
		return
	}
	packages := []manifest{nearest}
	switch {
	case p.Program == "pnpm" && r.Has("-w --workspace-root"):
		packages[0], _ = p.workspaceRoot(nearest)
	case len(r.filters) > 0 && r.named:
		packages = p.workspaces(nearest, r.filters, r.Has("--include-workspace-root") || p.Program == "yarn" || r.Has("-F --filter"))
	}
	found := false
	for _, m := range packages {
		for _, name := range r.scripts {
			found = p.runScript(m, name, r.args, !r.Has("--ignore-scripts"), r.named) || found
		}
	}
	switch {
	case !r.named:
		p.gap("the scripts of dependencies are not followed")
	case found || r.Has("--if-present"):
	case p.Program == "npm" || len(packages) != 1:
		p.gap("there is no script " + r.scripts[0])
	default: // these managers go on to look for a program of that name
		p.add(Step{Dir: packages[0].dir, Code: quoted(slices.Concat(r.scripts, r.args))})
	}
}

func (p *planner) readRequest() request {
	// npm takes its flags from anywhere. The others hand on all that follows the script's name.
	r := request{arguments: p.readArguments(1)}
	if p.Program == "npm" {
		r.arguments = p.readArguments(0)
	}
	next := func(skip int) { r.arguments = p.after(r.arguments, skip) }
	switch {
	case p.Program == "yarn" && r.Operand(0) == "workspace":
		r.filters = []string{r.Operand(1)}
		next(2)
	case p.Program == "yarn" && r.Operand(0) == "workspaces" && in(r.Operand(1), "foreach run"):
		r.filters = []string{"*"}
		next(2)
	}
	explicit := r.Is("run run-script rum urn")
	if explicit {
		next(1)
	}
	if chosen := r.values("-F --filter --workspace --include"); len(chosen) > 0 {
		r.filters = chosen
	} else if r.Has("--workspaces --ws -r --recursive") || slices.Contains(r.values("-w"), "s") {
		r.filters = []string{"*"}
	}
	if p.Program == "npm" && !slices.Contains(r.values("-w"), "s") { // -ws is one flag
		r.filters = append(r.filters, r.values("-w")...)
	}
	r.choose(p.Program, explicit)
	return r
}

// choose works out the scripts from the words that are left.
func (r *request) choose(manager string, explicit bool) {
	const builtIn = "add remove rm uninstall un update up upgrade link unlink list ls why outdated audit info view init create config " +
		"cache store exec dlx x bin root dedupe prune rebuild patch env set get login logout whoami help pm import licenses setup fetch " +
		"deploy workspaces plugin npm global"
	name := r.Operand(0)
	switch {
	case explicit:
	case in(name, "install i ci clean-install") || name == "" && manager == "yarn":
		if r.Options = r.Resume(1, argv.Syntax{}); len(r.Operands) == 0 {
			r.scripts = []string{"install", "prepare"}
		}
		return
	case name == "publish":
		r.scripts = []string{"prepublishOnly", "pack", "prepare", "publish"}
		return
	case name == "pack" || name == "version" && len(r.Operands) > 1:
		r.scripts = []string{name}
		return
	case manager == "bun" && in(name, "test build repl"):
		return
	case in(name, "t tst") && manager != "yarn":
		name = "test"
	case manager == "npm" && !in(name, "test start stop restart"):
		return
	case in(name, builtIn) && (manager == "pnpm" || !in(name, "deploy setup fetch prune")):
		return
	}
	if name != "" {
		r.scripts, r.named, r.args = []string{name}, true, slices.Concat(r.from(1), r.passed)
		if manager != "npm" && len(r.args) > 0 && r.args[0] == "--" {
			r.args = r.args[1:]
		}
	}
}

// runScript adds a script and, with hooks, those before and after it. With needed, the hooks run only if the script exists.
func (p *planner) runScript(m manifest, name string, args []string, hooks, needed bool) bool {
	if needed && m.script(name) == nil {
		return false
	}
	p.visit(name, m.file+"\x00"+name+"\x00"+quoted(args), func() {
		hook := func(name string) {
			if script := m.script(name); script != nil && hooks {
				p.visit(name, m.file+"\x00"+name, func() { p.add(m.step(script, nil)) })
			}
		}
		hook("pre" + name)
		if script := m.script(name); script != nil {
			p.add(m.step(script, args))
		}
		hook("post" + name)
	})
	return true
}

// runMatching runs the scripts whose names match, and gives them the words that follow the pattern.
func (p *planner) runMatching(m manifest, request string, match func(pattern, name string) bool) {
	words := strings.Fields(request)
	if len(words) == 0 {
		return
	}
	found := false
	for _, script := range m.get("scripts").all() {
		if p.spend(len(script.key)+len(request)) && match(words[0], script.key) {
			found = p.runScript(m, script.key, withoutDashes(words[1:]), true, true)
		}
	}
	if !found {
		p.gap("there is no script " + words[0])
	}
}

// runAll follows npm-run-all, run-s and run-p.
func (p *planner) runAll() {
	if m, ok := p.nearestManifest(p.Dir); ok {
		a := p.readArguments(0)
		for _, request := range a.from(0) {
			if strings.Contains(request, "{") {
				request = strings.NewReplacer("{@}", strings.Join(a.passed, " "), "{*}", strings.Join(a.passed, " ")).Replace(request)
			}
			p.runMatching(m, request, matchesName)
		}
	}
}

// matchesName matches a task's name, in which * stops at a colon and ** does not.
func matchesName(pattern, name string) bool {
	if strings.Count(pattern, "*")+strings.Count(pattern, "{") > 4 { // more could take exponential time
		return false
	}
	return pattern == name || doublestar.MatchUnvalidated(strings.ReplaceAll(pattern, ":", "/"), strings.ReplaceAll(name, ":", "/"))
}

// shorthand follows concurrently's npm:lint and npm:watch-*.
func (p *planner) shorthand() {
	if m, ok := p.nearestManifest(p.Dir); ok {
		_, name, _ := strings.Cut(p.Program, ":")
		p.runMatching(m, strings.Join(append([]string{name}, p.Args...), " "), func(pattern, name string) bool {
			before, after, wild := strings.Cut(pattern, "*")
			return name == pattern || wild && strings.HasPrefix(name, before) && strings.HasSuffix(name[len(before):], after)
		})
	}
}

// monorepo follows turbo run and lerna run.
func (p *planner) monorepo() {
	a := p.readArguments(0)
	names := a.from(0)
	switch {
	case a.Is("run watch"):
		names = a.from(1)
	case p.Program == "lerna", a.Is("prune login logout link unlink gen generate daemon ls info query telemetry bin"):
		return
	}
	if len(names) == 0 || a.Has("--dry --dry-run --graph -h --help") {
		return
	}
	nearest, ok := p.nearestManifest(a.dir(p.Dir, "--cwd"))
	if !ok {
		return
	}
	root, patterns := p.workspaceRoot(nearest)
	every, chosen := []manifest{root}, []manifest{nearest}
	if len(patterns) > 0 {
		every = p.workspaces(root, []string{"*"}, false)
	}
	if filters := a.values("-F --filter --scope"); len(filters) > 0 {
		chosen = p.workspaces(root, filters, false)
	} else if nearest.dir == root.dir {
		chosen = every
	}
	t := turbo{planner: p, root: root, every: every}
	if _, text, ok := p.first(root.dir, "turbo.json turbo.jsonc"); ok && p.Program == "turbo" && !a.Has("--only") {
		config := parseJSON(text)
		t.tasks = cmp.Or(config.get("tasks"), config.get("pipeline"))
	}
	for _, name := range names {
		t.run(chosen, name, a.passed)
		if t.tasks.get("//#"+name) != nil {
			t.run(chosen, "//#"+name, a.passed)
		}
	}
}

type turbo struct {
	*planner
	root  manifest
	every []manifest
	tasks *node
}

// run follows a task in each of the packages, after those that it depends on. The name may say which package: web#build.
func (t turbo) run(packages []manifest, name string, args []string) {
	if owner, task, ok := strings.Cut(name, "#"); ok {
		packages, name = slices.DeleteFunc(slices.Clone(t.every), func(m manifest) bool { return m.get("name").string() != owner }), task
		if owner == "//" {
			packages = []manifest{t.root}
		}
	}
	for _, m := range packages {
		key := "turbo\x00" + m.file + "\x00" + name
		t.visit(name, key, func() {
			for _, needed := range cmp.Or(t.tasks.get(m.get("name").string()+"#"+name), t.tasks.get(name)).get("dependsOn").strings() {
				if upstream, ok := strings.CutPrefix(needed, "^"); ok {
					t.run(slices.DeleteFunc(slices.Clone(t.every), func(other manifest) bool { return !m.dependsOn(other) }), upstream, nil)
				} else {
					t.run([]manifest{m}, needed, nil)
				}
			}
			t.chain = t.chain[:len(t.chain)-1] // runScript names the task again
			t.runScript(m, name, args, true, true)
			t.chain = append(t.chain, name)
		})
	}
}
