package generate

import (
	"math"
	"math/rand/v2"
	"slices"
)

// A point has whole coordinates, so that every comparison is exact.
type point struct{ x, y int64 }

func (p point) squaredDistance(q point) int64 { return (p.x-q.x)*(p.x-q.x) + (p.y-q.y)*(p.y-q.y) }

// compactRegions deals the labels out to the points so that equal labels lie close
// together. One start often strands a region across empty country, so it keeps the best of several.
func compactRegions(rng *rand.Rand, points []point, labels []int32) (best []int32) {
	const starts = 10
	least := int64(math.MaxInt64)
	for range starts {
		dealt := slices.Clone(labels)
		rng.Shuffle(len(dealt), func(i, j int) { dealt[i], dealt[j] = dealt[j], dealt[i] })
		if spread := tighten(points, dealt); spread < least {
			best, least = dealt, spread
		}
	}
	return best
}

// tighten swaps labels while that lowers the summed squared distance from points to
// their regions' centres, and returns that sum. A straight line then parts any two regions.
func tighten(points []point, labels []int32) (spread int64) {
	r := newReach(len(points), int(slices.Max(labels))+1)
	for swapped := true; swapped; {
		swapped, spread = false, 0
		r.measure(points, centres(points, labels))
		for i := range points {
			if r.maySwap(i, labels[i]) && r.swap(i, labels) {
				swapped = true
			}
			r.note(i, labels[i])
			spread += r.from(i)[labels[i]]
		}
	}
	return spread
}

// A reach knows what points would add to the spread in other regions.
type reach struct {
	regions   int
	distances []int64 // squared, by point and then centre
	cheapest  []int64 // by two regions: no point noted in the first moves to the second for less
}

func newReach(points, regions int) *reach {
	return &reach{regions, make([]int64, points*regions), make([]int64, regions*regions)}
}

func (r *reach) from(i int) []int64 { return r.distances[i*r.regions:][:r.regions] }

// measure starts a round with no point noted.
func (r *reach) measure(points, centres []point) {
	for i, p := range points {
		distances := r.from(i)
		for c, centre := range centres {
			distances[c] = p.squaredDistance(centre)
		}
	}
	for k := range r.cheapest {
		r.cheapest[k] = math.MaxInt64 / 2
	}
}

func (r *reach) note(i int, region int32) {
	distances, cheapest := r.from(i), r.cheapest[int(region)*r.regions:][:r.regions]
	for to, distance := range distances {
		cheapest[to] = min(cheapest[to], distance-distances[region])
	}
}

// maySwap reports whether a point could gain by changing places with any that was noted.
func (r *reach) maySwap(i int, region int32) bool {
	distances := r.from(i)
	for to, distance := range distances {
		if distance+r.cheapest[to*r.regions+int(region)] < distances[region] {
			return true
		}
	}
	return false
}

// swap changes a point's label with each earlier point's where that pays, and reports whether any did.
func (r *reach) swap(i int, labels []int32) (swapped bool) {
	own, a := r.from(i), labels[i]
	for j, b := range labels[:i] {
		if other := r.distances[j*r.regions:]; own[b]+other[a] < own[a]+other[b] {
			r.note(j, a)
			labels[j], a, swapped = a, b, true
		}
	}
	labels[i] = a
	return swapped
}

func centres(points []point, labels []int32) []point {
	sums := make([]point, slices.Max(labels)+1)
	sizes := make([]float64, len(sums))
	for i, c := range labels {
		sums[c] = point{sums[c].x + points[i].x, sums[c].y + points[i].y}
		sizes[c]++
	}
	for c, sum := range sums {
		sums[c] = point{int64(math.Round(float64(sum.x) / sizes[c])), int64(math.Round(float64(sum.y) / sizes[c]))}
	}
	return sums
}
