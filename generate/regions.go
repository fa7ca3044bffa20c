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
	for swapped := true; swapped; {
		swapped, spread = false, 0
		centre := centres(points, labels)
		r := newReach(points, centre)
		for i, p := range points {
			if r.maySwap(i, labels[i]) {
				for j, b := range labels[:i] {
					if a := labels[i]; r.cost(i, a, b)+r.cost(j, b, a) < 0 {
						labels[i], labels[j], swapped = b, a, true
						r.note(j, a)
					}
				}
			}
			r.note(i, labels[i])
			spread += p.squaredDistance(centre[labels[i]])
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

func newReach(points, centres []point) *reach {
	r := &reach{len(centres), make([]int64, 0, len(points)*len(centres)), slices.Repeat([]int64{math.MaxInt64 / 2}, len(centres)*len(centres))}
	for _, p := range points {
		for _, c := range centres {
			r.distances = append(r.distances, p.squaredDistance(c))
		}
	}
	return r
}

func (r *reach) cost(i int, from, to int32) int64 {
	return r.distances[i*r.regions+int(to)] - r.distances[i*r.regions+int(from)]
}

func (r *reach) note(i int, region int32) {
	cheapest := r.cheapest[int(region)*r.regions:][:r.regions]
	for to, cost := range cheapest {
		cheapest[to] = min(cost, r.cost(i, region, int32(to)))
	}
}

// maySwap reports whether a point could gain by changing places with any that was noted.
func (r *reach) maySwap(i int, region int32) bool {
	for to := range r.regions {
		if r.cost(i, region, int32(to))+r.cheapest[to*r.regions+int(region)] < 0 {
			return true
		}
	}
	return false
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
