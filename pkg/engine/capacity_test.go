package engine

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/hook"
)

func budgeted(t *testing.T, profile string) *actor {
	t.Helper()
	return newRig(t, `{"capacity": {"agents": {"worker": {`+profile+`}}}}`).child("worker")
}

const handover = "Handovers/SCRATCH_worker_child.md"

func TestBakedBudgets(t *testing.T) {
	for agent, want := range map[string]struct {
		status string
		calls  int
		writes int
	}{
		"web-researcher": {"0/9 (9 remaining); tokens: 0/24000", 9, 0},
		"file-explorer":  {"0/15 (15 remaining); tokens: 0/50000", 15, 0},
		"code-reviewer":  {"0/12 (12 remaining); tokens: 0/18000", 12, 0},
		"planner":        {"0/15 (15 remaining); tokens: 0/18000", 13, 2},
		"doc-writer":     {"0/10 (10 remaining); tokens: 0/10000", 8, 2},
		"coder":          {"0/24 (24 remaining); tokens: 0/48000", 21, 3},
	} {
		t.Run(agent, func(t *testing.T) {
			a := newRig(t, "").child(agent)
			has(t, a.params().System, want.status)
			if agent != "web-researcher" {
				a.runs(tool("lsp"))
			}
			if agent == "coder" {
				a.runs(tool("task"), tool("context7_resolve-library-id"))
			}
			a.reads(want.calls)
			a.refused(read("more"), "capacity")
			a.runs([]call{write("a"), tool("edit", "filePath", "a"), patch("b")}[:want.writes]...)
			a.refused(write("c"), "capacity")
		})
	}
}

func TestStatusLine(t *testing.T) {
	a := budgeted(t, "")
	equal(t, a.params().System, "[capacity-guard] tools: 0/15 (15 remaining); tokens: 0/40000 (~40000 remaining); stage: execution")
	equal(t, a.run(tool("list"), "hello world"),
		"hello world\n\n[capacity-guard] tools: 1/15 (14 remaining); tokens: 2/40000 (~39998 remaining); stage: execution")
	equal(t, a.run(read("a"), "not found", failing), "not found")
	has(t, budgeted(t, `"maxTools": "Infinity"`).params().System, "tools: 0/Infinity (Infinity remaining)")

	a = newRig(t, `{"capacity": {"statusInSystemPrompt": false}}`).child("planner")
	equal(t, a.params().System, "")
	has(t, a.run(read("a"), "text"), "[capacity-guard]")
}

func TestWhoHasABudget(t *testing.T) {
	for name, c := range map[string]struct {
		settings, options, agent string
		env                      map[string]string
		want                     string
	}{
		"not an unlisted agent":   {"", "", "general", nil, ""},
		"not an unnamed one":      {"", "", "", nil, ""},
		"not a disabled one":      {`"agents": {"coder": {"enabled": false}}`, "", "coder", nil, ""},
		"nobody when disabled":    {`"enabled": false`, "", "coder", nil, ""},
		"nor by the variable":     {"", "", "coder", map[string]string{"OPENCODE_CONTEXT_GUARD_ENABLED": "false"}, ""},
		"options over that":       {"", `{"enabled": true}`, "coder", map[string]string{"OPENCODE_CONTEXT_GUARD_ENABLED": "false"}, "0/24 "},
		"any subagent":            {`"agents": {"*": {"maxTools": 7}}`, "", "general", nil, "0/7 "},
		"but not a listed one":    {`"agents": {"*": {"maxTools": 7}}`, "", "coder", nil, "0/24 "},
		"an override per field":   {`"agents": {"coder": {"maxTools": 5}}`, "", "coder", nil, "0/5 (5 remaining); tokens: 0/48000"},
		"options over the file":   {`"agents": {"coder": {"maxTools": 5, "maxTokens": 9}}`, `{"agents": {"coder": {"maxTools": 6}}}`, "coder", nil, "0/6 (6 remaining); tokens: 0/9 "},
		"baked over defaults":     {`"defaults": {"maxTools": 5}`, "", "coder", nil, "0/24 "},
		"Infinity in the tuple":   {"", `{"agents": {"coder": {"maxTokens": "Infinity"}}}`, "coder", nil, "tokens: 0/Infinity"},
		"defaults from variables": {`"agents": {"x": {}}`, "", "x", map[string]string{"OPENCODE_CONTEXT_GUARD_DEFAULT_MAX_TOOLS": "4", "OPENCODE_CONTEXT_GUARD_DEFAULT_MAX_TOKENS": "Infinity"}, "0/4 (4 remaining); tokens: 0/Infinity"},
		"the file over those":     {`"agents": {"x": {}}, "defaults": {"maxTools": 5}`, "", "x", map[string]string{"OPENCODE_CONTEXT_GUARD_DEFAULT_MAX_TOOLS": "4"}, "0/5 "},
	} {
		t.Run(name, func(t *testing.T) {
			a := newRig(t, `{"capacity": {`+c.settings+`}}`).child(c.agent)
			if a.env = c.env; c.options != "" {
				a.Options = json.RawMessage(c.options)
			}
			got := a.params().System
			if has(t, got, c.want); c.want == "" {
				equal(t, got, "")
			}
		})
	}
}

