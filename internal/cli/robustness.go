package cli

import (
	"fmt"
	"math"
	"slices"

	"github.com/spf13/cobra"

	"example.org/holdfast/internal/input"
	"example.org/holdfast/internal/result"
	"example.org/holdfast/internal/words"
	"example.org/holdfast/partition"
	"example.org/holdfast/robust"
)

type robustnessOptions struct{ profileOptions }

func robustnessCommand() *cobra.Command {
	var o robustnessOptions
	return bind(&cobra.Command{
		Use:   "robustness INPUT...",
		Short: "Measure how robust each network's communities are",
		Long: `Find the resolution at which each network first splits into 2, 3, ... communities
(Li et al. 2014), and test how well its communities survive when links are moved.
Both are set beside random networks with the same degrees, or from random series if
the network is one of correlations. Larger networks get less effort, unless you set
it. With --shard, several machines can share the work.`,
		Example: `  holdfast robustness karate.gml -o out
  holdfast robustness games.csv --split season --communities 2,4,12 -o out
  holdfast robustness brain.mat --negative drop --nulls 199 --repeats 10 -o out`,
		Args: needsInput,
	}, &o, readingFlags(&o.reading), o.searchFlags("method", "resolution", "pick"), o.robustnessFlags(), o.withShard(o.flags("robustness").withSeed(&o.detecting.Seed)), o.reportFlags())
}

func (o *robustnessOptions) robustnessFlags() flagGroup {
	g, r := newGroup("Robustness"), &o.robust
	g.IntSliceVar(&r.Communities, "communities", nil, "the numbers `C[,C...]` of communities to study (default 2 to 10, and the number detected)")
	g.Var(effort{&r.Nulls}, "nulls", "compare with `K` random networks; 99 if the network is small")
	g.Var(effort{&r.Repeats}, "repeats", "move each share of the links `R` times; 3 if the network is small")
	return o.componentsFlag(g)
}

func (o *robustnessOptions) run(command *cobra.Command, paths []string) error {
	return o.doWithInputs(command, paths, o.reading, func(j *job, in *input.Inputs) (string, error) {
		all, err := j.analyse(in, o.analysing())
		if err != nil {
			return "", err
		}
		if j.shard != nil {
			return j.describeShard(len(in.Names)), j.write(result.RobustnessTables(all)...)
		}
		return j.describeRobustness(all), j.write(result.RobustnessTables(all)...)
	})
}

func (j *job) analyse(in *input.Inputs, o robust.Options) (all []result.Analysis, err error) {
	v := &vetting{job: j, in: in}
	err = gathering[result.Analysis]{
		newCodec: result.AnalysisCodec,
		joinable: j.shard != nil,
		work: func(networks []int, done func(int, result.Analysis) error) error {
			if err := v.vet(networks); err != nil {
				return err
			}
			return j.analyseEach(in, networks, o, done)
		},
		use: func(i int, a result.Analysis) error {
			all = append(all, a)
			v.add(i, a.Remarks)
			return nil
		},
	}.run(j, in)
	if err == nil {
		v.finish()
	}
	return all, err
}

// analyseEach takes the networks one at a time, since each has work for every thread.
func (j *job) analyseEach(in *input.Inputs, networks []int, o robust.Options, done func(int, result.Analysis) error) error {
	const ticks = 1 << 24 // of progress, for each network
	return j.step("testing", ticks*len(networks), func(advance func(int)) error {
		o.OnProgress = func(share float64) { advance(int(math.Round(ticks * share))) }
		for _, i := range networks {
			n, err := in.Read(j.ctx, i)
			if err != nil {
				return err
			}
			o.Null = n.Null
			r, err := robust.Analyse(j.ctx, n.Graph, o)
			if err != nil {
				return fmt.Errorf("%s: %w", in.Origin(i), err)
			}
			if err := done(i, analysisOf(n, r)); err != nil {
				return err
			}
		}
		return nil
	})
}

// analysisOf returns what the tables need of an analysis.
func analysisOf(n *input.Network, r *robust.Result) result.Analysis {
	for i := range r.Profile {
		r.Profile[i].Partition = partition.Partition{}
	}
	r.Perturbation.Partition = r.Communities // the same, held once
	a := result.Analysis{Name: n.Name, Positions: map[string][]float64{}, Result: r, FromSeries: n.Null != nil}
	a.Remarks = result.Remarks{Reading: input.About(n.Name, n.Notices...), Working: shortfalls(n, r)}
	for _, v := range r.Nodes {
		a.Names = append(a.Names, n.Nodes[v])
		for axis, places := range n.Positions {
			a.Positions[axis] = append(a.Positions[axis], places[v])
		}
	}
	if r.Links <= result.MaxDrawnLinks {
		drawn, _ := n.Graph.Subgraph(func(v int) bool {
			_, studied := slices.BinarySearch(r.Nodes, int32(v))
			return studied
		})
		a.Drawn = slices.Collect(drawn.Links())
	}
	return a
}

// shortfalls tell of what could not be studied.
func shortfalls(n *input.Network, r *robust.Result) []input.Notice {
	notices := leftOut(n, len(r.Nodes))
	var tooMany []string
	for _, c := range r.Critical {
		if c.Verdict == robust.TooMany {
			tooMany = append(tooMany, words.Number(c.Communities))
		}
	}
	if r.NullsKeepCommunities {
		notices = append(notices, input.Notice{About: n.Name, Text: "its weights keep its communities even in the null networks, so there is no verdict, p or alpha_c; try --binary"})
	}
	if tooMany != nil {
		text := fmt.Sprintf("%s cannot make %s communities, so critical.csv is empty there (see --communities)", words.Count(len(r.Nodes), "node"), words.List(tooMany, 5))
		notices = append(notices, input.Notice{About: n.Name, Text: text})
	}
	return notices
}
