package shell

import (
	"slices"
	"strings"
)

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

func isAppend(r Redirect) bool { return r.Kind == RedirectAppend }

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

// writtenTo returns a stream of the text that the line has put in the file so far.
func (a *analysis) writtenTo(file string) *Stream {
	return &Stream{Kind: File, Writers: a.files[file], unsure: true}
}

// overwrote reports whether the line has replaced the file's text, rather than added to it or left it alone.
func (f *frame) overwrote(file string) bool {
	writers := f.files[file]
	return len(writers) > 0 && (writers[0].Name != "tee" || !writers[0].Options().Has("-a --append")) &&
		!slices.ContainsFunc(writers[0].Redirects, isAppend)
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

// runWritten follows a script that the line has written, and now runs by its path.
func (f *frame) runWritten(c *Command) {
	text, _, ok := f.program(&Stream{Kind: File, Word: c.Program})
	if !ok {
		return
	}
	name, inner := interpreterOf(text.Text, ""), f.running(text)
	if lang := language(name); lang != "" {
		inner.derive(c, lang, text, false)
	} else if strings.HasSuffix(name, "sh") {
		inner.inside(c).newShell(name, f.prepend(c.Program, c.Args), func(shell *frame) { shell.runCode(text) })
	}
}
