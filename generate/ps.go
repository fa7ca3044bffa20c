package generate

import (
	"cmp"
	"context"
	"math"
	"math/bits"
	"math/rand/v2"

	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/radix"
)

// PS is the popularity-similarity model of Papadopoulos et al. 2012
// (doi:10.1038/nature11459), at temperature 0. Nodes arrive as in [BA], each at a random
// place on a circle, and link to the earlier nodes of least s^β × θ. Here s is the
// earlier node's order of arrival from 1, θ the angle between the two, and
// β = 1/(DegreeExponent − 1). The network is connected and strongly clustered.
type PS struct {
	Size           int
	MeanDegree     float64
	DegreeExponent float64 // γ, from 2, of the power law that degrees approach
}

// DefaultPS returns the size and mean degree of [DefaultLFR], with exponent 2.5.
func DefaultPS() PS { return PS{Size: 256, MeanDegree: 10, DegreeExponent: 2.5} }

// Validate implements [Model].
func (m PS) Validate() error {
	return cmp.Or(checkGrowth(m.Size, m.MeanDegree), within("degree-exponent", m.DegreeExponent, 2, maxExponent))
}

// Generate implements [Model]. At a given mean degree it takes time O(Size × log Size).
func (m PS) Generate(ctx context.Context, rng *rand.Rand) (Network, error) {
	if err := ready(m, rng); err != nil {
		return Network{}, err
	}
	places := m.placesByAngle(rng)
	rings := make([]ring, ringOf(m.Size-1)+1)
	for i := range rings {
		rings[i] = ring{places: make([]place, 0, min(1<<i, m.Size)), inner: m.radius(1<<i - 1)}
	}
	for _, p := range places {
		r := &rings[ringOf(p.node)]
		r.places = append(r.places, p)
	}
	// A node's links do not depend on others' links. Going round the circle keeps its surroundings in the cache.
	g := newGrowth(m.Size, m.MeanDegree)
	var best shortlist
	for step, newcomer := range places {
		if interrupted(ctx, step) {
			break
		}
		earlier, own := g.earlier(newcomer.node), ringOf(newcomer.node)
		best.reset(earlier)
		for i := own; i >= 0 && len(earlier) > 0; i-- {
			rings[i].search(newcomer, &best)
		}
		rings[own].passed++
	}
	return g.assemble(ctx)
}

type place struct {
	node   int
	angle  uint64  // in 2⁻⁶⁴ of a turn, so that differences wrap round the circle
	radius float64 // s^β
}

func (m PS) radius(node int) float64 { return math.Pow(float64(node+1), 1/(m.DegreeExponent-1)) }

func (m PS) placesByAngle(rng *rand.Rand) []place {
	const nodeMask = 1<<28 - 1 // graph.MaxNodes is less
	angles, keys := memory.Make[uint64](m.Size, m.Size), memory.Make[uint64](m.Size, m.Size)
	for v := range angles {
		angles[v] = rng.Uint64()
		keys[v] = angles[v]&^nodeMask | uint64(v)
	}
	// Angles are uniform, so their first bits leave few out of order.
	places := memory.Make[place](m.Size, m.Size)
	for i, key := range radix.Sorted(keys, 62-bits.Len(uint(m.Size))) {
		v := int(key & nodeMask)
		places[i] = place{v, angles[v], m.radius(v)}
		for ; i > 0 && places[i].angle < places[i-1].angle; i-- {
			places[i], places[i-1] = places[i-1], places[i]
		}
	}
	return places
}

// A ring holds nodes that arrive within a factor of two of each other, by angle.
// Their radii are alike, so only those at a small angle can be near a newcomer.
type ring struct {
	places []place
	inner  float64 // the least radius
	passed int     // how many places come before the newcomer's
}

func ringOf(node int) int { return bits.Len(uint(node+1)) - 1 }

// search offers earlier nodes by rising angle from the newcomer, while any could make the list.
func (r *ring) search(newcomer place, best *shortlist) {
	places := r.places
	ahead, behind := r.passed, r.passed-1
	for range places {
		if ahead == len(places) {
			ahead = 0
		}
		if behind < 0 {
			behind = len(places) - 1
		}
		forth, back := places[ahead].angle-newcomer.angle, newcomer.angle-places[behind].angle
		angle := float64(int64(min(forth, back) >> 1)) // a signed number converts sooner
		if r.inner*angle >= best.limit {
			return
		}
		next, step := &places[behind], 0
		if back >= forth {
			next, step = &places[ahead], 1
		}
		ahead, behind = ahead+step, behind+step-1
		if distance := next.radius * angle; distance < best.limit && next.node < newcomer.node {
			best.add(next.node, distance)
		}
	}
}

// A shortlist keeps the nearest nodes offered, nearest first.
type shortlist struct {
	nodes     []int32
	distances []float64
	limit     float64 // what a node must be nearer than
}

// reset starts a list that will fill nodes.
func (s *shortlist) reset(nodes []int32) {
	s.nodes, s.distances, s.limit = nodes, s.distances[:0], math.Inf(1)
}

func (s *shortlist) add(node int, distance float64) {
	if len(s.distances) < len(s.nodes) {
		s.distances = append(s.distances, distance)
	}
	nodes, distances := s.nodes, s.distances
	at := len(distances) - 1
	for ; at > 0 && distances[at-1] > distance; at-- {
		nodes[at], distances[at] = nodes[at-1], distances[at-1]
	}
	if nodes[at], distances[at] = int32(node), distance; len(distances) == len(nodes) {
		s.limit = distances[len(nodes)-1]
	}
}
