package hosts

// Pi describes the pi coding agent.
var Pi = Host{
	Name: "pi", Title: "pi",
	Binaries: []string{"pi", "pi-coding-agent"},
	Oldest:   "1.10.0",
	Folders: []Folder{
		{Variable: "PI_CODING_AGENT_SESSION_DIR", Usual: ".pi/agent/sessions", RecordsOnly: true},
		{Variable: "PI_CODING_AGENT_DIR", Usual: ".pi/agent"},
	},
	User: []File{
		{Path: ".pi/agent/guard", Format: Own},
		{Path: ".pi/agent/settings.json", Installable: true},
	},
	Project: []File{
		{Path: ".pi/guard", Format: Own},
		{Path: ".pi/settings.json", Installable: true},
	},
	Plugin:      Plugin{List: "extensions", File: "extension.js"},
	Grants:      []string{".pi"},
	OffFlags:    []string{"--no-extensions", "-ne", "--no-approve", "-na", "--agent-dir"},
	AuthFiles:   []string{".pi/agent/auth.json", ".pi/agent/mcp-auth.json"},
	DataFolders: []string{".pi/agent"},
	Records:     ".pi/agent/sessions",
}
