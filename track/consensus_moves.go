package track

import (
	"cmp"
	"context"
	"math"
	"slices"

	"example.org/holdfast/internal/memory"
	"example.org/holdfast/partition"
)

// A round of the search reads at most this many cells, and so many more for each label of
// each node. Only large inputs with next to nothing in common come to that.
const (
	baseWork     = 1 << 27
	workPerLabel = 32
)

// cachedLabels is about how many labels' cells stay in the processor's cache.
const cachedLabels = 1 << 13

// scratch is the working memory of moves.
type scratch struct {
	party      party
	affinities []int64 // by cluster; 0 between moves
	touched    []int32
	byLabel    []int32 // 0 between moves
	byInput    []int32 // likewise
	work       int     // cells read in this round
}

// improve moves clusters, pieces of clusters and nodes for as long as that pays, or
// until a pass moves no more than a few nodes.
func (c *clustering) improve(ctx context.Context, r float64, few int) error {
	c.setThresholds(r)
	if c.byLabel == nil {
		c.limits = slices.Repeat([]float64{math.Inf(-1)}, len(c.of))
		c.byLabel, c.byInput = make([]int32, len(c.cells)), make([]int32, len(c.inputs))
		if err := c.screen(ctx); err != nil {
			return err
		}
	}
	c.work = 0
	for pass := 0; ; pass++ {
		before := c.moves
		if c.moveGroups(ctx); pass > 0 && c.moves-before <= few {
			return ctx.Err()
		}
		for swept := -few - 1; c.moves-swept > few; {
			swept = c.moves
			if err := c.moveNodes(ctx); err != nil {
				return err
			}
		}
		if c.moves-before <= few {
			return nil
		}
	}
}

func (c *clustering) mustStop(ctx context.Context) bool {
	return c.work > baseWork+workPerLabel*len(c.labels) || ctx.Err() != nil
}

func (c *clustering) moveNodes(ctx context.Context) error {
	doubtful, err := c.doubtfulNodes(ctx)
	for k := 0; k < len(doubtful) && !c.mustStop(ctx); k++ {
		if k+1 < len(doubtful) && len(c.cells) > cachedLabels {
			memory.FetchAt(c.cells, c.labelsOf(doubtful[k+1]))
		}
		c.tryMove(c.gather(doubtful[k : k+1]))
	}
	return cmp.Or(err, ctx.Err())
}

// moveGroups tries each cluster as a whole, which merges it, and the largest pieces that
// inputs cut from it, which splits it. A cluster that has changed waits for the next pass.
func (c *clustering) moveGroups(ctx context.Context) {
	const leastTries, affordableLabels = 4, 1 << 18
	tries := leastTries + affordableLabels/max(len(c.labels), 1)
	pieces, changed := c.pieces(), map[int32]bool{}
	var nodes []int32
	for _, members := range slices.Backward(partition.New(c.of).Members()) {
		cluster := c.of[members[0]]
		if len(members) == 1 || changed[cluster] || c.mustStop(ctx) {
			continue
		}
		for _, piece := range c.lesserPieces(pieces[cluster], tries) {
			input := c.inputOf[piece.id]
			labels, community := c.inputs[input].Labels(), piece.id-c.firstLabel[input]
			nodes = nodes[:0]
			for _, v := range members {
				if labels[v] == community && c.of[v] == cluster {
					nodes = append(nodes, v)
				}
			}
			inDoubt := func(v int32) bool { return !c.isSettled(v, len(nodes)) }
			if slices.ContainsFunc(nodes, inDoubt) && c.tryMove(c.gather(nodes)) {
				changed[cluster], changed[c.of[nodes[0]]] = true, true
			}
		}
		if changed[cluster] {
			continue
		}
		whole := party{nodes: members, labels: pieces[cluster], inputs: c.party.inputs[:0]}
		for i, count := range c.presentIn(cluster) {
			if count > 0 {
				whole.inputs = append(whole.inputs, share{int32(i), count})
			}
		}
		if c.party.inputs = whole.inputs; c.tryMove(&whole) {
			changed[c.of[members[0]]] = true
		}
	}
}

// lesserPieces returns the largest few of the pieces that are not an input's largest.
func (c *clustering) lesserPieces(pieces []share, limit int) []share {
	var lesser []share
	for from, to := 0, 0; from < len(pieces); from = to {
		largest := from
		for ; to < len(pieces) && c.inputOf[pieces[to].id] == c.inputOf[pieces[from].id]; to++ {
			if pieces[to].count > pieces[largest].count {
				largest = to
			}
		}
		for k := from; k < to; k++ {
			if count := pieces[k].count; k != largest && count > 1 && (len(lesser) < limit || count > lesser[limit-1].count) {
				place, _ := slices.BinarySearchFunc(lesser, count, func(s share, count int32) int { return cmp.Or(cmp.Compare(count, s.count), -1) })
				lesser = slices.Insert(lesser[:min(len(lesser), limit-1)], place, pieces[k])
			}
		}
	}
	return lesser
}

