package redact

import (
	"cmp"
	"strings"
)

// A source is the kind of file that a line of output was taken from.
type source int

const (
	unknownSource source = iota // the output does not say, or it is a file of settings
	programSource               // code, documentation, a template or a test's data
	testSource
)

const codeEndings wordList = "go py pyi js jsx ts tsx mjs cjs mts cts rs rb java kt kts swift scala groovy c h cc cpp hpp m cs fs php " +
	"ex exs dart vue svelte lua zig"

// sourceOf classifies a path. A dotenv file is never a program's, wherever it lies, unless it is a template.
func sourceOf(path string) source {
	slash := strings.LastIndexByte(path, '/')
	name := path[slash+1:]
	ending := name[strings.LastIndexByte(name, '.')+1:]
	tested := false
	for folder := range strings.SplitSeq(strings.ToLower(path[:max(slash, 0)]), "/") {
		folder = strings.Trim(folder[strings.LastIndexByte(folder, '.')+1:], "_")
		tested = tested || wordList("test tests spec specs testdata fixtures mocks snapshots e2e testutil androidtest").has(folder)
	}
	switch {
	case ending == name:
	case codeEndings.has(ending) && !tested && !isTestName(strings.TrimSuffix(name, ending)):
		return programSource
	case codeEndings.has(ending), wordList("snap txtar feature").has(ending):
		return testSource
	case wordList("md mdx rst adoc html example sample template").has(ending), tested && wordList("json jsonl txt golden").has(ending):
		return programSource
	}
	return unknownSource
}

// isTestName reports whether a file's name, less its ending, is a test's.
func isTestName(name string) bool {
	words := appendWords(nil, name)
	return len(words) > 0 &&
		(words[0] == "test" || wordList("test tests spec conftest cy stories mock mocks fixtures").has(words[len(words)-1]))
}

// A heading is the file that a diff or a search has named for the lines below it.
type heading struct {
	source source
	diff   bool
	read   int // the lines before this offset have been read
}

// sourceAt returns the kind of file that the line at an offset is from. Offsets must be asked for in order.
func (sc *scanner) sourceAt(at int) source {
	h := &sc.heading
	for h.read <= at {
		line, _, _ := strings.Cut(sc.text[h.read:], "\n")
		h.read += len(line) + 1
		h.follow(strings.TrimSuffix(strings.TrimPrefix(clip(line, 2*reach), bom), "\r"))
	}
	return cmp.Or(sourceOf(pathBefore(sc.slice(sc.lineAt(at)))), h.source)
}

// follow reads one more line. Any line that can't belong to the named file ends it, since another command may have printed that.
func (h *heading) follow(line string) {
	switch {
	case hasAnyPrefix(line, "+++ ", "--- a/"):
		if path, _, _ := strings.Cut(line[len("+++ "):], "\t"); path != "/dev/null" {
			h.source, h.diff = sourceOf(strings.Trim(path, `"`)), true
		}
	case h.diff && (line == "" || isOneOf(line[0], `+- @\`)):
	case !h.diff && (line == "--" || strings.HasPrefix(line, "  Line ") || isDigit(byteAt(line, 0)) && margin(line) > 0):
	default:
		h.source, h.diff = unknownSource, false
		if path := strings.TrimSuffix(line, ":"); all(path, isInPath) {
			h.source = sourceOf(path)
		}
	}
}

func isInPath(c byte) bool { return isName(c) || isOneOf(c, "/@+~[]()$") }

// pathBefore returns the path that grep printed before a matching line, or before a numbered line of context.
func pathBefore(line string) string {
	line = strings.TrimPrefix(clip(line, 2*reach), bom)
	end := skip(line, 0, isInPath)
	for i := range end {
		if number := skip(line, i+1, isDigit); line[i] == '-' && number > i+1 && byteAt(line, number) == '-' &&
			codeEndings.has(line[strings.LastIndexByte(line[:i], '.')+1:i]) {
			return line[:i]
		}
	}
	if byteAt(line, end) != ':' {
		return ""
	}
	return line[:end]
}

// isSourceFile reports whether grep says that line is from a program.
func isSourceFile(line string) bool { return codeEndings.has(endingOf(pathBefore(line))) }
