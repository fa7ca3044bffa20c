package detect

import (
	"math"
	"slices"
)

// tolerance, times a node's strength, is the least gain worth a move. It exceeds
// the rounding in communities' totals, so no node moves back and forth for ever,
// and is relative, so the unit of the weights does not matter.
const tolerance = 1e-11

// alone stands for a new community.
const alone = -1

// moveNodes moves single nodes to their best community until none wants to move,
// and reports whether any did.
//
// A visit notes the node's lead: how much better its community is than the next
// best. Neighbours' moves eat into the lead, and the node is visited again only
// when it is used up.
func (o *optimiser[W]) moveNodes(s *stage[W]) (moved bool) {
	o.count(s)
	lead := o.lead[:s.nodes()]
	for v := range lead {
		lead[v] = -1
	}
	dense := s.dense()
	if dense {
		o.ledger.open(o.sizes[:s.nodes()])
		o.ledger.allDue = append(o.ledger.allDue[:0], lead...)
	}
	var due [batchSize]int32
	labels := s.nodes() // those in use lie mostly below this
	for again := true; again && o.ctx.Err() == nil; {
		if again = false; dense {
			o.ledger.tabulate(s)
		}
		// Gaps between the labels spread the communities' totals beyond the cache.
		if inUse := s.nodes() - len(o.unused); labels >= cachedNodes && inUse < labels/2 {
			labels = o.renumber(s.community, s.nodes())
			o.count(s)
		}
		for batch := range slices.Chunk(s.order, batchSize) {
			count := 0
			for _, v := range batch {
				due[count%batchSize] = v
				count += oneIf(lead[v] < 0)
			}
			if !dense {
				o.prefetch(s, due[:count])
			}
			for i, v := range due[:count] {
				s.fetchAhead(due[:count], i, s.community)
				if dense && o.visitDense(s, v) || !dense && o.visit(s, v) {
					again, moved = true, true
				}
			}
		}
	}
	return moved
}

// count tallies the communities, and lists the labels that none has.
func (o *optimiser[W]) count(s *stage[W]) {
	o.tally(s, s.community)
	o.unused = o.unused[:0]
	for c, size := range o.sizes[:s.nodes()] {
		if size == 0 {
			o.unused = append(o.unused, int32(c))
		}
	}
}

// visit moves v to its best community, and reports whether that is another.
func (o *optimiser[W]) visit(s *stage[W], v int32) bool {
	own := s.community[v]
	repel, attract := o.rates(s, v)
	labels, weights, inside, outside := o.gatherOthers(s, v, s.community)
	stay := o.gainOfStaying(s, v, inside, repel)
	strength := s.positive[v]
	if s.negative != nil {
		stay += float64(attract * (o.negativeTotals[own] - s.negative[v]))
		strength += s.negative[v]
		labels, weights = o.addStrangers(s, own, labels, weights)
	} else if stay >= float64(outside) {
		o.lead[v] = W(stay - float64(outside))
		return false
	}
	choice, gain := o.choose(labels, weights, repel, attract)
	o.lead[v] = W(max(stay-gain, 0))
	if gain <= stay+o.leastGain(strength) || choice == alone && o.sizes[own] == 1 {
		return false
	}
	o.relocate(s, v, choice)
	return true
}

// relocate moves v to another community, and takes from its neighbours' leads.
func (o *optimiser[W]) relocate(s *stage[W], v, choice int32) {
	own := s.community[v]
	if choice == alone {
		last := len(o.unused) - 1
		choice, o.unused = o.unused[last], o.unused[:last]
	}
	s.community[v] = choice
	if o.transfer(s, v, own, choice); o.sizes[own] == 0 {
		o.unused = append(o.unused, own)
	}
	targets, weights := s.links(v)
	if s.negative == nil {
		cutLeads(targets, weights, s.community, o.lead, own, choice)
		return
	}
	lead := o.lead[:s.nodes()]
	if len(targets) == len(lead)-1 && s.dense() {
		copy(lead, o.ledger.allDue)
		lead[v] = 0
		return
	}
	for _, u := range targets {
		lead[u] = -1
	}
}

