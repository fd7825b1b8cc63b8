package shell

import (
	"path"
	"slices"
	"strings"

	"github.com/guard/guard/pkg/internal/program"
)

// sqlInclude is a file of SQL that a client is told to run.
type sqlInclude struct {
	// file is empty if its path is not known.
	file string
	// place puts the file's text where c names it, so that a transaction around it still counts.
	place func(c *Command, sql string)
}

// sqlIncludes returns the files that c runs, if it is a database client. from is the file that c's own SQL came from, if any.
func sqlIncludes(c *Command, from string) []sqlInclude {
	if !c.Is(program.SQLClient | program.SQLSubcommand) {
		return nil
	}
	s := sqlSearch{client: c, from: from}
	s.inArguments()
	s.inFlags()
	s.inInput()
	return s.found
}

// sqlSearch collects the files that one call of a client names.
type sqlSearch struct {
	client *Command
	from   string
	found  []sqlInclude
}

// add notes a file that is named by the command at, which is the client or one that feeds it.
func (s *sqlSearch) add(at *Command, name Word, place func(c *Command, sql string)) {
	file, known := at.Path(name)
	if !known || name.Glob {
		file = ""
	}
	s.found = append(s.found, sqlInclude{file, place})
}

// inText finds the client's own commands for running a file: \i, \ir, source and .read. set replaces the text in a command.
func (s *sqlSearch) inText(text string, set func(c *Command, sql string)) {
	for line := range strings.FieldsFuncSeq(text, func(r rune) bool { return r == '\n' || r == ';' }) {
		verb, name, _ := strings.Cut(strings.TrimSpace(line), " ")
		if name = strings.Trim(name, `'" `); name == "" || !s.client.Local() ||
			!In(strings.ToLower(verb), `\i \ir \include \. source .read :r`) {
			continue
		}
		if verb == `\ir` && s.from != "" && !path.IsAbs(name) {
			name = path.Join(path.Dir(s.from), name)
		}
		s.add(s.client, Lit(name), func(c *Command, sql string) { set(c, strings.Replace(text, line, "\n"+sql+"\n", 1)) })
	}
}

func (s *sqlSearch) inArguments() {
	for i, arg := range s.client.Args {
		s.inText(arg.Text, func(c *Command, sql string) { c.Args[i] = Lit(sql) })
		if source, name := arg.contentOf(); source != nil && arg.Parts[0].Kind != Process {
			s.add(source, name, asArgument(i))
		}
	}
}

// asArgument places SQL in the i'th argument. It gets a new line first, so that a leading comment is not taken for a flag.
func asArgument(i int) func(*Command, string) {
	return func(c *Command, sql string) { c.Args[i] = Lit("\n" + sql) }
}

func (s *sqlSearch) inFlags() {
	c := s.client
	for _, flag := range c.Options().Flags {
		// To most clients -f and -i may mean something else, so the name must say that it is SQL.
		isSQL := In(flag.Name, "-f --file") && In(c.Name, "psql cqlsh") || flag.Name == "--file" && flag.HasValue
		if flag.Next > 0 {
			flag.Value, flag.At = c.Args[flag.At+1], flag.At+1
		}
		if (isSQL || In(strings.ToLower(path.Ext(flag.Value.Text)), ".sql .cql")) && In(flag.Name, sqlFileFlags) && c.Local() &&
			flag.Value.Text != "" && flag.Value.Text != "-" && !strings.Contains(flag.Value.Text, "\n") {
			s.add(c, flag.Value, asArgument(flag.At))
		}
	}
}

func (s *sqlSearch) inInput() {
	if source, name := s.client.inputFile(); source != nil {
		s.add(source, name, asInput)
	} else if text, ok := s.client.Input.Text(); ok {
		s.inText(text.Text, asInput)
	} else if writers := s.client.Input.Writers; len(writers) <= maxWriters {
		// As in (echo BEGIN; cat a.sql b.sql) | psql. Each file is judged between the texts that are printed around it.
		for i, writer := range writers {
			place := func(c *Command, sql string) { asInput(c, printedBy(writers[:i])+sql+"\n"+printedBy(writers[i+1:])) }
			if source, name := writer.inputFile(); source != nil && In(writer.Name, "cat pv envsubst") {
				s.add(source, name, place)
			} else if In(writer.Name, "cat pv") && writer.Local() {
				for _, name := range writer.Options().Operands {
					s.add(writer, name, place)
				}
			}
		}
	}
}

func asInput(c *Command, sql string) { c.Input = &Stream{Kind: Heredoc, Word: Lit(sql)} }

// maxWriters is how many commands may feed a client's input, for their files to be followed.
const maxWriters = 64

// sqlFileFlags may have a file of SQL as their value.
const sqlFileFlags = "-f --file -i --input-file -init --queries-file"

// printedBy returns what those of the commands print that are echo or printf.
func printedBy(commands []*Command) string {
	var text strings.Builder
	for _, c := range commands {
		printed, _ := c.printed()
		text.WriteString(printed.Text)
	}
	return text.String()
}

// followSQL lists c once more for each file that it runs, as if that file's text had been typed in its place.
func (f *frame) followSQL(c *Command, from string, seen map[string]bool) {
	for _, include := range sqlIncludes(c, from) {
		if seen[include.file] {
			continue
		}
		seen[include.file] = true
		f.into(c, func() {
			if include.file == "" {
				f.doubt("the path of a file of SQL is not known")
				return
			}
			origin := f.readOrigin(c, include.file)
			if origin == nil {
				return
			}
			if inner := f.within(origin); inner != nil {
				run := *c
				run.Args, run.Origin, run.Line, run.Gap, run.listed = slices.Clone(c.Args), origin, 0, "", false
				include.place(&run, origin.Text)
				f.spend(4 * (len(run.String()) + len(run.Input.Word.Text)))
				inner.list(&run)
				inner.followSQL(&run, include.file, seen)
			}
		})
	}
}
