package connect

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"

	"example.org/holdfast/graph"
)

// A link joins a node to a later one.
type link struct {
	from, to int32
	weight   float64
}

// outranks orders links by falling weight, and then by their nodes.
func (l link) outranks(other link) bool {
	if l.weight != other.weight {
		return l.weight > other.weight
	}
	return l.from < other.from || l.from == other.from && l.to < other.to
}

func byRank(a, b link) int {
	if a.outranks(b) {
		return -1
	} else if b.outranks(a) {
		return 1
	}
	return 0
}

// Apply returns g with only the links that the rule keeps. Nodes keep their numbers.
// Self-loops stay, outside any budget.
func (r Rule) Apply(g *graph.Graph) (*graph.Graph, Outcome, error) {
	if err := r.Validate(); err != nil {
		return nil, Outcome{}, err
	}
	outcome := Outcome{Present: len(joined(g))}
	if !r.Selects() {
		if r.Binary || g.Signed() && r.treat(-1) != -1 {
			g = g.Reweighted(func(w float64) float64 { return r.final(r.treat(w)) })
		}
		return g, outcome, nil
	}
	floor, share := r.likelyFloor(g, outcome.Present)
	links, loops, count := r.linksFrom(g, floor, share)
	if r.budgeted() && len(links) < min(count, r.budget(outcome.Present)) {
		links, loops, count = r.linksFrom(g, math.Inf(-1), 1)
	}
	var tree []link
	if r.SpanningTree {
		tree = newForest(g.NodeCount()).grow(nil, links)
	}
	kept, err := r.choose(&outcome, tree, links, pairsOf(outcome.Present)-count)
	if err != nil {
		return nil, outcome, err
	}
	g, err = r.assemble(g.NodeCount(), append(kept, loops...))
	return g, outcome, err
}

// likelyFloor returns a weight that the links within a budget very likely reach, from a sample of
// them, and about what share of all do.
func (r Rule) likelyFloor(g *graph.Graph, present int) (floor, share float64) {
	const samples, margin = 1000, 50 // three standard errors or more
	_, _, weights := g.CSR()
	if !r.budgeted() || r.SpanningTree || len(weights) < 20*samples || r.budget(present) > g.LinkCount()/2 {
		return math.Inf(-1), 1
	}
	sampled, places := make([]float64, samples), rand.New(rand.NewPCG(0, 0))
	for i := range sampled {
		sampled[i] = r.treat(weights[places.IntN(len(weights))])
	}
	slices.Sort(sampled)
	above := int(float64(r.budget(present))/float64(g.LinkCount())*samples) + margin
	return sampled[samples-above], float64(above+margin) / samples
}

// linksFrom lists g's links of at least some weight, which are about a share of them, and its loops. It counts all but the loops.
func (r Rule) linksFrom(g *graph.Graph, floor, share float64) (links, loops []link, count int) {
	links = make([]link, 0, int(share*float64(g.LinkCount())))
	for l := range g.Links() {
		switch treated := (link{int32(l.From), int32(l.To), r.treat(l.Weight)}); {
		case treated.weight == 0:
		case l.From == l.To:
			loops = append(loops, treated)
		default:
			if count++; treated.weight >= floor {
				links = append(links, treated)
			}
		}
	}
	return links, loops, count
}

// joined returns the nodes that have a link to another.
func joined(g *graph.Graph) (nodes []int32) {
	for v := range g.NodeCount() {
		if others, _ := g.Neighbours(v); len(others) > 0 {
			nodes = append(nodes, int32(v))
		}
	}
	return nodes
}

// choose returns the tree and the other links to keep. The candidates, which it overwrites,
// include all that could be kept, and zeros is the number of pairs without a link that could.
func (r Rule) choose(outcome *Outcome, tree, candidates []link, zeros int) ([]link, error) {
	inTree := make(map[link]bool, len(tree))
	for _, l := range tree {
		inTree[l] = true
	}
	others := slices.DeleteFunc(candidates, func(l link) bool {
		return r.Threshold != nil && l.weight < *r.Threshold || tree != nil && inTree[l]
	})
	if r.budgeted() {
		outcome.Budget = r.budget(outcome.Present)
		room := outcome.Budget - len(tree)
		if room < 0 {
			return nil, fmt.Errorf("the spanning tree has %d links, but only %d are to be kept; %w", len(tree), outcome.Budget, ErrTreeOverBudget)
		}
		positive := 0
		for _, l := range others {
			if l.weight > 0 {
				positive++
			}
		}
		others = highestInOrder(others, max(min(room, positive), room-zeros))
		outcome.Shortfall = room - len(others)
	} else if r.Threshold == nil && r.SpanningTree {
		others = nil
	}
	return append(others, tree...), nil
}

// highestInOrder is highest with the links left in their order, since a graph is built sooner from a sorted list.
func highestInOrder(links []link, k int) []link {
	if k == 0 || k >= len(links) {
		return links[:min(k, len(links))]
	}
	last := slices.MaxFunc(highest(slices.Clone(links), k), byRank)
	return slices.DeleteFunc(links, last.outranks)
}

// highest moves the k links of highest rank to the front, in any order, and returns them (Hoare's selection).
func highest(links []link, k int) []link {
	if k >= len(links) {
		return links
	}
	pivots := rand.New(rand.NewPCG(0, 0))
	for low, high := 0, len(links)-1; low < high; {
		pivot, i, j := links[low+pivots.IntN(high-low+1)], low, high
		for i <= j {
			for links[i].outranks(pivot) {
				i++
			}
			for pivot.outranks(links[j]) {
				j--
			}
			if i <= j {
				links[i], links[j] = links[j], links[i]
				i, j = i+1, j-1
			}
		}
		if j < k {
			low = i
		}
		if k < i {
			high = j
		}
	}
	return links[:k]
}

func (r Rule) assemble(nodes int, links []link) (*graph.Graph, error) {
	n := len(links)
	list := graph.List{From: make([]int32, n), To: make([]int32, n), Weights: make([]float64, n)}
	for i, l := range links {
		list.From[i], list.To[i], list.Weights[i] = l.from, l.to, r.final(l.weight)
	}
	g, _, err := graph.BuildInPlace(nodes, list, graph.Rules{KeepLoops: true})
	return g, err
}
