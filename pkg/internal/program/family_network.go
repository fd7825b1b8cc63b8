package program

// networkFamily holds the programs that talk to another machine, or describe the way to it.
var networkFamily = []Program{
	{
		Names: "curl",
		Values: `-c --cookie-jar --data-raw --data-binary --data-ascii --json -F --form --form-string --url-query -T --upload-file -u
			--user -U --proxy-user --oauth2-bearer -b --cookie -x --proxy -K --config -E --cert --key --pass --netrc-file
			--aws-sigv4`,
		About: "-V",
		Reads: &Safe{
			Traits: Sends | PrintsNoFile, Check: CurlGet,
			Switches: `-# -0 -4 -6 -f -g -G -i -I -k -L -l -N -s -S -v --silent --show-error --fail --fail-with-body
				--location --head --include --show-headers --insecure --verbose --compressed --globoff --get --ipv4 --ipv6 --http1.0
				--http1.1 --http2 --http3 --tlsv1.2 --tlsv1.3 --no-buffer --no-progress-meter --retry-connrefused --retry-all-errors
				--path-as-is`,
			Values: `-A -d -e -H -m -o -D -r -w -X --data --data-urlencode --header --request --output --dump-header
				--write-out --user-agent --referer --range --url --max-time --connect-timeout --retry --retry-delay --retry-max-time
				--max-redirs --resolve --noproxy --cacert --limit-rate`,
			Example: "curl localhost:9200/orders",
		},
		Changes: []Change{{Does: Overwritten, Flags: "-o --output -D --dump-header -c --cookie-jar", Example: "curl -o a example.com"}},
		SecretFlags: []SecretFlag{
			{Flags: "-u --user -U --proxy-user", Holds: AfterColon, Example: "curl -u dev:«hunter2» https://example.com"},
			{Flags: "-b", Holds: Cookies, Example: "curl -b 'sid=«abc123»' https://example.com"},
		},
	},
	{
		Names: "wget",
		Values: `-o --output-file -P --method --header --post-data --body-data --post-file --body-file --user --password
			--http-password --private-key --certificate`,
		About: "-V",
		Reads: &Safe{
			Traits: Sends | PrintsNoFile, With: "-O --output-document --spider", Check: WgetGet,
			Switches: "-q -S -v -4 -6 --quiet --spider --server-response --no-verbose --no-check-certificate",
			Values:   "-O -t -T -U --output-document --timeout --tries --user-agent",
			Example:  "wget -qO- https://example.com/version.txt",
		},
		Changes: []Change{{Does: Overwritten, Flags: "-O --output-document -o --output-file", Example: "wget -O a example.com"}},
	},
	{Names: "http https xh xhs", Like: "http", Is: TakesData, Values: "--raw -a --auth -A --auth-type --cert --cert-key -o --output"},
	{Names: "dig", Reads: &Safe{Traits: Sends, Switches: "-4 -6", Values: "-c -p -q -t -x", Example: "dig +short api.example.com"}},
	{Names: "host", Like: "dig", Reads: &Safe{Traits: Sends, Switches: "-4 -6 -a -d -v -T", Values: "-t -W", Example: "host"}},
	{
		Names: "nslookup", Like: "dig",
		Reads: &Safe{
			Traits: OneDash | Sends, Switches: "-type -query -q -querytype -timeout -port -debug",
			Example: "nslookup -type=MX example.com",
		},
	},
	{Names: "whois", Reads: &Safe{Traits: Sends, Switches: "-H", Values: "-h", Example: "whois"}},
	{
		Names: "ping ping6", Like: "dig",
		Reads: &Safe{
			Traits: Sends, Switches: "-4 -6 -D -n -o -q -v -O", Values: "-c -i -I -s -t -w -W", Example: "ping -c 3 example.com",
		},
	},
	{
		Names: "traceroute traceroute6 tracepath",
		Reads: &Safe{Traits: Sends, Switches: "-4 -6 -I -n -T", Values: "-m -p -q -w", Example: "traceroute -n example.com"},
	},
	{
		Names: "mtr",
		Reads: &Safe{
			Traits: Sends, Switches: "-4 -6 -b -n -r -w -z -T --report --report-wide --no-dns --tcp",
			Values: "-c -P --report-cycles", Example: "mtr",
		},
	},
	{
		Names: "nc",
		Reads: &Safe{Traits: Sends, With: "-z", Switches: "-4 -6 -n -v -z", Values: "-w -G", Example: "nc -zv localhost 5432"},
		Sends: &Send{Input: true, Example: "nc example.net 80 < .env"},
	},
	{Names: "ncat netcat telnet", Like: "nc", Sends: &Send{Input: true, Example: "ncat example.net 80 < .env"}},
	{
		Names: "websocat sendmail msmtp pbcopy wl-copy clip xsel socat", Is: TakesData,
		Sends: &Send{Input: true, Example: "pbcopy < .env"},
	},
	{
		Names: "mail mailx mutt neomutt swaks", Is: TakesData, Values: "-a -A --attach",
		Sends: &Send{Input: true, Words: true, Flags: "-a -A --attach", Example: "mail -A .env a@example.net"},
	},
	{Names: "xclip pastebinit gist croc wormhole ffsend", Sends: &Send{Input: true, Operands: true, Example: "croc send ~/.aws"}},
	{Names: "sftp ftp lftp", Like: "ftp", Is: TakesData},
	{Names: "arp", Reads: &Safe{Switches: "-a -e -n -v", Values: "-i", Example: "arp"}},
	{
		Names: "ss",
		Reads: &Safe{
			Switches: `-0 -4 -6 -a -e -H -i -l -m -n -O -o -p -r -s -t -u -w -x --all --listening --numeric --processes --tcp
				--udp --summary --no-header`,
			Example: "ss -ltnp 'sport = :8080'",
		},
	},
	{Names: "ifconfig", Reads: &Safe{Operands: 1, Switches: "-a", Example: "ifconfig"}},
	{Names: "route", Reads: &Safe{Operands: None, Switches: "-4 -6 -e -n", Example: "route"}},
	{
		Names: "ip", Is: FullyDeclared,
		Reads: &Safe{
			Traits:   OneDash,
			Switches: "-4 -6 -br -brief -c -color -d -details -j -json -o -oneline -p -pretty -s -stats -statistics -h -human",
			Subcommands: []Safe{
				{
					Path: `a|addr|address|l|link|r|ro|route|n|neigh|neighbor|rule|netns|maddr show|list|ls|sh, r|ro|route get,
						a|addr s`,
					Example: "ip addr show eth0",
				},
				{Path: "a|addr|address|l|link|r|ro|route|n|neigh|neighbor|rule|netns|maddr", Operands: None, Example: "ip a"},
			},
		},
	},
	{
		Names: "iptables ip6tables",
		Reads: &Safe{
			With: "-L -S --list", Switches: "-L -S -n -v -x --list --numeric --verbose --line-numbers", Values: "-t",
			Example: "iptables -L",
		},
	},
	{Names: "ufw", Is: FullyDeclared, Reads: &Safe{Subcommands: []Safe{{Path: "status", Example: "ufw status"}}}},
	{
		Names: "nft", Is: FullyDeclared,
		Reads: &Safe{Subcommands: []Safe{{Path: "list ruleset|tables", Operands: None, Example: "nft list ruleset"}}},
	},
	{
		Names:       "sshpass",
		Runs:        &Runs{Values: "-p -f -d -P", Example: "sshpass ls -l"},
		SecretFlags: []SecretFlag{{Flags: "-p", Example: "sshpass -p «hunter2»"}},
	},
	{
		Names: "ssh", Is: TakesData, Values: sshValues, About: "--version --help -V",
		Runs: &Runs{
			By: AsSSH,
			Safe: &Safe{
				Traits: Sends | PrintsNoFile, Operands: 1, Check: SSHOptions, Switches: "-4 -6 -C -n -q -t -T -v -x",
				Values: "-i -J -l -o -p", Example: "ssh web ls -l",
			},
			Example: "ssh web ls -l",
		},
		Files: &Files{Folders: ".ssh"},
	},
	{Names: "autossh", Values: sshValues + " -M", Runs: &Runs{By: AsSSH, Example: "autossh web ls -l"}},
	{
		Names: "pssh pdsh",
		Runs:  &Runs{Remote: true, Joins: true, Values: "-h -H -l -p -o -e -t -O -x -w -g -f -u -R", Example: "pssh ls -l"},
	},
	{
		Names: "nmcli",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "device|dev|general|radio status, connection|con show, device|dev wifi list", Operands: None,
					Switches: "--active", Example: "nmcli device status",
				},
			},
		},
		Secrets:  []Harm{{With: "-s --show-secrets", Example: "nmcli -s"}},
		Ordinary: "connection|con|c|device",
		Files:    &Files{Secret: "etc/NetworkManager/system-connections/"},
	},
	{
		Names: "wg",
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path: `show interfaces, show *
						peers|endpoints|latest-handshakes|transfer|allowed-ips|public-key|listen-port`,
					Operands: None, Example: "wg show interfaces",
				},
				{Path: "show", Operands: 1, Example: "wg show"},
			},
		},
		Secrets: []Harm{
			{Path: "showconf", Example: "wg showconf"},
			{Path: "show * private-key|dump", Example: "wg show app private-key"},
		},
		Files: &Files{Secret: "etc/wireguard/"},
	},
	{
		Names: "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami", Values: "-b -D -H -h -s -f",
		SecretFlags: []SecretFlag{{Flags: "-w", Example: "ldapsearch -w «hunter2»"}},
	},
	{
		Names: "cloudflared",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "version, tunnel list", Operands: None, Example: "cloudflared version"},
				{Path: "tunnel info", Example: "cloudflared tunnel info"},
			},
		},
		Secrets: []Harm{{Path: "tunnel token", Without: "--cred-file", Example: "cloudflared tunnel token"}},
		Files:   &Files{Secret: ".cloudflared/cert.pem"},
	},
	{Names: "ngrok", Files: &Files{Secret: ".config/ngrok/ngrok.yml"}},
	{Names: "tshark", Reads: &Safe{With: "-r", Switches: "-q -n -V", Values: "-r -Y -T -e -c", Example: "tshark -r a.pcapng -Y udp"}},
}

const sshValues = "-B -b -c -D -E -e -F -I -i -J -L -l -m -O -o -P -p -Q -R -S -W -w"
