package inline

import (
	"cmp"
	"path"
	"strings"
)

// method returns the result of a method of a string or a path, and whether it is a known one.
func (r *reading) method(receiver datum, function string, args []datum, all datum) (datum, bool) {
	switch {
	case in(function, "read_text read_bytes write_text write_bytes"), in(function, "open unlink rmtree") && receiver.isText():
		return r.fileCall("", function, append([]datum{receiver}, args...))
	case function == "config" && receiver.hint == "dotenv":
		return r.fileCall("dotenv", function, args)
	case !receiver.isText():
	case in(function, "expanduser resolve absolute joinpath"):
		return r.pathCall(function, function, append([]datum{receiver}, args...)), true
	case function == "format":
		result := r.formatted(receiver, "{}", all.words)
		result.flow = all.flow
		return result, true
	case function == "split" && len(receiver.word()) < maxComputed && isKnown(receiver.word()) && (len(args) == 0 || args[0].word() == " "):
		return r.pathCall("shlex.split", function, []datum{receiver}), true
	}
	return datum{}, false
}

// touch records a step on a file, or on each of a list of them.
func (r *reading) touch(kind Kind, file datum) datum {
	if file.cut || len(file.words) > maxItems {
		r.Unseen = "all of a long list or path in inline code"
		file.words = file.words[:min(len(file.words), maxItems)]
	}
	step := &Step{Kind: kind, Files: file.files()}
	if len(file.words) > 0 {
		step.Words = file.listed()
	}
	return r.note(step)
}

// fileCall records the reads, writes and removals of files, and reports whether the call is one.
func (r *reading) fileCall(owner, function string, args []datum) (datum, bool) {
	switch {
	case r.lang == "perl" && function == "open" && len(args) > 1:
		r.perlOpen(args)
		return datum{}, true
	case function == "config" && owner == "dotenv", function == "dotenv_values" && len(args) == 0:
		return datum{flow: r.touch(Reads, textDatum(".env")).flow.blurred()}, true
	case len(args) == 0 || len(args[0].words) == 0 && args[0].hint == "":
		return datum{}, false
	}
	file, mode := args[0], ""
	for i, arg := range args {
		if i == 1 && arg.key == "" || arg.key == "mode" {
			mode = arg.word()
		}
	}
	opens, library := in(function, "open fopen openSync"), in(owner, "os File FileUtils IO Deno Bun")
	switch {
	case in(function, "rmtree remove_tree rm_rf rm_r remove_dir remove_entry remove_entry_secure rmSync rmdirSync removeSync"),
		in(function, "rimraf rimrafSync emptyDirSync"), in(function, "rm rmdir") && r.lang == "javascript" && len(args) > 1,
		function == "remove" && owner == "Deno":
		r.touch(RemovesTree, file)
	case in(function, "unlink unlinkSync"), in(function, "remove delete rm rm_f") && library:
		r.touch(Removes, file)
	case opens && strings.Contains(mode, "a"), in(function, "appendFile appendFileSync"):
		r.touch(Appends, file)
	case opens && strings.Contains(mode, "w"), function == "write" && library,
		in(function, "writeFile writeFileSync writeTextFile write_text write_bytes file_put_contents"):
		r.touch(Writes, file)
	case opens, in(function, "readFile readFileSync readTextFile readTextFileSync createReadStream read_text read_bytes"),
		in(function, "file_get_contents readfile dotenv_values"),
		in(function, "read readlines foreach binread file") && (library || r.lang == "php"):
		// A statement that only reads the file has no other purpose than to show it.
		bare := r.level == 1 && len(r.Steps) == 0 && len(r.names) == 0 && strings.Trim(r.rest, "read() \n;") == ""
		if opens && strings.Contains(mode, "+") {
			r.touch(Edits, file)
		}
		content := r.touch(Reads, file)
		if content.flow.step.Shown = bare; function == "readfile" {
			content.flow.reach(printed)
		}
		return content, true
	case in(function, "read load_file"): // a parser's
		return datum{flow: r.touch(Reads, file).flow.blurred()}, true
	case function == "chdir":
		r.touch(Enters, file)
	default:
		return datum{}, false
	}
	return datum{}, true
}

// perlOpen is open(HANDLE, "<file") and open(my $handle, "<", "file").
func (r *reading) perlOpen(args []datum) {
	file, mode := args[len(args)-1].word(), args[1].word()
	if len(args) == 2 {
		file = strings.TrimLeft(file, "<> ")
	}
	switch {
	case strings.HasPrefix(mode, ">>"):
		r.touch(Appends, textDatum(file))
	case strings.HasPrefix(mode, ">"):
		r.touch(Writes, textDatum(file))
	case len(args[0].names) == 1:
		r.names[args[0].names[0]] = r.touch(Reads, textDatum(file))
	}
}

// pathCall evaluates the functions that compute a path.
func (r *reading) pathCall(name, function string, args []datum) datum {
	switch {
	case in(function, "home homedir"):
		return textDatum(r.getenv("HOME"))
	case in(function, "getcwd cwd pwd getwd"), function == "Path" && len(args) == 0:
		return textDatum(".")
	case len(args) == 0:
		return datum{}
	case in(function, "Path Pathname joinpath catfile catdir resolve"), function == "join" && name != "join" && name[0] != '.':
		return r.joinedPath(args)
	}
	switch text := args[0].word(); {
	case !args[0].isText():
	case in(function, "expanduser expand_path glob") && (text == "~" || strings.HasPrefix(text, "~/")):
		return r.concatenated("", r.getenv("HOME"), text[1:])
	case in(function, "expanduser expand_path abspath realpath normpath absolute str"):
		return textDatum(text)
	case len(text) > maxComputed:
		return datum{cut: in(function, "dirname split")}
	case function == "dirname" && isKnown(text):
		return textDatum(parent(text))
	case name == "shlex.split" && isKnown(text):
		result := datum{list: true}
		for field := range strings.FieldsSeq(text) {
			result.words = append(result.words, strings.Trim(field, `'"`))
		}
		return result
	}
	return datum{}
}

// parent is path.Dir, but leaves .. alone and sees past a trailing slash, as the languages do.
func parent(file string) string {
	dir, _ := path.Split(strings.TrimRight(file, "/"))
	if dir = strings.TrimRight(dir, "/"); dir == "" && path.IsAbs(file) {
		return "/"
	}
	return cmp.Or(dir, ".")
}
