package detect

import "example.org/holdfast/internal/memory"

// Where many links lie between communities, each of the first few levels is nearly as large as
// the graph. So a large graph's levels are stacked in one store of fixed size. Those on top give
// way to a level that does not fit, and get their links back when the search returns to them.
type store[W weight] struct {
	targets []int32
	weights []W
}

// storedEntries is the size of graph from which levels share a store. A test lowers it.
var storedEntries = 1 << 23

// storeSize keeps graph and store within 44 bytes a link.
func (o *optimiser[W]) storeSize() int {
	if o.weights == nil {
		return 2 * len(o.targets)
	}
	return len(o.targets) / 6 * 5
}

// makeRoom gives a level memory for about so many entries.
func (o *optimiser[W]) makeRoom(coarse *stage[W], entries int) {
	if len(o.targets) < storedEntries || coarse.depth == 0 { // QCut's one level is not among the stages
		if had := min(cap(coarse.targets), cap(coarse.weights)); had >= entries-entries/8 {
			entries = had // likely to do, and new memory would stand beside the old
		}
		coarse.targets, coarse.weights = memory.Resized(coarse.targets, entries), memory.Resized(coarse.weights, entries)
		return
	}
	entries += entries / 32 // for an estimate that is low
	start, size, full := 0, max(o.storeSize(), entries), false
	for _, s := range o.stages[1:coarse.depth] {
		if full = full || start+len(s.targets)+entries > size; full {
			s.release()
		}
		start += len(s.targets)
	}
	if start == 0 && len(o.store.targets) < size {
		o.store.giveBack()
		o.store = store[W]{memory.Make[int32](size, size), memory.Make[W](size, size)}
	}
	coarse.targets, coarse.weights = o.store.targets[start:], o.store.weights[start:]
}

// vacate keeps the next graph's levels out of the store, and spares the memory until then.
func (o *optimiser[W]) vacate() {
	if len(o.targets) >= storedEntries {
		for _, s := range o.stages[1:] {
			s.release()
		}
		o.store.giveBack()
	}
}

func (s store[W]) giveBack() {
	memory.Release(s.targets)
	memory.Release(s.weights)
}

func (l *level[W]) release() { l.targets, l.weights = nil, nil }

func (l *level[W]) released() bool { return len(l.targets) < l.entries() }

// restore gives a level its links again, if it has released them.
func (o *optimiser[W]) restore(s *stage[W]) {
	if s.released() {
		o.makeRoom(s, s.entries())
		o.linkAcross(s)
	}
}

// linkAcross makes a level's links from the nearest finer level that has its own.
func (o *optimiser[W]) linkAcross(coarse *stage[W]) {
	fine := *o.stages[coarse.depth-1]
	o.flat = append(o.flat[:0], fine.group...)
	for fine.released() {
		fine = *o.stages[fine.depth-1]
		above := o.list[:copy(o.list, o.flat)]
		o.flat = memory.Resized(o.flat, fine.nodes())
		for v, group := range fine.group {
			o.flat[v] = above[group]
		}
	}
	fine.group = o.flat
	o.tally(&fine, fine.group)
	members, starts := o.sortByGroup(&fine, coarse.nodes())
	o.link(&fine, members, starts, coarse)
}
