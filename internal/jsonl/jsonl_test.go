package jsonl

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

func describe(r io.Reader) []string {
	var lines []string
	for line, err := range Lines(r) {
		lines = append(lines, fmt.Sprintf("%d %.5s end=%d cut=%v %v", line.Number, line.Text, line.End, line.Unterminated, err))
	}
	return lines
}

func TestLines(t *testing.T) {
	for _, c := range []struct {
		input io.Reader
		want  []string
	}{
		{strings.NewReader(""), nil},
		{strings.NewReader("\ufeffa\r\n\r\n  b \nc"), []string{"1 a end=6 cut=false <nil>", "3 b end=13 cut=false <nil>", "4 c end=14 cut=true <nil>"}},
		{iotest.OneByteReader(strings.NewReader("ab\nc\n")), []string{"1 ab end=3 cut=false <nil>", "2 c end=5 cut=false <nil>"}},
		{strings.NewReader(strings.Repeat("x", 1_000_000) + "\n"), []string{"1 xxxxx end=1000001 cut=false <nil>"}},
		{io.MultiReader(strings.NewReader("a\n"), iotest.ErrReader(errors.New("broken"))), []string{"1 a end=2 cut=false <nil>", "2  end=0 cut=false broken"}},
	} {
		if got := describe(c.input); !slices.Equal(got, c.want) {
			t.Errorf("got %q, want %q", got, c.want)
		}
	}
}
