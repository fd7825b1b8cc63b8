package program

// pythonFamily holds the runtimes, package managers and tools of Python.
var pythonFamily = []Program{
	{
		Names: "pip pip3", Is: TakesData, About: "-V", Help: "--help", HelpDepth: 1,
		Reads: &Safe{
			Traits: PrintsNoFile,
			Subcommands: []Safe{
				{
					Path: "list|show|freeze|check|inspect, index versions, cache dir|info|list", Also: &pipFlags,
					Example: "pip show requests",
				},
			},
		},
		Routine: &Routine{
			Manifests: "requirements*.txt constraints*.txt",
			Uses: []Safe{
				{Subcommands: []Safe{{
					Path: "install", Does: Installs, Operands: None, Check: ListedInProject, With: "-r", Switches: "-q --quiet",
					Values:  "-r",
					Example: ".venv/bin/pip install -r requirements.txt",
				}}},
			},
		},
	},
	{
		Names: "json.tool", Is: Printer,
		Reads: &Safe{
			Operands: 1, Switches: "--sort-keys --compact --json-lines --no-ensure-ascii --tab", Values: "--indent",
			Example: "json.tool",
		},
	},
	{
		Names: "uv", Is: TakesData, About: "-V", Help: "--help", HelpDepth: 1,
		Runs: &Runs{Path: "run, tool run", Values: uvValues, Chdir: "--directory", Example: "uv run ls -l"},
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path: "pip list|show|freeze|check|tree", Switches: "--system --invert", Values: "--depth --package",
					Also: &pipFlags, Example: "uv pip list",
				},
				{
					Path: "tree", With: "--frozen", Switches: "--frozen --outdated --invert --no-dev", Values: "--depth --package",
					Example: "uv tree --frozen",
				},
				{
					Path:     "python list|find|dir, tool list|dir, cache dir, self version",
					Switches: "--only-installed --all-versions", Example: "uv python list",
				},
			},
		},
		Routine: &Routine{
			Manifests: "pyproject.toml uv.lock uv.toml",
			Wraps:     []Safe{{Subcommands: []Safe{{Path: "run", Operands: None, Also: &uvFlags, Example: "uv run pytest"}}}},
			Uses: []Safe{
				{Subcommands: []Safe{{Path: "sync", Does: Installs, Operands: None, Also: &uvFlags, Example: "uv sync --frozen"}}},
			},
		},
		Secrets: []Harm{{Path: "auth token", Example: "uv auth token"}},
	},
	{
		Names: "poetry", About: "-V", Help: "--help", HelpDepth: 1, Runs: &projectRun,
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path:     "show|check, env info|list",
					Switches: "-l -o -p -t --tree --outdated --latest --top-level --why --lock --path", Values: "--only",
					Example: "poetry show --tree",
				},
				{Path: "version", Operands: None, Switches: "-s --short", Example: "poetry version"},
			},
		},
		Routine: &Routine{
			Manifests: "pyproject.toml poetry.lock poetry.toml",
			Wraps:     []Safe{{Subcommands: []Safe{{Path: "run", Operands: None, Example: "poetry run pytest"}}}},
			Uses: []Safe{
				{Subcommands: []Safe{{Path: "install", Does: Installs, Operands: None, Switches: "--no-*", Example: "poetry install"}}},
			},
		},
		Ordinary: "env|remove|source|self",
		Files:    &Files{Secret: "pypoetry/auth.toml"},
	},
	{
		Names: "pipx", Is: TakesData,
		Runs:  &Runs{Fetches: true, Values: "--spec --python --pip-args", Path: "run", Example: "pipx run ls -l"},
		Reads: &Safe{Subcommands: []Safe{{Path: "list", Switches: "--short --json", Example: "pipx list"}}},
	},
	{
		Names: "conda mamba micromamba",
		Runs:  &Runs{Chdir: "--cwd", Values: "-n --name -p --prefix --cwd", Path: "run", Example: "conda run ls -l"},
		Reads: &Safe{
			Each: &Flags{Switches: "-e --json --envs --export", Values: "-n -p --name"},
			Subcommands: []Safe{
				{Path: "list|info|search, env list", Example: "conda env list"},
				{
					Path: "env export, export", Operands: None, Switches: "--from-history --no-builds",
					Example: "conda env export",
				},
			},
		},
		Ordinary: "remove|clean|uninstall, env remove",
	},
	{Names: "uvx", About: "--version --help", Runs: &Runs{Values: uvValues, Chdir: "--directory", Fetches: true, Example: "uvx ls -l"}},
	{Names: "pipenv pdm hatch", About: "--version --help", Runs: &projectRun, Ordinary: "env|remove|venv"},
	{Names: "rye pixi", Runs: &projectRun},
	{
		Names: "python python3", Is: TakesData, Values: pythonValues, About: "--version --help -V",
		Runs: &Runs{
			Safe:    &Safe{Operands: None, Switches: "-m", Example: "python -m pip list"},
			Example: `python -c 'import os; os.system("ls -l")'`,
		},
		Interprets: &python,
		Routine:    &Routine{Wraps: []Safe{{Operands: None, With: "-m", Switches: "-m -B -u", Example: "python -m pytest"}}},
	},
	{Names: "pypy ipython py", Values: pythonValues, Interprets: &python},
	{Names: "tox", Is: TakesData, About: "--version"},
	{Names: "streamlit", Files: &Files{Secret: ".streamlit/secrets.toml"}},
}

var pipFlags = Flags{
	Switches: `-e -f -o -u -v --outdated --uptodate --editable --user --local --not-required --files --verbose --all
		--exclude-editable --pre --disable-pip-version-check --no-color`,
	Values: "--format --exclude",
}

// uvFlags leaves out --with, --script and the indexes, which bring in other code.
var uvFlags = Flags{
	Switches: "-q --quiet --frozen --locked --offline --no-sync --dev --no-dev --all-extras --all-groups --all-packages",
	Values:   "--extra --group --package",
}

const pythonValues = "-c -m -W -X"

var python = Interpreter{Language: "python", Code: "-c"}

// projectRun is the run subcommand of the managers of Python projects.
var projectRun = Runs{
	Chdir: "-C --directory", Values: "-C --directory -P --project -e --environment", Path: "run",
	Example: "poetry run ls -l",
}

const uvValues = `--with -w --with-requirements --with-editable --python -p --project --directory --package --extra --group
	--only-group --no-group --env-file --from --index --index-url --default-index --extra-index-url --config-file
	--cache-dir --color`
