package credential

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// kubernetesSecret reports whether kubectl prints the data of a Secret.
func kubernetesSecret(o shell.Options) bool {
	asksForSecrets, mayBeKind := false, true
	for i, operand := range o.From(1) {
		for resource := range strings.SplitSeq(strings.ToLower(operand.Text), ",") {
			if kind, _, named := strings.Cut(resource, "/"); mayBeKind || named {
				asksForSecrets = asksForSecrets || shell.In(kind, "secret secrets secrets.v1 secrets.v1.")
			}
		}
		mayBeKind = mayBeKind && o.MayBeValue(i+1) // after the kind come names
	}
	if o.Is("get") && o.Has("--raw") {
		return slices.Contains(strings.Split(o.Operand(1), "/"), "secrets")
	}
	if !o.Is("get") || !asksForSecrets {
		return false
	}
	output, _ := o.Value("-o --output")
	format, template, _ := strings.Cut(strings.TrimPrefix(output.Text, "="), "=")
	if text, ok := o.Value("--template"); ok {
		template = text.Text
	}
	return shell.In(format, "yaml kyaml json") || templateShowsData(template)
}

// templateShowsData reports whether a Go template, a JSONPath or a list of
// columns prints the data of the Kubernetes Secret that it is given.
func templateShowsData(template string) bool {
	// An annotation may hold the whole manifest that was last applied.
	namesData := func(text string) bool { return shell.Mentions(text, ".data annotations") }
	if !strings.Contains(template, "{{") {
		return namesData(template) || strings.Contains(template, "..") && !harmlessQuery(template) ||
			shell.In(template, "{} {.} {@} {.items[*]}")
	}
	// The dot is the Secret or, inside a range, an item or a value.
	holders := map[string]bool{".": true, "$": true, ".items": true}
	// The fields of these variables are data too.
	data := map[string]bool{}
	holds := func(word string) bool {
		variable, _, _ := strings.Cut(word, ".")
		return holders[word] || data[variable]
	}
	for _, action := range strings.Split(template, "{{")[1:] {
		action, _, _ = strings.Cut(action, "}}")
		action = strings.ReplaceAll(action, ":=", " := ")
		words := strings.FieldsFunc(action, func(r rune) bool { return strings.ContainsRune(" \t\n,()|-", r) })
		switch at := slices.Index(words, ":="); {
		case len(words) == 0, shell.In(words[0], "if else len"), words[len(words)-1] == "len":
		case at > 0: // of a key and a value, the last variable is the value
			holders[words[at-1]] = words[0] == "range" || namesData(action) || holders[words[len(words)-1]]
			data[words[at-1]] = namesData(action)
		case words[0] == "range":
		case namesData(action), slices.ContainsFunc(words, holds):
			return true
		}
	}
	return false
}
