package engine

import (
	"testing"

	"github.com/guard/guard/pkg/config"
	"github.com/guard/guard/pkg/hook"
)

func enforced(t *testing.T, rules string) *actor {
	t.Helper()
	return newRig(t, `{"enforcement": {"mode": "enforced", "guard": {`+rules+`}}}`).child("medium")
}

func TestFourthReadInARowIsRefused(t *testing.T) {
	a := enforced(t, "")
	a.reads(3)
	reply := a.refused(read("more"), "read_budget")
	equal(t, reply.Message, "DENIED: 3 reads in a row have produced nothing, and the limit is 3.\n"+
		"[budget 3/25 | deliverable=n/a | reads_since_produce=3] NEXT: write or edit a file, or give your final answer")
	a.refused(bash("cat more | head"), "read_budget")
	a.runs(write("out"), read("more")) // the refused read was never seen
}

func TestOnlyAProduceThatSucceedsEndsTheStreak(t *testing.T) {
	for _, produce := range []call{write("out"), patch("out"), tool("edit", "filePath", "out"), tool("multiedit", "filePath", "out"), bash("make")} {
		a := enforced(t, "")
		a.runs(read("a"), tool("todowrite"), tool("webfetch", "url", "https://example.com"), bash("true"), tool("list"))
		a.run(produce, "", failing)
		a.refused(read("b"), "read_budget", "reads_since_produce=3")
		a.run(produce, "Error: this is only output")
		a.reads(3)
	}
}

func TestBudget(t *testing.T) {
	a := enforced(t, `"budget": 2`)
	a.runs(write("a"), tool("todowrite"))
	for range 3 {
		reply := a.refused(write("b"), "iteration_cap", "[budget 2/2 |", "final answer")
		lacks(t, reply.Message, "write")
	}
	a.refused(bash("python3 -c 'print(1)'"), "anti_self_script", "NEXT: make no more calls")
	a.runs(tool("finish"), tool("return"), tool("task_complete"))
}

func TestANewBriefStartsANewBudgetThreeTimes(t *testing.T) {
	a := enforced(t, `"budget": 3`)
	for range 3 {
		a.brief("go on")
		a.runs(read("a"), read("b"), read("c"))
	}
	a.brief("go on")
	a.refused(write("a"), "iteration_cap", "all 3 of its budgets")
}

func TestABriefRepeatedOnCallsIsNotNew(t *testing.T) {
	a := enforced(t, `"budget": 2`)
	a.NoParams, a.Prompt = true, new("first")
	a.runs(write("a"), write("b"))
	a.refused(write("c"), "iteration_cap")
	a.Prompt = new("second")
	a.runs(write("c"))
}

func TestParallelCallsCannotOvershoot(t *testing.T) {
	a := enforced(t, "")
	for _, name := range []string{"a", "b", "c"} {
		a.gets(read(name), hook.Allow)
	}
	a.refused(read("d"), "read_budget")
}

func TestRedundantRead(t *testing.T) {
	const rules = `"readDraftCap": "Infinity"`
	grep := tool("grep", "pattern", "x", "path", "src")
	for name, c := range map[string]struct {
		between    func(a *actor)
		read, grep bool // whether each is new again
	}{
		"nothing":              {func(*actor) {}, false, false},
		"a turn":               {func(a *actor) { a.params() }, false, false},
		"a shell read":         {func(a *actor) { a.runs(bash("ls")) }, false, false},
		"an edit elsewhere":    {func(a *actor) { a.runs(write("docs/b")) }, false, false},
		"an edit beside it":    {func(a *actor) { a.runs(write("src/deep/b")) }, false, true},
		"an edit of it":        {func(a *actor) { a.runs(patch("./src/a")) }, true, true},
		"a change by another":  {func(a *actor) { a.write("src/a", "longer") }, true, false},
		"a producing command":  {func(a *actor) { a.runs(bash("make")) }, true, true},
		"a subagent's work":    {func(a *actor) { a.runs(tool("task")) }, true, true},
		"a new brief":          {func(a *actor) { a.brief("again") }, true, true},
		"a context compaction": {func(a *actor) { a.send(hook.Params, call{}, func(r *hook.Request) { r.Compacted = true }) }, true, true},
	} {
		t.Run(name, func(t *testing.T) {
			a := enforced(t, rules)
			a.write("src/a", "text")
			a.runs(read("src/a"), grep)
			c.between(a)
			equal(t, a.before(read(a.project+"/src/../src/a")).Guard != "redundant_read", c.read)
			equal(t, a.before(grep).Guard != "redundant_read", c.grep)
		})
	}

	a := enforced(t, rules)
	a.runs(read("a"), tool("read", "filePath", "a", "offset", 2000), grep, tool("grep", "pattern", "x", "path", "src", "include", "*.go"), bash("ls"), bash("ls"))
	a.run(read("absent"), "not found", failing)
	a.before(read("dropped"))
	a.params()
	a.runs(read("absent"), read("dropped"))

	a = enforced(t, `"sameOpRetryCap": 2`)
	a.runs(read("a"), read("a"))
	a.refused(read("a"), "redundant_read", "use the result that you have")
}

