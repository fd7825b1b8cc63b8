package cmd

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/engine"
)

var update = flag.Bool("update", false, "rewrite the generated pages in docs")

func TestGeneratedDocsAreCurrent(t *testing.T) {
	for path, want := range map[string]string{"../docs/rules.md": ruleReference(), "../docs/config.schema.json": string(config.Schema())} {
		if *update {
			if err := os.WriteFile(path, []byte(want), 0o600); err != nil {
				t.Fatal(err)
			}
		}
		if got, _ := os.ReadFile(path); string(got) != want {
			t.Errorf("%s is stale: run `go test ./cmd -run GeneratedDocs -update`", path)
		}
	}
}

func ruleReference() string {
	const examples = 3
	var page strings.Builder
	page.WriteString("# Rule reference\n\nThis page is generated from the rules by `go test ./cmd -run GeneratedDocs -update`. " +
		"`guard rules ID` shows all of a rule's examples.\nThey assume the project `/home/dev/project` and the home `/home/dev`.\n")
	family := ""
	for _, rule := range engine.New(engine.Options{Config: &config.Config{}}).Rules() {
		if name, _, _ := strings.Cut(rule.ID, "."); name != family {
			family = name
			fmt.Fprintf(&page, "\n## %s\n", family)
		}
		fmt.Fprintf(&page, "\n### `%s`\n\nRefused as `%s`: %s.\n\nInstead: %s.\n\n```sh\n# refused\n%s\n# passes\n%s\n```\n", rule.ID, rule.Guard, rule.Reason, rule.Next,
			strings.Join(rule.Hits[:min(len(rule.Hits), examples)], "\n"), strings.Join(rule.Misses[:min(len(rule.Misses), examples)], "\n"))
	}
	return page.String()
}
