package destroy

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
	"github.com/guard/guard/pkg/internal/lexicon"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// toolRules refuse what the tools of many trades are declared to destroy.
var toolRules = []definition{
	{
		ID:     "device.erase",
		Reason: "this erases a device or a simulator, or burns its fuses for good",
		Next:   "install or flash the new build without erasing, or give the user the command to run",
		Hits:   []string{`esptool.py --port /dev/ttyUSB0 erase_flash`, `fastboot -w`, `xcrun simctl erase all`, `nrfjprog --recover`},
		Misses: []string{`esptool.py write_flash 0x10000 app.bin`, `fastboot devices`, `xcrun simctl delete unavailable`},
	},
	{
		ID:     "data.delete",
		Reason: "this deletes data, history or content that the tool keeps",
		Next:   "list what would go, and give the user the command to run",
		Hits:   []string{`dvc gc --workspace --cloud -f`, `mlflow gc`, `nix-collect-garbage -d`},
		Misses: []string{`dvc status`, `mlflow experiments search`, `nix-collect-garbage`},
	},
	{
		ID:     "vault.delete",
		Reason: "this deletes stored passwords or keys, which may be the only copy",
		Next:   "list the entries, and give the user the command to run",
		Hits:   []string{`security delete-keychain login.keychain`, `pass rm -rf work`, `gpg --delete-secret-keys ABCD1234`},
		Misses: []string{`security list-keychains`, `pass ls`, `gpg --delete-keys ABCD1234`},
	},
}

// wordingRules go by what a command calls itself. They come last, since every other rule knows more.
var wordingRules = []definition{
	{
		ID:     "subcommand.destroy",
		Reason: "by its own words, this destroys something that can't be made again",
		Next:   "list or preview what would go, and give the user the command to run",
		Hits: []string{
			`acme db reset -y`, `acme delete cluster prod`, `acme volumes:destroy data`, `acme purge-queue orders`,
			`acme DeleteDatabase shop`, `acme --delete-all`, `acme gadget delete 7 --force`, `./gradlew dropDatabase`,
		},
		Misses: []string{
			`acme cache purge --all`, `acme delete pod api-0`, `acme remove left-pad -y`, `acme db reset --dry-run`,
			`acme help destroy`, `acme search delete cluster`, `pytest -k delete_database`, `acme run drop_table.sql`,
		},
		match: func(_ *pass, c *shell.Command) (string, bool) {
			words, ok := rule.Wording(c, func(p *program.Program) []program.Harm { return p.Destroys })
			if !ok || !words.Destroys() || onlyAsks(c) || inTestEnvironment(c) {
				return "", false
			}
			// Those two grammars know which of these are harmless.
			return c.String(), !c.Is(program.CloudCLI|program.ObjectStore) || !shell.In(words.Verb, cloudDeleteVerbs+" del") ||
				!c.Is(program.CloudCLI) && c.Given("bucket")
		},
	},
	{
		ID: "request.delete", programs: "gh " + effect.HTTPClients,
		Reason: "this request deletes something lasting on another machine",
		Next:   "fetch it with a GET to show what would go, and give the user the request to send",
		Hits: []string{
			`curl -X DELETE https://api.example.com/v1/projects/42`, `http DELETE api.example.com/volumes/data`,
			`curl https://api.example.com/graphql -d '{"query":"mutation { volumeDelete(volumeId: 7) }"}'`,
			`gh api graphql -f query='mutation { deleteProjectV2(input: {projectId: "P1"}) { clientMutationId } }'`,
			`wget --method=DELETE https://db.example.com/databases/shop`, `curl -X POST https://api.example.com/databases/7/reset`,
		},
		Misses: []string{
			`curl -X DELETE localhost:3000/api/projects/42`, `curl -X DELETE https://api.example.com/projects/42/labels/7`,
			`curl https://api.example.com/graphql -d '{"query":"mutation { deleteComment(id: 7) }"}'`,
			`curl -X POST https://api.example.com/zones/7/purge_cache`, `curl https://example.com/docs/databases/delete`,
		},
		match: requestsDeletion,
	},
}

// request is what an HTTP client is asked to send.
type request struct {
	method       string
	urls, bodies []string
}

func requestOf(c *shell.Command) (r request) {
	if c.Like() == "gh" {
		const fields = "-f -F --field --raw-field"
		o := c.Options()
		if !o.Is("api") {
			return request{}
		}
		method, _ := o.Value("-X --method")
		r = request{strings.ToUpper(method.Text), []string{"api.github.com/" + o.Operand(1)}, shell.Texts(o.Values(fields))}
	} else {
		given := effect.ParseRequest(c)
		data := given.Values("-d --data --data-raw --data-binary --data-urlencode --json --post-data --body-data --raw")
		r = request{given.Method, shell.Texts(given.URLs), shell.Texts(append(data, given.Items...))}
	}
	input, _ := c.Input.Text()
	if r.method == "" && len(r.bodies) > 0 {
		r.method = "POST"
	}
	r.bodies = append(r.bodies, input.Text)
	return r
}

func requestsDeletion(_ *pass, c *shell.Command) (string, bool) {
	r := requestOf(c)
	var fields []string
	for _, body := range r.bodies {
		fields = append(fields, lexicon.MutationFields(body)...)
	}
	mutation := slices.IndexFunc(fields, lexicon.FieldDestroys)
	for _, url := range r.urls {
		url, query, _ := strings.Cut(url, "?")
		if _, rest, ok := strings.Cut(url, "://"); ok {
			url = rest
		}
		host, route, _ := strings.Cut(url, "/")
		host = strings.ToLower(host[strings.LastIndexByte(host, '@')+1:])
		if isPlayground(host) && !c.Remote {
			continue
		}
		if mutation >= 0 {
			return fields[mutation], true
		}
		// An address in a variable may be a development server's.
		unknown := strings.HasPrefix(host, "$") &&
			shell.Matches(strings.Trim(host, "${}"), "url base* host api api_url api_base* server app_url")
		isFiltered := r.method == "DELETE" && shell.Matches(query, "*=eq.* id=? *_id=* name=* key=*")
		if shell.In(r.method, "DELETE POST PUT") && !isFiltered && lexicon.RouteDestroys(r.method, route, unknown) ||
			r.method == "DELETE" && route == ".json" {
			return host + "/" + route, true
		}
	}
	return "", false
}

// isPlayground reports whether a host is this machine, or one that is there to be tried things on.
func isPlayground(host string) bool {
	if at := strings.LastIndexByte(host, ':'); at >= 0 && !strings.HasSuffix(host, "]") {
		host = host[:at]
	}
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "" || shell.In(host, "localhost host.docker.internal httpbin.org jsonplaceholder.typicode.com reqres.in") ||
		shell.In(path.Ext(host), ".localhost .test") || strings.HasSuffix(host, ".ddev.site")
}