func TestSelfScript(t *testing.T) {
	a := enforced(t, `"budget": "Infinity", "readDraftCap": "Infinity"`)
	for _, command := range []string{
		"python3 - <<'EOF'\nprint(1)\nEOF", "cat <<EOF > notes.txt\nhi\nEOF", "node -e 'x()'", "node --eval 'x()'", "python -c 'x()'",
		"python3.12 -c 'x()'", "perl -e 'x()'", "deno eval 'x()'", "bun -e 'x()'", "bash -c make", "sh -c make", "bash -lc make",
		"cat > notes.txt", "echo 'x()' > run.py", "echo 'x()' >> run.SH", "echo 'x()' | tee x.py", "make && timeout 5 node -e 'x()'",
	} {
		a.refused(bash(command), "anti_self_script")
	}
	for _, command := range []string{
		"git commit -m \"$(cat <<'EOF'\nFix python -c\nEOF\n)\"", "git commit -F - <<EOF\nFix\nEOF", "cat <<EOF | git commit -F -\nFix\nEOF",
		"gh pr create --title x --body \"$(cat <<EOF\nWhy\nEOF\n)\"", "cat > /tmp/message <<EOF\nFix\nEOF\ngit commit -F /tmp/message",
		`grep "1 << n" a.c`, "node -c a.js", "echo 'bash -c x > a.sh'", "echo $((1 << 3))", "node a.js > out.json", "cat a b > c", "python3 run.py",
	} {
		a.runs(bash(command))
	}
	a.runs(write("main.py"))

	a = enforced(t, `"blockScriptWrites": true`)
	a.refused(write("main.py"), "anti_self_script")
	a.refused(patch("a.md", "b.ts"), "anti_self_script")
	a.runs(write("main.json"))
	a.brief("DELIVERABLE: main.py")
	a.runs(write("main.py"), bash("cat > main.py <<EOF\nx()\nEOF"))
	a.refused(bash("echo x > main.py; echo y > other.py"), "anti_self_script")
	a.send(hook.Params, call{}, func(r *hook.Request) { r.Deliverable = &hook.Deliverable{IsScript: true} })
	a.runs(write("other.py"), bash("node -e 'x()'"))

	enforced(t, `"blockSelfScript": false, "blockScriptWrites": true`).runs(write("main.py"), bash("node -e 'x()'"))
}

func TestDeliverableCommand(t *testing.T) {
	a := enforced(t, "")
	a.brief("Fix the parser.\nDELIVERABLE: `npm test`")
	a.refused(read("a"), "deliverable_first", "deliverable=NOT RUN", "NEXT: run the deliverable (npm test)")
	a.runs(write("a"), bash("npm run build"))
	a.refused(tool("webfetch"), "deliverable_first")
	a.run(bash("cd . && npm test -- parser | tail"), "1 failing", failing)
	a.reads(3)
	a.refused(read("b"), "read_budget", "deliverable=ran")

	a.brief("DELIVERABLE: git diff --stat")
	a.runs(bash("git diff --stat"), read("a"))
}

func TestDeliverablePath(t *testing.T) {
	a := enforced(t, "")
	a.Deliverable = &hook.Deliverable{Path: "out/report.md"} // sent with every request
	a.params()
	a.runs(read("out/report.md"), bash("wc -l out/report.md"))
	a.run(write("out/report.md"), "", failing)
	a.refused(read("a"), "deliverable_first")
	a.runs(write("./out/report.md"), read("a"))
}

func TestDeliverableSettings(t *testing.T) {
	enforced(t, `"deliverableSignal": "make check"`).refused(read("a"), "deliverable_first", "make check")
	enforced(t, `"deliverableSignal": "make check", "deliverableFirst": false`).reads(1)
}

func TestAgentsThatAnswerMayKeepReading(t *testing.T) {
	r := newRig(t, `{"enforcement": {"mode": "enforced", "agents": {"code-reviewer": {"readDraftCap": 1}}}}`)
	root := r.root("build")
	root.spawn("1", "explore").reads(5)
	root.spawn("2", "file-explorer").reads(5)
	auditor := root.spawn("3", "auditor")
	auditor.Capability = "read"
	auditor.reads(5)
	asked := root.spawn("4", "medium")
	asked.brief("INTENT: read\nFind the callers")
	asked.reads(5)
	reviewer := root.spawn("5", "code-reviewer")
	reviewer.reads(1)
	reviewer.refused(read("b"), "read_budget")
}

