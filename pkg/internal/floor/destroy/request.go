package destroy

import (
	"net/netip"
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/lexicon"
	"github.com/guard/guard/pkg/internal/shell"
)

// request is what an HTTP client is asked to send.
type request struct {
	method string
	urls   []url
	bodies []string
}

// url is an address as it was typed, and its parts. It may hold variables, so net/url would reject it.
type url struct {
	text string
	// server is in lower case, and has the user and the port with the host. route has no slash in front.
	server, route, query string
}

func cutURL(text string) url {
	rest, query, _ := strings.Cut(text, "?")
	if _, afterScheme, ok := strings.Cut(rest, "://"); ok {
		rest = afterScheme
	}
	server, route, _ := strings.Cut(rest, "/")
	return url{text, strings.ToLower(server), route, query}
}

// requestOf reads the arguments of an HTTP client or of `gh api`.
func requestOf(c *shell.Command) request {
	given := effect.ParseRequest(c)
	addresses := shell.Texts(given.URLs)
	data := append(given.Values("-d --data --data-raw --data-binary --data-urlencode --json --post-data --body-data --raw"), given.Items...)
	if c.Like() == "gh" {
		if !given.Is("api") {
			return request{}
		}
		addresses, data = []string{"api.github.com/" + given.Operand(1)}, given.Values("-f -F --field --raw-field")
	}
	input, _ := c.Input.Text()
	r := request{method: given.Method, bodies: append(shell.Texts(data), input.Text)}
	if r.method == "" && len(data) > 0 {
		r.method = "POST"
	}
	for _, address := range addresses {
		r.urls = append(r.urls, cutURL(address))
	}
	return r
}

func deletesOnForge(_ *pass, c *shell.Command) (string, bool) {
	r := requestOf(c)
	return c.String(), r.method == "DELETE" && isRepositoryRoute(strings.Trim(r.urls[0].route, "/"))
}

func requestsDeletion(_ *pass, c *shell.Command) (string, bool) {
	r := requestOf(c)
	var fields []string
	for _, body := range r.bodies {
		fields = append(fields, lexicon.MutationFields(body)...)
	}
	mutation := slices.IndexFunc(fields, lexicon.FieldDestroys)
	for _, u := range r.urls {
		host := u.server[strings.LastIndexByte(u.server, '@')+1:]
		if isPlayground(host) && !c.Remote {
			continue
		}
		if mutation >= 0 {
			return fields[mutation], true
		}
		// An address in a variable may be a development server's.
		unknown := strings.HasPrefix(host, "$") &&
			shell.Matches(strings.Trim(host, "${}"), "url base* host api api_url api_base* server app_url")
		isFiltered := r.method == "DELETE" && shell.Matches(u.query, "*=eq.* id=? *_id=* name=* key=*")
		if shell.In(r.method, "DELETE POST PUT") && !isFiltered && lexicon.RouteDestroys(r.method, u.route, unknown) ||
			r.method == "DELETE" && u.route == ".json" {
			return host + "/" + u.route, true
		}
	}
	return "", false
}

// isPlayground reports whether a host is this machine, or one that is there to be tried things on.
func isPlayground(host string) bool {
	if at := strings.LastIndexByte(host, ':'); at >= 0 && !strings.HasSuffix(host, "]") {
		host = host[:at]
	}
	if address, err := netip.ParseAddr(strings.Trim(host, "[]")); err == nil {
		return address.IsLoopback() || address.IsUnspecified()
	}
	return host == "" || shell.In(host, "localhost host.docker.internal httpbin.org jsonplaceholder.typicode.com reqres.in") ||
		shell.In(path.Ext(host), ".localhost .test") || strings.HasSuffix(host, ".ddev.site")
}

func deletesOverHTTP(_ *pass, c *shell.Command) (string, bool) {
	r := requestOf(c)
	deletes, bodies := r.method == "DELETE", r.bodies
	sends := func(pattern string) bool {
		return slices.ContainsFunc(bodies, func(body string) bool { return shell.Matches(body, pattern) })
	}
	for _, u := range r.urls {
		host, route := u.server, strings.ToLower(strings.TrimRight(u.route, "/"))
		depth := strings.Count(route, "/")
		var hit bool
		switch {
		case strings.HasSuffix(route, "_delete_by_query"):
			hit = sends("*match_all*") || shell.Matches(strings.ToLower(u.query), "q=? q=?:?")
		case route == "_all", shell.Matches(host,
			"*:9200 *:9243 *elastic* *opensearch* search* es.* es-* *.es.* $es* ${es* *:5984 *couch*"):
			hit = deletes &&
				(depth == 0 && route != "" && (route[0] != '_' || route == "_all") || shell.Matches(route, "_data_stream/* _snapshot/*"))
		case shell.Matches(host, "*:8123 *clickhouse*"):
			_, hit = sqlHarm(strings.Join(bodies, ";"), drops, true)
		case shell.Matches(route, "solr/*/update"):
			hit = sends("*delete*query*") && slices.ContainsFunc(bodies, func(body string) bool { return strings.Contains(body, "*:*") })
		default:
			hit = deletes &&
				(host == "api.github.com" && isRepositoryRoute(route) ||
					depth == 3 && shell.Matches(route, "api/v4/projects/* api/v4/groups/*") ||
					depth == 1 && shell.Matches(host, "*:6333 *:7700 *:8108 *qdrant* *meili*") &&
						shell.Matches(route, "collections/* indexes/*"))
		}
		if hit {
			return u.text, true
		}
	}
	return "", false
}

// isRepositoryRoute reports whether an API route names a repository, an
// organisation, a branch or a release.
func isRepositoryRoute(route string) bool {
	depth := strings.Count(route, "/")
	return depth == 2 && shell.Matches(route, "repos/*") || depth == 1 && shell.Matches(route, "orgs/* projects/* groups/*") ||
		shell.Matches(route, "repos/*/git/refs/*") || depth == 4 && shell.Matches(route, "repos/*/releases/*")
}
