package detect

import (
	"math"
	"slices"

	"example.org/holdfast/internal/memory"
)

// In a dense signed level, such as a correlation matrix, every move makes every node due again,
// and most visits then change nothing. A ledger foretells a visit's outcome from sums that are
// cheaper but rounded otherwise. It leaves close calls to the visit, so partitions are the same.
type ledger[W weight] struct {
	live []int32 // the communities that have nodes
	// Once communities are few, rows[c][v] is the weight of v's links to community c.
	rows   [][]W
	spare  [][]W
	allDue []W // leads of -1, which are quicker to copy than to set
}

// denseNodes is the size of level from which a ledger pays. A test raises it, to run without.
var denseNodes = 24

// closeCall, times the least gain, is far above the rounding in a ledger's sums.
const closeCall = 1e4

func (l *level[W]) dense() bool {
	return l.negative != nil && l.nodes() >= denseNodes && len(l.targets)/l.nodes() >= l.nodes()/4
}

// open starts a ledger from the sizes of the communities.
func (l *ledger[W]) open(sizes []int32) {
	for _, row := range l.rows {
		if row != nil {
			l.spare = append(l.spare, row)
		}
	}
	l.live, l.rows = l.live[:0], l.rows[:0]
	for c, size := range sizes {
		if size > 0 {
			l.live = append(l.live, int32(c))
		}
	}
}

// row returns a community's row, which it makes if there is none.
func (l *ledger[W]) row(c int32) []W {
	if l.rows[c] == nil {
		if last := len(l.spare) - 1; last >= 0 {
			l.rows[c], l.spare = l.spare[last], l.spare[:last]
		}
		l.rows[c] = memory.Resized(l.rows[c], len(l.rows))
		clear(l.rows[c])
	}
	return l.rows[c]
}

// tabulate fills in the rows, if it has not yet and communities are now few.
func (l *ledger[W]) tabulate(s *stage[W]) {
	if len(l.rows) > 0 || len(l.live) > s.nodes()/4 {
		return
	}
	l.rows = memory.Resized(l.rows, s.nodes())
	clear(l.rows)
	for v, c := range s.community {
		targets, weights := s.links(int32(v))
		addLinks(targets, weights, l.row(c))
	}
}

// record notes v's move, after which the communities have the given sizes.
func (l *ledger[W]) record(s *stage[W], v, from, to int32, sizes []int32) {
	if sizes[from] == 0 {
		at := slices.Index(l.live, from)
		l.live = slices.Delete(l.live, at, at+1)
	}
	if sizes[to] == 1 {
		l.live = append(l.live, to)
	}
	if targets, weights := s.links(v); len(l.rows) > 0 {
		shiftLinks(targets, weights, l.row(from), l.row(to))
	}
}

// visitDense does what visit does, on a dense level.
func (o *optimiser[W]) visitDense(s *stage[W], v int32) bool {
	own, l := s.community[v], &o.ledger
	if len(l.rows) > 0 {
		for _, c := range l.live {
			o.sums[c] = l.rows[c][v]
		}
	} else {
		targets, weights := s.links(v)
		addByLabel(targets, weights, s.community, o.sums)
	}
	repel, attract := o.rates(s, v)
	stay := o.gainOfStaying(s, v, o.sums[own], repel) + float64(attract*(o.negativeTotals[own]-s.negative[v]))
	choice, weight, gain, second := o.bestTwo(own, repel, attract)
	margin := float64(closeCall * o.leastGain(s.positive[v]+s.negative[v]))
	clearly := gain > second+margin
	switch {
	case gain < stay-margin || clearly && choice == alone && o.sizes[own] == 1:
		o.lead[v] = 0
		return false
	// A community that it has no link to may not be open to it.
	case clearly && gain > stay+margin && (choice == alone || math.Abs(weight) > margin):
		o.lead[v] = 0
		o.relocate(s, v, choice)
	case !o.visit(s, v):
		return false
	}
	l.record(s, v, own, s.community[v], o.sizes)
	return true
}

// bestTwo clears the sums, and returns the best other community, its sum, its gain and the next best gain.
func (o *optimiser[W]) bestTwo(own int32, repel, attract float64) (choice int32, weight, gain, second float64) {
	sums := o.sums
	totals, negativeTotals := o.totals[:len(sums)], o.negativeTotals[:len(sums)]
	choice, second = alone, math.Inf(-1)
	for _, c := range o.ledger.live {
		sum := float64(sums[c])
		sums[c] = 0
		if g := sum - float64(repel*totals[c]) + float64(attract*negativeTotals[c]); g > second && c != own {
			if second = g; g > gain {
				choice, weight, gain, second = c, sum, g, gain
			}
		}
	}
	return choice, weight, gain, second
}

//go:noinline
func addLinks[W weight](targets []int32, weights, row []W) {
	weights = weights[:len(targets)]
	for i, u := range targets {
		row[u] += weights[i]
	}
}

//go:noinline
func shiftLinks[W weight](targets []int32, weights, from, to []W) {
	weights, to = weights[:len(targets)], to[:len(from)]
	for i, u := range targets {
		w := weights[i]
		from[u] -= w
		to[u] += w
	}
}
