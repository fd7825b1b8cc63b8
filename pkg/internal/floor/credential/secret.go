package credential

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// secretData is secret content on its way through a command line.
type secretData struct {
	// kind is the rule that refuses to print it.
	kind int
	// name says which secret it is, and never gives its value.
	name string
	// lines imitate the content, with a marker for each value, so that a filter can be tried on them.
	lines []string
	// known is set for a file of settings in which each secret was found.
	known *knownSecrets
	// settings are the lines of a dotenv file that was read, as long as no filter has changed them. numbered says that they
	// are still the whole file, and reshaped that a filter may have run several lines together.
	settings           []setting
	numbered, reshaped bool
	// missing says that a dotenv file is not on the disk, and that nothing earlier on the line may have made it.
	missing bool
	// file is where it was read from, and remote says on another machine.
	file   string
	remote bool
	// reader is the command that brought it into the line.
	reader *shell.Command
}

// secretSet has at most one secret of each kind, so that exempting one rule
// hides no other.
type secretSet []secretData

func (all secretSet) with(more ...secretData) secretSet {
	for _, secret := range more {
		if i := slices.IndexFunc(all, func(s secretData) bool { return s.kind == secret.kind }); i < 0 {
			all = append(slices.Clip(all), secret)
		} else if all[i].known != nil || secret.kind == kindDotenv {
			all = slices.Clone(all)
			all[i] = all[i].joined(secret)
		}
	}
	return all
}

// without returns a copy of the set that lacks the secrets for which drop is true.
func (all secretSet) without(drop func(secretData) bool) secretSet {
	return slices.DeleteFunc(slices.Clone(all), drop)
}

// joined merges two secrets of the same kind into one that has the content of both.
func (s secretData) joined(other secretData) secretData {
	if s.known != nil {
		s.known = s.known.join(other.known)
	}
	if s.kind != kindDotenv || s.file == other.file && s.reader == other.reader && s.remote == other.remote {
		return s
	}
	// A missing file beside one that was read adds nothing, as in `grep NAME .env .env.local`. By itself it may mean that
	// guard is looking in the wrong folder.
	if s.missing && other.settings != nil {
		return other
	} else if other.missing && s.settings != nil {
		return s
	}
	s.numbered, s.reshaped, s.missing = false, s.reshaped || other.reshaped, s.missing && other.missing
	if len(s.lines) < maxFilter {
		s.lines = append(slices.Clip(s.lines), other.lines...)
	}
	if s.settings == nil || other.settings == nil || len(s.settings) > maxFilter {
		s.settings = nil
	} else {
		s.settings = append(slices.Clip(s.settings), other.settings...)
	}
	return s
}

// passedBy returns the secrets as they are in c's output. What guard knows about a file's lines is dropped if c may change those
// lines.
func (all secretSet) passedBy(c *shell.Command, o shell.Options) secretSet {
	if len(all) == 0 {
		return nil
	}
	keeps := shell.In(c.Name, "cat sort uniq") && len(o.Flags) == 0 || c.Name == "tee" ||
		shell.In(c.Name, "grep egrep rg") && o.HasOnly("-v -i -E -F -e -h -s -w") && len(o.Operands) <= 2 &&
			!slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return w.Glob })
	joins := shell.In(c.Name, "xargs paste fmt column pr base64 xxd od hexdump rev fold") ||
		c.Name == "tr" && shell.Mentions(c.String(), `\n :space:`) && !strings.Contains(c.String(), `\0`) ||
		shell.In(c.Name, "echo printf") && slices.ContainsFunc(c.Args, func(w shell.Word) bool { return w.Splits })
	all = slices.Clone(all)
	for i := range all {
		if all[i].numbered, all[i].reshaped = false, all[i].reshaped || joins; !keeps {
			all[i].settings, all[i].known = nil, nil
		}
	}
	return all
}

// isValue reports whether the secret is one value rather than a file's content.
func (s secretData) isValue() bool { return s.kind == kindVariable || s.kind == kindCLI }
