package floor

import (
	"fmt"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/credential"
	"github.com/guard/guard/pkg/internal/floor/destroy"
)

const madeUpKey = "-----BEGIN " + "PRIVATE KEY-----\nbm90IGEga2V5\n-----END " + "PRIVATE KEY-----\n"

func numbered(format string, n int) []string {
	texts := make([]string, n)
	for i := range texts {
		texts[i] = fmt.Sprintf(format, i)
	}
	return texts
}

func TestEverySpentBoundIsReported(t *testing.T) {
	padding := strings.Repeat("# padding\n", credential.MaxFile/10+1)
	files := map[string]string{
		"project/certs/server": madeUpKey, "project/long": madeUpKey + padding[:20_000], "project/LICENSE": padding,
		"project/.npmrc": padding, "project/chain.pem": padding, "project/big.yaml": strings.Repeat(padding, 5),
	}
	for format, n := range map[string]int{
		"data/f%d.csv": effect.MaxMatched/2 + 1, "tree/d%d/a": destroy.MaxCheckoutSearch + 1, "k8s/m%d.yaml": destroy.MaxManifests + 1,
	} {
		for _, name := range numbered(format, n) {
			files["project/"+name] = ""
		}
	}
	b := diskBench(t, files)
	var unseen string
	b.Unseen = func(what string) { unseen = what }
	names := strings.Join(numbered("n%d", effect.MaxRefs+1), " ")
	for _, c := range []struct{ line, rule, unseen string }{
		{line: "head -1 data/f1*.csv; cat LICENSE; rm -rf certs/none"},
		{line: "head -1 data/f1*.csv; cat certs/*", rule: "credential.private-key"},
		{line: "cat long", rule: "credential.private-key"},
		{line: "cat data/* certs/*", rule: "credential.private-key", unseen: "data/*"},
		{line: "cat .npmrc", unseen: ".npmrc"},
		{line: "cat chain.pem", unseen: "chain.pem"},
		{line: "ls " + names + " | xargs cat", unseen: "long list"},
		{line: "grep -r --include='*.c' x " + names, unseen: "search"},
		{line: "rg -g '{a,b}{c,d}{e,f}' x .", unseen: "braces"},
		{line: "docker run " + strings.Repeat("-v a:/b ", destroy.MaxVolumes+1) + "app rm -r /c", unseen: "volumes"},
		{line: "rm -rf tree", unseen: "nested checkout"},
		{line: "kubectl delete -f k8s", unseen: "manifests"},
		{line: "kubectl delete -f big.yaml", unseen: "big.yaml"},
		{line: "ls" + strings.Repeat(" | sort", effect.MaxPipeline) + " | xargs rm", unseen: "operands of rm"},
		{line: "rm " + strings.Join(numbered("$(which p%d)", effect.MaxPipeline+1), " "), unseen: "operands of rm"},
	} {
		unseen = ""
		rule := ""
		if finding := b.judgeLine(c.line); finding != nil {
			rule = finding.Rule
		}
		if rule != c.rule || (unseen == "") != (c.unseen == "") || !strings.Contains(unseen, c.unseen) {
			t.Errorf("%.60s: rule %q and unseen %q; want %q and %q", c.line, rule, unseen, c.rule, c.unseen)
		}
	}
}
