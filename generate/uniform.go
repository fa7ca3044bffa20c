package generate

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/radix"
)

// ER is the Erdős–Rényi model G(n, m): every graph with the given numbers of nodes
// and links is equally likely. Some nodes may have no link.
type ER struct {
	Size       int
	MeanDegree float64
}

// DefaultER returns the size and mean degree of [DefaultLFR].
func DefaultER() ER { return ER{Size: 256, MeanDegree: 10} }

// Validate implements [Model].
func (m ER) Validate() error { return checkDensity(m.Size, m.MeanDegree, 0) }

// Generate implements [Model], in time about linear in the number of links.
func (m ER) Generate(ctx context.Context, rng *rand.Rand) (Network, error) {
	if err := ready(m, rng); err != nil {
		return Network{}, err
	}
	count := linkCount(m.Size, m.MeanDegree)
	links := newList(count)
	addUniform(ctx, rng, &links, m.Size, count, func(v int) (int, int) { return v + 1, m.Size })
	return assemble(ctx, m.Size, links, nil)
}

// GN is the benchmark of Girvan and Newman 2002 (doi:10.1073/pnas.122653799): four
// equal communities of consecutive nodes, with links placed uniformly inside and
// between them. The paper fixes the chance of each kind of link; here their numbers
// are fixed, so every network meets the parameters. Some nodes may have no link.
type GN struct {
	Size       int // a multiple of 4
	MeanDegree float64
	KOut       float64 // a node's mean number of links to other communities
}

const gnCommunities = 4

// DefaultGN returns the paper's 128 nodes of mean degree 16, with a KOut of 4.
func DefaultGN() GN { return GN{Size: 128, MeanDegree: 16, KOut: 4} }

// Validate implements [Model].
func (m GN) Validate() error {
	if err := checkDensity(m.Size, m.MeanDegree, 0); err != nil {
		return err
	}
	members := m.Size / gnCommunities
	if m.Size%gnCommunities != 0 {
		return change("size", "must be a multiple of %d, such as %d, not %d", gnCommunities, (members+1)*gnCommunities, m.Size)
	}
	return within("k-out", m.KOut, max(0, m.MeanDegree-float64(members-1)), min(m.MeanDegree, float64(m.Size-members)))
}

// Generate implements [Model], in time about linear in the number of links.
func (m GN) Generate(ctx context.Context, rng *rand.Rand) (Network, error) {
	if err := ready(m, rng); err != nil {
		return Network{}, err
	}
	members, count := m.Size/gnCommunities, linkCount(m.Size, m.MeanDegree)
	// Rounding the two counts apart must not overfill the communities.
	inner := min(count-linkCount(m.Size, m.KOut), m.Size*(members-1)/2)
	labels := make([]int32, m.Size)
	for v := range labels {
		labels[v] = int32(v / members)
	}
	communityEnd := func(v int) int { return (v/members + 1) * members }
	links := newList(count)
	addUniform(ctx, rng, &links, m.Size, inner, func(v int) (int, int) { return v + 1, communityEnd(v) })
	addUniform(ctx, rng, &links, m.Size, count-inner, func(v int) (int, int) { return communityEnd(v), m.Size })
	return assemble(ctx, m.Size, links, labels)
}

// addUniform adds count links, chosen uniformly from those that join a node v to
// one in the half-open range partners(v).
func addUniform(ctx context.Context, rng *rand.Rand, links *graph.List, nodes, count int, partners func(v int) (from, to int)) {
	var pairs uint64
	for v := range nodes {
		from, to := partners(v)
		pairs += uint64(to - from)
	}
	chosen := sortedSample(ctx, rng, count, pairs)
	var passed uint64
	for v := range nodes {
		from, to := partners(v)
		for ; len(chosen) > 0 && chosen[0]-passed < uint64(to-from); chosen = chosen[1:] {
			links.Add(v, from+int(chosen[0]-passed))
		}
		passed += uint64(to - from)
	}
}

// sortedSample returns count distinct numbers below limit, all sets being equally likely.
func sortedSample(ctx context.Context, rng *rand.Rand, count int, limit uint64) (chosen []uint64) {
	if uint64(count) > limit/32 { // so dense that redrawing repeats could take long
		chosen = make([]uint64, 0, count)
		for x := uint64(0); len(chosen) < count && !interrupted(ctx, int(x)); x++ {
			if rng.Uint64N(limit-x) < uint64(count-len(chosen)) {
				chosen = append(chosen, x)
			}
		}
		return chosen
	}
	for len(chosen) < count && ctx.Err() == nil {
		drawn := memory.Make[uint64](count-len(chosen), count-len(chosen))
		for i := range drawn {
			drawn[i] = rng.Uint64N(limit)
		}
		chosen = slices.Compact(merged(radix.Sorted(drawn, 0), chosen))
	}
	return chosen
}

// merged returns two sorted lists as one, in the memory of the second unless that is empty.
func merged(few, many []uint64) []uint64 {
	if len(many) == 0 {
		return few
	}
	left := len(many)
	many = append(many, few...)
	for i, x := range slices.Backward(few) {
		at, _ := slices.BinarySearch(many[:left], x)
		copy(many[at+i+1:], many[at:left])
		many[at+i], left = x, at
	}
	return many
}
