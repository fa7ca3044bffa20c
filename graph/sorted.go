package graph

import (
	"math"
	"slices"
)

// fromSorted takes the usual matrix or edge list: sorted by one end and then the other,
// with no repeat, and either one triangle or two that agree. That is laid out as a graph
// already, so it needs no sorting. It leaves any other list as it is.
func (b *builder) fromSorted(list List) (full rows, ok bool) {
	offsets, above := sortedRows(b.nodes, list)
	if offsets == nil {
		list.From, list.To = list.To, list.From
		offsets, above = sortedRows(b.nodes, list)
	}
	r, count := rows{offsets, entries{list.To, list.Weights}}, len(list.From)
	switch {
	case offsets == nil:
		return rows{}, false
	case (above == 0 || above == count) && count <= MaxLinks:
		b.release(List{From: list.From})
		defer b.release(List{To: list.To, Weights: list.Weights})
		return mirror(r, above > 0, entries{}), true
	case 2*above != count:
		return rows{}, false
	}
	agree, paired := r.pairDirections(false)
	if !paired || !agree.holds() {
		return rows{}, false
	}
	b.changes.TwoWay, b.changes.Averaged = above, b.weighted
	if b.release(List{From: list.From}); !b.ownsList {
		r.entries = entries{without(r.others, nil, false), without(r.weights, nil, false)}
	}
	if agree.difference > 0 {
		r.pairDirections(true)
	}
	return r, true
}

// sortedRows returns where each row starts, and how many entries lie above the diagonal.
// It returns nil unless the entries rise strictly.
func sortedRows(nodes int, list List) (offsets []int32, above int) {
	offsets = make([]int32, nodes+1)
	last, targets := int64(-1), list.To[:len(list.From)]
	for i, from := range list.From {
		place := int64(from)<<32 | int64(targets[i])
		if place <= last {
			return nil, 0
		}
		last, above, offsets[from+1] = place, above+int(uint32(from-targets[i])>>31), int32(i+1)
	}
	for v := range nodes {
		offsets[v+1] = max(offsets[v+1], offsets[v])
	}
	return offsets, above
}

// pairDirections reports whether each entry has a mirror image that does not cancel it,
// and how well they agree. If asked, it gives both their mean.
func (r *rows) pairDirections(average bool) (agree agreement, paired bool) {
	offsets, others := r.offsets, r.others
	next := slices.Clone(offsets) // in each row, the first entry with no partner yet
	var mirrors [batchSize]int32
	for low := range int32(len(offsets) - 1) {
		for start, end := next[low], offsets[low+1]; start < end; start += batchSize {
			highs := others[start:min(start+batchSize, end)]
			for i, high := range highs {
				mirror := next[high]
				if high < low || mirror == offsets[high+1] || others[mirror] != low {
					return agree, false
				}
				next[high], mirrors[i] = mirror+1, mirror
			}
			if r.weights != nil && !agree.addPairs(r.weights, int(start), mirrors[:len(highs)], average) {
				return agree, false
			}
		}
	}
	return agree, true
}

// addPairs adds the weights from start on with those at their mirror images, unless a pair cancels.
func (a *agreement) addPairs(weights []float64, start int, mirrors []int32, average bool) bool {
	sum, own := *a, weights[start:][:len(mirrors)]
	for i, mirror := range mirrors {
		there, back := own[i], weights[mirror]
		mean := (there + back) / 2
		if magnitude(mean) == 0 {
			return false
		}
		if sum = sum.with(there, back); average {
			own[i], weights[mirror] = mean, mean
		}
	}
	*a = sum
	return true
}

// symmetryTolerance is the share of the largest weight by which two directions
// may differ and still agree: correlation matrices are asymmetric by rounding.
const symmetryTolerance = 1e-6

// An agreement measures how far links' two directions differ, each as a [magnitude].
type agreement struct{ largest, difference uint64 }

func (a agreement) with(there, back float64) agreement {
	return agreement{max(a.largest, magnitude(there), magnitude(back)), max(a.difference, magnitude(there-back))}
}

func (a *agreement) holds() bool {
	return math.Float64frombits(a.difference>>1) <= symmetryTolerance*math.Float64frombits(a.largest>>1)
}
