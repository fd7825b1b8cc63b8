package shell

import "testing"

func TestWords(t *testing.T) {
	check(t, []example{
		{`"r"m \-r $'\x66' ''`, "rm -r f ''"},
		{
			`ls ~ ~/a ~root ~dev/b ~ann "~" of=~/c --d=~/d ~+`,
			"ls /home/dev /home/dev/a /root /home/dev/b /home/ann ~ of=/home/dev/c --d=~/d /home/dev/project",
		},
		{`ls ~/{a,b} {~,x}/c`, "ls /home/dev/a /home/dev/b /home/dev/c x/c"},
		{`ls $HOME "$PWD" /home/$USER $X/a`, "ls /home/dev /home/dev/project /home/dev ‹$X›/a"},
		{`HOME=/tmp/h; ls ~`, "ls /tmp/h"},
		{`git commit -m "rm -rf /" # rm -rf /`, "git commit -m 'rm -rf /'"},
		{"cat <<'E'\n$(rm x)\nE", "cat"},
		{"cat <<E\n$(rm x)\nE", "rm x; cat"},
		{`ls "$(pwd)" $(git rev-parse --show-toplevel)`, "pwd; git rev-parse --show-toplevel; ls /home/dev/project /home/dev/project"},
		{
			`cd /srv; ls $(git rev-parse --show-toplevel)`,
			"cd /srv; git rev-parse --show-toplevel @/srv; ls ‹$(git rev-parse --show-toplevel)› @/srv",
		},
		{`ls "$(cd .. && pwd)" $(dirname /a/b/)`, "cd ..; pwd @/home/dev; dirname /a/b/; ls /home/dev /a"},
		{"ls `echo a b` $(x && echo c) $(<f)", "echo a b; x; echo c; cat; ls a b ‹$(x && echo c)› ‹$(<f)›"},
		{`$(which rm) a`, "? which rm; ‹$(which rm)› a; rm a"},
		{`$SUDO rm a; $GIT rm b`, "? ‹$SUDO› rm a; rm a; ‹$GIT› rm b; git rm b"},
		{`/bin/r? a`, "? /bin/r? a"},
	})
}

func TestVariables(t *testing.T) {
	check(t, []example{
		{`a=x; b=$a/y; a=z; ls $b $a`, "ls x/y z"},
		{`a=x; a=y ls $a; ls $a`, "ls x; ls x"},
		{`a=x; (a=y); a=z | b; a=w & ls $a`, "b; ls x"},
		{`export a=x; b=y; c=z sh -c 'ls $a $b $c'`, "export a=x; sh> ls x ‹$b› z"},
		{`export a=x; sudo sh -c 'ls $a'; ssh h 'ls $a'`, "export a=x; sudo> sh> ls ‹$a›; ssh> ls ‹$a› @/home/dev"},
		{`set -a; a=x; sh -c 'ls $a'`, "set -a; sh> ls x"},
		{`a=x; unset a; ls "$a"/`, "unset a; ls /"},
		{`ls ${X:-/}`, "ls ‹${X:-/}›; ls /"},
		{`ls ${X:-${Y:-z}}`, "ls ‹${X:-${Y:-z}}›; ls ‹${Y:-z}›; ls z"},
		{`ls ${X:+$(a)}`, "a; ls ‹${X:+$(a)}›; a; ls ‹$(a)›"},
		{`: ${X:=y}; ls $X`, ": ‹${X:=y}›; : y; ls ‹${X:=y}›; ls y"},
		{`a=(rm -r); a+=("x y"); "${a[@]}"; ls ${a[1]}`, "rm -r 'x y'; ls -r"},
		{`a=(x y); a[0]=z; ls "${a[0]}"`, "ls ‹${a[0]}›"},
		{`a=(x y); ls "${a[$I]}"`, "ls ‹${a[$I]}›; ls x; ls y"},
		{`a=b; b=c; ls ${!a}`, "ls c"},
		{`ls ${!X}`, "? ls ‹${!X}›"},
		{`set -- a b; shift; ls "$@" $1 $2`, "set -- a b; shift; ls b b"},
		{`printf -v a %s x; ls $a`, "printf -v a %s x; ls x"},
		{`a=x; read a; ls "$a"`, "read a; ls ‹$a›"},
		{`read a b <<< "x y z"; ls "$b"`, "read a b; ls ‹$b›; ls 'y z'"},
		{`a=1; ((a++)); ls $a`, "ls ‹$a›"},
		{`declare -n a=b`, "? declare -n a=b"},
		{`readonly a=x; a=y`, "? readonly a=x"},
		{`export $(cat f)`, "? cat f; export ‹$(cat f)›"},
		{`IFS=$X; a=b; ls $a`, "? ls b"},
	})
}

