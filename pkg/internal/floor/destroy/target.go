package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/effect"
	"github.com/guard/guard/pkg/internal/shell"
)

// deletionTargets returns what c deletes, or puts in the trash or an archive. git has rules of its own.
func deletionTargets(c *shell.Command) []target {
	if c.Name == "git" || onlyAsks(c) {
		return nil
	}
	var targets []target
	for _, op := range effect.Of(c) {
		switch {
		case op.Kind != effect.Deleted && op.Kind != effect.Stowed, len(op.Sources) > 0 && publishes(op):
		case len(op.Sources) > 0:
			targets = append(targets, target{at: op.At, word: op.Paths[0], reach: wholeTree, follows: true})
		case op.Recursive:
			targets = append(targets, operandTargets(op.At, op.Paths, wholeTree)...)
		default:
			targets = append(targets, operandTargets(op.At, op.Paths, oneFile)...)
		}
	}
	return targets
}

// operandTargets returns the targets that the words name, or that the commands
// which supply them list.
func operandTargets(c *shell.Command, words []shell.Word, r reach) []target {
	var targets []target
	var followed []*shell.Stream
	for _, w := range words {
		if w.Some && matchesEverything(path.Base(w.Text)) {
			targets = append(targets, target{at: c, word: w, reach: someBelow})
			continue
		}
		targets = append(targets, target{at: c, word: w, reach: r})
		stream := effect.Supply(w)
		if stream == nil || len(followed) == effect.MaxPipeline || slices.Contains(followed, stream) {
			continue
		}
		followed = append(followed, stream)
		suffix := strings.Trim(strings.TrimPrefix(w.Text, w.Parts[0].Text), "/*")
		if isRegenerable(suffix) {
			continue
		}
		lines := effect.Trace(stream)
		for _, t := range listing(lines.Source, r) {
			if suffix != "" || lines.Narrowed && t.reach == wholeTree {
				t.reach = someBelow
			}
			targets = append(targets, t)
		}
	}
	return targets
}

// isTooFarToTrace reports whether c takes operands from more streams, or through more filters, than effect.MaxPipeline.
func isTooFarToTrace(c *shell.Command) bool {
	var sources []*shell.Stream
	for _, w := range c.Args {
		stream, filters := effect.Supply(w), 0
		if stream == nil || slices.Contains(sources, stream) {
			continue
		}
		sources = append(sources, stream)
		for filters < effect.MaxPipeline && len(stream.Writers) == 1 && len(stream.Writers[0].Input.Writers) > 0 {
			stream, filters = stream.Writers[0].Input, filters+1
		}
		if len(sources) > effect.MaxPipeline || filters == effect.MaxPipeline {
			return true
		}
	}
	return false
}

// listing returns the paths that c prints. c may be nil.
func listing(c *shell.Command, r reach) []target {
	if c == nil {
		return nil
	}
	words, here := effect.Named(c), []shell.Word{shell.Lit(".")}
	switch c.Like() {
	case "find":
		return findTargets(c)
	case "fd":
		fd := effect.ParseFd(c)
		return searchTargets(c, fd.Starts, selectionOf(fd.Name))
	case "ls":
		if len(words) == 0 {
			words, r = here, wholeTree
		} else if !c.Options().Has("-d") { // ls DIR prints names without DIR, so only a pattern gives real paths
			words = slices.DeleteFunc(words, func(w shell.Word) bool { return !w.Glob })
		}
	case "git":
		if g := effect.ParseGit(c); g.Sub == "ls-files" && len(g.Operands) == 0 && !g.Has("-i --ignored -d --deleted") {
			words, r = here, wholeTree
		}
	}
	targets := make([]target, len(words))
	for i, w := range words {
		targets[i] = target{at: c, word: w, reach: r}
	}
	return targets
}

// publishes reports whether rsync --delete only mirrors a build's output, which is what the flag is for.
// It does more than that if the destination is a folder that holds much else.
func publishes(mirror effect.Operation) bool {
	dir, _ := mirror.At.Path(mirror.Paths[0])
	holdsMore := shell.In(path.Dir(dir), "/ /Volumes") || dir == "." ||
		shell.Matches(dir, "/home/* /Users/* /var/lib/* */data */backup*") ||
		shell.Matches(dir, dataFiles) || shell.In(withoutPrivate(dir), osDirs)
	return !holdsMore && isPublished(mirror.Sources[0].Text)
}

// isPublished reports whether the directory is a build's output, of the kind that is deployed.
func isPublished(dir string) bool {
	for name := range strings.SplitSeq(dir, "/") {
		if shell.In(name, outputDirs) || shell.In(name, "public site .output storybook-static") {
			return true
		}
	}
	return false
}
