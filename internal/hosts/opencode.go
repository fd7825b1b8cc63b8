package hosts

// Opencode describes opencode.
var Opencode = Host{
	Name: "opencode", Title: "opencode",
	Binaries: []string{"opencode", "opencode-ai"},
	Oldest:   "1.19.5",
	Folders: []Folder{
		{Variable: "OPENCODE_CONFIG_DIR", Usual: ".config/opencode"},
		{Variable: "XDG_CONFIG_HOME", Usual: ".config"},
		{Variable: "XDG_DATA_HOME", Usual: ".local/share", RecordsOnly: true},
	},
	User: []File{
		{Path: ".config/opencode/guard", Format: Own},
		{Path: ".config/opencode/config.json", Format: JSONC, Installable: true},
		{Path: ".config/opencode/opencode.json", Format: JSONC, Installable: true},
		{Path: ".config/opencode/opencode.jsonc", Format: JSONC, Installable: true},
	},
	Project: []File{
		{Path: ".opencode/guard", Format: Own},
		{Path: "opencode.json", Format: JSONC, Installable: true},
		{Path: "opencode.jsonc", Format: JSONC, Installable: true},
		{Path: ".opencode/opencode.json", Format: JSONC, Installable: true},
		{Path: ".opencode/opencode.jsonc", Format: JSONC, Installable: true},
	},
	Plugin:       Plugin{List: "plugin", File: "plugin.js"},
	Grants:       []string{".opencode", "opencode.json", "opencode.jsonc", ".config/opencode"},
	OffFlags:     []string{"--pure"},
	OffVariables: []Variable{{Name: "OPENCODE_PURE"}, {Name: "OPENCODE_DISABLE_PROJECT_CONFIG", ProjectOnly: true}},
	NoAgent:      "debug|models|stats|export, mcp|agent|auth|session|providers list|ls",
	AuthFiles:    []string{".local/share/opencode/auth.json"},
	DataFolders:  []string{".local/share/opencode"},
	Records:      ".local/share/opencode/opencode.db",
	Agents: Agents{
		User:    []string{".config/opencode/agent", ".config/opencode/agents"},
		Project: []string{".opencode/agent", ".opencode/agents"},
		Key:     "agent",
		Main:    []string{"build", "plan"},
	},
}
