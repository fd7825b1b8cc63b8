package readonly

import (
	"slices"
	"strings"
)

const (
	// wellKnown programs have no row, and are reads only when asked for their version or help.
	wellKnown = `python python3 zsh fish make gmake cmake ninja meson gcc g++ cc c++ clang clang++ clang-format clang-tidy ld gdb lldb npx corepack
		deno tsc prettier biome perl lua java javac kotlin kotlinc scala swift zig dart elixir ghc cabal julia R Rscript ruff black mypy
		pyright isort pipenv pdm hatch uvx pre-commit golangci-lint staticcheck gopls goreleaser protoc buf just ansible ansible-playbook
		packer cdk sam firebase supabase eksctl istioctl argocd flux kustomize vault consul nomad
		nginx caddy postgres pg_dump mysqldump mongosh mongod redis-server ffmpeg magick convert pandoc rsync zip gpg vim nvim nano emacs
		code nvcc git-lfs direnv fzf apt-get ldd cp mv rm mkdir ln chmod chown touch patch dd xargs env timeout ssh`
	// versionOnly programs load the project's own code to write their help.
	versionOnly = "pytest tox flake8 pylint eslint vite jest vitest playwright rake rubocop bundle bundler mvn gradle mix vagrant"

	// shortVersion programs print their version for -v, capitalVersion ones for -V, and oneDashVersion ones for -version.
	shortVersion = `node npm npx pnpm yarn bun deno tsc eslint prettier ruby gem bundle php perl lua gcc g++ cc clang make git docker
		docker-compose podman nginx terraform tofu mvn gradle brew`
	capitalVersion = "python python3 pip pip3 uv poetry cargo rustc rustup ssh psql mysql tmux curl wget nginx composer rg jq"
	oneDashVersion = "java javac kotlin kotlinc scala ffmpeg ffprobe magick convert terraform sqlite3 mvn"
	// wordVersion programs have a subcommand called version.
	wordVersion = "zig pulumi golangci-lint gopls minikube kind k3d eksctl kustomize vault consul nomad caddy packer fly flyctl ruff"

	// helpsSubcommand programs show help for `program word --help`, and helpsGroup ones for `program word word --help`.
	helpsSubcommand = "git go cargo npm pip pip3 uv poetry docker podman docker-compose terraform tofu brew ruff golangci-lint systemctl " + helpsGroup
	helpsGroup      = "gh helm gcloud az kubectl"
	// builtinWords are subcommands that tools have of their own. Any other word may be an alias or a plugin, which would run.
	builtinWords = `add api apply auth bisect blame branch build check checkout cherry-pick ci clean clippy clone commit compose compute config
		create delete describe destroy diff doc down exec fetch fmt format get import init inspect install issue list lock log logs ls merge mod
		plan pr ps publish pull push rebase release remote remove repo reset restore rollout run search show stash state status storage switch
		sync tag template test tree uninstall up update upgrade vet workflow worktree`
)

// asksAbout reports whether args do no more than ask a program for its version or its help.
func asksAbout(name string, args []arg, hasRow bool) bool {
	if len(args) == 0 || slices.ContainsFunc(args, func(a arg) bool { return !a.known }) {
		return false
	}
	words, last := args[:len(args)-1], args[len(args)-1].text
	if len(words) > 0 {
		return (last == "--help" || last == "-help" && listed("terraform tofu", name) || last == "-h" && listed("git gh kubectl helm cargo go", name)) && listed(builtinWords, words[0].text) &&
			(len(words) == 1 && listed(helpsSubcommand, name) ||
				len(words) == 2 && isName(words[1].text) && (listed(helpsGroup, name) || name == "docker" && words[0].text == "compose"))
	}
	switch last {
	case "--version":
		return hasRow || listed(wellKnown, name) || listed(versionOnly, name)
	case "--help":
		return hasRow || listed(wellKnown, name)
	case "-v":
		return listed(shortVersion, name)
	case "-V":
		return listed(capitalVersion, name)
	case "-version":
		return listed(oneDashVersion, name)
	case "version":
		return listed(wordVersion, name)
	}
	return false
}

// isName reports whether text is a plain name: no flag, path, URL or code.
func isName(text string) bool {
	return leadingName(text) != "" && strings.Trim(text, nameBytes+"-.+@") == ""
}
