package floor

import "github.com/guard/guard/pkg/hook"

var credentialRules = []Rule{}

// judgeNative judges a call to any tool that is not a shell.
func judgeNative(Policy, hook.Call) *Finding { return nil }
