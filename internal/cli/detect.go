package cli

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"example.org/holdfast/detect"
	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/piecewise"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
)

type detectOptions struct {
	runOptions
	reading   input.Options
	detecting detect.Options
}

func detectCommand() *cobra.Command {
	var o detectOptions
	return bind(&cobra.Command{
		Use:   "detect INPUT...",
		Short: "Find the communities of each network",
		Long: `Find the communities of each network, and score nothing. The result folder can
be given to consistency, to try its settings without searching again. With --shard,
several machines can share the work.`,
		Example: `  holdfast detect karate.gml -o out
  holdfast detect games.csv --split season --runs 100 -o out
  holdfast detect subjects/ --resolution 1.5 -o out
  holdfast detect subjects/ --shard 3/10 -o shards/3`,
		Args: needsInput,
	}, &o, readingFlags(&o.reading), detectingFlags(&o.detecting), o.withShard(o.flags("detect").withSeed(&o.detecting.Seed)), o.reportFlags())
}

func (o *detectOptions) validate() error {
	return cmp.Or(o.runOptions.validate(), o.reading.Validate(), asFlagError(o.detecting.Validate()))
}

func (o *detectOptions) run(command *cobra.Command, paths []string) error {
	return o.doWithInputs(command, paths, o.reading, func(j *job, in *input.Inputs) (string, error) {
		s, err := o.partition(j, in)
		if err != nil {
			return "", err
		}
		var text string
		if j.shard != nil {
			text = j.describeShard(len(in.Names))
		} else {
			text = describeStudy(s) + fmt.Sprintf("\nThe communities are in %s.\n", j.path("partitions.csv"))
		}
		return text, j.write(result.StudyTables(s, nil)...)
	})
}

// partition finds each network's communities, or takes those given, and joins them into a study.
func (o *detectOptions) partition(j *job, in *input.Inputs) (*piecewise.Study, error) {
	detecting, doing := o.detecting, "partitioning"
	if o.reading.As == input.Partitions {
		doing = "reading"
	}
	common := j.common(in)
	joiner := piecewise.NewJoiner(common.Listed, common.Notices)
	err := gathering[piecewise.Piece]{
		newCodec: result.PieceCodec,
		joinable: j.command == "detect",
		isCheap:  func(p piecewise.Piece) bool { return p.Runs == nil },
		work: func(networks []int, done func(int, piecewise.Piece) error) error {
			return j.stepShownAs("partitioning", doing, len(networks)*detecting.Runs, func(advance func(int)) error {
				detecting.Threads, detecting.OnRun = j.threads, func() { advance(1) }
				return piecewise.Pieces(j.ctx, in, networks, detecting, done)
			})
		},
		use: func(i int, p piecewise.Piece) error {
			if err := joiner.Add(p); err != nil {
				return fmt.Errorf("%s: %w", j.origin(in, i), err)
			}
			return nil
		},
	}.run(j, in)
	if err != nil {
		return nil, err
	}
	s := joiner.Finish()
	j.notify(s.Notices)
	switch {
	case j.shard != nil: // other shards may have other kinds of input
	case !slices.ContainsFunc(s.Networks, func(n piecewise.Network) bool { return n.Runs != nil }):
		j.idle("the inputs are partitions already", "method", "runs", "resolution", "pick", "binary", "negative", "count-repeats", "keep-loops")
	case !slices.ContainsFunc(s.Networks, func(n piecewise.Network) bool { return n.Runs == nil }):
		j.idle("no input is a partition", "alone")
	}
	j.figure("networks", float64(len(s.Networks)))
	j.figure("nodes", float64(len(s.Nodes)))
	j.figure("mean_modularity", mean(s.Networks, func(n piecewise.Network) float64 { return n.Modularity }))
	return s, nil
}

func describeStudy(s *piecewise.Study) string {
	var counts []int
	var modularities []float64
	for i, network := range s.Networks {
		counts = append(counts, s.Partitions[i].Count())
		if network.Runs != nil {
			modularities = append(modularities, network.Modularity)
		}
	}
	text := fmt.Sprintf("%s of %s, with %s", words.Count(len(s.Networks), "network"), words.Count(len(s.Nodes), "node"),
		words.Span(words.Number(slices.Min(counts)), words.Number(slices.Max(counts))))
	if slices.Max(counts) == 1 {
		text += " community"
	} else {
		text += " communities"
	}
	if modularities != nil {
		text += fmt.Sprintf(" (modularity %s)", words.Span(score(slices.Min(modularities)), score(slices.Max(modularities))))
	}
	return text + ".\n"
}
