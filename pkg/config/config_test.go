package config

import (
	"bytes"
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/tailscale/hujson"
)

func load(t *testing.T, text string) *Config {
	t.Helper()
	path := filepath.Join(t.TempDir(), "config.jsonc")
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
	return Load(path, func(string) string { return "" })
}

func values(c *Config) map[string]string {
	values := map[string]string{}
	for _, setting := range c.Settings(Switches{}) {
		values[setting.Key] = string(setting.Value)
	}
	return values
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const clean = "{\n  \"enforcement\": {\"mode\": \"enforced\", \"guard\": {\"budget\": 10}},\n  \"tiers\": [\"a\", \"b\"]\n}\n"
	want := values(load(t, clean))
	if want["enforcement.guard.budget"] != "10" || want["enforcement.guard.readDraftCap"] != "3" {
		t.Fatalf("the clean file gives %v", want)
	}
	for name, text := range map[string]string{
		"byte-order mark": "\ufeff" + clean,
		"CRLF":            strings.ReplaceAll(clean, "\n", "\r\n"),
		"CR":              "// mine\r" + strings.ReplaceAll(clean, "\n", "\r"),
		"blank lines":     "\n\n" + strings.ReplaceAll(clean, "\n", "\n\n"),
		"trailing commas": strings.Replace(clean, `"b"]`, `"b",],`, 1),
		"comments":        "/* mine */" + clean + "// the end",
		"a null":          strings.Replace(clean, `"tiers"`, `"loop": null, "tiers"`, 1),
		"10.0":            strings.Replace(clean, "10", "10.0", 1),
	} {
		c := load(t, text)
		if diff := cmp.Diff(want, values(c)); c.Err != nil || len(c.Warnings) > 0 || diff != "" {
			t.Errorf("%s: %v %v\n%s", name, c.Err, c.Warnings, diff)
		}
	}
	for _, empty := range []string{"", "\ufeff", "\n", "// nothing yet"} {
		if c := load(t, empty); c.Err != nil {
			t.Errorf("%q: %v", empty, c.Err)
		}
	}
}

// invalid are files that parse, with what guard must say of each.
var invalid = map[string]string{
	"{\n\"enforcement\": {\"mode\": \"strict\"}}":                ":2: enforcement.mode must be",
	`{"enforcement": {"guard": {"budget": 0}}}`:                  "enforcement.guard.budget must be",
	`{"enforcement": {"agents": {"a": {"budget": 1.5}}}}`:        "enforcement.agents.a.budget must be",
	`{"capacity": {"agents": {"coder": {"maxTools": -1}}}}`:      "capacity.agents.coder.maxTools must be",
	`{"capacity": {"enabled": "no"}}`:                            "capacity.enabled must be",
	`{"permissions": {"mode": "god"}}`:                           "permissions.mode must be",
	`{"classifier": {"endpoints": [{"url": "localhost:8080"}]}}`: "url must be",
	`{"classifier": {"endpoints": [{"model": "m"}]}}`:            "url",
	`{"floor": {"allow": [{"command": "git reset *"}]}}`:         "rule",
	`{"floor": {"deny": "npm publish"}}`:                         "floor.deny must be",
	`[]`:                                                         "the top level must be",
}

func TestErrorsNameTheFileLineAndCause(t *testing.T) {
	broken := map[string]string{
		"{\n\n\"tiers\": [\"a\" \"b\"]}":    ":3",
		"{\"tiers\": [],\n\"tiers\": []}":   "already set on line 1",
		"\xff\xfe{\x00}\x00":                "save the file as UTF-8",
		`{"floor": {"notSecret": ["a[b"]}}`: "floor.notSecret[0]",
	}
	for _, cases := range []map[string]string{invalid, broken} {
		for text, want := range cases {
			c := load(t, text)
			if message := fmt.Sprint(c.Err); !strings.Contains(message, c.Path) || !strings.Contains(message, want) {
				t.Errorf("%q: got %q, want %q", text, message, want)
			}
			if diff := cmp.Diff(values(load(t, "")), values(c)); diff != "" {
				t.Errorf("%q changed the defaults:\n%s", text, diff)
			}
		}
	}
}

func TestUnknownKeySuggestsTheNearest(t *testing.T) {
	c := load(t, `{"capacity": {"agents": {"coder": {"maxtools": 1}}}}`)
	if got := fmt.Sprint(c.Warnings); c.Err != nil || !strings.Contains(got, "maxTools") || c.ProfileFor("coder", true, Capacity{}).MaxTools != 24 {
		t.Errorf("got %v and %s", c.Err, got)
	}
}

func TestNoBreakSpaceInAPatternIsPointedOut(t *testing.T) {
	c := load(t, "{\"permissions\": {\"alwaysAsk\": [\"git\u00a0push*\"]}}")
	if got := fmt.Sprint(c.Warnings); !strings.Contains(got, ":1: permissions.alwaysAsk[0] holds a no-break space") {
		t.Errorf("got %s", got)
	}
}

// The schema must accept every example in the manual, as guard does, and
// reject what guard rejects.
func TestSchemaAgreesWithTheLoader(t *testing.T) {
	document, err := jsonschema.UnmarshalJSON(bytes.NewReader(Schema()))
	compiler := jsonschema.NewCompiler()
	if err != nil || compiler.AddResource("schema.json", document) != nil {
		t.Fatal(err)
	}
	schema := compiler.MustCompile("schema.json")
	validate := func(text string) error {
		plain, err := hujson.Standardize([]byte(text))
		if err != nil {
			return err
		}
		value, _ := jsonschema.UnmarshalJSON(bytes.NewReader(plain))
		return schema.Validate(value)
	}
	for text := range invalid {
		if validate(text) == nil {
			t.Errorf("the schema accepts %s", text)
		}
	}

	manual, err := os.ReadFile("../../docs/config.md")
	examples := regexp.MustCompile("(?s)```jsonc\n(.*?)```").FindAllSubmatch(manual, -1)
	if len(examples) == 0 {
		t.Fatal("the manual has no examples:", err)
	}
	for _, example := range examples {
		text := string(example[1])
		if c := load(t, text); c.Err != nil || len(c.Warnings) > 0 || validate(text) != nil {
			t.Errorf("%s\n%v %v %v", text, c.Err, c.Warnings, validate(text))
		}
	}
	var missing func(s *shape)
	missing = func(s *shape) {
		if s.key != "" && !regexp.MustCompile("[`.]"+regexp.QuoteMeta(s.key)+"[`.]").Match(manual) {
			t.Errorf("the manual does not describe %s", s.key)
		}
		for i := range s.fields {
			missing(&s.fields[i])
		}
		if s.item != nil {
			missing(s.item)
		}
	}
	missing(userShape())
}

func TestOptionsTuple(t *testing.T) {
	options, warnings, err := ParseOptions(json.RawMessage(`{"profile": "private", "defaults": {"finalization": {"allowedPaths": ["a/**"]}}, "agent": {}}`))
	profile := load(t, "").ProfileFor("planner", true, options)
	if err != nil || len(warnings) != 1 || len(profile.AllowedTools) != 3 || len(profile.AllowedPaths) != 1 {
		t.Errorf("got %+v, %v, %v", profile, warnings, err)
	}
}
