package program

// Change is what a use of a program does to the files that its arguments name. Self-protection, the rules on deleting,
// the credential rules and the checkpoints all go by it.
type Change struct {
	// Only limits the row to some of the program's Names.
	Only string
	// Path is the subcommand, if the use has one. The files come after it.
	Path string
	// One flag of With must be given, and none of Without. "-i=inplace" is the flag -i with that value.
	With, Without string
	// Asks says that the program asks first, so it makes the change only if an answer is on its input.
	Asks bool

	Does Effect
	// Recursive lists the flags with which a folder is taken with all that it holds. It is Always if none is needed.
	Recursive string
	// FromInput says that what it writes is its standard input.
	FromInput bool

	// Flags have the paths as their values. If there are none, the paths are the operands.
	Flags string
	// Skip is how many operands come before the paths, and Most how many paths there are, or 0 for any number.
	Skip, Most int
	// Script flags give an editor's script. Unless one is given, the first operand is the script and not a path.
	Script string
	// Like names Go code in package effect, for a grammar that these fields can't describe. Does is then the main effect.
	Like Grammar

	// Example is a command line that has the effect because of this row.
	Example string
}

// Always stands in place of a list of flags, where none is needed.
const Always = "always"

// Effect is what is done to a file.
type Effect int

const (
	// Made creates the file. If it exists, its content is left alone or kept as a backup.
	Made Effect = iota
	// Filled creates a folder, or puts files into it that the call does not name.
	Filled
	// Appended adds to the end of the file.
	Appended
	// Edited changes the file in place.
	Edited
	// Overwritten replaces all of the file's content.
	Overwritten
	// Restricted changes the file's owner or permissions.
	Restricted
	// Moved gives the file another name.
	Moved
	// Stowed removes the file, and leaves a copy in the trash, in an archive or in git.
	Stowed
	// Deleted removes the file, and leaves no copy.
	Deleted
	// Pruned removes a folder if it is empty.
	Pruned
)

// Writes reports whether the effect creates a file or changes its content.
func (e Effect) Writes() bool { return e == Made || e == Appended || e == Edited || e == Overwritten }

// Removes reports whether the file, or the folder with all that it holds, is gone from its path afterwards.
func (e Effect) Removes() bool { return e == Moved || e == Stowed || e == Deleted }

// Grammar names a function of package effect. Each comment says where the function finds the paths.
type Grammar uint8

const (
	_         Grammar = iota
	LikeCp            // sources, then a target that may be a folder or on another machine
	LikeChmod         // after the mode or the owner, unless a flag gives that
	LikeDd            // in of=
	LikeFind          // in what -delete and -fprint are given
	LikeGit           // after rm, mv, checkout, restore, clone or init
	LikeTar           // in -f, -C and the members
)
