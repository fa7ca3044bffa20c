package graph

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"

	"example.org/holdfast/internal/memory"
)

// Rules say what [Build] does with repeated links and loops.
type Rules struct {
	// CountRepeats makes the number of times an unweighted link is listed its weight.
	CountRepeats bool
	// KeepLoops keeps self-loops. Each counts twice in its node's degree.
	KeepLoops bool
}

// Changes count what [Build] dropped or merged.
type Changes struct {
	Loops    int  // loops dropped
	Zeros    int  // links dropped because their weight is, or adds up to, zero
	Repeats  int  // entries that repeat a link in the same direction
	TwoWay   int  // links listed in both directions
	Averaged bool // the directions agreed throughout, so their mean was taken
}

// Build makes the graph of a list's links on the given number of nodes.
//
// An unweighted link counts once, however often and whichever way it is listed.
// Weights of a repeated link add. So do its two directions, unless they agree for
// every link, within 1e-6 of the largest weight: then the list is a symmetric
// matrix, and their mean is taken. Zero is no link.
//
// The list is not changed or kept. Time and memory are linear in nodes and links.
func Build(nodes int, list List, rules Rules) (*Graph, Changes, error) {
	b := builder{nodes: nodes, rules: rules}
	return b.build(list)
}

// BuildInPlace is [Build] for a list that is of no further use. It may overwrite the
// list or keep it in the graph, and so needs less memory.
func BuildInPlace(nodes int, list List, rules Rules) (*Graph, Changes, error) {
	b := builder{nodes: nodes, rules: rules, ownsList: true}
	return b.build(list)
}

type builder struct {
	nodes    int
	rules    Rules
	ownsList bool
	weighted bool
	loops    []float64
	changes  Changes
}

func (b *builder) build(list List) (*Graph, Changes, error) {
	idle, err := list.check(b.nodes)
	if err != nil {
		return nil, Changes{}, err
	}
	b.weighted = list.Weights != nil || b.rules.CountRepeats
	if len(idle) > 0 {
		b.settleLoops(list, idle)
		list = List{without(list.From, idle, b.ownsList), without(list.To, idle, b.ownsList), without(list.Weights, idle, b.ownsList)}
		b.ownsList = true
	}
	full, isSorted := b.fromSorted(list)
	if !isSorted {
		room := makeEntries(2*len(list.From), b.weighted)
		lower := b.merge(b.sort(list, room))
		if len(lower.others) > MaxLinks {
			return nil, Changes{}, fmt.Errorf("%d links are more than the limit of %d", len(lower.others), MaxLinks)
		}
		full = mirror(lower, false, room)
	}
	g := full.graph(b.loops)
	if total := 2 * (g.positive + g.negative); math.IsInf(total, 0) || math.IsNaN(total) {
		return nil, Changes{}, errors.New("the weights are too large to add up; divide them by a constant")
	}
	return g, b.changes, nil
}

// settleLoops keeps or counts the loops among a list's idle entries, and counts the zeros.
func (b *builder) settleLoops(list List, idle []int32) {
	var kept []Link
	for _, i := range idle {
		switch weight := list.weight(int(i)); {
		case weight == 0:
			b.changes.Zeros++
		case b.rules.KeepLoops:
			kept = append(kept, Link{From: int(list.From[i]), Weight: weight})
		default:
			b.changes.Loops++
		}
	}
	if kept == nil {
		return
	}
	// Sorted, their sum does not depend on the order of a file's rows.
	slices.SortFunc(kept, func(a, b Link) int { return cmp.Or(a.From-b.From, cmp.Compare(a.Weight, b.Weight)) })
	b.loops = make([]float64, b.nodes)
	for i, loop := range kept {
		repeats := i > 0 && kept[i-1].From == loop.From
		if repeats {
			b.changes.Repeats++
		}
		if b.weighted || !repeats {
			b.loops[loop.From] += loop.Weight
		}
	}
}

// release gives back the memory of a list that has been used, if it is the builder's.
func (b *builder) release(list List) {
	if b.ownsList {
		memory.Release(list.From)
		entries{list.To, list.Weights}.release()
	}
}
