package readonly

import (
	"errors"
	"fmt"
	"strings"
)

// gitSettings may be given with -c: none of them names a program or a file.
const gitSettings = `color.* column.* advice.* core.quotepath core.abbrev log.date log.decorate log.follow diff.renames
	diff.renamelimit diff.algorithm diff.noprefix diff.context diff.mnemonicprefix diff.colormoved status.short status.branch
	status.showuntrackedfiles status.relativepaths grep.*`

func vetGitOptions(c *call) error {
	for _, setting := range c.values("-c") {
		name, value, _ := strings.Cut(strings.ToLower(setting.text), "=")
		off := matchesAny("core.pager pager.* core.fsmonitor log.showsignature", name) &&
			(value == "" || value == "false" || value == "cat" && name != "core.fsmonitor")
		if !setting.known || !off && !matchesAny(gitSettings, name) {
			return fmt.Errorf("sets %.80q, which may make it run a program", name)
		}
	}
	return nil
}

// vetRefListing accepts the operands of branch and tag only where they are patterns, not a ref to create.
func vetRefListing(c *call) error {
	if len(c.operands) > 0 && !c.has("-l --list --contains --no-contains --merged --no-merged --points-at") {
		return fmt.Errorf("creates %.80q", c.operands[0].text)
	}
	return nil
}

// vetReflog tells a ref from a subcommand such as expire.
func vetReflog(c *call) error {
	return refuseAny(c.operands, notKnownWith, func(a arg) bool {
		return !a.known || strings.Trim(a.text, "abcdefghijklmnopqrstuvwxyz") == "" && !listed("main master develop stash", a.text)
	})
}

// vetRemote refuses helper::address and unusual schemes, which name a program to run.
func vetRemote(c *call) error {
	for _, a := range c.operands {
		if scheme, _, found := strings.Cut(a.text, "://"); strings.Contains(a.text, "::") ||
			found && !listed("https http ssh git", scheme) {
			return errors.New("is given an address that runs a helper program")
		}
	}
	return nil
}

// vetGitConfig accepts a listing, or one name with no value after it.
func vetGitConfig(c *call) error {
	gets := c.has("-l --list --get --get-all --get-regexp --get-urlmatch")
	if !gets && (len(c.operands) != 1 || !strings.Contains(c.operands[0].text, ".")) {
		return errors.New("may change a setting")
	}
	return vetGitSettingNames(c)
}

func vetGitSettingNames(c *call) error {
	return refuseAny(c.operands, printsSecret, func(name arg) bool {
		// git remote -v shows the same addresses, and the others name a key or a helper without holding it.
		return !name.known || isSecretName(name.text) && !matchesAny("remote.* submodule.* user.signingkey credential.helper", name.text)
	})
}
