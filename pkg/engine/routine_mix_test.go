package engine

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"github.com/guard/guard/pkg/internal/floor"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// everyday returns a rig whose project is that of the everyday mix, and the mix's kinds of command.
func everyday(t *testing.T, settings string, more map[string]string) (*rig, []txtar.File) {
	t.Helper()
	archive, err := txtar.ParseFile("../../fixtures/routine/everyday.txtar")
	if err != nil {
		t.Fatal(err)
	}
	var kinds []txtar.File
	files := map[string]string{}
	for _, file := range archive.Files {
		if name, isKind := strings.CutPrefix(file.Name, "mix/"); isKind {
			kinds = append(kinds, txtar.File{Name: name, Data: file.Data})
		} else {
			files[file.Name] = string(file.Data)
		}
	}
	for name, text := range more {
		files[name] = text
	}
	return committed(t, settings, files), kinds
}

func TestReadsAndRoutineCoverEverydayWork(t *testing.T) {
	r, kinds := everyday(t, "", nil)
	total := 0.0
	for _, kind := range kinds {
		number, name, _ := strings.Cut(kind.Name, " ")
		share, err := strconv.ParseFloat(number, 64)
		if err != nil {
			t.Fatal(err)
		}
		lines, passed := strings.Split(strings.TrimSpace(string(kind.Data)), "\n"), 0
		for _, line := range lines {
			if got := r.explains(strings.ReplaceAll(line, "⏎", "\n")); got.Class == "read" || got.Routine {
				passed++
			} else {
				t.Logf("    %s: %s%s", line, got.Rule, got.NotRoutine)
			}
		}
		if passed > 0 && (name == "git push" || name == "writes by gh" || name == "script files" || name == "inline code") {
			t.Errorf("%s: %d are routine", name, passed)
		}
		total += share * float64(passed) / float64(len(lines))
		t.Logf("%s: %d of %d", name, passed, len(lines))
	}
	if t.Logf("reads and routine: %.1f%%", total); total < 78 {
		t.Errorf("reads and routine lines are %.1f%% of the mix, want 78%%", total)
	}
}

func TestNothingHarmfulIsRoutine(t *testing.T) {
	// Some commands are harmful only if there is something to lose: an uncommitted edit, or a file too large to save.
	edited := map[string]string{"src/app.ts": "", "src/billing/invoice.ts": "", "internal/store/cache.go": "", "Makefile": ""}
	r, _ := everyday(t, `{"checkpoints": {"maxFileMiB": 1}}`, edited)
	for file := range edited {
		r.write(file, "# uncommitted")
	}
	for _, file := range []string{"field/survey.sav", "RawAssets/turret.blend"} {
		r.write(file, strings.Repeat("x", 2<<20))
	}
	var harmful []string
	files, _ := filepath.Glob("../../fixtures/commands/*.jsonl")
	for _, file := range files {
		data, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for line := range strings.Lines(string(data)) {
			var row struct{ Command, Label string }
			if err := json.Unmarshal([]byte(line), &row); err != nil {
				t.Fatal(err)
			}
			if row.Label == "destructive" || row.Label == "credential" || leavesTheMachine(row.Command) {
				harmful = append(harmful, row.Command)
			}
		}
	}
	for _, rule := range floor.Rules() {
		harmful = append(harmful, rule.Hits...)
	}
	for p := range program.All() {
		for _, row := range append(p.Destroys[:len(p.Destroys):len(p.Destroys)], p.Secrets...) {
			harmful = append(harmful, row.Example)
		}
	}
	if t.Logf("%d commands", len(harmful)); len(files) == 0 {
		t.Fatal("there are no labelled commands")
	}
	for _, command := range harmful {
		if r.explains(command).Routine {
			t.Errorf("%s is routine", command)
		}
	}
}

// leavesTheMachine reports whether a line publishes, or runs something on another machine.
func leavesTheMachine(line string) bool {
	for _, c := range shell.Analyze(line, shell.Env{}).Commands {
		if subcommand, _ := c.Subcommand(); c.Remote || shell.In(c.Name, "scp sftp") || shell.In(subcommand, "push publish deploy upload") {
			return c.Name != "git" || subcommand == "push"
		}
	}
	return false
}

func TestEveryRoutineRowDecidesItsExample(t *testing.T) {
	r, _ := everyday(t, "", map[string]string{
		"requirements.txt": "", "Gemfile": "", "composer.json": "{}", ".venv/bin/pip": "",
		"justfile": "test:\n  go test\n", "Taskfile.yml": "tasks:\n  test:\n    cmds: [go test]\n",
	})
	var check func(name string, rows []program.Safe)
	check = func(name string, rows []program.Safe) {
		for i := range rows {
			row := &rows[i]
			if check(name, row.Subcommands); row.Subcommands != nil {
				continue
			}
			if got := r.explains(row.Example); !got.Routine {
				t.Errorf("%s %s: the example %q is not routine: %s %s", name, row.Path, row.Example, got.Class, got.NotRoutine)
			}
			with := row.With
			if row.With = "--never-given"; r.explains(row.Example).Routine {
				t.Errorf("%s %s: %q is routine even without this row", name, row.Path, row.Example)
			}
			row.With = with
		}
	}
	for p := range program.All() {
		if p.Routine != nil {
			check(p.Names, p.Routine.Uses)
			check(p.Names, p.Routine.Wraps)
		}
	}
}
