package redact

import (
	"path"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// A role is what a word's place on the line says about its text.
type role int

const (
	argument role = iota // may be data, or code for whatever receives it
	target               // a program or a redirect's file: no word before it makes it a secret
	script               // a shell will split it again, so its quotes protect nothing
	heredoc              // like script, but its own quotes and backslashes are text
	data                 // never run
	setting              // NAME=value for another process's environment
	secret               // the value of a secret's name
)

// roles returns the role of each word in file that is no plain argument.
func roles(file *syntax.File) map[*syntax.Word]role {
	found := map[*syntax.Word]role{}
	values := map[*syntax.Word]string{} // by the variable that they are given to
	run := map[string]bool{}            // variables that are expanded as code
	fedToShell := map[*syntax.CallExpr]bool{}
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.Assign:
			if node.Name != nil && node.Value != nil {
				values[node.Value] = node.Name.Value
			}
		case *syntax.ParamExp:
			if node.Param != nil && node.Exp != nil && node.Exp.Word != nil && givesDefault(node.Exp.Op) {
				values[node.Exp.Word] = node.Param.Value
			}
		case *syntax.Redirect:
			if node.Hdoc != nil {
				found[node.Hdoc] = heredoc
			} else if node.Op != syntax.WordHdoc {
				found[node.Word] = target
			}
		case *syntax.BinaryCmd:
			from, _ := node.X.Cmd.(*syntax.CallExpr)
			to, _ := node.Y.Cmd.(*syntax.CallExpr)
			if node.Op == syntax.Pipe && to != nil && slices.ContainsFunc(to.Args, isShell) {
				fedToShell[from] = true
			}
		case *syntax.CallExpr:
			resplit, previous := false, ""
			for i, word := range node.Args {
				found[word] = argumentRole(node.Args[:i], resplit)
				if (i == 0 || resplit) && (previous == "--" || !strings.HasPrefix(previous, "--")) {
					run[leadingVariable(word.Parts)] = true
				}
				resplit, previous = resplit || resplits(word) || fedToShell[node], word.Lit()
			}
		}
	}
	for word, name := range values {
		if run[name] {
			found[word] = script
		} else if SecretName(name) {
			found[word] = secret
		}
	}
	return found
}

// argumentRole returns the role of the word that follows the given ones.
func argumentRole(before []*syntax.Word, resplit bool) role {
	if len(before) == 0 {
		return target
	}
	switch name, previous := path.Base(before[0].Lit()), before[len(before)-1].Lit(); {
	case len(previous) > 1 && strings.HasSuffix(previous, "="): // env TOKEN= program
		return target
	case resplit:
		return script
	case wordList("curl wget http xh").has(name):
		return data
	case wordList("--env --build-arg --from-literal --set").has(previous), previous == "-e" && (name == "docker" || name == "podman"):
		return setting
	}
	return argument
}

func givesDefault(op syntax.ParExpOperator) bool {
	return op == syntax.DefaultUnset || op == syntax.DefaultUnsetOrNull ||
		op == syntax.AssignUnset || op == syntax.AssignUnsetOrNull
}

func isShell(word *syntax.Word) bool {
	return wordList("sh bash zsh dash ksh ash fish").has(path.Base(word.Lit()))
}

// resplits reports whether word names a program that hands its arguments to a shell.
func resplits(word *syntax.Word) bool {
	return isShell(word) || wordList("eval ssh su watch trap alias parallel").has(path.Base(word.Lit()))
}

// leadingVariable returns the name of the variable that parts start with, if any.
func leadingVariable(parts []syntax.WordPart) string {
	if len(parts) == 0 {
		return ""
	}
	switch first := parts[0].(type) {
	case *syntax.DblQuoted:
		return leadingVariable(first.Parts)
	case *syntax.ParamExp:
		if first.Param != nil {
			return first.Param.Value
		}
	}
	return ""
}
