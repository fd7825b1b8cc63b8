package program

// toolchainFamily holds the compilers, package managers and linters of other languages.
var toolchainFamily = []Program{
	{
		Names: "go", Is: TakesData, Values: "-o", Syntax: &oneDash, Help: "--help -h", HelpDepth: 1,
		Reads: &Safe{
			Traits: OneDash | PrintsNoFile, Values: "-C",
			Subcommands: []Safe{
				{Path: "version", Switches: "-m -v", Example: "go version -m ./bin/api"},
				{Path: "env", Switches: "-json -changed", Example: "go env GOPATH GOFLAGS"},
				{
					Path: "list", Switches: "-deps -e -find -json -m -retracted -test -u -versions", Values: "-f -tags",
					Example: "go list -m -json golang.org/x/net",
				},
				{Path: "doc", Switches: "-all -c -cmd -short -src -u", Example: "go doc -all net/http.Client"},
				{Path: "help, mod graph|verify|why, tool dist list", Switches: "-m -vendor", Example: "go help build"},
				{Path: "mod edit", With: "-json -print", Switches: "-json -print", Example: "go mod edit -json"},
				{Path: "mod tidy", With: "-diff", Switches: "-diff", Example: "go mod tidy -diff"},
				{Path: "tool cover", With: "-func", Values: "-func", Example: "go tool cover -func name"},
			},
		},
		Routine: &Routine{
			Manifests: "go.mod go.work",
			Uses: []Safe{
				{
					Traits: OneDash, Values: "-C",
					Subcommands: []Safe{
						{Path: "test|build|vet|fmt", Also: &goFlags, Example: "go test -race -run 'TestA|TestB' ./..."},
						{Path: "mod download", Does: Installs, Operands: None, Example: "go mod download"},
					},
				},
			},
		},
		Changes: []Change{{Does: Overwritten, Flags: "-o", Example: "go build -o a"}},
	},
	{
		Names:   "gofmt gofumpt goimports",
		Reads:   &Safe{Traits: OneDash | InOrder, Switches: "-d -e -l -s", Values: "-local", Example: "gofmt -l ."},
		Routine: &Routine{Uses: []Safe{{Traits: OneDash, Switches: "-d -e -l -s -w", Values: "-local", Example: "gofmt -w ."}}},
	},
	{Names: "rbenv asdf pyenv nodenv fnm", Runs: &execSubcommand, Reads: &versionManagerReads},
	{
		Names: "cargo", About: "-V", Help: "--help -h", HelpDepth: 1,
		Reads: &Safe{
			Traits: Bare, Switches: "--list",
			Each: &Flags{Switches: "-q --quiet --offline --locked --frozen", Values: "--manifest-path"},
			Subcommands: []Safe{
				{
					Path: "tree", Switches: "-d --duplicates --workspace --all-features --no-*",
					Values:  "-e -i -p -f --invert --package --edges --depth --prefix --features --target --format",
					Example: "cargo tree -e features -p app",
				},
				{Path: "metadata", Switches: "--no-deps --all-features", Values: "--format-version", Example: "cargo metadata"},
				{
					Path: "version|pkgid|locate-project|verify-project|search|info", Switches: "--workspace", Values: "--limit",
					Example: "cargo search tokio --limit 3",
				},
				{Path: "fmt -- --check, fmt --all -- --check", Operands: None, Example: "cargo fmt --all -- --check"},
				{Path: "fmt", Operands: None, With: "--check", Switches: "--check --all", Values: "-p", Example: "cargo fmt --check"},
			},
		},
		Routine: &Routine{
			Manifests: "Cargo.toml Cargo.lock",
			Uses: []Safe{
				{Subcommands: []Safe{
					{
						Path: "test|build|check|clippy|fmt|bench|doc, nextest run", Traits: ReadsOn, Also: &cargoFlags,
						Example: "cargo clippy -- -D warnings",
					},
					{Path: "fetch", Does: Installs, Operands: None, Switches: "--locked", Example: "cargo fetch"},
				}},
			},
		},
		Destroys: []Harm{
			{Path: "sqlx database|db drop|reset", Rule: "database.reset", Example: "cargo sqlx database reset -y"},
			{Path: "yank", Without: "--undo", Rule: "package.unpublish", Example: "cargo yank --version 1.0.0"},
		},
		Ordinary: "remove|rm|clean",
		Files:    &Files{Secret: ".cargo/credentials .cargo/credentials.toml", MixedFolders: ".cargo"},
	},
	{
		Names:   "rustfmt",
		Reads:   &Safe{With: "--check", Switches: "--check", Values: "--edition", Example: "rustfmt --check"},
		Routine: &Routine{Uses: []Safe{{Values: "--edition", Example: "rustfmt src/main.rs"}}},
	},
	{
		Names: "rustc", Values: "-o", Syntax: &oneDash, About: "-V",
		Reads: &Safe{
			Operands: None, With: "-V --explain --print", Check: RustcPrint, Switches: "-v -V --verbose",
			Values: "--explain --print", Example: "rustc --print sysroot",
		},
		Changes: []Change{{Does: Overwritten, Flags: "-o", Example: "rustc -o a a.rs"}},
	},
	{
		Names: "rustup", Is: TakesData, About: "-V",
		Reads: &Safe{
			Each:        &Flags{Switches: "-v --installed"},
			Subcommands: []Safe{{Path: "show|which, toolchain|target|component list", Example: "rustup show"}},
		},
	},
	{
		Names: "gem", Is: TakesData, About: "-v",
		Reads: &Safe{
			Each: &Flags{Switches: "-a -d -e -l -r --local --remote --all --details --exact"},
			Subcommands: []Safe{
				{Path: "list|info|search|which|contents|outdated|dependency", Example: "gem list rails"},
				{Path: "environment|env", Operands: None, Example: "gem environment"},
			},
		},
		Destroys: []Harm{{Path: "yank", Without: "--undo", Rule: "package.unpublish", Example: "gem yank app -v 1.0.0"}},
		Files:    &Files{Secret: ".gem/credentials .local/share/gem/credentials", MixedFolders: ".gem"},
	},
	{
		Names: "ruby", Values: rubyValues, About: "-v", Interprets: &ruby,
		Reads:   &Safe{Traits: InOrder, Operands: 1, With: "-c", Switches: "-c -w", Example: "ruby -c"},
		Changes: []Change{{With: "-i", Does: Edited, Script: "-e -E", Example: "ruby -pi -e 1 a"}},
	},
	{Names: "jruby", Values: rubyValues, Interprets: &ruby},
	{
		Names: "composer", Is: RunsTasks, About: "-V", Runs: &execSubcommand,
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path:     "show|outdated|why|depends|licenses|validate",
					Switches: "-D -i -t --direct --tree --locked --latest --outdated --name-only --installed --strict --no-*",
					Values:   "--format", Example: "composer show --direct",
				},
				{Path: "diagnose|fund|suggests|check-platform-reqs", Operands: None, Example: "composer diagnose"},
				{Path: "search|why-not|prohibits|info", Example: "composer search"},
				{
					Path: "audit", Operands: None, Switches: "--locked --no-dev", Values: "--format", Example: "composer audit",
				},
			},
		},
		Routine: &Routine{
			Manifests: "composer.json composer.lock",
			Uses: []Safe{
				{
					Subcommands: []Safe{{
						Path: "install", Does: Installs, Operands: None, Switches: "-n -q --no-*", Example: "composer install",
					}},
				},
			},
		},
		Secrets: []Harm{
			{
				Path: "config", With: "github-oauth.* http-basic.* gitlab-token.* bearer.*", Without: "--unset --auth -a",
				Example: "composer config -g github-oauth.github.com",
			},
		},
		Files: &Files{Secret: "composer/auth.json .composer/auth.json"},
	},
	{
		Names: "php", Values: "-r -d -c -f", About: "-v",
		Interprets: &Interpreter{Language: "php", Code: "-r", Inert: "-l -v"},
		Reads:      &Safe{With: "-l -m --ini --ri", Switches: "-l -m --ini", Values: "--ri", Example: "php -l"},
	},
	{
		Names: "dotnet",
		Reads: &Safe{
			Traits: Bare, Switches: "--info --list-sdks --list-runtimes",
			Subcommands: []Safe{
				{Path: "sln|tool list", Switches: "-g --global", Example: "dotnet sln list"},
				{
					Path: "workload list, nuget list source, new list, sdk check", Operands: None,
					Example: "dotnet workload list",
				},
				{
					Path: "nuget locals all", Operands: None, With: "--list -l", Switches: "--list -l",
					Example: "dotnet nuget locals all --list",
				},
				{Path: "sln * list, tool|package search", Example: "dotnet sln shop list"},
				{
					Path: "list package|reference, list * package|reference", With: "--no-restore",
					Switches: "--no-restore --outdated --vulnerable --deprecated --include-transitive",
					Example:  "dotnet list package --no-restore",
				},
				{
					Path: "nuget locals http-cache|global-packages|temp", Operands: None, With: "--list -l",
					Switches: "--list -l", Example: "dotnet nuget locals http-cache --list",
				},
			},
		},
		Routine: &Routine{Uses: []Safe{
			{Subcommands: []Safe{{
				Path: "build|test|format", Switches: "--no-* --nologo --verify-no-changes", Patterns: "--filter",
				Values: "-c -f -v --configuration --framework --verbosity", Example: "dotnet test --no-build",
			}}},
		}},
		Destroys: []Harm{
			{Path: "ef database drop", Rule: "database.reset", Example: "dotnet ef database drop -f"},
			{Path: "ef database update 0", Rule: "database.reset", Example: "dotnet ef database update 0"},
			{Path: "nuget delete", Rule: "package.unpublish", Example: "dotnet nuget delete App 1.0.0"},
			{Path: "user-secrets clear", Rule: "vault.delete", Example: "dotnet user-secrets clear"},
		},
		Secrets:  []Harm{{Path: "user-secrets list", Example: "dotnet user-secrets list --project src/Billing.Api"}},
		Ordinary: "nuget locals|remove, remove, sln, tool, workload, test, run, build, new, clean, user-secrets remove",
	},
	{
		Names: "pkg-config pkgconf",
		Reads: &Safe{
			Switches: "--cflags --libs --static --modversion --exists --list-all --print-requires",
			Values:   "--variable --atleast-version", Example: "pkg-config --modversion openssl",
		},
	},
	{
		Names: "shellcheck",
		Reads: &Safe{
			Switches: "-a -x --external-sources --color", Values: "-e -f -o -P -s -S --exclude --format --shell --severity",
			Example: "shellcheck",
		},
	},
	{
		Names:   "shfmt",
		Reads:   &Safe{Traits: OneDash | InOrder, Switches: "-d -l -s -ci -bn -sr", Values: "-i -ln", Example: "shfmt"},
		Routine: &Routine{Uses: []Safe{{Traits: OneDash, Switches: "-l -s -w -ci -bn -sr", Values: "-i -ln", Example: "shfmt -w ."}}},
	},
	{Names: "yamllint hadolint", Reads: &Safe{Switches: "-s --strict", Values: "-c -d -f --format", Example: "yamllint"}},
	{
		Names: "adb",
		Runs: &Runs{
			Path: "shell", Remote: true, Joins: true,
			Safe: &Safe{
				Switches: "-d -e", Values: "-s",
				Subcommands: []Safe{{Path: "shell", Traits: Unparsed, Example: "adb shell pm list packages"}},
			},
			Example: "adb shell ls -l",
		},
		Reads: &Safe{
			Switches: "-d -e", Values: "-s",
			Subcommands: []Safe{
				{Path: "devices|version|get-state", Operands: None, Switches: "-l", Example: "adb devices"},
				{Path: "logcat", With: "-d -t", Switches: "-d -s", Values: "-b -t -v --pid", Example: "adb logcat -d"},
				// The command on the device is listed next, and has a proof of its own.
				{
					Path: "shell getprop|pm|dumpsys|settings|wm|logcat|ls|cat|df|du|ps|id|uname|uptime|stat|date", Traits: Unparsed,
					Example: "adb shell getprop ro.build.version.sdk",
				},
				{Path: "get-serialno, mdns services", Operands: None, Example: "adb get-serialno"},
				{
					Path: "forward|reverse", Operands: None, With: "--list", Switches: "--list", Example: "adb forward --list",
				},
			},
		},
		Destroys: []Harm{{Path: "... wipe|sideload", Rule: "device.erase", Example: "adb wipe"}},
	},
	{
		Names: "aapt aapt2",
		Reads: &Safe{Subcommands: []Safe{{Path: "list, dump badging|permissions|configurations", Example: "aapt list"}}},
	},
	{
		Names: "bundle bundler", Is: TakesData, About: "--version -v", Runs: &execSubcommand,
		Routine: &Routine{
			Manifests: "Gemfile Gemfile.lock *.gemspec",
			Wraps:     []Safe{{Subcommands: []Safe{{Path: "exec", Operands: None, Example: "bundle exec rspec"}}}},
			Uses: []Safe{
				{Subcommands: []Safe{{Path: "install", Does: Installs, Operands: None, Switches: "--quiet", Example: "bundle install"}}},
			},
		},
		Files: &Files{Mixed: ".bundle/config"},
	},
	{Names: "cabal", About: "--version --help", Runs: &execSubcommand},
	{Names: "stack opam", Runs: &execSubcommand},
	{Names: "spring", Runs: &Runs{Own: "start stop status binstub server", Example: "spring ls -l"}},
	{Names: "rtx", Runs: &miseExec},
	{Names: "clang-tidy ghc goreleaser protoc buf nvcc", About: "--version --help"},
	{Names: "ninja meson c++ clang++ ld gdb lldb R", Is: TakesData, About: "--version --help"},
	{Names: "Rscript julia elixir", Is: TakesData, Values: "-e -c --eval", About: "--version --help", Interprets: &otherLanguage},
	{
		Names: "gcc g++ cc clang", Is: TakesData, Values: "-o", Syntax: &oneDash, About: "--version --help -v",
		Routine: &Routine{Uses: []Safe{{
			Traits: OneDash, Check: LocalFiles, Values: "-o -I", Example: "cc -Wall -O2 -o app main.c -lm",
			Switches: "-c -g -O* -D* -I* -lm -pthread -std -Wall -Wextra -Werror -pedantic -fsyntax-only -fsanitize",
		}}},
		Changes: []Change{{Does: Overwritten, Flags: "-o", Example: "cc -o a a.c"}},
	},
	{
		Names: "perl", Is: TakesData, Values: "-e -E -I -M -m",
		Syntax:     &Syntax{Attached: "-F"},
		About:      "--version --help -v",
		Interprets: &Interpreter{Language: "perl", Code: "-e -E", Inert: "-c -v"},
		Changes:    []Change{{With: "-i", Does: Edited, Script: "-e -E", Example: "perl -pi -e 1 a"}},
	},
	{Names: "lua", Is: TakesData, Values: "-e -c --eval", About: "--version --help -v", Interprets: &otherLanguage},
	{Names: "osascript luajit", Is: TakesData, Values: "-e -c --eval", Interprets: &otherLanguage},
	{Names: "java javac kotlin kotlinc scala", Is: TakesData, About: "--version --help -version"},
	{Names: "zig gopls", About: "--version --help version"},
	{
		Names:    "nuget",
		Destroys: []Harm{{Path: "delete", Rule: "package.unpublish", Example: "nuget delete"}},
		Files:    &Files{Mixed: ".nuget/NuGet/NuGet.Config"},
	},
	{
		Names: "pod",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "repo|cache list", Operands: None, Example: "pod repo list"},
				{Path: "search", Switches: "--simple", Example: "pod search"},
				{Path: "spec which|cat, trunk info", Example: "pod spec which"},
			},
		},
		Destroys: []Harm{{Path: "trunk delete", Rule: "package.unpublish", Example: "pod trunk delete"}},
		Ordinary: "deintegrate, repo remove",
	},
}

