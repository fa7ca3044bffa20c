package cli

import (
	"fmt"
	"maps"
	"slices"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

// A gathering gets a value for each of a job's networks: from its shards, from what an
// interrupted run finished, or by doing the work.
type gathering[T any] struct {
	newCodec func() result.Codec[T]
	// work calls done for each of some networks, in any order and from any goroutine.
	work func(networks []int, done func(i int, value T) error) error
	// use is called for every network, in order.
	use func(i int, value T) error
	// isCheap, if not nil, says that a value is quicker to make again than to save.
	isCheap func(T) bool
	// joinable says that the result keeps the values, so that it can be part of a join.
	joinable bool
}

func (g gathering[T]) run(j *job, in *input.Inputs) error {
	if !g.joinable {
		return g.collect(j, in, g.use)
	}
	common := j.common(in)
	// A join takes the naming from its first shard. Only consistency uses it, and that needs two networks.
	if j.command == "detect" && j.join == nil && len(in.Names) > 1 && (j.shard == nil || j.shard.Number == 1) {
		common.Naming = in.Naming(j.ctx)
	}
	return result.WriteRecords(j.folder, common, g.newCodec(), func(add func(int, T) error) error {
		return g.collect(j, in, func(i int, value T) error {
			if err := add(i, value); err != nil {
				return err
			}
			return g.use(i, value)
		})
	})
}

func (g gathering[T]) collect(j *job, in *input.Inputs, use func(int, T) error) error {
	if j.join == nil {
		return g.resume(j, in, use)
	}
	if err := j.keepJoinedPlaces(); err != nil {
		return err
	}
	return j.step("joining", len(in.Names), func(advance func(int)) error {
		return result.EachRecord(j.ctx, j.join, g.newCodec, func(i int, value T) error {
			defer advance(1)
			return use(i, value)
		})
	})
}

func (g gathering[T]) resume(j *job, in *input.Inputs, use func(int, T) error) error {
	first, end := j.shard.Range(len(in.Names))
	inOrder, finished := parallel.NewSequence(first, use), map[int]bool{}
	journal, err := result.OpenJournal(j.folder, j.undertaking(in), g.newCodec(), func(i int, value T) error {
		if err := j.ctx.Err(); err != nil {
			return err
		}
		finished[i] = true
		return inOrder.Put(i, value)
	})
	if err != nil {
		return err
	}
	defer journal.Close()
	if journal.Unusable != nil {
		j.tell(fmt.Sprintf("Starting afresh, since the unfinished work in %s is from %s.", j.output, words.List(journal.Unusable, 4)))
	} else if len(finished) > 0 {
		j.tell(fmt.Sprintf("Continuing an interrupted run, which finished %s of %s.", words.Number(len(finished)), words.Count(end-first, "network")))
	}
	var left []int
	for i := first; i < end; i++ {
		if !finished[i] {
			left = append(left, i)
		}
	}
	if left == nil {
		return nil
	}
	return g.work(left, func(i int, value T) error {
		if g.isCheap == nil || !g.isCheap(value) {
			if err := journal.Add(i, value); err != nil {
				return err
			}
		}
		return inOrder.Put(i, value)
	})
}

// undertaking leaves out of a job's identity what acts only once its networks are finished.
func (j *job) undertaking(in *input.Inputs) result.Undertaking {
	whole, keys := j.identity, map[int]result.NetworkKey{}
	if len(whole.Networks) == 0 { // the job makes its own networks
		for i, name := range in.Names {
			keys[i] = result.NetworkKey{Name: name}
		}
		return result.Undertaking{Version: j.summary.Version, Shared: whole, Keys: keys}
	}
	shared := result.Job{Command: whole.Command, Edition: whole.Edition, Settings: maps.Clone(whole.Settings)}
	if j.command == "consistency" {
		detecting := detectCommand().Flags()
		maps.DeleteFunc(shared.Settings, func(name, _ string) bool { return detecting.Lookup(name) == nil })
	}
	shared.FileFlags = slices.DeleteFunc(slices.Clone(whole.FileFlags), func(name string) bool { return !slices.Contains(readingFileFlags, name) })
	// The networks' files come first, and those of the flags that were just left out come last.
	files := in.FileIndices()
	shared.Inputs = whole.Inputs[files[len(files)-1]+1 : len(whole.Inputs)-len(whole.FileFlags)+len(shared.FileFlags)]
	if space := in.Space(); space != nil { // the first network may have named the regions
		shared.Networks = space.Names
	}
	for i, end := j.shard.Range(len(in.Names)); i < end; i++ {
		keys[i] = result.NetworkKey{Name: in.Names[i], Digest: whole.Inputs[files[i]].Digest}
	}
	return result.Undertaking{Version: j.summary.Version, Shared: shared, Keys: keys}
}

func (j *job) common(in *input.Inputs) result.Common {
	if j.join != nil {
		return j.join.Common
	}
	return result.Common{Listed: in.NewRoster().Names, Notices: in.Notices}
}

// origin is [input.Inputs.Origin], for shards too.
func (j *job) origin(in *input.Inputs, i int) string {
	if j.join != nil {
		return j.join.Origin(i)
	}
	return in.Origin(i)
}
