package shell

import (
	"slices"
	"strings"
)

// wrapper describes a program that runs the command in its arguments. Each
// string is a space-separated list.
type wrapper struct {
	// verbs are the subcommands that run a command, if the program has any.
	verbs string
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
	case "nohup", "setsid", "unbuffer", "chronic", "busybox", "toybox", "fakeroot", "torsocks", "eatmydata", "catchsegv", "snip", "winpty", "corepack", "valgrind":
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
	case "rtk":
		return wrapper{}, true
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
		return wrapper{}, true
	case "direnv":
		return wrapper{verbs: "exec", operands: 1}, true
	case "mise", "rtx":
		return wrapper{verbs: "exec x", valued: "-C --cd -c --command -E --env -j --jobs", chdir: "-C --cd", code: "-c --command", dashes: true}, true
	case "nix":
		return wrapper{verbs: "develop shell run"}, true
	case "devbox", "volta", "doppler", "op", "infisical", "railway", "dotenvx", "foreman", "honcho":
		return wrapper{verbs: "run", valued: "-f -e -p -c -s --env --env-file --project --config --service --environment --node --command", code: "--command", dashes: true}, true
	case "dotenv", "env-cmd":
		return wrapper{valued: "-e -f -v -c -p --file --environments", inert: "-p", dashes: true}, true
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

// packageProgram returns the program of a package that is named as npx takes it.
func packageProgram(w Word) Word {
	if !w.Known {
		return w
	}
	name := w.Text
	if i := strings.IndexAny(name[min(1, len(name)):], "@="); i >= 0 {
		name = name[:i+1]
	}
	switch name {
	case "aws-cdk":
		name = "cdk"
	case "awscli":
		name = "aws"
	case "firebase-tools":
		name = "firebase"
	case "netlify-cli", "dotenv-cli", "@railway/cli":
		name = strings.TrimPrefix(name[:len(name)-len("-cli")], "@")
	}
	w.Text = name
	return w
}

// packageBinaries are tools that yarn, pnpm and bun run by name. Any other name
// is more likely a script of the project, which may do anything.
const packageBinaries = "prisma drizzle-kit knex sequelize sequelize-cli typeorm mikro-orm supabase wrangler vercel netlify firebase " +
	"cdk cdktf sst serverless sls pulumi rimraf del-cli shx dotenv dotenvx env-cmd cross-env node tsx ts-node"

func (f *frame) packageManager(c *Command) {
	w := wrapper{
		valued: GlobalFlags(c.Name) + " -w -p --package", chdir: "-C --dir --cwd", packages: true,
		verbs: "exec dlx x",
	}
	switch c.Name {
	case "npm":
		w.valued, w.code = w.valued+" -c --call", "-c --call"
	case "pnpm":
		w.valued = GlobalFlags(c.Name) + " --package"
	}
	o := ParseLeading(c.Args, w.valued)
	switch {
	case o.Is(w.verbs):
		w.joins = c.Name == "pnpm" && (o.Has("-c --shell-mode") || In(o.Operand(1), "-c --shell-mode"))
	case c.Name == "npm":
		return
	case o.Is("run", packageBinaries):
		w.verbs = "run"
	case o.Is(packageBinaries):
		w.verbs = ""
	case c.Name == "yarn" && o.Is("workspace") && In(o.Operand(2), packageBinaries):
		w.verbs, w.operands = "workspace", 1
	case c.Name == "bun":
		f.interpreter(c)
		return
	default:
		return
	}
	f.unwrap(c, w)
}

// commandFlag follows the programs that give a shell the value of a flag.
func (f *frame) commandFlag(c *Command) {
	flags := "-c --command --run --session-command"
	o := Parse(c.Args, flags+" -s --shell -u --user -g --group -G")
	code, ok := o.Value(flags)
	own := slices.DeleteFunc(slices.Clone(c.Args), func(w Word) bool { return ok && w.Text == code.Text })
	if c.Name == "entr" {
		f.unwrap(c, wrapper{joins: ParseLeading(c.Args, "").Has("-s")})
		return
	}
	if !ok && c.Name == "runuser" && o.Has("-u --user") {
		f.unwrap(c, wrapper{valued: "-u --user -g --group -G"})
		return
	}
	inner := f.wrappedBy(c, own)
	if In(c.Name, "su runuser") {
		if inner.forget(); o.Has("-l --login") || o.Operand(0) == "-" {
			inner.moveTo("")
		}
	}
	switch {
	case ok:
		inner.runShell(code)
	case c.Name == "sg" && len(o.Operands) == 2:
		inner.runShell(o.Operands[1])
	case In(c.Name, "su runuser"):
		inner.runInputOf(c)
	}
}

// git follows the shell code that git is given. git is listed too, since all
// of these do work of their own.
func (f *frame) git(c *Command) {
	global := ParseLeading(c.Args, GlobalFlags("git"))
	var codes, words []Word
	for _, setting := range global.Values("-c") {
		if alias, ok := setting.CutPrefix("alias." + global.Operand(0) + "="); ok {
			code, isShell := alias.CutPrefix("!")
			if !isShell {
				code = Join([]Word{Lit("git"), alias}, " ")
			}
			codes = append(codes, Join([]Word{code, quoted(global.From(1))}, " "))
		}
	}
	switch global.Operand(0) {
	case "submodule":
		if o := ParseLeading(global.From(1), ""); o.Is("foreach") {
			if words = ParseLeading(o.From(1), "").Operands; len(words) > 0 {
				codes, words = append(codes, Join([]Word{words[0], quoted(words[1:])}, " ")), nil
			}
		}
	case "rebase":
		codes = append(codes, Parse(global.From(1), "-x --exec --onto -s -X").Values("-x --exec")...)
	case "bisect":
		if global.Operand(1) == "run" {
			words = global.From(2)
		}
	}
	if len(codes) == 0 && len(words) == 0 {
		return
	}
	f.list(c)
	inner := f.through(c, len(c.Args))
	for _, dir := range global.Values("-C") {
		inner.enter(dir)
	}
	if global.Is("submodule") {
		inner.moveTo("")
	}
	for _, code := range codes {
		inner.runShell(code)
	}
	inner.run(words)
}
