package program

// diskFamily holds the programs that manage disks, volumes and file systems.
var diskFamily = []Program{
	{Names: "mount", Reads: &Safe{Operands: None, Switches: "-l", Values: "-t", Example: "mount"}},
	{Names: "swapon", Reads: &Safe{Operands: None, With: "-s --show --summary", Switches: "-s --show --summary", Example: "swapon -s"}},
	{Names: "blkid", Reads: &Safe{Values: "-o -s", Example: "blkid"}},
	{
		Names: "fdisk sfdisk", Aliases: "gdisk cfdisk",
		Reads: &Safe{With: "-l --list", Switches: "-l --list", Example: "fdisk -l /dev/sda"},
		Destroys: []Harm{
			{
				Without:  "-l --list* -d --dump -s -J --json -V --verify -F -n --no-act -x",
				OnDevice: true, Rule: "disk.format", Example: "fdisk /dev/sdb",
			},
		},
	},
	{
		Names:    "mkdosfs mkntfs mkswap blkdiscard nwipe pvcreate",
		Destroys: []Harm{{OnDevice: true, Rule: "disk.format", Example: "blkdiscard /dev/nvme0n1"}},
	},
	{
		Names: "shred", Values: "-n -s --iterations --size --random-source",
		Syntax:   &Syntax{Abbreviated: "--iterations --size --random-source"},
		Changes:  []Change{{Does: Deleted, Recursive: Always, Example: "shred -u a"}},
		Destroys: []Harm{{OnDevice: true, Rule: "disk.format", Example: "shred -n1 /dev/sda"}},
	},
	{Names: "ddrescue", Values: "-a -b -c -e -E -i -K -m -o -r -s -T -x -X -Z"},
	{
		Names:    "wipe",
		Changes:  []Change{{Does: Deleted, Recursive: Always, Example: "wipe a"}},
		Destroys: []Harm{{OnDevice: true, Rule: "disk.format", Example: "wipe /dev/sda"}},
	},
	{
		Names:    "mke2fs",
		Destroys: []Harm{{Without: "-n", OnDevice: true, Rule: "disk.format", Example: "mke2fs /dev/sdb1"}},
	},
	{
		Names: "wipefs",
		Destroys: []Harm{
			{
				With: "-a --all -o --offset", Without: "-n --no-act",
				OnDevice: true, Rule: "disk.format", Example: "wipefs -a /dev/sdb",
			},
		},
	},
	{
		Names: "sgdisk",
		Destroys: []Harm{
			{
				With: "-Z -z --zap* -o --clear -d --delete -n --new -R --replicate -l --load-backup", Without: "-P",
				OnDevice: true, Rule: "disk.format", Example: "sgdisk -Z /dev/sda",
			},
		},
	},
	{
		Names: "parted",
		Destroys: []Harm{
			{
				With:     "mklabel mktable rm mkpart mkfs",
				OnDevice: true, Rule: "disk.format", Example: "parted -s /dev/sdb mklabel gpt",
			},
		},
	},
	{
		Names: "cryptsetup",
		Destroys: []Harm{
			{
				With:     "luksFormat erase luksErase luksKillSlot",
				OnDevice: true, Rule: "disk.format", Example: "cryptsetup luksFormat /dev/sdb2",
			},
		},
	},
	{
		Names:    "badblocks",
		Destroys: []Harm{{With: "-w", OnDevice: true, Rule: "disk.format", Example: "badblocks -wsv /dev/sdc"}},
	},
	{
		Names: "smartctl",
		Reads: &Safe{
			Switches: "-a -A -c -H -i -j -x --all --xall --info --health --attributes --capabilities --scan --json",
			Values:   "-d --device", Example: "smartctl",
		},
	},
	{
		Names: "lvs vgs pvs lvdisplay vgdisplay pvdisplay",
		Reads: &Safe{Switches: "-a -v --noheadings", Values: "-o --units", Example: "lvs"},
	},
	{
		Names: "mdadm",
		Reads: &Safe{
			With: "-D -E --detail --examine", Switches: "-D -E --detail --examine --scan", Example: "mdadm --detail /dev/md0",
		},
		Destroys: []Harm{{With: "--zero-superblock --create -C", Rule: "disk.volume", Example: "mdadm --zero-superblock /dev/sdb1"}},
	},
	{
		Names: "btrfs",
		Reads: &Safe{
			Subcommands: []Safe{
				{Path: "filesystem|fi show|df|usage, subvolume list|show, scrub|balance status", Example: "btrfs subvolume list /"},
				{Path: "device stats|usage, qgroup show, subvolume get-default", Example: "btrfs device stats"},
			},
		},
		Destroys: []Harm{{Path: "sub* del*", Rule: "disk.volume", Example: "btrfs subvolume delete /mnt/@home"}},
	},
	{
		Names: "nvme",
		Reads: &Safe{
			Subcommands: []Safe{{Path: "list|smart-log|id-ctrl|id-ns|error-log|list-subsys", Example: "nvme list"}},
		},
		Destroys: []Harm{{Path: "format|sanitize|delete-ns|write-zeroes", Rule: "disk.format", Example: "nvme format /dev/nvme0n1"}},
	},
	{Names: "losetup", Reads: &Safe{Operands: None, Switches: "-a -l --all --list", Example: "losetup"}},
	{
		Names: "zfs",
		Reads: &Safe{
			Each: &Flags{Switches: "-H -p -r -j", Values: "-d -o -s -S -t"},
			Subcommands: []Safe{
				{Path: "list|get|holds|version", Example: "zfs list"},
				{Path: "mount", Operands: None, Example: "zfs mount"},
			},
		},
		Destroys: []Harm{{Path: "destroy|rollback", Without: "-n", Rule: "disk.volume", Example: "zfs destroy -r tank/home"}},
	},
	{
		Names: "zpool",
		Reads: &Safe{
			Each:        &Flags{Switches: "-H -L -P -p -v -x -i -l", Values: "-o"},
			Subcommands: []Safe{{Path: "list|status|get|iostat|history|version", Example: "zpool status"}},
		},
		Destroys: []Harm{
			{Path: "destroy|labelclear", Rule: "disk.volume", Example: "zpool destroy tank"},
			{Path: "create", With: "-f", Without: "-n", Rule: "disk.volume", Example: "zpool create -f"},
		},
	},
	{
		Names: "hdparm",
		Destroys: []Harm{
			{With: "--security-erase* --trim-sector-ranges* --write-sector", Rule: "disk.format", Example: "hdparm --security-erase"},
		},
	},
	{Names: "lvremove vgremove pvremove", Destroys: []Harm{{Without: "-t --test", Rule: "disk.volume", Example: "lvremove"}}},
	{Names: "lvreduce", Destroys: []Harm{{Without: "-t --test -r --resizefs", Rule: "disk.volume", Example: "lvreduce"}}},
	{
		Names: "lvm",
		Destroys: []Harm{
			{Path: "lvremove|vgremove|pvremove|lvreduce", Without: "-t --test", Rule: "disk.volume", Example: "lvm vgremove vg0"},
		},
	},
	{Names: "stratis", Destroys: []Harm{{Path: "pool|filesystem destroy", Rule: "disk.volume", Example: "stratis pool destroy"}}},
	{
		Names: "ceph",
		Reads: &Safe{
			Traits: Bare, Switches: "-s",
			Each: &Flags{Values: "-f", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path: `health detail, status|df|versions|quorum_status, osd tree|df|stat|status|perf, osd pool ls|stats, mon|pg|mds
						stat, fs ls|status, orch ps|ls`,
					Example: "ceph health detail",
				},
			},
		},
		Destroys: []Harm{
			{Path: "osd pool delete|rm", Rule: "disk.volume", Example: "ceph osd pool delete data data --yes-i-really-really-mean-it"},
			{Path: "osd purge|destroy", Rule: "disk.volume", Example: "ceph osd purge"},
			{Path: "fs rm, fs volume rm", Rule: "disk.volume", Example: "ceph fs volume rm"},
		},
		Secrets: []Harm{
			{Path: "auth get|get-key|print-key|ls|list|export|get-or-create*", Example: "ceph auth get"},
		},
	},
	{Names: "ceph-volume", Destroys: []Harm{{Path: "lvm zap", Rule: "disk.volume", Example: "ceph-volume lvm zap"}}},
	{
		Names: "rbd",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "ls|list|info|du|status, snap ls|list", Values: "-p --pool", Example: "rbd ls"}},
		},
		Destroys: []Harm{
			{Path: "rm|remove", Rule: "disk.volume", Example: "rbd rm"},
			{Path: "snap purge|rm|rollback, trash purge|rm", Rule: "disk.volume", Example: "rbd snap purge"},
		},
	},
	{
		Names: "rados",
		Reads: &Safe{
			Values:      "-p",
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "df|lspools|ls", Operands: None, Example: "rados df"}},
		},
		Destroys: []Harm{{Path: "purge|rmpool", Rule: "disk.volume", Example: "rados purge"}},
	},
	{
		Names: "gluster",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "volume info|status|list, peer status, pool list", Example: "gluster volume info"}},
		},
		Destroys: []Harm{{Path: "volume delete", Rule: "disk.volume", Example: "gluster volume delete"}},
	},
}
