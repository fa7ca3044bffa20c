package detect

import (
	"context"
	"math/rand/v2"

	"example.org/holdfast/internal/memory"
)

const (
	// repeatEntries is the size up to which a second cycle costs too little to matter.
	repeatEntries = 4096
	// maxRefinedDepth bounds the levels of a graph that refinement barely shrinks.
	maxRefinedDepth = 32
)

// An optimiser makes one run at a time, and keeps its memory for the next.
//
// Products that decide a move are written float64(x*y): without the conversion Go
// fuses them into sums on some processors, and partitions would differ between them.
type optimiser[W weight] struct {
	job[W]
	slack  float64 // the tolerance at this resolution
	stages []*stage[W]
	store  store[W]

	// By community.
	totals, negativeTotals []float64
	sizes                  []int32
	sums                   []W // weight from the node in hand; all zero between nodes
	unused                 []int32
	ledger                 ledger[W]

	// By neighbour of the node in hand.
	gathered        []int32
	gatheredWeights []W
	touched         []int32

	// By node.
	lead    []W
	list    []int32
	starts  []int32
	flat    []int32 // each node's node some levels up
	fetched int32   // keeps the compiler from dropping prefetch's loads
}

// A job is one run's input.
type job[W weight] struct {
	*problem[W]
	ctx        context.Context
	rng        *rand.Rand
	resolution float64
	refines    bool  // Leiden, not Louvain
	salt       int64 // breaks ties between communities
}

// joinsStrangers reports whether communities may be disconnected. Only in a signed
// graph can that raise modularity, and Leiden promises that they are not.
func (j *job[W]) joinsStrangers() bool { return j.negative != nil && !j.refines }

// A stage is a level and the run's state on it.
type stage[W weight] struct {
	level[W]
	depth     int // its place in the optimiser's stages
	community []int32
	group     []int32 // the node's node in the next level
	order     []int32
}

// take readies the optimiser for a job.
func (o *optimiser[W]) take(j job[W]) {
	o.job, o.slack = j, tolerance*max(j.resolution, 1)
	n := j.nodes()
	o.totals, o.negativeTotals = memory.Resized(o.totals, n), memory.Resized(o.negativeTotals, len(j.negative))
	o.sizes, o.sums, o.lead = memory.Resized(o.sizes, n), memory.Resized(o.sums, n), memory.Resized(o.lead, n)
	o.gathered, o.gatheredWeights = memory.Resized(o.gathered, n+maxStrangers), memory.Resized(o.gatheredWeights, n+maxStrangers)
	o.list, o.starts = memory.Resized(o.list, n), memory.Resized(o.starts, n+2)
}

// run improves on the labels of a start, or on single nodes if there are none, and
// returns each node's community. The slice is valid until the next run.
func (o *optimiser[W]) run(j job[W], start []int32) []int32 {
	o.take(j)
	o.salt = int64(j.rng.Uint64() & labelMask)
	s := o.stage(0)
	s.level = j.level
	s.community = memory.Resized(s.community, j.nodes())
	singletons(s.community)
	unused := int32(j.nodes())
	for v, label := range start {
		if s.community[v] = label; label < 0 {
			unused--
			s.community[v] = unused
		}
	}
	o.improve(0)
	if o.joinsStrangers() {
		s.group = append(s.group[:0], s.community...)
	} else {
		o.splitDisconnected(s)
	}
	o.vacate()
	// A pooled optimiser must not keep the graph alive.
	o.job, s.level = job[W]{}, level[W]{}
	return s.group
}

func (o *optimiser[W]) stage(depth int) *stage[W] {
	if depth == len(o.stages) {
		o.stages = append(o.stages, &stage[W]{depth: depth})
	}
	return o.stages[depth]
}

// improve raises the modularity of a stage's communities, and reports whether it did.
func (o *optimiser[W]) improve(depth int) bool {
	s := o.stages[depth]
	o.shuffle(s)
	moved := o.moveNodes(s)
	changed, rough := o.cycle(depth)
	if rough && o.repeatsAt(depth) {
		o.shuffle(s)
		o.cycle(depth)
	}
	return moved || changed
}

// repeatsAt picks the one level that may get a second cycle: the first that is small,
// or half the graph's size. That gives most of what a second iteration of Leiden
// does for a fraction of its time.
func (o *optimiser[W]) repeatsAt(depth int) bool {
	limit := max(len(o.targets)/2, repeatEntries)
	return o.stages[depth].entries() <= limit && (depth == 0 || o.stages[depth-1].entries() > limit)
}

// cycle groups a stage's nodes, improves the graph of the groups, and brings the
// result back down, where single nodes may now want to move. It reports whether
// anything changed, and whether they did move, which is a sign of more to gain.
func (o *optimiser[W]) cycle(depth int) (changed, rough bool) {
	s := o.stages[depth]
	groups := s.nodes()
	if o.refines && depth < maxRefinedDepth {
		groups = o.refine(s)
	}
	if groups == s.nodes() {
		s.group = append(s.group[:0], s.community...)
		groups = o.renumber(s.group, s.nodes())
	}
	if groups == s.nodes() || o.ctx.Err() != nil {
		return false, false
	}
	coarse := o.stage(depth + 1)
	o.aggregate(s, groups, coarse)
	if !o.improve(depth + 1) {
		return false, false
	}
	for v, group := range s.group {
		s.community[v] = coarse.community[group]
	}
	o.restore(s)
	return true, o.moveNodes(s)
}

func singletons(labels []int32) {
	for v := range labels {
		labels[v] = int32(v)
	}
}

// renumber makes labels, which are below limit, count from 0, and returns how many differ.
func (o *optimiser[W]) renumber(labels []int32, limit int) int {
	numbers := o.sizes[:limit]
	clear(numbers)
	var count int32
	for v, label := range labels {
		number := numbers[label]
		isNew := int32(oneIf(number == 0))
		count += isNew
		number += count * isNew
		numbers[label], labels[v] = number, number-1
	}
	return int(count)
}

// tally sets the totals and size of each label.
func (o *optimiser[W]) tally(s *stage[W], labels []int32) {
	clear(o.totals[:len(labels)])
	clear(o.sizes[:len(labels)])
	for v, c := range labels {
		o.totals[c] += s.positive[v]
		o.sizes[c]++
	}
	clear(o.negativeTotals[:len(s.negative)])
	for v, strength := range s.negative {
		o.negativeTotals[labels[v]] += strength
	}
}

// transfer updates the tally for a node that changes label.
func (o *optimiser[W]) transfer(s *stage[W], v, from, to int32) {
	o.totals[from] -= s.positive[v]
	o.totals[to] += s.positive[v]
	if s.negative != nil {
		o.negativeTotals[from] -= s.negative[v]
		o.negativeTotals[to] += s.negative[v]
	}
	o.sizes[from]--
	o.sizes[to]++
}
