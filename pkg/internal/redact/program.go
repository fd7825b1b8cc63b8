package redact

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/shell"
)

var programFlag = rule{
	id:       "program",
	keywords: []string{" login ", `login"`, "secret set "}, // and programKeywords
	match:    matchProgram,
	hits: []string{
		"curl -sS -u dev:«hunter2» https://example.com",
		"curl https://example.com \\\n  --user 'dev:«two words»'",
		"curl -b 'sid=«abc123»' https://example.com",
		"root 812 mysqldump -u root -p«hunter2» app",
		`mysql -p"«hunter2»" app`,
		"sshpass -p «hunter2» ssh -p 2222 build",
		"docker login -u dev -p «hunter2» example.com && docker run -p 80:80 app",
		"redis-cli -h cache -a «hunter2» ping",
		"openssl rsa -passin pass:«hunter2» -in key.pem",

		// Arguments as a list.
		"\"Test\": [\n  \"CMD\",\n  \"redis-cli\",\n  \"-a\",\n  \"«hunter2»\",\n  \"ping\"\n]",
		"7:  \"/usr/bin/mysqladmin\",\n8-  \"-p«a\\\"b»\",\n9-  \"ping\"",
		`["curl", "-u", "dev:«hunter2»", "-b", "sid=«abc123»"], ["docker","login","-p","«hunter2»"]`,
		"a.json-  \"redis-cli\",\na.json:  \"-a\",\na.json-  \"«hunter2»\"",
		"   \"redis-cli\",\n   \"-a\",\n-  \"«old1»\"\n+  \"«new2»\"\n ]",
		`run(['sshpass', '-p', '«hunter2»', 'ssh', '-p', '2222'])`,
		"test:\n  - redis-cli\n  - \"-a\"\n  - «hunter2»\n  - ping",
	},
	misses: []string{
		`curl -u "$USER:$PASSWORD" -u dev https://example.com`,
		"mysql -u root -p app",
		"mysql -P3306 app | cp -pr a b",
		"docker run --name mysql -p 3306:3306 -p3307:3307 mysql",
		"docker run --name mongo -p 27017:27017 mongo",
		`[["redis-cli", "ping"], ["ls", "-a", "src"]]`,
		`["redis-cli", "-a", "$REDIS_PASSWORD"], ["redis-cli", "-a", password, "ping"]`,
		`{"client": "mysql", "-port": 1}`,
	},
}

var sqlPassword = rule{
	id:       "sql",
	keywords: []string{"identified "},
	match: func(sc *scanner, keyword Span) {
		clause := sc.after(keyword.End)
		if quote := strings.IndexAny(clause, "'\"\n"); quote >= 0 && isQuote(clause[quote]) && hasSuffixFold(clause[:quote], "by ") &&
			(quote == len("by ") && (isUpper(clause[0]) || strings.Contains(sc.before(keyword.Start), "user ")) ||
				hasPrefixFold(clause, "with ")) {
			sc.quoted(field{grade: password}, keyword.End+quote)
		}
	},
	hits: []string{
		"CREATE USER 'app'@'%' IDENTIFIED BY '«hunter2»';",
		"alter user app identified with caching_sha2_password by '«hunter2»';",
		"ALTER ROLE app WITH PASSWORD '«it''s2»';",
	},
	misses: []string{"a node is identified by 'id'", "CREATE USER app IDENTIFIED BY '${DB_PASSWORD}';"},
}

// secretFlags returns the flags of a program or subcommand whose own names don't say that they take a secret.
func secretFlags(name string) []program.SecretFlag {
	for i := range program.Subcommands {
		if program.Subcommands[i].Names == name {
			return program.Subcommands[i].SecretFlags
		}
	}
	return program.Named(name).SecretFlags
}

// programKeywords returns the text by which the programs that have secret flags are found.
func programKeywords() (keywords []string) {
	for p := range program.All() {
		if p.SecretFlags == nil {
			continue
		}
		for name := range strings.FieldsSeq(p.Names) {
			switch {
			case len(name) <= len("zip"): // so short a name is part of too many words
				keywords = append(keywords, name+" ", name+`"`)
			case !slices.ContainsFunc(keywords, func(keyword string) bool { return strings.HasPrefix(name, keyword) }):
				keywords = append(keywords, name)
			}
		}
	}
	return keywords
}

// matchProgram reads the arguments of the program that a keyword names.
func matchProgram(sc *scanner, keyword Span) {
	start := skip(sc.text, keyword.Start, isBlank)
	if start < sc.commandEnd {
		return
	}
	start -= len(tail(sc.before(start), isSlug))
	name := sc.after(start)
	name = name[:skip(name, 0, isSlug)]
	switch end := start + len(name); {
	case secretFlags(name) == nil:
	case isBlank(sc.at(end)):
		sc.arguments(name, end, sc.shellWord)
	case sc.at(end) == '\'' || isBreak(sc.at(end)):
		sc.arguments(name, end, sc.listWord)
	}
}

