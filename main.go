// Guard runs around every tool call of a coding agent. README.md describes it.
package main

import (
	"os"

	"github.com/guard/guard/cmd"
)

func main() { os.Exit(cmd.Run()) }
