package credential

import (
	"slices"

	"github.com/guard/guard/pkg/internal/inline"
	"github.com/guard/guard/pkg/internal/shell"
)

// codeOutput returns the secrets that the code given to an interpreter or a console prints, and notes those that it sends.
func (f *flow) codeOutput(c *shell.Command, result *outcome) secretSet {
	var output secretSet
	steps := slices.Clip(c.InlineProgram().Steps)
	for _, program := range c.ConsolePrograms() {
		steps = append(steps, program.Steps...)
	}
	for _, step := range steps {
		if step.Printed {
			output = output.with(f.readBy(c, step)...)
		}
		if step.Sent {
			result.sent = result.sent.with(f.readBy(c, step).without(secretData.isValue)...)
		}
	}
	return output
}

// readBy returns the secrets that one step brings into the program.
func (f *flow) readBy(c *shell.Command, step *inline.Step) secretSet {
	switch {
	case step.Kind == inline.Reads:
		return f.inRefs(c, f.OfStep(c, step))
	case step.Kind == inline.ReadsInput:
		return f.input(c)
	case step.Kind == inline.ReadsSecret:
		return madeBy(c, kindCLI)
	case step.Kind != inline.ReadsVariable:
	case len(step.Words) > 0:
		return f.inVariable(c, step.Words[0])
	case step.Filter == "" || seeksVariable(step.Filter):
		return madeBy(c, kindEnvironment)
	}
	return nil
}
