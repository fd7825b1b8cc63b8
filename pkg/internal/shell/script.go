// Package shell turns a command line into the simple commands that it would
// run, without running anything. The floor, the read proof and the self-script
// check all read this one result.
//
// Paths are slash-separated, as the shell sees them, on every system.
package shell

import (
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
)

// The limits of one analysis. Past any of them Script.TooLarge is set.
const (
	// MaxSize is the length of a command line, in bytes.
	MaxSize = 2 << 20
	// MaxNesting is the depth of compound commands, substitutions, wrappers
	// and nested shells, taken together.
	MaxNesting = 100
	// MaxCommands is the number of simple commands, with loops unrolled.
	MaxCommands = 50_000
	// MaxTokens is about how many words and operators all parsed text may have,
	// quoted or not.
	MaxTokens = 550_000
	// MaxExpansion is the memory, in bytes, that all expanded words may take.
	MaxExpansion = 48 << 20
)

// Env is where a line runs. Its paths are absolute or empty.
type Env struct {
	// Dir is the working directory. It need not exist.
	Dir string
	// Home answers ~ and $HOME, on remote machines too.
	Home string
	// Project answers $(git rev-parse --show-toplevel).
	Project string
	// Spelling is applied to this machine's paths and programs. It may be nil.
	Spelling *disk.Spelling
}

// Script is the analysis of one command line.
type Script struct {
	// Env is where the line was taken to run.
	Env Env
	// Commands are the simple commands that may run, in order: every branch,
	// each turn of a loop over known words, and substitutions before the command
	// that holds them. Wrappers are seen through, so `sudo rm x` is one command,
	// rm. A wrapper is listed itself only when it wraps nothing that is known, or
	// when it also does work of its own (find, fd, an interpreter).
	Commands []*Command
	// Understood says that Commands is all that the line can run. When it is
	// false, Commands is a best effort: good for refusing, never for approving.
	Understood bool
	// Doubt is the first reason why the line is not Understood.
	Doubt string
	// Doubts counts the reasons.
	Doubts int
	// Unseen is the first thing that a bound kept the analysis from following, or
	// is empty. Such a line is not Understood, and must not be approved.
	Unseen string
	// TooLarge names the limit that the line passed, or is empty.
	TooLarge string
	// Origins are the scripts and tasks that Follow read, in order.
	Origins []*Origin
}

// Command is one simple command.
type Command struct {
	// Name is the program's base name, without a version, .exe or the g of a GNU
	// tool, and with an alias resolved: see TypedName. It is empty for a command
	// made only of assignments or redirects, and for one whose program is not known.
	Name string
	// Program is the first word as it was spelled: ./evil/ls has the Name ls.
	Program Word
	Args    []Word
	// Assigns are the variables set for this command: its own VAR= prefixes and
	// those of its wrappers, env's and sudo's included. A bare assignment, and
	// the variable of a for loop, is a Command with no Name. The operands of
	// export, declare, local, readonly and typeset are in both Args and Assigns,
	// and so are the names that read, mapfile and printf -v set.
	Assigns []Assign
	// Exported has the values that the line has surely put in the environment. It has them all only for printenv and
	// the interpreters, which can print a variable by its name. For others it has the program.EnvironmentVariables.
	Exported map[string]Word
	// Wrappers are the commands that this one was reached through, outermost
	// first. The Args of each are its own only: `sudo -u pg timeout 5 psql` has
	// [sudo -u pg] and [timeout 5]; `ssh -p 22 host ls` has [ssh -p 22 host];
	// `sh -c ls` has [sh -c]. find, fd and interpreters keep all their Args.
	Wrappers []*Command

	// Dir is the working directory, or empty when it is not known.
	Dir string
	// Remote says that the command runs on another machine.
	Remote bool
	// Container says that it runs in a container or a pod.
	Container bool
	// Zsh says that the command comes from a second reading of the line, as zsh. Most repeat one of bash's.
	Zsh bool

	// Redirects include those of enclosing compound commands and wrappers,
	// outermost first. On a line with very many, the outer ones are given only to the first command under them.
	Redirects []Redirect
	// Input and Output are standard input and output, after pipes and
	// redirects. They are never nil.
	Input, Output *Stream

	// Code is the program text that an interpreter or shell was given inline.
	Code *Code
	// Derived marks a command that stands for a call in an interpreter's inline
	// code, such as rm -r for shutil.rmtree. The interpreter is in Wrappers.
	Derived bool

	// Needs are the commands that && puts before this one: it runs only if they all succeeded.
	Needs *Success
	// Repeats says that it is in a loop whose turns are not listed, so later commands may run before it too.
	Repeats bool

	// Launcher is the command that was typed, if it only starts this one: `php artisan migrate`
	// for `artisan migrate`. It is listed before this one, and is also the last of Wrappers.
	Launcher *Command

	// Fetches is set on a wrapper such as npx. It is the package as it was named, with any version.
	Fetches string

	// typed is the base name as it was spelled.
	typed string
	// declared is the declaration of declaredName. The rules ask for it dozens of times.
	declared     *program.Program
	declaredName string
	// Origin is the code on disk that holds the command, or nil if it was typed. Only Follow sets it and the next two.
	Origin *Origin
	// Line is the command's line in the Origin's file. It is zero in SQL and in an interpreter's code, which are judged whole.
	Line int
	// Gap is the first reason why the code that this command runs, however indirectly, was not followed completely.
	Gap string

	// listed says that the command is in the Script.
	listed   bool
	spelling *disk.Spelling
}

