package program

// gameFamily holds game engines and the tools that publish games.
var gameFamily = []Program{
	{
		Names: "godot godot4", About: "--version --help",
		Files: &Files{Project: "export_credentials.cfg"},
	},
	{
		Names: "butler",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|version", Example: "butler status"}},
		},
		Files: &Files{Secret: ".config/itch/butler_creds"},
	},
	{Names: "steamcmd", Files: &Files{Secret: "Steam/config/config.vdf"}},
	{Names: "rojo", About: "--version --help"},
	{Names: "wally", Files: &Files{Secret: ".wally/auth.toml"}},
	{Names: "vulkaninfo", Reads: &Safe{Operands: None, Switches: "--summary --text --show-formats", Example: "vulkaninfo --summary"}},
	{Names: "glxinfo eglinfo clinfo", Reads: &Safe{Operands: None, Switches: "-B -l", Example: "glxinfo -B"}},
	{Names: "spirv-dis spirv-val", Reads: &Safe{Switches: "--no-color --no-header --raw-id", Example: "spirv-dis water.spv"}},
	{Names: "assimp", Reads: &Safe{Subcommands: []Safe{{Path: "info|listext|version", Example: "assimp info ship.fbx"}}}},
	{
		Names: "ugs",
		Reads: &Safe{
			Each: &Flags{Values: "-e --environment-name", Also: &listingFlags},
			Subcommands: []Safe{{
				Path: "status, env|leaderboards|player list, cloud-code scripts|modules list|get", Example: "ugs env list",
			}},
		},
		Files: &Files{Secret: ".upmconfig.toml"},
	},
}
