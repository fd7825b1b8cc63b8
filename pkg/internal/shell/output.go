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

// rememberWrites keeps the text that c puts in a file, in case the line runs it.
func (f *frame) rememberWrites(c *Command) {
	if c.Name == "tee" {
		o := c.Options()
		for _, file := range o.Operands {
			f.rememberFile(c, file, o.Has("-a --append"))
		}
	}
	if c.Output.Kind == File && In(c.Name, "cat echo printf base64") {
		appends := c.Output.written || slices.ContainsFunc(c.Redirects, isAppend)
		c.Output.written = true
		f.rememberFile(c, c.Output.Word, appends)
	}
}

func (f *frame) rememberFile(c *Command, file Word, appends bool) {
	if f.files == nil {
		f.files = map[string][]*Command{}
	}
	name, _ := c.Path(file)
	if !appends {
		delete(f.files, name)
	}
	f.files[name] = append(f.files[name], c)
}

// program returns the text that a shell or an interpreter would read from the
// stream, and whether the line gave it inline rather than in a file.
func (f *frame) program(s *Stream) (text Word, inline, ok bool) {
	if cat, file := s.catFile(); cat != nil {
		if name, _ := cat.Path(file); f.files[name] != nil {
			s = &Stream{Kind: File, Word: Lit(name)}
		}
	}
	if s.Kind == File {
		name, _ := resolve(f.dir(), s.Word)
		s = f.writtenTo(name)
		f.spend(len(s.Writers) * wordCost)
	}
	if text, ok = s.Text(); ok && (s.unsure || text.Glob) {
		f.doubt("the text that is run may differ from what the line shows")
	}
	f.spend(len(text.Text))
	return text, s.Kind != File, ok && !slices.Contains(f.programs, text.Text)
}

// running returns the frame for a program's own commands. It records the text, so that a program that runs itself is followed only
// once.
func (f *frame) running(program Word) *frame {
	inner := *f
	inner.programs = extend(f.analysis, f.programs, program.Text)
	return &inner
}

// writtenTo returns a stream of the text that the line has put in the file so far.
func (a *analysis) writtenTo(file string) *Stream {
	return &Stream{Kind: File, Writers: a.files[file], unsure: true}
}

func isAppend(r Redirect) bool { return r.Kind == RedirectAppend }
