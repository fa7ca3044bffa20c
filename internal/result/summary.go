// Package result writes result folders and reads them back: tidy tables and a summary,
// put in place all at once and never over anything that holdfast did not write.
package result

import (
	"maps"
	"path/filepath"
	"slices"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/input"
)

const summaryName = format.SummaryName

// Edition counts the changes to what commands write. Raise it when the same inputs and
// settings come to give other files or numbers, so that earlier work is not taken for this.
const Edition = 2

const otherVersion = "another version of holdfast"

// A Job is all that decides a result.
type Job struct {
	Command  string            `json:"command"`
	Edition  int               `json:"edition,omitempty"`
	Settings map[string]string `json:"settings"`
	Inputs   []input.File      `json:"inputs"`
	// FileFlags are the flags that named some of the inputs.
	FileFlags []string `json:"file_flags,omitempty"`
	// Networks are all that the inputs hold, even if the job is a shard.
	Networks []string `json:"networks"`
	Shard    *Shard   `json:"shard,omitempty"`
	Sweep    *Sweep   `json:"sweep,omitempty"`
}

// differences lists how two jobs differ. Where the inputs lie does not matter.
func (j Job) differences(other Job) (differences []string) {
	if j.Command != other.Command {
		return []string{"another command, " + other.Command}
	}
	names := slices.Sorted(maps.Keys(j.Settings))
	if j.Edition != other.Edition || !slices.Equal(names, slices.Sorted(maps.Keys(other.Settings))) {
		return []string{otherVersion}
	}
	for _, name := range names {
		if j.Settings[name] != other.Settings[name] {
			differences = append(differences, "another --"+name)
		}
	}
	if differences == nil && j.Sweep.String() != other.Sweep.String() {
		return []string{"other inputs"}
	}
	if j.Shard.String() != other.Shard.String() {
		return append(differences, "another --shard")
	}
	if j.otherInput(other) >= 0 || len(j.Inputs) != len(other.Inputs) || !slices.Equal(j.FileFlags, other.FileFlags) || differences == nil && !slices.Equal(j.Networks, other.Networks) {
		differences = append(differences, "other inputs")
	}
	return differences
}

// otherInput returns the index of the first input that is not known to be the same in both jobs, or -1.
func (j Job) otherInput(other Job) int {
	for i := range min(len(j.Inputs), len(other.Inputs)) {
		a, b := j.Inputs[i].Digest, other.Inputs[i].Digest
		if a == "" || b == "" {
			a, b = j.Shard.sample(i), other.Shard.sample(i)
		}
		if a != b || a == "" {
			return i
		}
	}
	return -1
}

// A Summary is the content of summary.json.
type Summary struct {
	Program string `json:"program"`
	Format  int    `json:"format"`
	Version string `json:"version"`
	Job
	// Arguments are the command as it was typed, after the program's name.
	Arguments []string       `json:"arguments,omitempty"`
	Threads   int            `json:"threads,omitempty"`
	Notices   []input.Notice `json:"notices"`
	// Findings are the result in plain words, a paragraph each.
	Findings []string `json:"findings,omitempty"`
	// Figures are the headline numbers. One that is not defined is left out.
	Figures map[string]any     `json:"figures"`
	Seconds map[string]float64 `json:"timings"`
	// Files are all that belong to the result, but for the summary itself, with their sizes in bytes.
	Files map[string]int64 `json:"files"`
	// Checksums are the files' CRC-32C. A summary need not have them.
	Checksums map[string]uint32 `json:"checksums,omitempty"`
	// Parts are the folders of a sweep's results, with digests of their settings and tables.
	Parts map[string]string `json:"parts,omitempty"`
}

// GroupNotices returns each different text once, in the order they first come, and all that each is about.
func GroupNotices(notices []input.Notice) (texts []string, about map[string][]string) {
	about = map[string][]string{}
	for _, notice := range notices {
		if about[notice.Text] == nil {
			texts = append(texts, notice.Text)
		}
		about[notice.Text] = append(about[notice.Text], notice.About)
	}
	return texts, about
}

func (s *Summary) fileNames() []string { return slices.Sorted(maps.Keys(s.Files)) }

// readSummary returns nil unless the folder has a summary that holdfast wrote.
func readSummary(folder string) *Summary {
	var s Summary
	if format.ReadResult(folder, &s).Program == "" || !s.Sweep.isSound() {
		return nil
	}
	// The list says what may be deleted, so it must not reach outside the folder.
	maps.DeleteFunc(s.Files, func(name string, _ int64) bool { return !filepath.IsLocal(name) })
	return &s
}
