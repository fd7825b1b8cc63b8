package shell

import (
	"path"
	"slices"
	"strings"
)

// What the functions of python, javascript, perl, ruby and php do, by the last
// part of their names.
const (
	printers = "print pprint pp p puts say printf echo print_r var_dump var_export die warn log error info debug dir table"
	senders  = "post put patch urlopen Request fetch send sendall"
	// passers return their arguments in another form.
	passers = "str repr dict list sorted format join dumps load loads safe_load stringify parse String from entries values sprintf " +
		"b64encode hexlify btoa encode64 base64_encode json_encode json_decode Dumper implode trim enumerate read_file fread fgets while"
	// testers return nothing of their receiver's content.
	testers            = "length size keys count startswith endswith startsWith endsWith includes include key empty nil close hasOwnProperty"
	environmentMethods = "get fetch items values copy keys each each_pair map to_h to_a inspect toObject key has_key include hasOwnProperty update setdefault pop"
)

func takesBareArguments(name string) bool {
	return In(name[strings.LastIndexByte(name, '.')+1:], printers+" system exec spawn open unlink rmtree remove_tree rm_rf rm_r rm rm_f read delete")
}

func isEnvironment(name string) bool {
	return In(name, "os.environ environ .environ process.env Bun.env Deno.env ENV $ENV $_ENV $_SERVER")
}

// named returns the value of a name that is not called.
func (r *reading) named(receiver datum, name string) datum {
	switch {
	case name == "":
		return receiver
	case isEnvironment(name):
		return r.variable(Lit(""))
	case r.lang == "perl" && !strings.ContainsAny(name, "$.") && !In(name, printers):
		return textDatum(Lit(name)) // a bare word, as in $ENV{HOME}
	case r.hasSigils():
		return r.call(receiver, name, nil)
	case strings.HasSuffix(name, ".parent") && receiver.word().Known:
		return textDatum(Lit(dirname(receiver.word().Text)))
	case In(name[strings.LastIndexByte(name, '.')+1:], testers):
		return datum{}
	}
	return datum{reads: receiver.reads}
}

// note records a command, and returns its output.
func (r *reading) note(e *effect, words ...Word) datum {
	r.spend(wordCost * (2 + len(words)))
	if e.run == nil {
		e.run = func(f *frame) { f.runApart(words) }
	}
	r.effects = append(r.effects, e)
	return datum{reads: []*effect{e}}
}

// variable reads one environment variable, or all if the name is empty.
func (r *reading) variable(name Word) datum {
	e := &effect{onlyShown: true, variable: true}
	if name.Text == "" {
		return r.note(e, Lit("printenv"))
	}
	value := r.note(e, Lit("printenv"), name)
	if name.Known && In(name.Text, "HOME PWD") {
		value.words = []Word{r.valueOf(name.Text, "$"+name.Text)}
	}
	return value
}

// call returns the result of a function, or of a method of receiver.
func (r *reading) call(receiver datum, name string, args []datum) datum {
	dot := strings.LastIndexByte(name, '.')
	owner, function := name[:max(dot, 0)], name[dot+1:]
	all := listOf(args)
	first := datum{}
	if len(args) > 0 {
		first = args[0]
	}
	switch {
	case isEnvironment(owner) && In(function, "get fetch"), function == "getenv":
		if len(args) == 0 {
			return r.variable(Lit(""))
		}
		return r.variable(first.word())
	case isEnvironment(owner) && In(function, "items values copy each each_pair map to_h to_a inspect toObject"):
		return r.variable(Lit(""))
	case In(function, printers) && (name == function || In(owner, "console pprint logging logger STDOUT STDERR $stdout $stderr")),
		function == "write" && (strings.HasSuffix(owner, "stdout") || strings.HasSuffix(owner, "stderr")):
		r.prints++
		r.show(all)
		return datum{}
	case In(function, senders):
		for _, e := range all.reads {
			e.shown = e.shown || !e.variable
		}
		return datum{}
	case r.startsProcess(owner, function) && len(args) > 0:
		return r.process(function, args)
	}
	if name[0] == '.' && receiver.isText() { // a method of a path, or of a string
		if result, ok := r.method(receiver, function, args); ok {
			return result
		}
	}
	if result, ok := r.fileCall(owner, function, args); ok {
		return result
	}
	result := r.pathCall(name, function, args)
	if !In(function, testers) {
		result.include(receiver.reads)
	}
	if In(function, passers) && (function != "sorted" && function != "list" || len(first.reads) == 0 || !first.reads[0].variable) {
		result.include(all.reads)
	}
	return result
}

