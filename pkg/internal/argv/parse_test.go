package argv

import (
	"fmt"
	"strings"
	"testing"

	"github.com/guard/guard/pkg/internal/program"
)

// spell shows the flags, then a bar, then the operands, with -- where the dashes were.
func spell(o Options[Text]) string {
	var words []string
	for _, flag := range o.Flags {
		switch {
		case flag.Key != "":
			words = append(words, fmt.Sprintf("%s[%s]=%s", flag.Name, flag.Key, flag.Value))
		case flag.HasValue:
			words = append(words, fmt.Sprintf("%s=%s", flag.Name, flag.Value))
		default:
			words = append(words, flag.Name)
		}
	}
	operands := Strings(o.Operands)
	if o.Dashes >= 0 {
		operands = append(append(operands[:o.Dashes:o.Dashes], "--"), operands[o.Dashes:]...)
	}
	return strings.TrimSpace(strings.Join(words, " ") + " | " + strings.Join(operands, " "))
}

func TestParse(t *testing.T) {
	flags := program.Flags{Values: "-o +o -f --output", Attached: "-i", Also: &program.Flags{Pairs: "--arg", Patterns: "-e"}}
	for _, c := range []struct {
		syntax     Syntax
		line, want string
	}{
		{Syntax{}, "-rv a --all - b", "-r -v --all | a - b"},
		{Syntax{}, "-vox -vo y --output z --output=w --other=u", "-v -o=x -v -o=y --output=z --output=w --other=u |"},
		{Syntax{}, "-e -v a -o", "-e=-v -o | a"},
		{Syntax{}, "a -- -v --", "| a -- -v --"},
		{Syntax{}, "-i a -i.bak", "-i -i=.bak | a"},
		{Syntax{}, "--arg k v a --arg k", "--arg[k]=v --arg | a k"},
		{Syntax{}, "--arg=k v a", "--arg[k]=v | a"},
		{Syntax{}, "+x a", "| +x a"},
		{Syntax{Until: 1}, "-v -o x ls -l -- a", "-v -o=x | ls -l -- a"},
		{Syntax{Until: 2}, "-v host -o x ls -l", "-v -o=x | host ls -l"},
		{Syntax{Last: "-f"}, "a -vf x -o y", "-v -f=x | a -o y"},
		{Syntax{OneDash: true}, "-rv -o x -out=y", "-rv -o=x -out=y |"},
		{Syntax{OldStyle: true}, "cfo a.tar out src -v", "-c -f=a.tar -o=out -v | src"},
		{Syntax{OldStyle: true}, "-cfo src", "-c -f=o | src"},
		{Syntax{Plus: true}, "-ou pipefail +xo posix a", "-o=pipefail -u +x +o=posix | a"},
		{Syntax{Abbreviated: "--output --recursive"}, "--rec --ou x --recurse", "--recursive --output=x --recurse |"},
	} {
		c.syntax.Flags = flags
		if got := spell(ParseTexts(strings.Fields(c.line), c.syntax)); got != c.want {
			t.Errorf("%s is read as %q, want %q", c.line, got, c.want)
		}
	}
}

func TestAFlagKnowsItsPlace(t *testing.T) {
	o := ParseTexts(strings.Fields("a -o x --mode b"), Syntax{}.With("-o"))
	if value, mode := o.Flags[0], o.Flags[1]; value.At != 2 || value.Next != 0 || mode.At != 3 || mode.Next != 2 {
		t.Errorf("got %+v", o.Flags)
	}
}

func TestLongClustersMakeFewFlags(t *testing.T) {
	cluster := "-" + strings.Repeat("abc", 1000)
	o := ParseTexts(append(strings.Fields(strings.Repeat(cluster+" ", 100)), "-f"), Syntax{})
	if len(o.Flags) > 2*maxCluster+100 || !o.Has("-f") {
		t.Errorf("%d flags, and -f: %v", len(o.Flags), o.Has("-f"))
	}
}

func TestTheDeclarationGivesTheSyntax(t *testing.T) {
	p := &program.Program{
		Global: "-C", Values: "-o", Reads: &program.Safe{Values: "-n"},
		Syntax: &program.Syntax{Pairs: "--set", Under: []program.Under{{Subcommands: "commit tag", Values: "-m"}}},
	}
	args := strings.Fields("-C a -o b -n c -m d --set e f")
	for want, syntax := range map[string]Syntax{
		"-C=a -o=b -n=c -m --set[e]=f | d": Of(p),
		"-C -o=b -n -m=d --set[e]=f | a c": After(p, "tag"),
		"-C -o=b -n -m --set[e]=f | a c d": After(p, "status"),
	} {
		if got := spell(ParseTexts(args, syntax)); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
