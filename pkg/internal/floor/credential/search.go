package credential

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// searchOutput returns the secrets that grep or one of its kin prints.
func (f *flow) searchOutput(c *shell.Command) secretSet {
	search := effect.ParseSearch(c)
	if search.Silent {
		return nil
	}
	pattern, inverted := shell.Join(search.Patterns, " ").Text, search.Has("-v --invert-match")
	if seeksSecret(pattern) && !inverted && !search.Has("-o") {
		if secrets := f.singledOut(c, search.Files); secrets != nil {
			return secrets
		}
	}
	if !inverted && !search.Recursive {
		sought := f.soughtInSettings(c, pattern, search.Files)
		if sought != nil && sought.picked(searchPick(c, search)) != nil {
			return sought
		}
	}
	filter := func(found secretSet) secretSet { return grepFilter(c, search, found) }
	if len(search.Files) == 0 && !search.Recursive {
		return filter(f.input(c))
	}
	refs := f.Searched(c, search)
	secrets := f.inRefs(c, refs).with(f.inProcesses(search.Files...)...)
	readsInput := shell.In("-", shell.Join(search.Files, " ").Text)
	if len(secrets) > 0 && search.Recursive && search.Names != nil && !readsInput {
		if shown, ok := f.searchedByName(c, refs, searchPick(c, search), filter); ok {
			return shown.with(filter(f.inProcesses(search.Files...))...)
		}
	}
	if search.Recursive && search.Names == nil && seeksSecret(pattern) {
		secrets = secrets.with(f.inFolders(c, refs, true)...)
	}
	if readsInput {
		secrets = secrets.with(f.input(c)...)
	}
	return filter(secrets)
}

// searchedByName returns the secrets that a search of the files with certain names would show. It looks for those files,
// since a list such as *.ts, *.json and .env* is mostly aimed at code. It reports false if it could not look.
func (f *flow) searchedByName(c *shell.Command, refs []effect.Ref, p *pick, filter func(secretSet) secretSet) (shown secretSet, ok bool) {
	if p == nil || p.inverted {
		return nil, false
	}
	for _, r := range refs {
		if f.secretIn(r) == nil {
			continue
		}
		root, _, _ := strings.Cut(r.Path, "/**/")
		if !r.OnDisk() || len(f.copied) > 0 || !f.Present(root) || f.holdsCredentials(root, true) {
			return nil, false
		}
		files, whole := f.Walk(r)
		if !whole {
			return nil, false
		}
		for _, file := range files {
			for _, secret := range f.secretIn(effect.Ref{Path: file}) {
				if text, ok := f.Content(file, MaxFile); !ok || slices.ContainsFunc(strings.Split(text, "\n"), p.re.MatchString) {
					secret.reader = c
					shown = shown.with(filter(secretSet{secret})...)
				}
			}
		}
	}
	return shown, true
}

// The flags by which a search shows other lines than those that its patterns match. A pick can express only the first kind.
const (
	contextFlags  = "-A -B -C --after-context --before-context --context -0 -1 -2 -3 -4 -5 -6 -7 -8 -9"
	wideningFlags = "-f --file -z --null-data -U --multiline --passthru --passthrough --pre -W --function-context"
)

// searchPick returns the lines that grep or its kin show, or nil.
func searchPick(c *shell.Command, search effect.Search) *pick {
	const plainFlags = "-e --regexp -E --extended-regexp -i --ignore-case -n --line-number -r -R --recursive -H -h -s -I -o " +
		"-v --invert-match --include -g --glob --hidden --color"
	p := &pick{inverted: search.Has("-v --invert-match"), plain: search.HasOnly(plainFlags)}
	pattern := shell.Join(search.Patterns, "\n")
	if search.Has(wideningFlags) || len(search.Patterns) == 0 || !pattern.Known || len(pattern.Text) > maxFilter ||
		p.inverted && search.Has("-w -x --word-regexp --line-regexp -S --smart-case -m --max-count") ||
		shell.In(c.Name, "ag ack ugrep") && (p.inverted || len(search.Flags) > 0) {
		return nil
	}
	for _, flag := range search.Flags {
		lines, err := strconv.Atoi(flag.Value.Text)
		switch {
		case !shell.In(flag.Name, contextFlags):
		case err != nil || lines < 0:
			return nil
		default:
			p.around = max(p.around, min(lines, MaxFile))
		}
	}
	p.matchOnly = search.Has("-o --only-matching") && !p.inverted && p.around == 0
	d := dialect{
		extended: search.Extended, fixed: search.Fixed, wholeWords: search.Has("-w --word-regexp"),
		ignoreCase: search.Has("-i -y --ignore-case -S --smart-case") || c.Name == "ag",
	}
	return p.matching(d.compile(strings.Split(pattern.Text, "\n")...))
}

