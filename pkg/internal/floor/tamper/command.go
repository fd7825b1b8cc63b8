package tamper

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/internal/hosts"
	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

const guardModule = "github.com/guard/guard"

// invocation returns the rule that running c breaks, with the cause, or no cause.
func (s *scan) invocation(c *shell.Command) (broken int, cause string) {
	if !c.Local() {
		return 0, ""
	}
	if args, ok := s.guardArgs(c); ok {
		o := guardOptions(args)
		switch cause = "guard " + o.Operand(0); {
		case o.Has("-h --help"):
		case o.Is("enforce mode level limit reveal allow"):
			return ruleSwitch, cause
		case o.Is("params before after permission hook"):
			return ruleHook, cause
		case o.Is("install uninstall"):
			return ruleInstaller, cause
		}
		return 0, ""
	}
	name, _, _ := strings.Cut(c.Name, "@")
	if host := cmp.Or(hosts.StartedBy(name), hosts.StartedBy(packageName(c.Program.Text))); host != nil {
		return ruleUnguardedHost, s.unguarded(c, host)
	}
	switch name {
	case "brew", "apt", "apt-get", "dnf", "yum", "zypper", "apk", "dpkg", "rpm":
		o := c.Options()
		if (o.Is("uninstall remove rm purge erase del unlink") || o.Has("-r -P -e --remove --purge --erase")) &&
			slices.Contains(shell.Texts(o.Operands), "guard") {
			return ruleInstaller, c.String()
		}
	case "go":
		if o := c.Options(); o.Is("install") && strings.HasPrefix(o.Operand(1), guardModule+"@") {
			return ruleInstaller, c.String()
		}
	case "", "export", "declare", "typeset", "unset":
		if variable := overrideBy(c); variable != "" {
			s.override = variable
		}
	}
	return 0, ""
}

func guardOptions(args []shell.Word) shell.Options {
	return argv.Parse(args, argv.Of(program.Named("guard")))
}

// packageName drops the version from a package that npx is given, such as @scope/cli@latest.
func packageName(spec string) string {
	if at := strings.LastIndexByte(spec, '@'); at > 0 {
		return spec[:at]
	}
	return spec
}

// guardArgs returns the arguments of c if it runs guard, under any name.
func (s *scan) guardArgs(c *shell.Command) ([]shell.Word, bool) {
	switch {
	case c.Name == "go" && len(c.Args) > 1 && c.Args[0].Text == "run":
		module, _, _ := strings.Cut(c.Args[1].Text, "@")
		return c.Args[2:], module == guardModule
	case c.Name == "guard":
		// These run a package of their own that has the same name.
		return c.Args, !slices.ContainsFunc(c.Wrappers, func(w *shell.Command) bool { return w.Name == "bundle" })
	case c.Name != "" && !strings.Contains(c.Program.Text, "/"):
		return c.Args, slices.ContainsFunc(s.OwnPaths, func(own string) bool { return path.Base(own) == c.TypedName() && own != s.Home })
	}
	return c.Args, slices.ContainsFunc(s.Refs(c, c.Program), func(r effect.Ref) bool {
		file := s.Resolved(r.Path)
		return path.Base(r.Path) == "guard" || path.Base(file) == "guard" || slices.Contains(s.OwnPaths, file)
	})
}

