package grouptest

import (
	"context"
	"slices"

	"example.org/holdfast/internal/seed"
)

// shuffles are arrangements of the networks' labels. The first is the real one.
type shuffles struct {
	list  [][]int16
	exact bool
}

// shuffle rearranges labels within strata: in every way if there are few, and else at random.
func shuffle(ctx context.Context, labels []int, strata [][]int32, o Options) *shuffles {
	given := make([]int16, len(labels))
	for i, label := range labels {
		given[i] = int16(label)
	}
	s := &shuffles{list: [][]int16{given}, exact: arrangements(given, strata) < float64(o.Permutations)+1.5}
	if s.exact {
		for next := slices.Clone(given); ; s.list = append(s.list, slices.Clone(next)) {
			if advance(next, given, strata); slices.Equal(next, given) {
				return s
			}
		}
	}
	random := seed.Stream(o.Seed, []byte("groups"), 0)
	for len(s.list) <= o.Permutations && ctx.Err() == nil {
		next := slices.Clone(given)
		for _, members := range strata {
			random.Shuffle(len(members), func(i, j int) { next[members[i]], next[members[j]] = next[members[j]], next[members[i]] })
		}
		s.list = append(s.list, next)
	}
	return s
}

// arrangements counts the different ways to arrange labels within strata.
func arrangements(labels []int16, strata [][]int32) float64 {
	count := 1.0
	for _, members := range strata {
		seen := map[int16]float64{}
		for i, network := range members {
			seen[labels[network]]++
			count = count * float64(i+1) / seen[labels[network]]
		}
	}
	return count
}

// advance moves on to the next arrangement, with the strata as the wheels of an odometer
// that carry when they come back to start.
func advance(labels, start []int16, strata [][]int32) {
	for _, members := range strata {
		wheel := gather(labels, members)
		nextOrder(wheel)
		for i, network := range members {
			labels[network] = wheel[i]
		}
		if !slices.Equal(wheel, gather(start, members)) {
			return
		}
	}
}

// nextOrder makes the next order in dictionary order, and after the last the first.
func nextOrder(s []int16) {
	tail := len(s) - 1
	for tail > 0 && s[tail-1] >= s[tail] {
		tail--
	}
	slices.Reverse(s[tail:])
	if tail > 0 {
		above := tail + slices.IndexFunc(s[tail:], func(label int16) bool { return label > s[tail-1] })
		s[tail-1], s[above] = s[above], s[tail-1]
	}
}
