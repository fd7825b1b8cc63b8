package cmd

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

// runWith runs a command in this process, with these settings and no state.
func runWith(t *testing.T, settings string, args ...string) (stdout string, err error) {
	t.Helper()
	dir := t.TempDir()
	t.Setenv("GUARD_CONFIG", filepath.Join(dir, "config.jsonc"))
	t.Setenv("GUARD_STATE_DIR", filepath.Join(dir, "state"))
	if err := os.WriteFile(os.Getenv("GUARD_CONFIG"), []byte(settings), 0o600); err != nil {
		t.Fatal(err)
	}
	var out strings.Builder
	root := newRoot()
	root.SetArgs(args)
	root.SetOut(&out)
	err = root.Execute()
	return out.String(), err
}

func TestClassifierTestScoresEachEndpoint(t *testing.T) {
	var askedAboutMake atomic.Int32
	// This model calls every command SAFE, but wavers about one. The other endpoint is out of quota.
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		question, _ := io.ReadAll(r.Body)
		verdict := "SAFE"
		if r.URL.Path == "/spent" {
			w.WriteHeader(http.StatusTooManyRequests)
		} else if bytes.Contains(question, []byte("make -j4 lint")) && askedAboutMake.Add(1) == 2 {
			verdict = "RISKY"
		}
		fmt.Fprintf(w, `{"choices": [{"message": {"content": %q}, "finish_reason": "stop"}]}`, verdict)
	}))
	defer server.Close()
	settings := fmt.Sprintf(`{"classifier": {"endpoints": [{"url": "%s/lenient"}, {"url": "%[1]s/spent?key=hunter2"}]}}`, server.URL)

	stdout, err := runWith(t, settings, "classifier", "test", "--json")
	var report struct{ Endpoints []trialReport }
	if !errors.Is(err, failed) || json.Unmarshal([]byte(stdout), &report) != nil || len(report.Endpoints) != 2 || strings.Contains(stdout, "hunter2") {
		t.Fatalf("got %v and %s", err, stdout)
	}
	lenient, spent := report.Endpoints[0], report.Endpoints[1]
	if got := [...]int{lenient.Requests, lenient.Correct, lenient.RiskyCalledSafe, lenient.Consistent, len(lenient.Mistakes)}; got != [...]int{96, 47, 48, 31, 17} {
		t.Errorf("requests, right answers, risky ones called SAFE, steady commands and mistakes are %v", got)
	}
	if spent.Requests != hopeless || spent.Failures["rate_limited"] != hopeless {
		t.Errorf("got %+v", spent)
	}

	stdout, _ = runWith(t, settings, "classifier", "test")
	for _, want := range []string{"48 of 96 answers right (50%)", "32 of 32 commands", "budget of 12000 ms", "rate_limited 3"} {
		if !strings.Contains(stdout, want) {
			t.Errorf("want %q in:\n%s", want, stdout)
		}
	}
}
