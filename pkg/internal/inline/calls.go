package inline

import (
	"cmp"
	"slices"
	"strings"
)

// What the languages' functions do, by the last part of their names.
const (
	printers = "print pprint pp p puts say printf echo print_r var_dump var_export die warn log error info debug dir table"
	senders  = "post put patch urlopen Request fetch send sendall"
	// passers are the functions that return their arguments in another form, so a secret passes through them.
	passers = "str repr dict list sorted format join dumps load loads safe_load stringify parse String from entries values sprintf " +
		"b64encode hexlify btoa encode64 base64_encode json_encode json_decode Dumper implode trim enumerate read_file fread fgets while"
	// testers are methods whose result shows nothing of the receiver's content. measurers are functions whose result shows nothing
	// of their arguments.
	testers   = "length size keys count startswith endswith startsWith endsWith includes include key empty nil close hasOwnProperty error"
	measurers = "bool len Boolean isset empty exists isinstance type strlen present"
	// A function with one of clients in its name, or one of clientKeys among its arguments, uses a secret and does not return it.
	clients    = "connect client engine pool request fetch httpx urlopen jwt. hmac hashlib sign"
	clientKeys = "api_key apikey token password auth headers env"
	// capturers start a process and return its output, which is then not shown.
	capturers = "` popen getoutput getstatusoutput check_output shell_exec capture2 capture2e capture3"
	// vaults return a secret that a library keeps.
	vaults = "get_password get_secret_value get_frozen_credentials secret_key SECRET_KEY"
	// openers open a database, which their first argument names.
	openers            = "connect Connection Database DatabaseSync create_engine create_async_engine createConnection Sequelize PDO SQLite3"
	bareCallers        = "system exec execute spawn open unlink rmtree remove_tree rm_rf rm_r rm rm_f read delete"
	environmentMethods = "get fetch items values copy keys each each_pair map to_h to_a inspect toObject key has_key include " +
		"hasOwnProperty update setdefault pop"
)

func lastName(name string) string { return name[strings.LastIndexByte(name, '.')+1:] }

func isEnvironment(name string) bool {
	return in(name, "os.environ environ .environ process.env Bun.env Deno.env ENV $ENV $_ENV $_SERVER")
}

// note records a step, and returns its output.
func (r *reading) note(step *Step) datum {
	r.Steps = append(r.Steps, step)
	return datum{flow: &flow{step: step}}
}

// variable reads one environment variable, or all if the name is empty.
func (r *reading) variable(name string) datum {
	step := &Step{Kind: ReadsVariable}
	value := r.note(step)
	if name == "" {
		value.environment = step
	} else if step.Words = []string{name}; in(name, "HOME PWD") {
		value.words = []string{r.getenv(name)}
	}
	value.lone = name != ""
	return value
}

func (r *reading) getenv(name string) string {
	if r.source.Getenv == nil {
		return Unknown
	}
	return r.source.Getenv(name)
}

// sourceIn returns the flow from standard input or from a vault, if the dotted name leads to one.
func (r *reading) sourceIn(name string) *flow {
	for part := range strings.SplitSeq(name, ".") {
		switch {
		case in(part, "stdin STDIN $stdin"):
			return r.note(&Step{Kind: ReadsInput}).flow
		case in(part, vaults) && part != name, part == "credentials" && strings.Contains(name, "application.credentials"):
			return r.note(&Step{Kind: ReadsSecret}).flow
		}
	}
	return nil
}

// named returns the value of a name that is not called.
func (r *reading) named(receiver datum, name string) datum {
	switch {
	case name == "":
		return receiver
	case isEnvironment(name):
		return r.variable("")
	case r.lang == "perl" && name != "STDIN" && !strings.ContainsAny(name, "$."):
		return textDatum(name) // a bare word, as in $ENV{HOME}
	case strings.HasSuffix(name, ".parent") && isKnown(receiver.word()):
		return textDatum(parent(receiver.word()))
	case in(lastName(name), testers):
		return datum{}
	}
	return datum{flow: receiver.flow.with(r.sourceIn(name)), database: receiver.database}
}

// invoke records a call of a function, or of a method of receiver, and returns its result.
func (r *reading) invoke(call Call, receiver datum, name string, args []datum) datum {
	all, first := listOf(args), datum{}
	if len(args) > 0 {
		first = args[0]
	}
	database := cmp.Or(receiver.database, all.database)
	call.Text, call.Database = first.guess(), cmp.Or(database, r.setting)
	call.Bare = len(args) == 0 || first.list && first.hint == "" && len(first.words) == 0
	r.Calls = append(r.Calls, call)

	function := lastName(name)
	if len(args) > 0 && in(lastName(strings.TrimSuffix(name, ".new")), openers) {
		database = cmp.Or(first.guess(), Unknown)
	}
	result, known := r.knownCall(receiver, name, args, all)
	if !known {
		result = r.pathCall(name, function, args)
		if len(result.words) == 0 {
			result.hint = cmp.Or(first.guess(), receiver.guess())
		}
		if !in(function, testers) {
			result.flow = receiver.flow.with(r.sourceIn(name)).with(passedOn(call, function, args, all))
		}
	}
	if function == "read" && known { // a parser keeps what it reads
		r.assignParts(datum{names: []string{call.Receiver}}, result)
	}
	result.database = database
	return result
}