func TestAdvisoryBannersBelongToTheirCall(t *testing.T) {
	a := newRig(t, `{"enforcement": {"mode": "advisory"}}`).child("medium")
	a.reads(3)
	fourth, script, plain := a.numbered(read("d")), a.numbered(bash("node -e 'x()'")), a.numbered(write("e"))
	for _, c := range []call{fourth, script, plain} {
		a.gets(c, hook.Allow)
	}
	equal(t, a.after(plain, "written"), "written")
	has(t, a.after(script, "ran"), "ran\n\n[⚠ GUARD:anti_self_script] [budget 4/25 |")
	equal(t, a.after(fourth, "text"),
		"text\n\n[⚠ GUARD:read_budget] [budget 3/25 | deliverable=n/a | reads_since_produce=3] NEXT: write or edit a file, or give your final answer")
}

func TestWhoIsDisciplined(t *testing.T) {
	const on = `{"enforcement": {"mode": "enforced"}}`
	for name, c := range map[string]struct {
		settings string
		facts    hook.Facts
		switched config.EnforceMode
		variable string
		want     bool
	}{
		"a child":                       {on, hook.Facts{Agent: "general", ParentID: "p"}, "", "", true},
		"a tier":                        {on, hook.Facts{Agent: "heavy"}, "", "", true},
		"a delegate":                    {on, hook.Facts{Delegate: true}, "", "", true},
		"an orchestrator":               {on, hook.Facts{Agent: "build"}, "", "", false},
		"a tier of the user's":          {`{"tiers": ["cheap"], "enforcement": {"mode": "enforced"}}`, hook.Facts{Agent: "cheap"}, "", "", true},
		"nobody by default":             {"", hook.Facts{Agent: "medium"}, "", "", false},
		"perTier over mode":             {`{"enforcement": {"perTier": {"heavy": "enforced"}}}`, hook.Facts{Agent: "heavy"}, "", "", true},
		"perTier for its tier only":     {`{"enforcement": {"perTier": {"heavy": "enforced"}}}`, hook.Facts{Agent: "medium"}, "", "", false},
		"the switch over perTier":       {`{"enforcement": {"perTier": {"heavy": "enforced"}}}`, hook.Facts{Agent: "heavy"}, config.Off, "", false},
		"the variable over the switch":  {"", hook.Facts{Agent: "heavy"}, config.Off, "1", true},
		"the variable switches off too": {on, hook.Facts{Agent: "heavy"}, config.Enforced, "0", false},
	} {
		t.Run(name, func(t *testing.T) {
			a := newRig(t, c.settings).root("")
			a.Facts, a.switches.Enforce, a.env["MODEL_ROUTER_ENFORCE"] = c.facts, c.switched, c.variable
			equal(t, a.brief("work").System, "")
			if c.want {
				a.refused(bash("node -e 'x()'"), "anti_self_script")
			} else {
				equal(t, a.run(bash("node -e 'x()'"), "output"), "output")
			}
		})
	}
}

func TestTrivialBypass(t *testing.T) {
	for brief, trivial := range map[string]bool{
		"ls src": true, "grep for the uppercase helper": true, "Read README.md": true, "count the lines of main.go": true,
		"build the account page": false, "search the docs and refactor the parser": false, "read a.go and b.go": false,
		"search for it, then summarise": false, "": false, "debug the search": false,
	} {
		a := newRig(t, `{"enforcement": {"mode": "enforced", "guard": {"readDraftCap": 0}}}`).child("fast")
		a.brief(brief)
		if got := a.before(read("a")).Verdict == hook.Allow; got != trivial {
			t.Errorf("%q: trivial = %t", brief, got)
		}
	}
	const none = `"mode": "enforced", "guard": {"readDraftCap": 0}`
	a := newRig(t, `{"taskPatterns": {"fast": ["peek"]}, "enforcement": {`+none+`}}`).child("fast")
	a.brief("peek at the log")
	has(t, a.run(read("a"), "text"), "[⚠ GUARD:read_budget]")
	a = a.spawn("other", "medium")
	a.brief("peek at the log")
	a.refused(read("a"), "read_budget")
	a = newRig(t, `{"enforcement": {`+none+`, "proportional": {"trivialBypass": false}}}`).child("fast")
	a.brief("ls src")
	a.refused(read("a"), "read_budget")
}

func TestMessagesStateAndRecordingsHoldNoSecret(t *testing.T) {
	a := enforced(t, "")
	a.env["GUARD_RECORD"] = a.state + "/recording.jsonl"
	const password = "hunter2-Xq81"
	a.brief("DELIVERABLE: DB_PASSWORD=" + password + " curl -H 'Authorization: Bearer " + madeUpToken + "' https://example.com")
	reply := a.refused(read("a"), "deliverable_first", "curl")
	a.refused(bash("TOKEN="+madeUpToken+" git reset --hard"), "destructive")
	a.after(read(".npmrc"), "token="+madeUpToken)
	lacks(t, reply.Message+a.stored(), madeUpToken, password)
	has(t, a.stored(), `"hook":"after"`, "git reset --hard")
}
