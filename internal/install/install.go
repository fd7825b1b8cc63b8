// Package install registers guard in a host's settings, takes it out again,
// and examines what is registered. Each host's package says where its settings
// are and what an entry looks like.
package install

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"time"
)

// Env is the machine as an installer sees it.
type Env struct {
	Home string
	// Project is the top of the project that the person is in, if there is one.
	Project string
	// StateDir is guard's state folder.
	StateDir string
	// Binary is the stable path of this guard.
	Binary string
	// ClassifierTimeout is how long a hook may wait for a model.
	ClassifierTimeout time.Duration
	Getenv            func(string) string
}

// Dir returns the folder that a variable names, or else one under home.
func (e Env) Dir(variable string, underHome ...string) string {
	if dir := e.Getenv(variable); dir != "" {
		if abs, err := filepath.Abs(dir); err == nil {
			return abs
		}
	}
	return filepath.Join(e.Home, filepath.Join(underHome...))
}

// Host is what differs between hosts.
type Host interface {
	// Name is the host's name on guard's command line.
	Name() string
	// Paths lists the settings files of one scope that the host would read.
	Paths(project bool) []string
	// Target picks the one of a scope's files that a first entry goes to.
	Target(files []*File) *File
	// Holds reports whether guard is registered in f.
	Holds(f *File) bool
	// Register leaves one current registration in f.
	Register(f *File) error
	// Unregister leaves none, and returns what the person should know of that.
	Unregister(f *File) (notes []string, err error)
	// Obstacles lists what keeps the host from running the registration in f.
	// all holds the files of both scopes.
	Obstacles(f *File, all []*File) []Finding
	// Inspect reads the registration in f, and finds what is out of date in it.
	Inspect(f *File) Report
	// Probe returns an error unless program refuses a test call.
	Probe(ctx context.Context, program string) error
}

// Result is what Install or Uninstall did.
type Result struct {
	// Path is the settings file that holds, or held, the registration.
	Path string
	// Changed is false when there was nothing to do.
	Changed bool
	Notes   []string
	// Obstacles are for the person to clear before the host will run guard.
	Obstacles []Finding
}

// Install registers guard for the user or the project, or brings a
// registration up to date. It writes nothing if it refuses.
func Install(env Env, host Host, project bool) (Result, error) {
	files, err := loadScope(env, host, project)
	if err != nil {
		return Result{}, err
	}
	others, _ := loadScope(env, host, !project) // a file that doesn't parse registers nothing
	elsewhere := holders(host, others)
	if len(elsewhere) > 0 && len(holders(host, files)) == 0 {
		return Result{}, fmt.Errorf("guard is already installed in %s, and a second copy would count every call twice; to move it, first run %q",
			elsewhere[0].Path, commandLine("uninstall", host, !project))
	}

	var result Result
	target, spares := host.Target(files), holders(host, files)
	if len(spares) > 0 {
		target, spares = spares[0], spares[1:]
	} else {
		target.forget()
	}
	if err := host.Register(target); err != nil {
		return Result{}, fmt.Errorf("%s: %w", target.Path, err)
	}
	if result.Notes, err = unregister(host, spares); err != nil {
		return Result{}, err
	}
	for _, f := range append(spares, target) {
		changed, err := f.save(host.Holds(f))
		if err != nil {
			return Result{}, err
		}
		result.Changed = result.Changed || changed
	}
	result.Path = target.Path
	result.Obstacles = host.Obstacles(target, append(files, others...))
	for _, f := range elsewhere {
		result.Obstacles = append(result.Obstacles, secondCopy(f, commandLine("uninstall", host, f.Project)))
	}
	if project && result.Changed {
		result.Notes = append(result.Notes, fmt.Sprintf("%s names the binary by its path on this machine; mind that before you commit it.", cmp.Or(target.Companion.Path, target.Path)))
	}
	return result, nil
}

// Uninstall takes guard out of the user's settings or the project's, with
// every file and container that Install made for it.
func Uninstall(env Env, host Host, project bool) (Result, error) {
	files, err := loadScope(env, host, project)
	if err != nil {
		return Result{}, err
	}
	var result Result
	if held := holders(host, files); len(held) > 0 {
		result.Path = held[0].Path
	}
	// Every file, since an entry that was deleted by hand leaves its companion.
	if result.Notes, err = unregister(host, files); err != nil {
		return Result{}, err
	}
	for _, f := range files {
		changed, err := f.save(false)
		if err != nil {
			return Result{}, err
		}
		result.Changed = result.Changed || changed
	}
	others, _ := loadScope(env, host, !project)
	for _, f := range holders(host, others) {
		result.Notes = append(result.Notes, fmt.Sprintf("guard is still installed in %s; %q removes it.", f.Path, commandLine("uninstall", host, !project)))
	}
	return result, nil
}

func unregister(host Host, files []*File) ([]string, error) {
	var all []string
	for _, f := range files {
		notes, err := host.Unregister(f)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", f.Path, err)
		}
		all = append(all, notes...)
	}
	return all, nil
}

var errNoProject = errors.New("this folder is not in a project; change to one, or leave out --project")

// loadScope returns the files that it could load, and the errors of the rest.
func loadScope(env Env, host Host, project bool) ([]*File, error) {
	if project && env.Project == "" {
		return nil, errNoProject
	}
	var files []*File
	var errs []error
	for _, path := range host.Paths(project) {
		if project && slices.Contains(host.Paths(false), path) {
			continue // a variable has made this the user's file
		}
		f, err := load(env, path, project)
		if err != nil {
			errs = append(errs, err)
			continue
		}
		files = append(files, f)
	}
	if len(files)+len(errs) == 0 {
		return nil, errNoProject
	}
	return files, errors.Join(errs...)
}

func holders(host Host, files []*File) []*File {
	return slices.DeleteFunc(slices.Clone(files), func(f *File) bool { return !host.Holds(f) })
}

func commandLine(verb string, host Host, project bool) string {
	line := "guard " + verb + " " + host.Name()
	if project {
		line += " --project"
	}
	return line
}
