package redact

import "strings"

const maxExcerpt = 300

// Excerpt returns text as it may be stored, logged or quoted: redacted first,
// so that the cut cannot leave half a secret, then on one line and short.
func Excerpt(text string) string {
	text, _ = Text(strings.TrimSpace(text))
	if len(text) > maxExcerpt {
		text = strings.ToValidUTF8(text[:maxExcerpt], "") + "..."
	}
	return strings.ReplaceAll(text, "\n", `\n`)
}