// goFlags leaves out -exec, -toolexec, -vettool, -overlay and the flags for the compiler and the linker, which can name a program.
var goFlags = Flags{
	Switches: "-a -c -n -v -x -race -short -cover -json -failfast -benchmem -trimpath -buildvcs -fullpath -update",
	Values: `-C -o -p -tags -count -timeout -parallel -cpu -shuffle -vet -benchtime -fuzztime -covermode -coverpkg -coverprofile
		-cpuprofile -memprofile`,
	Patterns: "-run -skip -bench -fuzz -list",
}

// Of cargo's flags, --config and -Z can name a program. The flags of its test harness and of clippy come after "--".
var cargoFlags = Flags{
	Switches: `-q -r -v --workspace --release --all-targets --all-features --lib --bins --tests --doc --examples --benches --locked --frozen
		--offline --allow-dirty --allow-staged --nocapture --show-output --ignored --include-ignored --exact`,
	Values: `-j -p -A -D -F -W --package --exclude --features --target --profile --bin --test --example --manifest-path --message-format
		--test-threads --skip`,
	Also: &checkerFlags,
}

const rubyValues = "-e -I -r -C -E -F"

var (
	ruby          = Interpreter{Language: "ruby", Code: "-e", Inert: "-c -v"}
	otherLanguage = Interpreter{Language: "other", Code: "-e -c --eval", Inert: "-v"}
)

// execSubcommand is how the managers of versions and of packages run a command.
var execSubcommand = Runs{Values: "--gemfile --using", Path: "exec", Example: "rbenv exec ls -l"}

var versionManagerReads = Safe{Subcommands: []Safe{{Path: "version|versions|which|current|list|ls|prefix|root", Example: "rbenv version"}}}
