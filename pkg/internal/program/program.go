// Package program declares what guard knows about each command-line program:
// what it runs, what it does to files, which of its uses only read, which are routine, which
// destroy something, which print a secret, and where it keeps its credentials. It holds data,
// and an index of it by name. The shell analysis, the floor, the proofs and the redactor all read it.
//
// There is one notation. A string is a list of words, separated by white space.
// A Path is the words of a subcommand, where | separates choices for one word
// and a comma starts another path: "ps, image|volume ls". In a Path, and in the
// other fields that say so, * matches any text and ? any one character. Where
// a pattern needs a space, ␣ stands for it.
//
// Declarations are literals, so they cost nothing at start-up. Keep them so: no
// function calls and no maps.
package program

// Families holds every declaration. A name is declared once in all of them.
var Families = [...]*[]Program{
	&builtinFamily, &textFamily, &searchFamily, &vcsFamily, &wrapperFamily, &javascriptFamily, &pythonFamily,
	&toolchainFamily, &fileFamily, &systemFamily, &networkFamily, &containerFamily, &kubernetesFamily, &databaseFamily,
	&migrationFamily, &queueFamily, &backupFamily, &infraFamily, &cloudFamily, &hostingFamily, &vaultFamily, &diskFamily,
	&packagesFamily, &macosFamily, &mobileFamily, &embeddedFamily, &gameFamily, &versioningFamily, &dataFamily,
	&frameworkFamily, &nixFamily, &macadminFamily, &homelabFamily, &secretsFamily, &serviceFamily, &devtoolFamily,
	&deviceFamily, &changeFamily, &checkerFamily, &runnerFamily, &plainFamily,
}

// Program declares one program, or several that behave alike.
type Program struct {
	// Names are the program's file names.
	Names string
	// Aliases are refused like the first of Names, but are never proven to only read.
	Aliases string
	// Packages are the names under which npx or uvx fetch the first of Names, if they differ from it.
	Packages string
	// Like names the program that rules written in Go take this one for, as they take rg for grep. It is for the programs that have
	// a grammar in Go, which TestAProgramHasTheRulesOfWhatItIsLike lists. For any other, copy the rows.
	Like string
	// Is hands the program to rules that have a grammar of their own.
	Is Kind
	// Global lists the flags that take a value and may come before a subcommand. Values lists the other flags that take one,
	// so that a value is not taken for an operand. Values need not repeat what Reads lists for the program itself. The proofs
	// ignore both: a flag is safe only where Reads or Routine lists it.
	Global, Values string
	// Syntax is set for a program that takes its flags in another way than GNU's programs do.
	Syntax *Syntax

	// About lists the arguments that, given alone, print the version or the help.
	// A program that has Reads needs only those other than --version and --help.
	About string
	// Help lists the flags that print help after up to HelpDepth words of a built-in subcommand.
	Help      string
	HelpDepth int

	// Launches lists the tools that the program starts by name, as in `microk8s kubectl`. They may be refused, but are
	// never approved.
	Launches string
	// Runs says how the program runs other commands.
	Runs *Runs
	// Interprets says how the program takes code of its language.
	Interprets *Interpreter
	// Console says how the program takes code of its framework's language.
	Console *Console
	// Reads says which uses change nothing and print no secret.
	Reads *Safe
	// Routine says which other uses are everyday work.
	Routine *Routine
	// Changes lists what its uses do to files.
	Changes []Change
	// Destroys lists the uses that the floor refuses as destructive.
	Destroys []Harm
	// Environment lists the EnvironmentVariables that choose the program's database, if only some do, or is "none".
	// A reset of the test database passes.
	Environment string
	// Secrets lists the uses whose output is a secret.
	Secrets []Harm
	// Sends says what the program hands to another machine, a service or the clipboard.
	Sends *Send
	// Ordinary is the Path of the subcommands that only sound as if they destroyed something or printed a secret.
	Ordinary string
	// SecretFlags lists the flags that take a secret although their names don't say so.
	SecretFlags []SecretFlag
	// Files says where the program keeps credentials.
	Files *Files
}

// Syntax tells the lenient parser what is unusual about a program's flags.
type Syntax struct {
	// Attached flags take a value only in the same word, and Pairs take a name and a value.
	Attached, Pairs string
	// Abbreviated lists the long flags that may be cut short, as --recursive may to --rec. The first that fits is taken.
	Abbreviated string
	// OneDash says that long flags begin with one dash, and short ones don't cluster.
	OneDash bool
	// OldStyle says that the first argument may be letters without a dash, whose values follow in turn: tar cfC a.tar src.
	OldStyle bool
	// Under lists the flags that take a value only after certain subcommands.
	Under []Under
}

// Under gives the Values of the Subcommands.
type Under struct{ Subcommands, Values string }

