package shell

import "slices"

// wrapper describes a program that runs the command in its arguments. Each
// string is a space-separated list.
type wrapper struct {
	// verbs are the subcommands that run a command, if the program has any.
	verbs string
	// own are the subcommands that run none, if all others do.
	own string
	// valued are the flags that take a value.
	valued string
	// operands is how many of its own come before the command.
	operands int
	// chdir gives the directory, code gives shell code in place of the command,
	// and inert says that no command is run.
	chdir, code, inert string
	// dashes says that everything before a "--" is the wrapper's own.
	dashes bool
	// assigns says that NAME=value words may come before the command.
	assigns bool
	// joins says that the words are joined and given to a shell.
	joins bool
	// packages says that the program may be named with a version, as in prisma@5.
	packages bool
}

const uvFlags = "--with -w --with-requirements --with-editable --python -p --project --directory --package --extra --group --only-group " +
	"--no-group --env-file --from --index --index-url --default-index --extra-index-url --config-file --cache-dir --color"

func wrapperNamed(name string) (wrapper, bool) {
	switch name {
	case "nohup", "setsid", "unbuffer", "chronic", "busybox", "toybox", "fakeroot", "torsocks", "eatmydata", "catchsegv", "winpty", "valgrind":
		return wrapper{}, true
	case "sudo":
		return wrapper{
			valued: "-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot --close-from --role --type --other-user --command-timeout",
			chdir:  "-D --chdir", inert: "-l -e -v -V -K --list --edit --validate", assigns: true,
		}, true
	case "doas", "pkexec", "run0":
		return wrapper{valued: "-u -C --user", inert: "-C"}, true
	case "gosu", "su-exec", "setuidgid":
		return wrapper{operands: 1}, true
	case "env", "genv", "cross-env":
		return wrapper{valued: "-u -C -S -P -a --unset --chdir --split-string --argv0", chdir: "-C --chdir", assigns: true}, true
	case "timeout", "gtimeout":
		return wrapper{valued: "-s -k --signal --kill-after", operands: 1}, true
	case "time", "gtime":
		return wrapper{valued: "-f -o --format --output"}, true
	case "nice":
		return wrapper{valued: "-n --adjustment"}, true
	case "ionice":
		return wrapper{valued: "-c -n --class --classdata", inert: "-p -P -u --pid"}, true
	case "taskset", "chrt":
		return wrapper{operands: 1, inert: "-p --pid"}, true
	case "stdbuf":
		return wrapper{valued: "-i -o -e --input --output --error"}, true
	case "caffeinate":
		return wrapper{valued: "-t -w"}, true
	case "arch":
		return wrapper{valued: "-e -d"}, true
	case "strace", "ltrace":
		return wrapper{valued: "-e -o -p -s -u -E -P -a -I -b -S -X"}, true
	case "proxychains", "proxychains4":
		return wrapper{valued: "-f"}, true
	case "sshpass":
		return wrapper{valued: "-p -f -d -P"}, true
	case "xvfb-run":
		return wrapper{valued: "-n -s -e -f -p -w --server-num --server-args"}, true
	case "systemd-run":
		return wrapper{valued: "-u -p -E --unit --property --setenv --uid --gid --slice --working-directory --on-calendar --on-active", chdir: "--working-directory"}, true
	case "unshare", "nsenter", "setpriv":
		return wrapper{valued: "-t --target -S -G --reuid --regid"}, true
	case "chroot":
		return wrapper{valued: "--userspec --groups", operands: 1}, true
	case "watch":
		return wrapper{valued: "-n -q --interval --equexit", joins: true}, true
	case "flock":
		return wrapper{valued: "-w -E -c --wait --timeout --conflict-exit-code --command", operands: 1, code: "-c --command"}, true
	case "repeat":
		return wrapper{operands: 1}, true
	case "rtk", "snip":
		return wrapper{own: "init gain config discover"}, true
	case "corepack":
		return wrapper{own: "enable disable prepare install use up pack cache"}, true
	case "entr":
		return wrapper{joins: true}, true
	case "watchexec":
		return wrapper{valued: "-e -w -i -f -s -d --exts --watch --ignore --filter --signal --debounce", joins: true}, true
	case "npx", "pnpx", "bunx":
		return wrapper{valued: "-p --package -c --call -w --workspace --registry --prefix", code: "-c --call", packages: true}, true
	case "uv":
		return wrapper{verbs: "run", valued: uvFlags, chdir: "--directory"}, true
	case "uvx":
		return wrapper{valued: uvFlags, chdir: "--directory", packages: true}, true
	case "pipx":
		return wrapper{verbs: "run", valued: "--spec --python --pip-args", packages: true}, true
	case "poetry", "pipenv", "pdm", "hatch", "rye", "pixi":
		return wrapper{verbs: "run", valued: "-C --directory -P --project -e --environment", chdir: "-C --directory"}, true
	case "conda", "mamba", "micromamba":
		return wrapper{verbs: "run", valued: "-n --name -p --prefix --cwd", chdir: "--cwd"}, true
	case "bundle", "bundler", "rbenv", "pyenv", "nodenv", "asdf", "composer", "cabal", "stack", "opam", "fnm":
		return wrapper{verbs: "exec", valued: "--gemfile --using"}, true
	case "spring":
		return wrapper{own: "start stop status binstub server"}, true
	case "direnv":
		return wrapper{verbs: "exec", operands: 1}, true
	case "mise", "rtx":
		return wrapper{verbs: "exec x", valued: "-C --cd -c --command -E --env -j --jobs", chdir: "-C --cd", code: "-c --command", dashes: true}, true
	case "nix":
		return wrapper{verbs: "develop shell run"}, true
	case "devbox", "volta", "doppler", "op", "infisical", "railway", "dotenvx", "foreman", "honcho":
		return wrapper{verbs: "run", valued: "-f -e -p -c -s --env --env-file --project --config --service --environment --node --command", code: "--command", dashes: true}, true
	case "dotenv", "env-cmd":
		return wrapper{valued: "-e -f -v -c -p --file --environments", inert: "-p", own: "get list set unset", dashes: true}, true
	case "aws-vault", "chamber":
		return wrapper{verbs: "exec", valued: "-d --duration --region", operands: 1, dashes: true}, true
	}
	return wrapper{}, false
}

