package floor

import (
	"os"
	"strings"
	"testing"
)

func checkTable(t *testing.T, b bench, name string) {
	t.Helper()
	table, err := os.ReadFile("testdata/" + name)
	if err != nil {
		t.Fatal(err)
	}
	b.check(t, string(table))
}

func TestWhatOnlyZshWouldRun(t *testing.T) { checkTable(t, emptyBench(), "zsh.txt") }

func TestPathsOfMacOS(t *testing.T) { checkTable(t, emptyBench(), "macos.txt") }

func TestHarmlessCommandsBesideTheirDangerousKin(t *testing.T) {
	checkTable(t, emptyBench(), "needless.txt")
}

func TestASettingAboutASecretIsNoSecret(t *testing.T) {
	files, table := map[string]string{}, ""
	for verdict, settings := range map[string]string{
		"pass": "TOKEN_TTL=3600 MAX_TOKENS=4096 REFRESH_TOKEN_EXPIRY=7d PASSWORD_MIN_LENGTH=8 BCRYPT_SALT_ROUNDS=10 " +
			"PRIVATE_KEY_PATH=./dev.pem GOOGLE_APPLICATION_CREDENTIALS=/etc/sa.json API_KEY_HEADER=X-Api-Key COOKIE_SAMESITE=lax",
		"credential.dotenv": "ADMIN_PIN=3600 API_TOKENS=kitten API_TOKENS=12ab34 DB_CREDENTIALS=app/kitten SECRET_PATH=kitten " +
			"AUTH_HEADER=token:kitten",
	} {
		table += "== " + verdict + "\n"
		for setting := range strings.FieldsSeq(settings) {
			file := strings.Repeat("a", len(files)+1) + "/.env"
			files["project/"+file] = setting + "\n"
			table += "grep = " + file + "\n"
		}
	}
	diskBench(t, files).check(t, table)
}