// Assign is one NAME=value.
type Assign struct {
	Name  string
	Value Word
}

// Code is a program given by -c, -e or the like, or as text on standard input.
type Code struct {
	// Language is shell, python, javascript, perl, ruby, php or other.
	Language string
	Text     Word
	// Program is what an interpreter's code was seen to do. It is nil for a shell's.
	Program *inline.Program
}

// InlineProgram returns what c's inline code does, which is nothing unless c is an interpreter.
func (c *Command) InlineProgram() inline.Program {
	if c.Code == nil || c.Code.Program == nil {
		return inline.Program{}
	}
	return *c.Code.Program
}

// Redirect is one redirection.
type Redirect struct {
	Kind RedirectKind
	// FD is the descriptor that is redirected; -1 for a {name} descriptor. &> is
	// given as descriptor 1.
	FD int
	// Target is the file, the descriptor that is copied, or the inline text.
	// Command.Path resolves it in the directory where it was opened.
	Target Word
	// Remote says that it is opened on another machine or in a container.
	Remote bool

	// listed is set once a listed command has this redirect.
	listed *bool
}

// RedirectKind is what a redirection does.
type RedirectKind int

// The kinds of redirection.
const (
	RedirectRead       RedirectKind = iota // <
	RedirectWrite                          // >, >|, &>
	RedirectAppend                         // >>, &>>, <>
	RedirectCopy                           // 2>&1, <&3, >&-
	RedirectHeredoc                        // <<, <<-
	RedirectHereString                     // <<<
)

// Stream is where input comes from or output goes. The two ends of a pipe or a
// substitution share one Stream.
type Stream struct {
	Kind StreamKind
	// Word is the path of a File, or the text of a Heredoc or HereString.
	Word Word
	// Writers are the commands whose output goes into a Pipe or Capture.
	Writers []*Command
	// Readers are the commands that take a Pipe as their input, or that have a
	// Capture in an argument, assignment or redirect, directly or by a variable.
	Readers []*Command
	// Variable is the name that a Capture is first assigned to, if any.
	Variable string

	// unsure says that a writer may run less or more often than once.
	unsure bool
	// written says that a command has already written to a File.
	written bool
	// spelled is the last result of Text, which many readers may ask for.
	spelled *spelled
}

// StreamKind is the sort of a Stream.
type StreamKind int

// The kinds of stream.
const (
	// Terminal is the tool's own input or output: the transcript.
	Terminal StreamKind = iota
	// Null is /dev/null or a closed descriptor.
	Null
	File
	// Pipe is |, >(...), or the paths that find hands to -exec.
	Pipe
	// Capture is $(...), `...` or <(...).
	Capture
	Heredoc
	HereString
)
