package hosts

// KiloMigrationMark is the file by which Kilo knows that it need not add "bash": "allow" to a user's settings.
const KiloMigrationMark = ".config/kilo/.bash-permission-migrated"

// Kilo describes Kilo's command line, a fork of opencode that runs the same plugin.
var Kilo = Host{
	Name: "kilo", Title: "Kilo",
	Binaries: []string{"kilo", "kilocode", "@kilocode/cli"},
	Oldest:   "7.7.9",
	Folders: []Folder{
		{Variable: "KILO_CONFIG_DIR", Usual: ".config/kilo"},
		{Variable: "XDG_CONFIG_HOME", Usual: ".config"},
		{Variable: "XDG_DATA_HOME", Usual: ".local/share", RecordsOnly: true},
	},
	User: []File{
		{Path: ".config/kilo/guard", Format: Own},
		{Path: ".config/kilo/config.json", Format: JSONC, Installable: true},
		{Path: ".config/kilo/kilo.json", Format: JSONC, Installable: true},
		{Path: ".config/kilo/kilo.jsonc", Format: JSONC, Installable: true},
		{Path: ".config/kilo/opencode.json", Format: JSONC, Installable: true},
		{Path: ".config/kilo/opencode.jsonc", Format: JSONC, Installable: true},
	},
	// Kilo also reads a project's opencode.json, which is left to opencode's entry.
	Project: []File{
		{Path: ".kilo/guard", Format: Own},
		{Path: "kilo.json", Format: JSONC, Installable: true},
		{Path: "kilo.jsonc", Format: JSONC, Installable: true},
		{Path: ".kilo/kilo.jsonc", Format: JSONC, Installable: true},
		{Path: ".kilo/kilo.json", Format: JSONC, Installable: true},
	},
	Plugin:       Plugin{List: "plugin", File: "plugin.js"},
	Grants:       []string{".kilo", ".kilocode", ".kilocodemodes", ".kilocoderules", "kilo.json", "kilo.jsonc", ".config/kilo"},
	OffFlags:     []string{"--pure"},
	OffVariables: []Variable{{Name: "KILO_PURE"}, {Name: "KILO_DISABLE_PROJECT_CONFIG", ProjectOnly: true}},
	NoAgent:      "debug|models|stats|export, mcp|agent|auth|session|providers list|ls",
	AuthFiles:    []string{".local/share/kilo/auth.json", ".local/share/kilo/mcp-auth.json"},
	DataFolders:  []string{".local/share/kilo"},
	Records:      ".local/share/kilo/kilo.db",
	Agents: Agents{
		User:    []string{".config/kilo/agent", ".config/kilo/agents"},
		Project: []string{".kilo/agent", ".kilo/agents"},
		Key:     "agent",
		Main:    []string{"code", "plan", "ask", "debug", "orchestrator"},
	},
}
