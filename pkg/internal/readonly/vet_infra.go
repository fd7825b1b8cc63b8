package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"
)

// inspectFields are the parts of a container's or an image's record that hold no environment.
const inspectFields = `.State* .NetworkSettings* .Mounts .Name .Id .ID .Image .Created .RestartCount .Size .Architecture .Os .RepoTags
	.RepoDigests .LogPath .HostConfig.* .Config.Image .Config.ExposedPorts .Config.Labels .Config.User .Config.WorkingDir .Config.Cmd
	.Config.Entrypoint .Config.Healthcheck* .IPAddress .Gateway .Source .Destination .Type .Output .ExitCode .HostPort`

func vetInspect(c *call) error {
	for _, format := range c.values("-f --format") {
		if !format.known || !strings.Contains(format.text, "{{") {
			return errors.New("prints the container's environment")
		}
		for _, action := range strings.Split(format.text, "{{")[1:] {
			action, _, _ = strings.Cut(action, "}}")
			for _, word := range strings.FieldsFunc(action, func(r rune) bool { return strings.ContainsRune(" \t\n()|,=", r) }) {
				if (word[0] == '.' || word[0] == '$' && leadingName(word[1:]) == "") && !matchesAny(inspectFields, word) {
					return fmt.Errorf("prints %.80q, which may hold the container's environment", word)
				}
			}
		}
	}
	return nil
}

// vetKubectlGet refuses secrets, in any of the spellings secret, secrets.v1, secret/name and cm,secrets.
func vetKubectlGet(c *call) error {
	showsData := func(format arg) bool { return !format.known || !listed("name wide", format.text) }
	if strings.HasSuffix(c.name, " get") && !c.has("--template") && !slices.ContainsFunc(c.values("-o --output"), showsData) &&
		allKnown(c.operands) {
		return vetKubeconfig(c) // the table has names and sizes only
	}
	resources := c.operands
	if len(resources) > 1 && !strings.Contains(resources[0].text, "/") {
		resources = resources[:1] // the rest are names
	}
	return cmp.Or(refuseAny(resources, printsSecret, mayBeKubeSecret), vetKubeconfig(c))
}

func mayBeKubeSecret(resource arg) bool {
	kinds, _, _ := strings.Cut(strings.ToLower(resource.text), "/")
	return !resource.known && !strings.Contains(resource.lead, "/") || matchesAny("*secret* *token*", kinds)
}

// awsSecretReads are the describe and list operations whose answers hold a secret.
const awsSecretReads = `describe-user-pool-client describe-identity-provider describe-instance-attribute describe-launch-template-versions
	describe-launch-configurations describe-vpn-connections describe-configuration-settings describe-connection list-tokens *-credential*`

func vetAWS(c *call) error {
	if operation := c.name[strings.LastIndexByte(c.name, ' ')+1:]; matchesAny(awsSecretReads, operation) {
		return errors.New("may print a secret")
	}
	return refuseAny(c.args, "sends the file %.80q", func(a arg) bool { return matchesAny("*file://* *fileb://*", a.text) })
}

// vetS3Copy accepts a copy from a bucket to standard output.
func vetS3Copy(c *call) error {
	if len(c.operands) != 2 || !strings.HasPrefix(c.operands[0].text, "s3://") || c.operands[1].text != "-" {
		return errors.New("writes its destination")
	}
	return c.prints(c.operands[0])
}

// These are the command groups of gcloud and az whose list and describe or show print no key.
// Since none is a verb, `gcloud compute instances delete list` is not taken for a listing.
const (
	gcloudGroups = `accounts addresses alpha app artifacts assets auth backend-services backups beta billing buckets builds
		certificates clusters components compute config configurations container databases dataflow dataproc disks dns docker domains
		executions filestore firestore firewall-rules folders forwarding-rules functions health-checks iam images indexes
		instance-groups instance-templates instances jobs keyrings keys kms logging logs machine-types managed managed-zones
		monitoring networks node-pools objects operations organizations packages policies projects pubsub queues record-sets redis
		regions repositories revisions roles routers routes run scheduler secrets service-accounts services sinks snapshots spanner
		sql ssl-certificates storage subnets subscriptions tags tasks topics triggers url-maps users versions zones`
	azGroups = `account acr activity-log ad aks alert app appservice assignment blob cloud consumption container containerapp cosmosdb
		db definition deployment disk dns eventhubs extension flexible-server functionapp group identity image keyvault lb lock
		metrics monitor mysql namespace network nic nodepool nsg pipelines plan policy postgres pr provider public-ip record-set redis
		repos repository resource revision role rule runs server servicebus share signed-in-user slot snapshot sp sql storage sub
		subnet tag usage user vm vmss vnet webapp zone queue topic subscription eventhub app-insights component workspace
		log-analytics vpn-gateway route-table batch ml`
)

func vetGcloud(c *call) error { return vetGroups(c, gcloudGroups) }
func vetAz(c *call) error     { return vetGroups(c, azGroups) }

func vetGroups(c *call, groups string) error {
	words := strings.Fields(c.name)
	for _, group := range words[1 : len(words)-1] {
		if !listed(groups, group) {
			return errors.New("is not known to only read")
		}
	}
	return nil
}

func vetKubeconfig(c *call) error {
	return refuseAny(c.values("--kubeconfig"), namesProgram, func(file arg) bool { return !file.known || !isOwnKubeconfig(file.text) })
}

// isOwnKubeconfig reports whether a cluster configuration is the person's or the system's, not one that came with a project.
func isOwnKubeconfig(file string) bool {
	inHome, _ := underHome(path.Clean(file))
	return !strings.Contains(file, ":") && (strings.HasPrefix(inHome, ".kube/") || strings.HasPrefix(path.Clean(file), "/etc/"))
}