// gather counts the labels of some nodes. The next call overwrites the party.
func (c *clustering) gather(nodes []int32) *party {
	p := &c.party
	p.nodes, p.labels, p.inputs = nodes, p.labels[:0], p.inputs[:0]
	if len(nodes) == 1 {
		for _, label := range c.labelsOf(nodes[0]) {
			if p.inputs = append(p.inputs, share{c.inputOf[label], 1}); len(c.cells[label]) > 0 {
				p.labels = append(p.labels, share{label, 1})
			}
		}
		return p
	}
	met, byLabel := c.touched[:0], c.byLabel
	for _, v := range nodes {
		for _, label := range c.labelsOf(v) {
			if byLabel[label]++; byLabel[label] == 1 {
				met = append(met, label)
			}
		}
	}
	for _, label := range met {
		if c.byInput[c.inputOf[label]] += byLabel[label]; len(c.cells[label]) > 0 {
			p.labels = append(p.labels, share{label, byLabel[label]})
		}
		byLabel[label] = 0
	}
	for i, count := range c.byInput {
		if count > 0 {
			p.inputs, c.byInput[i] = append(p.inputs, share{int32(i), count}), 0
		}
	}
	c.touched, c.work = met, c.work+len(nodes)*len(c.inputs)
	return p
}

// tryMove takes a party to the cluster where it adds most, or to a new one, if that beats staying.
func (c *clustering) tryMove(p *party) bool {
	const newCluster = -1
	from, within := c.of[p.nodes[0]], c.addAffinities(p)
	own, ownCost, memberships := c.affinities[from]-within, 0.0, 0
	present := c.presentIn(from)
	for _, input := range p.inputs {
		ownCost += float64(c.tau[input.id] * float64(int64(input.count)*int64(present[input.id]-input.count)))
		memberships += int(input.count)
	}
	best, bestGain, rival := from, float64(own)-ownCost, 0.0
	if exceeds(0, bestGain) {
		best, bestGain = newCluster, 0
	}
	for _, cluster := range c.touched {
		affinity := c.affinities[cluster]
		if c.affinities[cluster] = 0; cluster == from {
			continue
		}
		if float64(affinity) <= rival {
			continue
		}
		cost := float64(c.costs[cluster] * float64(len(p.nodes)))
		if memberships < len(p.nodes)*len(c.inputs) {
			cost = c.costTo(p, cluster)
		}
		gain := float64(affinity) - cost
		if rival = max(rival, gain); exceeds(gain, bestGain) {
			best, bestGain = cluster, gain
		}
	}
	switch {
	case best == newCluster:
		c.move(p, c.emptyCluster())
	case best != from:
		c.move(p, best)
	case len(p.nodes) == 1:
		c.note(p.nodes[0], bestGain-rival)
	}
	return best != from
}

// addAffinities sums a party's affinity to each cluster, lists those touched, and
// returns how much of that to its own cluster is to itself.
func (c *clustering) addAffinities(p *party) (within int64) {
	if missing := len(c.sizes) - len(c.affinities); missing > 0 {
		c.affinities = append(c.affinities, make([]int64, missing)...)
	}
	if len(c.cells) > cachedLabels {
		for _, label := range p.labels {
			memory.Fetch(c.cells[label.id])
		}
	}
	touched, met := memory.Resized(c.touched, len(c.affinities)+1), 0
	for _, label := range p.labels {
		count, cells := int64(label.count), c.cells[label.id]
		within += count * count
		c.work += len(cells)
		met = addCells(cells, count, c.affinities, touched, met)
	}
	c.touched = touched[:met]
	return within
}

// addCells lists the clusters that had no affinity yet in touched, from place met, and returns the next place.
func addCells(cells []share, times int64, affinities []int64, touched []int32, met int) int {
	for _, cell := range cells {
		before := affinities[cell.id]
		affinities[cell.id], touched[met] = before+times*int64(cell.count), cell.id
		met -= int((before - 1) >> 63) // one more if it is new, since a branch could not be foreseen
	}
	return met
}

func (c *clustering) costTo(p *party, cluster int32) (cost float64) {
	present := c.presentIn(cluster)
	for _, input := range p.inputs {
		cost += float64(c.tau[input.id] * float64(int64(input.count)*int64(present[input.id])))
	}
	c.work += len(p.inputs)
	return cost
}
