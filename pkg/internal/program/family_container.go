package program

// containerFamily holds containers and virtual machines.
var containerFamily = []Program{
	{
		Names: "docker podman nerdctl", Aliases: "finch", Like: "docker", Is: FullyDeclared,
		Global: "-H --host -c --context --config -l --log-level --tlscacert --tlscert --tlskey --connection --url --namespace",
		About:  "-v", Help: "--help", HelpDepth: 1,
		Runs: &Runs{
			By: AsDocker, Values: containerValues,
			Safe: &Safe{
				Values: "--context",
				Subcommands: []Safe{
					{Path: "exec, container exec", Also: &execFlags, Example: "docker exec api ls"},
					{Path: "compose", Also: &composeFlags, Subcommands: composeExec},
				},
			},
			Example: "docker exec api ls -l",
		},
		Reads: &Safe{
			Values: "--context",
			Subcommands: []Safe{
				{Path: "compose", Also: &composeFlags, Subcommands: composeReads},
				{Path: "logs, container|service logs", Also: &dockerLogFlags, Example: "docker logs"},
				{
					Path: "inspect, container|image inspect", With: "-f --format", Check: DockerFormat,
					Values: "-f --format --type", Example: "docker inspect -f '{{.State.Health.Status}}' api",
				},
				{Path: "top, container top", Operands: 1, Example: "docker top"},
				{
					Path: "buildx imagetools inspect", Switches: "--raw",
					Example: "docker buildx imagetools inspect registry.example.com/shop/api:4.2.0",
				},
				{
					Path: `ps|images|stats|version|info|port|diff|history|events|search, container ps|port|diff|stats,
						image history, container|image|volume|network|context|buildx|node|service|stack|plugin|pod|machine ls|list,
						service|stack|pod ps, volume|network|manifest inspect, system df|info|events, context show, buildx version|du`,
					Switches: "-l -s -v -H --latest --size --digests --no-stream --verbose --human",
					Values:   "-n --last --since --until --limit", Also: &dockerListFlags, Example: "docker stats --no-stream",
				},
			},
		},
		Destroys: []Harm{
			{Path: "volume rm|remove|prune", Rule: "container.volumes", Example: "docker volume prune -af"},
			{Path: "system prune", With: "--volumes", Rule: "container.volumes", Example: "docker system prune -a --volumes -f"},
			{
				Path: "compose down", With: "-v --volumes --volume", Rule: "container.volumes",
				Example: "docker compose down --rmi all -v",
			},
			{
				Only: "docker podman", Path: "rm, container|compose rm", With: "-v --volumes", Rule: "container.volumes",
				Example: "docker container rm -v",
			},
			{Only: "podman", Path: "system reset, machine rm|reset", Rule: "container.volumes", Example: "podman system reset -f"},
		},
		Secrets: []Harm{{Only: "docker", Path: "swarm join-token|unlock-key", Example: "docker swarm join-token"}},
		Files:   &Files{Secret: ".docker/config.json .dockercfg containers/auth.json", Folders: ".docker"},
	},
	{
		Names: "docker-compose podman-compose", Is: FullyDeclared,
		Global: "-f --file -p --project-name --project-directory --env-file --profile --ansi --progress --parallel", About: "-v",
		Help: "--help", HelpDepth: 1,
		Runs: &Runs{
			By: AsDocker, Values: containerValues,
			Safe:    &Safe{Also: &composeFlags, Subcommands: composeExec},
			Example: "docker-compose exec api ls -l",
		},
		Reads: &Safe{Also: &composeFlags, Subcommands: composeReads},
		Destroys: []Harm{
			{
				Path: "down", With: "-v --volumes --volume", Rule: "container.volumes",
				Example: "docker-compose down --volumes --remove-orphans",
			},
		},
	},
	{
		Names: "vagrant", About: "--version",
		Runs: &Runs{Path: "ssh", Remote: true, Anywhere: true, Code: "-c --command", Dashes: true, Joins: true,
			Example: "vagrant ssh -c 'ls -l'"},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "global-status|version, box|plugin list", Operands: None, Example: "vagrant global-status"},
			},
		},
		Destroys: []Harm{
			{Path: "destroy", Rule: "infra.destroy", Example: "vagrant destroy -f"},
			{Path: "snapshot delete|restore", Rule: "infra.destroy", Example: "vagrant snapshot delete"},
		},
	},
	{
		Names: "lxc incus",
		Runs:  &Runs{Path: "exec|shell", Remote: true, Anywhere: true, Dashes: true, Example: "lxc exec api -- ls -l"},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: `list|ls|info|version, image|network|profile|storage|remote|project|snapshot list, storage volume
						list`,
					Values: "-c -f", Example: "lxc list",
				},
			},
		},
		Destroys: []Harm{
			{Path: "storage ... delete", Rule: "container.volumes", Example: "lxc storage delete"},
			{Path: "delete|rm|restore|rebuild", Rule: "container.volumes", Example: "lxc delete"},
		},
	},
	{
		Names: "multipass",
		Runs:  &Runs{Path: "exec|shell", Remote: true, Anywhere: true, Dashes: true, Example: "multipass exec api -- ls -l"},
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls|info|find|version|networks", Example: "multipass list"}},
		},
		Destroys: []Harm{
			{Path: "purge", Rule: "container.volumes", Example: "multipass purge"},
			{Path: "delete", With: "-p --purge", Rule: "container.volumes", Example: "multipass delete -p"},
		},
	},
	{
		Names: "limactl",
		Runs:  &Runs{Path: "exec|shell", Remote: true, Anywhere: true, Dashes: true, Example: "limactl exec api -- ls -l"},
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls", Example: "limactl list"}},
		},
		Destroys: []Harm{{Path: "delete|factory-reset|remove|rm", Rule: "container.volumes", Example: "limactl delete"}},
	},
	{Names: "wsl", Destroys: []Harm{{With: "--unregister", Rule: "system.remove", Example: "wsl --unregister Ubuntu"}}},
	{
		Names: "virsh",
		Reads: &Safe{
			Values: "-c --connect",
			Each:   &listingFlags,
			Subcommands: []Safe{
				{
					Path:     "list|dominfo|domstate|domblklist|domiflist|domifaddr|domstats|vcpuinfo|nodeinfo|version|capabilities",
					Switches: "--inactive", Example: "virsh list",
				},
				{
					Path: "net-list|net-info|net-dhcp-leases|pool-list|pool-info|vol-list|vol-info|snapshot-list|" +
						"snapshot-info|dumpxml",
					Switches: "--details --tree", Example: "virsh net-list",
				},
			},
		},
		Destroys: []Harm{
			{
				Path: "undefine", With: "--remove-all-storage --storage", Rule: "system.remove",
				Example: "virsh undefine db --remove-all-storage",
			},
			{Path: "vol-delete|vol-wipe|pool-delete", Rule: "system.remove", Example: "virsh vol-delete"},
			{Path: "snapshot-delete|snapshot-revert", Rule: "system.remove", Example: "virsh snapshot-delete"},
		},
		Ordinary: "destroy|net-destroy|pool-destroy|reset",
	},
	{
		Names: "VBoxManage vboxmanage",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|showvminfo", Switches: "--machinereadable", Example: "VBoxManage list"}},
		},
		Destroys: []Harm{
			{Path: "unregistervm", With: "--delete*", Rule: "system.remove", Example: "VBoxManage unregistervm --delete"},
			{Path: "closemedium", With: "--delete", Rule: "system.remove", Example: "VBoxManage closemedium --delete"},
			{Path: "snapshot * delete|restore*", Rule: "system.remove", Example: "VBoxManage snapshot shop delete"},
		},
	},
	{
		Names: "sail", Launches: "artisan mysql mariadb psql",
		Destroys: []Harm{
			{Path: artisanResets, Rule: "database.reset", Example: "sail migrate:fresh"},
			{Path: "down", With: "-v --volumes --volume", Rule: "container.volumes", Example: "sail down -v"},
		},
	},
	{
		Names: "colima",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|list|ls|version", Operands: None, Example: "colima status"}},
		},
		Destroys: []Harm{{Path: "delete", Rule: "container.volumes", Example: "colima delete"}},
	},
	{
		Names: "ddev", Launches: "artisan drush wp mysql psql",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|version", Operands: None, Example: "ddev list"}},
		},
		Destroys: []Harm{{Path: "delete", With: "-O --omit-snapshot", Rule: "container.volumes", Example: "ddev delete -O"}},
	},
	{
		Names: "skopeo crane",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "list-tags|inspect|ls|digest|manifest", Switches: "--raw", Example: "skopeo list-tags"},
			},
		},
		Destroys: []Harm{{Path: "delete", Rule: "package.unpublish", Example: "skopeo delete"}},
	},
}

