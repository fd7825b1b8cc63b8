package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

func vetGrep(c *call) error {
	if len(c.operands) == 1 && !c.has("-v --invert-match") { // it may pick a secret file from a list of names
		name := strings.Trim(c.operands[0].text, `^$\.`)
		c.names(knownArg(name), knownArg("."+name))
	}
	if !c.has("-r -R -d --recursive --dereference-recursive --directories") {
		return nil
	}
	return vetSearch(c)
}

// vetSearch checks the trees of a recursive search.
func vetSearch(c *call) error {
	if c.has("--files") {
		c.names(slices.Concat(c.operands, c.values("-g --glob"), []arg{knownArg(".")})...)
		return nil
	}
	return vetTrees(c, c.filesAfterPattern("-e -f --regexp --file"))
}

func vetDiff(c *call) error { return vetTrees(c, c.operands) }

// vetPager refuses +command.
func vetPager(c *call) error {
	return refuseAny(c.operands, unsafeFlag, func(a arg) bool { return opensWith(a.text, "+") })
}

func vetTee(c *call) error {
	return refuseAny(c.operands, "writes %.80q", func(file arg) bool { return !storesNothing(file) })
}

func vetJq(c *call) error {
	if c.has("-f --from-file") {
		return errUnknownProgram
	}
	return vetFilters(firstOf(c.operands))
}

// vetYq checks every operand, since yq tells its expression from its files by looking at the disk.
func vetYq(c *call) error {
	operands := c.operands
	if len(operands) > 0 && listed("e eval ea eval-all", operands[0].text) {
		operands = operands[1:]
	}
	files := operands
	if len(files) > 1 && strings.HasPrefix(files[0].text, ".") {
		files = files[1:]
	}
	filters := slices.DeleteFunc(slices.Clone(operands), func(a arg) bool { return a.glob || a.pipe })
	return cmp.Or(c.prints(files...), vetFilters(filters))
}

// vetFilters accepts jq and yq programs that look at their input and nothing else.
func vetFilters(filters []arg) error {
	for _, filter := range filters {
		if !filter.known {
			return errUnknownProgram
		}
		before := byte(' ')
		for s := filter.text; s != ""; {
			word := leadingName(s)
			field := before == '.' || before == '"' || before == '$' && word != "ENV" ||
				strings.HasPrefix(s[len(word):], ":") && !strings.HasPrefix(s[len(word):], "::")
			if !field && matchesAny("env ENV strenv envsubst load* strload eval system import include", word) &&
				!strings.HasPrefix(s[len(word):], "-") {
				return fmt.Errorf("uses %.80q in its program, which may reach beyond its input", word)
			}
			n := max(1, len(word))
			before, s = s[n-1], s[n:]
		}
	}
	return nil
}

// vetArchive accepts tar's and jar's listing mode, as a flag or as the letters of the old style.
func vetArchive(c *call) error {
	lists := c.has("-t --list")
	if len(c.args) > 0 && c.args[0].known && !opensWith(c.args[0].text, "-") {
		lists = strings.Contains(c.args[0].text, "t") && strings.Trim(c.args[0].text, "tvzjJf") == ""
	}
	if !lists {
		return errors.New("is a read only when it lists an archive")
	}
	return vetLocalFiles(c)
}

// vetLocalFiles refuses host:file and scheme:file, for which a program starts a helper, and @file, which holds more flags.
func vetLocalFiles(c *call) error {
	return refuseAny(append(c.values("-f --file -i"), c.operands...), "is given %.80q, which is not a plain file", func(file arg) bool {
		return strings.Contains(file.text, ":") || opensWith(file.text, "@|")
	})
}

func vetPdftotext(c *call) error {
	if len(c.operands) != 2 || vetOutputs(c.operands[1:]) != nil {
		return errors.New("writes a file unless its output is -")
	}
	return nil
}

// vetExiftool refuses -Tag=value and -Tag<source, which rewrite the file.
func vetExiftool(c *call) error {
	return refuseAny(c.args, "is given %.80q, which may set a tag", func(a arg) bool { return strings.ContainsAny(a.text, "=<>|") })
}
