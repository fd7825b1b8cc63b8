// Package inline reads the Python, JavaScript, Perl, Ruby and PHP that a command
// gives to an interpreter. It runs nothing. In one pass it works out strings,
// lists and paths, notes the obvious calls, and follows what the program reads to
// where it is printed or sent. It does not follow functions or control flow, but Reached blanks
// the blocks of a script that a run does not enter.
package inline

import "strings"

// Unknown stands in a string for text that only running the program would tell.
// A caller may put the characters from U+10FFF0 up in the code for the same purpose.
const Unknown = "\U0010FFFD"

// unknownLead is the bytes that all of those characters begin with.
const unknownLead = "\xf4\x8f\xbf"

func isKnown(text string) bool { return !strings.Contains(text, unknownLead) }

// Source is a program to read.
type Source struct {
	// Language is python, javascript, perl, ruby or php. Any other is read by what those have in common.
	Language, Text string
	// PrintsResult says that the interpreter prints the last value, as node -p does.
	PrintsResult bool
	// Getenv gives HOME and PWD, or Unknown. It may be nil.
	Getenv func(name string) string
}

// Program is what a program was seen to do, in the order of its text.
type Program struct {
	Steps []*Step
	Calls []Call
	// Unseen is what a bound kept the reading from following, or is empty.
	Unseen string
}

// Kind is what a Step does.
type Kind int

// The kinds of step. Where nothing else is said, Words are paths.
const (
	Runs     Kind = iota // Words are a program and its arguments
	RunsLine             // the one word is a line for a shell
	Enters               // changes the directory
	Removes
	RemovesTree
	Writes
	Appends
	Edits // opens a file to change it in place
	Reads
	ReadsVariable // the one word is its name; with none, the whole environment
	ReadsInput
	ReadsSecret // asks a keyring, a vault or a framework's settings
)

// Step is one thing that a program does outside itself.
type Step struct {
	Kind  Kind
	Words []string
	// Files are the best guess at the paths: what is known of each, after its last unknown part.
	Files []string
	// Dir is where a process is started, if the call says.
	Dir string
	// Filter is the condition by which a comprehension picks from the environment.
	Filter string
	// Shown says that what the step reads or outputs is printed or sent as it is.
	Shown bool
	// Printed and Sent also count a value that went through a function which is not known.
	Printed, Sent bool
}

// Call is a call of any function or method.
type Call struct {
	// Receiver is the end of the expression before the method's name, with "()" for a call
	// that has no arguments and "(…)" for one that has. It is empty for a function.
	Receiver, Name string
	// Text is the string in the first argument, if there is one.
	Text string
	// Bare says that there is no argument, or that the first is empty brackets.
	Bare bool
	// Database is the path or address with which the program opened what the call works on, or else
	// the one that it put in a setting. It is empty if neither is known.
	Database string
}

// Read returns what the program does.
func Read(source Source) *Program {
	r := reading{
		Program: &Program{}, scanner: scanner{lang: source.Language, rest: source.Text}, source: source,
		names: map[string]datum{}, unbound: map[string]*flow{},
		spawns: strings.Contains(source.Text, "subprocess") || strings.Contains(source.Text, "child_process"),
	}
	r.next()
	if all := r.sequence(""); source.PrintsResult && len(all) > 0 {
		all[len(all)-1].flow.reach(printed)
	}
	return r.Program
}

// reading is the state of the one pass.
type reading struct {
	*Program
	scanner
	source Source
	names  map[string]datum
	// unbound has the names that a comprehension may yet bind, as in [x for x in ...].
	unbound map[string]*flow
	// targets are the names before the last in a, b = value.
	targets []string
	// setting is the last in-memory database that the program put in a setting.
	setting string
	// spawns says that the code imports the module that starts processes.
	spawns bool
	// prints counts the calls that print, and computed the bytes of the strings that were put together.
	prints, computed int
	level            int
}

// FillUnknown returns text with each unknown part replaced. replace is given the text before it.
func FillUnknown(text string, replace func(before string) string) string {
	var known strings.Builder
	for {
		before, _, found := strings.Cut(text, unknownLead)
		if known.WriteString(before); !found {
			return known.String()
		}
		known.WriteString(replace(before))
		text = strings.TrimLeftFunc(text[len(before)+len(unknownLead):], func(r rune) bool {
			return r >= 0x10FFF0 || r == '\uFFFD' || '0' <= r && r <= '9'
		})
	}
}
