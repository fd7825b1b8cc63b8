package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
)

// maxHops is how many machines away a command may be and still be Understood.
const maxHops = 2

// login moves the frame to another machine.
func (f *frame) login() {
	f.forget()
	f.remote, f.container = true, false
	f.moveTo(f.env.Home)
	if f.hops++; f.hops > maxHops {
		f.skip("a machine that is more than two hops away")
	}
}

// contain moves the frame into a container, with the -w and -e flags of o.
func (f *frame) contain(o Options) {
	f.forget()
	f.container = true
	f.moveTo("")
	if dir, ok := o.Value("-w --workdir"); ok {
		f.enter(dir)
	}
	for _, setting := range o.Values("-e --env") {
		f.setEnv([]Word{setting})
	}
}

func (f *frame) ssh(c *Command) {
	o := c.Leading()
	if len(o.Operands) == 0 {
		return
	}
	o = o.Resume(1, c.Syntax().Leading()) // flags may follow the host too
	words := o.Operands
	inner := f.before(c, words)
	var local []Word
	for _, option := range o.Values("-o") {
		if i := strings.IndexAny(option.Prefix(), "= "); i > 0 {
			code, _ := option.CutPrefix(option.Text[:i+1])
			switch strings.ToLower(option.Text[:i]) {
			case "proxycommand", "localcommand", "knownhostscommand":
				local = append(local, code)
			case "remotecommand":
				words = []Word{code}
			}
		}
	}
	if len(local) > 0 && len(words) == 0 {
		f.list(c)
	}
	for _, code := range local {
		inner.runShell(code)
	}
	if o.Has("-G -N -O -Q -V -W -s") {
		return
	}
	if inner.login(); o.Has("-n") {
		inner.fds[0] = &f.null
	}
	if len(words) == 0 {
		inner.runInput()
		return
	}
	inner.runShell(inner.joined(words))
}

func (f *frame) docker(c *Command) {
	o := c.Leading()
	elsewhere := o.Has("-H --host --context --connection --url")
	if o.Is("compose container") {
		o = (&Command{Name: "docker-compose", Args: o.From(1)}).Leading()
	}
	if !o.Is("exec run") {
		return
	}
	starts := o.Is("run")
	if o = argv.Parse(o.From(1), argv.Syntax{Until: 1}.With(c.Declared().Runs.Values)); len(o.Operands) == 0 || o.Has("--help") {
		return
	}
	words := trimFirst(o.From(1), "--")
	inner := f.before(c, words)
	inner.remote = f.remote || elsewhere
	inner.contain(o)
	if entrypoint, ok := o.Value("--entrypoint"); ok && entrypoint.Text != "" {
		words = f.prepend(entrypoint, words)
	} else if tool := imageTool(o.Operand(0)); starts && tool != "" && len(words) > 0 && !In(words[0].Text, tool+" sh bash") {
		words = f.prepend(Lit(tool), words)
	}
	if len(words) > 0 && !strings.HasPrefix(words[0].Text, "-") { // flags go to the image's own program
		inner.run(words)
	}
}

// imageTool returns the program that a well-known image starts, or "".
func imageTool(image string) string {
	name, _, _ := strings.Cut(path.Base(image), ":")
	if name = strings.TrimSuffix(name, "-cli"); program.Named(name).Is&program.Entrypoint != 0 {
		return name
	}
	return ""
}

func (f *frame) kubectl(c *Command) {
	o := c.Options()
	var words []Word
	switch {
	case o.Is("exec run debug rsh") && o.Dashes >= 0:
		words = o.From(o.Dashes)
	case o.Is("exec rsh") && len(o.Operands) > 2: // the old form, without "--"
		words = c.Args[slices.IndexFunc(c.Args, func(w Word) bool { return w.Text == o.Operand(2) }):]
	}
	if len(words) > 0 && !strings.HasPrefix(words[0].Text, "-") {
		inner := f.before(c, words)
		inner.contain(Options{})
		inner.run(words)
	}
}
