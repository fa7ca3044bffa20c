package generate

import (
	"context"
	"math/rand/v2"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/internal/memory"
)

// BA is the preferential attachment model of Barabási and Albert 1999
// (doi:10.1126/science.286.5439.509). Nodes arrive in order, and each links to about
// MeanDegree/2 earlier ones, chosen in proportion to their degrees. The first few form
// a clique. Later ones bring one of two consecutive numbers of links, evenly
// interleaved, which reaches any mean degree from 2. The network is connected.
type BA struct {
	Size       int
	MeanDegree float64
}

// DefaultBA returns the size and mean degree of [DefaultLFR].
func DefaultBA() BA { return BA(DefaultER()) }

// Validate implements [Model].
func (m BA) Validate() error { return checkGrowth(m.Size, m.MeanDegree) }

// Generate implements [Model], in time about linear in the number of links.
func (m BA) Generate(ctx context.Context, rng *rand.Rand) (Network, error) {
	if err := ready(m, rng); err != nil {
		return Network{}, err
	}
	g := newGrowth(m.Size, m.MeanDegree)
	// A node ends as many links as its degree.
	ends, lastChooser := [2][]int32{g.From, g.To}, make([]int32, m.Size)
	for v := 1; v < m.Size && !interrupted(ctx, v); v++ {
		earlier := g.earlier(v)
		if len(earlier) == v {
			for u := range earlier {
				earlier[u] = int32(u)
			}
			continue
		}
		// Drawn together, the ends' cache misses overlap.
		for chosen := 0; chosen < len(earlier); {
			drawn := earlier[chosen:]
			for i := range drawn {
				drawn[i] = int32(rng.Uint64N(2 * uint64(g.starts[v])))
			}
			for i, end := range drawn {
				drawn[i] = ends[end&1][end>>1]
			}
			memory.FetchAt(lastChooser, drawn)
			for _, u := range drawn {
				if lastChooser[u] != int32(v) {
					lastChooser[u], earlier[chosen] = int32(v), u
					chosen++
				}
			}
		}
	}
	return g.assemble(ctx)
}

// checkGrowth checks that there is a link for each arriving node.
func checkGrowth(size int, meanDegree float64) error {
	if err := within("size", size, 3, graph.MaxNodes); err != nil {
		return err
	}
	return checkDensity(size, meanDegree, 2)
}

// A growth lists the links that each node brings to earlier ones. A model fills in their far ends.
type growth struct {
	graph.List
	starts []int32 // of each node's links
}

func newGrowth(nodes int, meanDegree float64) growth {
	left, carried := linkCount(nodes, meanDegree), 0
	g := growth{newList(left), make([]int32, nodes+1)}
	g.From, g.To = g.From[:left], g.To[:left]
	founders := 1
	for ; founders < nodes && int64(left) > int64(founders)*int64(nodes-founders); founders++ {
		g.bring(founders, founders)
		left -= founders
	}
	for v, later := founders, nodes-founders; v < nodes; v++ {
		carried += left
		g.bring(v, carried/later)
		carried %= later
	}
	return g
}

func (g *growth) bring(v, links int) {
	g.starts[v+1] = g.starts[v] + int32(links)
	own := g.From[g.starts[v]:g.starts[v+1]]
	for i := range own {
		own[i] = int32(v)
	}
}

// earlier returns the far ends of v's links.
func (g *growth) earlier(v int) []int32 { return g.To[g.starts[v]:g.starts[v+1]] }

func (g *growth) assemble(ctx context.Context) (Network, error) {
	nodes := len(g.starts) - 1
	for v := 0; v < nodes && !interrupted(ctx, v); v++ {
		sortRow(g.earlier(v)) // a graph is built sooner from a sorted list
	}
	return assemble(ctx, nodes, g.List, nil)
}

// sortRow has no branch to guess wrong where a row is short.
func sortRow(row []int32) {
	if len(row) > 16 {
		slices.Sort(row)
		return
	}
	for end, x := range row {
		for i, y := range row[:end] {
			row[i], x = min(x, y), max(x, y)
		}
		row[end] = x
	}
}
