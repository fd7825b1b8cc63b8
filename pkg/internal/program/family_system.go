package program

// systemFamily holds the programs that report on the machine or manage it.
var systemFamily = []Program{
	{
		Names: `whoami id groups logname uname uptime free nproc lsb_release locale tty getconf w who users last whereis
			whatis apropos pgrep pidof pstree pwdx lsblk lscpu lsmem lsmod lsusb lsns lslocks lsipc ipcs findmnt modinfo iostat vmstat
			mpstat netstat systemd-detect-virt systemd-cgls getenforce sestatus dpkg-query sw_vers vm_stat system_profiler ioreg`,
		Reads: &Safe{Traits: PrintsNoFile, Switches: "*", Example: "pgrep -af 'node .*vite'"},
	},
	{Names: "arch", Runs: &Runs{Values: "-e -d", Example: "arch ls -l"}, Reads: &Safe{Operands: None, Example: "arch"}},
	{
		Names: "pmap",
		Reads: &Safe{Traits: PrintsNoFile, Switches: "-d -p -q -x -X --device --extended --quiet --show-path", Example: "pmap -x 1"},
	},
	{
		Names: "ps",
		Reads: &Safe{
			Traits: PrintsNoFile, Check: PsNoEnvironment, Switches: "*",
			Values: "-o -O -p -u -U -C -g -G -t --format --pid --ppid --user", Patterns: "--sort",
			Example: "ps -o pid,ppid,cmd -p 1234",
		},
	},
	{
		Names: "top",
		Reads: &Safe{
			With: "-b -l", Switches: "-b -c -H -i -S -1", Values: "-d -l -n -o -p -s -u -U", Attached: "-w", Example: "top -b",
		},
	},
	{
		Names: "lsof",
		Reads: &Safe{
			Traits: NamesOnly, Switches: "-a -b -L -l -n -N -P -R -t -U -V -w", Values: "-c -d -p -u", Attached: "-F -g -i -s -T",
			Example: "lsof -ti :8080",
		},
	},
	{Names: "fuser", Reads: &Safe{Switches: "-a -m -u -v", Values: "-n", Example: "fuser"}},
	{Names: "lspci", Reads: &Safe{Switches: "-D -k -m -n -t -v", Values: "-d -s", Example: "lspci"}},
	{Names: "lastlog", Reads: &Safe{Values: "-b -t -u", Example: "lastlog"}},
	{
		Names: "date gdate",
		Reads: &Safe{
			Check: DateFormat, Switches: "-j -u -R -n --utc --universal --iso-8601 --rfc-email --rfc-2822",
			Values: "-f -r -z --reference --rfc-3339", Patterns: "-d -v --date", Attached: "-I",
			Example: "date -d '3 days ago' +%s",
		},
	},
	{
		Names: "hostname",
		Reads: &Safe{
			Operands: None, Switches: "-A -d -f -i -I -s --fqdn --short --long --domain --ip-address --all-ip-addresses",
			Example: "hostname",
		},
	},
	{
		Names: "getent",
		Reads: &Safe{
			Traits: Sends,
			Subcommands: []Safe{
				{Path: "passwd|group|hosts|ahosts|ahostsv4|ahostsv6|services|protocols|networks", Example: "getent hosts db.internal"},
			},
		},
	},
	{Names: "printenv", Reads: &Safe{Traits: PrintsNoFile, Check: NoSecretName, Example: "printenv PATH"}},
	{Names: "man", Reads: &Safe{Check: PlainNames, Switches: "-a -f -k -w", Example: "man"}},
	{Names: "tput", Reads: &Safe{Subcommands: []Safe{{Path: "cols|lines|colors", Example: "tput cols"}}}},
	{Names: "sysctl", Reads: &Safe{Check: PlainNames, Switches: "-a -b -e -h -n -N --all --values", Example: "sysctl -n hw.ncpu"}},
	{
		Names: "crontab",
		Reads: &Safe{Operands: None, With: "-l", Switches: "-l", Values: "-u", Example: "crontab -l"},
		Destroys: []Harm{
			{With: "-r", Rule: "system.remove", Example: "crontab -r -u dev"},
			{Path: "/dev/null", Rule: "system.remove", Example: "crontab /dev/null"},
		},
	},
	{Names: "ldconfig", Reads: &Safe{Operands: None, With: "-p --print-cache", Switches: "-p --print-cache", Example: "ldconfig -p"}},
	{Names: "sensors", Reads: &Safe{Switches: "-A -f -j -u", Example: "sensors"}},
	{
		Names: "nvidia-smi",
		Reads: &Safe{
			Traits: OneDash, Operands: None, Switches: "-L -q -list-gpus -query",
			Values:  "-d -i -l -query-gpu -query-compute-apps -format -id -display",
			Example: "nvidia-smi --query-gpu=name,memory.used --format=csv",
		},
	},
	{
		Names: "dmesg",
		Reads: &Safe{
			Operands: None,
			Switches: "-d -e -h -H -k -P -r -t -T -u -w -W -x --ctime --human --follow --kernel --decode --color --nopager",
			Values:   "-f -l --level --facility --since --until --time-format", Attached: "-L", Example: "dmesg",
		},
	},
	{
		Names: "journalctl",
		Reads: &Safe{
			Switches: `-a -b -e -f -k -l -m -n -q -r -x -NUM --no-* --user --system --all --boot --follow --full --dmesg
				--quiet --reverse --utc --catalog --pager-end --lines --list-boots --disk-usage`,
			Values:   "-g -o -p -S -t -u -U --unit --user-unit --priority --output --output-fields --identifier --grep --facility",
			Patterns: "--since --until", Example: "journalctl -p err -b -1",
		},
	},
	{
		Names: "systemctl", Is: FullyDeclared, Global: "-H --host -M --machine -t --type -p --property --state", Help: "--help",
		HelpDepth: 1,
		Reads: &Safe{
			Traits: Bare, Also: &systemctlFlags, Each: &systemctlFlags,
			Subcommands: []Safe{
				{
					Path:    "status|show|cat|is-active|is-enabled|is-failed|is-system-running|get-default|list-*",
					Example: "systemctl list-timers --all",
				},
			},
		},
	},
	{
		Names: "service", Is: FullyDeclared,
		Reads: &Safe{
			Traits: Bare, Switches: "--status-all",
			Subcommands: []Safe{{Path: "* status", Operands: None, Example: "service app status"}},
		},
	},
	{
		Names: "systemd-analyze",
		Reads: &Safe{
			Traits:      Bare,
			Each:        &Flags{Switches: "--no-pager"},
			Subcommands: []Safe{{Path: "time|blame|critical-chain|calendar|security", Example: "systemd-analyze time"}},
		},
	},
	{
		Names: "hostnamectl timedatectl localectl loginctl resolvectl networkctl", Is: FullyDeclared,
		Reads: &Safe{
			Traits: Bare, Switches: "--no-pager",
			Each:        &Flags{Switches: "--value --all --no-*", Values: "-p --property"},
			Subcommands: []Safe{{Path: "status|show|show-*|list|list-*|*-status", Example: "hostnamectl status"}},
		},
	},
	{
		Names: "coredumpctl",
		Reads: &Safe{
			Each:        &Flags{Switches: "--no-pager", Patterns: "--since"},
			Subcommands: []Safe{{Path: "list|info", Example: "coredumpctl list"}},
		},
	},
	{
		Names: "midclt",
		Reads: &Safe{
			Check: TrueNASService,
			Subcommands: []Safe{
				{
					Path:    "call *.query|*.config|*.info|*.choices|*.version|*.versions|*.state|*.ping|*.list|*.stats|*.get_instance",
					Example: "midclt call pool.query",
				},
			},
		},
		Destroys: []Harm{
			{
				Path: "call *.delete|pool.export|disk.wipe|*.rollback|config.reset", Rule: "disk.volume",
				Example: "midclt call pool.dataset.delete tank/media",
			},
		},
	},
	{
		Names: "tmux", Is: TakesData, Global: "-L -S -f -T", Values: "-t",
		Syntax: &Syntax{Under: []Under{
			{"send-keys send", "-t -N -c"},
			{
				"new-session new new-window neww split-window splitw respawn-pane respawn-window run-shell run display-popup popup",
				"-s -n -t -c -e -F -x -y -l -p",
			},
		}},
		About: "-V",
		Runs:  &Runs{By: AsTmux, Example: "tmux new 'ls -l'"},
		Reads: &Safe{
			Check: TmuxFormat,
			Each:  &Flags{Switches: "-a", Values: "-F -t"},
			Subcommands: []Safe{
				{Path: "ls|list-sessions|list-windows|list-panes|has-session", Operands: None, Example: "tmux ls"},
				{
					Path: "capture-pane", Operands: None, With: "-p", Switches: "-p -e -J", Values: "-S -E",
					Example: "tmux capture-pane -p",
				},
			},
		},
	},
	{
		Names: "pm2",
		Reads: &Safe{
			Subcommands: []Safe{
				{Path: "ls|list|status", Example: "pm2 ls"},
				{Path: "logs", Switches: "--nostream --err --out", Values: "--lines", Example: "pm2 logs"},
			},
		},
		Ordinary: "delete|del|flush|reset",
	},
	{
		Names:    "supervisorctl",
		Reads:    &Safe{Subcommands: []Safe{{Path: "status", Operands: 1, Example: "supervisorctl status"}}},
		Ordinary: "remove|clear",
	},
	{
		Names: "su runuser", Is: TakesData,
		Runs: &Runs{
			Anywhere: true, Code: "-c --command --session-command", Values: "-s --shell -u --user -g --group -G",
			Shell: Always, Forgets: Always, Example: "su -c 'ls -l'",
		},
	},
	{
		Names: "sg", Is: TakesData,
		// also ast-grep, whose flags the Values are
		Runs: &Runs{Operands: 1, Code: "-c", Joins: true, Values: "-p --pattern -r --rewrite -l --lang", Example: "sg docker 'ls -l'"},
	},
	{Names: "at batch", Runs: &Runs{Anywhere: true, Shell: Always, Example: "echo ls -l | at now"}},
	{Names: "screen", Is: TakesData, Values: "-S -p -t -c -e -h -s -T", Runs: &Runs{By: AsScreen, Example: "screen ls -l"}},
	{Names: "nginx", About: "--version --help -v -V"},
	{Names: "caddy", About: "--version --help version"},
	{Names: "userdel", Destroys: []Harm{{With: "-r --remove", Rule: "system.remove", Example: "userdel -r app"}}},
	{
		Names:    "deluser",
		Destroys: []Harm{{With: "--remove-home --remove-all-files", Rule: "system.remove", Example: "deluser --remove-home"}},
	},
}

var systemctlFlags = Flags{
	Switches: "-a -l -q -r --user --system --no-* --all --full --quiet --failed --plain --value --reverse --recursive",
	Values:   "-t -p -P -n -o --type --state --property --lines --output",
}
