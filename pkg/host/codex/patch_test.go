package codex

import (
	"strings"
	"testing"
)

const patchBody = "*** Begin Patch\n*** Add File: a.sh\n+echo $HOME ${PWD}\n*** End Patch"

func TestAPatchSentThroughTheShell(t *testing.T) {
	for command, wantDir := range map[string]string{
		"apply_patch <<'EOF'\nBODY\nEOF":               "",
		"apply_patch <<EOF\nBODY\nEOF\n":               "",
		"cd src && apply_patch <<\"P\"\nBODY\nP":       "src",
		"cd '/my app' && apply_patch <<EOF\nBODY\nEOF": "/my app",
	} {
		patch, dir, ok := shellPatch(strings.Replace(command, "BODY", patchBody, 1))
		if !ok || patch != patchBody || dir != wantDir {
			t.Errorf("%q: got %q in %q, %v", command, patch, dir, ok)
		}
	}
	quoted := strings.Replace(patchBody, "$HOME", "$(date) `date`", 1)
	if patch, _, _ := shellPatch("apply_patch <<'EOF'\n" + quoted + "\nEOF"); patch != quoted {
		t.Errorf("a quoted body is data, but got %q", patch)
	}
}

func TestALineThatDoesMoreThanPatchStaysACommand(t *testing.T) {
	for _, command := range []string{
		"apply_patch <<'EOF'\nBODY\nEOF\nmake",
		"make && apply_patch <<'EOF'\nBODY\nEOF",
		"make all && apply_patch <<'EOF'\nBODY\nEOF",
		"apply_patch <<'EOF' && make\nBODY\nEOF",
		"apply_patch <<'EOF' | make\nBODY\nEOF",
		"apply_patch <<'EOF' >notes.txt\nBODY\nEOF",
		"cd src >notes.txt && apply_patch <<'EOF'\nBODY\nEOF",
		"cd $DIR && apply_patch <<'EOF'\nBODY\nEOF",
		"cd `make` && apply_patch <<'EOF'\nBODY\nEOF",
		"PATH=. apply_patch <<'EOF'\nBODY\nEOF",
		"apply_patch <<EOF\n$(make)\nBODY\nEOF",
		"apply_patch <<EOF\n${X@P}\nBODY\nEOF",
		"apply_patch <fix.patch",
		"apply_patch <<'EOF'\nno patch\nEOF",
		"sh <<'EOF'\napply_patch\nBODY\nEOF",
		"apply_patch <<'EOF\nBODY",
	} {
		if _, _, ok := shellPatch(strings.Replace(command, "BODY", patchBody, 1)); ok {
			t.Errorf("%q is taken for a patch", command)
		}
	}
}
