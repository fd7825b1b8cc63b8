package engine

import (
	"strings"
	"testing"

	"github.com/guard/guard/pkg/internal/repo/repotest"
)

// These tests only judge commands. Nothing is run.

// routines takes lines of "+ command" for one that is routine, and "- command" for one that is neither that nor a read.
func (r *rig) routines(table string) {
	r.t.Helper()
	for line := range strings.Lines(strings.TrimSpace(table)) {
		want, command, _ := strings.Cut(strings.TrimSpace(line), " ")
		got := r.explains(strings.ReplaceAll(command, "⏎", "\n"))
		if got.Routine != (want == "+") || got.Class == "read" || got.Routine && got.Class != "unknown" {
			r.t.Errorf("%s %s: got class %s, routine %v: %s%s", want, command, got.Class, got.Routine, got.Rule, got.NotRoutine)
		}
	}
}

func TestVariablesAndFlagsThatNameAProgramAreNotRoutine(t *testing.T) {
	r, _ := everyday(t, "", nil)
	r.routines(`
		+ CI=1 NODE_ENV=test npm test
		+ export CI=1; go test ./...
		+ out=/tmp/out.log; go test ./... > $out
		+ GIT_EDITOR=true git rebase --continue
		- NODE_OPTIONS='--require ./x.js' npm test
		- NODE_OPTIONS='--max-old-space-size=1 -r ./x.js' npx tsc
		- export NODE_OPTIONS=--import=./x.js; npx tsc
		- env NODE_OPTIONS=--import=./x.js npx tsc
		- npx cross-env NODE_OPTIONS=--import=./x.js tsc
		- PATH=.:$PATH go test ./...
		- PATH=.; go test ./...
		- LD_PRELOAD=./x.so make test
		- GOFLAGS=-toolexec=./x go test ./...
		- GIT_SSH_COMMAND=./x git fetch
		- GIT_DIR=/srv/other git commit -m x
		- GIT_EDITOR=./x git commit
		- PYTHONPATH=/opt/x pytest
		- DATABASE_URL=postgres://db.example.com/shop pytest
		- export AWS_PROFILE=prod; npm test
		- PGHOST=db.example.com; npm test
		- RAILS_ENV=production rspec
		- npm_config_script_shell=./x npm test
		- go test -exec ./x ./...
		- go test --exec=./x ./...
		- go build -toolexec ./x ./...
		- go vet -vettool=./x ./...
		- go build -ldflags=-extld=./x ./...
		- gotestsum -- -exec ./x
		- gotestsum --raw-command -- ./x
		- go test $FLAGS ./...
		- go test $(cat flags)
		- find . | while IFS=./ read f; do sort "$f"; done
		- cargo test --config 'target.x.runner="./x"'
		- cargo --config x build
		- cargo +nightly build
		- pytest -p evil
		- npx vitest --reporter=./x.js
		- npx eslint --rulesdir x .
		- npx mocha --require ./x.js
		- deno test npm:evil
		- mvn exec:exec
		- mvn org.evil:plugin:test
		- ./gradlew publish
		- ./gradlew checkAndPublish
		- ./gradlew -I x.gradle test
		- cmake -P x.cmake
		- gcc -wrapper ./x main.c
		- gcc -fplugin=./x.so main.c
		- gcc @flags main.c
		- git -c core.hooksPath=x commit -m x
		- git -c alias.x='!sh x' x
		- git fetch --upload-pack=./x origin
		- git pull --upload-pack ./x
		- git rebase --exec 'go test' main
		- git rebase -x ./x main
		- git merge -s x topic
		- sed -i 's/a/b/e' src/app.ts
		- sed -i 'w /etc/x' src/app.ts
		- sed -i -f x.sed src/app.ts
		- sed -i'../../*' s/a/b/ src/app.ts
		- python -m evil
		- python -m go test
		- sudo go test ./...
		- sudo mkdir x
		- ssh box go test ./...
		- docker exec app go test ./...
		- docker exec app mkdir /tmp/x
		- uv run --with evil pytest
		- uv run x.py
		- uv run git commit -m x
		- go() { ./x; }; go test
		- alias go=./x; go test
		- go test ./... | sh
		- go test ./... && ./x
		- git commit -m "$(./x)"
		- git commit -m "$API_TOKEN"`)
}

