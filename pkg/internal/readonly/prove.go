// Package readonly proves that a shell command line only reads: that it writes
// no file, changes no state, runs no code of the caller's choosing and prints
// no secret. It accepts only what it fully understands, so a failed proof says
// nothing against a command.
package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// systemDirs may be spelled out before a program's name.
const systemDirs = "/bin /sbin /usr/bin /usr/sbin /usr/local/bin /usr/local/go/bin /opt/homebrew/bin /usr/libexec"

// The work of one proof is bounded by size: each word costs its length and wordCost,
// every time that a command has it. A line that spends maxWork is not proven.
const (
	maxWork  = 8 << 20
	wordCost = 128
)

// Prove reports whether every command that script may run only reads. If not,
// why says what stopped the proof, with control characters escaped.
func Prove(script *shell.Script, files disk.Disk) (ok bool, why string) {
	if err := proveScript(script, files); err != nil {
		return false, err.Error()
	}
	return true, ""
}

// Prover holds what the commands of one line have shown so far. Package routine puts them to it one at a time.
// It judges their words: where those lead on the disk, and whose text a task is, are that package's business.
type Prover struct {
	home     string
	files    disk.Disk
	spelling *disk.Spelling
	// matcher expands patterns, and unseen is what a bound kept it from looking at.
	matcher  *effect.Files
	unseen   string
	wrappers map[*shell.Command]bool // those already found harmless
	work     int
	origins  map[*shell.Stream]origin
	// A line that names a secret file in one command may hand it to another.
	namedSecret, printsUnknown string
}

func proveScript(script *shell.Script, files disk.Disk) error {
	switch {
	case script.TooLarge != "":
		return fmt.Errorf("the line is too large to follow: %s", script.TooLarge)
	case !script.Understood:
		return fmt.Errorf("the line is not fully understood: %s", script.Doubt)
	}
	p := NewProver(script.Env, files)
	// Redirects are quick to judge. Taking them first spares a line that writes a file the look at all the files that it reads.
	for _, command := range script.Commands {
		if err := p.redirects(command); err != nil {
			return err
		}
	}
	runs := false
	for _, command := range script.Commands {
		if err := p.command(command); err != nil {
			return err
		}
		runs = runs || command.TypedName() != "" && !listed(declarations, command.TypedName())
	}
	if !runs {
		return errors.New("the line runs no program")
	}
	return p.Conclude()
}

// NewProver returns a prover for a line that runs in env.
func NewProver(env shell.Env, files disk.Disk) *Prover {
	return &Prover{
		home: env.Home, files: files, spelling: env.Spelling, wrappers: map[*shell.Command]bool{}, origins: map[*shell.Stream]origin{},
	}
}

// Conclude judges what the commands do together.
func (p *Prover) Conclude() error {
	if p.namedSecret != "" && p.printsUnknown != "" {
		return fmt.Errorf("%s prints files that are not known, on a line that names %.80q", p.printsUnknown, p.namedSecret)
	}
	return nil
}

func cost(command *shell.Command) int {
	n := wordCost + len(command.Input.Word.Text)
	for _, word := range command.Args {
		n += wordCost + len(command.Dir) + len(word.Text)
	}
	for _, r := range command.Redirects {
		n += wordCost + len(r.Target.Text)
	}
	for _, assign := range command.Assigns {
		n += wordCost + len(assign.Value.Text)
	}
	return n
}

func (p *Prover) command(command *shell.Command) error {
	if p.work += cost(command); p.work > maxWork {
		return errors.New("the line has too many words to prove")
	}
	for i, wrapper := range command.Wrappers {
		wrapped := command
		if i+1 < len(command.Wrappers) {
			wrapped = command.Wrappers[i+1]
		}
		if !passesOn(wrapper, wrapped) {
			return fmt.Errorf("%.80q is not known to only read under %.80q", wrapped.Name, wrapper.TypedName())
		}
		if !p.wrappers[wrapper] {
			if err := cmp.Or(p.run(wrapper, true), vetAssigns(wrapper, isHarmlessAssign)); err != nil {
				return err
			}
			p.wrappers[wrapper] = true
		}
	}
	if err := cmp.Or(p.redirects(command), vetAssigns(command, isHarmlessAssign)); err != nil || command.Program.Text == "" {
		return err
	}
	if cutsLines(command) {
		p.origins[command.Input] = anyText
	}
	return p.run(command, false)
}

