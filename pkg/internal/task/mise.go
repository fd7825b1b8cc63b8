package task

import (
	"cmp"
	"maps"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/wordlist"
)

// mise's files and folders in a project, the weakest first.
const (
	miseConfigs = ".config/mise/config.toml .config/mise.toml .mise/config.toml mise/config.toml mise.toml .mise.toml " +
		"mise.local.toml .mise.local.toml"
	miseFolders  = ".config/mise/tasks mise/tasks .mise/tasks .mise-tasks mise-tasks"
	miseCommands = "activate alias b backends bin-paths cache completion config cfg current deactivate doctor dr en env e exec x fmt " +
		"generate gen help implode install i latest link ln lock ls list ls-remote outdated plugins p prune registry reshim search " +
		"self-update set settings shell sh sync test-tool tool trust uninstall unset unuse upgrade up use u version where which"
)

// miseTask is a task of a TOML file, or a file that is a task.
type miseTask struct {
	// settings is the task's table, or the #MISE comments of its file.
	settings *node
	// root is the project's folder, and script the file of a file task.
	file, root, script string
}

type miseProject struct {
	*planner
	tasks map[string]miseTask
	vars  map[string]*node
	env   []*node
}

func (p *planner) mise() {
	a := p.readArguments(1)
	if a.Is("tasks t") {
		if a.Operands = a.From(1); !a.Is("run r") {
			return
		}
	}
	switch {
	case len(a.Operands) == 0 || a.Is(miseCommands):
		return
	case a.Is("run r watch w"):
		a = p.after(a, 1)
	}
	if a.Has("-n --dry-run -h --help") {
		return
	}
	m := miseProject{planner: p, tasks: map[string]miseTask{}, vars: map[string]*node{}}
	m.load(a.dir(p.Dir, "-C --cd"))
	for request := range strings.SplitSeq(cmp.Or(strings.Join(a.from(0), "\x00"), "default"), "\x00:::\x00") {
		m.call(strings.Split(request, "\x00"))
	}
}

// load reads the tasks of dir and the folders above it. The nearer wins.
func (m *miseProject) load(dir string) {
	if parent := path.Dir(dir); parent != dir {
		m.load(parent)
	}
	entries := m.files.List(dir)
	present := func(name string) bool {
		first, _, below := strings.Cut(name, "/")
		return slices.Contains(entries, first+"/") || !below && slices.Contains(entries, first)
	}
	folders := slices.DeleteFunc(strings.Fields(miseFolders), func(name string) bool { return !present(name) })
	var configs []miseTask
	for name := range wordlist.All(miseConfigs) {
		if present(name) {
			config := m.readConfig(path.Join(dir, name), dir)
			configs, m.env = append(configs, config), append(m.env, config.settings.get("env").all()...)
			for _, v := range config.settings.get("vars").all() {
				m.vars[v.key] = v
			}
			folders = append(folders, config.settings.get("task_config").get("includes").strings()...)
		}
	}
	for _, folder := range folders {
		if path.Ext(folder) == ".toml" {
			config := m.readConfig(join(dir, folder), dir)
			m.addTasks(config, config.settings)
		} else {
			m.addFiles(join(dir, folder), "", dir)
		}
	}
	for _, config := range configs {
		m.addTasks(config, config.settings.get("tasks"))
	}
}

func (m *miseProject) readConfig(file, root string) miseTask {
	text, _ := m.files.Read(file)
	config := miseTask{settings: parseTOML(text), file: file, root: root}
	if !m.spend(len(text)) || config.settings == nil {
		m.gap(file + " could not be read")
		config.settings = nil
	}
	return config
}

func (m *miseProject) addTasks(config miseTask, tasks *node) {
	for _, config.settings = range tasks.all() {
		name := config.settings.key
		if config.script = m.tasks[name].script; config.settings.get("run") != nil || !config.settings.isTable() {
			config.script = ""
		}
		if file := config.settings.get("file"); file != nil {
			config.script = join(config.root, m.fill(file.text, config, 0))
		}
		m.tasks[name] = config
		for _, alias := range config.settings.get("alias").strings() {
			m.tasks[alias] = config
		}
	}
}

