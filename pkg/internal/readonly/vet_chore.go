package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/task"
)

const notRoutineWith = "is not known to be routine with %.80q"

// vetSedEdit checks the script, and leaves only the files as operands.
func vetSedEdit(c *call) error {
	if len(c.operands) > 0 && c.operands[0].text == "" { // BSD's suffix for no backup
		c.operands = c.operands[1:]
	}
	isUnusual := func(suffix arg) bool { return suffix.text != "" && !listed(".bak .orig .tmp ~", suffix.text) }
	if slices.ContainsFunc(c.values("-i --in-place"), isUnusual) {
		return errors.New("keeps a backup under a name that guard does not follow")
	}
	err := vetSed(c)
	c.operands = c.filesAfterPattern("-e --expression")
	return err
}

// vetTaskNames refuses an operand such as SHELL=./x, by which the caller chooses what a task runs.
func vetTaskNames(c *call) error { return vetNoSetting(c.operands) }

func vetNoSetting(operands []arg) error {
	return refuseAny(operands, "sets %.80q, which may change what a task runs", func(a arg) bool {
		return strings.Contains(a.text, "=") && !looksLikeFlag(a)
	})
}

// vetTaskFirst refuses a first operand that is one of the runner's own subcommands, since the runner would read more flags after it.
func vetTaskFirst(c *call) error {
	const own = "run run-script rum urn r tasks watch w workspace workspaces install i ci clean-install pack publish version"
	hasSubcommands := !strings.HasSuffix(c.name, " run") && c.name != "just"
	first := firstOf(c.operands)
	return cmp.Or(refuseAny(first, notRoutineWith, func(a arg) bool { return hasSubcommands && listed(own, a.text) }), vetNoSetting(first))
}

func vetBuildGoals(c *call) error {
	const goals = "test* *Test check *Check build build-for-testing assemble* clean compile* classes jar package verify validate lint* " +
		"detekt spotlessApply ktlintFormat"
	return refuseAny(c.operands, notRoutineWith, func(a arg) bool {
		// Maven takes plugin:goal for a plugin to download, and Gradle takes :project:task.
		goal := a.text
		if strings.HasPrefix(c.name, "gradle") {
			goal = goal[strings.LastIndexByte(goal, ':')+1:]
		}
		return !matchesAny(goals, goal) || !isName(goal) || task.Ships(goal)
	})
}

// vetRequirements wants pip by a path, since the one on PATH may be the system's.
func vetRequirements(c *call) error {
	by := c.command
	if n := len(by.Wrappers); n > 0 && strings.HasPrefix(by.Wrappers[n-1].Name, "python") {
		by = by.Wrappers[n-1]
	}
	if !strings.HasSuffix(path.Dir(by.Program.Text), "venv/bin") {
		return errors.New("may install outside the project, unless it is run from .venv/bin")
	}
	return refuseAny(c.values("-r"), "installs from %.80q, which is not one of the project's requirements files", func(list arg) bool {
		isNamedSo := matchesAny("requirements*.txt", list.text) && !strings.Contains(list.text, "/")
		return !isNamedSo || !isFile(c.proof.files, path.Join(c.dir, list.text))
	})
}

// vetNamedRemote refuses an address, and a refspec that would move a local branch.
func vetNamedRemote(c *call) error {
	for i, a := range c.operands {
		if strings.ContainsAny(a.text, ":+*") || i == 0 && strings.ContainsAny(a.text, "/.") {
			return fmt.Errorf("is given %.80q, which is not the name of a remote or a branch", a.text)
		}
	}
	return nil
}
