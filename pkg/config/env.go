package config

import (
	"fmt"
	"strconv"

	"github.com/guard/guard/pkg/hook"
)

const (
	envEnabled   = "OPENCODE_CONTEXT_GUARD_ENABLED"
	envMaxTools  = "OPENCODE_CONTEXT_GUARD_DEFAULT_MAX_TOOLS"
	envMaxTokens = "OPENCODE_CONTEXT_GUARD_DEFAULT_MAX_TOKENS"
)

// readEnvironment takes the settings that variables give. A value that makes
// no sense is ignored with a warning.
func (c *Config) readEnvironment(getenv func(string) string) {
	ignore := func(name, want string) {
		c.Warnings = append(c.Warnings, fmt.Sprintf("%s=%q is ignored: want %s", name, getenv(name), want))
	}
	switch getenv(c.Enforcement.EnvGate) {
	case "":
	case "1":
		c.envMode = Enforced
	case "0":
		c.envMode = Off
	default:
		ignore(c.Enforcement.EnvGate, "1 or 0")
	}

	if text := getenv(envEnabled); text != "" {
		if enabled, err := strconv.ParseBool(text); err == nil {
			c.envCapacity.Enabled = &enabled
		} else {
			ignore(envEnabled, "true or false")
		}
	}

	limit := func(name string) *hook.Limit {
		text := getenv(name)
		n, err := strconv.Atoi(text)
		switch {
		case text == hook.Unlimited.String():
			return new(hook.Unlimited)
		case err == nil && n > 0:
			return new(hook.Limit(n))
		case text != "":
			ignore(name, "a positive whole number or Infinity")
		}
		return nil
	}
	c.envCapacity.Defaults.MaxTools = limit(envMaxTools)
	c.envCapacity.Defaults.MaxTokens = limit(envMaxTokens)
}
