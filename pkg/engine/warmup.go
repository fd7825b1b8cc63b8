package engine

import (
	"encoding/json"

	"github.com/guard/guard/pkg/hook"
	"github.com/guard/guard/pkg/internal/checkpoint"
	"github.com/guard/guard/pkg/internal/floor/credential"
	"github.com/guard/guard/pkg/internal/program"
)

// WarmUp does what the first answer of a new process would otherwise do on its way: it indexes the programs, and has
// encoding/json study the stored records, which takes longer than the transaction or a small checkpoint. It changes no answer.
// A process that answers one hook gains by running it in a goroutine while it reads the request.
func WarmUp() {
	program.Named("")
	credential.DeclaredFiles()
	for _, record := range []any{&session{}, &run{}, &day{}, &share{}, &hook.Reply{}} {
		_, _ = json.Marshal(record) // only the types matter
	}
	checkpoint.WarmUp()
}
