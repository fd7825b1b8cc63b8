package hosts

// Codex describes Codex CLI.
var Codex = Host{
	Name: "codex", Title: "Codex",
	Binaries: []string{"codex"},
	Oldest:   "0.177.3",
	Defects:  []Defect{{Fixed: "0.160.2", Effect: "doesn't tell hooks which folder a command runs in, so its paths are misjudged"}},
	Folders:  []Folder{{Variable: "CODEX_HOME", Usual: ".codex"}},
	User:     []File{{Path: ".codex/hooks.json", Installable: true}, {Path: ".codex/config.toml", Format: TOML}},
	Project:  []File{{Path: ".codex/hooks.json", Installable: true}, {Path: ".codex/config.toml", Format: TOML}},
	Managed: []File{
		{Path: "/etc/codex/hooks.json"},
		{Path: "/etc/codex/config.toml", Format: TOML},
		{Path: "/etc/codex/managed_config.toml", Format: TOML},
		{Path: "/etc/codex/requirements.toml", Format: TOML},
	},
	Grants:      []string{".codex", ".codex-plugin"},
	OffFlags:    []string{"--ignore-user-config"},
	OffSettings: []Setting{{Key: "hooks", Value: "false"}, {Key: "codex_hooks", Value: "false"}},
	ValueFlags:  "-c --config --disable",
	NoAgent:     "mcp|features|login list|get|status",
	AuthFiles:   []string{".codex/auth.json"},
	DataFolders: []string{".codex"},
	Records:     ".codex/sessions",
	Agents:      Agents{User: []string{".codex/agents"}, Project: []string{".codex/agents"}, Key: "agents"},
}