// toolPick is searchPick for a host's own grep tool.
func toolPick(call hook.Call) *pick {
	wider := []string{"-A", "-B", "-C", "context", "multiline", "before", "after", "fixed_strings", "literal"}
	if slices.ContainsFunc(wider, func(name string) bool { return call.Args[name] != nil }) {
		return nil
	}
	return (&pick{plain: true}).matching(dialect{extended: true, ignoreCase: true}.compile(call.Text("pattern")))
}

// grepFilter returns the secrets that a search leaves in its output. Lines that guard has read are picked, and stand-ins are searched.
func grepFilter(c *shell.Command, search effect.Search, secrets secretSet) secretSet {
	if len(secrets) == 0 {
		return nil
	}
	p := searchPick(c, search)
	if secrets = secrets.picked(p); len(secrets) == 0 || search.Has("-v --invert-match "+contextFlags+" "+wideningFlags) {
		return secrets
	}
	pattern, alternation := shell.Join(search.Patterns, "\n"), `\|`
	if search.Extended {
		alternation = "|"
	}
	expression := strings.ReplaceAll(withWordEdges(pattern.Text), "\n", alternation)
	re := compileRegexp(expression, search.Extended, search.Has("-i --ignore-case"))
	if re == nil || !pattern.Known {
		return secrets
	}
	matchOnly := search.Has("-o --only-matching")
	return secrets.through(func(secret secretData) []string {
		wasPicked := secret.known != nil ||
			secret.kind == kindDotenv && (secret.reshaped && !matchOnly || p != nil && (secret.settings != nil || !p.matchOnly))
		if wasPicked {
			return secret.lines
		}
		return secret.matchedBy(re, pattern.Text, matchOnly)
	})
}

// matchedBy returns what a search for the pattern, which re is compiled from, shows of a secret's stand-in.
func (s secretData) matchedBy(re *regexp.Regexp, pattern string, matchOnly bool) (kept []string) {
	for _, line := range s.lines {
		if matchOnly && re.MatchString(line) {
			kept = append(kept, strings.Join(re.FindAllString(line, -1), ""))
		} else if re.MatchString(line) {
			kept = append(kept, line)
		}
	}
	if kept != nil {
		return kept
	}
	if pattern == `\[` || strings.HasPrefix(pattern, `^\[`) && !strings.ContainsAny(pattern, "|\n*?") {
		return nil // it finds the headings of sections
	}
	// The real content has lines that the stand-in lacks, so the pattern's words decide.
	words := patternWords(pattern)
	if at := slices.IndexFunc(words, s.mayBeNamed); at >= 0 {
		if match := re.FindString(words[at] + "=" + probe); matchOnly && match != "" {
			return []string{match}
		}
		return s.lines
	}
	if len(words) == 0 && s.kind != kindEnvironment && !strings.HasPrefix(pattern, `^\[`) {
		return s.lines
	}
	return nil
}

// mayBeNamed reports whether a word may be the name of one of the secret's values. Most lines of an environment are harmless, and
// most lines of a file of credentials are not.
func (s secretData) mayBeNamed(word string) bool {
	if s.kind == kindEnvironment { // these vendors are not in the stand-in, where a search for GO or GIT would match them
		return isSecretVariable(word) || shell.Mentions(strings.ToLower(word), "google github gitlab")
	}
	return !harmlessField(word)
}

// patternWords returns the runs of plain text in a regular expression.
func patternWords(expression string) []string {
	var plain strings.Builder
	for i := 0; i < len(expression); i++ {
		switch expression[i] {
		case '\\':
			i++
		case '[':
			i += max(0, strings.IndexByte(expression[i:], ']'))
		default:
			plain.WriteByte(expression[i])
			continue
		}
		plain.WriteByte(' ')
	}
	return inline.Identifiers(plain.String())
}
