package program

// homelabFamily holds hypervisors, storage servers and the services of a home network.
var homelabFamily = []Program{
	{
		Names: "qm pct",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "list|status|listsnapshot|pending", Switches: "--current", Example: "qm list"},
				{Path: "config", Operands: 1, Switches: "--current", Example: "qm config"},
			},
		},
		Destroys: []Harm{
			{Path: "destroy|delsnapshot|rollback|unlink, disk unlink", Rule: "system.remove", Example: "qm destroy"},
			{Path: "restore", With: "--force -force", Rule: "system.remove", Example: "qm restore --force"},
		},
	},
	{
		Names:    "qmrestore",
		Destroys: []Harm{{With: "--force -force", Rule: "system.remove", Example: "qmrestore --force"}},
	},
	{
		Names: "pvesm",
		Reads: &Safe{
			Each:        &Flags{Values: "--content --vmid --storage", Also: &listingFlags},
			Subcommands: []Safe{{Path: "status|list|path", Example: "pvesm status"}},
		},
		Destroys: []Harm{{Path: "free|remove|prune-backups", Rule: "disk.volume", Example: "pvesm free"}},
	},
	{
		Names: "pvesh", Destroys: []Harm{{Path: "delete", Rule: "system.remove", Example: "pvesh delete"}},
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path:   "get /version|/nodes|/cluster/resources|/cluster/status|/cluster/tasks|/cluster/nextid|/pools",
					Values: "--type --output-format", Example: "pvesh get /version",
				},
			},
		},
	},
	{
		Names: "pvecm",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|nodes", Operands: None, Example: "pvecm status"}},
		},
		Destroys: []Harm{{Path: "delnode", Rule: "system.remove", Example: "pvecm delnode"}},
	},
	{
		Names: "pveam",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|available", Values: "--section", Example: "pveam list"}},
		},
	},
	{Names: "pveversion", Reads: &Safe{Operands: None, Switches: "-v --verbose", Example: "pveversion"}},
	{
		Names: "pveum",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "user|group|role|acl|pool list", Operands: None, Example: "pveum user list"}},
		},
		Secrets: []Harm{{Path: "user token add", Example: "pveum user token add"}},
		Files:   &Files{Secret: "etc/pve/priv/"},
	},
	{
		Names: "proxmox-backup-client",
		Reads: &Safe{
			Each: &Flags{Values: "--repository --ns --output-format", Also: &listingFlags},
			Subcommands: []Safe{
				{Path: "list|snapshots|status|version, snapshot list|files", Example: "proxmox-backup-client list"},
			},
		},
		Destroys: []Harm{
			{
				Path: "forget|prune, snapshot|group forget", Rule: "cloud.backups", Example: "proxmox-backup-client forget",
			},
		},
		Secrets: []Harm{{Path: "key paperkey", Example: "proxmox-backup-client key paperkey"}},
	},
	{
		Names: "proxmox-backup-manager",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "versions, datastore|disk|task|user|remote list", Operands: None,
					Example: "proxmox-backup-manager versions",
				},
			},
		},
	},
	{
		Names: "xe",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "vm-list|sr-list|vdi-list|host-list|pool-list|snapshot-list|network-list", Example: "xe vm-list"},
			},
		},
		Destroys: []Harm{
			{
				Path: "vm-uninstall|snapshot-uninstall|sr-forget|snapshot-revert", Rule: "system.remove",
				Example: "xe vm-uninstall",
			},
		},
	},
	{
		Names: "govc",
		Reads: &Safe{
			Traits: OneDash,
			Each:   &Flags{Switches: "-l -json", Values: "-type"},
			Subcommands: []Safe{
				{
					Path:    "about|ls|find|vm.info|host.info|datastore.info|datastore.ls|snapshot.tree|version",
					Example: "govc about",
				},
			},
		},
		Destroys: []Harm{{Path: "datastore.rm|snapshot.revert", Rule: "system.remove", Example: "govc datastore.rm"}},
		Secrets:  []Harm{{Path: "env", Example: "govc env"}},
	},
	{
		Names: "qemu-img",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "info", Switches: "-U --backing-chain", Values: "--output", Example: "qemu-img info"},
			},
		},
		Destroys: []Harm{
			{Path: "snapshot", With: "-d -a", Rule: "system.remove", Example: "qemu-img snapshot -d"},
			{Path: "resize", With: "--shrink", Rule: "system.remove", Example: "qemu-img resize --shrink"},
		},
	},
	{
		Names: "tart utmctl prlctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|get|status|ip", Example: "tart list"}},
		},
		Destroys: []Harm{{Path: "delete|snapshot-delete", Rule: "system.remove", Example: "tart delete"}},
	},
	{
		Names: "orb orbctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|status|version", Operands: None, Example: "orb list"}},
		},
		Destroys: []Harm{{Path: "delete|rm|reset", Rule: "container.volumes", Example: "orb delete"}},
	},
	{
		Names: "distrobox toolbox",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls", Operands: None, Example: "distrobox list"}},
		},
	},
	{
		Names: "machinectl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|list-images|status", Example: "machinectl list"}},
		},
		Destroys: []Harm{{Path: "remove", Rule: "system.remove", Example: "machinectl remove"}},
	},
	{
		Names: "vmrun",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|listSnapshots", Example: "vmrun list"}},
		},
		Destroys: []Harm{
			{Path: "deletevm|deletesnapshot|reverttosnapshot", Rule: "system.remove", Example: "vmrun deletevm"},
		},
	},
	{
		Names: "crictl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "ps|pods|images|logs|stats|version", Values: "--tail", Example: "crictl ps"}},
		},
	},
	{
		Names: "tailscale",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "status|netcheck|version, serve|funnel|lock status, exit-node list, dns status", Operands: None,
					Switches: "--peers --self --active", Example: "tailscale status",
				},
				{Path: "ip|whois", Switches: "-4 -6", Example: "tailscale ip"},
			},
		},
		Ordinary: "serve|funnel reset",
		Files:    &Files{Secret: "var/lib/tailscale/tailscaled.state"},
		Secrets:  []Harm{{Path: "debug local-creds", Example: "tailscale debug local-creds"}},
	},
	{
		Names: "headscale",
		Reads: &Safe{
			Each: &Flags{Values: "-u", Also: &listingFlags},
			Subcommands: []Safe{{
				Path: "version, nodes|users|routes list", Without: "--json", Operands: None, Example: "headscale version",
			}},
		},
		Secrets: []Harm{{Path: "preauthkeys create|list", Example: "headscale preauthkeys create"}},
	},
	{
		Names: "zerotier-cli",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "info|status|listnetworks|listpeers|peers", Operands: None, Example: "zerotier-cli info"},
			},
		},
		Files: &Files{Secret: "var/lib/zerotier-one/authtoken.secret var/lib/zerotier-one/identity.secret"},
	},
	{
		Names: "pihole", About: "-v",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|version", Operands: None, Example: "pihole status"}},
		},
		Destroys: []Harm{{Path: "flush|-f|uninstall", Rule: "data.delete", Example: "pihole flush"}},
	},
	{
		Names: "ha",
		Reads: &Safe{
			Each: &Flags{Switches: "--raw-json", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path: "info, core|supervisor|host|os|network info, core|supervisor|host logs, backups list", Operands: None,
					Example: "ha info",
				},
			},
		},
		Destroys: []Harm{
			{
				Path: "backups|snapshots remove|rm|delete|del|restore", Rule: "cloud.backups", Example: "ha backups remove",
			},
			{Path: "os datadisk wipe", Rule: "device.erase", Example: "ha os datadisk wipe"},
		},
	},
	{
		Names:    "firstboot jffs2reset",
		Destroys: []Harm{{Without: "--version", Rule: "device.erase", Example: "firstboot -y"}},
	},
	{Names: "sysupgrade", Destroys: []Harm{{With: "-n", Rule: "device.erase", Example: "sysupgrade -n"}}},
	{
		Names: "ipmitool",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "sensor|sdr list|elist, sensor|sdr", Operands: None, Example: "ipmitool sensor list"},
				{
					Path: "sel list|elist|info, chassis|power status, mc info, lan print, fru print", Operands: None,
					Example: "ipmitool sel list",
				},
			},
		},
		Destroys: []Harm{{Path: "sel clear", Rule: "data.delete", Example: "ipmitool sel clear"}},
	},
	{Names: "upsc apcaccess", Reads: &Safe{Switches: "-l", Example: "upsc ups@localhost"}},
	{
		Names: "certbot",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "certificates", Operands: None, Example: "certbot certificates"}},
		},
		Destroys: []Harm{{Path: "delete|revoke|unregister", Rule: "vault.delete", Example: "certbot delete"}},
	},
	{
		Names: "snapraid",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|diff|smart|list|devices", Operands: None, Example: "snapraid status"}},
		},
		Destroys: []Harm{
			{Path: "sync", With: "-E --force-empty -Z --force-zero", Rule: "disk.volume", Example: "snapraid sync -E"},
		},
	},
	{
		Names: "snapper",
		Reads: &Safe{
			Values:      "-c --config",
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list|ls|list-configs|status|get-config", Example: "snapper list"}},
		},
		Destroys: []Harm{
			{Path: "delete|remove|rm|delete-config|undochange", Rule: "cloud.backups", Example: "snapper delete"},
		},
	},
	{
		Names: "timeshift",
		Reads: &Safe{
			Operands: None, With: "--list --list-snapshots --list-devices",
			Switches: "--list --list-snapshots --list-devices", Example: "timeshift --list",
		},
		Destroys: []Harm{{With: "--delete --delete-all", Rule: "cloud.backups", Example: "timeshift --delete"}},
	},
	{Names: "bcachefs", Destroys: []Harm{{Path: "format", Rule: "disk.format", Example: "bcachefs format"}}},
	{
		Names:    "storcli storcli64 perccli perccli64",
		Destroys: []Harm{{Path: "... delete|del|erase", Rule: "disk.volume", Example: "storcli delete"}},
	},
	{
		Names: "radosgw-admin",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "bucket|user list, bucket stats, sync status", Operands: None, Values: "--bucket",
					Example: "radosgw-admin bucket list",
				},
			},
		},
		Destroys: []Harm{{Path: "bucket|user rm", Rule: "disk.volume", Example: "radosgw-admin bucket rm"}},
		Secrets:  []Harm{{Path: "user info|create, key create", Example: "radosgw-admin user info"}},
	},
	{
		Names: "garage",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|stats, bucket list|info, key list, layout show", Example: "garage status"}},
		},
	},
	{
		Names: "drbdadm",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|cstate|dstate|role", Example: "drbdadm status"}},
		},
		Destroys: []Harm{{Path: "create-md|wipe-md|invalidate", Rule: "disk.volume", Example: "drbdadm create-md"}},
	},
	{
		Names: "syncthing", About: "--version",
		Destroys: []Harm{
			{With: "--reset-database -reset-database", Rule: "data.delete", Example: "syncthing --reset-database"},
		},
		Files: &Files{Mixed: ".config/syncthing/config.xml .local/state/syncthing/config.xml"},
	},
	{Names: "smbstatus exportfs", Reads: &Safe{Operands: None, Switches: "-v", Example: "smbstatus -v"}},
	{
		Names: "fail2ban-client",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "status|ping|version", Example: "fail2ban-client status"}},
		},
	},
	{
		Names: "borgmatic", About: "--version --help",
		Destroys: []Harm{
			{
				Path: "... prune|delete|repo-delete|rdelete", Without: "-n", Rule: "cloud.backups",
				Example: "borgmatic prune",
			},
		},
	},
	{
		Names: "duplicacy",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list", Operands: None, Switches: "-a", Example: "duplicacy list"}},
		},
		Destroys: []Harm{{Path: "prune", Without: "-d", Rule: "cloud.backups", Example: "duplicacy prune"}},
	},
	{
		Names: "rustic", About: "--version --help",
		Destroys: []Harm{{Path: "forget|prune", Without: "-n", Rule: "cloud.backups", Example: "rustic forget"}},
	},
	{
		Names: "barman",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: "list-backup|list-backups|list-server|list-servers|show-backup|status", Example: "barman list-backup",
				},
			},
		},
		Destroys: []Harm{{Path: "delete", Rule: "cloud.backups", Example: "barman delete"}},
	},
	{Names: "bup", Destroys: []Harm{{Path: "rm|prune-older|gc", Rule: "cloud.backups", Example: "bup rm"}}},
	{
		Names: "rdiff-backup", About: "--version --help",
		Destroys: []Harm{
			{
				With: "--remove-older-than --older-than", Rule: "cloud.backups", Example: "rdiff-backup --remove-older-than",
			},
		},
	},
	{Names: "showmount", Reads: &Safe{Traits: Sends, Switches: "-a -d -e", Example: "showmount -e nas"}},
	{
		Names:   "uci",
		Reads:   &Safe{Subcommands: []Safe{{Path: "show dhcp|firewall|system, changes", Operands: None, Example: "uci show dhcp"}}},
		Secrets: []Harm{{Path: "show|export wireless, get wireless.*.key", Example: "uci show wireless"}},
	},
}
