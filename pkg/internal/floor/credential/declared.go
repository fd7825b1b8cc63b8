package credential

import (
	"strings"
	"sync"

	"github.com/guard/guard/internal/hosts"
	"github.com/guard/guard/pkg/internal/program"
)

var (
	allFiles    program.Files
	gatherFiles sync.Once
)

// DeclaredFiles returns the credential files of all programs and hosts together.
func DeclaredFiles() *program.Files {
	gatherFiles.Do(func() {
		all := append(make([]*program.Files, 0, 128), program.Any.Files)
		for p := range program.All() {
			if p.Files != nil {
				all = append(all, p.Files)
			}
		}
		for _, h := range hosts.All {
			all = append(all, &program.Files{Secret: strings.Join(h.AuthFiles, " "), MixedFolders: strings.Join(h.DataFolders, " ")})
		}
		join := func(field func(*program.Files) string) string {
			lists := make([]string, 0, len(all))
			for _, files := range all {
				if list := field(files); list != "" {
					lists = append(lists, list)
				}
			}
			return strings.Join(lists, " ")
		}
		allFiles = program.Files{
			Secret:       join(func(f *program.Files) string { return f.Secret }),
			Mixed:        join(func(f *program.Files) string { return f.Mixed }),
			Project:      join(func(f *program.Files) string { return f.Project }),
			Folders:      join(func(f *program.Files) string { return f.Folders }),
			MixedFolders: join(func(f *program.Files) string { return f.MixedFolders }),
		}
	})
	return &allFiles
}
