package credential

import (
	"regexp"
	"slices"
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

// of returns the picked lines, each once.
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
			shown := matches[len(matches)-1][1] - s.valueAt // how far the last match reaches into the value
			if shown <= 0 || shown <= maxGlimpse && len(text)-s.valueAt > 2*maxGlimpse {
				continue
			}
		}
		end := min(i+p.around+1, len(settings))
		kept, next = append(kept, settings[min(max(i-p.around, next), end):end]...), end
	}
	return kept
}

// matching completes p with its expression. It returns nil if there is none.
func (p *pick) matching(re *regexp.Regexp) *pick {
	if p.re = re; re == nil {
		return nil
	}
	re.Longest()
	return p
}
