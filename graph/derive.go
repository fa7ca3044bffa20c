package graph

import "slices"

// Subgraph returns the graph on the nodes for which keep is true, renumbered in
// order, and each new node's number in g.
func (g *Graph) Subgraph(keep func(v int) bool) (sub *Graph, nodes []int32) {
	renumbered := make([]int32, g.NodeCount())
	for v := range renumbered {
		renumbered[v] = -1
		if keep(v) {
			renumbered[v] = int32(len(nodes))
			nodes = append(nodes, int32(v))
		}
	}
	if len(nodes) == g.NodeCount() {
		return g, nodes
	}
	entries := 0
	for _, v := range nodes {
		entries += int(g.offsets[v+1] - g.offsets[v])
	}
	kept, loops := rows{make([]int32, len(nodes)+1), makeEntries(entries, g.weights != nil)}, make([]float64, len(nodes))
	for i, v := range nodes {
		others, weights := g.Neighbours(int(v))
		kept.offsets[i+1], loops[i] = kept.putRenumbered(kept.offsets[i], others, weights, renumbered), g.Loop(int(v))
	}
	return kept.graph(loops), nodes
}

// Reweighted returns g with each weight w changed to change(w), which must be
// finite. Where that is 0, the link goes.
func (g *Graph) Reweighted(change func(w float64) float64) *Graph {
	loops := slices.Clone(g.loops)
	for v, loop := range loops {
		if loop != 0 {
			loops[v] = change(loop)
		}
	}
	if g.weights == nil && change(1) == 1 {
		return newGraph(g.offsets, g.targets, nil, loops)
	}
	kept := rows{make([]int32, len(g.offsets)), makeEntries(len(g.targets), true)}
	for v := range g.NodeCount() {
		others, weights := g.Neighbours(v)
		kept.offsets[v+1] = kept.putChanged(kept.offsets[v], others, weights, change)
	}
	return kept.graph(loops)
}

// These two write every entry from a place on, and step past those that stay: which do
// can't be foreseen. They return the next place.

func (e entries) putRenumbered(at int32, others []int32, weights []float64, renumbered []int32) int32 {
	for i, u := range others {
		u = renumbered[u]
		e.others[at] = u
		if i < len(weights) {
			e.weights[at] = weights[i]
		}
		at += 1 + u>>31
	}
	return at
}

func (e entries) putChanged(at int32, others []int32, weights []float64, change func(w float64) float64) int32 {
	for i, u := range others {
		w := 1.0
		if i < len(weights) {
			w = weights[i]
		}
		w = change(w)
		e.others[at], e.weights[at] = u, w
		at += int32(min(magnitude(w), 1))
	}
	return at
}

// graph makes a graph of the rows, without any room after the last.
func (r rows) graph(loops []float64) *Graph {
	used := r.slice(0, int(r.offsets[len(r.offsets)-1]))
	return newGraph(r.offsets, used.others, used.weights, loops)
}