// GNU lists the tools that Homebrew and the BSDs install with a g before the name. Each is refused like the plain one.
const GNU = `base32 base64 basenc cat chgrp chmod chown chroot comm cp cut dd diff echo env find fold grep head install join ln ls make
	mv nice nl nohup od paste printenv printf rm rmdir sed shred shuf sort stdbuf tac tail tar tee time timeout touch tr truncate
	uniq unlink xargs`

// Kind is a set of facts about a program, joined with |.
type Kind uint16

const (
	// SQLClient takes SQL in any argument, or on standard input.
	SQLClient Kind = 1 << iota
	// SQLSubcommand takes SQL only after a word such as sql, db, query or shell.
	SQLSubcommand
	// RedisClient takes the commands of Redis.
	RedisClient
	// CloudCLI spells its commands as nouns and a verb, as in `droplet delete`.
	CloudCLI
	// ObjectStore treats a bucket as a file system, with rm, rb and sync.
	ObjectStore
	// Printer writes out the files that it is given, whole or in a form that can be undone.
	Printer
	// Converter writes out its standard input, whole or in a form that can be undone.
	Converter
	// Entrypoint is what a container image of the program's name starts, so that the image's arguments are its own.
	Entrypoint
	// Packaged is run by name by yarn, pnpm and bun. Any other name is taken for a script of the project.
	Packaged

	// The floor reads the words of any other program for a verb that destroys or reveals something, as in `acme db reset`.
	// It does not for these kinds, for a Printer, or for a program whose Reads have no subcommands.

	// TakesData has operands that are text, files, patterns or packages, whatever they say.
	TakesData
	// FullyDeclared has rules that know all its subcommands.
	FullyDeclared
	// RunsTasks has operands that are a project's own tasks. Only a name with a verb and a noun counts, such as db:wipe.
	RunsTasks
)

// Tool is the kinds that the floor has rules for, so that such a program is followed when another one starts it.
const Tool = SQLClient | SQLSubcommand | RedisClient | CloudCLI | ObjectStore | Packaged

// KindValues gives the flags that take a value in every program of a kind.
var KindValues = [...]struct {
	Kind   Kind
	Values string
}{
	{RedisClient, "-h -p -a -n -u -s -r -i --user --pass --cacert --cert --key --pattern --cluster"},
	{CloudCLI, "-a --app --name -g --resource-group -e --env -c --config -t --token --scope -m --message"},
	{ObjectStore, "--exclude --include --config --acl --cache-control --min-age --transfers -x"},
}

// Harm is a use that the floor refuses. The floor is lenient: it passes over
// flags that it doesn't know, and over a word that may be such a flag's value.
type Harm struct {
	// Only limits the row to some of the program's Names.
	Only string
	// Path is what the operands begin with, in lower case. ? is any one character. The
	// word ... stands for any number of operands, and SECRET for one that is a secret's name.
	Path string
	// One argument of With must be given, and one of AndWith, and none of
	// Without. "--mode=all" also matches "--mode all", and "-f" matches "-rf". They may have *.
	// Without need not list --help or --dry-run, which are spared in every program.
	With, AndWith, Without string
	// OnDevice limits a row of Destroys to commands that name a block device, so that an image file passes.
	OnDevice bool
	// Rule is the id of the floor's rule that refuses a row of Destroys. docs/rules.md lists them.
	Rule string
	// Example is a command line that is refused because of this row.
	Example string
}

// Safe is a use that the read proof accepts. The proof is strict: it fails on
// a flag that is not listed here.
type Safe struct {
	// Path is the subcommand, and is empty for the program itself.
	Path string
	// These list the safe flags by how they take a value. See Flags.
	Switches, Values, Patterns, Attached, Pairs string
	// Also adds a set of safe flags that several uses share.
	Also *Flags
	// One flag of With must be given, and none of Without, not even abbreviated.
	// Without takes exceptions from the switch *, and holds for Subcommands too.
	With, Without string
	// Operands is the most operands that are safe: 0 for any number, or None.
	Operands int
	Traits   Trait
	// Does says what a row of Routine does.
	Does Work
	// Check names Go code that judges what flags alone can't say. Subcommands
	// that have none inherit it. CheckFlags judges the flags before a subcommand.
	Check, CheckFlags Check

	// Subcommands are tried in order, and the first whose Path matches decides.
	// The flags above are then those that may come before the subcommand.
	Subcommands []Safe
	// Each lists the flags that are safe after any of Subcommands.
	Each *Flags
	// Example is a command line that is proven because of this row. A row that has Subcommands needs none.
	Example string
}

// None is the Operands of a use that is safe only with no operand.
const None = -1

// Flags lists safe flags, one to a word: "-a -b", never "-ab".
type Flags struct {
	// Switches take no value, though a long one may have =value attached. "--no-*"
	// is any flag that begins so, and "-NUM" a count such as -20. "*" is every
	// flag, for a program that has no way to write or to run anything.
	Switches string
	// Values take a value.
	Values string
	// Patterns take a value that may itself begin with a dash, as grep's -e does.
	Patterns string
	// Attached take a value only when it is in the same word, as in -U3.
	Attached string
	// Pairs take a name and a value, as jq's --arg does.
	Pairs string
	// Also adds another set.
	Also *Flags
}

