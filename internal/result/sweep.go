package result

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
)

// The tables of a sweep.
const (
	SweepName         = "sweep.csv"
	AgreementName     = "agreement.csv"
	SweepNodesName    = "sweep_nodes.csv"
	SweepNetworksName = "sweep_networks.csv"
	SweepTestsName    = "sweep_tests.csv"
)

// A Sweep is a job that is done for each of a flag's values. Each gives a part: an
// ordinary result, in a folder of its own within the sweep's.
type Sweep struct {
	Flag   string   `json:"flag"`
	Values []string `json:"values"` // rising
}

// String returns the flag as it would be typed, or nothing if there is no sweep.
func (s *Sweep) String() string {
	if s == nil {
		return ""
	}
	return "--" + s.Flag + " " + strings.Join(s.Values, ",")
}

// Folders returns the names of the parts' folders, in the order of the values.
func (s *Sweep) Folders() (names []string) {
	for i := 0; s != nil && i < len(s.Values); i++ {
		names = append(names, s.Flag+"-"+s.Values[i])
	}
	return names
}

// isSound holds unless a summary has been edited. Folders are deleted by these names, so they must not reach elsewhere.
func (s *Sweep) isSound() bool {
	return s == nil || len(s.Values) > 1 && !slices.ContainsFunc(s.Folders(), func(name string) bool { return !filepath.IsLocal(name) || filepath.Base(name) != name })
}

// fingerprint stands for a result's settings and tables, and stays the same when it is drawn again.
func (s *Summary) fingerprint() string {
	digest := sha256.New()
	fmt.Fprintln(digest, s.Command, s.Settings, s.Shard)
	for _, name := range s.fileNames() {
		if filepath.Ext(name) == ".csv" && !isDrawing(name) {
			fmt.Fprintln(digest, name, s.Files[name], s.Checksums[name])
		}
	}
	return fmt.Sprintf("%x", digest.Sum(nil))
}

// checkParts makes sure that a sweep's parts are whole, and are those that it was made from.
func (s *Summary) checkParts(folder string) error {
	for _, name := range s.Sweep.Folders() {
		path := filepath.Join(folder, name)
		part := readSummary(path)
		if part == nil || part.fingerprint() != s.Parts[name] || !part.hasItsTables(path) {
			return fmt.Errorf("its part %s has been changed or removed", name)
		}
	}
	return nil
}

// ReadParts returns the parts of a sweep, in the order of its values.
func (s *Saved) ReadParts() (parts []*Saved, err error) {
	for _, name := range s.Sweep.Folders() {
		part := &Saved{Path: filepath.Join(s.Path, name)}
		if s.draft != nil && s.draft.kept == nil {
			part.Path = s.draft.Staged(name)
		}
		if err := part.load(); err != nil {
			return nil, err
		}
		parts = append(parts, part)
	}
	return parts, nil
}

// FindSweeps returns the sweeps that some paths stand for: one, or the shards of one.
// It returns none if no path is a sweep, and an error that names a part if only some are.
func FindSweeps(paths []string) (sweeps []*Saved, err error) {
	var all []*Saved
	for _, path := range paths {
		s := peek(path)
		if within := shardsIn(s); within != nil && s.Sweep == nil {
			all = append(all, within...)
		} else {
			all = append(all, s)
		}
	}
	first := slices.IndexFunc(all, func(s *Saved) bool { return s.Sweep != nil })
	if first < 0 {
		return nil, nil
	}
	for _, s := range all {
		switch one := all[first]; {
		case len(all) > 1 && one.Shard == nil:
			return nil, one.NotOneResult()
		case s.Sweep.String() != one.Sweep.String():
			return nil, fmt.Errorf("%s is a shard that was run with %s, and %s is not; give all the shards of one job, and nothing else", one.Path, one.Sweep, s.Path)
		}
		whole, err := Read(s.Path)
		if err != nil {
			return nil, err
		}
		sweeps = append(sweeps, whole)
	}
	return sweeps, nil
}

// NotOneResult is the error for a sweep that is given where only one of its parts would do.
func (s *Saved) NotOneResult() error {
	return errors.New(s.Path + " holds a result for each of " + s.Sweep.String() + "; name one of them, such as " + s.File(s.Sweep.Folders()[0]))
}