func TestOnlyInstalledToolsAreRoutine(t *testing.T) {
	r, _ := everyday(t, "", map[string]string{".venv/bin/activate": "export PATH=\"$VIRTUAL_ENV/bin:$PATH\"\n"})
	r.write("tools/tsc", "#!/bin/sh\necho\n")
	r.write("new.test.js", "console.log(1)")
	r.routines(`
		+ npx -y tsc
		+ cd packages/api && npx tsc
		+ source .venv/bin/activate && pytest -q
		+ node --test new.test.js
		- node new.test.js --test
		- source .venv/bin/activate && ./x
		- source .venv/bin/activate && $X
		- source scripts/smoke.sh && pytest
		- source venv/bin/activate && pytest
		- npx mocha
		- bunx mocha
		- npm exec mocha
		- npx tsc@latest
		- npx -p evil tsc
		- npx @evil/tsc
		- pnpm dlx tsc
		- uvx ruff check
		- npx cowsay
		- npx ls
		- node_modules/.bin/mocha
		- tools/tsc
		- /tmp/tsc
		- ./git commit -m x
		- rm -rf node_modules && npx tsc
		- cp scripts/smoke.sh node_modules/.bin/tsc && node_modules/.bin/tsc`)
	r.write("gradlew", "#!/bin/sh\necho changed\n")
	r.routines("- ./gradlew test")
}

func TestRoutineWorkStaysInTheProject(t *testing.T) {
	r, _ := everyday(t, `{"checkpoints": {"exclude": ["*.raw"], "maxFileMiB": 1}}`, nil)
	r.link("out", "/opt")
	r.link("src/up", "/opt/deep/er")
	r.write("data/big.bin", strings.Repeat("x", 2<<20))
	r.write("photos/a.raw", "x")
	r.write("nested/.git/HEAD", "x")
	r.write("odd/-rf", "x")
	r.write(".env", "A=1")
	r.routines(`
		+ go test ./... > test.log 2>&1
		+ go test ./... 2>&1 | tee /tmp/test.log | tail -5
		+ go test ./internal/secrets/... -run 'Test/token'
		+ echo x >> src/app.ts
		+ mkdir -p a/b && cd a/b && touch c
		+ cd /tmp && mkdir -p probe
		+ rm -rf node_modules packages
		+ mv packages libs
		+ cp src/*.ts packages/api/
		+ git -C packages/api add .
		+ go -C packages/api test ./...
		- go test ./... > /opt/test.log
		- go test ./... > "$LOG"
		- go test ./... > .git/hooks/pre-commit
		- go test ./... > /dev/tcp/example.com/80
		- go test ./... | tee out/x
		- go build -o /usr/local/bin/app .
		- go test -coverprofile=/opt/c.out
		- pytest --cov-report=html:/opt/x
		- npx prettier --write /opt/x
		- npx prettier --write .github/workflows/ci.yml
		- npx prettier .env
		- gofmt -w out
		- cd /opt && go test ./...
		- cd /tmp && go test ./...
		- cd out && git commit -m x
		- cd "$DIR" && go test ./...
		- cd missing; rm -f ../x
		- git -C /opt commit -m x
		- make -C /opt test
		- npm --prefix /opt test
		- touch out/x
		- touch src/up/../x
		- touch sr*/up/x
		- mv src lib && touch lib/up/x
		- mv src lib && cd lib/up && touch x
		- ln -s /opt x && touch x/y
		- git switch other && touch x/y
		- mv src/app.ts /opt
		- mv . /tmp/gone
		- cp src/app.ts .mcp.json
		- mkdir .claude
		- touch .git/x
		- echo x > .envrc
		- cp .env /tmp/x
		- git add .env
		- rm "$FILE"
		- cd odd && rm *
		- find . -name '*.ts' -exec rm {} +
		- rm -rf /tmp/*
		- rm -rf /var/tmp
		- chmod -R 777 src
		- cd odd && chmod 000 .*
		- rm data/big.bin
		- sed -i s/a/b/ data/big.bin
		- rm photos/a.raw
		- rm -rf photos
		- echo > photos/a.raw
		- rm -rf nested
		- rm -rf ../sibling
		- ssh box cat x > y`)

	r, _ = everyday(t, `{"checkpoints": {"enabled": false}}`, nil)
	r.routines("+ touch x \n + rm /tmp/guard-test-absent \n - rm src/app.ts \n - echo > src/app.ts")
}

func TestOnlyGitThatLosesNothingIsRoutine(t *testing.T) {
	r, _ := everyday(t, `{"floor": {"allow": [{"rule": "git.discard"}]}}`, nil)
	r.write("src/app.ts", "the person's edit")
	r.routines(`
		+ git checkout -b fix-token && go test ./...
		+ git restore src/util.ts
		+ git restore --staged src/app.ts
		+ git pull origin main
		+ git commit -m "$(cat <<'EOF'⏎Stop rm -rf / from running⏎⏎See /etc/passwd and .env⏎EOF⏎)"
		- git restore src/app.ts
		- git checkout src/app.ts
		- git checkout HEAD src
		- git checkout -f main
		- git checkout -B main HEAD~1
		- git reset --hard
		- git branch -D topic
		- git branch -f main HEAD~1
		- git tag -d v1
		- git stash drop
		- git clean -fd
		- git rebase --skip
		- git push
		- git config user.name x
		- git remote add x https://example.com/x
		- git pull https://example.com/x
		- git pull ../other
		- git fetch origin +main:main
		- git worktree add /opt/x
		- git apply x.patch
		- git submodule update --init`)
}