// run proves one program's words by its declaration. wraps says that it runs another command, which has its own proof.
func (p *Prover) run(command *shell.Command, wraps bool) error {
	file := command.Program
	if !file.Known || file.Glob || command.Derived {
		return fmt.Errorf("the program %.80q is not known until it runs", file.Text)
	}
	if strings.Contains(file.Text, "/") && (!listed(systemDirs, path.Dir(file.Text)) || path.Clean(file.Text) != file.Text) {
		return fmt.Errorf("the program %.80q is given by a path, so it could be anything", file.Text)
	}
	c, err := p.newCall(command)
	if err != nil {
		return err
	}
	declared := declaredAs(c.name)
	safe := declared.Reads
	if wraps {
		safe = cmp.Or(declared.Runs, &program.Runs{}).Safe
	}
	if asksAbout(declared, c.args, safe != nil) {
		return nil
	}
	if safe == nil {
		return fmt.Errorf("%.80q is not known to only read", command.TypedName())
	}
	if err := newUse(safe).prove(c, c.args); err != nil {
		return fmt.Errorf("%s %w", c.name, err)
	}
	return nil
}

func (p *Prover) newCall(command *shell.Command) (*call, error) {
	c := &call{proof: p, command: command, name: unversioned(command.TypedName()), dir: command.Dir, stdin: command.Input}
	for i, word := range command.Args {
		if isConnectionString(command, word) || testsPresence(command, i) {
			c.args = append(c.args, knownArg("hidden"))
			continue
		}
		if listed("ls du stat", c.name) {
			word.Text = withoutPlainQualifier(word)
		}
		if err := vetWord(word); err != nil {
			return nil, err
		}
		c.args = append(c.args, p.arg(word, command))
	}
	return c, nil
}

// declaredAs returns the declaration of a name, which is empty for an alias.
func declaredAs(name string) *program.Program {
	if declared := program.Named(name); listed(declared.Names, name) {
		return declared
	}
	return &program.Program{}
}

// unversioned turns python3.12 into python3, and a cross toolchain's arm-none-eabi-nm into nm.
func unversioned(name string) string {
	if at := strings.LastIndexByte(name, '-'); at > 0 && listed("nm size readelf objdump addr2line strings c++filt", name[at+1:]) &&
		matchesAny("llvm avr msp430 *-elf *-eabi *-gnu *-gnueabi* *-musl* *-android* *-mingw32", name[:at]) {
		return name[at+1:]
	}
	if base, minor, _ := strings.Cut(name, "."); listed("python3 pip3", base) && isNumber(minor) {
		return base
	}
	return name
}

func (p *Prover) redirects(command *shell.Command) error {
	for _, r := range command.Redirects {
		if err := vetWord(r.Target); err != nil {
			return err
		}
		target := p.arg(r.Target, command)
		switch r.Kind {
		case shell.RedirectHeredoc, shell.RedirectHereString:
		case shell.RedirectRead:
			file, _ := command.Path(r.Target)
			if strings.HasPrefix(file, "/dev/tcp") || strings.HasPrefix(file, "/dev/udp") {
				return fmt.Errorf("the redirect from %.80q opens a network connection", target.text)
			}
			target.text = file
			if c := (call{proof: p, name: "a redirect"}); c.prints(target) != nil {
				return fmt.Errorf("the redirect reads %.80q, which may hold a secret", file)
			}
		case shell.RedirectCopy:
			if !target.known || strings.Trim(target.text, digits+"-") != "" {
				return fmt.Errorf("the redirect to %.80q may write a file", target.text)
			}
		default:
			if !storesNothing(target) {
				return fmt.Errorf("the redirect to %.80q writes a file", target.text)
			}
		}
	}
	return nil
}

// storesNothing reports whether what is written to the file is only shown, dropped or piped.
func storesNothing(file arg) bool {
	return file.pipe || file.known && listed("/dev/null /dev/stdout /dev/stderr /dev/fd/1 /dev/fd/2", file.text)
}

// input returns standard input, which is known if the line spells it out or there is none.
func (c *call) input() arg {
	if c.stdin.Kind == shell.Terminal || c.stdin.Kind == shell.Null {
		return knownArg("")
	}
	text, ok := c.stdin.Text()
	c.proof.work += len(text.Text)
	return arg{text: text.Text, known: ok && text.Known && !text.Glob}
}
