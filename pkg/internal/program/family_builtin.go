package program

// builtinFamily holds the shell's own commands, and the shells.
var builtinFamily = []Program{
	{Names: "true false : seq sleep exit return break continue shift", Reads: &Safe{Traits: Unparsed | PrintsNoFile, Example: "true"}},
	{Names: "test [", Values: "-e -f -s", Reads: &Safe{Traits: Unparsed | PrintsNoFile, Example: "test"}},
	{Names: "[[", Values: "-e -f -s"},
	{Names: "echo expr yes", Reads: &Safe{Traits: Unparsed | NamesOnly, Example: "echo npm publish"}},
	{Names: "wait", Reads: &Safe{Example: "wait"}},
	{
		Names: "printf", Like: "echo", Values: "-v",
		Reads: &Safe{Traits: Unparsed | NamesOnly, Check: PrintfSetsNothing, Example: "printf"},
	},
	{Names: "print", Like: "echo", Is: TakesData, Values: "-f -v -u -C -x -X"},
	{Names: "emulate", Values: "-c -o"},
	{Names: "zmv", Values: "-o -p -P"},
	{
		Names: "cd pushd popd dirs pwd which type whence where",
		Reads: &Safe{Traits: NamesOnly, Switches: "*", Example: "which wipefs sgdisk mkfs.xfs"},
	},
	{
		Names: "command",
		Runs:  &Runs{By: AsBuiltin, Safe: &Safe{Switches: "-p", Example: "command ls -l"}, Example: "command ls -l"},
		Reads: &Safe{Traits: InOrder | NamesOnly, With: "-v -V", Switches: "-p -v -V", Example: "command -v shred wipefs dd"},
	},
	{Names: "read", Values: "-i -t", Reads: &readsIntoVariables},
	{Names: "mapfile readarray", Values: "-O -s -C -c", Reads: &readsIntoVariables},
	{
		Names: "export declare typeset local readonly",
		Reads: &Safe{Traits: NamesOnly, Check: PlainAssignments, Switches: "-a -A -r", Example: "export LANG=C; ls"},
	},
	{Names: "unset", Reads: &Safe{Traits: NamesOnly, Check: PlainVariables, Switches: "-v", Example: "unset"}},
	{Names: "set", Reads: &Safe{Traits: Unparsed | NamesOnly, Check: SetOptions, Example: "set -eu"}},
	{Names: "shopt", Reads: &Safe{Check: ShoptOptions, Switches: "-s -q -u", Example: "shopt"}},
	{Names: "ulimit", Reads: &Safe{Operands: None, Switches: "-a -c -d -f -l -m -n -s -t -u -v -H -S", Example: "ulimit -n"}},
	{Names: "umask alias jobs", Reads: &Safe{Operands: None, Switches: "-l -p -S", Example: "umask"}},
	{
		Names: "bash sh dash", Runs: &shellRuns,
		Reads: &Safe{
			Traits: InOrder, Operands: 1, With: "-n", Check: ScriptOperand, Switches: "-n", Example: "bash -n scripts/deploy.sh",
		},
	},
	{Names: "zsh", Is: TakesData, About: "--version --help", Runs: &shellRuns},
	{Names: "ash ksh mksh csh tcsh", Is: TakesData, Runs: &Runs{By: AsShell, Example: "ash -c 'ls -l'"}},
	{Names: "fish", Is: TakesData, About: "--version --help", Runs: &Runs{By: AsShell, Example: "fish -c 'ls -l'"}},
	{
		Names: "builtin exec", Values: "-a",
		Runs: &Runs{By: AsBuiltin, Safe: &Safe{Switches: "-p", Example: "builtin ls -l"}, Example: "builtin ls -l"},
	},
}

var readsIntoVariables = Safe{
	Traits: NamesOnly, Check: PlainVariables, Switches: "-r -s -t", Values: "-a -d -n -N -p -u", Example: "read",
}

var shellRuns = Runs{
	By: AsShell,
	Safe: &Safe{
		Traits: PrintsNoFile, With: "-c", Check: ShellOptions, Switches: "-c -e -l -u -x --login --noprofile --norc",
		Values: "-o", Example: "bash -c 'ls -l'",
	},
	Example: "bash -c 'ls -l'",
}
