package readonly

// hostingTools are the command lines of hosting services.
var hostingTools = []tool{
	{names: "fly flyctl", each: "-j -a= --json --app=", subs: []tool{
		{names: "status|releases, apps|machine|machines|volumes|secrets|ips|certs|checks|regions|orgs|postgres list, scale show, auth whoami", operands: none},
		{names: "logs", operands: none, flags: "-n --no-tail"},
	}},
	{names: "heroku", each: "-ar= --json --app= --remote=", subs: []tool{
		{names: "ps|apps|apps:info|addons|domains|whoami|pg:info|pg:ps|pg:backups|buildpacks|maintenance|pipelines|status", operands: none},
		{names: "releases|logs", operands: none, flags: "-t -dns= --tail --num= --dyno= --source="},
	}},
	{names: "vercel", each: "--prod --scope=", subs: []tool{{names: "ls|list|whoami|inspect|logs, env|project|domains|alias|dns|teams ls|list"}}},
	{names: "netlify", each: "--json", subs: []tool{{names: "status|sites:list|functions:list", operands: none}}},
	{names: "wrangler", each: "--json -e= --env= --name=", subs: []tool{
		{names: "whoami, d1|deployments|versions|secret|queues list, kv namespace list, r2 bucket list, pages project list", operands: none},
	}},
	{names: "railway", each: "--json", subs: []tool{{names: "status|whoami|list|logs", operands: none}}},
	{names: "supabase", subs: []tool{{names: "projects|functions|migration list", operands: none}}},
	{names: "firebase", each: "--json -P= --project=", subs: []tool{
		{names: "projects:list|apps:list|functions:list|hosting:sites:list|hosting:channel:list", operands: none},
	}},
	{names: "doctl", each: "--no-header -o= --format= --output= --tag-name=", subs: []tool{
		{names: `account|balance get, projects list, compute droplet|volume|snapshot|image|domain|firewall|load-balancer|region|size list|ls|get,
			kubernetes cluster list|ls|get`},
	}},
	{names: "hcloud", each: "-lo= --selector= --output=", subs: []tool{{names: "server|volume|image|network|firewall|load-balancer list|describe"}}},
}
