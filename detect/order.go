package detect

import (
	"math/bits"

	"example.org/holdfast/internal/memory"
)

const (
	// degreeClasses is the number of classes of degree in a visiting order; higher degrees share the last.
	degreeClasses = 48
	// orderedNodes is the size of level from which degree affects the order.
	orderedNodes = 1000
	// batchSize is the number of nodes whose links are fetched from memory together.
	batchSize = 64
	// cachedEntries is about the size up to which a level stays in the processor's cache.
	cachedEntries = 50_000
	// cachedNodes is the same for one number a node.
	cachedNodes = 1 << 17
)

// shuffle draws the order in which a stage's nodes are visited: random, but in a large
// level with nodes of low degree tending to come first. They choose among few neighbours
// and seldom err, which gives hubs better evidence where communities are faint. A
// small level gains more from runs that are unlike each other.
//
// Shuffling whole blocks of nodes would be kinder to the cache, but where nodes
// are numbered by position, as voxels are, it costs 0.007 of modularity.
func (o *optimiser[W]) shuffle(s *stage[W]) {
	n := s.nodes()
	s.order = memory.Resized(s.order, n)
	shuffled, classes := o.list[:n], o.gathered[:n]
	for v := range shuffled {
		random := o.rng.Uint64()
		j, _ := bits.Mul64(random, uint64(v+1))
		shuffled[v] = shuffled[j]
		shuffled[j] = int32(v)
		blurredDegree := uint64(s.offsets[v+1]-s.offsets[v]) * (random & 511) >> 8 // times 0 to 2
		classes[v] = int32(min(blurredDegree, degreeClasses-1))
	}
	if n < orderedNodes {
		copy(s.order, shuffled)
		return
	}
	var starts [degreeClasses + 1]int32
	for _, class := range classes {
		starts[class+1]++
	}
	for class := range degreeClasses {
		starts[class+1] += starts[class]
	}
	for _, v := range shuffled {
		s.order[starts[classes[v]]] = v
		starts[classes[v]]++
	}
}

// prefetch reads a little about each node. In this tight loop the cache misses
// overlap; in the loops that use the nodes each would be waited for.
func (o *optimiser[W]) prefetch(s *stage[W], nodes []int32) {
	if len(s.targets) < cachedEntries {
		return
	}
	var sum int32
	for _, v := range nodes {
		from, to := s.offsets[v], s.offsets[v+1]
		sum += to + s.community[v] + int32(s.positive[v])
		if memory.CanFetch || from == to {
			continue // fetchAhead sees to the links, and need not wait for them
		}
		middle := from + (to-from)/2
		if sum += s.targets[from] + s.targets[middle] + s.targets[to-1]; s.weights != nil {
			sum += int32(s.weights[from] + s.weights[middle] + s.weights[to-1])
		}
	}
	o.fetched = sum
}

// fetchAhead asks for the links of a node that comes a little after nodes[i], and for
// the labels at the far ends of those that it asked for earlier.
func (l *level[W]) fetchAhead(nodes []int32, i int, labels []int32) {
	const linksAhead, labelsAhead = 4, 2
	if !memory.CanFetch || len(l.targets) < cachedEntries {
		return
	}
	if i+linksAhead < len(nodes) {
		targets, weights := l.links(nodes[i+linksAhead])
		if memory.Fetch(targets); weights != nil {
			memory.Fetch(weights)
		}
	}
	if i+labelsAhead < len(nodes) && len(labels) >= cachedNodes {
		targets, _ := l.links(nodes[i+labelsAhead])
		memory.FetchAt(labels, targets)
	}
}
