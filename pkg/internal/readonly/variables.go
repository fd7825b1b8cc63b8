package readonly

import (
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

const (
	declarations = "export declare typeset local readonly"

	// harmlessVariables may be put in a program's environment with any value.
	harmlessVariables = `LC_* LANG LANGUAGE TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE GREP_COLOR GREP_COLORS
		TIME_STYLE BLOCK_SIZE CI DEBIAN_FRONTEND NODE_ENV GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT GH_REPO GH_FORCE_TTY GH_PROMPT_DISABLED
		AWS_PROFILE AWS_REGION AWS_DEFAULT_REGION CLOUDSDK_CORE_PROJECT GOOS GOARCH CGO_ENABLED TF_WORKSPACE TF_IN_AUTOMATION
		PGHOST PGPORT PGUSER PGDATABASE PGCONNECT_TIMEOUT DOCKER_CONTEXT COMPOSE_PROJECT_NAME HOMEBREW_NO_AUTO_UPDATE SYSTEMD_COLORS`

	// routineVariables may be given to a test or a build. None names a program, another machine or an account.
	routineVariables = `LC_* LANG TZ TERM COLUMNS LINES NO_COLOR FORCE_COLOR CLICOLOR CLICOLOR_FORCE CI DEBUG VERBOSE LOG_LEVEL NODE_ENV
		NODE_NO_WARNINGS GOOS GOARCH CGO_ENABLED GOMAXPROCS RUST_BACKTRACE RUST_LOG RUST_TEST_THREADS CARGO_TERM_COLOR PYTHONUNBUFFERED
		PYTHONDONTWRITEBYTECODE PYTHONHASHSEED GIT_OPTIONAL_LOCKS GIT_TERMINAL_PROMPT MISE_PROJECT_ROOT MISE_CONFIG_ROOT npm_package_*`

	// steeringVariables change what runs even when they are only assigned, since
	// the shell reads them itself or they are often exported already. zsh ties path to PATH.
	steeringVariables = `PATH CDPATH FPATH MANPATH CLASSPATH path cdpath fpath module_path *LIBRARY_PATH HOME *_HOME PWD OLDPWD TMPDIR
		IFS ENV SHELL* BASH* ZDOTDIR *NULLCMD PS0 PS1 PS2 PS4 PROMPT* GLOBIGNORE EXECIGNORE POSIXLY_CORRECT HIST* RANDOM OPTIND LD_*
		DYLD_* GCONV_PATH *PAGER *EDITOR VISUAL BROWSER LESS* MANOPT *ASKPASS *_OPTIONS *OPTS *OPT *FLAGS *_CONFIG* *_config_* *_PROXY
		*_proxy GIT_* GH_* SSH_* XDG_* AWS_* AZURE_* CLOUDSDK_* DOCKER_* COMPOSE_* KUBE* HELM_* TF_* GO* CC CXX CGO_* NODE_* NPM_*
		YARN_* PYTHON* PIP_* UV_* VIRTUAL_ENV CONDA_* RUST* CARGO_* RUBY* GEM_* PERL* JAVA_* PG* PSQL* MYSQL_* HOMEBREW_* SYSTEMD_*
		CURL_* WGETRC BAT_* AWK* GZIP TAPE *UNZIP`
)

// vetAssigns checks the variables that a command sets, for itself or for those after it.
func vetAssigns(command *shell.Command, isSafe func(*shell.Command, shell.Assign) bool) error {
	for _, assign := range command.Assigns {
		if err := vetWord(assign.Value); err != nil {
			return err
		}
		splitsInput := assign.Name == "IFS" && command.TypedName() == "read"
		if !splitsInput && !isSafe(command, assign) {
			return fmt.Errorf("setting %.80q may change what a program does", assign.Name)
		}
	}
	return nil
}

func isHarmlessAssign(command *shell.Command, assign shell.Assign) bool {
	name, value := assign.Name, assign.Value
	switch {
	case listed("PAGER GIT_PAGER GH_PAGER AWS_PAGER SYSTEMD_PAGER MANPAGER", name):
		return value.Known && (value.Text == "" || value.Text == "cat")
	case name == "KUBECONFIG":
		return value.Known && isOwnKubeconfig(value.Text)
	}
	staysInShell := command.Program.Text == "" || listed("declare typeset local readonly read mapfile readarray", command.TypedName())
	return matchesAny(harmlessVariables, name) || staysInShell && !matchesAny(steeringVariables, name)
}

// RoutineAssigns reports a variable that a command sets, and that could steer routine work.
func RoutineAssigns(command *shell.Command) error { return vetAssigns(command, isRoutineAssign) }

func isRoutineAssign(command *shell.Command, assign shell.Assign) bool {
	name, value := assign.Name, assign.Value
	switch name {
	case "NODE_OPTIONS":
		return value.Known && !slices.ContainsFunc(strings.Fields(value.Text), func(option string) bool {
			return !matchesAny("--max?old?space?size=* --experimental-vm-modules --no-warnings --no-deprecation", option)
		})
	case "PYTHONPATH":
		return value.Known && !matchesAny("/* *:/* *..*", value.Text)
	case "RAILS_ENV", "RACK_ENV", "MIX_ENV", "APP_ENV":
		return value.Known && value.Text == "test"
	case "GIT_EDITOR", "EDITOR", "GIT_PAGER", "PAGER":
		return value.Known && listed("true cat :", value.Text)
	}
	staysInShell := command.Program.Text == "" || listed("local readonly read mapfile readarray", command.TypedName())
	return matchesAny(routineVariables, name) ||
		staysInShell && !matchesAny(steeringVariables, name) && !isSecretName(name) && !matchesAny("*_ENV *HOST*", name)
}

// vetWord refuses a word whose mere expansion may disclose or run something.
func vetWord(w shell.Word) error {
	for _, name := range w.Variables() {
		if isSecretName(name) {
			return fmt.Errorf("the variable %.80q may hold a secret", name)
		}
	}
	if w.Glob && w.Known && strings.Contains(w.Text, "(") && strings.HasSuffix(w.Text, ")") {
		return fmt.Errorf("the pattern %.80q may end in a qualifier that zsh runs", w.Text)
	}
	return nil
}

// withoutPlainQualifier drops a qualifier of zsh's that only picks and orders a pattern's matches, as in *(.om[1,10]).
func withoutPlainQualifier(w shell.Word) string {
	pattern, qualifier, _ := strings.Cut(w.Text, "(")
	if w.Glob && w.Known && strings.Trim(qualifier, "./@^NDOLomac[],-"+digits) == ")" && strings.HasSuffix(qualifier, ")") {
		return pattern
	}
	return w.Text
}

// testsPresence reports whether the command only asks if its i-th word is empty, as [ -n "$TOKEN" ] does.
func testsPresence(command *shell.Command, i int) bool {
	operands := len(command.Args)
	if command.TypedName() == "[" {
		operands--
	}
	return listed("test [", command.TypedName()) && operands == 2 && i == 1 && listed("-n -z", command.Args[0].Text) &&
		!command.Args[1].Splits && !command.Args[1].Glob
}
