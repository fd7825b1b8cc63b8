package program

// kubernetesFamily holds Kubernetes and the tools around it.
var kubernetesFamily = []Program{
	{
		Names: "kubectl oc", Aliases: "k kubecolor microk8s.kubectl", Like: "kubectl", Is: FullyDeclared | Entrypoint,
		Global: `-n --namespace --context --kubeconfig --cluster --user -s --server --token --as --as-group --request-timeout
			-v --cache-dir --certificate-authority --client-certificate --client-key`,
		Values: `-c --container -f --filename -k --kustomize -l --selector -o --output --image --env --restart --pod-running-timeout
			--target --field-selector --grace-period --timeout --template --from-file --from-env-file`,
		Help: "--help -h", HelpDepth: 2,
		Runs: &Runs{
			By: AsKubectl,
			Safe: &Safe{
				Traits: PrintsNoFile, Check: OwnKubeconfig, CheckFlags: OwnKubeconfig, Also: &kubectlFlags,
				Subcommands: []Safe{
					{
						Path: "exec", Switches: "-i -t -q --stdin --tty --quiet", Values: "-c --container", Also: &kubectlFlags,
						Example: "kubectl exec api -- ls",
					},
				},
			},
			Example: "kubectl exec api -- ls -l",
		},
		Reads: &Safe{
			Traits: PrintsNoFile, Check: OwnKubeconfig, CheckFlags: OwnKubeconfig, Also: &kubectlFlags, Each: &kubectlFlags,
			Subcommands: []Safe{
				{
					Path: "get|describe", Check: NoKubeSecret,
					Switches: "-A -w --all-namespaces --watch --no-headers --show-* --ignore-not-found",
					Values:   "-l -o -L --output --selector --field-selector --sort-by --label-columns --template --chunk-size",
					Example:  "kubectl get secrets -A",
				},
				{
					Path: "logs", Switches: "-f -p --follow --previous --timestamps --prefix --all-containers --all-pods",
					Values:  "-c -l --container --selector --tail --since --since-time --limit-bytes --max-log-requests",
					Example: "kubectl logs deploy/api -c app --previous --tail=200",
				},
				{
					Path: `top|version|api-resources|api-versions|explain|events, auth can-i|whoami, rollout status|history,
						config current-context|get-contexts|get-clusters|view`,
					Switches: `-A -w --all-namespaces --client --short --containers --no-headers --recursive --namespaced
						--list --minify --watch --all`,
					Values:  "-l -o --output --selector --sort-by --api-group --verbs --for --types --timeout --revision --as",
					Example: "kubectl auth can-i delete ns",
				},
				{
					Path: "wait", Check: NoKubeSecret, Switches: "-A --all", Values: "-l --for --selector --timeout",
					Example: "kubectl wait",
				},
				{Path: "cluster-info", Operands: None, Example: "kubectl cluster-info"},
			},
		},
		Secrets: []Harm{
			{Path: "config view", With: "--raw --flatten", Example: "kubectl config view --raw --minify"},
			{Path: "create token", Example: "kubectl create token deployer -n ci"},
			{Only: "kubectl", Path: "view-secret *", Example: "kubectl view-secret app"},
			{Only: "oc", Path: "whoami", With: "-t --show-token", Example: "oc whoami -t"},
			{Only: "oc", Path: "extract", With: "--to", Example: "oc extract --to"},
		},
		Files: &Files{Secret: ".kube/config etc/kubernetes/admin.conf", Folders: ".kube"},
	},
	{
		Names: "helm", Aliases: "helm3 microk8s.helm microk8s.helm3", Is: FullyDeclared | Entrypoint,
		Global: "-n --namespace --kube-context --kubeconfig --kube-apiserver --kube-token --registry-config --repository-config",
		Help:   "--help -h", HelpDepth: 2,
		Reads: &Safe{
			Traits: PrintsNoFile, Check: OwnKubeconfig, CheckFlags: OwnKubeconfig, Also: &helmFlags,
			Each: &Flags{Values: "-o --output", Also: &helmFlags},
			Subcommands: []Safe{
				{
					Path: "list|ls",
					Switches: `-a -A -d -q -r --all --all-namespaces --short --deployed --failed --pending --uninstalled
						--superseded --date`,
					Values: "-f --filter --max", Example: "helm list -n monitoring",
				},
				{
					Path: "status", Without: "-o --output", Switches: "--show-resources", Values: "--revision",
					Example: "helm status api -n prod",
				},
				{
					Path: `history|version|env, get notes|metadata, repo|plugin|dependency list,
						show|inspect chart|values|readme|all|crds, search repo|hub`,
					Switches: "-l --short --versions --devel", Values: "--version --max --revision",
					Example: "helm history api -n web",
				},
				{Path: "lint", Switches: "--strict --quiet", Values: "-f --values --set", Example: "helm lint"},
			},
		},
		Destroys: []Harm{{Path: "uninstall|delete|del|un", Rule: "kubernetes.teardown", Example: "helm uninstall db -n prod"}},
		Secrets:  []Harm{{Path: "get values|all", Example: "helm get values api"}},
		Files:    &Files{Secret: ".config/helm/registry/config.json"},
	},
	{
		Names: "argocd",
		Reads: &Safe{
			Each: &Flags{Switches: "--grpc-web", Values: "-o --output"},
			Subcommands: []Safe{
				{Path: "app list|get|history|resources, proj list|get, account get-user-info", Example: "argocd app list"},
			},
		},
		Destroys: []Harm{
			{Path: "app delete", Without: "--cascade=false", Rule: "kubernetes.teardown", Example: "argocd app delete shop"},
		},
		Secrets: []Harm{{Path: "account|admin generate-token|initial-password", Example: "argocd account generate-token"}},
		Files:   &Files{Secret: ".config/argocd/config"},
	},
	{
		Names: "flux",
		Reads: &Safe{
			Each:        &Flags{Switches: "-A --all-namespaces", Values: "-n --namespace --context"},
			Subcommands: []Safe{{Path: "get|check|tree|stats|events|logs", Example: "flux get"}},
		},
		Destroys: []Harm{{Path: "uninstall", Rule: "kubernetes.teardown", Example: "flux uninstall"}},
	},
	{
		Names: "eksctl", About: "version",
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path:   "get cluster|clusters|nodegroup|nodegroups|addon|addons",
					Values: "-o --name --cluster --region --profile --output", Example: "eksctl get cluster",
				},
			},
		},
		Destroys: []Harm{
			{Path: "delete cluster|clusters|nodegroup", Rule: "kubernetes.teardown", Example: "eksctl delete cluster --name prod"},
		},
	},
	{
		Names: "istioctl",
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path: "proxy-status|analyze", Switches: "-A --all-namespaces", Values: "-n --namespace",
					Example: "istioctl proxy-status",
				},
			},
		},
	},
	{
		Names: "velero",
		Reads: &Safe{
			Subcommands: []Safe{
				{
					Path: "backup|restore|schedule get|describe", Switches: "--details", Values: "-n --namespace",
					Example: "velero backup get",
				},
			},
		},
		Destroys: []Harm{{Path: "backup delete, delete backup", Rule: "kubernetes.teardown", Example: "velero backup delete"}},
	},
	{
		Names: "minikube", Global: "-p --profile", About: "version", Launches: "kubectl",
		Reads:    &localClusterReads,
		Destroys: []Harm{{Path: "delete", Rule: "kubernetes.teardown", Example: "minikube delete --all"}},
	},
	{
		Names: "kind", About: "version",
		Reads:    &localClusterReads,
		Destroys: []Harm{{Path: "delete cluster|clusters|nodegroup", Rule: "kubernetes.teardown", Example: "kind delete cluster"}},
		Secrets:  []Harm{{Path: "get|kubeconfig kubeconfig|get", Example: "kind get kubeconfig"}},
	},
	{
		Names: "k3d", About: "version",
		Reads:    &localClusterReads,
		Destroys: []Harm{{Path: "cluster delete|rm", Rule: "kubernetes.teardown", Example: "k3d cluster delete"}},
		Secrets:  []Harm{{Path: "get|kubeconfig kubeconfig|get", Example: "k3d get kubeconfig"}},
	},
	{Names: "helmfile", Destroys: []Harm{{Path: "destroy|delete", Rule: "kubernetes.teardown", Example: "helmfile destroy"}}},
	{
		Names:    "kops",
		Destroys: []Harm{{Path: "delete cluster|clusters|nodegroup", Rule: "kubernetes.teardown", Example: "kops delete cluster"}},
	},
	{
		Names:    "kubeadm",
		Destroys: []Harm{{Path: "reset", Rule: "kubernetes.teardown", Example: "kubeadm reset -f"}},
		Secrets:  []Harm{{Path: "token create|list", Example: "kubeadm token create"}},
	},
	{
		Names: "talosctl",
		Reads: &Safe{
			Each:        &listingFlags,
			Subcommands: []Safe{{Path: "version|health", Operands: None, Example: "talosctl version"}},
		},
		Destroys: []Harm{{Path: "reset", Rule: "kubernetes.teardown", Example: "talosctl reset"}},
		Ordinary: "kubeconfig",
		Files:    &Files{Secret: ".talos/config"},
	},
	{
		Names: "microk8s", Launches: "kubectl helm helm3",
		Destroys: []Harm{{Path: "reset", Rule: "kubernetes.teardown", Example: "microk8s reset"}},
		Secrets:  []Harm{{Path: "config", Example: "microk8s config"}},
	},
	{Names: "k0s", Launches: "kubectl", Destroys: []Harm{{Path: "reset", Rule: "kubernetes.teardown", Example: "k0s reset"}}},
	{Names: "k3s-uninstall.sh rke2-uninstall.sh", Destroys: []Harm{{Rule: "kubernetes.teardown", Example: "k3s-uninstall.sh"}}},
	{
		Names: "k3s", Launches: "kubectl",
		Files: &Files{
			Secret: "etc/rancher/k3s/k3s.yaml etc/rancher/rke2/rke2.yaml k3s/server/node-token k3s/server/token rke2/server/node-token",
		},
	},
}

var helmFlags = Flags{Values: "-n --namespace --kube-context --kubeconfig"}

var kubectlFlags = Flags{Values: "-n --namespace --context --cluster --kubeconfig --request-timeout"}

var localClusterReads = Safe{
	Subcommands: []Safe{{Path: "status|ip, profile|cluster|addons list, get clusters|nodes", Example: "minikube status"}},
}
