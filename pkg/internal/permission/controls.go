package permission

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/guard/guard/internal/hosts"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

// controlNames and controlPatterns are the files and folders that grant permissions or make
// something run later, at any depth. All that lies below one counts too.
const controlNames = "" +
	// The settings, agents, skills, commands, plugins and rules of hosts that have no descriptor, or that several share.
	" .agents .qwen" +
	" .cursor .cursorrules .windsurf .windsurfrules .cline .clinerules .roo .roomodes .roorules .continue .factory .amp .augment" +
	" .amazonq .kiro .junie .trae .goose .crush crush.json .crush.json .aider.conf.yml .mcp.json .lsp.json .guard.jsonc" +
	" .github/agents .github/chatmodes .github/copilot-instructions.md .github/extensions" +
	" .github/instructions .github/lsp.json .github/mcp.json .github/plugin .github/prompts .github/skills" +
	// Git's hooks, and the programs that manage them.
	" .git/hooks .git/config .gitconfig .config/git .githooks .git-hooks .husky .config/husky prek.toml .overcommit.yml .git_hooks" +
	// What an editor or a shell runs when it enters the folder.
	" .vscode .idea .run .zed .fleet .devcontainer .devcontainer.json .exrc .nvim.lua .nvimrc .dir-locals.el" +
	" .envrc .direnv .bashrc .bash_profile .profile .zshrc .zshenv .zprofile" +
	// CI.
	" .github/workflows .github/actions .gitlab/ci .circleci .buildkite .travis.yml .drone.yml .cirrus.yml .gitea/workflows" +
	" .forgejo/workflows .semaphore .teamcity .azure-pipelines bitbucket-pipelines.yml jenkinsfile appveyor.yml .appveyor.yml"

const controlPatterns = `.huskyrc* husky.config.* .lefthook* lefthook.* lefthook-local.* .config/lefthook* .pre-commit-config.y*ml
	.pre-commit-hooks.y*ml .simple-git-hooks.* simple-git-hooks.* .lintstagedrc* lint-staged.config.* *.code-workspace .envrc.*
	.gitlab-ci.y*ml .woodpecker* azure-pipelines.y*ml cloudbuild.y*ml buildspec.y*ml`

// controlVariables move a host's or git's settings to a place with another name, as the descriptors' folder variables do.
const controlVariables = "OPENCODE_CONFIG KILO_CONFIG GIT_CONFIG_GLOBAL"

// How many levels below a checkout's top, and below home, are searched for a
// control file that is a link. They reach .claude/skills/NAME/SKILL.md and
// ~/.claude/settings.json.
const checkoutDepth, homeDepth = 4, 2

// Controls recognises the files that grant permissions or make something run
// later. Outside god mode, guard approves no write to one.
type Controls struct {
	Disk disk.Disk
	Home string
	// Checkout is the top of the checkout that the call runs in, or empty.
	Checkout string
	Getenv   func(string) string

	// aliases are the control files that can't be told by their names, such as the targets of links. They are found on first use,
	// and kept as fold spells them.
	aliases  []string
	searched bool
}

// Holds reports whether a write to path would change a control file, in any
// letter case and through symlinks in either direction. A path whose start is
// not known is judged by its names alone.
func (c *Controls) Holds(path string) bool {
	if namesControl(path) {
		return true
	}
	if !filepath.IsAbs(path) {
		return false
	}
	if !c.searched {
		c.findAliases()
	}
	resolved := fold(c.Disk.Resolve(path))
	return namesControl(resolved) || slices.ContainsFunc(c.aliases, func(alias string) bool { return disk.Within(resolved, alias) })
}

// fold gives one spelling to the names that a case-insensitive disk takes for the same.
func fold(path string) string { return strings.ToLower(strings.ToUpper(path)) }

func namesControl(path string) bool {
	names := strings.Split(filepath.ToSlash(fold(path)), "/")
	for i, name := range names {
		if i+2 < len(names) && names[i+1] == "worktrees" && name != ".git" { // hosts keep ordinary checkouts there
			continue
		}
		if listed(name) || i > 0 && strings.HasPrefix(names[i-1], ".") && listed(names[i-1]+"/"+name) {
			return true
		}
	}
	return names[len(names)-1] == ".github" // moving or replacing it takes the workflows along
}

// listed reports whether name is one of a host's grants, or that of another control file.
func listed(name string) bool {
	return shell.In(name, controlNames) || shell.Matches(name, controlPatterns) ||
		slices.ContainsFunc(hosts.All, func(h *hosts.Host) bool { return slices.Contains(h.Grants, name) })
}

func (c *Controls) alias(path string) { c.aliases = append(c.aliases, fold(c.Disk.Resolve(path))) }

func (c *Controls) findAliases() {
	c.searched = true
	for variable := range wordlist.All(controlVariables) {
		if path := c.Getenv(variable); filepath.IsAbs(path) {
			c.alias(path)
		}
	}
	for _, h := range hosts.All {
		for _, grant := range h.Grants {
			if moved := h.Locate(grant, c.Home, c.Getenv); moved != filepath.Join(c.Home, grant) {
				c.alias(moved)
			}
		}
	}
	c.findLinks(c.Home, homeDepth)
	if c.Checkout != "" {
		c.findLinks(c.Checkout, checkoutDepth)
		c.findGitHooks()
	}
}

// findLinks notes where the control files below dir lead, if they are links.
func (c *Controls) findLinks(dir string, depth int) {
	if depth == 0 {
		return
	}
	entries, _ := c.Disk.ReadDir(dir) // what can't be listed can't be loaded by a host either
	inside := namesControl(dir) && filepath.Base(dir) != ".github"
	for _, entry := range entries {
		name, linked := entry.Name(), entry.Type()&fs.ModeSymlink != 0
		if !linked && !entry.IsDir() || name == "worktrees" || name == "node_modules" {
			continue
		}
		path := filepath.Join(dir, name)
		control := inside || namesControl(filepath.Join(filepath.Base(dir), name))
		if control && linked {
			c.alias(path)
		}
		if control || name == ".config" {
			c.findLinks(path, depth-1)
		}
	}
}
