package program

// checkerFamily holds the programs whose whole job is to test, build, lint, format or check types.
var checkerFamily = []Program{
	{Names: "tsc", Is: TakesData, About: "--version --help -v", Routine: &typescript},
	{Names: "tsgo vue-tsc", Routine: &typescript},
	{
		Names: "prettier", Is: TakesData, About: "--version --help -v",
		Routine: &Routine{Uses: []Safe{{
			Switches: "-c -l -u -w --list-different --ignore-unknown", Values: "--config --ignore-path --log-level", Also: &checkerFlags,
			Example: "prettier --write src",
		}}},
	},
	{
		Names: "biome", Is: TakesData, About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{
			Path: "check|lint|format|ci", Switches: "--apply --unsafe --changed --staged --error-on-warnings",
			Values: "--max-diagnostics --diagnostic-level --only --skip", Also: &checkerFlags, Example: "biome check --write .",
		}}}}},
	},
	{Names: "eslint", Is: TakesData, About: "--version -v", Routine: &linter},
	{Names: "oxlint oxfmt stylelint markdownlint markdownlint-cli2 svelte-check knip", Routine: &linter},
	{
		Names: "vite", About: "--version",
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{
			Path: "build", Switches: "--minify --sourcemap", Values: "-c -m -l --config --mode --outDir --logLevel", Example: "vite build",
		}}}}},
	},
	{
		Names:   "next nuxt nuxi",
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{Path: "build|lint|typecheck", Also: &checkerFlags, Example: "next build"}}}}},
	},
	{
		Names: "tsup tsdown esbuild",
		Routine: &Routine{Uses: []Safe{{
			Switches: "--bundle --dts --minify --sourcemap", Values: "--outdir --outfile --out-dir --platform --target",
			Also:    &checkerFlags,
			Example: "tsup src/index.ts --dts",
		}}},
	},
	{
		Names: "jest vitest", Is: TakesData, About: "--version",
		Routine: &Routine{Uses: []Safe{{
			Switches: `-b -i -o -u --run --ci --watch --watchAll --runInBand --update --updateSnapshot --passWithNoTests --detectOpenHandles
				--forceExit --onlyChanged --changed --findRelatedTests --runTestsByPath --listTests --json --typecheck --coverage.enabled`,
			Values: `-c --config --root --dir --project --selectProjects --exclude --shard --retry --maxWorkers --testTimeout --outputFile
				--testPathPattern --testPathPatterns --testPathIgnorePatterns --collectCoverageFrom --reporters --coverage.include`,
			Patterns: "-t --testNamePattern", Also: &checkerFlags, Example: "vitest run src/app.test.ts -t 'GET /users'",
		}}},
	},
	{
		Names: "mocha ava", Is: TakesData,
		Routine: &Routine{Uses: []Safe{{
			Switches: "-b --recursive --exit --serial", Values: "-t", Patterns: "-g --grep --match", Also: &checkerFlags,
			Example: "mocha test",
		}}},
	},
	{
		Names: "playwright", Is: TakesData, About: "--version",
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{
			Path: "test", Switches: "-u -x --headed --list --last-failed --update-snapshots", Patterns: "-g --grep --grep-invert",
			Values: "-c -j --config --project --workers --retries --repeat-each --max-failures --shard --trace", Also: &checkerFlags,
			Example: "playwright test --project=chromium",
		}}}}},
	},
	{
		Names: "pytest", Is: TakesData, About: "--version",
		Routine: &Routine{Uses: []Safe{{
			Switches: `-l -q -s -v -x --co --collect-only --cov --cov-branch --lf --ff --sw --last-failed --exitfirst --showlocals
				--disable-warnings --strict-markers --doctest-modules`,
			Values: `-n -r --tb --maxfail --durations --ignore --deselect --capture --cov-report --cov-fail-under --junitxml
				--log-cli-level`,
			Patterns: "-k -m", Also: &checkerFlags, Example: "pytest tests/test_app.py::test_empty -xq --tb=short",
		}}},
	},
	{
		Names: "unittest py_compile compileall",
		Routine: &Routine{Uses: []Safe{{
			Switches: "-b -f -q -v", Values: "-p -s -t", Patterns: "-k", Example: "python -m unittest discover -s tests",
		}}},
	},
	{
		Names: "ruff", Is: TakesData, About: "--version --help version", Help: "--help", HelpDepth: 1,
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{
			Path: "check|format", Switches: "-q --unsafe-fixes --statistics --preview --show-fixes",
			Values: "--select --ignore --extend-select --exclude --output-format --line-length", Also: &checkerFlags,
			Example: "ruff check --fix .",
		}}}}},
	},
	{Names: "black mypy pyright isort", Is: TakesData, About: "--version --help", Routine: &pythonChecker},
	{Names: "flake8 pylint", Is: TakesData, About: "--version", Routine: &pythonChecker},
	{Names: "basedpyright ty", Routine: &pythonChecker},
	{
		Names: "golangci-lint", Is: TakesData, About: "--version --help version", Help: "--help", HelpDepth: 1,
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{
			Path: "run|fmt", Switches: "-v --new --fast-only --allow-*", Also: &checkerFlags,
			Values: `-c -D -E --config --disable --enable --enable-only --build-tags --new-from-rev --max-same-issues
				--max-issues-per-linter`,
			Example: "golangci-lint run ./...",
		}}}}},
	},
	{
		Names: "staticcheck", About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Traits: OneDash, Values: "-checks -tags", Example: "staticcheck ./..."}}},
	},
	{
		Names: "gotestsum",
		Routine: &Routine{Uses: []Safe{{
			Traits: OneDash | ReadsOn, Values: "-f -format -junitfile", Also: &goFlags, Example: "gotestsum -f testname -- -race ./...",
		}}},
	},
	{
		Names: "rubocop", Is: TakesData, About: "--version",
		Routine: &Routine{Uses: []Safe{{
			Switches: "-a -A --autocorrect --autocorrect-all --parallel", Values: "--only --except", Also: &checkerFlags,
			Example: "rubocop -a",
		}}},
	},
	{
		Names: "rspec", Is: TakesData,
		Routine: &Routine{Uses: []Safe{{
			Switches: "-b --only-failures", Values: "--tag --seed --order", Patterns: "-e --example", Also: &checkerFlags,
			Example: "rspec spec/user_spec.rb:12",
		}}},
	},
	{
		Names: "phpunit pest phpcs swiftformat ktlint", Is: TakesData, About: "--version",
		Routine: &Routine{Uses: []Safe{{
			Switches: "--lint --testdox --parallel --stop-on-failure", Values: "--testsuite --group", Patterns: "--filter",
			Also:    &checkerFlags,
			Example: "phpunit --filter UserTest",
		}}},
	},
	{
		Names: "phpstan php-cs-fixer", About: "--version",
		Routine: &Routine{Uses: []Safe{{Subcommands: []Safe{{
			Path: "analyse|analyze|fix|check", Switches: "--dry-run", Values: "--level --memory-limit", Also: &checkerFlags,
			Example: "phpstan analyse src",
		}}}}},
	},
	{
		Names: "clang-format", About: "--version --help",
		Routine: &Routine{Uses: []Safe{{Switches: "-i -n --dry-run --Werror", Values: "--style", Example: "clang-format -i main.c"}}},
	},
	{
		Names: "cmake", Is: TakesData, About: "--version --help",
		Routine: &Routine{Uses: []Safe{{
			With: "-B --build", Operands: None, Attached: "-j", Values: "-B -G -S --build --config --parallel",
			Example: "cmake --build build",
		}}},
	},
	{
		Names: "ctest", Is: TakesData,
		Routine: &Routine{Uses: []Safe{{
			Switches: "-V --output-on-failure --rerun-failed", Values: "-j --test-dir", Patterns: "-E -R",
			Example: "ctest --test-dir build",
		}}},
	},
}

var typescript = Routine{Uses: []Safe{{
	Switches: "-b --build --noEmit --pretty --skipLibCheck --incremental --force --declaration --esModuleInterop --listFiles --allowJs",
	Values:   "-p --project --outDir --target --module --moduleResolution --lib --jsx", Also: &checkerFlags, Example: "tsc --noEmit -p .",
}}}

var linter = Routine{Uses: []Safe{{
	Switches: "--fix-dry-run --report-unused-disable-directives --deny-warnings --type-aware",
	Values:   "-c --config --ext --max-warnings --ignore-pattern --tsconfig", Also: &checkerFlags, Example: "eslint src --max-warnings 0",
}}}

var pythonChecker = Routine{Uses: []Safe{{
	Switches: "-q -v --check-only --ignore-missing-imports --show-error-codes --pretty --count --statistics --errors-only",
	Values:   "-l -p --line-length --max-line-length --exclude --select --ignore --disable --profile --python-version", Also: &checkerFlags,
	Example: "mypy --strict src",
}}}
