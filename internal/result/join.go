package result

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"example.org/holdfast/internal/format"
	"example.org/holdfast/internal/natural"
	"example.org/holdfast/internal/words"
)

// A Join is all the shards of a job, or the one result that did the whole of it.
type Join struct {
	// Job is as one process would have recorded it.
	Job
	Common
	Parts []*Saved // in order
}

// Sharded reports whether the parts are shards.
func (j *Join) Sharded() bool { return j.Parts[0].Shard != nil }

// FindJoin returns the join that some paths stand for: shards, folders that hold only
// shards, or one whole result that has its records. It is nil if they are anything else.
func FindJoin(ctx context.Context, paths []string) (*Join, error) {
	var shards, others []*Saved
	for _, path := range paths {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		if s := peek(path); s.Shard != nil {
			shards = append(shards, s)
		} else if within := shardsIn(s); within != nil {
			shards = append(shards, within...)
		} else {
			others = append(others, s)
		}
	}
	if shards == nil {
		if len(others) == 1 && others[0].isIntact() {
			return newJoin(others)
		}
		return nil, nil
	}
	if others != nil {
		return nil, fmt.Errorf("%s is not a shard, but %s is; give all the shards of one job, and nothing else", others[0].Path, shards[0].Path)
	}
	if err := checkShards(ctx, shards); err != nil {
		return nil, err
	}
	return newJoin(shards)
}

// isIntact reports whether a result's records still say what its tables do.
func (s *Saved) isIntact() bool {
	if !s.Has(recordsName) || s.Edition > Edition {
		return false
	}
	_, err := Read(s.Path)
	return err == nil
}

// shardsIn returns the shards in a folder that has no files but logs.
func shardsIn(folder *Saved) (shards []*Saved) {
	entries, _ := os.ReadDir(folder.Path) // reading it as an input says what is wrong
	var names []string
	for _, entry := range entries {
		name := entry.Name()
		if strings.HasPrefix(name, ".") || slices.Contains([]string{".log", ".out", ".err"}, filepath.Ext(name)) {
			continue
		}
		if info, err := os.Stat(folder.File(name)); err != nil || !info.IsDir() {
			return nil
		}
		names = append(names, name)
	}
	for _, i := range natural.Order(names) {
		if s := peek(folder.File(names[i])); s.Shard != nil {
			shards = append(shards, s)
		}
	}
	return shards
}

// checkShards puts shards in order, and makes sure that they are the whole of one job.
func checkShards(ctx context.Context, shards []*Saved) error {
	for _, s := range shards {
		if s.Format > format.ResultVersion || s.Edition > Edition {
			return fmt.Errorf("%s is a shard from %s (%s), whose records this one can't read; join it with that version, or run it again with --force", s.Path, otherVersion, s.Version)
		}
		if err := s.Shard.Check(); err != nil {
			return fmt.Errorf("%s is damaged, since %w; run the shard again into a new folder", s.File(summaryName), err)
		}
	}
	slices.SortStableFunc(shards, func(a, b *Saved) int { return cmp.Compare(a.Shard.Number, b.Shard.Number) })
	for _, s := range shards[1:] {
		if difference := s.mismatch(shards[0]); difference != "" {
			return fmt.Errorf("%s and %s are not shards of one job: %s; run the one that is wrong again with --force", s.title(), shards[0].title(), difference)
		}
	}
	if err := checkComplete(shards); err != nil {
		return err
	}
	for _, s := range shards {
		if err := ctx.Err(); err != nil {
			return err
		}
		// The tables are not read, but an edit to one must not be passed over in silence.
		if name, err := s.checkTables(s.Path); err != nil {
			return fmt.Errorf("%s: %w; run shard %s again with --force", s.File(name), err, s.Shard)
		}
	}
	return nil
}

func (s *Saved) title() string { return fmt.Sprintf("%s (shard %s)", s.Path, s.Shard) }

