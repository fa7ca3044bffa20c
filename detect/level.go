package detect

import (
	"slices"

	"example.org/holdfast/graph"
)

// weight is what links are counted in. Whole numbers are faster to add and half
// the size, so every level of an unweighted graph uses them.
type weight interface{ int32 | float64 }

// A level is the graph, or a coarser one whose nodes are groups of the level below.
// It has no loops: no move changes whether a loop lies inside a community.
type level[W weight] struct {
	offsets, targets []int32
	weights          []W       // nil when every link weighs 1
	positive         []float64 // each node's strength in positive links
	negative         []float64 // and in negative ones; nil unless the graph is signed
}

func (l *level[W]) nodes() int { return len(l.offsets) - 1 }

// entries is twice the number of links.
func (l *level[W]) entries() int { return int(l.offsets[l.nodes()]) }

// links returns v's neighbours, and their weights unless all are 1.
func (l *level[W]) links(v int32) (targets []int32, weights []W) {
	from, to := l.offsets[v], l.offsets[v+1]
	if l.weights != nil {
		weights = l.weights[from:to]
	}
	return l.targets[from:to], weights
}

// A problem is what all runs on one graph share.
//
// Times a constant, signed modularity is the weight inside communities, with
// negative links scaled by L⁺/(L⁺+L⁻), less γ·Σa⁺²/4L⁺, plus γ·Σa⁻²/4L⁻ scaled
// likewise. So one set of weights and two of strengths serve every kind of graph.
type problem[W weight] struct {
	level[W]
	positiveTotal, negativeTotal float64 // of the strengths
}

func newProblem[W weight](g *graph.Graph, weights []W) *problem[W] {
	p := &problem[W]{}
	p.offsets, p.targets, _ = g.CSR()
	p.weights = weights
	p.positive, p.negative = strengths(g)
	positive, negative := g.TotalWeight()
	if g.Signed() && positive > 0 {
		scale := positive / (positive + negative)
		negative = float64(negative * scale)
		for v := range p.negative {
			p.negative[v] *= scale
		}
		scaled, scales := slices.Clone(weights), [2]float64{1, scale}
		for e, w := range scaled {
			scaled[e] = W(float64(w) * scales[oneIf(w < 0)])
		}
		p.weights = scaled
	}
	p.positiveTotal, p.negativeTotal = 2*positive, 2*negative
	return p
}

// strengths sums each node's positive and negative weights, a loop twice.
func strengths(g *graph.Graph) (positive, negative []float64) {
	positive = make([]float64, g.NodeCount())
	if g.Signed() {
		negative = make([]float64, g.NodeCount())
	}
	for v := range positive {
		nodes, weights := g.Neighbours(v)
		loop := g.Loop(v) + g.Loop(v)
		plus, minus := max(loop, 0), max(-loop, 0)
		if weights == nil {
			plus += float64(len(nodes))
		}
		for _, w := range weights {
			above, below := bySign(w)
			plus, minus = plus+above, minus+below
		}
		if positive[v] = plus; negative != nil {
			negative[v] = minus
		}
	}
	return positive, negative
}

// Looking a factor up is quicker than a branch, where the outcome is random, or a conversion.
var zeroOrOne = [2]float64{0, 1}

// bySign returns a weight's magnitude in the place of its sign, and 0 in the other.
func bySign(w float64) (positive, negative float64) {
	positive = float64(w * zeroOrOne[oneIf(w > 0)])
	return positive, positive - w
}
