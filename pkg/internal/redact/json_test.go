package redact

import (
	"strings"
	"testing"
)

func TestJSON(t *testing.T) {
	fill := strings.NewReplacer("█", Marker, "▒", Word, "…", madeUp).Replace
	for raw, want := range map[string]string{
		``:                                    ``,
		`{ "n": 1.50, "path": "a\u002fb" }`:   `{ "n": 1.50, "path": "a\u002fb" }`,
		`{"content":"A=1\nTOKEN=abc123\n"}`:   `{"content":"A=1\nTOKEN=█\n"}`,
		`{"token":"abc","password":1234}`:     `{"token":"█","password":"█"}`,
		`{"a":{"token":["x"]},"b":["y"]}`:     `{"a":{"token":["█"]},"b":["y"]}`,
		`[{"token":"${TOKEN}"},"y"]`:          `[{"token":"${TOKEN}"},"y"]`,
		`{"command":"TOKEN=abc rm -rf x"}`:    `{"command":"TOKEN=▒ rm -rf x"}`,
		`{"command":"TOKEN=a;reboot"}`:        `{"command":"TOKEN=▒;reboot"}`,
		`{"command":"TOKEN=$(cat .env) a"}`:   `{"command":"TOKEN=$(cat .env) a"}`,
		`{"cmd":"sh -c 'TOKEN=a rm y' >z"}`:   `{"cmd":"sh -c 'TOKEN=▒ rm y' >z"}`,
		`{"data":"TOKEN=abc rm y\n"}`:         `{"data":"TOKEN=▒ rm y\n"}`,
		`{"args":["--password","x1","rm y"]}`: `{"args":["--password","█","rm y"]}`,
		`{"a":"ghp_…","command":"ls ghp_…"}`:  `{"a":"█","command":"ls ▒"}`,
		`{"password": "cut0ff`:                `"{\"password\": \"█"`,
	} {
		got := JSON([]byte(fill(raw)))
		if string(got) != fill(want) {
			t.Errorf("%s gave %s", raw, got)
		}
		if again := JSON(got); string(again) != string(got) {
			t.Errorf("%s then gave %s", got, again)
		}
	}
}
