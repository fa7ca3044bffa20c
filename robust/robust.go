// Package robust measures how well one network's communities hold.
//
// [Analyse] does all of it: the critical resolutions of Li, Wang and Chen 2014
// (doi:10.1209/0295-5075/108/68009) beside those of null networks, their dynamic quality
// ξ, the co-evolution index, and the perturbation test of Karrer, Levina and Newman 2008
// (doi:10.1103/PhysRevE.77.046119). [NewProfile] finds the critical resolutions alone,
// and [Distance] compares networks by them.
//
// Weights must not be negative. Results depend on the graph, the options and the seed,
// and never on the number of threads. docs/robustness.md says which definitions are
// the papers' and which are ours.
package robust

import (
	"context"
	"math"
	"slices"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/rewire"
	"example.org/holdfast/partition"
)

// A Result is the analysis of one network. Its partitions and scores are of Nodes, in order.
type Result struct {
	Nodes  []int32 // those studied, by their numbers in the graph
	Links  int     // among them
	Effort Effort  // as used
	// ProfiledNulls is how many of the null networks got a profile too, which costs far more.
	ProfiledNulls int
	// NullsKeepCommunities says that the weights hold the communities together however links
	// are swapped. Nothing can then be told from null networks, so there is no verdict, p or α.
	NullsKeepCommunities bool

	// Communities are those detected at the resolution of the options.
	Communities partition.Partition
	Modularity  float64
	// Alpha is the co-evolution index at their number, or NaN if that is 1 or above 1,000.
	Alpha        float64
	Perturbation Perturbation

	Profile   Profile
	Qualities []Quality  // of each segment of Profile, at its From
	Critical  []Critical // by rising number of communities
	// Rewiring is for the number of communities detected if that is studied, or else for the most that are.
	Rewiring Rewiring
}

// Analyse measures the robustness of the communities of g's largest component, or with
// o.AllComponents of all its nodes that have links.
func Analyse(ctx context.Context, g *graph.Graph, o Options) (*Result, error) {
	part, nodes, err := o.prepare(g)
	if err != nil {
		return nil, err
	}
	a := analysis{Result: &Result{Nodes: nodes, Links: part.LinkCount(), Effort: o.Effort}, graph: part, options: o, pool: parallel.NewPool(o.Threads)}
	a.ProfiledNulls = o.profiledNulls(a.Links)
	if err := a.findCritical(ctx); err != nil {
		return nil, err
	}
	if err := a.tryNull(ctx); err != nil {
		return nil, err
	}
	// Each of these fills in its own fields.
	steps := []func(context.Context) error{a.compareWithNulls, a.estimate, a.describeHypergraphs, a.perturb}
	if err := a.pool.For(ctx, len(steps), func(i int) error { return steps[i](ctx) }); err != nil {
		return nil, err
	}
	if a.NullsKeepCommunities {
		nan := math.NaN()
		a.Alpha, a.Perturbation.P, a.Perturbation.ModularityZ = nan, nan, nan
		for i := range a.Critical {
			a.Critical[i].Coevolution = undefinedCoevolution()
		}
	}
	return a.Result, nil
}

type analysis struct {
	*Result
	graph   *graph.Graph
	options Options
	pool    *parallel.Pool
	counts  []int // of Critical
	rigid   bool  // no swap changes the graph
}

// About how an analysis spends its time.
const (
	profilesShare     = 0.4
	perturbationShare = 0.5
	coevolutionShare  = 0.1
)

// profiled reports the progress of one profile, real or null.
func (a *analysis) profiled() { a.options.progress(profilesShare, 1+a.ProfiledNulls)() }

// findCritical detects the communities, and reads the critical resolutions from a profile.
func (a *analysis) findCritical(ctx context.Context) error {
	defer a.profiled()
	found, err := detect.Best(ctx, a.graph, a.options.detecting())
	if err != nil {
		return err
	}
	a.Communities, a.Modularity = found.Partition, found.Modularity
	a.counts = a.options.counts(len(a.Nodes), found.Partition.Count())
	profile, err := searchProfile(ctx, a.pool, a.graph, a.options.detecting(), []goal{criticalGoal(a.counts)}, found.Partition)
	if err != nil {
		return err
	}
	a.Profile = profile.through(slices.Max(a.counts))
	for _, communities := range a.counts {
		a.Critical = append(a.Critical, newCritical(a.graph, a.Profile, communities, a.Critical))
	}
	return nil
}

// tryNull sees what swaps can do. In a sparse graph only links of like weight swap, so
// communities whose weights differ can't mix.
func (a *analysis) tryNull(ctx context.Context) error {
	null, err := rewire.Null(ctx, a.graph, a.options.Seed, 0)
	if err != nil {
		return err
	}
	if a.rigid = null == a.graph; !a.rigid && a.graph.Weighted() && a.options.Null == nil {
		kept := detect.Modularity(null, a.Communities, 1)
		a.NullsKeepCommunities = kept > 0.1 && kept > keptShare*detect.Modularity(a.graph, a.Communities, 1)
	}
	return nil
}

// keptShare is the most of the communities' modularity that a null network can keep and still be of use.
const keptShare = 0.5

func (a *analysis) perturb(ctx context.Context) (err error) {
	o := a.options
	if a.rigid { // the nulls would only repeat it
		o.Nulls = 0
	}
	step := a.options.progress(perturbationShare, perturbationSteps(o.Nulls, o.Repeats))
	a.Perturbation, err = perturb(ctx, a.pool, a.graph, o, step)
	return err
}

func (a *analysis) describeHypergraphs(ctx context.Context) (err error) {
	if a.Qualities, err = qualities(ctx, a.pool, a.graph, a.Profile); err != nil {
		return err
	}
	communities := a.Communities.Count()
	if possible, _ := slices.BinarySearch(a.counts, len(a.Nodes)+1); possible == 0 {
		return nil
	} else if !slices.Contains(a.counts, communities) {
		communities = a.counts[possible-1]
	}
	if start, ok := a.Profile.Reaching(communities); ok {
		a.Rewiring, err = runProtocol(ctx, a.pool, a.graph, start)
	}
	return err
}
