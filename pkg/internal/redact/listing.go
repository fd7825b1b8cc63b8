package redact

import "strings"

// commonPrograms are those that an assignment often stands before.
const commonPrograms wordList = "sh bash zsh env exec sudo time timeout nohup xargs echo printf rm cp mv ls cd source eval ssh scp " +
	"rsync sshpass curl wget git gh make just task npm npx pnpm yarn bun deno node python pip uv poetry pytest tox flask uvicorn " +
	"gunicorn celery alembic ruby bundle rails rake go cargo java mvn gradle dotnet php composer mix docker podman kubectl helm " +
	"terraform ansible vault aws gcloud az psql pg_dump pg_restore pg_isready pgcli createdb dropdb mysql mysqldump mysqladmin " +
	"mariadb mongo mongosh mongodump sqlcmd flyway liquibase prisma migrate restic borg gpg openssl"

// shellSyntax is what a command's words often hold, and a passphrase's seldom.
const shellSyntax = "=/$|;&<>\\\"'"

// inListing reports whether NAME=a few words is one variable, as env prints it,
// rather than an assignment before a command.
func (sc *scanner) inListing(b bare) bool {
	value := b.rest[:lineValueSize(b.rest)]
	first := head(value, isVisible)
	words := value[len(first):]
	line := sc.lineAt(b.Start)
	if b.grade < certain || words == "" || strings.Contains(first, ";") || b.flag && (b.indent > 0 || !sc.isRemoved(line)) {
		return false
	}
	next := head(strings.TrimLeft(words, blanks), func(c byte) bool { return isVisible(c) && !isOneOf(c, shellSyntax) })
	unrunnable := isAlnum(byteAt(next, 0)) && strings.ContainsAny(next, "#!@%^*")
	if !unrunnable && (strings.Contains(words, " -") || strings.ContainsAny(words, shellSyntax)) {
		return false
	}
	common := commonPrograms.has(strings.TrimRight(next, "0123456789"))
	amongOthers := sc.listed && !common || sc.assigns(sc.lineBefore(line)) || sc.assigns(sc.lineAfter(line))
	if b.grade == password && isSecret(value, password) && (amongOthers || !isVariable(b.name) || hasSuffixFold(b.name, "passphrase")) {
		return true
	}
	beforeCommand := common || isFileName(next) || strings.HasSuffix(sc.before(b.Start), "export ")
	return isVariable(b.name) && !beforeCommand && (amongOthers || b.grade == password)
}

// assigns reports whether a line starts with NAME=.
func (sc *scanner) assigns(line Span) bool {
	content, _ := sc.content(line)
	text := sc.slice(content)
	return byteAt(text, skip(text, 0, isName)) == '='
}

// isFileName reports whether word is spelled like a program's file, as run.sh and db-migrate are.
func isFileName(word string) bool {
	return all(word, isName) && strings.ContainsAny(strings.Trim(word, "._-"), "._-")
}
