// Package patch reads the format of the apply_patch tool, which opencode and Codex share.
package patch

import "strings"

// The verbs of a section.
const (
	Add    = "Add File"
	Update = "Update File"
	Delete = "Delete File"
	// Move renames the file of the section before it, and holds that file's hunks.
	Move = "Move to"
)

// Section is a header, such as "*** Add File: a.txt", and the lines up to the next one.
type Section struct{ Verb, Path, Body string }

// Sections returns the sections of a patch, in order.
func Sections(text string) []Section {
	var sections []Section
	start, end := 0, 0
	for line := range strings.Lines(text) {
		end += len(line)
		header, isHeader := strings.CutPrefix(strings.TrimSpace(line), "*** ")
		verb, path, hasPath := strings.Cut(header, ":")
		if isHeader && hasPath && (verb == Add || verb == Update || verb == Delete || verb == Move) {
			sections, start = append(sections, Section{Verb: verb, Path: strings.TrimSpace(path)}), end
		} else if len(sections) > 0 {
			sections[len(sections)-1].Body = text[start:end]
		}
	}
	return sections
}

// Hunk is a run of lines as it was before a change, and as it is after.
type Hunk struct{ Before, After string }

// Hunks returns the section's changes.
func (s Section) Hunks() (hunks []Hunk) {
	var before, after strings.Builder
	endHunk := func() {
		if before.Len()+after.Len() > 0 {
			hunks = append(hunks, Hunk{before.String(), after.String()})
		}
		before.Reset()
		after.Reset()
	}
	for line := range strings.Lines(s.Body) {
		if strings.HasPrefix(line, "@@") || strings.HasPrefix(strings.TrimSpace(line), "*** ") {
			endHunk()
			continue
		}
		if line[0] != '+' {
			before.WriteString(line[1:])
		}
		if line[0] != '-' {
			after.WriteString(line[1:])
		}
	}
	endHunk()
	return hunks
}
