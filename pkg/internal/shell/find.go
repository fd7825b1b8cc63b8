package shell

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
)

// Find is a find command's arguments. The analysis, the floor and the read proof all use this one reading of them.
type Find struct {
	// Options are the flags that come before the paths, such as -L.
	Options []Word
	// Starts are the paths that it searches. There is always one, since the default is ".".
	Starts []Word
	// Terms are the expression, in order.
	Terms []FindTerm
}

// FindTerm is a test, an action, an operator or a parenthesis. A word that is none of these is a term too, with no Args.
type FindTerm struct {
	Name Word
	// Args are the term's values, or the command that -exec runs.
	Args []Word
	// End is the ; or + that closes -exec. It is empty if that is missing.
	End string
	// Negated says that ! or -not comes before the term. Those two are not listed themselves.
	Negated bool
}

// Runs reports whether the term is -exec or one of its kin.
func (t FindTerm) Runs() bool { return In(t.Name.Text, "-exec -execdir -ok -okdir") }

// Value returns the text of the term's first value, or "".
func (t FindTerm) Value() string {
	if len(t.Args) == 0 {
		return ""
	}
	return t.Args[0].Text
}

// Has reports whether the expression has one of the space-separated terms.
func (f Find) Has(names string) bool {
	return slices.ContainsFunc(f.Terms, func(t FindTerm) bool { return In(t.Name.Text, names) })
}

// FindTests are the terms that take one value and change nothing.
const FindTests = "-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname -regextype -type -xtype " +
	"-maxdepth -mindepth -size -perm -user -group -uid -gid -links -inum -samefile -fstype -used -mtime -atime -ctime -Btime " +
	"-mmin -amin -cmin -Bmin -newer -anewer -cnewer -newermt -newerat -newerct -newerBt -printf"

// ParseFind reads the arguments of GNU's or BSD's find.
func ParseFind(args []Word) Find {
	var f Find
	take := func(n int) (taken []Word) {
		n = min(n, len(args))
		taken, args = args[:n:n], args[n:]
		return taken
	}
	for len(args) > 0 && isFindOption(args[0].Text) {
		option := take(1)[0]
		switch f.Options = append(f.Options, option); option.Text {
		case "-D": // GNU's debug options
			take(1)
		case "-f": // BSD's way to give a path
			f.Starts = append(f.Starts, take(1)...)
		}
	}
	for len(args) > 0 && !strings.HasPrefix(args[0].Text, "-") && !In(args[0].Text, "( !") {
		f.Starts = append(f.Starts, take(1)...)
	}
	if len(f.Starts) == 0 {
		f.Starts = []Word{Lit(".")}
	}
	for negated := false; len(args) > 0; {
		term := FindTerm{Name: take(1)[0], Negated: negated}
		switch name := term.Name.Text; {
		case name == "!", name == "-not":
			negated = !negated
			continue
		case In(name, FindTests), In(name, "-fprint -fprint0 -fls"):
			term.Args = take(1)
		case name == "-fprintf":
			term.Args = take(2)
		case term.Runs():
			end := 0
			for end < len(args) && args[end].Text != ";" && (args[end].Text != "+" || end == 0 || args[end-1].Text != "{}") {
				end++
			}
			term.Args = take(end)
			term.End = strings.Join(Texts(take(1)), "")
		}
		f.Terms, negated = append(f.Terms, term), false
	}
	return f
}

// isFindOption reports whether word may come before the paths. BSD lets its letters share one dash.
func isFindOption(word string) bool {
	letters, ok := strings.CutPrefix(word, "-")
	return ok && letters != "" && (In(letters, "- D f") || strings.Trim(letters, "HLPEXdsx") == "" ||
		letters[0] == 'O' && strings.Trim(letters[1:], "0123456789") == "")
}

func (f *frame) find(c *Command) {
	found := &Stream{Kind: Pipe, Writers: []*Command{c}}
	for _, term := range ParseFind(c.Args).Terms {
		if !term.Runs() {
			continue
		}
		if slices.ContainsFunc(term.Args, func(w Word) bool { return !w.Known && w.MayBeFlag() }) {
			f.doubt("an unknown word may end the command of " + term.Name.Text)
		}
		words, _ := f.replaced(term.Args, "{}", operand(found, term.End == "+"))
		f.runOnFound(c, words, strings.HasSuffix(term.Name.Text, "dir"))
	}
}

// runOnFound follows a command that find or fd runs for each match, in the match's own folder if inItsFolder.
func (f *frame) runOnFound(c *Command, words []Word, inItsFolder bool) {
	inner := f.alongside(c)
	inner.conditional = true
	f.subshell(func() {
		if inItsFolder {
			inner.moveTo("")
		}
		inner.run(words)
	})
}

// FdExec is a command that fd runs for what it finds.
type FdExec struct {
	Words []Word
	// Batch says that it gets all the paths at once.
	Batch bool
}

// ParseFd sorts the arguments of fd into its own and the commands that it runs.
func ParseFd(c *Command) (own Options, commands []FdExec) {
	syntax := c.Syntax()
	syntax.Last = "-x -X --exec --exec-batch"
	for args := c.Args; len(args) > 0; {
		o := argv.Parse(args, syntax)
		if own.Flags = append(own.Flags, o.Flags...); !o.Has(syntax.Last) {
			own.Operands = append(own.Operands, o.Operands...)
			break
		}
		last := o.Flags[len(o.Flags)-1]
		args = args[last.At+1:]
		own.Operands = append(own.Operands, o.Operands[:len(o.Operands)-len(args)]...)
		words := []Word{last.Value} // as in --exec=rm
		if !last.HasValue {
			words, args, _ = cutAt(args, ";")
		}
		commands = append(commands, FdExec{words, In(last.Name, "-X --exec-batch")})
	}
	return own, commands
}

func (f *frame) fd(c *Command) {
	_, commands := ParseFd(c)
	found := &Stream{Kind: Pipe, Writers: []*Command{c}}
	for _, command := range commands {
		f.runOnFound(c, f.placed(command.Words, "{}", operand(found, command.Batch)), false)
	}
}