// passedOn returns the part of its arguments' content that a function's result may still hold.
func passedOn(call Call, function string, args []datum, given datum) *flow {
	switch {
	case given.flow == nil, in(function, measurers), in(function, "sorted list") && args[0].environment != nil:
		return nil
	case in(function, passers):
		return given.flow
	case given.forClient, isClient(strings.ToLower(call.Receiver + "." + function)):
		return nil
	}
	return given.flow.blurred()
}

func isClient(name string) bool {
	return slices.ContainsFunc(strings.Fields(clients), func(client string) bool { return strings.Contains(name, client) })
}

// knownCall returns the result of a call that reads, prints, sends, or starts a process, and whether it is one.
func (r *reading) knownCall(receiver datum, name string, args []datum, all datum) (datum, bool) {
	function := lastName(name)
	owner := strings.TrimSuffix(name[:len(name)-len(function)], ".")
	getsVariable := isEnvironment(owner) && in(function, "get fetch") || function == "getenv" || r.lang == "php" && name == "env" ||
		owner == "System" && in(function, "get_env fetch_env")
	switch {
	case getsVariable && len(args) > 0:
		value := r.variable(args[0].word())
		value.hint = args[len(args)-1].guess() // the value if the variable is not set
		return value, true
	case r.lang == "php" && name == "config" && len(args) > 0: // Laravel's settings are named as variables are
		return r.variable(strings.ReplaceAll(args[0].word(), ".", "_")), true
	case getsVariable, isEnvironment(owner) && in(function, "items values copy each each_pair map to_h to_a inspect toObject"):
		return r.variable(""), true
	case in(function, printers) && (name == function || in(owner, "console pprint logging logger IO STDOUT STDERR $stdout $stderr")),
		name == "IO.inspect", r.lang == "php" && in(name, "dd dump"),
		function == "write" && (strings.HasSuffix(owner, "stdout") || strings.HasSuffix(owner, "stderr")):
		r.prints++
		all.flow.reach(printed)
		return datum{}, true
	case in(function, "print pprint echo"): // a library's own function, which may not print
		all.flow.reach(perhapsPrinted)
	case in(function, senders):
		all.flow.reach(sent)
		return datum{}, true
	case r.startsProcess(owner, function) && len(args) > 0:
		return r.process(function, args), true
	}
	if name[0] == '.' && receiver.guess() != "" { // a method of a path, or of a string
		if result, ok := r.method(receiver, function, args, all); ok {
			return result, true
		}
	}
	return r.fileCall(owner, function, args)
}

func (r *reading) startsProcess(owner, function string) bool {
	switch r.lang {
	case "python":
		return in(function, "system popen getoutput getstatusoutput check_output check_call Popen execvp execv") ||
			in(function, "run call") && r.spawns && (owner == "" || in(owner, "subprocess sp"))
	case "javascript":
		return in(function, "execSync execFile execFileSync spawn spawnSync execa execaSync") ||
			function == "exec" && r.spawns && (owner == "" || in(owner, "cp child_process childProcess"))
	}
	return in(function, "system shell_exec passthru popen proc_open spawn capture2 capture2e capture3 popen3") ||
		function == "exec" && (owner == "" || in(owner, "Kernel Process"))
}

// process records a shell line or an argument list that the code runs.
func (r *reading) process(function string, args []datum) datum {
	step := &Step{Kind: Runs, Dir: listOf(args).cwd, Shown: !in(function, capturers)}
	var plain []datum
	for _, arg := range args {
		switch {
		case arg.cwd != "":
			step.Dir = arg.cwd
		case arg.key == "":
			plain = append(plain, arg)
		case in(arg.key, "capture_output stdout"):
			step.Shown = false
		}
	}
	if listOf(plain).cut {
		r.Unseen = "all of a long command in inline code"
	}
	if r.lang == "javascript" {
		step.Shown = listOf(args).inherits
	}
	switch {
	case len(plain) == 0 || len(plain[0].words) == 0:
		return datum{}
	case plain[0].list:
		step.Words = plain[0].words
	case len(plain) > 1 && strings.HasPrefix(function, "execv"):
		step.Words = plain[1].words
	case len(plain) > 1 && plain[1].list && len(plain[1].words) > 0 && !in(function, "exec execSync"):
		step.Words = slices.Concat(plain[0].words, plain[1].words)
	case len(plain) > 1 && (r.lang == "perl" || r.lang == "ruby") && function != "popen":
		step.Words = listOf(plain).words
	}
	if step.Words == nil {
		step.Kind, step.Words = RunsLine, plain[0].words
	}
	return r.note(step)
}
