package readonly

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/shell"
)

// isConnectionString reports whether the word is a variable such as "$DATABASE_URL", given to the client that it is meant for.
func isConnectionString(command *shell.Command, w shell.Word) bool {
	if command.TypedName() != "psql" || len(w.Parts) != 1 || w.Parts[0].Kind != shell.Variable {
		return false
	}
	name := w.Parts[0].Name
	return matchesAny("*DATABASE_URL *DB_URL *POSTGRES_URL *PG_URL *DSN", name) && strings.Trim(w.Text, "${}") == name &&
		// Anywhere else it could be a query, which an error would print.
		(command.Args[0].Text == w.Text || len(command.Args) > 1 && command.Args[0].Text == "-d" && command.Args[1].Text == w.Text) &&
		!slices.ContainsFunc(command.Args[min(2, len(command.Args)):], func(other shell.Word) bool { return other.Text == w.Text })
}

// mongoCalls are the shell's methods and constructors that change nothing.
const mongoCalls = `find findOne count countDocuments estimatedDocumentCount distinct sort limit skip pretty toArray explain
	getIndexes stats getCollection getCollectionNames getSiblingDB getName version serverStatus status printjson ObjectId ISODate`

var errMongoSyntax = errors.New("has a script that guard cannot follow")

// vetMongo accepts JavaScript that has nothing but names, literals and calls of mongoCalls.
func vetMongo(c *call) error {
	if len(c.operands) == 1 && (!c.operands[0].known || strings.HasSuffix(c.operands[0].text, "js")) {
		return errUnknownProgram
	}
	for _, script := range c.values("--eval") {
		if !script.known || strings.Contains(script.text, `\`) {
			return errMongoSyntax
		}
		if listed("show", leadingName(script.text)) && strings.Trim(script.text, nameBytes+" ") == "" {
			continue
		}
		if err := mongoScript(script.text); err != nil {
			return err
		}
	}
	return nil
}

func mongoScript(s string) error {
	previous, literals := "", 0
	for s != "" {
		token := nextToken(s, `'"`, " .,:;$-(){}[]")
		if token == "" || strings.HasPrefix(s, "--") {
			return errMongoSyntax
		}
		switch s = s[len(token):]; {
		case token == " ":
			continue
		// An object or a list may hold only data, since a function in it could be called under a harmless name.
		case literals > 0 && opensWith(token, letters) && !listed("true false null", token) && !opensWith(strings.TrimLeft(s, " "), ":("):
			return errMongoSyntax
		case token == "(" && !listed(mongoCalls, previous):
			return fmt.Errorf("calls %.80q in its script, which may have an effect", previous)
		case listed("process require global globalThis this system delete where function accumulator", strings.Trim(token, `'"$`)):
			return fmt.Errorf("has %.80q in its script", token)
		case token == "{", token == "[":
			literals++
		case token == "}", token == "]":
			literals--
		}
		previous = token
	}
	return nil
}

// vetRemotes refuses a remote that is described on the spot, since its options can name a program.
func vetRemotes(c *call) error {
	return refuseAny(c.operands, namesProgram, func(a arg) bool { return !a.known || matchesAny(":* *,*", a.text) })
}

// vetRepository refuses the kinds of repository that are reached through another program.
func vetRepository(c *call) error {
	return refuseAny(c.values("-r --repo"), namesProgram, func(a arg) bool { return !a.known || matchesAny("rclone:* sftp:*", a.text) })
}

const redisReads = `ping info dbsize time role lastsave keys scan type ttl pttl exists get mget strlen getrange hget hmget hgetall
	hkeys hvals hlen hexists hscan llen lrange lindex scard smembers sismember sscan zcard zcount zrange zrevrange zrangebyscore
	zscore zrank zscan xlen xrange xrevrange xinfo xpending client|list client|info cluster|info cluster|nodes memory|usage
	memory|stats slowlog|get slowlog|len`

func vetRedis(c *call) error {
	if len(c.operands) == 0 && c.has("--scan --bigkeys") {
		return nil
	}
	command := ""
	for _, word := range c.operands[:min(2, len(c.operands))] {
		if command += strings.ToLower(word.text); word.known && listed(redisReads, command) {
			return nil
		}
		command += "|"
	}
	return errors.New("is not given a command that is known to only read")
}
