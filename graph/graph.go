// Package graph holds undirected networks in one immutable, canonical form.
//
// Nodes are numbered from 0. Two graphs with the same links have the same
// layout and the same [Graph.Digest], whatever order the links came in, so
// everything computed from them is the same too.
package graph

import (
	"crypto/sha256"
	"encoding/binary"
	"iter"
	"math"
	"slices"
	"sync"
)

// The largest graph that [Build] accepts. Both ends of every link fit one int32 index.
const (
	MaxNodes = 200_000_000
	MaxLinks = 1_000_000_000
)

// A Graph is an undirected network with optional weights and self-loops.
// It never changes, so goroutines may share it.
type Graph struct {
	offsets, targets []int32
	weights          []float64 // nil when every link weighs 1
	loops            []float64 // a node's loop weight; nil when there is no loop

	links              int
	positive, negative float64
	digest             func() [sha256.Size]byte
}

// A Link joins two nodes.
type Link struct {
	From, To int
	Weight   float64
}

// newGraph takes ownership of sorted, symmetric adjacency lists.
func newGraph(offsets, targets []int32, weights, loops []float64) *Graph {
	if !slices.ContainsFunc(weights, func(w float64) bool { return w != 1 }) {
		weights = nil
	}
	if !slices.ContainsFunc(loops, func(w float64) bool { return w != 0 }) {
		loops = nil
	}
	g := &Graph{offsets: offsets, targets: targets, weights: weights, loops: loops}
	g.digest = sync.OnceValue(g.hash)
	if weights == nil && loops == nil {
		g.links = len(targets) / 2
		g.positive = float64(g.links)
		return g
	}
	var links int
	var positive, negative float64
	for link := range g.Links() {
		links++
		// Without a branch, since signs can be random.
		size, isNegative := math.Float64bits(math.Abs(link.Weight)), uint64(int64(math.Float64bits(link.Weight))>>63)
		positive += math.Float64frombits(size &^ isNegative)
		negative += math.Float64frombits(size & isNegative)
	}
	g.links, g.positive, g.negative = links, positive, negative
	return g
}

// NodeCount returns the number of nodes, with or without links.
func (g *Graph) NodeCount() int { return len(g.offsets) - 1 }

// LinkCount returns the number of links. A loop is one link.
func (g *Graph) LinkCount() int { return g.links }

// TotalWeight returns the summed weight of the positive links and the summed
// magnitude of the negative ones.
func (g *Graph) TotalWeight() (positive, negative float64) { return g.positive, g.negative }

// Weighted reports whether any link between two nodes has a weight other than 1.
func (g *Graph) Weighted() bool { return g.weights != nil }

// Signed reports whether any link has a negative weight.
func (g *Graph) Signed() bool { return g.negative > 0 }

// Neighbours returns the other nodes linked to v in rising order, and the links'
// weights, which are nil unless g is [Graph.Weighted]. The slices are read-only.
func (g *Graph) Neighbours(v int) (nodes []int32, weights []float64) {
	from, to := g.offsets[v], g.offsets[v+1]
	if g.weights != nil {
		weights = g.weights[from:to:to]
	}
	return g.targets[from:to:to], weights
}

// CSR returns all of [Graph.Neighbours] as compressed sparse rows: node v's
// entries run from offsets[v] to offsets[v+1]. The slices are read-only.
func (g *Graph) CSR() (offsets, targets []int32, weights []float64) {
	return g.offsets, g.targets, g.weights
}

// Loop returns the weight of v's self-loop, or 0.
func (g *Graph) Loop(v int) float64 {
	if g.loops == nil {
		return 0
	}
	return g.loops[v]
}

// Linked reports whether v has a link or a loop.
func (g *Graph) Linked(v int) bool { return g.offsets[v] < g.offsets[v+1] || g.Loop(v) != 0 }

// Links yields each link once, with From ≤ To, in rising order.
func (g *Graph) Links() iter.Seq[Link] {
	return func(yield func(Link) bool) {
		for v := range g.NodeCount() {
			if loop := g.Loop(v); loop != 0 && !yield(Link{v, v, loop}) {
				return
			}
			nodes, weights := g.Neighbours(v)
			first, _ := slices.BinarySearch(nodes, int32(v))
			for i := first; i < len(nodes); i++ {
				link := Link{v, int(nodes[i]), 1}
				if weights != nil {
					link.Weight = weights[i]
				}
				if !yield(link) {
					return
				}
			}
		}
	}
}

// Digest returns a SHA-256 hash of the nodes, links and weights, the same on every system.
func (g *Graph) Digest() [sha256.Size]byte { return g.digest() }

func (g *Graph) hash() [sha256.Size]byte {
	h := sha256.New()
	buffer := make([]byte, 0, 1<<13)
	flush := func() {
		h.Write(buffer)
		buffer = buffer[:0]
	}
	buffer = binary.LittleEndian.AppendUint32(buffer, uint32(g.NodeCount()))
	for link := range g.Links() {
		buffer = binary.LittleEndian.AppendUint64(buffer, uint64(link.From)<<32|uint64(link.To))
		if g.weights != nil || link.From == link.To {
			buffer = binary.LittleEndian.AppendUint64(buffer, math.Float64bits(link.Weight))
		}
		if len(buffer) > cap(buffer)-16 {
			flush()
		}
	}
	flush()
	return [sha256.Size]byte(h.Sum(nil))
}
