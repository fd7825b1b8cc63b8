package program

// embeddedFamily holds the tools for microcontrollers, boards and firmware.
var embeddedFamily = []Program{
	{
		Names: "esptool esptool.py", Global: "-p --port -b --baud -c --chip --before --after",
		Reads: &Safe{
			Values:      "-c --chip",
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version|image_info|image-info", Example: "esptool version"}},
		},
		Destroys: []Harm{
			{Path: "erase?flash|erase?region", Rule: "device.erase", Example: "esptool erase_flash"},
			{Path: "write?flash", With: "-e --erase-all", Rule: "device.erase", Example: "esptool write-flash -e"},
		},
	},
	{
		Names: "espefuse espefuse.py", About: "--version --help", Global: "-p --port -b --baud -c --chip",
		Destroys: []Harm{
			{
				Path: "burn*|write?protect*|read?protect*|set?flash?voltage", Rule: "device.erase",
				Example: "espefuse burn_efuse JTAG_DISABLE",
			},
		},
	},
	{
		Names: "idf.py", About: "--version --list-targets",
		Destroys: []Harm{
			{Path: "... erase?flash|erase?otadata|efuse-burn*", Rule: "device.erase", Example: "idf.py erase-flash"},
		},
	},
	{
		Names: "espflash", About: "--version --help",
		Destroys: []Harm{{Path: "erase-*", Rule: "device.erase", Example: "espflash erase-flash"}},
	},
	{
		Names: "pio platformio",
		Reads: &Safe{
			Each: &Flags{
				Switches: "--json-output -g --global --installed --serial --only-*", Values: "-e -d", Also: &listingFlags,
			},
			Subcommands: []Safe{
				{
					Path: `boards, device|pkg|lib|platform list, pkg|lib|platform search|show, pkg outdated, system info,
						settings get`,
					Example: "pio boards",
				},
			},
		},
		Destroys: []Harm{
			{Path: "run", With: "-t=erase* --target=erase*", Rule: "device.erase", Example: "pio run -t=erase"},
			{
				Path: "pkg|package unpublish", Without: "--undo", Rule: "package.unpublish", Example: "pio pkg unpublish",
			},
		},
		Ordinary: "system prune, pkg|lib|platform uninstall",
	},
	{
		Names: "arduino-cli",
		Reads: &Safe{
			Each: &Flags{Values: "-b --fqbn", Also: &listingFlags},
			Subcommands: []Safe{
				{
					Path:    "version, board list|listall|details|search, core|lib list|search, lib deps|examples, outdated",
					Example: "arduino-cli version",
				},
			},
		},
		Destroys: []Harm{{Path: "burn-bootloader", Rule: "device.erase", Example: "arduino-cli burn-bootloader"}},
	},
	{
		Names: "west",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "topdir", Operands: None, Example: "west topdir"},
				{Path: "list", Values: "-f", Example: "west list"},
			},
		},
		Destroys: []Harm{
			{Path: "flash", With: "--erase --recover", Rule: "device.erase", Example: "west flash --erase"},
		},
		Runs: &Runs{Path: "forall", Values: "-c", Code: "-c", Example: "west forall -c 'ls -l'"},
	},
	{
		Names: "nrfjprog",
		Reads: &Safe{Operands: None, With: "-i --ids --com -v", Switches: "-i --ids --com -v", Example: "nrfjprog -i"},
		Destroys: []Harm{
			{
				With: "-e --eraseall --recover --chiperase --eraseuicr --erasepage --qspieraseall --rbp",
				Rule: "device.erase", Example: "nrfjprog -e",
			},
		},
	},
	{
		Names: "nrfutil",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "device list", Operands: None, Example: "nrfutil device list"}},
		},
		Destroys: []Harm{{Path: "device erase|recover", Rule: "device.erase", Example: "nrfutil device erase"}},
	},
	{
		Names: "st-flash", About: "--version --help",
		Destroys: []Harm{{Path: "... erase", Rule: "device.erase", Example: "st-flash erase"}},
	},
	{
		Names: "st-info",
		Reads: &Safe{
			Operands: None, With: "--probe --serial --chipid --flash --sram --descr",
			Switches: "--probe --serial --chipid --flash --sram --descr", Example: "st-info --probe",
		},
	},
	{
		Names: "STM32_Programmer_CLI",
		Destroys: []Harm{
			{
				With: "-e --erase -rdu --readunprotect -ob --optionbytes", Rule: "device.erase",
				Example: "STM32_Programmer_CLI -e",
			},
		},
	},
	{
		Names: "openocd", About: "--version",
		Destroys: []Harm{
			{
				With: "*mass_erase* *erase_sector* *erase_address*", Rule: "device.erase",
				Example: "openocd -f board.cfg -c 'init; stm32f1x mass_erase 0'",
			},
		},
	},
	{
		Names: "pyocd",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "list", Operands: None, Switches: "-t -p -b --targets --probes --boards", Example: "pyocd list"},
			},
		},
		Destroys: []Harm{{Path: "erase", Rule: "device.erase", Example: "pyocd erase"}},
	},
	{
		Names: "probe-rs",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "list, chip list|info", Example: "probe-rs list"}},
		},
		Destroys: []Harm{{Path: "erase", Rule: "device.erase", Example: "probe-rs erase"}},
	},
	{
		Names: "avrdude",
		Destroys: []Harm{
			{
				With: "-e *fuse:w:* -U*fuse:w:* lock:w:* eeprom:w:*", Without: "-n", Rule: "device.erase",
				Example: "avrdude -e",
			},
		},
	},
	{
		Names: "dfu-util",
		Reads: &Safe{Operands: None, With: "-l --list", Switches: "-l --list", Example: "dfu-util -l"},
		Destroys: []Harm{
			{With: "*mass-erase* *unprotect*", Rule: "device.erase", Example: "dfu-util -s :mass-erase:force"},
		},
	},
	{
		Names: "picotool",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version", Example: "picotool version"}},
		},
		Destroys: []Harm{{Path: "erase, otp set|load|permissions", Rule: "device.erase", Example: "picotool erase"}},
	},
	{
		Names: "flashrom", About: "--version --help",
		Destroys: []Harm{{With: "-E --erase -w --write", Rule: "device.erase", Example: "flashrom -E"}},
	},
	{
		Names:    "flash_erase flash_eraseall ubiformat ubirmvol",
		Destroys: []Harm{{Without: "--version", Rule: "device.erase", Example: "flash_erase /dev/mtd0"}},
	},
	{
		Names: "mpremote",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "devs|version, connect list", Operands: None, Example: "mpremote devs"}},
		},
		Destroys: []Harm{{Path: "... rm", With: "-r", Rule: "device.erase", Example: "mpremote rm -r"}},
	},
	{Names: "arm-none-eabi-gcc avr-gcc", About: "--version --help -v"},
	{
		Names: "balena",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{Path: "devices|fleets|whoami|version, device|fleet list", Operands: None, Example: "balena devices"},
			},
		},
		Destroys: []Harm{
			{Path: "device purge", Rule: "device.erase", Example: "balena device purge"},
			{Path: "fleet|device|app rm, fleet|app purge", Rule: "cloud.delete", Example: "balena fleet rm"},
		},
		Files: &Files{Secret: ".balena/token"},
	},
	{
		Names: "ros2",
		Reads: &Safe{
			Each: &listingFlags,
			Subcommands: []Safe{
				{
					Path: `topic|node|service|action|param|pkg|interface list, topic|node|action|bag info, interface show,
						topic|service type`,
					Switches: "-t", Example: "ros2 topic list",
				},
				{Path: "topic echo|hz|bw, param get|describe", Switches: "--once", Example: "ros2 topic echo /odom --once"},
			},
		},
	},
	{Names: "fdtdump fdtget", Reads: &Safe{Switches: "-l -p -s", Values: "-t", Example: "fdtdump board.dtb"}},
	{Names: "srec_info", Reads: &Safe{Traits: OneDash, Switches: "-intel -motorola -binary", Example: "srec_info app.hex -intel"}},
	{Names: "mkimage dumpimage", Reads: &Safe{With: "-l", Switches: "-l", Example: "mkimage -l uImage"}},
	{Names: "imgtool", Secrets: []Harm{{Path: "getpriv", Example: "imgtool getpriv -k root.pem"}}},
	{
		Names:    "pkcs11-tool",
		Destroys: []Harm{{With: "--delete-object -b --init-token", Rule: "vault.delete", Example: "pkcs11-tool --delete-object --id 1"}},
	},
}
