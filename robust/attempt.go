package robust

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.org/holdfast/detect"
	"example.org/holdfast/graph"
	"example.org/holdfast/partition"
)

// A start is where the optimiser begins, at a crossing.
type start int

const (
	fromScratch start = iota
	fromCoarse
	fromFine
	fromOverlaps  // the groups that both partitions keep together
	fromRegrouped // those groups, cut along finer lines and put together anew
	fromDissolved // either partition, with two of its communities broken up
)

// starts are tried in turn, the most fruitful first. The finer partition is among the first
// [leastAttempts], so no merge improves it at a settled crossing: the floor relies on that.
var starts = []start{fromFine, fromScratch, fromRegrouped, fromDissolved, fromOverlaps, fromRegrouped, fromCoarse, fromDissolved}

// An attempt is one run of the optimiser at a crossing.
type attempt struct {
	crossing
	start start
	finer []*line // the envelope beyond the crossing
}

func (a attempt) run(ctx context.Context, g *graph.Graph, o detect.Options, rng *rand.Rand) (p partition.Partition, err error) {
	o.Resolution = min(a.resolution, detect.MaxResolution)
	switch a.start {
	case fromScratch:
		return o.Once(ctx, g, rng)
	case fromCoarse:
		p = a.coarse.Partition
	case fromFine:
		p = a.fine.Partition
	case fromDissolved:
		p = dissolve([]*line{a.coarse, a.fine}[rng.IntN(2)].Partition, rng)
	case fromOverlaps, fromRegrouped:
		p = overlaps(a.coarse.Partition, a.fine.Partition)
	}
	if a.start == fromRegrouped && p.Count() <= maxBlocks {
		if p, err = regroup(g, a.crossing, divide(p, a.finer), rng); err != nil {
			return p, err
		}
	}
	return o.Improve(ctx, g, p, rng)
}

// dissolve makes the communities of two random nodes absent, so that their members begin alone.
func dissolve(p partition.Partition, rng *rand.Rand) partition.Partition {
	labels := slices.Clone(p.Labels())
	first, second := labels[rng.IntN(len(labels))], labels[rng.IntN(len(labels))]
	for v, c := range labels {
		if c == first || c == second {
			labels[v] = partition.Absent
		}
	}
	return partition.New(labels)
}
