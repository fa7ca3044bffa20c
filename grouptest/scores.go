package grouptest

import (
	"cmp"
	"context"
	"math"
	"slices"
	"sort"
	"sync"

	"example.org/holdfast/internal/memory"
	"example.org/holdfast/internal/pairwise"
	"example.org/holdfast/internal/parallel"
	"example.org/holdfast/internal/pick"
	"example.org/holdfast/partition"
)

// maxHeld is about how many scores are in memory at once. Tests lower it.
var maxHeld = 24 << 20

// scores give each node's S without holding it. Between two networks, nodes with the same
// two labels score the same, so a grid of their communities is enough. Where that is the
// larger, the scores of a slab of nodes are held instead, one slab after another.
type scores struct {
	Options
	set        *pairwise.Set
	partitions []partition.Partition // the set's

	// Nodes with the same labels throughout are tested once.
	distinct []int32 // a node with each history
	history  []int32 // each node's index in distinct
	copies   []int   // of each history

	slab, first int
	starts      []int // of each pair in held
	held        []float64
	// labels are those of each partition in the slab, from 1 and by tile, and after them the places in the slab.
	labels [][][lanes]int32
	// scopes are the mean S over all nodes, and then over each system.
	scopes [][]float64
}

func newScores(partitions []partition.Partition, o Options) (*scores, error) {
	set, err := pairwise.New(partitions, o.Absent)
	if err != nil {
		return nil, err
	}
	s := &scores{Options: o, set: set, partitions: set.Partitions}
	s.findHistories(partitions)
	tiles := sort.Search((len(s.distinct)+lanes-1)/lanes, func(tiles int) bool { return s.layOut((tiles+1)*lanes) > maxHeld })
	size := s.layOut(max(tiles, 1) * lanes)
	s.held = memory.Make[float64](size, size)
	for range max(slices.Max(append([]int{-1}, o.Systems...)), -1) + 2 {
		s.scopes = append(s.scopes, make([]float64, pairsOf(len(partitions))))
	}
	return s, nil
}

func (s *scores) findHistories(given []partition.Partition) {
	compare := func(v, w int) int {
		for i := range given {
			if labels := given[i].Labels(); labels[v] != labels[w] {
				return cmp.Compare(labels[v], labels[w])
			}
		}
		return 0
	}
	order := pick.Indices(s.partitions[0].Len())
	slices.SortFunc(order, compare)
	s.history = make([]int32, len(order))
	for i, v := range order {
		if i == 0 || compare(order[i-1], v) != 0 {
			s.distinct, s.copies = append(s.distinct, int32(v)), append(s.copies, 0)
		}
		s.history[v] = int32(len(s.distinct) - 1)
		s.copies[s.history[v]]++
	}
}

// layOut sets the size of a slab, and returns how many scores must then be held.
func (s *scores) layOut(slab int) (size int) {
	s.slab, s.starts = slab, s.starts[:0]
	for a := range s.partitions {
		for b := range a {
			s.starts = append(s.starts, size)
			size += min(s.side(a)*s.side(b), slab)
		}
	}
	s.starts = append(s.starts, size)
	return size
}

// side counts a partition's communities, and one for its absent nodes.
func (s *scores) side(i int) int { return s.partitions[i].Count() + 1 }

// load makes the slab that starts at a history ready, and returns its length.
// With the first it works out the scopes, and the grids, which all slabs share.
func (s *scores) load(ctx context.Context, pool *parallel.Pool, first int) (int, error) {
	s.first = first
	slab := s.distinct[first:min(first+s.slab, len(s.distinct))]
	s.loadLabels(slab)
	pairs := sync.Pool{New: func() any { return s.set.NewPair() }}
	return len(slab), pool.For(ctx, len(s.partitions), func(i int) error {
		pair, _ := pairs.Get().(*pairwise.Pair)
		defer pairs.Put(pair)
		a := len(s.partitions) - 1 - i
		for b := 0; b < a && ctx.Err() == nil; b++ {
			s.loadPair(pair, a, b, slab)
		}
		return ctx.Err()
	})
}

