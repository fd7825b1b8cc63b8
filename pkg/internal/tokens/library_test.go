package tokens

import (
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"unicode"

	"github.com/tiktoken-go/tokenizer/codec"
)

var (
	library  = sync.OnceValue(codec.NewO200kBase)
	inMemory = New("")
)

func libraryCount(t testing.TB, text string) int {
	t.Helper()
	n, err := library().Count(text)
	if err != nil {
		t.Fatal(err)
	}
	return n
}

func wantLibraryCount(t testing.TB, c *Counter, text string) {
	t.Helper()
	if got, want := c.Count(text), libraryCount(t, text); got != want {
		t.Fatalf("Count(%.200q) = %d, the library counts %d", text, got, want)
	}
}

// alphabets are fragments that meet, in random order, at every kind of boundary.
var alphabets = map[string][]string{
	"code": {"func", " main", "(", ")", " {", "}", "\n", "\t", "    ", "err", " != ", "nil", "//", "/*", "/", "HTTPServer",
		"camelCase", "snake_case", "0x1F", "1234567", "3.14", `"`, `\n`, ";", "\r\n", "=>", "::", ".", "$", "\x1b[0m"},
	"prose": {"The", " quick", " antidisestablishmentarianism", ",", ".", " ", "\n\n", " naïve", " Straße", "—", "“", " I",
		" Привет", "ΟΔΟΣ", " مرحبا", " नमस्ते", "สวัสดี", " 1999", "?"},
	"CJK":          {"你好", "世界", "。", "、", "日本語", "カタカナー", "ひらがな", "한국어", "\u3000", "１２", "𠮷", "A", "b", "々", "〇", " "},
	"emoji":        {"😀", "👩", "\u200d", "💻", "\ufe0f", "🇯", "🇵", "👍🏽", "❤", " ", "1\ufe0f\u20e3", "a", "\n"},
	"contractions": {"'", "’", "s", "S", "ſ", "t", "T", "re", "rE", "ve", "VE", "m", "M", "l", "L", "d", "D", "I", "don", " ", "e", "K"},
	"white space":  {" ", "  ", "\t", "\n", "\r", "\v", "\f", "\u0085", "\u00a0", "\u2028", "\u3000", "\x1c", "\ufeff", "a", ".", "/", "1", "\x7f"},
	"cases":        {"a", "A", "ǅ", "ʰ", "中", "\u0301", "\u20dd", "ः", "É", "é", ".", " ", "'s", "²", "Ⅷ", "\n"},
	"invalid":      {"\xff", "\x80", "\xc3", "\xe4\xb8", "\xf0\x9f\x98", "\xed\xa0\x80", "\xc0\xaf", "\ufffd", "\x00", "\x7f", "é", "a", "Z", " ", "\n"},
	"special":      {"<|endoftext|>", "<|endofprompt|>", "<|", "|>", "im_start", " ", "\n"},
}

func compose(random *rand.Rand, alphabet []string, size int) string {
	var text strings.Builder
	for text.Len() < size {
		text.WriteString(alphabet[random.IntN(len(alphabet))])
	}
	return text.String()
}

func seeded() *rand.Rand { return rand.New(rand.NewPCG(1, 2)) }

// sourceText returns this package's Go files, as an example of real code.
func sourceText(t testing.TB) string {
	t.Helper()
	names, _ := filepath.Glob("*.go")
	var text []byte
	for _, name := range names {
		data, err := os.ReadFile(name)
		if err != nil {
			t.Fatal(err)
		}
		text = append(text, data...)
	}
	return string(text)
}

func TestCountEqualsLibrary(t *testing.T) {
	for name, alphabet := range alphabets {
		t.Run(name, func(t *testing.T) {
			random := seeded()
			for range 3000 {
				wantLibraryCount(t, inMemory, compose(random, alphabet, random.IntN(60)))
			}
		})
	}
	t.Run("source", func(t *testing.T) { wantLibraryCount(t, inMemory, sourceText(t)) })
	t.Run("bytes", func(t *testing.T) {
		data := make([]byte, 32<<10)
		_, _ = rand.NewChaCha8([32]byte{}).Read(data)
		wantLibraryCount(t, inMemory, string(data))
	})
	t.Run("characters", func(t *testing.T) {
		for r := rune(0); r <= unicode.MaxRune; r += 1 + r/1024 {
			wantLibraryCount(t, inMemory, strings.ReplaceAll("#the A#B a#b 12## ##\n.#", "#", string(r)))
		}
	})
}

func TestLongRunsAreExact(t *testing.T) {
	for _, unit := range []string{"a", "ab", " ", "\n", "=", "A", "7", "中", "😀", "\xff"} {
		for _, size := range []int{127, 128, 129, 5000} {
			wantLibraryCount(t, inMemory, strings.Repeat(unit, size))
		}
	}
	for _, unit := range []string{"ab", " "} {
		wantLibraryCount(t, inMemory, strings.Repeat(unit, exactLimit/len(unit)))
	}
	wantLibraryCount(t, inMemory, compose(seeded(), strings.Split("etaoinshr", ""), 20_000))
}

func TestTableHoldsTheWholeVocabulary(t *testing.T) {
	inMemory.Count("a")
	for rank := range uint(vocabularySize) {
		token, err := library().Decode([]uint{rank})
		if got := inMemory.table.rank(token); err != nil || uint(got) != rank {
			t.Fatalf("token %q has rank %d, want %d (%v)", token, got, rank, err)
		}
	}
	if token, err := library().Decode([]uint{vocabularySize}); err == nil {
		t.Errorf("the library has a further token, %q", token)
	}
}

func FuzzCountEqualsLibrary(f *testing.F) {
	for _, alphabet := range alphabets {
		f.Add(strings.Join(alphabet, ""))
	}
	f.Fuzz(func(t *testing.T, text string) {
		wantLibraryCount(t, inMemory, text[:min(len(text), exactLimit)])
	})
}
