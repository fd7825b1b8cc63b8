package shell

import (
	"cmp"
	"slices"

	"github.com/guard/guard/pkg/internal/task"
)

// The bounds on following code on disk. Past them a script is unknown.
const (
	// MaxFollowDepth is how many scripts and tasks may lead to one another.
	MaxFollowDepth = 8
	// MaxOrigins is the number of scripts and commands of tasks that one line is followed into.
	MaxOrigins = 2000
)

// Origin is code on disk that a line runs: a script, or one command of a task.
type Origin struct {
	File string
	// Tasks leads from the task that Caller named to the one that holds the code. It is empty for a script.
	Tasks []string
	// Text is the code, which starts on that Line of the file.
	Text string
	Line int
	// Caller is the command that runs it. Its own Origin is nil if it was typed.
	Caller *Command
	// Changed says that an earlier command of the line may change the file.
	Changed bool

	// code is Text as the shell parses it. It is empty for code in another language.
	code string
	// heldBy reports whether other files give the same code.
	heldBy func(task.Files) bool
}

// HeldBy reports whether Caller would run the very same code, for the same task, if the files were these.
func (o *Origin) HeldBy(files task.Files) bool { return o.heldBy(files) }

// Typed returns the command of the line that led to c, which may be c itself.
func (c *Command) Typed() *Command {
	for c.Origin != nil {
		c = c.Origin.Caller
	}
	return c
}

// ComesFrom reports whether c is in code on disk that caller runs, however indirectly.
func (c *Command) ComesFrom(caller *Command) bool {
	return c.Origin != nil && (c.Origin.Caller == caller || c.Origin.Caller.ComesFrom(caller))
}

// Follow is Analyze for a line together with the code on disk that it runs. By itself the result is good for refusing only: it leaves
// out the branches that a script's arguments rule out, and past a limit it keeps the commands found so far.
func Follow(line string, env Env, files task.Files) *Script {
	return analyzeWith(line, env, &following{disk: files, touched: map[string]bool{}, switches: map[switchKey]bool{}})
}

// NamesCode reports whether Follow could find more than Analyze did. It does not look at the disk.
func (s *Script) NamesCode() bool {
	return slices.ContainsFunc(s.Commands, func(c *Command) bool {
		return runnerOf(c) != nil || scriptOf(c) != nil || len(sqlIncludes(c, "")) > 0
	})
}

// following is the state of Follow.
type following struct {
	disk task.Files
	// callers are the commands whose code is being followed, outermost first.
	callers []*Command
	// touched holds the files that the first scanned commands may change.
	touched map[string]bool
	scanned int
	// switches remembers the answers of isSwitch.
	switches map[switchKey]bool
}

// noteGap records that the code of each caller is not followed completely.
func (w *following) noteGap(reason string) {
	for _, c := range w.callers {
		c.Gap = cmp.Or(c.Gap, reason)
	}
}

// followDisk lists the commands of the scripts and tasks that c runs.
func (f *frame) followDisk(c *Command) {
	script, runner := scriptOf(c), runnerOf(c)
	switch {
	case script != nil:
		f.into(c, func() { f.followScript(c, script) })
	case runner != nil:
		f.into(c, func() { f.followTasks(c, runner) })
	default:
		f.followSQL(c, "", map[string]bool{})
	}
}

// into calls follow with c as the innermost caller, if the bounds allow.
func (f *frame) into(c *Command, follow func()) {
	w := f.following
	if w.callers = append(w.callers, c); len(w.callers) > MaxFollowDepth || f.isStrained() {
		f.doubt("the scripts are too long, or nest too deep")
	} else {
		f.nested(follow)
	}
	w.callers = w.callers[:len(w.callers)-1]
}

// within returns the frame for the code of an origin. It is nil past the bound.
func (f *frame) within(origin *Origin) *frame {
	if len(f.script.Origins) == MaxOrigins {
		f.doubt("the line runs too many scripts")
		return nil
	}
	f.script.Origins = append(f.script.Origins, origin)
	if origin.Changed = f.isTouched(origin.File); origin.Changed {
		f.doubt("the line may change " + origin.File + " before it runs")
	}
	inner := f.inside(origin.Caller)
	inner.origin, inner.line = origin, origin.Line
	return inner
}

// isTouched reports whether a command so far redirects into the file, or names it to a program that edits or replaces files.
func (f *frame) isTouched(file string) bool {
	w := f.following
	note := func(c *Command, word Word) {
		if name, known := c.Path(word); known {
			w.touched[name] = true
		}
	}
	for ; w.scanned < len(f.script.Commands); w.scanned++ {
		c := f.script.Commands[w.scanned]
		for _, r := range c.Redirects {
			if r.Kind == RedirectWrite || r.Kind == RedirectAppend {
				note(c, r.Target)
			}
		}
		for row, paths := range c.Changes {
			for i := 0; row.Does.Writes() && i < len(paths); i++ {
				note(c, paths[i])
			}
		}
		if sub, _ := c.Subcommand(); sub == "pkg" && In(c.Name, "npm pnpm") {
			note(c, Lit("package.json"))
		}
	}
	return w.touched[file]
}

// lineFiles is the disk, with the text that the line has written so far.
type lineFiles struct{ *frame }

func (f lineFiles) List(dir string) []string { return f.following.disk.List(dir) }

func (f lineFiles) Read(file string) (string, bool) {
	text, ok := "", false
	if !f.overwrote(file) {
		text, ok = f.following.disk.Read(file)
	}
	written, known := f.writtenTo(file).Text()
	f.spend(len(text) + len(written.Text))
	return text + written.Text, ok || known
}

// readOrigin reads a whole file that c runs. It returns nil if it cannot.
func (f *frame) readOrigin(c *Command, file string) *Origin {
	text, ok := lineFiles{f}.Read(file)
	if !ok {
		f.doubt(file + " could not be read")
		return nil
	}
	return &Origin{File: file, Text: text, Line: 1, Caller: c, heldBy: func(files task.Files) bool {
		other, ok := files.Read(file)
		return ok && other == text
	}}
}
