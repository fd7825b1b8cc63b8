package floor

import (
	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/shell"
)

var credentialRules = []Rule{}

// judgeNative judges a call to any tool that is not a shell.
func judgeNative(Policy, hook.Call) *Finding { return nil }

// judgeCredentials returns the first credential finding of a command line.
func (p *Policy) judgeCredentials(*shell.Script) *Finding { return nil }
