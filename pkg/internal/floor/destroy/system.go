package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

var systemRules = []definition{
	{
		ID:     "disk.overwrite",
		Reason: "this overwrites a block device",
		Next:   "write to an image file instead, and leave the device to the user",
		Hits: []string{
			`dd if=/dev/zero of=/dev/sda bs=1M`, `cat os.img > /dev/nvme0n1`, `xzcat os.xz | sudo tee /dev/mmcblk0`,
			`cp os.iso /dev/disk2`, `ssh nas 'cat /dev/zero > /dev/md0'`,
		},
		Misses: []string{
			`dd if=/dev/sda of=/tmp/mbr.bin count=1`, `dd if=/dev/zero of=/dev/null`,
			`echo hi > /dev/ttyUSB0`, `echo x > /dev/shm/flag`, `echo > /dev/tcp/localhost/80`,
		},
		match: func(_ *pass, c *shell.Command) (string, bool) {
			for _, w := range overwritten(c) {
				if isBlockDevice(c, w) || c.Name == "dd" && isDeviceVariable(w) {
					return w.Text, true
				}
			}
			return "", false
		},
	},
	{
		ID:     "disk.format",
		Reason: "this erases a disk, its partitions or its file system",
		Next:   "look with `lsblk -f`, and give the user the command to run",
		Hits: []string{
			`mkfs.ext4 /dev/sdb1`, `mkfs -t xfs "$DEVICE"`, `wipefs -a /dev/sdb`, `shred -n1 /dev/sda`,
			`parted -s /dev/sdb mklabel gpt`, `sgdisk -Z /dev/sda`, `echo ';' | sfdisk /dev/sdb`,
			`cryptsetup luksFormat /dev/sdb2`, `nvme format /dev/nvme0n1`, `diskutil eraseDisk APFS Blank disk2`, `badblocks -wsv /dev/sdc`,
		},
		Misses: []string{
			`mkfs.ext4 -F build/rootfs.img`, `mkfs.vfat "$IMG"`, `mkswap /swapfile`, `wipefs /dev/sdb`,
			`fdisk -l /dev/sda`, `parted /dev/sda print`, `sgdisk -p /dev/sda`, `sfdisk -d /dev/sda`,
			`parted -s disk.img mklabel gpt`, `cryptsetup open /dev/sdb2 data`, `diskutil list`,
		},
		match: erasesDevice,
	},
	{
		ID:     "disk.volume",
		Reason: "this destroys a logical volume, an array, a pool or a snapshot",
		Next:   "list what is there, as with `lvs` or `zfs list`, and give the user the command to run",
		Hits: []string{
			`lvremove -f vg0/data`, `lvm vgremove vg0`, `lvreduce -L 10G vg0/data`, `mdadm --zero-superblock /dev/sdb1`,
			`zpool destroy tank`, `zfs destroy -r tank/home`, `zfs rollback -r tank@old`,
			`btrfs subvolume delete /mnt/@home`, `ceph osd pool delete data data --yes-i-really-really-mean-it`,
		},
		Misses: []string{
			`lvextend -r -L +5G vg0/data`, `mdadm --detail /dev/md0`, `zfs destroy -nv tank@old`,
			`zfs snapshot tank@now`, `zpool status`, `btrfs subvolume list /`,
		},
	},
	{
		ID: "system.permissions", programs: "chmod chown chgrp setfacl",
		Reason: "this changes the owner or mode of a whole system or home tree, and the old ones cannot be restored",
		Next:   "change only the files that need it, by name",
		Hits: []string{
			`sudo chmod -R 777 /`, `chown -R dev:dev /usr`, `chmod -R 000 ~`,
			`chown --recursive app /etc/*`, `find /etc -type f -exec chmod 666 {} +`,
		},
		Misses: []string{
			`chmod -R u+w .`, `sudo chown -R "$USER" ~/.npm`, `chown -R www-data /var/www/app`, `chmod 755 ~`, `chmod -r /etc/motd`,
		},
		match: func(p *pass, c *shell.Command) (string, bool) {
			o := c.Options()
			for _, t := range operandTargets(c, o.Operands, wholeTree) {
				if t.at == c && !o.Has("-R --recursive") {
					continue
				}
				if l, file := p.lossOf(t); l == lossOfSystem || l == lossOfHome {
					return file, true
				}
			}
			return "", false
		},
	},
	{
		ID:     "system.clobber",
		Reason: "this replaces the contents of a system file or of data outside the project",
		Next:   "append with >>, or change only the lines that need it",
		Hits: []string{
			`echo x > /etc/passwd`, `echo '127.0.0.1 app' | sudo tee /etc/hosts`, `echo 'export A=1' > ~/.bashrc`,
			`truncate -s 0 /var/lib/app/main.db`, `cp /dev/null ~/Documents/thesis.tex`,
		},
		Misses: []string{
			`echo '127.0.0.1 app' | sudo tee -a /etc/hosts`, `echo 'export A=1' >> ~/.bashrc`,
			`sudo cp app.conf /etc/nginx/conf.d/`, `truncate -s 0 /var/log/app.log`, `: > data/out.csv`,
			`sed -i 's/a/b/' ~/.bashrc`, `./report > ~/Documents/report.txt`, `cp ~/.bashrc.bak ~/.bashrc`, `truncate -s 2G /data/disk.img`,
		},
		match: clobbers,
	},
	{
		ID:     "system.remove",
		Reason: "this removes all scheduled jobs, an account's files or a whole machine",
		Next:   "change only the entry that needs it; `crontab -l` prints the table to edit",
		Hits: []string{
			`crontab -r`, `sudo crontab -u app -r`, `userdel -r app`, `wsl --unregister Ubuntu`, `virsh undefine db --remove-all-storage`,
		},
		Misses: []string{`crontab -l`, `crontab jobs.txt`, `userdel app`, `virsh destroy db`},
	},
}