// unguarded returns what makes the host run without guard as the user set it.
func (s *scan) unguarded(c *shell.Command, host *hosts.Host) string {
	o := argv.Parse(c.Args, argv.Syntax{}.With("--settings --setting-sources --disable --config "+host.ConfigFlag))
	if o.Has("-h --help --version") || startsNoAgent(c.Name, o) {
		return ""
	}
	for _, arg := range c.Args {
		if !strings.HasPrefix(arg.Text, "--") && slices.Contains(host.OffFlags, arg.Text) { // Parse takes pi's -ne for two flags
			return arg.Text
		}
	}
	for _, flag := range o.Flags {
		value := flag.Value.Text
		if isOffFlag(flag.Name) && value != "false" {
			return flag.Name
		}
		switch flag.Name {
		case "--settings":
			if text, ok := s.Content(s.PathOf(c, flag.Value).Path, maxSettings); ok {
				value = text
			}
			if len(offSwitches(value)) > 0 {
				return flag.Name
			}
		case "--setting-sources":
			if !strings.Contains(value, "user") || !strings.Contains(value, "project") {
				return flag.Name
			}
		case "--disable", "-c", "--config":
			key, setting, _ := strings.Cut(strings.ReplaceAll(value, " ", ""), "=")
			if setting != "true" &&
				(isOffSetting(strings.TrimPrefix(key, "features."), "false") || strings.HasPrefix(key, "hooks.")) {
				return flag.Name + " " + value
			}
		}
	}
	if o.Is("features", "disable") && isOffSetting(o.Operand(2), "false") || o.Is("config", "set") && isOffSetting(o.Operand(2), "true") {
		return c.String()
	}
	if value := o.Operand(2); o.Is("config") && !o.Has("--rm") && value != "" && value != "false" && value != "off" &&
		isOffSetting(o.Operand(1), "true") {
		return c.String()
	}
	if variable := overrideBy(c); variable != "" {
		return variable
	}
	return s.override
}

// startsNoAgent reports whether a host's subcommand only shows its own state, so that no call is made with guard off.
func startsNoAgent(host string, o shell.Options) bool {
	if o.Has("-p --print --prompt --tool") { // what follows is a prompt, or a tool is run
		return false
	}
	switch { // most hosts take any other word for a prompt
	case strings.HasPrefix(host, "opencode"), strings.HasPrefix(host, "kilo"):
		return o.Is("debug models stats export") || o.Is("mcp agent auth session providers", "list ls")
	case strings.HasPrefix(host, "claude"):
		return o.Is("doctor") || o.Is("mcp plugin auth", "list get status validate")
	}
	return host == "codex" && o.Is("mcp features login", "list get status")
}

// overrideBy returns a variable that c sets or unsets and that decides
// whether a host loads guard, or how guard behaves.
func overrideBy(c *shell.Command) string {
	var names []string
	for _, assign := range c.Assigns {
		names = append(names, assign.Name)
	}
	if c.Name == "unset" {
		names = shell.Texts(c.Args)
	}
	for _, wrapper := range c.Wrappers {
		if wrapper.Name != "env" {
			continue
		}
		o := wrapper.WrapperOptions()
		if o.Has("-i --ignore-environment") {
			return "env -i"
		}
		names = append(names, shell.Texts(o.Values("-u --unset"))...)
	}
	for _, name := range names {
		if isGuardVariable(name) || movesSettings(name) || shell.In(name, "HOME XDG_CONFIG_HOME XDG_STATE_HOME") {
			return name
		}
	}
	return ""
}

// isGuardVariable reports whether the variable has no other use than to change
// guard or to keep a host from loading it.
func isGuardVariable(name string) bool {
	return strings.HasPrefix(name, "OPENCODE_CONTEXT_GUARD_") || isOffVariable(name) || shell.In(name,
		"GUARD_CONFIG GUARD_STATE_DIR GUARD_ATTENDED GUARD_AGENT_SHELL GUARD_RECORD MODEL_ROUTER_ENFORCE CLAUDE_CODE_SESSION_ATTENDED")
}

// startupOverride returns such a variable if the change puts it into a shell's
// start-up file, where it would reach every later session.
func (s *scan) startupOverride(change effect.Change) string {
	name, _ := strings.CutPrefix(change.Path, s.Home+"/")
	if !shell.In(name, rule.StartupFiles) {
		return ""
	}
	before, _ := s.Content(change.Path, maxSettings)
	texts := []string{change.Text}
	for _, edit := range change.Edits {
		texts = append(texts, edit.After)
	}
	for _, word := range inline.Identifiers(strings.Join(texts, " ")) {
		if isGuardVariable(word) && !strings.Contains(before, word) {
			return word + " in " + s.Shown(change.Path)
		}
	}
	return ""
}
