package detect

import "math"

// These loops over one node's links take most of a run's time. They have no
// branch that depends on the data. They are kept out of line because, inlined, the
// compiler spills their registers and turns max back into a branch.

// otherLabels lists the targets' labels other than own, and returns their number.
//
//go:noinline
func otherLabels(targets, labels []int32, own int32, others []int32) (n int) {
	for _, u := range targets {
		c := labels[u]
		others[n] = c
		n += oneIf(c != own)
	}
	return n
}

// otherWeightedLabels is otherLabels with weights. It also sums the weight to own, and the rest.
//
//go:noinline
func otherWeightedLabels[W weight](targets []int32, weights []W, labels []int32, own int32, others []int32, otherWeights []W) (n int, inside, outside W) {
	weights, otherWeights = weights[:len(targets)], otherWeights[:len(others)]
	var total W
	for i, u := range targets {
		c, w := labels[u], weights[i]
		others[n], otherWeights[n] = c, w
		differs := oneIf(c != own)
		total += w
		outside += w * W(differs)
		n += differs
	}
	return n, total - outside, outside
}

// groupsWithin lists the groups of the targets in community own, and returns their number.
//
//go:noinline
func groupsWithin[W weight](targets []int32, weights []W, community, group []int32, own int32, within []int32, withinWeights []W) (n int) {
	if weights == nil {
		for _, u := range targets {
			within[n] = u
			n += oneIf(community[u] == own)
		}
	} else {
		weights = weights[:len(targets)]
		for i, u := range targets {
			within[n], withinWeights[n] = u, weights[i]
			n += oneIf(community[u] == own)
		}
	}
	for i, u := range within[:n] {
		within[i] = group[u]
	}
	return n
}

// addToSums adds each weight to its label's sum. It lists the labels whose sum was
// zero in touched, from position n, and returns the list's new length.
//
//go:noinline
func addToSums[W weight](labels []int32, weights, sums []W, touched []int32, n int) int {
	// In one loop, each read of a sum would wait to learn where the last label was listed.
	marks := touched[n : n+len(labels)]
	for i, c := range labels {
		sum := sums[c]
		marks[i] = c - int32(oneIf(sum != 0))<<31
		sums[c] = sum + weightAt(weights, i)
	}
	for _, mark := range marks {
		touched[n] = mark
		n += oneIf(mark >= 0)
	}
	return n
}

// addByLabel adds each link's weight to the sum of its target's label.
//
//go:noinline
func addByLabel[W weight](targets []int32, weights []W, labels []int32, sums []W) {
	if weights == nil {
		for _, u := range targets {
			sums[labels[u]]++
		}
		return
	}
	weights = weights[:len(targets)]
	for i, u := range targets {
		sums[labels[u]] += weights[i]
	}
}

// labelMask covers every label, since graph.MaxNodes is below 2^28.
const labelMask = 1<<28 - 1

// bestKey adds positive weights to their labels' sums, and returns the highest key:
// a label's gain, with its last 28 bits replaced by the salted label. Positive
// floats sort as their bits do, and a label's gain only rises as its sum does, so
// one running maximum finds the best label. A key above labelMask is a gain.
//
//go:noinline
func bestKey[W weight](labels []int32, weights, sums []W, totals []float64, repel float64, salt int64) (best int64) {
	totals = totals[:len(sums)]
	for i, c := range labels {
		sum := sums[c] + weightAt(weights, i)
		sums[c] = sum
		gain := float64(sum) - float64(repel*totals[c])
		best = max(best, int64(math.Float64bits(gain))&^labelMask|(int64(c)^salt))
	}
	return best
}

// cutLeads takes from each target's lead the most that a neighbour's move can cost it.
//
//go:noinline
func cutLeads[W weight](targets []int32, weights []W, community []int32, lead []W, from, to int32) {
	lead = lead[:len(community)]
	for i, u := range targets {
		c := community[u]
		lead[u] -= weightAt(weights, i) * W(oneIf(c == from)+oneIf(c != to))
	}
}

// weightAt reads weights that are nil when they are all 1.
func weightAt[W weight](weights []W, i int) W {
	if uint(i) < uint(len(weights)) {
		return weights[i]
	}
	return 1
}

func oneIf(condition bool) int {
	if condition {
		return 1
	}
	return 0
}
