package credential

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/sed"
	"github.com/guard/guard/pkg/internal/shell"
)

// pick says which lines a filter lets through. It may cover more lines than the filter does, never fewer.
type pick struct {
	// re is nil if lines are picked by their numbers alone.
	re       *regexp.Regexp
	inverted bool
	// first and last are line numbers. They count back from the end if negative, and are 0 for no limit.
	first, last int
	// around is how many lines before and after each match are shown too, and matchOnly says that only the match is.
	around    int
	matchOnly bool
	// byName says that re is tried on a setting's name, as awk -F= tries it on $1.
	byName bool
	// plain marks a search whose every flag is known to add no line. Only such a pick is trusted with a login.
	plain bool
}

// picked returns the secrets that are left in the picked lines of dotenv files and logins. A nil pick changes nothing.
func (all secretSet) picked(p *pick) (left secretSet) {
	for _, secret := range all {
		switch {
		case p != nil && secret.known != nil && !secret.known.mayShow(p):
			continue
		case p == nil || secret.kind != kindDotenv || secret.reshaped:
		case secret.settings != nil && (secret.numbered || p.first == 0 && p.last == 0):
			secret.settings, secret.numbered = p.of(secret.settings), false
			if secret.lines = standInsOf(secret.settings); secret.lines == nil {
				continue
			}
		case p.re != nil && !p.inverted && p.around == 0 && !slices.ContainsFunc(secret.lines, p.re.MatchString) &&
			namesOnlyHarmless(p.re.String()):
			continue
		}
		left = append(left, secret)
	}
	return left
}

func (p *pick) of(settings []setting) (kept []setting) {
	first, last := p.first, p.last
	if first < 0 {
		first += len(settings) + 1
	}
	next := 0 // the first line that is not yet kept
	for i, s := range settings {
		text := s.text
		if p.byName && s.valueAt > 0 {
			text = text[:s.valueAt-1]
		}
		if i+1 < first || last > 0 && i+1 > last || p.re != nil && p.re.MatchString(text) == p.inverted {
			continue
		}
		if p.matchOnly {
			matches := p.re.FindAllStringIndex(text, -1)
			if len(matches) == 0 || matches[len(matches)-1][1] <= s.valueAt+maxGlimpse && len(text) > s.valueAt+2*maxGlimpse ||
				matches[len(matches)-1][1] <= s.valueAt {
				continue
			}
		}
		end := min(i+p.around+1, len(settings))
		kept, next = append(kept, settings[min(max(i-p.around, next), end):end]...), end
	}
	return kept
}

// dialect says how a filter reads its expressions.
type dialect struct{ extended, fixed, ignoreCase, wholeWords bool }

// compile returns an expression that matches where any of these does, or nil if Go would not match just the same lines.
func (d dialect) compile(expressions ...string) *regexp.Regexp {
	var choices []string
	for _, expression := range expressions {
		if d.fixed {
			choices = append(choices, regexp.QuoteMeta(expression))
			continue
		}
		if rest, ok := strings.CutPrefix(expression, "(?<="); ok && d.extended {
			expression = "(?:" + rest
		}
		re := compileRegexp(strings.NewReplacer(`\\`, `\\`, `\<`, `\b`, `\>`, `\b`, `\K`, "").Replace(expression), d.extended, false)
		if re == nil || shell.Mentions(expression, `(?= \K* [\ \y \z \Z \A \Q \p \d {,`) {
			return nil
		}
		choices = append(choices, "(?:"+re.String()+")")
	}
	expression := strings.Join(choices, "|")
	if d.wholeWords && !shell.Mentions(expression, "= .") {
		expression = `\b(?:` + expression + `)\b`
	}
	return compileRegexp(expression, true, d.ignoreCase)
}

