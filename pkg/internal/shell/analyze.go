package shell

import (
	"fmt"
	"maps"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// Analyze returns the simple commands that line would run in env. It runs
// nothing, and reads neither the disk nor the environment. The result is never
// nil; past a limit it has no Commands.
func Analyze(line string, env Env) *Script { return analyzeWith(line, env, nil) }

func analyzeWith(line string, env Env, follow *following) (script *Script) {
	script = &Script{Env: env, Understood: true}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case limit:
			if follow != nil {
				follow.noteGap(string(cause))
				script.Understood, script.TooLarge = false, string(cause)
				return
			}
			*script = Script{Env: env, TooLarge: string(cause), Doubt: string(cause)}
		default:
			panic(cause)
		}
	}()
	if len(line) > MaxSize {
		exceed("the command is longer than %d bytes", MaxSize)
	}
	f := &frame{analysis: &analysis{script: script, env: env, following: follow, vars: map[string]*variable{}}, turn: &turn{}}
	f.null.Kind = Null
	f.moveTo(env.Dir)
	f.inEitherShell(func(shell *frame) { shell.runSource(&source{text: line}) })
	if f.uncalled > 0 {
		f.doubt("a function is defined for later use")
	}
	return script
}

// limit is the panic that ends an analysis from any depth. It names the limit.
type limit string

func exceed(format string, most int) { panic(limit(fmt.Sprintf(format, most))) }

// analysis is the state that the whole line shares.
type analysis struct {
	script *Script
	env    Env
	parser *syntax.Parser

	vars    map[string]*variable
	journal []change
	// files holds the commands that have put text in a file, by its path.
	files map[string][]*Command
	// traps run when the shell that set them ends.
	traps []func()

	terminal, null Stream

	depth, spent, reread, syntaxCost int
	// redirectsListed is the sum of the listed commands' redirects.
	redirectsListed int
	// clock orders the reads of variables, and numbers the shells.
	clock int
	// jumps counts the break, continue and return commands seen so far.
	jumps    int
	uncalled int

	// following is nil unless code on disk is followed, and stop is the jump that such code is making.
	following *following
	stop      stop
}

// frame is what a command inherits from the commands around it. A nested
// construct changes a copy.
type frame struct {
	*analysis
	source *source
	turn   *turn

	wrappers  []*Command
	assigns   []Assign
	redirects []Redirect
	// fds has nil for a descriptor that is still the shell's own.
	fds [10]*Stream

	// pipedIn and pipedOut are the statements whose own input and output are a pipe.
	pipedIn, pipedOut *syntax.Stmt

	// zsh says that this is zsh's reading of the code. In bash's, zshDiffers is set on
	// meeting what zsh reads otherwise. It is nil if the shell is known not to be zsh.
	zsh        bool
	zshDiffers *bool

	remote, container bool
	hops              int
	// shell is the number of the running shell. It sees the variables that were exported by the shells numbered inherits and
	// higher.
	shell, inherits int
	// conditional says that the command may run less or more often than once for
	// each time that its output was opened.
	conditional bool
	// locals collects what a function must put back. It is nil outside one.
	locals *[]change
	// programs are the texts of the scripts that are running.
	programs []string
	// tested are the variables that a condition has shown to have text.
	tested []string

	// These become the Needs, Repeats, Derived, Launcher, Origin and Line of each command.
	needs            *Success
	repeats, derived bool
	launchedBy       *Command
	origin           *Origin
	line             int
}

func (a *analysis) doubt(reason string) {
	if a.following != nil {
		a.following.noteGap(reason)
	}
	if a.script.Doubts++; a.script.Understood {
		a.script.Understood, a.script.Doubt = false, reason
	}
}

// What a step is charged against MaxExpansion: about the memory that it takes.
const (
	readCost = 4
	partCost = 16
	wordCost = 64
)

// spend is called for all work that the length of the line doesn't bound.
func (a *analysis) spend(bytes int) {
	if a.spent += bytes; a.spent > MaxExpansion {
		exceed("the command expands to more than %d bytes", MaxExpansion)
	}
}

func (a *analysis) nested(run func()) {
	if a.depth++; a.depth > MaxNesting {
		exceedNesting()
	}
	run()
	a.depth--
}

