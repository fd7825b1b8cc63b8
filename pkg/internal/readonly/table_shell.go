package readonly

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// builtinTools are the shell's own commands. The variables that they set are judged with every other assignment.
var builtinTools = []tool{
	{names: "test [ true false : seq sleep exit return break continue shift", traits: unparsed | printsNoFile},
	{names: "echo expr yes", traits: unparsed | namesOnly},
	{names: "wait"},
	{names: "printf", traits: unparsed | namesOnly, vet: vetPrintf},
	{names: "cd pushd popd dirs pwd which type", traits: namesOnly, flags: "*"},
	{names: "command", traits: namesOnly | inOrder, needs: "-v -V", flags: "-pvV"},
	{names: "read mapfile readarray", traits: namesOnly, flags: "-rst -adnNpu=", vet: vetVariableNames},
	{names: declarations, traits: namesOnly, flags: "-aAr", vet: vetDeclaration},
	{names: "unset", traits: namesOnly, flags: "-v", vet: vetVariableNames},
	{names: "set", traits: unparsed | namesOnly, vet: vetSet},
	{names: "shopt", flags: "-squ", vet: vetShopt},
	{names: "ulimit", operands: none, flags: "-acdflmnstuvHS"},
	{names: "umask alias jobs", operands: none, flags: "-lpS"},
	{names: "bash sh dash", traits: inOrder, operands: 1, needs: "-n", flags: "-n", vet: vetScriptName},
}

const (
	execFlags    = "-it -uw= --interactive --tty --user= --workdir= "
	kubectlExec  = kubectlFlags + "-itq -c= --stdin --tty --quiet --container="
	composeExec  = execFlags + "-T --no-TTY --no-tty --index="
	shellOptions = "errexit nounset pipefail xtrace noglob nullglob globstar nocaseglob nocasematch failglob"
)

// wrapperTools run another command, which has its own proof, and do nothing else with these flags.
var wrapperTools = []tool{
	{names: "command builtin exec setsid rtk", flags: "-p"},
	{names: "env", traits: namesOnly, flags: "-u= --unset=", vet: vetEnv},
	{names: "time", flags: "-lpv -f= --verbose --portability --format="},
	{names: "timeout gtimeout", flags: "-v -ks= --foreground --preserve-status --kill-after= --signal="},
	{names: "nice", flags: "-# -n= --adjustment="},
	{names: "ionice", flags: "-t -cn="},
	{names: "stdbuf", flags: "-eio="},
	{names: "watch", flags: "-dtx -n= --differences --no-title --exec --interval="},
	{names: "xargs gxargs", flags: `-0rtx -adEIJLnPs= -il? --null --no-run-if-empty --verbose --replace --arg-file= --delimiter= --max-args=
		--max-lines= --max-procs=`, vet: vetXargs},
	{names: "find gfind fd fdfind", traits: unparsed | printsNoFile}, // each is a command of the line as well
	{names: "sh bash dash zsh", traits: printsNoFile, needs: "-c", flags: "-celux -o= --login --noprofile --norc", vet: vetShellOptions},
	{names: "python python3", operands: none, flags: "-m"},
	{names: "ssh", traits: printsNoFile | sends, operands: 1, flags: "-46CnqtTvx -iJlop=", vet: vetSSH},
	{names: "docker podman nerdctl", flags: "--context=", subs: []tool{
		{names: "exec, container exec", flags: execFlags},
		{names: "compose", flags: composeFlags, subs: []tool{{names: "exec", flags: composeExec}}},
	}},
	{names: "docker-compose podman-compose", flags: composeFlags, subs: []tool{{names: "exec", flags: composeExec}}},
	{names: "kubectl oc", traits: printsNoFile, flags: kubectlFlags, options: vetKubeconfig, vet: vetKubeconfig, subs: []tool{{names: "exec", flags: kubectlExec}}},
}

