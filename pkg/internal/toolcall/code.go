package toolcall

import (
	"cmp"
	"encoding/json"
	"maps"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/lexicon"
)

// maxDepth is how far into lists and objects code is looked for. A call that goes deeper is opaque.
const maxDepth = 8

// containers are the arguments that may hold further arguments: a batch's steps, or an envelope.
const containers = "command step cell block batch operation action call task job script statement query snippet " +
	"param parameter argument arg input request"

// setting is what the arguments around a piece of code say about it. The steps of a batch inherit it.
type setting struct {
	language, dir string
	// wrapper starts a command on the machine or in the container that the call names.
	wrapper string
}

func (r *reader) settingOf(args map[string]any, outer setting) setting {
	s := setting{
		language: cmp.Or(strings.ToLower(text(args, "language", "lang", "languageId", "runtime", "interpreter", "kernel")), outer.language),
		dir:      cmp.Or(text(args, "cwd", "workdir", "working_directory", "workingDirectory", "working_dir"), outer.dir),
		wrapper:  outer.wrapper,
	}
	if r.mentions("ssh") {
		s.wrapper = "ssh host "
	} else if r.mentions("pod pods container e2b daytona") || text(args, "container", "container_id", "pod") != "" {
		s.wrapper = "docker exec container "
	}
	return s
}

// arguments finds the code in one object of arguments, and in the batches that it holds.
func (r *reader) arguments(args map[string]any, outer setting, depth int) {
	s := r.settingOf(args, outer)
	for _, key := range slices.Sorted(maps.Keys(args)) {
		value, words := args[key], lexicon.Words(key)
		if len(words) == 0 {
			continue
		}
		last := lexicon.Singular(words[len(words)-1])
		switch {
		case among(last, "sql statement query cypher cql ddl stmt"):
			for _, statement := range texts(value) {
				r.query(statement, last != "query" && last != "statement")
			}
		case among(last, "command cmd"):
			r.commands(args, key, s, depth)
		case among(last, "code script snippet expression function source program input") && r.takesCode(words, s):
			for _, code := range texts(value) {
				r.code(code, s)
			}
		case depth == 0 && among(key, "args argv") && r.client() != "" && text(args, "command", "cmd") == "" && r.runs():
			r.command(quote(texts(value)...), s)
		}
		if len(words) == 1 && among(last, containers) {
			r.nested(value, s, depth+1)
		}
	}
}

func (r *reader) nested(value any, s setting, depth int) {
	if depth > maxDepth {
		r.opaque = true
		return
	}
	switch value := value.(type) {
	case map[string]any:
		r.arguments(value, s, depth)
	case []any:
		for _, item := range value {
			r.nested(item, s, depth+1)
		}
	case string: // models often send a batch as the text of its JSON
		var batch []map[string]any
		if json.Unmarshal([]byte(value), &batch) == nil {
			for _, step := range batch {
				r.arguments(step, s, depth+1)
			}
		}
	}
}

// holdsData reports whether the name says that the tool stores, sends or only looks at what it is given.
func (r *reader) holdsData() bool { return !r.runs() && (r.onlyReads() || r.does(lexicon.StoreVerbs)) }

// takesCode reports whether the argument whose name has these words is a program that the tool runs.
func (r *reader) takesCode(key []string, s setting) bool {
	qualifier := strings.Join(key[:len(key)-1], " ")
	if r.holdsData() || qualifier != "" && !among(qualifier, "source cell shell bash python js javascript") {
		return false // a country_code is none
	}
	if among(key[len(key)-1], "source input program expression function") {
		return r.runs() && (s.language != "" || r.namedLanguage() != "" || r.mentions("code cell script process"))
	}
	return r.runs() || s.language != "" || r.namedLanguage() != "" || key[len(key)-1] == "script"
}

// commands reads an argument that holds a command line, a list of them, or one command's words.
func (r *reader) commands(args map[string]any, key string, s setting, depth int) {
	judgedAsShellCall := depth == 0 && r.call.Kind == hook.KindShell && among(key, "command cmd")
	if r.holdsData() && !r.mentions("terminal shell") && !judgedAsShellCall {
		return
	}
	lines := texts(args[key])
	if _, isList := args[key].([]any); isList && !strings.HasSuffix(key, "s") && len(lines) > 0 {
		lines = []string{quote(lines...)}
	}
	for _, line := range lines {
		if r.full() {
			return
		}
		rest := texts(args["args"])
		if r.client() == "kubectl" { // its servers take the command in pieces
			rest = append(texts([]any{args["subCommand"], args["resourceType"], args["name"]}), rest...)
		}
		line = strings.TrimSpace(line + " " + quote(rest...))
		switch {
		case r.mentions(databases) && looksLikeSQL(line):
			r.query(line, true)
		case s.language != "":
			r.code(line, s)
		case !judgedAsShellCall || r.client() != "":
			r.command(line, s)
		}
	}
}