// maxStrangers is the size of level up to which every community is a candidate for every node.
const maxStrangers = 2048

// addStrangers offers a node the communities that it has no link to, as links of weight 0.
func (o *optimiser[W]) addStrangers(s *stage[W], own int32, labels []int32, weights []W) ([]int32, []W) {
	if !o.joinsStrangers() || s.nodes() > maxStrangers || len(labels) == s.nodes()-int(o.sizes[own]) {
		return labels, weights
	}
	if weights == nil {
		weights = slices.Repeat([]W{1}, len(labels))
	}
	for c, size := range o.sizes[:s.nodes()] {
		if size > 0 && int32(c) != own {
			labels, weights = append(labels, int32(c)), append(weights, 0)
		}
	}
	return labels, weights
}

// gainOfStaying is what v's positive strength gains in its own community, to which it has the weight inside.
func (o *optimiser[W]) gainOfStaying(s *stage[W], v int32, inside W, repel float64) float64 {
	return float64(inside) - float64(repel*(o.totals[s.community[v]]-s.positive[v]))
}

// leastGain returns the least gain that is not rounding, in a change to nodes of the given strength.
func (o *optimiser[W]) leastGain(strength float64) float64 {
	const underflow = 16 * math.SmallestNonzeroFloat64
	return float64(strength*o.slack) + underflow
}

// rates returns what v loses for each unit of positive strength in its community,
// and gains for each unit of negative strength.
func (o *optimiser[W]) rates(s *stage[W], v int32) (repel, attract float64) {
	if o.positiveTotal > 0 {
		repel = s.positive[v] / o.positiveTotal * o.resolution
	}
	if o.negativeTotal > 0 {
		attract = s.negative[v] / o.negativeTotal * o.resolution
	}
	return repel, attract
}

// gatherOthers lists v's links to labels other than its own, and sums the weight
// of its links to its own label and to the others.
func (o *optimiser[W]) gatherOthers(s *stage[W], v int32, labels []int32) (others []int32, weights []W, inside, outside W) {
	targets, all := s.links(v)
	if all == nil {
		n := otherLabels(targets, labels, labels[v], o.gathered)
		return o.gathered[:n], nil, W(len(targets) - n), W(n)
	}
	n, inside, outside := otherWeightedLabels(targets, all, labels, labels[v], o.gathered, o.gatheredWeights)
	return o.gathered[:n], o.gatheredWeights[:n], inside, outside
}

// choose returns the label, of those that a node has links to, that it gains most
// by joining, or alone if none gains anything.
func (o *optimiser[W]) choose(labels []int32, weights []W, repel, attract float64) (choice int32, gain float64) {
	sums := o.sums
	choice = alone
	if o.negative != nil {
		for _, c := range o.accumulate(labels, weights, 0) {
			if g := float64(sums[c]) - float64(repel*o.totals[c]) + float64(attract*o.negativeTotals[c]); g > gain {
				choice, gain = c, g
			}
		}
	} else {
		o.salt = (o.salt*0x9E3779B1 + 12345) & labelMask
		if key := bestKey(labels, weights, sums, o.totals, repel, o.salt); key > labelMask {
			choice = int32((key ^ o.salt) & labelMask)
			gain = float64(sums[choice]) - float64(repel*o.totals[choice])
		}
	}
	for _, c := range labels {
		sums[c] = 0
	}
	return choice, gain
}

// accumulate adds links to their labels' sums, and returns the labels touched,
// after the given number from earlier calls. Where signed weights cancel, a label
// can be listed again.
func (o *optimiser[W]) accumulate(labels []int32, weights []W, touched int) []int32 {
	if need := touched + len(labels); need > len(o.touched) {
		o.touched = append(o.touched, make([]int32, need)...)
	}
	return o.touched[:addToSums(labels, weights, o.sums, o.touched, touched)]
}
