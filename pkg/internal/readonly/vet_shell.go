package readonly

import (
	"cmp"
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
	switch {
	case runsModule(wrapper):
		return listed("pip json.tool", wrapped.Program.Text)
	case wrapper.Name == "rtk": // its grep may be ripgrep, which has flags that run programs
		return listed("ls tree git gh rg wc find diff cargo docker kubectl curl", wrapped.Program.Text) ||
			wrapped.Program.Text == "grep" && !wrapped.Options().Has("--pre --hostname-bin") &&
				!slices.ContainsFunc(wrapped.Args, shell.Word.MayBeFlag)
	}
	return true
}

// runsModule reports whether the wrapper is a Python, which runs a module and not the program of that name.
func runsModule(wrapper *shell.Command) bool {
	interprets := wrapper.Declared().Interprets
	return interprets != nil && interprets.Language == "python"
}

// vetPrintf refuses a first word that could be -v, which sets a variable.
func vetPrintf(c *call) error {
	if len(c.args) > 0 && strings.HasPrefix(c.args[0].text, "-v") {
		return fmt.Errorf(unsafeFlag, "-v")
	}
	return refuseAny(firstOf(c.args), mayBeFlag, arg.mayHideFlag)
}

func vetVariableNames(c *call) error {
	return refuseAny(append(c.values("-a"), c.operands...), "sets %.80q, which may change what a program does", func(name arg) bool {
		return !name.known || leadingName(name.text) != name.text || matchesAny(steeringVariables, name.text)
	})
}

// vetDeclaration requires NAME=value: with no operand these builtins print every variable.
func vetDeclaration(c *call) error {
	if len(c.operands) == 0 {
		return errPrintsEnvironment
	}
	return refuseAny(c.operands, "is given %.80q, which is not a plain assignment", func(a arg) bool {
		name := leadingName(a.text)
		return name == "" || !strings.HasPrefix(a.text[len(name):], "=") && (c.name != "local" || name != a.text)
	})
}

func vetSet(c *call) error {
	if len(c.args) == 0 {
		return errPrintsEnvironment
	}
	return refuseAny(c.args, unsafeFlag, func(a arg) bool {
		hasSafeLetters := a.known && opensWith(a.text, "-+") && strings.Trim(a.text[1:], "efoux") == ""
		return !hasSafeLetters && isUnsafeOption(a)
	})
}

func vetShopt(c *call) error        { return refuseAny(c.operands, unsafeFlag, isUnsafeOption) }
func vetShellOptions(c *call) error { return refuseAny(c.values("-o"), unsafeFlag, isUnsafeOption) }

func isUnsafeOption(option arg) bool { return !option.known || !listed(shellOptions, option.text) }

// vetScriptName refuses +n, which would undo the -n of a syntax check.
func vetScriptName(c *call) error {
	if len(c.operands) == 0 || strings.HasPrefix(c.operands[0].text, "+") {
		return errUnknownProgram
	}
	return nil
}

// vetEnv checks what is unset: with no PATH, a program may be found in the working directory.
func vetEnv(c *call) error {
	return refuseAny(c.values("-u --unset"), "unsets %.80q, which may change what runs", func(name arg) bool {
		return !name.known || name.text == "PATH"
	})
}

// vetXargs accepts only the delimiters that leave lines whole.
func vetXargs(c *call) error {
	return refuseAny(c.values("-d --delimiter"), "cuts its input at %.80q", func(delimiter arg) bool {
		return delimiter.text != "\n" && !listed(`\n \0`, delimiter.text)
	})
}

func vetSSH(c *call) error {
	const harmless = `batchmode connecttimeout connectionattempts serveraliveinterval serveralivecountmax stricthostkeychecking
		loglevel port user identityfile identitiesonly passwordauthentication preferredauthentications requesttty`
	isUnsafe := func(option arg) bool {
		text := strings.ToLower(option.text)
		return !listed(harmless, leadingName(text)) && text != "userknownhostsfile=/dev/null"
	}
	// A ProxyCommand would hand the host's name to a shell.
	isNoHost := func(host arg) bool { return strings.Trim(host.text, nameBytes+"-.@:,/[]") != "" }
	return cmp.Or(
		refuseAny(c.values("-o"), "has the option %.80q, which is not known to be safe", isUnsafe),
		refuseAny(append(c.values("-J"), c.operands...), "is given %.80q, which is not a host's name", isNoHost),
	)
}
