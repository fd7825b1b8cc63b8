package destroy

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/disk"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

// containerLoss judges a container's own files. Its image can be run again, so
// only the places where volumes are usually mounted count.
func (p *pass) containerLoss(t target, file string) loss {
	tree := withoutWildTail(file)
	fresh := slices.ContainsFunc(t.at.Wrappers, func(w *shell.Command) bool { return p.mountsOf(w).fresh })
	switch {
	case fresh, t.reach == oneFile && tree == file && !shell.Matches(file, dataFiles),
		t.onlyLogs, isRegenerable(tree), underAny(file, "/", systemDownloads):
		return noLoss
	case shell.In(tree, osDirs):
		return lossOfSystem
	case underAny(file, "/", dataDirs), shell.Matches(tree, dataFiles),
		shell.Matches(tree, "*/data */storage */media */pgdata /var/www /var/www/html"):
		return lossOutside
	}
	return noLoss
}

// mounts is what a command that starts a container mounts in it.
type mounts struct {
	volumes []shell.Word
	// fresh says that the container is new and has no volumes.
	fresh bool
}

// MaxVolumes bounds the volumes of one container that are looked at.
const MaxVolumes = 64

// mountsOf reads a wrapper's words once, however many paths are deleted under it.
func (p *pass) mountsOf(wrapper *shell.Command) mounts {
	m, done := p.mounts[wrapper]
	if done {
		return m
	}
	m.fresh = wrapper.Does(program.Harm{Only: "docker podman", Path: "run", Without: "-v --volume --mount --volumes-from"})
	if m.volumes = argv.Parse(wrapper.Args, argv.Syntax{}.With("-v --volume")).Values("-v --volume"); len(m.volumes) > MaxVolumes {
		p.Skip("all the volumes of a container")
		m.volumes = m.volumes[:MaxVolumes]
	}
	p.mounts[wrapper] = m
	return m
}

// hostPath returns the local path that a container's path is bound to, if any.
func (p *pass) hostPath(c *shell.Command, file string) (string, bool) {
	for _, wrapper := range c.Wrappers {
		if wrapper.Like() != "docker" || c.Remote {
			continue
		}
		for _, volume := range p.mountsOf(wrapper).volumes {
			source, rest, _ := strings.Cut(volume.Text, ":")
			mount, _, _ := strings.Cut(rest, ":")
			if mount = path.Clean(mount); !volume.Known || !disk.Within(file, mount) {
				continue
			}
			if !shell.Matches(source, "/* .*") {
				source = "/var/lib/docker/volumes/" + source
			}
			return wrapper.Path(shell.Lit(source + "/" + strings.TrimPrefix(file, mount)))
		}
	}
	return "", false
}