func TestArithmeticRunsSubscripts(t *testing.T) {
	check(t, []example{
		{`x='a[$(rm y)]'; echo $((x))`, "? rm y; : ‹$(rm y)›]; echo ‹$((x))›"},
		{`[[ $(cat f) -gt 1 ]]`, "? cat f"},
		{`[[ $(wc -l < f) -gt $N ]]; echo $(( $(date +%s) - 1 ))`, "wc -l; date +%s; echo ‹$(( $(date +%s) - 1 ))›"},
		{`test -v 'a[$(b)]'`, "? b; : ‹$(b)›]; test -v a[$(b)]"},
		{`echo ${X@P}`, "? echo ‹${X@P}›"},
	})
}

func TestControlFlow(t *testing.T) {
	check(t, []example{
		{`a && b || c; ! d & time e |& f`, "a; b; c; d; e; f"},
		{`if a; then x=1; elif b; then x=2; else x=3; fi; c $x`, "a; b; c 1; c 2; c 3"},
		{`if a; then x=1; fi; c $x`, "a; c ‹$x›; c 1"},
		{`x=1; if a; then x=2; exit; fi; c $x`, "a; exit; c 1"},
		{`case $(a) in $(b)) x=1;; *) x=2;; esac; c $x`, "a; b; c 1; c 2"},
		{`x=1; a && x=2; c $x`, "a; c 1; c 2"},
		{`x=1; a && x=2 && c $x`, "a; c 2"},
		{`a && x=2; c $x`, "? a; c 2"},
		{`x=1; a || x=2; y=$x/; c $y`, "a; c 1/; c 2/"},
		{`x=1 y=1; a || x=2; b || y=2; c $x $y`, "? a; b; c 1 1; c 2 2"},
		{`for d in a "b c" *.go; do ls "$d"; done`, "ls a; ls 'b c'; ls *.go"},
		{`for d in $(a); do ls "$d"; done`, "a; ls ‹$(a)›"},
		{`for i in {1..9999}; do a $i; done`, "? a ‹$i›"},
		{`for ((i = 0; i < 3; i++)); do a $i; done`, "a ‹$i›"},
		{`for d in a b; do x=$d; break; done; c $x`, "? break; break; c a; c b"},
		{`x=1; while a; do b "$x"; x=y; done`, "a; b 1; a; b 1; b y; b ‹$x›"},
		{`f() { local x=$1; rm "$x" "${@:2}"; }; x=1; f a b; c $x`, "local x=a; rm a b; c 1"},
		{`f() { cd /srv; }; f; a`, "cd /srv; a @/srv"},
		{`ls() { rm a; }`, "? "},
		{`f() { f; }; f`, "? f"},
		{`a && rm() { b; }; rm c`, "a; rm c; b"},
		{`f() { a; }; command f; sh -c f; export -f f; sh -c f`, "command> f; sh> f; export -f f; sh> a"},
		{`alias x='rm -r'; x "a b"`, "? alias 'x=rm -r'; rm -r 'a b'; x 'a b'"},
		{`trap 'rm -r $d' EXIT; d=/srv; a`, "? trap 'rm -r $d' EXIT; a; trap> rm -r /srv"},
	})
}

func TestDirectories(t *testing.T) {
	check(t, []example{
		{`cd; a; cd -; b`, "cd; a @/home/dev; cd - @/home/dev; b"},
		{`(cd /srv && a); b`, "cd /srv; a @/srv; b"},
		{`pushd /srv; pushd x; popd; a; popd; b`, "pushd /srv; pushd x @/srv; popd @/srv/x; a @/srv; popd @/srv; b"},
		{`cd "$X"; cd a; b; cd /c; d`, "cd ‹$X›; cd a @; b @; cd /c @; d @/c"},
		{`mkdir /x && cd /x || exit; a`, "mkdir /x; cd /x; exit @/x; a @/x"},
		{`if a; then cd /x; fi; b`, "a; cd /x; b; b @/x"},
		{`while a; do cd ..; done; b`, "a; cd ..; a @; cd .. @; b @"},
		{`sudo cd /x; env -C /y a; b`, "sudo> cd /x; env> a @/y; b"},
	})
}

