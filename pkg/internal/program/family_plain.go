package program

// plainFamily holds the programs of which guard needs to know only that their words are no subcommands.
var plainFamily = []Program{
	{
		Names: `source . eval trap let hash history compgen complete mktemp mkfifo rename open xdg-open kill pkill killall subl idea
			buck2 nox cypress cucumber behat bats behave karma coverage semgrep ast-grep xdotool cliclick playwright-cli
			say espeak logger wall write notify-send terminal-notifier cowsay figlet toilet banner gum dialog tldr info help
			cheat dict trans
			gt git-town but stg quilt plop hygen yo claude codex gemini opencode aider llm sgpt
			aptitude zypper yay paru pkg choco winget scoop`,
		Is: TakesData,
	},
	{Names: "nx invoke poe", Is: RunsTasks},
}