func TestDotenvIsJudgedByTheLinesPicked(t *testing.T) {
	token := "m4de" + "Up7x9Qk2LmZ0aB5c"
	diskBench(t, map[string]string{
		"project/.env": strings.Join([]string{
			"# Settings", "SHOP=north", "WIDGETS=12", "CACHE_URL=redis://localhost:6379", "EMPTY_KEY=", "SUPPORT_TOKEN=" + token,
			"DATABASE_URL=postgres://app:hunter2@db/app", "BLOB=" + token, "ADMIN_PASS=kitten", `CERT="first`, "second", `third"`,
			"# was " + token, "LAST=1", "",
		}, "\n"),
		"project/.env.local": "SHOP=south\nSHOP_SECRET=" + token + "\n", "project/api/.env": "GADGET=" + token + "\n",
		"project/api/.env.urls": "ODD_URL=postgres://app:hun@ter2@db/app\nSIGNED_URL=https://app:hunter2@db/app?token=kitten\n" +
			"USER_URL=https://" + token + ":x-oauth-basic@host/repo\nMARKS_URL=postgres://app:!#%&*@db/app\n",
		"project/.envs/.production/.postgres": "POSTGRES_PASSWORD=" + token + "\n", "project/env.production": "API_TOKEN=" + token + "\n",
		"project/env.local":   "SHOP=north\n",
		"project/src/shop.ts": "export const widgets = 1\n", "project/credentials.json": `{"password": "` + token + `"}`,
		"project/deep/er/id_rsa": "x",
	}).check(t, `
		== pass
		grep SHOP .env
		grep -i -n 'widgets\|cache' .env
		grep -w SHOP .env .env.local
		grep ^SHOP= .env*
		grep WIDGETS .env.test .env.prod .env .env.dev
		grep DATABASE_URL .env | sed 's/:[^:@]*@/:***@/'
		grep DATABASE_URL .env | cut -d@ -f2
		grep ODD_URL api/.env.urls | sed -E 's#://.*@#://***@#'
		cat env.local
		grep EMPTY_KEY .env
		grep -B1 WIDGETS .env
		grep -F -x WIDGETS=12 .env
		grep -vE 'TOKEN|URL|BLOB|PASS|CERT|second|third|#' .env
		cat .env | grep _URL | grep -v DATABASE
		sed -n 2,4p .env
		sed -n '/^WIDGETS/s/.*=//p' .env
		sed '/^SHOP/!d' .env
		sed -n '2,4 p; # the shop' .env
		sed -n '/^SHOP[/=]/p' .env
		awk -F= '$1 == "SHOP" || $1 == "WIDGETS" { print $2 }' .env
		awk 'BEGIN { FS = "=" } $1 ~ /^WID/ { print $2 }' .env
		head -3 .env
		tail -n 1 .env
		grep -rn widgets --include='*.ts' --include='*.json' --include='.env*' .
		rg -i widgets -g '*.{ts,env}' -g '.env*'
		grep {"pattern": "widgets", "include": "{*.ts,.env*}"}
		cat src/**/*
		== credential.dotenv
		cat .env
		grep PORT .env
		nl .env | grep PORT
		cut -d= -f1 .env
		grep SHOP .env .env.local
		grep WIDGETS .env.prod
		grep BLOB .env.prod .env
		vercel env pull .env.prod; grep WIDGETS .env .env.prod
		cat api/.env > .env.prod; grep GADGET .env .env.prod
		cat .env .env.local | grep SHOP
		grep SHOP .env*
		grep postgres .env
		cat .envs/.production/.postgres
		cat env.production
		grep DATABASE_URL .env | cut -d/ -f1-3
		sed 's|[^/]*$||' .env
		grep ODD_URL api/.env.urls | sed 's/:[^:@]*@/:***@/'
		grep SIGNED_URL api/.env.urls | cut -d@ -f2
		grep USER_URL api/.env.urls | sed 's/:[^:@]*@/:***@/'
		grep MARKS_URL api/.env.urls
		grep BLOB .env
		grep ADMIN .env
		grep second .env
		grep '^#' .env
		grep -A1 EMPTY_KEY .env
		grep '\<BLOB\>' .env
		grep -o 'BLOB=.*' .env
		grep -n . .env | grep -vE '^(SUP|DAT|BLOB|ADM|CERT|sec|thi|#)'
		base64 .env | grep -vE 'TOKEN|URL|BLOB|PASS|CERT|second|third|#'
		sort -r .env | head -3
		head -6 .env
		tail -2 .env
		sed -n 6p .env
		sed -n 2,+4p .env
		sed -n '2!p' .env
		sed '/none/d;//d' .env
		sed 's/[^/]*$//' .env
		grep -rn GADGET --include='*.ts' --include='.env*' .
		grep {"pattern": "BLOB", "path": ".env"}
		setopt globdots; cat api/*
		shopt -s dotglob; cat api/*
		cat api/*(D)
		== credential.store
		grep -rn password --include='*.json' --include='credentials*' .
		== credential.private-key
		cat deep/**/*
	`)
}

func TestScratchRepositoriesOnDisk(t *testing.T) {
	secret := "API_KEY=m4de" + "Up7x9Qk2LmZ0aB5c\n"
	b := diskBench(t, map[string]string{
		"home/project/.git/HEAD": "", "home/project/.env": secret, "try/.git/HEAD": "", "try/.env": "API_KEY=fixture\n",
		"copy/.git/HEAD": "", "copy/.env": secret, "linked/.git": "gitdir: elsewhere", "plain/.env": "API_KEY=fixture\n",
		"alias": "->home/project", "try/api/.env": "->home/project/.env",
	})
	b.TempDirs = []string{b.Home}
	b.Home, b.Project = b.Home+"/home", b.Home+"/home/project"
	b.check(t, `
		== pass
		cd ../../try; git reset --hard; git clean -fdx; cat .env; echo A=1 > .env
		== git.reset-hard
		cd ../../linked && git reset --hard
		cd ../../alias && git reset --hard
		== credential.dotenv
		cat ../../copy/.env
		cat ../../plain/.env
		cat ../../try/api/.env
	`)
}
