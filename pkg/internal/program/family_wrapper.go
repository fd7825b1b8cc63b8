package program

// wrapperFamily holds the programs whose main job is to run another command.
var wrapperFamily = []Program{
	{
		Names: "nohup unbuffer chronic busybox toybox fakeroot torsocks eatmydata catchsegv winpty valgrind",
		Runs:  &Runs{Example: "nohup ls -l"},
	},
	{Names: "setsid", Runs: &Runs{Safe: &Safe{Switches: "-p", Example: "setsid ls -l"}, Example: "setsid ls -l"}},
	{
		Names: "sudo", Is: TakesData,
		Runs: &Runs{
			Shell: "-s -i --shell --login", Forgets: Always, Keeps: "-E --preserve-env",
			Assigns: true, Chdir: "-D --chdir", Inert: "-l -e -v -V -K --list --edit --validate",
			Values: `-u -g -h -p -C -D -R -T -U -r -t --user --group --host --prompt --chdir --chroot --close-from --role
				--type --other-user --command-timeout`,
			Example: "sudo ls -l",
		},
	},
	{Names: "pkexec run0", Runs: &Runs{Values: "-u --user", Example: "pkexec ls -l"}},
	{Names: "doas", Runs: &Runs{Shell: "-s", Forgets: Always, Inert: "-C", Values: "-u -C --user", Example: "doas ls -l"}},
	{Names: "gosu su-exec setuidgid repeat", Runs: &Runs{Operands: 1, Example: "gosu app ls -l"}},
	{
		Names: "env", Is: TakesData, Values: "-u --unset", About: "--version --help",
		Runs: &Runs{
			Path: "-", Bare: true, Forgets: "-i -u --ignore-environment --unset",
			Assigns: true, Chdir: "-C --chdir", Values: "-C -S -P -a --chdir --split-string --argv0",
			Safe:    &Safe{Traits: NamesOnly, Check: KeepsPath, Values: "-u --unset", Example: "env ls -l"},
			Example: "env ls -l",
		},
	},
	{
		Names: "timeout gtimeout", About: "--version --help",
		Runs: &Runs{
			Operands: 1, Values: "-s -k --signal --kill-after",
			Safe: &Safe{
				Switches: "-v --foreground --preserve-status", Values: "-k -s --kill-after --signal", Example: "timeout 5 ls -l",
			},
			Example: "timeout 5 ls -l",
		},
	},
	{
		Names: "time", Is: TakesData,
		Runs: &Runs{
			Values:  "-f -o --format --output",
			Safe:    &Safe{Switches: "-l -p -v --verbose --portability", Values: "-f --format", Example: "/usr/bin/time ls -l"},
			Example: "/usr/bin/time ls -l",
		},
	},
	{
		Names: "nice",
		Runs: &Runs{
			Values:  "-n --adjustment",
			Safe:    &Safe{Switches: "-NUM", Values: "-n --adjustment", Example: "nice ls -l"},
			Example: "nice ls -l",
		},
	},
	{
		Names: "ionice",
		Runs: &Runs{
			Inert: "-p -P -u --pid", Values: "-c -n --class --classdata",
			Safe:    &Safe{Switches: "-t", Values: "-c -n", Example: "ionice ls -l"},
			Example: "ionice ls -l",
		},
	},
	{Names: "taskset chrt", Runs: &Runs{Inert: "-p --pid", Operands: 1, Example: "taskset 1 ls -l"}},
	{
		Names: "stdbuf",
		Runs: &Runs{
			Values:  "-i -o -e --input --output --error",
			Safe:    &Safe{Values: "-e -i -o", Example: "stdbuf ls -l"},
			Example: "stdbuf ls -l",
		},
	},
	{Names: "strace ltrace", Runs: &Runs{Values: "-e -o -p -s -u -E -P -a -I -b -S -X", Example: "strace ls -l"}},
	{Names: "proxychains proxychains4", Runs: &Runs{Values: "-f", Example: "proxychains ls -l"}},
	{Names: "xvfb-run", Runs: &Runs{Values: "-n -s -e -f -p -w --server-num --server-args", Example: "xvfb-run ls -l"}},
	{
		Names: "systemd-run",
		Runs: &Runs{
			Chdir:   "--working-directory",
			Values:  "-u -p -E --unit --property --setenv --uid --gid --slice --working-directory --on-calendar --on-active",
			Example: "systemd-run ls -l",
		},
	},
	{Names: "unshare nsenter setpriv", Runs: &Runs{Values: "-t --target -S -G --reuid --regid", Example: "unshare ls -l"}},
	{Names: "chroot", Runs: &Runs{Operands: 1, Values: "--userspec --groups", Example: "chroot /mnt ls -l"}},
	{
		Names: "watch", Is: TakesData,
		Runs: &Runs{
			Joins: true, Values: "-n -q --interval --equexit",
			Safe:    &Safe{Switches: "-d -t -x --differences --no-title --exec", Values: "-n --interval", Example: "watch ls -l"},
			Example: "watch ls -l",
		},
	},
	{
		Names: "flock",
		Runs: &Runs{
			Code: "-c --command", Operands: 1, Values: "-w -E -c --wait --timeout --conflict-exit-code --command",
			Example: "flock /tmp/lock ls -l",
		},
	},
	{
		Names: "rtk",
		Runs: &Runs{Path: "proxy|err|test|summary", Bare: true,
			Own: "init gain config discover", Safe: &Safe{Switches: "-p", Example: "rtk ls -l"}, Example: "rtk ls -l"},
	},
	{Names: "snip", Runs: &Runs{Path: "proxy|run", Bare: true, Own: "init gain config discover", Example: "snip ls -l"}},
	{Names: "entr", Runs: &Runs{Joins: true, Example: "entr ls -l"}},
	{
		Names: "watchexec",
		Runs: &Runs{
			Joins: true, Values: "-e -w -i -f -s -d --exts --watch --ignore --filter --signal --debounce",
			Example: "watchexec ls -l",
		},
	},
	{
		Names: "direnv", About: "--version --help",
		Runs:    &Runs{Operands: 1, Path: "exec", Example: "direnv exec . ls -l"},
		Reads:   &Safe{Subcommands: []Safe{{Path: "status|version", Operands: None, Example: "direnv status"}}},
		Secrets: []Harm{{Path: "export|dump", Example: "direnv export"}},
	},
	{Names: "devbox foreman honcho", Runs: &environmentRun},
	{Names: "script", Runs: &Runs{Code: "-c --command", Operands: 1, Values: "-t -T", Example: "script -c 'ls -l'"}},
	{
		Names: "hyperfine",
		Runs: &Runs{
			By: InOperands, Code: "-p --prepare -s --setup -c --cleanup",
			Values: "-w --warmup -r --runs -m -M -n --command-name --export-json --export-markdown", Example: "hyperfine 'ls -l'",
		},
	},
	{
		Names: "xargs gxargs", Is: Converter | TakesData,
		Syntax: &Syntax{Attached: "-e -i -l"},
		About:  "--version --help",
		Runs: &Runs{
			By:     AsXargs,
			Values: "-a -d -E -I -J -L -n -P -R -S -s --arg-file --delimiter --max-args --max-procs --max-chars --process-slot-var",
			Safe: &Safe{
				Check: WholeLines, Switches: "-0 -r -t -x --null --no-run-if-empty --verbose --replace",
				Values: "-a -d -E -I -J -L -n -P -s --arg-file --delimiter --max-args --max-lines --max-procs", Attached: "-i -l",
				Example: "xargs -r echo",
			},
			Example: "xargs ls -l",
		},
	},
	{
		Names: "parallel", Is: TakesData,
		Runs: &Runs{
			By: AsParallel,
			Values: `-j -P -n -N -L -a -I -d -S -C --jobs --max-args --arg-file --delimiter --sshlogin --colsep --joblog --results
				--timeout --delay --retries --halt --workdir --tagstring --env --load --memfree --block --tmpdir`,
			Example: "parallel ls -l ::: src",
		},
	},
}

// environmentRun is the run subcommand of the tools that give a command an environment.
var environmentRun = Runs{
	Code: "--command", Dashes: true,
	Values: "-f -e -p -c -s --env --env-file --project --config --service --environment --node --command", Path: "run",
	Example: "devbox run -- ls -l",
}
