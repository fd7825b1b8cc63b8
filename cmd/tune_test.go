package cmd

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestTuneSuggestsABudgetThatFits(t *testing.T) {
	// The n-th of twenty dispatches makes n calls.
	var recording strings.Builder
	for n := 1; n <= 20; n++ {
		for call := range n {
			for _, hook := range []string{"before", "after"} {
				fmt.Fprintf(&recording, `{"hook": %q, "sessionID": "s%d", "parentID": "p", "agent": "scout", "callID": "%d", "tool": "read", `+
					`"args": {"filePath": "f%[3]d"}, "output": %q}`+"\n", hook, n, call, strings.Repeat("word ", 200))
			}
		}
	}
	path := filepath.Join(t.TempDir(), "recording.jsonl")
	if err := os.WriteFile(path, []byte(recording.String()), 0o600); err != nil {
		t.Fatal(err)
	}

	stdout, err := runWith(t, `{"capacity": {"agents": {"scout": {"maxTools": 12}}}}`, "tune", path)
	for _, want := range []string{"scout: 20 dispatch(es)", "median 11, most 20", "15-19 " + strings.Repeat("█", 30) + " 5\n", "cut short 8 of 20", `"maxTools": 23, "maxTokens": 5000`} {
		if err != nil || !strings.Contains(stdout, want) || strings.Contains(stdout, "Too few") {
			t.Fatalf("want %q, got %v and:\n%s", want, err, stdout)
		}
	}
	_, block, _ := strings.Cut(stdout, "config.jsonc:\n")
	if stdout, err = runWith(t, block, "tune", path); err != nil || !strings.Contains(stdout, "(23 calls, 5000 tokens) would have cut short 0 of 20") {
		t.Errorf("under the suggested block, got %v and:\n%s", err, stdout)
	}
}
