package destroy

import (
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/floor/rule"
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