func (f *frame) wrapper(c *Command) {
	w, _ := wrapperNamed(c.Name)
	f.unwrap(c, w)
}

func (f *frame) unwrap(c *Command, w wrapper) {
	o, ok := w.parse(c)
	if !ok {
		return
	}
	words := o.Operands
	inner := f.before(c, words)
	if dir, ok := o.Value(w.chdir); ok {
		inner.enter(dir)
	}
	switch c.Name {
	case "sudo", "doas":
		if !o.Has("-E --preserve-env") {
			inner.forget()
		}
		if len(words) == 0 && o.Has("-s -i --shell --login") {
			inner.runInputOf(c)
		}
	case "env", "genv":
		if o.Has("-i -u --ignore-environment --unset") {
			inner.forget()
		}
		if text, ok := o.Value("-S --split-string"); ok {
			f.doubt("env splits a string by rules of its own")
			inner.runShell(Join([]Word{Lit("env"), text, quoted(words)}, " "))
			return
		}
	case "uv":
		if o.Has("-m --module") {
			words = extend(f.analysis, []Word{Lit("python"), Lit("-m")}, words...)
		}
	case "rtk":
		if len(words) > 0 && words[0].Text == "read" {
			words = extend(f.analysis, []Word{Lit("cat")}, words[1:]...)
		}
	}
	if w.assigns {
		rest := inner.setEnv(words)
		inner.wrappers[len(inner.wrappers)-1].Args = slices.Clip(c.Args[:len(c.Args)-len(rest)])
		if slices.ContainsFunc(words[:len(words)-len(rest)], func(w Word) bool { return w.Splits }) {
			f.doubt("an argument of " + c.Name + " may be several")
		}
		words = rest
	}
	code, hasCode := o.Value(w.code)
	switch {
	case hasCode:
		inner.runShell(code)
	case len(words) == 0:
	case w.joins && !o.Has("-x --exec"):
		inner.runShell(f.joined(words))
	case w.packages:
		inner.run(extend(f.analysis, []Word{packageProgram(words[0])}, words[1:]...))
	default:
		inner.run(words)
	}
}

// parse returns the wrapper's flags, with the wrapped command as the operands.
func (w wrapper) parse(c *Command) (Options, bool) {
	o := ParseLeading(c.Args, w.valued)
	// skip drops the wrapper's own operands, after which its flags may go on.
	skip := func(n int) {
		more := ParseLeading(o.From(n), w.valued)
		o.Flags, o.Operands = append(o.Flags, more.Flags...), more.Operands
	}
	switch {
	case c.Name == "uv" && o.Is("tool", "run"):
		skip(2)
	case c.Name == "rtk" && o.Is("proxy err test summary"), c.Name == "snip" && o.Is("proxy run"), c.Name == "dotenv" && o.Is("run"), c.Name == "env" && o.Operand(0) == "-":
		skip(1)
	case o.Is(w.own):
		return o, false
	case w.verbs == "":
	case o.Is(w.verbs):
		skip(1)
	default:
		return o, false
	}
	dashes := -1
	if w.dashes {
		dashes = slices.IndexFunc(c.Args, func(arg Word) bool { return arg.Text == "--" })
	}
	switch {
	case c.Name == "nix":
		i := slices.IndexFunc(c.Args, func(arg Word) bool { return In(arg.Text, "-c --command") })
		o.Operands = c.Args[i+1:]
		return o, i >= 0
	case dashes >= 0:
		o.Operands = c.Args[dashes+1:]
	case w.operands > 0:
		skip(w.operands)
	}
	return o, !o.Has(w.inert) && !o.Has("--help --version")
}
