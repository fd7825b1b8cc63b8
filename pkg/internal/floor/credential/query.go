package credential

import (
	"strings"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// queried returns the secrets that jq or yq leave in their output.
func (f *flow) queried(c *shell.Command, o shell.Options) secretSet {
	if c.Name == "yq" && o.Is("e eval ea eval-all") {
		o.Operands = o.From(1)
	}
	query, secrets := o.Operand(0), f.inWords(c, o.Values("--arg --argjson")...).with(f.inFiles(c, o.Values("--rawfile --slurpfile")...)...)
	if o.Has("-f --from-file") && c.Name != "yq" { // the query is in a file, so every operand is data
		return secrets.with(f.inFilesOrInput(c, o.Operands)...)
	}
	if c.Name == "yq" && len(o.Operands) == 1 && c.Input.Kind == shell.Terminal { // its query is optional
		return f.inFiles(c, o.Operands...)
	}
	if name, ok := strings.CutPrefix(strings.Replace(query, "$ENV", "env", 1), "env"); ok && name == "" {
		return madeBy(c, kindEnvironment)
	} else if ok && name[0] == '.' && isSecretVariable(name[1:]) {
		return namedSecret(c, name[1:])
	}
	if harmlessQuery(query) {
		return secrets
	}
	if seeksSecret(query) {
		secrets = secrets.with(f.singledOut(c, o.From(1))...)
	}
	if names := inline.Identifiers(query); len(names) > 0 {
		secrets = secrets.with(f.soughtInSettings(c, names[len(names)-1], o.From(1)).unqueried(query)...)
	}
	return secrets.with(f.inFilesOrInput(c, o.From(1)).unqueried(query)...)
}

// harmlessQuery reports whether a jq, JSONPath or JMESPath query ends in
// names or counts only.
func harmlessQuery(query string) bool {
	last := query[strings.LastIndexByte(query, '|')+1:]
	if strings.HasPrefix(strings.TrimSpace(last), "has(") && strings.Count(last, ",") == strings.Count(last, "has(")-1 {
		return true
	}
	for field := range strings.SplitSeq(last, ",") {
		words := inline.Identifiers(field)
		if len(words) == 0 || words[0] == "del" { // del names what it leaves out
			return false
		}
		if word := words[len(words)-1]; !shell.In(word, "keys keys_unsorted length empty") &&
			!harmlessField(word) && (word != "key" || !strings.Contains(query, "to_entries")) {
			return false
		}
	}
	return true
}
