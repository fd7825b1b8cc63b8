package argv

import "strings"

// Text is a Word that is all known.
type Text string

func (t Text) String() string { return string(t) }
func (t Text) Prefix() string { return string(t) }

func (t Text) CutPrefix(prefix string) (Text, bool) {
	rest, ok := strings.CutPrefix(string(t), prefix)
	return Text(rest), ok
}

// ParseTexts is Parse for plain strings.
func ParseTexts(args []string, syntax Syntax) Options[Text] {
	words := make([]Text, len(args))
	for i, arg := range args {
		words[i] = Text(arg)
	}
	return Parse(words, syntax)
}

// Strings returns the text of each word.
func Strings[W Word[W]](words []W) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.String()
	}
	return texts
}
