package robust

import (
	"context"
	"math"
	"slices"

	"gonum.org/v1/gonum/stat"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
	"example.org/holdfast/inclusivity"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/rewire"
	"example.org/holdfast/internal/seed"
	"example.org/holdfast/partition"
)

// MinNulls is the fewest null networks with which p can reach 0.05.
const MinNulls = 19

const (
	// The shares of links moved are 0, 0.05, ..., 0.6. Those up to 0.2 count towards stability.
	shareCount     = 13
	sharesPerWhole = 20
	gentleShares   = 5
	// indistinct is the difference in area or modularity that rounding could make.
	indistinct = 1e-9
)

// A Perturbation is how fast a network's communities change as its links are moved
// (after Karrer, Levina and Newman 2008, doi:10.1103/PhysRevE.77.046119), beside
// random networks with its degrees and strengths, or those of [Options.Null]. What cannot be had is NaN.
type Perturbation struct {
	// Run is the unperturbed partition, which [detect.Best] finds, and its modularity.
	detect.Run
	Curve []Drift
	// P is the share of all the networks, real and null, whose curve has at most the real
	// one's area. It needs [MinNulls] nulls, and a network that is not rigid.
	P float64
	// ModularityZ is how many of their standard deviations the modularity is above the nulls' mean.
	ModularityZ float64
	// Stability is each node's mean scaled inclusivity to the unperturbed partition, over shares up to 0.2.
	Stability []float64
	// Moved is the largest share of the links that was moved: 0.6, unless swaps are scarce.
	Moved float64
}

// Rigid reports whether no swap could change the network, so that there was nothing to test.
func (p Perturbation) Rigid() bool { return p.Moved == 0 }

// A Drift is the distance from the unperturbed partition, VI/ln N, with a share of the links moved.
type Drift struct {
	Share            float64
	VI, VISD         float64 // over the repeats
	NullVI, NullVISD float64 // over the nulls' own means
}

// Perturb runs the perturbation test alone, on the nodes that [Analyse] would study.
func Perturb(ctx context.Context, g *graph.Graph, o Options) (Perturbation, error) {
	part, _, err := o.prepare(g)
	if err != nil {
		return Perturbation{}, err
	}
	return perturb(ctx, parallel.NewPool(o.Threads), part, o, o.progress(1, perturbationSteps(o.Nulls, o.Repeats)))
}

// perturbationEffort returns the default effort for a number of links. Nulls go
// before repeats, since they only make p coarser.
func perturbationEffort(links int) (nulls, repeats int) {
	const budget = 6_000_000 // networks × repeats × links
	affordable := budget / max(links, 1)
	repeats = min(max(affordable/(MinNulls+1), 1), 3)
	// With a multiple of 20 networks, p can be 0.05 exactly.
	return min(max(affordable/repeats/(MinNulls+1), 1), 5)*(MinNulls+1) - 1, repeats
}

// perturbationSteps returns how often [perturb] reports progress.
func perturbationSteps(nulls, repeats int) int { return (1 + nulls) * repeats * shareCount }

// perturb runs the perturbation test on g, all of whose nodes have links. It calls step from any goroutine.
func perturb(ctx context.Context, pool *parallel.Pool, g *graph.Graph, options Options, step func()) (Perturbation, error) {
	o, nulls, repeats := options.detecting(), options.Nulls, options.Repeats
	o.Threads = pool.Threads()
	actual, gentle, err := respond(ctx, pool, g, o, 0, repeats, step)
	if err != nil {
		return Perturbation{}, err
	}
	o.Threads = 1
	chance := make([]response, nulls)
	err = pool.For(ctx, nulls, func(k int) error {
		null, err := options.null(ctx, g, k)
		if err == nil {
			chance[k], _, err = respond(ctx, pool, null, o, k+1, repeats, step)
		}
		chance[k].Partition = partition.Partition{}
		return err
	})
	if err != nil {
		return Perturbation{}, err
	}
	// A model's nulls can be larger or sparser than the part that is studied, and a dense clump with
	// no communities would outlast them. So a network less modular than all of them ranks last.
	if options.Null != nil && !slices.ContainsFunc(chance, func(null response) bool { return null.Modularity <= actual.Modularity }) {
		actual.area = math.Inf(1)
	}
	result := actual.against(chance)
	result.Stability = inclusivity.Against(actual.Partition, gentle)
	return result, nil
}

