package redact

import (
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/argv"
	"github.com/guard/guard/pkg/internal/program"
	"github.com/guard/guard/pkg/internal/wordlist"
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
		"curl -sSu dev:«hunter2» https://example.com",
		"zip -rP «hunter2» app.zip app",
		"gh secret set NAME --body=«hunter2»",
		"kubectl exec mysql -- mysql -p«hunter2»",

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
		"mongodump -dshop backup; mongoimport -cshop a.json; mongosh -ushop app; sqlcmd -dAPP report; docker login -ushop example",
		"mysql -hprod app; mysqldump -hprod -uapp app; docker login -uapp example.com",
		"find /var/lib/mysql -type f",
		"mongodump -o/backup app",
		"mysql -P3306 app | cp -pr a b",
		"docker run --name mysql -p 3306:3306 -p3307:3307 mysql",
		"docker run --name mongo -p 27017:27017 mongo",
		`[["redis-cli", "ping"], ["ls", "-a", "src"]]`,
		`["redis-cli", "-a", "$REDIS_PASSWORD"], ["redis-cli", "-a", password, "ping"]`,
		`{"client": "mysql", "-port": 1}`,
	},
}

// declarationOf returns the declaration of a program, or of a subcommand that takes the same secret flags in any program.
func declarationOf(name string) *program.Program {
	if i := slices.IndexFunc(program.Subcommands, func(p program.Program) bool { return p.Names == name }); i >= 0 {
		return &program.Subcommands[i]
	}
	return program.Named(name)
}

// syntaxOf returns a program's declared syntax, with the flags that take a secret.
func syntaxOf(p *program.Program) argv.Syntax {
	syntax := argv.Of(p)
	for _, secret := range p.SecretFlags {
		if secret.Holds == program.Joined {
			syntax.Flags = program.Flags{Attached: secret.Flags, Also: new(syntax.Flags)}
		} else {
			syntax = syntax.With(secret.Flags)
		}
	}
	return syntax
}

// programKeywords returns the text by which the programs that have secret flags are found.
func programKeywords() (keywords []string) {
	for p := range program.All() {
		if p.SecretFlags == nil {
			continue
		}
		for name := range wordlist.All(p.Names) {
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
	end := start + skip(sc.after(start), 0, isSlug)
	if c := sc.at(end); isBlank(c) {
		sc.arguments(Span{start, end}, sc.shellWord)
	} else if c == '\'' || isBreak(c) {
		sc.arguments(Span{start, end}, sc.listWord)
	}
}

// quotedProgram reads the rest of a list when a double-quoted string in it names a program.
func (sc *scanner) quotedProgram(content Span) {
	if content.Start >= sc.commandEnd {
		sc.arguments(Span{content.End - len(tail(sc.slice(content), isSlug)), content.End}, sc.listWord)
	}
}

// arguments judges the arguments that follow a program's name. next returns the word after an offset.
//
// Each flag is parsed with only the word after it. The name may have been a container's, as in `kubectl exec mysql -- mysql -pSECRET`,
// so no earlier word may end the flags.
func (sc *scanner) arguments(name Span, next func(int) Span) {
	p := declarationOf(sc.slice(name))
	if p.SecretFlags == nil {
		return
	}
	syntax := syntaxOf(p)
	for word := next(name.End); word.Start < word.End; word = next(word.End) {
		if sc.commandEnd = word.End; p.Runs != nil && p.Runs.Dashes && sc.slice(word) == "--" {
			sc.commandEnd = word.Start
			return // the rest is another program's
		}
		if sc.at(word.Start) != '-' || !mayHoldFlag(sc.slice(word), p.SecretFlags) {
			continue
		}
		flag := sc.flagIn(word, next(word.End), syntax)
		i := slices.IndexFunc(p.SecretFlags, func(secret program.SecretFlag) bool { return wordlist.In(flag.Name, secret.Flags) })
		if i < 0 {
			continue
		}
		sc.secretArgument(p.SecretFlags[i].Holds, flag.Value.Span)
		if flag.At > 0 && sc.isRemoved(sc.lineAt(flag.Value.Start)) { // a diff's old argument, with the new one below it
			if added := next(flag.Value.End); sc.at(sc.lineAt(added.Start).Start) == '+' {
				sc.secretArgument(p.SecretFlags[i].Holds, added)
			}
		}
		if p.Runs != nil && p.Runs.Path == "" {
			return // as with sshpass, the rest is another program's
		}
	}
}

// mayHoldFlag reports whether the word has the letters of one of the flags. It spares most words the parser.
func mayHoldFlag(word string, secrets []program.SecretFlag) bool {
	for _, secret := range secrets {
		for flag := range wordlist.All(secret.Flags) {
			if strings.Contains(word, strings.TrimLeft(flag, "-")) {
				return true
			}
		}
	}
	return false
}

// flagIn returns the flag in a word that may have a secret for its value: the last of a cluster if it takes the following word, as in
// -sSu SECRET, or else the first. One in the middle may be part of an undeclared flag's value, as the p of -hprod is.
func (sc *scanner) flagIn(word, following Span, syntax argv.Syntax) (found argv.Flag[commandWord]) {
	for i, flag := range argv.Parse([]commandWord{{word, sc.slice(word)}, {following, sc.slice(following)}}, syntax).Flags {
		if flag.At == 0 && i == 0 || flag.Value.Span == following && (i == 0 || all(sc.slice(word)[1:], isAlnum)) {
			found = flag
		}
	}
	return found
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
		if strings.Contains(text, "=") && !isReference(clip(text, reach)) {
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
