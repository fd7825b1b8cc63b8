package cmd

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
)

func TestDoctorAsksEachEndpointOnce(t *testing.T) {
	var requests atomic.Int32
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		requests.Add(1)
		if r.URL.Path == "/locked" {
			w.WriteHeader(http.StatusUnauthorized)
			return
		}
		fmt.Fprint(w, `{"choices": [{"message": {"content": "SAFE"}, "finish_reason": "stop"}]}`)
	}))
	defer server.Close()
	dir := t.TempDir()
	t.Setenv("GUARD_CONFIG", filepath.Join(dir, "config.jsonc"))
	t.Setenv("GUARD_STATE_DIR", filepath.Join(dir, "state"))

	for _, c := range []struct {
		profile  string
		requests int32
		want     []string
	}{
		{"auto", 2, []string{"warning endpoint 1 has no token: $NO_SUCH_TOKEN", "warning endpoint 1 failed: auth", "ok endpoint 2 answered"}},
		{"private", 0, []string{`ok no model is asked under the profile "private"`}},
	} {
		settings := fmt.Appendf(nil, `{"classifier": {"profile": %q, "endpoints": [{"url": "%s/locked", "tokenEnv": "NO_SUCH_TOKEN"}, {"url": "%[2]s/open"}]}}`, c.profile, server.URL)
		if err := os.WriteFile(os.Getenv("GUARD_CONFIG"), settings, 0o600); err != nil {
			t.Fatal(err)
		}
		l, err := loadLive()
		if err != nil {
			t.Fatal(err)
		}
		d := &doctor{live: l}
		d.examineClassifier(t.Context())
		if got := requests.Swap(0); got != c.requests || len(d.findings) != len(c.want) {
			t.Fatalf("%s: got %d requests and %+v", c.profile, got, d.findings)
		}
		for i, finding := range d.findings {
			if got := string(finding.Status) + " " + finding.Text; !strings.HasPrefix(got, c.want[i]) {
				t.Errorf("got %q, want %q", got, c.want[i])
			}
		}
	}
}
