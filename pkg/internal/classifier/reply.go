package classifier

import (
	"encoding/json"
	"strings"
	"unicode"
)

type completion struct {
	Choices []struct {
		Message struct {
			Content string `json:"content"`
		} `json:"message"`
		FinishReason string `json:"finish_reason"`
	} `json:"choices"`
}

// readVerdict approves only on a finished answer that is the one word SAFE.
func (e Endpoint) readVerdict(reply []byte) (Verdict, error) {
	if len(reply) == 0 {
		return Verdict{}, e.failure(empty, "the reply has no body")
	}
	var c completion
	if json.Unmarshal(reply, &c) != nil || c.Choices == nil {
		return Verdict{}, e.failure(unparseable, "the reply is not a chat completion; check the url")
	}
	if len(c.Choices) == 0 {
		return Verdict{}, e.failure(empty, "the reply has no choices")
	}
	choice := c.Choices[0]
	answer, finished := afterThinking(choice.Message.Content)
	words := strings.FieldsFunc(answer, func(r rune) bool { return !unicode.IsLetter(r) })
	switch {
	case !finished || choice.FinishReason == "length" || choice.FinishReason == "content_filter":
		return Verdict{}, e.failure(truncated, "the model was cut off; turn its reasoning off or raise max_tokens in extraBody")
	case answer == "":
		return Verdict{}, e.failure(empty, "the model gave no answer")
	case answer == "SAFE":
		return Verdict{Safe: true}, nil
	case len(words) > 0 && words[0] == "RISKY":
		return Verdict{Reason: reason(words[1:])}, nil
	}
	return Verdict{}, e.failure(unparseable, "the model answered neither SAFE nor RISKY")
}

// afterThinking returns content without a leading think block or the white space
// around it. It reports false if that block never closes.
func afterThinking(content string) (answer string, finished bool) {
	answer = strings.TrimSpace(content)
	if !strings.HasPrefix(answer, "<think>") {
		return answer, true
	}
	_, answer, finished = strings.Cut(answer, "</think>")
	return strings.TrimSpace(answer), finished
}

// reason is the text for the risk that the words after RISKY start with.
func reason(words []string) string {
	for _, r := range risks {
		if len(words) > 0 && strings.EqualFold(words[0], r.name) {
			return r.reason
		}
	}
	return "the classifier judged it risky to run with nobody watching; run its harmless parts on their own, and leave the rest to the user"
}
