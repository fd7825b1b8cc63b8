package effect

import (
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// Request is the arguments of curl, wget or HTTPie.
type Request struct {
	shell.Options
	// Method is in upper case. It is empty if the command does not give one.
	Method string
	URLs   []shell.Word
	// Items are the headers and fields that HTTPie takes after its URL.
	Items []shell.Word
}

// HTTPClients lists the programs that ParseRequest knows. http is HTTPie, which takes a method, a URL and then items.
const HTTPClients = "curl wget http"

// ParseRequest reads the arguments of an HTTP client.
func ParseRequest(c *shell.Command) Request {
	r := Request{Options: c.Options()}
	method, _ := r.Value("-X --request --method")
	r.Method, r.URLs = strings.ToUpper(method.Text), append(r.Values("--url"), r.Operands...)
	if c.Like() == "http" {
		if first := strings.ToUpper(r.Operand(0)); shell.In(first, "GET POST PUT PATCH DELETE") {
			r.Method, r.URLs = first, r.From(1)
		}
		end := min(1, len(r.URLs))
		r.URLs, r.Items = r.URLs[:end], r.URLs[end:]
	}
	return r
}
