package robust

import (
	"math"
	"slices"

	"example.org/holdfast/graph"
	"example.org/holdfast/partition"
)

// rounding is the relative difference below which two sums of weights count as equal.
const rounding = 1e-11

// A line is a partition's modularity as a function of resolution: 1 − cut/2L − γ·squares/(2L)².
type line struct {
	partition.Partition
	// Both are in the units of a ruler, in which they are exact for whole weights.
	cut     float64 // the weight of link ends between communities
	squares float64 // the sum of the squares of the communities' strengths
}

// A ruler measures the partitions of one graph. Its unit of weight is a power of two
// near the total, so that scaling rounds nothing and squares cannot overflow.
type ruler struct {
	graph     *graph.Graph
	exponent  int
	strengths []float64
	total     float64 // 2L
}

func newRuler(g *graph.Graph) *ruler {
	weight, _ := g.TotalWeight()
	r := &ruler{graph: g, strengths: laplacianLinks(g).Strengths()}
	r.total, r.exponent = math.Frexp(2 * weight)
	for v, strength := range r.strengths {
		r.strengths[v] = math.Ldexp(strength, -r.exponent)
	}
	return r
}

func (r *ruler) measure(p partition.Partition) *line {
	l, labels, totals := &line{Partition: p}, p.Labels(), make([]float64, p.Count())
	for v, c := range labels {
		totals[c] += r.strengths[v]
		l.cut += r.weightOutward(v, labels)
	}
	for _, total := range totals {
		l.squares += float64(total * total)
	}
	l.cut = math.Ldexp(l.cut, -r.exponent)
	return l
}

// weightOutward returns the weight of v's links to other communities.
func (r *ruler) weightOutward(v int, labels []int32) (sum float64) {
	neighbours, weights := r.graph.Neighbours(v)
	own, count := labels[v], 0
	if weights == nil {
		for _, u := range neighbours {
			if labels[u] != own {
				count++
			}
		}
		return float64(count)
	}
	for i, u := range neighbours {
		if labels[u] != own {
			sum += weights[i]
		}
	}
	return sum
}

// crossing returns the resolution at which a finer line overtakes a coarser one.
func (r *ruler) crossing(coarse, fine *line) float64 {
	return (fine.cut - coarse.cut) * r.total / (coarse.squares - fine.squares)
}

func nearlyEqual(x, y float64) bool { return math.Abs(x-y) <= rounding*max(x, y) }

// An envelope holds the lines that are highest over some range of resolutions, from
// the coarsest, which is best at 0, to the finest.
type envelope struct {
	*ruler
	lines []*line
}

// newEnvelope starts with the two partitions that are known to be best at the
// extremes: the components, and single nodes. Every node of g has a link.
func newEnvelope(g *graph.Graph) *envelope {
	e := &envelope{ruler: newRuler(g)}
	alone := make([]int32, g.NodeCount())
	for v := range alone {
		alone[v] = int32(v)
	}
	e.lines = []*line{e.measure(components(g))}
	e.add(e.measure(partition.New(alone)))
	return e
}

// add keeps a line if it is the highest anywhere, and drops those that it covers.
// Of two partitions on one line, it keeps the one with more communities.
func (e *envelope) add(l *line) {
	at := slices.IndexFunc(e.lines, func(old *line) bool { return old.squares < l.squares || nearlyEqual(old.squares, l.squares) })
	switch {
	case at < 0:
		e.lines = append(e.lines, l)
	case !nearlyEqual(e.lines[at].squares, l.squares):
		if at == 0 {
			return
		}
		e.lines = slices.Insert(e.lines, at, l)
	case l.beats(e.lines[at]):
		e.lines[at] = l
	default:
		return
	}
	e.prune()
}

// beats compares two parallel lines.
func (l *line) beats(other *line) bool {
	if nearlyEqual(l.cut, other.cut) {
		return l.Count() > other.Count()
	}
	return l.cut < other.cut
}

// prune drops each line that is overtaken no later than it takes the lead.
func (e *envelope) prune() {
	kept := e.lines[:1]
	for _, next := range e.lines[1:] {
		for last := len(kept) - 1; last > 0; last-- {
			from, to := e.crossing(kept[last-1], kept[last]), e.crossing(kept[last], next)
			if from < to && !nearlyEqual(from, to) {
				break
			}
			kept = kept[:last]
		}
		kept = append(kept, next)
	}
	clear(e.lines[len(kept):])
	e.lines = kept
}
