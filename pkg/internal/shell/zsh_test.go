package shell

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// The test runs printf, and nothing else, in an empty directory.
func TestWordsAsZshExpandsThem(t *testing.T) {
	zsh, err := exec.LookPath("zsh")
	if err != nil {
		t.Skip("zsh is not installed")
	}
	const setup = `a='x y' b= d='1,2,3' f=/usr/dir/name.tar.gz n=a; unset u; r=(i 'j k' l); set -- s 't u'; repeat 1 printf '<%s>' start `
	for _, words := range []string{
		`${f:h} ${f:t} ${f:r} ${f:e} ${f:h:h} ${f:t:r:r} ${f:h2} ${f:t2} ${f:u} ${f:s/a/X/} ${f:gs/a/X/} ${n:h} ${n:e}`,
		`$f:h $f:t:r "$f:h/x" $f:h:h:h:h $f:/x ${${f:h}:t} "${${f%.*}#/}"`,
		`$a "$a" $=a ${=a} $b "$b" $u ${u:-v} ${a:+z} ${:-w}`,
		`$r "$r" "${r[@]}" "${(@)r}" $r[1] ${r[2]} $r[-1] ${r[2,3]} $r[2,-1] $r[9] $f[2,4] ${f[-2,-1]}`,
		`${(s:,:)d} ${(j:-:)r} ${(U)a} ${(L)${(U)a}} ${(P)n} ${(z)a} ${${(s:,:)d}[2]} "${(j.+.)${(s:,:)d}}"`,
		`$@ "$@" "$*" $argv $argv[2] $1 $2`,
	} {
		command := exec.Command(zsh, "-f", "-c", setup+words)
		command.Dir, command.Env = t.TempDir(), []string{"HOME=/home/dev"}
		want, err := command.Output()
		if err != nil {
			t.Fatalf("zsh -c %s: %v", words, err)
		}
		commands := analyze(setup + words).Commands
		if got := "<" + strings.Join(Texts(commands[len(commands)-1].Args[1:]), "><") + ">"; got != string(want) {
			t.Errorf("%s\n got: %s\n zsh: %s", words, got, want)
		}
	}
}

func TestOrdinaryBashIsReadOnce(t *testing.T) {
	for _, line := range []string{
		`git status --short && go test ./... 2>&1 | tail -20`,
		`for f in *.go; do echo "${f%.go}" $f; done >/dev/null 2>&1`,
		`files=(a b); ls "${files[@]}" ${#files[@]}; echo ${PIPESTATUS[0]} ${x:0:4} ${x:i:1} ${x:-h}`,
		`docker run -v $PWD:/app $image:latest; git show $sha:README.md HEAD^; scp a $host:tmp/a`,
		`[ "$a" = b ] && [ a == b ] && echo === && grep '^a$=(x|y)' f; rm -f *~`,
		"cat > notes.md <<'EOF'\n${PWD:h} *(D) >! x\nEOF",
		`bash -c 'repeat 3 < .env'; : > empty; > other; sort < in > out`,
	} {
		if slices.ContainsFunc(analyze(line).Commands, func(c *Command) bool { return c.Zsh }) {
			t.Errorf("%s is read a second time", line)
		}
	}
}

func TestAWrittenScriptIsReadAsTheShellThatItNames(t *testing.T) {
	for shell, want := range map[string]bool{"zsh": true, "bash": false} {
		s := analyze("printf '%s\\n' '#!/bin/" + shell + "' '< notes' > x; ./x")
		if got := slices.ContainsFunc(s.Commands, func(c *Command) bool { return c.Zsh && c.Name == "cat" }); got != want {
			t.Errorf("#!/bin/%s: a bare redirect prints the file: %v, want %v", shell, got, want)
		}
	}
}
