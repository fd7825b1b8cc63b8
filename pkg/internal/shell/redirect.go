package shell

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// stream returns what a descriptor is connected to.
func (f *frame) stream(fd int) *Stream {
	if fd < 0 || fd >= len(f.fds) {
		return &f.terminal
	}
	if f.fds[fd] != nil {
		return f.fds[fd]
	}
	if opened := f.get(keyFD + "0123456789"[fd:fd+1]).stream; opened != nil {
		return opened
	}
	return &f.terminal
}

// connected returns a copy of the frame in which a descriptor is connected to the stream.
func (f *frame) connected(fd int, s *Stream) *frame {
	inner := *f
	inner.fds[fd] = s
	return &inner
}

// keepRedirects is exec without a command: the shell keeps its descriptors.
func (f *frame) keepRedirects() {
	for fd, stream := range f.fds {
		if stream != nil && stream.Kind != Pipe && stream.Kind != Capture {
			f.set(keyFD+strconv.Itoa(fd), value{stream: stream})
		}
	}
}

// redirect applies a statement's redirections to the frame.
func (f *frame) redirect(stmt *syntax.Stmt) {
	nodes := stmt.Redirs
	if len(nodes) == 0 {
		return
	}
	var standard [2][]*Stream // all that standard input and output are connected to
	for fd, piped := range []*syntax.Stmt{f.pipedIn, f.pipedOut} {
		if piped == stmt {
			standard[fd] = append(standard[fd], f.fds[fd])
		}
	}
	f.spend(len(nodes) * 3 * wordCost)
	redirects := make([]Redirect, 0, len(nodes))
	for _, node := range nodes {
		r, both := f.redirection(node)
		stream := f.open(r)
		if r.FD >= 0 && r.FD < len(f.fds) {
			f.fds[r.FD] = stream
		}
		if both {
			f.fds[2] = stream
		}
		if r.FD == 0 || r.FD == 1 {
			standard[r.FD] = append(standard[r.FD], stream)
		}
		redirects = append(redirects, r)
	}
	f.multio(0, standard[0])
	f.multio(1, standard[1])
	f.redirects = extend(f.analysis, f.redirects, redirects...)
}

// redirection also reports whether standard error goes the same way.
func (f *frame) redirection(node *syntax.Redirect) (r Redirect, both bool) {
	op := node.Op.String()
	r, both = Redirect{FD: 1, Remote: f.remote || f.container, listed: new(bool)}, op[0] == '&'
	if op[0] == '<' {
		r.FD = 0
	}
	switch {
	case op == "<<", op == "<<-":
		r.Kind, r.Target = RedirectHeredoc, f.heredoc(node)
	case op == "<<<":
		r.Kind, r.Target = RedirectHereString, f.word(node.Word)
	case op == "<":
		r.Kind, r.Target = RedirectRead, f.target(node)
	case op == "<&", op == ">&":
		r.Kind, r.Target = RedirectCopy, f.target(node)
	case op == "<>", strings.Contains(op, ">>"):
		r.Kind, r.Target = RedirectAppend, f.target(node)
	default:
		r.Kind, r.Target = RedirectWrite, f.target(node)
	}
	if op == ">&" && r.Target.Text != "-" && !isNumber(Lit(strings.TrimSuffix(r.Target.Text, "-"))) { // >&file is &>file
		r.Kind, both = RedirectWrite, true
	}
	if node.N != nil {
		var err error
		if r.FD, err = strconv.Atoi(node.N.Value); err != nil {
			r.FD = -1
			name := strings.Trim(node.N.Value, "{}")
			f.setNamed(Lit(name), scalar(number("$"+name)))
		}
	}
	return r, both
}

// target expands the file or the descriptor that a redirection names.
func (f *frame) target(node *syntax.Redirect) Word {
	dir, targets := f.dir(), f.fields([]*syntax.Word{node.Word})
	target := Join(targets, " ")
	if len(targets) > 1 && f.asZsh() { // zsh opens each, and bash none
		target = pick(f, targets, "each of a command's many redirects")
	}
	if strings.HasPrefix(target.Text, "!") { // zsh's >! overwrites the next word
		f.asZsh()
	}
	target.opened = &dir
	return target
}

func (f *frame) open(r Redirect) *Stream {
	target := r.Target
	switch {
	case r.Kind == RedirectHeredoc:
		return &Stream{Kind: Heredoc, Word: target}
	case r.Kind == RedirectHereString:
		return &Stream{Kind: HereString, Word: target}
	case target.Text == "/dev/null", r.Kind == RedirectCopy && target.Text == "-":
		return &f.null
	case r.Kind == RedirectCopy:
		target = Lit("/dev/fd/" + strings.TrimSuffix(target.Text, "-"))
	}
	return f.file(target)
}

// file returns the stream that a path names.
func (f *frame) file(name Word) *Stream {
	if len(name.Parts) == 1 && name.Parts[0].Kind == Process {
		return name.Parts[0].From
	}
	if fd := slices.Index([]string{"/dev/stdin", "/dev/stdout", "/dev/stderr"}, name.Text); fd >= 0 {
		return f.stream(fd)
	}
	if digits, ok := strings.CutPrefix(name.Text, "/dev/fd/"); ok || name.Text == "/dev/tty" {
		fd, err := strconv.Atoi(digits)
		if err != nil {
			return &f.terminal
		}
		return f.stream(fd)
	}
	return &Stream{Kind: File, Word: name}
}

func (f *frame) heredoc(node *syntax.Redirect) Word {
	if node.Hdoc == nil {
		return Lit("")
	}
	delimiter := node.Word.Lit()
	raw := delimiter == "" || strings.Contains(delimiter, `\`)
	e := expansion{frame: f}
	for i, part := range node.Hdoc.Parts {
		lit, ok := part.(*syntax.Lit)
		if !ok {
			e.part(part, true)
			continue
		}
		text := lit.Value
		if node.Op == syntax.DashHdoc {
			text = withoutIndent(text, i == 0)
		}
		if !raw {
			text = unbackslash(text, "$`\\")
		}
		e.text(text, true)
	}
	return e.b.take()
}

// withoutIndent removes the tabs at the start of each line.
func withoutIndent(text string, startsLine bool) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		if startsLine {
			line = strings.TrimLeft(line, "\t")
		}
		b.WriteString(line)
		startsLine = true
	}
	return b.String()
}

// IsStreamDevice reports whether writing to the path stores nothing:
// /dev/null, the terminal, or a descriptor that is already open.
func IsStreamDevice(file string) bool {
	return In(file, "/dev/null /dev/zero /dev/stdout /dev/stderr /dev/tty") || path.Dir(file) == "/dev/fd"
}
