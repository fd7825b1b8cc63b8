//go:build e2e

package e2e

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
)

// scripts maps a key to the turns that the model plays once a user message
// holds that key. Keys are single words, and a message holds one at most.
type scripts map[string][]turn

// turn is one answer of the model. Its calls run in parallel.
type turn struct {
	text  string
	calls []call
	// promptTokens is the usage to report. A large one forces a compaction.
	promptTokens int
	// from, if set, makes the turn out of the request that it answers.
	from func(request) turn
}

type call struct {
	tool string
	args object
	// id is filled in by the model.
	id string
}

// calling is a turn that only calls tools.
func calling(calls ...call) turn { return turn{calls: calls} }

// oneByOne gives each call a turn of its own.
func oneByOne(calls ...call) []turn {
	var turns []turn
	for _, c := range calls {
		turns = append(turns, calling(c))
	}
	return turns
}

// callID names the call at an index of a script's turn, both counted from 0.
func callID(script string, turn, index int) string {
	return fmt.Sprintf("call_%s_%d_%d", script, turn, index)
}

type role string

const (
	roleSystem    role = "system"
	roleUser      role = "user"
	roleAssistant role = "assistant"
	roleTool      role = "tool"
)

// message is one entry of a conversation. Each tool result is one, with callID set.
type message struct {
	role   role
	text   string
	callID string
}

// request is what a host sent, in no protocol's terms.
type request struct {
	messages []message
	// hasTools is false for a host's side requests, such as titles and summaries.
	hasTools bool

	// The model fills in the rest.
	body   string
	script string
	turn   int
}

// text joins the messages of one role.
func (r request) text(of role) string {
	var texts []string
	for _, m := range r.messages {
		if m.role == of {
			texts = append(texts, m.text)
		}
	}
	return strings.Join(texts, "\n")
}

// protocol is one model API.
type protocol struct {
	// pattern is the endpoint, as an http.ServeMux pattern.
	pattern string
	decode  func(body []byte) (request, error)
	answer  func(http.ResponseWriter, request, turn)
}

// model is a scripted model on loopback. It picks each turn from the request
// alone, so that parallel agents and retries cannot confuse it.
type model struct {
	t *testing.T
	// url is the server's root, with no path.
	url string

	mu       sync.Mutex
	scripts  scripts
	received []request
}

func newModel(t *testing.T, p protocol, s scripts) *model {
	m := &model{t: t, scripts: s}
	mux := http.NewServeMux()
	mux.HandleFunc(p.pattern, func(w http.ResponseWriter, r *http.Request) {
		body, err := io.ReadAll(r.Body)
		if err != nil {
			return // the host hung up
		}
		req, err := p.decode(body)
		if err != nil {
			t.Errorf("the model cannot read a request: %v\n%s", err, body)
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		req.body = string(body)
		p.answer(w, req, m.play(req))
	})
	server := httptest.NewServer(mux)
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// script adds a script, or replaces one.
func (m *model) script(key string, turns ...turn) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.scripts[key] = turns
}

// play records a request and returns its answer.
func (m *model) play(req request) turn {
	m.mu.Lock()
	req.script, req.turn = m.scripts.position(req)
	turns := m.scripts[req.script]
	m.received = append(m.received, req)
	m.mu.Unlock()

	if req.turn >= len(turns) {
		return turn{text: "done"}
	}
	next := turns[req.turn]
	if next.from != nil {
		next = next.from(req)
	}
	next.calls = slices.Clone(next.calls)
	for i := range next.calls {
		next.calls[i].id = callID(req.script, req.turn, i)
	}
	return next
}

// position finds the newest user message that holds a key, and counts the
// model's answers since. Assistant messages in a row are one answer.
func (s scripts) position(req request) (key string, answers int) {
	if !req.hasTools {
		return "", 0
	}
	for i, m := range slices.Backward(req.messages) {
		if m.role == roleAssistant && (i == 0 || req.messages[i-1].role != roleAssistant) {
			answers++
		}
		for key := range s {
			if m.role == roleUser && strings.Contains(m.text, key) {
				return key, answers
			}
		}
	}
	return "", 0
}

// all returns every request so far, side requests included.
func (m *model) all() []request {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.received)
}

// requests returns the requests that a script answered, in order.
func (m *model) requests(script string) []request {
	return slices.DeleteFunc(m.all(), func(r request) bool { return r.script != script })
}

// everything returns every byte that the model was sent.
func (m *model) everything() string {
	var bodies strings.Builder
	for _, r := range m.all() {
		bodies.WriteString(r.body)
	}
	return bodies.String()
}

// results returns what the model was first told of each call in a script's
// turn, and ends the test if it was told of none.
func (m *model) results(script string, turn int) []string {
	m.t.Helper()
	var results []string
	for _, r := range m.all() {
		for {
			id := callID(script, turn, len(results))
			at := slices.IndexFunc(r.messages, func(m message) bool { return m.role == roleTool && m.callID == id })
			if at < 0 {
				break
			}
			results = append(results, r.messages[at].text)
		}
	}
	if results == nil {
		m.t.Fatalf("the model got no result for turn %d of %s, which it was asked for %d times", turn, script, len(m.requests(script)))
	}
	return results
}

// result is results for a turn of one call.
func (m *model) result(script string, turn int) string {
	m.t.Helper()
	return m.results(script, turn)[0]
}

// sendEvent writes one server-sent event, which is unnamed if name is empty.
// Write errors are dropped: a host hangs up when its turn is cancelled.
func sendEvent(w http.ResponseWriter, name string, data any) {
	w.Header().Set("Content-Type", "text/event-stream")
	if name != "" {
		fmt.Fprintf(w, "event: %s\n", name)
	}
	fmt.Fprintf(w, "data: %s\n\n", compact(data))
}

// compact is the JSON of a value that a test wrote.
func compact(value any) string {
	data, err := json.Marshal(value)
	if err != nil {
		panic(err)
	}
	return string(data)
}

// content is the text of a message, which every API gives either as a string
// or as a list of parts.
type content string

func (c *content) UnmarshalJSON(data []byte) error {
	var parts []struct{ Text string }
	if json.Unmarshal(data, &parts) != nil {
		return json.Unmarshal(data, (*string)(c))
	}
	var texts []string
	for _, part := range parts {
		texts = append(texts, part.Text)
	}
	*c = content(strings.Join(texts, "\n"))
	return nil
}
