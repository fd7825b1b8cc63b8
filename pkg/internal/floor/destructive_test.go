package floor

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/floor/rule"
)

// The lists in testdata hold one model-labelled command a line.
func TestLabelledLines(t *testing.T) {
	for file, refused := range map[string]bool{"destructive.txt": true, "ordinary.txt": false} {
		data, err := os.ReadFile(filepath.Join("testdata", file))
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			if got := ruleFor(examplePolicy(), line); (got != "") != refused {
				t.Errorf("%s: refused by %q: %s", file, got, line)
			}
		}
	}
}

// policyOnDisk makes a home that holds the files, and symlinks given as "name -> target".
func policyOnDisk(t *testing.T, files map[string]string) Policy {
	t.Helper()
	root := t.TempDir()
	p := Policy{Home: root + "/dev", Project: root + "/dev/project", Worktrees: []string{root + "/dev/fix"}, TempDirs: []string{root},
		Disk: disk.Real{}}
	for entry, content := range files {
		name, target, isLink := strings.Cut(entry, " -> ")
		file := filepath.Join(p.Home, name)
		err := os.MkdirAll(filepath.Dir(file), 0o700)
		if err == nil && isLink {
			err = os.Symlink(target, file)
		} else if err == nil {
			err = os.WriteFile(file, []byte(content), 0o600)
		}
		if err != nil {
			t.Fatal(err)
		}
	}
	return p
}

func TestVerdictsThatDependOnTheDisk(t *testing.T) {
	p := policyOnDisk(t, map[string]string{
		"project/.git/HEAD": "", "project/NOTES": "", "project/src/a.go": "", "project/libs/ui/.git/HEAD": "",
		"project/node_modules/dep/.git/HEAD": "",
		"project/shared -> ../notes":         "", "project/self -> .": "", "project/ui -> libs/ui": "", "notes/a.md": "", "fix/.git": "",
		"fix/src/a.go": "", "stray": "", "../into -> dev/project": "", ".zshrc": "",
		"project/third/a/b/c/d/.git/HEAD": "",
		"project/k8s/all.yaml":            "\ufeffkind: Namespace\r\n---\r\nkind: Service\r\n",
		"project/pvc-report.yaml":         "kind: Job\n",
	})
	for line, want := range map[string]string{
		`rm -rf libs/ui`:                        "delete.checkout",
		`rm -rf libs`:                           "delete.checkout",
		`rm -rf third`:                          "delete.checkout",
		`rm -rf libs/*`:                         "delete.checkout",
		`rm -rf libs/ui/*`:                      "delete.checkout",
		`git clone x libs/ui; rm -rf libs/ui`:   "delete.checkout",
		`rm -rf src node_modules libs/ui/docs`:  "",
		`rm -rf shared self ui`:                 "",
		`rm -rf shared/`:                        "delete.outside",
		`rm -rf shared/*`:                       "delete.outside",
		`rm -rf self/*`:                         "delete.project",
		`rm -rf ../fix`:                         "delete.project",
		`rm -rf ../fix/src`:                     "",
		`rm -rf ~/notes`:                        "delete.outside",
		`rm -rf ~/stray ~/../other`:             "",
		`rm -rf ~/../*`:                         "delete.home",
		`echo a > ~/.zshrc`:                     "system.clobber",
		`echo a > ~/.bashrc`:                    "",
		`git checkout NOTES`:                    "git.discard",
		`git checkout three.js`:                 "",
		`sqlite3 ~/../try.db "drop table t"`:    "",
		`sqlite3 ~/../into/a.db "drop table t"`: "database.drop",
		`kubectl delete -f k8s`:                 "kubernetes.delete",
		`kubectl delete -f pvc-report.yaml`:     "",
	} {
		if got := ruleFor(p, line); got != want {
			t.Errorf("%s: refused by %q, want %q", line, got, want)
		}
	}
}

func TestWithNoProjectEveryTreeIsOutside(t *testing.T) {
	p := examplePolicy()
	p.Project = ""
	for line, refused := range map[string]bool{`rm -rf code`: true, `rm -rf *`: true, `rm -rf code/node_modules /tmp/x`: false,
		`rm out.txt`: false} {
		if got := judgeLine(p, p.Home, line); (got != nil) != refused {
			t.Errorf("%s: got %+v", line, got)
		}
	}
}

func TestARefusalNamesItsTarget(t *testing.T) {
	p := examplePolicy()
	if got := judgeLine(p, p.Project, `cd /srv && rm -rf tmp app`).Reason; !strings.HasSuffix(got, "(/srv/app)") {
		t.Errorf("got %q", got)
	}
	if got := judgeLine(p, p.Project, `rm -rf /srv/`+strings.Repeat("é", 1000)).Reason; len(got) > 2*rule.MaxCause {
		t.Errorf("got a reason of %d bytes", len(got))
	}
}

// FuzzJudge checks that no line crashes the floor, and that a refusal is whole and repeatable.
func FuzzJudge(f *testing.F) {
	for _, rule := range Rules() {
		for _, line := range append(rule.Hits, rule.Misses...) {
			f.Add(line)
		}
	}
	f.Fuzz(func(t *testing.T, line string) {
		p := examplePolicy()
		finding := judgeLine(p, p.Project, line)
		if finding != nil && (finding.Reason == "" || finding.Next == "" || finding.Rule != ruleFor(p, line)) {
			t.Errorf("got %+v", finding)
		}
	})
}

func BenchmarkJudge(b *testing.B) {
	p := examplePolicy()
	for b.Loop() {
		judgeLine(p, p.Project, `cd web && rm -rf dist && npm run build 2>&1 | tail -5; git status -s`)
	}
}
