package codex

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// shellPatch recognises "[cd DIR &&] apply_patch <<EOF", which Codex does not hand
// to a shell: it applies the patch itself and reports it a second time. Both
// reports must be one edit. A line with which a shell could do anything more
// stays a shell command.
func shellPatch(command string) (patch, dir string, ok bool) {
	if !strings.Contains(command, "apply_patch") {
		return "", "", false
	}
	file, err := syntax.NewParser().Parse(strings.NewReader(command), "")
	if err != nil || len(file.Stmts) != 1 || !inert(file) {
		return "", "", false
	}
	stmt := file.Stmts[0]
	if and, isPair := stmt.Cmd.(*syntax.BinaryCmd); isPair && and.Op == syntax.AndStmt {
		cd := words(and.X, command)
		if len(cd) != 2 || cd[0] != "cd" || len(and.X.Redirs) > 0 || strings.ContainsAny(cd[1], `$~\`) {
			return "", "", false
		}
		stmt, dir = and.Y, strings.Trim(cd[1], `'"`)
	}
	if call := words(stmt, command); len(call) != 1 || call[0] != "apply_patch" || len(stmt.Redirs) != 1 {
		return "", "", false
	}
	heredoc := stmt.Redirs[0].Hdoc
	if heredoc == nil {
		return "", "", false
	}
	// Codex takes the body as written, whether or not the delimiter is quoted.
	const end = "*** End Patch"
	body := command[heredoc.Pos().Offset():]
	at := strings.LastIndex(body, end)
	if at < 0 {
		return "", "", false
	}
	return body[:at+len(end)], dir, true
}

// words returns a simple command's words as they were written.
func words(stmt *syntax.Stmt, source string) []string {
	call, ok := stmt.Cmd.(*syntax.CallExpr)
	if !ok {
		return nil
	}
	var written []string
	for _, word := range call.Args {
		written = append(written, source[word.Pos().Offset():word.End().Offset()])
	}
	return written
}

// inert reports whether no word or assignment of a line has an effect of its own.
func inert(file *syntax.File) bool {
	ok := true
	syntax.Walk(file, func(node syntax.Node) bool {
		switch node := node.(type) {
		case *syntax.CmdSubst, *syntax.ProcSubst, *syntax.ArithmExp, *syntax.Assign:
			ok = false
		case *syntax.ParamExp:
			ok = ok && node.Index == nil && node.Slice == nil && node.Exp == nil && !node.Excl
		}
		return ok
	})
	return ok
}
