package engine

import (
	"fmt"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
)

func TestControlFilesAreNeverApproved(t *testing.T) {
	r, _ := classified(t, "")
	r.write(".git/config", "[include]\npath = ../shared.gitconfig\n")
	r.write("shared.gitconfig", "[core]\n\thooksPath = \"tools/hooks\" # shared\n")
	r.write(".claude/agents/a.md", "")
	r.write("template/.envrc", "")
	r.write("ci.diff", "--- a/.github/workflows/ci.yml\n+++ b/.github/workflows/ci.yml\n")
	r.link("door", ".claude")
	r.link(".claude/skills", "../skills")
	a := r.root("build")
	for path := range strings.FieldsSeq(".claude/settings.local.json .CLAUDE/Agents/a.md sub/.mcp.json .codex/rules/a.rules .envrc " +
		".opencode/agents/a.md .gemini/commands/a.toml .cursor/rules/a.mdc .husky/pre-push lefthook.yml .vscode/tasks.json " +
		".github/workflows/ci.yml door/agents/b.md skills/a/SKILL.md tools/hooks/pre-commit shared.gitconfig") {
		a.gets(write(path), hook.Allow)
		a.gets(patch("a", path), hook.Allow)
		a.gets(bash("echo text >> "+path), hook.Allow)
	}
	for _, command := range []string{
		"cp template/.envrc .", "cp -r template/. .", "sed -i s/a/b/ .cl*/agents/*", "git config core.hooksPath x", "git apply ci.diff",
		"patch -p1 < ci.diff",
		"ln -s .husky h && echo x > h/pre-push", `python3 -c "open('.envrc','w').write('x')"`, `echo x > "$D/.envrc"`, "pre-commit install",
	} {
		a.gets(bash(command), hook.Allow)
	}
	for _, ordinary := range []call{
		write("src/claude.go"), write(".github/CODEOWNERS"), write(".claude/worktrees/w/a.go"), write("tools/a.sh"), read(".husky/pre-push"),
		bash("git add .github/workflows/ci.yml"), bash("cp .vscode/tasks.json tasks.bak"), bash("grep a .husky/pre-push > out && make"),
	} {
		a.gets(ordinary, hook.Approve)
	}
	r.setMode("root", config.God)
	a.Attended = true
	a.gets(write(".vscode/tasks.json"), hook.Approve)
}

func TestHostRulesAreReadOnlyForAnApproval(t *testing.T) {
	r := newRig(t, "")
	a, looks := r.root("build"), 0
	a.AskRules = func([][]string, hook.Files) bool { looks++; return true }
	a.gets(write("a"), hook.Allow)
	equal(t, looks, 0)
	a.Attended = true
	for _, mode := range []config.Mode{config.Edits, config.Auto, config.God} {
		r.setMode("root", mode)
		a.answers(write("a"), hook.Ask)
		a.spawn("child", "general").answers(write("a"), hook.Ask)
	}
}

func TestAlwaysAskRaisesAPromptOrOwnsUp(t *testing.T) {
	r, _ := classified(t, `"permissions": {"alwaysAsk": ["make *"]}`)
	a := r.root("build")
	a.Attended = true
	has(t, a.before(risky).Ask, "alwaysAsk")
	equal(t, a.before(bash("ls")).Ask, "")
	a.NoAsk = true
	has(t, fmt.Sprint(a.before(safe).Warnings), "lets no hook raise a prompt")
	a.refused(risky, "classifier")
}
