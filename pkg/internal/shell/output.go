package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// capture follows the statements of $(...) or <(...).
func (f *frame) capture(stmts []*syntax.Stmt) *Stream {
	stream := &Stream{Kind: Capture}
	inner := *f
	inner.fds[1], inner.conditional = stream, false
	f.fork(func() {
		if len(stmts) == 1 && stmts[0].Cmd == nil && len(stmts[0].Redirs) == 1 && stmts[0].Redirs[0].Op == syntax.RdrIn {
			inner.redirect(stmts[0]) // $(<file)
			inner.run([]Word{Lit("cat")})
		} else {
			inner.stmts(stmts)
		}
	})
	return stream
}

func (f *frame) substitution(node *syntax.CmdSubst) Word {
	if node.TempFile || node.ReplyVar {
		f.doubt("a substitution runs in the shell itself")
	}
	stream := f.capture(node.Stmts)
	if w, ok := f.exactText(stream); ok {
		w.Text, w.from = strings.TrimRight(w.Text, "\n"), stream
		return w
	}
	nonEmpty := stream.onlyWriter("mktemp pwd date whoami hostname uname id nproc uuidgen dirname") != nil
	return unknown(Part{
		Kind: Substitution, Text: f.source.spelling(node), From: stream, NonEmpty: nonEmpty, Temporary: f.newFolder(stream),
	})
}

// newFolder names the folder that the stream tells of, if mktemp -d has just made one among the temporary files.
func (f *frame) newFolder(s *Stream) string {
	mktemp := s.onlyWriter("mktemp")
	if mktemp == nil || len(mktemp.Assigns) > 0 || f.vars["TMPDIR"] != nil {
		return ""
	}
	o := mktemp.Options()
	if !o.Has("-d --directory") || o.Has("-p --tmpdir -u --dry-run") || len(o.Operands) > 1 ||
		len(o.Operands) == 1 && !o.Has("-t") && path.Dir(o.Operand(0)) != "/tmp" {
		return ""
	}
	return NewFolderPrefix + strconv.Itoa(len(f.script.Commands))
}

// NewFolderPrefix begins each Part.Temporary.
const NewFolderPrefix = "/tmp/mktemp.XXXXXX"

func (f *frame) process(node *syntax.ProcSubst) Word {
	part := Part{Kind: Process, Text: f.source.spelling(node), NonEmpty: true}
	if node.Op == syntax.CmdOut {
		part.From = &Stream{Kind: Pipe}
		f.fork(func() { f.connected(0, part.From).stmts(node.Stmts) })
	} else {
		part.From = f.capture(node.Stmts)
	}
	return unknown(part)
}

// exactText returns all that flows through the stream, if every byte is known.
func (f *frame) exactText(s *Stream) (Word, bool) {
	if s.unsure {
		return Word{}, false
	}
	if text := f.pathPrinted(s); text != "" {
		return Lit(text + "\n"), true
	}
	w, ok := s.Text()
	f.spend(len(w.Text))
	return w, ok && w.Known && !s.unsure && !strings.Contains(w.Text, "\x00")
}

// pathPrinted returns the stream's text if it comes from one command that computes a path, or else "".
func (f *frame) pathPrinted(s *Stream) string {
	c := s.onlyWriter("pwd git whoami dirname basename realpath readlink")
	if c == nil || slices.ContainsFunc(c.Args, func(w Word) bool { return !w.Known || w.Glob }) {
		return ""
	}
	o := c.Options()
	operand := o.Operand(0)
	switch {
	case c.Name == "pwd":
		return c.Dir
	case c.Name == "whoami" && len(c.Wrappers) == 0:
		return f.user()
	case c.String() == "git rev-parse --show-toplevel":
		if c.Local() && (c.Dir == f.env.Dir || strings.HasPrefix(c.Dir+"/", f.env.Project+"/")) {
			return f.env.Project
		}
	case len(o.Operands) != 1 || operand == "":
	case c.Name == "dirname" && len(o.Flags) == 0:
		return dirname(operand)
	case c.Name == "basename" && len(o.Flags) == 0:
		return path.Base(operand)
	case c.Name == "realpath" && len(o.Flags) == 0, c.Name == "readlink" && len(o.Flags) == 1 && o.Has("-f -e -m"):
		if abs, known := c.Path(o.Operands[0]); known {
			return abs
		}
	}
	return ""
}

// dirname does what the dirname command does. Unlike path.Dir, it does not clean the path, and it ignores trailing slashes.
func dirname(file string) string {
	dir, _ := path.Split(strings.TrimRight(file, "/"))
	switch dir = strings.TrimRight(dir, "/"); {
	case dir != "":
		return dir
	case path.IsAbs(file):
		return "/"
	}
	return "."
}

// user returns the name that the home directory implies, or "".
func (a *analysis) user() string {
	if parent, name := path.Split(a.env.Home); In(parent, "/home/ /Users/") || a.env.Home == "/root" {
		return name
	}
	return ""
}
