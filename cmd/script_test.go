package cmd

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/spf13/cobra"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){"guard": func() { os.Exit(Run()) }})
}

// Each script runs in $WORK, with a scratch home in $WORK/home. $FIXTURES is
// the fixtures folder, and $TOKEN a made-up secret.
func TestScripts(t *testing.T) {
	fixtures, err := filepath.Abs("../fixtures")
	if err != nil {
		t.Fatal(err)
	}
	testscript.Run(t, testscript.Params{
		Dir: filepath.Join(fixtures, "scripts"),
		Setup: func(env *testscript.Env) error {
			env.Setenv("HOME", filepath.Join(env.WorkDir, "home"))
			env.Setenv("FIXTURES", fixtures)
			env.Setenv("TOKEN", "ghp"+"_"+strings.Repeat("a1B2c3", 6))
			return os.MkdirAll(env.Getenv("HOME"), 0o700)
		},
		Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "expand": expand, "code": code},
	})
}

// exits STATUS PROGRAM ARG... is exec for a program that must end with that status.
func exits(ts *testscript.TestScript, _ bool, args []string) {
	if err := ts.Exec(args[1], args[2:]...); err == nil || err.Error() != "exit status "+args[0] {
		ts.Fatalf("want exit status %s, got %v", args[0], err)
	}
}

// expand FILE puts the values of the script's variables into a file.
func expand(ts *testscript.TestScript, _ bool, args []string) {
	ts.Check(os.WriteFile(ts.MkAbs(args[0]), []byte(os.Expand(ts.ReadFile(args[0]), ts.Getenv)), 0o600))
}

// code sets $CODE to the code of the last refusal.
func code(ts *testscript.TestScript, _ bool, _ []string) {
	_, code, found := strings.Cut(ts.ReadFile("stderr"), "guard allow ")
	if !found {
		ts.Fatalf("the refusal has no code")
	}
	ts.Setenv("CODE", strings.TrimSpace(code))
}

func TestEveryCommandHasAnExample(t *testing.T) {
	var visit func(*cobra.Command)
	visit = func(c *cobra.Command) {
		if !strings.Contains(c.Example, c.CommandPath()) {
			t.Errorf("%s has no example of itself", c.CommandPath())
		}
		for _, sub := range c.Commands() {
			visit(sub)
		}
	}
	visit(newRoot())
}