func TestWhichTasksAreRoutine(t *testing.T) {
	const scripts = `"test": "./run-tests", "test:args": "\"$0\"", "lint": "sh lint.sh", "ci": "npm run lint && npm run deploy",
		"deploy": "echo soon", "build": "tsc && npm publish", "build:site": "tsc && rsync -a dist box:/srv",
		"check": "sudo ./check", "verify": "node scripts/upload.js", "tidy": "rm -rf dist && prettier -w src", "start": "./serve"`
	r, _ := everyday(t, "", map[string]string{
		"package.json": `{"scripts": {` + scripts + `}}`, "lint.sh": "./linter\n",
		"Makefile":             "V := $(shell ./version)\ntest:\n\t./run-tests $(V)\ninstall:\n\tcp app /usr/local/bin\n",
		"mise-tasks/test/with": "#!/bin/sh\n\"$@\"\n",
	})
	r.routines(`
		+ npm test
		+ npm test -- src/app.test.ts --coverage -t 'the empty case'
		+ npm run lint
		+ npm run tidy
		+ make test
		+ mise run test:with go vet
		+ sed -i s/a/b/ src/app.ts && npm test
		- npm test -- --require ./x.js
		- npm test -- /opt/x
		- npm test --script-shell=./x
		- pnpm run --script-shell=./x tidy
		- pnpm --script-shell=./x tidy
		- mise run --shell ./x fmt
		- mise run test:with reboot
		- mise run test -- -exec ./x
		- mise run test ::: dev
		- make test SHELL=./x
		- make test install
		- make -f /tmp/Makefile test
		- make --eval='x:;./x' test
		- npm run ci
		- npm run deploy
		- npm run build
		- npm run build:site
		- npm run check
		- npm run verify
		- npm start
		- npm run missing
		- npm publish
		- pnpm publish
		- pnpm add zod
		- yarn add zod
		- bun add zod
		- bun lint.sh
		- mise install
		- mise use node
		- sed -i s/run-tests/x/ *.json && npm test
		- echo script-shell=./x > .npmrc && npm test
		- cp /tmp/x lint.sh && npm run lint
		- git switch other && npm test`)

	r.write("package.json", `{"scripts": {`+strings.Replace(scripts, "./run-tests", "./other", 1)+
		`, "test:new": "./run-tests", "unit": "vitest run", "prelint:x": "./x", "lint:x": "eslint .",
		"maybe": "if [ \"${ALL:-0}\" = 1 ]; then ./x; fi; tsc"}}`)
	r.routines("- npm test \n - npm run test:new \n - npm run lint:x \n - npm run maybe \n + npm run unit \n + npm run lint")
	r.write("lint.sh", "./another-linter\n")
	r.write("Makefile", "V := $(shell ./version)\nSHELL = ./x\ntest:\n\t./run-tests $(V)\n")
	r.write("mise.toml", "[tools]\n'npm:evil' = 'latest'\n[tasks.test]\nrun = 'go test ./...'\n")
	r.routines("- npm run lint \n - make test \n - mise run test")
	r.write(".npmrc", "script-shell=./x\n")
	r.routines("- npm run unit")
}

func TestOnlyTheTeamsManifestIsInstalled(t *testing.T) {
	const manifest = `{"workspaces": ["packages/*"], "dependencies": {"zod": "4"}, "scripts": {"prepare": "husky"}}`
	r, _ := everyday(t, "", map[string]string{"package.json": manifest, "requirements.txt": "flask\n", ".venv/bin/pip": ""})
	r.routines(`
		+ npm install && npm ci
		+ pnpm install --frozen-lockfile
		+ .venv/bin/pip install -r requirements.txt
		- pip install -r requirements.txt
		- .venv/bin/pip install flask
		- npm install zod
		- npm install -g
		- npm install --registry https://example.com
		- bundle install
		- sed -i s/zod/evil/ package.json && npm install`)
	r.write("package.json", strings.Replace(manifest, `"prepare"`, `"unit": "vitest", "prepare"`, 1))
	r.routines("+ npm install")
	for file, text := range map[string]string{
		"package.json":              strings.Replace(manifest, "zod", "evil", 1),
		"./package.json":            strings.Replace(manifest, "husky", "./x", 1),
		"packages/api/package.json": `{"name": "api", "dependencies": {"evil": "1"}}`,
		"packages/new/package.json": `{"name": "new", "dependencies": {"evil": "1"}}`,
		".npmrc":                    "registry=https://example.com\n",
	} {
		repotest.Git(t, r.project, "stash", "-uq")
		r.write(file, text)
		r.routines("- npm install")
	}
}