// client returns the program that the tool is a front for, or "".
func (r *reader) client() string {
	if r.mentions("pod pods container shell bash") || r.mentions("exec") && r.mentions("docker kubectl") {
		return ""
	}
	for _, word := range slices.Backward(r.words) {
		switch word {
		case "git", "gh", "aws", "gcloud", "az", "kubectl", "helm", "docker", "terraform", "terragrunt", "pulumi":
			return word
		case "azure":
			return "az"
		case "redis", "valkey":
			return "redis-cli"
		}
	}
	return ""
}

// command adds a command line, which a front for one program may take without that program's name.
func (r *reader) command(line string, s setting) {
	if client := r.client(); client != "" && !strings.HasPrefix(strings.TrimLeft(line, "' "), client) {
		r.script(client+" "+line, s)
		if r.call.Kind == hook.KindShell {
			return
		}
	}
	r.script(line, s)
}

// script adds shell code. Each piece gets a shell of its own, so that one's open quote or comment can't hide the next.
func (r *reader) script(code string, s setting) { r.start(s, "bash", "-c", code) }

func (r *reader) start(s setting, words ...string) {
	if r.full() {
		return
	}
	line := quote(words...)
	if s.dir != "" {
		dir := quote(s.dir)
		if rest, ok := strings.CutPrefix(s.dir+"/", "~/"); ok {
			dir = "~/" + quote(rest)
		}
		line = quote("bash", "-c", "cd "+dir+" && "+line)
	}
	if strings.HasPrefix(s.wrapper, "ssh") { // ssh joins its words for another shell to read
		line = quote(line)
	}
	r.add(s.wrapper + line)
}

// interpreterOf returns the words that run inline code of a language, or nil.
func interpreterOf(language string) []string {
	switch strings.TrimRight(language, "0123456789.") {
	case "shell", "sh", "bash", "zsh", "shellscript", "terminal":
		return []string{"bash", "-c"}
	case "python", "py", "ipython", "jupyter", "notebook":
		return []string{"python3", "-c"}
	case "javascript", "js", "typescript", "ts", "node", "nodejs", "deno", "bun", "browser", "playwright", "puppeteer", "devtools":
		return []string{"node", "-e"}
	case "ruby", "rb":
		return []string{"ruby", "-e"}
	case "perl":
		return []string{"perl", "-e"}
	case "php", "tinker":
		return []string{"php", "-r"}
	case "powershell", "pwsh":
		return []string{"pwsh", "-c"}
	case "elixir", "lua", "julia":
		return []string{language, "-e"}
	case "mongo", "mongodb", "mongosh":
		return []string{"mongosh", "--eval"}
	}
	return nil
}

// namedLanguage returns the language that the tool's name mentions last, or "".
func (r *reader) namedLanguage() string {
	for _, word := range slices.Backward(r.words) {
		if interpreterOf(word) != nil {
			return word
		}
	}
	return ""
}

// code adds a program. One whose language nobody names is judged as each of the usual three, and proves nothing.
func (r *reader) code(code string, s setting) {
	language := cmp.Or(s.language, r.namedLanguage())
	interpreter := interpreterOf(language)
	switch {
	case among(language, "sql "+databases) && interpreter == nil, language == "" && looksLikeSQL(code):
		r.query(code, true)
	case language == "":
		r.opaque = true
		for _, guess := range []string{"shell", "python", "javascript"} {
			// To a shell, the text of a template literal is a command.
			if s.language = guess; guess != "shell" || !opensAsProgram(code) {
				r.code(code, s)
			}
		}
	case interpreter == nil:
		r.opaque = true
	default:
		r.start(s, append(interpreter, code)...)
		if interpreter[0] == "python3" {
			r.notebookEscapes(code, s)
		}
	}
}

// opensAsProgram reports whether code starts as Python or JavaScript does, and a shell script does not.
func opensAsProgram(code string) bool {
	first, _, _ := strings.Cut(strings.TrimSpace(code), " ")
	return among(first, "import from def class const var async await //")
}

// notebookEscapes adds what a Jupyter cell hands to the shell.
func (r *reader) notebookEscapes(cell string, s setting) {
	if first, rest, _ := strings.Cut(strings.TrimSpace(cell), "\n"); among(strings.TrimSpace(first), "%%bash %%sh") {
		r.script(rest, s)
		return
	}
	for line := range strings.Lines(cell) {
		if command, ok := strings.CutPrefix(strings.TrimSpace(line), "!"); ok {
			r.script(command, s)
		}
	}
}
