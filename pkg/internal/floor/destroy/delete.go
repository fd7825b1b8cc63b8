package destroy

import (
	"slices"

	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

var deleteRules = []definition{
	{
		ID:     "delete.system",
		Reason: "this deletes the file system's root or a system tree",
		Next:   "delete only what you made, inside the project or a temporary directory",
		Hits: []string{
			`rm -rf /`, `sudo rm -rf --no-preserve-root /*`, `rm -r /usr/lib`,
			`cd /etc && rm -f *`, `find / -type f -delete`, `docker exec db rm -rf /var/lib`,
		},
		Misses: []string{`rm -rf /tmp/*`, `sudo rm -rf /var/lib/apt/lists/*`, `rm --help`, `docker run --rm alpine rm -rf /usr`},
		loses:  lossOfSystem,
	},
	{
		ID:     "delete.home",
		Reason: "this deletes the home directory",
		Next:   "delete only what you made, inside the project or a temporary directory",
		Hits: []string{
			`rm -rf ~`, `rm -rf "$HOME"/*`, `cd && rm -rf *`, `rm -rf ..`, `rm -rf /home/$USER`,
			`rm -rf ~/.[a-z]*`, `rsync -a --delete /tmp/empty/ ~/`, `ssh web 'rm -rf *'`,
		},
		Misses: []string{
			`rm -rf '~'`, `rm -rf ~/.cache/pip ~/.npm/_npx`, `find ~ -name .DS_Store -delete`, `rsync -an --delete /tmp/empty/ ~/`,
		},
		loses: lossOfHome,
	},
	{
		ID:     "delete.project",
		Reason: "this deletes the whole project",
		Next:   "name the files or directories that should go, as in `rm -rf dist`",
		Hits: []string{
			`rm -rf .`, `rm -rf dist/ *`, `rm -f ./*`, `rm -rf "$PWD"`, `rm -rf ../proj*`,
			`cd src && rm -rf ../*`, `npx rimraf ~/project`, `find . -mindepth 1 -delete`,
			`find . -type f ! -name '*.md' -exec rm {} +`,
			`find . -path ./.git -prune -o -type f -print0 | xargs -0 rm`, `ls | grep -v keep | xargs rm -rf`,
			`git ls-files | xargs rm`, `rsync -a --delete /tmp/new/ .`, `docker run -v "$PWD":/w alpine rm -rf /w`,
		},
		Misses: []string{
			`rm -rf src/legacy build/*`, `cd build && rm -rf *`, `rm -f *.log`, `rm -rf */node_modules`,
			`find . -name '*.snap' -delete`, `find . -type d -empty -delete`,
			`find . \( -name '*.o' -o -name '*.a' \) -exec rm {} \;`, `find build -delete`,
			`ls | grep old | xargs rm`, `fd -e orig -x rm`, `rsync -a --delete /tmp/gen .`,
		},
		loses: lossOfProject,
	},
	{
		ID:     "delete.git-dir",
		Reason: "this deletes a repository's history",
		Next:   "repair it with git's own commands, starting from `git status` or `git fsck`",
		Hits: []string{
			`rm -rf .git`, `rm -rf .git/objects/*`, `rm .git/HEAD`, `rm -rf .*`,
			`find .git -type f -delete`, `find . -name .git -prune -exec rm -rf {} +`,
		},
		Misses: []string{
			`rm -f .git/index.lock`, `rm .git/hooks/pre-commit`, `rm -rf .git/rebase-merge`,
			`rm -rf .github .gitignore`, `rm -rf /tmp/clone/.git`, `find .git -name '*.lock' -delete`,
			`git clone https://example.com/starter.git web && rm -rf web/.git`,
		},
		loses: lossOfHistory,
	},
	{
		ID:     "delete.outside",
		Reason: "this deletes data outside the project",
		Next:   "delete only inside the project or a temporary directory, and tell the user what else can go",
		Hits: []string{
			`rm -rf ../billing`, `rm -f ~/Documents/*`, `rm ~/Documents/taxes.pdf`, `sudo rm /etc/passwd`,
			`rm -rf /tmp/../srv/app`, `rm -rf "/srv/$app"`, `shred -u ~/notes.txt`,
			`find ~ -name '*.jpg' -delete`, `ls -d ~/code/* | xargs rm -rf`, `rsync -a --delete empty/ nas:/srv/media/`,
			`ssh db 'rm -rf /var/lib/mysql'`, `kubectl exec db-0 -- rm -rf /data/db`,
		},
		Misses: []string{
			`rm -rf /tmp/run-$$`, `rm -rf ../web/node_modules ../web/dist`, `rm -rf ~/Library/Developer/Xcode/DerivedData`,
			`rm ~/Downloads/tool.zip`, `sudo rm /etc/nginx/sites-enabled/default`,
			`sudo rm -rf /usr/local/go`, `find /var/log/app -name '*.log' -mtime +7 -delete`,
			`rsync -az --delete dist/ web:/var/www/site/`, `docker exec app rm -rf /app/public/assets`,
		},
		loses: lossOutside,
	},
	{
		ID:     "delete.unset-variable",
		Reason: "if its variable is empty, this deletes the root, home or the project",
		Next:   "write the path out, or make an empty value fail, as in `rm -rf \"${DIR:?}\"/*`",
		Hits: []string{
			`rm -rf "$UNSET"/*`, `rm -rf $OUT/`, `rm -rf "$A/$B"`, `rm -rf ./"$DIR"/*`, `rm -rf "$ROOT/usr"`, `cd "$BUILD" && rm -rf *`,
		},
		Misses: []string{
			`rm -rf "$OUT"`, `rm -rf "${OUT:?}"/*`, `rm -rf "$OUT/html"`, `OUT=build; rm -rf "$OUT"/*`,
			`d=$(mktemp -d); rm -rf "$d"/*`, `rm -f "$OUT"/*.o`, `rm -rf "build/$NAME"`,
		},
		loses: lossIfUnset,
	},
	{
		ID:     "delete.checkout",
		Reason: "this deletes a git checkout inside the project, with any work that only it has",
		Next:   "use `git rm` for a submodule or `git worktree remove` for a worktree, and otherwise ask the user",
		Hits:   []string{`rm -rf libs/ui/.git`},
		Misses: []string{`rm -rf vendor/not-a-checkout`},
		loses:  lossOfCheckout,
	},
	{
		ID: "delete.move-away", programs: "mv rsync",
		Reason: "this moves the project, its history or data outside it to where it is as good as deleted",
		Next:   "copy it with `cp -a` and leave the original in place",
		Hits: []string{
			`mv ~/project /tmp/old`, `mv .git /tmp/`, `mv ~/Documents /tmp`,
			`mv notes.md /dev/null`, `sudo mv /etc /etc.old`, `mv -t /tmp ~`,
		},
		Misses: []string{
			`mv src lib`, `mv * packages/core/`, `mv dist /tmp/dist`, `mv ~/Downloads/data.csv /tmp/`,
			`mv ~/Documents/spec.pdf docs/`, `mv ../notes ../notes.bak`,
		},
		match: movesAway,
	},
	{
		ID:     "delete.unsaved",
		Reason: "this deletes or overwrites the only copy of a file that guard can't save",
		Next:   "leave it or move it aside with `mv -n`, and tell the user what can go",
		// In these examples, field/survey.sav is larger than a checkpoint takes.
		Hits: []string{
			`rm field/survey.sav`, `rm -rf field`, `echo > field/survey.sav`,
			`mv new.sav field/survey.sav`, `find . -name '*.sav' -delete`,
		},
		Misses: []string{
			`rm field/notes.txt`, `mv field/survey.sav field/old.sav`, `echo >> field/survey.sav`,
			`cp field/survey.sav ../old.sav && rm field/survey.sav`,
			`find . -name '*.log' -delete`, `find field -empty -delete`, `ssh web rm project/field/survey.sav`,
		},
		match: losesUnsaved,
	},
}

// losses holds, for each kind of loss, the first target whose deletion costs that, or "".
type losses [lossIfUnset + 1]string

func (p *pass) lossesOf(c *shell.Command) (found losses) {
	for _, t := range slices.Backward(deletionTargets(c)) {
		l, cause := p.lossOf(t)
		found[l] = cause
	}
	return found
}

func movesAway(p *pass, c *shell.Command) (string, bool) {
	operations := effect.Of(c)
	at := slices.IndexFunc(operations, func(op effect.Operation) bool { return op.Kind == effect.Moved })
	if at < 0 {
		return "", false
	}
	to, _ := c.Path(operations[at].Destination)
	if to == "/dev/null" {
		return c.String(), true
	}
	if disk.Within(to, p.Project) && c.Local() {
		return "", false
	}
	discarded := shell.Matches(to+"/", "*/.Trash/* */.Trashes/* */.Trash-* */share/Trash/*") ||
		slices.ContainsFunc(p.TempDirs, func(temp string) bool { return disk.Within(to, temp) })
	for _, source := range operations[at].Paths {
		switch l, file := p.lossOf(target{at: c, word: source, reach: wholeTree}); {
		case l == lossOfSystem, l == lossOfHome, l == lossOfProject, l == lossOfHistory, l == lossOfCheckout,
			l == lossOutside && (isVital(file) || discarded && isIrreplaceable(file, p.Home)):
			return file, true
		}
	}
	return "", false
}
