package redact

import (
	"bytes"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

var (
	corpus  = flag.String("corpus", "", "a folder of source code to measure redaction on")
	endings = flag.String("endings", "", "comma-separated endings of the files to read; by default, every text file")
)

// TestCorpus lists the lines of a source tree that redaction changes. Private
// keys, which such trees hold for their tests, are counted apart.
func TestCorpus(t *testing.T) {
	if *corpus == "" {
		t.Skip("needs -corpus FOLDER")
	}
	lines, changed, keys := 0, 0, 0
	err := filepath.WalkDir(*corpus, func(path string, entry fs.DirEntry, err error) error {
		wanted := slices.ContainsFunc(strings.Split(*endings, ","), func(ending string) bool { return strings.HasSuffix(path, ending) })
		if err != nil || !entry.Type().IsRegular() || !wanted {
			return err
		}
		data, err := os.ReadFile(path)
		if err != nil || bytes.IndexByte(data, 0) >= 0 {
			return err
		}
		sc := scanner{text: string(data)}
		lines += strings.Count(sc.text, "\n")
		counted := -1
		_, hits := settle(sc.text)
		for _, h := range hits {
			line := sc.lineAt(h.Start)
			if h.continued || strings.Contains(sc.before(h.Start), pemBegin) {
				keys++
			} else if line.Start != counted {
				counted = line.Start
				changed += 1 + strings.Count(sc.slice(h.Span), "\n")
				fmt.Printf("%s: %q\n", filepath.Base(path), sc.text[max(line.Start, h.Start-50):h.Start]+"«"+sc.text[h.Start:min(h.End, h.Start+40)]+"»"+sc.text[h.End:max(h.End, min(line.End, h.End+15))])
			}
		}
		return nil
	})
	if err != nil {
		t.Fatal(err)
	}
	fmt.Printf("%d of %d lines changed, and %d spans of private keys\n", changed, lines, keys)
	if changed*20_000 >= lines {
		t.Error("that is 1 line in 20,000 or more")
	}
}
