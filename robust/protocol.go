package robust

import (
	"context"
	"math"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/parallel"
)

// A curve has maxPoints evenly spaced steps at most. With many communities each costs
// more, so it has fewer, down to minPoints.
const (
	maxPoints    = 200
	minPoints    = 20
	pointsBudget = 1e6 // points × communities²
)

// A Quality is the dynamic quality of a partition, after Li et al.
type Quality struct {
	H       float64 // modularity at the resolution in question
	Lambda2 float64 // the hyper-graph's λ₂*; NaN for one community, or if one has no inner link
}

// Xi returns ξ = H·λ₂*.
func (q Quality) Xi() float64 { return q.H * q.Lambda2 }

// A Rewiring is the protocol of Li et al., run from the best partition at a critical resolution.
//
// Each step takes an inner link from every community, and joins the freed ends across
// communities. Degrees stay as they are, so only the numbers of links matter and not
// which are taken. In a weighted network a step takes a link of the mean weight.
type Rewiring struct {
	Communities int
	Gamma       float64
	// Steps run from 0 until H is no longer positive, or a community is about to lose its last inner link.
	Steps []Step
}

// A Step is the state after some steps of the rewiring protocol.
type Step struct {
	Number   int
	LinksOut float64
	Quality
}

// linksOutMax returns l_out^max = 2L(1 − √(γ/C)), or 0: where ξ peaks under the rewiring
// protocol if the communities are equal and evenly linked.
func linksOutMax(g *graph.Graph, gamma float64, communities int) float64 {
	weight, _ := g.TotalWeight()
	return max(2*weight*(1-math.Sqrt(gamma/float64(communities))), 0)
}

// qualities returns the quality of each segment's partition where it first is the best.
func qualities(ctx context.Context, pool *parallel.Pool, g *graph.Graph, profile Profile) ([]Quality, error) {
	found := make([]Quality, len(profile))
	return found, pool.For(ctx, len(profile), func(i int) error {
		communities, err := quotient(g, profile[i].Partition)
		if err != nil {
			return err
		}
		found[i].H = profile[i].H(profile[i].From)
		found[i].Lambda2, err = connectivity(ctx, communities)
		return err
	})
}

func runProtocol(ctx context.Context, pool *parallel.Pool, g *graph.Graph, start Segment) (Rewiring, error) {
	communities, err := quotient(g, start.Partition)
	if err != nil {
		return Rewiring{}, err
	}
	weight, _ := g.TotalWeight()
	links, c := float64(g.LinkCount()), float64(communities.NodeCount())
	unit, h := weight/links, start.H(start.From)
	last := math.Ceil(h*links/c - rounding)
	for r := range communities.NodeCount() {
		last = min(last, math.Ceil(communities.Loop(r)/unit*(1-rounding))-1)
	}
	last = max(last, 0)
	points := int(min(last, max(min(pointsBudget/(c*c), maxPoints), minPoints)))
	steps := make([]Step, points+1)
	err = pool.For(ctx, len(steps), func(i int) error {
		number := math.Round(last * float64(i) / float64(max(points, 1)))
		rewired, err := afterSteps(communities, int(number), unit)
		if err != nil {
			return err
		}
		steps[i] = Step{Number: int(number), LinksOut: start.LinksOut + float64(2*c*number*unit), H: h - c*number/links}
		steps[i].Lambda2, err = connectivity(ctx, rewired)
		return err
	})
	return Rewiring{communities.NodeCount(), start.From, steps}, err
}

// afterSteps returns a graph of communities after some steps of the protocol. Each step links
// every community to the one a fixed number of places on, and that number takes each value in
// turn, so the new links spread as evenly as they can.
func afterSteps(communities *graph.Graph, steps int, unit float64) (*graph.Graph, error) {
	var list graph.List
	for link := range communities.Links() {
		if link.From == link.To {
			link.Weight -= float64(float64(steps) * unit)
		}
		list.AddWeighted(link.From, link.To, link.Weight)
	}
	c := communities.NodeCount()
	for shift := 1; shift < c && shift <= steps; shift++ {
		turns := (steps-shift)/(c-1) + 1
		for r := range c {
			s := (r + shift) % c
			list.AddWeighted(min(r, s), max(r, s), float64(turns)*unit)
		}
	}
	rewired, _, err := graph.Build(c, list, graph.Rules{KeepLoops: true})
	return rewired, err
}