func (r *reading) startsProcess(owner, function string) bool {
	switch r.lang {
	case "python":
		return In(function, "system popen getoutput getstatusoutput check_output check_call Popen execvp execv") ||
			In(function, "run call") && r.spawns && (owner == "" || In(owner, "subprocess sp"))
	case "javascript":
		return In(function, "execSync execFile execFileSync spawn spawnSync execa execaSync") ||
			function == "exec" && r.spawns && (owner == "" || In(owner, "cp child_process childProcess"))
	}
	return In(function, "system shell_exec passthru popen proc_open spawn capture2 capture2e capture3 popen3") ||
		function == "exec" && (owner == "" || In(owner, "Kernel Process"))
}

// process records a shell line or an argument list that the code runs.
func (r *reading) process(function string, args []datum) datum {
	e := &effect{shown: !In(function, "` popen getoutput getstatusoutput check_output shell_exec capture2 capture2e capture3") && r.lang != "javascript"}
	dir := listOf(args).cwd
	var plain []datum
	for _, arg := range args {
		switch {
		case arg.cwd != nil:
			dir = arg.cwd
		case arg.key == "":
			plain = append(plain, arg)
		case In(arg.key, "capture_output stdout"):
			e.shown = false
		}
	}
	if len(plain) == 0 || len(plain[0].words) == 0 {
		return datum{}
	}
	if r.lang == "javascript" {
		e.shown = strings.Contains(r.source.text[:min(len(r.source.text), maxComputed)], "inherit")
	}
	var words []Word
	switch {
	case plain[0].list:
		words = plain[0].words
	case len(plain) > 1 && strings.HasPrefix(function, "execv"):
		words = plain[1].words
	case len(plain) > 1 && plain[1].list && len(plain[1].words) > 0 && !In(function, "exec execSync"):
		words = extend(r.analysis, plain[0].words, plain[1].words...)
	case len(plain) > 1 && (r.lang == "perl" || r.lang == "ruby") && function != "popen":
		words = listOf(plain).words
	}
	e.run = func(f *frame) {
		f.subshell(func() {
			if dir != nil {
				f.enter(*dir)
			}
			if words != nil {
				f.run(words)
			} else {
				f.runShell(plain[0].word())
			}
		})
	}
	return r.note(e)
}

func (r *reading) method(receiver datum, function string, args []datum) (datum, bool) {
	switch function {
	case "read_text", "read_bytes", "open", "write_text", "write_bytes", "unlink", "rmtree":
		return r.fileCall("", function, append([]datum{receiver}, args...))
	case "expanduser", "resolve", "absolute", "joinpath":
		return r.pathCall(function, function, append([]datum{receiver}, args...)), true
	case "format":
		result := r.formatted(receiver, "{}", listOf(args).words)
		result.reads = listOf(args).reads
		return result, true
	case "split":
		if w := receiver.word(); w.Known && len(w.Text) < maxComputed && (len(args) == 0 || args[0].word().Text == " ") {
			return r.pathCall("shlex.split", function, []datum{receiver}), true
		}
	}
	return datum{}, false
}

