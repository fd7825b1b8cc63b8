//go:build unix

// Peak runs a command and prints its peak memory in bytes. A child's figure
// starts from its parent's, so the parent has to be this small.
package main

import (
	"fmt"
	"os"
	"runtime"
	"syscall"
)

func main() {
	pid, err := syscall.ForkExec(os.Args[1], os.Args[1:], &syscall.ProcAttr{Env: os.Environ(), Files: []uintptr{0, 2, 2}})
	var usage syscall.Rusage
	if err == nil {
		_, err = syscall.Wait4(pid, nil, 0, &usage)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(1)
	}
	if runtime.GOOS != "darwin" {
		usage.Maxrss <<= 10
	}
	fmt.Println(usage.Maxrss)
}
