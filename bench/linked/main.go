// Linked is guard's program, doing nothing. Beside Empty, it shows what loading
// the binary and initialising its libraries cost.
package main

import (
	"os"

	"github.com/guard/guard/cmd"
)

func main() {
	if len(os.Args) > 1 { // never, but the linker can't know that
		cmd.Run()
	}
}
