package readonly

import (
	"cmp"
	"errors"
	"fmt"
	"net/url"
	"slices"
	"strings"
)

// credentialServices hand a machine's credentials to whoever asks.
const credentialServices = "169.254.* metadata metadata.* 100.100.100.200 fd00:ec2:* instance-data*"

func vetCurl(c *call) error {
	const data = "-d --data --data-urlencode"
	if err := cmp.Or(vetRequest(c), vetOutputs(c.values("-o --output -D --dump-header"))); err != nil {
		return err
	}
	if c.has(data) && !c.has("-G --get") {
		return errors.New("posts data")
	}
	namesFile := func(value arg) bool { return matchesAny("*@* *%output*", value.text) }
	return cmp.Or(
		refuseAny(c.values(data+" -w --write-out"), "is given %.80q, which names a file", namesFile),
		vetURLs(append(c.values("--url"), c.operands...)),
	)
}

func vetWget(c *call) error {
	return cmp.Or(vetOutputs(c.values("-O --output-document")), vetURLs(c.operands))
}

func vetOutputs(files []arg) error {
	return refuseAny(files, "writes %.80q", func(file arg) bool { return file.text != "-" && !storesNothing(file) })
}

// vetRequest accepts GET and HEAD, with headers that are spelled out and carry no credential.
func vetRequest(c *call) error {
	for _, method := range c.values("-X --request --method") {
		if !listed("GET HEAD", method.text) {
			return fmt.Errorf("uses the method %.80q", method.text)
		}
	}
	for _, header := range c.values("-H --header") {
		name, _, _ := strings.Cut(strings.ToLower(header.text), ":")
		if !isName(name) || isSecretName(name) || strings.Contains(name, "method") || strings.ContainsAny(header.text, "\r\n") {
			return fmt.Errorf("sends the header %.80q, which is not known to be harmless", name)
		}
	}
	return nil
}

func vetURLs(urls []arg) error {
	for _, a := range urls {
		text := a.text
		if !strings.Contains(text, ":/") {
			text = "http://" + text
		}
		text, _, _ = strings.Cut(text, "?")
		u, err := url.Parse(text)
		if err != nil || !listed("http https", u.Scheme) || u.User != nil {
			return errors.New("is given an address that is not a plain HTTP one")
		}
		// curl picks another protocol for a host such as dict.example.com that comes with no scheme.
		host := strings.ToLower(u.Hostname())
		if matchesAny(credentialServices, host) || isNumber(host) && host != "0" ||
			!isURL(a.text) && matchesAny("ftp.* dict.* ldap.* imap.* smtp.* pop3.*", host) {
			return fmt.Errorf("asks %.80q, which may answer with a secret", host)
		}
	}
	return nil
}

// vetNoInput accepts a connection only if nothing is sent over it.
func vetNoInput(c *call) error {
	input := c.input()
	if text := strings.TrimSpace(input.text); !input.known || text != "" && text != "Q" { // Q tells openssl s_client to quit
		return errors.New("sends its input")
	}
	return nil
}

// vetAPI accepts a GET request to GitHub, or a GraphQL query. Fields alone would make it a POST.
func vetAPI(c *call) error {
	if err := vetRequest(c); err != nil {
		return err
	}
	fields := c.values("-f -F --field --raw-field")
	graphQL := len(c.operands) == 1 && c.operands[0].text == "graphql"
	if len(fields) > 0 && !graphQL && !c.has("-X --method") {
		return errors.New("posts its fields")
	}
	if slices.ContainsFunc(fields, func(a arg) bool {
		return strings.Contains(a.text, "=@") || graphQL && strings.Contains(a.text, "mutation")
	}) {
		return errors.New("sends a file or a mutation")
	}
	return vetGh(c)
}

func vetGh(c *call) error { return vetFilters(c.values("-q --jq")) }