// quotedProgram reads the rest of a list when a double-quoted string in it names a program.
func (sc *scanner) quotedProgram(content Span) {
	if name := tail(sc.slice(content), isSlug); content.Start >= sc.commandEnd && secretFlags(name) != nil {
		sc.arguments(name, content.End, sc.listWord)
	}
}

// arguments judges a program's arguments. next returns the one after an offset.
func (sc *scanner) arguments(name string, at int, next func(int) Span) {
	for word := next(at); word.Start < word.End; word = next(word.End) {
		sc.commandEnd = word.End
		if sc.at(word.Start) == '-' && sc.flagArgument(name, word, next) && program.Named(name).Runs != nil {
			return // the rest is another program's
		}
	}
}

// flagArgument judges the argument of a flag, and reports whether the flag takes a secret.
func (sc *scanner) flagArgument(name string, word Span, next func(int) Span) bool {
	flag := sc.slice(word)
	for _, entry := range secretFlags(name) {
		var argument Span
		switch {
		case shell.In(flag, entry.Flags) && entry.Holds != program.Joined:
			argument = next(word.End)
			if sc.isRemoved(sc.lineAt(argument.Start)) { // a diff's old argument, with the new one below it
				if added := next(argument.End); sc.at(sc.lineAt(added.Start).Start) == '+' {
					sc.secretArgument(entry.Holds, added)
				}
			}
		case len(flag) > 2 && shell.In(flag[:2], entry.Flags):
			argument = Span{word.Start + 2, word.End}
		default:
			continue
		}
		sc.secretArgument(entry.Holds, argument)
		return true
	}
	return false
}

// secretArgument judges the argument of a flag that takes a secret.
func (sc *scanner) secretArgument(form program.Holding, argument Span) {
	if c := sc.at(argument.Start); isQuote(c) && argument.End-argument.Start > 1 && sc.at(argument.End-1) == c {
		argument = Span{argument.Start + 1, argument.End - 1}
	}
	text := sc.slice(argument)
	ports := strings.Contains(text, ":") && strings.Trim(text, "0123456789:.") == ""
	switch {
	case form == program.Cookies && strings.Contains(text, `\`): // a part of it might split an escape
		if strings.Contains(text, "=") && !isReference(text[:min(len(text), reach)]) {
			sc.add(argument)
		}
	case form == program.Cookies:
		resume := sc.resume
		sc.cookies(argument, false)
		sc.resume = resume
	case form == program.AfterColon, form == program.AfterPass:
		if form == program.AfterColon || strings.HasPrefix(text, "pass:") {
			sc.accountPassword(argument)
		}
	case !ports && !strings.HasPrefix(text, "-") && isSecret(text, password):
		sc.add(argument)
	}
}

// shellWord returns the next word of a command, which is empty at the command's end.
func (sc *scanner) shellWord(at int) Span {
	at = skip(sc.text, at, isBlank)
	for sc.at(at) == '\\' && isSpace(sc.at(at+1)) {
		at = skip(sc.text, at+1, isSpace)
	}
	end := at
	for isVisible(sc.at(end)) && !isOneOf(sc.text[end], ";&|<>()`") {
		if c := sc.text[end]; isQuote(c) {
			closing := closingQuote(sc.text, end+1, c)
			if sc.at(closing) != c {
				break
			}
			end = closing
		}
		end++
	}
	return Span{at, end}
}

// listWord returns the text of the element that follows the one whose text ends at
// the given offset, in a list of strings or a YAML sequence. It is empty at the list's end.
func (sc *scanner) listWord(at int) Span {
	none := Span{at, at}
	if isQuote(sc.at(at)) {
		at++
	}
	comma := sc.at(at) == ','
	if comma {
		at++
	}
	if at = skip(sc.text, at, isBlank); isBreak(sc.at(at)) {
		line, found := sc.lineAfter(Span{at, at})
		if !found {
			return none
		}
		item, isItem := strings.CutPrefix(sc.text[sc.firstOn(line):line.End], "- ")
		if isItem == comma && !sc.isRemoved(sc.lineAt(at-1)) {
			return none
		}
		if at = line.End - len(item); isItem && !isQuote(sc.at(at)) {
			return Span{at, at + lineValueSize(item)}
		}
	} else if !comma {
		return none
	}
	quote := sc.at(at)
	if !isQuote(quote) {
		return none
	}
	end := closingQuote(sc.text, at+1, quote)
	if sc.at(end) != quote || sc.at(skip(sc.text, end+1, isBlank)) == ':' {
		return none
	}
	return Span{at + 1, end}
}
