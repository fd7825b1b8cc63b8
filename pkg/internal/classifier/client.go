// Package classifier asks a model, over any OpenAI-compatible chat endpoint,
// whether a shell command may run when nobody can be asked.
package classifier

import (
	"bytes"
	"cmp"
	"context"
	"crypto/sha256"
	"encoding/hex"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

const (
	defaultTimeout = 12 * time.Second
	maxReplySize   = 1 << 20
)

// Endpoint is one chat-completions URL and how to call it.
type Endpoint struct {
	URL, Model, Token string
	// ExtraBody is laid over the request's fields. A null deletes one.
	ExtraBody map[string]json.RawMessage
}

// Client asks its endpoints in order.
type Client struct {
	Endpoints []Endpoint
	// Timeout is one budget for all endpoints. Zero means 12 seconds.
	Timeout time.Duration
}

// Question is a command as the agent wrote it, and where it would run.
type Question struct{ Command, Dir, Project string }

// Verdict is a model's answer.
type Verdict struct {
	Safe bool
	// Reason says why a command is not safe and what to do instead. It is our
	// own text, never the model's.
	Reason string
	// Endpoint is the index of the endpoint that answered.
	Endpoint int
}

// Ask sends q, with its literal secrets masked, to one endpoint after another
// until one gives a verdict or the budget is spent. The error names each
// endpoint tried with its failure, holds no credential, and wraps the last
// [*Failure].
func (c Client) Ask(ctx context.Context, q Question) (Verdict, error) {
	if len(c.Endpoints) == 0 {
		return Verdict{}, errors.New("no classifier endpoint is configured")
	}
	question := userMessage(q)
	ctx, cancel := context.WithTimeout(ctx, cmp.Or(c.Timeout, defaultTimeout))
	defer cancel()

	var failures error
	for i, endpoint := range c.Endpoints {
		verdict, err := endpoint.ask(ctx, question)
		if err == nil {
			verdict.Endpoint = i
			return verdict, nil
		}
		if failures != nil {
			err = fmt.Errorf("%s; then %w", failures.Error(), err)
		}
		failures = err
		if ctx.Err() != nil {
			break
		}
	}
	return Verdict{}, failures
}

// CacheKey names the verdict that the endpoint with the given index would give
// on q. It changes with anything that could change that verdict.
func (c Client) CacheKey(q Question, endpoint int) string {
	e := c.Endpoints[endpoint]
	fields := []string{q.Dir, q.Project, q.Command, e.URL, e.Model, systemMessage()}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q %q", fields, e.ExtraBody))
	return hex.EncodeToString(sum[:])
}

func (e Endpoint) ask(ctx context.Context, question string) (Verdict, error) {
	request, err := e.request(ctx, question)
	if err != nil {
		return Verdict{}, e.failure(unreachable, "its url or extraBody is not valid")
	}
	// A bare transport follows no redirect, so neither the token nor the command
	// goes anywhere but to the configured URL.
	transport := &http.Transport{Proxy: http.ProxyFromEnvironment, DisableKeepAlives: true}
	response, err := transport.RoundTrip(request)
	if err != nil {
		return Verdict{}, e.brokenOff(ctx, unreachable, err)
	}
	defer func() { _ = response.Body.Close() }()
	if response.StatusCode != http.StatusOK {
		return Verdict{}, e.failure(statusFailure(response.StatusCode))
	}
	reply, err := io.ReadAll(io.LimitReader(response.Body, maxReplySize+1))
	if err != nil {
		return Verdict{}, e.brokenOff(ctx, truncated, err)
	}
	if len(reply) > maxReplySize {
		return Verdict{}, e.failure(unparseable, "the reply is over 1 MiB")
	}
	return e.readVerdict(reply)
}

func (e Endpoint) request(ctx context.Context, question string) (*http.Request, error) {
	fields := map[string]any{
		"messages": []map[string]string{
			{"role": "system", "content": systemMessage()},
			{"role": "user", "content": question},
		},
		"temperature": 0,
		"seed":        1,
		"max_tokens":  512, // the answer takes a few; the rest is room to reason briefly
		"stream":      false,
	}
	if e.Model != "" {
		fields["model"] = e.Model
	}
	for key, value := range e.ExtraBody {
		fields[key] = value
		if value == nil || string(bytes.TrimSpace(value)) == "null" {
			delete(fields, key)
		}
	}
	body, err := json.Marshal(fields)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, e.URL, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	if scheme := request.URL.Scheme; scheme != "http" && scheme != "https" {
		return nil, http.ErrNotSupported
	}
	request.Header.Set("Content-Type", "application/json")
	if token := strings.TrimSpace(e.Token); token != "" {
		request.Header.Set("Authorization", "Bearer "+token)
	} else if user := request.URL.User; user != nil {
		password, _ := user.Password()
		request.SetBasicAuth(user.Username(), password)
	}
	return request, nil
}
