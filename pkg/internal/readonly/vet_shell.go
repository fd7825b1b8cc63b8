package readonly

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// shellOptions change how a script runs, but not what it runs.
const shellOptions = "errexit nounset pipefail xtrace noglob nullglob globstar nocaseglob nocasematch failglob"

// passesOn reports whether what follows a wrapper is the program of that name.
// After python -m it is a module, and after rtk it may be a subcommand such as test.
func passesOn(wrapper, wrapped *shell.Command) bool {
	switch unversioned(wrapper.TypedName()) {
	case "python", "python3":
		return listed("pip json.tool", wrapped.Program.Text)
	case "rtk": // its grep may be ripgrep, which has flags that run programs
		return listed("ls tree git gh rg wc find diff cargo docker kubectl curl", wrapped.Program.Text) ||
			wrapped.Program.Text == "grep" && !wrapped.Options().Has("--pre --hostname-bin") &&
				!slices.ContainsFunc(wrapped.Args, shell.Word.MayBeFlag)
	}
	return true
}

// vetPrintf refuses a first word that could be -v, which sets a variable.
func vetPrintf(c *call) error {
	switch {
	case len(c.args) == 0:
	case !c.args[0].known && !c.args[0].plain:
		return errMayBeFlag(c.args[0])
	case strings.HasPrefix(c.args[0].text, "-v"):
		return errUnsafeFlag("-v")
	}
	return nil
}

func vetVariableNames(c *call) error {
	for _, name := range append(c.values("-a"), c.operands...) {
		if !name.known || leadingName(name.text) != name.text || matchesAny(steeringVariables, name.text) {
			return fmt.Errorf("sets %.80q, which may change what a program does", name.text)
		}
	}
	return nil
}

// vetDeclaration requires NAME=value: with no operand these builtins print every variable.
func vetDeclaration(c *call) error {
	if len(c.operands) == 0 {
		return errors.New("prints the environment")
	}
	for _, a := range c.operands {
		name := leadingName(a.text)
		if name == "" || !strings.HasPrefix(a.text[len(name):], "=") && (c.name != "local" || name != a.text) {
			return fmt.Errorf("is given %.80q, which is not a plain assignment", a.text)
		}
	}
	return nil
}

func vetSet(c *call) error {
	if len(c.args) == 0 {
		return errors.New("prints the environment")
	}
	for _, a := range c.args {
		if !a.known || !listed(shellOptions, a.text) && (strings.IndexAny(a.text, "-+") != 0 || strings.Trim(a.text[1:], "efoux") != "") {
			return errUnsafeFlag(a.text)
		}
	}
	return nil
}

func vetShopt(c *call) error        { return vetOptionNames(c.operands) }
func vetShellOptions(c *call) error { return vetOptionNames(c.values("-o")) }

func vetOptionNames(options []arg) error {
	for _, option := range options {
		if !option.known || !listed(shellOptions, option.text) {
			return errUnsafeFlag(option.text)
		}
	}
	return nil
}

// vetScriptName refuses +n, which would undo the -n of a syntax check.
func vetScriptName(c *call) error {
	if len(c.operands) == 0 || strings.HasPrefix(c.operands[0].text, "+") {
		return errUnknownProgram
	}
	return nil
}

// vetEnv checks what is unset: with no PATH, a program may be found in the working directory.
func vetEnv(c *call) error {
	for _, name := range c.values("-u --unset") {
		if !name.known || name.text == "PATH" {
			return fmt.Errorf("unsets %.80q, which may change what runs", name.text)
		}
	}
	return nil
}

// vetXargs accepts only the delimiters that leave lines whole.
func vetXargs(c *call) error {
	for _, delimiter := range c.values("-d --delimiter") {
		if delimiter.text != "\n" && !listed(`\n \0`, delimiter.text) {
			return fmt.Errorf("cuts its input at %.80q", delimiter.text)
		}
	}
	return nil
}

func vetSSH(c *call) error {
	const harmless = `batchmode connecttimeout connectionattempts serveraliveinterval serveralivecountmax stricthostkeychecking
		loglevel port user identityfile identitiesonly passwordauthentication preferredauthentications requesttty`
	for _, option := range c.values("-o") {
		text := strings.ToLower(option.text)
		if !listed(harmless, leadingName(text)) && text != "userknownhostsfile=/dev/null" {
			return fmt.Errorf("has the option %.80q, which is not known to be safe", option.text)
		}
	}
	for _, host := range append(c.values("-J"), c.operands...) {
		if strings.Trim(host.text, nameBytes+"-.@:,/[]") != "" { // a ProxyCommand would hand the host's name to a shell
			return fmt.Errorf("is given %.80q, which is not a host's name", host.text)
		}
	}
	return nil
}