func TestTokenLimit(t *testing.T) {
	a := budgeted(t, `"maxTokens": 20`)
	a.run(tool("todowrite", "a", 1), "<|endoftext|>")
	equal(t, a.status().Tokens, sharedCounter.Count(`{"a":1}`)+sharedCounter.Count("<|endoftext|>"))
	equal(t, a.status().ToolCount, 0)
	has(t, a.run(tool("skill"), `{"output": "x", "sibling": "`+strings.Repeat("word ", 20)+`"}`), "stage: finalization")
	reply := a.refused(tool("todowrite"), "capacity", "token_limit")
	equal(t, *reply.Capacity, hook.Capacity{Agent: "worker", Reason: "token_limit", MaxTools: 15, Tokens: a.status().Tokens, MaxTokens: 20})
	a.runs(tool("finish"))
}

func TestFinalizationWithoutSlotsIsUnlimited(t *testing.T) {
	a := budgeted(t, `"maxTools": 1, "whitelistedTools": ["mcp_*", "lsp"], "finalization": {"allowedTools": ["write"]}`)
	a.runs(tool("mcp_search"), tool("lsp"), tool("lsp_more"))
	a.refused(tool("lsp"), "capacity", "tool_limit", "Only write")
	a.runs(write("a"), write("b"), write("c"), write("d"))
}

func TestFinalizationSlots(t *testing.T) {
	a := budgeted(t, `"maxTools": 3, "finalizationRemaining": 2, "whitelistedTools": ["write"], "finalization": {"allowedTools": ["write"]}`)
	has(t, a.run(read("a"), ""), "stage: finalization; finalization: 0/2 used", "WRAP-UP", handover)
	a.run(write("a"), "", failing)
	has(t, a.run(write("a"), ""), "1/2 used", "LAST CALL")
	a.gets(write("b"), hook.Allow)
	a.refused(write("c"), "capacity", "tool_limit", handover) // the last slot is taken, though not yet settled
	has(t, budgeted(t, `"maxTools": 1, "finalizationRemaining": 1`).params().System, "LAST CALL")
}

func TestAllowedPaths(t *testing.T) {
	a := budgeted(t, `"maxTools": 1, "finalization": {"allowedTools": ["write", "apply_patch", "bash"], "allowedPaths": ["./reports/**"]}`)
	a.write("reports/a", "")
	a.write("src/deep/a", "")
	a.link("reports/out", "../src/deep")
	a.reads(1)
	a.runs(write("reports/a"), write(a.project+"/reports/new/b"), patch("reports/a", "reports/b"))
	for _, c := range []call{
		write("src/a"), write("reports/../src/a"), write("reports/out/a"), write("reports/out/../a"), write("reports-2/a"),
		patch("reports/a", "src/a"), patch(), bash("make"),
		tool("apply_patch", "patchText", "*** Update File: reports/a\n*** Move to: src/a"),
	} {
		a.refused(c, "capacity", "allowed paths")
	}
}

