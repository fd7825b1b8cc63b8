package hosts

// ClaudeReplacesOutput is the first version of Claude Code that lets a hook replace a tool's output.
const ClaudeReplacesOutput = "2.1.121"

// Claude describes Claude Code.
var Claude = Host{
	Name: "claude", Title: "Claude Code",
	Binaries: []string{"claude", "claude-code"},
	Oldest:   "2.1.295", // the first that can stop a call when its hook fails
	Defects:  []Defect{{Fixed: ClaudeReplacesOutput, Effect: "ignores redaction, so secrets in tool output reach the model"}},
	Folders:  []Folder{{Variable: "CLAUDE_CONFIG_DIR", Usual: ".claude"}},
	User: []File{
		{Path: ".claude/settings.json", Installable: true},
		{Path: ".claude/settings.local.json", OnlyInHome: true},
	},
	Project: []File{
		{Path: ".claude/settings.json", Installable: true},
		{Path: ".claude/settings.local.json", Installable: true},
	},
	Managed: []File{
		{Path: "/etc/claude-code/managed-settings.json"},
		{Path: "/etc/claude-code/managed-settings.d/*.json"},
		{Path: "/Library/Application Support/ClaudeCode/managed-settings.json"},
		{Path: "/Library/Application Support/ClaudeCode/managed-settings.d/*.json"},
		{Path: "C:/Program Files/ClaudeCode/managed-settings.json"},
		{Path: "C:/Program Files/ClaudeCode/managed-settings.d/*.json"},
	},
	Grants:       []string{".claude", ".claude.json", ".claude-plugin"},
	OffFlags:     []string{"--bare", "--safe-mode"},
	OffVariables: []Variable{{Name: "CLAUDE_CODE_SIMPLE"}, {Name: "CLAUDE_CODE_SAFE_MODE"}},
	OffSettings:  []Setting{{Key: "disableAllHooks", Value: "true"}},
	ValueFlags:   "--settings --setting-sources",
	NoAgent:      "doctor, mcp|plugin|auth list|get|status|validate",
	AuthFiles:    []string{".claude/.credentials.json"},
	DataFolders:  []string{".claude"},
	Records:      ".claude/projects",
	Agents:       Agents{User: []string{".claude/agents"}, Project: []string{".claude/agents"}},
}
