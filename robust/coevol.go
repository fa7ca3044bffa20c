package robust

import (
	"context"
	"math"
	"math/rand/v2"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/rewire"
	"example.org/holdfast/internal/seed"
)

const (
	// Links are rewired in batches until all have moved, then fully randomised several times.
	rewiringBatches = 10
	randomisations  = 4
	// coevolutionSteps is how often [coevolve] reports progress.
	coevolutionSteps = 1 + rewiringBatches + randomisations
	// balanced is the mixing at which links between communities equal those inside.
	balanced = 0.5
	// freshBudget, over the number of links, is the most runs in a fresh optimisation.
	freshBudget = 200_000
)

// A Coevolution says how far a division into some number of communities already is along
// the way to having no structure. The definition is ours, built on the description of
// Li, Wang and Chen 2014. Every figure is NaN for more communities than nodes.
type Coevolution struct {
	// Alpha is α_C: the share of link weight between communities, over that share once
	// the links are random, and at most 1. Lower is more robust.
	Alpha float64
	// Gamma estimates γ_C from the average pair of communities, so it reads somewhat low.
	Gamma float64
	// BalanceShare is the share of links rewired when those between communities first
	// weigh as much as those inside: 0 if they do from the start, NaN if they never do.
	BalanceShare float64
}

func undefinedCoevolution() Coevolution { return Coevolution{math.NaN(), math.NaN(), math.NaN()} }

// A course follows one number of communities as the links are rewired.
type course struct {
	communities  int
	now          *line
	start        float64 // μ₀: the mixing, or share of weight between communities, before any link moves
	end, gamma   float64 // μ₁ and γ₁: the mixing and the estimate of γ_C once the links are random
	mixing       float64 // at the last step
	balanceShare float64
}

// coevolve returns the co-evolution of g, all of whose nodes have links, for each number of
// communities from 2. Gamma is raised to the matching floor, if there are floors. All numbers
// share one series of rewired graphs, and the detections on them.
func coevolve(ctx context.Context, pool *parallel.Pool, g *graph.Graph, o detect.Options, counts []int, floors []float64, step func()) ([]Coevolution, error) {
	network, err := rewire.New(g)
	if err != nil {
		return nil, err
	}
	courses := make([]course, len(counts))
	for i, count := range counts {
		courses[i] = course{communities: count, balanceShare: math.NaN()}
	}
	rng := seed.Stream(o.Seed, subject(g, "co-evolution"), 0)
	for stage := range coevolutionSteps {
		before, random := network.Moved(), stage > rewiringBatches
		// The first and last graphs get equal effort, or a random network would seem to have structure.
		runs := min(o.Runs, max(freshBudget/g.LinkCount(), 1))
		if random {
			err = network.Randomise(ctx, rng)
		} else if stage > 0 {
			runs, err = 1, network.Move(ctx, rng, float64(stage)/rewiringBatches)
		}
		if err != nil {
			return nil, err
		}
		rewired, err := network.Graph()
		if err != nil {
			return nil, err
		}
		r := newRuler(rewired)
		if err := relabel(ctx, pool, r, o, courses, runs, rng); err != nil {
			return nil, err
		}
		for i := range courses {
			courses[i].record(r, stage, before, network.Moved())
		}
		step()
	}
	results := make([]Coevolution, len(counts))
	for i, c := range courses {
		if results[i] = c.result(); floors != nil && floors[i] > results[i].Gamma {
			results[i].Gamma = floors[i]
		}
	}
	return results, nil
}

// relabel gives each course the best of its relaxed labels and some fresh optimisations.
func relabel(ctx context.Context, pool *parallel.Pool, r *ruler, o detect.Options, courses []course, runs int, rng *rand.Rand) error {
	counts := make([]int, len(courses))
	for i, c := range courses {
		counts[i] = c.communities
	}
	key, best := rng.Uint64(), make([]*line, len(courses))
	err := parallel.Ordered(ctx, pool, runs+1, func(run int) ([]*line, error) {
		starts := make([][]int32, len(courses))
		if run < runs {
			if err := divideAfresh(ctx, r, o, counts, starts, seed.Stream(key, nil, run)); err != nil {
				return nil, err
			}
		}
		lines := make([]*line, len(courses))
		return lines, pool.For(ctx, len(courses), func(i int) error {
			if run == runs && courses[i].now != nil {
				starts[i] = courses[i].now.Labels()
			}
			if starts[i] != nil {
				lines[i] = r.measure(relaxed(r, starts[i]))
			}
			return nil
		})
	}, func(_ int, lines []*line) error {
		loss := func(l *line) float64 { return l.cut + l.squares/r.total }
		for i, l := range lines {
			if l != nil && (best[i] == nil || loss(l) < loss(best[i])) {
				best[i] = l
			}
		}
		return nil
	})
	for i := range courses {
		courses[i].now = best[i]
	}
	return err
}

// record notes a stage, in which the share of links moved went from before to after.
func (c *course) record(r *ruler, stage int, before, after float64) {
	if c.now == nil {
		return
	}
	mixing := c.now.cut / r.total
	if stage == 0 {
		c.start = mixing
	}
	if mixing >= balanced && math.IsNaN(c.balanceShare) {
		c.balanceShare = before + (after-before)*(balanced-c.mixing)/(mixing-c.mixing)
	}
	// Once the links are random μ only wanders, so its mean is where it has stopped.
	if c.mixing = mixing; stage > rewiringBatches {
		c.end += mixing / randomisations
		c.gamma += mixing / (1 - c.now.squares/(r.total*r.total)) / randomisations
	}
}

func (c course) result() Coevolution {
	if c.now == nil {
		return undefinedCoevolution()
	}
	alpha := 1.0
	if c.start < c.end && !nearlyEqual(c.start, c.end) {
		alpha = c.start / c.end
	}
	return Coevolution{alpha, alpha * c.gamma, c.balanceShare}
}
