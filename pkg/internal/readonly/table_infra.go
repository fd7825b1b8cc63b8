package readonly

const (
	listFlags    = "-aq -f= --all --quiet --no-trunc --filter= --format= "
	logFlags     = "-ft -n= --follow --timestamps --details --no-color --no-log-prefix --tail= --since= --until= "
	composeFlags = "-fp= --file= --project-name= --project-directory= --profile= --env-file= --ansi="
	kubectlFlags = "-n= --namespace= --context= --cluster= --kubeconfig= --request-timeout= "
	helmFlags    = "-n= --namespace= --kube-context= --kubeconfig= "
	awsFlags     = "--profile= --region= --output= --query= --color= --no-cli-pager --no-paginate --no-sign-request "
	gcloudFlags  = "-q --quiet --project= --account= --configuration= --format= --verbosity= "
)

var composeCommands = []tool{
	{names: "ps|ls|images|top|port|version", flags: listFlags + "--services --short --status="},
	{names: "logs", flags: logFlags},
	// The whole configuration holds the values of the environment.
	{names: "config", needs: "-q --quiet --services --volumes --profiles --images", flags: "-q --quiet --services --volumes --profiles --images"},
}

// infraTools are containers, clusters and clouds.
var infraTools = []tool{
	{names: "docker podman nerdctl", flags: "--context=", subs: []tool{
		{names: "compose", flags: composeFlags, subs: composeCommands},
		{names: "logs, container|service logs", flags: logFlags},
		{names: "inspect, container|image inspect", needs: "-f --format", flags: "-f= --format= --type=", vet: vetInspect},
		{names: "top, container top", operands: 1},
		{names: "buildx imagetools inspect", flags: "--raw"},
		{names: `ps|images|stats|version|info|port|diff|history|events|search, container ps|port|diff|stats, image history,
			container|image|volume|network|context|buildx|node|service|stack|plugin|pod|machine ls|list, service|stack|pod ps,
			volume|network|manifest inspect, system df|info|events, context show, buildx version|du`,
			flags: listFlags + "-lsvH -n= --latest --last= --size --digests --no-stream --verbose --human --since= --until= --limit="},
	}},
	{names: "docker-compose podman-compose", flags: composeFlags, subs: composeCommands},
	{names: "kubectl oc", traits: printsNoFile, flags: kubectlFlags, each: kubectlFlags, options: vetKubeconfig, vet: vetKubeconfig, subs: []tool{
		{names: "get|describe", vet: vetKubectlGet, flags: `-Aw -loL= --all-namespaces --watch --no-headers --show-* --ignore-not-found
			--output= --selector= --field-selector= --sort-by= --label-columns= --template= --chunk-size=`},
		{names: "logs", flags: `-fp -cl= --follow --previous --timestamps --prefix --all-containers --all-pods --container= --selector= --tail=
			--since= --since-time= --limit-bytes= --max-log-requests=`},
		{names: `top|version|api-resources|api-versions|explain|events, auth can-i|whoami, rollout status|history,
			config current-context|get-contexts|get-clusters|view`, flags: `-Aw -lo= --all-namespaces --client --short --containers --no-headers
			--recursive --namespaced --list --minify --watch --all --output= --selector= --sort-by= --api-group= --verbs= --for= --types=
			--timeout= --revision= --as=`},
		{names: "wait", vet: vetKubectlGet, flags: "-A -l= --all --for= --selector= --timeout="},
		{names: "cluster-info", operands: none},
	}},
	{names: "helm", traits: printsNoFile, flags: helmFlags, each: helmFlags + "-o= --output=", options: vetKubeconfig, vet: vetKubeconfig, subs: []tool{
		{names: "list|ls", flags: "-aAdqr -f= --all --all-namespaces --short --deployed --failed --pending --uninstalled --superseded --date --filter= --max="},
		{names: "status", except: "-o --output", flags: "--revision= --show-resources"},
		{names: "history|version|env, get notes|metadata, repo|plugin|dependency list, show|inspect chart|values|readme|all|crds, search repo|hub",
			flags: "-l --short --versions --devel --version= --max= --revision="},
		{names: "lint", flags: "-f= --values= --set= --strict --quiet"},
	}},
	{names: "argocd", each: "-o= --output= --grpc-web", subs: []tool{{names: "app list|get|history|resources, proj list|get, account get-user-info"}}},
	{names: "flux", each: "-A -n= --all-namespaces --namespace= --context=", subs: []tool{{names: "get|check|tree|stats|events|logs"}}},
	{names: "eksctl", subs: []tool{{names: "get cluster|clusters|nodegroup|nodegroups|addon|addons", flags: "-o= --name= --cluster= --region= --profile= --output="}}},
	{names: "istioctl", subs: []tool{{names: "proxy-status|analyze", flags: "-A -n= --all-namespaces --namespace="}}},
	{names: "velero", subs: []tool{{names: "backup|restore|schedule get|describe", flags: "--details -n= --namespace="}}},
	{names: "nomad", traits: oneDash, each: "-verbose -short -namespace=", subs: []tool{{names: "status, job|node|alloc status, server members"}}},
	{names: "consul", traits: oneDash, subs: []tool{{names: "members, catalog services|nodes|datacenters"}}},
	{names: "vault", traits: oneDash | printsNoFile, each: "-format= -mount=", subs: []tool{{names: "status|list, kv|secrets|auth|policy list"}}},
	{names: "minikube kind k3d", subs: []tool{{names: "status|ip, profile|cluster|addons list, get clusters|nodes"}}},
	{names: "terraform tofu", traits: oneDash, flags: "-chdir=", each: "-no-color", subs: []tool{
		{names: "version", flags: "-json"},
		// Sensitive values are masked, but not with -json or -raw, nor when an output is named.
		{names: "show, state list|show, workspace list|show"},
		{names: "output|providers|graph", operands: none},
		{names: "fmt", needs: "-check", traits: inOrder, flags: "-check -diff -recursive"},
	}},
	{names: "pulumi", each: "-aj -s= --all --json --stack=", subs: []tool{{names: "whoami|about, stack ls|history, plugin ls", operands: none}}},
	{names: "aws", traits: printsNoFile, flags: awsFlags, except: "--endpoint-url --debug --with-decryption --include-value --include-values --cli-input-json --cli-input-yaml",
		vet: vetAWS, subs: []tool{
			{names: "s3 cp", flags: awsFlags + "--quiet --no-progress", vet: vetS3Copy},
			{names: `s3 ls, configure list|list-profiles, logs tail|filter-log-events|get-log-events|get-query-results, dynamodb scan|query|get-item,
				sts get-caller-identity, * describe-*|list-*|head-*|lookup-events|validate-template,
				iam get-role*|get-policy*|get-user*|get-group*|get-instance-profile|get-account-summary|simulate-*,
				s3api get-bucket-*|get-public-access-block|get-object-tagging|get-object-acl, cloudwatch get-metric-*, ce get-*,
				sqs get-queue-*, sns get-*-attributes, route53|cloudfront get-hosted-zone|get-change|get-invalidation,
				cloudformation get-template*, resourcegroupstaggingapi get-*, lambda get-policy|get-alias`, flags: "*"},
		}},
	{names: "gcloud", traits: printsNoFile, flags: gcloudFlags, except: "--log-http --flags-file --trace-token", vet: vetGcloud, subs: []tool{
		{names: `version|info, config get|get-value, logging read, builds log, storage ls|du, * list|describe|get-iam-policy,
			* * list|describe|get-iam-policy, * logs read, * * logs read, * * * list|describe`, flags: "*"},
	}},
	{names: "bq", flags: "--project_id= --format=", subs: []tool{
		{names: "ls|show|head", flags: "-aj -n= --schema --max_results= --max_rows= --project_id= --format="},
	}},
	{names: "gsutil", subs: []tool{{names: "ls|du|stat", flags: "-abchlLrs"}}},
	{names: "az", traits: printsNoFile, except: "--debug", vet: vetAz, subs: []tool{
		{names: "keyvault secret|key|certificate list", flags: "*", vet: func(*call) error { return nil }}, // names, where show prints the value
		{names: `version, * list|show|list-locations|list-sizes|list-skus|list-ip-addresses|get-upgrades|get-versions|get-instance-view,
			* * list|show|list-sizes|list-skus|show-tags, * * * list|show, * * * * list|show`, flags: "*"},
	}},
}