// matching completes p with its expression. It returns nil if there is none.
func (p *pick) matching(re *regexp.Regexp) *pick {
	if p.re = re; re == nil {
		return nil
	}
	re.Longest()
	return p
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

// awkPick understands a program of one rule, whose pattern is /expression/, $1 == "NAME" or $1 ~ /expression/, or several of one
// sort joined by ||, and whose action looks at that line alone.
func awkPick(program string, o shell.Options) *pick {
	separator, _ := o.Value("-F")
	rest := strings.TrimSpace(program)
	if after, ok := strings.CutPrefix(strings.ReplaceAll(rest, " ", ""), `BEGIN{FS="="}`); ok && after != "" {
		_, rest, _ = strings.Cut(rest, "}")
		separator.Text = "="
	}
	p := &pick{}
	var choices []string
	for more := true; more; rest, more = strings.CutPrefix(strings.TrimSpace(rest), "||") {
		after, byName := strings.CutPrefix(strings.TrimSpace(rest), "$1")
		after, equals := strings.CutPrefix(strings.TrimSpace(after), "==")
		after, inverted := strings.CutPrefix(strings.TrimSpace(after), "!")
		after = strings.TrimLeft(after, "~ ")
		var expression string
		var ok bool
		if expression, rest, ok = sed.CutDelimited(after, '/', true); equals {
			expression, rest, ok = sed.CutDelimited(after, '"', false)
			expression = "^" + regexp.QuoteMeta(expression) + "$"
		}
		if !ok || byName && separator.Text != "=" || choices != nil && (byName != p.byName || inverted || p.inverted) {
			return nil
		}
		p.byName, p.inverted, choices = byName, inverted, append(choices, expression)
	}
	action := strings.TrimSpace(rest)
	oneRule := action == "" || strings.LastIndexByte(action, '{') == 0 && strings.IndexByte(action, '}') == len(action)-1
	if !oneRule || o.Has("-v") || shell.Mentions(action, "getline system | RS") ||
		slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return strings.Contains(w.Text, "=") }) {
		return nil
	}
	return p.matching(dialect{extended: true}.compile(choices...))
}

// headPick returns the lines that head or tail show.
func headPick(c *shell.Command, o shell.Options) *pick {
	count, ok := o.Value("-n --lines")
	if !ok && len(c.Args) > 0 && len(o.Flags) > 0 {
		count.Text = strings.TrimPrefix(c.Args[0].Text, "-")
	}
	lines, err := strconv.Atoi(count.Text)
	switch {
	case err != nil || lines <= 0 || len(o.Operands) > 1 || count.Text[0] == '+' || o.Has("-c --bytes -f -F -r -z"):
		return nil
	case c.Name == "head":
		return &pick{last: lines}
	}
	return &pick{first: -lines}
}

// passedBy returns the secrets as they are in c's output. What guard knows about a file's lines is dropped if c may change those
// lines.
func (all secretSet) passedBy(c *shell.Command) secretSet {
	if len(all) == 0 {
		return nil
	}
	o := c.Options()
	plain := !slices.ContainsFunc(o.Flags, func(flag shell.Flag) bool { return !shell.In(flag.Name, "-v -i -E -F -e -h -s -w") })
	keeps := shell.In(c.Name, "cat sort uniq") && len(o.Flags) == 0 || c.Name == "tee" ||
		shell.In(c.Name, "grep egrep rg") && plain && len(o.Operands) <= 2 &&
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

// searchedByName returns the secrets that a search of the files with certain names would show. It looks for those files,
// since a list such as *.ts, *.json and .env* is mostly aimed at code. It reports false if it could not look.
func (f *flow) searchedByName(c *shell.Command, refs []effect.Ref, p *pick, filter func(secretSet) secretSet) (shown secretSet, ok bool) {
	if p == nil || p.inverted {
		return nil, false
	}
	for _, r := range refs {
		if _, found := f.secretIn(r); !found {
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
			secret, found := f.secretIn(effect.Ref{Path: file})
			if !found {
				continue
			}
			if text, readable := f.Content(file, MaxFile); !readable || slices.ContainsFunc(strings.Split(text, "\n"), p.re.MatchString) {
				secret.reader = c
				shown = shown.with(filter(secretSet{secret})...)
			}
		}
	}
	return shown, true
}