// Trait is a set of facts about a Safe use, joined with |.
type Trait uint16

const (
	// OneDash says that long flags begin with one dash, and short ones don't cluster. Subcommands inherit it.
	OneDash Trait = 1 << iota
	// InOrder says that the first operand ends the flags.
	InOrder
	// Sends says that the arguments leave the machine, so each must be known.
	Sends
	// Bare says that a use with Subcommands is also safe without one.
	Bare
	// Unparsed says that no flag matters, or that Check follows a grammar of its own.
	Unparsed
	// PatternFirst says that the first operand is a pattern or a script, unless a flag gives one.
	PatternFirst
	// NamesOnly says that it may print the names of files, but never their content.
	NamesOnly
	// PrintsNoFile says that it prints neither. Subcommands inherit it.
	PrintsNoFile
	// ReadsOn says that the words after "--" go to a helper whose flags are listed with the program's own.
	ReadsOn
)

// Runs describes a wrapper: a program that runs the command in its arguments.
type Runs struct {
	// By names Go code in package shell, for a wrapper that the fields below can't describe.
	By Follower
	// Path is the subcommand that runs a command, and Bare says that it may be left out. Own lists the first words that run none.
	Path, Own string
	Bare      bool
	// Values are the flags that take a value.
	Values string
	// Operands is how many operands of its own come before the command.
	Operands int
	// Chdir flags give the directory, Code flags give shell code in place of the
	// command, and with an Inert flag no command is run.
	Chdir, Code, Inert string
	// With a Shell flag and no command, a shell reads standard input. With a Forgets flag, and no Keeps flag, the
	// command gets a new environment. Shell and Forgets may be Always.
	Shell, Forgets, Keeps string
	// Anywhere says that its flags may follow its operands. The command is then what follows "--" (Dashes), or else the
	// joined operands (Joins), or else only in a Code flag.
	Anywhere bool
	// Dashes says that what follows "--" is the command.
	Dashes bool
	// Assigns says that NAME=value words may come before the command.
	Assigns bool
	// Joins says that the words are joined and given to a shell.
	Joins bool
	// Fetches says that the command is named by its package, as in prisma@5.
	Fetches bool
	// Remote says that the command runs on another machine.
	Remote bool
	// Safe says with which arguments the wrapper does nothing else, so that a read under it is still a read.
	Safe *Safe
	// Example is a command line in which the wrapper runs `ls -l`.
	Example string
}

// Send describes the uses that would give away a secret that they are handed.
type Send struct {
	// Path is the subcommand, if only some send.
	Path string
	// These say whether it sends its standard input, the text of its arguments, and the files or folders that its operands name.
	Input, Words, Operands bool
	// Flags have files or folders as their values, and must be among the program's Values too.
	Flags string
	// Example is a command line that sends a secret.
	Example string
}

// Interpreter describes a program that runs the code in a flag, in a file or on its input.
type Interpreter struct {
	// Language is python, javascript, perl, ruby, php or awk, or else other, of which little is followed.
	Language string
	// Code flags give the code. They must be among the program's Values too. With a Prints flag the code's value is printed, and
	// the code may be the first operand. With an Inert flag and no Code flag, nothing is run.
	Code, Prints, Inert string
}

// Console describes the subcommands that run the code in their arguments or their input.
type Console struct {
	Path string
	// Language is python, javascript, php or ruby. Elixir's calls read as Ruby's do.
	Language string
	// Example is a command line that is refused because of its code.
	Example string
}

// SecretFlag tells the redactor which arguments to hide when a command line shows up in output.
type SecretFlag struct {
	Flags string
	Holds Holding
	// Example is a command line in which «» surround the secret.
	Example string
}

// Holding is how a flag's argument holds a secret.
type Holding uint8

const (
	// Whole is an argument that is the secret.
	Whole Holding = iota
	// Joined is the same, but only with no space after the flag, as in -pSECRET.
	Joined
	// AfterColon is an argument such as user:SECRET.
	AfterColon
	// AfterPass is an argument such as pass:SECRET, where env:NAME or file:PATH would hold none.
	AfterPass
	// Cookies is an argument such as name=SECRET; other=SECRET.
	Cookies
)

// Files lists paths from a home folder, or from the root for a system's files.
type Files struct {
	// Secret files hold credentials. They match below any folder, since other
	// users and machines have other homes. A trailing slash means all that is in a folder.
	Secret string
	// Mixed files are settings that often have a token too, so their content decides.
	Mixed string
	// Project files keep a project's secrets among its settings, so their content decides. They match anywhere, and may have *.
	Project string
	// Folders hold little else than credentials, and MixedFolders hold them among much else. List the folder of a Secret
	// file here too, so that a search or an archive of it is refused.
	Folders, MixedFolders string
}