func TestHandoverIsWrittenOnce(t *testing.T) {
	for _, note := range []call{write(handover), patch("docs/" + handover), tool("edit", "filePath", handover)} {
		a := newRig(t, `{"capacity": {"agents": {"worker": {"maxTools": 1}}}, "enforcement": {"mode": "enforced", "guard": {"budget": 1}}}`).child("worker")
		a.runs(note) // before finalization it is an ordinary write
		a.refused(write("Handovers/SCRATCH_worker_other.md"), "capacity", handover)
		a.refused(patch(handover, "src/a"), "capacity")
		a.run(note, "", failing)
		open := a.numbered(note)
		a.gets(open, hook.Allow)
		a.refused(note, "capacity", "only once")
		lacks(t, a.after(open, "written"), handover)
		lacks(t, a.refused(read("a"), "capacity").Message, handover)
		equal(t, a.status().ToolCount, 2)
	}
}

func TestReservations(t *testing.T) {
	a := budgeted(t, `"maxTools": 3`)
	var open []call
	for _, name := range []string{"a", "b", "c"} {
		c := read(name)
		c.id = "same" // some providers number every turn's calls from zero
		open = append(open, c)
		a.gets(c, hook.Allow)
	}
	a.gets(open[0], hook.Allow) // reported twice
	a.refused(read("d"), "capacity", "still running")
	equal(t, a.status().Stage, "execution")

	a.after(open[0], "text")
	a.after(open[0], "text")
	a.after(open[1], "", failing)
	a.gets(read("d"), hook.Allow)
	a.send(hook.Params, call{}, func(r *hook.Request) { r.Agent = "title" })
	a.refused(read("e"), "capacity")
	equal(t, a.status().ToolCount, 1)

	a.params()
	a.runs(open[0], open[0])
	a.refused(read("e"), "capacity", "FINALIZATION")
}

func TestHostWithNoParamsCountsAtOnce(t *testing.T) {
	a := budgeted(t, `"maxTools": 2`)
	a.NoParams = true
	a.run(read("absent"), "", failing)
	a.gets(read("never reported"), hook.Allow)
	a.runs(read("a"))
	equal(t, a.status().ToolCount, 2)
	a.refused(read("b"), "capacity", "FINALIZATION")
}

func TestOnlyARootGetsANewBudgetWithEachPrompt(t *testing.T) {
	r := newRig(t, `{"capacity": {"agents": {"worker": {"maxTools": 1}}}}`)
	root, child := r.root("worker"), r.child("worker")
	for _, a := range []*actor{root, child} {
		a.reads(1)
		a.params()
		a.refused(read("b"), "capacity")
		a.brief("go on")
	}
	root.reads(1)
	child.refused(read("b"), "capacity")
}

func TestFactsAreRemembered(t *testing.T) {
	a := newRig(t, "").child("worker")
	a.Options = json.RawMessage(`{"agents": {"worker": {"maxTools": 1}}}`)
	a.params()
	a.Request = hook.Request{SessionID: a.SessionID}
	has(t, a.run(tool("list"), "hello world"), "tools: 1/1", "tokens: 2/")
	a.refused(read("b"), "capacity")
}

func TestIdleSessionsExpire(t *testing.T) {
	a := budgeted(t, `"maxTools": 1`)
	a.reads(1)
	a.now = a.now.AddDate(0, 0, 6)
	a.refused(read("b"), "capacity")
	a.now = a.now.AddDate(0, 0, 8)
	a.reads(1)
}

func TestTokensDoNotDependOnEscaping(t *testing.T) {
	e := newRig(t, "").engine()
	const plain = `{"z":["<b>&é日本/😀",1.50,null],"é":{"a":"\\u0041\n\u001b"}}`
	escaped := `{"z": ["\u003cb\u003e\u0026\u00e9\u65e5\u672c\/\ud83d\ude00", 1.50, null], "\u00e9": {"a": "\\u0041\u000a\u001b"}}`
	equal(t, e.Tokens([]byte(escaped), ""), sharedCounter.Count(plain))
	equal(t, withoutNeedlessEscapes(plain), plain)
}