// addFiles adds the file tasks in a folder: test/unit.sh is test:unit, and test/_default is test.
func (m *miseProject) addFiles(dir, prefix, root string) {
	for _, entry := range m.files.List(dir) {
		name, isFolder := strings.CutSuffix(entry, "/")
		switch {
		case !m.spend(64+len(prefix)) || strings.Count(prefix, ":") > MaxDepth:
		case isFolder:
			m.addFiles(path.Join(dir, name), prefix+name+":", root)
		default:
			name = strings.TrimSuffix(prefix+strings.TrimSuffix(name, path.Ext(name)), ":_default")
			m.tasks[name] = miseTask{root: root, script: path.Join(dir, entry)}
		}
	}
}

// call follows the tasks that the first word names or matches. The other words are their arguments.
func (m *miseProject) call(words []string) {
	if len(words) == 0 {
		return
	}
	names := []string{words[0]}
	if _, exact := m.tasks[words[0]]; !exact && m.spend(64*len(m.tasks)) {
		names = slices.DeleteFunc(slices.Sorted(maps.Keys(m.tasks)), func(name string) bool {
			return !matchesName(words[0], name) && name != strings.TrimSuffix(words[0], path.Ext(words[0]))
		})
	}
	if len(names) == 0 {
		m.gap("there is no task " + words[0])
	}
	args := withoutDashes(words[1:])
	for _, name := range names {
		m.visit(name, name+"\x00"+quoted(args), func() { m.run(m.tasks[name], args) })
	}
}

func (m *miseProject) run(task miseTask, args []string) {
	script, readable := m.files.Read(task.script)
	if task.script != "" && !readable {
		m.gap(task.script + " could not be read")
	}
	settings := cmp.Or(task.settings, headerOf(script))
	callAll := func(items []*node) {
		for _, item := range items {
			words := strings.Fields(m.fill(cmp.Or(item.get("task"), item).text, task, 0))
			m.call(slices.Concat(words, item.get("args").strings(), item.strings()[min(len(item.strings()), len(words)):]))
		}
	}
	callAll(settings.get("depends").list())
	step := Step{File: task.file, Dir: join(task.root, m.fill(settings.get("dir").string(), task, 0))}
	step.Env = []string{"MISE_PROJECT_ROOT=" + task.root, "MISE_CONFIG_ROOT=" + task.root}
	for _, v := range slices.Concat(m.env, settings.get("env").all()) {
		if m.spend(len(v.text)) && v.text != "" && !strings.Contains(v.text, "{") {
			step.Env = append(step.Env, v.key+"="+v.text)
		}
	}
	if readable {
		step.File, step.Line, step.Code, step.Args = task.script, 1, script, args
		m.add(step)
	}
	commands := settings.get("run").list()
	if !settings.isTable() {
		commands = settings.list()
	}
	for i, command := range commands {
		if command.isTable() {
			callAll(slices.Concat(command.get("task").list(), command.get("tasks").list()))
			continue
		}
		step.Line, step.Code, step.Args = command.line, m.fill(command.text, task, 0), nil
		if strings.HasPrefix(step.Code, "#!") {
			step.Args = args
		} else if i == len(commands)-1 && settings.get("usage") == nil {
			step.Code = withArguments(step.Code, args)
		}
		if interpreter := settings.get("shell").string(); interpreter != "" {
			step.Line, step.Code = step.Line-1, "#!"+interpreter+"\n"+step.Code
		}
		m.add(step)
	}
	callAll(settings.get("depends_post").list())
}

// headerOf returns the settings that a file task gives in its #MISE comments.
func headerOf(script string) *node {
	var toml strings.Builder
	for line := range strings.Lines(script) {
		for _, mark := range []string{"#MISE ", "# [MISE] ", "//MISE ", "// [MISE] ", "# mise "} {
			if setting, ok := strings.CutPrefix(line, mark); ok {
				toml.WriteString(setting)
			}
		}
	}
	return parseTOML(toml.String())
}

func (m *miseProject) fill(text string, task miseTask, depth int) string {
	if strings.Contains(text, "{%") {
		m.gap("a template has a condition")
	}
	return m.fillTemplate(text, func(inside string) string {
		space, name, _ := strings.Cut(inside, ".")
		switch {
		case inside == "config_root":
			return task.root
		case inside == "cwd":
			return m.Dir
		case space == "vars" && m.vars[name] != nil && depth < MaxDepth && m.spend(len(m.vars[name].text)):
			return m.fill(m.vars[name].text, task, depth+1)
		case space == "env" && !strings.ContainsAny(name, " |"):
			return "${" + name + "}"
		}
		return m.unknown(inside)
	})
}
