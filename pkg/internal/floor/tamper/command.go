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
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

const guardModule = "github.com/guard/guard"

// judgeProgram judges c by the program that it runs: guard, a host or a package manager.
func (s *scan) judgeProgram(c *shell.Command) *rule.Finding {
	if !c.Local() {
		return nil
	}
	if args, ok := s.guardArgs(c); ok {
		return s.judgeGuard(c, args)
	}
	name, _, _ := strings.Cut(c.Name, "@")
	if host := cmp.Or(hosts.StartedBy(name), hosts.StartedBy(packageName(c.Program.Text))); host != nil {
		return s.refuse(ruleUnguardedHost, c, s.unguarded(c, host))
	}
	switch name {
	case "brew", "apt", "apt-get", "dnf", "yum", "zypper", "apk", "dpkg", "rpm":
		o := c.Options()
		if (o.Is("uninstall remove rm purge erase del unlink") || o.Has("-r -P -e --remove --purge --erase")) &&
			slices.Contains(shell.Texts(o.Operands), "guard") {
			return s.refuse(ruleInstaller, c, c.String())
		}
	case "go":
		if o := c.Options(); o.Is("install") && strings.HasPrefix(o.Operand(1), guardModule+"@") {
			return s.refuse(ruleInstaller, c, c.String())
		}
	case "", "export", "declare", "typeset", "unset":
		s.override = cmp.Or(overrideBy(c), s.override)
	}
	return nil
}

// judgeGuard judges a run of guard with these arguments.
func (s *scan) judgeGuard(c *shell.Command, args []shell.Word) *rule.Finding {
	o := argv.Parse(args, argv.Of(program.Named("guard")))
	switch cause := "guard " + o.Operand(0); {
	case o.Has("-h --help"):
	case o.Is("enforce mode level limit reveal allow"):
		return s.refuse(ruleSwitch, c, cause)
	case o.Is("params before after permission hook"):
		return s.refuse(ruleHook, c, cause)
	case o.Is("install uninstall"):
		return s.refuse(ruleInstaller, c, cause)
	case o.Is("undo"):
		return s.judgeUndo(c, args, o)
	}
	return nil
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
	o := argv.Parse(c.Args, argv.Syntax{}.With(host.ValueFlags))
	_, showsState := o.Under(host.NoAgent)
	if o.Has("-h --help --version") || showsState && !o.Has("-p --print --prompt --tool") { // these give a prompt, or run a tool
		return ""
	}
	for _, flag := range host.OffFlags {
		if !strings.HasPrefix(flag, "--") && c.Given(flag) { // o has pi's -ne as two flags
			return flag
		}
	}
	for _, flag := range o.Flags {
		if cause := s.switchedOffBy(c, flag); cause != "" {
			return cause
		}
	}
	if savesOffSetting(o) {
		return c.String()
	}
	return cmp.Or(overrideBy(c), s.override)
}

// switchedOffBy returns a host's flag as the cause of a refusal if it keeps guard from running, and else "".
func (s *scan) switchedOffBy(c *shell.Command, flag shell.Flag) string {
	switch name, value := flag.Name, flag.Value.Text; {
	case isOffFlag(name) && value != "false",
		name == "--setting-sources" && (!strings.Contains(value, "user") || !strings.Contains(value, "project")):
		return name
	case name == "--settings":
		if text, ok := s.Content(s.PathOf(c, flag.Value).Path, maxSettings); ok {
			value = text
		}
		if len(offSwitches(value)) > 0 {
			return name
		}
	case shell.In(name, "--disable -c --config"):
		key, setting, _ := strings.Cut(strings.ReplaceAll(value, " ", ""), "=")
		if setting != "true" && (isOffSetting(strings.TrimPrefix(key, "features."), "false") || strings.HasPrefix(key, "hooks.")) {
			return name + " " + value
		}
	}
	return ""
}

// savesOffSetting reports whether a host's subcommand writes a setting that switches hooks off.
func savesOffSetting(o shell.Options) bool {
	turnsOn := o.Operand(2) != "" && !shell.In(o.Operand(2), "false off") && !o.Has("--rm")
	return o.Is("features", "disable") && isOffSetting(o.Operand(2), "false") ||
		o.Is("config", "set") && isOffSetting(o.Operand(2), "true") ||
		o.Is("config") && turnsOn && isOffSetting(o.Operand(1), "true")
}