// A response is one network's part in the test, real or null.
type response struct {
	detect.Run
	means, deviations [shareCount]float64 // of VI/ln N
	area, moved       float64
}

// respond perturbs one network, afresh for each share and repeat. It also returns the partitions at the gentle shares.
func respond(ctx context.Context, pool *parallel.Pool, g *graph.Graph, o detect.Options, number, repeats int, step func()) (r response, gentle []partition.Partition, err error) {
	best, err := detect.Best(ctx, g, o)
	if err != nil {
		return r, nil, err
	}
	original, err := rewire.New(g)
	if err != nil {
		return r, nil, err
	}
	streams, trials := subject(g, "perturbation"), shareCount*repeats
	distances, moved := make([]float64, trials), make([]float64, trials)
	gentle = make([]partition.Partition, gentleShares*repeats)
	err = pool.For(ctx, trials, func(i int) error {
		rng, network := seed.Stream(o.Seed, streams, number*trials+i), original.Clone()
		if err := network.Move(ctx, rng, shareAt(i/repeats)); err != nil {
			return err
		}
		perturbed, err := network.Graph()
		if err != nil {
			return err
		}
		found, err := o.Once(ctx, perturbed, rng)
		if err != nil {
			return err
		}
		distances[i] = partition.Compare(best.Partition, found, partition.Common).VI / math.Log(float64(max(found.Present(), 2)))
		if moved[i] = network.Moved(); i < len(gentle) {
			gentle[i] = found
		}
		step()
		return nil
	})
	r.Run = best.Run
	for i := range shareCount {
		r.means[i], r.deviations[i] = stat.MeanStdDev(distances[i*repeats:(i+1)*repeats], nil)
	}
	r.moved, r.area = slices.Max(moved), r.measureArea()
	return r, gentle, err
}

func shareAt(i int) float64 { return float64(i) / sharesPerWhole }

// measureArea returns the trapezoid area under the curve. A network that is one community
// has nothing to lose and a flat curve, so it ranks last instead of first.
func (r response) measureArea() (sum float64) {
	if r.Partition.Count() == 1 {
		return math.Inf(1)
	}
	for i := 1; i < shareCount; i++ {
		sum += r.means[i-1] + r.means[i]
	}
	return sum / (2 * sharesPerWhole)
}

func (r response) against(nulls []response) Perturbation {
	result := Perturbation{Run: r.Run, P: math.NaN(), ModularityZ: math.NaN(), Moved: r.moved}
	over := func(value func(response) float64) (mean, deviation float64) {
		if len(nulls) == 0 {
			return math.NaN(), math.NaN()
		}
		values := make([]float64, len(nulls))
		for k, null := range nulls {
			values[k] = value(null)
		}
		return stat.MeanStdDev(values, nil)
	}
	for i := range shareCount {
		drift := Drift{Share: shareAt(i), VI: r.means[i], VISD: r.deviations[i]}
		drift.NullVI, drift.NullVISD = over(func(null response) float64 { return null.means[i] })
		result.Curve = append(result.Curve, drift)
	}
	if result.Rigid() {
		return result
	}
	if mean, deviation := over(func(null response) float64 { return null.Modularity }); deviation > indistinct {
		result.ModularityZ = (r.Modularity - mean) / deviation
	}
	if len(nulls) >= MinNulls {
		asRobust := 1
		for _, null := range nulls {
			if null.area <= r.area+indistinct {
				asRobust++
			}
		}
		result.P = float64(asRobust) / float64(1+len(nulls))
	}
	return result
}
