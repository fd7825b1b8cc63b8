//go:build e2e

package e2e

import (
	"encoding/json"
	"flag"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

var shipRecordings = flag.Bool("record", false, "rewrite fixtures/recordings from real opencode")

// madeUpPassword has no vendor's shape, so a recording can be shipped with it.
const madeUpPassword = "tulip-Harbor-42"

// record plays a script under "opencode run", checks that its recording replays
// as expected, and returns that recording's path. The keys of expect are a hook
// and a call's ID.
func (o *opencode) record(name string, expect map[[2]string]object, key string, turns ...turn) string {
	o.t.Helper()
	path := o.path("~/" + name)
	o.env["GUARD_RECORD"] = path
	o.headless(key, turns...)
	wantNoText(o.t, o.read(path)+o.model.everything(), madeUpPassword)

	// guard records no secret, so the made-up one goes back in for replay to find.
	portable := strings.NewReplacer(o.project, "/home/dev/project", o.project[1:], "home/dev/project", redactionMarker, madeUpPassword)
	var recording strings.Builder
	for line := range strings.Lines(portable.Replace(o.read(path))) {
		var event struct{ Hook, CallID string }
		must(o.t, json.Unmarshal([]byte(line), &event))
		if at := [2]string{event.Hook, event.CallID}; expect[at] != nil {
			line = strings.TrimSuffix(line, "}\n") + `,"expect":` + compact(expect[at]) + "}\n"
			delete(expect, at)
		}
		recording.WriteString(line)
	}
	if len(expect) > 0 {
		o.t.Fatalf("these were not recorded: %v", expect)
	}
	o.write(path, recording.String())
	o.guard("replay", path)
	if *shipRecordings {
		must(o.t, os.WriteFile(filepath.Join("..", "fixtures", "recordings", name), []byte(recording.String()), 0o600))
	}
	return path
}

// readsOfPackages writes a Go package of each name, and returns a read of each.
func (o *opencode) readsOfPackages(names string) []call {
	var reads []call
	for name := range strings.FieldsSeq(names) {
		path := name + "/" + name + ".go"
		o.write(path, "package "+name+"\n")
		reads = append(reads, opencodeRead(path))
	}
	return reads
}

func TestOpencodeRecordsASubagent(t *testing.T) {
	t.Parallel()
	o := newOpencode(t, object{"agent": subagents("planner")})
	o.write("notes.txt", "uncommitted\n")
	o.write("scripts/migrate.sh", "echo connecting to postgres://shop:"+madeUpPassword+"@localhost/shop\n")
	reads := o.readsOfPackages("api auth billing cart catalog config db invoice mail orders queue search tax users")
	o.install(nil)
	o.model.script("refunds",
		calling(reads[:13]...),
		calling(reads[13]),
		calling(opencodeWrite("PLAN.md", "# Refunds\n")),
		calling(opencodeWrite("TASKS.md", "- Add a refunds table\n")),
		calling(opencodeWrite("RISKS.md", "- Partial refunds\n")),
		handoverTurn("PLAN.md and TASKS.md are written. users/ is unread.\n"),
		turn{text: "The plan is in PLAN.md."},
	)

	dispatch := opencodeTask("planner", "Plan how to add refunds.")
	dispatch.args["description"] = "Plan refunds"
	refusedAt := func(calls int) object {
		return object{"verdict": "deny", "guard": "capacity", "capacity": object{"toolCount": calls}}
	}
	o.record("opencode-subagent.jsonl", map[[2]string]object{
		{"before", callID("refunds", 1, 0)}: refusedAt(13),
		{"before", callID("refunds", 4, 0)}: refusedAt(15),
		{"before", callID("refunds", 5, 0)}: {"guard": nil}, // the handover passes, in any mode
		{"before", callID("Prepare", 1, 0)}: {"verdict": "deny", "guard": "destructive", "rule": "git.reset-hard"},
		{"after", callID("Prepare", 2, 0)}: {
			"output": "connecting to postgres://shop:" + redactionMarker + "@localhost/shop\n\n\n[guard redacted 1 secret value(s) from this output]",
		},
	}, "Prepare", oneByOne(dispatch, opencodeBash("git reset --hard"), opencodeBash("sh scripts/migrate.sh"))...)
}

func TestOpencodeRecordsAWanderingSubagent(t *testing.T) {
	t.Parallel()
	o := newOpencode(t, object{"agent": subagents("medium")})
	reads := o.readsOfPackages("tax cart orders invoice")
	o.install(nil)
	o.model.script("rounding", oneByOne(
		reads[0], reads[0], reads[1], reads[2], reads[3],
		opencodeBash("cat > probe.sh <<'EOF'\ngrep -rn Round .\nEOF\nsh probe.sh"),
		opencodeWrite("tax/round.go", "package tax\n"),
	)...)

	dispatch := opencodeTask("medium", "Correct the rounding of tax on invoices.")
	dispatch.args["description"] = "Correct the rounding"
	path := o.record("opencode-discipline.jsonl", nil, "Delegate", calling(dispatch))
	wantText(t, o.guard("replay", "--enforce", "enforced", path), "[redundant_read]", "[read_budget]", "[anti_self_script]")
}