// fileCall records the reads, writes and removals of files.
func (r *reading) fileCall(owner, function string, args []datum) (datum, bool) {
	if r.lang == "perl" && function == "open" && len(args) > 1 {
		r.perlOpen(args)
		return datum{}, true
	}
	if len(args) == 0 || len(args[0].words) == 0 {
		return datum{}, false
	}
	file, mode := args[0].word(), ""
	for i, arg := range args {
		if i == 1 && arg.key == "" || arg.key == "mode" {
			mode = arg.word().Text
		}
	}
	opens, library := In(function, "open fopen openSync"), In(owner, "os File FileUtils IO Deno Bun")
	switch {
	case In(function, "rmtree remove_tree rm_rf rm_r remove_dir remove_entry remove_entry_secure rmSync rmdirSync removeSync rimraf rimrafSync emptyDirSync"),
		In(function, "rm rmdir") && r.lang == "javascript" && len(args) > 1, function == "remove" && owner == "Deno":
		r.note(&effect{}, slices.Concat([]Word{Lit("rm"), Lit("-rf"), Lit("--")}, args[0].listed())...)
	case In(function, "unlink unlinkSync"), In(function, "remove delete rm rm_f") && library:
		r.note(&effect{}, slices.Concat([]Word{Lit("rm"), Lit("--")}, args[0].listed())...)
	case opens && strings.Contains(mode, "a"), In(function, "appendFile appendFileSync"):
		r.note(&effect{}, Lit("tee"), Lit("-a"), file)
	case opens && strings.Contains(mode, "w"), In(function, "writeFile writeFileSync writeTextFile write_text write_bytes file_put_contents"), function == "write" && library:
		r.note(&effect{}, Lit("tee"), file)
	case opens, In(function, "readFile readFileSync readTextFile readTextFileSync createReadStream read_text read_bytes file_get_contents readfile dotenv_values"),
		In(function, "read readlines foreach binread file") && (library || r.lang == "php"):
		// A statement that only reads the file has no other purpose than to show it.
		bare := r.level == 1 && len(r.effects) == 0 && strings.Trim(r.rest, "read() \n;") == "" && len(r.names) == 0
		return r.note(&effect{onlyShown: true, shown: bare || function == "readfile"}, Lit("cat"), file), true
	case function == "chdir":
		r.note(&effect{run: func(f *frame) { f.enter(file) }})
	default:
		return datum{}, false
	}
	return datum{}, true
}

// perlOpen is open(HANDLE, "<file") and open(my $handle, "<", "file").
func (r *reading) perlOpen(args []datum) {
	file, mode := args[len(args)-1].word(), args[1].word().Text
	if len(args) == 2 {
		file, _ = file.CutPrefix(mode[:len(mode)-len(strings.TrimLeft(mode, "<> "))])
	}
	switch {
	case strings.HasPrefix(mode, ">>"):
		r.note(&effect{}, Lit("tee"), Lit("-a"), file)
	case strings.HasPrefix(mode, ">"):
		r.note(&effect{}, Lit("tee"), file)
	default:
		r.names[args[0].name] = r.note(&effect{onlyShown: true}, Lit("cat"), file)
	}
}

// pathCall evaluates the functions that compute a path.
func (r *reading) pathCall(name, function string, args []datum) datum {
	home := func() Word { return r.valueOf("HOME", "~") }
	switch {
	case In(function, "home homedir"):
		return textDatum(home())
	case In(function, "getcwd cwd pwd getwd"), function == "Path" && len(args) == 0:
		return textDatum(Lit("."))
	case len(args) == 0:
	case In(function, "Path Pathname joinpath catfile catdir resolve"), function == "join" && name != "join" && name[0] != '.':
		return r.joinedPath(args)
	case !args[0].isText():
	case In(function, "expanduser expand_path glob") && strings.HasPrefix(args[0].word().Prefix()+"/", "~/"):
		rest, _ := args[0].word().CutPrefix("~")
		return r.concatenated("", home(), rest)
	case In(function, "expanduser expand_path abspath realpath normpath absolute str"):
		return textDatum(args[0].word())
	case function == "dirname" && args[0].word().Known:
		return textDatum(Lit(dirname(args[0].word().Text)))
	case name == "shlex.split" && args[0].word().Known:
		result := datum{list: true}
		for field := range strings.FieldsSeq(args[0].word().Text) {
			r.spend(wordCost)
			result.words = append(result.words, Lit(strings.Trim(field, `'"`)))
		}
		return result
	}
	return datum{}
}

func (r *reading) joinedPath(parts []datum) datum {
	var words []Word
	for _, part := range parts {
		if path.IsAbs(part.word().Text) && r.lang == "python" {
			words = nil
		}
		words = append(words, part.word())
	}
	return r.concatenated("/", words...)
}

// formatted fills the values into a template's placeholders, in order.
func (r *reading) formatted(template datum, placeholder string, values []Word) datum {
	text := template.word()
	if !text.Known || len(text.Text) > maxComputed {
		return datum{}
	}
	var words []Word
	for i, piece := range strings.SplitN(text.Text, placeholder, len(values)+1) {
		if i > 0 {
			words = append(words, values[i-1])
		}
		words = append(words, Lit(piece))
	}
	return r.concatenated("", words...)
}
