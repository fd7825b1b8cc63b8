package readonly

import (
	"errors"
	"fmt"
	"slices"
	"strings"
)

const (
	findOptions = "-H -L -P -E -X -x -s -O1 -O2 -O3"
	findWords   = findOptions + ` ( ) ! , -a -and -o -or -not -true -false -print -print0 -ls -prune -quit -empty -depth -xdev -mount
		-follow -daystart -noleaf -nowarn -ignore_readdir_race -readable -writable -executable -nouser -nogroup`
	findTests = `-name -iname -path -ipath -wholename -iwholename -regex -iregex -lname -ilname -regextype -type -xtype -maxdepth -mindepth -size -perm
		-user -group -uid -gid -links -inum -samefile -fstype -used -mtime -atime -ctime -Btime -mmin -amin -cmin -Bmin -newer -anewer -cnewer
		-newermt -newerat -newerct -newerBt -printf`
)

// vetFind accepts tests and printing. What -exec runs is a command of the line, and has its own proof.
func vetFind(c *call) error {
	negated, starts := false, true
	for args := c.args; len(args) > 0; args = args[1:] {
		switch a := args[0]; {
		case !a.known:
			if !starts || !a.plain && !isDottedPattern(a) {
				return errMayBeFlag(a)
			}
			c.names(a)
		case listed(findWords, a.text):
			negated = a.text == "!" || a.text == "-not"
			starts = starts && listed(findOptions, a.text)
		case listed(findTests, a.text) && len(args) > 1:
			if args = args[1:]; args[0].many && !args[0].plain && !isDottedPattern(args[0]) {
				return errMayBeFlag(args[0])
			}
			if !negated {
				c.names(args[0])
			}
			negated, starts = false, false
		case a.text == "-exec" || a.text == "-execdir":
			n, err := execLen(args)
			if err != nil {
				return err
			}
			args, starts = args[n:], false
		case !starts, strings.HasPrefix(a.text, "-"):
			return errUnsafeFlag(a.text)
		default:
			c.names(a)
		}
	}
	if len(c.args) == 0 || strings.HasPrefix(c.args[0].text, "-") {
		c.names(knownArg("."))
	}
	return nil
}

// isDottedPattern reports whether a is a pattern such as *.go, which no word of find's own can match.
func isDottedPattern(a arg) bool {
	return a.glob && strings.Contains(a.text, ".") && !strings.Contains(a.text, "[")
}

// execLen returns the index of the word that ends the -exec at the start of args.
func execLen(args []arg) (int, error) {
	for i, a := range args {
		switch {
		case !a.known && !a.plain: // it could be the semicolon, or an action after one
			return 0, errMayBeFlag(a)
		case a.text == ";", a.text == "+" && args[i-1].text == "{}":
			return i, nil
		}
	}
	return 0, errors.New("has an -exec that does not end")
}

// vetFd accepts a search. Like find's -exec, what follows -x has its own proof.
func vetFd(c *call) error {
	args := c.args
	if i := slices.IndexFunc(args, func(a arg) bool { return a.known && listed("-x -X --exec --exec-batch", a.text) }); i >= 0 {
		for _, a := range args[i:] {
			if !a.known || a.text == ";" {
				return fmt.Errorf("has %.80q in the command that it runs", a.text)
			}
		}
		args = args[:i]
	}
	c.operands = nil
	if err := (tool{flags: fdFlags, traits: patternFirst}).parse(c, args); err != nil {
		return err
	}
	if c.has("-H -u --hidden --unrestricted") { // its pattern is a regular expression, which may well match .env
		c.proof.namedSecret = "hidden files"
	}
	return nil
}

const fdFlags = `-0aFgHIiLlpqsu1 -cdeEjoSt= --no-* --hidden --unrestricted --glob --regex --fixed-strings --follow
	--absolute-path --full-path --ignore-case --case-sensitive --list-details --print0 --prune --quiet --strip-cwd-prefix
	--type= --extension= --exclude= --max-depth= --min-depth= --exact-depth= --max-results= --size= --owner= --color=
	--changed-within= --changed-before= --search-path= --base-directory= --and= --format=`