// docker-compose and `docker compose` have the same subcommands.
var (
	composeExec = []Safe{
		{Path: "exec", Switches: "-T --no-TTY --no-tty", Values: "--index", Also: &execFlags, Example: "docker compose exec api ls"},
	}
	composeReads = []Safe{
		{
			Path: "ps|ls|images|top|port|version", Switches: "--services --short", Values: "--status",
			Also: &dockerListFlags, Example: "docker compose ps --all",
		},
		{Path: "logs", Also: &dockerLogFlags, Example: "docker-compose logs -f --since 5m api"},
		{
			Path: "config", With: "-q --quiet --services --volumes --profiles --images",
			Switches: "-q --quiet --services --volumes --profiles --images", Example: "docker compose config --services",
		},
	}
)

var composeFlags = Flags{Values: "-f -p --file --project-name --project-directory --profile --env-file --ansi"}

var dockerListFlags = Flags{Switches: "-a -q --all --quiet --no-trunc", Values: "-f --filter --format"}

var dockerLogFlags = Flags{
	Switches: "-f -t --follow --timestamps --details --no-color --no-log-prefix", Values: "-n --tail --since --until",
}

var execFlags = Flags{Switches: "-i -t --interactive --tty", Values: "-u -w --user --workdir"}

// containerValues may come between run or exec and the container.
const containerValues = `-e --env --env-file -u --user -w --workdir --index --detach-keys -v --volume --volumes-from --mount -p --publish
	--expose --name --network --net --network-alias --entrypoint -l --label --label-file -h --hostname --add-host --dns
	--platform --pull --restart -m --memory --memory-swap --cpus -c --cpu-shares --cpuset-cpus --shm-size --gpus
	--device --cap-add --cap-drop --security-opt --ulimit --tmpfs --pid --ipc --uts --userns --group-add --link
	--log-driver --log-opt --runtime --sysctl --stop-signal --stop-timeout --health-cmd --health-interval
	--health-retries --health-timeout --cidfile --ip --pod -a --attach --pids-limit --cgroupns`
