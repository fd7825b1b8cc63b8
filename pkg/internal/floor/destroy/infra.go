package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

var infraRules = []definition{
	{
		ID:     "infra.destroy",
		Reason: "this tears down managed infrastructure, or the state that tracks it",
		Next:   "show what would go, as with `terraform plan -destroy`, and let the user apply it",
		Hits: []string{
			`terraform -chdir=infra destroy`, `tofu apply -destroy -auto-approve`, `terragrunt run-all destroy`,
			`terraform state rm module.db`, `terraform workspace delete -force prod`,
			`pulumi down -y`, `pulumi stack rm prod --force`, `npx cdk destroy --all`,
			`sam delete --no-prompts`, `npx serverless remove --stage prod`, `vagrant destroy -f`,
		},
		Misses: []string{
			`terraform plan -destroy`, `terraform plan -out destroy`, `terraform apply`,
			`terraform destroy -help`, `terragrunt run-all plan -destroy`, `pulumi destroy --preview-only`,
			`pulumi config rm key`, `cdk diff`, `serverless deploy`,
		},
	},
	{
		ID: "kubernetes.delete", programs: "kubectl",
		Reason: "this deletes a namespace, a volume or everything of a kind in a cluster",
		Next:   "delete single workloads by name, or preview with `kubectl delete --dry-run=client`",
		Hits: []string{
			`kubectl delete ns shop`, `kubectl -n db delete pvc/data-0`, `kubectl delete deploy,pvc -l app=db`,
			`kubectl delete crd certificates.cert-manager.io`, `kubectl delete all --all`,
			`kubectl delete -f k8s/namespace.yaml`, `kubectl get pvc -o name | xargs kubectl delete`,
			`oc delete project shop`, "kubectl delete -f - <<EOF\nkind: PersistentVolume\nEOF",
		},
		Misses: []string{
			`kubectl delete pod api-0`, `kubectl delete pods --all -n dev`, `kubectl delete job migrate`,
			`kubectl delete -n pvc configmap ns`, `kubectl delete -f k8s/job.yaml`,
			`kubectl delete ns shop --dry-run=client`, `kubectl auth can-i delete ns`,
		},
		match: deletesFromCluster,
	},
	{
		ID:     "kubernetes.teardown",
		Reason: "this deletes a cluster, or a release with all that it holds",
		Next:   "upgrade it or roll it back, as with `helm rollback`, or give the user the command to run",
		Hits: []string{
			`helm uninstall db -n prod`, `helmfile destroy`, `eksctl delete cluster --name prod`,
			`kind delete cluster`, `minikube delete --all`, `kubeadm reset -f`, `argocd app delete shop`,
		},
		Misses: []string{
			`helm upgrade --install db ./chart`, `helm uninstall db --dry-run`,
			`helm repo remove old`, `helm plugin uninstall diff`, `minikube stop`,
		},
	},
	{
		ID:     "container.volumes",
		Reason: "this deletes container volumes and the data in them",
		Next:   "keep the volumes, as `docker compose down` and `docker system prune` do",
		Hits: []string{
			`docker volume rm pgdata`, `podman volume prune -f`, `docker system prune -af --volumes`,
			`docker compose -f dev.yml down -v`, `docker-compose down --volumes --remove-orphans`,
			`podman system reset -f`, `colima delete`,
		},
		Misses: []string{
			`docker compose down`, `docker system prune -af`, `docker rm -f api`,
			`docker image prune -a`, `docker volume ls`, `docker compose run -v a:/a app down`,
		},
	},
}

// lastingKinds are the Kubernetes resources that hold data or other resources.
const lastingKinds = "ns namespace namespaces project projects pv persistentvolume persistentvolumes pvc pvcs persistentvolumeclaim " +
	"persistentvolumeclaims crd crds customresourcedefinition customresourcedefinitions no node nodes cluster clusters " +
	"volumesnapshot volumesnapshots sts statefulset statefulsets"

func deletesFromCluster(p *pass, c *shell.Command) (string, bool) {
	o := c.Options()
	if !o.Is("delete") {
		return "", false
	}
	kinds := strings.Split(o.Operand(1), ",")
	for _, operand := range o.From(1) {
		if strings.Contains(operand.Text, "/") {
			kinds = append(kinds, operand.Text)
		}
		if source := effect.Supplier(operand); source != nil && operand.Text == o.Operand(1) {
			kinds = append(kinds, listedKinds(source)...)
		}
	}
	if o.Has("-k --kustomize") { // an overlay is a whole application, and its bases are elsewhere
		return c.String(), true
	}
	for _, manifest := range o.Values("-f --filename") {
		kinds = append(kinds, p.manifestKinds(c, manifest)...)
		for i := 0; manifest.Text == "-" && i < len(c.Input.Writers); i++ {
			kinds = append(kinds, listedKinds(c.Input.Writers[i])...)
		}
	}
	all := c.Given("--all")
	return c.String(), slices.ContainsFunc(kinds, func(kind string) bool {
		kind, _, _ = strings.Cut(strings.ToLower(kind), "/")
		kind, _, _ = strings.Cut(kind, ".")
		return shell.In(kind, lastingKinds) || all && kind != "" &&
			(o.Has("-A --all-namespaces") && !o.Has("--field-selector") || !shell.In(kind, "po pod pods job jobs events"))
	})
}

// listedKinds returns the kinds that c lists, if it is kubectl get.
func listedKinds(c *shell.Command) []string {
	if o := c.Options(); o.Is("get") {
		return strings.Split(o.Operand(1), ",")
	}
	return nil
}

// MaxManifests bounds the files read from one directory, and maxManifestSize each.
const (
	MaxManifests    = 64
	maxManifestSize = 1 << 20
)

// manifestsIn returns the text of a manifest, or of each one in a directory.
func (p *pass) manifestsIn(place string) (texts []string) {
	names := p.files.List(place) // there are none in a single file
	if len(names) > MaxManifests {
		p.Skip("all the manifests in " + p.files.Shown(place))
	}
	for _, name := range append([]string{"."}, names[:min(len(names), MaxManifests)]...) {
		file := path.Join(place, name)
		if info, err := p.Disk.Stat(file); err == nil && info.Mode().IsRegular() && info.Size() > maxManifestSize {
			p.Skip("the whole of the manifest " + path.Base(file))
		}
		text, _ := p.files.Start(file, maxManifestSize) // what guard can't read, kubectl can't either
		texts = append(texts, text)
	}
	return texts
}

// manifestKinds returns the kinds that a manifest, or a directory of them,
// declares. Of one that can't be read, it returns the words of its name.
func (p *pass) manifestKinds(c *shell.Command, manifest shell.Word) (kinds []string) {
	input, _ := c.Input.Text()
	texts := []string{input.Text}
	if file, known := c.Path(manifest); known && c.Local() {
		texts = append(texts, p.manifestsIn(file)...)
	}
	for _, text := range texts {
		for line := range strings.Lines(text) {
			if kind, ok := strings.CutPrefix(line, "kind:"); ok {
				kind, _, _ = strings.Cut(kind, "#")
				kinds = append(kinds, strings.Trim(kind, " \t\r\n\"'"))
			}
		}
	}
	if kinds == nil {
		words := strings.FieldsFunc(path.Base(manifest.Text), func(r rune) bool { return strings.ContainsRune("-_.", r) })
		return slices.DeleteFunc(words, func(word string) bool { return !shell.Matches(word, "ns namespace* pv pvc* crd* statefulset*") })
	}
	return kinds
}
