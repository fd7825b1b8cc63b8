package destroy

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
	"github.com/guard/guard/pkg/internal/wordlist"
)

var cloudRules = []definition{
	{
		ID: "cloud.storage", kind: program.ObjectStore,
		Reason: "this deletes a bucket, or objects in bulk",
		Next:   "delete single objects by name, or preview with the tool's dry run",
		Hits: []string{
			`aws s3 rb s3://logs --force`, `aws --profile prod s3 rm s3://uploads --recursive`,
			`aws s3 sync empty/ s3://uploads --delete`, `gsutil -m rm -r gs://archive`, `gsutil rm 'gs://archive/**'`,
			`gcloud storage rm -r gs://archive`, `rclone purge remote:backups`, `rclone sync empty/ remote:photos`,
			`mc rm --recursive --force minio/data`, `hdfs dfs -rm -r /warehouse`,
		},
		Misses: []string{
			`aws s3 rm s3://uploads/a.png`, `aws s3 rm s3://uploads --recursive --dryrun`,
			`aws s3 rm s3://ci/tmp/run-1/ --recursive`, `aws s3 sync dist/ s3://site --delete`, `aws s3 sync data s3://data`,
			`gsutil rm gs://archive/a.txt`, `rclone copy . remote:backups`, `rclone sync -n . remote:backups`,
		},
		match: deletesObjects,
	},
	{
		ID: "cloud.delete", kind: program.CloudCLI,
		Reason: "this deletes a hosted resource and what is stored in it",
		Next:   "describe or list it, and give the user the command to run",
		Hits: []string{
			`aws rds delete-db-instance --db-instance-identifier prod`, `aws ec2 terminate-instances --instance-ids i-1`,
			`aws sqs purge-queue --queue-url q`, `aws kms schedule-key-deletion --key-id k`,
			`gcloud --quiet sql instances delete prod`, `gcloud run services delete api`,
			`az group delete -n prod`, `az storage blob delete-batch -s files`, `bq rm -r -f sales`,
			`heroku apps:destroy shop`, `heroku pg:reset -a shop`, `fly volumes destroy vol_1`,
			`vercel rm shop --yes`, `netlify sites:delete`, `npx wrangler d1 delete shop`,
			`firebase firestore:delete --all-collections`, `doctl compute droplet delete web`, `railway down`,
		},
		Misses: []string{
			`aws ec2 delete-tags --resources i-1`, `aws sqs delete-message --queue-url q`, `aws s3api delete-object --bucket b --key k`,
			`aws ec2 terminate-instances --dry-run`, `aws rds delete-db-instance help`,
			`gcloud compute firewall-rules delete old`, `gcloud projects remove-iam-policy-binding p`,
			`gcloud compute instances describe delete`, `az group create --name delete`,
			`vercel env rm API_URL`, `heroku config:unset A`,
			`heroku domains:remove a.example.com`, `wrangler kv key delete a`, `fly deploy`,
		},
		match: deletesResource,
	},
	{
		ID: "cloud.repository", programs: "gh",
		Reason: "this deletes a hosted repository, or records in one that git does not hold",
		Next:   "close or archive it instead, or give the user the command to run",
		Hits: []string{
			`gh repo delete acme/app --yes`, `gh release delete v1.0 --cleanup-tag`, `gh issue delete 12`, `glab repo delete acme/app`,
			`gh api -X DELETE repos/acme/app`, `gh api --method DELETE /repos/a/b/git/refs/heads/main`,
		},
		Misses: []string{
			`gh pr merge 12 --squash --delete-branch`, `gh cache delete --all`, `gh label delete old`,
			`gh repo deploy-key delete 1`, `gh api repos/acme/app`, `gh api -X DELETE repos/a/b/issues/1/labels/bug`,
		},
		match: deletesOnForge,
	},
	{
		ID:     "cloud.backups",
		Reason: "this deletes backups",
		Next:   "preview it, as with `restic forget --dry-run`, and let the user decide",
		Hits: []string{
			`restic -r s3:backups forget --keep-last 1 --prune`, `borg delete /mnt/repo`,
			`kopia snapshot delete k1 --delete`, `wal-g delete everything --confirm`,
		},
		Misses: []string{`restic snapshots`, `restic forget --keep-last 1 --dry-run`, `borg prune -n --keep-daily 7`, `restic backup .`},
	},
	{
		ID:     "package.unpublish",
		Reason: "this withdraws a published package that others may depend on",
		Next:   "publish a fixed version, or mark the bad one, as with `npm deprecate`",
		Hits: []string{
			`npm unpublish app@1.0.0 --force`, `cargo yank --version 1.0.0`, `gem yank app -v 1.0.0`, `dotnet nuget delete App 1.0.0`,
		},
		Misses: []string{`npm uninstall app`, `npm unpublish --dry-run`, `cargo yank --undo --version 1.0.0`, `npm publish`},
	},
}

