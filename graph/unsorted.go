package graph

import "slices"

// sort orders the links by higher end, then lower end, in the second half of room. That takes two counting
// passes, or one if each node's links to lower nodes come in order, as in a file sorted by either end.
// Each entry is the lower end shifted left, above a bit for the link's direction.
func (b *builder) sort(list List, room entries) rows {
	count := len(list.From)
	lows, highs := make([]int32, b.nodes+1), make([]int32, b.nodes+1)
	targets := list.To[:count]
	for i, from := range list.From {
		low, high := min(from, targets[i]), max(from, targets[i])
		lows[low+1]++
		highs[high+1]++
	}
	byHigh := newFiller(highs, room.slice(count, 2*count))
	if lowsRise(b.nodes, list) {
		byHigh.deal(list, true)
		b.release(list)
		return byHigh.rows
	}
	byLow := newFiller(lows, room.slice(0, count))
	byLow.deal(list, false)
	b.release(list)
	for low := range b.nodes {
		byHigh.putTurned(low, byLow.row(low), 1)
	}
	byHigh.flush()
	return byHigh.rows
}

func lowsRise(nodes int, list List) bool {
	last := make([]int32, nodes)
	for i, from := range list.From {
		low, high := min(from, list.To[i]), max(from, list.To[i])
		if low < last[high] {
			return false
		}
		last[high] = low
	}
	return true
}

// merge leaves one entry a link, in place, and without its direction.
func (b *builder) merge(r rows) rows {
	var kept, start int32
	var agree agreement
	others, weights := r.others, r.weights
	for high, rowEnd := range r.offsets[1:] {
		for start < rowEnd {
			low, end := others[start]>>1, start+1
			for end < rowEnd && others[end]>>1 == low {
				end++
			}
			weight := 1.0
			if end > start+1 {
				weight = b.join(r.slice(int(start), int(end)), &agree)
			} else if weights != nil {
				weight = weights[start]
				agree = agree.with(weight, 0)
			}
			if start = end; weight == 0 {
				b.changes.Zeros++
				continue
			}
			if others[kept] = low; weights != nil {
				weights[kept] = weight
			}
			kept++
		}
		r.offsets[high+1] = kept
	}
	r.entries = r.slice(0, int(kept))
	if b.weighted && b.changes.TwoWay > 0 && agree.holds() {
		b.changes.Averaged = true
		for e := range r.weights {
			r.weights[e] /= 2
		}
	}
	return r
}

// join counts the entries of one link, and returns its weight.
func (b *builder) join(link entries, agree *agreement) (weight float64) {
	backward := 0
	for _, entry := range link.others {
		backward += int(entry & 1)
	}
	forward := len(link.others) - backward
	b.changes.Repeats += max(forward-1, 0) + max(backward-1, 0)
	b.changes.TwoWay += min(forward, backward, 1)
	if link.weights == nil {
		return 1
	}
	var directed [2]float64
	for i, entry := range link.others {
		directed[entry&1] += link.weights[i]
	}
	*agree = agree.with(directed[0], directed[1])
	// Sorted, their sum does not depend on the order of a file's rows.
	if len(link.weights) > 2 {
		slices.Sort(link.weights)
	}
	for _, w := range link.weights {
		weight += w
	}
	return weight
}
