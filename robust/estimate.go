package robust

import (
	"context"
	"slices"
)

// Co-evolution merges down from the largest number of communities, trying every pair at each
// merge. So numbers above maxTogether evolve apart from the rest, and above maxEvolved not at all.
const (
	maxTogether = 200
	maxEvolved  = 1000
)

// estimate adds the floors and the co-evolution, which gauge γ_C without a search.
func (a *analysis) estimate(ctx context.Context) error {
	eigenvalues, err := floors(ctx, a.graph, a.counts)
	if err != nil {
		return err
	}
	counts := sortedSet(append(slices.Clone(a.counts), a.Communities.Count()))
	evolved := map[int]Coevolution{}
	batches := evolvingBatches(counts)
	for _, batch := range batches {
		bounds := make([]float64, len(batch))
		for i, communities := range batch {
			bounds[i] = elementOrNaN(eigenvalues, communities-1)
		}
		found, err := coevolve(ctx, a.pool, a.graph, a.options.detecting(), batch, bounds, a.options.progress(coevolutionShare, coevolutionSteps*len(batches)))
		if err != nil {
			return err
		}
		for i, communities := range batch {
			evolved[communities] = found[i]
		}
	}
	at := func(communities int) Coevolution {
		if c, ok := evolved[communities]; ok {
			return c
		}
		return undefinedCoevolution()
	}
	for i, communities := range a.counts {
		a.Critical[i].setFloor(elementOrNaN(eigenvalues, communities-1))
		a.Critical[i].Coevolution = at(communities)
	}
	a.Alpha = at(a.Communities.Count()).Alpha
	return nil
}

// evolvingBatches groups rising numbers of communities into those that evolve together.
func evolvingBatches(counts []int) (batches [][]int) {
	for _, communities := range counts {
		switch {
		case communities < 2 || communities > maxEvolved:
		case communities <= maxTogether && batches != nil:
			batches[0] = append(batches[0], communities)
		default:
			batches = append(batches, []int{communities})
		}
	}
	return batches
}