func (s *scores) loadLabels(slab []int32) {
	s.labels = memory.Resized(s.labels, len(s.partitions)+1)
	for i := range s.labels {
		tiles := memory.Resized(s.labels[i], (len(slab)+lanes-1)/lanes)
		for k := range len(tiles) * lanes {
			place := min(k, len(slab)-1)
			if tiles[k/lanes][k%lanes] = int32(place); i < len(s.partitions) {
				tiles[k/lanes][k%lanes] = s.partitions[i].Labels()[slab[place]] + 1
			}
		}
		s.labels[i] = tiles
	}
}

func (s *scores) loadPair(pair *pairwise.Pair, a, b int, slab []int32) {
	index := pairIndex(a, b)
	held := s.held[s.starts[index]:s.starts[index+1]]
	isGrid := len(held) < s.slab
	if isGrid && s.first > 0 {
		return
	}
	pair.Compare(a, b)
	rows, columns, width := pair.A.Labels(), pair.B.Labels(), int32(s.side(b))
	score := func(v int) float64 {
		return s.score(pair, partition.Cell{A: rows[v], B: columns[v], Count: int32(pair.Overlap(v))})
	}
	if isGrid {
		for cell := range held {
			held[cell] = math.NaN()
		}
		score = func(v int) float64 { return held[(rows[v]+1)*width+columns[v]+1] }
	} else {
		for i, v := range slab {
			held[i] = score(int(v))
		}
	}
	if s.first > 0 {
		return
	}
	var all mean
	for _, cell := range pair.Cells() {
		score := s.score(pair, cell)
		if isGrid {
			held[(cell.A+1)*width+cell.B+1] = score
		}
		if !math.IsNaN(score) {
			all = all.plus(mean{float64(score * float64(cell.Count)), float64(cell.Count)})
		}
	}
	s.scopes[0][index] = all.value()
	s.averageSystems(index, score)
}

func (s *scores) score(pair *pairwise.Pair, cell partition.Cell) float64 {
	if cell.Count == 0 {
		return math.NaN()
	}
	scaled, _ := pair.Scores(cell)
	if s.Score == Raw {
		return scaled
	}
	var adjusted mean
	for _, chance := range [...]float64{pair.ChanceA[cell.A], pair.ChanceB[cell.B]} {
		if chance < 1-noise {
			adjusted.add((scaled - chance) / (1 - chance))
		}
	}
	return adjusted.value()
}

func (s *scores) averageSystems(pair int, score func(v int) float64) {
	systems := make([]mean, len(s.scopes)-1)
	for v, system := range s.Systems {
		if system >= 0 {
			systems[system].add(score(v))
		}
	}
	for system, m := range systems {
		s.scopes[system+1][pair] = m.value()
	}
}

// A filler writes the S of some columns, by tile and pair. It repeats the last in any lanes left.
type filler func(into [][]vector, from, to int)

// cellsPerNode is how large a grid is still worth fetching whole.
const cellsPerNode = 8

// fillNodes does all the tiles while a pair's grid is in the processor's cache.
func (s *scores) fillNodes(into [][]vector, from, to int) {
	labels := make([][][lanes]int32, len(s.labels))
	for i := range labels {
		labels[i] = s.labels[i][(from-s.first)/lanes:][:len(into)]
	}
	for a := range s.partitions {
		for b := range a {
			index := pairsOf(a) + b
			held, columns, width := s.held[s.starts[index]:s.starts[index+1]], labels[b], int32(s.side(b))
			if len(held) == s.slab {
				columns, width = labels[len(s.partitions)], 0
			}
			ahead := s.held[s.starts[index+1]:s.starts[min(index+2, len(s.starts)-1)]]
			if len(ahead) > cellsPerNode*(to-from) || len(ahead) == s.slab {
				ahead = nil
			}
			lookUp(into, index, held, labels[a], columns, width, ahead)
		}
	}
}

func fillFrom(columns [][]float64) filler {
	return func(into [][]vector, from, to int) {
		for k := range len(into) * lanes {
			for pair, score := range columns[min(from+k, to-1)] {
				into[k/lanes][pair][k%lanes] = score
			}
		}
	}
}

func (s *scores) report(from, to int) {
	for _, copies := range s.copies[from:to] {
		if s.OnNodes != nil {
			s.OnNodes(copies)
		}
	}
}