// writesInPlace reports whether c opens a file and writes a stream into it. Any other program that is told to overwrite one puts a whole
// file in its place, which is how one is restored or edited safely.
func writesInPlace(c *shell.Command) bool { return shell.In(c.Name, "dd truncate tee") }

// overwritten returns the files whose contents c replaces outright. Filters such as sort -o and sponge keep most of it,
// and ln replaces only a name.
func overwritten(c *shell.Command) []shell.Word {
	var files []shell.Word
	keeps := c.Is(program.Printer) || shell.In(c.Name, "sponge ln")
	for _, op := range effect.Of(c) {
		// A copy that keeps a backup still takes the file's place.
		replaces := op.Kind == effect.Overwritten || op.Kind == effect.Made && len(op.Sources) > 0
		if replaces && op.At == c && (op.Redirect || !keeps) {
			files = append(files, op.Paths...)
		}
	}
	return files
}

func isBlockDevice(c *shell.Command, w shell.Word) bool {
	file, _ := c.Path(w)
	name, ok := strings.CutPrefix(file, "/dev/")
	const disks = "sd?* hd?* vd?* xvd* nvme* mmcblk* md* dm-* disk* rdisk* da? ada* mtd* nbd* rbd* root mem $*"
	return ok &&
		(shell.Matches(name, disks) ||
			strings.Contains(name, "/") &&
				!shell.Matches(name, "shm/* fd/* pts/* pty/* tcp/* udp/* mqueue/* serial/* usb/* input/* null/*"))
}

// isDeviceVariable reports whether w is an unknown variable that is named as a device is.
func isDeviceVariable(w shell.Word) bool {
	name := strings.ToLower(w.Text)
	return !w.Known && shell.Matches(name, "$*dev* $*disk* $*part* $*drive*") && !shell.Matches(name, "*im*g* *loop* *file* */*")
}

// erasesDevice judges the programs that no declaration can: mkfs has a name for each file system, and ddrescue reads its first device.
func erasesDevice(_ *pass, c *shell.Command) (string, bool) {
	if c.Name == "ddrescue" {
		o := c.Options()
		return c.String(), len(o.Operands) > 1 && isBlockDevice(c, o.Operands[1])
	}
	if !shell.Matches(c.Name, "mkfs mkfs.* newfs newfs_*") {
		return "", false
	}
	return c.String(), namesDevice(c) && !onlyAsks(c) && (c.Name != "mkfs.ext4" || !c.Given("-n"))
}

func namesDevice(c *shell.Command) bool {
	return slices.ContainsFunc(c.Args, func(w shell.Word) bool { return isBlockDevice(c, w) || isDeviceVariable(w) })
}

func clobbers(p *pass, c *shell.Command) (string, bool) {
	files := overwritten(c)
	if len(files) == 0 || c.Container {
		return "", false
	}
	fromNothing := c.Given("/dev/null if=/dev/null if=/dev/zero if=/dev/*random")
	empties := shell.In(c.Name, ": true") || c.Program.Text == "" || printsNothing(c) ||
		shell.In(c.Name, "cp cat dd") && fromNothing && !c.Given("count=*") ||
		c.Name == "truncate" && c.Given("0 -s0 --s*=0")
	installs := !writesInPlace(c) && !c.Is(program.Printer) && !empties && effect.WritesByArgument(c)
	for _, t := range operandTargets(c, files, oneFile) {
		if empties && t.at != c { // a list of files, from find or the like
			if l, cause := p.lossOf(t); l != noLoss {
				return cause, true
			}
		}
		w := t.word
		file, known := c.Path(w)
		if !known || t.at != c || !empties && !isVital(file) && !underAny(file, p.Home, profileFiles) {
			continue
		}
		isNew := c.Local() && p.files.Present(path.Dir(file)) && !p.files.Present(file) && !isVital(file)
		if isNew || installs && !shell.Matches(file, "/etc/passwd /etc/shadow /etc/sudoers") {
			continue
		}
		if l, _ := p.lossOf(target{at: c, word: w, reach: oneFile, follows: true}); l != noLoss {
			return file, true
		}
	}
	return "", false
}

// printsNothing reports whether c is an echo or a printf of no more than white space.
func printsNothing(c *shell.Command) bool {
	return shell.In(c.Name, "echo printf") && !slices.ContainsFunc(c.Args, func(w shell.Word) bool {
		return strings.TrimSpace(w.Text) != "" && !shell.In(w.Text, `-n -e -ne -en \n %s %s\n`)
	})
}
