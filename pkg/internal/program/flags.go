package program

// listingFlags only choose what a listing shows and how, in the programs that share them. A program that lacks one rejects it.
var listingFlags = Flags{
	Switches: `-a -l -q -v --all --long --quiet --verbose --json --yaml --plain --wide --no-color --no-header --no-headers --no-inactive
		--recursive --installed --outdated`,
	Values: "--format --limit --filter --sort --status --name --project --profile --region --namespace --fields --columns --tail",
}

// formatFlags are for programs whose -o names a format, never a file.
var formatFlags = Flags{Values: "-o --output", Also: &listingFlags}

// oneDash is the Syntax of programs such as go, openssl and sqlite3.
var oneDash = Syntax{OneDash: true}
