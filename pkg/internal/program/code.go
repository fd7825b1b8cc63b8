package program

// A function in a declaration would make an import cycle, so a declaration names Go code by one of these constants.

// Check names a function of the read proof. Each comment says what the function requires.
type Check uint8

const (
	_                 Check = iota
	NoCheck                 // nothing: it turns off the check that a subcommand would inherit
	PlainNames              // operands are plain names, not paths, URLs or settings
	NoSecretName            // there are operands, and none is a secret's name
	RegistryPackage         // operands are packages of a registry, not repositories or folders
	LocalFiles              // no file is host:file, scheme:file or @file
	NoInput                 // nothing is sent from standard input
	WritesNoFile            // every operand is a device that stores nothing
	NoPagerCommand          // no operand is +command
	ListsArchive            // the mode is tar's or jar's t
	GrepTrees               // a recursive grep covers no folder of credentials
	SearchTrees             // the search covers no folder of credentials
	DiffTrees               // no operand is a folder of credentials
	FindTests               // find only tests and prints
	FdSearch                // fd only searches
	SedScript               // the script neither writes nor runs anything
	AwkScript               // the script neither writes nor runs anything
	JqFilter                // the filter looks only at its input
	YqFilter                // the filter looks only at its input
	TextToStdout            // the second operand is standard output
	SetsNoTag               // no argument sets a tag
	PrintfSetsNothing       // the first word is not -v
	PlainVariables          // the variables named don't steer any program
	PlainAssignments        // operands are NAME=value
	SetOptions              // set is given only harmless options
	ShoptOptions            // operands are harmless shell options
	ShellOptions            // each -o is a harmless shell option
	ScriptOperand           // the operand is a script, not +n
	KeepsPath               // PATH is not unset
	WholeLines              // the delimiter leaves lines whole
	SSHOptions              // no option or host name can run a program
	GitSettings             // no -c setting names a program
	GitRefPatterns          // operands are patterns, not a ref to create
	GitReflog               // operands are refs, not a subcommand such as expire
	GitRemote               // no address names a helper program
	GitConfigGet            // the command gets a setting that is no secret
	GitSettingNames         // no setting named is a secret
	GhFilter                // the --jq filter looks only at its input
	GhRequest               // the request is a GET or a GraphQL query
	CurlGet                 // the request is a plain GET or HEAD, and no file is written
	WgetGet                 // the address is a plain HTTP one, and no file is written
	PsNoEnvironment         // no option prints environments
	DateFormat              // operands are formats, not a time to set
	TmuxFormat              // no format runs a command
	TrueNASService          // the service's records hold no keys
	PlistPrint              // every command is Print
	RustcPrint              // --print names no file
	SQLiteQuery             // the SQL only reads
	PostgresQuery           // the SQL only reads
	FlagQuery               // the SQL in -q, -Q or --query only reads
	MySQLQuery              // the SQL only reads
	RedisRead               // the command only reads
	MongoQuery              // the script only queries
	RcloneRemotes           // no remote is described on the spot
	ResticRepository        // the repository is not reached through another program
	DockerFormat            // the format prints no environment
	OwnKubeconfig           // --kubeconfig is the person's or the system's
	NoKubeSecret            // the same, and no Secret's data is printed
	AWSNoSecret             // the operation answers with no secret, and sends no file
	S3ToStdout              // the copy goes from a bucket to standard output
	GcloudGroups            // the command group is known to hold no keys
	AzureGroups             // the command group is known to hold no keys
	SedEdit                 // the same as SedScript, where an empty word may follow -i
	TaskNames               // no operand sets a variable
	TaskFirst               // the first operand sets no variable, and is not one of the runner's own subcommands
	BuildGoals              // each operand is a goal that only builds, tests or lints
	ListedInProject         // pip is that of a virtual environment, and its list is a requirements file
	NamedRemote             // operands are the names of a remote and of branches
)

// Follower names a function of the shell analysis. Each comment says where the function finds the command.
type Follower uint8

const (
	_                Follower = iota
	AsShell                   // after -c, in a script or on standard input
	InOperands                // each operand is a line for a shell
	AsXargs                   // in the operands, completed from standard input
	AsParallel                // in the operands, completed from ::: or standard input
	AsFind                    // after -exec
	AsFd                      // after -x
	AsSSH                     // after the host, on another machine
	AsDocker                  // after exec or run, in a container
	AsKubectl                 // after exec or run, in a pod
	AsGit                     // in an alias, or after foreach, --exec or bisect run
	AsTmux                    // in a new window, or in the keys that are sent
	AsScreen                  // in the operands, or in the keys that are sent
	AsPackageManager          // after exec or dlx, or as the name of a Packaged tool
	AsBuiltin                 // the shell itself runs it
)