// mismatch says how two shards' jobs differ, if they do.
func (s *Saved) mismatch(other *Saved) string {
	switch {
	case s.Command != other.Command:
		return fmt.Sprintf("they are from %s and from %s", s.Command, other.Command)
	case s.Version != other.Version || s.Edition != other.Edition:
		return fmt.Sprintf("they are from holdfast %s and %s", s.Version, other.Version)
	case s.Shard.Of != other.Shard.Of:
		return fmt.Sprintf("they cut it into %d and %d", s.Shard.Of, other.Shard.Of)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Settings)) {
		if a, b := s.Settings[name], other.Settings[name]; a != b {
			return fmt.Sprintf("they have --%s %s and %s", name, words.Quote(a), words.Quote(b))
		}
	}
	switch input := s.otherInput(other.Job); {
	case !slices.Equal(s.FileFlags, other.FileFlags):
		return fmt.Sprintf("they were given files by the flags %v and %v", s.FileFlags, other.FileFlags)
	case len(s.Inputs) != len(other.Inputs):
		return fmt.Sprintf("they were given %s and %s", words.Count(len(s.Inputs), "file"), words.Number(len(other.Inputs)))
	case input >= 0 && s.Inputs[input].Path == other.Inputs[input].Path:
		return fmt.Sprintf("the input %s changed between them", s.Inputs[input].Path)
	case input >= 0:
		return fmt.Sprintf("their inputs %s and %s differ", s.Inputs[input].Path, other.Inputs[input].Path)
	case !slices.Equal(s.Networks, other.Networks):
		return "their networks have different names"
	}
	return ""
}

func checkComplete(shards []*Saved) error {
	of := shards[0].Shard.Of
	given := make([]*Saved, of+1)
	for _, s := range shards {
		if twin := given[s.Shard.Number]; twin != nil {
			return fmt.Errorf("shard %s is repeated, as %s and %s; give it once", s.Shard, twin.Path, s.Path)
		}
		given[s.Shard.Number] = s
	}
	var missing []string
	for number := 1; number <= of; number++ {
		if given[number] == nil {
			missing = append(missing, (&Shard{Number: number, Of: of}).String())
		}
	}
	switch len(missing) {
	case 0:
		return nil
	case 1:
		return fmt.Errorf("shard %s is missing; name its folder too, or run it if it has not finished", missing[0])
	}
	return fmt.Errorf("shards %s are missing; name their folders too, or run those that have not finished", words.List(missing, 20))
}

func newJoin(parts []*Saved) (*Join, error) {
	j := &Join{Job: parts[0].Job, Parts: parts}
	j.Shard, j.Inputs = nil, slices.Clone(j.Inputs)
	for _, s := range parts {
		for i, input := range s.Inputs {
			if known := j.Inputs[i].Digest; known == "" {
				j.Inputs[i] = input
			} else if input.Digest != "" && input.Digest != known {
				return nil, fmt.Errorf("%s read another version of %s than the shard before it; run the one that is wrong again with --force", s.title(), input.Path)
			}
		}
	}
	return j, parts[0].withRecords(func(common Common, _ *recordReader) error {
		j.Common = common
		return nil
	})
}

// Origin says where a network's record is, for messages.
func (j *Join) Origin(network int) string {
	return j.PartWith(network).Path + ", network " + words.Quote(j.Networks[network])
}

// PartWith returns the part that holds a network.
func (j *Join) PartWith(network int) *Saved {
	return j.Parts[slices.IndexFunc(j.Parts, func(s *Saved) bool {
		_, end := s.Shard.Range(len(j.Networks))
		return network < end
	})]
}

// EachRecord passes every network's record to use, in order.
func EachRecord[T any](ctx context.Context, j *Join, newCodec func() Codec[T], use func(network int, value T) error) error {
	for _, s := range j.Parts {
		codec := newCodec()
		err := s.withRecords(func(_ Common, records *recordReader) error {
			first, end := s.Shard.Range(len(j.Networks))
			for i := first; i < end; i++ {
				network, value, err := nextValue(records, codec)
				if err != nil || network != i {
					return errDamaged
				}
				if err := cmp.Or(ctx.Err(), use(i, value)); err != nil {
					return err
				}
			}
			return nil
		})
		if err != nil {
			return err
		}
	}
	return nil
}