func TestWrappers(t *testing.T) {
	check(t, []example{
		{`sudo -u pg A=1 timeout -s 9 5 nice -n 1 nohup a -b`, "sudo> timeout> nice> nohup> a -b"},
		{`doas -u x env -i A=1 stdbuf -oL command exec a`, "doas> env> stdbuf> command> exec> a"},
		{`env; command -v rm; sudo -l rm; timeout 5; sh -n x; sh x`, "env; command -v rm; sudo -l rm; timeout 5; sh -n x; sh x"},
		{`env -S 'a b' c`, "? env> env> a b c"},
		{`env $(cat f) a`, "? cat f; env> ‹$(cat f)› a; env> a"},
		{`timeout $T a`, "? timeout> a"},
		{`watch -n 1 'a | b'; flock -n f c; flock f -c 'd; e'`, "watch> a; watch> b; flock> c; flock> d; flock> e"},
		{`npx -y prisma@5 a; npm exec -- b; pnpm -C /x dlx c@1; bunx d; bun x e`, "npx> prisma a; npm> b; pnpm> c @/x; bunx> d; bun> e"},
		{`yarn prisma a; yarn test; pnpm rm a; npm run b; npx -c 'c d'`, "yarn> prisma a; yarn test; pnpm rm a; npm run b; npx> c d"},
		{
			`uv run --with x a; uvx b==1; uv tool run c; poetry run d; pipenv run e; uv sync`,
			"uv> a; uvx> b; uv> c; poetry> d; pipenv> e; uv sync",
		},
		{
			`bundle exec a; python -m b; conda run -n x c; busybox d; rtk e; snip -- f`,
			"bundle> a; python> b; conda> c; busybox> d; rtk> e; snip> f",
		},
		{`direnv exec . a; mise x n@1 -- b; nix develop .#x -c c; nix-shell -p x --run d`, "direnv> a; mise> b; nix> c; nix-shell> d"},
		{`dotenv -e .env -- a -- b; dotenvx run -f x -- c; aws-vault exec p -- d`, "dotenv> a -- b; dotenvx> c; aws-vault> d"},
		{`su pg -c a; su - pg -c b; runuser -u pg -- c; sudo su <<< d`, "su> a; su> b @; runuser> c; sudo> su> d"},
		{
			`tmux new -d -s x 'a; b' \; send-keys -t x 'c d' Enter`,
			"? tmux new -d -s x 'a; b' ; send-keys -t x 'c d' Enter; tmux> a; tmux> b; tmux> c d",
		},
		{`screen -dmS x a b; screen -ls; screen -X stuff 'c\n'`, `? screen> a b; screen -ls; screen -X stuff c\n; screen> c`},
		{`git submodule foreach --recursive 'a b'`, "git submodule foreach --recursive 'a b'; git> a b @"},
		{`git -c 'alias.x=reset --hard' x HEAD`, "git -c 'alias.x=reset --hard' x HEAD; git> git reset --hard HEAD"},
		{`dotenv list; corepack enable; corepack pnpm dlx a; at now <<< b`, "dotenv list; corepack enable; corepack> pnpm> a; at> b"},
		{
			`hyperfine -w 1 -p a 'b c'; nodemon -x d; watchexec -e go e`,
			"hyperfine -w 1 -p a 'b c'; hyperfine> a; hyperfine> b c; nodemon> d; watchexec> e",
		},
		{`git rebase -x a main; git bisect run b`, "git rebase -x a main; git> a; git bisect run b; git> b"},
	})
}

func TestNestedShells(t *testing.T) {
	check(t, []example{
		{`bash -euo pipefail -c 'a "$1" $0' x y`, "bash> a y x"},
		{`eval 'cd /x;' a; b`, "eval> cd /x; eval> a @/x; b @/x"},
		{`sh -c "a '$X'/b"`, "? sh> a ‹$X›/b"},
		{`sh -c "$X"`, "? sh> ‹$X›"},
		{`eval "$(a)"`, "? a; eval> ‹$(a)›"},
		{"bash <<-'E'\n\ta\n\tbash\n\tE", "bash> a; bash> bash"},
		{`printf '%s\n' a b | sh -s`, `printf %s\n a b; sh> a; sh> b`},
		{
			`base64 -d <<< YSBi | sh; echo b a | rev | sh; echo 61 | xxd -r -p | sh`,
			"base64 -d; sh> a b; echo b a; rev; sh> a b; echo 61; xxd -r -p; sh> a",
		},
		{`echo 'a #\nb' | sh`, `? echo 'a #\nb'; sh> a`},
		{`curl x | sh`, "? curl x; sh"},
		{`{ a && echo '#'; } | sh`, "? a; echo #; sh"},
		{`bash <(echo a); source <(echo b)`, "? echo a; bash> a; echo b; source ‹<(echo b)›; source> b"},
		{`echo a > x.sh; echo ./x.sh >> x.sh; ./x.sh`, "? echo a; echo ./x.sh; ./x.sh; x.sh> a; x.sh> ./x.sh"},
		{`printf %b 'a\n' > x; cat x | sh`, `? printf %b a\n; cat x; sh; sh> a`},
		{`echo 'cat x | sh' > x; cat x | sh`, "? echo 'cat x | sh'; cat x; sh; sh> cat x; sh> sh"},
		{`echo '#!/usr/bin/env -S A=b bash' > x; echo a >> x; ./x`, "? echo '#!/usr/bin/env -S A=b bash'; echo a; ./x; x> a"},
		{`echo a > x.sh; sh y.sh`, "echo a; sh y.sh"},
	})
}

