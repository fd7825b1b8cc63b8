package shell

import "strings"

// packageProgram returns the program of a package that is named as npx takes it.
func packageProgram(w Word) Word {
	if !w.Known {
		return w
	}
	name := w.Text
	if i := strings.IndexAny(name[min(1, len(name)):], "@="); i >= 0 {
		name = name[:i+1]
	}
	switch name {
	case "aws-cdk":
		name = "cdk"
	case "awscli":
		name = "aws"
	case "firebase-tools":
		name = "firebase"
	case "netlify-cli", "dotenv-cli", "@railway/cli":
		name = strings.TrimPrefix(name[:len(name)-len("-cli")], "@")
	}
	w.Text = name
	return w
}

// packageBinaries are tools that yarn, pnpm and bun run by name. Any other name
// is more likely a script of the project, which may do anything.
const packageBinaries = "prisma drizzle-kit knex sequelize sequelize-cli typeorm mikro-orm supabase wrangler vercel netlify firebase " +
	"cdk cdktf sst serverless sls pulumi rimraf del-cli shx dotenv dotenvx env-cmd cross-env node tsx ts-node"

func (f *frame) packageManager(c *Command) {
	w := wrapper{
		valued: GlobalFlags(c.Name) + " -w -p --package", chdir: "-C --dir --cwd", packages: true,
		verbs: "exec dlx x",
	}
	switch c.Name {
	case "npm":
		w.valued, w.code = w.valued+" -c --call", "-c --call"
	case "pnpm":
		w.valued = GlobalFlags(c.Name) + " --package"
	}
	o := ParseLeading(c.Args, w.valued)
	switch {
	case o.Is(w.verbs):
		w.joins = c.Name == "pnpm" && (o.Has("-c --shell-mode") || In(o.Operand(1), "-c --shell-mode"))
	case c.Name == "npm":
		return
	case o.Is("run", packageBinaries):
		w.verbs = "run"
	case o.Is(packageBinaries):
		w.verbs = ""
	case c.Name == "yarn" && o.Is("workspace") && In(o.Operand(2), packageBinaries):
		w.verbs, w.operands = "workspace", 1
	case c.Name == "yarn" && o.Is("workspace") && In(o.Operand(2), "exec run") && In(o.Operand(3), packageBinaries):
		w.verbs, w.operands = "workspace", 2
	case c.Name == "bun":
		f.interpreter(c)
		return
	default:
		return
	}
	f.unwrap(c, w)
}