func exceedNesting() { exceed("the command is nested more than %d deep", MaxNesting) }

// subshell undoes whatever run does to the shell's state.
func (a *analysis) subshell(run func()) {
	mark, traps := len(a.journal), len(a.traps)
	run()
	a.stop = 0
	for i := traps; i < len(a.traps); i++ {
		a.traps[i]()
		a.stop = 0
	}
	a.traps = a.traps[:traps]
	a.undo(mark)
}

// fork is subshell for a construct that counts as a level of nesting.
func (a *analysis) fork(run func()) { a.nested(func() { a.subshell(run) }) }

// command returns the command with the given words, not yet listed.
func (f *frame) command(words []Word) *Command {
	c := &Command{
		Assigns: f.assigns, Wrappers: f.wrappers, Redirects: f.redirects,
		Dir: f.dir(), Remote: f.remote, Container: f.container, Zsh: f.zsh,
		Input: f.stream(0), Output: f.stream(1), Needs: f.needs, Repeats: f.repeats,
		Derived: f.derived, Launcher: f.launchedBy, Origin: f.origin, Line: f.line,
	}
	if c.Local() {
		c.spelling = f.env.Spelling
	}
	if len(words) > 0 {
		c.Program, c.Args, c.typed = words[0], slices.Clip(words[1:]), programName(words[0])
		c.Name = plainName(c.spelling.Program(c.typed, isKnownProgram))
	}
	c.declared, c.declaredName = program.Named(c.Name), c.Name
	if c.Name == "printenv" || language(c.Name) != "" {
		c.Exported = f.surelyExported(maps.Keys(f.vars))
	} else {
		c.Exported = f.surelyExported(wordlist.All(program.EnvironmentVariables))
	}
	return c
}

// list adds c to the script, and to the streams that it reads and writes. A second call for c does nothing.
func (f *frame) list(c *Command) {
	if c.listed {
		return
	}
	c.listed = true
	if len(f.script.Commands) == MaxCommands {
		exceed("the command runs more than %d simple commands", MaxCommands)
	}
	f.script.Commands = append(f.script.Commands, c)
	f.boundRedirects(c)
	f.noteDropped(c)
	f.connect(c, c.Args...)
	f.connect(c, c.Program)
	for _, assign := range c.Assigns {
		f.connect(c, assign.Value)
	}
	for _, redirect := range c.Redirects {
		f.connect(c, redirect.Target)
	}
	if c.Program.Text == "" || In(c.Name, "cd pushd popd") && c.Output.Kind == Capture {
		return
	}
	c.Input.addReader(c)
	c.Output.addWriter(c)
	if f.conditional || f.turn.index > 0 {
		c.Output.unsure = true
	}
	f.rememberWrites(c)
}

// connect makes c a reader of the streams that the words came from.
func (a *analysis) connect(c *Command, words ...Word) {
	for i := range words {
		a.spend(readCost * (1 + len(words[i].Parts)))
		if from := words[i].from; from != nil {
			from.addReader(c)
		}
		for _, part := range words[i].Parts {
			switch {
			case part.From == nil:
			case part.Kind == Process && part.From.Kind == Pipe:
				part.From.addWriter(c)
			default:
				part.From.addReader(c)
			}
		}
	}
}

func (s *Stream) addReader(c *Command) { s.Readers = s.appended(s.Readers, c) }
func (s *Stream) addWriter(c *Command) { s.Writers = s.appended(s.Writers, c) }

func (s *Stream) appended(commands []*Command, c *Command) []*Command {
	if s.Kind != Pipe && s.Kind != Capture || len(commands) > 0 && commands[len(commands)-1] == c {
		return commands
	}
	return append(commands, c)
}

// extend appends to a slice that frames share, without touching theirs.
func extend[T any](a *analysis, shared []T, more ...T) []T {
	if len(more) == 0 {
		return shared
	}
	a.spend((len(shared) + len(more)) * wordCost)
	return slices.Concat(shared, more)
}

// prepend returns a new list of first and then rest.
func (a *analysis) prepend(first Word, rest []Word) []Word { return extend(a, []Word{first}, rest...) }