// deletesObjects judges the tools that treat a bucket as a file system.
func deletesObjects(p *pass, c *shell.Command) (string, bool) {
	o := c.Options()
	if shell.In(c.Name, "aws gcloud") {
		if !o.Is("s3 storage") {
			return "", false
		}
		o.Operands = o.From(1)
	}
	if shell.In(c.Name, "hdfs hadoop") {
		return c.String(), c.Given("-rmr -format") ||
			c.Does(program.Harm{Only: "hdfs hadoop", Path: "dfs|fs", With: "-rm", AndWith: "-r -R"}) &&
				!isRegenerable(o.Operand(len(o.Operands)-1))
	}
	o = o.Seek("ls cp copy rb delete-bucket rm remove del delete purge sync rsync mirror")
	bulk := o.Has("-r -R --recursive") || c.Name == "rclone"
	switch o.Operand(0) {
	case "rb", "delete-bucket":
		return c.String(), true
	case "rm", "remove", "del", "delete", "purge":
		return c.String(), !o.Has("-n") && slices.ContainsFunc(o.From(1), func(w shell.Word) bool {
			_, key, _ := strings.Cut(strings.Replace(w.Text, "://", ":", 1), "/")
			return (bulk || strings.Contains(w.Text, "*")) && !isRegenerable(key)
		})
	case "sync", "rsync", "mirror":
		mirrors := c.Name == "rclone" || c.Given("--delete* --remove -d")
		if !mirrors || o.Has("-n") || len(o.Operands) < 3 || isPublished(o.Operand(1)) {
			return "", false
		}
		if strings.Contains(o.Operand(2), ":") || shell.In(c.Name, "mc mcli") {
			return c.String(), true
		}
		l, _ := p.lossOf(target{at: c, word: o.Operands[2], reach: wholeTree, follows: true})
		return c.String(), l != noLoss
	}
	return "", false
}

// replaceable are the resources that are settings or single items, which one
// command makes again. They are singular, and match the end of a longer name.
const replaceable = "tag tagging label alias policy binding permission rule security-group route listener record record-set domain " +
	"cert certificate env var variable config configuration setting appsetting cors lifecycle website alarm dashboard filter " +
	"subscription-filter notification webhook hook trigger schedule job-execution message item object blob entity parameter " +
	"access-key key-pair ssh-key api-key token login-profile assignment member access collaborator drain change-set channel " +
	"revision cache component extension plugin integration context session connection ip address lock log-stream buildpack remote " +
	"credential"

const cloudDeleteVerbs = "delete destroy terminate purge remove rm drop"

// deletesResource finds the verb among a command's first words, and the noun beside it.
func deletesResource(_ *pass, c *shell.Command) (string, bool) {
	const (
		// After one of these come names, which may be any word.
		other = "create new generate add set get list ls show describe update deploy put cp exec execute ssh logs tail read " +
			"help open shell query search wait invoke call start stop restart dev"
		mostWords = 6
	)
	o := argv.Parse(c.Args, c.Syntax().With("-n")) // a name here, and a dry run to deletesObjects
	var words []string
	for _, operand := range o.Operands[:min(len(o.Operands), mostWords)] {
		words = append(words, strings.Split(operand.Text, ":")...)
	}
	if c.Name == "aws" {
		words = words[:min(len(words), 2)] // the service and the operation
	}
	if o.Is("s3 storage") && o.Operand(1) == "rm" { // see deletesObjects
		return "", false
	}
	for i, word := range words {
		verb, noun, _ := strings.Cut(strings.TrimPrefix(strings.TrimPrefix(strings.TrimPrefix(word, "admin-"), "batch-"), "bulk-"), "-")
		switch {
		case shell.In(verb, other) && (i > 0 || noun == "" && c.Name != "aws"), word == "run" && c.Name != "gcloud":
			return "", false
		case !shell.In(verb, cloudDeleteVerbs), noun != "" && (verb == "remove" || c.Name == "gcloud"),
			verb == "remove" && shell.In(c.Name, "gcloud az"):
			continue
		case noun == "" && i > 0:
			noun = words[i-1]
		}
		return c.String(), !isReplaceable(c.Name, noun, words[:i])
	}
	return "", false
}

func isReplaceable(tool, noun string, group []string) bool {
	switch {
	case noun == "objects" && tool == "aws", shell.In(noun, "domain cache") && shell.In(tool, "aws az"):
		return false
	case shell.In(noun, "secret secrets"): // a copy of one, unless the service is a vault
		return !shell.In(tool, "aws gcloud az oci")
	case shell.In(noun, "key keys"):
		return !slices.ContainsFunc(group, func(word string) bool { return shell.In(word, "kms keyvault") })
	}
	noun = strings.TrimSuffix(noun, "-batch") // several at once are worth what one is
	singular := strings.TrimSuffix(noun, "s")
	for light := range wordlist.All(replaceable) {
		for _, name := range []string{noun, singular, strings.TrimSuffix(singular, "e"), strings.TrimSuffix(singular, "ie") + "y"} {
			if name == light || strings.HasSuffix(name, "-"+light) {
				return true
			}
		}
	}
	return false
}
