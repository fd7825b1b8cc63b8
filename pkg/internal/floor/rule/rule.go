// Package rule holds what all parts of the floor share: the policy, a rule, and the finding that a rule makes.
package rule

import (
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/repo"
	"github.com/guard/guard/pkg/internal/shell"
)

// The guards that a Finding can name.
const (
	GuardDestructive = "destructive"
	GuardCredential  = "credential"
	GuardSelfProtect = "self_protect"
)

// Policy is what the floor protects. All paths are absolute.
type Policy struct {
	Home string
	// Project is empty when there is none: the session runs in home, an
	// ancestor of it, or /.
	Project             string
	Worktrees, TempDirs []string

	ProtectedBranches, CredentialPaths, NotSecret []string
	Deny                                          []Custom
	// OwnPaths are guard's binary, config and state.
	OwnPaths []string
	// Notify is the program that guard starts for the person, and its arguments. It runs in Home, outside any sandbox.
	Notify []string
	// Checkpoints is the folder of saved files, which has dotenv files among them.
	Checkpoints string
	// CheckUndo returns the paths that a `guard undo` could change, or why this session may not run it. It may be nil.
	CheckUndo func(Undo) (paths []string, objection string)
	// Exempt reports whether floor.allow lifts the rule for the command, which
	// is nil for a native tool. It may be nil.
	Exempt func(rule string, command *shell.Command) bool
	Disk   disk.Disk
	// Unseen is told what a bound kept the floor from looking at. Such a call is
	// not refused, but it must not be approved either. It may be nil.
	Unseen func(what string)
	// Line is the script that is being judged. Judge sets it.
	Line *shell.Script
	// Git is asked what a discarding command would lose. If it is nil, such a command is refused.
	Git *repo.Inquiry
	// LeavesWorktree says that the line stands for a host's tool that removes the worktree it is in, and that one's branch with it.
	LeavesWorktree bool
	// Saved is nil when there are no checkpoints.
	Saved Saved
}

// Saved is what the checkpoints know of files, for one session and its relatives. Paths are absolute.
// A blob is git's id for some content, or "" for no file.
type Saved interface {
	// OwnsFile reports whether the file is saved, and came from the blob base through the sessions' own calls alone.
	OwnsFile(path, base string) bool
	// OwnsBlob is OwnsFile for content that is not on the disk.
	OwnsBlob(path, base, blob string) bool
	// Unsaved returns the only copies at or below path that can't be saved, and that the sessions did not make.
	Unsaved(path string) []checkpoint.Unsaved
}

// Skip reports that guard stopped looking because it reached a limit. Every such limit must call it, so that the call is not
// approved.
func (p *Policy) Skip(what string) {
	if p.Unseen != nil {
		p.Unseen(what)
	}
}

// Undo is a `guard undo` that would take something back. Words are guard's arguments.
type Undo struct {
	Dir, ID, Since, Session string
	Paths, Words            []string
}

// Custom is an entry of floor.deny. It refuses Command when its operands have the Subcommand words in order. If there are Flags,
// one of them must be given too.
type Custom struct {
	ID, Command       string
	Subcommand, Flags []string
	Reason, Next      string
}

// Finding is a refusal.
type Finding struct {
	Guard, Rule string
	// Reason names the cause, and Next a step that guard would allow.
	Reason, Next string
	// Command is nil for a native tool.
	Command *shell.Command
	// BehindFloor is set when the call deletes guard's files along with home or the project. The floor's rule is reported instead.
	BehindFloor bool
}

// Rule is one kind of refusal, with the evidence for it. Rules are declared as
// static values, so they cost nothing at start-up.
type Rule struct {
	ID, Guard    string
	Reason, Next string
	// Hits are command lines that this rule refuses, and Misses lines that the
	// floor lets through, when run in /home/dev/project with home /home/dev.
	Hits, Misses []string
}

// MaxCause keeps a refusal readable however long its target is.
const MaxCause = 200

// Refuse returns the rule's finding, or nil if the call is exempt from it.
func (p *Policy) Refuse(rule *Rule, c *shell.Command, cause string) *Finding {
	if p.Exempt != nil && p.Exempt(rule.ID, c) {
		return nil
	}
	reason := rule.Reason
	if len(cause) > MaxCause {
		cause = strings.ToValidUTF8(cause[:MaxCause], "") + "..."
	}
	if cause != "" {
		reason += " (" + cause + ")" // not after a colon, since redaction would take the text after "private key:" for a key
	}
	return &Finding{Guard: rule.Guard, Rule: rule.ID, Reason: reason, Next: rule.Next, Command: c}
}

// Files returns a new resolver for the paths that one call names.
func (p *Policy) Files() *effect.Files {
	return effect.NewFiles(p.Home, p.Project, p.Binary(), p.Disk, p.Skip)
}

// Binary returns the path that `which guard` is taken to print.
func (p *Policy) Binary() string {
	for _, own := range p.OwnPaths {
		if path.Base(own) == "guard" && strings.HasSuffix(path.Dir(own), "bin") {
			return own
		}
	}
	return "$PATH/guard"
}

// StartupFiles are the files in home that a shell runs when it starts.
const StartupFiles = ".bashrc .bash_profile .profile .zshrc .zshenv .zprofile .config/fish/config.fish"
