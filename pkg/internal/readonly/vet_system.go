package readonly

import (
	"errors"
	"slices"
	"strings"
)

// vetPs refuses the options that print each process's environment: e in the BSD style, and -E.
func vetPs(c *call) error {
	bsd := slices.ContainsFunc(c.operands, func(a arg) bool {
		return a.known && strings.Contains(a.text, "e") && !strings.Contains(a.text, ",") || a.mayHideFlag()
	})
	// procps falls back to the BSD style for a cluster such as -auxe.
	if bsd || c.has("-E") || c.has("-e") && c.has("-x") ||
		slices.ContainsFunc(c.args, func(a arg) bool { return strings.Contains(a.text, "environ") }) {
		return errors.New("may print the environment of processes")
	}
	return nil
}

func vetDate(c *call) error {
	return refuseAny(c.operands, "sets the clock when given %.80q", func(a arg) bool { return !opensWith(a.text, "+") && !c.has("-j") })
}

func vetPrintenv(c *call) error {
	if len(c.operands) == 0 {
		return errPrintsEnvironment
	}
	return refuseAny(c.operands, printsSecret, func(name arg) bool { return !name.known || isSecretName(name.text) })
}

// vetNames accepts operands that are plain names, where a path, a URL or name=value would do more.
func vetNames(c *call) error {
	return refuseAny(c.operands, "is given %.80q, which is not a plain name", func(a arg) bool {
		return !a.known || !isName(a.text) || strings.HasSuffix(a.text, ".rb")
	})
}

// vetTmux refuses a format that runs a command.
func vetTmux(c *call) error {
	return refuseAny(c.args, "is given %.80q, which may run a command", func(a arg) bool {
		return !a.known || strings.Contains(a.text, "#(")
	})
}

// vetPackageName accepts a registry's package. A repository or a directory would be fetched and built.
func vetPackageName(c *call) error {
	return refuseAny(c.operands, "is given %.80q, which is not a package's name", func(a arg) bool {
		name, scoped := strings.CutPrefix(a.text, "@")
		if scope, rest, found := strings.Cut(name, "/"); scoped && found && isName(scope) {
			name = rest
		}
		return !isName(strings.Map(dropRangeMarks, name))
	})
}

func dropRangeMarks(r rune) rune {
	if strings.ContainsRune("^~<>=* ", r) {
		return -1
	}
	return r
}

// vetRustc refuses --print kind=file.
func vetRustc(c *call) error {
	return refuseAny(c.values("--print"), "may write a file when given %.80q", func(kind arg) bool {
		return !kind.known || !isName(kind.text)
	})
}

// vetMidclt refuses the TrueNAS services whose records hold keys or password hashes.
func vetMidclt(c *call) error {
	service, _, _ := strings.Cut(strings.TrimPrefix(c.name, "midclt call "), ".")
	if isSecretName(service) ||
		listed("user certificate certificateauthority cloudsync ssh mail ldap activedirectory kerberos iscsi", service) {
		return errors.New("may print a secret")
	}
	return nil
}

func vetPlistBuddy(c *call) error {
	return refuseAny(c.values("-c"), "has the command %.80q", func(command arg) bool {
		verb, entry, _ := strings.Cut(command.text, " ")
		return !command.known || !strings.EqualFold(verb, "print") || isSecretName(entry)
	})
}
