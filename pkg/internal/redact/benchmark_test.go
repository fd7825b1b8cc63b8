package redact

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

func repeated(unit string, size int) string { return strings.Repeat(unit, size/len(unit)+1)[:size] }

func benchmark(b *testing.B, name, text string, run func(string)) {
	b.Run(name, func(b *testing.B) {
		b.SetBytes(int64(len(text)))
		for b.Loop() {
			run(text)
		}
	})
}

func redactText(text string) { Text(text) }

func BenchmarkUsual(b *testing.B) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		b.Fatal(err)
	}
	for name, path := range map[string]string{"code": "src/net/http/server.go", "prose": "doc/go_spec.html"} {
		text, err := os.ReadFile(filepath.Join(strings.TrimSpace(string(root)), path))
		if err != nil {
			b.Fatal(err)
		}
		benchmark(b, name, string(text), redactText)
	}
	log := repeated(`{"time":"2026-05-01T12:00:00Z","level":"info","msg":"request served","url":"https://example.com/v1/items?page=2","status":200,"ms":12}`+"\n", 1<<20)
	benchmark(b, "log", log, redactText)
	benchmark(b, "log ending in a secret", log+"\nTOKEN=abc123", redactText)
	benchmark(b, "secrets throughout", unmarked(expand(strings.Join(examples(b), "\n"))), redactText)
}

// BenchmarkRepeats shows that the rate holds as the worst texts grow.
func BenchmarkRepeats(b *testing.B) {
	for _, unit := range []string{
		"ab", "((", `\"`, `""`, "\x1b[", "key", "token=", "token=a.b(", `token="`, "TOKEN='a\n", "password: a\n", "token:\n",
		"password: |\n ", "://", "a://b:", "sk-", "-eyJ",
		"curl ", "curl '", "<token>", "<token> ", "Cookie: a=b; ", "[Cookie: a= ", "Authorization: Bearer $a ", "kind: Secret\n",
		`"token":[`, `token="""a`, "curl -sS ", "sshpass -p a ",
		pemBegin + "PRIVATE KEY-----", pemEnd + "PRIVATE KEY-----\n", "--password ", "token \r", "token\x00",
		"value=", " value=a", "{value:", "value: a\n", "value: |\n ", `"value":"a",`, "token: &a ", `"curl",`, "- curl\n", "PASSWORD=a b\n",
		"token:a1 ", "token[", `{token: 'test'},`, "a_test.go:1:token = \"a\"\n", "token string = ",
	} {
		for _, size := range []int{100_000, 1_000_000} {
			benchmark(b, fmt.Sprintf("%q/%d", unit, size), repeated(unit, size), redactText)
		}
	}
}

func BenchmarkCommand(b *testing.B) {
	mask := func(line string) { Command(line) }
	benchmark(b, "usual", `cd app && TOKEN=abc123 make deploy 2>&1 | tail -n 20`, mask)
	for _, size := range []int{20_000, 200_000} {
		benchmark(b, fmt.Sprint("heredoc/", size), "cat >a <<'EOF'\n"+repeated("token = read(path, 'a b')\n", size)+"\nEOF", mask)
		for _, unit := range []string{"(", "a ", "TOKEN=a ", "token=(", "'" + strings.Repeat("(", 5000) + "' ", `"$(`, "a|"} {
			benchmark(b, fmt.Sprintf("%.10q/%d", unit, size), repeated(unit, size), mask)
		}
	}
}
