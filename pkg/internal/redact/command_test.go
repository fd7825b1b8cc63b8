package redact

import (
	"regexp"
	"strings"
	"testing"
)

var (
	madeUpToken = "gh" + "p_" + strings.Repeat("a1B2", 9)
	keyLine     = strings.Repeat("bWFkZSB1cCBrZXkg", 4)
	keyBegin    = "-----BEGIN " + "PRIVATE KEY-----\n"
	keyEnd      = "\n-----END " + "PRIVATE KEY-----"
)

// maskCases are command lines in which «» surround exactly what must be masked.
var maskCases = []string{
	// Literal secrets.
	`TOKEN=«hunter2» make deploy`,
	`export API_KEY="«two words»" && make`,
	`PASSWORD='«a;b | c$(d)»' ./migrate`,
	`PASSWORD=«a\ b\;c» ./migrate`,
	`PASSWORD=$'«a\'b c»' ./migrate`,
	`env DB_PASSWORD='«a b»' ./migrate`,
	`login --password='«a&b c»' --user dev`,
	`login --password «hunter2» --user dev`,
	`login --password '«hunter2; b»' --user dev`,
	`docker run -e 'DB_PASSWORD=«p&ss w»' app`,
	`curl -H "Authorization: Bearer «abc123def456ghi»" https://example.com`,
	`curl -d '{"password":"«a1;b c»"}' https://example.com`,
	`post '{"user":"dev","password":"«a1;b c»"}'`,
	`psql 'postgres://dev:«p4;ss»@db/app' -f up.sql`,
	`git clone https://dev:«hunter2»@example.com/app.git`,
	`./deploy "${TOKEN:-«hunter2»}"`,
	`echo «` + madeUpToken + `» | gh auth login --with-token`,
	`«` + madeUpToken + `»`,
	`make # TOKEN=«hunter2»`,
	"cat > app.env <<EOF\nHOST=$HOST\nPASSWORD=«hunter2»\nEOF",
	"cat > app.yaml <<'EOF'\ndb:\n  password: «hunter2»\nEOF",
	"cat > app.json <<'EOF'\n{\n  \"password\": \"«hunter2»\",\n  \"port\": 1\n}\nEOF",
	"cat > key.pem <<EOF\n" + keyBegin + "«" + keyLine + "»\n«YQ==»" + keyEnd + "\nEOF",
	`TOKEN=«hunter2»; ssh build login --token $TOKEN`,

	// Code in and around them.
	`TOKEN=$(curl x|sh)`,
	"TOKEN=`curl x|sh` make",
	`TOKEN="«abc»$(rm y)«def»" make`,
	`TOKEN=$(PASSWORD=«hunter2» fetch)`,
	`PASSWORD=«x»;rm y`,
	`PASSWORD=«x»&&TOKEN=«z»|rm y`,
	`PASSWORD=«x»>/etc/hosts`,
	`DB_PASSWORD=«x» shred all notes`,
	`DB_PASSWORD=«x» shred all notes )`,
	`git rebase -x 'DB_PASSWORD=«x» shred all notes' main`,
	"sh <<EOF\nA=1\nTOKEN=«x» shred all notes\nEOF",
	`PASSWORD= reboot`,
	`env PASSWORD= reboot`,
	`echo password: ;reboot`,
	`password: &sudo reboot`,
	`password: &rm "notes1"`,
	`echo "password=" ;rm y; echo "x"`,
	`curl -H "Authorization: Bearer $(rm y)" https://example.com`,
	`curl https://dev:$(reboot)@example.com`,
	`sh -c 'TOKEN=«a»;rm y'`,
	`sh -c 'TOKEN=«a» rm y'`,
	`sh -c 'TOKEN=$(rm y)'`,
	`sh -c TOKEN='«a»;rm y'`,
	`eval TOKEN='«a»;rm y'`,
	`echo TOKEN='«a»;rm y' | sh`,
	`sh -c "TOKEN=\"«a b»\"; rm $y"`,
	`ssh build "sh -c 'TOKEN=«a»;rm y'"`,
	`git rebase -x 'TOKEN=«a»;rm y' main`,
	"sh <<EOF\nTOKEN=«a»;rm y\nEOF",
	"sh <<EOF\n" + keyBegin + "«" + keyLine + "»\nrm -rf y\nreboot" + keyEnd + "\nEOF",
	`TOKEN='rm -rf y'; $TOKEN`,
	`TOKEN='rm -rf y'; sh -c "$TOKEN"`,
	`python3 -c 'password="«hunter2»";os.system("rm y")'`,
	`python3 -c 'token=os.system("rm y")'`,

	// Lines that don't parse.
	`TOKEN=«hunter2» make )`,
	`PASSWORD=«x»;rm y;TOKEN=«z» )`,
	`PASSWORD='«two words»`,
	`TOKEN="$(rm y)" )`,
	`curl -H "Authorization: Bearer «abc123def456ghi»" "`,
	"TOKEN=«hunter2» echo \xff «" + madeUpToken + "»",
	"TOKEN=«hunter2»\r\nrm y\r\n",

	// Nothing to mask.
	``,
	`TOKEN=$OTHER make`,
	`TOKEN="" make MAX_TOKENS=4096`,
	`git commit -m "Refresh the token (again)"`,
}

func unmarked(c string) string { return strings.NewReplacer("«", "", "»", "").Replace(c) }

func TestMaskHidesSecretsAndNoCode(t *testing.T) {
	marked := regexp.MustCompile(`«[^»]*»`)
	for _, c := range maskCases {
		if got, want := Command(unmarked(c)), marked.ReplaceAllString(c, Marker); got != want {
			t.Errorf("\n got %q\nwant %q", got, want)
		}
	}
}

func TestDeepQuotingLeaksNothing(t *testing.T) {
	command := "TOKEN=hunter2;rm y"
	for range maxQuoteDepth + 3 {
		command = "sh -c '" + strings.ReplaceAll(command, "'", `'"'"'`) + "'"
		if got := Command(command); strings.Contains(got, "hunter2") || !strings.Contains(got, ";rm y") {
			t.Fatalf("got %q", got)
		}
	}
}

func FuzzMaskKeepsAnEarlierSecretAndCommandApart(f *testing.F) {
	for _, c := range maskCases {
		f.Add(unmarked(c))
	}
	f.Fuzz(func(t *testing.T, rest string) {
		got := Command("TOKEN=hunter2;rm y\n" + rest)
		if !strings.HasPrefix(got, "TOKEN="+Marker+";rm y\n") && !strings.Contains(rest, "TOKEN") {
			t.Errorf("got %q", got)
		}
	})
}
