package credential

import (
	"slices"
	"strconv"
	"strings"

	"github.com/guard/guard/pkg/internal/redact"
	"github.com/guard/guard/pkg/internal/shell"
)

// namedSecret returns the secret in a variable of the environment, if its name says that it holds one.
func namedSecret(c *shell.Command, name string) secretSet {
	if !isSecretVariable(name) {
		return nil
	}
	line := probe
	if !redact.SecretName(name) {
		line = probeURL
	}
	return secretSet{{kind: kindVariable, name: "$" + name, lines: []string{line}, remote: c.Remote, reader: c}}
}

// inVariable returns the secret in an environment variable that c reads by its name. If the line gave it its value,
// where that came from decides.
func (f *flow) inVariable(c *shell.Command, name string) secretSet {
	if value, ok := c.Exported[name]; ok {
		return f.inWords(c, value)
	}
	return namedSecret(c, name)
}

// inVariables returns the secrets in the variables that the words name.
func (f *flow) inVariables(c *shell.Command, names []shell.Word) (secrets secretSet) {
	for _, name := range names {
		secrets = secrets.with(f.inVariable(c, name.Text)...)
	}
	return secrets
}

// withoutBareNames drops the secrets of which the variable holds only the names, as after `IFS== read name value` or in
// ${line%%=*}.
func withoutBareNames(part shell.Part, secrets secretSet) secretSet {
	if strings.HasSuffix(part.Text, "%%=*}") || part.BeforeEquals {
		return secrets.without(func(s secretData) bool { return s.kind == kindDotenv || s.kind == kindEnvironment })
	}
	return secrets
}

// isGlimpse reports whether an expansion shows only a few characters, as ${x:0:4} does.
func isGlimpse(source string) bool {
	if !strings.HasPrefix(source, "${") || strings.Contains(source, ":-") {
		return false
	}
	if _, last, ok := strings.Cut(source, "[1,"); ok { // zsh's ${x[1,4]}
		length, err := strconv.Atoi(strings.TrimSuffix(last, "]}"))
		return err == nil && length >= 0 && length <= maxGlimpse
	}
	at := strings.LastIndexByte(source, ':')
	length, err := strconv.Atoi(strings.Trim(source[at+1:], " }"))
	return err == nil && (length < 0) == (strings.Count(source, ":") == 1) && max(length, -length) <= maxGlimpse
}

// environment returns the variables that c prints.
func (f *flow) environment(c *shell.Command, o shell.Options) secretSet {
	var all bool
	switch c.Like() {
	case "env":
		all = !o.Has("-i --ignore-environment --help --version") &&
			!slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return !strings.Contains(w.Prefix(), "=") })
	case "set":
		all = len(c.Args) == 0
	case "printenv", "export", "declare", "typeset":
		switch {
		case len(o.Operands) == 0:
			all = !o.Has("-f -F -a -A --help --version")
		case o.Has("-m") && c.Name == "typeset": // zsh prints the variables that match a pattern, and one that is only named
			all = o.Operand(0) == "*" || seeksVariable(o.Operand(0))
		case c.Name == "printenv", o.Has("-p"), c.Name == "typeset" && len(o.Flags)+len(c.Assigns) == 0 && c.Origin == nil:
			return f.inVariables(c, o.Operands)
		}
	case "ps": // BSD's e, which has no dash
		all = len(c.Args) > 0 && strings.Contains(c.Args[0].Text, "e") && strings.Trim(c.Args[0].Text, "aeuwxf") == "" ||
			o.Has("-E") // macOS
	case "docker":
		all = slices.Contains(shell.Texts(o.Operands), "inspect") && !o.Is("image") && strings.Contains(c.String(), ".Config.Env")
	case "systemctl", "tmux":
		if o.Is("show-environment showenv") && c.Name == "tmux" && len(o.Operands) == 2 && o.Operands[1].Known {
			return f.inVariables(c, o.From(1))
		}
		all = slices.ContainsFunc(o.Operands, func(w shell.Word) bool { return shell.In(w.Text, "show-environment showenv") })
	case "launchctl":
		if all = o.Is("export"); o.Is("getenv") {
			return namedSecret(c, o.Operand(1))
		}
	}
	if all && !slices.ContainsFunc(c.Wrappers, func(w *shell.Command) bool { return w.Name == "env" && w.Options().Has("-i") }) {
		return madeBy(c, kindEnvironment)
	}
	return nil
}