// passesOn reports whether what follows a wrapper is the program of that name.
// After python -m it is a module, and after rtk it may be a subcommand such as test.
func passesOn(wrapper, wrapped *shell.Command) bool {
	switch unversioned(wrapper.Name) {
	case "python", "python3":
		return listed("pip json.tool", wrapped.Program.Text)
	case "rtk": // its grep may be ripgrep, which has flags that run programs
		return listed("ls tree git gh rg wc find diff cargo docker kubectl curl", wrapped.Program.Text) ||
			wrapped.Program.Text == "grep" && !shell.Parse(wrapped.Args, "").Has("--pre --hostname-bin") && !slices.ContainsFunc(wrapped.Args, shell.Word.MayBeFlag)
	}
	return true
}

// vetPrintf refuses a first word that could be -v, which sets a variable.
func vetPrintf(c *call) error {
	switch {
	case len(c.args) == 0:
	case !c.args[0].known && !c.args[0].plain:
		return errMayBeFlag(c.args[0])
	case strings.HasPrefix(c.args[0].text, "-v"):
		return errUnsafeFlag("-v")
	}
	return nil
}

func vetVariableNames(c *call) error {
	for _, name := range append(c.values("-a"), c.operands...) {
		if !name.known || leadingName(name.text) != name.text || matchesAny(steeringVariables, name.text) {
			return fmt.Errorf("sets %.80q, which may change what a program does", name.text)
		}
	}
	return nil
}

// vetDeclaration requires NAME=value: with no operand these builtins print every variable.
func vetDeclaration(c *call) error {
	if len(c.operands) == 0 {
		return errors.New("prints the environment")
	}
	for _, a := range c.operands {
		name := leadingName(a.text)
		if name == "" || !strings.HasPrefix(a.text[len(name):], "=") && (c.name != "local" || name != a.text) {
			return fmt.Errorf("is given %.80q, which is not a plain assignment", a.text)
		}
	}
	return nil
}

func vetSet(c *call) error {
	if len(c.args) == 0 {
		return errors.New("prints the environment")
	}
	for _, a := range c.args {
		if !a.known || !listed(shellOptions, a.text) && (strings.IndexAny(a.text, "-+") != 0 || strings.Trim(a.text[1:], "efoux") != "") {
			return errUnsafeFlag(a.text)
		}
	}
	return nil
}

func vetShopt(c *call) error        { return vetOptionNames(c.operands) }
func vetShellOptions(c *call) error { return vetOptionNames(c.values("-o")) }

func vetOptionNames(options []arg) error {
	for _, option := range options {
		if !option.known || !listed(shellOptions, option.text) {
			return errUnsafeFlag(option.text)
		}
	}
	return nil
}

// vetScriptName refuses +n, which would undo the -n of a syntax check.
func vetScriptName(c *call) error {
	if len(c.operands) == 0 || strings.HasPrefix(c.operands[0].text, "+") {
		return errUnknownProgram
	}
	return nil
}

// vetEnv checks what is unset: with no PATH, a program may be found in the working directory.
func vetEnv(c *call) error {
	for _, name := range c.values("-u --unset") {
		if !name.known || name.text == "PATH" {
			return fmt.Errorf("unsets %.80q, which may change what runs", name.text)
		}
	}
	return nil
}

// vetXargs accepts only the delimiters that leave lines whole.
func vetXargs(c *call) error {
	for _, delimiter := range c.values("-d --delimiter") {
		if delimiter.text != "\n" && !listed(`\n \0`, delimiter.text) {
			return fmt.Errorf("cuts its input at %.80q", delimiter.text)
		}
	}
	return nil
}

func vetSSH(c *call) error {
	const harmless = `batchmode connecttimeout connectionattempts serveraliveinterval serveralivecountmax stricthostkeychecking loglevel port user
		identityfile identitiesonly passwordauthentication preferredauthentications requesttty`
	for _, option := range c.values("-o") {
		text := strings.ToLower(option.text)
		if !listed(harmless, leadingName(text)) && text != "userknownhostsfile=/dev/null" {
			return fmt.Errorf("has the option %.80q, which is not known to be safe", option.text)
		}
	}
	for _, host := range append(c.values("-J"), c.operands...) {
		if strings.Trim(host.text, nameBytes+"-.@:,/[]") != "" { // a ProxyCommand would put it in a shell
			return fmt.Errorf("is given %.80q, which is not a host's name", host.text)
		}
	}
	return nil
}