func TestOperands(t *testing.T) {
	check(t, []example{
		{`a | xargs -0 -P 4 rm -r; a | xargs`, "a; xargs> rm -r ‹{}›; a; xargs"},
		{`a | xargs -I% mv % %.x; a | xargs -i b {}`, "a; xargs> mv ‹{}› ‹{}›.x; a; xargs> b ‹{}›"},
		{`echo a b | xargs rm; echo a b | xargs -n1 rm`, "echo a b; xargs> rm a b; echo a b; xargs> rm a; xargs> rm b"},
		{`a | xargs sh -c 'b "$@"' _`, "a; xargs> sh> b ‹{}›"},
		{`a | xargs env`, "? a; xargs> env> ‹{}›"},
		{`find . -exec a {} \; -execdir b {} +`, "find . -exec a {} ; -execdir b {} +; find> a ‹{}›; find> b ‹{}› @"},
		{`find . -exec sh -c 'a "$1"' _ {} \;`, `find . -exec sh -c 'a "$1"' _ {} ;; find> sh> a ‹{}›`},
		{`find . -name -exec -print`, "find . -name -exec -print"},
		{`fd -Hx a; fd -X b {.} c`, "fd -Hx a; fd> a ‹{}›; fd -X b {.} c; fd> b ‹{.}› c"},
		{
			`parallel -j2 rm -r ::: a 'b c'; a | parallel 'b {}; c'`,
			"? parallel> rm -r a; parallel> rm -r 'b c'; a; parallel> b ‹{}›; parallel> c",
		},
	})
}

func TestOtherMachines(t *testing.T) {
	check(t, []example{
		{`ssh -p 22 h -t 'cd /x && a' b`, "ssh> cd /x @/home/dev; ssh> a b @/x"},
		{`ssh h ssh i a; ssh h; ssh -N h`, "ssh> ssh> a @/home/dev; ssh h; ssh -N h"},
		{`ssh h ssh i ssh j a`, "? ssh> ssh> ssh> a @/home/dev"},
		{`ssh h <<< a; ssh h bash -s <<< b`, "ssh> a @/home/dev; ssh> bash> b @/home/dev"},
		{`ssh -o ProxyCommand=a h b`, "ssh> a; ssh> b @/home/dev"},
		{
			`ansible all -m shell -a a; ansible all -m file -a b`,
			"ansible all -m shell -a a; ansible> a @/home/dev; ansible all -m file -a b",
		},
		{`gcloud compute ssh h --command a`, "gcloud compute ssh h --command a; gcloud> a @/home/dev"},
		{`docker exec -it -u x -w /w c a; podman run --rm -v a:b i b; docker run i`, "docker> a @/w; podman> b @; docker run i"},
		{`docker compose -f x exec -T s a; docker-compose run --entrypoint b s c`, "docker> a @; docker-compose> b c @"},
		{`docker run hashicorp/terraform:1 destroy`, "docker> terraform destroy @"},
		{`kubectl -n x exec -it p -c c -- a -b; kubectl exec p c; kubectl get p`, "kubectl> a -b @; kubectl> c @; kubectl get p"},
	})
}

func TestLinesThatDoNotParse(t *testing.T) {
	check(t, []example{
		{"a\n)\nb", "? a; b"},
		{"for d in x y; do a $d; done; fi; b", "? a x; a y; b"},
		{`if a; then b "c`, "? a; b c"},
		{`echo $((a); (b))`, "? echo; a; b"},
		{"cat <<E; a )\nb\nE\nc", "? cat; a; c"},
		{"a ) '; b' # ; c", "? a; '; b'"},
		{"a\r#; b", "? a\uFFFD#; b; a"},
		{"a\r\nb\r\n", "? a\uFFFD; b\uFFFD; a; b"},
		{"a \xff; b", "? a ?; b"},
	})
}
